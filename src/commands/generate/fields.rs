//! Which of a CRD's fields are worth serving, and as what.

use serde_json::Value;

use super::json_path;
use super::json_path::{Segment, Translation};
use crate::series::KIND_LABELS;

/// How far into the status fields are looked for.
const MAX_DEPTH: usize = 4;

/// Words that mark a field as prose, which would make a new series at every change.
const FREE_TEXT: [&str; 10] = [
    "message",
    "msg",
    "description",
    "error",
    "errors",
    "details",
    "detail",
    "summary",
    "comment",
    "note",
];

/// Words that mark text which changes with every release or run.
const FAST_CHANGING: [&str; 16] = [
    "revision",
    "commit",
    "sha",
    "hash",
    "digest",
    "checksum",
    "image",
    "tag",
    "version",
    "generation",
    "time",
    "last",
    "latest",
    "duration",
    "progress",
    "uid",
];

/// Labels that the generated config already has.
const TAKEN: [&str; 5] =
    ["name", "namespace", KIND_LABELS[0], KIND_LABELS[1], KIND_LABELS[2]];

/// The metrics that hold the columns' text.
pub const COLUMNS: &str = "columns";
pub const CHANGING_COLUMNS: &str = "changing_columns";

pub struct Field {
    /// Of the metric, the label, or the column that is left out.
    pub name: String,
    pub help: String,
    pub source: Translation,
    pub role: Role,
}

impl Field {
    pub fn is_left_out(&self) -> bool {
        matches!(self.role, Role::LeftOut(_))
    }
}

