//! One metric's rule: where its elements are, and what samples each gives.
//!
//! Gauge, Info and StateSet do what kube-state-metrics does, oddities included, since
//! dashboards depend on them.

use std::collections::BTreeMap;

use super::assessment::{Assessment, Gate};
use super::labels::{Label, LabelSources, Labels, Using};
use super::output::Output;
use super::samples::{Base, Grouping, Reading, Samples};
use super::standard::Standard;
use crate::config::hints;
use crate::expression::{Evaluation, Loss, Path, Source, number};
use crate::object::{Projection, Refusal, Step, Value};
use crate::series::LOCKED_LABELS;

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub gate: Gate,
    /// Constant labels that the family does not hold for every series.
    pub constants: Vec<(String, String)>,
    /// Labels from the object's root.
    pub labels: LabelSources,
    /// Whether those two are the same as in the rule that runs before, so that its labels
    /// can be used again.
    pub keeps_base: bool,
    pub source: Source,
    /// Labels from each element, which override the others.
    pub element_labels: LabelSources,
    pub shape: Shape,
    /// Set if its samples are shares in an aggregate.
    pub grouping: Option<Grouping>,
    pub is_counter: bool,
    /// Whether it is a team's, whose locked labels are constants that nothing overrides.
    pub is_confined: bool,
    pub quiet: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Gauge(Gauge),
    Info { key_label: Option<String> },
    StateSet { label: String, states: Vec<String>, value_from: Path },
    Standard(Standard),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gauge {
    pub value_from: Path,
    pub key_label: Option<String>,
    pub nil_is_zero: bool,
    /// Whether the names say that the value is a span of time, so that `90m` is hardly
    /// 0.09.
    pub is_time_span: bool,
}

impl Rule {
    /// Whether a label from the object's root, or a constant one, can be overridden by an
    /// element's.
    pub fn element_may_set(&self, name: &str) -> bool {
        self.element_labels.may_set(name)
            || match &self.shape {
                Shape::Gauge(Gauge { key_label, .. }) | Shape::Info { key_label } => {
                    key_label.as_deref() == Some(name)
                }
                Shape::StateSet { label, .. } => label == name,
                Shape::Standard(standard) => standard.may_set(name),
            }
    }

    /// Whether a constant label can be overridden.
    pub fn may_override(&self, name: &str) -> bool {
        let is_locked = self.is_confined && LOCKED_LABELS.contains(&name);
        !is_locked && (self.labels.may_set(name) || self.element_may_set(name))
    }

    pub fn project(&self, projection: &mut Projection) {
        self.gate.project(projection);
        self.labels.project(projection, Some(&[]));
        let Some(found) = self.source.project(projection, Some(&[])) else {
            return self.element_labels.project(projection, None);
        };
        let value_from = match &self.shape {
            Shape::Gauge(Gauge { value_from, .. })
            | Shape::StateSet { value_from, .. } => value_from,
            Shape::Info { .. } => &Path::default(),
            Shape::Standard(standard) => return standard.project(projection, &found),
        };
        for element in [found.clone(), [&found[..], &[Step::Any]].concat()] {
            value_from.project(projection, &element);
            self.element_labels.project(projection, Some(&element));
        }
    }

    pub fn is_verdict(&self) -> bool {
        matches!(self.shape, Shape::Standard(Standard::Health(..)))
    }

    pub fn has_base_of(&self, other: &Self) -> bool {
        (&self.constants, &self.labels, self.is_confined)
            == (&other.constants, &other.labels, other.is_confined)
    }

