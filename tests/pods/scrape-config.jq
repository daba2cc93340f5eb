# Plays Prometheus Operator: makes a Prometheus config of a list of ServiceMonitors.
# A field that is not known here is an error, so that none is silently ignored.

def only($known): (keys - $known) as $others | if $others == [] then . else error("unknown fields: \($others)") end;
def meta($name): ["__meta_kubernetes_" + ($name | gsub("[^a-zA-Z0-9]"; "_"))];
def keep($name; $value): {action: "keep", source_labels: meta($name), regex: $value};
def copy($name; $target): {source_labels: meta($name), target_label: $target};

{
  global: {scrape_interval: "1s"},
  scrape_configs: [
    .items[] | .metadata as $monitor | .spec | only(["endpoints", "selector"])
    | (.selector | only(["matchLabels"]).matchLabels) as $labels
    | .endpoints[] | only(["port", "honorLabels"])
    | {
      job_name: "\($monitor.namespace)/\($monitor.name)/\(.port)",
      honor_labels: (.honorLabels // false),
      kubernetes_sd_configs: [{role: "endpoints", kubeconfig_file: env.KUBECONFIG, namespaces: {names: [$monitor.namespace]}}],
      relabel_configs: [
        ($labels | to_entries[] | keep("service_label_" + .key; .value)),
        keep("endpoint_port_name"; .port),
        copy("namespace"; "namespace"),
        copy("service_name"; "job"),
        copy("pod_name"; "pod"),
        copy("endpoint_port_name"; "endpoint")
      ]
    }
  ]
}
