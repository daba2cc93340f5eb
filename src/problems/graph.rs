//! The objects in trouble, the links among them, and the root cause of each.
//!
//! It is told what the watches see, and what it says holds as of the last
//! [`Graph::settle`].

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::sync::Arc;

use super::Labels;
use super::facts::{Class, Trouble};
use super::id::{Id, Subject};
use super::watched::Watched;
use crate::kind::Kind;
use crate::rules::Options;
use crate::series::Key;

#[derive(Clone, Default)]
pub struct Settings {
    /// How many routing labels there are.
    pub routing_labels: usize,
    pub routing_defaults: Labels,
    /// The seconds after which a failed run that belongs to no series is past.
    pub past_after: i64,
}

impl Settings {
    pub fn of(options: &Options) -> Self {
        Self {
            routing_labels: options.routing_labels.len(),
            routing_defaults: options.routing_defaults.clone(),
            past_after: options.past_after.as_secs().try_into().unwrap_or(i64::MAX),
        }
    }
}

#[derive(Default)]
pub struct Graph {
    pub watched: Watched,
    pub(super) settings: Settings,
    /// All that the cluster has, watched or not, by name in lower case.
    pub(super) kinds: BTreeMap<String, Vec<Arc<Kind>>>,
    /// The routing labels of those that have any.
    namespaces: BTreeMap<String, Labels>,
    pub(super) nodes: HashMap<Id, Box<Node>>,
    /// The failed runs by series and start.
    pub(super) failures: BTreeSet<(Id, i64, Key)>,
    /// From a subject to the nodes that are found under it, and to those that have read it.
    pub(super) found_under: Index,
    pub(super) readers: Index,
    /// From a node to those that have it among their causes.
    pub(super) effects: Index,
    pub(super) deadlines: BTreeSet<(i64, Id)>,
    /// The subjects that have changed since their readers were last told.
    pub(super) touched: Vec<Id>,
}

/// An object that is in trouble, or is missing.
pub struct Node {
    pub kind: Arc<Kind>,
    pub key: Key,
    /// Whether it is of this shard. A missing object is of none in particular.
    pub is_ours: bool,
    /// With the defaults.
    pub labels: Labels,
    /// Those of its labels that it has from what made it.
    pub inherited: Labels,
    pub(super) trouble: Option<Arc<Trouble>>,
    pub(super) is_missing: bool,
    pub(super) is_past: bool,
    /// While it tries again: until when its last failure stands, and how it is now.
    pub(super) retry: Option<Box<(i64, Arc<Trouble>)>>,
    pub(super) causes: Box<[Id]>,
    pub(super) found_under: Box<[Id]>,
    pub(super) read: Box<[Id]>,
    pub(super) due: Option<i64>,
    /// `None` if it is past, or on its way out of the graph.
    pub(super) root: Option<Id>,
    /// How many objects in trouble have it as their root.
    pub(super) size: u32,
}

/// What an object is among the problems.
pub enum Role<'g> {
    /// With the number of objects that it stands for.
    Cause(u32),
    Effect(&'g Node),
    Past,
}

/// A cause, and its effects in order of kind, namespace and name.
pub struct Problem<'g> {
    pub cause: &'g Node,
    pub size: u32,
    pub effects: Vec<&'g Node>,
}

impl Problem<'_> {
    /// As in `40 Certificate, 12 Gateway`, the most first.
    pub fn effects_by_kind(&self) -> String {
        let mut kinds = Vec::from_iter(
            self.effects.chunk_by(|a, b| a.kind.gvk.kind == b.kind.gvk.kind),
        );
        kinds.sort_by_key(|nodes| Reverse(nodes.len()));
        Vec::from_iter(
            kinds
                .iter()
                .map(|nodes| format!("{} {}", nodes.len(), nodes[0].kind.gvk.kind)),
        )
        .join(", ")
    }
}

/// Pairs of ids, by the first.
#[derive(Default)]
pub struct Index(BTreeSet<(Id, Id)>);

