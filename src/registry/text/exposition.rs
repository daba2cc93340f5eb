//! Follows the tables: which families there are, which lines repeat, and which text is
//! out of date.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::content::Content;
use super::deflate::Runs;
use super::draft;
use super::family::{Check, Column, Families, Teams};
use super::inherited::{self, Inherited, Labels};
use super::repeats::{Search, SeriesHasher};
use super::segments::Segments;
use crate::kind::{GroupKind, Gvk};
use crate::registry::aggregate::group::Direction;
use crate::registry::aggregate::tallying;
use crate::registry::aggregate::tallying::Tallying;
use crate::registry::inventory::{Inventory, Usage};
use crate::registry::table::{Phase, Table, TableId, Tables};
use crate::series::{Holds, Key, KeyRange, Row, Type};
use crate::turns::TimeSlice;

/// What a claim takes in its family's index.
const CLAIM_BYTES: usize = 72;

/// How many rows are searched for repeats between two looks at the clock.
const ROWS_AT_A_TIME: usize = 256;

#[derive(Default)]
pub struct Exposition {
    families: Families,
    tallies: tallying::Index,
    helps: BTreeMap<String, String>,
    pub inherited: Inherited,
    segments: Segments,
    hasher: SeriesHasher,
    claims: usize,
}

impl Exposition {
    /// The memory that the search for repeats takes.
    pub fn index_bytes(&self) -> usize {
        self.claims * CLAIM_BYTES
    }

    pub fn set_helps(&mut self, helps: &BTreeMap<String, String>) {
        // A frozen table may still serve a family that has left the config.
        self.helps.retain(|name, _| self.families.contains_key(name.as_str()));
        for (name, help) in helps {
            if self.helps.insert(name.clone(), help.clone()).as_ref() != Some(help) {
                self.segments.outdate((name, TableId::Header, &Key::default()));
            }
        }
    }

    /// Sets the labels that some namespaces pass on.
    pub fn inherit(&mut self, tables: &Tables, mut changes: BTreeMap<String, Labels>) {
        const MANY: usize = 16;
        changes.retain(|name, labels| {
            inherited::differ(&self.inherited.namespaces, name, labels)
        });
        let mut ranges =
            Vec::from_iter(changes.keys().map(|name| Key::range_of(Some(name))));
        if ranges.len() > MANY {
            ranges = vec![Key::range_of(None)];
        }
        self.relabel(tables, &|_| true, &ranges, |it| {
            inherited::set(&mut it.namespaces, changes)
        });
    }

    /// Sets the labels that some objects of a kind have from their makers.
    pub fn inherit_from_makers(
        &mut self,
        tables: &Tables,
        kind: GroupKind,
        mut changes: Vec<(Key, Labels)>,
    ) {
        let known = self.inherited.objects.get(&kind);
        changes.retain(|(key, labels)| {
            known
                .map_or(!labels.is_empty(), |known| inherited::differ(known, key, labels))
        });
        let ranges = Vec::from_iter(changes.iter().map(|(key, _)| key.alone()));
        let is_of_it = |gvk: &Gvk| gvk.kind == kind.kind && gvk.group == kind.group;
        self.relabel(tables, &is_of_it, &ranges, |it| {
            inherited::set(it.objects.entry(kind.clone()).or_default(), changes);
            it.objects.retain(|_, objects| !objects.is_empty());
        });
    }

    /// Changes what the objects of some kinds inherit in these ranges. A frozen table's own
    /// series are left as they are.
    fn relabel(
        &mut self,
        tables: &Tables,
        kinds: &dyn Fn(&Gvk) -> bool,
        ranges: &[KeyRange],
        change: impl FnOnce(&mut Inherited),
    ) {
        if ranges.is_empty() {
            return;
        }
        self.tallying(tables).shift_inheriting(kinds, ranges, Direction::Withdraw);
        change(&mut self.inherited);
        self.tallying(tables).shift_inheriting(kinds, ranges, Direction::Enter);
        let served = tables
            .iter()
            .filter(|(_, it)| it.phase() == Phase::Served && kinds(&it.layout().origin));
        for (id, table) in served {
            for keys in
                ranges.iter().filter(|keys| table.served_in(keys).next().is_some())
            {
                for family in
                    table.layout().families.iter().filter(|family| family.inherits)
                {
                    self.segments.outdate_keys(&family.name, *id, keys);
                }
            }
        }
    }

