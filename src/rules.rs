//! Object in, row out. Pure: no I/O, no clock, no tasks.
//!
//! Whatever an object holds, its row is valid text with no series twice, or else it is
//! refused whole.

mod assessment;
mod compile;
mod explain;
mod labels;
mod metrics;
mod options;
mod output;
mod rule;
mod samples;
mod standard;
mod standard_families;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

pub use assessment::Assessment;
pub use compile::Compiler;
pub use metrics::{Metrics, OfKind};
pub use options::{Allowlist, Filter, Limits, Options};

use crate::config::HEALTH_FAMILY;
use crate::expression::{Loss, meter};
use crate::health::{Details, Judge};
use crate::object::{Essence, Projection, Refusal, Value};
use crate::series::{Layout, Model, Row, RowBuilder, Scratch};
use assessment::Assessor;
use rule::Rule;
use samples::Samples;

/// The compiled rules of one kind.
pub struct Rules {
    layout: Arc<Layout>,
    program: Arc<Program>,
    /// Decides how small the rows are, and never what they hold.
    model: Arc<Model>,
    limits: Limits,
}

/// The part of a kind's rules that other kinds may have too.
struct Program {
    assessor: Assessor,
    /// The rules that feed each family of the layout, and then each aggregate.
    families: Vec<Vec<Rule>>,
    /// The labels that lead each line, because most lines of an object have them with the
    /// same value.
    shared: Vec<String>,
    projection: Projection,
    /// The same, but for what only the conventions and an object's identity take.
    exact: Projection,
    feeds_problems: bool,
    /// Made when an object first needs one.
    second_look: OnceLock<Projection>,
}

/// Something that an evaluation left out. None holds text from the object.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Omission<'a> {
    /// A value that is there, but cannot be used. `quiet` is set by `errorLogV`.
    #[error("{family} {loss}: {why}")]
    Value { family: &'a str, loss: Loss, why: String, quiet: bool },
    #[error(
        "{family} has {count} more samples with the labels of another; add a label that tells them apart"
    )]
    Repeats { family: &'a str, count: usize },
    #[error("all its series are left out: {0}{advice}", advice = .0.advice())]
    Refused(Refusal),
}

impl Rules {
    fn new(layout: Layout, program: Arc<Program>, limits: Limits) -> Self {
        Self {
            layout: layout.into(),
            model: Model::new(program.families.len()),
            program,
            limits,
        }
    }

    /// In steps, what the evaluation that has just made this row took. A refusal may have
    /// taken any limit.
    pub fn last_cost(&self, row: &Row) -> usize {
        let scratch = &mut Scratch::default();
        let lines =
            self.layout.all().zip(row.families()).map(|(_, lines)| lines.length(scratch));
        let bytes = if row.is_refused() { self.limits.bytes } else { lines.sum() };
        self.limits.steps.saturating_sub(meter::left())
            + bytes / 16
            + self.program.families.len()
    }

    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    pub fn projection(&self) -> &Projection {
        &self.program.projection
    }

    /// Objects with the same essence have the same row and the same health.
    pub fn essence<'e>(&'e self, object: &'e Value) -> Essence<'e> {
        Essence(object, Some(&self.program.exact))
    }

    /// Gives an object the `apiVersion` and `kind` that lists of built-in kinds leave out
    /// of their items.
    pub fn complete(&self, object: &mut Value) {
        let gvk = &self.layout.origin;
        if let Value::Map(entries) = object
            && (self.projection().keeps("kind") || self.projection().keeps("apiVersion"))
            && !entries.iter().any(|(key, _)| key == "kind" || key == "apiVersion")
        {
            entries.push(("apiVersion".into(), Value::Text(gvk.api_version().into())));
            entries.push(("kind".into(), Value::Text(gvk.kind.clone().into())));
            *object = Value::map(std::mem::take(entries));
        }
    }

