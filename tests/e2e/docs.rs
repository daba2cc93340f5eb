//! The docs say what the binary does.

use std::fs::read_to_string;
use std::process::Command;

use crate::prelude::*;

fn page(name: &str) -> String {
    read_to_string(root().join(name)).unwrap()
}

/// Each fenced block's info string and text.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap())
        .collect()
}

#[test]
fn every_example_of_the_config_reference_gives_its_samples() {
    let pages = [
        "aggregates",
        "configuration",
        "cookbook",
        "expressions",
        "health",
        "metric-sets",
        "problems",
    ];
    let page = pages.map(|name| page(&format!("docs/{name}.md"))).concat();
    let blocks = blocks(&page);
    let examples: Vec<_> =
        blocks.windows(3).filter(|blocks| blocks[0].0 == "yaml config").collect();
    assert!(
        examples.len() >= 4 && examples.len() == page.matches("```yaml config").count()
    );
    for example in examples {
        let config = format!("--custom-resource-state-config={}", example[0].1);
        cli(&["validate", &config], "").ok();
        let rendered = cli(&["render", &config], example[1].1).ok();
        assert_eq!(
            rendered
                .split_inclusive('\n')
                .filter(|line| !line.starts_with('#'))
                .collect::<String>(),
            example[2].1
        );
    }
}

#[test]
fn the_page_of_flags_is_the_help() {
    let (page, help) = (page("docs/flags.md"), cli(&["-h"], "").ok());
    if blocks(&page)[0].1 != help && std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(
            root().join("docs/flags.md"),
            page.replace(blocks(&page)[0].1, &help),
        )
        .unwrap();
    } else {
        assert!(blocks(&page)[0].1 == help, "run UPDATE_DOCS=1 scripts/test docs");
    }
}

#[test]
fn the_page_of_metrics_names_the_families_that_the_code_has() {
    let page = page("docs/metrics.md");
    let mut families = Vec::new();
    for file in [
        "telemetry.rs",
        "telemetry/kinds.rs",
        "telemetry/notes.rs",
        "telemetry/process.rs",
    ] {
        let code = self::page(&format!("src/{file}"));
        families.extend(
            code.split('"')
                .filter(|text| text.contains("_state_metrics_") && !text.contains(' '))
                .map(String::from),
        );
    }
    let exporter = Exporter::start(
        shared(),
        &["--gvk=v1/Namespace", "--metric-labels-allowlist=*=[*]"],
    );
    families.extend(
        exporter
            .scrape()
            .0
            .into_keys()
            .chain(exporter.telemetry().0.into_keys())
            .map(|(name, _)| name),
    );
    for family in families {
        let name = ["_bucket", "_sum", "_count"]
            .iter()
            .fold(&*family, |name, end| name.trim_end_matches(end));
        assert!(
            page.contains(&format!("`{name}`"))
                || page.contains(&format!("`{name}_total`")),
            "{name}"
        );
    }
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    let pages =
        root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for path in pages
        .chain(["README.md", "CONTRIBUTING.md"].map(|name| root().join(name)))
        .filter(|path| path.extension().unwrap() == "md")
    {
        for link in read_to_string(&path)
            .unwrap()
            .split("```")
            .step_by(2)
            .flat_map(|prose| prose.split("](").skip(1))
        {
            let target = link.split([')', '#']).next().unwrap();
            assert!(
                target.starts_with("https:") || path.with_file_name(target).exists(),
                "{path:?}: {target}"
            );
        }
    }
}

#[test]
fn the_sidecar_of_the_deployment_page_gets_its_config_and_stays_second() {
    let (page, dir) = (page("docs/deployment.md"), tempfile::tempdir().unwrap());
    let file = |name: &str| {
        blocks(&page)
            .iter()
            .map(|block| block.1)
            .filter(|text| text.starts_with(&format!("# {name}")))
            .collect::<String>()
    };
    let operator = self::page("deploy/sidecar/example/operator.yaml");
    for (name, text) in [
        ("kustomization.yaml", file("kustomization.yaml").replace("path/to/", "")),
        ("sidecar.yaml", file("sidecar.yaml")),
        ("operator.yaml", operator),
        ("metrics.yaml", "spec: {}".into()),
    ] {
        std::fs::write(dir.path().join(name), text).unwrap();
    }
    run(Command::new("cp").arg("-R").arg(root().join("deploy")).arg(dir.path()), "").ok();
    let objects = documents(
        &run(Command::new("kubectl").arg("kustomize").arg(dir.path()), "").ok(),
    );
    let of_kind =
        |kind: &str| objects.iter().find(|object| object["kind"] == kind).unwrap();
    let pod = &of_kind("Deployment")["spec"]["template"]["spec"];
    assert_eq!(list(&pod["containers"]).len(), 2);
    assert_eq!(
        pod["containers"][1]["volumeMounts"][0]["name"],
        pod["volumes"][0]["name"]
    );
    assert_eq!(
        pod["volumes"][0]["configMap"]["name"],
        of_kind("ConfigMap")["metadata"]["name"]
    );
}
