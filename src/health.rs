//! One verdict on each object, which the metric, the status page and the `health` command
//! all read.
//!
//! The first of these that decides wins: the annotation or the config that ignores an object,
//! the user's rules, the built-in rules for widely used kinds, and the conventions.
//! `docs/health.md` describes each.

mod built_in;
mod conditions;
mod conventions;
mod fields;
mod links;
mod marks;
mod progress;
mod reference;
mod routing;
mod runs;
#[cfg(test)]
mod tests;
mod verdict;
mod words;
mod written;

use std::sync::Arc;

pub use built_in::entries_for as built_in_entries;
pub use links::WaitsFor;
pub use progress::Progress;
pub use reference::{Reference, Tie};
pub use routing::RoutingLabel;
pub use runs::Run;
pub use verdict::{Basis, Health, Verdict};

use crate::config::{Ignore, Relation, Resource, Selector, glob};
use crate::expression::{Evaluation, Loss, meter};
use crate::kind::{self, Kind};
use crate::object::{Projection, Refusal, Step, Value};
use links::Links;
use written::WrittenRule;

const IGNORE: &str = "cr-state-metrics.local/ignore";

/// What a second look at an object finds beside its verdict.
#[derive(Default)]
pub struct Details {
    /// Since when the verdict has held, as the object writes it.
    pub since: Option<String>,
    pub message: String,
    pub references: Vec<Reference>,
    pub waits_for: WaitsFor,
}

/// Judges the objects of one kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Judge {
    ignore: Vec<Arc<Ignore>>,
    users: Vec<WrittenRule>,
    built_in: Vec<WrittenRule>,
    links: Links,
    /// Whether the kind's objects are tasks, for which to be running is to be on the way.
    runs_to_an_end: bool,
    is_custom: bool,
}

impl Judge {
    /// `entries` and `ignore` are those of the config that are for the kind.
    pub fn new(kind: &Kind, entries: &[Arc<Resource>], ignore: &[Arc<Ignore>]) -> Self {
        let (users, built_in) =
            (entries.iter().map(|entry| &**entry), || built_in::entries_for(kind));
        let rules = users
            .clone()
            .flat_map(|it| &it.health)
            .chain(built_in().flat_map(|it| &it.health).map(|it| it as &_));
        let links = Links::new(rules.flat_map(|rule| &rule.links));
        Self {
            ignore: ignore.to_vec(),
            users: users.filter_map(WrittenRule::new).collect(),
            built_in: built_in().filter_map(WrittenRule::new).collect(),
            runs_to_an_end: words::is_a_task(&kind.gvk.kind) || links.has_schedules(),
            links,
            is_custom: !kind::is_built_in(&kind.gvk.group),
        }
    }

    /// Keeps the fields that the conventions read. They never tell one time from another.
    pub fn project_conventions(projection: &mut Projection) {
        conventions::project(projection);
    }

    /// Keeps the other fields that a verdict depends on. Its message is not among them.
    pub fn project_rules(&self, projection: &mut Projection) {
        projection.keep(&["metadata", "annotations", IGNORE].map(Step::Field));
        for rule in self.users.iter().chain(&self.built_in) {
            rule.project(projection);
        }
        for ignore in &self.ignore {
            projection.keep_selected(&ignore.label_selector, &Selector::default());
        }
    }

    /// Keeps what [`Judge::run`] reads, and if asked what [`Judge::makers`] does.
    pub fn project_facts(&self, projection: &mut Projection, with_makers: bool) {
        if self.runs_to_an_end {
            runs::project(&self.links, projection);
        }
        if with_makers {
            self.links.project_makers(projection);
        }
    }

    /// The fields that [`Judge::details`] reads. Most of an object's metadata is not among
    /// them.
    pub fn second_look(&self) -> Projection {
        let mut projection = Projection::identity();
        for path in [&["spec"][..], &["status"], &["metadata", "finalizers"]] {
            projection.keep(&Vec::from_iter(
                path.iter().copied().map(Step::Field).chain([Step::All]),
            ));
        }
        Self::project_conventions(&mut projection);
        self.project_rules(&mut projection);
        self.links.project_makers(&mut projection);
        for relation in [Relation::DependsOn, Relation::Manages, Relation::Provides] {
            self.links.project(relation, &mut projection);
        }
        let rules = self.users.iter().chain(&self.built_in);
        for source in rules.flat_map(|rule| &rule.details).flatten() {
            source.project(&mut projection, Some(&[]));
        }
        projection
    }

    /// The prose, the time and the links that go with an object's verdict. They take fields
    /// that no series needs, so they are read apart. `None` past a limit.
    pub fn details(&self, object: &Value, max_steps: usize) -> Option<Details> {
        quietly(object, max_steps, |evaluation| {
            let verdict = self.judge(object, evaluation).ok()?;
            let [message, since] = [0, 1].map(|at| {
                let written = verdict.details?[at]
                    .as_ref()?
                    .get(object, evaluation, Loss::Rule)
                    .ok()??;
                written.as_str().filter(|text| !text.is_empty()).map(String::from)
            });
            let message = message
                .unwrap_or_else(|| verdict.message(object).unwrap_or_default().into());
            let (references, waits_for) =
                self.links.read(object, &verdict.reason, evaluation);
            Some(Details {
                since: since.or_else(|| verdict.since(object).map(String::from)),
                message,
                references,
                waits_for,
            })
        })
    }

    /// When an object ran, if it is a run that has ended with this health.
    pub fn run(&self, object: &Value, health: Health, max_steps: usize) -> Option<Run> {
        let read = |evaluation: &mut Evaluation| {
            Run::of(object, health == Health::Degraded, &self.links, evaluation)
        };
        self.runs_to_an_end.then(|| quietly(object, max_steps, read)).flatten()
    }

    /// What made an object, the nearest first, and another name by which others call it
    /// their maker.
    pub fn makers(
        &self,
        object: &Value,
        max_steps: usize,
    ) -> (Vec<Reference>, Option<Reference>) {
        (
            quietly(object, max_steps, |it| self.links.makers(object, it)),
            marks::alias(object),
        )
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
        if self.ignore.iter().any(|ignore| is_ignored_by(ignore, object)) {
            return Ok(Verdict::new(Health::Suspended, "Ignored", Basis::Ignore));
        }
        let by_convention = || conventions::judge(object, self.runs_to_an_end);
        for rule in &self.users {
            if let Some(verdict) = rule.judge(object, evaluation, by_convention)? {
                return Ok(verdict);
            }
        }
        // Deletion means the same for every kind, so no built-in rule has to say it.
        if let Some(verdict) = conventions::deleting(object) {
            // A Pod that is told to stop commonly ends as failed.
            let failing =
                conventions::failing_deletion(object).filter(|_| self.is_custom);
            return Ok(failing.unwrap_or(verdict));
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

fn is_ignored_by(ignore: &Ignore, object: &Value) -> bool {
    let fits = |patterns: &[String], field| {
        patterns.is_empty() || patterns.iter().any(|it| glob(it, object.meta(field)))
    };
    fits(&ignore.namespaces, "namespace")
        && fits(&ignore.names, "name")
        && object.is_selected_by(None, &ignore.label_selector, &Selector::default())
}

/// Runs expressions whose failure loses only a link or a message, and is not reported.
fn quietly<T>(
    object: &Value,
    max_steps: usize,
    read: impl FnOnce(&mut Evaluation) -> T,
) -> T {
    meter::start(max_steps);
    read(&mut Evaluation::new(object, &mut |_, _| {}))
}
