//! The list/watch loop for one query. It makes the requests and reports how they went;
//! [`Recovery`] decides what comes next.
//!
//! Events carry no time, but a watch whose stream is empty has had all that the server
//! has sent. So a watch is behind from when an event arrives until its stream is next
//! found empty, whatever holds it up.
//!
//! kube's `watcher` is not used. It cannot take a projection, gives no sign when a quiet
//! watch has recovered, retries a 403 every second, and is stopped for good by one deeply
//! nested object.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::task::AbortHandle;
use tokio::time::{Instant, sleep};

use super::event::{self, Line};
use super::intake::Intake;
use super::list::{Listed, Listing};
use super::query::Query;
use super::queue::{Advance, Lane};
use super::recovery::{Attempt, Circumstances, Outcome, Recovery};
use super::wire::Wire;
use super::{Change, ListWatch, Sink, Strategy, Via};
use crate::api::{Error, jittered};
use crate::kind::Within;
use crate::status::{Event, REPLACEMENT_TIME, Reason, Report, State, Verb, Watch};
use crate::turns;

/// A watch that was this far behind when it was opened has events coming. Until the
/// server has had a moment to send them, an empty stream proves nothing.
const FAR_BEHIND: Duration = Duration::from_secs(1);
const SENDING_TIME: Duration = Duration::from_millis(250);

/// The most of a `Retry-After` that is honoured.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(60);

impl ListWatch {
    /// Starts a watch. Unless `shown`, its report is hidden until its owner shows it.
    pub fn watch(
        self: &Arc<Self>,
        query: Query,
        sink: impl Sink + 'static,
        shown: bool,
    ) -> Task {
        let status =
            Arc::new(self.status.watches.add(Report { shown, ..query.report() }));
        let reflector = Reflector {
            api: self.clone(),
            intake: Intake::new(self, query, sink, Some(status.clone())),
            status: status.clone(),
            recovery: Recovery::new(self.settings.strategy, self.client.timeout),
            version: String::new(),
            current_at: Instant::now(),
            lane: Lane::Usual,
            logged: None,
        };
        Task { status, handle: tokio::spawn(Box::pin(reflector.run())).abort_handle() }
    }
}

struct Reflector<S> {
    api: Arc<ListWatch>,
    intake: Intake<S>,
    status: Arc<Watch>,
    recovery: Recovery,
    /// The last resource version that was seen. Empty if there is none to go on from.
    version: String,
    /// When the watch was last known to have had every change.
    current_at: Instant,
    lane: Lane,
    /// The last fault that was logged since the watch was live.
    logged: Option<Reason>,
}

/// A running watch, which stops when this is dropped.
pub struct Task {
    pub status: Arc<Watch>,
    pub handle: AbortHandle,
}

impl Drop for Task {
    fn drop(&mut self) {
        self.handle.abort();
        // The report itself lasts until the runtime has dropped the task.
        self.status.update(|report| report.shown = false);
    }
}

/// Why a watch that did not fail is over.
enum End {
    /// The server ended it.
    Closed,
    /// The sink needs all the objects again.
    WantsList,
}

/// Why there is no open watch.
struct Setback {
    outcome: Outcome,
    error: Option<Error>,
}

impl Setback {
    fn failed(attempt: Attempt, error: Error, start: Instant) -> Self {
        Self {
            outcome: Outcome::Failed {
                attempt,
                reason: error.reason,
                lasted: start.elapsed(),
            },
            error: Some(error),
        }
    }
}

impl<S: Sink> Reflector<S> {
    /// Runs until it is dropped.
    async fn run(mut self) {
        let mut attempt = self.recovery.list();
        loop {
            // Boxed, so that a watch that is only following does not carry the room for a
            // list.
            let setback = match Box::pin(self.go_live(attempt)).await {
                Ok(mut wire) => self.follow(&mut wire).await,
                Err(setback) => setback,
            };
            attempt = Box::pin(self.recover(setback)).await;
        }
    }

