//! Follows the tables for the aggregates: which tallies there are, and which of their
//! text is out of date.

use std::collections::BTreeMap;

use super::group::Direction;
use super::tally::{Source, Tallies, Tally};
use crate::kind::Gvk;
use crate::registry::table::{TableId, Tables};
use crate::registry::text::family::{Column, Families};
use crate::registry::text::inherited::Inherited;
use crate::registry::text::segments::Segments;
use crate::series::{Key, KeyRange, Lines, Row};
use crate::turns::TimeSlice;

/// How many rows are tallied between two looks at the clock.
const ROWS_AT_A_TIME: usize = 256;

/// All tallies, and which each aggregate of a served table feeds.
#[derive(Default)]
pub struct Index {
    pub tallies: Tallies,
    fed: BTreeMap<(TableId, usize), TableId>,
    made: u32,
}

impl Index {
    /// The tallies that a table feeds, in the order of its aggregates.
    pub fn fed_by(&self, table: TableId) -> impl Iterator<Item = &Tally> {
        self.fed
            .range((table, 0)..=(table, usize::MAX))
            .filter_map(|(_, id)| self.tallies.get(id))
    }
}

/// All that a change of the tallies reads and writes.
pub struct Tallying<'t> {
    pub index: &'t mut Index,
    pub tables: &'t Tables,
    pub families: &'t mut Families,
    pub segments: &'t mut Segments,
    pub inherited: &'t Inherited,
}

