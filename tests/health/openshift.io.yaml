# Model-labelled objects, after OpenShift's API types.
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: blocks-upgrade}
status: {conditions: [{type: Available, status: "True"}, {type: Degraded, status: "False"}, {type: Progressing, status: "False"}, {type: Upgradeable, status: "False", reason: InvalidCertificates}]}
expect: healthy
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: down}
status: {conditions: [{type: Progressing, status: "True", reason: Rolling}, {type: Available, status: "False", reason: NoPods}]}
expect: degraded NoPods
---
apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata: {name: air-gapped}
status: {conditions: [{type: RetrievedUpdates, status: "False", reason: RemoteFailed}, {type: Available, status: "True"}, {type: Failing, status: "False"}]}
expect: healthy
---
apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata: {name: upgrading}
status: {conditions: [{type: Available, status: "True"}, {type: Failing, status: "False"}, {type: Progressing, status: "True"}]}
expect: progressing Progressing
---
apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata: {name: stuck}
status: {conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True"}, {type: Failing, status: "True", reason: ClusterOperatorNotAvailable}]}
expect: degraded ClusterOperatorNotAvailable
---
apiVersion: operator.openshift.io/v1
kind: IngressController
metadata: {name: on-host-network}
status: {conditions: [{type: Available, status: "True"}, {type: Degraded, status: "False"}, {type: LoadBalancerManaged, status: "False"}, {type: DNSManaged, status: "False", reason: NoDNSZones}]}
expect: healthy
---
apiVersion: operator.openshift.io/v1
kind: Etcd
metadata: {name: at-rest}
status: {conditions: [{type: StaticPodsAvailable, status: "True"}, {type: NodeInstallerProgressing, status: "False", reason: AllNodesAtLatestRevision}, {type: EtcdMembersDegraded, status: "False"}]}
expect: healthy
---
apiVersion: operator.openshift.io/v1
kind: Etcd
metadata: {name: rolling}
status: {conditions: [{type: StaticPodsAvailable, status: "True"}, {type: NodeInstallerProgressing, status: "True"}]}
expect: progressing NodeInstallerProgressing
---
apiVersion: operator.openshift.io/v1
kind: Etcd
metadata: {name: member-lost}
status: {conditions: [{type: StaticPodsAvailable, status: "True"}, {type: EtcdMembersDegraded, status: "True", reason: UnhealthyMembers}]}
expect: degraded UnhealthyMembers
---
apiVersion: operator.openshift.io/v1
kind: Etcd
metadata: {name: left-alone}
spec: {managementState: Unmanaged}
expect: suspended Unmanaged
---
apiVersion: samples.operator.openshift.io/v1
kind: Config
metadata: {name: removed}
spec: {managementState: Removed}
expect: suspended Removed
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata: {name: held}
spec: {paused: true}
status: {conditions: [{type: Updated, status: "False"}, {type: Updating, status: "False"}]}
expect: suspended Paused
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata: {name: bad-config}
status: {conditions: [{type: Updated, status: "False"}, {type: Updating, status: "True"}, {type: RenderDegraded, status: "True"}, {type: Degraded, status: "True"}]}
expect: degraded RenderDegraded
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigNode
metadata: {name: current}
status: {conditions: [{type: Updated, status: "True"}, {type: UpdateComplete, status: "False"}, {type: NodeDegraded, status: "False"}]}
expect: healthy
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigNode
metadata: {name: draining}
status: {conditions: [{type: Updated, status: "False"}, {type: Drained, status: "Unknown"}]}
expect: progressing Updating
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: {name: one-of-two}
status: {ingress: [{conditions: [{type: Admitted, status: "False", reason: RouteNotAdmitted}]}, {conditions: [{type: Admitted, status: "True"}]}]}
expect: healthy
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: {name: host-taken}
status: {ingress: [{conditions: [{type: Admitted, status: "False", reason: HostAlreadyClaimed}]}]}
expect: degraded HostAlreadyClaimed
---
apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata: {name: update-refused}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Failing, status: "False"}
    - {type: ReleaseAccepted, status: "False", reason: RetrievePayload}
expect: degraded ReleaseNotAccepted
---
apiVersion: operator.openshift.io/v1
kind: IngressController
metadata: {name: change-rejected}
status:
  conditions:
    - {type: Admitted, status: "False", reason: Invalid}
    - {type: Available, status: "True"}
    - {type: Degraded, status: "False"}
    - {type: Progressing, status: "False"}
expect: degraded Invalid
