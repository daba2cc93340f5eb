# CloudNativePG: instances, the primary, backups and certificate expiry
#
# The PostgreSQL cluster is in `cluster_name`, since `cluster` commonly names the Kubernetes one.
#
# Checked against the CRDs of CloudNativePG 1.30.0.
x-labels: &labels
  name: [metadata, name]
  namespace: [metadata, namespace]
  cluster_name: [spec, cluster, name]

spec:
  resources:
    - gvk: postgresql.cnpg.io/Cluster
      resourcePlural: clusters
      standardMetrics: true
      metricNamePrefix: kube_cnpg_cluster
      labelsFromPath: {<<: *labels, cluster_name: [metadata, name]}
      metrics:
        - name: info
          help: The PostgreSQL image that the cluster runs.
          each: {type: Info, info: {labelsFromPath: {image: [status, image]}}}
        - name: desired_instances
          help: The number of instances that there should be.
          each: {type: Gauge, gauge: {path: [spec, instances]}}
        # The operator leaves out a count of zero.
        - name: ready_instances
          help: The number of instances that are ready.
          where: has(self.status)
          each: {type: Gauge, gauge: {path: [status, readyInstances], nilIsZero: true}}
        - name: nodes
          help: The number of nodes that the instances are spread over.
          each: {type: Gauge, gauge: {path: [status, topology, nodesUsed]}}
        - name: primary_info
          help: The primary instance and the one that should be. They differ during a switchover or failover.
          each:
            type: Info
            info:
              labelsFromPath: {primary: [status, currentPrimary], target_primary: [status, targetPrimary]}
        - name: primary_promotion_timestamp_seconds
          help: When the primary instance became so.
          each: {type: Gauge, gauge: {path: [status, currentPrimaryTimestamp]}}
        - name: first_recoverability_timestamp_seconds
          help: The earliest time that the cluster can be restored to. Not set for backups by a plugin.
          each: {type: Gauge, gauge: {path: [status, firstRecoverabilityPoint]}}
        # The operator writes these times as `2025-04-01 00:00:00 +0000 UTC`. Any other form is passed over.
        - name: certificate_expiration_timestamp_seconds
          help: When the certificate in a Secret that the cluster uses expires.
          each:
            type: Gauge
            gauge:
              expr: |
                self.status.certificates.expirations
                  .map(s, {"secret": s, "time": self.status.certificates.expirations[s]})
                  .filter(c, c.time.matches("^[0-9-]{10} [0-9:.]+ [+]0000 UTC$"))
                  .map(c, {"secret": c.secret, "time": c.time.replace(" +0000 UTC", "Z").replace(" ", "T")})
              valueFrom: [time]
              labelsFromPath: {secret: [secret]}

    - gvk: postgresql.cnpg.io/Backup
      resourcePlural: backups
      standardMetrics: true
      metricNamePrefix: kube_cnpg
      labelsFromPath: *labels
      metrics:
        # From the Backups, since a Cluster's own lastSuccessfulBackup misses those that a plugin makes.
        - name: cluster_last_successful_backup_timestamp_seconds
          help: When the newest of the cluster's completed backups finished. Absent if it has none.
          where: self.status.phase == "completed"
          each: {type: Gauge, gauge: {path: [status, stoppedAt]}}
          aggregate: {op: max, by: [namespace, cluster_name]}
        - name: backups
          help: The number of backups, by cluster and phase.
          labelsFromExpr: {phase: 'self.status.?phase.orValue("pending")'}
          aggregate: {op: count, by: [namespace, cluster_name, phase]}
        - name: backup_duration_seconds
          help: How long the completed backup took.
          where: self.status.phase == "completed"
          each: {type: Gauge, gauge: {expr: timestamp(self.status.stoppedAt) - timestamp(self.status.startedAt)}}

    - gvk: postgresql.cnpg.io/ScheduledBackup
      resourcePlural: scheduledbackups
      standardMetrics: true
      metricNamePrefix: kube_cnpg_scheduled_backup
      labelsFromPath: *labels
      metrics:
        - name: suspended
          help: Whether the schedule is suspended.
          each: {type: Gauge, gauge: {path: [spec, suspend], nilIsZero: true}}
        - name: last_attempt_timestamp_seconds
          help: When the schedule last asked for a backup, whatever came of it.
          each: {type: Gauge, gauge: {path: [status, lastScheduleTime]}}
        - name: next_attempt_timestamp_seconds
          help: When the next backup is due.
          each: {type: Gauge, gauge: {path: [status, nextScheduleTime]}}
