//! The state of each watch, what has been counted for each kind, and the start-up gate.

mod counters;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::time::{Duration, SystemTime};

use dashmap::DashMap;
use tokio::sync::Notify;
use tokio::time::Instant;

use crate::kind::Gvk;
pub use counters::{Counters, Event, Reason, Verb};

/// How long a watch that is listing for the first time holds up the start.
pub const START_LIMIT: Duration = Duration::from_secs(60);

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Live,
    /// Listing for the first time; its series are hidden.
    Listing,
    /// It was live and the API server fails; the last known series are served.
    Stale,
    Absent,
    Forbidden,
}

impl State {
    pub fn as_str(self) -> &'static str {
        ["live", "listing", "stale", "absent", "forbidden"][self as usize]
    }
}

/// What is known of one kind in one namespace, or in all.
#[derive(Clone, Debug)]
pub struct Report {
    pub gvk: Gvk,
    /// Empty for the whole cluster.
    pub namespace: String,
    /// The label and field selectors that objects must match.
    pub selector: String,
    pub state: State,
    /// Unset while the watch's predecessor still speaks for the kind.
    pub shown: bool,
    pub objects: usize,
    pub last_event: Option<SystemTime>,
    pub last_error: Option<(SystemTime, String)>,
}

/// What is known beyond the watches.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// In OLM's words.
    pub mode: &'static str,
    /// Our shard and the number of shards, once known.
    pub shard: Option<(u32, u32)>,
    /// Why no watch could be started yet.
    pub obstacle: Option<String>,
    pub config_loaded: Option<SystemTime>,
    pub config_warnings: Vec<String>,
    /// Why the config in the files is not the one in use.
    pub config_error: Option<String>,
    /// By kind of object. Empty if nothing is to be registered.
    pub registered: BTreeMap<&'static str, Registration>,
    /// How many pods of other workloads the Service selects, and what to say of that.
    pub foreign_pods: Option<usize>,
    pub selector_warning: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Registration {
    pub name: String,
    pub error: Option<String>,
}

pub struct Status {
    watches: DashMap<u64, Report>,
    kinds: DashMap<Gvk, Weak<Counters>>,
    /// Rises whenever a watch comes, goes or changes its state.
    version: AtomicU64,
    changed: Notify,
    started: OnceLock<Instant>,
    open: AtomicBool,
    notes: Mutex<Notes>,
}

impl Default for Status {
    fn default() -> Self {
        Self {
            // By default the number of shards follows the number of cores.
            watches: DashMap::with_shard_amount(4),
            kinds: DashMap::with_shard_amount(4),
            version: AtomicU64::new(0),
            changed: Notify::new(),
            started: OnceLock::new(),
            open: AtomicBool::new(false),
            notes: Mutex::default(),
        }
    }
}

impl Status {
    /// Adds a watch that is listing. It goes with the handle.
    pub fn watch(self: &Arc<Self>, gvk: Gvk, namespace: &str, shown: bool) -> Watch {
        let id = self.version.fetch_add(1, Ordering::SeqCst);
        let (namespace, selector, state) = (namespace.into(), String::new(), State::Listing);
        self.watches.insert(
            id,
            Report { gvk, namespace, selector, state, shown, objects: 0, last_event: None, last_error: None },
        );
        self.bump();
        Watch { status: self.clone(), id }
    }

    /// A kind's counters, which last for as long as anything holds them.
    pub fn counters(&self, gvk: &Gvk, resource: &str) -> Arc<Counters> {
        self.kinds.retain(|_, counters| counters.strong_count() > 0);
        let mut slot = self.kinds.entry(gvk.clone()).or_default();
        let counters = slot.upgrade().unwrap_or_else(|| Arc::new(Counters::new(resource)));
        *slot = Arc::downgrade(&counters);
        counters
    }

    pub fn kinds(&self) -> BTreeMap<Gvk, Arc<Counters>> {
        self.kinds.iter().filter_map(|kind| Some((kind.key().clone(), kind.upgrade()?))).collect()
    }

