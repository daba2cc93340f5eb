//! The writers' side: every table, and which of their columns make up each family.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::column::Repeats;
use super::deflate::{Deflater, Run};
use super::snapshot::{Snapshot, Stream};
use super::table::{Phase, Rows, Table};
use super::{Pace, repeats};
use crate::series::{Format, Layout, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TableId(u64);

/// A table, and a column of it.
type Place = (TableId, usize);

/// The columns of one family.
struct Group {
    name: Arc<str>,
    headers: [Arc<Run>; 2],
    places: Vec<Place>,
    /// The sets of columns within which a series might repeat.
    checks: Vec<Vec<Place>>,
}

#[derive(Default)]
pub struct Store {
    tables: BTreeMap<TableId, Table>,
    created: u64,
    /// Of two tables that give one object the same series, the earlier here keeps it.
    order: Vec<TableId>,
    /// `None` once the set of served tables has changed.
    groups: Option<Vec<Group>>,
}

impl Store {
    /// Adds an empty table, hidden until [`Store::show`].
    pub fn create(&mut self, layout: Arc<Layout>, max_series: Option<usize>) -> TableId {
        self.created += 1;
        let id = TableId(self.created);
        self.tables.insert(id, Table::new(layout, max_series.unwrap_or(usize::MAX)));
        id
    }

    /// The table, while it takes changes.
    pub fn table(&mut self, id: TableId) -> Option<&mut Table> {
        self.tables.get_mut(&id).filter(|table| table.phase != Phase::Frozen)
    }

    pub fn show(&mut self, id: TableId) {
        if let Some(table) = self.table(id) {
            table.phase = Phase::Served;
            self.groups = None;
        }
    }

    /// Frees a served table's rows, and goes on serving its text as last published.
    pub fn freeze(&mut self, id: TableId) {
        if let Some(table) = self.table(id) {
            table.phase = Phase::Frozen;
            table.rows = Rows::new();
        }
    }

    pub fn arrange(&mut self, order: Vec<TableId>) {
        (self.order, self.groups) = (order, None);
    }

    pub fn remove(&mut self, id: TableId) {
        self.tables.remove(&id);
        self.groups = None;
    }

    pub(super) async fn snapshot(&mut self, writes: u64) -> Snapshot {
        let (mut deflater, mut pace) = (Deflater::default(), Pace::default());
        let regrouped = self.groups.is_none();
        let groups = self.groups.take().unwrap_or_else(|| self.group(&mut deflater));
        self.served().for_each(Table::admit);
        for places in groups.iter().flat_map(|group| &group.checks) {
            self.check(places, regrouped, &mut pace).await;
        }
        for table in self.tables.values_mut().filter(|table| table.phase == Phase::Served) {
            for column in table.columns.iter_mut().filter(|column| column.marked) {
                column.rebuild(&table.rows, &mut deflater, &mut pace).await;
            }
        }
        let shown = self.tables.values().filter(|table| table.phase != Phase::Hidden);
        let families = groups.iter().map(|group| {
            let columns = group.places.iter().map(|(id, at)| &self.tables[id].columns[*at]);
            Stream {
                name: group.name.clone(),
                headers: group.headers.clone(),
                series: columns.clone().map(|column| column.series).sum(),
                runs: columns.map(|column| column.run.clone()).collect(),
            }
        });
        let snapshot = Snapshot {
            writes,
            families: families.filter(|family| family.series > 0).collect(),
            tables: shown.map(Table::usage).collect(),
        };
        self.groups = Some(groups);
        snapshot
    }

    fn served(&mut self) -> impl Iterator<Item = &mut Table> {
        self.tables.values_mut().filter(|table| table.phase == Phase::Served)
    }

    async fn check(&mut self, places: &[Place], regrouped: bool, pace: &mut Pace) {
        let columns: Vec<_> =
            places.iter().map(|(id, at)| (&self.tables[id], &self.tables[id].columns[*at])).collect();
        if regrouped || columns.iter().any(|(table, column)| column.marked && table.phase == Phase::Served) {
            for ((id, at), found) in places.iter().zip(repeats::find(&columns, pace).await) {
                if let Some(table) = self.table(*id) {
                    table.columns[*at].set_repeats(found);
                }
            }
        }
    }

    fn group(&mut self, deflater: &mut Deflater) -> Vec<Group> {
        let mut by_name: BTreeMap<String, Vec<Place>> = BTreeMap::new();
        let mut shown: Vec<_> =
            self.tables.iter().filter(|(_, table)| table.phase != Phase::Hidden).collect();
        shown.sort_by_cached_key(|(id, _)| self.order.iter().position(|known| known == *id));
        for (id, table) in shown {
            for column in &table.columns {
                by_name.entry(column.family.name.clone()).or_default().push((*id, column.index));
            }
        }
        let family = |(id, at): &Place| &self.tables[id].columns[*at].family;
        let groups: Vec<Group> = (by_name.into_iter())
            .map(|(name, places)| {
                let marked = places.iter().all(|place| family(place).mark.is_some());
                let mut by_mark: BTreeMap<Option<&String>, Vec<Place>> = BTreeMap::new();
                for place in &places {
                    by_mark.entry(family(place).mark.as_ref().filter(|_| marked)).or_default().push(*place);
                }
                let may_repeat = |alike: &Vec<Place>| alike.len() > 1 || family(&alike[0]).identity.is_none();
                let checks = by_mark.into_values().filter(may_repeat).collect();
                let help = &family(&places[0]).help;
                let headers = [Format::Text, Format::OpenMetrics]
                    .map(|format| Arc::new(deflater.run(&text::header(&name, help, format))));
                Group { name: name.into(), headers, places, checks }
            })
            .collect();
        // A column that is checked no more has nothing left to give way to.
        let checked: BTreeSet<&Place> = groups.iter().flat_map(|group| &group.checks).flatten().collect();
        for place in groups.iter().flat_map(|group| &group.places).filter(|place| !checked.contains(place)) {
            if let Some(table) = self.table(place.0) {
                table.columns[place.1].set_repeats(Repeats::new());
            }
        }
        groups
    }
}
