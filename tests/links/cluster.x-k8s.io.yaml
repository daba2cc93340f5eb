# Model-labelled objects, after Cluster API's controllers. Each namespace is a scene.
expectCause: itself
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: prod, namespace: new}
status: {phase: Provisioned, conditions: [{type: ControlPlaneInitialized, status: "False", reason: NotInitialized}]}
---
expectCause: Cluster/prod
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: worker, namespace: new, labels: {cluster.x-k8s.io/cluster-name: prod}}
status:
  conditions:
    - {type: Ready, status: "False", reason: NotReady}
    - {type: DataSecretAvailable, status: "False", reason: NotAvailable,
       message: Waiting for Cluster control plane to be initialized}
---
expectCause: Cluster/prod
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: worker, namespace: new}
spec: {clusterName: prod, bootstrap: {configRef: {kind: KubeadmConfig, name: worker}}}
status: {phase: Pending, conditions: [{type: Ready, status: "False", reason: NotReady}]}
---
expectCause: itself
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: no-certificates, namespace: new, labels: {cluster.x-k8s.io/cluster-name: prod}}
status:
  conditions:
    - {type: Ready, status: "False", reason: NotReady}
    - {type: DataSecretAvailable, status: "False", reason: NotAvailable,
       message: Waiting for Cluster control plane to be initialized}
    - {type: CertificatesAvailable, status: Unknown, reason: InternalError}
---
expectCause: itself
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: prod, namespace: cut-off}
spec: {infrastructureRef: {kind: AWSCluster, name: prod}}
status:
  conditions:
    - {type: Available, status: "False", reason: NotAvailable}
    - {type: RemoteConnectionProbe, status: "False", reason: ProbeFailed}
    - {type: ControlPlaneInitialized, status: "True"}
    - {type: InfrastructureReady, status: "True"}
---
expectCause: Cluster/prod
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  name: workers
  namespace: cut-off
  ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: prod}]
status: {conditions: [{type: MachinesReady, status: Unknown, reason: ReadyUnknown}]}
---
expectCause: Cluster/prod
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: a
  namespace: cut-off
  ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineSet, name: workers}]
spec: {clusterName: prod}
status:
  phase: Running
  conditions:
    - {type: Ready, status: Unknown, reason: ReadyUnknown}
    - {type: NodeHealthy, status: Unknown, reason: ConnectionDown}
---
expectCause: AWSMachine/b
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: b
  namespace: cut-off
  ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: prod}]
spec: {clusterName: prod, infrastructureRef: {kind: AWSMachine, name: b}}
status: {phase: Provisioning, conditions: [{type: Ready, status: "False", reason: InstanceProvisionFailed}]}
---
expectCause: itself
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata: {name: b, namespace: cut-off}
status: {conditions: [{type: Ready, status: "False", reason: InstanceProvisionFailed}]}
---
expectCause: itself
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata: {name: prod, namespace: network}
status: {conditions: [{type: Ready, status: "False", reason: LoadBalancerFailed}]}
---
expectCause: AWSCluster/prod
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: prod, namespace: network}
spec: {infrastructureRef: {kind: AWSCluster, name: prod}}
status:
  conditions:
    - {type: Available, status: "False", reason: NotAvailable}
    - {type: RemoteConnectionProbe, status: "False", reason: ProbeFailed}
    - {type: ControlPlaneInitialized, status: "True"}
    - {type: InfrastructureReady, status: "False", reason: LoadBalancerFailed}
---
expectCause: AWSCluster/prod
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: a, namespace: network}
spec: {clusterName: prod}
status:
  phase: Running
  conditions:
    - {type: Ready, status: Unknown, reason: ReadyUnknown}
    - {type: NodeHealthy, status: Unknown, reason: ConnectionDown}
