# Config Connector: the resources of Google Cloud (v1beta1, v1alpha1), and the operator's own kinds.
spec:
  resources:
    # This stops all changes to the cloud, in the cluster or in one namespace.
    - gvk: core.cnrm.cloud.google.com/ConfigConnector
      health: &operator
        suspended: self.spec.actuationMode == "Paused"
        progressing: '!has(self.status)'
        reason: 'self.spec.?actuationMode.orValue("") == "Paused" ? "Paused" : "NotObserved"'
    - {gvk: core.cnrm.cloud.google.com/ConfigConnectorContext, health: *operator}

    # To wait for another resource is the usual way in which a set of them comes up.
    - gvk: '*.cnrm.cloud.google.com/*'
      excludeGvk: [core.cnrm.cloud.google.com/*, '*.core.cnrm.cloud.google.com/*']
      health:
        progressing: |
          self.status.?conditions.orValue([]).all(c, c.?reason.orValue("") == "DependencyNotReady")
        reason: 'size(self.status.?conditions.orValue([])) == 0 ? "NotObserved" : "DependencyNotReady"'
