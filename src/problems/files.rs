//! The problems among objects that were read from files, as if each kind had been listed.
//!
//! Files do not say what was left out of them. So an object counts as missing only if they
//! have others of its kind, and others in its namespace.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::facts::Facts;
use super::graph::{Graph, Settings};
use super::watched::Coverage;
use crate::kind::Kind;
use crate::object::Value;
use crate::rules::Options;
use crate::series::Key;

pub struct Files<'o> {
    options: &'o Options,
    graph: Graph,
    objects: BTreeMap<Kind, Vec<(Key, Facts)>>,
    /// The kinds of which some objects are not looked at.
    partial: BTreeSet<Kind>,
    namespaces: BTreeSet<String>,
}

impl<'o> Files<'o> {
    pub fn new(options: &'o Options) -> Self {
        let (objects, partial, namespaces) = Default::default();
        Self {
            options,
            graph: Graph::new(Settings::of(options)),
            objects,
            partial,
            namespaces,
        }
    }

    /// Adds an object, which has no facts if it is not one that would be watched.
    pub fn add(&mut self, kind: &Kind, object: &Value, facts: Option<Facts>) {
        if self.options.inherit_from_namespace
            && kind.gvk.group.is_empty()
            && kind.gvk.kind == "Namespace"
        {
            self.graph
                .set_namespace(object.meta("name"), self.options.routing_of(object));
        }
        self.namespaces.insert(object.meta("namespace").into());
        match facts {
            Some(facts) => {
                self.objects.entry(kind.clone()).or_default().push((object.key(), facts))
            }
            None => drop(self.partial.insert(kind.clone())),
        }
    }

    /// The graph, yet to be settled. Unless `are_listings`, nothing is missing.
    pub fn finish(self, are_listings: bool) -> Graph {
        let Self { mut graph, objects, partial, namespaces, .. } = self;
        let namespaces = Arc::new(namespaces);
        graph.set_kinds(objects.keys().chain(&partial));
        for (kind, objects) in objects {
            let is_whole = are_listings && !partial.contains(&kind);
            let coverage = if is_whole {
                Coverage::Only(namespaces.clone())
            } else {
                Coverage::Some
            };
            let watch = graph.watched.add(kind, None, coverage);
            for (key, facts) in objects {
                graph.watched.put(watch, &key, Some(facts));
            }
            graph.watched.end_list(watch);
        }
        graph
    }
}
