# External Secrets: when secrets were last refreshed, their stores and providers
#
# Checked against the CRDs of External Secrets 2.9.0, and 0.16.2 for v1beta1.
x-info: &info {type: Info, info: {labelsFromPath: {name: [metadata, name]}}}
x-common: &common
  standardMetrics: true
  metricNamePrefix: kube_external_secrets
  labelsFromPath: {name: [metadata, name], namespace: [metadata, namespace]}

spec:
  resources:
    - <<: *common
      gvk: external-secrets.io/ExternalSecret
      resourcePlural: externalsecrets
      metrics:
        - name: externalsecret_info
          help: The Secret that is written, and the default store that it is read from.
          each: *info
          labelsFromPath: {store_name: [spec, secretStoreRef, name]}
          labelsFromExpr:
            secret_name: self.spec.?target.?name.orValue(self.metadata.name)
            store_kind: self.spec.secretStoreRef.?name.optMap(n, self.spec.secretStoreRef.?kind.orValue("SecretStore"))
        - &refreshed
          name: refresh_timestamp_seconds
          help: When the secret was last fetched or pushed, in Unix seconds.
          each: {type: Gauge, gauge: {path: [status, refreshTime]}}
        - name: refresh_interval_seconds
          help: &interval The time between refreshes, or 0 if the secret is not refreshed on a timer, or only at some hours.
          each:
            type: Gauge
            gauge:
              # The interval has a default, so it is set even where it does not apply. Before 0.11, an immutable
              # target was never refreshed, and v1 is newer than that.
              expr: |
                self.spec.?refreshPolicy.orValue("Periodic") != "Periodic" ||
                has(self.spec.syncWindows) ||
                self.apiVersion.endsWith("/v1beta1") && self.spec.?target.?immutable.orValue(false)
                ? 0.0 : duration(self.spec.?refreshInterval.orValue("1h"))

    - <<: *common
      gvk: external-secrets.io/PushSecret
      resourcePlural: pushsecrets
      metrics:
        - *refreshed
        - name: refresh_interval_seconds
          help: *interval
          each: {type: Gauge, gauge: {expr: duration(self.spec.refreshInterval)}}

    - <<: *common
      gvk: external-secrets.io/SecretStore
      resourcePlural: secretstores
      metrics: &store
        - name: store_info
          help: The store's provider, such as aws or vault.
          each: {type: Info, info: {expr: 'self.spec.provider.map(key, key)', labelsFromPath: {provider: []}}}
    - <<: *common
      gvk: external-secrets.io/ClusterSecretStore # cluster-scoped
      resourcePlural: clustersecretstores
      labelsFromPath: {name: [metadata, name]}
      metrics: *store

    - <<: *common
      gvk: external-secrets.io/ClusterExternalSecret # cluster-scoped
      resourcePlural: clusterexternalsecrets
      labelsFromPath: {name: [metadata, name]}
      metrics: &namespaces
        - name: provisioned_namespaces
          help: Namespaces in which the object has made its ExternalSecret or PushSecret.
          each: {type: Gauge, gauge: {expr: size(self.status.provisionedNamespaces), nilIsZero: true}}
        - name: failed_namespaces
          help: Namespaces in which the object could not make its ExternalSecret or PushSecret.
          each: {type: Gauge, gauge: {expr: size(self.status.failedNamespaces), nilIsZero: true}}
    - <<: *common
      gvk: external-secrets.io/ClusterPushSecret # cluster-scoped
      resourcePlural: clusterpushsecrets
      labelsFromPath: {name: [metadata, name]}
      metrics: *namespaces
