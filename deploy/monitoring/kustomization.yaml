# The alerts and the dashboard, once for a cluster: kubectl apply -n NAMESPACE -k deploy/monitoring
#
# On OpenShift's user-workload monitoring, NAMESPACE must be the exporter's.
#
# If your Prometheus selects rules by label, add that label here:
#
#   labels:
#     - pairs: {release: kube-prometheus-stack}
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - alerts.yaml
  - dashboard.yaml
