//! `rbac`, `generate` and `completions`.

use std::path::PathBuf;

use crate::prelude::*;

/// A kubeconfig for an account that has what `rbac` prints for these flags, and nothing
/// more.
pub fn account(plane: &Plane, namespace: &str, flags: &[&str]) -> PathBuf {
    let name = format!("--service-account={namespace}/exporter");
    let mut command = crate::support::exporter::binary();
    command
        .args(["rbac", &name])
        .args(flags)
        .env("KUBECONFIG", plane.dir.join("kubeconfig"));
    plane.apply(&run(&mut command, "").ok());
    plane.kubeconfig_of(namespace, "exporter")
}

#[test]
fn rbac_prints_the_least_rights_with_the_clusters_own_names() {
    let plane = shared();
    let [own, watched] = plane.namespaces(["least", "least-watched"]);
    let (boxes, shops) = (
        Kind::new(plane, own, "Box"),
        Kind { namespaced: false, ..Kind::named(plane, own, "Shop") }.install(),
    );
    boxes.add(watched, "box");
    shops.add("", "shop");
    let flags =
        ["--gvk=least.example.com/*", "--namespaces=least-watched", "--no-register"];
    let exporter = Exporter::spawn(&mut server(&account(plane, own, &flags), &flags));
    exporter.until(|m| m.names() == ["box", "shop"]);

    let rules = |more: &[&str]| {
        let kubeconfig =
            format!("--kubeconfig={}", plane.dir.join("kubeconfig").display());
        let printed = cli(
            &[&["rbac", "--service-account=least/a", &kubeconfig], &flags[..2], more]
                .concat(),
            "",
        )
        .ok();
        let mut rules = Vec::new();
        for role in documents(&printed) {
            let words = |rule: &Value, key| {
                list(&rule[key]).iter().map(text).collect::<Vec<_>>().join(",")
            };
            let home = role["metadata"]["namespace"].as_str().unwrap_or("cluster");
            let rule = |rule| {
                format!(
                    "{home}: {} {} {}",
                    words(rule, "verbs"),
                    words(rule, "resources"),
                    words(rule, "resourceNames")
                )
            };
            rules.extend(
                list(&role["rules"]).iter().map(rule).map(|rule| rule.trim().to_string()),
            );
        }
        rules
    };
    assert_eq!(
        rules(&["--no-register"]),
        ["cluster: list,watch shops", "least-watched: list,watch boxs"]
    );
    assert_eq!(
        rules(&[
            "--service-name=a.b",
            "--no-service-monitor",
            "--auth-filter",
            "--pod=$(POD_NAME)",
            "--pod-namespace=least"
        ]),
        [
            "cluster: create tokenreviews",
            "cluster: create subjectaccessreviews",
            "cluster: list,watch shops",
            "least: create,get,patch services a-b-2e7336dc",
            "least: get,list pods",
            "least: get statefulsets",
            "least-watched: list,watch boxs",
        ]
    );
}

#[test]
fn rbac_with_no_cluster_says_what_it_guesses() {
    let guessed =
        cli(&["rbac", "--service-account=a/b", "--gvk=g.example.com/Policy"], "");
    assert!(
        guessed.err.contains("with the plural policies")
            && guessed.ok().contains("- policies")
    );
    let unknown = cli(&["rbac", "--service-account=a/b", "--gvk=g.example.com/*"], "");
    assert!(
        unknown.code == 2 && unknown.err.contains("cannot tell which kinds"),
        "{unknown:?}"
    );
}

/// The samples that a generated config gives for an object, once it has passed
/// `validate`.
fn served(config: &str, object: &Value) -> Metrics {
    let config = format!("--custom-resource-state-config={config}");
    cli(&["validate", &config], "").ok();
    Metrics::parse(&cli(&["render", &config], &object.to_string()).ok())
}

