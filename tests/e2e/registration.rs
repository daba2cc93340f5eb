//! The Service and the ServiceMonitor: made, repaired, shared and cleaned up.

use operator::{monitor_path, service_path};

use crate::deployments::{cluster, helm, restricted};
use crate::prelude::*;

const GVK: &str = "--gvk=absent.example.com/v1/Cart";

/// A namespace whose default account has the rights that `rbac` prints for an exporter
/// with these flags.
fn home(plane: &Plane, namespace: &str, flags: &[&str]) {
    plane.namespaces([namespace]);
    let account = format!("--service-account={namespace}/default");
    plane.apply(
        &cli(&[&["rbac", &account, GVK, "--namespaces", namespace], flags].concat(), "")
            .ok(),
    );
    plane.await_right(
        (namespace, "default"),
        &json!({"namespace": namespace, "resource": "pods", "verb": "get"}),
    );
}

pub fn template(labels: &Value, flags: &[&str]) -> Value {
    let field = |name, path| json!({"name": name, "valueFrom": {"fieldRef": {"fieldPath": path}}});
    let env = [
        field("POD_NAME", "metadata.name"),
        field("POD_NAMESPACE", "metadata.namespace"),
    ];
    let container = json!({"name": "cr-state-metrics", "image": "x", "args": ([&[GVK], flags].concat()), "env": env});
    json!({"metadata": {"labels": labels}, "spec": {"containers": [container], "tolerations": [{"operator": "Exists"}]}})
}

fn workload(
    plane: &Plane,
    namespace: &str,
    plural: &str,
    name: &str,
    labels: &Value,
) -> Value {
    let spec = json!({"selector": {"matchLabels": {"control-plane": "controller"}}, "template": template(labels, &[])});
    plane.post(
        &format!("/apis/apps/v1/namespaces/{namespace}/{plural}"),
        &json!({"metadata": {"name": name}, "spec": spec}),
    )
}

fn bare_pod(plane: &Plane, namespace: &str, name: &str, flags: &[&str]) -> Value {
    let mut pod =
        template(&json!({"app": name, "app.kubernetes.io/version": "1"}), flags);
    pod["metadata"]["name"] = name.into();
    plane.post(&format!("/api/v1/namespaces/{namespace}/pods"), &pod)
}

#[track_caller]
fn once(plane: &Plane, path: &str, holds: impl Fn(&Value) -> bool) -> Value {
    eventually(|| {
        plane.get(path).and_then(|object| {
            if holds(&object) { Ok(object) } else { Err(object.to_string()) }
        })
    })
}

/// The chart, with no more rights than it ships. Returns the Deployment's path.
fn install(plane: &Plane, namespace: &str, mut values: Value) -> String {
    values["kinds"] =
        json!([{"group": "absent.example.com", "kind": "Cart", "plural": "carts"}]);
    plane.apply(&helm(namespace, "cr-state-metrics", &values).ok());
    format!("/apis/apps/v1/namespaces/{namespace}/deployments/cr-state-metrics")
}

const NAME: &str = "cr-state-metrics-metrics";

