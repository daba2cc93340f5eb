# Prometheus Operator: monitoring.coreos.com/v1, v1beta1 and v1alpha1.
# Source: pkg/apis/monitoring and pkg/operator of prometheus-operator 6adcebc50.
spec:
  resources:
    - gvk: monitoring.coreos.com/Prometheus
      health: &new
        progressing: '!has(self.status.conditions) && !self.spec.?paused.orValue(false)'
        reason: '"NotObserved"'
    - {gvk: monitoring.coreos.com/PrometheusAgent, health: *new}
    - {gvk: monitoring.coreos.com/Alertmanager, health: *new}
    - {gvk: monitoring.coreos.com/ThanosRuler, health: *new}

    # These have a status only behind a feature gate: a binding for each workload that selects them.
    - gvk: monitoring.coreos.com/ServiceMonitor
      health: &bindings
        degraded: |
          self.status.bindings.exists(b,
            b.?conditions.orValue([]).exists(c, c.type == "Accepted" && c.status == "False"))
        healthy: |
          self.status.bindings.exists(b,
            b.?conditions.orValue([]).exists(c, c.type == "Accepted" && c.status == "True"))
        reason: '"NotAccepted"'
        message: |
          self.status.bindings.map(b, b.?conditions.orValue([])).flatten()
            .filter(c, c.type == "Accepted" && c.status == "False")[0].message
        since: |
          self.status.bindings.map(b, b.?conditions.orValue([])).flatten()
            .filter(c, c.type == "Accepted" && c.status == "False")[0].lastTransitionTime
    - {gvk: monitoring.coreos.com/PodMonitor, health: *bindings}
    - {gvk: monitoring.coreos.com/Probe, health: *bindings}
    - {gvk: monitoring.coreos.com/ScrapeConfig, health: *bindings}
    - {gvk: monitoring.coreos.com/PrometheusRule, health: *bindings}
    - {gvk: monitoring.coreos.com/AlertmanagerConfig, health: *bindings}
