//! The writers' side: the tables, the limits on them, and the exposition that follows
//! them.
//!
//! Every change of an object goes through [`Store::replace`], which keeps the three in
//! step.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::counted::Change;
use super::entry::{Cut, Mark, Size, StoredRow, Totals};
use super::inventory::Inventory;
use super::limits::steps::{self, Measure, Shortfall};
use super::limits::{Limits, Quota};
use super::table::{Essentials, Limit, Owner, Phase, Table, TableId, Tables};
use super::text::deflate::Runs;
use super::text::exposition::Exposition;
use super::text::inherited::Labels;
use crate::kind::{GroupKind, Gvk};
use crate::series::{Holds, Key, Layout, Row};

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
    /// Whether the budget has ever cut anything.
    has_been_short: bool,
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

    /// Sets the memory that the process stays within. Call it before the first row is put,
    /// and whenever it changes.
    pub fn set_budget(&mut self, bytes: Option<usize>) {
        self.limits.budget.total = bytes;
    }

    /// Sets how many watches take their share of the budget.
    pub fn set_watches(&mut self, count: usize) {
        self.limits.budget.watches = count;
    }

    /// Call it before the table's first row is put.
    pub fn set_essentials(&mut self, id: TableId, essentials: Essentials) {
        self.tables.entry(id).and_modify(|table| table.essentials = essentials);
    }

    /// Sets what each team's tables may hold together.
    pub fn set_quota(&mut self, quota: Quota) {
        self.limits.quotas.limit = quota;
    }

    fn open_table(&mut self, id: TableId) -> Option<&mut Table> {
        self.tables.get_mut(&id).filter(|table| table.phase() != Phase::Frozen)
    }

    /// Adds or changes an object, and returns whether it is new to the table.
    pub fn put(&mut self, id: TableId, key: &Key, row: Row, mark: Mark) -> bool {
        let Some(table) =
            self.tables.get_mut(&id).filter(|it| it.phase() != Phase::Frozen)
        else {
            return false;
        };
        // The objects of a first list are new.
        if !mark.staged && table.confirm(key, &row, mark) {
            return false;
        }
        let mut new =
            StoredRow { text: self.limits.budget.text(table.layout(), &row), row, mark };
        table.abridge(key, &mut new);
        let was_there =
            match self.limits.refusal(&self.tables, &self.tables[&id], key, &new.row) {
                Some((limit, need)) => {
                    self.leave_out(id, key, (String::new(), mark), limit, need)
                }
                None => self.keep(id, key, new),
            };
        self.give_way();
        !was_there
    }

    /// Returns whether the object was there.
    pub fn remove(&mut self, id: TableId, key: &Key) -> bool {
        self.count(id, key, None).is_some() | self.replace(id, key, None)
    }

    /// Stores a row, or only counts its object if that says as much. Returns whether the
    /// object was there.
    fn keep(&mut self, id: TableId, key: &Key, new: StoredRow) -> bool {
        let table = self.tables.get(&id).filter(|table| table.is_only_counted(&new.row));
        match table.and_then(|table| table.class_of(key, &new.row)) {
            Some(class) => {
                self.count(id, key, Some((&class, new.mark))).is_some()
                    | self.replace(id, key, None)
            }
            None => {
                self.count(id, key, None).is_some() | self.replace(id, key, Some(new))
            }
        }
    }

    /// Sets an object's class. Returns how it was cut, if it had one.
    fn count(
        &mut self,
        id: TableId,
        key: &Key,
        new: Option<(&str, Mark)>,
    ) -> Option<Cut> {
        self.recount(id, |table, changes| table.counted.set(key, new, changes))?
    }

    /// Changes a table's classes, and then their rows.
    fn recount<T>(
        &mut self,
        id: TableId,
        change: impl FnOnce(&mut Table, &mut Vec<Change>) -> T,
    ) -> Option<T> {
        let (table, mut changes) = (
            self.tables.get_mut(&id).filter(|it| it.phase() != Phase::Frozen)?,
            Vec::new(),
        );
        let before = table.counted.totals();
        let result = change(table, &mut changes);
        self.limits.budget.account(before, table.counted.totals());
        for (key, share) in changes {
            let row = share.zip(self.tables.get(&id)).map(|((line, staged), table)| {
                StoredRow {
                    row: table.class_row(&line),
                    mark: Mark { staged, ..Mark::default() },
                    text: Size::default(),
                }
            });
            self.replace(id, &key, row);
        }
        Some(result)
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
        if self.open_table(id).is_some_and(|table| table.unstage(namespace)) {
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
        self.give_way();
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
            + self
                .recount(id, |table, changes| {
                    table.counted.sweep(namespace, list, changes)
                })
                .unwrap_or(0)
    }

    /// Sets or removes a row, and returns whether there was one.
    fn replace(&mut self, id: TableId, key: &Key, new: Option<StoredRow>) -> bool {
        let Some(table) =
            self.tables.get_mut(&id).filter(|it| it.phase() != Phase::Frozen)
        else {
            return false;
        };
        if table.layout().team.is_some() {
            let [old, new] =
                [table.entry(key), new.as_ref()].map(|entry| entry.map(|it| &it.row));
            self.limits.quotas.account(id, table.layout(), old, new);
        }
        let serves_new = new.as_ref().is_some_and(|new| new.served().is_some());
        let before = table.totals();
        let old = table.replace(key, new);
        let (after, phase) = (table.totals(), table.phase());
        self.limits.budget.account(before, after);

        let old_row = old.as_ref().and_then(StoredRow::served);
        if phase == Phase::Served && (serves_new || old_row.is_some()) {
            self.exposition.change_row(&self.tables, id, key, old_row);
            self.limits.budget.set_index_bytes(self.exposition.index_bytes());
        }
        old.is_some()
    }

    /// Keeps only the object's class, and returns whether the object was there.
    fn leave_out(
        &mut self,
        id: TableId,
        key: &Key,
        (class, mark): (String, Mark),
        limit: Limit,
        need: usize,
    ) -> bool {
        let old = self.count(id, key, Some((&class, Mark { cut: Cut::LeftOut, ..mark })));
        self.limits.note_need(id, key, limit, need);
        if let Some(table) = self.open_table(id).filter(|_| old != Some(Cut::LeftOut)) {
            table.owner().left_out(key, limit);
        }
        self.replace(id, key, None) || old.is_some()
    }

    /// Gets back within the budget, as far as the tables can.
    fn give_way(&mut self) {
        while let Some((id, measure)) = steps::down(&self.tables, &self.limits.budget) {
            self.has_been_short = true;
            let Some(table) = self.tables.get_mut(&id) else { return };
            match measure {
                Measure::LeaveOut(key) => {
                    let Some(entry) = table.entry(&key) else { return };
                    let (class, mark, need) =
                        (table.class_of(&key, &entry.row), entry.mark, entry.bytes(&key));
                    table.note_saving(Cut::LeftOut, need);
                    self.leave_out(
                        id,
                        &key,
                        (class.unwrap_or_default(), mark),
                        Limit::Memory,
                        need,
                    );
                }
                Measure::StepDown(cut) => {
                    table.step = cut;
                    table.owner().stepped_down(cut);
                    if table.layout().holds == Holds::History {
                        let before = table.totals();
                        table.forgotten = (1, table.reserved);
                        table.reserve(table.reserved, 0);
                        self.limits.budget.account(before, table.totals());
                    }
                    self.abridge(id);
                }
            }
        }
    }

    /// Cuts a table's rows down to its step.
    fn abridge(&mut self, id: TableId) {
        let mut key = Key::default();
        while let Some(table) = self.tables.get_mut(&id)
            && let Some((next, old)) = table.next_to_abridge(&key)
        {
            let mut new = StoredRow { row: old.row.clone(), ..*old };
            key = next.clone();
            table.abridge(&key, &mut new);
            self.keep(id, &key, new);
        }
    }

    /// Whether [`Store::review_limits`] has anything to do.
    pub fn is_at_a_limit(&self) -> bool {
        self.limits.is_reached()
            || self.has_been_short
                && steps::up(&self.tables, &self.limits.budget).is_some()
    }

    /// Gets back within the budget, or else gives tables what there is room for again.
    pub fn review_limits(&mut self) {
        self.give_way();
        if let Some(id) = steps::up(&self.tables, &self.limits.budget) {
            self.step_up(id);
        }
        self.limits.announce_room(&self.tables);
    }

    /// Objects are not kept, so the tables that it is made of must be listed again.
    fn step_up(&mut self, id: TableId) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        let layout = table.layout().clone();
        let has_forgotten = layout.holds == Holds::Problems && table.forgotten.0 > 0;
        if has_forgotten {
            table.awaits_the_forgotten = true;
        } else {
            (table.step, table.forgotten) =
                (Cut::ALL[(table.step as usize).saturating_sub(1)], (0, 0));
        }
        for (other, table) in &mut self.tables {
            let is_source = match layout.holds {
                Holds::Objects => false,
                Holds::History => table.layout().origin == layout.origin,
                Holds::Problems => has_forgotten,
            };
            if *other == id || is_source {
                table.epoch += 1;
                table.owner().has_room_again();
            }
        }
    }

    /// How often a table has stepped up, and whether it is whole.
    pub fn step(&self, id: TableId) -> (u32, bool) {
        self.tables
            .get(&id)
            .map_or((0, true), |table| (table.epoch, table.step == Cut::Nothing))
    }

    /// What the objects take and what they may, if there is a budget. The first is the greater
    /// only once the tables have given up all that they can.
    pub fn usage(&self) -> Option<(usize, usize)> {
        self.limits.budget.usage()
    }

    /// Notes how many objects a table's owner has had to forget, and the memory that they
    /// would take.
    pub fn set_forgotten(&mut self, id: TableId, objects: usize, bytes: usize) {
        self.has_been_short |= objects > 0;
        if let Some(table) = self.tables.get_mut(&id) {
            table.awaits_the_forgotten &= (1..=table.forgotten.0).contains(&objects);
            table.forgotten = (objects, bytes);
        }
    }

    /// How many objects of a kind the platform's tables have, staged or not.
    pub fn objects_of(&self, kind: &Gvk) -> usize {
        let is_of_it = |layout: &Layout| {
            layout.holds == Holds::Objects
                && layout.team.is_none()
                && layout.origin == *kind
        };
        let tables = self
            .tables
            .values()
            .filter(|it| it.phase() != Phase::Frozen && is_of_it(it.layout()));
        tables.flat_map(|table| table.totals().cuts).sum()
    }

    pub fn shortfall(&self) -> Shortfall {
        if self.has_been_short {
            steps::shortfall(&self.tables, &self.limits.budget)
        } else {
            Shortfall::default()
        }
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
                table.counted.free();
                self.limits.budget.account(before, table.totals());
            }
        }
        chapters
    }

    pub fn inventory(&self) -> Inventory {
        Inventory {
            budget: self.limits.budget.usage(),
            shortfall: self.shortfall(),
            ..self.exposition.inventory(&self.tables)
        }
    }
}
