//! One object's series, in one allocation.
//!
//! ```text
//! row    = series  chunk(patch(shared labels))  chunk(family)*    aggregates follow as further families
//! family = lines  patch(line*)                                    empty if it has no line
//! line   = keep  own text  newline
//! ```
//!
//! A line is the start of the line before it, then its own text. The shared labels stand
//! before each family's first line. An odd `keep` means those labels and `keep / 2` bytes
//! more, so that it does not change with the length of the object's name; an even one
//! means `keep / 2` bytes. Lines lack what belongs to the family: its name and constant
//! labels.
//!
//! Each part is then stored as a [patch](super::patch) to the same part of the kind's
//! [`Model`].

use std::sync::{Arc, OnceLock};

use super::packing::{put_chunk, put_number, take_chunk, take_number};
use super::patch;

/// The most of one part that a model keeps.
const MAX_MODEL: usize = 1 << 10;

/// What a kind's rows are told apart from: for the shared labels and for each family, the
/// text of the first object that had any. A part never changes once it is set, so equal
/// texts give equal rows.
#[derive(Debug, PartialEq)]
pub struct Model(Box<[OnceLock<Box<[u8]>>]>);

impl Model {
    /// For rows with this many families and aggregates.
    pub fn new(families: usize) -> Arc<Self> {
        Arc::new(Self(vec![OnceLock::new(); 1 + families].into()))
    }

    /// The text of a part, which is `first` if it had none. Part 0 is the shared labels.
    pub(super) fn part(&self, number: usize, first: &[u8]) -> &[u8] {
        let start = || first[..first.len().min(MAX_MODEL)].into();
        self.0.get(number).map_or(&[], |part| part.get_or_init(start))
    }
}

/// The packed series of one object.
#[derive(Clone, Debug)]
pub struct Row {
    bytes: Bytes,
    /// Without one, each patch is to an empty text.
    model: Option<Arc<Model>>,
}

#[derive(Clone, Debug)]
enum Bytes {
    Own(Box<[u8]>),
    /// Objects that are only counted have equal rows. The box within keeps this at two
    /// words.
    Shared(Arc<Box<[u8]>>),
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        let model = |row: &Self| row.model.as_ref().map(Arc::as_ptr);
        self.bytes() == other.bytes() && model(self) == model(other)
    }
}

impl Row {
    pub(super) fn new(bytes: Box<[u8]>, model: Option<Arc<Model>>) -> Self {
        Self { bytes: Bytes::Own(bytes), model }
    }

    /// Stands for an object that passed a limit. It has no series.
    pub fn refused() -> Self {
        Self::new(Box::default(), None)
    }

    fn bytes(&self) -> &[u8] {
        match &self.bytes {
            Bytes::Own(bytes) => bytes,
            Bytes::Shared(bytes) => bytes,
        }
    }

    pub fn is_refused(&self) -> bool {
        self.bytes().is_empty()
    }

    /// Its shares are not among them.
    pub fn series(&self) -> usize {
        take_number(&mut self.bytes())
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.bytes().len()
    }

    /// The same row, which takes no memory of its own if its neighbour's is equal.
    pub fn shared_with(self, neighbour: Option<&Self>) -> Self {
        let twin = neighbour.filter(|neighbour| **neighbour == self);
        let bytes = match (twin.map(|twin| &twin.bytes), self.bytes) {
            (Some(shared @ Bytes::Shared(_)), _) => shared.clone(),
            (Some(_), Bytes::Own(bytes)) => Bytes::Shared(bytes.into()),
            (_, bytes) => bytes,
        };
        Self { bytes, model: self.model }
    }

