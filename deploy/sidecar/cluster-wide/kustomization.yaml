# Makes the exporter watch the whole cluster. List this after ../component and
# before ../native, and not with ../olm. The pod's ServiceAccount must be among the
# resources, as the binding takes its namespace from there.
#
# The Sidecar object's rules go into a ClusterRole, <deployment>-cr-state-metrics.
# They belong to the pod's ServiceAccount, so every container of the pod has them in
# every namespace. The rights to register stay in the Role.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - rbac.yaml
patches:
  # Index -1 is the last item. The kind is as in ../component/annotated.
  - target: {kind: Deployment, annotationSelector: cr-state-metrics.local/sidecar=true}
    patch: |
      - {op: test, path: /spec/template/spec/containers/-1/name, value: cr-state-metrics}
      - {op: test, path: /spec/template/spec/containers/-1/env/0/name, value: WATCH_NAMESPACE}
      - {op: remove, path: /spec/template/spec/containers/-1/env/0}
      - {op: replace, path: /kind, value: SidecarHost}
  # Changes nothing. Kustomize gives the binding's subject the account's final name
  # and namespace, but only for an account that some step has touched.
  - target: {kind: ServiceAccount}
    patch: |
      - {op: test, path: /kind, value: ServiceAccount}
replacements:
  - path: replacements.yaml
# These run after the replacements.
transformers:
  - finish.yaml
