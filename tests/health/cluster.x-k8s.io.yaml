# Model-labelled objects, after Cluster API's API types.
expect: healthy
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: cluster-ready}
status:
  phase: Provisioned
  conditions:
    - {type: Ready, status: 'True'}
---
expect: progressing NotObserved
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: cluster-new}
---
expect: suspended Paused
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: cluster-annotated, annotations: {cluster.x-k8s.io/paused: ''}}
status:
  conditions:
    - {type: Ready, status: 'True'}
---
expect: suspended Paused
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: cluster-paused}
spec: {paused: true}
---
expect: progressing Provisioning
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: cluster-provisioning}
status:
  phase: Provisioning
---
expect: degraded VpcReconciliationFailed
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: cluster-no-network}
status:
  phase: Provisioning
  conditions:
    - {type: Ready, status: 'False', reason: VpcReconciliationFailed, severity: Error}
---
expect: healthy
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: cluster-available}
status:
  phase: Provisioned
  conditions:
    - {type: Available, status: 'True'}
    - {type: RollingOut, status: 'False', reason: NotRollingOut}
    - {type: ScalingUp, status: 'False', reason: NotScalingUp}
    - {type: Paused, status: 'False', reason: NotPaused}
---
expect: progressing Provisioning
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: cluster-no-api-server-yet}
status:
  phase: Provisioned
  conditions:
    - {type: Available, status: 'False', reason: NotAvailable}
    - {type: ControlPlaneInitialized, status: 'False', reason: NotInitialized}
    - {type: RemoteConnectionProbe, status: 'False', reason: ProbeFailed}
---
expect: degraded ProbeFailed
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: cluster-unreachable}
status:
  phase: Provisioned
  conditions:
    - {type: Available, status: 'False', reason: NotAvailable}
    - {type: ControlPlaneInitialized, status: 'True'}
    - {type: RemoteConnectionProbe, status: 'False', reason: ProbeFailed}
    - {type: ScalingUp, status: 'True'}
---
expect: progressing Provisioning
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: kubeadmcontrolplane-first-machine}
status:
  conditions:
    - {type: Available, status: 'False', reason: NotAvailable}
    - {type: Initialized, status: 'False', reason: NotInitialized}
    - {type: EtcdClusterHealthy, status: Unknown, reason: InspectionFailed}
---
expect: progressing ScalingUp
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: kubeadmcontrolplane-growing}
status:
  conditions:
    - {type: Available, status: 'True'}
    - {type: Initialized, status: 'True'}
    - {type: ScalingUp, status: 'True', reason: ScalingUp}
---
expect: degraded NotAvailable
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: kubeadmcontrolplane-no-quorum}
status:
  conditions:
    - {type: Available, status: 'False', reason: NotAvailable}
    - {type: Initialized, status: 'True'}
    - {type: ScalingUp, status: 'True', reason: ScalingUp}
---
expect: healthy
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: kubeadmcontrolplane-available}
status:
  conditions:
    - {type: Available, status: 'True'}
    - {type: Initialized, status: 'True'}
    - {type: Remediating, status: 'False', reason: NotRemediating}
---
expect: healthy
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: machine-running}
status:
  phase: Running
  conditions:
    - {type: Ready, status: 'True'}
    - {type: NodeHealthy, status: 'True'}
---
expect: suspended Paused
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: machine-of-paused-cluster}
status:
  phase: Pending
  v1beta2: {conditions: [{type: Paused, status: 'True'}]}
---
expect: progressing Provisioned
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: machine-joining}
status:
  phase: Provisioned
  conditions:
    - {type: Ready, status: 'True'}
    - {type: NodeHealthy, status: 'False', reason: NodeProvisioning, severity: Warning}
---
expect: degraded InstanceProvisionFailed
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: machine-no-instance}
status:
  phase: Provisioning
  conditions:
    - {type: Ready, status: 'False', reason: InstanceProvisionFailed, severity: Error}
---
expect: degraded NodeNotFound
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: machine-node-gone}
status:
  phase: Running
  conditions:
    - {type: Ready, status: 'True'}
    - {type: NodeHealthy, status: 'False', reason: NodeNotFound, severity: Error}
---
expect: progressing Pending
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: machine-waiting}
status:
  phase: Pending
  conditions:
    - {type: Ready, status: 'False', reason: NotReady}
    - {type: NodeHealthy, status: Unknown, reason: InspectionFailed}
---
expect: suspended Paused
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: machine-held}
status:
  phase: Pending
  conditions:
    - {type: Paused, status: 'True', reason: Paused}
---
expect: degraded NodeHealthyUnknown
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: machine-node-silent}
status:
  phase: Running
  conditions:
    - {type: Ready, status: Unknown, reason: ReadyUnknown}
    - {type: NodeHealthy, status: Unknown, reason: NodeHealthyUnknown}
