//! The writers' side: the tables, the limits on them, and the exposition that follows
//! them.
//!
//! Every change of an object goes through [`Store::replace`], which keeps the three in
//! step.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::entry::{Held, ListMark, StoredRow, Totals};
use super::inventory::Inventory;
use super::limits::{Admission, Limits, Quota};
use super::table::{Limit, Owner, Phase, Table, TableId, Tables};
use super::text::deflate::Runs;
use super::text::exposition::Exposition;
use super::text::inherited::Labels;
use crate::kind::GroupKind;
use crate::series::{Key, Layout, Row};

/// A frozen table that takes less than this keeps its rows.
const WORTH_FREEING: usize = 256 << 10;

/// A change of which tables are served.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap {
    /// Serves a table, or changes its rank. Of two tables that give one object the same
    /// series, the one with the lower rank keeps it.
    Show {
        table: TableId,
        rank: u32,
    },
    /// Goes on serving a table as it is, with as few of its rows as that takes.
    Freeze(TableId),
    Remove(TableId),
}

#[derive(Default)]
pub struct Store {
    /// The number of the present turn, by which a snapshot says what it covers.
    pub turn: u64,
    tables: Tables,
    made: u32,
    exposition: Exposition,
    limits: Limits,
    /// Frozen since the last publication.
    newly_frozen: Vec<TableId>,
}

impl Store {
    /// Adds an empty table, which is hidden until a [`Swap::Show`].
    pub fn create(
        &mut self,
        layout: Arc<Layout>,
        max_series: Option<usize>,
        owner: Arc<dyn Owner>,
    ) -> TableId {
        self.made += 1;
        self.tables
            .insert(TableId::Rows(self.made), Table::new(layout, max_series, owner));
        TableId::Rows(self.made)
    }

    /// Makes all the swaps at once.
    pub async fn apply(&mut self, swaps: &[Swap]) {
        let mut shown = Vec::new();
        let mut removed = Vec::new();
        for swap in swaps {
            match *swap {
                Swap::Show { table: id, rank } => {
                    if let Some(table) = self.open_table(id) {
                        table.show(rank);
                        shown.push(id);
                    }
                }
                Swap::Freeze(id) => {
                    if let Some(table) =
                        self.open_table(id).filter(|table| table.phase() == Phase::Served)
                    {
                        table.freeze();
                        self.newly_frozen.push(id);
                    }
                }
                Swap::Remove(id) => removed.push(id),
            }
        }
        shown.retain(|id| !removed.contains(id));
        self.exposition.swap(&self.tables, &shown, &removed).await;
        for id in removed {
            if let Some(table) = self.tables.remove(&id) {
                self.limits.budget.account(table.totals(), Totals::default());
                self.limits.quotas.forget(id, table.layout());
            }
        }
        self.limits.budget.set_index_bytes(self.exposition.index_bytes());
    }

    /// Sets the help texts of the families whose rules bring none.
    pub fn set_helps(&mut self, helps: &BTreeMap<String, String>) {
        self.exposition.set_helps(helps);
    }

    /// Sets the labels that the inheriting families take from these namespaces.
    pub fn inherit(&mut self, changes: BTreeMap<String, Labels>) {
        self.exposition.inherit(&self.tables, changes);
    }

    /// Sets those that they take from the makers of these objects.
    pub fn inherit_from_makers(
        &mut self,
        changes: BTreeMap<GroupKind, Vec<(Key, Labels)>>,
    ) {
        for (kind, objects) in changes {
            self.exposition.inherit_from_makers(&self.tables, kind, objects);
        }
    }

    /// Sets those that they take where they get no other. Call it before the first row is
    /// put.
    pub fn inherit_by_default(&mut self, labels: Labels) {
        self.exposition.inherited.defaults = labels;
    }

    /// Sets the memory that all objects together may take. Call it before the first row
    /// is put.
    pub fn set_room(&mut self, bytes: usize) {
        self.limits.budget.set_room(bytes);
    }

    /// Sets what each team's tables may hold together.
    pub fn set_quota(&mut self, quota: Quota) {
        self.limits.quotas.limit = quota;
    }

    fn open_table(&mut self, id: TableId) -> Option<&mut Table> {
        self.tables.get_mut(&id).filter(|table| table.phase() != Phase::Frozen)
    }

    /// Adds or changes an object, and returns whether it is new to the table.
    pub fn put(&mut self, id: TableId, key: &Key, row: Row, mark: ListMark) -> bool {
        let Some(table) = self.open_table(id) else { return false };
        // The objects of a first list are new.
        if !mark.staged && table.confirm(key, &row, mark.list) {
            return false;
        }
        let mut stored = StoredRow { row, mark, text_bytes: 0 };
        while let Some(table) = self.tables.get(&id) {
            match self.limits.admit(&self.tables, table, key, &mut stored) {
                Admission::Admit => break,
                Admission::LeaveOut(limit, need) => {
                    return self.leave_out(id, key, mark, limit, need);
                }
                Admission::Evict(table, key) => self.evict(table, &key),
            }
        }
        self.replace(id, key, Some(Held::Row(stored))).is_none()
    }

    /// Returns whether the object was there.
    pub fn remove(&mut self, id: TableId, key: &Key) -> bool {
        self.replace(id, key, None).is_some()
    }

