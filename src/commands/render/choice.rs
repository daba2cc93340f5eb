//! Which entries of the config apply to an object in a file: those that the API server would send it for.

use std::sync::Arc;

use crate::catalog::{self, Catalog};
use crate::commands::documents::Document;
use crate::config::{Config, Known, Resource, Version};
use crate::kind::{Gvk, Kind};
use crate::rules::Value;

/// The kinds that the CRDs among the documents define.
pub fn defined_kinds(documents: &[Document]) -> Catalog {
    let mut catalog = Catalog::default();
    for document in documents.iter().filter(|document| document.kind == "CustomResourceDefinition") {
        for known in catalog::of_crd(&serde_json::from_str(document.json.get()).unwrap_or_default()) {
            catalog.add(Arc::new(known));
        }
    }
    catalog
}

/// What is known of an object's kind: from the first catalog that has it, or else from its name.
pub fn known(catalogs: &[Catalog], gvk: Gvk, namespaced: bool) -> Known {
    if let Some(known) = catalogs.iter().find_map(|catalog| catalog.get(&gvk)) {
        return Known { kind: Kind { namespaced, ..known.kind.clone() }, ..(**known).clone() };
    }
    let plural = catalog::built_in(&gvk).map_or_else(|| catalog::guess_plural(&gvk.kind), |kind| kind.plural);
    Known { kind: Kind { gvk, plural, namespaced }, aliases: Vec::new(), categories: Vec::new() }
}

/// The numbers of the entries that apply.
pub fn entries(config: &Config, known: &Known, object: &Value) -> Vec<usize> {
    let text = |value: &Value| value.label().ok().filter(|_| !value.is_null()).map(String::from);
    let label = |key: &str| text(object.field("metadata").field("labels").field(key));
    let field = |path: &str| Some(text(path.split('.').fold(object, Value::field)).unwrap_or_default());
    let namespace = object.meta("namespace");
    let applies = |entry: &Resource| {
        let scope = entry.namespaces.as_ref().or(config.namespaces.as_ref());
        names(entry, known)
            && scope.is_none_or(|scope| namespace.is_empty() || scope.contains(namespace))
            && entry.label_selector.matches(label)
            && entry.field_selector.matches(field)
    };
    (0..config.resources.len()).filter(|&at| applies(&config.resources[at])).collect()
}

fn names(entry: &Resource, known: &Known) -> bool {
    entry.kinds.matches_either_reading(known) && !entry.excludes(known)
}

/// The version at which the config has the object's kind, if it has it at others only.
pub fn other_version<'c>(config: &'c Config, known: &Known) -> Option<&'c str> {
    if config.resources.iter().any(|entry| names(entry, known)) {
        return None;
    }
    config.resources.iter().find_map(|entry| {
        let Version::Named(version) = &entry.kinds.version else { return None };
        let mut other = known.clone();
        other.kind.gvk.version.clone_from(version);
        names(entry, &other).then_some(version.as_str())
    })
}
