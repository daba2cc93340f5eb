//! One object's series, in one allocation.
//!
//! ```text
//! row    = count  chunk(shared labels)  chunk(family)*
//! family = (keep  chunk(own text))*
//! chunk  = length bytes                  numbers are LEB128
//! ```
//!
//! A line is the first `keep` bytes of the line before it, then its own text. The shared labels stand
//! before each family's first line. Lines lack what belongs to the family: its name and constant labels.

/// The packed series of one object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row(Box<[u8]>);

impl Row {
    /// Stands for an object that passed a limit. It has no series.
    pub fn refused() -> Self {
        Self(Box::default())
    }

    pub fn is_refused(&self) -> bool {
        self.0.is_empty()
    }

    pub fn series(&self) -> usize {
        take_number(&mut &*self.0)
    }

    /// The shared labels, then each family's bytes; empty past the last.
    fn parts(&self) -> (&[u8], impl Iterator<Item = &[u8]>) {
        let mut rest = &*self.0;
        take_number(&mut rest);
        (take_chunk(&mut rest), std::iter::repeat_with(move || take_chunk(&mut rest)))
    }

    /// For each family in turn, whether its lines may differ between the two rows.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = bool> + 'a {
        let ((shared, ours), (other_shared, theirs)) = (self.parts(), other.parts());
        let same_start = shared == other_shared;
        ours.zip(theirs).map(move |(a, b)| a != b || !(same_start || a.is_empty()))
    }

    /// Calls `visit` with the number and text of each line of a family. `line` is scratch space.
    pub fn lines(&self, family: usize, line: &mut Vec<u8>, mut visit: impl FnMut(usize, &[u8])) {
        let (shared, mut families) = self.parts();
        let mut rest = families.nth(family).unwrap_or_default();
        line.clear();
        line.extend_from_slice(shared);
        let mut number = 0;
        while !rest.is_empty() {
            line.truncate(take_number(&mut rest));
            line.extend_from_slice(take_chunk(&mut rest));
            visit(number, line);
            number += 1;
        }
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
        self.family.clear();
        let mut previous: Option<&[u8]> = None;
        for (line, shared) in lines {
            let line = line.as_bytes();
            if self.series == 0 {
                self.shared.extend(line.iter().take(shared));
            }
            let keep = previous.unwrap_or(&self.shared).iter().zip(line).take_while(|(a, b)| a == b).count();
            put_number(&mut self.family, keep);
            put_chunk(&mut self.family, &line[keep..]);
            previous = Some(line);
            self.series += 1;
        }
        put_chunk(&mut self.families, &self.family);
    }

    pub fn series(&self) -> usize {
        self.series
    }

    pub fn finish(mut self) -> Row {
        self.family.clear();
        put_number(&mut self.family, self.series);
        put_chunk(&mut self.family, &self.shared);
        Row([self.family, self.families].concat().into())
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
