//! Tells the events that change nothing that is read, which in a real cluster are most.
//!
//! An object is remembered from its first event on, so a list costs nothing more, and neither
//! does an object that never changes. Forgetting one is always safe.

use std::hash::{BuildHasher, RandomState};

use crate::dense::DenseMap;
use crate::object::Value;
use crate::rules::Rules;

#[derive(Default)]
pub struct Heartbeats {
    /// The key is random, so no two objects can be made to collide.
    hasher: RandomState,
    /// By the hash of its name, that of what was read of an object. In halves, which need
    /// no padding.
    last: DenseMap<[u32; 2]>,
}

/// An object at one event.
#[derive(Clone, Copy)]
pub struct Fingerprint {
    name: u64,
    content: [u32; 2],
}

impl Heartbeats {
    pub fn fingerprint(&self, object: &Value, rules: &Rules) -> Fingerprint {
        let name = self.hasher.hash_one((object.meta("namespace"), object.meta("name")));
        let content = self.hasher.hash_one(rules.essence(object));
        Fingerprint { name, content: [(content >> 32) as u32, content as u32] }
    }

    pub fn is_repeated(&self, event: Fingerprint) -> bool {
        self.last.get(event.name) == Some(event.content)
    }

    /// Notes an event that was handed on, and whether its like may be passed over.
    pub fn note(&mut self, event: Fingerprint, may_pass_over: bool) {
        self.last.set(event.name, may_pass_over.then_some(event.content));
    }

    pub fn forget_all(&mut self) {
        self.last = DenseMap::default();
    }
}
