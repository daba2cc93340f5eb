//! `--wait`: watches what is asked about until all of it is healthy at its current generation.
//!
//! In doubt it goes on waiting. It passes only while every watch is live, every object that is
//! named exists, and there is at least one.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value as Json;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout};

use super::cluster::{Cluster, identity, name_in};
use super::findings::{Findings, printable};
use super::{Output, Request, Wait};
use crate::api::Client;
use crate::cluster::Catalog;
use crate::commands::{Error, print, say};
use crate::health::{Health, Progress};
use crate::kind::{self, Kind, Within};
use crate::object::{Step, Value};
use crate::problems::{self, Coverage, Facts, Graph, Role, WatchId};
use crate::reflector::{Change, Mirror, Query, Task};
use crate::rules::{Options, Rules};
use crate::series::Key;
use crate::status::State;
use crate::turns::lock;

/// How often the clock and the watches' states are looked at. No request is made for that.
const TICK: Duration = Duration::from_millis(200);

/// An object that has had no status for this many seconds tells that its kind gets none.
const LONG_SILENCE: i64 = 300;

/// How an object stands, by itself.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Ready,
    /// It has no status, which is as it should be only if its kind never has one.
    Silent,
    /// Its spec was written at this time, after its status, which names no generation.
    Unconfirmed(i64),
    Waiting,
    Degraded,
}

struct Object {
    standing: Standing,
    /// Its health and reason, which are printed when they change, and its message.
    words: (String, String),
    degraded_since: Option<Instant>,
    /// Known if its status names no generation.
    unproven: Option<Revision>,
}

/// What tells a write to the spec from one to the status.
#[derive(Clone, Copy, PartialEq)]
struct Revision {
    generation: u32,
    /// A hash.
    status: u64,
    /// Without a status subresource, a write to the status makes a generation too.
    status_counts: bool,
}

impl Revision {
    fn of(object: &Value) -> Self {
        let mut status = DefaultHasher::new();
        format!("{:?}", object.field("status")).hash(&mut status);
        Self {
            generation: Progress::of(object, None).generation,
            status: status.finish(),
            status_counts: last_writer(object, "f:status")
                .is_some_and(|writer| writer.field("subresource").is_null()),
        }
    }

    /// Whether the status has been written since `before`, and nothing after it.
    fn answers(self, before: Self) -> bool {
        let writes = self.generation.checked_sub(before.generation);
        self.status != before.status && writes == Some(self.status_counts.into())
    }
}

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

