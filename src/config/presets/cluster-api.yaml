# Cluster API: versions, replicas, machines, health checks and certificate expiry
#
# For v1beta1 and v1beta2. The workload cluster is in `cluster_name`, since `cluster` commonly
# names the one that is scraped.
#
# Checked against the CRDs of Cluster API 1.14.0.
x-labels: &labels
  name: [metadata, name]
  namespace: [metadata, namespace]
  cluster_name: [spec, clusterName]

# v1beta1 may leave a count of zero out of the status.
x-metrics:
  - &template-info
    name: info
    help: The Kubernetes version that the machines should run.
    each: {type: Info, info: {labelsFromPath: {version: [spec, template, spec, version]}}}
  - &desired
    name: desired_replicas
    help: The number of machines that there should be.
    each: {type: Gauge, gauge: {path: [spec, replicas]}}
  - &replicas
    name: replicas
    help: The number of machines that there are.
    where: has(self.status)
    each: {type: Gauge, gauge: {path: [status, replicas], nilIsZero: true}}
  - &ready
    name: ready_replicas
    help: The number of machines that are ready.
    where: has(self.status)
    each: {type: Gauge, gauge: {path: [status, readyReplicas], nilIsZero: true}}
  - &up-to-date
    name: up_to_date_replicas
    help: The number of machines that have the current spec.
    where: has(self.status)
    each: {type: Gauge, gauge: {expr: 'self.status.?upToDateReplicas.or(self.status.?updatedReplicas).orValue(0)'}}

spec:
  resources:
    - gvk: cluster.x-k8s.io/Cluster
      resourcePlural: clusters
      standardMetrics: true
      metricNamePrefix: kube_capi_cluster
      labelsFromPath: {<<: *labels, cluster_name: [metadata, name]}
      metrics:
        - name: info
          help: The cluster's providers, and its class and Kubernetes version if it has a topology.
          labelsFromPath:
            infrastructure_kind: [spec, infrastructureRef, kind]
            control_plane_kind: [spec, controlPlaneRef, kind]
            version: [spec, topology, version]
          labelsFromExpr:
            class: 'has(self.spec.topology.classRef) ? self.spec.topology.classRef.name : self.spec.topology.class'
          each: {type: Gauge, gauge: {expr: "1"}}

    - gvk: controlplane.cluster.x-k8s.io/KubeadmControlPlane
      resourcePlural: kubeadmcontrolplanes
      standardMetrics: true
      metricNamePrefix: kube_capi_kubeadmcontrolplane
      labelsFromPath: {<<: *labels, cluster_name: [metadata, ownerReferences, "[kind=Cluster]", name]}
      metrics:
        - <<: *template-info
          each: {type: Info, info: {labelsFromPath: {version: [spec, version]}}}
        - *desired
        - *replicas
        - *ready
        - *up-to-date

    - gvk: cluster.x-k8s.io/MachineDeployment
      resourcePlural: machinedeployments
      standardMetrics: true
      metricNamePrefix: kube_capi_machinedeployment
      labelsFromPath: *labels
      metrics: [*template-info, *desired, *replicas, *ready, *up-to-date]

    # Not every version and provider counts a pool's up-to-date machines.
    - gvk: cluster.x-k8s.io/MachinePool
      resourcePlural: machinepools
      standardMetrics: true
      metricNamePrefix: kube_capi_machinepool
      labelsFromPath: *labels
      metrics: [*template-info, *desired, *replicas, *ready]

    - gvk: cluster.x-k8s.io/Machine
      resourcePlural: machines
      standardMetrics: true
      metricNamePrefix: kube_capi_machine
      labelsFromPath: *labels
      metrics:
        - name: info
          help: The machine's node, Kubernetes version and place.
          labelsFromPath:
            node: [status, nodeRef, name]
            version: [spec, version]
            provider_id: [spec, providerID]
            failure_domain: [spec, failureDomain]
          each: {type: Gauge, gauge: {expr: "1"}}
        - name: certificates_expiration_timestamp_seconds
          help: When the certificates of a control plane machine expire.
          each: {type: Gauge, gauge: {path: [status, certificatesExpiryDate]}}

    - gvk: cluster.x-k8s.io/MachineHealthCheck
      resourcePlural: machinehealthchecks
      standardMetrics: true
      metricNamePrefix: kube_capi_machinehealthcheck
      labelsFromPath: *labels
      metrics:
        - name: expected_machines
          help: The number of machines that are checked.
          where: has(self.status)
          each: {type: Gauge, gauge: {path: [status, expectedMachines], nilIsZero: true}}
        - name: healthy_machines
          help: The number of machines that pass the check.
          where: has(self.status)
          each: {type: Gauge, gauge: {path: [status, currentHealthy], nilIsZero: true}}
        - name: remediations_allowed
          help: How many more machines may fail before remediation stops.
          where: has(self.status)
          each: {type: Gauge, gauge: {path: [status, remediationsAllowed], nilIsZero: true}}
