//! How many of a table's rows have shares in each group.
//!
//! The limits count groups, also during a first list, when no tally has them yet.

use std::collections::HashMap;
use std::hash::BuildHasher;

use crate::series::{Layout, Row, Scratch};

/// What a group takes beside its labels: here, in its tally, and as text.
const GROUP_BYTES: usize = 256;

#[derive(Default)]
pub struct Memberships {
    /// By a hash of the aggregate and the labels.
    rows: HashMap<u64, u32>,
    bytes: usize,
}

impl Memberships {
    pub fn groups(&self) -> usize {
        self.rows.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn enter(&mut self, layout: &Layout, row: &Row) {
        for (group, bytes) in self.groups_of(layout, row) {
            let rows = self.rows.entry(group).or_default();
            *rows += 1;
            self.bytes += if *rows == 1 { bytes } else { 0 };
        }
    }

    pub fn withdraw(&mut self, layout: &Layout, row: &Row) {
        for (group, bytes) in self.groups_of(layout, row) {
            match self.rows.get_mut(&group) {
                Some(rows @ 2..) => *rows -= 1,
                _ => {
                    self.bytes -=
                        self.rows.remove(&group).map_or(0, |_| bytes).min(self.bytes)
                }
            }
        }
    }

    /// How many groups would come and how many would go, if `new` took the place of
    /// `old`.
    pub fn change(
        &self,
        layout: &Layout,
        old: Option<&Row>,
        new: &Row,
    ) -> (usize, usize) {
        let new: HashMap<u64, usize> = self.groups_of(layout, new).into_iter().collect();
        let old = old.map(|old| self.groups_of(layout, old)).unwrap_or_default();
        let comes = new.keys().filter(|group| !self.rows.contains_key(group));
        let goes = old.iter().filter(|(group, _)| {
            self.rows.get(group) == Some(&1) && !new.contains_key(group)
        });
        (comes.count(), goes.count())
    }

    /// Each of a row's groups once, with the memory that it takes.
    fn groups_of(&self, layout: &Layout, row: &Row) -> Vec<(u64, usize)> {
        let mut groups = Vec::new();
        for (index, (_, shares)) in layout.shares(row).enumerate() {
            shares.visit(&mut Scratch::default(), |_, line| {
                let labels = &line[..memchr::memrchr(b'}', line).unwrap_or_default()];
                groups.push((
                    self.rows.hasher().hash_one((index, labels)),
                    GROUP_BYTES + 2 * labels.len(),
                ));
            });
        }
        groups.dedup();
        groups
    }
}