#[test]
fn generate_gives_the_same_config_from_a_file_standard_input_and_a_cluster() {
    let (plane, crd) =
        (crate::deployments::cluster(), root().join("examples/demo/crd.yaml"));
    let config = cli(&["generate", crd.to_str().unwrap()], "").ok();
    assert_eq!(
        cli(&["generate", "-"], &std::fs::read_to_string(crd).unwrap()).ok(),
        config
    );
    let kubeconfig = plane.dir.join("kubeconfig");
    assert_eq!(
        cli(
            &[
                "generate",
                "--gvk=shop.example.com/carts",
                "--kubeconfig",
                kubeconfig.to_str().unwrap()
            ],
            ""
        )
        .ok(),
        config
    );

    let status = json!({"phase": "Paid", "itemCount": 2, "total": 9.5, "lastActivityTime": "1970-01-01T00:01:00Z", "conditions": [{"type": "Ready", "status": "True"}]});
    let metadata = json!({"name": "a", "namespace": "b"});
    let metrics = served(
        &config,
        &json!({"apiVersion": "shop.example.com/v1", "kind": "Cart", "metadata": metadata, "spec": {"customer": "c"}, "status": status}),
    );
    let queries = [
        "status_item_count",
        "status_total",
        "status_last_activity_time",
        "status_phase phase=Paid",
        "columns customer=c ready=True",
    ];
    assert_eq!(
        queries
            .map(|query| metrics.sum(&format!("shop_cart_{query} name=a namespace=b"))),
        [2.0, 9.5, 60.0, 1.0, 1.0].map(Some)
    );
    assert_eq!(metrics.names(), ["a"]);
}

#[test]
fn generate_takes_the_preferred_version_and_each_column_has_what_kubectl_shows() {
    let (plane, ns) = (shared(), "columns");
    plane.namespaces([ns]);
    let paths = [
        ".status.items[*].url",
        ".status.items[*].tags[*]",
        ".status.items[*].tags[-1]",
        ".status.items[?(@.state=='False')].name",
        ".status.items[?(@.state == \"it's\")].name",
        ".status.items[?(@.state!='Unknown')].name",
        ".status.items[?(@.port==80)].name",
        ".status.items[?(@.main==true)].name",
        ".status.items[?(@.ref.x-id=='b')].namespace",
        ".status.items[?(@.name=='c')].url",
        ".status.items[*].parts[?(@.in=='1')].name",
        ".status.items[-1:].name",
        ".status.items[1]['url']",
        ".status.items[?(@.state=='True')].name",
        ".status.none[*].name",
    ];
    let column = |(at, path)| json!({"name": format!("C{at}"), "type": "string", "jsonPath": path});
    let mut columns: Vec<_> = paths.iter().enumerate().map(column).collect();
    columns.push(
        json!({"name": "Port", "type": "integer", "jsonPath": ".status.items[*].port"}),
    );
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    let version = |name| json!({"name": name, "served": true, "storage": name == "v1beta1", "schema": schema, "additionalPrinterColumns": columns});
    let crd = json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "columnsets.column.example.com"},
        "spec": {"group": "column.example.com", "scope": "Namespaced", "names": {"kind": "ColumnSet", "plural": "columnsets"},
            "versions": (["v1beta1", "v1", "v2alpha1"].map(version))},
    });
    plane.apply(&crd.to_string());
    let items = json!([
        {"name": "a", "state": "Unknown", "ref": {}, "parts": [{"name": "p", "in": "1.0"}]},
        {"name": "b", "url": "u1", "port": 443, "main": false, "ref": {"x-id": "b"}, "namespace": "n"},
        {"name": "c", "state": "False", "url": "u2", "port": 80, "tags": ["t1", "t2"], "parts": [{}, {"name": "q", "in": "1"}]},
        {"name": "d", "state": "it's", "main": true},
    ]);
    let object = json!({"apiVersion": "column.example.com/v1", "kind": "ColumnSet", "metadata": {"name": "one"}, "status": {"items": items}});
    let path = "/apis/column.example.com/v1/namespaces/columns/columnsets";
    eventually(|| plane.call("POST", path, "application/json", &object.to_string()));
    let get = |more: &[&str]| {
        eventually(|| {
            let ran = plane
                .kubectl(&[&["get", "columnsets", "one", "-n", ns], more].concat(), "");
            if ran.code == 0 { Ok(ran.out) } else { Err(ran.err) }
        })
    };

    let config = cli(&["generate"], &crd.to_string()).ok();
    let metrics = served(&config, &serde_json::from_str(&get(&["-o", "json"])).unwrap());
    let table = get(&[]);
    let (head, row) = table.split_once('\n').unwrap();
    let shown =
        |title: &str| row[head.find(title).unwrap()..].split([' ', '\n']).next().unwrap();
    for (at, path) in paths.iter().enumerate() {
        let label = metrics.labels("column_set_columns", &format!("c{at}")).concat();
        assert_eq!(label, shown(&format!("C{at} ")), "{path} in\n{config}");
        assert_eq!(label.is_empty(), at >= paths.len() - 2, "{path}");
    }
    assert_eq!(
        (metrics.sum("column_set_status_port"), shown("PORT")),
        (Some(443.0), "443")
    );
}

