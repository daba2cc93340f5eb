//! `generate`: a config to start from, out of a CRD's printer columns and the schema of its status.

mod crds;
mod fields;
mod json_path;

use std::fmt::Write;

use serde_json::{Value, json};

use super::{Error, print};
pub use crds::{Wanted, from_cluster, from_files};
use fields::{Field, Form};
use json_path::Translation;

pub fn run(crds: &[Wanted]) -> Result<(), Error> {
    if crds.is_empty() {
        return Err("there is no CustomResourceDefinition in the input".to_string().into());
    }
    let mut out = String::from(
        "# A start: keep what you would alert on or graph. To try it on your objects:\n\
         #   kubectl get KIND -A -o yaml | cr-state-metrics render --explain --config THIS_FILE\n\
         kind: CustomResourceStateMetrics\nspec:\n  resources:\n",
    );
    for (crd, version) in crds {
        resource(&mut out, &crd["spec"], version.as_deref())?;
    }
    print([Ok(out)])
}

/// Text from a CRD as a YAML scalar that any reader takes for that text.
fn scalar(text: &str) -> String {
    let plain = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
        && !["true", "false", "null", "yes", "no", "on", "off", "y", "n"]
            .contains(&text.to_lowercase().as_str());
    let printable = text.chars().all(|c| matches!(c, ' '..='~'));
    // JSON leaves some characters bare that YAML does not allow.
    let escape = |c: char| {
        if c.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c) {
            format!("\\u{:04x}", c as u32)
        } else {
            c.into()
        }
    };
    if plain {
        text.into()
    } else if printable && text.contains('"') {
        format!("'{}'", text.replace('\'', "''"))
    } else {
        json!(text).to_string().chars().map(escape).collect()
    }
}

fn list(items: &[String]) -> String {
    format!("[{}]", items.iter().map(|item| scalar(item)).collect::<Vec<_>>().join(", "))
}

fn resource(out: &mut String, spec: &Value, version: Option<&str>) -> Result<(), String> {
    let served = spec["versions"].as_array().into_iter().flatten().filter(|known| known["served"] == true);
    // The preferred version is the one that kubectl gets, and that `--gvk` watches if it names none.
    let rank = |name: &str| (Some(name) == version, kube::core::Version::parse(name).priority());
    let chosen = served.max_by_key(|known| known["name"].as_str().map(rank)).unwrap_or(&Value::Null);
    let names = [&spec["group"], &chosen["name"], &spec["names"]["kind"], &spec["names"]["plural"]]
        .map(Value::as_str);
    let [Some(group), Some(version), Some(kind), Some(plural)] = names else {
        return Err(format!(
            "the CRD of {} needs a group, a kind, a plural and a served version",
            spec["names"]["kind"]
        ));
    };
    let [group_text, version, kind_text, plural] = [group, version, kind, plural].map(scalar);
    let _ = writeln!(
        out,
        "    - groupVersionKind: {{group: {group_text}, version: {version}, kind: {kind_text}}}"
    );
    let _ = writeln!(out, "      resourcePlural: {plural}");
    *out += "      # status.conditions, status.phase, generations, owners, and times of creation and deletion.\n      standardMetrics: true\n";

    let fields = fields::of(chosen);
    for field in &fields {
        if let Form::LeftOut(why) = field.form {
            let _ = writeln!(out, "      # The column {} is left out: {why}.", scalar(&field.name));
        }
    }
    for list in fields::nested_conditions(chosen) {
        let recipe = "docs/configuration.md has an `expr` for a list within a list";
        let _ = writeln!(out, "      # The conditions in status.{} are left out: {recipe}.", scalar(list));
    }
    let metrics = metrics(&fields);
    if !metrics.is_empty() {
        let prefix = prefix(group, kind);
        let _ = writeln!(
            out,
            "      metricNamePrefix: {prefix}\n      labelsFromPath:\n        name: [metadata, name]"
        );
        *out += if spec["scope"] == "Cluster" { "" } else { "        namespace: [metadata, namespace]\n" };
        let _ = write!(out, "      metrics:\n{metrics}");
    }
    Ok(())
}

/// `shop_cart`, but `cluster` rather than `cluster_cluster`.
fn prefix(group: &str, kind: &str) -> String {
    let [project, kind] = [group.split('.').next().unwrap_or_default(), kind].map(fields::snake_case);
    let repeats = format!("{kind}_").starts_with(&format!("{project}_"));
    if repeats { kind } else { format!("{project}_{}", kind.trim_start_matches('_')) }
}

fn metrics(fields: &[Field]) -> String {
    let (mut metrics, mut from_path, mut from_expr) = (String::new(), String::new(), String::new());
    for Field { name, help, source, form } in fields {
        let (key, value, labels) = match source {
            Translation::Path(path) => ("path", list(path), &mut from_path),
            Translation::Expr(expr) => ("expr", scalar(expr), &mut from_expr),
        };
        let each = match form {
            Form::Number => format!(" {{type: Gauge, gauge: {{{key}: {value}}}}}"),
            Form::States(label, states) => format!(
                "\n            type: StateSet\n            stateSet: {{{key}: {value}, labelName: {}, list: {}}}",
                scalar(label),
                list(states)
            ),
            Form::Label => {
                let _ = writeln!(labels, "            {}: {value}", scalar(name));
                continue;
            }
            Form::LeftOut(_) => continue,
        };
        let (name, help) = (scalar(name), scalar(help));
        let _ = writeln!(metrics, "        - name: {name}\n          help: {help}\n          each:{each}");
    }
    let labels: String = [("labelsFromPath", from_path), ("labelsFromExpr", from_expr)]
        .map(|(key, labels)| if labels.is_empty() { labels } else { format!("          {key}:\n{labels}") })
        .concat();
    if !labels.is_empty() {
        metrics += "        - name: columns\n          help: The text that kubectl get shows.\n";
        metrics += &labels;
        metrics +=
            "          each: {type: Info, info: {path: [metadata, name], labelsFromPath: {name: []}}}\n";
    }
    metrics
}
