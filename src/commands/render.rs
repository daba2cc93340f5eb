//! `render`: what would be served for the objects in some files, through the server's rules and registry.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::documents::{self, Document};
use super::{Error, print, say};
use crate::config::{Config, Kinds, Resource, Sources, Version, guess_plural};
use crate::kind::{Gvk, Kind};
use crate::registry::{Encoding, Registry, TableId};
use crate::rules::{Options, Projection, Rules, Value};
use crate::series::Format;

/// A group, version and kind, whether it has namespaces, and which entries of the config apply.
type Table<'a> = ([&'a str; 3], bool, Vec<usize>);

pub async fn run(
    sources: &Sources,
    options: &Options,
    files: &[PathBuf],
    explain: bool,
) -> Result<(), Error> {
    let configured = !(sources.kinds.is_empty() && sources.paths.is_empty() && sources.inline.is_empty());
    let config = configured.then(|| sources.load()).transpose()?;
    config.iter().flat_map(|config| &config.warnings).for_each(say);

    let documents = documents::read(files)?;
    let registry = Arc::new(Registry::default());
    let mut store = registry.write().await;
    let mut tables: BTreeMap<Table, (Rules, TableId)> = BTreeMap::new();
    let mut findings: BTreeMap<(&str, String), bool> = BTreeMap::new();
    for document in &documents {
        let Document { place, group, version, kind, json } = document;
        let parse = |projection: &Projection| {
            projection
                .parse(json.get().as_bytes())
                .map_err(|error| format!("{place} cannot be read: {error}"))
        };
        let whole = parse(&Projection::everything())?;
        if whole.meta("name").is_empty() {
            return Err(
                format!("{place} has no `metadata.name`; give it one, in quotes if it is a number").into()
            );
        }
        let (name, namespaced) =
            (format!("{kind} {}", whole.display_name()), !whole.meta("namespace").is_empty());
        let chosen = config.as_ref().map(|config| entries(config, document, &whole));
        if let Some(config) = config.as_ref().filter(|_| chosen.as_ref().is_some_and(Vec::is_empty)) {
            if let Some(wanted) = other_version(config, document) {
                findings.insert(
                    (kind, format!("a series, since the config has {wanted} and these are {version}")),
                    false,
                );
            }
            if explain {
                say(format_args!("{name}: no resource in the config selects this {group}/{version} object"));
            }
            continue;
        }
        let key = ([group.as_str(), version, kind], namespaced, chosen.unwrap_or_default());
        let (rules, table) = tables.entry(key).or_insert_with_key(|(_, _, chosen)| {
            let rules = compile(config.as_ref(), chosen, document, namespaced, options);
            let table = store.create(rules.layout().clone(), None);
            store.show(table);
            (rules, table)
        });
        let mut object = parse(rules.projection())?;
        rules.complete(&mut object);
        let mut said = Vec::new();
        let row = rules.evaluate(&object, &mut |problem| said.push(problem.to_string()));
        for (what, found) in rules.findings(&object) {
            *findings.entry((kind, what)).or_default() |= found;
        }
        let reasons = if explain { rules.explain(&object) } else { Vec::new() };
        said.extend(reasons.into_iter().map(|(family, why)| format!("{family} has no sample: {why}")));
        said.into_iter().collect::<BTreeSet<_>>().iter().for_each(|line| say(format_args!("{name}: {line}")));
        if store.table(*table).is_some_and(|table| !table.put(object.key(), row, 0).added) {
            say(format_args!("{place}: {name} is there twice; the later counts"));
        }
    }
    drop(store);

    registry.publish().await;
    let (snapshot, _) = registry.fresh().await;
    for table in snapshot.tables.iter().filter(|table| table.repeated_series > 0) {
        let (kind, count) = (&table.layout.origin.kind, table.repeated_series);
        say(format_args!(
            "{kind}: {count} series are left out, since another object has them; label them by name and namespace"
        ));
    }
    findings.retain(|_, found| !*found);
    findings.keys().for_each(|(kind, what)| say(format_args!("{kind}: no object gives {what}")));
    if snapshot.families.is_empty() && !explain {
        say(if documents.is_empty() {
            "the input holds no object"
        } else {
            "no series; --explain tells why"
        });
    }
    print(snapshot.body(Format::Text, Encoding::Identity, None))
}

/// The entries that the API server would send the object for.
fn entries(config: &Config, document: &Document, object: &Value) -> Vec<usize> {
    let Document { group, version, kind, .. } = document;
    let text = |value: &Value| value.label().ok().filter(|_| !value.is_null()).map(String::from);
    let label = |key: &str| text(object.field("metadata").field("labels").field(key));
    let field = |path: &str| Some(text(path.split('.').fold(object, Value::field)).unwrap_or_default());
    let namespace = object.meta("namespace");
    let applies = |entry: &Resource| {
        let scope = entry.namespaces.as_ref().or(config.namespaces.as_ref());
        entry.kinds.matches(group, version, kind, &guess_plural(kind))
            && scope.is_none_or(|scope| namespace.is_empty() || scope.contains(namespace))
            && entry.label_selector.matches(label)
            && entry.field_selector.matches(field)
    };
    (0..config.resources.len()).filter(|&at| applies(&config.resources[at])).collect()
}

/// The version at which the config has the object's kind, if it has it at others only.
fn other_version<'c>(
    config: &'c Config,
    Document { group, version, kind, .. }: &Document,
) -> Option<&'c str> {
    let has = |kinds: &Kinds, version: &str| kinds.matches(group, version, kind, &guess_plural(kind));
    let mut all = config.resources.iter().map(|entry| &entry.kinds);
    let missed = !all.clone().any(|kinds| has(kinds, version));
    all.find(|kinds| missed && has(kinds, kinds.parts()[1])).map(|kinds| kinds.parts()[1])
}

fn compile(
    config: Option<&Config>,
    chosen: &[usize],
    document: &Document,
    namespaced: bool,
    options: &Options,
) -> Rules {
    let Document { group, version, kind, .. } = document;
    let any = Kinds { group: group.clone(), version: Version::All, kind: None, lenient: false };
    let entries: Vec<Arc<Resource>> = match config {
        Some(config) => chosen.iter().map(|&at| config.resources[at].clone()).collect(),
        None => vec![Arc::new(Resource::standard(any))],
    };
    let plural = entries.iter().find_map(|entry| entry.plural.clone()).unwrap_or_else(|| guess_plural(kind));
    Rules::compile(&Kind { gvk: Gvk::new(group, version, kind), plural, namespaced }, &entries, options)
}
