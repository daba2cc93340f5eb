//! MetricSets and ClusterMetricSets. They share a control plane, and each test has a
//! selector of its own.

use std::sync::LazyLock;

use crate::configs::{inline, sized};
use crate::prelude::*;

const API: &str = "/apis/cr-state-metrics.local/v1alpha1";

fn cluster() -> &'static Plane {
    static INSTALLED: LazyLock<()> = LazyLock::new(|| {
        shared().apply(&cli(&["crds"], "").ok());
        for plural in ["metricsets", "clustermetricsets"] {
            eventually(|| shared().get(&format!("{API}/{plural}")));
        }
    });
    LazyLock::force(&INSTALLED);
    shared()
}

/// One set. With no namespace it is a ClusterMetricSet.
struct Set<'s> {
    test: &'s str,
    namespace: &'s str,
    name: &'s str,
}

impl Set<'_> {
    fn path(&self) -> String {
        match self.namespace {
            "" => format!("{API}/clustermetricsets/{}", self.name),
            namespace => format!("{API}/namespaces/{namespace}/metricsets/{}", self.name),
        }
    }

    fn manifest(&self, entry: &str) -> String {
        let Self { test, namespace, name } = self;
        let kind = if namespace.is_empty() { "ClusterMetricSet" } else { "MetricSet" };
        let metadata = format!(
            "{{name: {name}, namespace: '{namespace}', labels: {{test: {test}}}}}"
        );
        format!(
            "apiVersion: cr-state-metrics.local/v1alpha1\nkind: {kind}\nmetadata: {metadata}\nspec: {{resources: [{entry}]}}"
        )
    }

    fn apply(&self, entry: &str) {
        cluster().kubectl(&["apply", "-f", "-"], &self.manifest(entry)).ok();
    }

    /// Waits until the status is of the present spec, and has this text. Returns the set.
    #[track_caller]
    fn says(&self, text: &str) -> Value {
        eventually(|| {
            let set = cluster().get(&self.path())?;
            let is_current =
                set["status"]["observedGeneration"] == set["metadata"]["generation"];
            if is_current && set["status"].to_string().contains(text) {
                Ok(set)
            } else {
                Err(set["status"].to_string())
            }
        })
    }
}

fn start(test: &str, flags: &[&str]) -> Exporter {
    let selector = format!("--metric-set-selector=test={test}");
    Exporter::start(cluster(), &[&["--metric-sets", &selector], flags].concat())
}

fn size(size: u32) -> Value {
    json!({"spec": {"size": size}})
}

