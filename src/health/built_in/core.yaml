# Kubernetes' core group, after kubernetes/api 10b39a39b (core/v1/types.go), the kubelet's reasons in
# kubernetes/kubernetes 0b1a75741b7d (pkg/kubelet/images/types.go), and kstatus in kubernetes-sigs/cli-utils 1ad68d5bbd6a.
# The links follow kubernetes/kubernetes 046d201c45ce (pkg/controller/util/node) and 00d375050338 (volume_binding.go).
spec:
  resources:
    - gvk: v1/Pod
      health:
        healthy: |
          self.status.phase == "Succeeded"
          || self.status.phase == "Running" && self.status.conditions.exists(c, c.type == "Ready" && c.status == "True")
    # The pod's own reason, such as Evicted, says more than those of the containers that were killed for it.
    - gvk: v1/Pod
      health:
        degraded: self.status.phase in ["Failed", "Unknown"]
        reason: |
          has(self.status.reason) ? self.status.reason
          : (self.status.?containerStatuses.orValue([]) + self.status.?initContainerStatuses.orValue([]))
            .filter(c, c.?state.?terminated.?exitCode.orValue(0) != 0)
            .map(c, c.state.terminated.?reason.orValue("Failed"))[?0].orValue(self.status.phase)
        message: |
          has(self.status.message) ? self.status.message
          : (self.status.?containerStatuses.orValue([]) + self.status.?initContainerStatuses.orValue([]))
            .filter(c, c.?state.?terminated.?exitCode.orValue(0) != 0)
            .map(c, c.name + " exited with code " + string(c.state.terminated.exitCode)).join("; ")
    # A container waits for an image, for its config, or to be restarted. In a crash loop it also shows as terminated.
    # One that is never restarted leaves the pod Running for as long as another runs.
    - gvk: v1/Pod
      health:
        degraded: |
          (self.status.?initContainerStatuses.orValue([]) + self.status.?containerStatuses.orValue([])).exists(c,
            c.?state.?waiting.?reason.orValue("").matches("Err|BackOff|Invalid|Failed|Unavailable|Rejected")
            || c.?state.?terminated.?exitCode.orValue(0) != 0)
        reason: |
          (self.status.?initContainerStatuses.orValue([]) + self.status.?containerStatuses.orValue([]))
            .map(c, c.?state.?terminated.?exitCode.orValue(0) != 0
              ? [c.?restartCount.orValue(0) > 0 ? "CrashLoopBackOff" : "Error", c.state.terminated.?reason.orValue("")]
              : [c.?state.?waiting.?reason.orValue(""), c.?lastState.?terminated.?reason.orValue("")])
            .map(r, r[0] in ["CrashLoopBackOff", "Error"] && r[1] == "OOMKilled" ? r[1] : r[0])
            .filter(r, r.matches("Err|BackOff|Invalid|Failed|Unavailable|Rejected|OOM"))[0]
        message: |
          (self.status.?initContainerStatuses.orValue([]) + self.status.?containerStatuses.orValue([]))
            .filter(c, has(c.state.waiting.message) || c.?state.?terminated.?exitCode.orValue(0) != 0)
            .map(c, c.name + (has(c.state.waiting) ? ": " + c.state.waiting.message
              : " exited with code " + string(c.state.terminated.exitCode))).join("; ")
    - gvk: v1/Pod
      health:
        degraded: |
          self.status.conditions.exists(c, c.type == "PodScheduled" && c.status == "False"
            && c.?reason.orValue("") in ["Unschedulable", "SchedulerError"])
        progressing: self.status.conditions.exists(c, c.type == "PodScheduled" && c.status == "False")
        reason: self.status.conditions.filter(c, c.type == "PodScheduled")[0].reason
    - gvk: v1/Pod
      health:
        progressing: 'true'
        reason: '!has(self.status.phase) ? "NotObserved" : self.status.phase == "Running" ? "ContainersNotReady" : "Pending"'
        message: self.status.conditions.filter(c, c.status == "False" && has(c.message))[0].message
      links:
        - dependsOn: self.spec.volumes.filter(v, has(v.persistentVolumeClaim)).map(v, v.persistentVolumeClaim.claimName)
          kind: PersistentVolumeClaim
          reasons: [Unschedulable, Pending]
          where: |
            !self.status.?conditions.orValue([]).exists(c,
              c.?reason.orValue("") == "Unschedulable" && !c.message.matches("(?i)persistentvolumeclaim"))
        - dependsOn: |
            self.spec.volumes.filter(v, has(v.secret.secretName) && !v.secret.?optional.orValue(false))
              .map(v, {"kind": "Secret", "name": v.secret.secretName})
            + self.spec.volumes.filter(v, has(v.configMap.name) && !v.configMap.?optional.orValue(false))
              .map(v, {"kind": "ConfigMap", "name": v.configMap.name})
          reasons: [Pending]
        # Of all that its environment reads, only what the kubelet names keeps it from starting.
        - dependsOn: |
            (self.spec.containers + self.spec.?initContainers.orValue([])).map(c, c.?envFrom.orValue([])).flatten()
              .map(e, has(e.secretRef) ? {"kind": "Secret", "name": e.secretRef.name} : e.configMapRef.name)
          kind: ConfigMap
          where: 'false'
        - dependsOn: |
            (self.status.?initContainerStatuses.orValue([]) + self.status.?containerStatuses.orValue([]))
              .map(c, c.?state.?waiting.?message.orValue(""))
              .filter(m, m.matches('^(secret|configmap)s? ".+" not found$|find key .+ in (Secret|ConfigMap) .+/'))
              .map(m, {"kind": m.matches("^secret| in Secret ") ? "Secret" : "ConfigMap",
                "name": m.endsWith(" not found") ? m.split('"')[1] : m.split("/")[-1]})
          reasons: [CreateContainerConfigError]
        # A silent node's pods are marked as not ready, and are later deleted, while their containers still read ready.
        - dependsOn: self.spec.nodeName
          kind: Node
          where: self.status.conditions.exists(c, c.type == "ContainersReady" && c.status == "True")
        # A Job leaves a failed pod for each attempt, and they are one problem.
        - {dependsOn: 'self.metadata.ownerReferences.filter(o, o.kind == "Job")', where: self.status.phase == "Failed"}
        # A failed pod is past once a later one is well: of its owner, or of the Deployment or CronJob that named that
        # with a hash or with the minutes since 1970.
        - runOf: |
            self.metadata.ownerReferences.filter(o, o.kind in ["ReplicaSet", "Job"]).map(o, o.kind + "/"
              + (o.name.endsWith("-" + self.metadata.?labels[?"pod-template-hash"].orValue("/"))
                || o.kind == "Job" && o.name.matches("-(29|3[0-9])[0-9]{6}$")
                ? o.name.substring(0, o.name.lastIndexOf("-")) : o.name))[0]

    # A claim stays Bound while it is resized. Its file system grows only once a pod mounts it, which may be never.
    - gvk: v1/PersistentVolumeClaim
      health:
        degraded: self.status.conditions.exists(c, c.type.endsWith("Error") && c.status == "True")
        reason: self.status.conditions.filter(c, c.type.endsWith("Error") && c.status == "True")[0].type
        message: self.status.conditions.filter(c, c.type.endsWith("Error") && c.status == "True")[0].message
    - gvk: v1/PersistentVolumeClaim
      health:
        degraded: self.status.phase == "Lost"
        progressing: |
          self.status.?phase.orValue("") != "Bound"
          || self.status.conditions.exists(c, c.type in ["Resizing", "ModifyingVolume"] && c.status == "True")
        healthy: 'true'
        reason: |
          self.status.?phase.orValue("") != "Bound" ? self.status.?phase.orValue("NotObserved")
          : self.status.conditions.filter(c, c.type in ["Resizing", "ModifyingVolume"])[0].type
      links: [{dependsOn: self.spec.dataSourceRef, reasons: [Pending]}] # Once it is filled, its source may go.

    - gvk: v1/Service
      health:
        degraded: self.status.conditions.exists(c, c.type == "LoadBalancerPortsError" && c.status == "True")
        reason: '"LoadBalancerPortsError"'
    - gvk: v1/Service
      health:
        progressing: |
          self.spec.type == "LoadBalancer" && size(self.status.?loadBalancer.?ingress.orValue([])) == 0
          && size(self.spec.?externalIPs.orValue([])) == 0
        healthy: 'true'
        reason: '"LoadBalancerPending"'

    # Ready is Unknown once the kubelet has stopped reporting. Add-ons write many other conditions, in either sense.
    - gvk: v1/Node
      health:
        degraded: self.status.conditions.exists(c, c.type == "Ready" && c.status != "True")
        reason: self.status.conditions.filter(c, c.type == "Ready")[0].reason
    - gvk: v1/Node
      health:
        degraded: self.status.conditions.exists(c, c.status == "True" && c.type.matches("Pressure$|^NetworkUnavailable$"))
        healthy: self.status.conditions.exists(c, c.type == "Ready")
        reason: self.status.conditions.filter(c, c.status == "True" && c.type.matches("Pressure$|^NetworkUnavailable$"))[0].type
      links: [{manages: '[]', where: 'false'}] # It owns its static pods, but does not wait for them.
