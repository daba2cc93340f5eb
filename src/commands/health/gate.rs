//! `--wait`: watches what is asked about until all of it is healthy at its current generation.
//!
//! In doubt it goes on waiting. It passes only while every watch is live, every object that is
//! named exists, and there is at least one.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout};

use super::cluster::{Cluster, identity, name_in};
use super::findings::{Findings, printable};
use super::standing::{Object, Standing, is_reported_on, judge};
use super::{Output, Request, Wait};
use crate::cluster::Catalog;
use crate::commands::{Error, print, say};
use crate::kind::Kind;
use crate::object::Step;
use crate::problems::{self, Coverage, Facts, Graph, Role, WatchId};
use crate::reflector::{Change, Mirror, Query, Task};
use crate::rules::Options;
use crate::series::Key;
use crate::status::State;
use crate::turns::lock;

/// How often the clock and the watches' states are looked at. No request is made for that.
const TICK: Duration = Duration::from_millis(200);

/// What the watches have told, by each one's number.
struct Board {
    graph: Graph,
    objects: BTreeMap<(usize, Key), Object>,
}

/// What is printed, so that each line is printed once.
struct Log {
    start: Instant,
    /// Whether standard output is kept for the result.
    is_aside: bool,
    said: BTreeMap<String, String>,
}

impl Log {
    /// What has been ready all along is not worth a line.
    fn tell(&mut self, what: String, (state, message): (&str, &str), is_ready: bool) {
        let before = self.said.insert(what.clone(), state.into());
        if before.as_ref().map_or(!is_ready, |before| before != state) {
            let (seconds, colon) = (
                self.start.elapsed().as_secs(),
                if message.is_empty() { "" } else { ": " },
            );
            let line = format!(
                "{seconds:>4}s {}",
                printable(&format!("{what} {state}{colon}{message}"))
            );
            if self.is_aside { say(line) } else { drop(print([Ok(line + "\n")])) }
        }
    }
}

/// Returns how things are at the end, and whether the gate has passed.
pub async fn run(request: &Request, wait: Wait) -> Result<(Findings, bool), Error> {
    let is_aside = !matches!(request.view.output, Output::Table | Output::Wide);
    let mut log = Log { start: Instant::now(), is_aside, said: BTreeMap::new() };
    let mut cluster = Cluster::open(request).await?;
    // A manifest may have brought its own CRD, which discovery lists a moment later.
    while let Err(why) = cluster.plan() {
        if !request.question.is_of_manifests()
            || log.start.elapsed() >= wait.timeout.min(wait.grace)
        {
            return Err(why);
        }
        log.tell("A kind".into(), ("is not served yet", ""), false);
        sleep(Duration::from_secs(1)).await;
        cluster.catalog =
            Catalog::of(&cluster.api.client).await.unwrap_or(cluster.catalog);
    }
    let (mut findings, queries) = cluster.survey().await?;
    // The namespace may be yet to come, like the objects in it.
    findings.failures.retain(|failure| !failure.starts_with("the namespace "));
    if !findings.failures.is_empty() {
        return Ok((findings, false));
    }
    let has_passed = watch(&cluster, request, &queries, wait, &mut log).await?;
    Ok((cluster.survey().await?.0, has_passed))
}

async fn watch(
    cluster: &Cluster<'_>,
    request: &Request,
    queries: &[Query],
    wait: Wait,
    log: &mut Log,
) -> Result<bool, Error> {
    let board =
        Arc::new(Mutex::new(Board { graph: cluster.graph(), objects: BTreeMap::new() }));
    let (told, options) =
        (Arc::new(Notify::new()), Arc::new(request.settings.rules.clone()));
    let tasks = queries
        .iter()
        .enumerate()
        .map(|it| follow(cluster, it, options.clone(), board.clone(), told.clone()));
    let (tasks, mut reports): (Vec<Task>, BTreeMap<&Kind, bool>) =
        (tasks.collect(), BTreeMap::new());
    loop {
        let _ = timeout(TICK, told.notified()).await;
        let is_silent = |(_, object): &(_, &Object)| object.standing == Standing::Silent;
        let silent = Vec::from_iter(
            lock(&board)
                .objects
                .iter()
                .filter(is_silent)
                .map(|((at, _), _)| &queries[*at]),
        );
        for query in silent {
            if !reports.contains_key(&query.kind)
                && let Some(does) = is_reported_on(&cluster.api.client, query).await
            {
                reports.insert(&query.kind, does);
            }
        }
        let mut is_ready = true;
        for (task, query) in tasks.iter().zip(queries) {
            let state = task.status.state();
            if state == State::Forbidden {
                return Err(Error::Usage(format!("cannot watch {query}: forbidden")));
            }
            is_ready &= state == State::Live;
            if state != State::Listing {
                log.tell(
                    format!("The watch of {query}"),
                    (&format!("is {}", state.as_str()), ""),
                    state == State::Live,
                );
            }
        }
        let mut board = lock(&board);
        let is_ready = is_ready && board.has_all(request, queries, log);
        let (are_ready, has_failed) = board.review(queries, &reports, wait.grace, log);
        if is_ready && are_ready {
            return Ok(true);
        }
        if has_failed || log.start.elapsed() >= wait.timeout {
            let why = if has_failed {
                "something has stayed degraded for --grace"
            } else {
                "--timeout has passed"
            };
            log.tell("The wait".into(), ("is over", why), false);
            return Ok(false);
        }
    }
}

