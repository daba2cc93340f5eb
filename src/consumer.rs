//! The interface between the pipeline and all that is made of objects.
//!
//! Each watch has its own consumers. They are shown every object with its one verdict,
//! and they all flush in one turn at the store, so a response has the whole of a change
//! or none of it.

use crate::health::Health;
use crate::reflector::{Change, Via};
use crate::registry::{Mark, Store, Swap, TableId};
use crate::rules::Assessment;
use crate::series::{Key, Row};

/// One change of an object.
pub struct Seen<'s> {
    pub key: Key,
    pub change: &'s Change<'s>,
    pub via: Via,
    /// Whether it is of this shard.
    pub is_ours: bool,
    /// What a row of it is stored with.
    pub mark: Mark,
    /// `None` if the object is too large or too costly to be judged.
    pub assessment: Option<&'s Assessment<'s>>,
}

impl Seen<'_> {
    /// `None` if it was not judged, or `where` leaves it out.
    pub fn health(&self) -> Option<Health> {
        self.assessment?.health()
    }
}

/// No method may wait: all but `see` are called during a turn at the store.
pub trait Consumer: Send {
    /// Whether it is shown the objects of other shards too, which must then be judged.
    fn sees_all_shards(&self) -> bool {
        false
    }

    /// Whether it may read any field, and so is shown the events that change nothing else.
    fn needs_every_event(&self) -> bool {
        false
    }

    /// Whether a first list must not come from a cache, after which events would replay what
    /// is already over.
    fn needs_a_current_list(&self) -> bool {
        false
    }

    /// Is told when the watch fails, and when it is open again. There is no turn then.
    fn note_live(&mut self, _: bool) {}

    /// A list starts. It may never end.
    fn begin_list(&mut self, store: &mut Store);

    /// Takes a change, which need not show before the next flush.
    fn see(&mut self, seen: &Seen);

    /// The memory that the changes since the last flush take.
    fn unflushed_bytes(&self) -> usize {
        0
    }

    fn flush(&mut self, store: &mut Store);

    /// The list with this number is whole and flushed: the objects that it lacks are gone.
    fn end_list(&mut self, list: u16, store: &mut Store, swaps: &mut Vec<Swap>);

    /// The watch can no longer vouch for its objects.
    fn clear(&mut self, store: &mut Store);
}

/// Rows that wait for a turn at the store.
#[derive(Default)]
pub struct Batch {
    rows: Vec<(TableId, Key, Option<Row>, Mark)>,
    pub bytes: usize,
}

impl Batch {
    /// Without a row, the object is removed.
    pub fn push(&mut self, table: TableId, seen: &Seen, row: Option<Row>) {
        self.bytes += seen.key.size() + row.as_ref().map_or(0, Row::size);
        self.rows.push((table, seen.key.clone(), row, seen.mark));
    }

    /// Stores the rows. Returns by how many objects the tables have grown.
    pub fn flush(&mut self, store: &mut Store) -> isize {
        let change = |(table, key, row, mark)| match row {
            Some(row) => isize::from(store.put(table, &key, row, mark)),
            None => -isize::from(store.remove(table, &key)),
        };
        std::mem::take(self).rows.into_iter().map(change).sum()
    }
}