    /// A list of a namespace, or of all, starts.
    pub fn begin_list(&mut self, id: TableId, namespace: Option<&str>) {
        self.limits.forget_needs(id, namespace);
    }

    /// The list with this number is whole: the objects that it lacks go, and those that
    /// it staged are served. Returns how many went.
    pub fn end_list(&mut self, id: TableId, namespace: Option<&str>, list: u16) -> usize {
        let gone = self.sweep(id, namespace, Some(list));
        let range = Key::range_of(namespace);
        if self.open_table(id).is_some_and(|table| table.unstage(&range)) {
            self.exposition.add_rows(&self.tables, id, &range);
            self.limits.budget.set_index_bytes(self.exposition.index_bytes());
        }
        self.set_listed(id, namespace, true);
        gone
    }

    /// Removes the objects of a namespace, or of all.
    pub fn clear(&mut self, id: TableId, namespace: Option<&str>) {
        self.begin_list(id, namespace);
        self.sweep(id, namespace, None);
        self.set_listed(id, namespace, false);
    }

    fn set_listed(&mut self, id: TableId, namespace: Option<&str>, is_listed: bool) {
        if self.open_table(id).is_some_and(|table| table.set_listed(namespace, is_listed))
        {
            self.exposition.tallying(&self.tables).update_zeros(id);
        }
    }

    /// Counts memory that a table's owner holds for it, in place of what was reserved
    /// before.
    pub fn reserve(&mut self, id: TableId, before: usize, now: usize) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        let totals = table.totals();
        table.reserve(before, now);
        self.limits.budget.account(totals, table.totals());
    }

    fn sweep(
        &mut self,
        id: TableId,
        namespace: Option<&str>,
        list: Option<u16>,
    ) -> usize {
        let Some(table) = self.open_table(id) else { return 0 };
        let unseen = table.unseen(&Key::range_of(namespace), list);
        for key in &unseen {
            self.replace(id, key, None);
        }
        unseen.len()
    }

    /// Sets what is held of an object, and returns what was.
    fn replace(&mut self, id: TableId, key: &Key, new: Option<Held>) -> Option<Held> {
        let table =
            self.tables.get_mut(&id).filter(|table| table.phase() != Phase::Frozen)?;
        if table.layout().team.is_some() {
            let old = table.entry(key).map(|entry| &entry.row);
            self.limits.quotas.account(
                id,
                table.layout(),
                old,
                new.as_ref().and_then(Held::row),
            );
        }
        let serves_new = new.as_ref().is_some_and(|new| new.served().is_some());
        let before = table.totals();
        let old = table.replace(key, new);
        let (after, phase) = (table.totals(), table.phase());
        self.limits.budget.account(before, after);

        let old_row = old.as_ref().and_then(Held::served);
        if phase == Phase::Served && (serves_new || old_row.is_some()) {
            self.exposition.change_row(&self.tables, id, key, old_row);
            self.limits.budget.set_index_bytes(self.exposition.index_bytes());
        }
        old
    }

    /// Keeps only the object's key, and returns whether the object is new to the table.
    fn leave_out(
        &mut self,
        id: TableId,
        key: &Key,
        mark: ListMark,
        limit: Limit,
        need: usize,
    ) -> bool {
        let old = self.replace(id, key, Some(Held::LeftOut(mark)));
        self.limits.note_need(id, key, limit, need);
        if let Some(table) =
            self.open_table(id).filter(|_| !matches!(old, Some(Held::LeftOut(_))))
        {
            table.owner().left_out(key, limit);
        }
        old.is_none()
    }

    fn evict(&mut self, id: TableId, key: &Key) {
        if let Some(entry) = self.tables.get(&id).and_then(|table| table.entry(key)) {
            self.leave_out(id, key, entry.mark, Limit::Memory, entry.bytes(key));
        }
    }

    /// Whether [`Store::review_limits`] has anything to do.
    pub fn is_at_a_limit(&self) -> bool {
        self.limits.is_reached()
    }

    /// Gets back within the budget, and tells the owners of the tables that have room again.
    pub fn review_limits(&mut self) {
        while let Some((id, key)) = self.limits.excess(&self.tables) {
            self.evict(id, &key);
        }
        self.limits.announce_room(&self.tables);
    }

    /// Whether listing a namespace, or all, would bring back an object that is left out.
    pub fn has_room_again(&self, id: TableId, namespace: Option<&str>) -> bool {
        self.limits.has_room_again(&self.tables, id, namespace)
    }

    /// Brings the compressed text up to date, and returns it.
    pub async fn compress(&mut self) -> Vec<Runs> {
        let chapters = self.exposition.compress(&self.tables).await;
        self.limits
            .budget
            .measured(chapters.iter().map(|[text, _]| text.packed_len).sum());
        for id in std::mem::take(&mut self.newly_frozen) {
            let Some(table) = self.tables.get_mut(&id) else { continue };
            let before = table.totals();
            if before.bytes > WORTH_FREEING {
                self.exposition.free_rows(id, table);
                self.limits.budget.account(before, table.totals());
            }
        }
        chapters
    }

    pub fn inventory(&self) -> Inventory {
        Inventory {
            budget: self.limits.budget.usage(),
            ..self.exposition.inventory(&self.tables)
        }
    }
}