    pub fn content<'c>(&'c self, tables: &'c Tables) -> Content<'c> {
        let Self { families, helps, inherited, .. } = self;
        Content { families, tables, tallies: &self.tallies.tallies, helps, inherited }
    }

    pub fn tallying<'t>(&'t mut self, tables: &'t Tables) -> Tallying<'t> {
        let Self { tallies, families, segments, inherited, .. } = self;
        Tallying { index: tallies, tables, families, segments, inherited }
    }

    fn search<'s>(&'s mut self, name: &'s str, tables: &'s Tables) -> Option<Search<'s>> {
        let family = self.families.get_mut(name)?;
        Some(Search {
            name,
            family,
            tables,
            hasher: &self.hasher,
            segments: &mut self.segments,
            claims: &mut self.claims,
        })
    }

    /// Is told that the row which a table serves for an object is another than `old` now.
    pub fn change_row(
        &mut self,
        tables: &Tables,
        id: TableId,
        key: &Key,
        old: Option<&Row>,
    ) {
        let Some(table) = tables.get(&id) else { return };
        let none = Row::refused();
        let (old, new) = (old.unwrap_or(&none), table.served(key).unwrap_or(&none));
        for (family, (old, new)) in
            table.layout().families.iter().zip(old.families().zip(new.families()))
        {
            if old != new
                && let Some(mut search) = self.search(&family.name, tables)
            {
                search.withdraw(id, key, old);
                search.enter(id, key, new);
                search.segments.outdate((&family.name, id, key));
                count_lines(&mut search, id, old.count(), new.count());
            }
        }
        self.tallying(tables).change_row(id, key, old, new);
    }

    /// Is told that a table serves the rows in a range, of which it served none before.
    pub fn add_rows(&mut self, tables: &Tables, id: TableId, keys: &KeyRange) {
        let Some(table) = tables.get(&id).filter(|table| table.phase() == Phase::Served)
        else {
            return;
        };
        let families = &table.layout().families;
        let mut counts = vec![0; families.len()];
        for (_, row) in table.served_in(keys) {
            for (count, lines) in counts.iter_mut().zip(row.families()) {
                *count += lines.count();
            }
        }
        for (index, (family, added)) in families.iter().zip(counts).enumerate() {
            let Some(mut search) = self.search(&family.name, tables) else { continue };
            if search
                .family
                .columns
                .get(&id)
                .is_some_and(|column| column.check != Check::Needless)
            {
                for (key, row) in table.served_in(keys) {
                    search.enter(id, key, row.family(index));
                }
            }
            if added > 0 {
                count_lines(&mut search, id, 0, added);
                outdate_keys(&mut search, id, keys);
            }
        }
        self.tallying(tables).add_rows(id, keys);
    }

    /// Is told that some tables are served or have another rank, and that others are
    /// about to be removed.
    pub async fn swap(
        &mut self,
        tables: &Tables,
        shown: &[TableId],
        removed: &[TableId],
    ) {
        let mut slice = TimeSlice::start();
        let mut touched: BTreeSet<Arc<str>> = BTreeSet::new();
        for id in removed {
            let Some(table) = tables.get(id) else { continue };
            for family in &table.layout().families {
                self.remove_column(&family.name, tables, *id, &mut slice).await;
            }
            self.tallying(tables).remove(*id, &mut slice).await;
            touched.extend(table.layout().all().map(|family| family.name.clone()));
        }
        for id in shown {
            let Some(table) = tables.get(id) else { continue };
            for (index, family) in table.layout().families.iter().enumerate() {
                let columns =
                    &mut self.families.entry(family.name.clone()).or_default().columns;
                if let Entry::Vacant(column) = columns.entry(*id) {
                    column.insert(Column::new(index));
                    self.fill_column(&family.name, tables, *id, index);
                    slice.pause().await;
                }
            }
            self.tallying(tables).show(*id, &mut slice).await;
            touched.extend(table.layout().all().map(|family| family.name.clone()));
        }
        let changed = removed.iter().chain(shown).filter_map(|id| tables.get(id));
        let teams: Teams = changed.map(|table| table.layout().team.as_deref()).collect();
        for name in touched {
            self.update_checks(&name, tables, &teams, &mut slice).await;
            self.update_header(&name, tables);
            let counter =
                format!("{}_total", name.strip_suffix("_created").unwrap_or(&name));
            if self.families.contains_key(counter.as_str()) {
                self.update_header(&counter, tables);
            }
        }
    }

    /// The first column decides the help text, and all of them the type. A family with
    /// none goes.
    fn update_header(&mut self, name: &str, tables: &Tables) {
        self.segments.outdate((name, TableId::Header, &Key::default()));
        let content = self.content(tables);
        let columns =
            self.families.get(name).into_iter().flat_map(|family| &family.columns);
        let mut parts = columns
            .filter_map(|(id, column)| content.part(*id, column))
            .map(|(_, part)| part);
        let Some(first) = parts.next() else {
            self.families.remove(name);
            return;
        };
        let help = first.help.clone();
        let all_agree = parts.all(|part| part.metric_type == first.metric_type);
        // In OpenMetrics a counter takes these names too, and another team may have one
        // of them.
        let stem =
            name.strip_suffix("_total").filter(|_| first.metric_type == Type::Counter);
        let is_taken = |ending| {
            stem.is_some_and(|stem| {
                self.families.contains_key(&*format!("{stem}{ending}"))
            })
        };
        let metric_type = if all_agree && !is_taken("") && !is_taken("_created") {
            first.metric_type
        } else {
            Type::Unknown
        };
        if let Some(family) = self.families.get_mut(name) {
            family.help = help;
            family.metric_type = metric_type;
        }
    }

    fn fill_column(&mut self, name: &str, tables: &Tables, id: TableId, index: usize) {
        let (Some(table), Some(mut search)) =
            (tables.get(&id), self.search(name, tables))
        else {
            return;
        };
        let all = Key::range_of(None);
        let lines = table.served_in(&all).map(|(_, row)| row.family(index).count()).sum();
        if lines > 0 {
            count_lines(&mut search, id, 0, lines);
            outdate_keys(&mut search, id, &all);
        }
    }

    async fn remove_column(
        &mut self,
        name: &str,
        tables: &Tables,
        id: TableId,
        slice: &mut TimeSlice,
    ) {
        let Some(mut search) = self.search(name, tables) else { return };
        visit_checked_rows(&mut search, id, Direction::Withdraw, slice).await;
        let Some(column) = search.family.columns.remove(&id) else { return };
        search.family.lines -= column.lines;
        outdate_keys(&mut search, id, &Key::range_of(None));
    }

    /// Gives each column of a family the check that it needs beside the others.
    async fn update_checks(
        &mut self,
        name: &str,
        tables: &Tables,
        teams: &Teams<'_>,
        slice: &mut TimeSlice,
    ) {
        let Some(mut search) = self.search(name, tables) else { return };
        let mut changes = search.family.needed_checks(tables, teams);
        changes.retain(|(id, check)| {
            search.family.columns.get(id).is_some_and(|column| column.check != *check)
        });
        for (id, check) in &changes {
            visit_checked_rows(&mut search, *id, Direction::Withdraw, slice).await;
            if let Some(column) = search.family.columns.get_mut(id) {
                column.check = check.clone();
            }
        }
        for (id, _) in &changes {
            visit_checked_rows(&mut search, *id, Direction::Enter, slice).await;
        }
        slice.pause().await;
    }

    /// Brings the compressed text up to date, and returns it.
    pub async fn compress(&mut self, tables: &Tables) -> Vec<Runs> {
        let mut segments = std::mem::take(&mut self.segments);
        draft::rewrite(&mut segments, self.content(tables)).await;
        self.segments = segments;
        self.segments.chapters.iter().filter_map(|chapter| chapter.runs.clone()).collect()
    }

    /// Frees the rows of a frozen table whose text is current. Those stay that share a
    /// segment with other text, and all stay if the search for repeats reads them. A
    /// table that comes while this one is frozen is compared only with the rows that
    /// stayed.
    pub fn free_rows(&mut self, id: TableId, table: &mut Table) {
        let layout = table.layout().clone();
        let mut columns = layout
            .families
            .iter()
            .filter_map(|family| self.families.get(&family.name)?.columns.get(&id));
        if columns.any(|column| column.check != Check::Needless) {
            return;
        }
        let pinned: Vec<_> = layout
            .families
            .iter()
            .map(|family| self.segments.pin(&family.name, id))
            .collect();
        table.free_rows(|key, row| {
            row.families()
                .zip(&pinned)
                .any(|(lines, pinned)| !lines.is_empty() && !pinned.contains(key))
        });
    }

    pub fn inventory(&self, tables: &Tables) -> Inventory {
        let shown = tables.iter().filter(|(_, table)| {
            table.phase() != Phase::Hidden && table.layout().holds != Holds::Problems
        });
        let fed = self.families.iter().filter(|(_, family)| family.lines > 0);
        Inventory {
            tables: shown.map(|(id, table)| self.usage(*id, table)).collect(),
            families: fed.map(|(name, family)| (name.clone(), family.series())).collect(),
            ..Inventory::default()
        }
    }

    fn usage(&self, id: TableId, table: &Table) -> Usage {
        let families = table.layout().families.iter();
        let columns: Vec<&Column> = families
            .filter_map(|family| self.families.get(&family.name)?.columns.get(&id))
            .collect();
        let mut series: usize = columns.iter().map(|column| column.lines).sum();
        let mut fed: Vec<bool> = columns.iter().map(|column| column.lines > 0).collect();
        let repeated_series = columns.iter().map(|column| column.repeats.len()).sum();
        for (index, tally) in self.tallies.fed_by(id).enumerate() {
            // A tally's groups are reckoned to its first source.
            let first =
                tally.sources().first().map(|source| (source.table, source.index));
            series += if first == Some((id, index)) { tally.groups() } else { 0 };
            fed.push(tally.has_shares());
        }
        Usage {
            layout: table.layout().clone(),
            objects: if table.layout().holds == Holds::Objects {
                table.totals().objects
            } else {
                0
            },
            series: series - repeated_series,
            dropped_objects: table.totals().dropped_objects,
            repeated_series,
            fed,
        }
    }
}

fn count_lines(search: &mut Search, id: TableId, old: usize, new: usize) {
    search.family.count_lines(search.name, id, old, new, search.segments);
}

fn outdate_keys(search: &mut Search, id: TableId, keys: &KeyRange) {
    search.segments.outdate_keys(search.name, id, keys);
}

/// Enters or withdraws all the rows of a column, if it has a check.
async fn visit_checked_rows(
    search: &mut Search<'_>,
    id: TableId,
    direction: Direction,
    slice: &mut TimeSlice,
) {
    let checked =
        search.family.columns.get(&id).filter(|column| column.check != Check::Needless);
    let (Some(index), Some(table)) =
        (checked.map(|column| column.index), search.tables.get(&id))
    else {
        return;
    };
    for (number, (key, row)) in table.served_in(&Key::range_of(None)).enumerate() {
        match direction {
            Direction::Enter => search.enter(id, key, row.family(index)),
            Direction::Withdraw => search.withdraw(id, key, row.family(index)),
        }
        if number % ROWS_AT_A_TIME == 0 {
            slice.pause().await;
        }
    }
}
