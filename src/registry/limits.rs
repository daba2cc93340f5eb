//! The one place that admits a row: by its team's quota, its table's limit on series, and
//! the memory budget, in that order.
//!
//! Of an object that is left out only the key is kept, with the room that it would need.
//! Its table's owner is told when there is that much, and lists again.

mod budget;
mod quota;

use std::collections::BTreeMap;

pub use quota::Quota;

use super::entry::StoredRow;
use super::table::{Limit, Phase, Table, TableId, Tables};
use crate::series::{Holds, Key};

#[derive(Default)]
pub struct Limits {
    pub budget: budget::Budget,
    pub quotas: quota::Quotas,
    /// By table, namespace and limit, the least room in which one of the objects that are
    /// left out would fit.
    needs: BTreeMap<TableId, BTreeMap<(String, Limit), usize>>,
}

pub enum Admission {
    Admit,
    /// With the room that the row needs.
    LeaveOut(Limit, usize),
    /// Leave out this other object, and ask again.
    Evict(TableId, Key),
}

impl Limits {
    /// Whether a row may take the place of the object's present one. It is given the size
    /// that its text is reckoned to take.
    pub fn admit(
        &self,
        tables: &Tables,
        table: &Table,
        key: &Key,
        new: &mut StoredRow,
    ) -> Admission {
        let is_limited = table.layout().team.is_some() || table.max_series.is_some();
        if !is_limited && self.budget.usage().is_none()
            || table.layout().holds == Holds::Problems
        {
            return Admission::Admit;
        }
        let old = table.entry(key);
        let old_row = old.map(|old| &old.row);
        if let Some(need) = self.quotas.lacks_room_for(tables, table, old_row, &new.row) {
            return Admission::LeaveOut(Limit::Quota, need);
        }
        if let Some(most) = table.max_series {
            let (need, freed) = table.series_change(old_row, &new.row);
            if table.totals().series - freed + need > most {
                return Admission::LeaveOut(Limit::Series, need);
            }
        }
        if new.text_bytes == 0 {
            new.text_bytes = self.budget.text_bytes(table.layout(), &new.row);
        }
        let (need, freed) = (new.bytes(key), old.map_or(0, |old| old.bytes(key)));
        if need <= freed || self.budget.allows(need - freed) {
            return Admission::Admit;
        }
        match budget::victim(tables, table, need) {
            Some((table, key)) => Admission::Evict(table, key),
            None => Admission::LeaveOut(Limit::Memory, need),
        }
    }

    /// The next object to leave out while the budget is passed, as it may be by more
    /// watches or by more text than was estimated.
    pub fn excess(&self, tables: &Tables) -> Option<(TableId, Key)> {
        let (id, table) = budget::largest(tables).filter(|_| !self.budget.allows(0))?;
        Some((id, table.first_to_go()?.0.clone()))
    }

    /// Whether any object is left out, or should be.
    pub fn is_reached(&self) -> bool {
        !self.needs.is_empty() || !self.budget.allows(0)
    }

    /// Notes how much room an object needs that is left out.
    pub fn note_need(&mut self, id: TableId, key: &Key, limit: Limit, room: usize) {
        let needs = self.needs.entry(id).or_default();
        let least = needs.entry((key.namespace().into(), limit)).or_insert(room);
        *least = room.min(*least);
    }

    /// Forgets the needs of a namespace, or of all, before a list finds them out again.
    pub fn forget_needs(&mut self, id: TableId, namespace: Option<&str>) {
        if let Some(needs) = self.needs.get_mut(&id) {
            needs.retain(|(own, _), _| namespace.is_some_and(|it| it != own));
        }
    }

    /// Tells the owners of the tables that have room again.
    pub fn announce_room(&mut self, tables: &Tables) {
        let lacks_any =
            |table: &Table| table.phase() != Phase::Frozen && table.has_left_out(None);
        self.needs.retain(|id, needs| {
            !needs.is_empty() && tables.get(id).is_some_and(lacks_any)
        });
        let largest = budget::largest(tables);
        for id in self.needs.keys().filter(|id| self.fits(tables, **id, None, largest)) {
            tables[id].owner().has_room_again();
        }
    }

    /// Whether listing a namespace, or all, would bring back an object that is left out.
    pub fn has_room_again(
        &self,
        tables: &Tables,
        id: TableId,
        namespace: Option<&str>,
    ) -> bool {
        self.fits(tables, id, namespace, budget::largest(tables))
    }

    fn fits(
        &self,
        tables: &Tables,
        id: TableId,
        namespace: Option<&str>,
        largest: Option<(TableId, &Table)>,
    ) -> bool {
        let (Some(table), Some(needs)) = (tables.get(&id), self.needs.get(&id)) else {
            return false;
        };
        let largest = largest.map_or(0, |(_, table)| table.totals().bytes);
        needs.iter().any(|((own, limit), need)| {
            let room = match limit {
                Limit::Series => {
                    table.max_series.unwrap_or(usize::MAX) - table.totals().series
                }
                Limit::Memory => self.budget.within_reach(table, largest),
                Limit::Quota => self.quotas.room(tables, table),
            };
            *need <= room
                && namespace.is_none_or(|it| it == own)
                && table.has_left_out(Some(own))
        })
    }
}
