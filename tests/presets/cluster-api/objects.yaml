apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: east, namespace: fleet}
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerCluster, name: east}
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: east}
  topology: {classRef: {name: small}, version: v1.33.1}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: west, namespace: fleet}
spec:
  topology: {class: large, version: v1.30.2}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: new, namespace: fleet}
spec: {paused: false}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: east
  namespace: fleet
  ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: east, uid: aa11}]
spec:
  replicas: 3
  version: v1.33.1
  machineTemplate:
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: east}}
status: {replicas: 4, readyReplicas: 3, upToDateReplicas: 1}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: {name: new, namespace: fleet}
spec:
  replicas: 1
  version: v1.30.2
  kubeadmConfigSpec: {}
  machineTemplate: {infrastructureRef: {kind: DockerMachineTemplate, name: west}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: {name: west, namespace: fleet}
spec:
  replicas: 3
  version: v1.30.2
  kubeadmConfigSpec: {}
  machineTemplate: {infrastructureRef: {kind: DockerMachineTemplate, name: west}}
status: {replicas: 3, readyReplicas: 3, updatedReplicas: 2}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: east-a, namespace: fleet}
spec:
  clusterName: east
  replicas: 5
  template:
    spec:
      clusterName: east
      bootstrap: {dataSecretName: join}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: east}
      version: v1.33.1
  selector: {matchLabels: {pool: a}}
status: {replicas: 6, readyReplicas: 4, upToDateReplicas: 2}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: west-a, namespace: fleet}
spec:
  clusterName: west
  replicas: 3
  template:
    spec:
      clusterName: west
      bootstrap: {dataSecretName: join}
      infrastructureRef: {kind: DockerMachineTemplate, name: west}
  selector: {matchLabels: {pool: a}}
status: {replicas: 2, updatedReplicas: 1}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachinePool
metadata: {name: west-b, namespace: fleet}
spec:
  clusterName: west
  replicas: 9
  template:
    spec:
      clusterName: west
      bootstrap: {dataSecretName: join}
      infrastructureRef: {kind: DockerMachinePool, name: west}
      version: v1.30.2
status: {replicas: 8, readyReplicas: 7}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: east-cp, namespace: fleet}
spec:
  clusterName: east
  version: v1.33.1
  providerID: "docker:////east-cp"
  failureDomain: rack-1
  bootstrap: {dataSecretName: join}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachine, name: east}
status: {nodeRef: {name: node-1}, certificatesExpiryDate: "2026-01-01T00:00:00Z"}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: new, namespace: fleet}
spec: {clusterName: west, bootstrap: {dataSecretName: join}, infrastructureRef: {kind: DockerMachine, name: west}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: east, namespace: fleet}
spec: {clusterName: east, selector: {matchLabels: {pool: a}}}
status: {expectedMachines: 6, currentHealthy: 5, remediationsAllowed: 1}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineHealthCheck
metadata: {name: west, namespace: fleet}
spec: {clusterName: west, selector: {matchLabels: {pool: a}}}
status: {expectedMachines: 2}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: new, namespace: fleet}
spec: {clusterName: east, selector: {matchLabels: {pool: a}}}
