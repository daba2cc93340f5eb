//! The list/watch loop for one kind in one namespace, or in all. It makes the requests
//! and reports how they went; [`Recovery`] decides what comes next.
//!
//! kube's `watcher` is not used. It cannot take a projection, gives no sign when a quiet
//! watch has recovered, retries a 403 every second, and is stopped for good by one deeply
//! nested object.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::AbortHandle;
use tokio::time::{Instant, sleep};

use super::Context;
use super::following::{End, Following, Position};
use super::intake::Intake;
use super::list_queue::{Lane, Progress};
use super::listing::{Listed, Listing};
use super::query::Query;
use super::recovery::{Attempt, Circumstances, Outcome, Recovery};
use super::settings::Strategy;
use super::sink::{Cause, Sink};
use super::wire::Wire;
use crate::api::{Error, jittered};
use crate::kind::Within;
use crate::status::{Reason, State, Verb, Watch};

/// The most of a `Retry-After` that is honoured.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(20);

pub struct Reflector<S> {
    context: Arc<Context>,
    intake: Intake<S>,
    recovery: Recovery,
    position: Position,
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
    pub fn new(context: Arc<Context>, query: Query, sink: S, status: Arc<Watch>) -> Self {
        let counters = context.status.counters(&query.kind);
        Self {
            intake: Intake::new(query, sink, counters, status),
            recovery: Recovery::new(context.settings.strategy, context.settings.timeout),
            position: Position { version: String::new(), current_at: Instant::now() },
            lane: Lane::Usual,
            logged: None,
            context,
        }
    }

    /// `run` must be this one's [`Reflector::run`], which only its caller knows to be
    /// sendable.
    pub fn spawn_with<F: Future<Output = ()> + Send + 'static>(
        self,
        run: impl FnOnce(Self) -> F,
    ) -> Task {
        let status = self.intake.status.clone();
        Task { status, handle: tokio::spawn(Box::pin(run(self))).abort_handle() }
    }

    /// Runs until it is dropped.
    pub async fn run(mut self) {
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
            self.position.current_at = Instant::now();
        }
        self.recovery.went_live();
        if self.logged.take().is_some() {
            tracing::info!("watching {} again", self.intake.query);
        }
        let objects = self.intake.sink.objects();
        self.intake.status.update(|report| report.objects = objects);
        self.intake.status.go_live(self.position.current_at);
        Ok(Box::new(wire))
    }

    /// Lists when there is a place for it. A streaming list returns the watch that it has
    /// become.
    async fn list(&mut self, strategy: Strategy) -> Result<Option<Wire>, Setback> {
        let context = &*self.context;
        let cause =
            if self.recovery.holds_objects() { Cause::Relist } else { Cause::FirstList };
        // The version is given up here: if the server cannot reach it, as after etcd was
        // restored, the next attempt must not ask for it again.
        let known_version = std::mem::take(&mut self.position.version);
        let Listed { version, watch } = loop {
            let _place =
                context.lists.enter(&self.intake.query.kind.gvk.group, self.lane).await;
            let (start, progress) = (Instant::now(), Progress::default());
            let listing =
                Listing { context, intake: &mut self.intake, cause, progress: &progress };
            tokio::select! {
                biased;
                listed = Box::pin(listing.run(strategy, &known_version)) => {
                    break listed.map_err(|error| Setback::failed(Attempt::List(strategy), error, start))?;
                }
                () = context.lists.stalled(&progress), if self.lane == Lane::Usual => self.lane = Lane::Slow,
            }
        };
        self.intake.flush().await;
        self.intake.counters.request(Verb::List, true);
        self.position.version = version;
        self.lane = Lane::Usual;
        Ok(watch)
    }

    async fn open(&mut self, attempt: Attempt) -> Result<Wire, Setback> {
        let (start, query) = (Instant::now(), self.intake.query.clone());
        let opened = Box::pin(
            query.watch(&self.context, &[("resourceVersion", &self.position.version)]),
        )
        .await;
        opened.map_err(|error| Setback::failed(attempt, error, start))
    }

    async fn follow(&mut self, wire: &mut Wire) -> Setback {
        let (opened, status) = (Instant::now(), &*self.context.status);
        let end =
            Following { intake: &mut self.intake, position: &mut self.position, status }
                .run(wire)
                .await;
        let error = match end {
            Ok(End::WantsList) => {
                return Setback { outcome: Outcome::WantsList, error: None };
            }
            Ok(End::Closed) => None,
            Err(error) => Some(error),
        };
        // A proper end comes from a server that was there just now. A cut may be news of
        // one that died at any time since it was last heard.
        let current_at = self.position.current_at.min(wire.heard_at());
        let unbroken = status.awake.is_unbroken_since(current_at)
            && status.contact.is_unbroken_since(current_at);
        let reason = error.as_ref().map(|error| error.reason);
        Setback {
            outcome: Outcome::Ended { reason, lasted: opened.elapsed(), unbroken },
            error,
        }
    }

    /// Reports a setback, waits, and says what to try next.
    async fn recover(&mut self, Setback { outcome, error }: Setback) -> Attempt {
        self.intake.flush().await;
        let circumstances = Circumstances {
            now: Instant::now(),
            has_predecessor: self.intake.status.read(|report| !report.shown),
            only_matched: self.intake.counters.is_only_matched(),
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
        let wait = jittered(decision.wait).max(retry_after.min(MAX_RETRY_AFTER));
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
        let Intake { query, counters, status, sink, .. } = &mut self.intake;
        counters.error(error.reason);
        counters.request(verb, false);

        let mut message = format!("cannot {verb} {query}: {error}");
        let is_forbidden = error.reason == Reason::Forbidden;
        if is_forbidden && query.kind.namespaced && query.within == Within::Cluster {
            message += ", or --namespaces names those that the account may read";
        }
        if self.logged.replace(error.reason) != Some(error.reason) {
            if is_forbidden && counters.is_only_matched() {
                self.context.forbidden.add(query.kind.resource());
            } else {
                tracing::warn!("{message}");
            }
        }
        status.fail(state, message);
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
            self.intake.status.fail(
                State::Stale,
                "the watch stopped on an internal error; see the log".into(),
            );
        }
    }
}
