# Model-labelled objects, after the MinIO operator's states.
apiVersion: minio.min.io/v2
kind: Tenant
metadata: {name: new}
expect: progressing NotObserved
---
apiVersion: minio.min.io/v2
kind: Tenant
metadata: {name: waits}
status: {currentState: Waiting for MinIO TLS Certificate}
expect: progressing Reconciling
---
apiVersion: minio.min.io/v2
kind: Tenant
metadata: {name: starting}
status: {currentState: Provisioning initial users, healthStatus: red}
expect: progressing red
---
apiVersion: minio.min.io/v2
kind: Tenant
metadata: {name: serving}
status: {currentState: Initialized, healthStatus: green}
expect: healthy
---
apiVersion: minio.min.io/v2
kind: Tenant
metadata: {name: healing}
status: {currentState: Initialized, healthStatus: yellow}
expect: progressing yellow
---
apiVersion: minio.min.io/v2
kind: Tenant
metadata: {name: offline}
status: {currentState: Restarting MinIO, healthStatus: red, healthMessage: Service Unavailable}
expect: degraded red
---
apiVersion: minio.min.io/v2
kind: Tenant
metadata: {name: pool-removed}
status: {currentState: Pool Decommissioning Not Allowed, healthStatus: green}
expect: degraded ReconcileFailed
---
apiVersion: minio.min.io/v2
kind: Tenant
metadata: {name: no-root-user}
status: {currentState: empty tenant credentials}
expect: degraded ReconcileFailed
---
apiVersion: minio.min.io/v2
kind: Tenant
metadata: {name: bad-edit}
status: {currentState: volume size must be greater than 0, healthStatus: green}
expect: degraded ReconcileFailed
---
apiVersion: minio.min.io/v2
kind: Tenant
metadata: {name: upgrading}
status: {currentState: Updating MinIO Version, healthStatus: green}
expect: progressing Reconciling
