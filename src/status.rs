//! The state of each watch, what has been counted for each kind, and the start-up gate.

mod counters;
mod notes;
mod rhythm;
mod watches;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, Weak};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::Instant;

pub use counters::{Counters, Event, Reason, Verb};
pub use notes::{Notes, Registration};
pub use rhythm::Rhythm;
pub use watches::{Report, State, Watch, Watches};

use crate::kind::{Gvk, Kind};
use crate::turns::lock;

/// How long a watch that is listing for the first time holds up the start.
pub const START_LIMIT: Duration = Duration::from_secs(60);

/// No API server is stopped, restored from a backup and started again in less time.
pub const REPLACEMENT_TIME: Duration = Duration::from_secs(10);

pub struct Status {
    pub watches: Arc<Watches>,
    /// Beats every second while the process gets to run. A gap is a time in which it was
    /// stopped.
    pub awake: Rhythm,
    /// Beats with each answer to discovery. In a gap, the API server may have been
    /// replaced.
    pub contact: Rhythm,
    /// Whether a kind that is installed later could match the config.
    pub seeks_kinds: watch::Sender<bool>,
    kinds: Mutex<BTreeMap<Gvk, Weak<Counters>>>,
    started: OnceLock<Instant>,
    open: AtomicBool,
    notes: Mutex<Notes>,
}

/// Why no metrics are served yet.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NotReady {
    #[error("waiting for the API server")]
    NoAnswer,
    #[error("{0}")]
    Obstacle(String),
    #[error("still listing {0}")]
    Listing(Gvk),
}

impl Default for Status {
    fn default() -> Self {
        Self {
            watches: Arc::default(),
            awake: Rhythm::new(Duration::from_secs(3)),
            contact: Rhythm::new(REPLACEMENT_TIME),
            seeks_kinds: watch::Sender::new(true),
            kinds: Mutex::default(),
            started: OnceLock::new(),
            open: AtomicBool::new(false),
            notes: Mutex::default(),
        }
    }
}

impl Status {
    /// A kind's counters, which last for as long as anything holds them.
    pub fn counters(&self, kind: &Kind) -> Arc<Counters> {
        let mut kinds = lock(&self.kinds);
        let known = kinds.entry(kind.gvk.clone()).or_default();
        let counters =
            known.upgrade().unwrap_or_else(|| Arc::new(Counters::new(kind.resource())));
        *known = Arc::downgrade(&counters);
        counters
    }

    /// The counters of every kind that is watched.
    pub fn kinds(&self) -> Vec<(Gvk, Arc<Counters>)> {
        let kinds = lock(&self.kinds);
        kinds
            .iter()
            .filter_map(|(gvk, counters)| Some((gvk.clone(), counters.upgrade()?)))
            .collect()
    }

    /// Frees what is left of the kinds that are gone.
    pub fn forget_unwatched_kinds(&self) {
        lock(&self.kinds).retain(|_, counters| counters.strong_count() > 0);
    }

    pub fn notes(&self) -> MutexGuard<'_, Notes> {
        lock(&self.notes)
    }

    /// Records that a Prometheus has found this pod, whatever it is answered.
    pub fn note_scrape(&self) {
        let mut notes = self.notes();
        notes.was_scraped = true;
        if notes.scrape_warning.take().is_some() {
            tracing::info!("a Prometheus scrapes this pod now");
        }
    }

    /// Records that the API server has answered, and that every watch known from that has
    /// been added.
    pub fn start(&self) {
        self.started.get_or_init(Instant::now);
    }

    /// Whether metrics may be served, or else why not. Once open, the gate stays open.
    pub fn gate(&self) -> Result<(), NotReady> {
        if self.open.load(Ordering::SeqCst) {
            return Ok(());
        }
        let Some(started) = self.started.get() else {
            return Err(self
                .notes()
                .obstacle
                .clone()
                .map_or(NotReady::NoAnswer, NotReady::Obstacle));
        };
        if let Some(kind) =
            self.watches.one_that_is_listing().filter(|_| started.elapsed() < START_LIMIT)
        {
            return Err(NotReady::Listing(kind));
        }
        self.open.store(true, Ordering::SeqCst);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kind::Within;

    fn watch(status: &Status) -> Watch {
        status.watches.add(Report::new(Gvk::new("g", "v1", "K"), Within::Cluster))
    }

    #[tokio::test(start_paused = true)]
    async fn the_gate_waits_for_the_api_server_for_ever_and_for_a_list_a_minute() {
        let status = Status::default();
        let _watch = watch(&status);
        tokio::time::advance(START_LIMIT * 10).await;
        assert_eq!(status.gate(), Err(NotReady::NoAnswer));
        status.start();
        tokio::time::advance(START_LIMIT - Duration::from_secs(1)).await;
        assert_eq!(status.gate(), Err(NotReady::Listing(Gvk::new("g", "v1", "K"))));
        tokio::time::advance(Duration::from_secs(1)).await;
        assert_eq!(status.gate(), Ok(()));
    }

    #[tokio::test(start_paused = true)]
    async fn only_a_first_list_holds_up_the_start_and_the_gate_stays_open() {
        let status = Status::default();
        let watches =
            [State::Live, State::Absent, State::Forbidden, State::Stale].map(|state| {
                let watch = watch(&status);
                watch.update(|report| report.state = state);
                watch
            });
        status.start();
        assert_eq!(status.gate(), Ok(()));
        watches[0].update(|report| report.state = State::Listing);
        assert_eq!(status.gate(), Ok(()));
    }

    #[tokio::test(start_paused = true)]
    async fn a_watch_is_stale_from_three_seconds_behind_until_it_has_caught_up() {
        let status = Status::default();
        let (watch, start) = (watch(&status), Instant::now());
        let reported = || {
            status.watches.review();
            watch.state()
        };
        watch.go_live(start);
        tokio::time::advance(Duration::from_secs(2)).await;
        assert_eq!(reported(), State::Live);
        tokio::time::advance(Duration::from_secs(2)).await;
        assert_eq!(reported(), State::Stale);
        watch.go_live(start);
        assert_eq!(reported(), State::Stale, "a renewal hides the lag");
        watch.catch_up();
        tokio::time::advance(START_LIMIT).await;
        assert_eq!(reported(), State::Live);
    }
}