    /// The one verdict on an object, which must have been parsed with this projection.
    /// `None` if the object passes a limit, which is reported.
    pub fn assess<'a>(
        &'a self,
        object: &'a Value,
        report: &mut dyn FnMut(Omission),
    ) -> Option<Assessment<'a>> {
        meter::start(self.limits.steps);
        let assessed = if object.is_cut() {
            Err(Refusal::Values(self.limits.values))
        } else {
            self.program.assessor.assess(object, &mut |loss, why| {
                report(Omission::Value {
                    family: HEALTH_FAMILY,
                    loss,
                    why,
                    quiet: false,
                });
            })
        };
        assessed.map_err(|refusal| report(Omission::Refused(refusal))).ok()
    }

    /// The row of an object that has been assessed. Past a limit it has no series.
    pub fn row(
        &self,
        object: &Value,
        assessment: Option<&Assessment>,
        report: &mut dyn FnMut(Omission),
    ) -> Row {
        let Some(assessment) = assessment else { return Row::refused() };
        meter::start(assessment.steps_left);
        self.try_row(object, assessment.clone(), report).unwrap_or_else(|refusal| {
            report(Omission::Refused(refusal));
            Row::refused()
        })
    }

    /// Both at once, for a caller that needs only the row.
    pub fn evaluate(&self, object: &Value, report: &mut dyn FnMut(Omission)) -> Row {
        self.row(object, self.assess(object, report).as_ref(), report)
    }

    /// What the object itself says about its verdict, by a second look at its JSON.
    pub fn details(&self, json: &[u8]) -> Details {
        let read = |judge: &Judge| {
            let projection = self.program.second_look.get_or_init(|| {
                let mut projection = judge.second_look();
                projection.most = Some(self.limits.values);
                projection
            });
            let mut object =
                projection.parse(json).ok().filter(|object| !object.is_cut())?;
            self.complete(&mut object);
            judge.details(&object, self.limits.steps)
        };
        self.judge().and_then(read).unwrap_or_default()
    }

    /// `None` if nothing reads the verdicts.
    pub fn judge(&self) -> Option<&Judge> {
        self.program.assessor.judge.as_ref()
    }

    /// Whether its objects are among those that problems are made of.
    pub fn feeds_problems(&self) -> bool {
        self.program.feeds_problems
    }

    fn try_row<'a>(
        &'a self,
        object: &'a Value,
        mut assessment: Assessment<'a>,
        report: &mut dyn FnMut(Omission),
    ) -> Result<Row, Refusal> {
        let mut row = RowBuilder::like(&self.model);
        let mut base = None;
        let mut groups = 0;
        let mut samples = Samples::new(&self.program.shared, self.limits.bytes);
        for (index, (family, rules)) in
            self.layout.all().zip(&self.program.families).enumerate()
        {
            let is_aggregate = index >= self.layout.families.len();
            samples.start(family);
            for rule in rules {
                let mut unusable = |loss, why| {
                    report(Omission::Value {
                        family: &family.name,
                        loss,
                        why,
                        quiet: rule.quiet,
                    })
                };
                // The rules of an aggregate differ only in their `where`, and an object
                // counts once.
                let is_counted = is_aggregate && !samples.is_empty();
                if !is_counted && assessment.admits(&rule.gate, object, &mut unusable)? {
                    rule.evaluate(
                        object,
                        &assessment,
                        &mut base,
                        &mut samples,
                        &mut unusable,
                    )?;
                } else if !rule.keeps_base {
                    base = None;
                }
            }
            if is_aggregate {
                groups += samples.gather_shares();
                row.push_shares(samples.lines().map(|(line, _)| line));
            } else {
                let count = samples.drop_repeats();
                if count > 0 {
                    report(Omission::Repeats { family: &family.name, count });
                }
                row.push_family(samples.lines());
            }
            if row.series() + groups > self.limits.series {
                return Err(Refusal::Series(self.limits.series));
            }
        }
        Ok(row.finish())
    }
}
