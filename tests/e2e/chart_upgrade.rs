//! What the chart checks before an upgrade.

use crate::deployments::{cluster, kinds, restricted};
use crate::helm::{config, flags, install, pod, release, upgrade};
use crate::prelude::*;
use crate::support::Ran;

#[test]
fn the_check_is_rendered_for_an_upgrade_alone_and_can_be_turned_off() {
    let hooks = |objects: Vec<Value>| -> Vec<Value> {
        let is_hook = |object: &Value| {
            object["metadata"]["annotations"]["helm.sh/hook"] == "pre-upgrade"
        };
        objects.into_iter().filter(is_hook).map(|object| object["kind"].clone()).collect()
    };
    let mut values =
        json!({"config": config(json!({"gvk": "*", "standardMetrics": true}))});
    assert!(hooks(install(&values)).is_empty());
    assert_eq!(hooks(upgrade(&values)), ["ConfigMap", "Job"]);
    values["upgradeCheck"] = json!({"enabled": false});
    assert!(hooks(upgrade(&values)).is_empty());
}

#[test]
fn the_check_runs_like_the_exporter_with_no_token_and_outside_its_selector() {
    let objects = upgrade(&json!({
        "gvk": ["*"], "excludeGvk": ["a.io/*"], "categories": ["managed"],
        "extraArgs": ["--log-level", "debug", "--gvk", "b.io/B", "--max-config-bytes=1Mi", "--port=1"],
        "imagePullSecrets": [{"name": "registry"}], "nodeSelector": {"pool": "ops"},
        "tolerations": [{"operator": "Exists"}], "priorityClassName": "high", "podLabels": {"team": "shop"},
        "affinity": {"nodeAffinity": {}, "podAntiAffinity": {}},
    }));
    let (check, exporter) = (pod(&objects, "Job"), pod(&objects, "Deployment"));
    assert_eq!(
        flags(check).join(" "),
        "validate --allow-warnings --gvk=* --category=managed --exclude-gvk=a.io/* --gvk b.io/B \
         --max-config-bytes=1Mi"
    );
    for key in [
        "securityContext",
        "imagePullSecrets",
        "nodeSelector",
        "tolerations",
        "priorityClassName",
    ] {
        assert!(
            !check["spec"][key].is_null() && check["spec"][key] == exporter["spec"][key],
            "{key}"
        );
    }
    for key in ["image", "imagePullPolicy", "securityContext", "resources"] {
        let [ours, theirs] =
            [check, exporter].map(|pod| &kubelet::container(&pod["spec"])[key]);
        assert!(!ours.is_null() && ours == theirs, "{key}");
    }
    assert_eq!(check["spec"]["affinity"], json!({"nodeAffinity": {}}));
    assert_eq!(check["spec"]["automountServiceAccountToken"], false);
    for key in ["app.kubernetes.io/name", "app.kubernetes.io/instance"] {
        assert_ne!(check["metadata"]["labels"][key], exporter["metadata"]["labels"][key]);
    }
    assert_eq!(check["metadata"]["labels"]["team"], "shop");
    let job = &objects.iter().find(|object| object["kind"] == "Job").unwrap()["spec"];
    assert_eq!(
        [&job["backoffLimit"], &job["activeDeadlineSeconds"]],
        [&json!(0), &json!(180)]
    );

    let values = json!({"gvk": ["*"], "podLabels": {"a": "b"}, "extraArgs": ["--service-selector=a=b"]});
    assert!(pod(&upgrade(&values), "Job")["metadata"]["labels"]["a"].is_null());
}

/// Plays the kubelet for the check's pod, which ends by itself and takes none of the
/// server's flags.
fn run_check(plane: &Plane, namespace: &str) -> Ran {
    let api = format!("/api/v1/namespaces/{namespace}");
    let pod = eventually(|| {
        let pods = plane.get(&format!("{api}/pods?labelSelector=job-name"))?;
        let pending =
            list(&pods["items"]).iter().find(|pod| pod["status"]["phase"] == "Pending");
        pending.cloned().ok_or_else(|| "the check has no pod".to_string())
    });
    let name = text(&pod["spec"]["volumes"][0]["configMap"]["name"]);
    let map = plane.get(&format!("{api}/configmaps/{name}")).unwrap();
    let dir = tempfile::tempdir().unwrap();
    for (file, content) in map["data"].as_object().unwrap() {
        std::fs::write(dir.path().join(file), text(content)).unwrap();
    }
    let mount = text(&kubelet::container(&pod["spec"])["volumeMounts"][0]["mountPath"]);
    let arguments: Vec<_> = flags(&pod)
        .iter()
        .map(|flag| flag.replace(mount, dir.path().to_str().unwrap()))
        .collect();
    let ran = cli(&arguments.iter().map(String::as_str).collect::<Vec<_>>(), "");
    let phase = if ran.code == 0 { "Succeeded" } else { "Failed" };
    plane.patch(
        &format!("{}/status", kubelet::path(&pod)),
        &json!({"status": {"phase": phase}}),
    );
    ran
}

#[test]
fn an_upgrade_to_a_bad_config_fails_and_changes_nothing() {
    let (plane, ns) = (cluster(), "chart-check");
    restricted(plane, ns);
    let carts = Kind::named(plane, ns, "Cart");
    let file = |more: &str| {
        format!(
            "spec:\n  resources:\n    - {}\n      standardMetrics: true\n      {more}\n",
            carts.entry()
        )
    };
    let values = |more: &str| json!({"kinds": kinds(&carts), "config": file(more)});
    let attempt = |more: &str| {
        let values = values(more);
        std::thread::scope(|scope| {
            let helm = scope.spawn(|| release(plane, "upgrade", ns, &values));
            (run_check(plane, ns), helm.join().unwrap())
        })
    };
    let mounted = || {
        let map = plane
            .get(&format!("/api/v1/namespaces/{ns}/configmaps/main-cr-state-metrics"))
            .unwrap();
        text(&map["data"]["config.yaml"]).to_string()
    };
    release(plane, "install", ns, &values("# good")).ok();

    let (check, helm) = attempt("metrics: [");
    assert!(check.code == 2 && check.err.contains("config.yaml:"), "{check:?}");
    assert!(
        helm.code != 0 && helm.err.contains("main-cr-state-metrics-check"),
        "{helm:?}"
    );
    assert_eq!(mounted(), file("# good"));

    let (check, helm) = attempt("unknownKey: 1");
    assert!(check.code == 0 && check.err.contains("warning"), "{check:?}");
    helm.ok();
    assert_eq!(mounted(), file("unknownKey: 1"));
}
