//! What has happened to one kind, over all its watches.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use tokio::time::Instant;

use crate::turns::lock;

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

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::List { "list" } else { "watch" })
    }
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
    MemoryBudget,
    Value,
    RepeatedSeries,
}

impl Reason {
    pub const ALL: [Self; 16] = [
        Self::Connection,
        Self::Timeout,
        Self::Unauthorized,
        Self::Forbidden,
        Self::NotFound,
        Self::Expired,
        Self::Throttled,
        Self::BadRequest,
        Self::ServerError,
        Self::Decode,
        Self::EventTooLarge,
        Self::ObjectLimit,
        Self::SeriesLimit,
        Self::MemoryBudget,
        Self::Value,
        Self::RepeatedSeries,
    ];

    /// The value of the `reason` label.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Connection => "connection",
            Self::Timeout => "timeout",
            Self::Unauthorized => "unauthorized",
            Self::Forbidden => "forbidden",
            Self::NotFound => "not_found",
            Self::Expired => "expired",
            Self::Throttled => "throttled",
            Self::BadRequest => "bad_request",
            Self::ServerError => "server_error",
            Self::Decode => "decode",
            Self::EventTooLarge => "event_too_large",
            Self::ObjectLimit => "object_limit",
            Self::SeriesLimit => "series_limit",
            Self::MemoryBudget => "memory_budget",
            Self::Value => "value",
            Self::RepeatedSeries => "repeated_series",
        }
    }
}

#[derive(Debug, Default)]
pub struct Counts {
    pub events: [u64; Event::NAMES.len()],
    pub errors: [u64; Reason::ALL.len()],
    /// Unusable values, by family.
    pub values: BTreeMap<String, u64>,
    /// By verb: successes, then failures.
    pub requests: [[u64; 2]; 2],
    /// When each topic was last logged.
    logged: BTreeMap<String, Instant>,
}

#[derive(Debug)]
pub struct Counters {
    /// The plural and group.
    pub resource: String,
    only_matched: AtomicBool,
    counts: Mutex<Counts>,
}

impl Counters {
    pub(super) fn new(resource: String) -> Self {
        Self { resource, only_matched: AtomicBool::new(false), counts: Mutex::default() }
    }

    /// Whether only a pattern over groups asks for the kind. There may be thousands of
    /// such kinds, so they are reported sparingly.
    pub fn is_only_matched(&self) -> bool {
        self.only_matched.load(Ordering::Relaxed)
    }

    pub fn set_only_matched(&self, only_matched: bool) {
        self.only_matched.store(only_matched, Ordering::Relaxed);
    }

    pub fn counts(&self) -> MutexGuard<'_, Counts> {
        lock(&self.counts)
    }

    /// Adds a number for each type of event.
    pub fn events(&self, events: [u64; Event::NAMES.len()]) {
        for (count, more) in self.counts().events.iter_mut().zip(events) {
            *count += more;
        }
    }

    pub fn request(&self, verb: Verb, succeeded: bool) {
        self.counts().requests[verb as usize][usize::from(!succeeded)] += 1;
    }

    pub fn error(&self, reason: Reason) {
        self.counts().errors[reason as usize] += 1;
    }

    /// Counts trouble with an object, and returns whether it is time to log this sort of
    /// it. For [`Reason::Value`], the topic is the family.
    pub fn trouble(&self, reason: Reason, topic: &str, count: usize) -> bool {
        let mut counts = self.counts();
        counts.errors[reason as usize] += count as u64;
        if reason == Reason::Value {
            *counts.values.entry(topic.into()).or_default() += count as u64;
        }
        drop(counts);
        self.is_time_to_log(&format!("{} {topic}", reason.as_str()))
    }

    /// Whether the topic has not been logged of late. If so, it counts as logged now.
    pub fn is_time_to_log(&self, topic: &str) -> bool {
        let logged = &mut self.counts().logged;
        let is_time = logged.get(topic).is_none_or(|last| last.elapsed() >= LOG_INTERVAL);
        if is_time {
            logged.retain(|_, last| last.elapsed() < LOG_INTERVAL);
            logged.insert(topic.into(), Instant::now());
        }
        is_time
    }

    /// Forgets the counts of the families that have left the config.
    pub fn keep_families(&self, names: &BTreeSet<&str>) {
        self.counts().values.retain(|family, _| names.contains(family.as_str()));
    }
}
