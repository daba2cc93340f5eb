# Model-labelled objects, after the Grafana operator's API types.
apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata: {name: instance-gone}
status: {conditions: [{type: DashboardSynchronized, status: "True", reason: ApplySuccessful}, {type: NoMatchingInstance, status: "True", reason: EmptyAPIReply}]}
expect: degraded NoMatchingInstance
---
apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata: {name: flagged}
status: {NoMatchingInstances: true}
expect: degraded NoMatchingInstance
---
apiVersion: grafana.integreatly.org/v1beta1
kind: Grafana
metadata: {name: serving}
status: {stage: complete, stageStatus: success}
expect: healthy
---
apiVersion: grafana.integreatly.org/v1beta1
kind: Grafana
metadata: {name: on-its-way}
status: {stage: deployment, stageStatus: in progress}
expect: progressing Reconciling
---
apiVersion: grafana.integreatly.org/v1beta1
kind: Grafana
metadata: {name: failed}
status: {stage: deployment, stageStatus: failed, lastMessage: over quota}
expect: degraded Failed
---
apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaNotificationPolicy
metadata: {name: loop}
status: {conditions: [{type: NotificationPolicyLoopDetected, status: "True", reason: LoopDetected}]}
expect: degraded LoopDetected