impl Index {
    pub fn of(&self, first: Id) -> impl Iterator<Item = Id> + use<'_> {
        self.0
            .range((first, Id::LEAST)..=(first, Id::GREATEST))
            .map(|(_, second)| *second)
    }

    /// Pairs `second` with `new` in place of `old`. Returns those that are in only one of
    /// the two.
    pub(super) fn update(
        &mut self,
        second: Id,
        old: &mut Box<[Id]>,
        mut new: Vec<Id>,
    ) -> Vec<Id> {
        new.sort();
        new.dedup();
        let lacks = |sorted: &[Id], id: &Id| sorted.binary_search(id).is_err();
        let mut changes =
            Vec::from_iter(old.iter().copied().filter(|id| lacks(&new, id)));
        changes.iter().for_each(|first| _ = self.0.remove(&(*first, second)));
        for first in new.iter().filter(|id| lacks(old, id)) {
            self.0.insert((*first, second));
            changes.push(*first);
        }
        *old = new.into();
        changes
    }
}

impl Node {
    pub(super) fn new(kind: Arc<Kind>, key: Key) -> Box<Self> {
        let (is_ours, labels, inherited, trouble, is_missing, is_past, retry) =
            Default::default();
        let (causes, found_under, read, due, root, size) = Default::default();
        Box::new(Self {
            kind,
            key,
            is_ours,
            labels,
            inherited,
            trouble,
            is_missing,
            is_past,
            retry,
            causes,
            found_under,
            read,
            due,
            root,
            size,
        })
    }

    pub fn class(&self) -> Class {
        self.trouble.as_ref().map_or(Class::Missing, |trouble| trouble.class)
    }

    pub fn is_missing(&self) -> bool {
        self.is_missing
    }

    pub fn reason(&self) -> &str {
        self.trouble.as_ref().map_or("NotFound", |trouble| &trouble.reason)
    }

    /// The start of what the object says about it.
    pub fn message(&self) -> &str {
        self.trouble
            .as_ref()
            .map_or("it is referred to, but does not exist", |trouble| &trouble.message)
    }

    /// In Unix seconds, if the object says.
    pub fn since(&self) -> Option<i64> {
        self.trouble.as_ref()?.since
    }

    /// The better root sorts first.
    pub(super) fn precedence(&self) -> impl Ord + use<'_> {
        (
            Reverse(self.class().gravity()),
            &self.key,
            &self.kind.gvk.group,
            &self.kind.gvk.kind,
        )
    }

    pub(super) fn failure(&self) -> Option<(Id, i64, Key)> {
        let run = self.trouble.as_ref()?.run.as_ref()?;
        Some((
            Id::series(&self.kind, &self.key, run.series.as_ref()?),
            run.started,
            self.key.clone(),
        ))
    }
}

