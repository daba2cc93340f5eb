//! The list/watch loop for one kind in one namespace, or in all.
//!
//! kube's `watcher` is not used. It cannot take a projection, gives no sign when a quiet watch has
//! recovered, retries a 403 every second, and is stopped for good by one deeply nested object.

use std::fmt;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use http::header;
use tokio::time::{Instant, sleep, timeout};

use super::Context;
use super::listing::Strategy;
use super::wire::Wire;
use crate::api::Error as Failure;
use crate::api::{Backoff, jittered};
use crate::kind::Kind;
use crate::rules::{Projection, Value};
use crate::status::{self, Counters, Reason, State, Verb};

/// The longest waits between attempts.
pub(super) const RETRY: Duration = Duration::from_secs(6);
const RETRY_FORBIDDEN: Duration = Duration::from_secs(20);

/// How often in a row a watch may end early before that counts as a fault.
pub(super) const ORDINARY_ATTEMPTS: u32 = 3;

/// How long a 403 or 404 must last before series are dropped for it. An API server that is starting gives
/// both until it has loaded its roles and CRDs, so after an outage the wait is longer.
const DOUBT: Duration = Duration::from_secs(2);
const DOUBT_AFTER_OUTAGE: Duration = Duration::from_secs(15);

/// A list that takes longer than this stops counting toward the limit on lists, so that one stuck kind
/// cannot keep others from starting.
const LIST_TURN: Duration = Duration::from_secs(2);

/// The API server cuts off a request after a minute. A list that fails this late is made in pages from then on.
const LONG_LIST: Duration = Duration::from_secs(45);

/// How long a watch passes for live while it lists again, and so has no events.
const RELIST_LIMIT: Duration = Duration::from_secs(10);

/// Where objects go.
pub trait Sink {
    fn projection(&self) -> &Projection;
    /// A list starts. An unfinished one counts for nothing.
    fn begin(&mut self);
    async fn put(&mut self, object: Value<'_>);
    async fn remove(&mut self, object: &Value<'_>);
    /// The list is whole: what it did not have is gone. Returns once that shows.
    async fn commit(&mut self);
    async fn clear(&mut self);
    fn objects(&self) -> usize;
}

/// What is watched.
pub struct Source {
    pub kind: Kind,
    /// Empty for the whole cluster.
    pub namespace: String,
    pub label_selector: String,
    pub field_selector: String,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.namespace.as_str() {
            "" => write!(f, "{} cluster-wide", self.kind.resource()),
            namespace => write!(f, "{} in namespace {namespace:?}", self.kind.resource()),
        }
    }
}

pub(super) enum Step {
    List,
    /// Open a watch from the last version seen.
    Resume,
    Follow(Box<Wire>),
}

pub struct Reflector<S> {
    pub(super) context: Arc<Context>,
    pub(super) source: Source,
    pub(super) sink: S,
    pub(super) counters: Arc<Counters>,
    pub(super) status: Arc<status::Watch>,
    pub(super) version: String,
    pub(super) holds_objects: bool,
    strategy: Strategy,
    pub(super) listed: Instant,
    pub(super) relist_at: Option<Instant>,
    /// The request under way.
    verb: Verb,
    pub(super) backoff: Backoff,
    /// Since the watch was last live: the last failure logged, the first refusal, and any outage.
    logged: Option<Reason>,
    refused_since: Option<Instant>,
    had_outage: bool,
}

impl<S: Sink> Reflector<S> {
    pub fn new(context: Arc<Context>, source: Source, sink: S, status: Arc<status::Watch>) -> Self {
        let selectors = [source.label_selector.as_str(), &source.field_selector].join(",");
        status.update(|report| report.selector = selectors.trim_matches(',').into());
        Self {
            counters: context.status.counters(&source.kind.gvk, &source.kind.resource()),
            strategy: context.settings.strategy,
            context,
            source,
            sink,
            status,
            version: String::new(),
            holds_objects: false,
            listed: Instant::now(),
            relist_at: None,
            verb: Verb::List,
            backoff: Backoff::default(),
            logged: None,
            refused_since: None,
            had_outage: false,
        }
    }