---
expect: healthy
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: machinedeployment-running}
status:
  phase: Running
  replicas: 2
  updatedReplicas: 2
  conditions:
    - {type: Ready, status: 'True'}
    - {type: Available, status: 'True'}
---
expect: progressing ScalingUp
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: machinedeployment-growing}
status:
  phase: ScalingUp
  conditions:
    - {type: Ready, status: 'True'}
    - {type: Available, status: 'True'}
---
expect: progressing RollingOut
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: machinedeployment-rolling}
spec: {strategy: {type: RollingUpdate}}
status:
  phase: Running
  replicas: 3
  updatedReplicas: 1
  conditions:
    - {type: Ready, status: 'True'}
---
expect: degraded Failed
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata: {name: machinedeployment-failed}
status:
  phase: Failed
---
expect: healthy
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata: {name: machineset-emptied}
spec: {replicas: 0}
status:
  conditions:
    - {type: MachinesReady, status: 'True', reason: NoReplicas}
    - {type: ScalingDown, status: 'False', reason: NotScalingDown}
---
expect: progressing Remediating
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata: {name: machineset-replacing}
status:
  conditions:
    - {type: MachinesReady, status: 'False', reason: NotReady}
    - {type: Remediating, status: 'True'}
---
expect: healthy
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineHealthCheck
metadata: {name: machinehealthcheck-all-well}
status:
  expectedMachines: 4
  currentHealthy: 4
  conditions:
    - {type: RemediationAllowed, status: 'True'}
---
expect: progressing MachinesNotHealthy
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineHealthCheck
metadata: {name: machinehealthcheck-one-short}
status:
  expectedMachines: 4
  currentHealthy: 3
  conditions:
    - {type: RemediationAllowed, status: 'True'}
---
expect: degraded TooManyUnhealthy
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineHealthCheck
metadata: {name: machinehealthcheck-stopped-short}
status:
  conditions:
    - {type: RemediationAllowed, status: 'False', reason: TooManyUnhealthy, severity: Warning}
---
expect: progressing NotObserved
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineHealthCheck
metadata: {name: machinehealthcheck-edited, generation: 2}
status:
  observedGeneration: 1
  conditions:
    - {type: RemediationAllowed, status: 'True'}
---
expect: healthy
apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: clusterclass-old-references}
status:
  conditions:
    - {type: VariablesReconciled, status: 'True'}
    - {type: RefVersionsUpToDate, status: 'False', reason: OutdatedRefVersions, severity: Warning}
---
expect: degraded VariableDiscoveryFailed
apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: clusterclass-no-variables}
status:
  conditions:
    - {type: VariablesReconciled, status: 'False', reason: VariableDiscoveryFailed, severity: Error}
---
expect: progressing WaitingForControlPlaneAvailable
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata: {name: kubeadmconfig-waiting}
status:
  conditions:
    - {type: Ready, status: 'False', reason: WaitingForControlPlaneAvailable, severity: Info}
---
expect: healthy
apiVersion: addons.cluster.x-k8s.io/v1beta1
kind: ClusterResourceSet
metadata: {name: clusterresourceset-applied}
status:
  conditions:
    - {type: ResourcesApplied, status: 'True'}
---
expect: degraded ApplyFailed
apiVersion: addons.cluster.x-k8s.io/v1beta1
kind: ClusterResourceSet
metadata: {name: clusterresourceset-refused}
status:
  conditions:
    - {type: ResourcesApplied, status: 'False', reason: ApplyFailed, severity: Warning}
---
expect: unknown
apiVersion: addons.cluster.x-k8s.io/v1beta1
kind: ClusterResourceSet
metadata: {name: clusterresourceset-without-clusters}
---
expect: progressing NotObserved
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata: {name: awsmachine-new}
---
expect: healthy
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata: {name: awsmachine-ready}
status:
  ready: true
  conditions:
    - {type: Ready, status: 'True'}
---
expect: unknown
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata: {name: awsmachinetemplate-without-status}
---
expect: progressing ClusterUpgrading
expectMessage: a hook blocks
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: cluster-upgrading}
status:
  phase: Provisioned
  conditions:
    - {type: Available, status: 'True', reason: Available}
    - {type: TopologyReconciled, status: 'False', reason: ClusterUpgrading, message: a hook blocks}
---
expect: progressing ControlPlaneUpgradePending
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: cluster-upgrade-held-up}
status:
  phase: Provisioned
  conditions:
    - {type: Ready, status: 'True'}
    - {type: TopologyReconciled, status: 'False', reason: ControlPlaneUpgradePending}
---
expect: healthy
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: cluster-upgrade-deferred}
status:
  phase: Provisioned
  conditions:
    - {type: Available, status: 'True', reason: Available}
    - {type: TopologyReconciled, status: 'False', reason: MachineDeploymentsUpgradeDeferred}
