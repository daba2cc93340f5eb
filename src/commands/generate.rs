//! `generate`: a config to start from, out of a CRD's printer columns and the schema of
//! its status.

mod crds;
mod fields;
mod json_path;

use std::fmt::Write;

use serde_json::{Value, json};

use super::{Error, print, say};
use crate::config::Sources;
pub use crds::{Wanted, from_cluster, from_files};
use fields::{CHANGING_COLUMNS, COLUMNS, Field, Form};
use json_path::Translation;

pub fn run(crds: &[Wanted]) -> Result<(), Error> {
    if crds.is_empty() {
        return Err("there is no CustomResourceDefinition in the input"
            .to_string()
            .into());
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
    let served = spec["versions"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|known| known["served"] == true);
    // The preferred version is the one that kubectl gets, and that `--gvk` watches if it
    // names none.
    let rank =
        |name: &str| (Some(name) == version, kube::core::Version::parse(name).priority());
    let chosen = served
        .max_by_key(|known| known["name"].as_str().map(rank))
        .unwrap_or(&Value::Null);
    let names = [
        &spec["group"],
        &chosen["name"],
        &spec["names"]["kind"],
        &spec["names"]["plural"],
    ]
    .map(Value::as_str);
    let [Some(group), Some(version), Some(kind), Some(plural)] = names else {
        return Err(format!(
            "the CRD of {} needs a group, a kind, a plural and a served version",
            spec["names"]["kind"]
        ));
    };
    let [group_text, version, kind_text, plural] =
        [group, version, kind, plural].map(scalar);
    let _ = writeln!(
        out,
        "    - groupVersionKind: {{group: {group_text}, version: {version}, kind: {kind_text}}}"
    );
    let _ = writeln!(out, "      resourcePlural: {plural}");
    *out += "      # status.conditions, status.phase, generations, owners, and times of creation and deletion.\n      standardMetrics: true\n";

    if fields::lacks_schema(chosen) {
        let what = "has no schema for its status, so only its printer columns are read";
        let _ = writeln!(out, "      # This CRD {what}.");
        say(format_args!(
            "{kind_text} {what}; add metrics for the fields that its objects have"
        ));
    }
    let mut fields = fields::of(chosen);
    // What `validate` would complain of is left out, whatever a CRD holds.
    for field in fields.iter_mut().filter(|field| !matches!(field.form, Form::LeftOut(_)))
    {
        let entry = format!(
            "    - gvk: g.io/K\n{}",
            metrics_of_kind(group, kind, true, std::slice::from_ref(field))
        );
        let sources = Sources {
            inline: vec![format!("spec:\n  resources:\n{entry}")],
            limit: 1 << 20,
            ..Sources::default()
        };
        if !sources.load().is_ok_and(|config| config.warnings.is_empty()) {
            field.form = Form::LeftOut("it needs a name or a path of your own");
        }
    }
    for field in &fields {
        if let Form::LeftOut(why) = field.form {
            let _ = writeln!(
                out,
                "      # The column {} is left out: {why}.",
                scalar(&field.name)
            );
        }
    }
    for list in fields::nested_conditions(chosen) {
        let recipe = "docs/configuration.md has an `expr` for a list within a list";
        let _ = writeln!(
            out,
            "      # The conditions in status.{} are left out: {recipe}.",
            scalar(list)
        );
    }
    *out += &metrics_of_kind(group, kind, spec["scope"] != "Cluster", &fields);
    Ok(())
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
    format!(
        "      metricNamePrefix: {}\n{labels}      metrics:\n{metrics}",
        scalar(&prefix(group, kind))
    )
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
        let each = match &field.form {
            Form::Number => format!(" {{type: Gauge, gauge: {{{key}: {value}}}}}"),
            Form::States(label, states) => format!(
                "\n            type: StateSet\n            stateSet: {{{key}: {value}, labelName: {}, list: {}}}",
                scalar(label),
                list(states)
            ),
            Form::Label(_) | Form::LeftOut(_) => continue,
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
    metrics
        + &columns(
            fields,
            true,
            CHANGING_COLUMNS,
            "The text that changes with every release or run.",
        )
}

/// A metric with the text of the columns that change fast, or of the others. Empty if
/// there are none.
fn columns(fields: &[Field], changes_fast: bool, name: &str, help: &str) -> String {
    let mut labels = String::new();
    for wanted in ["Path", "Expr"] {
        let mut head = format!("          labelsFrom{wanted}:\n");
        for field in fields.iter().filter(|field| field.form == Form::Label(changes_fast))
        {
            let (key, value) = source_of(field);
            if key == wanted {
                let _ = writeln!(
                    labels,
                    "{}            {}: {value}",
                    std::mem::take(&mut head),
                    scalar(&field.name)
                );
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
