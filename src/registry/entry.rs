//! What a table holds of one object, and what that counts for.

use crate::series::{Key, Row};

/// What an object takes beside its key's and its row's bytes: a map's share, and two
/// allocations.
const OVERHEAD: usize = 112;

/// The name of a row that stands for many objects starts with this, as no object's does.
pub const CLASS: char = '\0';

pub fn is_class(key: &Key) -> bool {
    key.name().starts_with(CLASS)
}

/// What is stored with an object beside its row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    /// The number of the last list, so that the objects which a list lacks can be told at
    /// its end.
    pub list: u16,
    /// Set in a first list, whose rows are served only once it is whole.
    pub staged: bool,
    /// Whether it needs attention, and so is among the last to lose its series.
    pub in_trouble: bool,
    /// Only the store sets this.
    pub cut: Cut,
}

/// What a limit has taken from an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cut {
    #[default]
    Nothing,
    /// The series of one that needs no attention.
    Detail,
    /// All but the verdict of one that does.
    TroubleDetail,
    /// All but its place in the count.
    LeftOut,
}

impl Cut {
    pub const ALL: [Self; 4] =
        [Self::Nothing, Self::Detail, Self::TroubleDetail, Self::LeftOut];
}

pub struct StoredRow {
    pub row: Row,
    pub mark: Mark,
    /// What its compressed text is reckoned to take.
    pub text: Size,
}

/// A number of bytes in half a word, which keeps a [`StoredRow`] at four. From 32 KiB on it
/// counts whole KiB.
#[derive(Clone, Copy, Default)]
pub struct Size(u16);

impl Size {
    const EXACT: usize = 1 << 15;

    pub fn new(bytes: usize) -> Self {
        Self(
            u16::try_from(if bytes < Self::EXACT {
                bytes
            } else {
                Self::EXACT + bytes.div_ceil(1024)
            })
            .unwrap_or(u16::MAX),
        )
    }

    fn bytes(self) -> usize {
        usize::from(self.0)
            .checked_sub(Self::EXACT)
            .map_or(self.0.into(), |kibibytes| kibibytes * 1024)
    }
}

/// Sums over a table's objects.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// Those of whole lists.
    pub objects: usize,
    pub dropped_objects: usize,
    pub series: usize,
    /// Memory, with that of the text.
    pub bytes: usize,
    pub text_bytes: usize,
    /// By [`Cut`], how many objects have had it, and the memory of those that it is next for.
    pub cuts: [usize; Cut::ALL.len()],
    pub cuttable: [usize; Cut::ALL.len()],
}

impl Totals {
    pub fn of_row(key: &Key, entry: &StoredRow) -> Self {
        let (is_object, bytes) = (!is_class(key), entry.bytes(key));
        let counts = is_object && !entry.mark.staged;
        let mut totals = Self {
            objects: counts.into(),
            dropped_objects: (counts && entry.row.is_refused()).into(),
            series: entry.row.series(),
            bytes,
            text_bytes: entry.text_bytes(),
            ..Self::default()
        };
        totals.cuts[entry.mark.cut as usize] = is_object.into();
        totals.cuttable[entry.next_cut() as usize] = if is_object { bytes } else { 0 };
        totals
    }

    pub fn combine(&mut self, other: Self, operation: fn(usize, usize) -> usize) {
        self.objects = operation(self.objects, other.objects);
        self.dropped_objects = operation(self.dropped_objects, other.dropped_objects);
        self.series = operation(self.series, other.series);
        self.bytes = operation(self.bytes, other.bytes);
        self.text_bytes = operation(self.text_bytes, other.text_bytes);
        for at in 0..Cut::ALL.len() {
            self.cuts[at] = operation(self.cuts[at], other.cuts[at]);
            self.cuttable[at] = operation(self.cuttable[at], other.cuttable[at]);
        }
    }
}

impl StoredRow {
    /// The memory that the object takes, with its text.
    pub fn bytes(&self, key: &Key) -> usize {
        OVERHEAD + key.size() + self.row.size() + self.text_bytes()
    }

    pub fn text_bytes(&self) -> usize {
        self.text.bytes()
    }

    /// The least that would make it smaller.
    pub fn next_cut(&self) -> Cut {
        match self.mark {
            _ if self.row.series() == 0 || self.mark.cut != Cut::Nothing => Cut::LeftOut,
            Mark { in_trouble: false, .. } => Cut::Detail,
            Mark { in_trouble: true, .. } => Cut::TroubleDetail,
        }
    }

    /// The row, if it is one that is served.
    pub fn served(&self) -> Option<&Row> {
        (!self.mark.staged).then_some(&self.row)
    }
}
