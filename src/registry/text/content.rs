//! All that the exposition's text is made from, to be read.

use std::collections::BTreeMap;

use super::family::{Column, Families};
use super::inherited::Inherited;
use crate::kind::Gvk;
use crate::registry::aggregate::tally::Tallies;
use crate::registry::table::{TableId, Tables};
use crate::series;
use crate::series::{Key, Lines, Scratch};
use crate::turns::TimeSlice;

/// How many rows are visited between two looks at the clock.
const ROWS_AT_A_TIME: usize = 256;

#[derive(Clone, Copy)]
pub struct Content<'c> {
    pub families: &'c Families,
    pub tables: &'c Tables,
    pub tallies: &'c Tallies,
    pub helps: &'c BTreeMap<String, String>,
    pub inherited: &'c Inherited,
}

impl<'c> Content<'c> {
    /// The kind that a column is of, and that kind's part of the family.
    pub fn part(
        self,
        id: TableId,
        column: &Column,
    ) -> Option<(&'c Gvk, &'c series::FamilyPart)> {
        if let Some(tally) = self.tallies.get(&id) {
            return Some((
                &tally.sources().first()?.layout.origin,
                &tally.aggregate().family,
            ));
        }
        let layout = self.tables.get(&id)?.layout();
        Some((&layout.origin, layout.families.get(column.index)?))
    }

    /// Shows `visit` an object's lines as a column serves them: without the repeats, and
    /// with what they inherit.
    pub fn visit_served(
        self,
        family: &series::FamilyPart,
        column: &Column,
        key: &Key,
        lines: Lines,
        scratch: &mut Scratch,
        mut visit: impl FnMut(&[u8]),
    ) {
        lines.visit(scratch, |number, rest| {
            if column.repeats.is_empty()
                || !column.repeats.contains(&(key.clone(), number))
            {
                let joined = if family.inherits {
                    self.inherited.join(key.namespace(), rest)
                } else {
                    None
                };
                visit(joined.as_deref().unwrap_or(rest));
            }
        });
    }

    /// The columns that a config makes under the same name are passed over.
    pub async fn visit_standard_series(
        self,
        name: &str,
        mut visit: impl FnMut(&Gvk, &[u8]),
    ) {
        let Some(all) = self.families.get(name) else { return };
        let mut slice = TimeSlice::start();
        let mut scratch = Scratch::default();
        let every_key = Key::range_of(None);
        for (id, column) in &all.columns {
            let Some((origin, family)) =
                self.part(*id, column).filter(|(_, part)| part.help.is_some())
            else {
                continue;
            };
            for (_, line) in self
                .tallies
                .get(id)
                .into_iter()
                .flat_map(|tally| tally.lines_in(&every_key))
            {
                visit(origin, line.as_bytes());
            }
            let Some(table) = self.tables.get(id) else { continue };
            for (number, (key, row)) in table.served_in(&every_key).enumerate() {
                self.visit_served(
                    family,
                    column,
                    key,
                    row.family(column.index),
                    &mut scratch,
                    |labels| visit(origin, labels),
                );
                if number % ROWS_AT_A_TIME == 0 {
                    slice.pause().await;
                }
            }
        }
    }
}
