//! The verdict on an object whose kind has no rule, from the ways in which most operators
//! write a status.

use super::conditions::{generation_of, observed_generation};
use super::fields::Overall;
use super::verdict::{Basis, Signs, Verdict};
use super::words::{self, Tone};
use super::{Health, conditions, fields};
use crate::object::{Projection, Step, Value};

/// The fields of a spec that pause an object, and the value with which each does.
const SWITCHES: [(&str, bool); 7] = [
    ("suspend", true),
    ("suspended", true),
    ("pause", true),
    ("paused", true),
    ("disabled", true),
    ("stopped", true),
    ("enabled", false),
];

/// The lists in a status whose items have conditions of their own, as in Gateway API.
const PARTS: [&str; 3] = ["parents", "ancestors", "listeners"];

pub fn project(projection: &mut Projection) {
    use Step::{Any, Field};
    for key in ["deletionTimestamp", "generation"] {
        projection.keep(&[Field("metadata"), Field(key)]);
    }
    for key in SWITCHES.map(|(key, _)| key).into_iter().chain(["replicas"]) {
        projection.keep(&[Field("spec"), Field(key)]);
    }
    // This also keeps every scalar of the status, and of the maps and lists in it.
    // The deepest come first, so that the named fields above them can share their trees.
    for holder in
        [&[Field("status"), Any, Any][..], &[Field("status"), Any], &[Field("status")]]
    {
        let mut keep = |rest: &[Step]| projection.keep(&[holder, rest].concat());
        conditions::FIELDS
            .into_iter()
            .for_each(|key| keep(&[Field("conditions"), Any, Field(key)]));
        fields::INNER_KEYS.into_iter().for_each(|key| keep(&[Field(key)]));
        fields::ERROR_KEYS.into_iter().for_each(|key| keep(&[Field(key), Any]));
    }
}

pub fn deleting<'a>(object: &Value) -> Option<Verdict<'a>> {
    let is_deleting = !object.meta("deletionTimestamp").is_empty();
    is_deleting.then(|| {
        Verdict::new(
            Health::Progressing,
            "Deleting",
            Basis::Field("metadata", "deletionTimestamp"),
        )
    })
}

/// The verdict on an object that is being deleted, if its status names a failure. That is
/// likely why the deletion does not end, so the message is the failure's.
pub fn failing_deletion<'a>(object: &'a Value<'a>) -> Option<Verdict<'a>> {
    let verdict = by_status(object, false);
    let has_failed = verdict.health == Health::Degraded
        && words::of_value(&verdict.reason) == Some(Tone::Failed);
    has_failed.then(|| Verdict { reason: "Deleting".into(), ..verdict })
}

pub fn judge<'a>(object: &'a Value<'a>, runs_to_an_end: bool) -> Verdict<'a> {
    let by_spec = deleting(object).or_else(|| paused(object));
    by_spec.unwrap_or_else(|| by_status(object, runs_to_an_end))
}

fn by_status<'a>(object: &'a Value<'a>, runs_to_an_end: bool) -> Verdict<'a> {
    let status = object.field("status");
    let phase = ["phase", "state"].into_iter().find_map(|key| status.field(key).as_str());
    let own = conditions::current(
        status.field("conditions").items(),
        phase.unwrap_or_default(),
    );
    let observed = newest_observed_generation(status);

    let mut signs = Signs::default();
    let is_ready = conditions::weigh(own, runs_to_an_end, &mut signs);
    // A part that its controller has let go of keeps the conditions of an earlier
    // generation.
    for list in parts(status)
        .filter(|list| newest_of(list).is_none_or(|newest| Some(newest) == observed))
    {
        conditions::weigh(list, runs_to_an_end, &mut signs);
    }
    // Others' conditions, such as each member's, tell only where the object has none.
    let others =
        fields::holders(status).filter(|(key, _)| own.is_empty() && !PARTS.contains(key));
    for (_, holder) in others {
        conditions::weigh(holder.field("conditions").items(), runs_to_an_end, &mut signs);
    }
    fields::weigh(object, Overall { is_ready, runs_to_an_end }, &mut signs);
    let verdict = signs.verdict();
    let has_empty_list =
        matches!(status.field("conditions"), Value::List(list) if list.is_empty());
    if has_empty_list
        && verdict.health == Health::Unknown
        && observed.is_none_or(|it| it == 0)
    {
        return Verdict::new(
            Health::Progressing,
            "NotObserved",
            Basis::Field("status", "conditions"),
        );
    }
    if is_outdated(object, observed, &verdict) {
        return Verdict::new(
            Health::Progressing,
            "NotObserved",
            Basis::Field("metadata", "generation"),
        );
    }
    verdict
}

/// The conditions of each part.
fn parts<'a>(status: &'a Value<'a>) -> impl Iterator<Item = &'a [Value<'a>]> {
    PARTS
        .iter()
        .flat_map(|key| status.field(key).items())
        .map(|part| part.field("conditions").items())
}

fn newest_of(conditions: &[Value]) -> Option<i64> {
    conditions.iter().filter_map(generation_of).max()
}

/// The latest generation that a status, or any condition in it, was written for.
pub fn newest_observed_generation(status: &Value) -> Option<i64> {
    let lists = parts(status).chain([status.field("conditions").items()]);
    lists.filter_map(newest_of).chain(observed_generation(status)).max()
}

pub fn paused<'a>(object: &Value) -> Option<Verdict<'a>> {
    let spec = object.field("spec");
    let (key, _) = SWITCHES
        .into_iter()
        .find(|(key, value)| *spec.field(key) == Value::Bool(*value))?;
    let reason = match key {
        "pause" | "paused" => "Paused",
        "disabled" | "enabled" => "Disabled",
        "stopped" => "Stopped",
        _ => "Suspended",
    };
    Some(Verdict::new(Health::Suspended, reason, Basis::Field("spec", key)))
}

/// Whether the verdict is on an earlier spec. Many controllers note a generation only
/// once it has succeeded, so a fault stands unless its own condition says that it is old.
fn is_outdated(object: &Value, observed: Option<i64>, verdict: &Verdict) -> bool {
    let Value::Int(generation) = *object.field("metadata").field("generation") else {
        return false;
    };
    let is_behind =
        |observed: Option<i64>| observed.is_some_and(|observed| observed < generation);
    match verdict.health {
        Health::Suspended => false,
        Health::Degraded => {
            is_behind(observed) && is_behind(verdict.condition.and_then(generation_of))
        }
        // It is plainly at work, however long that takes.
        Health::Progressing if verdict.condition.and_then(generation_of).is_none() => {
            false
        }
        _ => is_behind(observed),
    }
}