impl Object {
    /// Adds what follows from how it was before.
    fn after(mut self, old: Option<Self>) -> Self {
        let since = old.as_ref().and_then(|old| old.degraded_since);
        self.degraded_since = (self.standing == Standing::Degraded)
            .then(|| since.unwrap_or_else(Instant::now));
        if let (Standing::Ready | Standing::Unconfirmed(_), Some(new), Some(old)) =
            (self.standing, self.unproven, old)
        {
            self.standing = match old.unproven {
                Some(before) if before == new && old.standing != Standing::Silent => {
                    old.standing
                }
                Some(before) if new.answers(before) => Standing::Ready,
                Some(before)
                    if before.status == new.status
                        && before.generation != new.generation =>
                {
                    Standing::Unconfirmed(problems::now())
                }
                _ => self.standing,
            };
        }
        self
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

fn judge(rules: &Rules, options: &Options, change: &Change) -> (Facts, Object) {
    let (mut object, json) = (
        change.object().clone(),
        if let Change::Put(_, json) = change { *json } else { &[] },
    );
    rules.complete(&mut object);
    let assessment = rules.assess(&object, &mut |_| {}).filter(|_| !json.is_empty());
    let verdict = assessment.as_ref().and_then(|it| it.verdict.as_ref());
    let (standing, state) = match verdict {
        None => (Standing::Waiting, "cannot be read".into()),
        Some(it) if it.is_ignored() => (Standing::Ready, "is ignored".into()),
        Some(it) if it.health < Health::Unknown => {
            let standing = if it.health == Health::Degraded {
                Standing::Degraded
            } else {
                Standing::Waiting
            };
            (standing, format!("is {} ({})", it.health.as_str(), it.reason))
        }
        Some(it) if it.health == Health::Unknown && is_unwritten(&object) => {
            (Standing::Silent, String::new())
        }
        Some(it) => match Progress::is_current(&object) {
            Some(false) => {
                (Standing::Waiting, "has a status of an earlier generation".into())
            }
            known => (
                changed_after_status(&object)
                    .filter(|_| known.is_none())
                    .map_or(Standing::Ready, Standing::Unconfirmed),
                format!("is {}", it.health.as_str()),
            ),
        },
    };
    let unproven = Progress::is_current(&object).is_none().then(|| Revision::of(&object));
    let message = if matches!(standing, Standing::Waiting | Standing::Degraded) {
        rules.details(json).message
    } else {
        String::new()
    };
    (
        Facts::read(rules, options, &object, json, assessment.as_ref()),
        Object { standing, words: (state, message), degraded_since: None, unproven },
    )
}

/// The entry of `managedFields` that last wrote to a section.
fn last_writer<'v>(object: &'v Value, section: &str) -> Option<&'v Value<'v>> {
    let writers = object.field("metadata").field("managedFields").items().iter();
    writers
        .filter(|it| !it.field("fieldsV1").field(section).is_null())
        .max_by_key(|it| it.field("time").as_str())
}

/// Whether it has no status, or only the one that its CRD gives by default.
fn is_unwritten(object: &Value) -> bool {
    let group = object
        .field("apiVersion")
        .as_str()
        .and_then(|it| it.split_once('/'))
        .unwrap_or_default()
        .0;
    let is_default = || {
        !kind::is_built_in(group)
            && Progress::is_current(object) != Some(true)
            && last_writer(object, "f:status").is_none()
    };
    object.field("status").entries().is_empty() || is_default()
}

/// When the spec was last written, unless the status is known to have been since. Times have
/// whole seconds.
fn changed_after_status(object: &Value) -> Option<i64> {
    let (spec, status) =
        (last_writer(object, "f:spec")?, last_writer(object, "f:status")?);
    let time = |writer: &Value| {
        Some(writer.field("time").as_str()?.parse::<jiff::Timestamp>().ok()?.as_second())
    };
    let is_changed =
        !std::ptr::eq(spec, status) && Progress::of(object, None).generation > 1;
    time(spec).filter(|at| is_changed && Some(*at) >= time(status))
}

/// Whether a kind's objects get a status: if most of those that tell have one, or else if the API
/// has a place for it. `None` if that cannot be found out just now.
async fn is_reported_on(client: &Client, query: &Query) -> Option<bool> {
    let Kind { gvk, plural, .. } = &query.kind;
    let mut votes = 0;
    for within in [&Within::Cluster, &query.within]
        .into_iter()
        .filter(|_| !kind::is_built_in(&gvk.group))
    {
        let Ok(list) =
            client.read::<Json>(&format!("{}?limit=50", query.kind.path(within))).await
        else {
            continue;
        };
        for object in list["items"].as_array().into_iter().flatten() {
            let created = object["metadata"]["creationTimestamp"]
                .as_str()
                .and_then(|it| it.parse::<jiff::Timestamp>().ok());
            let is_old =
                created.is_some_and(|at| problems::now() - at.as_second() > LONG_SILENCE);
            votes += if object["status"].as_object().is_some_and(|it| !it.is_empty()) {
                1
            } else {
                -i32::from(is_old)
            };
        }
        break;
    }
    if votes != 0 {
        return Some(votes > 0);
    }
    let root = if gvk.group.is_empty() { "api" } else { "apis" };
    let served: Json =
        client.read(&format!("/{root}/{}", gvk.api_version())).await.ok()?;
    Some(
        served["resources"]
            .as_array()?
            .iter()
            .any(|it| it["name"] == format!("{plural}/status")),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The times in `managedFields` have whole seconds, so they cannot tell.
    #[test]
    fn a_status_that_is_seen_to_follow_the_spec_confirms_it() {
        let doubted = |generation, status, status_counts| Object {
            standing: Standing::Unconfirmed(7),
            words: Default::default(),
            degraded_since: None,
            unproven: Some(Revision { generation, status, status_counts }),
        };
        for (generation, status, status_counts, is_ready) in [
            (2, 1, false, true),
            (3, 1, true, true),
            (2, 0, false, false),
            (3, 0, true, false),
            // A relist has joined two writes, of which the spec's may be the later.
            (3, 1, false, false),
            (4, 1, true, false),
        ] {
            let new = doubted(generation, status, status_counts);
            let standing = new.after(Some(doubted(2, 0, status_counts))).standing;
            assert_eq!(standing == Standing::Ready, is_ready, "{generation} {status}");
        }
    }
}
