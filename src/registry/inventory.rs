//! What the store holds and leaves out, for the telemetry and the status page.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::limits::steps::Shortfall;
use crate::kind::Gvk;
use crate::series::{FamilyPart, Layout};

#[derive(Default)]
pub struct Inventory {
    /// Those that are served. A kind may have several.
    pub tables: Vec<Usage>,
    /// The families that have series, by name, and how many.
    pub families: Vec<(Arc<str>, usize)>,
    /// The memory that the objects are reckoned to take, and the most that they may, if
    /// there is a budget.
    pub budget: Option<(usize, usize)>,
    pub shortfall: Shortfall,
}

/// What one table holds and leaves out.
pub struct Usage {
    pub layout: Arc<Layout>,
    pub objects: usize,
    pub series: usize,
    pub dropped_objects: usize,
    pub repeated_series: usize,
    /// For each family and aggregate of the layout, whether any object gives it a series.
    pub fed: Vec<bool>,
}

impl Inventory {
    /// The config's families that find nothing in any object of a kind, as happens with a
    /// mistyped path.
    pub fn empty_families(&self) -> Vec<(&Gvk, &FamilyPart)> {
        let mut families: BTreeMap<(&Gvk, &str), (&FamilyPart, bool)> = BTreeMap::new();
        for table in self.tables.iter().filter(|table| {
            table.objects > table.dropped_objects && table.layout.team.is_none()
        }) {
            for (family, fed) in table.layout.all().zip(&table.fed) {
                if !family.reads.is_empty() {
                    let (_, fed_anywhere) = families
                        .entry((&table.layout.origin, &family.name))
                        .or_insert((family, false));
                    *fed_anywhere |= fed;
                }
            }
        }
        let empty = families.into_iter().filter(|(_, (_, fed))| !fed);
        empty.map(|((gvk, _), (family, _))| (gvk, family)).collect()
    }
}
