//! `generate`: a config to start from, out of a CRD's printer columns and the schema of
//! its status. Whatever a CRD holds, `validate` finds no fault with the metrics.

mod crds;
mod fields;
mod json_path;

use std::fmt::Write;

use serde_json::{Value, json};

use super::{Error, print, say};
use crate::config::Sources;
pub use crds::{ChosenCrd, from_cluster, from_files};
use fields::{CHANGING_COLUMNS, COLUMNS, Field, Role};
use json_path::Translation;

/// Why the input cannot be generated from.
#[derive(Debug, thiserror::Error)]
pub enum CrdError {
    #[error("there is no CustomResourceDefinition in the input")]
    Missing,
    #[error("{0} cannot be read: {1}")]
    Unreadable(String, serde_json::Error),
    #[error("{0}: only CRDs of apiextensions.k8s.io/v1 are read")]
    ApiVersion(String),
    #[error("the CRD of {0} needs a group, a kind, a plural and a served version")]
    Incomplete(Value),
}

/// Prints a config with a resource for each CRD.
pub fn run(crds: &[ChosenCrd]) -> Result<(), Error> {
    if crds.is_empty() {
        return Err(CrdError::Missing.into());
    }
    let mut out = String::from(
        "# A start: keep what you would alert on or graph. To try it on your objects:\n\
         #   kubectl get KIND -A -o yaml | cr-state-metrics render --explain --config THIS_FILE\n\
         kind: CustomResourceStateMetrics\nspec:\n  resources:\n",
    );
    for (crd, version) in crds {
        out += &resource(&crd["spec"], version.as_deref())?;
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

fn resource(spec: &Value, version: Option<&str>) -> Result<String, CrdError> {
    let served = fields::items(&spec["versions"]).filter(|known| known["served"] == true);
    // The preferred version is the one that kubectl gets, and that `--gvk` watches if it
    // names none.
    let rank =
        |name: &str| (Some(name) == version, kube::core::Version::parse(name).priority());
    let chosen = served
        .max_by_key(|known| known["name"].as_str().map(rank))
        .unwrap_or(&Value::Null);
    let names = &spec["names"];
    let parts = [&spec["group"], &chosen["name"], &names["kind"], &names["plural"]];
    let [Some(group), Some(version), Some(kind), Some(plural)] = parts.map(Value::as_str)
    else {
        return Err(CrdError::Incomplete(names["kind"].clone()));
    };
    let [group_text, version, kind_text, plural] =
        [group, version, kind, plural].map(scalar);
    let mut out = format!(
        "    - groupVersionKind: {{group: {group_text}, version: {version}, kind: {kind_text}}}\n      resourcePlural: {plural}\n"
    );
    out += "      # status.conditions, status.phase, generations, owners, and times of creation and deletion.\n      standardMetrics: true\n";

    if fields::lacks_schema(chosen) {
        let what = "has no schema for its status, so only its printer columns are read";
        let _ = writeln!(out, "      # This CRD {what}.");
        say(format_args!(
            "{kind_text} {what}; add metrics for the fields that its objects have"
        ));
    }
    let mut fields = fields::of(chosen);
    for field in &mut fields {
        if !field.is_left_out() && !is_valid(group, kind, field) {
            field.role = Role::LeftOut("it needs a name or a path of your own");
        }
        if let Role::LeftOut(why) = field.role {
            let name = scalar(&field.name);
            let _ = writeln!(out, "      # The column {name} is left out: {why}.");
        }
    }
    for list in fields::nested_conditions(chosen).map(scalar) {
        let recipe = "docs/configuration.md has an `expr` for a list within a list";
        out +=
            &format!("      # The conditions in status.{list} are left out: {recipe}.\n");
    }
    Ok(out + &metrics_of_kind(group, kind, spec["scope"] != "Cluster", &fields))
}

/// Whether `validate` would take a field's metric without a warning.
fn is_valid(group: &str, kind: &str, field: &Field) -> bool {
    let metrics = metrics_of_kind(group, kind, true, std::slice::from_ref(field));
    let inline = vec![format!("spec:\n  resources:\n    - gvk: g.io/K\n{metrics}")];
    let sources = Sources { inline, limit: 1 << 20, ..Sources::default() };
    sources.load().is_ok_and(|config| config.warnings.is_empty())
}

/// The keys of a resource for these fields' metrics, or nothing if they give none.
fn metrics_of_kind(
    group: &str,
    kind: &str,
    namespaced: bool,
    fields: &[Field],
) -> String {
    let metrics = metrics(fields);
    if metrics.is_empty() {
        return metrics;
    }
    let namespace =
        if namespaced { "        namespace: [metadata, namespace]\n" } else { "" };
    let labels =
        format!("      labelsFromPath:\n        name: [metadata, name]\n{namespace}");
    let prefix = scalar(&prefix(group, kind));
    format!("      metricNamePrefix: {prefix}\n{labels}      metrics:\n{metrics}")
}

/// `shop_cart`, but `cluster` rather than `cluster_cluster`.
fn prefix(group: &str, kind: &str) -> String {
    let [project, kind] =
        [group.split('.').next().unwrap_or_default(), kind].map(fields::snake_case);
    let repeats = format!("{kind}_").starts_with(&format!("{project}_"));
    if repeats { kind } else { format!("{project}_{}", kind.trim_start_matches('_')) }
}

/// The key that reads a field, without `labelsFrom`, and its value.
fn source_of(field: &Field) -> (&'static str, String) {
    match &field.source {
        Translation::Path(path) => ("Path", list(path)),
        Translation::Expr(expr) => ("Expr", scalar(expr)),
    }
}

fn metrics(fields: &[Field]) -> String {
    let mut metrics = String::new();
    for field in fields {
        let (key, value) = source_of(field);
        let key = key.to_lowercase();
        let each = match &field.role {
            Role::Number => format!(" {{type: Gauge, gauge: {{{key}: {value}}}}}"),
            Role::States(label, states) => format!(
                "\n            type: StateSet\n            stateSet: {{{key}: {value}, labelName: {}, list: {}}}",
                scalar(label),
                list(states)
            ),
            Role::Label(_) | Role::LeftOut(_) => continue,
        };
        let (name, help) = (scalar(&field.name), scalar(&field.help));
        let _ = writeln!(
            metrics,
            "        - name: {name}\n          help: {help}\n          each:{each}"
        );
    }
    metrics += &columns(fields, false, COLUMNS, "The text that kubectl get shows.");
    // Each change of such text makes a new series, which would restart an alert on the
    // others.
    let help = "The text that changes with every release or run.";
    metrics + &columns(fields, true, CHANGING_COLUMNS, help)
}

/// A metric with the text of the columns that change fast, or of the others. Empty if
/// there are none.
fn columns(fields: &[Field], changes_fast: bool, name: &str, help: &str) -> String {
    let mut labels = String::new();
    for wanted in ["Path", "Expr"] {
        let mut head = format!("          labelsFrom{wanted}:\n");
        for field in fields.iter().filter(|field| field.role == Role::Label(changes_fast))
        {
            let (key, value) = source_of(field);
            if key == wanted {
                labels += &std::mem::take(&mut head);
                let _ = writeln!(labels, "            {}: {value}", scalar(&field.name));
            }
        }
    }
    if labels.is_empty() {
        return labels;
    }
    let each =
        "each: {type: Info, info: {path: [metadata, name], labelsFromPath: {name: []}}}";
    format!("        - name: {name}\n          help: {help}\n{labels}          {each}\n")
}
