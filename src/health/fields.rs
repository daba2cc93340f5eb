//! What the plain fields of a status say about health: phases, flags, errors and
//! replicas.

use super::verdict::{Basis, Signs, Verdict, Weight};
use super::words;
use super::words::Tone;
use crate::object::Value;

/// Where a map such as `status.health` has its word.
pub const INNER_KEYS: [&str; 3] = ["status", "state", "phase"];

/// These tell of an error: as text, as a flag, or as a map with a `message`.
pub const ERROR_KEYS: [&str; 3] = ["error", "errorMessage", "failureMessage"];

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

pub fn weigh<'a>(object: &'a Value<'a>, overall: Overall, signs: &mut Signs<'a>) {
    for (key, value) in object.field("status").entries() {
        let sign = match &**key {
            "phase" | "state" | "status" | "health" | "currentStatus"
            | "currentState" | "printableStatus" => {
                word(value).and_then(|word| Some((of_phase(word, overall)?, word)))
            }
            "ready" | "readyToUse" | "available" => {
                of_flag(value, Weight::Short, "NotReady", overall)
            }
            "healthy" | "valid" | "synced" | "compliant" => {
                of_flag(value, Weight::False, "", overall)
            }
            key if ERROR_KEYS.contains(&key) => {
                of_error(value, overall).map(|weight| (weight, "Error"))
            }
            "failureReason" => of_error(value, overall)
                .map(|weight| (weight, value.as_str().unwrap_or_default())),
            key if SIDE_ENDINGS.iter().any(|end| key.ends_with(end)) => {
                word(value).and_then(|word| Some((of_side_phase(word, overall)?, word)))
            }
            _ => None,
        };
        if let Some((weight, reason)) = sign {
            signs.add(weight, |health| {
                Verdict::new(health, reason, Basis::Field("status", key))
            });
        }
    }
    if !overall.is_ready
        && let Some((key, weight)) = of_replicas(object)
    {
        signs.add(weight, |health| {
            Verdict::new(health, "ReplicasNotReady", Basis::Field("status", key))
        });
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
            Some((ready, wanted)) => ready >= wanted,
            None => return Some((of_phase(text, overall)?, text)),
        },
        _ => return None,
    };
    Some((if is_set { Weight::Good } else { when_false }, reason))
        .filter(|_| !overall.is_ready)
}

/// `2/3`, as columns show readiness.
fn fraction(text: &str) -> Option<(u32, u32)> {
    let (ready, wanted) = text.split_once('/')?;
    Some((ready.trim().parse().ok()?, wanted.trim().parse().ok()?))
}

fn of_error(value: &Value, overall: Overall) -> Option<Weight> {
    let is_set = match value {
        Value::Text(text) => !text.is_empty(),
        Value::Bool(is_set) => *is_set,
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
    let ready_keys = ["readyReplicas", "availableReplicas", "readyInstances"];
    let (key, ready) =
        ready_keys.into_iter().find_map(|key| Some((key, number(status.field(key))?)))?;
    let wanted = [
        status.field("desiredReplicas"),
        object.field("spec").field("replicas"),
        status.field("replicas"),
        status.field("instances"),
    ];
    let wanted = wanted.into_iter().find_map(number)?;
    Some((key, if ready < wanted { Weight::Short } else { Weight::MinorGood }))
}
