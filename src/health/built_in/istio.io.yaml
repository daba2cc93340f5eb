# Istio, after istio/api b8f8791d9653: meta/v1alpha1/status.proto and analysis/v1alpha1/message.proto.
spec:
  resources:
    # Where analysis is switched on, it writes its findings into the status.
    - gvk: '*.istio.io/*'
      health:
        degraded: self.status.validationMessages.exists(m, m.?level.orValue("") == "ERROR")
        reason: |
          self.status.validationMessages.filter(m, m.?level.orValue("") == "ERROR").map(m, m.type.?name.orValue(m.type.code))[0]
        message: self.status.validationMessages.filter(m, m.?level.orValue("") == "ERROR")[0].documentationUrl
