//! The readers' side: the compressed exposition at one instant. It never changes.

use std::sync::Arc;

use tokio::time::Instant;

use super::body::{Body, Encoding};
use super::deflate::{Run, Runs};
use crate::registry::limits::steps::Shortfall;
use crate::series::Format;

#[derive(Default)]
pub struct Snapshot {
    /// How many writes it covers.
    pub writes: u64,
    pub made: Option<Instant>,
    pub chapters: Vec<Runs>,
    /// What it lacks for want of memory.
    pub shortfall: Shortfall,
}

impl Snapshot {
    /// The whole exposition, followed by `ending`.
    pub fn body(
        &self,
        format: Format,
        encoding: Encoding,
        ending: Option<Arc<Run>>,
    ) -> Body {
        let runs = self.chapters.iter().map(|runs| runs[format as usize].clone());
        Body::new(runs.chain(ending).collect(), encoding)
    }
}
