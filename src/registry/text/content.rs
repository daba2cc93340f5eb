//! All that the exposition's text is made from, to be read.

use std::collections::BTreeMap;

use super::family::{Column, Families};
use super::inherited::Inherited;
use crate::kind::Gvk;
use crate::registry::aggregate::tally::Tallies;
use crate::registry::table::{TableId, Tables};
use crate::series;
use crate::series::{Key, Lines, Scratch};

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
        layout: &series::Layout,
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
                let joined = if layout.families[column.index].inherits {
                    self.inherited.join(&layout.origin, key, rest)
                } else {
                    None
                };
                visit(joined.as_deref().unwrap_or(rest));
            }
        });
    }
}
