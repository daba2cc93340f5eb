//! `generate`: a config to start from, out of a CRD's printer columns and the schema of its status.

mod fields;

use std::fmt::Write;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Error, documents, print};
use crate::config::Kinds;
use crate::watch::Catalog;
use fields::{Field, Form};

/// A CRD, and the version of it that was asked for, if one was.
pub type Wanted = (Value, Option<String>);

pub fn from_files(files: &[PathBuf]) -> Result<Vec<Wanted>, Error> {
    let crds =
        documents::read(files)?.into_iter().filter(|document| document.kind == "CustomResourceDefinition");
    let parse = |crd: documents::Document| match serde_json::from_str(crd.json.get()) {
        Ok(_) if crd.version != "v1" => {
            Err(format!("{}: only CRDs of apiextensions.k8s.io/v1 are read", crd.place))
        }
        Ok(value) => Ok((value, None)),
        Err(error) => Err(format!("{} cannot be read: {error}", crd.place)),
    };
    Ok(crds.map(parse).collect::<Result<_, _>>()?)
}

pub async fn from_cluster(client: kube::Client, wanted: &[Kinds]) -> Result<Vec<Wanted>, Error> {
    let catalog = Catalog::of(client.clone())
        .await
        .map_err(|why| Error::Failed(format!("cannot ask the cluster: {why}")))?;
    let mut crds = Vec::new();
    for kinds in wanted {
        let found = catalog.select(kinds);
        if found.is_empty() {
            return Err(Error::Failed(format!("the cluster does not serve {kinds}")));
        }
        for kind in found {
            let request = kube::core::Request::new("/apis/apiextensions.k8s.io/v1/customresourcedefinitions");
            let crd = async {
                client
                    .request(
                        request
                            .get(&kind.resource(), &Default::default())
                            .map_err(kube::Error::BuildRequest)?,
                    )
                    .await
            };
            let crd = crd.await.map_err(|error| {
                let why = if let kube::Error::Api(status) = &error {
                    status.message.clone()
                } else {
                    error.to_string()
                };
                Error::Failed(format!("cannot read the CRD of {}: {why}", kind.gvk))
            })?;
            crds.push((crd, Some(kind.gvk.version.clone())));
        }
    }
    Ok(crds)
}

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
    // JSON leaves some characters bare that YAML does not allow.
    let escape = |c: char| {
        if c.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c) {
            format!("\\u{:04x}", c as u32)
        } else {
            c.into()
        }
    };
    if plain { text.into() } else { json!(text).to_string().chars().map(escape).collect() }
}

fn list(items: &[String]) -> String {
    format!("[{}]", items.iter().map(|item| scalar(item)).collect::<Vec<_>>().join(", "))
}

fn resource(out: &mut String, spec: &Value, version: Option<&str>) -> Result<(), String> {
    let served =
        spec["versions"].as_array().into_iter().flatten().rev().filter(|known| known["served"] == true);
    let chosen = served
        .max_by_key(|known| (known["name"].as_str() == version, known["storage"] == true))
        .unwrap_or(&Value::Null);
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
    *out += "      # Conditions, phase, generations, owners, and times of creation and deletion.\n      standardMetrics: true\n";

    let fields = fields::of(chosen);
    for field in &fields {
        if let Form::LeftOut(why) = field.form {
            let _ = writeln!(out, "      # The column {} is left out: {why}.", scalar(&field.name));
        }
    }
    let (mut metrics, mut labels) = (String::new(), String::new());
    for Field { name, help, path, form } in &fields {
        let path = list(path);
        let each = match form {
            Form::Number => format!("{{type: Gauge, gauge: {{path: {path}}}}}"),
            Form::States(label, states) => {
                format!(
                    "\n            type: StateSet\n            stateSet: {{path: {path}, labelName: {}, list: {}}}",
                    scalar(label),
                    list(states)
                )
            }
            Form::Label => {
                let _ = writeln!(labels, "            {}: {path}", scalar(name));
                continue;
            }
            Form::LeftOut(_) => continue,
        };
        let each = format!("each: {each}").replace(": \n", ":\n");
        let _ = writeln!(
            metrics,
            "        - name: {}\n          help: {}\n          {each}",
            scalar(name),
            scalar(help)
        );
    }
    if !labels.is_empty() {
        metrics += "        - name: columns\n          help: The text that kubectl get shows.\n          labelsFromPath:\n";
        metrics += &(labels
            + "          each: {type: Info, info: {path: [metadata, name], labelsFromPath: {name: []}}}\n");
    }
    if !metrics.is_empty() {
        let prefix = fields::snake_case(&format!("{} {kind}", group.split('.').next().unwrap_or_default()));
        let _ = writeln!(
            out,
            "      metricNamePrefix: {prefix}\n      labelsFromPath:\n        name: [metadata, name]"
        );
        *out += if spec["scope"] == "Cluster" { "" } else { "        namespace: [metadata, namespace]\n" };
        let _ = write!(out, "      metrics:\n{metrics}");
    }
    Ok(())
}
