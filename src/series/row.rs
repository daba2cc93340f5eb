//! One object's series, in one allocation.
//!
//! ```text
//! row    = count  chunk(shared labels)  chunk(family)*        aggregates follow as further families
//! family = (keep  chunk(own text))*
//! chunk  = length bytes                  numbers are LEB128
//! ```
//!
//! A line is the first `keep` bytes of the line before it, then its own text. The shared labels stand
//! before each family's first line. Lines lack what belongs to the family: its name and constant labels.

use std::sync::Arc;

/// The packed series of one object.
#[derive(Clone, Debug)]
pub struct Row(Bytes);

#[derive(Clone, Debug)]
enum Bytes {
    Own(Box<[u8]>),
    /// Objects that are only counted have equal rows. The box within keeps a row at two words.
    Shared(Arc<Box<[u8]>>),
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl Row {
    /// Stands for an object that passed a limit. It has no series.
    pub fn refused() -> Self {
        Self(Bytes::Own(Box::default()))
    }

    fn bytes(&self) -> &[u8] {
        match &self.0 {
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
        match (neighbour.filter(|neighbour| **neighbour == self), self.0) {
            (Some(neighbour @ Self(Bytes::Shared(_))), _) => neighbour.clone(),
            (Some(_), Bytes::Own(bytes)) => Self(Bytes::Shared(bytes.into())),
            (_, bytes) => Self(bytes),
        }
    }

    /// The same row without the series that it has in this many families.
    pub fn only_shares(&self, families: usize) -> Self {
        let mut rest = self.bytes();
        take_number(&mut rest);
        for _ in 0..=families {
            take_chunk(&mut rest);
        }
        Self(Bytes::Own([&vec![0; families + 2], rest].concat().into()))
    }

    /// The lines of each family in turn. Past the last family there are none, without end.
    pub fn families(&self) -> impl Iterator<Item = Lines<'_>> {
        let mut rest = self.bytes();
        take_number(&mut rest);
        let shared = take_chunk(&mut rest);
        std::iter::repeat_with(move || Lines { shared, packed: take_chunk(&mut rest) })
    }

    pub fn family(&self, index: usize) -> Lines<'_> {
        self.families().nth(index).unwrap_or_default()
    }
}

/// The lines that one row has in one family. If two are equal, so is their text.
#[derive(Clone, Copy, Default)]
pub struct Lines<'r> {
    shared: &'r [u8],
    packed: &'r [u8],
}

impl PartialEq for Lines<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.packed == other.packed && (self.is_empty() || self.shared == other.shared)
    }
}

impl<'r> Lines<'r> {
    pub fn is_empty(self) -> bool {
        self.packed.is_empty()
    }

    pub fn count(self) -> usize {
        self.differences().count()
    }

    pub fn lengths(self) -> impl Iterator<Item = usize> + use<'r> {
        self.differences().map(|(keep, own)| keep + own.len())
    }

    /// Calls `visit` with the number and text of each line. `line` is scratch space.
    pub fn visit(self, line: &mut Vec<u8>, mut visit: impl FnMut(u32, &[u8])) {
        line.clear();
        line.extend_from_slice(self.shared);
        for ((keep, own), number) in self.differences().zip(0..) {
            line.truncate(keep);
            line.extend_from_slice(own);
            visit(number, line);
        }
    }

    /// For each line, how much of the line before it keeps, and its own text.
    fn differences(self) -> impl Iterator<Item = (usize, &'r [u8])> {
        let mut rest = self.packed;
        std::iter::from_fn(move || {
            (!rest.is_empty()).then(|| (take_number(&mut rest), take_chunk(&mut rest)))
        })
    }
}

/// Packs lines, family by family.
pub struct RowBuilder {
    series: usize,
    shared: Vec<u8>,
    families: Vec<u8>,
    family: Vec<u8>,
}

impl Default for RowBuilder {
    fn default() -> Self {
        let [shared, families, family] = [128, 1024, 512].map(Vec::with_capacity);
        Self { series: 0, shared, families, family }
    }
}

impl RowBuilder {
    /// Adds the next family. Each line comes with the length of its labels that other families are likely
    /// to start with too.
    pub fn push_family<'a>(&mut self, lines: impl Iterator<Item = (&'a str, usize)>) {
        self.series += self.pack(lines);
    }

    /// Adds the shares in the next aggregate. They come after all families, and do not lean on the shared
    /// labels.
    pub fn push_shares<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        self.pack(lines.map(|line| (line, 0)));
    }

    /// Returns the number of lines.
    fn pack<'a>(&mut self, lines: impl Iterator<Item = (&'a str, usize)>) -> usize {
        self.family.clear();
        let mut count = 0;
        let mut previous: Option<&[u8]> = None;
        for (line, shared) in lines {
            let line = line.as_bytes();
            if self.shared.is_empty() && count == 0 {
                self.shared.extend(line.iter().take(shared));
            }
            let before = previous.unwrap_or(if shared > 0 { &self.shared } else { &[] });
            let keep = before.iter().zip(line).take_while(|(a, b)| a == b).count();
            put_number(&mut self.family, keep);
            put_chunk(&mut self.family, &line[keep..]);
            previous = Some(line);
            count += 1;
        }
        put_chunk(&mut self.families, &self.family);
        count
    }

    pub fn series(&self) -> usize {
        self.series
    }

    pub fn finish(mut self) -> Row {
        self.family.clear();
        put_number(&mut self.family, self.series);
        put_chunk(&mut self.family, &self.shared);
        Row(Bytes::Own([self.family, self.families].concat().into()))
    }
}

fn put_number(out: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn put_chunk(out: &mut Vec<u8>, bytes: &[u8]) {
    put_number(out, bytes.len());
    out.extend_from_slice(bytes);
}

fn take_number(bytes: &mut &[u8]) -> usize {
    let (mut number, mut shift) = (0, 0);
    while let Some(&byte) = bytes.split_off_first() {
        number |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
        shift += 7;
    }
    number
}

fn take_chunk<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let length = take_number(bytes);
    bytes.split_off(..length).unwrap_or_default()
}
