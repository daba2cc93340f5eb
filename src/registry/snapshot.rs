//! The readers' side: every family's compressed text at one instant. It never changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::body::{Body, Encoding};
use super::deflate::Run;
use super::table::Usage;
use crate::series::{Family, Format};

#[derive(Default)]
pub struct Snapshot {
    pub(super) writes: u64,
    /// The families that have series, by name.
    pub families: Vec<Stream>,
    pub tables: Vec<Usage>,
}

/// One family: a header for each format, then each table's text.
pub struct Stream {
    pub name: Arc<str>,
    pub series: usize,
    pub(super) headers: [Arc<Run>; 2],
    pub(super) runs: Vec<Arc<Run>>,
}

impl Snapshot {
    /// The config's families that find nothing in any object of a kind, as happens with a mistyped path.
    pub fn empty_families(&self) -> impl Iterator<Item = (&crate::kind::Gvk, &Family)> {
        let mut families = BTreeMap::new();
        for table in self.tables.iter().filter(|table| table.objects > table.dropped_objects) {
            for (family, fed) in table.layout.families.iter().zip(&table.fed) {
                families.entry((&table.layout.origin, &family.name)).or_insert((family, false)).1 |= fed;
            }
        }
        (families.into_iter())
            .filter(|(_, (family, fed))| !fed && !family.reads.is_empty())
            .map(|((kind, _), (family, _))| (kind, family))
    }

    /// The whole exposition, followed by `ending`.
    pub fn body(&self, format: Format, encoding: Encoding, ending: Option<Arc<Run>>) -> Body {
        let runs = (self.families.iter())
            .flat_map(|family| std::iter::once(&family.headers[format as usize]).chain(&family.runs));
        Body::new(runs.cloned().chain(ending).collect(), encoding)
    }
}
