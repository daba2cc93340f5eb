//! Follows the tables: which families there are, which lines repeat, and which text is out of date.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::Arc;

use super::content::Content;
use super::deflate::Runs;
use super::draft;
use super::family::{Check, Column, Families};
use super::inherited::{Inherited, NamespaceLabels};
use super::inventory::{Inventory, Usage};
use super::repeats::{Search, SeriesHasher};
use super::segments::{HEADER, Segments};
use super::table::{Phase, Table, TableId, Tables};
use crate::series::{Key, KeyRange, Row};
use crate::turns::Stretch;

/// What a claim takes in its family's index.
const CLAIM_BYTES: usize = 72;

/// How many rows are searched for repeats between two looks at the clock.
const ROWS_AT_A_TIME: usize = 256;

#[derive(Default)]
pub struct Exposition {
    families: Families,
    helps: BTreeMap<String, String>,
    inherited: Inherited,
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
                self.segments.outdate((name, HEADER, &Key::default()));
            }
        }
    }

    /// A frozen table is left as it is.
    pub fn inherit(&mut self, tables: &Tables, changes: BTreeMap<String, NamespaceLabels>) {
        const MANY: usize = 16;
        let mut ranges = Vec::new();
        for (namespace, labels) in changes {
            if self.inherited.set(&namespace, labels) {
                ranges.push(Key::range_of(Some(&namespace)));
            }
        }
        if ranges.len() > MANY {
            ranges = vec![Key::range_of(None)];
        }
        for keys in &ranges {
            for (id, table) in tables.iter().filter(|(_, table)| table.phase() == Phase::Served) {
                for family in table.layout().families.iter().filter(|family| family.inherits) {
                    if table.served_in(keys).next().is_some()
                        && let Some(mut search) = self.search(&family.name, tables)
                    {
                        outdate_keys(&mut search, *id, keys);
                    }
                }
            }
        }
    }

    pub fn content<'c>(&'c self, tables: &'c Tables) -> Content<'c> {
        Content { families: &self.families, tables, helps: &self.helps, inherited: &self.inherited }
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
    pub fn change_row(&mut self, tables: &Tables, id: TableId, key: &Key, old: Option<&Row>) {
        let Some(table) = tables.get(&id) else { return };
        let none = Row::refused();
        let (old, new) = (old.unwrap_or(&none), table.served(key).unwrap_or(&none));
        for (family, (old, new)) in table.layout().families.iter().zip(old.families().zip(new.families())) {
            if old != new
                && let Some(mut search) = self.search(&family.name, tables)
            {
                search.withdraw(id, key, old);
                search.enter(id, key, new);
                search.segments.outdate((&family.name, id, key));
                count_lines(&mut search, id, old.count(), new.count());
            }
        }
    }

    /// Is told that a table serves the rows in a range, of which it served none before.
    pub fn add_rows(&mut self, tables: &Tables, id: TableId, keys: &KeyRange) {
        let Some(table) = tables.get(&id).filter(|table| table.phase() == Phase::Served) else { return };
        for (index, family) in table.layout().families.iter().enumerate() {
            let Some(mut search) = self.search(&family.name, tables) else { continue };
            let mut added = 0;
            for (key, row) in table.served_in(keys) {
                let lines = row.family(index);
                search.enter(id, key, lines);
                added += lines.count();
            }
            if added > 0 {
                count_lines(&mut search, id, 0, added);
                outdate_keys(&mut search, id, keys);
            }
        }
    }

    /// Is told that some tables are served or have another rank, and that others are about to be removed.
    pub async fn swap(&mut self, tables: &Tables, shown: &[TableId], removed: &[TableId]) {
        let mut stretch = Stretch::start();
        let mut touched: BTreeSet<Arc<str>> = BTreeSet::new();
        for id in removed {
            let Some(table) = tables.get(id) else { continue };
            for family in &table.layout().families {
                self.remove_column(&family.name, tables, *id, &mut stretch).await;
                touched.insert(family.name.clone());
            }
        }
        for id in shown {
            let Some(table) = tables.get(id) else { continue };
            for (index, family) in table.layout().families.iter().enumerate() {
                let columns = &mut self.families.entry(family.name.clone()).or_default().columns;
                touched.insert(family.name.clone());
                if !columns.contains_key(id) {
                    columns.insert(
                        *id,
                        Column { index, lines: 0, repeats: BTreeSet::new(), check: Check::Needless },
                    );
                    self.fill_column(&family.name, tables, *id, index);
                    stretch.pause().await;
                }
            }
        }
        for name in touched {
            self.update_checks(&name, tables, &mut stretch).await;
            // The first table decides the help text.
            self.segments.outdate((&name, HEADER, &Key::default()));
            if self.families.get(&name).is_some_and(|family| family.columns.is_empty()) {
                self.families.remove(&name);
            }
        }
    }

    fn fill_column(&mut self, name: &str, tables: &Tables, id: TableId, index: usize) {
        let (Some(table), Some(mut search)) = (tables.get(&id), self.search(name, tables)) else { return };
        let all = Key::range_of(None);
        let lines = table.served_in(&all).map(|(_, row)| row.family(index).count()).sum();
        if lines > 0 {
            count_lines(&mut search, id, 0, lines);
            outdate_keys(&mut search, id, &all);
        }
    }

    async fn remove_column(&mut self, name: &str, tables: &Tables, id: TableId, stretch: &mut Stretch) {
        let Some(mut search) = self.search(name, tables) else { return };
        visit_checked_rows(&mut search, id, Direction::Withdraw, stretch).await;
        let Some(column) = search.family.columns.remove(&id) else { return };
        search.family.lines -= column.lines;
        outdate_keys(&mut search, id, &Key::range_of(None));
    }

    /// Gives each column of a family the check that it needs beside the others.
    async fn update_checks(&mut self, name: &str, tables: &Tables, stretch: &mut Stretch) {
        let Some(mut search) = self.search(name, tables) else { return };
        let mut changes = search.family.needed_checks(tables);
        changes
            .retain(|(id, check)| search.family.columns.get(id).is_some_and(|column| column.check != *check));
        for (id, check) in &changes {
            visit_checked_rows(&mut search, *id, Direction::Withdraw, stretch).await;
            if let Some(column) = search.family.columns.get_mut(id) {
                column.check = check.clone();
            }
        }
        for (id, _) in &changes {
            visit_checked_rows(&mut search, *id, Direction::Enter, stretch).await;
        }
        stretch.pause().await;
    }

    /// Brings the compressed text up to date, and returns it.
    pub async fn compress(&mut self, tables: &Tables) -> Vec<Runs> {
        let mut segments = std::mem::take(&mut self.segments);
        draft::rewrite(&mut segments, self.content(tables)).await;
        self.segments = segments;
        self.segments.chapters.iter().filter_map(|chapter| chapter.runs.clone()).collect()
    }

    /// Frees the rows of a frozen table whose text is current. Those stay that share a segment with other
    /// text, and all stay if the search for repeats reads them. A table that comes while this one is
    /// frozen is compared only with the rows that stayed.
    pub fn free_rows(&mut self, id: TableId, table: &mut Table) {
        let layout = table.layout().clone();
        let mut columns =
            layout.families.iter().filter_map(|family| self.families.get(&family.name)?.columns.get(&id));
        if columns.any(|column| column.check != Check::Needless) {
            return;
        }
        let pinned: Vec<_> =
            layout.families.iter().map(|family| self.segments.pin(&family.name, id)).collect();
        table.free_rows(|key, row| {
            row.families().zip(&pinned).any(|(lines, pinned)| !lines.is_empty() && !pinned.contains(key))
        });
    }

    pub fn inventory(&self, tables: &Tables) -> Inventory {
        let shown = tables.iter().filter(|(_, table)| table.phase() != Phase::Hidden);
        let fed = self.families.iter().filter(|(_, family)| family.lines > 0);
        Inventory {
            tables: shown.map(|(id, table)| self.usage(*id, table)).collect(),
            families: fed.map(|(name, family)| (name.clone(), family.series())).collect(),
            budget: None,
        }
    }

    fn usage(&self, id: TableId, table: &Table) -> Usage {
        let families = table.layout().families.iter();
        let columns: Vec<&Column> =
            families.filter_map(|family| self.families.get(&family.name)?.columns.get(&id)).collect();
        let lines: usize = columns.iter().map(|column| column.lines).sum();
        let repeated_series = columns.iter().map(|column| column.repeats.len()).sum();
        Usage {
            layout: table.layout().clone(),
            objects: table.totals().objects,
            series: lines - repeated_series,
            dropped_objects: table.totals().dropped_objects,
            repeated_series,
            fed: columns.iter().map(|column| column.lines > 0).collect(),
        }
    }
}

