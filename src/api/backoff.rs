//! Waits between attempts: doubling up to a cap, with jitter so that callers do not retry
//! in step.

use std::time::Duration;

const FIRST: Duration = Duration::from_millis(250);

/// Counts the attempts since the last sign of health.
#[derive(Clone, Copy, Debug, Default)]
pub struct Backoff {
    attempts: u32,
}

impl Backoff {
    pub fn attempts(self) -> u32 {
        self.attempts
    }

    /// Counts an attempt, and returns the wait that follows it, without jitter.
    pub fn next(&mut self, cap: Duration) -> Duration {
        let wait = FIRST * (1 << self.attempts.min(16));
        self.attempts = self.attempts.saturating_add(1);
        wait.min(cap)
    }
}

/// A random time between half of the wait and all of it.
pub fn jittered(wait: Duration) -> Duration {
    wait.mul_f64(0.5 + fastrand::f64() / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_double_up_to_the_cap_and_differ() {
        fastrand::seed(1);
        let (mut backoff, cap) = (Backoff::default(), Duration::from_secs(20));
        let waits: Vec<_> = (0..40).map(|_| jittered(backoff.next(cap))).collect();
        for (wait, full) in
            waits.iter().zip([250, 500, 1000, 2000, 4000, 8000, 16000, 20000, 20000])
        {
            assert!((full / 2..=full).contains(&wait.as_millis()), "{wait:?} for {full}");
        }
        assert!(waits[38] != waits[39] && waits[39] <= cap);
    }
}
