//! Waits between attempts: doubling up to a cap, with jitter so that watches do not retry in step.

use std::time::Duration;

const FIRST: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Backoff {
    /// Attempts since the last sign of health.
    pub attempts: u32,
}

impl Backoff {
    pub fn next(&mut self, cap: Duration) -> Duration {
        let full = (FIRST * (1 << self.attempts.min(10))).min(cap);
        self.attempts = self.attempts.saturating_add(1);
        full.mul_f64(0.5 + fastrand::f64() / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_double_up_to_the_cap_and_differ() {
        fastrand::seed(1);
        let (mut backoff, cap) = (Backoff::default(), Duration::from_secs(20));
        let waits: Vec<_> = (0..40).map(|_| backoff.next(cap)).collect();
        for (wait, full) in waits.iter().zip([250, 500, 1000, 2000, 4000, 8000, 16000, 20000, 20000]) {
            assert!((full / 2..=full).contains(&wait.as_millis()), "{wait:?} for {full}");
        }
        assert!(waits[38] != waits[39] && waits[39] <= cap);
    }
}