#[test]
fn our_fields_are_repaired_and_what_others_added_stays() {
    let (plane, ns) = (cluster(), "repair");
    restricted(plane, ns);
    let monitor_values =
        json!({"labels": {"release": "main"}, "interval": "1m", "scrapeTimeout": "20s"});
    install(
        plane,
        ns,
        json!({"service": {"labels": {"team": "a"}}, "serviceMonitor": monitor_values}),
    );
    let pod = kubelet::pending(plane, ns, 1).remove(0);
    let address = kubelet::schedule(plane, &pod);
    let exporter = kubelet::start_at(plane, &pod, &address);
    let (service, monitor) = (service_path(ns, NAME), monitor_path(ns, NAME));
    let (first_monitor, first) =
        (once(plane, &monitor, |_| true), plane.get(&service).unwrap());
    let port = |name, number| json!({"name": name, "port": number, "targetPort": number, "protocol": "TCP"});
    assert_eq!(
        first["spec"]["ports"],
        json!([port("cr-metrics", 8686), port("telemetry", 8687)])
    );
    assert_eq!(
        [
            &first["spec"]["clusterIP"],
            &first["metadata"]["labels"]["team"],
            &first_monitor["metadata"]["labels"]["release"]
        ],
        ["None", "a", "main"]
    );
    let ours = json!({"port": "cr-metrics", "honorLabels": true, "interval": "1m", "scrapeTimeout": "20s"});
    assert_eq!(first_monitor["spec"]["endpoints"][0], ours);

    let added =
        json!({"labels": {"theirs": "1", "team": "b"}, "annotations": {"theirs": "1"}});
    let spec = json!({"publishNotReadyAddresses": true, "selector": {"wrong": "1"}, "ports": [port("cr-metrics", 1), port("theirs", 2)]});
    plane.patch(&service, &json!({"metadata": added, "spec": spec}));
    let endpoints = json!([{"port": "cr-metrics", "honorLabels": false, "honorTimestamps": false}, {"port": "theirs"}]);
    plane.patch(
        &monitor,
        &json!({"metadata": added, "spec": {"sampleLimit": 9, "endpoints": endpoints}}),
    );
    let repaired_monitor = once(plane, &monitor, |found| {
        found["spec"]["endpoints"][0]["honorLabels"] == true
    });
    let repaired = once(plane, &service, |found| {
        found["spec"]["selector"] == first["spec"]["selector"]
    });
    assert_eq!(
        repaired["spec"]["ports"],
        json!([port("cr-metrics", 8686), port("telemetry", 8687), port("theirs", 2)])
    );
    assert_eq!(
        (
            &repaired["spec"]["publishNotReadyAddresses"],
            &repaired["metadata"]["labels"]["team"]
        ),
        (&json!(true), &json!("a"))
    );
    let spec = &repaired_monitor["spec"];
    assert_eq!(
        json!([
            spec["sampleLimit"],
            spec["endpoints"][0]["honorTimestamps"],
            spec["endpoints"][2]
        ]),
        json!([9, false, {"port": "theirs"}])
    );
    for object in [&repaired, &repaired_monitor] {
        assert_eq!(
            [
                &object["metadata"]["labels"]["theirs"],
                &object["metadata"]["annotations"]["theirs"]
            ],
            ["1", "1"]
        );
    }

    // A restart changes nothing on the server.
    drop(exporter);
    let exporter = kubelet::start_at(plane, &pod, &address);
    exporter.until_own("registration_up", |up| up == 2.0);
    assert_eq!(
        (plane.get(&service).unwrap(), plane.get(&monitor).unwrap()),
        (repaired, repaired_monitor)
    );

    [&service, &monitor].iter().for_each(|path| plane.delete(path));
    assert_eq!(once(plane, &monitor, |_| true)["spec"], first_monitor["spec"]);
    assert_eq!(once(plane, &service, |_| true)["spec"], first["spec"]);
}

