//! What is reported of each watch.
//!
//! `live` means current. A watch says since when it has been behind, and is found stale
//! by whoever reads the reports, so that holds even if the watch itself gets no time to
//! run.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use tokio::sync::Notify;
use tokio::time::Instant;

use crate::kind::{Gvk, Within};
use crate::turns::lock;

/// How long a watch may be behind and pass for live.
const LAG_LIMIT: Duration = Duration::from_secs(3);

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Live,
    /// Listing for the first time; its series are hidden.
    Listing,
    /// It was live, and is behind or the API server fails; the last known series are
    /// served.
    Stale,
    Absent,
    Forbidden,
}

impl State {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Live => "live",
            Self::Listing => "listing",
            Self::Stale => "stale",
            Self::Absent => "absent",
            Self::Forbidden => "forbidden",
        }
    }
}

/// What is known of one kind in one namespace, or in all.
#[derive(Clone, Debug)]
pub struct Report {
    pub gvk: Gvk,
    pub within: Within,
    /// The label and field selectors that objects must match.
    pub selector: String,
    pub state: State,
    /// Whether it is stale for being behind, and for nothing else.
    pub lagging: bool,
    /// Set once it has had an answer that cannot be read. The start does not wait for it then.
    pub is_garbled: bool,
    /// Unset while the watch's predecessor still speaks for the kind.
    pub shown: bool,
    pub objects: usize,
    pub last_event: Option<SystemTime>,
    pub last_error: Option<(SystemTime, String)>,
}

impl Report {
    /// That of a watch which is listing for the first time.
    pub fn new(gvk: Gvk, within: Within) -> Self {
        Self {
            gvk,
            within,
            selector: String::new(),
            state: State::Listing,
            lagging: false,
            is_garbled: false,
            shown: true,
            objects: 0,
            last_event: None,
            last_error: None,
        }
    }
}

#[derive(Default)]
pub struct Watches {
    reports: Mutex<BTreeMap<u64, Box<Report>>>,
    /// The live watches that are behind, and since when.
    behind: Mutex<BTreeMap<u64, Instant>>,
    /// Rises whenever a watch comes, goes or changes its state.
    version: AtomicU64,
    changed: Notify,
    /// Tells of each watch that is no longer behind.
    caught_up: Notify,
}

impl Watches {
    /// Adds a report. It goes with the handle.
    pub fn add(self: &Arc<Self>, report: Report) -> Watch {
        let id = self.bump();
        lock(&self.reports).insert(id, Box::new(report));
        Watch { watches: self.clone(), id }
    }

    /// Those that are shown, by kind and namespace, and then the worst first.
    pub fn reports(&self) -> Vec<Report> {
        self.review();
        let all = lock(&self.reports);
        let mut shown: Vec<Report> = all
            .values()
            .filter(|report| report.shown)
            .map(|report| (**report).clone())
            .collect();
        shown.sort_by(|a, b| {
            (&a.gvk, &a.within, b.state).cmp(&(&b.gvk, &b.within, a.state))
        });
        shown
    }

    /// A number that changes whenever a state in [`Watches::reports`] does.
    pub fn version(&self) -> u64 {
        self.review();
        self.version.load(Ordering::SeqCst)
    }

    /// Waits until a watch has changed. It serves one waiter.
    pub async fn changed(&self) {
        self.changed.notified().await;
    }

    /// Waits for the watches that are behind now, and have not been for longer than
    /// `limit`.
    pub async fn await_those_just_behind(&self, limit: Duration) {
        let now = Instant::now();
        let is_awaited = |since: &Instant| *since <= now && now - *since < limit;
        loop {
            let next = self.caught_up.notified();
            if !lock(&self.behind).values().any(is_awaited) {
                return;
            }
            next.await;
        }
    }

    /// Finds the watches that have been behind for too long to be live.
    pub fn review(&self) {
        let mut behind = lock(&self.behind);
        for (id, _) in behind.extract_if(.., |_, since| since.elapsed() > LAG_LIMIT) {
            self.update(id, |report| {
                if report.state == State::Live {
                    let why = format!(
                        "it has been behind the cluster for more than {LAG_LIMIT:?}"
                    );
                    report.state = State::Stale;
                    report.lagging = true;
                    report.last_error = Some((SystemTime::now(), why));
                }
            });
        }
    }

    pub(super) fn one_that_is_listing(&self) -> Option<Gvk> {
        let reports = lock(&self.reports);
        reports
            .values()
            .rfind(|report| report.state == State::Listing && !report.is_garbled)
            .map(|report| report.gvk.clone())
    }

    fn update(&self, id: u64, change: impl FnOnce(&mut Report)) {
        let mut reports = lock(&self.reports);
        let Some(report) = reports.get_mut(&id) else { return };
        let before = (report.state, report.shown);
        change(report);
        if before != (report.state, report.shown) {
            self.bump();
        }
    }

    fn bump(&self) -> u64 {
        self.changed.notify_one();
        self.version.fetch_add(1, Ordering::SeqCst)
    }
}

/// The handle by which one watch keeps its report.
pub struct Watch {
    watches: Arc<Watches>,
    id: u64,
}

impl Watch {
    pub fn update(&self, change: impl FnOnce(&mut Report)) {
        self.watches.update(self.id, change);
    }

    pub fn read<T: Default>(&self, read: impl FnOnce(&Report) -> T) -> T {
        lock(&self.watches.reports)
            .get(&self.id)
            .map(|report| read(report))
            .unwrap_or_default()
    }

    pub fn state(&self) -> State {
        self.read(|report| Some(report.state)).unwrap_or(State::Listing)
    }

    pub fn fail(&self, state: State, error: String) {
        self.update(|report| {
            report.state = state;
            report.lagging = false;
            report.last_error = Some((SystemTime::now(), error));
        });
    }

    /// The watch is open, and has had every change up to `current_at`.
    pub fn go_live(&self, current_at: Instant) {
        let lagging = current_at.elapsed() > LAG_LIMIT;
        self.update(|report| {
            report.state = if lagging { State::Stale } else { State::Live };
            report.lagging = lagging;
        });
        lock(&self.watches.behind).insert(self.id, current_at);
    }

    /// Changes from after this instant may be missing, until [`Watch::catch_up`].
    pub fn fall_behind(&self, since: Instant) {
        lock(&self.watches.behind).entry(self.id).or_insert(since);
    }

    /// Every change that has arrived is in the registry.
    pub fn catch_up(&self) {
        lock(&self.watches.behind).remove(&self.id);
        self.watches.caught_up.notify_waiters();
        self.update(|report| {
            if std::mem::take(&mut report.lagging) {
                report.state = State::Live;
            }
        });
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        lock(&self.watches.behind).remove(&self.id);
        lock(&self.watches.reports).remove(&self.id);
        self.watches.bump();
    }
}
