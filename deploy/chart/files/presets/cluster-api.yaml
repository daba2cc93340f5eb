# Alerts on the cluster-api preset.
#
# In a rule, the first parentheses hold the condition. The rest adds the routing labels of the object's
# health series, if it has one, and leaves out an object that is ignored or being deleted.
groups:
  - name: cr-state-metrics.cluster-api
    rules:
      # Lower this if your control planes are set to replace their machines later than 14 days ahead.
      - alert: ClusterAPIMachineCertificatesExpiring
        expr: |
          (
            min by (cluster, namespace, exported_namespace, name, cluster_name) (
              kube_capi_machine_certificates_expiration_timestamp_seconds
            ) - time() < 14 * 86400
          )
          * on (cluster, namespace, exported_namespace, name) group_right (cluster_name)
          group without (
            health, reason, customresource_version,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (
            kube_customresource_health{customresource_group="cluster.x-k8s.io", customresource_kind="Machine"}
            or on (cluster, namespace, exported_namespace, name) kube_capi_machine_certificates_expiration_timestamp_seconds
          )
          unless on (cluster, namespace, exported_namespace, name)
          kube_customresource_health{customresource_group="cluster.x-k8s.io", customresource_kind="Machine", reason=~"Ignored|Deleting"}
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: A control plane machine's certificates are about to expire.
          description: >-
            The certificates of the machine {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }}
            expire within 14 days, or have expired. Roll out the control plane of {{ $labels.cluster_name }}.