#[test]
fn replicas_a_rollout_and_a_rollback_cause_no_fight_and_the_workload_takes_both_along() {
    let (plane, ns) = (cluster(), "rollout");
    restricted(plane, ns);
    let revision = |interval: &str| {
        install(
            plane,
            ns,
            json!({"replicas": 2, "serviceMonitor": {"interval": interval}}),
        )
    };
    let (service, monitor) = (service_path(ns, NAME), monitor_path(ns, NAME));
    let has = |interval: &'static str| {
        move |found: &Value| found["spec"]["endpoints"][0]["interval"] == interval
    };
    let start = |pod: &Value, address: &str| {
        let exporter = kubelet::start_at(plane, pod, address);
        exporter.until_own("registration_up", |up| up == 2.0);
        exporter
    };
    let deployment = revision("10s");
    let old = kubelet::pending(plane, ns, 2);
    let address = kubelet::schedule(plane, &old[0]);
    let first = start(&old[0], &address);
    let made = (plane.get(&service).unwrap(), plane.get(&monitor).unwrap());
    let _second = start(&old[1], &kubelet::schedule(plane, &old[1]));
    assert_eq!((plane.get(&service).unwrap(), plane.get(&monitor).unwrap()), made);
    let owner = json!([{"apiVersion": "apps/v1", "kind": "Deployment", "name": "cr-state-metrics", "uid": plane.get(&deployment).unwrap()["metadata"]["uid"]}]);
    assert_eq!(
        [&made.0["metadata"]["ownerReferences"], &made.1["metadata"]["ownerReferences"]],
        [&owner, &owner]
    );
    assert!(made.0["spec"]["selector"]["pod-template-hash"].is_null());

    // Pods' ages are in whole seconds. The new pod never gets ready, so the old ones
    // stay.
    let born = |pod: &Value| {
        text(&pod["metadata"]["creationTimestamp"])
            .parse::<jiff::Timestamp>()
            .unwrap()
            .as_second()
    };
    until("a second has passed", || {
        old.iter().all(|pod| jiff::Timestamp::now().as_second() > born(pod))
    });
    plane.patch(&monitor, &json!({"metadata": {"labels": {"theirs": "1"}}}));
    revision("20s");
    let new = kubelet::pending(plane, ns, 1).remove(0);
    let _new = start(&new, &format!("{}255", kubelet::loopback_range()));
    let upgraded = once(plane, &monitor, has("20s"));
    assert_eq!(upgraded["metadata"]["labels"]["theirs"], "1");
    // An old pod that starts again looks at once, and gives way.
    drop(first);
    let _first = start(&old[0], &address);
    assert_eq!(plane.get(&monitor).unwrap(), upgraded);

    revision("10s");
    assert_eq!(once(plane, &monitor, has("10s"))["metadata"]["generation"], 3);

    plane.delete(&deployment);
    until("both objects are gone", || {
        plane.get(&service).is_err() && plane.get(&monitor).is_err()
    });
}

#[test]
fn operators_that_share_a_selector_keep_their_pods_apart_or_say_that_they_cannot() {
    let (plane, ns) = (cluster(), "neighbours");
    home(plane, ns, &[]);
    for name in ["a", "b"] {
        workload(
            plane,
            ns,
            "deployments",
            name,
            &json!({"control-plane": "controller", "app.kubernetes.io/name": name, "other": "x"}),
        );
    }
    workload(plane, ns, "deployments", "vague", &json!({"control-plane": "controller"}));
    let pods = kubelet::pending(plane, ns, 3);
    let exporters: Vec<_> = pods.iter().map(|pod| kubelet::start(plane, pod)).collect();
    for (name, pod) in ["a", "b"].iter().zip(&pods) {
        let service =
            once(plane, &service_path(ns, &format!("{name}-metrics")), |_| true);
        assert_eq!(
            service["spec"]["selector"],
            json!({"control-plane": "controller", "app.kubernetes.io/name": name})
        );
        let endpoints = once(
            plane,
            &format!("/api/v1/namespaces/{ns}/endpoints/{name}-metrics"),
            |found| !found["subsets"].is_null(),
        );
        let targets: Vec<_> = list(&endpoints["subsets"][0]["addresses"])
            .iter()
            .map(|at| &at["targetRef"]["name"])
            .collect();
        assert_eq!(targets, [&pod["metadata"]["name"]]);
    }
    exporters[0].until_own("registration_foreign_pods", |pods| pods == 0.0);
    exporters[2].until_own("registration_foreign_pods", |pods| pods == 2.0);
    exporters[2]
        .until_logged("the Service vague-metrics also selects another workload's pods");
}

#[test]
fn each_kind_of_workload_names_and_owns_its_service() {
    let (plane, ns) = (cluster(), "owners");
    home(plane, ns, &[]);
    let labels = |name| json!({"control-plane": "controller", "app.kubernetes.io/component": name});
    let bare = bare_pod(plane, ns, "a.b", &["--no-service-monitor"]);
    let _ = plane.call(
        "POST",
        "/api/v1/nodes",
        "application/json",
        r#"{"metadata": {"name": "node"}}"#,
    );
    let owners = [
        bare,
        workload(plane, ns, "daemonsets", "daemon", &labels("daemon")),
        workload(plane, ns, "statefulsets", "set", &labels("set")),
    ];
    let expected = [
        ("a-b-2e7336dc-metrics", json!({"app": "a.b"})),
        ("daemon-metrics", labels("daemon")),
        ("set-metrics", labels("set")),
    ];
    for ((pod, owner), (name, selector)) in
        kubelet::pending(plane, ns, 3).iter().zip(owners).zip(expected)
    {
        let exporter = kubelet::start(plane, pod);
        exporter.until_own("registration_foreign_pods", |pods| pods == 0.0);
        let service = plane.get(&service_path(ns, name)).unwrap();
        assert_eq!(
            (
                &service["metadata"]["ownerReferences"][0]["uid"],
                &service["spec"]["selector"]
            ),
            (&owner["metadata"]["uid"], &selector)
        );
        assert_eq!(plane.get(&monitor_path(ns, name)).is_ok(), owner["kind"] != "Pod");
    }
}

