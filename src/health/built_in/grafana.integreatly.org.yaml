# Grafana's operator, after grafana/grafana-operator 60d3ebd2b21a: api/v1beta1 and controllers/controller_shared.go.
spec:
  resources:
    # It is applied nowhere, whatever an earlier condition says. Older releases have only the flag.
    - gvk: grafana.integreatly.org/*
      health:
        suspended: self.spec.suspend
        degraded: |
          self.status.NoMatchingInstances || self.status.conditions.exists(c, c.type == "NoMatchingInstance" && c.status == "True")
        reason: 'self.spec.?suspend.orValue(false) ? "Suspended" : "NoMatchingInstance"'
        message: self.status.conditions.filter(c, c.type == "NoMatchingInstance")[0].message
    - gvk: grafana.integreatly.org/GrafanaNotificationPolicy
      health:
        degraded: self.status.conditions.exists(c, c.reason == "LoopDetected" && c.status == "True")
        reason: '"LoopDetected"'
    # Other objects are applied only to an instance whose last stage has succeeded.
    - gvk: grafana.integreatly.org/Grafana
      health:
        degraded: self.status.stageStatus == "failed"
        progressing: self.status.?stage.orValue("") != "complete" || self.status.stageStatus != "success"
        reason: '!has(self.status.stage) ? "NotObserved" : self.status.stageStatus == "failed" ? "Failed" : "Reconciling"'
        message: self.status.lastMessage
    # `folderRef` is a bare name. These are the reasons of the condition NoMatchingFolder.
    - gvk: grafana.integreatly.org/*
      links: [{dependsOn: self.spec.folderRef, kind: GrafanaFolder, reasons: [NotFound, FolderUIDInferred]}]
