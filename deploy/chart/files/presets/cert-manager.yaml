# Alerts on the metrics of the cert-manager preset.
#
# In a rule, the first parentheses hold the condition. The rest adds the routing labels of the object's
# health series, if it has one, and leaves out an object that is ignored or being deleted.
groups:
  - name: cr-state-metrics.cert-manager
    rules:
      # A failed renewal makes the certificate degraded, which the health alerts report. This finds one that
      # was never tried, or that hangs.
      - alert: CertManagerRenewalOverdue
        expr: |
          (
            time() - max by (cluster, namespace, exported_namespace, name) (kube_certmanager_certificate_renewal_timestamp_seconds) > 3600
            unless on (cluster, namespace, exported_namespace, name)
            kube_customresource_health{customresource_group="cert-manager.io", customresource_kind="Certificate", health="degraded"}
          )
          * on (cluster, namespace, exported_namespace, name) group_right ()
          group without (
            health, reason, customresource_version,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (
            kube_customresource_health{customresource_group="cert-manager.io", customresource_kind="Certificate"}
            or on (cluster, namespace, exported_namespace, name) kube_certmanager_certificate_renewal_timestamp_seconds
          )
          unless on (cluster, namespace, exported_namespace, name)
          kube_customresource_health{customresource_group="cert-manager.io", customresource_kind="Certificate", reason=~"Ignored|Deleting"}
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: Certificate {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }} is overdue for renewal.
          description: Its renewal time passed over an hour ago, and no attempt has failed. Check that cert-manager runs, and look for a pending CertificateRequest.

      # Three quarters of the time from renewal to expiry have passed, so it suits any lifetime. That leaves
      # 7.5 days of a 90-day certificate that is renewed at the default time.
      - alert: CertManagerCertificateExpiring
        expr: |
          (
            max by (cluster, namespace, exported_namespace, name) (
              kube_certmanager_certificate_expiration_timestamp_seconds - time()
              < (kube_certmanager_certificate_expiration_timestamp_seconds - kube_certmanager_certificate_renewal_timestamp_seconds) / 4
            )
          )
          * on (cluster, namespace, exported_namespace, name) group_right ()
          group without (
            health, reason, customresource_version,
            job, instance, pod, container, endpoint, service, node, prometheus, prometheus_replica, replica,
            pod_name, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash,
            statefulset_kubernetes_io_pod_name, apps_kubernetes_io_pod_index, app_kubernetes_io_version, helm_sh_chart
          ) (
            kube_customresource_health{customresource_group="cert-manager.io", customresource_kind="Certificate"}
            or on (cluster, namespace, exported_namespace, name) kube_certmanager_certificate_renewal_timestamp_seconds
          )
          unless on (cluster, namespace, exported_namespace, name)
          kube_customresource_health{customresource_group="cert-manager.io", customresource_kind="Certificate", reason=~"Ignored|Deleting"}
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: Certificate {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }} is about to expire, or has expired.
          description: Most of the time for renewing it has passed. Check its conditions and its issuer.