#[test]
fn an_object_that_is_not_ours_and_a_missing_right_are_reported_while_metrics_are_served()
{
    let (plane, ns) = (cluster(), "taken");
    home(plane, ns, &["--service-name=taken"]);
    let theirs = plane.post(
        &service_path(ns, ""),
        &json!({"metadata": {"name": "taken"}, "spec": {"ports": [{"port": 80}]}}),
    );
    for (name, flag, message) in [
        ("a", "--service-name=taken", "a Service named taken exists and is not ours"),
        ("b", "--service-name=other", "no right to get services in namespace \"taken\""),
        ("c", "--service-selector=app=a", "--service-selector would miss this pod"),
    ] {
        let exporter = kubelet::start(plane, &bare_pod(plane, ns, name, &[flag]));
        exporter.until_logged(message);
        exporter.until_own("registration_up object=Service", |up| up == 0.0);
        assert_eq!(exporter.scrape().states(""), ["absent"]);
    }
    assert_eq!(plane.get(&service_path(ns, "taken")).unwrap(), theirs);

    let outside = Exporter::start(plane, &[GVK]);
    outside.until_logged("not in a pod");
    let turned_off = kubelet::start(plane, &bare_pod(plane, ns, "d", &["--no-register"]));
    for exporter in [outside, turned_off] {
        exporter.scrape();
        assert_eq!(
            (
                exporter.telemetry().count("cr_state_metrics_registration_up"),
                exporter.logged("cannot register").len()
            ),
            (0, 0)
        );
    }
}

/// Starts with no CRD, then installs one, and returns the monitor.
fn monitor_after(install: impl Fn(&Plane), flags: &[&str]) -> Value {
    let plane = Plane::start(&[]);
    home(&plane, "late", &[]);
    let dir = tempfile::tempdir().unwrap();
    let tls = crate::access::web_config(dir.path(), "");
    let exporter = kubelet::start(
        &plane,
        &bare_pod(&plane, "late", "a", &[flags, &[&tls]].concat()),
    );
    exporter.until_logged("Prometheus Operator's CRD is not installed");
    plane.get(&service_path("late", "a-metrics")).unwrap();
    install(&plane);
    exporter.until_logged("registered the ServiceMonitor late/a-metrics");
    plane.get(&monitor_path("late", "a-metrics")).unwrap()
}

#[test]
fn the_monitor_follows_its_crd() {
    let monitor = monitor_after(
        operator::install_crds,
        &["--auth-filter", "--service-port=own=80"],
    );
    let (tls, token) = (
        json!({"serverName": "a-metrics.late.svc"}),
        "/var/run/secrets/kubernetes.io/serviceaccount/token",
    );
    let guarded = json!({"port": "telemetry", "scheme": "https", "tlsConfig": tls, "bearerTokenFile": token});
    assert_eq!(
        list(&monitor["spec"]["endpoints"])[1..],
        [guarded, json!({"port": "own"})]
    );
}

