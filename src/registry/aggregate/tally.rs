//! One kind's groups in one aggregated family, over all the tables that the kind has.
//!
//! A row carries its shares. When it changes, the old row's come out and the new row's go
//! in, so an event costs the same however many objects there are.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::group::{Direction, Group};
use crate::registry::table::{TableId, Tables};
use crate::registry::text::inherited::Inherited;
use crate::series::{Aggregate, Key, KeyRange, Layout, Lines, Scratch, text};

/// By the id under which each is a column of its family.
pub type Tallies = BTreeMap<TableId, Tally>;

pub struct Tally {
    /// An object's shares in a metric count from the first of these that has any. Never
    /// empty.
    sources: Vec<Source>,
    /// By their labels, as the name of a key.
    groups: BTreeMap<Key, Group>,
    /// The groups that are served even with no share.
    zeros: BTreeSet<Key>,
}

/// One aggregate of one table.
#[derive(Clone)]
pub struct Source {
    pub table: TableId,
    pub layout: Arc<Layout>,
    /// Its place among the layout's aggregates.
    pub index: usize,
}

impl Source {
    pub fn aggregate(&self) -> &Aggregate {
        &self.layout.aggregates[self.index]
    }

    /// The shares of the row that the table serves for an object.
    pub fn shares<'t>(&self, tables: &'t Tables, key: &Key) -> Lines<'t> {
        let row = tables.get(&self.table).and_then(|table| table.served(key));
        row.map(|row| row.family(self.layout.families.len() + self.index))
            .unwrap_or_default()
    }

    fn is(&self, other: &Self) -> bool {
        (self.table, self.index) == (other.table, other.index)
    }
}

impl Tally {
    pub fn new(source: Source) -> Self {
        Self { sources: vec![source], groups: BTreeMap::new(), zeros: BTreeSet::new() }
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The family and the op, on which all sources agree.
    pub fn aggregate(&self) -> &Aggregate {
        self.sources[0].aggregate()
    }

    /// The source comes last. Its shares have yet to be entered.
    pub fn add_source(&mut self, source: Source) {
        self.sources.push(source);
    }

    /// Removes one of several sources, whose shares have been withdrawn.
    pub fn remove_source(&mut self, source: &Source) {
        self.sources.retain(|other| !other.is(source));
    }

    pub fn groups(&self) -> usize {
        self.groups.len()
    }

    pub fn has_shares(&self) -> bool {
        self.groups.values().any(|group| !group.is_empty())
    }

    /// Each group's key, and its line as a row would hold it.
    pub fn lines_in<'t>(
        &'t self,
        keys: &KeyRange,
    ) -> impl Iterator<Item = (&'t Key, String)> + use<'t> {
        let op = self.aggregate().op;
        self.groups.range(keys.clone()).map(move |(key, group)| {
            let mut line = format!("{}}} ", key.name());
            text::write_value(&mut line, group.value(op));
            (key, line)
        })
    }

    /// What an object's shares count for while a source has these: nothing if an earlier
    /// source has the same metric for it, and if they are none, those of a later source.
    pub fn counted<'t>(
        &self,
        tables: &'t Tables,
        source: &Source,
        key: &Key,
        shares: Lines<'t>,
    ) -> Lines<'t> {
        let metric = source.aggregate().metric;
        let mut is_later = false;
        for other in
            self.sources.iter().filter(|other| other.aggregate().metric == metric)
        {
            let is_own = other.is(source);
            is_later |= is_own;
            let theirs = if is_own { shares } else { other.shares(tables, key) };
            if !theirs.is_empty() {
                return if is_later { theirs } else { Lines::default() };
            }
        }
        Lines::default()
    }

    /// Enters or withdraws an object's shares, and tells of each group that that changes.
    pub fn shift(
        &mut self,
        direction: Direction,
        (key, shares): (&Key, Lines),
        inherited: &Inherited,
        changed: &mut dyn FnMut(&Key),
    ) {
        let (op, inherits) = (self.aggregate().op, self.aggregate().family.inherits);
        shares.visit(&mut Scratch::default(), |_, line| {
            let joined = if inherits {
                inherited.join_in_order(&self.sources[0].layout.origin, key, line)
            } else {
                None
            };
            let (labels, value) = text::split_line(joined.as_deref().unwrap_or(line));
            let name = Key::new("", &String::from_utf8_lossy(labels));
            let group = self.groups.entry(name.clone()).or_default();
            group.shift(op, direction, value);
            if group.is_empty() && !self.zeros.contains(&name) {
                self.groups.remove(&name);
            }
            changed(&name);
        });
    }

    /// A zero is served while a table that has it is listed. Before that, nobody knows
    /// that it is zero.
    pub fn update_zeros(&mut self, tables: &Tables, changed: &mut dyn FnMut(&Key)) {
        let is_listed = |source: &&Source| {
            tables.get(&source.table).is_some_and(|table| table.is_listed())
        };
        let zeros = self
            .sources
            .iter()
            .filter(is_listed)
            .filter_map(|source| source.aggregate().zero.as_ref());
        let zeros: BTreeSet<Key> = zeros.map(|labels| Key::new("", labels)).collect();
        for name in self.zeros.symmetric_difference(&zeros) {
            if self.groups.entry(name.clone()).or_default().is_empty()
                && !zeros.contains(name)
            {
                self.groups.remove(name);
            }
            changed(name);
        }
        self.zeros = zeros;
    }
}
