//! One table's text for one family, cut by key range into compressed segments.
//!
//! The segments cover every key: the first starts at the least one, and each ends where the next starts.

use std::collections::BTreeSet;
use std::ops::Bound;
use std::sync::Arc;

use super::Pace;
use super::deflate::{Deflater, Piece, Run};
use super::table::Rows;
use crate::series::{Family, Key};

/// Text is cut at a target size once it has grown to twice that. Large segments compress better and read
/// faster, and small ones are cheaper to change. So text that comes in bulk, as from a list, is cut large,
/// and a large segment is cut small when it first changes.
const SMALL: usize = 8 << 10;
const LARGE: usize = 32 << 10;
/// How much text one segment's keys must give to count as bulk.
const BULK: usize = 3 * LARGE;
/// Text under this size takes in the next segment.
const JOIN: usize = 3 << 10;

struct Segment {
    start: Key,
    /// Whether `piece` is out of date.
    marked: bool,
    piece: Option<Piece>,
    series: usize,
}

/// Lines, by object and number, that are left out because another object has the same series.
pub type Repeats = BTreeSet<(Key, usize)>;

pub struct Column {
    pub family: Family,
    /// The family's place in a row.
    pub index: usize,
    segments: Vec<Segment>,
    repeats: Repeats,
    pub marked: bool,
    pub run: Arc<Run>,
    pub series: usize,
}

impl Column {
    pub fn new(family: Family, index: usize) -> Self {
        let segments = vec![Segment { start: Key::default(), marked: false, piece: None, series: 0 }];
        Self {
            family,
            index,
            segments,
            repeats: Repeats::new(),
            marked: false,
            run: Arc::default(),
            series: 0,
        }
    }

    pub fn mark(&mut self, key: &Key) {
        let after = self.segments.partition_point(|segment| segment.start <= *key);
        self.segments[after - 1].marked = true;
        self.marked = true;
    }

    pub fn repeats(&self) -> usize {
        self.repeats.len()
    }

    pub fn set_repeats(&mut self, repeats: Repeats) {
        for (key, _) in std::mem::take(&mut self.repeats).symmetric_difference(&repeats) {
            self.mark(key);
        }
        self.repeats = repeats;
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.segments.iter().filter_map(|segment| segment.piece.as_ref())
    }

    /// Renders and compresses the marked segments again.
    pub async fn rebuild(&mut self, rows: &Rows, deflater: &mut Deflater, pace: &mut Pace) {
        let mut done = Vec::with_capacity(self.segments.len());
        let mut old = std::mem::take(&mut self.segments).into_iter().peekable();
        let mut draft = Draft::default();
        let mut line = Vec::new();
        let mut open = false;
        while let Some(segment) = old.next() {
            if !open && !segment.marked {
                done.push(segment);
                continue;
            }
            if !open {
                draft.start = segment.start.clone();
            }
            let end = old.peek().map_or(Bound::Unbounded, |next| Bound::Excluded(&next.start));
            let mut written = 0;
            for (key, entry) in rows.range((Bound::Included(&segment.start), end)) {
                let target = if written > BULK { LARGE } else { SMALL };
                if draft.cut.is_none() && draft.text.len() >= target {
                    draft.cut = Some((key.clone(), draft.text.len(), draft.series));
                }
                let before = draft.text.len();
                entry.lines(self.index, &mut line, |number, rest| {
                    if self.repeats.is_empty() || !self.repeats.contains(&(key.clone(), number)) {
                        self.family.write_sample(&mut draft.text, rest);
                        draft.series += 1;
                    }
                });
                written += draft.text.len() - before;
                pace.spend(draft.text.len() - before).await;
                if draft.text.len() > 2 * target
                    && let Some(cut) = draft.cut.take()
                {
                    done.push(draft.split(cut, deflater));
                }
            }
            open = old.peek().is_some() && draft.text.len() < JOIN;
            if !open && (done.is_empty() || !draft.text.is_empty()) {
                draft.cut = None;
                done.push(draft.split((Key::default(), draft.text.len(), draft.series), deflater));
            }
        }
        self.segments = done;
        self.series = self.segments.iter().map(|segment| segment.series).sum();
        let mut run = Run::default();
        self.pieces().for_each(|piece| run.push(piece));
        self.run = Arc::new(run);
        self.marked = false;
    }
}

/// The next segment's first key, and the bytes and series that come before it.
type Cut = (Key, usize, usize);

/// A segment being written.
#[derive(Default)]
struct Draft {
    start: Key,
    text: Vec<u8>,
    series: usize,
    cut: Option<Cut>,
}

impl Draft {
    fn split(&mut self, (next, bytes, series): Cut, deflater: &mut Deflater) -> Segment {
        let piece = (bytes > 0).then(|| deflater.piece(&self.text[..bytes]));
        self.text.drain(..bytes);
        self.series -= series;
        Segment { start: std::mem::replace(&mut self.start, next), marked: false, piece, series }
    }
}
