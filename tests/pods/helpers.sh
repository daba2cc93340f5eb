# shellcheck shell=bash disable=SC2154 # `run` sets dir
# Waiting, comparing, and looking at pods. The functions on pods use the caller's $namespace.

step() { printf '%3d s  %s\n' "$SECONDS" "$*"; }
fail() { echo "FAILED: $*" >&2; exit 1; }
get() { curl -q --silent --show-error --fail --max-time 20 "$@"; }
k() { kubectl --namespace "$namespace" "$@"; }

spawn() { "$@" >"$dir/logs/$1.log" 2>&1 & }

# eventually COMMAND...: tries until it succeeds, and shows its last output if it never does.
eventually() {
  local output deadline=$((SECONDS + 120))
  until output=$("$@" 2>&1); do
    ((SECONDS < deadline)) || fail "timed out waiting for: $*"$'\n'"$output"
    sleep 0.5
  done
}

# prints TEXT COMMAND...: the command succeeds, and prints exactly that.
prints() {
  local actual
  actual=$("${@:2}") || fail "${*:2}"
  [[ $actual == "$1" ]] || fail "${*:2}: expected \"$1\", got \"$actual\""
}

# mentions TEXT COMMAND...: the command succeeds, and prints that among other things.
mentions() {
  local actual
  actual=$("${@:2}") || fail "${*:2}"
  [[ $actual == *"$1"* ]] || fail "${*:2}: expected \"$1\" in:"$'\n'"${actual:0:4000}"
}

# The API server refuses any pod in it that breaks the restricted Pod Security Standard.
make_namespace() {
  kubectl apply -f - >/dev/null <<YAML
apiVersion: v1
kind: Namespace
metadata: {name: $1, labels: {pod-security.kubernetes.io/enforce: restricted}}
YAML
}

# put_cart NAME ITEMS
put_cart() {
  k apply -f - >/dev/null <<YAML
apiVersion: shop.example.com/v1
kind: Cart
metadata: {name: $1}
spec: {items: $2}
YAML
}

# current_pod DEPLOYMENT: waits for its rollout, and prints the name of its one pod.
current_pod() {
  k rollout status "deployment/$1" --timeout=120s >/dev/null || fail "$1 did not roll out"
  k get pods --output=json | jq -er '
    [.items[].metadata | select(.ownerReferences[0].kind == "ReplicaSet" and .deletionTimestamp == null).name]
    | if length == 1 then .[0] else error("expected one pod: \(.)") end'
}

pod_field() { k get pod "$1" --output=json | jq -r "$2"; }
readiness() { pod_field "$1" '.status.conditions[] | select(.type == "Ready").status'; }
restarts() { pod_field "$1" '[.status | (.containerStatuses + .initContainerStatuses)[].restartCount] | add'; }
exporter_log() { k logs "$1" --container=cr-state-metrics; }

# exporter_pid POD: the exporter's process, as the node sees it.
exporter_pid() {
  local id
  id=$(pod_field "$1" '.status | (.containerStatuses + .initContainerStatuses)[] | select(.name == "cr-state-metrics").containerID')
  ctr --namespace k8s.io tasks list | awk -v id="${id#*://}" '$1 == id { print $2 }' | grep .
}

# probes POD Liveness|Readiness successful|failed: how many the kubelet has counted for the exporter.
probes() {
  kubectl get --raw /api/v1/nodes/node/proxy/metrics/probes |
    awk -v pod="pod=\"$1\"" -v kind="probe_type=\"$2\",result=\"$3\"" \
      '/^prober_probe_total.container="cr-state-metrics"/ && index($0, pod) && index($0, kind) { n += $2 } END { print n + 0 }'
}

# more_probes_than N POD Liveness|Readiness: more than N have succeeded.
more_probes_than() { (($(probes "$2" "$3" successful) > $1)); }

# Asks the kernel, not the manifest, what the exporter may do.
is_confined() {
  local pid line
  pid=$(exporter_pid "$1")
  for line in $'Uid:\t65532\t65532' $'Gid:\t65532\t65532' $'CapBnd:\t0000000000000000' $'NoNewPrivs:\t1' $'Seccomp:\t2'; do
    mentions "$line" cat "/proc/$pid/status"
  done
  mentions ' / / ro,' grep -m 1 ' - overlay ' "/proc/$pid/mountinfo"
}
