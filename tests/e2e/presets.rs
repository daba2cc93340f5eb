//! The built-in configs.

use std::path::Path;
use std::process::Command;

use regex::Regex;

use crate::prelude::*;
use crate::support::Ran;
use crate::support::kind::CRDS;

fn file(preset: &str, file: &str) -> String {
    format!("{}/tests/presets/{preset}/{file}", root().display())
}

fn config(text: &str) -> String {
    format!("--custom-resource-state-config={text}")
}

/// Renders a preset's objects with `source`, and compares with its expected samples.
fn compare(preset: &str, source: &str) -> Ran {
    let [expected, objects, older] =
        ["expected.txt", "objects.yaml", "older.yaml"].map(|name| file(preset, name));
    let own = "--metric-denylist=^kube_customresource_";
    let mut arguments = vec!["render", source, own, "--expect", &expected, &objects];
    if Path::new(&older).exists() {
        arguments.push(&older);
    }
    cli(&arguments, "")
}

#[test]
fn every_preset_gives_its_expected_samples_and_its_alerts_fire() {
    let listed = cli(&["presets"], "").ok();
    assert_eq!(
        listed.lines().count(),
        root().join("src/config/presets").read_dir().unwrap().count()
    );
    cli(&["validate", "--preset=auto"], "").ok();
    for name in listed.lines().map(|line| line.split(' ').next().unwrap()) {
        let copy = config(&cli(&["presets", name], "").ok());
        for source in [format!("--preset={name}"), copy] {
            // Standard error names each metric and label that no object has a value for.
            let ran = compare(name, &source);
            assert_eq!((ran.code, &*ran.out, &*ran.err), (0, "", ""), "{name}");
        }
        if root().join(format!("deploy/chart/files/presets/{name}.yaml")).exists() {
            run(
                Command::new("promtool").args([
                    "test",
                    "rules",
                    &file(name, "alerts_test.yaml"),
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

/// `render` cannot name a field that hides behind `has`, a default or a branch. One that
/// no object has can be misspelt with no change in the samples.
#[test]
fn every_field_in_a_presets_expressions_decides_a_sample() {
    let chains = Regex::new(r"(?:# |help: |gvk: ).*|((?:\.\??[a-zA-Z]+)+)(\()?").unwrap();
    let mut tried = 0;
    for line in cli(&["presets"], "").ok().lines() {
        let name = line.split(' ').next().unwrap();
        let preset = cli(&["presets", name], "").ok();
        for found in chains.captures_iter(&preset) {
            let Some(chain) = found.get(1) else { continue };
            // A method's name is no field.
            let fields = match found.get(2) {
                Some(_) => chain.as_str().rsplit_once('.').unwrap().0,
                None => chain.as_str(),
            };
            if fields.is_empty() {
                continue;
            }
            let (before, after) = preset.split_at(chain.start() + fields.len());
            let ran = compare(name, &config(&format!("{before}Typo{after}")));
            assert!(
                ran.err.contains("the samples differ"),
                "{name}, line {}: no sample depends on `{fields}`\n{}",
                before.lines().count(),
                ran.err
            );
            tried += 1;
        }
    }
    assert!(tried > 100, "found only {tried} fields");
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
                && m.states("customresource_group=cert-manager.io")
                    .iter()
                    .all(|state| state == "live")
        });
    }
}
