# Model-labelled objects, after Flagger's API types.
apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: new}
expect: progressing NotObserved
---
apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: created-suspended}
spec: {suspend: true}
expect: suspended Suspended
---
apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: initializing}
status: {phase: Initializing, conditions: [{type: Promoted, status: "Unknown", reason: Initializing}]}
expect: progressing Initializing
---
apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: initialized}
status: {phase: Initialized, conditions: [{type: Promoted, status: "True", reason: Initialized}]}
expect: healthy
---
apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: waiting}
status: {phase: Waiting, conditions: [{type: Promoted, status: "Unknown", reason: Waiting}]}
expect: suspended Waiting
---
apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: progressing}
status: {phase: Progressing, conditions: [{type: Promoted, status: "Unknown", reason: Progressing}]}
expect: progressing Progressing
---
apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: waitingpromotion}
status:
  phase: WaitingPromotion
  conditions:
    - {type: Promoted, status: "Unknown", reason: WaitingPromotion}
expect: suspended WaitingPromotion
---
apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: finalising}
status: {phase: Finalising, conditions: [{type: Promoted, status: "Unknown", reason: Finalising}]}
expect: progressing Finalising
---
apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: succeeded}
status: {phase: Succeeded, conditions: [{type: Promoted, status: "True", reason: Succeeded}]}
expect: healthy
---
apiVersion: flagger.app/v1beta1
kind: Canary
metadata: {name: failed}
status: {phase: Failed, conditions: [{type: Promoted, status: "False", reason: Failed}]}
expect: degraded Failed
---
apiVersion: flagger.app/v1beta1
kind: MetricTemplate
metadata: {name: template-is-silent}
expect: unknown
