//! Takes a watch's objects to its sink: in turn with other work, and in batches.
//!
//! A sink may have to wait for a lock to flush. With a flush for each object, a watch
//! would get one event in for each scrape that holds that lock.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use super::query::Query;
use super::wire::Frame;
use super::{Change, ListWatch, Sink, Via};
use crate::object::Value;
use crate::status::{Counters, Event, Reason, Watch};
use crate::turns::TimeShare;

/// A batch is flushed when it is this old or this large, and whenever no more objects are
/// waiting.
const BATCH_AGE: Duration = Duration::from_millis(50);
const BATCH_BYTES: usize = 128 << 10;

pub struct Intake<S> {
    pub query: Arc<Query>,
    pub sink: S,
    pub counters: Arc<Counters>,
    /// How many objects were too large or malformed.
    pub unreadable: usize,
    /// A single list has none.
    report: Option<Arc<Watch>>,
    share: TimeShare,
    batch_start: Option<Instant>,
    /// The events in the batch. They are counted once they show.
    events: [u64; Event::NAMES.len()],
}

impl<S: Sink> Intake<S> {
    pub fn new(
        api: &ListWatch,
        query: Query,
        sink: S,
        report: Option<Arc<Watch>>,
    ) -> Self {
        let (counters, query) = (api.status.counters(&query.kind), Arc::new(query));
        let (unreadable, share, batch_start, events) = Default::default();
        Self { query, sink, counters, unreadable, report, share, batch_start, events }
    }

    /// Waits until an object may be parsed, and returns the instant to give to
    /// [`Intake::apply`].
    pub async fn turn(&mut self) -> Instant {
        let is_old = self.batch_start.is_some_and(|start| start.elapsed() > BATCH_AGE);
        if is_old || self.sink.unflushed_bytes() > BATCH_BYTES {
            self.flush().await;
        }
        self.share.turn().await
    }

    /// Hands over a change whose work began at `start`.
    pub fn apply(&mut self, change: Change<'_>, via: Via, start: Instant) {
        self.sink.apply(change, via);
        self.batch_start.get_or_insert(start);
        self.share.charge(start);
    }

    pub fn count(&mut self, event: Event) {
        self.events[event as usize] += 1;
    }

    /// The change for an object that exists, and was read from this frame.
    pub fn existing<'a>(
        &mut self,
        object: Value<'a>,
        json: &'a [u8],
        frame: &Frame,
        limit: usize,
    ) -> Change<'a> {
        if matches!(frame, Frame::Whole(_)) {
            return Change::Put(object, json);
        }
        self.unreadable += 1;
        if self.counters.trouble(Reason::EventTooLarge, "", 1) {
            let (gvk, name) = (&self.query.kind.gvk, object.display_name());
            let why = format!(
                "it takes more than {limit} bytes; --max-event-bytes raises the limit"
            );
            tracing::warn!("{gvk} {name:?}: all its series are left out: {why}");
        }
        Change::Unreadable(object)
    }

    /// Makes the batch show, and counts its events.
    pub async fn flush(&mut self) {
        if self.batch_start.take().is_none() {
            return;
        }
        self.sink.flush(&mut self.share).await;
        let events = std::mem::take(&mut self.events);
        if let Some(report) = self.report.as_ref().filter(|_| events != [0; 3]) {
            self.counters.events(events);
            let mut lagging = false;
            report.update(|report| {
                report.last_event = Some(SystemTime::now());
                report.objects = self.sink.objects();
                lagging = report.lagging;
            });
            if lagging && self.counters.is_time_to_log("lag") {
                tracing::warn!(
                    "the watch of {} is behind: its events come faster than they can be applied",
                    self.query
                );
            }
        }
    }
}
