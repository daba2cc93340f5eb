//! One verdict on each object, which the metric, the status page and the `health` command
//! all read.
//!
//! The first of these that decides wins: the annotation that ignores an object, the
//! user's rules, the built-in rules for widely used kinds, and the conventions.
//! `docs/health.md` describes each.

mod built_in;
mod conditions;
mod conventions;
mod fields;
mod progress;
mod routing;
#[cfg(test)]
mod tests;
mod verdict;
mod words;
mod written;

use std::sync::Arc;

pub use progress::Progress;
pub use routing::RoutingLabel;
pub use verdict::{Basis, Health, Verdict};

use crate::config::Resource;
use crate::expression::{Evaluation, meter};
use crate::kind::Kind;
use crate::object::{Projection, Refusal, Step, Value};
use written::WrittenRule;

const IGNORE: &str = "cr-state-metrics.local/ignore";

/// What a person wants to know beside a verdict.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    /// Since when it has held, as the object writes it.
    pub since: Option<String>,
    pub message: String,
    /// What decided.
    pub rule: String,
}

/// Judges the objects of one kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Judge {
    users: Vec<WrittenRule>,
    built_in: Vec<WrittenRule>,
    /// Whether the kind's objects are tasks, for which to be running is to be on the way.
    runs_to_an_end: bool,
}

impl Judge {
    /// `entries` are those of the config that have a rule for the kind.
    pub fn new(kind: &Kind, entries: &[Arc<Resource>]) -> Self {
        Self {
            users: entries.iter().filter_map(|entry| WrittenRule::new(entry)).collect(),
            built_in: built_in::entries_for(kind).filter_map(WrittenRule::new).collect(),
            runs_to_an_end: words::is_a_task(&kind.gvk.kind),
        }
    }

    /// Keeps the fields that a verdict depends on. Messages and times are not among them.
    pub fn project(&self, projection: &mut Projection) {
        projection.keep(&["metadata", "annotations", IGNORE].map(Step::Field));
        for rule in self.users.iter().chain(&self.built_in) {
            rule.project(projection);
        }
        conventions::project(projection);
    }

    /// The prose and the time that go with an object's verdict. They take fields that no
    /// series needs, so they are read apart. `None` past a limit.
    pub fn details(
        &self,
        json: &[u8],
        max_values: usize,
        max_steps: usize,
    ) -> Option<Details> {
        let mut projection = Projection::everything();
        projection.most = Some(max_values);
        let object = projection.parse(json).ok().filter(|object| !object.is_cut())?;
        meter::start(max_steps);
        let verdict =
            self.judge(&object, &mut Evaluation::new(&object, &mut |_, _| {})).ok()?;
        Some(Details {
            since: verdict.since(&object).map(String::from),
            message: verdict.message(&object).unwrap_or_default().into(),
            rule: verdict.to_string(),
        })
    }

    /// The verdict. `evaluation` is told of each of the user's expressions that fails.
    pub fn judge<'a>(
        &'a self,
        object: &'a Value,
        evaluation: &mut Evaluation,
    ) -> Result<Verdict<'a>, Refusal> {
        let ignore = object.field("metadata").field("annotations").field(IGNORE);
        if ignore.as_str().is_some_and(|value| value.trim().eq_ignore_ascii_case("true"))
        {
            return Ok(Verdict::new(
                Health::Suspended,
                "Ignored",
                Basis::Annotation(IGNORE),
            ));
        }
        let by_convention = || conventions::judge(object, self.runs_to_an_end);
        for rule in &self.users {
            if let Some(verdict) = rule.judge(object, evaluation, by_convention)? {
                return Ok(verdict);
            }
        }
        // Deletion means the same for every kind, so no built-in rule has to say it.
        if let Some(verdict) = conventions::deleting(object) {
            return Ok(verdict);
        }
        // An object of an unforeseen shape is left to the conventions, which is no error
        // of the user's.
        let mut quiet = |_, _| {};
        let mut evaluation = Evaluation::new(object, &mut quiet);
        for rule in &self.built_in {
            if let Some(verdict) = rule.judge(object, &mut evaluation, by_convention)? {
                // An object that was made paused may never get a status.
                let paused = conventions::paused(object)
                    .filter(|_| verdict.reason == "NotObserved");
                return Ok(paused.unwrap_or(verdict.of_built_in_rule()));
            }
        }
        Ok(by_convention())
    }
}