#[test]
fn a_set_is_served_from_the_platforms_watch_and_a_bad_one_keeps_its_last_good_version() {
    let (plane, test) = (cluster(), "sets");
    let [a, b] = plane.namespaces(["sets", "sets-b"]);
    let carts = Kind::new(plane, test, "Cart");
    carts.create(a, "one", size(1));
    carts.create(b, "two", size(2));
    let [ours, theirs] = [a, b].map(|namespace| Set { test, namespace, name: "sizes" });
    theirs.apply(&sized(&carts, "cart", ""));

    let proxy = Proxy::start(plane);
    // A renewal would count as a second watch.
    let flags = [
        &carts.gvk(),
        "--metric-sets",
        "--metric-set-selector=test=sets",
        "--api-timeout=1h",
    ];
    let exporter = Exporter::spawn(&mut server(&proxy.kubeconfig, &flags));
    let replica = start(test, &[&carts.gvk(), "--total-shards=2"]);
    assert_eq!(
        exporter.scrape().sum("cart_size"),
        Some(2.0),
        "the first scrape has the sets"
    );

    ours.apply(&sized(&carts, "cart", "labelSelector: '!hidden', nmae: x"));
    exporter.until(|m| m.sum("cart_size namespace=sets") == Some(1.0));
    ours.says("spec.resources[0].nmae: unknown key");
    carts.patch(a, "one", size(5));
    carts.create(
        a,
        "hidden",
        json!({"metadata": {"labels": {"hidden": "yes"}}, "spec": {"size": 100}}),
    );
    exporter.until(|m| m.count(INFO) == 3 && m.sum("cart_size") == Some(7.0));

    ours.apply(&sized(&carts, "cart", "where: nothing"));
    let refused = ours.says("spec.resources[0].where: unknown variable `nothing`");
    assert_eq!(refused["status"]["conditions"][0]["status"], "False");
    carts.patch(a, "one", size(6));
    exporter.until(|m| m.sum("cart_size") == Some(8.0));
    let newcomer = start(test, &[&carts.gvk()]);
    assert_eq!(
        newcomer.scrape().sum("cart_size"),
        Some(8.0),
        "a new pod has the last good version"
    );
    let table = plane.kubectl(&["get", "metricsets", "-n", a], "").ok();
    assert!(table.contains("READY") && table.contains("Invalid"), "{table}");

    let idle = theirs.says("Served")["metadata"]["resourceVersion"].take();
    exporter.throughout(
        |m| {
            m.count("cart_size namespace=sets") + m.count("new_size") > 0
                && m.count("cart_size namespace=sets-b") == 1
        },
        || {
            ours.apply(&sized(&carts, "new", ""));
            exporter.until(|m| {
                m.sum("new_size") == Some(106.0) && m.sum("cart_size") == Some(2.0)
            });
        },
    );
    assert!(ours.says("Served")["status"]["lastGoodSpec"].is_null());
    plane.delete(&ours.path());
    exporter.until(|m| m.count("new_size") == 0);

    assert_eq!(theirs.says("Served")["metadata"]["resourceVersion"], idle);
    let requests = |part| proxy.requests(part).len();
    assert_eq!(
        [
            requests("/v1/carts?watch"),
            requests("/v1/carts?"),
            requests("/sets/carts?"),
            requests("/sets-b/carts")
        ],
        [1, 2, 2, 0]
    );
    drop(replica);
}