    pub async fn run(mut self) {
        let mut step = Step::List;
        loop {
            let (following, resuming) = (matches!(step, Step::Follow(_)), matches!(step, Step::Resume));
            let outcome = match step {
                // Boxed, so that a watch that is only following does not carry the room for a list.
                Step::List => Box::pin(self.list_in_turn()).await.map(|wire| self.live(wire)),
                Step::Resume => Box::pin(self.resume()).await.map(|wire| self.live(wire)),
                Step::Follow(mut wire) => self.follow(&mut wire).await,
            };
            step = match outcome {
                Ok(next) => next,
                Err(failure) => Box::pin(self.recover(failure, following, resuming)).await,
            };
        }
    }

    async fn list_in_turn(&mut self) -> Result<Wire, Failure> {
        let (context, status) = (self.context.clone(), self.status.clone());
        let list = async {
            let turn = context.lists.acquire().await;
            let mut list = pin!(self.list());
            match timeout(LIST_TURN, &mut list).await {
                Ok(listed) => listed,
                Err(_) => {
                    drop(turn);
                    list.await
                }
            }
        };
        let mut list = pin!(list);
        if let Ok(listed) = timeout(RELIST_LIMIT, &mut list).await {
            return listed;
        }
        if status.state() == State::Live {
            status.fail(State::Stale, "listing again takes long".into());
        }
        list.await
    }

    /// The watch is opened before the list is committed: objects that cannot be kept fresh are not served.
    async fn list(&mut self) -> Result<Wire, Failure> {
        let mut streamed = None;
        if self.strategy == Strategy::Stream {
            self.sink.begin();
            match self.list_stream().await {
                // A server that cannot stream refuses the request, or takes it and then reports a 500.
                Err(failure) if matches!(failure.reason, Reason::BadRequest | Reason::ServerError) => {
                    tracing::info!(
                        "no streaming list of {}, so listing from the cache: {failure}",
                        self.source
                    );
                    self.strategy = Strategy::Cache;
                }
                other => streamed = Some(other?),
            }
        }
        if streamed.is_none() {
            self.verb = Verb::List;
            self.sink.begin();
            let start = Instant::now();
            let listed = self.list_pages(self.strategy).await;
            if listed.is_err() && start.elapsed() >= LONG_LIST.min(self.context.api.timeout) {
                self.strategy = Strategy::Pages;
            }
            self.version = listed?;
        }
        self.counters.request(Verb::List, true);
        let mut opened = if let Some(wire) = streamed { Ok(wire) } else { self.resume().await };
        // Listing again is no answer to a server that asks for less.
        for _ in 0..5 {
            let Err(failure @ Failure { reason: Reason::Throttled, .. }) = &opened else { break };
            self.counters.error(failure.reason);
            self.pause(failure).await;
            opened = self.resume().await;
        }
        let wire = opened?;
        self.sink.commit().await;
        (self.holds_objects, self.listed, self.relist_at) = (true, Instant::now(), None);
        Ok(wire)
    }

    async fn resume(&mut self) -> Result<Wire, Failure> {
        let version = self.version.clone();
        self.open(&[("resourceVersion", &version)]).await
    }

    /// The server is asked to end the watch before the timeout, so silence always means a dead connection.
    pub(super) async fn open(&mut self, from: &[(&str, &str)]) -> Result<Wire, Failure> {
        self.verb = Verb::Watch;
        let seconds =
            self.context.api.timeout.mul_f64(0.6 + 0.3 * fastrand::f64()).as_secs().max(1).to_string();
        let query = [("watch", "true"), ("allowWatchBookmarks", "true"), ("timeoutSeconds", &seconds)];
        let wire = self.request(&[&query, from].concat(), self.context.api.prompt()).await?;
        self.counters.request(Verb::Watch, true);
        Ok(wire)
    }

    pub(super) async fn request(
        &mut self,
        query: &[(&str, &str)],
        patience: Duration,
    ) -> Result<Wire, Failure> {
        let Source { kind, namespace, label_selector, field_selector } = &self.source;
        let selectors = [("labelSelector", label_selector.as_str()), ("fieldSelector", field_selector)];
        let pairs = query.iter().chain(&selectors).filter(|(_, value)| !value.is_empty());
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        let (api, uri) = (
            &self.context.api,
            format!(
                "{}?{query}",
                kind.path(&if namespace.is_empty() {
                    crate::kind::Within::Cluster
                } else {
                    crate::kind::Within::Namespace(namespace.clone())
                })
            ),
        );
        let mut headers = vec![(header::ACCEPT, "application/json")];
        // A list may come gzipped, which wakes us a tenth as often. A watch may not: Kubernetes makes a
        // member of each event, and the client reads only the first.
        headers.extend((self.verb == Verb::Watch).then_some((header::ACCEPT_ENCODING, "identity")));
        let response = api.get(&uri, &headers, patience).await?;
        Ok(Wire::new(response.into_body(), api.timeout, self.context.settings.max_event_bytes))
    }

