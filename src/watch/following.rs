//! Applies the events of an open watch, and says when they come faster than that.

use std::time::{Duration, SystemTime};

use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::event::{self, Line};
use super::load::{self, Backlog};
use super::reflector::{ORDINARY_ATTEMPTS, RETRY, Reflector, Sink, Step};
use super::wire::{Frame, Wire};
use crate::api::Error as Failure;
use crate::status::{Event, Reason, State};

/// The least time between a list and one that an unreadably large event calls for.
const OVERSIZE_RELIST: Duration = Duration::from_secs(10);

impl<S: Sink> Reflector<S> {
    pub(super) async fn follow(&mut self, wire: &mut Wire) -> Result<Step, Failure> {
        let opened = Instant::now();
        let outcome = self.events(wire).await;
        if opened.elapsed() >= Duration::from_secs(1) {
            self.backoff = Default::default();
        } else if let Ok(Step::Resume) = outcome {
            if self.backoff.attempts() >= ORDINARY_ATTEMPTS {
                return Err(Failure::new(Reason::Connection, "the watch keeps ending at once"));
            }
            sleep(crate::api::jittered(self.backoff.next(RETRY))).await;
        }
        outcome
    }

    async fn events(&mut self, wire: &mut Wire) -> Result<Step, Failure> {
        let mut backlog = Backlog::new();
        loop {
            let line = match self.relist_at {
                Some(due) => {
                    tokio::select! { biased; () = sleep_until(due) => return Ok(Step::List), line = wire.line() => line }
                }
                None if backlog.behind && timeout(load::WINDOW, wire.peek()).await.is_err() => {
                    self.worked_since(std::time::Instant::now(), &mut backlog);
                    continue;
                }
                None => wire.line().await,
            };
            let start = std::time::Instant::now();
            let Some(frame) = line? else { return Ok(Step::Resume) };
            let Frame::Whole(range) = frame else {
                // Only a list can tell which object that was. Until then, the others' events go on.
                self.skipped(&self.too_large());
                self.relist_at = Some(self.listed + OVERSIZE_RELIST);
                continue;
            };
            let (change, object) = match event::parse(wire.bytes(range), self.sink.projection())? {
                Line::Change(change, object) => (Some(change), object),
                Line::Bookmark { object, .. } => (None, object),
            };
            object.meta("resourceVersion").clone_into(&mut self.version);
            let Some(change) = change else { continue };
            if change == Event::Deleted {
                self.sink.remove(&object).await
            } else {
                self.sink.put(object).await
            }
            self.counters.event(change);
            self.backoff = Default::default();
            let now = Some(SystemTime::now());
            self.status.update(|report| (report.last_event, report.objects) = (now, self.sink.objects()));
            self.worked_since(start, &mut backlog);
        }
    }

    fn worked_since(&self, start: std::time::Instant, backlog: &mut Backlog) {
        match (backlog.worked_since(start), backlog.behind) {
            (true, true) => {
                let message = format!("the events of {} come faster than its rules can be run", self.source);
                tracing::warn!("{message}");
                self.status.fail(State::Stale, message);
            }
            (true, false) => self.status.update(|report| report.state = State::Live),
            (false, _) => {}
        }
    }
}