#[test]
fn a_set_cannot_leave_its_namespace_or_touch_what_is_the_platforms() {
    let (plane, test) = (cluster(), "confined");
    let [ns, other] = plane.namespaces([test, "confined-other"]);
    let (carts, orders) =
        (Kind::new(plane, test, "Cart"), Kind::new(plane, test, "Order"));
    let shops = Kind { namespaced: false, ..Kind::named(plane, test, "Shop") }.install();
    let lies = json!({"namespace": other, "exported_namespace": other, "customresource_kind": "Pod"});
    carts.create(ns, "own", json!({"spec": {"size": 1, "lies": lies}}));
    carts.create(other, "foreign", size(2));
    orders.create(ns, "order", size(3));
    shops.create("", "shop", size(4));
    let platform = inline(&[&sized(&carts, "platform", "")]);
    let others = ["--gvk=v1/ConfigMap", "--field-selector=metadata.name!=x"];
    let exporter = start(test, &[&platform, &shops.gvk(), others[0], others[1]]);
    let cluster_set = Set { test, namespace: "", name: "confined" };
    cluster_set.apply(&sized(&orders, "order", ""));
    cluster_set.says("Served");
    let before = exporter.until(|m| m.sum("order_size") == Some(3.0));

    let set = Set { test, namespace: ns, name: "set" };
    let named = |name: &str, each: &str| {
        format!(
            "{{{}, metricNamePrefix: '', metrics: [{{name: '{name}', each: {{type: {each}}}}}]}}",
            carts.entry()
        )
    };
    for (entry, why) in [
        (named("platform_size", "Gauge, gauge: {}"), "belongs to the platform's config"),
        (named("order_size", "Gauge, gauge: {}"), "belongs to the platform's config"),
        (named("platform_size", "Counter, gauge: {}"), "OpenMetrics cannot tell"),
        (named(INFO, "Gauge, gauge: {}"), "belongs to the exporter"),
        (
            named("kube_customresource_health", "Gauge, gauge: {}"),
            "belongs to the exporter",
        ),
        (
            named("cr_state_metrics_watch_up", "Gauge, gauge: {}"),
            "the exporter's own prefix",
        ),
        (named("customresource:alerting", "Gauge, gauge: {}"), "belongs to Prometheus"),
        (named("x", "Gauge, gauge: {labelFromKey: namespace}"), "cannot set the label"),
        (
            named("x", "Gauge, gauge: {expr: 'self.a.matches(\"\\\\pL{900}\")'}"),
            "the pattern of `matches` is wrong",
        ),
        (
            "{gvk: v1/ConfigMap, metrics: [{name: x, aggregate: {op: count}}]}".into(),
            "is built in",
        ),
        (sized(&shops, "x", ""), "is cluster-scoped"),
        (sized(&orders, "x", ""), "flags and files do not watch"),
    ] {
        // A name of its own for each, as edits of one namespace are taken up at a pace.
        let namespace = format!("confined-{}", fastrand::u32(..));
        plane.namespaces([&namespace]);
        let set = Set { namespace: &namespace, ..set };
        set.apply(&entry);
        assert_eq!(set.says(why)["status"]["conditions"][0]["status"], "False");
    }
    let is_of_carts = |line: &&String| !line.contains("ConfigMap");
    assert_eq!(
        exporter.scrape().differences(&before).iter().filter(is_of_carts).count(),
        0
    );

    let entry = format!(
        "{{{}, namespaces: [''], metricNamePrefix: x, commonLabels: {{namespace: {other}}},
          labelsFromPath: {{name: [metadata, name], '*': [spec, lies], namespace: [spec, lies, namespace]}},
          metrics: [{{name: a, each: {{type: Gauge, gauge: {{path: [spec, size], labelsFromExpr: {{namespace: '\"z\"'}}}}}}}},
                    {{name: k, aggregate: {{op: count, by: [namespace, exported_namespace]}}}}]}}",
        carts.entry()
    );
    set.apply(&entry);
    let metrics = exporter.until(|m| m.count("x_a") > 0);
    for family in ["x_a", "x_k"] {
        let true_labels = format!(
            "{family} namespace={ns} exported_namespace= customresource_kind=Cart"
        );
        assert_eq!((metrics.count(family), metrics.sum(&true_labels)), (1, Some(1.0)));
    }
    let config = format!("--custom-resource-state-config={}", set.manifest(&entry));
    let objects = plane.get(&carts.collection("")).unwrap().to_string();
    let rendered = Metrics::parse(&cli(&["render", &config], &objects).ok());
    assert!(
        rendered.0.len() == 2
            && rendered
                .0
                .iter()
                .all(|(series, value)| metrics.0.get(series) == Some(value))
    );

    // The platform takes the name, so the team loses it.
    cluster_set.apply(&named(
        "x_a",
        "Gauge, gauge: {path: [spec, size], labelsFromExpr: {by: self.metadata.name}}",
    ));
    set.says("belongs to the platform's config");
    exporter.until(|m| m.labels("x_a", "by") == ["foreign", "own"]);
}

#[test]
fn past_its_limits_only_that_team_loses_series_and_its_status_says_so() {
    let (plane, test) = (cluster(), "quota");
    let namespaces = plane.namespaces([test, "quota-bytes", "quota-steps", "quota-calm"]);
    let (carts, orders) =
        (Kind::new(plane, test, "Cart"), Kind::new(plane, test, "Order"));
    let exporter = start(
        test,
        &[
            "--gvk=quota.example.com/*",
            "--metric-set-max-series=4",
            "--metric-set-max-bytes=2000",
        ],
    );
    let counter = sized(&carts, "cart", "").replace("type: Gauge", "type: Counter");
    let entries = [
        [sized(&carts, "cart", ""), sized(&orders, "order", "")].join(", "),
        sized(&carts, "cart", &format!("commonLabels: {{long: {}}}", "x".repeat(900))),
        sized(&carts, "cart", "where: 'self.list.all(a, self.list.all(b, a + b >= 0))'"),
        counter,
    ];
    let sets = namespaces.map(|namespace| Set { test, namespace, name: "set" });
    for (set, entry) in sets.iter().zip(entries) {
        for (kind, name) in [&carts, &orders]
            .into_iter()
            .flat_map(|kind| ["a", "b", "c"].map(|name| (kind, name)))
        {
            kind.create(
                set.namespace,
                name,
                json!({"spec": {"size": 1}, "list": (0..300).collect::<Value>()}),
            );
        }
        set.apply(&entry);
    }
    sets[0].says("has reached its limit on series or bytes");
    sets[1].says("has reached its limit on series or bytes");
    sets[2].says("its expressions take too many steps");
    let served = |m: &Metrics| {
        namespaces.map(|ns| {
            ["cart_size", "order_size", "cart_size_total"]
                .map(|it| m.count(&format!("{it} namespace={ns}")))
                .iter()
                .sum::<usize>()
        })
    };
    exporter.until(|m| served(m) == [4, 1, 0, 3] && m.count(INFO) == 24);
    assert_eq!(exporter.own("metric_set_dropped_objects team_namespace=quota"), 2.0);
    assert_eq!(exporter.own("dropped_objects"), 0.0);
    let open = exporter.request(
        "GET",
        "/metrics",
        &[("accept", "application/openmetrics-text;version=1.0.0")],
    );
    assert_eq!(Metrics::parse(&open.body).count("cart_size_total"), 3);
}

