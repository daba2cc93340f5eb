# Contour, after projectcontour/contour 31c4bb38e0a5: apis/projectcontour/v1/httpproxy.go.
spec:
  resources:
    # This status is the CRD's default.
    - gvk: projectcontour.io/HTTPProxy
      health: {progressing: self.status.currentStatus == "NotReconciled", reason: '"NotObserved"'}
