//! The limits on what one team's tables hold together.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::kind::Gvk;
use crate::registry::table::{Phase, Table, TableId, Tables};
use crate::series::{Layout, Row, Scratch};

/// What an object counts for even with no series.
const OBJECT_BYTES: usize = 100;

/// A whole quota, in the unit in which needs and room are told.
pub const WHOLE: usize = 1_000_000;

/// Series, and the bytes of their text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quota {
    pub series: usize,
    pub bytes: usize,
}

#[derive(Default)]
pub struct Quotas {
    pub limit: Quota,
    /// By namespace, the bytes of each of its tables.
    bytes: BTreeMap<Arc<str>, BTreeMap<TableId, usize>>,
}

fn bytes_of(layout: &Layout, row: &Row) -> usize {
    let mut bytes = OBJECT_BYTES;
    for (index, (family, lines)) in layout.all().zip(row.families()).enumerate() {
        let is_served = index < layout.families.len();
        let start =
            if is_served { family.name.len() + family.constants.len() } else { 0 };
        bytes += start * lines.count() + lines.length(&mut Scratch::default());
    }
    bytes
}

impl Quotas {
    /// Follows a change of one row.
    pub fn account(
        &mut self,
        id: TableId,
        layout: &Layout,
        old: Option<&Row>,
        new: Option<&Row>,
    ) {
        let Some(team) = &layout.team else { return };
        let [old, new] = [old, new].map(|row| row.map_or(0, |row| bytes_of(layout, row)));
        let bytes = self.bytes.entry(team.clone()).or_default().entry(id).or_default();
        *bytes = (*bytes + new).saturating_sub(old);
    }

    pub fn forget(&mut self, id: TableId, layout: &Layout) {
        let Some(team) = &layout.team else { return };
        if self
            .bytes
            .get_mut(team)
            .is_some_and(|tables| tables.remove(&id).is_some() && tables.is_empty())
        {
            self.bytes.remove(team);
        }
    }

    /// How much of its quota a row needs, if its team lacks the room for it in place of
    /// `old`.
    pub fn lacks_room_for(
        &self,
        tables: &Tables,
        table: &Table,
        old: Option<&Row>,
        new: &Row,
    ) -> Option<usize> {
        let layout = table.layout();
        let used = self.used(tables, table)?;
        let (series, freed_series) = table.series_change(old, new);
        let (bytes, freed_bytes) =
            (bytes_of(layout, new), old.map_or(0, |old| bytes_of(layout, old)));
        let fits = |used: usize, more: usize, less: usize, limit: usize| {
            more <= less || used + more <= limit + less
        };
        let has_room = fits(used.series, series, freed_series, self.limit.series)
            && fits(used.bytes, bytes, freed_bytes, self.limit.bytes);
        (!has_room).then(|| self.part(Quota { series, bytes }))
    }

    /// How much of its quota a table's team has left.
    pub fn room(&self, tables: &Tables, table: &Table) -> usize {
        WHOLE.saturating_sub(self.used(tables, table).map_or(0, |used| self.part(used)))
    }

    fn part(&self, used: Quota) -> usize {
        let part = |used: usize, limit: usize| (used * WHOLE).div_ceil(limit.max(1));
        part(used.series, self.limit.series).max(part(used.bytes, self.limit.bytes))
    }

    /// A kind's hidden tables will take the place of its served ones, so only one of the
    /// two counts.
    fn used(&self, tables: &Tables, asking: &Table) -> Option<Quota> {
        let team = asking.layout().team.as_ref()?;
        let is_hidden = |table: &Table| usize::from(table.phase() == Phase::Hidden);
        let mut by_kind: BTreeMap<&Gvk, [Quota; 2]> = BTreeMap::new();
        for (id, bytes) in self.bytes.get(team).into_iter().flatten() {
            let Some(table) = tables.get(id) else { continue };
            let used =
                &mut by_kind.entry(&table.layout().origin).or_default()[is_hidden(table)];
            used.series += table.totals().series;
            used.bytes += bytes;
        }
        let mut all = Quota::default();
        for (kind, both) in by_kind {
            let counted = if *kind == asking.layout().origin {
                &both[is_hidden(asking)..][..1]
            } else {
                &both[..]
            };
            all.series += counted.iter().map(|used| used.series).max().unwrap_or(0);
            all.bytes += counted.iter().map(|used| used.bytes).max().unwrap_or(0);
        }
        Some(all)
    }
}
