//! The namespaces that are to be taken up again, each at a limited pace.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout};

use crate::turns::lock;

/// A namespace gets a turn this often, and may save up for a few at once.
const INTERVAL: Duration = Duration::from_secs(3);
const SAVED: Duration = Duration::from_secs(12);

/// How long changes are gathered, as those of one `kubectl apply`.
const GATHER: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Pending {
    state: Mutex<Queue>,
    added: Notify,
}

#[derive(Default)]
struct Queue {
    waiting: BTreeSet<String>,
    /// When each namespace will have paid for the turns that it has had.
    paid_at: BTreeMap<String, Instant>,
}

impl Pending {
    fn state(&self) -> MutexGuard<'_, Queue> {
        lock(&self.state)
    }

    pub fn add(&self, namespace: &str) {
        self.state().waiting.insert(namespace.into());
        self.added.notify_one();
    }

    pub async fn due(&self) -> BTreeSet<String> {
        loop {
            if self.state().waiting.is_empty() {
                self.added.notified().await;
            }
            sleep(GATHER).await;
            let due = self.state().take_due(Instant::now());
            if !due.is_empty() {
                return due;
            }
            let _ = timeout(GATHER, self.added.notified()).await;
        }
    }
}

impl Queue {
    fn take_due(&mut self, now: Instant) -> BTreeSet<String> {
        self.paid_at.retain(|_, paid_at| *paid_at > now);
        let is_due = |namespace: &String| {
            self.paid_at.get(namespace).is_none_or(|at| *at <= now + SAVED)
        };
        let due: BTreeSet<String> = self.waiting.extract_if(.., is_due).collect();
        for namespace in &due {
            *self.paid_at.entry(namespace.clone()).or_insert(now) += INTERVAL;
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_namespace_that_never_rests_gets_a_turn_every_three_seconds_and_holds_up_no_other()
     {
        let (pending, start) = (Pending::default(), Instant::now());
        for _ in 0..15 {
            pending.add("busy");
            pending.due().await;
        }
        assert_eq!(start.elapsed().as_secs(), 30);
        pending.add("busy");
        pending.add("calm");
        assert_eq!(pending.due().await, ["calm".to_string()].into());
    }
}