#[test]
#[ignore = "needs CR_STATE_METRICS_FIXTURES"]
fn the_monitor_passes_prometheus_operators_own_crd() {
    let crd = fixtures().join("crds/servicemonitors.yaml");
    let flags = "--auth-filter --scrape-token-secret=t --scrape-ca-secret=c/ca --scrape-cert-secret=s --scrape-interval=1m30s --scrape-timeout=1m";
    let install = |plane: &Plane| {
        drop(plane.kubectl(&["create", "-f", crd.to_str().unwrap()], "").ok())
    };
    let endpoint = &monitor_after(install, &flags.split(' ').collect::<Vec<_>>())["spec"]
        ["endpoints"][0];
    assert_eq!(
        [
            &endpoint["tlsConfig"]["keySecret"]["name"],
            &endpoint["authorization"]["credentials"]["name"],
            &endpoint["interval"]
        ],
        ["s", "t", "1m30s"]
    );
}

#[test]
fn what_prometheus_operator_would_reject_is_refused() {
    for flags in [
        "--scrape-interval=1.5s",
        "--scrape-interval=30",
        "--scrape-interval=1s1m",
        "--scrape-timeout=31s",
        "--scrape-interval=5s --scrape-timeout=6s",
        "--service-port=telemetry=1",
        "--service-label=a",
    ] {
        let ran = cli(
            &[vec!["rbac", "--service-account=a/b", GVK], flags.split(' ').collect()]
                .concat(),
            "",
        );
        assert!(ran.code == 2 && ran.err.contains(&flags[..9]), "{flags}: {ran:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_the_pods_own_credentials_the_host_name_says_which_pod_this_is() {
    let (plane, ns) = (cluster(), "inside");
    home(plane, ns, &[]);
    bare_pod(plane, ns, "by-host-name", &[]);
    // The credentials are mounted where a pod has them, in a mount namespace of the
    // exporter's own.
    let script = r#"hostname by-host-name && mount -t tmpfs none /var/run && d=/var/run/secrets/kubernetes.io/serviceaccount &&
        mkdir -p $d && cp "$CA" $d/ca.crt && printf %s "$TOKEN" > $d/token && printf inside > $d/namespace && exec "$0" "$@""#;
    let inner = server("".as_ref(), &[GVK, "--namespaces=inside"]);
    let mut command = std::process::Command::new("unshare");
    command
        .args(["--map-root-user", "--mount", "--uts", "sh", "-c", script])
        .arg(inner.get_program())
        .args(inner.get_args());
    command
        .env_remove("KUBECONFIG")
        .env("CA", plane.dir.join("ca.crt"))
        .env("TOKEN", plane.token_of(ns, "default"));
    command
        .env("KUBERNETES_SERVICE_HOST", "127.0.0.1")
        .env("KUBERNETES_SERVICE_PORT", plane.server.rsplit(':').next().unwrap());
    let exporter = Exporter::spawn(&mut command);
    assert_eq!(exporter.started["mode"], "OwnNamespace");
    exporter.until_logged("registered the ServiceMonitor inside/by-host-name-metrics");
}

#[test]
fn a_monitor_that_brings_no_scrape_is_reported_until_one_comes() {
    let (plane, ns) = (cluster(), "unscraped");
    home(plane, ns, &[]);
    let rule = json!([{"action": "labeldrop", "regex": "pod"}]);
    let flags = [
        "--first-scrape-timeout=1ms",
        "--scrape-token-secret=reader",
        "--scrape-sample-limit=500",
        &format!("--scrape-metric-relabelings={rule}"),
    ];
    let exporter = kubelet::start(plane, &bare_pod(plane, ns, "lonely", &flags));
    let warning = exporter.until_logged("no Prometheus has scraped this pod");
    for cause in [
        "serviceMonitorSelector",
        "kube-prometheus",
        "the Secret reader lacks the key token",
    ] {
        assert!(warning.contains(cause), "{warning}");
    }
    let spec = plane.get(&monitor_path(ns, "lonely-metrics")).unwrap()["spec"].take();
    assert_eq!(
        (&spec["sampleLimit"], &spec["endpoints"][0]["metricRelabelings"]),
        (&json!(500), &rule)
    );

    exporter.get("/metrics");
    assert!(
        exporter.get("/").body.contains("No Prometheus has come"),
        "a person is no Prometheus"
    );
    exporter.request("GET", "/metrics", &[("x-prometheus-scrape-timeout-seconds", "10")]);
    assert!(!exporter.get("/").body.contains("No Prometheus has come"));
}
