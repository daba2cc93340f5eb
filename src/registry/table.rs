//! The objects of one kind under one set of rules: each a row, or only counted if it has
//! no series or a limit leaves it out.
//!
//! A table keeps its own counts right. It knows nothing of the text that its rows make.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::counted::Counted;
use super::entry::{Cut, Mark, Size, StoredRow, Totals, is_class};
use super::memberships::Memberships;
use crate::series::{Key, KeyRange, Layout, Row, RowBuilder, Scratch, text};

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
    /// The table has had to give this up for all its objects, to stay within the budget.
    fn stepped_down(&self, _: Cut) {}
}

impl Owner for () {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Hidden,
    Served,
    /// It takes no more changes, and is served until its successor is whole.
    Frozen,
}

/// Where a table's rows have what the budget takes last.
#[derive(Clone, Copy, Default)]
pub struct Essentials {
    /// The family of the verdicts.
    pub verdicts: Option<usize>,
    /// The aggregate that counts them.
    pub count: Option<usize>,
    /// Another table may hold the same objects, which then need their keys to count once.
    pub overlaps: bool,
}

pub struct Table {
    layout: Arc<Layout>,
    owner: Arc<dyn Owner>,
    phase: Phase,
    /// Of two tables that give one object the same series, the one with the lower rank
    /// keeps it.
    rank: u32,
    rows: BTreeMap<Key, StoredRow>,
    pub counted: Counted,
    pub essentials: Essentials,
    /// The deepest cut that all its objects get.
    pub step: Cut,
    /// How often it has stepped up. What was listed before lacks what it may now have.
    pub epoch: u32,
    /// By [`Cut`], the memory that it has saved, and on how many objects.
    pub savings: [(usize, usize); Cut::ALL.len()],
    /// How many objects its owner has had to forget, and the memory that they would take.
    pub forgotten: (usize, usize),
    /// Set from when the lists are asked for that bring those back, until they have, or more go.
    pub awaits_the_forgotten: bool,
    /// What its owner holds for it.
    pub reserved: usize,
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
            counted: Counted::default(),
            essentials: Essentials::default(),
            step: Cut::Nothing,
            epoch: 0,
            savings: Default::default(),
            forgotten: (0, 0),
            awaits_the_forgotten: false,
            reserved: 0,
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
        let mut totals = Totals {
            series: self.totals.series + series,
            bytes: self.totals.bytes + bytes + self.reserved,
            ..self.totals
        };
        totals.combine(self.counted.totals(), usize::saturating_add);
        totals
    }

    /// The memory that the objects which have had this cut would take without it.
    pub fn saved_by(&self, cut: Cut) -> usize {
        let (bytes, objects) = self.savings[cut as usize];
        self.totals().cuts[cut as usize] * bytes.div_ceil(objects.max(1))
    }

    /// Takes from a row what the table's step leaves out. Returns whether there was any.
    pub fn abridge(&mut self, key: &Key, entry: &mut StoredRow) -> bool {
        let (cut, before) = (entry.next_cut(), entry.bytes(key));
        let is_due = cut as u8 <= self.step as u8 && cut != Cut::LeftOut;
        if is_due {
            let kept = self.essentials.verdicts.filter(|_| entry.mark.in_trouble);
            entry.row = entry.row.only_shares(self.layout.families.len(), kept);
            (entry.mark.cut, entry.text) =
                (cut, Size::new(entry.row.series() * entry.row.size()));
            self.note_saving(
                cut,
                before
                    - if entry.mark.in_trouble {
                        entry.bytes(key).min(before)
                    } else {
                        0
                    },
            );
        }
        is_due
    }

    pub fn note_saving(&mut self, cut: Cut, bytes: usize) {
        let (all, objects) = &mut self.savings[cut as usize];
        (*all, *objects) = (*all + bytes, *objects + 1);
    }

    /// The labels under which an object can be counted without its key. Empty if it is in no
    /// count.
    pub fn class_of(&self, key: &Key, row: &Row) -> Option<String> {
        let mut labels = String::new();
        let Some(count) = self.essentials.count else { return Some(labels) };
        row.family(self.layout.families.len() + count).visit(
            &mut Scratch::default(),
            |_, line| {
                labels = String::from_utf8_lossy(text::split_line(line).0).into();
            },
        );
        let needs_key =
            self.essentials.overlaps || !self.counted.has_room_in(key.namespace());
        (labels.is_empty() || !needs_key).then_some(labels)
    }

    /// Whether its class says all that a row does. A team's rows count toward its quota.
    pub fn is_only_counted(&self, row: &Row) -> bool {
        let is_idle = |(at, (_, shares)): (usize, (_, crate::series::Lines))| {
            shares.is_empty() || Some(at) == self.essentials.count
        };
        row.series() == 0
            && !row.is_refused()
            && self.layout.team.is_none()
            && self.layout.shares(row).enumerate().all(is_idle)
    }

    /// The row that has only this share in the count.
    pub fn class_row(&self, share: &str) -> Row {
        let mut row = RowBuilder::default();
        for _ in 0..self.layout.families.len() + self.essentials.count.unwrap_or(0) {
            row.push_shares([].into_iter());
        }
        row.push_shares([share].into_iter());
        row.finish()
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
        self.reserved = (self.reserved + now).saturating_sub(before);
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
    pub fn confirm(&mut self, key: &Key, row: &Row, mark: Mark) -> bool {
        let is_same = |it: &&mut StoredRow| {
            it.row == *row
                && (it.mark.in_trouble, it.mark.cut) == (mark.in_trouble, mark.cut)
        };
        self.rows
            .get_mut(key)
            .filter(is_same)
            .map(|entry| entry.mark.list = mark.list)
            .is_some()
    }

    /// How many series would come and how many would go, if `new` took the place of
    /// `old`.
    pub fn series_change(&self, old: Option<&Row>, new: &Row) -> (usize, usize) {
        let (new_groups, freed_groups) = self.memberships.change(&self.layout, old, new);
        (new.series() + new_groups, old.map_or(0, Row::series) + freed_groups)
    }

    /// Sets or removes a row, and returns the one before.
    pub fn replace(&mut self, key: &Key, new: Option<StoredRow>) -> Option<StoredRow> {
        let entry = match new {
            Some(entry) => self.put_row(key, entry),
            None => self.rows.remove(key),
        }?;
        self.memberships.withdraw(&self.layout, &entry.row);
        let totals = Totals::of_row(key, &entry);
        let is_of_new_row =
            || self.rows.get(key).is_some_and(|new| new.bytes(key) == totals.bytes);
        if totals.bytes > LARGE_ROW && !is_of_new_row() {
            self.large_rows.remove(&(totals.bytes, key.clone()));
        }
        self.totals.combine(totals, usize::saturating_sub);
        Some(entry)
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
        let rows = self.rows.range(range.clone());
        rows.filter(|(key, entry)| Some(entry.mark.list) != list && !is_class(key))
            .map(|(key, _)| key.clone())
            .collect()
    }

    /// Makes the staged objects of a namespace, or of all, count. Returns whether any had a
    /// row.
    pub fn unstage(&mut self, namespace: Option<&str>) -> bool {
        let mut has_any = false;
        for (key, entry) in
            self.rows.range_mut(Key::range_of(namespace)).filter(|(_, it)| it.mark.staged)
        {
            (entry.mark.staged, has_any) = (false, true);
            self.totals.objects += usize::from(!is_class(key));
            self.totals.dropped_objects += usize::from(entry.row.is_refused());
        }
        self.counted.unstage(namespace);
        if namespace.is_none() {
            self.fill_nodes();
        }
        has_any
    }

    /// Keys that come in order, as a list's do, leave a tree's nodes half empty. Merging
    /// two trees builds one with full nodes, and takes no memory on the way.
    fn fill_nodes(&mut self) {
        let mut rest = std::mem::take(&mut self.rows);
        self.rows.extend(rest.pop_first());
        self.rows.append(&mut rest);
    }

    /// The largest of the unusually large rows that need no attention.
    pub fn largest_row(&self) -> Option<&Key> {
        let mut keys = self.large_rows.iter().rev().map(|(_, key)| key);
        keys.find(|key| self.rows.get(key).is_some_and(|entry| !entry.mark.in_trouble))
    }

    /// The object to leave out first: one that needs no attention, if there is any near the end.
    /// Of those it is the largest if there are large ones, or else the last.
    pub fn first_to_go(&self) -> Option<&Key> {
        const NEAR: usize = 4096;
        let last = || self.rows.iter().rev().filter(|(key, _)| !is_class(key));
        let calm =
            || Some(last().take(NEAR).find(|(_, entry)| !entry.mark.in_trouble)?.0);
        self.largest_row()
            .or_else(calm)
            .or(self.large_rows.last().map(|(_, key)| key))
            .or_else(|| Some(last().next()?.0))
    }

    /// The first row from a key on that the table's step has yet to cut.
    pub fn next_to_abridge(&self, from: &Key) -> Option<(&Key, &StoredRow)> {
        self.rows
            .range(from..)
            .find(|(_, entry)| entry.next_cut() as u8 <= self.step as u8)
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
            self.totals.bytes -= entry.bytes(key) - entry.text_bytes();
            if self.layout.shares(&entry.row).all(|(_, shares)| shares.is_empty()) {
                return false;
            }
            entry.row = entry
                .row
                .only_shares(self.layout.families.len(), None)
                .shared_with(last.as_ref());
            last = Some(entry.row.clone());
            self.totals.bytes += entry.bytes(key) - entry.text_bytes();
            true
        });
    }
}

fn served_row<'t>((key, entry): (&'t Key, &'t StoredRow)) -> Option<(&'t Key, &'t Row)> {
    (!entry.mark.staged).then_some((key, &entry.row))
}
