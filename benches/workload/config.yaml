# What the benchmarks serve: 17 series for each Database, in nine families.
kind: CustomResourceStateMetrics
spec:
  resources:
    - groupVersionKind:
        group: bench.example.com
        version: v1
        kind: Database
      metricNamePrefix: kube_database
      labelsFromPath:
        namespace: [metadata, namespace]
        name: [metadata, name]
      metrics:
        - name: created
          help: When it was made.
          each:
            type: Gauge
            gauge:
              path: [metadata, creationTimestamp]
        - name: info
          help: Its engine, revision and team.
          each:
            type: Info
            info:
              labelsFromPath:
                engine: [spec, engine]
                engine_version: [spec, version]
                revision: [status, revision]
                team: [metadata, labels, team]
                uid: [metadata, uid]
        - name: spec_replicas
          help: How many members it should have.
          each:
            type: Gauge
            gauge:
              path: [spec, replicas]
        - name: spec_storage_bytes
          help: The size of its volume.
          each:
            type: Gauge
            gauge:
              path: [spec, storage, size]
        - name: status_condition
          help: 1 for a condition that is true.
          each:
            type: Gauge
            gauge:
              path: [status, conditions]
              valueFrom: [status]
              labelsFromPath:
                reason: [reason]
                type: [type]
        - name: status_last_backup_time
          help: When it was last backed up.
          each:
            type: Gauge
            gauge:
              path: [status, lastBackupTime]
        - name: status_member_lag_seconds
          help: How far a member trails the primary.
          each:
            type: Gauge
            gauge:
              path: [status, members]
              valueFrom: [lagSeconds]
              labelFromKey: member
        - name: status_observed_generation
          help: The generation that its status is about.
          each:
            type: Gauge
            gauge:
              path: [status, observedGeneration]
        - name: status_phase
          help: 1 for the phase that it is in.
          each:
            type: StateSet
            stateSet:
              path: [status, phase]
              labelName: phase
              list: [Failed, Pending, Running, Upgrading]
