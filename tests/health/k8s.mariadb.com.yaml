# Model-labelled objects, after the MariaDB operator's conditions.
apiVersion: k8s.mariadb.com/v1alpha1
kind: Backup
metadata: {name: not-yet-due}
status: {conditions: [{type: Complete, status: "False", reason: CronJobScheduled, message: Scheduled}]}
expect: healthy
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: Backup
metadata: {name: last-run-failed}
status: {conditions: [{type: Complete, status: "False", reason: CronJobScheduled, message: Failed}]}
expect: degraded JobFailed
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: Restore
metadata: {name: failed}
status: {conditions: [{type: Complete, status: "True", reason: JobFailed}]}
expect: degraded JobFailed
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: {name: cordoned}
status: {conditions: [{type: Ready, status: "False", reason: Cordoned}]}
expect: suspended Cordoned
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: {name: restoring}
status: {conditions: [{type: Ready, status: "False", reason: RestoreBackup}]}
expect: progressing RestoreBackup
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: {name: replaying}
status: {conditions: [{type: Ready, status: "False", reason: ReplayBinlogs}]}
expect: progressing ReplayBinlogs
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: {name: resizing}
status: {conditions: [{type: Ready, status: "False", reason: WaitStorageResize}]}
expect: progressing WaitStorageResize
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: MaxScale
metadata: {name: cordoned}
status: {conditions: [{type: Ready, status: "False", reason: Cordoned}]}
expect: suspended Cordoned
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: {name: first-start, creationTimestamp: "2026-06-20T11:50:00Z"}
status:
  conditions: [{type: Ready, status: "False", reason: StatefulSetNotReady, lastTransitionTime: "2026-06-20T11:50:01Z"}]
expect: progressing StatefulSetNotReady
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: {name: went-down, creationTimestamp: "2026-06-20T11:50:00Z"}
status:
  conditions: [{type: Ready, status: "False", reason: StatefulSetNotReady, lastTransitionTime: "2026-06-20T11:58:00Z"}]
expect: degraded StatefulSetNotReady
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: Connection
metadata: {name: waiting}
status:
  conditions:
    - {type: Ready, status: "False", reason: Failed, message: "MariaDB not ready"}
expect: progressing WaitingForMariaDB
