//! Reads documents and their resources. A mistake is noted and reading goes on, so that
//! one run finds all.

pub mod aggregate;
pub mod entry_kinds;
pub mod health;
pub mod lint;
pub mod metric;
pub mod schema;
pub mod set;
pub mod wrapper;
pub mod yaml;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt::Display;
use std::sync::Arc;

use super::diagnostic::{Diagnostic, Position};
use super::form::Forms;
use super::kinds::is_api_name;
use super::{
    Config, Kinds, Metric, Namespace, Origin, Resource, Scope, Selector, Text, scope,
    selector,
};
use schema::Block;
use yaml::{Node, Value};

/// No more than this many errors, and as many warnings, are kept for one source.
const MAX_NOTES: usize = 200;

#[derive(Default)]
pub struct Reader {
    pub config: Config,
    /// What `--exclude-gvk` names.
    pub excluded: Vec<Kinds>,
    /// That of the text which is being read.
    pub origin: Origin,
    pub notes: Vec<Diagnostic>,
    /// The first help text of each family.
    pub helps: BTreeMap<String, String>,
    pub known_metrics: HashSet<Arc<Metric>>,
    /// By team, with `None` for the platform.
    pub forms: BTreeMap<Option<Namespace>, Forms>,
    /// The bytes and the patterns of the expressions in the MetricSet that is being read.
    pub spent: (usize, usize),
    /// The same for its terms.
    pub terms: usize,
    known_resources: HashSet<Arc<Resource>>,
    /// Those of the text that is being read.
    warnings: BTreeSet<(Position, String)>,
    errors: BTreeSet<(Position, String)>,
}

/// A map whose keys have been checked.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a Node);

impl<'a> Fields<'a> {
    /// A null is the same as no key.
    pub fn get(self, key: &str) -> Option<&'a Node> {
        self.0.get(key).filter(|node| !node.is_null())
    }

    /// Where the value is, or else where it is missing.
    pub fn at(self, key: &str) -> Position {
        self.get(key).unwrap_or(self.0).at
    }
}

impl Reader {
    /// Adds a text's documents to the config, and its mistakes to the notes.
    pub fn read(&mut self, text: &Text, limit: usize) {
        match yaml::parse(&text.content, limit) {
            Ok(documents) => {
                for document in &documents {
                    let outer = self.origin.clone();
                    self.origin = self.set_origin(document).unwrap_or(outer.clone());
                    self.document(document);
                    self.origin = outer;
                }
            }
            Err((at, problem)) => self.error(at, format!("{problem}{}", text.hint())),
        }
        let first = self.notes.len();
        for (found, is_error) in [(&mut self.warnings, false), (&mut self.errors, true)] {
            for (at, message) in std::mem::take(found) {
                let source = text.name.clone();
                self.notes.push(Diagnostic { source, at: Some(at), is_error, message });
            }
        }
        self.notes[first..].sort_by_key(|note| note.at);
    }

    /// Notes a mistake that makes the config invalid.
    pub fn error(&mut self, at: Position, message: impl Display) {
        if self.errors.len() < MAX_NOTES {
            self.errors.insert((at, message.to_string()));
        }
    }

    /// Notes something that is valid, but hardly what was meant.
    pub fn warn(&mut self, at: Position, message: impl Display) {
        if self.warnings.len() < MAX_NOTES {
            self.warnings.insert((at, message.to_string()));
        }
    }

