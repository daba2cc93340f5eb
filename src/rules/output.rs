//! Takes the samples that one rule gives for one object.

use super::assessment::Assessment;
use super::labels::{LabelSources, Labels};
use super::samples::{Base, Grouping, Reading, Samples};
use crate::expression::{Evaluation, Loss, Source, number};
use crate::object::{Refusal, Value};

/// Where one rule's samples for one object go.
pub struct Output<'a, 'o, 's> {
    pub source: &'a Source,
    pub element_labels: &'a LabelSources,
    pub grouping: Option<&'a Grouping>,
    pub is_counter: bool,
    pub is_confined: bool,
    pub assessment: &'a Assessment<'a>,
    pub base: &'o Base<'a>,
    /// The labels of the next sample.
    pub own: Labels<'a>,
    pub samples: &'o mut Samples<'s>,
    pub evaluation: Evaluation<'a, 'o>,
}

impl Output<'_, '_, '_> {
    pub fn emit(&mut self, reading: Reading) -> Result<(), Refusal> {
        if self.is_confined {
            self.own.drop_locked(0);
        }
        match (self.grouping, reading) {
            (Some(grouping), _) => self.samples.push_share(
                grouping,
                self.base,
                self.own.settle(),
                reading,
            )?,
            (None, Reading::Value(value))
                if self.is_counter && (value < 0.0 || value.is_nan()) =>
            {
                self.unusable(&Value::Float(value), "zero or more, as a counter must be");
            }
            (None, _) => self.samples.push(self.base, self.own.settle(), reading)?,
        }
        self.own.0.clear();
        Ok(())
    }

    pub fn unusable(&mut self, value: &Value, wanted: &str) {
        let what = match value {
            Value::Null => return,
            Value::Bool(_) => "a boolean",
            Value::Int(_) | Value::Float(_) => "a number",
            Value::Text(_) => "a string",
            Value::List(_) => "a list",
            Value::Map(_) | Value::TooDeep => "a map",
        };
        (self.evaluation.unusable)(
            Loss::Sample,
            format!("found {what} under {} that is not {wanted}", self.source),
        );
    }

    pub fn number(&mut self, value: &Value) -> Option<Reading> {
        let number = number::from_value(value);
        if number.is_none() {
            self.unusable(value, "a number, quantity, time or boolean");
        }
        number.map(Reading::Value)
    }
}