#[test]
fn a_set_outlives_a_reload_and_an_outage_of_its_host() {
    let (plane, test) = (cluster(), "hosts");
    plane.namespaces([test]);
    let carts = Kind::new(plane, test, "Cart");
    for name in ["kept", "doomed"] {
        carts.create(test, name, size(1));
    }
    let set = Set { test, namespace: test, name: "set" };
    set.apply(&sized(&carts, "team", ""));
    let with = |prefix| crate::configs::config(&[&sized(&carts, prefix, "")]);
    let (file, proxy) = (plane.file(&with("old")), Proxy::start(plane));
    let flags = [
        "--metric-sets",
        "--metric-set-selector=test=hosts",
        "--api-timeout=2s",
        "-c",
        file.to_str().unwrap(),
    ];
    let exporter = Exporter::spawn(&mut server(&proxy.kubeconfig, &flags));
    exporter.until(|m| m.count("team_size") == 2);
    exporter.throughout(
        |m| m.count("team_size") == 2,
        || {
            std::fs::write(&file, with("new")).unwrap();
            exporter.until(|m| m.count("new_size") == 2);
        },
    );

    proxy.always("/carts", Fault::Status(410, None));
    exporter.until(|m| m.states("customresource_kind=Cart") == ["stale"]);
    carts.delete(test, "doomed");
    set.apply(&sized(&carts, "later", ""));
    set.says("Served");
    proxy.heal();
    exporter.until(|m| {
        m.labels("later_size", "name") == ["kept"] && m.count("team_size") == 0
    });
    proxy.always("/carts", Fault::Status(403, None));
    exporter.until(|m| m.count("later_size") == 0);
    proxy.heal();
    exporter.until(|m| m.count("later_size") == 1);
}

#[test]
fn what_kubectl_would_respell_is_refused_by_name() {
    let (plane, test) = (cluster(), "spelling");
    plane.namespaces([test]);
    let set = Set { test, namespace: test, name: "set" };
    for (list, path, is_refused) in [
        ("True", "a", true),
        ("1.10", "a", true),
        ("A", "on", true),
        ("'True', '1.10'", "a, 0", false),
    ] {
        let each = format!(
            "{{type: StateSet, stateSet: {{path: [{path}], labelName: s, list: [{list}]}}}}"
        );
        let manifest = set.manifest(&format!("{{gvk: g.io/K, labelsFromPath: {{name: [metadata, name]}}, metrics: [{{name: m, each: {each}}}]}}"));
        let (applied, validated) = (
            plane.kubectl(&["apply", "-f", "-"], &manifest),
            cli(&["validate", "/dev/stdin"], &manifest),
        );
        assert_eq!(
            [
                applied.err.contains("each.stateSet."),
                validated.err.contains("put it in quotes")
            ],
            [is_refused; 2],
            "{applied:?} {validated:?}"
        );
        assert_eq!([applied.code != 0, validated.code != 0], [is_refused; 2]);
    }
    eventually(|| {
        let explained = plane
            .kubectl(&["explain", "metricset.spec.resources.metrics.each.gauge"], "");
        explained
            .out
            .contains("Whether an absent value gives 0.")
            .then_some(())
            .ok_or(explained.err)
    });
}

