//! When a run, such as a Backup or a Job, took place, and which series it is one of.

use super::links::{self, Links};
use super::words::{self, Tone};
use crate::config::Relation;
use crate::expression::{Evaluation, number};
use crate::object::{Projection, Step, Value};

/// The fields of a status that tell when a run started, and when it ended.
const STARTS: [&str; 3] = ["startTime", "startTimestamp", "startedAt"];
const ENDS: [&str; 8] = [
    "completionTime",
    "completionTimestamp",
    "completedAt",
    "finishedAt",
    "finishTime",
    "stoppedAt",
    "endTime",
    "failureTime",
];

/// A run that has ended. Times are in Unix seconds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// Its schedule or its owner. `None` for a one-off, and for a step of another run.
    pub series: Option<Box<str>>,
    /// The earliest time that it bears. One that was restored or synced from elsewhere
    /// has been created long after it ran.
    pub started: i64,
    pub ended: i64,
}

/// Keeps what [`Run::of`] reads, beside the fields of the conventions.
pub fn project(links: &Links, projection: &mut Projection) {
    use Step::{Any, Field};
    projection.keep(&["metadata", "creationTimestamp"].map(Field));
    projection.keep(&[
        Field("status"),
        Field("conditions"),
        Any,
        Field("lastTransitionTime"),
    ]);
    links::project_owners(projection);
    links.project(Relation::RunOf, projection);
}

impl Run {
    /// Of an object that is healthy, or else degraded. `None` if it bears no time, or if
    /// it is degraded with no sign of having ended, as a ServiceExport that is not valid.
    pub fn of(
        object: &Value,
        has_failed: bool,
        links: &Links,
        evaluation: &mut Evaluation,
    ) -> Option<Self> {
        let status = object.field("status");
        let time = |value: &Value| {
            Some(number::time(value.as_str()?)? as i64).filter(|time| *time > 0)
        };
        let end = ENDS.iter().find_map(|key| time(status.field(key)));
        if has_failed && end.is_none() && !has_failed_for_good(status) {
            return None;
        }
        let conditions = status.field("conditions").items().iter();
        let last_change =
            || conditions.filter_map(|it| time(it.field("lastTransitionTime"))).max();
        let created = time(object.field("metadata").field("creationTimestamp"));
        let start = STARTS.iter().find_map(|key| time(status.field(key)));
        let ended = end.or_else(last_change).or(start).or(created)?;
        let of_owner = || {
            let owner = links::owners(object)
                .into_iter()
                .next()
                .filter(|it| !words::is_a_task(&it.kind))?;
            Some(format!("{}/{}", owner.kind, owner.key.name()))
        };
        let series = links.schedule(object, evaluation).or_else(of_owner).map(Into::into);
        Some(Self {
            series,
            started: start.into_iter().chain(created).fold(ended, i64::min),
            ended,
        })
    }
}

fn has_failed_for_good(status: &Value) -> bool {
    let says_so =
        |key| status.field(key).as_str().and_then(words::of_value) == Some(Tone::Failed);
    let is_final = |condition: &Value| {
        let parts = ["type", "status"]
            .map(|key| condition.field(key).as_str().unwrap_or_default());
        matches!(parts, ["Failed" | "Failure", "True"] | ["Succeeded", "False"])
    };
    ["phase", "state", "status"].into_iter().any(says_so)
        || status.field("conditions").items().iter().any(is_final)
}
