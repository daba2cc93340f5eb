use super::*;

const CLEAN: &str = "\
spec:
  resources:
  - groupVersionKind: {group: g, version: v1, kind: Cart}
    labelsFromPath: {name: [metadata, name]}
    metrics:
    - name: m
      each:
        type: StateSet
        stateSet: {path: [status, 0], labelName: s, list: ['True', '1.10', '010']}
";

fn sources(paths: Vec<std::path::PathBuf>) -> Sources {
    Sources { paths, limit: 16 << 20, ..Sources::default() }
}

fn load(text: &str) -> Result<Config, Invalid> {
    sources(vec![]).parse(&[Text::decode("c.yaml".into(), text.into())?])
}

/// What is said of the clean config once `from` is replaced by `to`.
fn said(from: &str, to: &str) -> String {
    assert!(CLEAN.contains(from), "{from}");
    load(&CLEAN.replacen(from, to, 1))
        .map_or_else(|invalid| invalid, |config| Invalid(config.warnings))
        .to_string()
}

#[test]
fn a_file_as_people_have_it_reads_as_the_clean_one() {
    let json = serde_json::to_string_pretty(
        &serde_saphyr::from_str::<serde_json::Value>(CLEAN).unwrap(),
    )
    .unwrap();
    let merged = CLEAN.replace(
        "    labelsFromPath: {name: [metadata, name]}",
        "    <<: [*first, *second]",
    );
    for text in [
        format!("kind: CustomResourceStateMetrics\napiVersion: v1\n{CLEAN}"),
        format!("---\n# nothing\n---\n{CLEAN}---\n"),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\'', "").replace("type: StateSet", "type: stateset"),
        CLEAN.replace(
            "      each:",
            "      help:\n      commonLabels: null\n      errorLogV: ~\n      each:\n        gauge:",
        ),
        CLEAN.replace(
            "    metrics:",
            "    metricNamePrefix: null\n    standardMetrics: no\n    metrics:\n    -",
        ),
        format!(
            "x-a: &first {{labelsFromPath: {{name: [metadata, name]}}, metrics: []}}\n.b: &second {{labelsFromPath: {{}}}}\n{merged}"
        ),
        CLEAN.replace("[metadata, name]}", "[\n      metadata,\n      name,\n    ]\n    }"),
        json.replace("  ", "\t"),
        json,
    ] {
        let config = load(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!((config.resources, config.warnings), (load(CLEAN).unwrap().resources, vec![]), "{text}");
    }
}

#[test]
fn names_join_their_prefix_and_keep_the_first_help() {
    let second =
        CLEAN.replace("- name: m", "- name: kube_customresource_m\n      help: second");
    let text = format!(
        "{}---\n{}",
        CLEAN.replace("- name: m", "- name: m\n      help: first"),
        second.replace("    metrics:", "    metricNamePrefix: ''\n    metrics:")
    );
    let config = load(&text).unwrap();
    assert_eq!(*config.helps, [("kube_customresource_m".into(), "first".into())].into());
    assert_eq!(config.resources.len(), 1, "the two entries mean the same");
}

#[test]
fn a_metric_inherits_its_log_level() {
    let quiet = |text: String| load(&text).unwrap().resources[0].metrics[0].quiet;
    assert!(!quiet(CLEAN.into()));
    assert!(quiet(
        CLEAN
            .replace("    metrics:", "    errorLogV: 5\n    metrics:")
            .replace("      each:", "      errorLogV: 0\n      each:")
    ));
}