#[test]
fn missing_crds_or_rights_harm_nothing_else_and_rbac_prints_enough() {
    let plane = &Plane::start(&[]);
    let carts = Kind::new(plane, "shop", "Cart");
    carts.create("default", "cart", size(1));
    let flags = [&carts.gvk(), "--namespaces=default", "--no-register", "--metric-sets"];
    let account = crate::generators::account;
    let exporter =
        Exporter::spawn(&mut server(&account(plane, "default", &flags[..3]), &flags));
    exporter.until(|m| {
        m.names() == ["cart"] && m.states("") == ["forbidden", "forbidden", "live"]
    });
    account(plane, "default", &flags);
    exporter
        .until(|m| m.names() == ["cart"] && m.states("") == ["absent", "absent", "live"]);

    let crds = cli(&["crds"], "").ok();
    assert!(
        crds == std::fs::read_to_string(root().join("deploy/chart/files/crds.yaml"))
            .unwrap(),
        "write the chart's copy again"
    );
    plane.apply(&crds);
    let set = Set { test: "any", namespace: "default", name: "set" };
    until("the set is taken", || {
        plane
            .kubectl(&["apply", "-f", "-"], &set.manifest(&sized(&carts, "cart", "")))
            .code
            == 0
    });
    exporter.until(|m| m.sum("cart_size") == Some(1.0));
    until("its status is written", || {
        plane.get(&set.path()).unwrap()["status"]["conditions"][0]["status"] == "True"
    });
}

#[test]
fn a_set_cannot_pose_as_another_target_nor_cost_without_bound() {
    let (plane, test) = (cluster(), "bounded");
    plane.namespaces([test]);
    let carts = Kind::new(plane, test, "Cart");
    carts.create(test, "one", json!({"metadata": {"labels": {"cluster": "prod", "own": "x"}}, "spec": {"size": 1}}));
    let exporter = start(test, &[&carts.gvk()]);
    let set = Set { test, namespace: test, name: "set" };
    let entry = |labels: &str, metrics: usize| {
        let metric = |at| {
            format!(
                "{{name: m{at}, each: {{type: Gauge, gauge: {{path: [spec, size]}}}}}}"
            )
        };
        format!(
            "{{{}, {labels}, metrics: [{}]}}",
            carts.entry(),
            Vec::from_iter((0..metrics).map(metric)).join(",")
        )
    };
    set.apply(&entry("commonLabels: {job: kubelet}, labelsFromPath: {instance: [metadata, name], '*': [metadata, labels]}", 1));
    set.says("the label `job` is dropped");
    exporter
        .until(|m| m.count("kube_customresource_m0 own=x job= instance= cluster=") == 1);

    let before = exporter.memory("VmHWM");
    set.apply(&entry(
        &format!(
            "commonLabels: {{{}}}",
            Vec::from_iter((0..1000).map(|at| format!("l{at}: v"))).join(",")
        ),
        300,
    ));
    set.says("the limit for a MetricSet is 10000");
    assert!(exporter.memory("VmHWM") < before + 10.0);
}

#[test]
fn the_oldest_sets_are_served_in_whatever_order_they_were_seen() {
    let (plane, test) = (cluster(), "oldest");
    plane.namespaces([test]);
    let carts = Kind::new(plane, test, "Cart");
    carts.create(test, "one", size(1));
    let live = start(test, &[&carts.gvk()]);
    let create = |name: &str| {
        let set =
            yaml(&Set { test, namespace: test, name }.manifest(&sized(&carts, name, "")));
        plane.post(&format!("{API}/namespaces/{test}/metricsets"), &set)["metadata"]["creationTimestamp"].take()
    };
    // A list comes in order of name, so there the youngest is the first.
    let last = Vec::from_iter((10..30).map(|at| create(&format!("s{at}")))).remove(19);
    let youngest = Set { test, namespace: test, name: "a" };
    until("a second has passed", || {
        create("a") != last || (plane.delete(&youngest.path()), false).1
    });
    youngest.says("may have 20 sets");
    let exporters = [live, start(test, &[&carts.gvk()])];
    let served =
        |m: &Metrics| ["a_size", "s10_size", "s29_size"].map(|family| m.count(family));
    exporters.iter().for_each(|it| drop(it.until(|m| served(m) == [0, 1, 1])));
    plane.delete(&Set { name: "s10", ..youngest }.path());
    exporters.iter().for_each(|it| drop(it.until(|m| served(m) == [1, 0, 1])));
}
