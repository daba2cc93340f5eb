//! What the plain fields of a status say about health: phases, flags, errors and
//! replicas.

use super::verdict::{Basis, Signs, Verdict, Weight};
use super::words;
use super::words::Tone;
use crate::object::Value;

/// Where a map such as `status.health`, or an item of a list, has its word.
pub const INNER_KEYS: [&str; 6] =
    ["status", "state", "phase", "health", "healthStatus", "level"];

/// These tell of an error: as text, as a flag, as a map with a `message`, or as a list.
pub const ERROR_KEYS: [&str; 6] = [
    "error",
    "errorMessage",
    "failureMessage",
    "failureReason",
    "errors",
    "validationErrors",
];

/// The fields that count what is ready, and those that count what is wanted.
#[rustfmt::skip]
const READY: [&str; 9] = [
    "readyReplicas", "availableReplicas", "readyInstances", "readyMembers", "readyNodes", "readyPods", "numberReady",
    "currentHealthy", "ready",
];
#[rustfmt::skip]
const WANTED: [&str; 10] = [
    "desiredReplicas", "desiredNumberScheduled", "desiredHealthy", "desired", "replicas", "instances", "members", "nodes",
    "size", "total",
];

/// A field whose name ends so tells of one part or step.
const SIDE_ENDINGS: [&str; 5] = ["Status", "State", "Phase", "Health", "Operation"];

/// What is known of the object as a whole, apart from these fields.
#[derive(Clone, Copy)]
pub struct Overall {
    /// `Ready=True` sums it up, so only a field that tells of a failure or a pause says
    /// more.
    pub is_ready: bool,
    pub runs_to_an_end: bool,
}

/// The maps in a status, and in its lists, each with the name of its field. What tells of
/// the past is left out.
pub fn holders<'a>(
    status: &'a Value<'a>,
) -> impl Iterator<Item = (&'a str, &'a Value<'a>)> {
    let is_nested = |key: &str, value: &Value| {
        matches!(value, Value::Map(_) | Value::List(_))
            && key != "conditions"
            && !words::is_history(key)
    };
    let nested =
        status.entries().iter().filter(move |(key, value)| is_nested(key, value));
    nested.flat_map(|(key, value)| {
        value.elements().iter().map(move |holder| (&**key, holder))
    })
}

pub fn weigh<'a>(object: &'a Value<'a>, overall: Overall, signs: &mut Signs<'a>) {
    let status = object.field("status");
    let mut add = |key: &'a str, part: &'a Value<'a>, sign: Option<(Weight, &'a str)>| {
        if let Some((weight, reason)) = sign {
            signs.add(weight, |health| Verdict {
                part: Some(part),
                ..Verdict::new(health, reason, Basis::Field("status", key))
            });
        }
    };
    for (key, value) in status.entries() {
        add(key, value, of_field(key, value, overall));
    }
    for (key, holder) in holders(status) {
        let is_item = !status.field(key).items().is_empty();
        for (inner, value) in holder
            .entries()
            .iter()
            .filter(|(inner, _)| !is_item || is_kept_of_an_item(inner))
        {
            add(key, holder, of_inner_field(inner, value, is_item, overall));
        }
    }
    if let Some((key, weight)) = of_replicas(object).filter(|_| !overall.is_ready) {
        add(key, &Value::Null, Some((weight, "ReplicasNotReady")));
    }
}

fn is_kept_of_an_item(key: &str) -> bool {
    INNER_KEYS.contains(&key) || ERROR_KEYS.contains(&key)
}

fn is_health(key: &str) -> bool {
    matches!(
        key,
        "health" | "healthStatus" | "healthState" | "clusterHealth" | "overallHealth"
    )
}

fn of_field<'a>(
    key: &'a str,
    value: &'a Value,
    overall: Overall,
) -> Option<(Weight, &'a str)> {
    let by_word = |of: fn(&str, Overall) -> Option<Weight>| {
        word(value).and_then(|word| Some((of(word, overall)?, word)))
    };
    match (key, value) {
        ("conditions" | "observedGeneration", _) => None,
        (
            "phase" | "state" | "status" | "currentStatus" | "currentState"
            | "printableStatus" | "Phase" | "State" | "Status",
            _,
        ) => by_word(of_phase),
        _ if is_health(key) => by_word(of_phase),
        ("ready" | "readyToUse" | "available", _) => {
            of_flag(value, Weight::Short, "NotReady", overall)
        }
        ("healthy" | "valid" | "synced" | "compliant", _) => {
            of_flag(value, Weight::False, "", overall)
        }
        ("failureReason", _) => {
            Some((of_error(value, overall)?, value.as_str().unwrap_or_default()))
        }
        _ if ERROR_KEYS.contains(&key) => Some((of_error(value, overall)?, "Error")),
        ("result" | "outcome" | "condition", _) => by_word(of_side_phase),
        _ if SIDE_ENDINGS.iter().any(|end| key.ends_with(end)) => {
            by_word(of_side_phase).or_else(|| of_count(key, value, overall))
        }
        _ if overall.is_ready => None,
        // Prose is no reason, and may tell of anything. So only a failure counts.
        ("reason" | "message" | "lastError", Value::Text(text)) => {
            (words::of_value(text)? == Tone::Failed).then_some((Weight::SideBad, text))
        }
        (_, Value::Bool(true)) => (words::of_type(key)? <= Tone::Bad
            && !words::is_history(key))
        .then_some((Weight::SideBad, key)),
        _ => of_count(key, value, overall),
    }
}

