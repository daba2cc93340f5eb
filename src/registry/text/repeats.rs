//! Keeps a series from being served twice. The first object by namespace and name keeps
//! it.
//!
//! The work follows what changed: an object's old lines are withdrawn, and its new ones
//! are entered.

use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};

use super::family::{Check, Claim, Family};
use super::segments::Segments;
use crate::registry::table::{TableId, Tables};
use crate::series::{Key, Lines, Scratch, text};

/// Names a label set by the sum of its labels' hashes, so that their order does not
/// count. With 128 bits under a random key, two sets do not collide by chance and cannot
/// be made to.
#[derive(Default)]
pub struct SeriesHasher([RandomState; 2]);

impl SeriesHasher {
    fn add(&self, sum: [u64; 2], labels: &[u8]) -> [u64; 2] {
        text::identifying_labels(labels).fold(sum, |sum, label| {
            [0, 1].map(|half| sum[half].wrapping_add(self.0[half].hash_one(label)))
        })
    }
}

/// The search in one family.
pub struct Search<'s> {
    pub name: &'s str,
    pub family: &'s mut Family,
    pub tables: &'s Tables,
    pub hasher: &'s SeriesHasher,
    /// Is told of each line that starts or stops being served.
    pub segments: &'s mut Segments,
    /// Counts the claims of all families.
    pub claims: &'s mut usize,
}

impl Search<'_> {
    /// Enters the lines that an object has in a table now.
    pub fn enter(&mut self, table: TableId, key: &Key, lines: Lines) {
        match self.family.columns.get(&table).map(|column| column.check.clone()) {
            Some(Check::ByObject(rivals)) => self.settle_object(&rivals, key),
            Some(Check::BySeries { rank }) => {
                for claim in self.claims_of(table, rank, key, lines) {
                    self.add_claim(claim);
                }
            }
            Some(Check::Needless) | None => {}
        }
    }

    /// Withdraws the lines that an object had in a table.
    pub fn withdraw(&mut self, table: TableId, key: &Key, lines: Lines) {
        match self.family.columns.get(&table).map(|column| column.check.clone()) {
            Some(Check::ByObject(_)) => self.set_repeats(table, key, &BTreeSet::new()),
            Some(Check::BySeries { rank }) => {
                for claim in self.claims_of(table, rank, key, lines) {
                    self.remove_claim(&claim);
                }
            }
            Some(Check::Needless) | None => {}
        }
    }

    fn claims_of(
        &self,
        table: TableId,
        rank: u32,
        key: &Key,
        lines: Lines,
    ) -> Vec<Claim> {
        let series = self.series_of(table, lines).into_iter().zip(0..);
        series
            .map(|(series, line)| Claim { series, key: key.clone(), rank, table, line })
            .collect()
    }

    fn series_of(&self, table: TableId, lines: Lines) -> Vec<[u64; 2]> {
        let mut series = Vec::new();
        if let (Some(owner), Some(column)) =
            (self.tables.get(&table), self.family.columns.get(&table))
        {
            let constants = self
                .hasher
                .add([0; 2], owner.layout().families[column.index].constants.as_bytes());
            lines.visit(&mut Scratch::default(), |_, labels| {
                series.push(self.hasher.add(constants, labels))
            });
        }
        series
    }

    /// The claims on the same series just before and just after one that is not in the
    /// index.
    fn neighbours(&self, claim: &Claim) -> (Option<&Claim>, Option<&Claim>) {
        let is_rival = |other: &&Claim| other.series == claim.series;
        let claims = &self.family.claims;
        (
            claims.range(..claim).next_back().filter(is_rival),
            claims.range(claim..).next().filter(is_rival),
        )
    }

    /// The claim that is a repeat because this one is there: itself, or the one that
    /// would be first.
    fn loser(&self, claim: &Claim) -> Option<Claim> {
        match self.neighbours(claim) {
            (Some(_earlier), _) => Some(claim.clone()),
            (None, later) => later.cloned(),
        }
    }

    fn add_claim(&mut self, claim: Claim) {
        if let Some(loser) = self.loser(&claim) {
            self.set_repeat(loser.table, &loser.key, loser.line, true);
        }
        *self.claims += usize::from(self.family.claims.insert(claim));
    }

    fn remove_claim(&mut self, claim: &Claim) {
        *self.claims -= usize::from(self.family.claims.remove(claim));
        if let Some(loser) = self.loser(claim) {
            self.set_repeat(loser.table, &loser.key, loser.line, false);
        }
    }

    /// Finds the repeats among the rows that one object has in several tables.
    fn settle_object(&mut self, rivals: &[TableId], key: &Key) {
        let tables = self.tables;
        let mut holders = Vec::new();
        for table in rivals {
            let row = tables.get(table).and_then(|table| table.served(key));
            if let (Some(row), Some(column)) = (row, self.family.columns.get(table)) {
                holders.push((*table, row.family(column.index)));
            }
        }
        let mut seen = HashSet::new();
        for &(table, lines) in &holders {
            let series =
                if holders.len() > 1 { self.series_of(table, lines) } else { Vec::new() };
            let repeated =
                series.into_iter().zip(0..).filter(|(series, _)| !seen.insert(*series));
            self.set_repeats(table, key, &repeated.map(|(_, line)| line).collect());
        }
    }

    /// Makes these lines of an object, and no others, its repeats.
    fn set_repeats(&mut self, table: TableId, key: &Key, lines: &BTreeSet<u32>) {
        let Some(column) = self.family.columns.get(&table) else { return };
        let of_object = column.repeats.range((key.clone(), 0)..=(key.clone(), u32::MAX));
        let before: BTreeSet<u32> = of_object.map(|(_, line)| *line).collect();
        for line in before.symmetric_difference(lines) {
            self.set_repeat(table, key, *line, lines.contains(line));
        }
    }

    fn set_repeat(&mut self, table: TableId, key: &Key, line: u32, repeats: bool) {
        let Some(column) = self.family.columns.get_mut(&table) else { return };
        if repeats {
            column.repeats.insert((key.clone(), line));
        } else {
            column.repeats.remove(&(key.clone(), line));
        }
        self.segments.outdate((self.name, table, key));
    }
}
