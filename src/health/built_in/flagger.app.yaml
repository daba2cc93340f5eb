# Flagger, flagger.app/v1beta1. MetricTemplate and AlertProvider report nothing.
# Source: pkg/apis/flagger, pkg/canary and pkg/controller of flagger 15bd6ad5.
spec:
  resources:
    # A closed confirm-rollout or confirm-promotion gate holds a Canary until someone approves.
    - gvk: flagger.app/Canary
      health:
        suspended: self.status.phase in ["Waiting", "WaitingPromotion"]
        reason: self.status.phase

    # A Canary gets a phase as soon as Flagger accepts its spec, whatever it refers to.
    - gvk: flagger.app/Canary
      health:
        progressing: self.status.?phase.orValue("") == "" && !self.spec.?suspend.orValue(false)
        reason: '"NotObserved"'

    # A failed analysis is a verdict on the new version, so it is not put down to these.
    - gvk: flagger.app/Canary
      links:
        - {dependsOn: self.spec.autoscalerRef, reasons: [Initializing]}
        - {dependsOn: self.spec.service.gatewayRefs, kind: Gateway, where: 'false'}
