//! Bounds the lists under way, and with them memory here and in the API server.
//!
//! The bound is hard, so lists that hang must not be able to fill it. Those of one API
//! group, which tend to hang together, cannot take every place. And a list that gets
//! nothing while others wait is given up and made again in a slow lane, where it may take
//! as long as it needs.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::sleep;

const MAX_LISTS: usize = 4;
const MAX_OF_A_GROUP: usize = 3;
const MAX_SLOW: usize = 2;

/// How long a list may get no object while others wait.
const STALL_LIMIT: Duration = Duration::from_secs(3);

/// Groups share this many limits, by their hash.
const GROUP_LIMITS: usize = 64;

pub struct ListQueue {
    all: Semaphore,
    slow: Semaphore,
    groups: [Semaphore; GROUP_LIMITS],
    hasher: RandomState,
    /// The lists that wait for a place and are not known to be slow.
    waiting: AtomicUsize,
}

impl Default for ListQueue {
    fn default() -> Self {
        Self {
            all: Semaphore::new(MAX_LISTS),
            slow: Semaphore::new(MAX_SLOW),
            groups: std::array::from_fn(|_| Semaphore::new(MAX_OF_A_GROUP)),
            hasher: RandomState::new(),
            waiting: AtomicUsize::new(0),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    Usual,
    Slow,
}

/// A place among the lists under way, until it is dropped.
pub struct Permit<'q> {
    _permits: [Option<SemaphorePermit<'q>>; 3],
}

/// Whether a list has read an object since this was last looked at.
#[derive(Default)]
pub struct Advance(AtomicBool);

impl Advance {
    pub fn note(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Counts one waiting list for as long as it lives.
struct Waiting<'q>(&'q AtomicUsize);

impl<'q> Waiting<'q> {
    fn new(count: &'q AtomicUsize) -> Self {
        count.fetch_add(1, Ordering::Relaxed);
        Self(count)
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl ListQueue {
    pub async fn enter(&self, group: &str, lane: Lane) -> Permit<'_> {
        let _waiting = (lane == Lane::Usual).then(|| Waiting::new(&self.waiting));
        let in_lane = match lane {
            Lane::Slow => self.slow.acquire().await.ok(),
            Lane::Usual => None,
        };
        let of_group = self.groups[self.hasher.hash_one(group) as usize % GROUP_LIMITS]
            .acquire()
            .await
            .ok();
        Permit { _permits: [in_lane, of_group, self.all.acquire().await.ok()] }
    }

    /// Returns when a list in the usual lane must make way.
    pub async fn stalled(&self, progress: &Advance) {
        loop {
            sleep(STALL_LIMIT).await;
            let advanced = progress.0.swap(false, Ordering::Relaxed);
            if !advanced && self.waiting.load(Ordering::Relaxed) > 0 {
                return;
            }
        }
    }
}
