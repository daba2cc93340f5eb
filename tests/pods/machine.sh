# shellcheck shell=bash
# What scripts/test-pods asks of the machine: namespaces, and a child cgroup in each hierarchy.

namespaces=(--net --mount --pid --uts --ipc --cgroup --propagation private --fork --kill-child --mount-proc)
cgroups=()

check_machine() {
  [[ $(findmnt -rn -t cgroup -O memory) ]] ||
    fail "this machine has no cgroup v1 memory hierarchy, and the test does not support cgroup v2 alone"
  unshare "${namespaces[@]}" true || fail "this machine refuses new namespaces"
}

# What a kubelet and a runtime change when they are not confined.
machine_state() {
  grep -H '' /proc/sys/vm/{overcommit_memory,panic_on_oom} /proc/sys/kernel/{panic,panic_on_oops} \
    /proc/sys/kernel/keys/root_max{keys,bytes} /proc/sys/net/ipv4/ip_forward /proc/sys/kernel/hostname
  findmnt -rn -o TARGET | grep -E 'cgroup|kubelet|containerd|cr-state-metrics-pods' || true
  ls -d /sys/fs/cgroup/*/kubepods /var/lib/{kubelet,containerd,cni} /var/log/{pods,containers} \
    /run/containerd /opt/{containerd,cni} /etc/cni /usr/libexec/kubernetes 2>/dev/null || true
}

# make_cgroups NAME: makes a child of each cgroup that we are in, so their limits still hold.
make_cgroups() {
  local controllers path mount parent file
  while IFS=: read -r _ controllers path; do
    if [[ $controllers ]]; then
      mount=$(findmnt -rnf -o TARGET -t cgroup -O "$controllers") || continue
    else
      mount=$(findmnt -rnf -o TARGET -t cgroup2) || continue
    fi
    parent=$mount${path%/}
    mkdir "$parent/$1" || fail "this machine refuses a new cgroup in $parent"
    cgroups+=("$parent/$1")
    # A new cpuset is empty, and takes no process.
    if [[ $controllers == *cpuset* ]]; then
      for file in cpuset.cpus cpuset.mems; do
        cat "$parent/$file" >"$parent/$1/$file" || fail "this machine refuses to set $parent/$1/$file"
      done
    fi
  done </proc/self/cgroup
}

join_cgroups() {
  local cgroup
  for cgroup in "${cgroups[@]}"; do
    echo "$BASHPID" >"$cgroup/cgroup.procs" || fail "this machine refuses to move a process into $cgroup"
  done
}

# A cgroup cannot be removed until its last process has ended.
remove_cgroups() {
  local cgroup status=0 deadline=$((SECONDS + 60))
  for cgroup in "${cgroups[@]}"; do
    until find "$cgroup" -depth -type d -delete 2>/dev/null; do
      ((SECONDS < deadline)) || { echo "test-pods: cannot remove $cgroup" >&2; status=1; break; }
      sleep 0.1
    done
  done
  return "$status"
}