#[test]
fn an_error_names_its_place_and_its_cure() {
    #[rustfmt::skip]
    let cases = [
        ("type: StateSet", "type: Histogram", "8:15: unknown type `Histogram`; use Gauge, Counter, Info or StateSet"),
        ("      each:", "      aggregate: {op: mean}\n      each:", "7:23: `op` must be count, sum, min or max"),
        ("      each:", "      aggregate: {op: sum, by: [namespace]}\n      each:", "7:33: `kube_customresource_m` has no label `namespace` to aggregate by; add `namespace: [metadata, namespace]`"),
        ("    metrics:", "    metrics:\n    - {name: info, aggregate: {op: count}}", "6:14: `kube_customresource_info` is an aggregate with the op count here and a plain gauge elsewhere"),
        ("    metrics:", "    metrics:\n    - {name: m, each: {type: Counter, gauge: {}}}", "7:13: OpenMetrics cannot tell `kube_customresource_m` from `kube_customresource_m_total`"),
        ("stateSet: {", "stateSet:\n          # {", "8:15: the type StateSet needs a `stateSet` block"),
        ("name: m", "name: a-b", "6:13: \"kube_customresource_a-b\" is not a metric name"),
        ("    metrics:", "    metricNamePrefix: 1x\n    metrics:", "5:23: this prefix cannot start a metric name"),
        ("    metrics:", "    metricNamePrefix: cr_state_metrics\n    metrics:", "7:13: \"cr_state_metrics_m\" has the exporter's own prefix"),
        ("labelName: s", "labelName: k-k", "9:50: \"k-k\" is not a label name"),
        ("labelName: s, ", "", "9:19: `stateSet` has no `labelName`"),
        ("{name: [", "{__name__: [a], name: [", "4:22: \"__name__\" is not a label name"),
        ("{name: [", "{'1*': [a], name: [", "4:22: \"1*\" is not a label name"),
        ("    metrics:", "    commonLabels: {a.b: c}\n    metrics:", "5:20: \"a.b\" is not a label name"),
        ("status, 0", "status, '[0]'", "9:35: \"[0]\" selects nothing"),
        ("status, 0", "status, [type=Ready]", "9:35: a path segment must be text; put it in quotes"),
        ("[status, 0]", ".status.phase", "9:26: a path must be a list; write `[status, phase]`"),
        ("    metrics:", "    labelSelector: a in b\n    metrics:", "5:20: \"a in b\" is not a label requirement"),
        ("    metrics:", "    standardMetrics: maybe\n    metrics:", "5:22: `standardMetrics` must be true, false, full or summary"),
        ("  resources:", "  namespaces: []\n  resources:", "2:15: the list of namespaces is empty"),
        ("  resources:", "  namespaces: [Team_A]\n  resources:", "2:16: \"Team_A\" is not a namespace name"),
        ("path: [status, 0]", "expr: 'size(self.a'", "9:26: the expression is wrong at its line 1, column 12"),
        ("path: [status, 0]", "expr: status.phase", "9:26: unknown variable `status`; the object is `self`"),
        ("path: [status, 0]", "expr: item.phase", "9:26: unknown variable `item`"),
        ("path: [status, 0]", "expr: self.a.flaten()", "9:26: unknown function `flaten`; did you mean `flatten`?"),
        ("path: [status, 0]", "expr: self.a.matches(self.b)", "9:26: the arguments of `matches` must be literals"),
        ("path: [status, 0]", "expr: 'self.a.matches(\"(?!x)\")'", "9:26: the pattern of `matches` is wrong: look-around"),
        ("path: [status, 0]", "expr: self.a.matches(1)", "9:26: the pattern of `matches` must be text"),
        ("path: [status, 0]", "expr: ceil(self.a)", "9:26: `ceil` is called as `math.ceil(x)`"),
        ("path: [status, 0]", "expr: self.a.split()", "9:26: `split` is called as `x.split(text)` or `x.split(text, count)`"),
        ("path: [status, 0]", "expr: 'self.a.all(k, v, v)'", "9:26: `all` is called as `x.all(name, test)`"),
        ("path: [status, 0]", "expr: now()", "9:26: there is no clock"),
        ("path: [status, 0]", "expr: 'self.a.exists(c, type == 1)'", "9:26: unknown variable `type`; write `c.type` or `self.type`"),
        ("path: [status, 0]", "expr: 'c.map(c, c)'", "9:26: unknown variable `c`"),
        ("path: [status, 0]", "expr: self.?a.b == 1", "9:26: `.?` and `[?` give an optional, not its value"),
        ("path: [status, 0]", "expr: 'self.a[?0] in [1]'", "9:26: `.?` and `[?` give an optional"),
        ("path: [status, 0]", "expr: 'self.?a.map(x, x)'", "9:26: `.?` and `[?` give an optional"),
        ("path: [status, 0]", "expr: self.a.orValue(1)", "9:26: `orValue` needs an optional; write `.?`"),
        ("path: [status, 0]", "path: [a], expr: self.a", "9:37: `expr` stands in place of `path`"),
        ("    metrics:", "    labelsFromExpr: {name: self.a}\n    metrics:", "5:22: the label `name` is in `labelsFromPath` too"),
        ("    metrics:", "    labelsFromExpr: {a: }\n    metrics:", "5:"),
        ("group: g", "group: g/v1", "3:31: \"g/v1\" cannot be a group"),
        ("      each:", "      name: again\n      each:", "7:7: the key `name` is repeated"),
        ("    metrics:", "\tmetrics:", "5:2: this is not valid YAML"),
        (CLEAN, "# nothing\n", "1:1: there is nothing to watch"),
        (CLEAN, "port: 8080\n", "1:1: this is a file of kube-state-metrics options"),
        (CLEAN, "{apiVersion: v1, kind: Pod}", "1:1: this is a Pod, not a metrics config"),
        (CLEAN, "kind: ConfigMap\ndata:\n  a.yaml: 'groupVersionKind'", "3:11: this file is a ConfigMap, and the config sits at `data[\"a.yaml\"]`"),
        (CLEAN, "ksm: {config: {spec: {resources: []}}}", "1:15: this file is a wrapper, such as Helm values, and the config sits at `ksm.config`"),
    ];
    for (from, to, message) in cases {
        assert!(
            said(from, to).starts_with(&format!("error: c.yaml:{message}")),
            "{to}: {}",
            said(from, to)
        );
    }
}

