//! Brings the graph up to date, visiting only the objects that are linked to a change.
//!
//! An object's root is the gravest that its links lead to, if that is at least as grave as
//! itself. Otherwise it is its own root, and so a problem. The members of a cycle share a
//! root. Ties go to the first by namespace and name, so every replica and shard agrees.
//!
//! Apart from retries and gaps in a watch, the result follows from the objects and the
//! time alone, whatever order they came in.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::facts::{Class, Trouble};
use super::graph::{Graph, Node};
use super::id::Id;
use super::lookup::{Lookup, Ties};
use super::{Labels, roots};
use crate::kind::Kind;
use crate::series::Key;

/// For how many seconds a degraded object that is trying again still counts as degraded.
const RETRY: i64 = 600;

/// The work of one [`Graph::settle`], each by the ids of nodes.
#[derive(Default)]
struct Round {
    /// To be looked up again.
    stale: BTreeSet<Id>,
    /// To have their root found again, with all their effects.
    moved: BTreeSet<Id>,
    /// Those whose series may differ.
    changed: BTreeSet<Id>,
    /// Those that have no trouble of their own, and stay only if they are missed.
    vacant: BTreeSet<Id>,
}

impl Graph {
    /// Draws the conclusions from all that it has been told. Returns the objects whose role
    /// or labels may have changed.
    pub fn settle(&mut self, now: i64) -> Vec<(Arc<Kind>, Key)> {
        let (mut round, news) = (Round::default(), self.watched.take_news());
        self.touched.extend(news.subjects);
        let due = self.deadlines.iter().take_while(|(at, _)| *at <= now);
        round.stale.extend(due.map(|(_, id)| *id));
        let retried = round
            .stale
            .iter()
            .filter_map(|id| self.nodes.get(id).filter(|node| node.retry.is_some()));
        let retried =
            Vec::from_iter(retried.map(|node| (node.kind.clone(), node.key.clone())));
        for (kind, key) in news.troubles.into_iter().chain(retried) {
            self.update_trouble(kind, key, now, &mut round);
        }
        loop {
            for subject in BTreeSet::from_iter(std::mem::take(&mut self.touched)) {
                round.stale.extend(self.readers.of(subject));
            }
            if round.stale.is_empty() {
                break;
            }
            for id in std::mem::take(&mut round.stale) {
                self.look_up(id, now, &mut round);
            }
        }
        for id in round.vacant.clone() {
            self.review_vacant(id, now, &mut round);
        }
        self.find_roots(&mut round);
        let changed = round.changed.iter().filter_map(|id| self.nodes.get(id));
        let changed = changed.map(|node| (node.kind.clone(), node.key.clone())).collect();
        for id in round.vacant {
            if self.nodes.get(&id).is_some_and(|node| !node.is_missing) {
                self.nodes.remove(&id);
            }
        }
        if self.nodes.len() < self.nodes.capacity() / 4 {
            self.nodes.shrink_to_fit();
        }
        changed
    }

    /// The objects that those in trouble refer to, and that no watch covers.
    pub fn unseen(&self) -> BTreeSet<(Arc<Kind>, Key)> {
        self.nodes.values().flat_map(|node| Lookup::new(self, 0).unseen(node)).collect()
    }

    fn update_trouble(&mut self, kind: Arc<Kind>, key: Key, now: i64, round: &mut Round) {
        let id = Id::object(&kind, &key);
        let found = self.watched.trouble(&kind, &key, id);
        if found.is_none()
            && self.nodes.get(&id).is_none_or(|node| node.trouble.is_none())
        {
            return;
        }
        let node = self.nodes.entry(id).or_insert_with(|| Node::new(kind, key));
        let mut trouble = found.map(|(trouble, kind, is_ours)| {
            (node.kind, node.is_ours, node.is_missing) = (kind, is_ours, false);
            trouble
        });
        let until = node.retry.take().map_or(now + RETRY, |retry| retry.0);
        let has_failed = !node.is_past
            && node.trouble.as_ref().is_some_and(|old| old.class.is_fault());
        let is_retry = |new: &mut Arc<Trouble>| {
            has_failed
                && now < until
                && matches!(new.class, Class::Progressing | Class::NotObserved)
        };
        if let Some(new) = trouble.take_if(is_retry) {
            node.retry = Some(Box::new((until, new)));
        } else {
            let before = node.failure();
            let old = std::mem::replace(&mut node.trouble, trouble);
            // Others read its class, its run and its owners, but not its words.
            let essence = |it: &Option<Arc<Trouble>>| {
                it.as_deref().map(|it| (it.class, it.run.clone(), it.references.clone()))
            };
            if essence(&old) != essence(&node.trouble) {
                self.touched.push(id);
                round.moved.insert(id);
                before.as_ref().map(|failure| self.failures.remove(failure));
                self.failures.extend(node.failure());
                self.touched.extend(
                    before.into_iter().chain(node.failure()).map(|(series, ..)| series),
                );
            }
        }
        round.stale.insert(id);
        round.changed.insert(id);
    }