impl Graph {
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// Sets the kinds that references can mean. Of a kind's versions, any will do.
    pub fn set_kinds<'k>(&mut self, all: impl Iterator<Item = &'k Kind>) {
        let mut kinds: BTreeMap<String, Vec<Arc<Kind>>> = BTreeMap::new();
        for kind in all {
            let named = kinds
                .entry(kind.gvk.kind.to_lowercase())
                .or_insert_with(|| Vec::with_capacity(1));
            if named.iter().all(|other| other.gvk.group != kind.gvk.group) {
                named.push(Arc::new(kind.clone()));
            }
        }
        let differs = |name: &&String| self.kinds.get(*name) != kinds.get(*name);
        let names = self.kinds.keys().chain(kinds.keys()).filter(differs);
        self.touched.extend(names.map(|name| Id::of(Subject::KindsNamed(name))));
        self.kinds = kinds;
    }

    /// Sets the routing labels that a namespace passes on.
    pub fn set_namespace(&mut self, name: &str, labels: Labels) {
        if self.namespaces.remove(name).unwrap_or_default() != labels {
            self.touched.push(Id::of(Subject::Namespace(name)));
        }
        self.namespaces.extend((!labels.is_empty()).then(|| (name.into(), labels)));
    }

    /// The routing labels that a namespace passes on.
    pub fn labels_of(&self, namespace: &str) -> &Labels {
        static NONE: Labels = Labels::new();
        self.namespaces.get(namespace).unwrap_or(&NONE)
    }

    /// When [`Graph::settle`] will have work although nothing changes.
    pub fn next_deadline(&self) -> Option<i64> {
        self.deadlines.first().map(|(at, _)| *at)
    }

    /// An object that is in trouble or missing, and its role.
    pub fn get(&self, kind: &Kind, key: &Key) -> Option<(&Node, Role<'_>)> {
        let id = Id::object(kind, key);
        let node = self.nodes.get(&id)?;
        let role = match node.root {
            None => Role::Past,
            Some(root) if root == id => {
                Role::Cause(node.size - u32::from(node.is_missing))
            }
            Some(root) => Role::Effect(self.nodes.get(&root)?),
        };
        // A missing object whose referrers all have a cause that sorts before it stands for none.
        (!matches!(role, Role::Cause(0))).then_some((node, role))
    }

    /// Those of all shards, the largest first, but what is only progressing last.
    pub fn problems(&self) -> Vec<Problem<'_>> {
        let mut effects: HashMap<Id, Vec<&Node>> = HashMap::new();
        for (id, node) in &self.nodes {
            if let Some(root) = node.root {
                effects.entry(root).or_default().extend((root != *id).then_some(&**node));
            }
        }
        let mut problems = Vec::new();
        for (root, mut effects) in effects {
            let Some(cause) = self.nodes.get(&root) else { continue };
            effects.sort_by_key(|node| {
                (&node.kind.gvk.kind, &node.kind.gvk.group, &node.key)
            });
            let size = cause.size - u32::from(cause.is_missing);
            problems.extend((size > 0).then_some(Problem { cause, size, effects }));
        }
        problems.sort_by_key(|it| {
            (
                it.cause.class() == Class::Progressing,
                Reverse(it.size),
                it.cause.precedence(),
            )
        });
        problems
    }

    /// A cause's effects, each with its distance from it, and after the one that it is nearest
    /// to on the way there.
    pub fn tree(&self, cause: &Node) -> Vec<(usize, &Node)> {
        let root = Id::object(&cause.kind, &cause.key);
        let (mut children, mut open) =
            (HashMap::from([(root, Vec::new())]), VecDeque::from([root]));
        while let Some(id) = open.pop_front() {
            let effects = self
                .effects
                .of(id)
                .filter_map(|effect| Some((effect, &**self.nodes.get(&effect)?)));
            let mut own = Vec::from_iter(effects.filter(|(id, node)| {
                node.root == Some(root) && !children.contains_key(id)
            }));
            own.sort_by_key(|(_, node)| (&node.kind.gvk.kind, &node.key));
            open.extend(own.iter().map(|(id, _)| *id));
            children.extend(own.iter().map(|(id, _)| (*id, Vec::new())));
            children.insert(id, own);
        }
        let (mut tree, mut open) = (Vec::new(), vec![(0, root, None)]);
        while let Some((depth, id, node)) = open.pop() {
            tree.extend(node.map(|node| (depth, node)));
            let below = children.remove(&id).into_iter().flatten().rev();
            open.extend(below.map(|(id, node)| (depth + 1, id, Some(node))));
        }
        tree
    }

    /// All the objects that are in trouble or missing.
    pub fn all(&self) -> impl Iterator<Item = (Arc<Kind>, Key)> {
        self.nodes.values().map(|node| (node.kind.clone(), node.key.clone()))
    }

    #[cfg(test)]
    pub fn size(&self) -> usize {
        self.nodes.len()
            + self.readers.0.len()
            + self.effects.0.len()
            + self.found_under.0.len()
    }
}
