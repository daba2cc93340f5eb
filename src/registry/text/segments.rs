//! The whole exposition, cut into segments that are each compressed on their own.
//!
//! The text is in order of family, table and key, and a segment is a range of that order.
//! The segments cover all of it: the first starts at the least place, and each ends where
//! the next starts. A segment may hold many small kinds and families, so they compress as
//! well as one large one.
//!
//! Segments are grouped in chapters, so that a publication touches only the chapters that
//! changed.

use std::ops::Bound;
use std::sync::Arc;

use super::deflate::{Piece, Run, Runs};
use crate::registry::table::TableId;
use crate::series::{Format, Key, KeyRange};

/// A chapter with twice this many segments is cut.
const CHAPTER: usize = 64;

/// A place in the exposition.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub family: Arc<str>,
    pub table: TableId,
    pub key: Key,
}

/// A place as it is compared.
pub type PlaceRef<'p> = (&'p str, TableId, &'p Key);

impl Place {
    pub fn as_ref(&self) -> PlaceRef<'_> {
        (&self.family, self.table, &self.key)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Freshness {
    #[default]
    Current,
    Outdated,
    /// It lies within a frozen table whose rows are freed, so it cannot be written again.
    Pinned,
}

#[derive(Default)]
pub struct Segment {
    pub start: Place,
    pub freshness: Freshness,
    /// Where one object gives very much text, all but the end of that. It comes first.
    pub lead: Box<[Piece]>,
    /// `None` if it has no further text.
    pub text: Option<Piece>,
    /// Only where OpenMetrics differs, as it does for a quote in a help text.
    pub open_metrics: Option<Box<Piece>>,
}

pub struct Chapter {
    /// Never empty.
    pub segments: Vec<Segment>,
    /// `None` while a segment is outdated.
    pub runs: Option<Runs>,
}

pub struct Segments {
    /// Never empty.
    pub chapters: Vec<Chapter>,
}

impl Default for Segments {
    fn default() -> Self {
        Self { chapters: Chapter::bind(vec![Segment::default()]) }
    }
}

impl Segments {
    /// The chapter, and the segment of it, that holds a place.
    fn find(&self, place: PlaceRef) -> (usize, usize) {
        let chapter =
            self.chapters.partition_point(|chapter| chapter.start().as_ref() <= place)
                - 1;
        let segments = &self.chapters[chapter].segments;
        (chapter, segments.partition_point(|segment| segment.start.as_ref() <= place) - 1)
    }

    /// Notes that the text at a place has changed.
    pub fn outdate(&mut self, place: PlaceRef) {
        let (chapter, segment) = self.find(place);
        let chapter = &mut self.chapters[chapter];
        if chapter.segments[segment].freshness == Freshness::Current {
            chapter.segments[segment].freshness = Freshness::Outdated;
            chapter.runs = None;
        }
    }

    /// Notes that a column's text for some keys has changed.
    pub fn outdate_keys(&mut self, family: &str, id: TableId, (from, to): &KeyRange) {
        let no_key = Key::default();
        let from = match from {
            Bound::Included(key) | Bound::Excluded(key) => (family, id, key),
            Bound::Unbounded => (family, id, &no_key),
        };
        let to = match to {
            Bound::Included(key) | Bound::Excluded(key) => (family, id, key),
            Bound::Unbounded => (family, id.next(), &no_key),
        };
        self.outdate_range(from, to);
    }

    fn outdate_range(&mut self, from: PlaceRef, to: PlaceRef) {
        let (first_chapter, mut first_segment) = self.find(from);
        for chapter in &mut self.chapters[first_chapter..] {
            for segment in &mut chapter.segments[first_segment..] {
                if segment.start.as_ref() >= to {
                    return;
                }
                segment.freshness = Freshness::Outdated;
                chapter.runs = None;
            }
            first_segment = 0;
        }
    }

    /// Pins the segments that hold nothing but one table's part of a family. Returns the
    /// keys that they cover.
    pub fn pin(&mut self, family: &str, table: TableId) -> std::ops::Range<Key> {
        let (chapter, _) = self.find((family, table, &Key::default()));
        let segments =
            self.chapters[chapter..].iter_mut().flat_map(|chapter| &mut chapter.segments);
        let mut starting_within: Vec<&mut Segment> = segments
            .skip_while(|segment| {
                (&*segment.start.family, segment.start.table) < (family, table)
            })
            .take_while(|segment| {
                (&*segment.start.family, segment.start.table) == (family, table)
            })
            .collect();
        // The last of them reaches into what follows.
        let end =
            starting_within.pop().map(|last| last.start.key.clone()).unwrap_or_default();
        let start =
            starting_within.first().map_or(end.clone(), |first| first.start.key.clone());
        for segment in starting_within {
            segment.freshness = Freshness::Pinned;
        }
        start..end
    }
}

impl Chapter {
    pub fn start(&self) -> &Place {
        &self.segments[0].start
    }

    /// Groups segments, none of them outdated, into chapters.
    pub fn bind(mut segments: Vec<Segment>) -> Vec<Self> {
        let mut chapters = Vec::new();
        while segments.len() >= 2 * CHAPTER {
            chapters.push(Self::new(segments.split_off(segments.len() - CHAPTER)));
        }
        if !segments.is_empty() {
            segments.shrink_to_fit();
            chapters.push(Self::new(segments));
        }
        chapters.reverse();
        chapters
    }

    fn new(segments: Vec<Segment>) -> Self {
        let text = run_of(&segments, Format::Text);
        let differs = segments.iter().any(|segment| segment.open_metrics.is_some());
        let open_metrics =
            if differs { run_of(&segments, Format::OpenMetrics) } else { text.clone() };
        Self { segments, runs: Some([text, open_metrics]) }
    }
}

fn run_of(segments: &[Segment], format: Format) -> Arc<Run> {
    let mut run = Run::default();
    for segment in segments {
        let own =
            segment.open_metrics.as_deref().filter(|_| format == Format::OpenMetrics);
        for piece in segment.lead.iter().chain(own.or(segment.text.as_ref())) {
            run.push(piece);
        }
    }
    Arc::new(run)
}
