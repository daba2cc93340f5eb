//! Works out, for one object in trouble, whether it is past, which others may be its cause,
//! and whose it is.
//!
//! A [`Lookup`] notes every subject that it reads, so the graph knows when to ask again.

use std::sync::Arc;

use super::Labels;
use super::facts::Trouble;
use super::graph::{Graph, Node};
use super::id::{Id, Subject};
use super::watched::Presence;
use crate::health::{Reference, Tie, WaitsFor};
use crate::kind::{self, Kind};
use crate::series::Key;

/// How many makers are asked for an object's routing labels, and how far up a run may be
/// that a failed object is a step of.
const MAX_MAKERS: usize = 16;
const MAX_OWNERS: usize = 4;

/// A failed run takes in the earlier ones of its series once it is this many seconds old.
/// If it did so at once, a series that fails every few minutes would never have one
/// problem for long enough to raise an alert.
const SETTLED: i64 = 3600;

pub struct Lookup<'g> {
    graph: &'g Graph,
    now: i64,
    pub read: Vec<Id>,
    /// When time alone may change the answers.
    pub due: Option<i64>,
}

/// Where a reference leads.
struct Target<'g> {
    id: Id,
    /// `None` if the cluster is not known to have it.
    kind: Option<&'g Arc<Kind>>,
    key: Key,
}

/// An object's place among the others.
#[derive(Default)]
pub struct Ties {
    /// The objects in trouble that may be its cause.
    pub causes: Vec<Id>,
    /// Those that it needs, and that do not exist.
    pub missing: Vec<(Arc<Kind>, Key)>,
    /// The subjects under which others look for it.
    pub found_under: Vec<Id>,
}

impl<'g> Lookup<'g> {
    pub fn new(graph: &'g Graph, now: i64) -> Self {
        Self { graph, now, read: Vec::new(), due: None }
    }

    fn note(&mut self, subject: Subject) -> Id {
        let id = Id::of(subject);
        self.read.push(id);
        id
    }

    /// Whether this moment has come. If not, the answers are due again then.
    pub fn has_come(&mut self, moment: i64) -> bool {
        if self.now < moment {
            self.due = Some(self.due.map_or(moment, |due| due.min(moment)));
        }
        self.now >= moment
    }

