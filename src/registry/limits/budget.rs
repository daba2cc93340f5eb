//! Reckons the memory that objects take, and says who gives way when there is too little.
//!
//! A row's own size is known. Its compressed text is made only at the next publication,
//! so that is estimated, and whatever all the text turns out to take beyond the estimates
//! counts as well.

use crate::registry::entry::Totals;
use crate::registry::table::{Phase, Table, TableId, Tables};
use crate::registry::text::deflate::Deflater;
use crate::series::{Holds, Key, Layout, Op, Row, Scratch};

/// A row with no longer line is taken to compress as series usually do.
const USUAL_LINE: usize = 256;
const USUAL_RATIO: usize = 6;

/// What a minimum or a maximum keeps of each share.
const SORTED_VALUE: usize = 32;

/// How much of a family's text is compressed to measure an unusual row.
const SAMPLE: usize = 128 << 10;

#[derive(Default)]
pub struct Budget {
    /// What all objects together may take.
    room: Option<usize>,
    /// The sums over all tables.
    bytes: usize,
    text_bytes: usize,
    /// What belongs to no table: text beyond the estimates, and the index of repeats.
    overrun: usize,
    index_bytes: usize,
}

impl Budget {
    pub fn set_room(&mut self, bytes: usize) {
        self.room = Some(bytes);
    }

    /// What is used and what may be, if there is a budget.
    pub fn usage(&self) -> Option<(usize, usize)> {
        Some((self.bytes + self.overrun + self.index_bytes, self.room?))
    }

    /// Whether there is room for this much more.
    pub fn allows(&self, more: usize) -> bool {
        self.usage().is_none_or(|(used, room)| used + more <= room)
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
    pub fn text_bytes(&self, layout: &Layout, row: &Row) -> u32 {
        if self.room.is_none() {
            return 0;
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
        // Twice, since the last snapshot is held while the next is made.
        let bytes = if longest > USUAL_LINE {
            2 * measure(layout, row)
        } else {
            total / USUAL_RATIO
        };
        let sorted = layout
            .shares(row)
            .filter(|(aggregate, _)| matches!(aggregate.op, Op::Min | Op::Max));
        let values: usize = sorted.map(|(_, shares)| shares.count()).sum();
        u32::try_from(bytes + values * SORTED_VALUE).unwrap_or(u32::MAX)
    }

    /// The memory that a table can get: what is free, and what it may take from the
    /// largest.
    pub fn within_reach(&self, table: &Table, largest: usize) -> usize {
        let Some((used, room)) = self.usage() else { return usize::MAX };
        let largest = if is_a_teams(table) { 0 } else { largest };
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

/// The table that takes the most, of those that can give up a row. A team's comes before
/// the platform's.
pub fn largest(tables: &Tables) -> Option<(TableId, &Table)> {
    let able = tables.iter().filter(|(_, table)| {
        table.phase() != Phase::Frozen
            && table.layout().holds != Holds::Problems
            && table.first_to_go().is_some()
    });
    able.max_by_key(|(_, table)| (is_a_teams(table), table.totals().bytes))
        .map(|(id, table)| (*id, table))
}

fn is_a_teams(table: &Table) -> bool {
    table.layout().team.is_some()
}

/// The object that gives way to a row of this size for this table, if any does. It is of
/// the table that would take the most, so small kinds stay whole. Within a table, a row
/// gives way only to one that is far smaller.
pub fn victim(tables: &Tables, asking: &Table, bytes: usize) -> Option<(TableId, Key)> {
    let (id, table) = largest(tables)?;
    let (key, stored) = table.first_to_go()?;
    let gives_way = if is_a_teams(table) == is_a_teams(asking) {
        table.totals().bytes > asking.totals().bytes + bytes
            || stored.bytes(key) > 4 * bytes
    } else {
        is_a_teams(table)
    };
    gives_way.then(|| (id, key.clone()))
}
