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

/// Holds a page to end in this text, from where `start` is.
fn is_generated(name: &str, start: &str, text: &str) {
    let old = page(name);
    let new = format!("{}{start}{text}", old.split_once(start).unwrap().0);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(root().join(name), new).unwrap();
    } else {
        assert!(old == new, "{name} is out of date; run UPDATE_DOCS=1 scripts/test docs");
    }
}

#[test]
fn the_page_of_flags_is_the_help() {
    is_generated("docs/flags.md", "```text\n", &(cli(&["-h"], "").ok() + "```\n"));
}

/// A row for each value, with the comment above it and the examples below it.
#[test]
fn the_page_of_values_is_the_charts_file() {
    let file = page("deploy/chart/values.yaml");
    let (mut path, mut comment) = (Vec::new(), Vec::new());
    let mut rows: Vec<(String, Vec<&str>, Vec<&str>)> = Vec::new();
    for line in file.lines().filter(|line| !line.is_empty()) {
        let text = line.trim_start();
        if let Some(example) = text.strip_prefix("#  ") {
            rows.last_mut().unwrap().2.push(example);
        } else if let Some(words) = text.strip_prefix("# ") {
            comment.push(words);
        } else {
            let (key, default) = text.split_once(':').unwrap();
            path.truncate((line.len() - text.len()) / 2);
            path.push(key);
            let head = match default.trim() {
                "" if comment.is_empty() => continue,
                "" => format!("`{}`", path.join(".")),
                default => format!("`{}: {default}`", path.join(".")),
            };
            rows.push((head, std::mem::take(&mut comment), Vec::new()));
        }
    }
    let mut table = String::new();
    for (head, comment, examples) in rows {
        // Outside a code span, Markdown takes `<` for the start of a tag.
        let spans = comment.join(" ");
        let spans = spans.split('`').zip(["&lt;", "<"].into_iter().cycle());
        let prose =
            Vec::from_iter(spans.map(|(it, less)| it.replace('<', less))).join("`");
        let code = examples.iter().map(|line| format!("<br>`{line}`"));
        table += &format!("| {head} | {prose}{} |\n", String::from_iter(code));
    }
    is_generated("docs/values.md", "|---|---|\n", &table);
}

#[test]
fn the_page_of_the_config_names_every_key() {
    let (page, schema) =
        (page("docs/configuration.md"), page("src/config/reader/schema.rs"));
    let lists =
        schema.split("keys: &[").skip(2).map(|rest| rest.split_once(']').unwrap().0);
    let keys = Vec::from_iter(lists.flat_map(|list| list.split('"').skip(1).step_by(2)));
    let absent = keys.iter().filter(|key| !page.contains(&format!("{key}`")));
    assert!(keys.len() > 50);
    assert_eq!(Vec::from_iter(absent), [&""; 0]);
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
