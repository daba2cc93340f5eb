//! The readers' side: every family's compressed text at one instant. It never changes.

use std::sync::Arc;

use super::body::{Body, Encoding};
use super::deflate::Run;
use super::table::Usage;
use crate::series::Format;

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
    /// The whole exposition, followed by `ending`.
    pub fn body(&self, format: Format, encoding: Encoding, ending: Option<Arc<Run>>) -> Body {
        let runs = (self.families.iter())
            .flat_map(|family| std::iter::once(&family.headers[format as usize]).chain(&family.runs));
        Body::new(runs.cloned().chain(ending).collect(), encoding)
    }
}