    /// The watch is opened before its list ends: objects that cannot be kept fresh are
    /// not served.
    async fn go_live(&mut self, attempt: Attempt) -> Result<Box<Wire>, Setback> {
        let wire = match attempt {
            Attempt::List(strategy) => match self.list(strategy).await? {
                Some(wire) => wire,
                None => self.open(Attempt::Open).await?,
            },
            Attempt::Open | Attempt::Resume => self.open(attempt).await?,
        };
        self.intake.counters.request(Verb::Watch, true);
        if attempt != Attempt::Resume {
            self.intake.sink.end_list().await;
            self.current_at = Instant::now();
        }
        self.intake.sink.note_live(true);
        self.recovery.went_live();
        if self.logged.take().is_some() {
            tracing::info!("watching {} again", self.intake.query);
            // Its URL may be another kind's by now.
            self.api.has_news.store(true, Ordering::Relaxed);
        }
        let objects = self.intake.sink.objects();
        self.status.update(|report| report.objects = objects);
        self.status.go_live(self.current_at);
        Ok(Box::new(wire))
    }

    /// Lists when there is a place for it. A streaming list returns the watch that it has
    /// become.
    async fn list(&mut self, strategy: Strategy) -> Result<Option<Wire>, Setback> {
        let api = &*self.api;
        let via =
            if self.recovery.holds_objects() { Via::Relist } else { Via::FirstList };
        // The version is given up here: if the server cannot reach it, as after etcd was
        // restored, the next attempt must not ask for it again.
        let known_version = std::mem::take(&mut self.version);
        let Listed { version, watch } = loop {
            let _permit =
                api.lists.enter(&self.intake.query.kind.gvk.group, self.lane).await;
            let (start, advance) = (Instant::now(), Advance::default());
            let listing =
                Listing { api, intake: &mut self.intake, via, advance: &advance };
            tokio::select! {
                biased;
                listed = Box::pin(listing.run(strategy, &known_version)) => {
                    break listed.map_err(|error| Setback::failed(Attempt::List(strategy), error, start))?;
                }
                () = api.lists.stalled(&advance), if self.lane == Lane::Usual => self.lane = Lane::Slow,
            }
        };
        self.intake.flush().await;
        self.intake.counters.request(Verb::List, true);
        self.version = version;
        self.lane = Lane::Usual;
        Ok(watch)
    }

    async fn open(&mut self, attempt: Attempt) -> Result<Wire, Setback> {
        let (start, query) = (Instant::now(), self.intake.query.clone());
        let opened = Box::pin(query.watch(&self.api, &self.version)).await;
        opened.map_err(|error| Setback::failed(attempt, error, start))
    }

    async fn follow(&mut self, wire: &mut Wire) -> Setback {
        let opened = Instant::now();
        let error = match self.apply_events(wire).await {
            Ok(End::WantsList) => {
                return Setback { outcome: Outcome::WantsList, error: None };
            }
            Ok(End::Closed) => None,
            Err(error) => Some(error),
        };
        let status = &self.api.status;
        // A proper end comes from a server that was there just now. A cut may be news of
        // one that died at any time since it was last heard.
        let current_at = self.current_at.min(wire.heard_at());
        // While discovery is not polled, only the watch itself vouches for the server.
        let is_same_server = status.contact.is_unbroken_since(current_at)
            || self.api.watches_suffice() && current_at.elapsed() < REPLACEMENT_TIME;
        // Some aggregated APIs give no versions. A watch from none would miss what was deleted.
        let unbroken = !self.version.is_empty()
            && status.awake.is_unbroken_since(current_at)
            && is_same_server;
        let reason = error.as_ref().map(|error| error.reason);
        Setback {
            outcome: Outcome::Ended { reason, lasted: opened.elapsed(), unbroken },
            error,
        }
    }

    /// Runs until the watch is over. Changes may be left unflushed.
    async fn apply_events(&mut self, wire: &mut Wire) -> Result<End, Error> {
        let mut expects_backlog = self.current_at.elapsed() > FAR_BEHIND;
        loop {
            if is_empty(wire, std::mem::take(&mut expects_backlog)).await?
                && let Some(end) = self.rest(wire).await?
            {
                return Ok(end);
            }
            let Some(frame) = wire.line().await? else { return Ok(End::Closed) };
            let start = self.intake.turn().await;
            let line = event::parse(wire.json(&frame), self.intake.sink.projection())?;
            line.object().meta("resourceVersion").clone_into(&mut self.version);
            if let Line::Change(event, object, json) = line {
                let change = match event {
                    Event::Deleted => Change::Delete(object),
                    Event::Added | Event::Modified => {
                        self.intake.existing(object, json, &frame, wire.frame_limit())
                    }
                };
                self.intake.apply(change, Via::Event, start);
                self.intake.count(event);
            }
        }
    }