    /// The same row without the series that it has in this many families, but for one.
    pub fn only_shares(&self, families: usize, kept: Option<usize>) -> Self {
        let (mut rest, mut bytes) = (self.bytes(), Vec::new());
        take_number(&mut rest);
        let series = kept.map_or(0, |kept| self.family(kept).count());
        put_number(&mut bytes, series);
        for part in 0..=families {
            let chunk = take_chunk(&mut rest);
            let stays = series > 0 && (part == 0 || Some(part - 1) == kept);
            put_chunk(&mut bytes, if stays { chunk } else { &[] });
        }
        Self::new([&bytes, rest].concat().into(), self.model.clone())
    }

    /// The lines of each family in turn. Past the last family there are none, without
    /// end.
    pub fn families(&self) -> impl Iterator<Item = Lines<'_>> {
        self.families_from(0)
    }

    pub fn family(&self, index: usize) -> Lines<'_> {
        self.families_from(index).next().unwrap_or_default()
    }

    fn families_from(&self, first: usize) -> impl Iterator<Item = Lines<'_>> {
        let mut rest = self.bytes();
        take_number(&mut rest);
        let shared = self.part(0, take_chunk(&mut rest));
        for _ in 0..first {
            take_chunk(&mut rest);
        }
        (first..).map(move |index| {
            let mut family = take_chunk(&mut rest);
            let count = take_number(&mut family);
            Lines { count, shared, packed: self.part(1 + index, family) }
        })
    }

    fn part<'r>(&'r self, number: usize, patch: &'r [u8]) -> Part<'r> {
        let model = self.model.as_ref().and_then(|model| model.0.get(number)?.get());
        Part { patch, model: model.map_or(&[], |text| text) }
    }
}

/// The shared labels, or the lines of a family, as a row holds them.
#[derive(Clone, Copy, Default)]
struct Part<'r> {
    patch: &'r [u8],
    model: &'r [u8],
}

impl PartialEq for Part<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.patch == other.patch
            && (std::ptr::eq(self.model, other.model) || self.model == other.model)
    }
}

impl<'r> Part<'r> {
    /// Its text, which is unpacked into `room` only if it has to be.
    fn text(self, room: &'r mut Vec<u8>) -> &'r [u8] {
        if let Some(text) = patch::as_plain(self.patch) {
            return text;
        }
        self.unpack_into(room);
        room
    }

    fn unpack_into(self, text: &mut Vec<u8>) {
        text.clear();
        patch::apply(text, self.model, self.patch);
    }
}

/// The lines that one row has in one family. If two are equal, so is their text.
#[derive(Clone, Copy, Default)]
pub struct Lines<'r> {
    count: usize,
    shared: Part<'r>,
    packed: Part<'r>,
}

impl PartialEq for Lines<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.count == other.count
            && (self.is_empty()
                || (self.packed, self.shared) == (other.packed, other.shared))
    }
}

/// Room in which lines are unpacked. It is worth keeping from one row to the next.
#[derive(Default)]
pub struct Scratch {
    packed: Vec<u8>,
    line: Vec<u8>,
}

impl Lines<'_> {
    pub fn is_empty(self) -> bool {
        self.count == 0
    }

    pub fn count(self) -> usize {
        self.count
    }

    /// The length of all their text.
    pub fn length(self, scratch: &mut Scratch) -> usize {
        let mut length = 0;
        self.visit(scratch, |_, line| length += line.len());
        length
    }

    /// Calls `visit` with the number and text of each line.
    pub fn visit(
        self,
        Scratch { packed, line }: &mut Scratch,
        mut visit: impl FnMut(u32, &[u8]),
    ) {
        if self.is_empty() {
            return;
        }
        self.shared.unpack_into(line);
        let shared = line.len();
        let mut rest = self.packed.text(packed);
        for number in 0..self.count as u32 {
            let keep = take_number(&mut rest);
            let own = memchr::memchr(b'\n', rest).unwrap_or_default();
            line.truncate(keep / 2 + keep % 2 * shared);
            line.extend_from_slice(&rest[..own]);
            rest = rest.get(own + 1..).unwrap_or_default();
            visit(number, line);
        }
    }
}
