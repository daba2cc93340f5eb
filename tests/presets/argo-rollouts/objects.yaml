apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: canary, namespace: shop}
spec:
  replicas: 5
  strategy:
    canary: {trafficRouting: {nginx: {}}, steps: [{setWeight: 20}, {analysis: {}}, {setWeight: 60}]}
status:
  currentPodHash: bb22
  stableRS: aa11
  replicas: 6
  updatedReplicas: 1
  availableReplicas: 4
  currentStepIndex: 1
  canary: {weights: {canary: {weight: 20}, stable: {weight: 80}}}
  pauseConditions: [{reason: InconclusiveAnalysisRun, startTime: "2025-01-01T00:00:00Z"}]
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: fine, namespace: shop}
spec: {replicas: 0, strategy: {canary: {trafficRouting: {maxTrafficWeight: 1000}}}}
status: {canary: {weights: {canary: {weight: 5}, stable: {weight: 995}}}}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: aborted, namespace: shop}
spec: {replicas: 2, strategy: {blueGreen: {activeService: cart}}}
status: {abort: true, currentPodHash: dd44, stableRS: cc33, replicas: 2, availableReplicas: 2, canary: {}}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: new, namespace: shop}
spec: {strategy: {canary: {}}}
