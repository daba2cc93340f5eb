# Kubernetes' jobs, after kubernetes/api 10b39a39b (batch/v1/types.go) and kstatus in kubernetes-sigs/cli-utils 1ad68d5bbd6a.
spec:
  resources:
    # FailureTarget comes before Failed, while the pods are being stopped. A failed pod alone is only an attempt.
    - gvk: batch/Job
      health:
        degraded: self.status.conditions.exists(c, c.type in ["Failed", "FailureTarget"] && c.status == "True")
        healthy: self.status.conditions.exists(c, c.type == "Complete" && c.status == "True")
        reason: self.status.conditions.filter(c, c.type in ["Failed", "FailureTarget"])[0].?reason.orValue("Failed")
    - gvk: batch/Job
      health:
        suspended: self.spec.suspend
        progressing: 'true'
        reason: 'self.spec.?suspend.orValue(false) ? "Suspended" : has(self.status.startTime) ? "Running" : "NotObserved"'

    # It has no conditions, and no status before its first run. lastSuccessfulTime is when a run ended.
    - gvk: batch/CronJob
      health: {suspended: self.spec.suspend, reason: '"Suspended"'}
    - gvk: batch/CronJob
      health:
        degraded: |
          has(self.status.lastScheduleTime) && size(self.status.?active.orValue([])) == 0
          && (!has(self.status.lastSuccessfulTime)
            || timestamp(self.status.lastSuccessfulTime) < timestamp(self.status.lastScheduleTime))
        healthy: 'true'
        reason: '"LastRunFailed"'
        message: '"the run of " + self.status.lastScheduleTime + " did not succeed"'