#[test]
fn every_error_is_found_in_one_run() {
    let text =
        CLEAN.replace("name: m", "name: a-b").replace("labelName: s", "labelName: 1");
    let found = load(&format!("{text}---\nspec: {{namespaces: []}}")).unwrap_err().0;
    assert_eq!(
        found.iter().map(|error| error.at.unwrap().0).collect::<Vec<_>>(),
        [6, 9, 11]
    );
}

#[test]
fn a_likely_mistake_is_a_warning() {
    let each = "type: StateSet\n        stateSet: {path: [status, 0], labelName: s, list: ['True', '1.10', '010']}";
    #[rustfmt::skip]
    let cases = [
        ("    metrics:", "    labelFromPath: {}\n    metrics:", "5:5: warning: unknown key `labelFromPath`; did you mean `labelsFromPath`?"),
        ("      each:", "      path: [a]\n      each:", "7:7: warning: `path` has no effect in a metric; it belongs in `gauge` or `info` or `stateSet`"),
        ("[metadata, name]", "[metadata, namespace]", "6:13: warning: no label of `kube_customresource_m` holds the object's name"),
        (each, "type: Info\n        info: {path: [spec]}", "6:13: warning: `kube_customresource_m` can never give a sample"),
        ("[status, 0]", "[status.phase]", "9:26: warning: `status.phase` is read as one key with dots in it; for a path, write `[status, phase]`"),
        ("  resources:", "  namespaces: [a, '']\n  resources:", "2:19: warning: \"\" means the whole cluster"),
    ];
    for (from, to, message) in cases {
        assert!(
            said(from, to).starts_with(&format!("c.yaml:{message}")),
            "{to}: {}",
            said(from, to)
        );
    }
    assert_eq!(said("[status, 0]", "[metadata, labels, app.kubernetes.io]"), "");
    let absorbed =
        load(&CLEAN.replace("  resources:", "  namespaces: [a, '']\n  resources:"))
            .unwrap();
    assert_eq!(absorbed.namespaces, Some(Scope::All));
}

#[test]
fn aliases_may_be_many_but_may_not_explode() {
    let many =
        format!("x-a: &a [metadata, name]\nx-b: [{}]\n{CLEAN}", "*a, ".repeat(5000));
    assert!(load(&many).is_ok());
    let levels = (1..40)
        .map(|n| format!("x-{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9)));
    let bomb = format!("x-0: &a0 x\n{}{CLEAN}", levels.collect::<String>());
    assert!(load(&bomb).unwrap_err().to_string().contains("--max-config-bytes"));
    let chain =
        (1..100).map(|n| format!("x-{n}: &a{n} [*a{}]\n", n - 1)).collect::<String>();
    assert!(
        load(&format!("x-0: &a0 x\n{chain}"))
            .unwrap_err()
            .to_string()
            .contains("64 levels")
    );
    assert!(load("a: &a [*a]").is_err());
}

#[test]
fn a_folder_is_read_as_a_mounted_config_map_and_adds_to_the_other_sources() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("..2026_01_01");
    std::fs::create_dir(&data).unwrap();
    std::os::unix::fs::symlink(&data, folder.path().join("..data")).unwrap();
    for (name, kind) in
        [("b.yml", "B"), ("a.YAML", "A"), ("README.md", "Unread"), (".a.yaml", "Hidden")]
    {
        std::fs::write(data.join(name), CLEAN.replace("Cart", kind)).unwrap();
        std::os::unix::fs::symlink(format!("..data/{name}"), folder.path().join(name))
            .unwrap();
    }
    let mut sources = sources(vec![folder.path().into()]);
    (sources.inline, sources.kinds) = (vec![CLEAN.into()], vec!["g/D".parse().unwrap()]);
    let kinds: Vec<_> = sources
        .load()
        .unwrap()
        .resources
        .iter()
        .map(|entry| entry.kinds.to_string())
        .collect();
    assert_eq!(kinds, ["g/v1/A", "g/v1/B", "g/v1/Cart", "g/D"]);
    sources.limit = CLEAN.len();
    assert!(sources.load().unwrap_err().to_string().contains("b.yml: the config passes"));
}

#[test]
fn a_file_with_characters_that_cannot_be_seen_is_refused_with_the_cause() {
    assert!(said("name: m", "name:\u{a0}m").contains("line 6 has a no-break space"));
    let utf16 = "\u{feff}spec:".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(
        Text::decode("c.yaml".into(), utf16)
            .unwrap_err()
            .message
            .ends_with("save it as UTF-8")
    );
}

#[test]
fn a_team_may_ask_for_every_custom_kind_or_a_category() {
    let metric = r#""metrics": [{"name": "n", "aggregate": {"op": "count"}}]"#;
    for (kinds, is_valid) in [
        (r#""gvk": "*""#, true),
        (r#""category": "all""#, true),
        (r#""gvk": "v1/Pod""#, false),
    ] {
        let read =
            read_set("shop", &format!(r#"{{"resources": [{{{kinds}, {metric}}}]}}"#));
        assert_eq!(read.is_ok(), is_valid, "{kinds}");
    }
}
