apiVersion: platform.example.com/v1
kind: Database
metadata: {name: orders, namespace: shop-eu, labels: {team: storage}}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Degraded, status: "True", reason: DiskFull, message: replica 2 has no space left}
---
apiVersion: platform.example.com/v1
kind: Database
metadata: {name: orders, namespace: shop-us, labels: {team: storage}}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Degraded, status: "False"}
---
apiVersion: platform.example.com/v1
kind: Database
metadata: {name: archive, namespace: shop-us}
spec: {paused: true}
status:
  conditions:
    - {type: Available, status: "False", reason: NoReplicas}
---
apiVersion: platform.example.com/v1
kind: Export
metadata: {name: invoices, namespace: shop-eu}
spec:
  sourceRef: {kind: Database, name: orders}
status:
  conditions:
    - {type: Ready, status: "False", reason: SourceUnavailable, message: cannot read the database}
---
apiVersion: platform.example.com/v1
kind: Export
metadata: {name: catalogue, namespace: shop-us}
status: {phase: Running}
---
apiVersion: platform.example.com/v1
kind: Route
metadata: {name: checkout, namespace: shop-us}
status:
  parents:
    - parentRef: {name: inner}
      conditions:
        - {type: Accepted, status: "True"}
    - parentRef: {name: outer}
      conditions:
        - {type: Accepted, status: "False", reason: NoMatchingListener, message: outer has no listener for this host}