    /// `unusable` is told of each value that is there but gives no sample. `base` is left
    /// by the rule before.
    pub fn evaluate<'a>(
        &'a self,
        object: &'a Value,
        assessment: &Assessment,
        base: &mut Option<Base<'a>>,
        samples: &mut Samples,
        unusable: &mut dyn FnMut(Loss, String),
    ) -> Result<(), Refusal> {
        let mut evaluation = Evaluation::new(object, unusable);
        let base = match base {
            Some(base) if self.keeps_base => base,
            _ => {
                let mut labels = Labels::default();
                for (name, value) in &self.constants {
                    labels.set(name, value);
                }
                self.labels.apply(object, Using::All, &mut evaluation, &mut labels)?;
                if self.is_confined {
                    labels.drop_locked(self.constants.len());
                }
                base.insert(samples.base(labels))
            }
        };
        let Some(found) = self.source.get(object, &mut evaluation, Loss::Sample)? else {
            return Ok(());
        };
        drop(evaluation);
        let (found, evaluation) = (&*found, Evaluation::new(object, unusable));
        let mut out = Output {
            source: &self.source,
            element_labels: &self.element_labels,
            grouping: self.grouping.as_ref(),
            is_counter: self.is_counter,
            is_confined: self.is_confined,
            assessment,
            base,
            own: Labels::default(),
            samples,
            evaluation,
        };
        match &self.shape {
            Shape::Gauge(gauge) => out.gauge(gauge, found),
            Shape::Info { key_label } => out.info(key_label.as_deref(), found),
            Shape::StateSet { label, states, value_from } => {
                out.state_set(label, states, value_from, found)
            }
            Shape::Standard(standard) => standard.evaluate(found, &mut out),
        }
    }
}

impl<'a> Output<'a, '_, '_> {
    fn label(&mut self, element: &'a Value, using: Using) -> Result<(), Refusal> {
        self.element_labels.apply(element, using, &mut self.evaluation, &mut self.own)
    }

    fn label_key(&mut self, label: Option<&'a str>, key: &'a str) {
        if let Some(label) = label.filter(|_| !key.is_empty()) {
            self.own.set(label, key);
        }
    }

    fn read(&mut self, gauge: &Gauge, value: &Value) -> Option<Reading> {
        if let Some(text) = value.as_str().filter(|text| text.ends_with(['s', 'm', 'h']))
            && (gauge.is_time_span || number::quantity(text).is_none())
            && number::duration(text).is_some()
        {
            let path = self
                .source
                .path()
                .filter(|_| gauge.value_from.is(&[]))
                .map(Path::segments);
            let advice = hints::duration(&path.unwrap_or_default());
            (self.evaluation.unusable)(
                Loss::Sample,
                format!("found a duration under {}; {advice}", self.source),
            );
            return None;
        }
        if value.is_null() {
            gauge.nil_is_zero.then_some(Reading::Nil)
        } else {
            self.number(value)
        }
    }

    /// Whether it is plain which field of a list's element is meant: its `status`, or its only
    /// number. A time is never taken, since the field that was meant may be absent.
    fn has_one_meaning(&mut self, element: &Value) -> bool {
        let numbers = Vec::from_iter(
            element.entries().iter().filter(|(_, it)| number::from_value(it).is_some()),
        );
        let is_plain = match numbers[..] {
            [] => true,
            [(_, only)] => only.as_str().and_then(number::exact_time).is_none(),
            _ => numbers.iter().any(|(key, _)| key == "status"),
        };
        if !is_plain {
            let names = Vec::from_iter(numbers.iter().take(8).map(|(key, _)| &**key));
            let (advice, names) =
                (format!("`valueFrom: [{}]`", names[0]), names.join(", "));
            let why = format!(
                "{} ends at a map with the fields {names}; name one, as in {advice}",
                self.source
            );
            (self.evaluation.unusable)(Loss::Sample, why);
        }
        is_plain
    }

