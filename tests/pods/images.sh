# shellcheck shell=bash disable=SC2154 # `run` sets dir
# Loads the exporter's image, and two made of busybox: a pod's sandbox, and the examples' operator.

# load_busybox_image NAME SCRIPT
load_busybox_image() {
  local image layer
  image=$(mktemp -d "$dir/image.XXXXXX")
  mkdir -p "$image/root/www"
  cp "$(type -P busybox)" "$image/root/busybox"
  echo 'cart_operator_reconciles_total 7' >"$image/root/www/metrics"
  tar -cf "$image/layer.tar" -C "$image/root" --mode=a+rX busybox www
  layer=$(sha256sum <"$image/layer.tar")
  jq -n --arg layer "sha256:${layer%% *}" --arg script "trap 'exit 0' TERM; $2 & wait" \
    --arg architecture "$(uname -m | sed 's/x86_64/amd64/; s/aarch64/arm64/')" '{
      os: "linux", $architecture, rootfs: {type: "layers", diff_ids: [$layer]},
      config: {User: "1000:1000", Entrypoint: ["/busybox", "sh", "-c", $script]}
    }' >"$image/config.json"
  jq -n --arg name "$1" '[{Config: "config.json", RepoTags: [$name], Layers: ["layer.tar"]}]' >"$image/manifest.json"
  tar -c -C "$image" manifest.json config.json layer.tar | ctr --namespace k8s.io images import -
}

load_images() {
  ctr --namespace k8s.io images import "$dir/exporter.tar"
  load_busybox_image example.com/sandbox:1.0.0 '/busybox sleep 86400'
  load_busybox_image example.com/cart-operator:1.0.0 '/busybox httpd -f -p 8383 -h /www'
} >/dev/null
