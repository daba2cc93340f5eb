# Vertical Pod Autoscaler: recommendations and policies, as in kube-state-metrics 2.8
#
# Names, labels and units are those that kube-state-metrics removed in 2.9, so that dashboards made for it work.
#
# Checked against the CRD of Vertical Pod Autoscaler 1.7.1.
x-resources: &resources
  valueFrom: [value]
  labelsFromPath: {container: [of, containerName]}
  labelsFromExpr:
    resource: item.resource.replace("-", "_")
    unit: 'item.resource == "cpu" ? "core" : "byte"'

spec:
  resources:
    - gvk: autoscaling.k8s.io/VerticalPodAutoscaler
      resourcePlural: verticalpodautoscalers
      standardMetrics: true
      metricNamePrefix: kube_verticalpodautoscaler
      labelsFromPath:
        namespace: [metadata, namespace]
        verticalpodautoscaler: [metadata, name]
        target_api_version: [spec, targetRef, apiVersion]
        target_kind: [spec, targetRef, kind]
        target_name: [spec, targetRef, name]
      metrics:
        # Dashboards list the autoscalers by this. The objects' own labels are on kube_customresource_labels.
        - name: labels
          help: The autoscaler and its target.
          each: {type: Gauge, gauge: {expr: "1"}}
        # The two in-place modes are newer than kube-state-metrics 2.8.
        - name: spec_updatepolicy_updatemode
          help: How the autoscaler applies its recommendations.
          each:
            type: StateSet
            stateSet:
              path: [spec, updatePolicy, updateMode]
              labelName: update_mode
              list: ["Off", Initial, Recreate, Auto, InPlaceOrRecreate, InPlace]
        - name: spec_resourcepolicy_container_policies_minallowed
          help: The least that the policy lets the autoscaler recommend for the container.
          each:
            type: Gauge
            gauge:
              <<: *resources
              expr: |
                self.spec.resourcePolicy.containerPolicies.map(c, c.?minAllowed.orValue({})
                  .filter(r, r in ["cpu", "memory", "storage", "ephemeral-storage"])
                  .map(r, {"of": c, "resource": r, "value": c.minAllowed[r]})).flatten()
        - name: spec_resourcepolicy_container_policies_maxallowed
          help: The most that the policy lets the autoscaler recommend for the container.
          each:
            type: Gauge
            gauge:
              <<: *resources
              expr: |
                self.spec.resourcePolicy.containerPolicies.map(c, c.?maxAllowed.orValue({})
                  .filter(r, r in ["cpu", "memory", "storage", "ephemeral-storage"])
                  .map(r, {"of": c, "resource": r, "value": c.maxAllowed[r]})).flatten()
        - name: status_recommendation_containerrecommendations_lowerbound
          help: The low end of the requests that are recommended for the container.
          each:
            type: Gauge
            gauge:
              <<: *resources
              expr: |
                self.status.recommendation.containerRecommendations.map(c, c.?lowerBound.orValue({})
                  .filter(r, r in ["cpu", "memory", "storage", "ephemeral-storage"])
                  .map(r, {"of": c, "resource": r, "value": c.lowerBound[r]})).flatten()
        - name: status_recommendation_containerrecommendations_target
          help: The request that is recommended for the container.
          each:
            type: Gauge
            gauge:
              <<: *resources
              expr: |
                self.status.recommendation.containerRecommendations.map(c, c.?target.orValue({})
                  .filter(r, r in ["cpu", "memory", "storage", "ephemeral-storage"])
                  .map(r, {"of": c, "resource": r, "value": c.target[r]})).flatten()
        - name: status_recommendation_containerrecommendations_upperbound
          help: The high end of the requests that are recommended for the container.
          each:
            type: Gauge
            gauge:
              <<: *resources
              expr: |
                self.status.recommendation.containerRecommendations.map(c, c.?upperBound.orValue({})
                  .filter(r, r in ["cpu", "memory", "storage", "ephemeral-storage"])
                  .map(r, {"of": c, "resource": r, "value": c.upperBound[r]})).flatten()
        - name: status_recommendation_containerrecommendations_uncappedtarget
          help: The request that would be recommended for the container without its policy.
          each:
            type: Gauge
            gauge:
              <<: *resources
              expr: |
                self.status.recommendation.containerRecommendations.map(c, c.?uncappedTarget.orValue({})
                  .filter(r, r in ["cpu", "memory", "storage", "ephemeral-storage"])
                  .map(r, {"of": c, "resource": r, "value": c.uncappedTarget[r]})).flatten()
