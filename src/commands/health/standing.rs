//! Whether one object may pass the gate: it is healthy, by a status that answers its current spec.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value as Json;
use tokio::time::Instant;

use crate::api::Client;
use crate::health::{Health, Progress};
use crate::kind::{self, Kind, Within};
use crate::object::Value;
use crate::problems::{self, Facts};
use crate::reflector::{Change, Query};
use crate::rules::{Options, Rules};

/// An object that has had no status for this many seconds tells that its kind gets none.
const LONG_SILENCE: i64 = 300;

/// How an object stands, by itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Ready,
    /// It has no status, which is as it should be only if its kind never has one.
    Silent,
    /// Its spec was written at this time, after its status, which names no generation.
    Unconfirmed(i64),
    Waiting,
    Degraded,
}

pub struct Object {
    pub standing: Standing,
    /// Its health and reason, which are printed when they change, and its message.
    pub words: (String, String),
    pub degraded_since: Option<Instant>,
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

impl Object {
    /// Adds what follows from how it was before.
    pub fn after(mut self, old: Option<Self>) -> Self {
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

/// What the graph and the gate need to know of an object that has changed.
pub fn judge(rules: &Rules, options: &Options, change: &Change) -> (Facts, Object) {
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
pub async fn is_reported_on(client: &Client, query: &Query) -> Option<bool> {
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
