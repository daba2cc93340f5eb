apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: orders, namespace: shop}
spec:
  scaleTargetRef: {name: worker, kind: StatefulSet}
  minReplicaCount: 2
  maxReplicaCount: 20
  idleReplicaCount: 0
  triggers: [{type: kafka, metadata: {}}, {type: cpu, metadata: {}}, {type: kafka, metadata: {}}]
status:
  hpaName: keda-hpa-orders
  lastActiveTime: "2025-01-01T00:00:00Z"
  pausedReplicaCount: 3
  health:
    s0-kafka-orders: {numberOfFailures: 0, status: Happy}
    s2-kafka-returns: {numberOfFailures: 4, status: Failing}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: new, namespace: shop}
spec: {scaleTargetRef: {name: web}, triggers: [{type: cron, metadata: {}}]}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: invoices, namespace: shop}
spec: {minReplicaCount: 1, maxReplicaCount: 8, triggers: [{type: rabbitmq, metadata: {}}], jobTargetRef: {template: {}}}
status: {lastActiveTime: "2025-01-01T00:01:00Z"}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: new, namespace: shop}
spec: {triggers: [{type: cron, metadata: {}}], jobTargetRef: {template: {}}}
