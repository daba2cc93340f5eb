# Contour, after projectcontour/contour 31c4bb38e0a5: apis/projectcontour/v1/httpproxy.go and
# internal/dag/httpproxy_processor.go.
spec:
  resources:
    # This status is the CRD's default.
    - gvk: projectcontour.io/HTTPProxy
      health: {progressing: self.status.currentStatus == "NotReconciled", reason: '"NotObserved"'}
      links:
        - dependsOn: self.spec.virtualhost.tls.secretName
          kind: Secret
          group: ""
          where: self.status.conditions.exists(c, c.errors.exists(e, e.reason == "SecretNotValid"))
