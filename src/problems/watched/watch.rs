//! What one watch has seen. From the end of its first list, each change is noted as news.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Coverage, News};
use crate::dense::DenseMap;
use crate::health::Health;
use crate::kind::Kind;
use crate::problems::facts::{Facts, Origin, Trouble};
use crate::problems::id::{Id, Subject};
use crate::series::Key;

pub struct Watch {
    pub kind: Arc<Kind>,
    pub coverage: Coverage,
    pub is_listed: bool,
    pub is_live: bool,
    pub objects: DenseMap<Object>,
    /// How many of them have a status that says how they are.
    pub reported: usize,
    pub troubles: BTreeMap<Id, (Key, Arc<Trouble>)>,
    /// The memory of those, with what the graph makes of them.
    pub trouble_bytes: usize,
    /// How many have been forgotten for want of memory.
    pub forgotten: usize,
    /// By an object's id, and by its alias.
    pub origins: BTreeMap<Id, Arc<Origin>>,
    /// The runs that have succeeded, each with its series and start; and the same by those.
    successes: BTreeMap<Id, (Id, i64)>,
    pub by_series: BTreeSet<(Id, i64, Id)>,
    /// Neighbours in a list mostly have equal origins, which then share their memory.
    last_origin: Option<Arc<Origin>>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Object {
    pub health: Option<Health>,
    pub report: Report,
    pub is_ours: bool,
    /// Whether the latest list has had it.
    pub is_current: bool,
}

/// What is known of an object's status.
#[derive(Clone, Copy, PartialEq)]
pub enum Report {
    None,
    Given,
    /// It tells of trouble, for which there was no memory.
    Forgotten,
}

impl Watch {
    pub fn new(kind: Kind, coverage: Coverage) -> Self {
        Self {
            kind: Arc::new(kind),
            coverage,
            is_listed: false,
            is_live: false,
            objects: Default::default(),
            reported: 0,
            troubles: Default::default(),
            origins: Default::default(),
            successes: Default::default(),
            by_series: Default::default(),
            last_origin: Default::default(),
            trouble_bytes: 0,
            forgotten: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.objects.bytes()
            + self.trouble_bytes
            + 50 * self.origins.len()
            + 80 * self.successes.len()
    }

    /// Sets or removes what is known of an object.
    pub fn set(&mut self, id: Id, facts: Option<(&Key, Facts)>, news: &mut News) {
        let (key, facts) = facts.unzip();
        let object =
            facts.as_ref().map(|&Facts { health, is_reported, is_ours, .. }| Object {
                health,
                report: if is_reported { Report::Given } else { Report::None },
                is_ours,
                is_current: true,
            });
        let Facts { trouble, origin, success, .. } = facts.unwrap_or_default();
        let mut changed = Vec::new();

        let before = self.objects.set(id.0, object);
        let [was, is] =
            [before, object].map(|object| object.map(|it| it.report != Report::None));
        self.forgotten -=
            usize::from(before.is_some_and(|it| it.report == Report::Forgotten));
        self.reported = self.reported + usize::from(is == Some(true))
            - usize::from(was == Some(true));
        let mut touch = |id: Id| changed.extend(self.is_listed.then_some(id));
        if was.is_some() != is.is_some() {
            touch(id);
        }

        let origin = origin.map(|new| {
            self.last_origin.take().filter(|last| *last == new).unwrap_or(new)
        });
        self.last_origin.clone_from(&origin);
        let old = replace(&mut self.origins, id, origin.clone());
        if old != origin {
            touch(id);
            for (origin, new) in [(old, None), (origin.clone(), origin)] {
                if let Some(alias) = origin.as_ref().and_then(|it| it.alias.as_ref()) {
                    let alias = Id::object(&self.kind, &alias.key);
                    replace(&mut self.origins, alias, new);
                    touch(alias);
                }
            }
        }

        let success = key.zip(success).and_then(|(key, run)| {
            Some((Id::series(&self.kind, key, &run.series?), run.started))
        });
        let old = replace(&mut self.successes, id, success);
        if old != success {
            old.map(|(series, started)| self.by_series.remove(&(series, started, id)));
            self.by_series.extend(success.map(|(series, started)| (series, started, id)));
            old.into_iter().chain(success).for_each(|(series, _)| touch(series));
        }

        let trouble = key.cloned().zip(trouble);
        let old = replace(&mut self.troubles, id, trouble.clone());
        let [freed, taken] = [&old, &trouble].map(|it| {
            it.as_ref().map_or(0, |(key, trouble)| key.size() + trouble.bytes())
        });
        self.trouble_bytes = self.trouble_bytes + taken - freed;
        if self.is_listed {
            news.subjects.extend(changed);
            news.kinds.extend((was != is).then(|| Id::kind(&self.kind)));
            let has_moved = before.map(|it| it.is_ours) != object.map(|it| it.is_ours);
            let key = (old != trouble || has_moved).then(|| old.or(trouble)).flatten();
            news.troubles.extend(key.map(|(key, _)| (self.kind.clone(), key)));
        }
    }

    /// All that rests on its kind, or on any of its objects, must be worked out again.
    pub fn announce(&self, news: &mut News) {
        news.subjects
            .push(Id::of(Subject::KindsNamed(&self.kind.gvk.kind.to_lowercase())));
        news.kinds.insert(Id::kind(&self.kind));
        news.troubles.extend(
            self.troubles.values().map(|(key, _)| (self.kind.clone(), key.clone())),
        );
    }
}

fn replace<V>(map: &mut BTreeMap<Id, V>, id: Id, value: Option<V>) -> Option<V> {
    match value {
        Some(value) => map.insert(id, value),
        None => map.remove(&id),
    }
}
