# Config Connector: the resources of Google Cloud (v1beta1, v1alpha1), and the operator's own kinds.
# Source: GoogleCloudPlatform/k8s-config-connector, pkg/k8s at 01967440822c, 089681d293fc and cdb85ecf1708, and
# operator/pkg/apis at 212aa4b6d882 and e177bad26319.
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

    # A field's name seldom tells the kind, but the message does: `reference KIND NAMESPACE/NAME is not ready`.
    # A Secret and a transitive dependency are named in the same way.
    - gvk: '*.cnrm.cloud.google.com/*'
      links:
        - dependsOn: |
            self.status.conditions.map(c, c.?message.orValue(""))
              .filter(m, m.matches("[A-Za-z0-9]+ [^ /]+/[^ /]+ (is|was) not (ready|found)"))
              .map(m, m.replace(" was not ", " is not ").split(" is not ")[0].split(" "))
              .map(w, {"kind": w[-2], "namespace": w[-1].split("/")[0], "name": w[-1].split("/")[1]})
          reasons: [DependencyNotReady, DependencyNotFound]
