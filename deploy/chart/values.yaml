image:
  # No image is published. Build the Dockerfile, push it, and name it here.
  repository: cr-state-metrics
  # Empty for the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
# As in a pod: [{name: my-registry}]
imagePullSecrets: []

# The kinds that the exporter may list and watch.
kinds: []
#  - group: shop.example.com  # "" for the core group
#    version: v1              # optional: the API server's preferred one otherwise
#    kind: Cart
#    plural: carts
#    clusterScoped: false
#    standardMetrics: true    # false grants the rights only, for a kind in `config`

# A CustomResourceStateMetrics document, as a map or as a string (--set-file
# config=FILE). Its kinds must be under `kinds` too. One that it gives the standard
# metrics is watched only as it says. A change to its metrics is picked up without a
# restart. In a map, quote "True" and "False", or Helm respells them.
config: {}

# Where to watch. "" is the whole cluster, and takes a ClusterRole. Names take a
# Role in each of those namespaces, which must exist.
namespaces: [""]
# Of those, only the namespaces with these labels, as in "team=shop,tier!=test".
namespaceSelector: ""
# Only the objects with these labels.
labelSelector: ""

# Every replica serves every series, so queries see each one that many times.
replicas: 1
# Above 1, a StatefulSet whose pods divide the objects. Needs replicas: 1.
shards: 1

# The exporter creates its Service and ServiceMonitor itself, in its namespace.
service:
  labels: {}
serviceMonitor:
  enabled: true
  # What your Prometheus selects monitors by. For kube-prometheus-stack that is
  # `release: <its release name>`.
  labels: {}
  # As in 30s. Empty for the Prometheus's own.
  interval: ""
  scrapeTimeout: ""

# A PrometheusRule with alerts for every kind. It covers all the exporters that a
# Prometheus scrapes, so enable it in one release only.
alerts:
  enabled: false
  # What your Prometheus selects rules by, often the same as serviceMonitor.labels.
  labels: {}
# A Grafana dashboard in a ConfigMap, likewise for one release only.
dashboard:
  enabled: false
  # What Grafana's dashboard sidecar selects ConfigMaps by.
  labels:
    grafana_dashboard: "1"

tls:
  # A Secret with tls.crt, tls.key and the CA. Naming one turns on HTTPS.
  secretName: ""
  # The name in the certificate. Empty for <service>.<namespace>.svc.
  serverName: ""
  # The Secret's key for the CA that Prometheus is to trust.
  caKey: ca.crt

auth:
  # Serve only callers that may get /metrics, and give the ServiceMonitor the
  # token of a ServiceAccount that may. Needs tls.secretName.
  enabled: false

# More flags, as in --log-format=json. Passed as written: $(NAME) is not expanded.
extraArgs: []

resources:
  requests:
    cpu: 10m
    memory: 24Mi
  limits:
    memory: 128Mi

podLabels: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
