apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: east, namespace: fleet}
spec:
  infrastructureRef: {kind: DockerCluster}
  controlPlaneRef: {kind: KubeadmControlPlane}
  topology: {classRef: {name: small}, version: v1.33.1}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: west, namespace: fleet}
spec:
  topology: {class: large, version: v1.30.2}
---
{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: new, namespace: fleet}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: east, namespace: fleet, ownerReferences: [{kind: Cluster, name: east}]}
spec: {replicas: 3, version: v1.33.1}
status: {replicas: 4, readyReplicas: 3, upToDateReplicas: 1}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: {name: new, namespace: fleet}
spec: {replicas: 1, version: v1.30.2}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: east-a, namespace: fleet}
spec: {clusterName: east, replicas: 5, template: {spec: {version: v1.33.1}}}
status: {replicas: 6, readyReplicas: 4, upToDateReplicas: 2}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: west-a, namespace: fleet}
spec: {clusterName: west, replicas: 3, template: {spec: {}}}
status: {replicas: 2, updatedReplicas: 1}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachinePool
metadata: {name: west-b, namespace: fleet}
spec: {clusterName: west, replicas: 9, template: {spec: {version: v1.30.2}}}
status: {replicas: 8, readyReplicas: 7}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: east-cp, namespace: fleet}
spec: {clusterName: east, version: v1.33.1, providerID: "docker:////east-cp", failureDomain: rack-1}
status: {nodeRef: {name: node-1}, certificatesExpiryDate: "2026-01-01T00:00:00Z"}
---
{apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, metadata: {name: new, namespace: fleet}, spec: {clusterName: west}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: east, namespace: fleet}
spec: {clusterName: east}
status: {expectedMachines: 6, currentHealthy: 5, remediationsAllowed: 1}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineHealthCheck
metadata: {name: west, namespace: fleet}
spec: {clusterName: west}
status: {expectedMachines: 2}
---
{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineHealthCheck, metadata: {name: new, namespace: fleet}, spec: {clusterName: east}}
