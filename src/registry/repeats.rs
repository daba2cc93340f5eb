//! Finds series that several objects give. The first by namespace and name keeps its own.
//!
//! This reads every line that might repeat: all of a family whose labels are not known to tell objects apart,
//! and otherwise those of the objects that are in several tables.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, RandomState};

use super::Pace;
use super::column::{Column, Repeats};
use super::table::{Phase, Table};
use crate::series::{Key, text};

/// The object, column and line that hold a series. Frozen text has no object, and never gives way.
type Holder<'a> = Option<(&'a Key, usize, usize)>;

/// The lines to leave out of each column.
pub async fn find(columns: &[(&Table, &Column)], pace: &mut Pace) -> Vec<Repeats> {
    let identity = Identity::default();
    let mut holders: HashMap<u128, Holder> = HashMap::new();
    let mut repeats = vec![Repeats::new(); columns.len()];
    let mut claim = |series: u128, holder| match holders.entry(series) {
        Entry::Vacant(vacant) => drop(vacant.insert(holder)),
        Entry::Occupied(mut first) => {
            let loser = if holder < *first.get() { first.insert(holder) } else { holder };
            if let Some((key, column, number)) = loser {
                repeats[column].insert((Key::clone(key), number));
            }
        }
    };
    let by_object = columns.iter().all(|(table, column)| {
        let identity = &column.family.identity;
        table.phase != Phase::Frozen && identity.is_some() && *identity == columns[0].1.family.identity
    });
    let is_alone = |key: &Key| columns.iter().filter(|(table, _)| table.rows.contains_key(key)).count() == 1;
    let mut line = Vec::new();
    for (at, (table, column)) in columns.iter().enumerate() {
        if table.phase == Phase::Frozen {
            for piece in column.pieces() {
                let text = piece.inflate();
                for sample in text.split(|&byte| byte == b'\n') {
                    if let Some(labels) = sample.get(column.family.name.len() + 1..) {
                        claim(identity.of(labels), None);
                    }
                }
                pace.spend(text.len()).await;
            }
        }
        let constants = identity.of(column.family.constants.as_bytes());
        for (key, entry) in &table.rows {
            let mut bytes = 16 * columns.len();
            if !(by_object && is_alone(key)) {
                entry.lines(column.index, &mut line, |number, rest| {
                    claim(constants.wrapping_add(identity.of(rest)), Some((key, at, number)));
                    bytes += rest.len();
                });
            }
            pace.spend(bytes).await;
        }
    }
    repeats
}

/// Names a label set by the sum of its labels' hashes, so that their order does not count. With 128 bits
/// under a random key, two sets do not collide by chance and cannot be made to.
#[derive(Default)]
struct Identity(RandomState, RandomState);

impl Identity {
    fn of(&self, labels: &[u8]) -> u128 {
        text::identifying_labels(labels)
            .map(|label| u128::from(self.0.hash_one(label)) << 64 | u128::from(self.1.hash_one(label)))
            .fold(0, u128::wrapping_add)
    }
}
