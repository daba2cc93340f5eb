//! The time that one watch spends on its objects. The process has one thread, and an object may take long.

use std::time::{Duration, Instant};

/// How much work comes between two chances for other tasks, such as the probes.
const TURN: Duration = Duration::from_millis(2);

/// A watch that has hardly waited for an event in this long has more waiting for it.
pub const WINDOW: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Pace(Duration);

impl Pace {
    pub async fn worked_since(&mut self, start: Instant) {
        self.0 += start.elapsed();
        if self.0 > TURN {
            self.0 = Duration::ZERO;
            tokio::task::yield_now().await;
        }
    }
}

pub struct Backlog {
    since: Instant,
    busy: Duration,
    pub behind: bool,
}

impl Backlog {
    pub fn new() -> Self {
        Self { since: Instant::now(), busy: Duration::ZERO, behind: false }
    }

    /// Returns whether `behind` has changed.
    pub fn worked_since(&mut self, start: Instant) -> bool {
        let (now, before) = (Instant::now(), self.behind);
        self.busy += now - start;
        if now - self.since >= WINDOW {
            *self = Self { behind: self.busy > (now - self.since).mul_f64(0.9), ..Self::new() };
        }
        self.behind != before
    }
}
