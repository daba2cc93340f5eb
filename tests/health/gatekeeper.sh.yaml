# Model-labelled objects, after Gatekeeper's API types.
apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata: {name: edited, generation: 2}
status: {created: true, byPod: [{observedGeneration: 1}]}
expect: progressing NotObserved
---
apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata: {name: bad-edit, generation: 2}
status: {created: true, byPod: [{observedGeneration: 1}, {observedGeneration: 2, errors: [{code: ingest_error, message: cannot parse}]}]}
expect: degraded ingest_error
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: RequiredLabels
metadata: {name: violated, generation: 1}
status: {totalViolations: 4, byPod: [{observedGeneration: 1, enforced: true}]}
expect: healthy
---
expect: progressing NotObserved
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: RequiredLabels
metadata: {name: never-loaded, generation: 1}
