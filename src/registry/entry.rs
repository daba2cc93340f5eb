//! What a table holds of one object, and what that counts for.

use crate::series::{Key, Row};

/// What an object takes beside its key's and its row's bytes: a map's share, and two
/// allocations.
const OVERHEAD: usize = 112;

/// How an object was seen.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListMark {
    /// The number of the last list, so that the objects which a list lacks can be told at
    /// its end.
    pub list: u16,
    /// Set in a first list, whose rows are served only once it is whole.
    pub staged: bool,
}

pub struct StoredRow {
    pub row: Row,
    pub mark: ListMark,
    /// What its compressed text is reckoned to take.
    pub text_bytes: u32,
}

/// What a table has of an object.
pub enum Held {
    Row(StoredRow),
    LeftOut(ListMark),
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
}

impl Totals {
    pub fn of_row(key: &Key, entry: &StoredRow) -> Self {
        let counts = !entry.mark.staged;
        Self {
            objects: counts.into(),
            dropped_objects: (counts && entry.row.is_refused()).into(),
            series: entry.row.series(),
            bytes: entry.bytes(key),
            text_bytes: entry.text_bytes as usize,
        }
    }

    pub fn of_left_out(key: &Key, mark: ListMark) -> Self {
        let objects = usize::from(!mark.staged);
        Self {
            objects,
            dropped_objects: objects,
            bytes: OVERHEAD + key.size(),
            ..Self::default()
        }
    }

    pub fn combine(&mut self, other: Self, operation: fn(usize, usize) -> usize) {
        self.objects = operation(self.objects, other.objects);
        self.dropped_objects = operation(self.dropped_objects, other.dropped_objects);
        self.series = operation(self.series, other.series);
        self.bytes = operation(self.bytes, other.bytes);
        self.text_bytes = operation(self.text_bytes, other.text_bytes);
    }
}

impl StoredRow {
    /// The memory that the object takes, with its text.
    pub fn bytes(&self, key: &Key) -> usize {
        OVERHEAD + key.size() + self.row.size() + self.text_bytes as usize
    }
}

impl Held {
    pub fn row(&self) -> Option<&Row> {
        if let Self::Row(entry) = self { Some(&entry.row) } else { None }
    }

    /// The row, if it is one that is served.
    pub fn served(&self) -> Option<&Row> {
        match self {
            Self::Row(entry) if !entry.mark.staged => Some(&entry.row),
            _ => None,
        }
    }
}
