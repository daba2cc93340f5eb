//! Writes the outdated segments again from the rows, cutting and joining them to keep
//! their size.

use std::ops::{Bound, Range};
use std::sync::Arc;

use super::content::Content;
use super::deflate::{Deflater, Piece};
use super::family::{Column, Family};
use super::segments::{Chapter, Freshness, Place, Segment, Segments};
use crate::registry::aggregate::tally::Tally;
use crate::registry::table::TableId;
use crate::series::{Format, Key, KeyRange, Scratch, text};
use crate::turns::TimeSlice;

/// Text is cut at a target size once it has grown to twice that. Large segments compress
/// better and read faster, and small ones are cheaper to change. So text that comes in
/// bulk, as from a list, is cut large, and a large segment is cut small when it first
/// changes.
const SMALL: usize = 6 << 10;
const LARGE: usize = 32 << 10;
/// How much text one segment's range must give to count as bulk.
const BULK: usize = 3 * LARGE;
/// No more text than this is held, even within one object. Buffers of megabytes would
/// stay resident for a while after each publication, beyond what the budget reckons.
const MOST_HELD: usize = 4 * LARGE;
/// Text under this size takes in the next segment.
const JOIN: usize = 3 << 10;
/// A row with no line in a family counts as this much text, since it takes time to pass
/// over.
const EMPTY_ROW: usize = 4;

/// How many rows are looked into before any is written, so that their misses of the cache
/// overlap.
const BATCH: usize = 64;

/// Brings all the segments up to date.
pub async fn rewrite(segments: &mut Segments, content: Content<'_>) {
    let mut draft = None;
    let mut old = std::mem::take(&mut segments.chapters).into_iter().peekable();
    while let Some(chapter) = old.next() {
        if chapter.runs.is_some() {
            segments.chapters.push(chapter);
            continue;
        }
        let before = segments.chapters.last().and_then(|chapter| chapter.segments.last());
        let draft = draft.get_or_insert_with(Draft::new);
        let end = old.peek().map(Chapter::start);
        let rewritten = draft.chapter(chapter, before, end, content).await;
        segments.chapters.extend(Chapter::bind(rewritten));
    }
}

/// Where a draft will be cut if it grows enough.
struct Cut {
    next: Place,
    length: usize,
    weight: usize,
}

/// The segment that is being written, and those of its chapter that are done.
struct Draft {
    done: Vec<Segment>,
    start: Place,
    /// What is compressed already, and the text that follows it.
    lead: Vec<Piece>,
    text: Vec<u8>,
    /// Where in the text the present place starts.
    place_at: usize,
    /// The length of the text, and something for each empty row.
    weight: usize,
    /// The weight that the present old segment has given.
    written: usize,
    cut: Option<Cut>,
    /// The headers in the text that OpenMetrics writes otherwise, and how.
    other_headers: Vec<(Range<usize>, String)>,
    scratch: Scratch,
    deflater: Deflater,
    slice: TimeSlice,
}

impl Draft {
    fn new() -> Self {
        Self {
            done: Vec::new(),
            start: Place::default(),
            lead: Vec::new(),
            text: Vec::new(),
            place_at: 0,
            weight: 0,
            written: 0,
            cut: None,
            other_headers: Vec::new(),
            scratch: Scratch::default(),
            deflater: Deflater::default(),
            slice: TimeSlice::start(),
        }
    }

    /// The new segments of a chapter that follows the segment `before`, and reaches up to
    /// `end`.
    async fn chapter(
        &mut self,
        chapter: Chapter,
        before: Option<&Segment>,
        end: Option<&Place>,
        content: Content<'_>,
    ) -> Vec<Segment> {
        let mut old = chapter.segments.into_iter().peekable();
        let mut joining = false;
        while let Some(segment) = old.next() {
            if !joining && segment.freshness != Freshness::Outdated {
                self.done.push(segment);
                continue;
            }
            if !joining {
                self.start = segment.start.clone();
            }
            let next = old.peek();
            self.write_range(
                &segment.start,
                next.map(|next| &next.start).or(end),
                content,
            )
            .await;
            joining = self.weight < JOIN
                && next.is_some_and(|next| next.freshness != Freshness::Pinned);
            // A range with nothing in it goes to the segment before, if that can be
            // written again.
            let can_vanish = self
                .done
                .last()
                .or(before)
                .is_some_and(|last| last.freshness != Freshness::Pinned);
            if !joining && (self.weight > 0 || !can_vanish) {
                self.finish(Cut {
                    next: Place::default(),
                    length: self.text.len(),
                    weight: self.weight,
                });
                self.slice.pause().await;
            }
        }
        std::mem::take(&mut self.done)
    }

    async fn write_range(
        &mut self,
        from: &Place,
        to: Option<&Place>,
        content: Content<'_>,
    ) {
        self.written = 0;
        let no_key = Key::default();
        let is_past = |name: &str, table: TableId| {
            to.is_some_and(|to| (name, table, &no_key) >= to.as_ref())
        };
        let from_family = (Bound::Included(&*from.family), Bound::Unbounded);
        for (name, family) in content.families.range::<str, _>(from_family) {
            if is_past(name, TableId::Header) {
                return;
            }
            let first_table =
                if *name == from.family { from.table } else { TableId::Header };
            if first_table == TableId::Header && family.lines > 0 {
                self.write_header(name, family, content);
            }
            for (table, column) in family.columns.range(first_table..) {
                if is_past(name, *table) {
                    return;
                }
                let key_of = |place: &Place| {
                    (place.family == *name && place.table == *table)
                        .then(|| place.key.clone())
                };
                let keys = (
                    key_of(from).map_or(Bound::Unbounded, Bound::Included),
                    to.and_then(key_of).map_or(Bound::Unbounded, Bound::Excluded),
                );
                if column.lines > 0 {
                    match content.tallies.get(table) {
                        Some(tally) => self.write_groups(*table, tally, &keys).await,
                        None => self.write_rows(*table, column, &keys, content).await,
                    }
                }
            }
        }
    }