    pub fn reports(&self) -> Vec<Report> {
        let mut reports: Vec<Report> = self.watches.iter().filter(|r| r.shown).map(|r| r.clone()).collect();
        reports.sort_by(|a, b| (&a.gvk, &a.namespace, b.state).cmp(&(&b.gvk, &b.namespace, a.state)));
        reports
    }

    pub fn version(&self) -> u64 {
        self.version.load(Ordering::SeqCst)
    }

    /// Waits until a watch has changed. It serves one waiter.
    pub async fn changed(&self) {
        self.changed.notified().await;
    }

    fn bump(&self) {
        self.version.fetch_add(1, Ordering::SeqCst);
        self.changed.notify_one();
    }

    pub fn notes(&self) -> std::sync::MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Records that the API server has answered, and that every watch known from that has been added.
    pub fn start(&self) {
        self.started.get_or_init(Instant::now);
    }

    /// Whether metrics may be served, or else why not. Once open, the gate stays open.
    pub fn gate(&self) -> Result<(), String> {
        if self.open.load(Ordering::SeqCst) {
            return Ok(());
        }
        let Some(started) = self.started.get() else {
            return Err(self.notes().obstacle.clone().unwrap_or_else(|| "waiting for the API server".into()));
        };
        let listing =
            self.watches.iter().find(|watch| watch.state == State::Listing).map(|w| w.gvk.to_string());
        if let Some(kind) = listing.filter(|_| started.elapsed() < START_LIMIT) {
            return Err(format!("still listing {kind}"));
        }
        self.open.store(true, Ordering::SeqCst);
        Ok(())
    }
}

/// One watch's entry in the table.
pub struct Watch {
    status: Arc<Status>,
    id: u64,
}

impl Watch {
    pub fn update(&self, change: impl FnOnce(&mut Report)) {
        let changed = self.status.watches.get_mut(&self.id).is_some_and(|mut report| {
            let before = (report.state, report.shown);
            change(&mut report);
            before != (report.state, report.shown)
        });
        if changed {
            self.status.bump();
        }
    }

    pub fn read<T: Default>(&self, read: impl FnOnce(&Report) -> T) -> T {
        self.status.watches.get(&self.id).map(|report| read(&report)).unwrap_or_default()
    }

    pub fn state(&self) -> State {
        self.read(|report| Some(report.state)).unwrap_or(State::Listing)
    }

    pub fn fail(&self, state: State, error: String) {
        self.update(|report| (report.state, report.last_error) = (state, Some((SystemTime::now(), error))));
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.status.watches.remove(&self.id);
        self.status.bump();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn the_gate_waits_for_the_api_server_for_ever_and_for_a_list_a_minute() {
        let status = Arc::new(Status::default());
        let _watch = status.watch(crate::kind::Gvk::new("g", "v1", "K"), "", true);
        tokio::time::advance(START_LIMIT * 10).await;
        assert_eq!(status.gate(), Err("waiting for the API server".into()));
        status.start();
        tokio::time::advance(START_LIMIT - Duration::from_secs(1)).await;
        assert_eq!(status.gate(), Err("still listing g/v1/K".into()));
        tokio::time::advance(Duration::from_secs(1)).await;
        assert_eq!(status.gate(), Ok(()));
    }

    #[tokio::test(start_paused = true)]
    async fn only_a_first_list_holds_up_the_start_and_the_gate_stays_open() {
        let status = Arc::new(Status::default());
        let watches = [State::Live, State::Absent, State::Forbidden, State::Stale].map(|state| {
            let watch = status.watch(crate::kind::Gvk::new("g", "v1", "K"), state.as_str(), true);
            watch.update(|report| report.state = state);
            watch
        });
        status.start();
        assert_eq!(status.gate(), Ok(()));
        watches[0].update(|report| report.state = State::Listing);
        assert_eq!(status.gate(), Ok(()));
    }
}
