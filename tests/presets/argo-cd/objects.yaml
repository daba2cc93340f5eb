apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: cart, namespace: shop}
spec:
  project: retail
  destination: {server: "https://k8s.example.com", namespace: carts}
  source: {repoURL: "https://git.example.com/shop", path: cart, targetRevision: main}
  syncPolicy: {automated: {}}
status:
  sync: {status: OutOfSync, revision: aa11}
  health: {status: Degraded}
  reconciledAt: "2025-01-01T00:02:00Z"
  resources: [{name: a, status: Synced}, {name: b, status: OutOfSync}, {name: hook}]
  operationState:
    operation: {sync: {}}
    phase: Failed
    startedAt: "2025-01-01T00:00:00Z"
    finishedAt: "2025-01-01T00:01:00Z"
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: multi, namespace: shop}
spec:
  project: retail
  destination: {name: east}
  sources:
    - {repoURL: charts.example.com, chart: till, targetRevision: 1.x, helm: {releaseName: a}}
    - {repoURL: charts.example.com, chart: till, targetRevision: 1.x, helm: {releaseName: b}}
    - {repoURL: "https://git.example.com/shop", ref: values}
  syncPolicy: {automated: {enabled: false}}
status:
  sync: {status: Synced, revisions: [1.2.0, 1.2.0, bb22]}
  health: {status: Healthy}
  operationState: {operation: {sync: {}}, phase: Running, startedAt: "2025-01-01T00:00:00Z"}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: hydrated, namespace: shop}
spec:
  project: retail
  destination: {name: east}
  sourceHydrator:
    drySource: {repoURL: "https://git.example.com/shop", path: dry, targetRevision: HEAD}
    syncSource: {targetBranch: live, path: wet}
status: {sync: {status: Unknown}, health: {}}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: new, namespace: shop}
spec: {project: default, destination: {name: east}, source: {repoURL: "https://git.example.com/shop", path: new}}
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: all, namespace: shop}
spec: {generators: [], template: {metadata: {}, spec: {project: retail, destination: {name: east}}}}