#[test]
fn generate_leaves_out_free_text_and_keeps_odd_text_as_text() {
    let crd = r#"
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: 3scale.example.com
  scope: Cluster
  names: {kind: APIKey, plural: apikeys}
  versions:
  - name: v1
    served: true
    additionalPrinterColumns:
    - {name: Status, type: string, jsonPath: ".status.conditions[?(@.type=='Ready')].message"}
    - {name: "All\n# hosts", type: string, jsonPath: ".spec.hosts[0:2]"}
    - {name: Name, type: string, jsonPath: '.metadata.labels.app\.io/name'}
    - {name: First port, type: integer, jsonPath: ".spec.ports[0].port"}
    schema:
      openAPIV3Schema:
        properties:
          status:
            properties:
              note: {type: string}
              parents: {type: array, items: {properties: {conditions: {type: array}}}}
              "a: b": {type: boolean, description: "Odd: \"yes\" #\u0085. More."}
              inner: {properties: {mode: {type: string, enum: ["true", "[x]", null]}}}"#;
    let config = cli(&["generate"], crd).ok();
    assert!(
        !config.contains("message")
            && !config.contains("note")
            && config.contains("it is free text"),
        "{config}"
    );
    assert!(
        config.contains("# The conditions in status.parents are left out: "),
        "{config}"
    );
    let status = json!({"a: b": true, "inner": {"mode": "[x]"}});
    let metadata = json!({"name": "a", "labels": {"app.io/name": "n"}});
    let metrics = served(
        &config,
        &json!({"apiVersion": "3scale.example.com/v1", "kind": "APIKey", "metadata": metadata, "spec": {"ports": [{"port": 80}]}, "status": status}),
    );
    let queries = [
        "status_a_b",
        "status_inner_mode mode=[x]",
        "status_inner_mode mode=true",
        "spec_first_port",
        "columns own_name=n",
    ];
    assert_eq!(
        queries.map(|query| metrics.sum(&format!("_3scale_api_key_{query}"))),
        [1.0, 1.0, 0.0, 80.0, 1.0].map(Some),
        "{config}"
    );
    assert_eq!(cli(&["generate"], "{apiVersion: v1, kind: Pod}").code, 2);
}

#[test]
fn bash_completes_the_flags_of_the_server_and_of_each_command() {
    let script = cli(&["completions", "bash"], "").ok();
    for (command, start, flag) in [
        ("", "--gv", "--gvk"),
        ("validate", "--max", "--max-config-bytes"),
        ("render", "--ex", "--explain"),
        ("rbac", "--service-a", "--service-account"),
        ("generate", "--ku", "--kubeconfig"),
    ] {
        let typed = format!(
            "COMP_WORDS=(cr-state-metrics {command} {start}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            $(complete -p cr-state-metrics | grep -o ' _[^ ]*') cr-state-metrics {start} ''; echo $COMPREPLY"
        );
        assert_eq!(
            run(&mut std::process::Command::new("bash"), &format!("{script}\n{typed}"))
                .ok()
                .trim(),
            flag
        );
    }
}

#[test]
fn generate_and_rbac_name_the_nearest_kind_for_one_that_the_cluster_lacks() {
    let kubeconfig = format!(
        "--kubeconfig={}",
        crate::deployments::cluster().dir.join("kubeconfig").display()
    );
    for command in [&["generate"][..], &["rbac", "--service-account=a/b"]] {
        let ran = cli(
            &[command, &["--gvk=shop.example.com/v2/Crat", &kubeconfig]].concat(),
            "",
        );
        assert!(
            ran.err.contains("the nearest that it has is shop.example.com/v1/Cart"),
            "{ran:?}"
        );
    }
}
