//! The built-in configs.

use std::process::Command;

use crate::prelude::*;
use crate::support::kind::CRDS;

#[test]
fn every_preset_gives_its_expected_samples_and_its_alerts_fire() {
    let listed = cli(&["presets"], "").ok();
    assert_eq!(
        listed.lines().count(),
        root().join("src/config/presets").read_dir().unwrap().count()
    );
    cli(&["validate", "--preset=auto"], "").ok();
    for name in listed.lines().map(|line| line.split(' ').next().unwrap()) {
        let file = |file: &str| {
            root()
                .join(format!("tests/presets/{name}/{file}"))
                .to_str()
                .unwrap()
                .to_string()
        };
        let copy = format!(
            "--custom-resource-state-config={}",
            cli(&["presets", name], "").ok()
        );
        for source in [format!("--preset={name}"), copy] {
            let own = "--metric-denylist=^kube_customresource_";
            let ran = cli(
                &[
                    "render",
                    &source,
                    own,
                    "--expect",
                    &file("expected.txt"),
                    &file("objects.yaml"),
                ],
                "",
            );
            assert_eq!((ran.code, &*ran.out, &*ran.err), (0, "", ""), "{name}");
        }
        if root().join(format!("deploy/chart/files/presets/{name}.yaml")).exists() {
            run(
                Command::new("promtool").args([
                    "test",
                    "rules",
                    &file("alerts_test.yaml"),
                ]),
                "",
            )
            .ok();
        }
    }
    assert!(
        cli(&["validate", "--preset=certmanger"], "")
            .err
            .contains("did you mean cert-manager?")
    );
}

#[test]
fn auto_follows_the_cluster_and_only_a_named_preset_with_no_kind_is_absent() {
    let plane = shared();
    let [ns] = plane.namespaces(["presets"]);
    let scope = "--namespaces=presets";
    let (auto, named) = (
        Exporter::start(plane, &["--preset=auto", scope]),
        Exporter::start(plane, &["--preset=cert-manager", scope]),
    );
    assert_eq!(auto.scrape().states("customresource_group=cert-manager.io"), [""; 0]);
    assert_eq!(named.scrape().states(""), ["absent"]);

    let certificates =
        Kind { group: "cert-manager.io".into(), ..Kind::named(plane, "", "Certificate") };
    plane.post(CRDS, &certificates.definition());
    certificates.await_discovery();
    certificates.create(
        ns,
        "web",
        json!({"status": {"notAfter": "1970-01-02T00:00:00Z"}}),
    );
    let flags = ["--preset=auto", scope, "--no-register"];
    let limited = Exporter::spawn(&mut server(
        &crate::generators::account(plane, ns, &flags),
        &flags,
    ));
    for exporter in [auto, named, limited] {
        let expiry = "kube_certmanager_certificate_expiration_timestamp_seconds";
        exporter.until(|m| {
            m.sum(expiry) == Some(86_400.0)
                && m.states("").iter().all(|state| state == "live")
        });
    }
}