/// Follows a column's number of lines. A family has its header only while it has any.
fn count_lines(search: &mut Search, id: TableId, old: usize, new: usize) {
    let Some(column) = search.family.columns.get_mut(&id) else { return };
    let had_header = search.family.lines > 0;
    column.lines = column.lines + new - old;
    search.family.lines = search.family.lines + new - old;
    if had_header != (search.family.lines > 0) {
        search.segments.outdate((search.name, HEADER, &Key::default()));
    }
}

fn outdate_keys(search: &mut Search, id: TableId, (from, to): &KeyRange) {
    let no_key = Key::default();
    let from = match from {
        Bound::Included(key) | Bound::Excluded(key) => (search.name, id, key),
        Bound::Unbounded => (search.name, id, &no_key),
    };
    let to = match to {
        Bound::Included(key) | Bound::Excluded(key) => (search.name, id, key),
        Bound::Unbounded => (search.name, TableId(id.0 + 1), &no_key),
    };
    search.segments.outdate_range(from, to);
}

#[derive(Clone, Copy)]
enum Direction {
    Enter,
    Withdraw,
}

/// Enters or withdraws all the rows of a column, if it has a check.
async fn visit_checked_rows(
    search: &mut Search<'_>,
    id: TableId,
    direction: Direction,
    stretch: &mut Stretch,
) {
    let checked = search.family.columns.get(&id).filter(|column| column.check != Check::Needless);
    let (Some(index), Some(table)) = (checked.map(|column| column.index), search.tables.get(&id)) else {
        return;
    };
    for (number, (key, row)) in table.served_in(&Key::range_of(None)).enumerate() {
        match direction {
            Direction::Enter => search.enter(id, key, row.family(index)),
            Direction::Withdraw => search.withdraw(id, key, row.family(index)),
        }
        if number % ROWS_AT_A_TIME == 0 {
            stretch.pause().await;
        }
    }
}
