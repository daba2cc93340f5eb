# Argo CD: each Application's sync status, sources, revision and last sync
#
# Checked against the CRDs and API types of Argo CD 3.5.1.
x-info: &info {type: Info, info: {labelsFromPath: {name: [metadata, name]}}}

spec:
  resources:
    - gvk: argoproj.io/Application
      resourcePlural: applications
      standardMetrics: true
      metricNamePrefix: kube_argocd_application
      labelsFromPath: {name: [metadata, name], namespace: [metadata, namespace]}
      metrics:
        - name: info
          help: The application's project and destination, and whether it is synced automatically.
          each: *info
          labelsFromPath:
            project: [spec, project]
            dest_server: [spec, destination, server]
            dest_name: [spec, destination, name]
            dest_namespace: [spec, destination, namespace]
          labelsFromExpr:
            autosync_enabled: |
              has(self.spec.syncPolicy.automated) && self.spec.syncPolicy.automated.?enabled.orValue(true)
        - name: source_info
          help: A source of the application.
          each:
            type: Info
            info:
              expr: |
                has(self.spec.sourceHydrator) ? [self.spec.sourceHydrator.drySource] :
                size(self.spec.?sources.orValue([])) > 0 ? self.spec.sources : [self.spec.source]
              labelsFromPath: {repo: [repoURL], path: [path], chart: [chart], target_revision: [targetRevision]}
          # Sources that differ only in other fields, such as Helm values, share a series.
          aggregate: {op: max, by: [name, namespace, repo, path, chart, target_revision]}
        - name: revision_info
          help: The revision that the cluster was last compared with. Those of several sources are joined by commas.
          each:
            type: Info
            info:
              expr: 'has(self.status.sync.revisions) ? self.status.sync.revisions.join(",") : self.status.sync.revision'
              labelsFromPath: {revision: []}
        - name: sync_status
          help: Whether the cluster matches the sources. The present status is 1.
          each:
            type: StateSet
            stateSet: {path: [status, sync, status], labelName: sync_status, list: [Synced, OutOfSync, Unknown]}
        # The standard health series also weighs failed syncs and errors. This is Argo CD's word alone.
        - name: health_info
          help: The health that Argo CD reports for the application's resources.
          each: {type: Info, info: {path: [status, health, status], labelsFromPath: {health_status: []}}}
        - name: resources
          help: Resources that the application manages.
          each: {type: Gauge, gauge: {expr: size(self.status.resources)}}
        - name: resources_out_of_sync
          help: Managed resources that differ from the sources.
          each:
            type: Gauge
            gauge: {expr: 'size(self.status.resources.filter(r, r.?status.orValue("") == "OutOfSync"))'}
        - name: reconciled_timestamp_seconds
          help: When the application was last compared with its latest sources, in Unix seconds.
          each: {type: Gauge, gauge: {path: [status, reconciledAt]}}
        - name: operation_info
          help: The phase of the running or last sync.
          each: {type: Info, info: {path: [status, operationState, phase], labelsFromPath: {phase: []}}}
        - name: operation_start_timestamp_seconds
          help: When the running or last sync started, in Unix seconds.
          each: {type: Gauge, gauge: {path: [status, operationState, startedAt]}}
        - name: operation_finish_timestamp_seconds
          help: When the last sync ended, well or not, in Unix seconds.
          each: {type: Gauge, gauge: {path: [status, operationState, finishedAt]}}

    - gvk: argoproj.io/ApplicationSet
      resourcePlural: applicationsets
      standardMetrics: true