    fn write_header(&mut self, name: &Arc<str>, family: &Family, content: Content) {
        let help =
            family.help.as_deref().or(content.helps.get(&**name).map(String::as_str));
        let header = |format| {
            text::header(name, help.unwrap_or_default(), family.metric_type, format)
        };
        let [header, other] = [Format::Text, Format::OpenMetrics].map(header);

        self.consider_cut(name, TableId::Header, &Key::default());
        let start = self.text.len();
        self.text.extend_from_slice(header.as_bytes());
        if other != header {
            self.other_headers.push((start..self.text.len(), other));
        }
        self.add_weight(header.len());
    }

    async fn write_rows(
        &mut self,
        id: TableId,
        column: &Column,
        keys: &KeyRange,
        content: Content<'_>,
    ) {
        let Some(table) = content.tables.get(&id) else { return };
        let family = &table.layout().families[column.index];
        let mut rows = table.served_in(keys).peekable();
        let mut batch = Vec::with_capacity(BATCH);
        let mut scratch = std::mem::take(&mut self.scratch);
        while rows.peek().is_some() {
            let next = rows.by_ref().take(BATCH);
            batch.extend(next.map(|(key, row)| (key, row.family(column.index))));
            for (key, lines) in batch.drain(..) {
                let finished_one = self.write_at(&family.name, id, key, |draft| {
                    content.visit_served(
                        table.layout(),
                        column,
                        key,
                        lines,
                        &mut scratch,
                        |rest| {
                            family.write_sample(&mut draft.text, rest);
                            if draft.text.len() > MOST_HELD {
                                draft.compress_lead(&family.name, id, key);
                            }
                        },
                    );
                });
                if finished_one {
                    self.slice.pause().await;
                }
            }
        }
        self.scratch = scratch;
    }

    async fn write_groups(&mut self, id: TableId, tally: &Tally, keys: &KeyRange) {
        let family = &tally.aggregate().family;
        for (key, line) in tally.lines_in(keys) {
            if self.write_at(&family.name, id, key, |draft| {
                family.write_sample(&mut draft.text, line.as_bytes())
            }) {
                self.slice.pause().await;
            }
        }
    }

    /// `write` adds the text of one place. Returns whether a segment was finished.
    fn write_at(
        &mut self,
        family: &Arc<str>,
        id: TableId,
        key: &Key,
        write: impl FnOnce(&mut Self),
    ) -> bool {
        let done_before = self.done.len();
        self.consider_cut(family, id, key);
        self.place_at = self.text.len();
        write(self);
        self.add_weight((self.text.len() - self.place_at).max(EMPTY_ROW));
        self.done.len() > done_before
    }

    /// Compresses what a place has given so far. Any text before it becomes a segment of
    /// its own.
    fn compress_lead(&mut self, family: &Arc<str>, table: TableId, key: &Key) {
        if self.place_at > 0 {
            let next = Place { family: family.clone(), table, key: key.clone() };
            let length = std::mem::take(&mut self.place_at);
            self.finish(Cut { next, length, weight: self.weight });
        }
        self.cut = None;
        self.lead.push(self.deflater.piece(&self.text));
        self.add_weight(self.text.len());
        self.text.clear();
    }

    fn target(&self) -> usize {
        if self.written > BULK { LARGE } else { SMALL }
    }

    /// Is called before anything is written at a place.
    fn consider_cut(&mut self, family: &Arc<str>, table: TableId, key: &Key) {
        if self.cut.is_none() && self.weight >= self.target() {
            let next = Place { family: family.clone(), table, key: key.clone() };
            self.cut = Some(Cut { next, length: self.text.len(), weight: self.weight });
        }
        // One object may give megabytes, which must not wait for the next one's.
        let limit = 2 * self.target();
        if let Some(cut) = self.cut.take_if(|cut| cut.weight > limit) {
            self.finish(cut);
        }
    }

    /// Counts what was written, which may finish a segment.
    fn add_weight(&mut self, weight: usize) {
        let limit = 2 * self.target();
        self.weight += weight;
        self.written += weight;
        if let Some(cut) = self.cut.take_if(|_| self.weight > limit) {
            self.finish(cut);
        }
    }

    /// Makes a segment of the text up to a cut. The rest starts the next.
    fn finish(&mut self, Cut { next, length, weight }: Cut) {
        let text = (length > 0).then(|| self.deflater.piece(&self.text[..length]));
        let open_metrics = self
            .open_metrics_text(length)
            .map(|text| Box::new(self.deflater.piece(&text)));
        let start = std::mem::replace(&mut self.start, next);
        let lead = std::mem::take(&mut self.lead).into();
        self.done.push(Segment {
            start,
            freshness: Freshness::Current,
            lead,
            text,
            open_metrics,
        });
        self.text.drain(..length);
        self.weight -= weight;
        self.cut = None;
    }

    /// The text up to a cut as OpenMetrics has it, if that differs.
    fn open_metrics_text(&mut self, length: usize) -> Option<Vec<u8>> {
        let within: Vec<_> =
            self.other_headers.extract_if(.., |(range, _)| range.end <= length).collect();
        for (range, _) in &mut self.other_headers {
            *range = range.start - length..range.end - length;
        }
        if within.is_empty() {
            return None;
        }
        let mut text = self.text[..length].to_vec();
        for (range, header) in within.into_iter().rev() {
            text.splice(range, header.into_bytes());
        }
        Some(text)
    }
}
