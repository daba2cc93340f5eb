# The exporter as a Deployment that watches the whole cluster: kubectl apply -k deploy/manifests
#
# It watches the demo's Cart kind. In your copy of cr-state-metrics.yaml, name
# your own kinds in two places: the Deployment's --gvk and the ClusterRole's rules.
#
# There is no Service or ServiceMonitor here: the exporter creates both. For
# another name, scope or a metrics config, render deploy/chart instead.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - cr-state-metrics.yaml
images:
  # No image is published. Build the Dockerfile, push it, and name it here.
  - name: cr-state-metrics
    newName: cr-state-metrics
