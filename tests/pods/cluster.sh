# shellcheck shell=bash disable=SC2154 # `run` sets dir, and isolation.sh the addresses
# A cluster of one node: containerd, etcd, the API server, the controllers, the scheduler and the kubelet.

start_runtime() {
  local plugin
  mkdir -p "$dir/cni/bin" "$dir/cni/config"
  for plugin in bridge host-local loopback; do ln -s "$(type -P "cni-$plugin")" "$dir/cni/bin/$plugin"; done
  cat >"$dir/cni/config/pods.conflist" <<JSON
{"cniVersion": "1.0.0", "name": "pods", "plugins": [{
  "type": "bridge", "bridge": "pods",
  "ipam": {"type": "host-local", "subnet": "${node_address%.*}.0/24", "gateway": "$node_address",
           "routes": [{"dst": "$api_address/32", "gw": "$node_address"}]}
}]}
JSON
  cat >"$dir/containerd.toml" <<TOML
version = 2
# The first would make /opt/containerd, and the others probe the kernel for file systems.
disabled_plugins = ["io.containerd.internal.v1.opt", "io.containerd.snapshotter.v1.aufs",
  "io.containerd.snapshotter.v1.btrfs", "io.containerd.snapshotter.v1.devmapper", "io.containerd.snapshotter.v1.zfs"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "example.com/sandbox:1.0.0"
restrict_oom_score_adj = true
disable_apparmor = true
containerd.snapshotter = "overlayfs"
cni.bin_dir = "$dir/cni/bin"
cni.conf_dir = "$dir/cni/config"
TOML
  spawn containerd --config="$dir/containerd.toml"
  eventually test -S /run/containerd/containerd.sock
}

start_api_server() {
  local token
  token=$(openssl rand -hex 24)
  echo "$token,admin,admin,system:masters" >"$dir/tokens.csv"
  openssl genrsa -out "$dir/service-account.key" 2048 2>/dev/null
  # etcd 3.4 refuses to start on Arm without this.
  [[ $(uname -m) != aarch64 ]] || export ETCD_UNSUPPORTED_ARCH=arm64
  spawn etcd --data-dir=/run/etcd --listen-peer-urls=http://127.0.0.1:2380 \
    --listen-client-urls=http://127.0.0.1:2379 --advertise-client-urls=http://127.0.0.1:2379
  spawn kube-apiserver --etcd-servers=http://127.0.0.1:2379 --cert-dir="$dir/certs" \
    --bind-address="$api_address" --advertise-address="$api_address" --secure-port=443 \
    --service-cluster-ip-range=10.96.0.0/16 --kubelet-preferred-address-types=InternalIP \
    --token-auth-file="$dir/tokens.csv" --authorization-mode=RBAC \
    --service-account-issuer=https://kubernetes.default.svc \
    --service-account-key-file="$dir/service-account.key" \
    --service-account-signing-key-file="$dir/service-account.key" \
    --enable-admission-plugins=OwnerReferencesPermissionEnforcement
  eventually grep -q 'Serving securely on' "$dir/logs/kube-apiserver.log"
  # The server makes its own certificate; the CA follows it.
  awk '/BEGIN/ { n++ } n == 2' "$dir/certs/apiserver.crt" >"$dir/ca.crt"

  export KUBECONFIG=$dir/kubeconfig
  {
    kubectl config set-cluster local --server="https://$api_address" --certificate-authority="$dir/ca.crt" --embed-certs
    kubectl config set-credentials admin --token="$token"
    kubectl config set-context local --cluster=local --user=admin
    kubectl config use-context local
  } >/dev/null
  eventually kubectl get --raw /readyz
}

start_node() {
  spawn kube-controller-manager --kubeconfig="$KUBECONFIG" --leader-elect=false --secure-port=0 \
    --root-ca-file="$dir/ca.crt" --service-account-private-key-file="$dir/service-account.key" \
    --flex-volume-plugin-dir="$dir/volume-plugins"
  spawn kube-scheduler --kubeconfig="$KUBECONFIG" --leader-elect=false --secure-port=0
  spawn kubelet --kubeconfig="$KUBECONFIG" --config=tests/pods/kubelet.yaml \
    --hostname-override=node --node-ip="$node_address"
  eventually kubectl wait --for=condition=Ready --timeout=0 node/node
}

describe_cluster() {
  kubectl get pods --all-namespaces --output=wide || true
  kubectl get events --all-namespaces --field-selector=type=Warning | tail -n 20 || true
  kubectl describe pods --all-namespaces >"$dir/logs/pods.txt" || true
} >&2
