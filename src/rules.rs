//! Object in, row out. Pure: no I/O, no clock, no tasks.
//!
//! Whatever an object holds, its row is valid text with no series twice, or else it is refused whole.

mod compile;
mod explain;
mod expression;
mod health;
mod labels;
mod metrics;
mod number;
mod object;
mod options;
mod output;
mod path;
mod projection;
mod rule;
mod samples;
mod source;
mod standard;
mod standard_families;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use compile::Compiler;
pub use health::{Judge, RoutingLabel};
pub use metrics::{Metrics, OfKind};
pub use number::from_text as number;
pub use object::Value;
pub use options::{Allowlist, Filter, Limits, Options};
pub use projection::Projection;

use crate::series::{Layout, Row, RowBuilder};
use expression::meter;
use rule::Rule;
use samples::Samples;

/// The compiled rules of one kind.
pub struct Rules {
    layout: Arc<Layout>,
    program: Arc<Program>,
    limits: Limits,
}

/// The part of a kind's rules that other kinds may have too.
struct Program {
    /// The rules that feed each family of the layout.
    families: Vec<Vec<Rule>>,
    /// The labels that lead each line, because most lines of an object have them with the same value.
    shared: Vec<String>,
    projection: Projection,
}

/// Why an object has no series at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("it has more than {0} series; --max-object-series raises the limit")]
    Series(usize),
    #[error("its series take more than {0} bytes; --max-object-bytes raises the limit")]
    Bytes(usize),
    #[error("the rules read more than {0} of its values; --max-object-values raises the limit")]
    Values(usize),
    #[error("a rule reads a value nested more than {} levels deep", projection::MAX_DEPTH)]
    Depth,
    #[error("its expressions take too many steps; --max-expression-steps raises the limit")]
    Steps,
}

impl From<object::TooDeep> for Refusal {
    fn from(_: object::TooDeep) -> Self {
        Self::Depth
    }
}

/// What a family loses by a value that cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Loss {
    #[error("has no sample")]
    Sample,
    #[error("lacks a label")]
    Label,
    #[error("passes over a rule")]
    Rule,
}

/// Something that an evaluation left out. None holds text from the object.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem<'a> {
    /// A value that is there, but cannot be used. `quiet` is set by `errorLogV`.
    #[error("{family} {loss}: {why}")]
    Value { family: &'a str, loss: Loss, why: String, quiet: bool },
    #[error(
        "{family} has {count} more samples with the labels of another; add a label that tells them apart"
    )]
    Repeats { family: &'a str, count: usize },
    #[error("all its series are left out: {0}")]
    Refused(Refusal),
}

impl Rules {
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    pub fn projection(&self) -> &Projection {
        &self.program.projection
    }

    /// Gives an object the `apiVersion` and `kind` that lists of built-in kinds leave out of their items.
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

    pub fn evaluate(&self, object: &Value, report: &mut dyn FnMut(Problem)) -> Row {
        self.try_evaluate(object, report).unwrap_or_else(|refusal| {
            report(Problem::Refused(refusal));
            Row::refused()
        })
    }

    fn try_evaluate(&self, object: &Value, report: &mut dyn FnMut(Problem)) -> Result<Row, Refusal> {
        if object.is_cut() {
            return Err(Refusal::Values(self.limits.values));
        }
        meter::start(self.limits.steps);
        let (mut row, mut base) = (RowBuilder::default(), None);
        let mut samples = Samples::new(&self.program.shared, self.limits.bytes);
        for (family, rules) in self.layout.families.iter().zip(&self.program.families) {
            samples.start(family);
            for rule in rules {
                rule.evaluate(object, &mut base, &mut samples, &mut |loss, why| {
                    report(Problem::Value { family: &family.name, loss, why, quiet: rule.quiet });
                })?;
            }
            let count = samples.drop_repeats();
            if count > 0 {
                report(Problem::Repeats { family: &family.name, count });
            }
            row.push_family(samples.lines());
            if row.series() > self.limits.series {
                return Err(Refusal::Series(self.limits.series));
            }
        }
        Ok(row.finish())
    }
}
