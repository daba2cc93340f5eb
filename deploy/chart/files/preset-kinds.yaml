# Generated from src/config/presets by scripts/manifests.
argo-cd:
  - {group: argoproj.io, kind: Application, plural: applications, clusterScoped: false}
  - {group: argoproj.io, kind: ApplicationSet, plural: applicationsets, clusterScoped: false}
argo-rollouts:
  - {group: argoproj.io, kind: Rollout, plural: rollouts, clusterScoped: false}
cert-manager:
  - {group: cert-manager.io, kind: Certificate, plural: certificates, clusterScoped: false}
  - {group: cert-manager.io, kind: Issuer, plural: issuers, clusterScoped: false}
  - {group: cert-manager.io, kind: ClusterIssuer, plural: clusterissuers, clusterScoped: true}
cloudnative-pg:
  - {group: postgresql.cnpg.io, kind: Cluster, plural: clusters, clusterScoped: false}
  - {group: postgresql.cnpg.io, kind: Backup, plural: backups, clusterScoped: false}
  - {group: postgresql.cnpg.io, kind: ScheduledBackup, plural: scheduledbackups, clusterScoped: false}
cluster-api:
  - {group: cluster.x-k8s.io, kind: Cluster, plural: clusters, clusterScoped: false}
  - {group: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, plural: kubeadmcontrolplanes, clusterScoped: false}
  - {group: cluster.x-k8s.io, kind: MachineDeployment, plural: machinedeployments, clusterScoped: false}
  - {group: cluster.x-k8s.io, kind: MachinePool, plural: machinepools, clusterScoped: false}
  - {group: cluster.x-k8s.io, kind: Machine, plural: machines, clusterScoped: false}
  - {group: cluster.x-k8s.io, kind: MachineHealthCheck, plural: machinehealthchecks, clusterScoped: false}
crossplane:
  - {group: pkg.crossplane.io, kind: Provider, plural: providers, clusterScoped: true}
  - {group: pkg.crossplane.io, kind: Configuration, plural: configurations, clusterScoped: true}
  - {group: pkg.crossplane.io, kind: Function, plural: functions, clusterScoped: true}
  - {group: pkg.crossplane.io, kind: ProviderRevision, plural: providerrevisions, clusterScoped: true}
  - {group: pkg.crossplane.io, kind: ConfigurationRevision, plural: configurationrevisions, clusterScoped: true}
  - {group: pkg.crossplane.io, kind: FunctionRevision, plural: functionrevisions, clusterScoped: true}
  - {group: apiextensions.crossplane.io, kind: CompositeResourceDefinition, plural: compositeresourcedefinitions, clusterScoped: true}
  - {group: apiextensions.crossplane.io, kind: Composition, plural: compositions, clusterScoped: true}
external-secrets:
  - {group: external-secrets.io, kind: ExternalSecret, plural: externalsecrets, clusterScoped: false}
  - {group: external-secrets.io, kind: PushSecret, plural: pushsecrets, clusterScoped: false}
  - {group: external-secrets.io, kind: SecretStore, plural: secretstores, clusterScoped: false}
  - {group: external-secrets.io, kind: ClusterSecretStore, plural: clustersecretstores, clusterScoped: true}
  - {group: external-secrets.io, kind: ClusterExternalSecret, plural: clusterexternalsecrets, clusterScoped: true}
  - {group: external-secrets.io, kind: ClusterPushSecret, plural: clusterpushsecrets, clusterScoped: true}
flux:
  - {group: kustomize.toolkit.fluxcd.io, kind: Kustomization, plural: kustomizations, clusterScoped: false}
  - {group: helm.toolkit.fluxcd.io, kind: HelmRelease, plural: helmreleases, clusterScoped: false}
  - {group: source.toolkit.fluxcd.io, kind: GitRepository, plural: gitrepositories, clusterScoped: false}
  - {group: source.toolkit.fluxcd.io, kind: OCIRepository, plural: ocirepositories, clusterScoped: false}
  - {group: source.toolkit.fluxcd.io, kind: HelmRepository, plural: helmrepositories, clusterScoped: false}
  - {group: source.toolkit.fluxcd.io, kind: Bucket, plural: buckets, clusterScoped: false}
  - {group: source.toolkit.fluxcd.io, kind: HelmChart, plural: helmcharts, clusterScoped: false}
  - {group: notification.toolkit.fluxcd.io, kind: Alert, plural: alerts, clusterScoped: false}
  - {group: notification.toolkit.fluxcd.io, kind: Provider, plural: providers, clusterScoped: false}
  - {group: notification.toolkit.fluxcd.io, kind: Receiver, plural: receivers, clusterScoped: false}
  - {group: image.toolkit.fluxcd.io, kind: ImageRepository, plural: imagerepositories, clusterScoped: false}
  - {group: image.toolkit.fluxcd.io, kind: ImagePolicy, plural: imagepolicies, clusterScoped: false}
  - {group: image.toolkit.fluxcd.io, kind: ImageUpdateAutomation, plural: imageupdateautomations, clusterScoped: false}
gateway-api:
  - {group: gateway.networking.k8s.io, kind: GatewayClass, plural: gatewayclasses, clusterScoped: true}
  - {group: gateway.networking.k8s.io, kind: Gateway, plural: gateways, clusterScoped: false}
  - {group: gateway.networking.k8s.io, kind: ListenerSet, plural: listenersets, clusterScoped: false}
  - {group: gateway.networking.k8s.io, kind: HTTPRoute, plural: httproutes, clusterScoped: false}
  - {group: gateway.networking.k8s.io, kind: GRPCRoute, plural: grpcroutes, clusterScoped: false}
  - {group: gateway.networking.k8s.io, kind: TLSRoute, plural: tlsroutes, clusterScoped: false}
  - {group: gateway.networking.k8s.io, kind: TCPRoute, plural: tcproutes, clusterScoped: false}
  - {group: gateway.networking.k8s.io, kind: UDPRoute, plural: udproutes, clusterScoped: false}
  - {group: gateway.networking.k8s.io, kind: BackendTLSPolicy, plural: backendtlspolicies, clusterScoped: false}
karpenter:
  - {group: karpenter.sh, kind: NodePool, plural: nodepools, clusterScoped: true}
  - {group: karpenter.sh, kind: NodeClaim, plural: nodeclaims, clusterScoped: true}
keda:
  - {group: keda.sh, kind: ScaledObject, plural: scaledobjects, clusterScoped: false}
  - {group: keda.sh, kind: ScaledJob, plural: scaledjobs, clusterScoped: false}
velero:
  - {group: velero.io, kind: Schedule, plural: schedules, clusterScoped: false}
  - {group: velero.io, kind: Backup, plural: backups, clusterScoped: false}
  - {group: velero.io, kind: BackupStorageLocation, plural: backupstoragelocations, clusterScoped: false}
  - {group: velero.io, kind: Restore, plural: restores, clusterScoped: false}
vpa:
  - {group: autoscaling.k8s.io, kind: VerticalPodAutoscaler, plural: verticalpodautoscalers, clusterScoped: false}