    /// The kind that an object of `from` means. Without a group it is the one of its own
    /// vendor, or else Kubernetes' own, or else the only one of that name.
    fn resolve(&mut self, from: &Kind, reference: &Reference) -> Option<&'g Arc<Kind>> {
        let mut named = |name: String| {
            self.note(Subject::KindsNamed(&name));
            self.graph.kinds.get(&name).map_or(&[][..], Vec::as_slice)
        };
        let mut kinds = named(reference.kind.to_lowercase());
        if reference.tie == Tie::Implied && kinds.is_empty() {
            // In `compute.cnrm.cloud.google.com`, a `networkRef` names a ComputeNetwork.
            let service = from.gvk.group.split('.').next().unwrap_or_default();
            kinds = named(format!("{service}{}", reference.kind.to_lowercase()));
        }
        if let Some(group) = &reference.group {
            return kinds.iter().find(|kind| kind.gvk.group == **group);
        }
        let kinship = |kind: &Kind| {
            let labels = kind.gvk.group.rsplit('.').zip(from.gvk.group.rsplit('.'));
            match labels.take_while(|(theirs, ours)| theirs == ours).count() {
                _ if kind.gvk.group == from.gvk.group => Some(usize::MAX),
                shared @ 2.. => Some(shared),
                _ if reference.tie == Tie::Implied => None,
                _ => Some(kind::is_built_in(&kind.gvk.group).into()),
            }
        };
        let nearest = kinds.iter().filter_map(|kind| kinship(kind)).max()?;
        let mut candidates = kinds.iter().filter(|kind| kinship(kind) == Some(nearest));
        candidates.next().filter(|_| candidates.next().is_none())
    }

    fn locate(&mut self, from: &Kind, reference: &Reference) -> Target<'g> {
        let kind = self.resolve(from, reference);
        let key = match kind {
            Some(kind) if !kind.namespaced => Key::new("", reference.key.name()),
            _ => reference.key.clone(),
        };
        let (group, name) = match kind {
            Some(kind) => (&*kind.gvk.group, &*kind.gvk.kind),
            None => (reference.group.as_deref().unwrap_or_default(), &*reference.kind),
        };
        Target { id: Id::of(Subject::Object { group, kind: name, key: &key }), kind, key }
    }

    /// What an object refers to that may be its cause or its maker, and that no watch covers.
    pub fn unseen(&mut self, node: &Node) -> Vec<(Arc<Kind>, Key)> {
        let wants_makers = self.graph.settings.routing_labels > 0;
        let references = node.trouble.iter().flat_map(|trouble| &trouble.references);
        let targets = references.filter(|it| {
            it.tie != Tie::Provides && (it.tie != Tie::Maker || wants_makers)
        });
        let unseen = targets.filter_map(|reference| {
            let Target { id, kind, key } = self.locate(&node.kind, reference);
            let kind = kind.filter(|kind| {
                self.graph.watched.presence(kind, &key, id).0 == Presence::Unknown
            })?;
            Some((kind.clone(), key))
        });
        unseen.collect()
    }

    /// An object that is in trouble, past or not.
    fn troubled(&mut self, id: Id) -> Option<(&'g Node, &'g Trouble)> {
        self.read.push(id);
        let node = self.graph.nodes.get(&id)?;
        Some((node, node.trouble.as_deref()?))
    }

    /// The objects in trouble that are found under a subject. None of them is past.
    fn all_under(&mut self, subject: Subject) -> impl Iterator<Item = Id> + use<'g> {
        self.graph.found_under.of(self.note(subject))
    }

    /// Whether it is a failed run that no longer matters, or a step of one.
    pub fn is_past(&mut self, mut node: &'g Node, mut trouble: &'g Trouble) -> bool {
        for _ in 0..MAX_OWNERS {
            if !trouble.class.is_fault() {
                break;
            }
            let is_over = trouble.run.as_ref().is_some_and(|run| match &run.series {
                None => self
                    .has_come(run.ended.saturating_add(self.graph.settings.past_after)),
                Some(name) => {
                    let series = Id::series(&node.kind, &node.key, name);
                    self.read.push(series);
                    self.note(Subject::KindsNamed(&node.kind.gvk.kind.to_lowercase()));
                    self.graph.watched.last_success(
                        &node.kind,
                        node.key.namespace(),
                        series,
                    ) > Some(run.started)
                }
            });
            if is_over {
                return true;
            }
            let mut owners = trouble.references.iter().filter(|it| it.tie == Tie::Owner);
            let Some(owner) = owners.find_map(|owner| {
                let id = self.locate(&node.kind, owner).id;
                self.troubled(id)
            }) else {
                break;
            };
            (node, trouble) = owner;
        }
        false
    }

    /// Of an object that is not past.
    pub fn ties(&mut self, id: Id, node: &Node, trouble: &Trouble) -> Ties {
        let mut ties = Ties::default();
        let mut makes = vec![id];
        for reference in &trouble.references {
            let target = self.locate(&node.kind, reference);
            match reference.tie {
                Tie::Needs | Tie::Implied | Tie::Manages => {
                    self.depend(reference.tie, target, &mut ties)
                }
                Tie::Provides => {
                    ties.found_under.push(Id::of(Subject::Providing(target.id)));
                    makes.push(target.id);
                }
                Tie::Maker => ties.found_under.push(Id::of(Subject::MarkedBy(target.id))),
                // An object that needs its owner, as a Backup needs its Cluster, is no part
                // of that.
                Tie::Owner
                    if trouble
                        .references
                        .iter()
                        .any(|it| it.tie <= Tie::Implied && it.is_like(reference)) => {}
                Tie::Owner => {
                    ties.found_under.push(Id::of(Subject::OwnedBy(target.id)));
                    // An owner that is worse off is what holds it up.
                    let is_graver = |(owner, theirs): (&Node, &Trouble)| {
                        !owner.is_past && theirs.class.gravity() > trouble.class.gravity()
                    };
                    ties.causes.extend(
                        self.troubled(target.id)
                            .is_some_and(is_graver)
                            .then_some(target.id),
                    );
                }
            }
        }
        if trouble.waits_for != WaitsFor::Nothing {
            ties.causes.extend(self.all_under(Subject::OwnedBy(id)));
        }
        for maker in
            makes.into_iter().filter(|_| trouble.waits_for == WaitsFor::OwnedAndMarked)
        {
            ties.causes.extend(self.all_under(Subject::MarkedBy(maker)));
        }
        ties.causes.extend(self.later_failure(node, trouble));
        ties
    }

    fn depend(&mut self, tie: Tie, Target { id, kind, key }: Target, ties: &mut Ties) {
        if kind.is_none() && tie == Tie::Implied {
            return;
        }
        let before = ties.causes.len();
        ties.causes
            .extend(self.troubled(id).filter(|(node, _)| !node.is_past).map(|_| id));
        ties.causes.extend(self.all_under(Subject::Providing(id)));
        // A cluster-scoped object that names no namespace may mean any.
        let is_placed =
            |kind: &&Arc<Kind>| !kind.namespaced || !key.namespace().is_empty();
        let Some(kind) = kind
            .filter(is_placed)
            .filter(|_| tie == Tie::Needs && ties.causes.len() == before)
        else {
            return;
        };
        let is_served = self.graph.nodes.get(&id).is_some_and(|node| node.is_missing);
        match self.graph.watched.presence(kind, &key, id) {
            (Presence::Absent, Some(kind)) => ties.missing.push((kind.clone(), key)),
            // A gap in the watch makes nothing missing, but neither does it end a problem.
            (Presence::WasAbsent, Some(kind)) if is_served => {
                ties.missing.push((kind.clone(), key))
            }
            _ => {}
        }
    }

    /// The newest failed run of its series, if that is settled and later than this one.
    fn later_failure(&mut self, node: &Node, trouble: &Trouble) -> Option<Id> {
        let run = trouble.run.as_ref()?;
        let series = Id::series(&node.kind, &node.key, run.series.as_ref()?);
        let from = |started: i64| (series, started, Key::default());
        let (failures, recent) = (&self.graph.failures, self.now - SETTLED + 1);
        if let Some((_, started, _)) = failures.range(from(recent)..from(i64::MAX)).next()
        {
            self.has_come(started + SETTLED);
        }
        let (_, started, key) =
            failures.range(from(i64::MIN)..from(recent)).next_back()?;
        let id = Id::object(&node.kind, key);
        self.troubled(id)
            .filter(|(later, _)| *started > run.started && !later.is_past)
            .map(|_| id)
    }

    /// An object's routing labels: its own, its namespace's, and then those of whatever
    /// made it, in the same order. The second are those that it has only from a maker.
    pub fn routing(&mut self, id: Id, node: &'g Node) -> (Labels, Labels) {
        let (mut all, mut inherited) = (Labels::new(), Labels::new());
        let mut open = vec![Target { id, kind: Some(&node.kind), key: node.key.clone() }];
        for asked in 0..MAX_MAKERS {
            let Some(Target { id, kind, key }) =
                open.pop().filter(|_| all.len() < self.graph.settings.routing_labels)
            else {
                break;
            };
            self.read.push(id);
            let origin = kind.and_then(|kind| self.graph.watched.origin(kind, &key, id));
            let namespace = origin.map_or(key.namespace(), |origin| &origin.namespace);
            self.note(Subject::Namespace(namespace));
            let of_namespace = self.graph.labels_of(namespace);
            for label in
                origin.iter().flat_map(|origin| &origin.labels).chain(of_namespace)
            {
                if all.iter().all(|(name, _)| *name != label.0) {
                    all.push(label.clone());
                    inherited.extend((asked > 0).then(|| label.clone()));
                }
            }
            if let Some((kind, origin)) = kind.zip(origin) {
                self.note(Subject::KindsNamed(&kind.gvk.kind.to_lowercase()));
                open.extend(
                    origin.makers.iter().rev().map(|maker| self.locate(kind, maker)),
                );
            }
        }
        (all, inherited)
    }
}
