//! What has happened to one kind, over all its watches.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

/// The least time between two log lines about the same trouble with a kind's objects.
const LOG_INTERVAL: Duration = Duration::from_secs(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Added,
    Modified,
    Deleted,
}

impl Event {
    pub const NAMES: [&str; 3] = ["added", "modified", "deleted"];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verb {
    List,
    Watch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Connection,
    Timeout,
    Unauthorized,
    Forbidden,
    NotFound,
    Expired,
    Throttled,
    BadRequest,
    ServerError,
    Decode,
    EventTooLarge,
    ObjectLimit,
    SeriesLimit,
    Value,
    RepeatedSeries,
}

impl Reason {
    pub const NAMES: [&str; 15] = [
        "connection",
        "timeout",
        "unauthorized",
        "forbidden",
        "not_found",
        "expired",
        "throttled",
        "bad_request",
        "server_error",
        "decode",
        "event_too_large",
        "object_limit",
        "series_limit",
        "value",
        "repeated_series",
    ];
}

#[derive(Clone, Debug, Default)]
pub struct Counts {
    pub events: [u64; Event::NAMES.len()],
    pub errors: [u64; Reason::NAMES.len()],
    /// Unusable values, by family.
    pub values: BTreeMap<String, u64>,
    /// By verb: successes, then failures.
    pub requests: [[u64; 2]; 2],
    logged: BTreeMap<(Reason, String), Instant>,
}

#[derive(Debug)]
pub struct Counters {
    /// The plural and group.
    pub resource: String,
    counts: Mutex<Counts>,
}

impl Counters {
    pub(super) fn new(resource: &str) -> Self {
        Self { resource: resource.into(), counts: Mutex::default() }
    }

    pub fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn event(&self, event: Event) {
        self.counts().events[event as usize] += 1;
    }

    pub fn request(&self, verb: Verb, succeeded: bool) {
        self.counts().requests[verb as usize][usize::from(!succeeded)] += 1;
    }

    pub fn error(&self, reason: Reason) {
        self.counts().errors[reason as usize] += 1;
    }

    /// Counts trouble with an object, and returns whether it is time to log this sort of it.
    pub fn trouble(&self, reason: Reason, topic: &str, count: usize) -> bool {
        let mut counts = self.counts();
        counts.errors[reason as usize] += count as u64;
        if reason == Reason::Value {
            *counts.values.entry(topic.into()).or_default() += count as u64;
        }
        let (key, now) = ((reason, topic.to_string()), Instant::now());
        let due = counts.logged.get(&key).is_none_or(|last| now - *last >= LOG_INTERVAL);
        if due {
            counts.logged.insert(key, now);
        }
        due
    }
}
