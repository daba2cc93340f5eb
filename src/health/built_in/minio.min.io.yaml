# MinIO, after minio/operator 0ee2c254677e: pkg/apis/minio.min.io/v2/types.go, and the states in pkg/controller.
spec:
  resources:
    # The state is a sentence. Any but these is a refusal, or the text of an error.
    - gvk: minio.min.io/Tenant
      health:
        degraded: |
          !self.status.currentState.matches("^($|Initialized|Provisioning|Waiting|Updating|Restarting)|most recent")
        reason: '"ReconcileFailed"'
        message: self.status.currentState
    # Red is offline or without write quorum, as a new tenant is too. Yellow has drives offline or healing.
    - gvk: minio.min.io/Tenant
      health:
        degraded: self.status.healthStatus == "red" && !self.status.?currentState.orValue("").startsWith("Provisioning")
        progressing: self.status.healthStatus in ["red", "yellow"]
        healthy: self.status.healthStatus == "green" && self.status.currentState == "Initialized"
        reason: self.status.healthStatus
        message: self.status.healthMessage
    - gvk: minio.min.io/Tenant
      health:
        progressing: 'true'
        reason: 'self.status.?currentState.orValue("") == "" ? "NotObserved" : "Reconciling"'
        message: self.status.currentState
