apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: {name: web, namespace: shop}
spec:
  targetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  updatePolicy: {updateMode: "Off"}
  resourcePolicy:
    containerPolicies:
      - containerName: "*"
        minAllowed: {cpu: 50m, memory: 64Mi}
        maxAllowed: {cpu: 2, ephemeral-storage: 1G, example.com/gpu: 1}
      - {containerName: proxy, mode: "Off"}
status:
  recommendation:
    containerRecommendations:
      - containerName: app
        lowerBound: {cpu: 100m, memory: 262144k}
        target: {cpu: "2", memory: "300000000"}
        upperBound: {cpu: "2", memory: 1Gi}
        uncappedTarget: {cpu: 2500m, memory: "300000000"}
      - {containerName: logs, target: {cpu: 50m}}
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: {name: new, namespace: shop}
spec:
  targetRef: {kind: StatefulSet, name: db}
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: {name: no-pods, namespace: shop}
spec:
  targetRef: {apiVersion: apps/v1, kind: Deployment, name: idle}
  updatePolicy: {updateMode: InPlaceOrRecreate}
status: {recommendation: {}}