---
expect: progressing Scaling
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachinePool
metadata: {name: machinepool-autoscaled}
status:
  phase: Scaling
  conditions:
    - {type: Ready, status: 'True'}
---
expect: progressing Provisioned
expectMessage: no node has this ID yet
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata: {name: machine-without-node}
status:
  phase: Provisioned
  conditions:
    - {type: Ready, status: 'True'}
    - {type: NodeHealthy, status: 'False', reason: NodeProvisioning, message: no node has this ID yet}
---
expect: progressing MachinesNotHealthy
expectMessage: 4 of 5 machines are healthy
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: machinehealthcheck-counting}
status:
  currentHealthy: 4
  expectedMachines: 5
  conditions:
    - {type: RemediationAllowed, status: 'True'}
---
expect: progressing NotObserved
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: machine-first-status}
status: {conditions: [{type: Paused, status: "False", reason: NotPaused}]}
---
expect: progressing WaitingForCluster
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: kubeadmconfig-early}
status:
  conditions:
    - {type: Ready, status: "False", reason: NotReady}
    - {type: DataSecretAvailable, status: "False", reason: NotAvailable,
       message: Waiting for Cluster control plane to be initialized}
    - {type: CertificatesAvailable, status: Unknown, reason: NotYetReported}
---
expect: degraded InternalError
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: kubeadmconfig-no-certificates}
status:
  conditions:
    - {type: Ready, status: "False", reason: NotReady}
    - {type: DataSecretAvailable, status: "False", reason: NotAvailable,
       message: Waiting for Cluster control plane to be initialized}
    - {type: CertificatesAvailable, status: Unknown, reason: InternalError}
---
expect: degraded InternalError
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: kubeadmcontrolplane-no-certificates}
status:
  conditions:
    - {type: Available, status: "False", reason: NotAvailable}
    - {type: Initialized, status: "False", reason: NotInitialized}
    - {type: CertificatesAvailable, status: Unknown, reason: InternalError}
---
expect: degraded InspectionFailed
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: machine-instance-gone}
status:
  phase: Provisioned
  conditions:
    - {type: Ready, status: "False", reason: NotReady}
    - {type: InfrastructureReady, status: "False", reason: ObjectDeleted}
    - {type: NodeHealthy, status: Unknown, reason: InspectionFailed}
---
expect: progressing WaitingForNodes
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: machinedeployment-booting}
status:
  phase: Running
  conditions:
    - {type: Available, status: "False", reason: NotAvailable}
    - {type: ScalingUp, status: "False", reason: NotScalingUp}
    - {type: MachinesReady, status: "False", reason: NotReady,
       message: "* Machine a:\n  * NodeHealthy: Waiting for AWSMachine to report spec.providerID"}
---
expect: degraded NotAvailable
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: machinedeployment-booting-and-node-lost}
status:
  phase: Running
  conditions:
    - {type: Available, status: "False", reason: NotAvailable}
    - {type: MachinesReady, status: "False", reason: NotReady,
       message: "* Machine a:\n  * NodeHealthy: Waiting for a Node\n\
         * Machine b:\n  * NodeHealthy:\n    * Node.Ready: down"}
---
expect: progressing WaitingForNodes
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata: {name: machineset-booting}
status:
  conditions:
    - {type: ScalingUp, status: "False", reason: NotScalingUp}
    - {type: MachinesReady, status: "False", reason: NotReady,
       message: "* Machine a:\n  * NodeHealthy: Waiting for AWSMachine to report spec.providerID"}
---
expect: progressing WaitingForNodes
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: cluster-workers-booting}
status:
  phase: Provisioned
  conditions:
    - {type: Available, status: "False", reason: NotAvailable}
    - {type: WorkersAvailable, status: "False", reason: NotAvailable}
    - {type: WorkerMachinesReady, status: "False", reason: NotReady,
       message: "* Machine a:\n  * NodeHealthy: Waiting for AWSMachine to report spec.providerID"}
---
expect: degraded NotAvailable
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: cluster-workers-booting-without-quorum}
status:
  phase: Provisioned
  conditions:
    - {type: Available, status: "False", reason: NotAvailable}
    - {type: ControlPlaneAvailable, status: "False", reason: NotAvailable}
    - {type: WorkerMachinesReady, status: "False", reason: NotReady,
       message: "* Machine a:\n  * NodeHealthy: Waiting for AWSMachine to report spec.providerID"}
---
expect: progressing NotObserved
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: clusterclass-edited, generation: 2}
status:
  observedGeneration: 1
  conditions:
    - {type: VariablesReady, status: "True"}
    - {type: RefVersionsUpToDate, status: "False", reason: RefVersionsNotUpToDate}
