apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: orders, namespace: shop}
spec: {instances: 3}
status:
  image: example.com/postgresql:17
  readyInstances: 2
  topology: {nodesUsed: 1}
  currentPrimary: orders-1
  targetPrimary: orders-2
  currentPrimaryTimestamp: "2025-01-01T00:00:10.123456Z"
  firstRecoverabilityPoint: "2025-01-01T01:05:00Z"
  certificates:
    expirations:
      orders-ca: 2026-01-01 00:00:00 +0000 UTC
      orders-server: 2025-04-01 00:00:00 +0000 UTC
      unreadable: soon
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: starting, namespace: shop}
spec: {instances: 2}
status: {phase: Setting up primary, targetPrimary: starting-1, certificates: {}, topology: {}}
---
{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: new, namespace: shop}, spec: {instances: 1}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {name: orders-1, namespace: shop}
spec: {cluster: {name: orders}}
status: {phase: completed, startedAt: "2025-01-01T01:00:00Z", stoppedAt: "2025-01-01T01:05:00Z"}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {name: orders-2, namespace: shop}
spec: {cluster: {name: orders}, method: plugin}
status: {phase: completed, startedAt: "2025-01-02T01:00:00Z", stoppedAt: "2025-01-02T01:10:00Z"}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {name: orders-3, namespace: shop}
spec: {cluster: {name: orders}}
status: {phase: failed, startedAt: "2025-01-03T01:00:00Z", stoppedAt: "2025-01-03T01:01:00Z"}
---
{apiVersion: postgresql.cnpg.io/v1, kind: Backup, metadata: {name: new, namespace: shop}, spec: {cluster: {name: new}}}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: nightly, namespace: shop}
spec: {cluster: {name: orders}, schedule: 0 0 1 * * *}
status: {lastScheduleTime: "2025-01-03T01:00:00Z", nextScheduleTime: "2025-01-04T01:00:00Z"}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: new, namespace: shop}
spec: {cluster: {name: new}, suspend: true, schedule: 0 0 1 * * *}
