# Model-labelled objects, after the MariaDB operator's controllers.
apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: {name: down, namespace: a}
status: {conditions: [{type: Ready, status: "False", reason: StatefulSetNotReady}]}
expectCause: itself
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: Backup
metadata: {name: held-up, namespace: a}
spec: {mariaDbRef: {name: down}}
status: {conditions: [{type: Complete, status: "False", reason: Failed, message: "MariaDB not ready"}]}
expectCause: MariaDB/down
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: Grant
metadata: {name: elsewhere, namespace: a}
spec: {mariaDbRef: {name: down, kind: ExternalMariaDB}}
status: {conditions: [{type: Ready, status: "False", reason: Failed}]}
expectCause: itself
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: {name: starting, namespace: b, creationTimestamp: "2026-06-20T11:50:00Z"}
status:
  conditions: [{type: Ready, status: "False", reason: StatefulSetNotReady, lastTransitionTime: "2026-06-20T11:50:01Z"}]
expectCause: itself
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: Backup
metadata: {name: early, namespace: b}
spec: {mariaDbRef: {name: starting}}
status:
  conditions:
    - {type: Complete, status: "False", reason: Failed, message: "MariaDB not ready"}
expectCause: MariaDB/starting
