# Makes the exporter watch the namespaces that OLM gives the operator. List this
# after ../component.
#
# The Role's rules belong in the ClusterServiceVersion's `permissions`, which OLM
# grants in each target namespace. Without OLM the annotation is missing, and an
# empty WATCH_NAMESPACE means the whole cluster.
#
# In the AllNamespaces mode OLM makes those rules cluster-wide. They belong to the
# pod's ServiceAccount, so every container of the pod has them in every namespace.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: Deployment, annotationSelector: cr-state-metrics.local/sidecar=true}
    # Index -1 is the last item.
    patch: |
      - {op: test, path: /spec/template/spec/containers/-1/name, value: cr-state-metrics}
      - {op: test, path: /spec/template/spec/containers/-1/env/0/name, value: WATCH_NAMESPACE}
      - op: replace
        path: /spec/template/spec/containers/-1/env/0/valueFrom/fieldRef/fieldPath
        value: metadata.annotations['olm.targetNamespaces']
