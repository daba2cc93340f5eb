# shellcheck shell=bash disable=SC2154 # `run` sets dir
# A Prometheus on the node, which finds pods through the Services and ServiceMonitors that they register.

prometheus_url=http://127.0.0.1:9090

start_prometheus() {
  echo '{}' >"$dir/prometheus.json"
  spawn prometheus --config.file="$dir/prometheus.json" --storage.tsdb.path=/run/prometheus \
    --web.listen-address="${prometheus_url#http://}" --web.enable-lifecycle --query.lookback-delta=5s
  eventually get "$prometheus_url/-/ready"
}

# scrape_monitor NAMESPACE NAME: waits for that ServiceMonitor, and has Prometheus follow it alone.
scrape_monitor() {
  eventually kubectl --namespace "$1" get servicemonitor "$2"
  kubectl --namespace "$1" get servicemonitors --field-selector="metadata.name=$2" --output=json |
    jq -f tests/pods/scrape-config.jq >"$dir/prometheus.json"
  get --request POST "$prometheus_url/-/reload"
}

# query PROMQL: prints the value of each series.
query() {
  get --data-urlencode "query=$1" "$prometheus_url/api/v1/query" | jq -r '.data.result[].value[1]'
}