    fn gauge(&mut self, gauge: &'a Gauge, found: &'a Value) -> Result<(), Refusal> {
        let Value::Map(entries) = found else {
            for element in found.elements() {
                if let Some(reading) = self.read(gauge, gauge.value_from.get(element)) {
                    self.label(element, Using::All)?;
                    self.emit(reading)?;
                }
            }
            return Ok(());
        };
        let mut enclosing = Labels::default();
        self.element_labels.apply(
            found,
            Using::Paths,
            &mut self.evaluation,
            &mut enclosing,
        )?;
        let enclosing = enclosing.settle();
        // With neither a path nor a key label, entries that are no numbers are not a
        // mistake.
        let sifts = gauge.value_from.is(&[]) && gauge.key_label.is_none();
        if sifts
            && self.source.path().is_some_and(Path::picks_an_element)
            && !self.has_one_meaning(found)
        {
            return Ok(());
        }
        // Nothing drops an aggregate's repeats, so here the zero of each other field of
        // the map gives way.
        let holds_zeros_back = self.grouping.is_some() && gauge.nil_is_zero;
        let mut has_value: BTreeMap<Vec<Label>, bool> = BTreeMap::new();
        // Of the entries that give one series the first is served, and of a condition
        // that must be `status`.
        let leads = |(key, _): &&(_, _)| sifts && *key == "status";
        for (key, entry) in entries
            .iter()
            .filter(leads)
            .chain(entries.iter().filter(|entry| !leads(entry)))
        {
            let picked = gauge.value_from.as_key() == Some(key);
            let value = if picked { entry } else { gauge.value_from.get(entry) };
            if sifts && !value.is_null() && number::from_value(value).is_none() {
                continue;
            }
            if let Some(reading) = self.read(gauge, value) {
                self.label_key(gauge.key_label.as_deref(), key);
                if picked {
                    // The value is a field of the map, so the map is the element.
                    self.label(entry, Using::Paths)?;
                    self.label(found, Using::Expressions)?;
                } else {
                    self.label(entry, Using::All)?;
                }
                self.own.0.extend_from_slice(enclosing);
                if holds_zeros_back {
                    *has_value.entry(self.own.settle().to_vec()).or_default() |=
                        !value.is_null();
                }
                if holds_zeros_back && value.is_null() {
                    self.own.0.clear();
                } else {
                    self.emit(reading)?;
                }
            }
        }
        for (labels, _) in has_value.into_iter().filter(|(_, has_value)| !has_value) {
            self.own.0 = labels;
            self.emit(Reading::Nil)?;
        }
        Ok(())
    }

    fn info(
        &mut self,
        key_label: Option<&'a str>,
        found: &'a Value,
    ) -> Result<(), Refusal> {
        // A map is a candidate, and so is each of its entries. A key label says which of
        // them was meant.
        let by_entry = key_label.is_some() && matches!(found, Value::Map(_));
        let entries =
            found.entries().iter().map(|(key, entry)| (&**key, entry, by_entry));
        for (key, candidate, meant) in
            entries.chain(found.elements().iter().map(|element| ("", element, !by_entry)))
        {
            self.label_key(key_label, key);
            let meant = meant && (by_entry || !candidate.is_null());
            self.label(candidate, if meant { Using::All } else { Using::Paths })?;
            if !self.own.0.is_empty() {
                if !meant {
                    self.label(candidate, Using::Expressions)?;
                }
                self.emit(Reading::Value(1.0))?;
            }
        }
        Ok(())
    }

    fn state_set(
        &mut self,
        label: &'a str,
        states: &'a [String],
        value_from: &Path,
        found: &'a Value,
    ) -> Result<(), Refusal> {
        for element in found.elements() {
            let value = value_from.get(element);
            let Some(current) = value.as_str() else {
                self.unusable(value, "a string");
                continue;
            };
            if !states.iter().any(|state| state == current)
                && let Some(state) =
                    states.iter().find(|state| state.eq_ignore_ascii_case(current))
            {
                let why = format!("the object has {state:?} in another letter case");
                (self.evaluation.unusable)(
                    Loss::State,
                    format!("{why}; in `list`, write it as the object does"),
                );
            }
            for state in states {
                self.own.set(label, state);
                self.label(element, Using::All)?;
                self.emit(Reading::Value(f64::from(state == current)))?;
            }
        }
        Ok(())
    }
}
