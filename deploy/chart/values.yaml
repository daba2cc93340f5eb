image:
  # No image is published. Build the Dockerfile, push it, and name it here.
  repository: cr-state-metrics
  # Empty for the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
# As in a pod: [{name: my-registry}]
imagePullSecrets: []

# Stands for the chart's name in the objects' names and in app.kubernetes.io/name.
nameOverride: ""
# The workload's whole name. The Service is <that>-metrics.
fullnameOverride: ""

# The kinds to serve the standard metrics for, as --gvk takes them. The exporter may
# list and watch every resource of their groups. Globs stand for the groups that the
# cluster has at each install or upgrade, and never for Kubernetes' built-in ones.
# `helm template` needs --api-versions to expand them.
gvk: []
#  - "*"                           # every custom kind
#  - "*.fluxcd.io/*"
#  - shop.example.com/Cart
#  - certificates.cert-manager.io
# Kinds to leave out, in the same forms, of patterns and presets. A group that is left
# out whole is not granted. A kind that you name exactly is served all the same.
excludeGvk: []
# Also the custom kinds of these categories, as in [managed]. Helm cannot tell their
# groups, so name those in rbac.groups.
categories: []

# Built-in configs, as in [cert-manager, flux]; docs/presets.md lists them. Each of
# their kinds is granted by its plural alone. [auto] takes each preset whose kinds the
# cluster serves, and grants the kinds of all, so that later installs are covered.
presets: []

serviceAccount:
  # false uses an account that exists, which `name` must then give.
  create: true
  # Empty for the workload's name.
  name: ""
  annotations: {}
  imagePullSecrets: []

rbac:
  # false makes no role or binding. `cr-state-metrics rbac` prints what is needed.
  create: true
  # More rules, granted wherever `namespaces` reaches.
  extraRules: []
  #  - {apiGroups: [apps], resources: [deployments], verbs: [list, watch]}
  # More groups to grant, or globs of them, for `categories` and for the kinds in
  # `config`. This alone watches nothing.
  groups: []
  # Grant list and watch on every API group, present and future. THAT INCLUDES
  # SECRETS, and their contents, wherever `namespaces` reaches.
  allGroups: false

# Single kinds, each granted by its plural alone. Built-in kinds go here.
kinds: []
#  - group: shop.example.com  # "" for the core group
#    version: v1              # optional: the API server's preferred one otherwise
#    kind: Cart
#    plural: carts
#    clusterScoped: false
#    standardMetrics: true    # false grants the rights only, for a kind in `config`

# A CustomResourceStateMetrics document, as a map or as a string (--set-file
# config=FILE). An entry with `gvk` or a glob is granted as under `gvk`. Any other
# needs its rights from the values above. One of `kinds` that it gives the standard
# metrics, by a pattern, its kind or its plural, is watched only as it says. A change to
# its metrics is picked up without a restart. In a map, quote "True" and "False", or
# Helm respells them.
config: {}
# In place of `config`, a ConfigMap of yours, whose keys end in .yaml, .yml or .json.
# Helm does not read it, so grant its kinds with rbac.groups or rbac.extraRules.
existingConfigMap: ""

metricSets:
  # Also take config from MetricSets and ClusterMetricSets. Grants list and watch on
  # them and patch on their status, which takes a ClusterRole. The kinds that a
  # ClusterMetricSet names need their rights from the values above. Nothing else has to
  # be watched.
  enabled: false
  # Install and upgrade their CRDs, from one release only. Turning this off or
  # uninstalling leaves the CRDs, and so every team's sets.
  installCrds: false
  # Only the sets with these labels, as in "exporter=shop".
  selector: ""

# Before an upgrade changes anything, a Job runs `cr-state-metrics validate` on the
# new config, patterns and presets. An error fails the upgrade; a warning does not.
upgradeCheck:
  enabled: true
  # To schedule the pod, pull the image and run. Keep it below Helm's --timeout.
  deadlineSeconds: 180

# Where to watch. "" is the whole cluster, and takes a ClusterRole. Names take a
# Role in each of those namespaces, which must exist.
namespaces: [""]
# Of those, only the namespaces with these labels, as in "team=shop,tier!=test".
namespaceSelector: ""
# Only the objects with these labels.
labelSelector: ""

