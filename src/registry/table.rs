//! The rows of one kind. A change marks the segments of the families that differ, and compresses nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::column::Column;
use crate::series::{Key, Layout, Row};

pub type Rows = BTreeMap<Key, Entry>;

pub struct Entry {
    row: Row,
    /// The listing that last saw the object.
    pass: u32,
    /// Kept, but not served until the table has room for its series.
    withheld: bool,
}

impl Entry {
    pub fn lines(&self, family: usize, line: &mut Vec<u8>, visit: impl FnMut(usize, &[u8])) {
        if !self.withheld {
            self.row.lines(family, line, visit);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Hidden,
    Served,
    /// Its rows are gone; its last published text is served until a successor is whole.
    Frozen,
}

/// What became of a row.
#[derive(Clone, Copy, Default)]
pub struct Put {
    pub added: bool,
    pub withheld: bool,
}

/// What a table holds and leaves out.
#[derive(Clone)]
pub struct Usage {
    pub layout: Arc<Layout>,
    pub objects: usize,
    pub series: usize,
    pub dropped_objects: usize,
    pub repeated_series: usize,
    /// For each family of the layout, whether any object gives it a series.
    pub(super) fed: Vec<bool>,
}

pub struct Table {
    layout: Arc<Layout>,
    pub(super) phase: Phase,
    pub(super) rows: Rows,
    pub(super) columns: Vec<Column>,
    /// How many more series may be served.
    room: usize,
    objects: usize,
    refused: usize,
    withheld: BTreeSet<Key>,
}

impl Table {
    pub(super) fn new(layout: Arc<Layout>, max_series: usize) -> Self {
        let columns = layout.families.iter().zip(0..).map(|(family, at)| Column::new(family.clone(), at));
        Self {
            columns: columns.collect(),
            layout,
            phase: Phase::Hidden,
            rows: Rows::new(),
            room: max_series,
            objects: 0,
            refused: 0,
            withheld: BTreeSet::new(),
        }
    }

    pub fn put(&mut self, key: Key, row: Row, pass: u32) -> Put {
        let (added, served) = match self.rows.get_mut(&key) {
            Some(entry) if entry.row == row => {
                entry.pass = pass;
                return Put::default();
            }
            Some(_) => (false, self.take(&key)),
            None => (true, Row::refused()),
        };
        let withheld = row.series() > self.room;
        if withheld {
            self.mark(&key, &served, &Row::refused());
            self.withheld.insert(key.clone());
        } else {
            self.mark(&key, &served, &row);
            self.room -= row.series();
        }
        self.objects += 1;
        self.refused += usize::from(row.is_refused());
        self.rows.insert(key, Entry { row, pass, withheld });
        Put { added, withheld }
    }

    /// Returns whether the object was there.
    pub fn remove(&mut self, key: &Key) -> bool {
        let before = self.objects;
        let served = self.take(key);
        self.mark(key, &served, &Row::refused());
        self.objects < before
    }

    /// Removes the rows of a namespace, or of all, but for those that the listing `keep` saw. Returns
    /// how many went.
    pub fn sweep(&mut self, namespace: Option<&str>, keep: Option<u32>) -> usize {
        let rows = namespace.map_or_else(|| self.rows.range(..), |name| self.rows.range(Key::range_of(name)));
        let unseen: Vec<Key> =
            rows.filter(|(_, entry)| Some(entry.pass) != keep).map(|(key, _)| key.clone()).collect();
        unseen.iter().filter(|key| self.remove(key)).count()
    }

    /// Takes an object out of the rows and the counts, and returns what was served for it.
    fn take(&mut self, key: &Key) -> Row {
        let Some(entry) = self.rows.remove(key) else { return Row::refused() };
        self.objects -= 1;
        self.refused -= usize::from(entry.row.is_refused());
        if self.withheld.remove(key) {
            return Row::refused();
        }
        self.room += entry.row.series();
        entry.row
    }

    fn mark(&mut self, key: &Key, old: &Row, new: &Row) {
        mark(&mut self.columns, key, old, new);
    }

    /// Serves the withheld rows that there is room for now.
    pub(super) fn admit(&mut self) {
        self.withheld.retain(|key| match self.rows.get_mut(key) {
            Some(entry) if entry.row.series() <= self.room => {
                self.room -= entry.row.series();
                entry.withheld = false;
                mark(&mut self.columns, key, &Row::refused(), &entry.row);
                false
            }
            _ => true,
        });
    }

    pub(super) fn usage(&self) -> Usage {
        Usage {
            layout: self.layout.clone(),
            objects: self.objects,
            series: self.columns.iter().map(|column| column.series).sum(),
            dropped_objects: self.refused + self.withheld.len(),
            repeated_series: self.columns.iter().map(Column::repeats).sum(),
            fed: self.columns.iter().map(|column| column.series + column.repeats() > 0).collect(),
        }
    }
}

fn mark(columns: &mut [Column], key: &Key, old: &Row, new: &Row) {
    for (column, differs) in columns.iter_mut().zip(old.differences(new)) {
        if differs {
            column.mark(key);
        }
    }
}
