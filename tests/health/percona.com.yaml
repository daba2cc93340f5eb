# Model-labelled objects, after Percona's API types.
apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBCluster
metadata: {name: recovered}
status: {state: ready, conditions: [{type: error, status: "True", reason: ErrorReconcile}, {type: ready, status: "True"}]}
expect: healthy
---
apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBCluster
metadata: {name: broken}
status: {state: error, message: [no secret, no proxy], conditions: [{type: paused, status: "True"}, {type: error, status: "True"}]}
expect: degraded error
---
apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBCluster
metadata: {name: edited, generation: 2}
status: {state: ready, observedGeneration: 1}
expect: progressing NotObserved
---
apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBClusterRestore
metadata: {name: restoring}
status: {state: Restoring}
expect: progressing Restoring
---
apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDB
metadata: {name: sharded}
status: {state: ready, conditions: [{type: initializing, status: "True"}, {type: sharding, status: "True"}, {type: ready, status: "True"}]}
expect: healthy
---
apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDB
metadata: {name: failing}
status: {state: error, message: no primary}
expect: degraded error
---
apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDB
metadata: {name: resuming}
spec: {pause: false}
status: {state: paused}
expect: progressing paused
---
apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDB
metadata: {name: stopping}
spec: {pause: true}
status: {state: stopping}
expect: suspended Paused
---
apiVersion: pgv2.percona.com/v2
kind: PerconaPGCluster
metadata: {name: new}
expect: progressing NotObserved
---
apiVersion: pgv2.percona.com/v2
kind: PerconaPGCluster
metadata: {name: starting}
status: {state: initializing}
expect: progressing initializing
---
apiVersion: pgv2.percona.com/v2
kind: PerconaPGCluster
metadata: {name: left-alone}
spec: {unmanaged: true}
status: {state: ready}
expect: suspended Unmanaged
---
apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBCluster
metadata: {name: down}
status:
  state: initializing
  ready: 0
  conditions:
    - {type: ready, status: "True"}
    - {type: initializing, status: "True"}
expect: degraded NoInstanceReady
---
apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBCluster
metadata: {name: first-start}
status: {state: initializing, ready: 0, conditions: [{type: initializing, status: "True"}]}
expect: progressing initializing
---
apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBCluster
metadata: {name: resuming}
status:
  state: initializing
  ready: 0
  conditions:
    - {type: ready, status: "True"}
    - {type: paused, status: "True"}
    - {type: initializing, status: "True"}
expect: progressing initializing
---
apiVersion: pgv2.percona.com/v2
kind: PerconaPGCluster
metadata: {name: down}
status: {state: initializing, postgres: {size: 3, ready: 0}, patroni: {status: {systemIdentifier: "7"}}}
expect: degraded NoInstanceReady
---
apiVersion: pgv2.percona.com/v2
kind: PerconaPGCluster
metadata: {name: first-start}
status: {state: initializing, postgres: {size: 3, ready: 0}, patroni: {status: {}}}
expect: progressing initializing
