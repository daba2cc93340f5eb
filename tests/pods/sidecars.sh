# shellcheck shell=bash disable=SC2034 # helpers.sh reads namespace
# Each example under deploy/sidecar, applied as it is.

test_sidecars() {
  local namespace=shop example pod
  for example in deploy/sidecar/example*/; do
    step "sidecars: $example is scraped with its operator, within its security context"
    kubectl apply --kustomize "$example" >/dev/null
    kubectl label namespace shop pod-security.kubernetes.io/enforce=restricted >/dev/null
    put_cart pears 1
    pod=$(current_pod cart-operator)
    scrape_monitor shop cart-operator-metrics
    eventually prints 1 query "kube_customresource_info{namespace='shop', name='pears', pod='$pod'}"
    eventually prints 7 query "cart_operator_reconciles_total{pod='$pod'}"
    eventually prints 3 query "sum(up{pod='$pod'})"
    eventually more_probes_than 0 "$pod" Liveness
    is_confined "$pod"
    prints 0 restarts "$pod"

    step "sidecars: what it registered goes with the Deployment"
    k delete deployment cart-operator >/dev/null
    eventually prints "" k get pods,services,servicemonitors --output=name
    # Or the next example would pass on these rights.
    kubectl delete clusterrolebinding,clusterrole cart-operator-cr-state-metrics --ignore-not-found >/dev/null
  done
}