impl<'t> Tallying<'t> {
    fn sources_of(&self, id: TableId) -> impl Iterator<Item = Source> + use<'t> {
        self.tables.get(&id).into_iter().flat_map(move |table| {
            let layout = table.layout();
            (0..layout.aggregates.len()).map(move |index| Source {
                table: id,
                layout: layout.clone(),
                index,
            })
        })
    }

    /// Is told that the row which a table serves for an object is `new` in place of
    /// `old`.
    pub fn change_row(&mut self, id: TableId, key: &Key, old: &Row, new: &Row) {
        for source in self.sources_of(id) {
            let at = source.layout.families.len() + source.index;
            self.replace_shares(&source, key, old.family(at), new.family(at));
        }
    }

    /// Is told that a table serves the rows in a range, of which it served none before.
    pub fn add_rows(&mut self, id: TableId, keys: &KeyRange) {
        let Some(table) =
            self.tables.get(&id).filter(|table| !table.layout().aggregates.is_empty())
        else {
            return;
        };
        for (key, row) in table.served_in(keys) {
            self.change_row(id, key, &Row::refused(), row);
        }
    }

    /// Is told that a table's watches have listed, or no longer have.
    pub fn update_zeros(&mut self, id: TableId) {
        let tables = self.tables;
        for source in self.sources_of(id) {
            self.edit(&source, |tally, changed| tally.update_zeros(tables, changed));
        }
    }

    /// Is told that a table is served. It may have been before.
    pub async fn show(&mut self, id: TableId, slice: &mut TimeSlice) {
        for source in self.sources_of(id) {
            if !self.index.fed.contains_key(&(id, source.index)) {
                self.connect(source.clone());
                self.shift_all(&source, Direction::Enter, slice).await;
            }
        }
        self.update_zeros(id);
    }

    /// Is told that a table is about to be removed.
    pub async fn remove(&mut self, id: TableId, slice: &mut TimeSlice) {
        let tables = self.tables;
        for source in self.sources_of(id) {
            let Some(&tally) = self.index.fed.get(&(id, source.index)) else { continue };
            if self
                .index
                .tallies
                .get(&tally)
                .is_some_and(|tally| tally.sources().len() > 1)
            {
                self.shift_all(&source, Direction::Withdraw, slice).await;
                self.edit(&source, |tally, changed| {
                    tally.remove_source(&source);
                    tally.update_zeros(tables, changed);
                });
            } else {
                self.drop_tally(&source.aggregate().family.name, tally);
            }
            self.index.fed.remove(&(id, source.index));
        }
    }

    /// Withdraws the shares of some objects before they inherit other labels, or enters
    /// them afterwards.
    pub fn shift_inheriting(
        &mut self,
        kinds: &dyn Fn(&Gvk) -> bool,
        ranges: &[KeyRange],
        direction: Direction,
    ) {
        let (tables, inherited) = (self.tables, self.inherited);
        let sources = self.index.tallies.values().flat_map(Tally::sources);
        let inheriting: Vec<Source> = sources
            .filter(|source| {
                source.aggregate().family.inherits && kinds(&source.layout.origin)
            })
            .cloned()
            .collect();
        for source in inheriting {
            for (key, _) in tables
                .get(&source.table)
                .into_iter()
                .flat_map(|table| ranges.iter().flat_map(|keys| table.served_in(keys)))
            {
                let own = source.shares(tables, key);
                self.edit(&source, |tally, changed| {
                    // Where this source has none, a later one takes its own turn.
                    let counted = if own.is_empty() {
                        own
                    } else {
                        tally.counted(tables, &source, key, own)
                    };
                    tally.shift(direction, (key, counted), inherited, changed);
                });
            }
        }
    }

    /// Makes a source feed its kind's tally in its family, which is made if there is
    /// none.
    fn connect(&mut self, source: Source) {
        let place = (source.table, source.index);
        let family =
            self.families.entry(source.aggregate().family.name.clone()).or_default();
        let kind = (source.aggregate().family.constants.clone(), source.aggregate().op);
        let id = *family.tallies.entry(kind).or_insert_with(|| {
            self.index.made += 1;
            TableId::Tally(self.index.made)
        });
        family.columns.entry(id).or_insert_with(|| Column::new(0));
        match self.index.tallies.get_mut(&id) {
            Some(tally) => tally.add_source(source),
            None => drop(self.index.tallies.insert(id, Tally::new(source))),
        }
        self.index.fed.insert(place, id);
    }

    fn drop_tally(&mut self, name: &str, id: TableId) {
        let (Some(tally), Some(family)) =
            (self.index.tallies.remove(&id), self.families.get_mut(name))
        else {
            return;
        };
        family.count_lines(name, id, tally.groups(), 0, self.segments);
        family.columns.remove(&id);
        family
            .tallies
            .remove(&(tally.aggregate().family.constants.clone(), tally.aggregate().op));
        self.segments.outdate_keys(name, id, &Key::range_of(None));
    }

    async fn shift_all(
        &mut self,
        source: &Source,
        direction: Direction,
        slice: &mut TimeSlice,
    ) {
        let Some(table) = self.tables.get(&source.table) else { return };
        let at = source.layout.families.len() + source.index;
        for (number, (key, row)) in table.served_in(&Key::range_of(None)).enumerate() {
            match direction {
                Direction::Enter => {
                    self.replace_shares(source, key, Lines::default(), row.family(at))
                }
                Direction::Withdraw => {
                    self.replace_shares(source, key, row.family(at), Lines::default())
                }
            }
            if number % ROWS_AT_A_TIME == 0 {
                slice.pause().await;
            }
        }
    }

    fn replace_shares(&mut self, source: &Source, key: &Key, old: Lines, new: Lines) {
        if old == new {
            return;
        }
        let (tables, inherited) = (self.tables, self.inherited);
        self.edit(source, |tally, changed| {
            let [old, new] =
                [old, new].map(|shares| tally.counted(tables, source, key, shares));
            // In this order, a group that stays is never empty in between.
            tally.shift(Direction::Enter, (key, new), inherited, changed);
            tally.shift(Direction::Withdraw, (key, old), inherited, changed);
        });
    }

    /// Changes the tally that a source feeds. The change tells of each group whose line
    /// is out of date.
    fn edit(
        &mut self,
        source: &Source,
        change: impl FnOnce(&mut Tally, &mut dyn FnMut(&Key)),
    ) {
        let Some(&id) = self.index.fed.get(&(source.table, source.index)) else { return };
        let Some(tally) = self.index.tallies.get_mut(&id) else { return };
        let name = &*source.aggregate().family.name;
        let before = tally.groups();
        change(tally, &mut |group| self.segments.outdate((name, id, group)));
        if tally.groups() != before
            && let Some(family) = self.families.get_mut(name)
        {
            family.count_lines(name, id, before, tally.groups(), self.segments);
        }
    }
}