/// A field one level down, or of an item of a list, is about a part. So only bad news counts.
fn of_inner_field<'a>(
    key: &'a str,
    value: &'a Value,
    is_item: bool,
    overall: Overall,
) -> Option<(Weight, &'a str)> {
    if ERROR_KEYS.contains(&key) {
        return of_error(value, overall).map(|_| (Weight::SideBad, "Error"));
    }
    let text = value.as_str()?;
    if !is_health(key) && !INNER_KEYS.contains(&key) {
        return of_count(key, value, overall);
    }
    let weight = match words::of_value(text)? {
        Tone::Failed | Tone::Bad if is_health(key) && !is_item => Weight::Bad,
        _ if overall.is_ready => return None,
        Tone::Failed | Tone::Bad | Tone::Denied if is_health(key) => Weight::MinorFalse,
        Tone::Failed | Tone::Bad => Weight::SideBad,
        Tone::Good if is_health(key) => Weight::SideGood,
        _ => return None,
    };
    Some((weight, text))
}

/// A text such as `0/2` in a field that is named for what is ready.
fn of_count(
    key: &str,
    value: &Value,
    overall: Overall,
) -> Option<(Weight, &'static str)> {
    let (ready, wanted) = fraction(value.as_str()?)?;
    let is_of_readiness = words::has_word(
        key,
        &["available", "healthy", "instances", "members", "pods", "ready", "replicas"],
    );
    (is_of_readiness && !overall.is_ready)
        .then(|| (of_share(ready, wanted), "ReplicasNotReady"))
}

/// With none of several ready, nothing is served.
fn of_share(ready: i64, wanted: i64) -> Weight {
    match ready {
        _ if ready >= wanted => Weight::MinorGood,
        0 => Weight::False,
        _ => Weight::Short,
    }
}

fn word<'a>(value: &'a Value) -> Option<&'a str> {
    value
        .as_str()
        .or_else(|| INNER_KEYS.into_iter().find_map(|key| value.field(key).as_str()))
}

fn of_phase(word: &str, overall: Overall) -> Option<Weight> {
    let weight = match words::of_value(word)? {
        Tone::Failed | Tone::Bad => Weight::Bad,
        Tone::Paused => Weight::Paused,
        Tone::Denied => Weight::False,
        Tone::Busy => Weight::Busy,
        Tone::Running if overall.runs_to_an_end => Weight::Busy,
        Tone::Good if overall.runs_to_an_end && words::is_before_a_task(word) => {
            Weight::Short
        }
        Tone::Running | Tone::Ended | Tone::Succeeded | Tone::Good => Weight::Good,
    };
    Some(weight).filter(|weight| !overall.is_ready || *weight >= Weight::Bad)
}

/// A field such as `lastBackupStatus` may be about one part, so it counts only where
/// nothing else does.
fn of_side_phase(word: &str, overall: Overall) -> Option<Weight> {
    match of_phase(word, overall)? {
        Weight::Bad | Weight::False => Some(Weight::SideBad),
        Weight::Busy | Weight::Short => Some(Weight::SideBusy),
        Weight::Good => Some(Weight::SideGood),
        // A part that is disabled or stopped is often just not in use.
        Weight::Paused if words::has_word(word, &["paused", "suspended"]) => {
            Some(Weight::SidePaused)
        }
        _ => None,
    }
}

fn of_flag<'a>(
    value: &'a Value,
    when_false: Weight,
    reason: &'a str,
    overall: Overall,
) -> Option<(Weight, &'a str)> {
    let is_set = match value {
        Value::Bool(is_set) => *is_set,
        Value::Text(text) if text.eq_ignore_ascii_case("true") => true,
        Value::Text(text) if text.eq_ignore_ascii_case("false") => false,
        Value::Text(text) => match fraction(text) {
            Some((0, 1..)) => {
                return (!overall.is_ready).then_some((Weight::False, reason));
            }
            Some((ready, wanted)) => ready >= wanted,
            None => return Some((of_phase(text, overall)?, text)),
        },
        _ => return None,
    };
    Some((if is_set { Weight::Good } else { when_false }, reason))
        .filter(|_| !overall.is_ready)
}

/// `2/3`, as columns show readiness.
fn fraction(text: &str) -> Option<(i64, i64)> {
    let (ready, wanted) = text.split_once('/')?;
    Some((ready.trim().parse().ok()?, wanted.trim().parse().ok()?))
}

fn of_error(value: &Value, overall: Overall) -> Option<Weight> {
    let is_set = match value {
        Value::Text(text) => !text.is_empty(),
        Value::Bool(is_set) => *is_set,
        Value::List(items) => !items.is_empty(),
        Value::Map(_) => {
            value.field("message").as_str().is_some_and(|message| !message.is_empty())
        }
        _ => false,
    };
    (is_set && !overall.is_ready).then_some(Weight::False)
}

/// Ready against wanted replicas, and the field that has the ready ones.
fn of_replicas(object: &Value) -> Option<(&'static str, Weight)> {
    let status = object.field("status");
    let number =
        |value: &Value| if let Value::Int(number) = value { Some(*number) } else { None };
    let (key, ready) =
        READY.into_iter().find_map(|key| Some((key, number(status.field(key))?)))?;
    let of_spec = object.field("spec").field("replicas");
    let wanted = [status.field(WANTED[0]), of_spec]
        .into_iter()
        .chain(WANTED.map(|key| status.field(key)))
        .find_map(number)?;
    // A count is 0 at every start, and does not say for how long it has been so.
    Some((key, of_share(ready, wanted).min(Weight::Short)))
}
