apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration

# Leave the machine alone. Without the first, the kubelet sets sysctls for all of it.
protectKernelDefaults: true
makeIPTablesUtilChains: false
oomScoreAdj: 0
maxOpenFiles: 1024
volumePluginDir: /var/lib/kubelet/volume-plugins
resolvConf: ""

# Take the machine as it is.
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 100Mi}

# Only this network namespace can reach it.
authentication:
  anonymous: {enabled: true}
  webhook: {enabled: false}
authorization: {mode: AlwaysAllow}

# A ConfigMap's update reaches a pod within this time. The default is a minute.
syncFrequency: 3s
