# shellcheck shell=bash disable=SC2154 # `run` sets dir
# The life of a release of the chart, from install to uninstall.

# helm_with install|upgrade CONFIG FLAG...
helm_with() {
  helm "$1" shop deploy/chart --namespace "$namespace" --timeout=120s \
    --set 'gvk={shop.example.com/Cart}' --set-file "config=tests/pods/configs/$2.yaml" "${@:3}"
}

# What a release makes, or its pod registers, in its namespace and outside.
release_objects() {
  k get deployments,pods,services,servicemonitors,serviceaccounts,configmaps,roles,rolebindings,jobs,clusterroles,clusterrolebindings \
    --output=name | awk '/cr-state-metrics/'
}

failed_both_probes() { (($(probes "$1" Liveness failed) >= 3 && $(probes "$1" Readiness failed) >= 1)); }

test_chart() {
  local namespace=ops name=shop-cr-state-metrics pod old_pod pid service config
  make_namespace ops
  make_namespace team
  namespace=team put_cart apples 3

  step "chart: it installs, and Prometheus scrapes it"
  helm_with install items >/dev/null
  pod=$(current_pod $name)
  scrape_monitor ops $name-metrics
  eventually prints 3 query "cart_items{namespace='team', name='apples', pod='$pod'}"
  eventually prints 2 query "sum(up{pod='$pod'})"
  namespace=team put_cart apples 4
  eventually prints 4 query "cart_items{name='apples'}"

  step "chart: it passes its probes, within its security context"
  eventually more_probes_than 0 "$pod" Readiness
  eventually more_probes_than 0 "$pod" Liveness
  is_confined "$pod"

  step "chart: a new config reaches the same process"
  helm_with upgrade size >/dev/null
  eventually prints 4 query "cart_size{name='apples', pod='$pod'}"
  eventually prints "" query cart_items
  prints 0 restarts "$pod"

  step "chart: an upgrade to a bad config fails, and changes nothing"
  config=$(k get configmap $name --output=yaml)
  if helm_with upgrade bad &>"$dir/logs/bad-upgrade.log"; then fail "the upgrade passed"; fi
  mentions 'pre-upgrade hooks failed' cat "$dir/logs/bad-upgrade.log"
  mentions Guess k logs job/$name-check
  prints "$config" k get configmap $name --output=yaml
  prints "$pod" current_pod $name

  step "chart: a rollout keeps the Service, and Prometheus follows the new pod"
  old_pod=$pod
  service=$(k get service $name-metrics --output='jsonpath={.metadata.uid}')
  helm_with upgrade size --set podAnnotations.rollout=second >/dev/null
  pod=$(current_pod $name)
  [[ $pod != "$old_pod" ]] || fail "the pod was not replaced"
  # Sooner than the 30 s after which the kubelet kills a process that ignores TERM.
  k wait --for=delete "pod/$old_pod" --timeout=25s >/dev/null
  eventually prints 4 query "cart_size{pod='$pod'}"
  eventually prints "" query "up{pod='$old_pod'}"
  prints "$service" k get service $name-metrics --output='jsonpath={.metadata.uid}'

  step "chart: a process that hangs fails its probes, and is replaced"
  pid=$(exporter_pid "$pod")
  kill -STOP "$pid"
  eventually failed_both_probes "$pod"
  kill -CONT "$pid" # to take the kubelet's TERM
  eventually prints 1 restarts "$pod"
  eventually prints True readiness "$pod"
  eventually prints 4 query "cart_size{pod='$pod'}"

  step "chart: uninstalling leaves nothing, not even what the pod registered"
  mentions "servicemonitor.monitoring.coreos.com/$name-metrics" release_objects
  helm uninstall shop --namespace ops >/dev/null
  eventually prints "" release_objects
  eventually prints "" query "up{namespace='ops'}"
}
