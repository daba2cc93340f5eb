//! Reads Kubernetes objects from files, as JSON such as the API server would send.

use std::io::Read;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Error;
use crate::config::Text;
use crate::kind::Gvk;
use crate::object::{Projection, Value};

pub struct Document {
    /// The file, and the object's number in it.
    pub place: String,
    pub group: String,
    pub version: String,
    pub kind: String,
    pub json: Box<RawValue>,
}

impl Document {
    pub fn parse(&self, projection: &Projection) -> Result<Value<'_>, String> {
        let parsed = projection.parse(self.json.get().as_bytes());
        parsed.map_err(|error| format!("{} cannot be read: {error}", self.place))
    }

    /// The whole object, which must have a name.
    pub fn whole(&self) -> Result<Value<'_>, String> {
        let object = self.parse(&Projection::everything())?;
        if object.meta("name").is_empty() {
            return Err(format!(
                "{} has no `metadata.name`; give it one, in quotes if it is a number",
                self.place
            ));
        }
        Ok(object)
    }

    pub fn gvk(&self) -> Gvk {
        Gvk::new(&self.group, &self.version, &self.kind)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Head {
    api_version: Option<String>,
    kind: Option<String>,
    items: Option<Box<RawValue>>,
}

/// `-`, or no file at all, is standard input. Lists are opened.
pub fn read(files: &[PathBuf]) -> Result<Vec<Document>, Error> {
    let mut documents = Vec::new();
    let standard_input = [PathBuf::from("-")];
    for file in if files.is_empty() { &standard_input } else { files } {
        let (name, bytes) = if *file == standard_input[0] {
            let mut bytes = Vec::new();
            (
                "standard input".into(),
                std::io::stdin().read_to_end(&mut bytes).map(|_| bytes),
            )
        } else if file.is_dir() {
            return Err(format!(
                "{0} is a folder; name its files, as in {0}/*.yaml",
                file.display()
            )
            .into());
        } else {
            (file.display().to_string(), std::fs::read(file))
        };
        let bytes = bytes.map_err(|error| format!("{name}: cannot be read: {error}"))?;
        let text = Text::decode(name, bytes)?;
        let mut found = Vec::new();
        for json in values(&text)?.into_iter().filter(|json| json.get() != "null") {
            open(json, None, &text.name, &mut found)?;
        }
        documents.extend(found);
    }
    Ok(documents)
}

/// JSON values may follow each other with nothing between them, and nest deeper than YAML
/// is read.
fn values(text: &Text) -> Result<Vec<Box<RawValue>>, String> {
    if let Ok(values) =
        serde_json::Deserializer::from_str(&text.content).into_iter().collect()
    {
        return Ok(values);
    }
    let size = text.content.len().max(1 << 20);
    let options = serde_saphyr::options! {
        with_snippet: false,
        budget: serde_saphyr::budget! {
            max_nodes: size, max_events: 2 * size, max_total_scalar_bytes: 4 * size, max_documents: size,
            max_depth: 128, enforce_alias_anchor_ratio: false,
        },
    };
    let values: Vec<serde_json::Value> = serde_saphyr::from_multiple_with_options(
        &text.content,
        options,
    )
    .map_err(|error| {
        format!("{}: this is not valid YAML or JSON: {error}{}", text.name, text.hint())
    })?;
    values
        .iter()
        .map(|value| {
            serde_json::value::to_raw_value(value).map_err(|error| error.to_string())
        })
        .collect()
}

/// The items of a typed list, such as a `PodList`, may leave their kind to `list`.
fn open(
    json: Box<RawValue>,
    list: Option<&Head>,
    file: &str,
    found: &mut Vec<Document>,
) -> Result<(), String> {
    let place = format!("{file}: object {}", found.len() + 1);
    let items = |json: &RawValue| {
        serde_json::from_str::<Option<Vec<Box<RawValue>>>>(json.get()).ok()
    };
    if let (None, Some(items)) = (list, items(&json)) {
        let head = Head { api_version: None, kind: None, items: None };
        return items
            .into_iter()
            .flatten()
            .try_for_each(|item| open(item, Some(&head), file, found));
    }
    let malformed = || {
        let advice = match json.get() {
            text if text.starts_with("\"NAME") => {
                "this is kubectl's table; add `-o yaml`"
            }
            text if text.contains("\"groupVersionKind\"") => {
                "this is a config, which goes after --config"
            }
            _ => "it needs `apiVersion` and `kind`",
        };
        format!("{place} is not a Kubernetes object: {advice}")
    };
    let head: Head = serde_json::from_str(json.get()).map_err(|_| malformed())?;
    let inherited = list
        .and_then(|list| list.kind.as_deref()?.strip_suffix("List"))
        .filter(|kind| !kind.is_empty());
    let kind = head.kind.as_deref().or(inherited).ok_or_else(malformed)?;
    let api_version =
        head.api_version.as_deref().or(list.and_then(|list| list.api_version.as_deref()));
    let is_list = list.is_none() && kind.ends_with("List");
    if let Some(items) = head
        .items
        .as_deref()
        .and_then(items)
        .or((kind == "List").then_some(None))
        .filter(|_| is_list)
    {
        return items
            .into_iter()
            .flatten()
            .try_for_each(|item| open(item, Some(&head), file, found));
    }
    let api_version = api_version.ok_or_else(malformed)?;
    let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
    found.push(Document {
        group: group.into(),
        version: version.into(),
        kind: kind.into(),
        place,
        json,
    });
    Ok(())
}
