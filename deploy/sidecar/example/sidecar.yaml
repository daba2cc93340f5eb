# What the sidecar is to watch. The component reads this; it is never applied.
apiVersion: cr-state-metrics.local/v1
kind: Sidecar
metadata:
  name: cr-state-metrics
  annotations:
    config.kubernetes.io/local-config: "true"
# The exporter's flags. The component sets --stay-up, through the environment.
args:
  - --gvk=shop.example.com/v1/Cart
  # Has Prometheus scrape the operator's own metrics too.
  - --service-port=http-metrics=8383
  # What your Prometheus selects monitors by.
  # - --service-monitor-label=release=kube-prometheus-stack
  # Reads the ConfigMap cr-state-metrics, which a configMapGenerator can make.
  # - --config=/etc/cr-state-metrics-config
# Rights in the pod's namespace. [] will do if the operator has them already.
rules:
  - apiGroups: [shop.example.com]
    resources: [carts]
    verbs: [list, watch]