    /// The value, or else `None` with the error noted.
    pub fn ok<T>(&mut self, at: Position, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|why| self.error(at, why)).ok()
    }

    /// A node as a map, with a warning for each key that `block` does not have.
    pub fn fields<'a>(&mut self, node: &'a Node, block: &Block) -> Option<Fields<'a>> {
        if !matches!(node.value, Value::Map(_)) {
            let (name, key) = (block.name, block.keys[0]);
            self.error(
                node.at,
                format!("{name} must be a map, with keys such as `{key}`"),
            );
            return None;
        }
        // A top-level key that starts with `x-` or `.` is the usual home of anchors.
        let holds_anchors = |key: &str| {
            block.name == schema::TOP.name
                && (key.starts_with("x-") || key.starts_with('.'))
        };
        for entry in
            node.entries().iter().filter(|entry| !block.keys.contains(&&*entry.key))
        {
            if !holds_anchors(&entry.key) && self.warnings.len() < MAX_NOTES {
                let segments = node.get("path").map(Node::items).unwrap_or_default();
                let path: Vec<String> =
                    segments.iter().filter_map(Node::as_str).map(String::from).collect();
                self.warn(entry.at, block.unknown(&entry.key, &path));
            }
        }
        Some(Fields(node))
    }

    /// Any scalar is text, as it was spelled.
    pub fn scalar<'a>(&mut self, node: &'a Node, what: &str) -> Option<&'a str> {
        if matches!(node.value, Value::List(_) | Value::Map(_)) {
            let advice = "put it in quotes if it starts with `[` or `{`";
            self.error(node.at, format!("{what} must be text; {advice}"));
        }
        self.check_spelling(node, what);
        node.as_str()
    }

    /// A key's text, if it has one.
    pub fn text<'a>(&mut self, fields: Fields<'a>, key: &str) -> Option<&'a str> {
        self.scalar(fields.get(key)?, &format!("`{key}`"))
    }

    /// A boolean. `choices` are all the values that the key may have, for the message.
    pub fn flag(&mut self, fields: Fields, key: &str, choices: &str) -> bool {
        let word =
            fields.get(key).map(|node| node.as_str().unwrap_or_default().to_lowercase());
        match word.as_deref() {
            Some("true" | "yes" | "y" | "on") => return true,
            None | Some("false" | "no" | "n" | "off") => {}
            Some(_) => self.error(fields.at(key), format!("`{key}` must be {choices}")),
        }
        false
    }

    /// The items that are not null.
    pub fn list<'a>(&mut self, fields: Fields<'a>, key: &str) -> Vec<&'a Node> {
        let Some(node) = fields.get(key) else { return Vec::new() };
        if !matches!(node.value, Value::List(_)) {
            self.error(
                node.at,
                format!("`{key}` must be a list; start each item with `- `"),
            );
        }
        node.items().iter().filter(|item| !item.is_null()).collect()
    }

    fn document(&mut self, document: &Node) {
        if let Some((at, message)) =
            wrapper::recognize(document).filter(|_| !self.origin.is_a_set())
        {
            return self.error(at, message);
        }
        let Some(top) = self.fields(document, &schema::TOP) else { return };
        let Some(spec) = top.get("spec") else {
            return self.warn(
                document.at,
                "this document has no `spec.resources`, so it adds nothing",
            );
        };
        let Some(spec) = self.fields(spec, &schema::SPEC) else { return };
        // A set's namespaces are for its own entries, where those of files add up.
        let mut scope = self.scope(spec);
        if !self.origin.is_a_set() {
            let both = self.config.namespaces.take().into_iter().chain(scope.take());
            self.config.namespaces = both.reduce(Scope::union);
        }
        self.ignore(spec);
        for node in self.list(spec, "resources") {
            let Some(mut resource) = self.resource(node) else { continue };
            resource.namespaces = resource.namespaces.or(scope.clone());
            if let Origin::Team(namespace) = self.origin.clone() {
                resource = self.confine(Fields(node), resource, &namespace);
            }
            self.add(resource);
        }
    }

    /// Adds an entry, with the exclusions of the command line, unless the config has it
    /// already.
    pub fn add(&mut self, mut resource: Resource) {
        if resource.may_exclude() {
            resource.excluded.extend_from_slice(&self.excluded);
        }
        let resource = Arc::new(resource);
        if self.known_resources.insert(resource.clone()) {
            self.config.resources.push(resource);
        }
    }

    fn scope(&mut self, fields: Fields) -> Option<Scope> {
        let node = fields.get("namespaces")?;
        let items = self.list(fields, "namespaces");
        if items.is_empty() && matches!(node.value, Value::List(_)) {
            self.error(node.at, scope::Error::Empty);
        }
        let (mut names, mut all) = (BTreeSet::new(), None);
        for item in &items {
            match self.scalar(item, "a namespace") {
                Some("") => all = Some(item.at),
                Some(name) => names.extend(self.ok(item.at, name.parse::<Namespace>())),
                None => {}
            }
        }
        if let Some(at) = all.filter(|_| !names.is_empty()) {
            self.warn(
                at,
                "\"\" means the whole cluster, so the other namespaces add nothing; remove it or them",
            );
        }
        Some(if all.is_some() { Scope::All } else { Scope::Only(names) })
    }

    fn selector(
        &mut self,
        fields: Fields,
        key: &str,
        check: fn(&str) -> Result<Selector, selector::Error>,
    ) -> Selector {
        let checked = check(self.text(fields, key).unwrap_or_default());
        self.ok(fields.at(key), checked).unwrap_or_default()
    }

    fn resource(&mut self, node: &Node) -> Option<Resource> {
        let fields = self.fields(node, &schema::RESOURCE)?;
        let kinds = self.kinds(fields);
        let (standard_metrics, mode) = self.standard_metrics(fields);
        if !standard_metrics
            && fields.get("health").or(fields.get("links")).is_none()
            && self.list(fields, "metrics").is_empty()
        {
            self.warn(
                node.at,
                "this resource gives no series; add `metrics` or `standardMetrics: true`",
            );
        }
        let condition = self.of_object(fields, "where");
        let metrics = self.metrics(fields, condition.as_ref());
        let plural = self.text(fields, "resourcePlural");
        Some(Resource {
            origin: self.origin.clone(),
            plural: plural.filter(|plural| is_api_name(plural)).map(String::from),
            namespaces: self.scope(fields),
            label_selector: self.selector(fields, "labelSelector", Selector::labels),
            field_selector: self.selector(fields, "fieldSelector", Selector::fields),
            condition,
            standard_metrics,
            mode,
            health: self.health(fields),
            metrics,
            excluded: self.exclusions(fields, kinds.as_ref()),
            kinds: kinds?,
        })
    }
}