impl Board {
    /// Whether there is any object, and each that is named.
    fn has_all(&self, request: &Request, queries: &[Query], log: &mut Log) -> bool {
        let mut found = BTreeMap::new();
        for (at, query) in
            queries.iter().enumerate().filter(|(_, query)| name_in(query).is_some())
        {
            *found.entry(identity(request, query)).or_default() |= self
                .objects
                .range((at, Key::default())..(at + 1, Key::default()))
                .next()
                .is_some();
        }
        found.extend(
            found
                .is_empty()
                .then(|| (("What is selected".into(), ""), !self.objects.is_empty())),
        );
        found.retain(|_, exists| !*exists);
        found.keys().for_each(|(title, _)| {
            log.tell(title.clone(), ("does not exist yet", ""), false)
        });
        found.is_empty()
    }

    /// Prints what has changed. Returns whether all are ready, and whether one has been degraded
    /// for too long.
    fn review(
        &mut self,
        queries: &[Query],
        reports: &BTreeMap<&Kind, bool>,
        grace: Duration,
        log: &mut Log,
    ) -> (bool, bool) {
        self.graph.settle(problems::now());
        let (mut are_ready, mut has_failed) = (true, false);
        for ((at, key), Object { standing, words, degraded_since, .. }) in &self.objects {
            let kind = &queries[*at].kind;
            let (is_ready, state) = match *standing {
                Standing::Degraded
                    if matches!(self.graph.get(kind, key), Some((_, Role::Past))) =>
                {
                    (true, "is past")
                }
                Standing::Silent if reports.get(kind) == Some(&false) => {
                    (true, "needs no status")
                }
                Standing::Silent => (false, "has no status yet"),
                // Many controllers write nothing when all stays as it was.
                Standing::Unconfirmed(at)
                    if problems::now() - at < grace.as_secs() as i64 =>
                {
                    (false, "has a status from before its last change")
                }
                Standing::Ready | Standing::Unconfirmed(_) => (true, &*words.0),
                Standing::Waiting | Standing::Degraded => (false, &*words.0),
            };
            log.tell(format!("{} {key}", kind.gvk.kind), (state, &words.1), is_ready);
            are_ready &= is_ready;
            has_failed |=
                !is_ready && degraded_since.is_some_and(|since| since.elapsed() >= grace);
        }
        (are_ready, has_failed)
    }

    fn put(
        &mut self,
        (at, watch): (usize, WatchId),
        key: Key,
        seen: Option<(Facts, Object)>,
    ) {
        let (facts, new) = seen.unzip();
        self.graph.watched.put(watch, &key, facts);
        let old = self.objects.remove(&(at, key.clone()));
        self.objects.extend(new.map(|new| ((at, key), new.after(old))));
    }
}

fn follow(
    cluster: &Cluster,
    (at, query): (usize, &Query),
    options: Arc<Options>,
    board: Arc<Mutex<Board>>,
    told: Arc<Notify>,
) -> Task {
    let rules = cluster.rules(&query.kind);
    let watch = lock(&board).graph.watched.add(
        query.kind.clone(),
        query.within.namespace(),
        Coverage::of(query),
    );
    let mut projection = rules.projection().clone();
    projection.keep(&[Step::Field("apiVersion")]);
    let writer = [Step::Field("metadata"), Step::Field("managedFields"), Step::Any];
    for field in ["time", "subresource", "fieldsV1"] {
        projection.keep(&[&writer[..], &[Step::Field(field), Step::Any]].concat());
    }
    let read = move |change: &Change| judge(&rules, &options, change);
    let mut mirror = Mirror::new(projection, read, move |changes: Vec<_>, has_listed| {
        let mut board = lock(&board);
        changes.into_iter().for_each(|(key, seen)| board.put((at, watch), key, seen));
        if has_listed {
            board.graph.watched.end_list(watch);
        }
        told.notify_one();
        async {}
    });
    mirror.is_exacting = true;
    cluster.api.watch(query.clone(), mirror, true)
}
