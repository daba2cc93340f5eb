//! The one place that decides what is left out. A row is admitted by its team's quota and
//! its table's limit on series. The memory budget then gives way in [`steps`].
//!
//! Of an object that is left out only a hash is kept, with the room that it would need. Its
//! table's owner is told when there is that much, and lists again.

mod budget;
mod quota;
pub mod steps;

use std::collections::BTreeMap;

pub use quota::Quota;

use super::table::{Limit, Phase, Table, TableId, Tables};
use crate::series::{Key, Row};

#[derive(Default)]
pub struct Limits {
    pub budget: budget::Budget,
    pub quotas: quota::Quotas,
    /// By table, namespace and limit, the least room in which one of the objects that are
    /// left out would fit.
    needs: BTreeMap<TableId, BTreeMap<(String, Limit), usize>>,
}

impl Limits {
    /// The limit that keeps a row from taking the place of the object's present one, and the
    /// room that it needs.
    pub fn refusal(
        &self,
        tables: &Tables,
        table: &Table,
        key: &Key,
        new: &Row,
    ) -> Option<(Limit, usize)> {
        let old = || table.entry(key).map(|old| &old.row);
        let of_quota = table
            .layout()
            .team
            .as_ref()
            .and_then(|_| self.quotas.lacks_room_for(tables, table, old(), new));
        of_quota.map(|need| (Limit::Quota, need)).or_else(|| {
            let (most, (need, freed)) =
                (table.max_series?, table.series_change(old(), new));
            (table.totals().series - freed + need > most).then_some((Limit::Series, need))
        })
    }

    /// Whether any object is left out, or should be.
    pub fn is_reached(&self) -> bool {
        !self.needs.is_empty() || self.budget.excess() > 0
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
        let lacks_any = |table: &Table| {
            table.phase() != Phase::Frozen && table.counted.has_left_out(None)
        };
        self.needs.retain(|id, needs| {
            !needs.is_empty() && tables.get(id).is_some_and(lacks_any)
        });
        let largest = steps::largest_detail(tables);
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
        self.fits(tables, id, namespace, steps::largest_detail(tables))
    }

    fn fits(
        &self,
        tables: &Tables,
        id: TableId,
        namespace: Option<&str>,
        largest: usize,
    ) -> bool {
        let (Some(table), Some(needs)) = (tables.get(&id), self.needs.get(&id)) else {
            return false;
        };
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
                && table.counted.has_left_out(Some(own))
        })
    }
}