    fn live(&mut self, wire: Wire) -> Step {
        if self.logged.take().is_some() {
            tracing::info!("watching {} again", self.source);
        }
        (self.refused_since, self.had_outage) = (None, false);
        self.status.update(|report| (report.state, report.objects) = (State::Live, self.sink.objects()));
        Step::Follow(Box::new(wire))
    }

    pub(super) fn too_large(&self) -> Failure {
        let limit = self.context.settings.max_event_bytes;
        let message = format!("an object takes more than {limit} bytes; --max-event-bytes raises the limit");
        Failure::new(Reason::EventTooLarge, message)
    }

    /// Reports a failure, waits, and says what to try next.
    async fn recover(&mut self, failure: Failure, following: bool, resuming: bool) -> Step {
        use Reason::*;
        let reason = failure.reason;
        self.counters.error(reason);
        // These end a watch in the ordinary run of things. They are a fault only if the next step fails too.
        let ordinary = following
            && matches!(reason, Expired | Connection)
            && self.backoff.attempts() < ORDINARY_ATTEMPTS;
        if !ordinary {
            self.counters.request(self.verb, false);
            self.report(&failure).await;
        }
        self.pause(&failure).await;
        // After anything else an event may be lost, or etcd restored to before our version, on which a
        // watch would stay silent. A 429 that lasts means that the server cannot fill its cache, and only a
        // list is told why.
        let throttled = resuming && reason == Throttled && self.backoff.attempts() <= 2 * ORDINARY_ATTEMPTS;
        let resumable = throttled || (ordinary && reason == Connection);
        if resumable { Step::Resume } else { Step::List }
    }

    async fn pause(&mut self, failure: &Failure) {
        let wait =
            self.backoff.next(if self.status.state() == State::Forbidden { RETRY_FORBIDDEN } else { RETRY });
        sleep(jittered(wait).max(failure.retry_after.unwrap_or_default().min(RETRY_FORBIDDEN))).await;
    }

    async fn report(&mut self, failure: &Failure) {
        let refusal = match failure.reason {
            Reason::Forbidden => Some(State::Forbidden),
            Reason::NotFound | Reason::BadRequest => Some(State::Absent),
            _ => None,
        };
        self.had_outage |=
            matches!(failure.reason, Reason::Connection | Reason::Timeout | Reason::ServerError);
        self.refused_since = refusal.map(|_| self.refused_since.unwrap_or_else(Instant::now));
        let doubt = if self.had_outage { DOUBT_AFTER_OUTAGE } else { DOUBT };
        let believed = self.refused_since.is_some_and(|since| since.elapsed() >= doubt);
        // A watch that is not shown yet would take its predecessor's series away.
        let at_stake = self.holds_objects || self.had_outage || self.status.read(|report| !report.shown);
        let state = match refusal {
            Some(state) if believed || !at_stake => state,
            _ if self.holds_objects => State::Stale,
            _ => self.status.state(),
        };
        let verb = if self.verb == Verb::List { "list" } else { "watch" };
        let mut message = format!("cannot {verb} {}: {failure}", self.source);
        if failure.reason == Reason::Forbidden
            && self.source.kind.namespaced
            && self.source.namespace.is_empty()
        {
            message += ", or --namespaces names those that the account may read";
        }
        if self.logged.replace(failure.reason) != Some(failure.reason) {
            tracing::warn!("{message}");
        }
        self.status.fail(state, message);
        if state != State::Stale {
            self.sink.clear().await;
            self.holds_objects = false;
            self.status.update(|report| report.objects = 0);
        }
    }
}

impl<S> Drop for Reflector<S> {
    /// Should a fault of ours end the task, its series must not pass for fresh.
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.status.fail(State::Stale, "the watch stopped on an internal error; see the log".into());
        }
    }
}
