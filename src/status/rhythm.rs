//! Something that recurs, and the last time that it did not.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use tokio::time::Instant;

use crate::turns::lock;

pub struct Rhythm {
    /// More time than this between two beats is a gap.
    limit: Duration,
    beats: Mutex<Beats>,
}

#[derive(Default)]
struct Beats {
    last: Option<Instant>,
    gap: Option<Range<Instant>>,
}

impl Rhythm {
    pub(super) fn new(limit: Duration) -> Self {
        Self { limit, beats: Mutex::default() }
    }

    pub fn beat(&self) {
        let gap = self.last_gap();
        *lock(&self.beats) = Beats { last: Some(Instant::now()), gap };
    }

    /// The last gap, which may be going on still.
    fn last_gap(&self) -> Option<Range<Instant>> {
        let beats = lock(&self.beats);
        match beats.last {
            Some(last) if last.elapsed() > self.limit => Some(last..Instant::now()),
            _ => beats.gap.clone(),
        }
    }

    pub fn is_unbroken_since(&self, instant: Instant) -> bool {
        self.last_gap().is_none_or(|gap| gap.end <= instant)
    }

    /// The start of a gap that is going on, or has ended within the last second.
    pub fn recent_gap(&self) -> Option<Instant> {
        self.last_gap()
            .filter(|gap| gap.end.elapsed() < Duration::from_secs(1))
            .map(|gap| gap.start)
    }
}
