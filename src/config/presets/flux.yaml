# Flux: gotk_resource_info, as Flux's own dashboards and alerts expect it
#
# Each kind has the labels of Flux's monitoring example, and `namespace` besides. `ready` is True, False
# or Unknown, and absent until there is a Ready condition. `suspended` is absent unless spec.suspend is set.
#
# Checked against the CRDs of source-controller 1.9.1, kustomize-controller 1.9.4, helm-controller 1.6.3
# (0.36.2 for v2beta1), notification-controller 1.9.3, image-reflector-controller 1.2.0 and
# image-automation-controller 1.2.1.
x-common: &common
  standardMetrics: true
  metricNamePrefix: gotk
  labelsFromPath:
    namespace: [metadata, namespace]
    # The dashboards select by this one, whether or not Prometheus honors labels.
    exported_namespace: [metadata, namespace]
    ready: [status, conditions, "[type=Ready]", status]
    suspended: [spec, suspend]
x-info: &info
  name: resource_info
  help: A Flux object's readiness, suspension, source and revision.
  each: {type: Info, info: {labelsFromPath: {name: [metadata, name]}}}

spec:
  resources:
    - <<: *common
      gvk: kustomize.toolkit.fluxcd.io/Kustomization
      resourcePlural: kustomizations
      metrics:
        - <<: *info
          labelsFromPath:
            revision: [status, lastAppliedRevision]
            source_name: [spec, sourceRef, name]

    - <<: *common
      gvk: helm.toolkit.fluxcd.io/HelmRelease
      resourcePlural: helmreleases
      metrics:
        - <<: *info
          labelsFromPath:
            chart_name: [status, history, 0, chartName]
            chart_app_version: [status, history, 0, appVersion]
            chart_ref_name: [spec, chartRef, name]
            chart_source_name: [spec, chart, spec, sourceRef, name]
          labelsFromExpr:
            # The newest release is first in the history. v2beta1 keeps no history.
            revision: self.status.?history[?0].?chartVersion.or(self.status.?lastAppliedRevision)

    - <<: *common
      gvk: source.toolkit.fluxcd.io/GitRepository
      resourcePlural: gitrepositories
      metrics: &repository
        - <<: *info
          labelsFromPath:
            revision: [status, artifact, revision]
            url: [spec, url]
    - <<: *common
      gvk: source.toolkit.fluxcd.io/OCIRepository
      resourcePlural: ocirepositories
      metrics: *repository
    - <<: *common
      gvk: source.toolkit.fluxcd.io/HelmRepository
      resourcePlural: helmrepositories
      metrics: *repository
    - <<: *common
      gvk: source.toolkit.fluxcd.io/Bucket
      resourcePlural: buckets
      metrics:
        - <<: *info
          labelsFromPath:
            revision: [status, artifact, revision]
            endpoint: [spec, endpoint]
            bucket_name: [spec, bucketName]
    - <<: *common
      gvk: source.toolkit.fluxcd.io/HelmChart
      resourcePlural: helmcharts
      metrics:
        - <<: *info
          labelsFromPath:
            revision: [status, artifact, revision]
            chart_name: [spec, chart]
            chart_version: [spec, version]

    # From v1beta3, Alerts and Providers have no status, and so no `ready`.
    - <<: *common
      gvk: notification.toolkit.fluxcd.io/Alert
      resourcePlural: alerts
      labelsFromPath: &no-status
        namespace: [metadata, namespace]
        exported_namespace: [metadata, namespace]
        suspended: [spec, suspend]
      metrics: [*info]
    - <<: *common
      gvk: notification.toolkit.fluxcd.io/Provider
      resourcePlural: providers
      labelsFromPath: *no-status
      metrics: [*info]
    - <<: *common
      gvk: notification.toolkit.fluxcd.io/Receiver
      resourcePlural: receivers
      metrics:
        - <<: *info
          labelsFromPath:
            # For a Receiver of type `generic`, whoever reads this path can trigger it.
            webhook_path: [status, webhookPath]

    - <<: *common
      gvk: image.toolkit.fluxcd.io/ImageRepository
      resourcePlural: imagerepositories
      metrics:
        - <<: *info
          labelsFromPath:
            image: [spec, image]
    - <<: *common
      gvk: image.toolkit.fluxcd.io/ImagePolicy
      resourcePlural: imagepolicies
      metrics:
        - <<: *info
          labelsFromPath:
            source_name: [spec, imageRepositoryRef, name]
    - <<: *common
      gvk: image.toolkit.fluxcd.io/ImageUpdateAutomation
      resourcePlural: imageupdateautomations
      metrics:
        - <<: *info
          labelsFromPath:
            source_name: [spec, sourceRef, name]
