//! Real projects' configs give the series that kube-state-metrics gave. Each folder of
//! `compat/` in `CR_STATE_METRICS_FIXTURES` holds `config.yaml`, `objects.json` and
//! `expected.txt`.

use std::fs::read_to_string;

use crate::prelude::*;

#[test]
#[ignore = "needs CR_STATE_METRICS_FIXTURES"]
fn every_case_renders_the_expected_series() {
    let cases: Vec<_> = fixtures()
        .join("compat")
        .read_dir()
        .unwrap()
        .map(|case| case.unwrap().path())
        .collect();
    assert!(cases.len() >= 10);
    for case in cases {
        let [config, objects, expected] = ["config.yaml", "objects.json", "expected.txt"]
            .map(|name| case.join(name).display().to_string());
        let ours =
            Metrics::parse(&cli(&["render", "--config", &config, &objects], "").ok());
        let theirs = Metrics::parse(&read_to_string(expected).unwrap());
        assert_eq!(ours.differences(&theirs), [""; 0], "{}", case.display());
    }
}

#[test]
#[ignore = "needs CR_STATE_METRICS_FIXTURES"]
fn a_wrapped_config_is_pointed_out() {
    for (file, place) in [
        ("flux/helm-values.yaml", "`kube-state-metrics.customResourceState.config`"),
        ("strimzi/configmap.yaml", "`data[\"config.yaml\"]`"),
    ] {
        let ran = cli(
            &["validate", "-c", fixtures().join("compat").join(file).to_str().unwrap()],
            "",
        );
        assert!(ran.code == 2 && ran.err.contains(place), "{ran:?}");
    }
}

#[test]
#[ignore = "needs CR_STATE_METRICS_FIXTURES"]
fn the_flux_case_gives_the_same_series_live() {
    let (plane, case) = (shared(), fixtures().join("compat/flux"));
    let objects: Value =
        serde_json::from_str(&read_to_string(case.join("objects.json")).unwrap())
            .unwrap();
    let mut installed = std::collections::BTreeSet::new();
    for mut object in objects["items"].as_array().unwrap().clone() {
        let text = |value: &Value| value.as_str().unwrap().to_string();
        let (api_version, name, ns) = (
            text(&object["apiVersion"]),
            text(&object["metadata"]["name"]),
            text(&object["metadata"]["namespace"]),
        );
        let (group, version) = api_version.split_once('/').unwrap();
        let kind = Kind {
            plane,
            group: group.into(),
            version: version.into(),
            kind: text(&object["kind"]),
            namespaced: true,
        };
        if installed.insert(ns.clone()) {
            plane.namespaces([&ns]);
        }
        if installed.insert(kind.gvk()) {
            kind.clone().install();
        }
        object["metadata"]["resourceVersion"] = Value::Null;
        kind.create(&ns, &name, object);
    }
    let expected = Metrics::parse(&read_to_string(case.join("expected.txt")).unwrap());
    let exporter =
        Exporter::start(plane, &["--config", case.join("config.yaml").to_str().unwrap()]);
    exporter.until(|metrics| metrics.differences(&expected).is_empty());
}
