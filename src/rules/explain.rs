//! Says why a metric or a label is missing. It runs the rules again, and is no part of
//! serving.

use super::Rules;
use super::rule::{Gauge, Rule, Shape};
use super::samples::Samples;
use crate::expression::{Evaluation, Loss, meter};
use crate::object::Value;

impl Rules {
    /// For each metric that gives the object no sample: its family, and why.
    /// `whole` is the object with the fields that no rule reads too.
    pub fn explain(&self, object: &Value, whole: &Value) -> Vec<(&str, String)> {
        let unexpected = self.each().filter(|(_, rule)| !rule.is_usually_absent());
        let reason = |(family, rule): (_, &Rule)| {
            let why = match self.run(rule, object)? {
                Run::Excluded(why) => why,
                Run::Ran { lines, .. } if !lines.is_empty() => return None,
                Run::Ran { error, .. } => {
                    error.unwrap_or_else(|| rule.absence(whole, self.limits.steps))
                }
            };
            Some((family, why))
        };
        unexpected.filter_map(reason).collect()
    }

    /// Each value and label that the config looks for, and whether the object has it. One
    /// that no object has is likely mistyped.
    pub fn findings(&self, object: &Value) -> Vec<(String, bool)> {
        let mut findings = Vec::new();
        for (family, rule) in self.each() {
            let Some(reads) = rule.reads() else { continue };
            // Its samples are looked at with all their labels.
            let mut strict = Rule { grouping: None, ..rule.clone() };
            if let Shape::Gauge(gauge) = &mut strict.shape {
                gauge.nil_is_zero = false;
            }
            let lines = match self.run(&strict, object) {
                Some(Run::Ran { lines, .. }) => lines,
                Some(Run::Excluded(_)) => String::new(),
                None => continue,
            };
            findings.push((format!("{family} a value from {reads}"), !lines.is_empty()));
            for (name, source) in
                rule.labels.named.iter().chain(&rule.element_labels.named)
            {
                let found = lines.contains(&format!(",{name}=\""));
                findings.extend((!lines.is_empty()).then(|| {
                    (format!("the label `{name}` a value from {source}"), found)
                }));
            }
        }
        findings
    }

    fn each(&self) -> impl Iterator<Item = (&str, &Rule)> {
        let families = self.layout.all().zip(&self.program.families);
        families
            .flat_map(|(family, rules)| rules.iter().map(|rule| (&*family.name, rule)))
    }

    /// `None` past a limit.
    fn run(&self, rule: &Rule, object: &Value) -> Option<Run> {
        if object.is_cut() {
            return None;
        }
        meter::start(self.limits.steps);
        let (mut samples, mut error) =
            (Samples::new(&self.program.shared, self.limits.bytes), None);
        let mut lost = |loss, why| {
            if matches!(loss, Loss::Sample | Loss::Object) {
                error.get_or_insert(why);
            }
        };
        let mut assessment = self.program.assessor.assess(object, &mut lost).ok()?;
        if !assessment.admits(&rule.gate, object, &mut lost).ok()? {
            return Some(Run::Excluded(
                error.unwrap_or(assessment.exclusion(&rule.gate).into()),
            ));
        }
        rule.evaluate(object, &assessment, &mut None, &mut samples, &mut lost).ok()?;
        Some(Run::Ran { lines: samples.lines().map(|(line, _)| line).collect(), error })
    }
}

/// What one rule does for one object.
enum Run {
    /// The rule is not for it, and why.
    Excluded(String),
    /// The text of its samples, and why one was lost.
    Ran { lines: String, error: Option<String> },
}

impl Rule {
    /// Where a configured metric looks for what makes a sample.
    pub(super) fn reads(&self) -> Option<String> {
        let source = &self.source;
        match &self.shape {
            Shape::Gauge(Gauge { value_from, .. })
            | Shape::StateSet { value_from, .. } => Some(if value_from.is(&[]) {
                source.to_string()
            } else {
                format!("{value_from} of {source}")
            }),
            Shape::Info { .. } => Some(format!("the labels inside `info`, at {source}")),
            Shape::Standard(_) => None,
        }
    }

    /// Whether it is a standard metric that most objects rightly lack.
    fn is_usually_absent(&self) -> bool {
        let reads =
            |field| self.source.path().is_some_and(|path| path.is(&["metadata", field]));
        matches!(self.shape, Shape::Standard(_))
            && (reads("deletionTimestamp") || reads("ownerReferences"))
    }

    /// Why the object has no sample, given that nothing was unusable.
    fn absence(&self, object: &Value, steps: usize) -> String {
        let path = &self.source;
        meter::start(steps);
        let found =
            path.get(object, &mut Evaluation::new(object, &mut |_, _| {}), Loss::Sample);
        meter::start(steps);
        match (&*found.ok().flatten().unwrap_or_default(), &self.shape) {
            // A standard metric's paths are no slips.
            (Value::Null, Shape::Standard(_)) => {
                path.absence(object).split(';').next().unwrap_or_default().into()
            }
            (Value::Null, _) => path.absence(object),
            (_, Shape::Standard(standard)) => standard.absence(),
            (Value::List(items), _) if items.is_empty() => {
                format!("{path} is an empty list")
            }
            (Value::Map(_), Shape::Gauge(Gauge { value_from, .. })) => format!(
                "{path} is a map, which a gauge reads entry by entry, and no entry gives a value at valueFrom \
                 {value_from}; to read one field, put its whole path in `path`"
            ),
            (_, Shape::StateSet { states, .. }) if states.is_empty() => {
                "its `list` is empty".into()
            }
            (
                found,
                Shape::Gauge(Gauge { value_from, .. })
                | Shape::StateSet { value_from, .. },
            ) => {
                let missing =
                    value_from.until_missing(found.items().first().unwrap_or(found));
                format!("nothing at {path} has a value at valueFrom {missing}")
            }
            (_, Shape::Info { .. }) => {
                format!(
                    "no label inside `info` finds a value at {path}, and it needs one"
                )
            }
        }
    }
}
