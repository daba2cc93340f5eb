//! The objects of one kind under one set of rules: each a row, or only a key if a limit
//! leaves it out.
//!
//! A table keeps its own counts right. It knows nothing of the text that its rows make.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::entry::{Held, ListMark, StoredRow, Totals};
use super::memberships::Memberships;
use crate::series::{Key, KeyRange, Layout, Row};

/// Rows that take more than this are kept in order of size, so that the largest can go
/// first.
const LARGE_ROW: usize = 16 << 10;

/// Names a column of a family. Their order is that of the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum TableId {
    /// The family's HELP and TYPE lines.
    #[default]
    Header,
    Rows(u32),
    Tally(u32),
}

impl TableId {
    /// The least that follows this one.
    pub fn next(self) -> Self {
        match self {
            Self::Header => Self::Rows(0),
            Self::Rows(number) => Self::Rows(number + 1),
            Self::Tally(number) => Self::Tally(number + 1),
        }
    }
}

pub type Tables = BTreeMap<TableId, Table>;

/// Why an object is left out although its row is valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    Series,
    Memory,
    /// That of its team.
    Quota,
}

/// Whoever fills a table. It is called during a turn at the store, so it must not wait.
pub trait Owner: Send + Sync {
    /// An object has been left out, possibly to make room for one of another table.
    fn left_out(&self, _key: &Key, _limit: Limit) {}
    /// Objects that are left out would fit now. Only their keys are kept, so they must be
    /// put again.
    fn has_room_again(&self) {}
}

impl Owner for () {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Hidden,
    Served,
    /// It takes no more changes, and is served until its successor is whole.
    Frozen,
}

pub struct Table {
    layout: Arc<Layout>,
    owner: Arc<dyn Owner>,
    phase: Phase,
    /// Of two tables that give one object the same series, the one with the lower rank
    /// keeps it.
    rank: u32,
    rows: BTreeMap<Key, StoredRow>,
    left_out: BTreeMap<Key, ListMark>,
    large_rows: BTreeSet<(usize, Key)>,
    /// The groups that its rows have shares in, which count toward the limits.
    memberships: Memberships,
    /// The namespaces whose lists are whole, with `None` for all. Kept only if it has a
    /// zero to serve.
    listed: BTreeSet<Option<String>>,
    pub max_series: Option<usize>,
    totals: Totals,
}

