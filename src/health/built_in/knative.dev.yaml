# Knative Serving and Eventing (v1 and their internal kinds), and the Knative Operator (v1alpha1, v1beta1).
# Source: API types and reconcilers of knative/serving 98e5ef90aa, eventing 8cf4c4b67 and operator b4f2c2549.
spec:
  resources:
    - gvk: 'serving.knative.dev/*'
      health: &new
        progressing: size(self.status.?conditions.orValue([])) == 0
        reason: '"NotObserved"'
    - {gvk: 'sources.knative.dev/*', health: *new}
    - {gvk: 'messaging.knative.dev/*', health: *new}
    - {gvk: 'flows.knative.dev/*', health: *new}
    - {gvk: 'operator.knative.dev/*', health: *new}
    - {gvk: eventing.knative.dev/Broker, health: *new}
    - {gvk: eventing.knative.dev/Trigger, health: *new}
    - {gvk: autoscaling.internal.knative.dev/PodAutoscaler, health: *new}
    - {gvk: networking.internal.knative.dev/Ingress, health: *new}
    - {gvk: networking.internal.knative.dev/ServerlessService, health: *new}

    # Every revision has one of each, and neither is Ready while the revision is scaled to zero.
    - gvk: autoscaling.internal.knative.dev/PodAutoscaler
      health:
        healthy: |
          self.status.conditions.exists(c, c.type == "Ready" && c.?reason.orValue("") == "NoTraffic")
    - gvk: networking.internal.knative.dev/ServerlessService
      health:
        healthy: |
          self.spec.mode == "Proxy"
          && self.status.conditions.exists(c,
            c.type == "Ready" && c.?reason.orValue("") == "NoHealthyBackends")

    # A failed revision is kept long after routes have left it. If it is the latest, its Configuration fails too.
    - gvk: serving.knative.dev/Revision
      health:
        suspended: |
          self.metadata.labels["serving.knative.dev/routingState"] == "reserve"
          && self.status.conditions.exists(c, c.type == "Ready" && c.status == "False")
        reason: '"NotRouted"'

    # The operator sets Ready to false while it waits for deployments. A failure has a reason such as Error.
    - gvk: operator.knative.dev/KnativeServing
      health: &installing
        progressing: |
          self.status.conditions.exists(c, c.type == "Ready" && c.status == "False")
          && self.status.conditions.all(c,
            c.status != "False" || c.?reason.orValue("") in ["", "NotReady", "Installing"])
    - {gvk: operator.knative.dev/KnativeEventing, health: *installing}

    # Only the message tells which of its targets a route waits for.
    - gvk: serving.knative.dev/Route
      links:
        - dependsOn: |
            self.spec.traffic.map(t, has(t.revisionName)
              ? {"kind": "Revision", "name": t.revisionName} : {"kind": "Configuration", "name": t.configurationName})
              .filter(t, self.status.conditions.exists(c,
                c.?message.orValue("").startsWith(t.kind + ' "' + t.name + '"')))
    - gvk: eventing.knative.dev/Trigger
      links:
        - dependsOn: 'has(self.spec.brokerRef) ? self.spec.brokerRef : self.spec.broker'
          kind: Broker
          where: '!self.status.?conditions.orValue([]).exists(c, c.type == "BrokerReady" && c.status == "True")'
        - dependsOn: self.spec.subscriber.ref
          where: self.status.conditions.exists(c, c.type == "SubscriberResolved" && c.status == "False")
    - gvk: sources.knative.dev/*
      links:
        - dependsOn: self.spec.sink.ref
          where: self.status.conditions.exists(c, c.type == "SinkProvided" && c.status == "False")