# Labels to route alerts by, as --routing-label takes them: NAME, or NAME=KEY. Each
# is read from the object's label, or else its annotation.
routingLabels: []
#  - team
#  - owner=example.com/owner
# Where the object has neither, read its namespace's. Grants list and watch on
# namespaces, which takes a ClusterRole.
inheritFromNamespace: false
# Values for the objects that get none in any other way, as --routing-default takes
# them: NAME=VALUE, or VALUE for every routing label.
routingDefaults: []
#  - team=platform

# How long a failed run with no schedule or owner stays a problem, as in 72h. Empty for 24h.
failedRunTtl: ""

# full serves the standard metrics of every object. summary serves them only for
# degraded, progressing and suspended ones. Both count all objects by health.
standardMetrics: full
# Also count changes of health, creations and deletions, and time how long objects
# take to become healthy.
history: false

# Every replica serves every series, so queries see each one that many times.
replicas: 1
# Above 1, a StatefulSet whose pods divide the objects. Needs replicas: 1.
shards: 1

# Where serviceMonitor.labels or alerts.labels is empty and the cluster has exactly
# one Prometheus, use the labels that it selects by. Applies where `auto` does, below.
# `helm template` cannot look, and says so in a comment.
discoverLabels: true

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
  # One above 30s needs `interval`.
  scrapeTimeout: ""
  # As in a ServiceMonitor's endpoint. They apply to both ports.
  relabelings: []
  metricRelabelings: []
  # Prometheus fails a scrape that has more samples. 0 for no limit.
  sampleLimit: 0

# A PrometheusRule with alerts for every kind, and those of `presets`. It covers all
# the exporters that a Prometheus scrapes, so one release should have it.
alerts:
  # true, false or auto. auto installs it if the cluster has its CRD and no other copy.
  # That goes for a release that watches the whole cluster and has rbac.create. In any
  # other, auto is false. `helm template` needs true, false or --api-versions.
  enabled: auto
  # What your Prometheus selects rules by. With auto, the monitor's serve if there are none.
  labels: {}
  # Where you publish docs/runbook.md. Each alert's runbook_url is this, and
  # #<its name in lower case>. Empty for the relative link docs/runbook.md.
  runbookUrl: ""
  # Changes to single alerts, by name. Those of the presets count too.
  rules: {}
  #  CustomResourceNotReady: {for: 30m, severity: critical}
  #  CustomResourceFlapping: {disabled: true}
# A Grafana dashboard in a ConfigMap, likewise for one release only.
dashboard:
  # true, false or auto, as for the alerts. It needs no CRD.
  enabled: auto
  # What Grafana's dashboard sidecar selects ConfigMaps by.
  labels:
    grafana_dashboard: "1"

tls:
  # A Secret with tls.crt, tls.key and the CA. Naming one turns on HTTPS.
  secretName: ""
  # The name in the certificate. Empty for <service>.<namespace>.svc.
  serverName: ""
  # The Secret's key for the CA that Prometheus is to trust. "" if the Secret has
  # none: Prometheus then trusts its system's CAs. tls.crt for a self-signed certificate.
  caKey: ca.crt

auth:
  # Serve only callers that may get /metrics, and give the ServiceMonitor the
  # token of a ServiceAccount that may. Needs tls.secretName.
  enabled: false

# More flags, as in --log-format=json. Passed as written: $(NAME) is not expanded.
extraArgs: []
# As in a container and a pod.
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

# No user is fixed, so the image's (65532) applies, or the one that OpenShift assigns.
# Your keys are merged with these. Set a key to null to remove it.
podSecurityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault
containerSecurityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]

# --memory-budget defaults to nine tenths of the memory limit.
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
# One without a labelSelector gets that of the exporter's pods.
topologySpreadConstraints: []

# {minAvailable: 1}, or {maxUnavailable: 1}, which {enabled: true} also gives.
podDisruptionBudget: {}

networkPolicy:
  enabled: false
  # A NetworkPolicy's rules. Empty admits everyone, to the ports 8686 and 8687 alone.
  ingress: []
  # Empty leaves egress alone. Rules must let the exporter reach the API server.
  egress: []