/// What a field becomes in the config.
#[derive(PartialEq)]
pub enum Role {
    Number,
    /// The label, and its values.
    States(String, Vec<String>),
    /// Text, and whether it changes fast.
    Label(bool),
    LeftOut(&'static str),
}

/// For one of a CRD's versions: its printer columns, then its status.
pub fn of(version: &Value) -> Vec<Field> {
    let schema = &version["schema"]["openAPIV3Schema"];
    let columns = items(&version["additionalPrinterColumns"]);
    let mut found: Vec<Field> =
        columns.map(|column| from_column(column, schema)).collect();
    walk(&schema["properties"]["status"], &["status".into()], &mut found);
    let mut fields: Vec<Field> = Vec::new();
    for mut field in found {
        let is_new = field.is_left_out()
            || fields.iter().all(|known| known.source != field.source);
        let (stem, mut number) = (field.name.clone(), 1);
        while !field.is_left_out() && is_taken(&field.name, &fields) {
            number += 1;
            field.name = format!("{stem}_{number}");
        }
        fields.extend(is_new.then_some(field));
    }
    fields
}

fn is_taken(name: &str, fields: &[Field]) -> bool {
    [COLUMNS, CHANGING_COLUMNS].contains(&name)
        || fields.iter().any(|known| known.name == name)
}

/// Whether the CRD says nothing of what its status holds.
pub fn lacks_schema(version: &Value) -> bool {
    let schema = &version["schema"]["openAPIV3Schema"];
    let status = &schema["properties"]["status"];
    let is_open = |schema: &Value| {
        schema.is_null() || schema["x-kubernetes-preserve-unknown-fields"] == true
    };
    if status.is_null() { is_open(schema) } else { status["properties"].is_null() }
}

/// The lists in the status whose elements have conditions of their own, as in Gateway
/// API.
pub fn nested_conditions(version: &Value) -> impl Iterator<Item = &str> {
    let status = &version["schema"]["openAPIV3Schema"]["properties"]["status"];
    let has_conditions =
        |list: &Value| list["items"]["properties"]["conditions"].is_object();
    properties(status).filter(move |(_, it)| has_conditions(it)).map(|(name, _)| &**name)
}

/// Those of a list, and none of anything else.
pub fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn from_column(column: &Value, schema: &Value) -> Field {
    let title = text(&column["name"]);
    let left_out = |why| Field {
        name: title.into(),
        help: String::new(),
        source: Translation::Path(Vec::new()),
        role: Role::LeftOut(why),
    };
    let segments = json_path::parse(text(&column["jsonPath"])).unwrap_or_default();
    let names: Vec<&str> = segments.iter().filter_map(Segment::field).collect();
    let (Some(source), Some(first), Some(last)) =
        (json_path::source(&segments), names.first(), names.last())
    else {
        return left_out("its JSONPath needs an `expr` of your own");
    };
    if names == ["metadata", "creationTimestamp"] {
        return left_out("kube_customresource_created has it");
    }
    let schema = segments.iter().fold(schema, |schema, segment| match segment.field() {
        Some(name) => {
            schema["properties"].get(name).unwrap_or(&schema["additionalProperties"])
        }
        None => &schema["items"],
    });
    // A path through a list has no name of its own to offer.
    let selects = names.len() < segments.len();
    let name = if selects { format!("{first} {title}") } else { names.join(" ") };
    let help =
        [&column["description"], &schema["description"]].into_iter().find_map(sentence);
    let help = help.unwrap_or_else(|| format!("The column {title}."));
    let is_number =
        ["integer", "number", "boolean", "date"].contains(&text(&column["type"]));
    match role(schema, last).or(is_number.then_some(Role::Number)) {
        Some(Role::States(..)) | None if selects || !schema["enum"].is_array() => {
            let words = snake_case(&format!("{title} {last}"));
            if words.split('_').any(|word| FREE_TEXT.contains(&word))
                || schema["maxLength"].as_u64() > Some(2048)
            {
                return left_out("it is free text");
            }
            let changes_fast = words.split('_').any(|word| FAST_CHANGING.contains(&word));
            // A title in another script leaves nothing to make a name of.
            let has_letters = title.contains(|c: char| c.is_ascii_alphanumeric());
            let name = label(if has_letters { title } else { last });
            Field { name, help, source, role: Role::Label(changes_fast) }
        }
        role => {
            let role = role.unwrap_or(Role::Label(false));
            Field { name: snake_case(&name), help, source, role }
        }
    }
}

fn walk(schema: &Value, path: &[String], found: &mut Vec<Field>) {
    let role = path.last().and_then(|name| role(schema, name));
    if let Some(role) = role.filter(|_| path != ["status", "observedGeneration"]) {
        let help = sentence(&schema["description"])
            .unwrap_or_else(|| format!("The field {}.", path.join(".")));
        let source = Translation::Path(path.to_vec());
        found.push(Field { name: snake_case(&path.join(" ")), help, source, role });
    }
    for (key, field) in properties(schema).filter(|_| path.len() < MAX_DEPTH) {
        walk(field, &[path, std::slice::from_ref(key)].concat(), found);
    }
}

fn role(schema: &Value, name: &str) -> Option<Role> {
    let states: Vec<String> =
        items(&schema["enum"]).filter_map(Value::as_str).map(String::from).collect();
    let is_number = ["integer", "number", "boolean"].contains(&text(&schema["type"]))
        || schema["format"] == "date-time"
        || (schema["x-kubernetes-int-or-string"] == true
            && text(&schema["pattern"]).contains("KMGTPE"));
    if states.is_empty() {
        is_number.then_some(Role::Number)
    } else {
        Some(Role::States(label(name), states))
    }
}

fn label(text: &str) -> String {
    let name = snake_case(text);
    if TAKEN.contains(&name.as_str()) { format!("own_{name}") } else { name }
}

fn sentence(description: &Value) -> Option<String> {
    let words = description.as_str()?.split_whitespace().collect::<Vec<_>>().join(" ");
    words.split_inclusive(". ").next().map(|first| first.trim_end().into())
}

/// A valid name for a metric or a label: `lastHTTPError` is `last_http_error`.
pub fn snake_case(text: &str) -> String {
    let mut spaced = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let follows_word =
            before.ends_with(|b: char| b.is_ascii_lowercase() || b.is_ascii_digit());
        let ends_acronym = before.ends_with(|b: char| b.is_ascii_uppercase())
            && after.bytes().take_while(u8::is_ascii_lowercase).count() > 1;
        spaced.extend(
            (c.is_ascii_uppercase() && (follows_word || ends_acronym)).then_some(' '),
        );
        spaced.push(if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
    }
    let name = spaced.split_whitespace().collect::<Vec<_>>().join("_");
    match name.chars().next() {
        None => "field".into(),
        Some('0'..='9') => format!("_{name}"),
        Some(_) => name,
    }
}