impl Table {
    pub fn new(
        layout: Arc<Layout>,
        max_series: Option<usize>,
        owner: Arc<dyn Owner>,
    ) -> Self {
        Self {
            layout,
            owner,
            phase: Phase::Hidden,
            rank: 0,
            rows: BTreeMap::new(),
            left_out: BTreeMap::new(),
            large_rows: BTreeSet::new(),
            memberships: Memberships::default(),
            listed: BTreeSet::new(),
            max_series,
            totals: Totals::default(),
        }
    }

    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    pub fn owner(&self) -> &dyn Owner {
        &*self.owner
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn rank(&self) -> u32 {
        self.rank
    }

    pub fn totals(&self) -> Totals {
        let (series, bytes) = (self.memberships.groups(), self.memberships.bytes());
        Totals {
            series: self.totals.series + series,
            bytes: self.totals.bytes + bytes,
            ..self.totals
        }
    }

    pub fn is_listed(&self) -> bool {
        !self.listed.is_empty()
    }

    /// Notes whether the list of a namespace, or of all, is whole. Returns whether
    /// [`Table::is_listed`] changes by that.
    pub fn set_listed(&mut self, namespace: Option<&str>, is_listed: bool) -> bool {
        let before = self.is_listed();
        if !is_listed {
            self.listed.remove(&namespace.map(String::from));
        } else if self.layout.aggregates.iter().any(|aggregate| aggregate.zero.is_some())
        {
            self.listed.insert(namespace.map(String::from));
        }
        before != self.is_listed()
    }

    /// Counts memory that its owner holds for it, in place of what was reserved before.
    pub fn reserve(&mut self, before: usize, now: usize) {
        self.totals.bytes = (self.totals.bytes + now).saturating_sub(before);
    }

    pub fn show(&mut self, rank: u32) {
        self.phase = Phase::Served;
        self.rank = rank;
    }

    pub fn freeze(&mut self) {
        self.phase = Phase::Frozen;
    }

    pub fn entry(&self, key: &Key) -> Option<&StoredRow> {
        self.rows.get(key)
    }

    /// The row that is served for an object.
    pub fn served(&self, key: &Key) -> Option<&Row> {
        self.rows.get(key).filter(|entry| !entry.mark.staged).map(|entry| &entry.row)
    }

    /// The rows that are served, in order.
    pub fn served_in<'t>(
        &'t self,
        range: &KeyRange,
    ) -> impl Iterator<Item = (&'t Key, &'t Row)> + use<'t> {
        self.rows.range(range.clone()).filter_map(served_row)
    }

    /// Notes that an object was seen again, if its row is the same, and returns whether
    /// it was.
    pub fn confirm(&mut self, key: &Key, row: &Row, list: u16) -> bool {
        let same = self.rows.get_mut(key).filter(|entry| entry.row == *row);
        same.map(|entry| entry.mark.list = list).is_some()
    }

    /// How many series would come and how many would go, if `new` took the place of
    /// `old`.
    pub fn series_change(&self, old: Option<&Row>, new: &Row) -> (usize, usize) {
        let (new_groups, freed_groups) = self.memberships.change(&self.layout, old, new);
        (new.series() + new_groups, old.map_or(0, Row::series) + freed_groups)
    }

    /// Sets what is held of an object, and returns what was.
    pub fn replace(&mut self, key: &Key, new: Option<Held>) -> Option<Held> {
        let left_out = self.left_out.remove(key);
        let entry = match new {
            Some(Held::Row(entry)) => self.put_row(key, entry),
            Some(Held::LeftOut(mark)) => {
                self.totals
                    .combine(Totals::of_left_out(key, mark), usize::saturating_add);
                self.left_out.insert(key.clone(), mark);
                self.rows.remove(key)
            }
            None => self.rows.remove(key),
        };
        if let Some(mark) = left_out {
            self.totals.combine(Totals::of_left_out(key, mark), usize::saturating_sub);
            return Some(Held::LeftOut(mark));
        }
        let entry = entry?;
        self.memberships.withdraw(&self.layout, &entry.row);
        let totals = Totals::of_row(key, &entry);
        let is_of_new_row =
            || self.rows.get(key).is_some_and(|new| new.bytes(key) == totals.bytes);
        if totals.bytes > LARGE_ROW && !is_of_new_row() {
            self.large_rows.remove(&(totals.bytes, key.clone()));
        }
        self.totals.combine(totals, usize::saturating_sub);
        Some(Held::Row(entry))
    }

    /// Counts a row and stores it. Returns the one that it replaces, which still counts.
    fn put_row(&mut self, key: &Key, mut entry: StoredRow) -> Option<StoredRow> {
        if entry.row.series() == 0 {
            let neighbour =
                self.rows.range(..key).next_back().map(|(_, other)| &other.row);
            entry.row = entry.row.shared_with(neighbour);
        }
        self.memberships.enter(&self.layout, &entry.row);
        let totals = Totals::of_row(key, &entry);
        if totals.bytes > LARGE_ROW {
            self.large_rows.insert((totals.bytes, key.clone()));
        }
        self.totals.combine(totals, usize::saturating_add);
        self.rows.insert(key.clone(), entry)
    }

    /// The objects in a range that the list with this number lacks, or all if there is
    /// none.
    pub fn unseen(&self, range: &KeyRange, list: Option<u16>) -> Vec<Key> {
        let rows = self.rows.range(range.clone()).map(|(key, entry)| (key, &entry.mark));
        let all = rows.chain(self.left_out.range(range.clone()));
        all.filter(|(_, mark)| Some(mark.list) != list)
            .map(|(key, _)| key.clone())
            .collect()
    }

    /// Makes the staged objects of a range count, and returns whether there were any.
    pub fn unstage(&mut self, range: &KeyRange) -> bool {
        let before = self.totals.objects;
        let rows = self
            .rows
            .range_mut(range.clone())
            .map(|(_, entry)| (&mut entry.mark, entry.row.is_refused()));
        let left_out =
            self.left_out.range_mut(range.clone()).map(|(_, mark)| (mark, true));
        for (mark, dropped) in rows.chain(left_out).filter(|(mark, _)| mark.staged) {
            mark.staged = false;
            self.totals.objects += 1;
            self.totals.dropped_objects += usize::from(dropped);
        }
        if *range == Key::range_of(None) {
            self.fill_nodes();
        }
        self.totals.objects > before
    }

    /// Keys that come in order, as a list's do, leave a tree's nodes half empty. Merging
    /// two trees builds one with full nodes, and takes no memory on the way.
    fn fill_nodes(&mut self) {
        let mut rest = std::mem::take(&mut self.rows);
        self.rows.extend(rest.pop_first());
        self.rows.append(&mut rest);
    }

    /// The row to give up first for memory: the largest if there are large ones, or else
    /// the last.
    pub fn first_to_go(&self) -> Option<(&Key, &StoredRow)> {
        match self.large_rows.last() {
            Some((_, key)) => self.rows.get_key_value(key),
            None => self.rows.last_key_value(),
        }
    }

    /// Whether a limit leaves out any object of a namespace, or of all.
    pub fn has_left_out(&self, namespace: Option<&str>) -> bool {
        self.left_out.range(Key::range_of(namespace)).next().is_some()
    }

    /// Frees the series of a frozen table's rows for which `needed` is false. Their
    /// objects still count, and their shares stay.
    pub fn free_rows(&mut self, mut needed: impl FnMut(&Key, &Row) -> bool) {
        self.large_rows.clear();
        let mut last = None;
        self.rows.retain(|key, entry| {
            if needed(key, &entry.row) {
                return true;
            }
            self.totals.bytes -= entry.bytes(key) - entry.text_bytes as usize;
            if self.layout.shares(&entry.row).all(|(_, shares)| shares.is_empty()) {
                return false;
            }
            entry.row = entry
                .row
                .only_shares(self.layout.families.len())
                .shared_with(last.as_ref());
            last = Some(entry.row.clone());
            self.totals.bytes += entry.bytes(key) - entry.text_bytes as usize;
            true
        });
    }
}

fn served_row<'t>((key, entry): (&'t Key, &'t StoredRow)) -> Option<(&'t Key, &'t Row)> {
    (!entry.mark.staged).then_some((key, &entry.row))
}
