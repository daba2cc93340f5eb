//! The work that one namespace's metrics may take, over all its objects.
//!
//! They run on the platform's watches. Without this, a team whose objects change fast and
//! whose expressions are costly would make those fall behind.

use std::sync::{Arc, Mutex, MutexGuard};

use tokio::time::Instant;

use super::pending::Pending;
use crate::turns::lock;

/// In steps, of which a core makes about ten million a second.
const STEPS_A_SECOND: f64 = 500_000.0;
const MOST_SAVED: f64 = 20_000_000.0;

pub struct Team {
    pub namespace: String,
    pending: Arc<Pending>,
    /// The steps that it had left, and when.
    allowance: Mutex<(f64, Instant)>,
}

impl Team {
    pub(super) fn new(namespace: &str, pending: Arc<Pending>) -> Self {
        Self {
            namespace: namespace.into(),
            pending,
            allowance: Mutex::new((MOST_SAVED, Instant::now())),
        }
    }

    fn allowance(&self) -> MutexGuard<'_, (f64, Instant)> {
        let mut allowance = lock(&self.allowance);
        let earned = allowance.1.elapsed().as_secs_f64() * STEPS_A_SECOND;
        *allowance = (MOST_SAVED.min(allowance.0 + earned), Instant::now());
        allowance
    }

    pub fn has_steps(&self) -> bool {
        self.allowance().0 > 0.0
    }

    pub fn spend(&self, steps: usize) {
        self.allowance().0 -= steps as f64;
    }

    /// Whether nothing would be gained by forgetting it.
    pub(super) fn is_rested(&self) -> bool {
        self.allowance().0 >= MOST_SAVED
    }

    /// Has its sets taken up again, and their status brought up to date.
    pub fn ask_for_a_turn(&self) {
        self.pending.add(&self.namespace);
    }
}