    /// Works out again whether a node is past, what its causes are, and whose it is.
    fn look_up(&mut self, id: Id, now: i64, round: &mut Round) {
        let Some(node) = self.nodes.get(&id) else { return };
        let mut lookup = Lookup::new(self, now);
        let (mut is_past, mut ties, mut labels) = (false, Ties::default(), None);
        if let Some(trouble) = &node.trouble {
            node.retry.as_ref().map(|retry| lookup.has_come(retry.0));
            is_past = lookup.is_past(node, trouble);
            ties = if is_past { ties } else { lookup.ties(id, node, trouble) };
            labels = Some(lookup.routing(id, node));
        } else {
            round.vacant.insert(id);
        }
        let Lookup { read, due, .. } = lookup;
        for (kind, key) in ties.missing {
            let missing = Id::object(&kind, &key);
            self.nodes
                .entry(missing)
                .or_insert_with(|| Node::new(kind.clone(), key))
                .kind = kind.clone();
            ties.causes.push(missing);
        }
        ties.causes.retain(|cause| *cause != id);
        if let Some((all, inherited)) = labels {
            self.set_labels(id, all, inherited, round);
        }

        let Some(node) = self.nodes.get_mut(&id) else { return };
        self.readers.update(id, &mut node.read, read);
        self.touched.extend(self.found_under.update(
            id,
            &mut node.found_under,
            ties.found_under,
        ));
        if std::mem::replace(&mut node.is_past, is_past) != is_past {
            self.touched.push(id);
            round.moved.insert(id);
        }
        std::mem::replace(&mut node.due, due)
            .map(|before| self.deadlines.remove(&(before, id)));
        self.deadlines.extend(due.map(|at| (at, id)));
        let mut causes = self.effects.update(id, &mut node.causes, ties.causes);
        round.moved.extend((!causes.is_empty()).then_some(id));
        causes.extend_from_slice(&node.causes);
        causes
            .retain(|cause| self.nodes.get(cause).is_some_and(|it| it.trouble.is_none()));
        round.vacant.extend(causes);
    }

    /// A node with no trouble is missing if any other needs it. Then it is of its
    /// namespace's team, or else of the one that all who need it are of.
    fn review_vacant(&mut self, id: Id, now: i64, round: &mut Round) {
        let Some(node) = self.nodes.get(&id) else { return };
        let referrers =
            || self.effects.of(id).filter_map(|effect| self.nodes.get(&effect));
        let first = referrers().next();
        let mut lookup = Lookup::new(self, now);
        let mut labels = first.map(|_| lookup.routing(id, node).0).unwrap_or_default();
        for label in first.iter().flat_map(|first| &first.labels) {
            if labels.iter().all(|(name, _)| *name != label.0)
                && referrers().all(|it| it.labels.contains(label))
            {
                labels.push(label.clone());
            }
        }
        let (is_missing, read) = (first.is_some(), lookup.read);
        self.set_labels(id, labels, Labels::new(), round);
        let Some(node) = self.nodes.get_mut(&id) else { return };
        self.readers.update(id, &mut node.read, read);
        if std::mem::replace(&mut node.is_missing, is_missing) != is_missing {
            round.moved.insert(id);
        }
        round.changed.insert(id);
    }

    fn set_labels(
        &mut self,
        id: Id,
        mut labels: Labels,
        inherited: Labels,
        round: &mut Round,
    ) {
        let Some(node) = self.nodes.get_mut(&id) else { return };
        // The sort keeps the order of equals, so a default gives way.
        labels.extend_from_slice(&self.settings.routing_defaults);
        labels.sort_by(|a, b| a.0.cmp(&b.0));
        labels.dedup_by(|a, b| a.0 == b.0);
        if (&labels, &inherited) != (&node.labels, &node.inherited) {
            labels.shrink_to_fit();
            (node.labels, node.inherited) = (labels, inherited);
            round.changed.insert(id);
        }
    }

    /// Finds the roots of the nodes that have moved, and of all that lead to them.
    fn find_roots(&mut self, round: &mut Round) {
        let mut affected = Vec::from_iter(round.moved.iter().copied());
        let mut next = 0;
        while let Some(&id) = affected.get(next) {
            affected
                .extend(self.effects.of(id).filter(|effect| round.moved.insert(*effect)));
            next += 1;
        }
        let causes = |id: Id| self.nodes.get(&id).map_or(&[][..], |node| &node.causes);
        for members in roots::components(&affected, causes) {
            let old_roots = Vec::from_iter(
                members
                    .iter()
                    .map(|id| self.nodes.get_mut(id).and_then(|node| node.root.take())),
            );
            let root = self.root_of(&members);
            for (id, old) in members.into_iter().zip(old_roots) {
                self.nodes.entry(id).and_modify(|node| node.root = root);
                if old != root {
                    old.map(|old| {
                        self.nodes.entry(old).and_modify(|node| node.size -= 1)
                    });
                    root.map(|root| {
                        self.nodes.entry(root).and_modify(|node| node.size += 1)
                    });
                    round.changed.extend([Some(id), old, root].into_iter().flatten());
                }
            }
        }
    }

    /// The root of a cycle, or of one node, whose members have none for the moment.
    fn root_of(&self, members: &[Id]) -> Option<Id> {
        let with_node = |id: Id| Some((id, &**self.nodes.get(&id)?));
        let counts = |(_, node): &(Id, &Node)| {
            !node.is_past && (node.trouble.is_some() || node.is_missing)
        };
        let members = || members.iter().copied().filter_map(with_node).filter(counts);
        let own = members().min_by_key(|(_, node)| node.precedence())?;
        let causes = members().flat_map(|(_, node)| &node.causes);
        let beyond = causes.filter_map(|cause| with_node(self.nodes.get(cause)?.root?));
        let beyond = beyond.min_by_key(|(_, node)| node.precedence());
        let is_as_grave =
            |(_, root): &(Id, &Node)| root.class().gravity() >= own.1.class().gravity();
        Some(beyond.filter(is_as_grave).unwrap_or(own).0)
    }
}
