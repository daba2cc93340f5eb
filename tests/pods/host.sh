# shellcheck shell=bash disable=SC2154 # `run` sets dir
# The pod that hosts the sidecar stays in service, whatever troubles the exporter.

put_config() {
  k create configmap cr-state-metrics --from-file="config.yaml=tests/pods/configs/$1.yaml" --dry-run=client --output=yaml |
    k apply -f - >/dev/null
}

put_tls_files() {
  openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=exporter -keyout "$dir/tls.key" -out "$dir/tls.crt" 2>/dev/null
  k create configmap cr-state-metrics --from-file="$dir/tls.key" --from-file="$dir/tls.crt" \
    --from-literal='web.yaml=tls_server_config: {cert_file: tls.crt, key_file: tls.key}' >/dev/null
}

pod_url() { echo "http://$(pod_field "$1" .status.podIP):$2/metrics"; }

# answer POD: the body and the status of the exporter's /metrics.
answer() { get --no-fail --write-out ' status %{http_code}' "$(pod_url "$1" 8686)"; }

# own_metric POD NAME: the sum of one of the exporter's own metrics.
own_metric() {
  get "$(pod_url "$1" 8687)" | awk -v name="^cr_state_metrics_$2[{ ]" '$0 ~ name { n += $NF; seen = 1 } END { if (seen) print n }'
}

# No container has ended, and the kubelet has no reason to end one.
host_is_unharmed() {
  eventually more_probes_than "$(probes "$1" Liveness successful)" "$1" Liveness
  prints 0 restarts "$1"
  prints True readiness "$1"
  mentions cart_operator_reconciles_total get "$(pod_url "$1" 8383)"
}

# Random, since the exporter would keep repeated text in less memory.
put_large_carts() {
  local number
  for ((number = 1; number <= $1; number++)); do
    printf '{"apiVersion": "shop.example.com/v1", "kind": "Cart", "metadata": {"name": "large-%s"}, "spec": {"items": 1, "note": "' $number
    openssl rand 750000 | openssl base64 -A
    echo '"}}'
  done | k create -f - >/dev/null
}

# accounts_for POD N: some of the N large carts are served, and all the others are counted as left out.
accounts_for() {
  local served dropped
  served=$(get "$(pod_url "$1" 8686)" | grep -c '^cart_items{.*name="large-') || return
  dropped=$(own_metric "$1" dropped_objects)
  echo "$served served, $dropped left out"
  ((dropped > 0 && served + dropped == $2))
}

test_host() {
  local namespace pod

  step "host: it stays ready without a token"
  namespace=without-token
  kubectl apply --kustomize tests/pods/without-token >/dev/null
  pod=$(current_pod cart-operator)
  eventually mentions "mount the ServiceAccount's token" exporter_log "$pod"
  mentions 'status 503' answer "$pod"
  host_is_unharmed "$pod"

  step "host: it stays ready on another port, before and after the TLS files come"
  namespace=with-tls
  kubectl apply --kustomize tests/pods/with-tls >/dev/null
  pod=$(current_pod cart-operator)
  eventually mentions web.yaml exporter_log "$pod"
  host_is_unharmed "$pod"
  put_tls_files
  eventually get --cacert "$dir/tls.crt" --resolve "exporter:9000:$(pod_field "$pod" .status.podIP)" https://exporter:9000/metrics
  host_is_unharmed "$pod"

  step "host: it stays ready when it starts with a bad config"
  namespace=with-config
  make_namespace $namespace
  put_config bad
  put_cart plums 5
  kubectl apply --kustomize tests/pods/with-config >/dev/null
  pod=$(current_pod cart-operator)
  eventually mentions Guess exporter_log "$pod"
  mentions 'status 503' answer "$pod"
  host_is_unharmed "$pod"

  step "host: the exporter starts once the ConfigMap is mended"
  put_config items
  scrape_monitor $namespace cart-operator-metrics
  eventually prints 5 query "cart_items{name='plums', pod='$pod'}"

  step "host: it stays ready when the config goes bad, and the last good one is served"
  put_config bad
  eventually prints 0 query "cr_state_metrics_config_last_reload_successful{pod='$pod'}"
  put_cart plums 6
  eventually prints 6 query "cart_items{name='plums', pod='$pod'}"
  host_is_unharmed "$pod"

  step "host: it stays ready when 66 objects of 1 MB would pass the memory limit"
  prints $((96 << 20)) cat "/proc/$(exporter_pid "$pod")/root/sys/fs/cgroup/memory/memory.limit_in_bytes"
  k delete cart plums >/dev/null
  put_config notes
  eventually prints 1 own_metric "$pod" config_last_reload_successful
  put_large_carts 66
  eventually accounts_for "$pod" 66
  mentions 'Cart takes the most of --memory-budget' exporter_log "$pod"
  host_is_unharmed "$pod"

  step "host: so does a new pod, which meets them all at once"
  k rollout restart deployment/cart-operator >/dev/null
  pod=$(current_pod cart-operator)
  eventually accounts_for "$pod" 66
  host_is_unharmed "$pod"
}