    /// Waits for the next event as a watch that is current.
    async fn rest(&mut self, wire: &mut Wire) -> Result<Option<End>, Error> {
        self.intake.flush().await;
        self.status.catch_up();
        wire.rest();
        let woken = tokio::select! {
            biased;
            next = wire.peek() => next.map(|_| None),
            () = self.intake.sink.wants_list() => Ok(Some(End::WantsList)),
        };
        // If the process was stopped, what it finds now may have waited all that time.
        self.current_at = self.api.status.awake.recent_gap().unwrap_or_else(Instant::now);
        self.status.fall_behind(self.current_at);
        woken
    }

    /// Reports a setback, waits, and says what to try next.
    async fn recover(&mut self, Setback { outcome, error }: Setback) -> Attempt {
        self.api.has_news.store(true, Ordering::Relaxed);
        self.intake.flush().await;
        let circumstances = Circumstances {
            now: Instant::now(),
            has_predecessor: self.status.read(|report| !report.shown),
            only_matched: self.intake.counters.is_only_matched(),
            is_busy: error.as_ref().is_some_and(Error::is_busy),
        };
        let decision = self.recovery.after(outcome, circumstances);
        let retry_after =
            error.as_ref().and_then(|error| error.retry_after).unwrap_or_default();
        match (decision.fault, outcome, error) {
            (Some(state), _, error) => self.report(state, outcome, error).await,
            (None, Outcome::Failed { attempt: Attempt::List(_), .. }, Some(error)) => {
                tracing::info!(
                    "no streaming list of {}, so listing from the cache: {error}",
                    self.intake.query
                );
            }
            (None, _, Some(error)) => self.intake.counters.error(error.reason),
            (None, _, None) => {}
        }
        // Every kind is told the same time, so each adds its own to it.
        let retry_after = retry_after.min(MAX_RETRY_AFTER);
        let wait = retry_after + jittered(decision.wait.max(retry_after));
        if !wait.is_zero() {
            sleep(wait).await;
        }
        decision.next
    }

    async fn report(&mut self, state: State, outcome: Outcome, error: Option<Error>) {
        let error = error.unwrap_or_else(|| {
            Error::new(Reason::Connection, "the watch keeps ending at once")
        });
        let verb = match outcome {
            Outcome::Failed {
                attempt: Attempt::List(Strategy::Cache | Strategy::Pages),
                ..
            } => Verb::List,
            _ => Verb::Watch,
        };
        let Self { intake: Intake { query, counters, sink, .. }, status, .. } = self;
        counters.error(error.reason);
        counters.request(verb, false);

        let mut message = format!("cannot {verb} {query}: {error}");
        let is_forbidden = error.reason == Reason::Forbidden;
        if is_forbidden && query.kind.namespaced && query.within == Within::Cluster {
            message += ", or --namespaces names those that the account may read";
        }
        if self.logged.replace(error.reason) != Some(error.reason) {
            if is_forbidden && counters.is_only_matched() {
                self.api.forbidden.add(query.kind.resource());
            } else {
                tracing::warn!("{message}");
            }
        }
        status.fail(state, message);
        status.update(|report| report.is_garbled |= error.reason == Reason::Decode);
        sink.note_live(false);
        if state != State::Stale {
            sink.clear().await;
            status.update(|report| report.objects = 0);
        }
    }
}

impl<S> Drop for Reflector<S> {
    /// Should a fault of ours end the task, its series must not pass for fresh.
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.status.fail(
                State::Stale,
                "the watch stopped on an internal error; see the log".into(),
            );
        }
    }
}

/// Whether nothing more has arrived, even once the sockets have been read.
async fn is_empty(wire: &mut Wire, expects_backlog: bool) -> Result<bool, Error> {
    let quiet = async {
        if expects_backlog {
            sleep(SENDING_TIME).await;
        }
        turns::let_input_in().await;
    };
    tokio::select! {
        biased;
        next = wire.peek() => next.map(|_| false),
        () = quiet => Ok(true),
    }
}
