//! Reckons the memory that objects take, and how much they may.
//!
//! A row's own size is known. Its compressed text is made only at the next publication,
//! so that is estimated, and whatever all the text turns out to take beyond the estimates
//! counts as well.

use crate::registry::entry::{Size, Totals};
use crate::registry::table::Table;
use crate::registry::text::deflate::Deflater;
use crate::series::{Layout, Op, Row, Scratch};

/// What the process takes before it holds an object: its code, its connections and its
/// buffers.
const OWN_BYTES: usize = 12 << 20;
/// What one watch takes, with its kind's rules.
const WATCH_BYTES: usize = 12 << 10;
/// The least that is kept free for objects on their way in, and for memory that is freed
/// but not returned. An object with 2 MB of text passes through several such buffers.
const LEAST_SPARE_BYTES: usize = 16 << 20;

/// A row with no longer line is taken to compress as series usually do.
const USUAL_LINE: usize = 256;
const USUAL_RATIO: usize = 6;

/// What a minimum or a maximum keeps of each share.
const SORTED_VALUE: usize = 32;

/// How much of a family's text is compressed to measure an unusual row.
const SAMPLE: usize = 128 << 10;

#[derive(Default)]
pub struct Budget {
    /// For the whole process.
    pub total: Option<usize>,
    pub watches: usize,
    /// The sums over all tables.
    bytes: usize,
    text_bytes: usize,
    /// What belongs to no table: text beyond the estimates, and the index of repeats.
    overrun: usize,
    index_bytes: usize,
}

impl Budget {
    /// What the objects take and what they may, if there is a budget. However small that is,
    /// they get some.
    pub fn usage(&self) -> Option<(usize, usize)> {
        let total = self.total?;
        let room = total.saturating_sub(self.fixed() + LEAST_SPARE_BYTES.max(total / 6));
        Some((self.bytes + self.overrun + self.index_bytes, room.max(total / 8)))
    }

    fn fixed(&self) -> usize {
        OWN_BYTES + self.watches * WATCH_BYTES
    }

    /// The budget that leaves this much room for objects.
    pub fn total_for(&self, room: usize) -> usize {
        let used = room + self.fixed();
        (used + LEAST_SPARE_BYTES.max(used.div_ceil(5))).next_multiple_of(1 << 20)
    }

    /// By how much it is passed.
    pub fn excess(&self) -> usize {
        self.usage().map_or(0, |(used, room)| used.saturating_sub(room))
    }

    /// Follows a change of one table.
    pub fn account(&mut self, before: Totals, after: Totals) {
        self.bytes = self.bytes + after.bytes - before.bytes;
        self.text_bytes = self.text_bytes + after.text_bytes - before.text_bytes;
    }

    pub fn set_index_bytes(&mut self, bytes: usize) {
        self.index_bytes = bytes;
    }

    /// Is told what all the compressed text takes.
    pub fn measured(&mut self, text_bytes: usize) {
        self.overrun = text_bytes.saturating_sub(self.text_bytes);
    }

    /// What a row's compressed text and its sorted values are reckoned to take. Without a
    /// budget nobody needs to know.
    pub fn text(&self, layout: &Layout, row: &Row) -> Size {
        if self.total.is_none() {
            return Size::default();
        }
        let mut total = 0;
        let mut longest = 0;
        let scratch = &mut Scratch::default();
        for lines in row.families().take(layout.families.len()) {
            lines.visit(scratch, |_, line| {
                total += line.len();
                longest = line.len().max(longest);
            });
        }
        // Twice, since the last snapshot is held while the next is made. What a row does not
        // have in common with its model will hardly compress.
        let bytes = if longest > USUAL_LINE {
            2 * measure(layout, row)
        } else {
            (total / USUAL_RATIO).max(total.min(2 * row.size()))
        };
        let sorted = layout
            .shares(row)
            .filter(|(aggregate, _)| matches!(aggregate.op, Op::Min | Op::Max));
        let values: usize = sorted.map(|(_, shares)| shares.count()).sum();
        Size::new(bytes + values * SORTED_VALUE)
    }

    /// The memory that a table can get: what is free, and what it may take from the
    /// largest.
    pub fn within_reach(&self, table: &Table, largest: usize) -> usize {
        let Some((used, room)) = self.usage() else { return usize::MAX };
        let largest = if table.layout().team.is_some() { 0 } else { largest };
        room.saturating_sub(used) + largest.saturating_sub(table.totals().bytes) / 2
    }
}

/// Compresses the start of each family's lines, and takes the rest to compress as well as
/// that did.
fn measure(layout: &Layout, row: &Row) -> usize {
    let mut deflater = Deflater::default();
    let mut sample = Vec::new();
    let scratch = &mut Scratch::default();
    let mut bytes = 0;
    for lines in row.families().take(layout.families.len()) {
        sample.clear();
        lines.visit(scratch, |_, text| {
            let room = SAMPLE - sample.len();
            sample.extend_from_slice(&text[..text.len().min(room)]);
        });
        if !sample.is_empty() {
            bytes += deflater.piece(&sample).packed.len() * lines.length(scratch)
                / sample.len();
        }
    }
    bytes
}
