# shellcheck shell=bash disable=SC2154 # `run` sets dir
# Gives the node private copies of all that it writes to. These mounts exist in our mount namespace only.

api_address=10.96.0.1
node_address=10.244.0.1

must_mount() { mount --no-mtab "$@" || fail "this machine refuses: mount $*"; }

isolate_files() {
  # The kubelet needs shared mounts. unshare has already cut them off from the machine's.
  must_mount --make-rshared /
  must_mount -t tmpfs tmpfs /run
  mkdir "$dir/lib" "$dir/logs/node"
  must_mount --bind "$dir/lib" /var/lib
  must_mount --bind "$dir/logs/node" /var/log
}

# Mounted anew in a cgroup namespace, each hierarchy has our child cgroup as its root.
isolate_cgroups() {
  local hierarchies target type options
  hierarchies=$(findmnt -rn -t cgroup,cgroup2 -o TARGET,FSTYPE,FS-OPTIONS | grep '^/sys/fs/cgroup/')
  umount --no-mtab --recursive /sys/fs/cgroup || fail "this machine refuses: umount /sys/fs/cgroup"
  must_mount -t tmpfs tmpfs /sys/fs/cgroup
  while read -r target type options; do
    mkdir "$target"
    must_mount -t "$type" -o "$options" "$type" "$target"
  done <<<"$hierarchies"
}

# No namespace covers these, and a kubelet sets them for the whole machine. With
# protectKernelDefaults it only reads them, and here it reads what it wants from plain files.
isolate_sysctls() {
  local setting file
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    file=$(mktemp "$dir/sysctl.XXXXXX")
    echo "${setting#*=}" >"$file"
    must_mount --bind "$file" "/proc/sys/${setting%=*}"
  done
}

# The API server listens on the `kubernetes` Service's own address, so no kube-proxy is needed.
make_network() {
  {
    ip link set lo up && ip address add "$api_address/32" dev lo &&
      ip link add pods type bridge && ip address add "$node_address/24" dev pods && ip link set pods up
  } || fail "this machine refuses a bridge in a network namespace"
}
