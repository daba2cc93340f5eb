//! One object's samples for one family at a time: written as text, then rid of repeats.

use std::collections::BTreeMap;
use std::ops::Range;

use super::labels::{Label, Labels};
use crate::object::Refusal;
use crate::series::{FamilyPart, KIND_LABELS, Op, text};

#[derive(Clone, Copy)]
pub enum Reading {
    Value(f64),
    /// The 0 of `nilIsZero`, which gives way to a real value for the same series.
    Nil,
}

/// Which group of an aggregate a sample is in.
#[derive(Clone, Debug, PartialEq)]
pub struct Grouping {
    pub op: Op,
    /// In order of name, each with its constant value or none, and whether a sample's own
    /// value counts.
    labels: Vec<(String, String, bool)>,
}

impl Grouping {
    pub fn new(op: Op, by: &[String], constants: &[(String, String)]) -> Self {
        let mut values: BTreeMap<&String, &str> =
            by.iter().map(|name| (name, "")).collect();
        values.extend(constants.iter().map(|(name, value)| (name, value.as_str())));
        values.retain(|name, _| !KIND_LABELS.contains(&name.as_str()));
        let label = |(name, value): (&String, &str)| {
            (name.clone(), value.into(), by.contains(name))
        };
        Self { op, labels: values.into_iter().map(label).collect() }
    }

    /// The labels of its only group, if that has a value even without a sample.
    pub fn zero(&self) -> Option<String> {
        let is_one_group = self.labels.iter().all(|(_, _, varies)| !varies);
        let mut labels = String::new();
        self.write_labels(&mut labels, |_| None);
        (is_one_group && matches!(self.op, Op::Count | Op::Sum)).then_some(labels)
    }

    fn write_labels<'v>(
        &self,
        out: &mut String,
        of_sample: impl Fn(&str) -> Option<&'v str>,
    ) {
        for (name, constant, varies) in &self.labels {
            let value =
                if *varies { of_sample(name).unwrap_or(constant) } else { constant };
            if !value.is_empty() {
                text::write_label(out, name, value);
            }
        }
    }
}

struct Sample {
    line: Range<usize>,
    /// The length of the shared labels that lead the line.
    shared: usize,
    /// The labels that are not empty. Their order follows from their names, so equal
    /// series match.
    identity: Range<usize>,
    nil: bool,
}

/// The labels that a rule gives all of an object's samples.
#[derive(Default)]
pub struct Base<'a> {
    labels: Vec<Label<'a>>,
    /// Their text, if it can lead a line as it is: all are shared, and none is empty.
    text: Option<String>,
}

pub struct Samples<'a> {
    shared: &'a [String],
    limit: usize,
    /// Bytes of exposition so far, in every family and with repeats, which bounds the
    /// work too.
    spent: usize,
    /// What the family adds to each line.
    overhead: usize,
    text: String,
    /// The labels that follow the shared ones, while a line is written.
    others: String,
    found: Vec<Sample>,
}

impl<'a> Samples<'a> {
    pub fn new(shared: &'a [String], limit: usize) -> Self {
        let (text, others) = (String::with_capacity(1024), String::with_capacity(256));
        Self { shared, limit, spent: 0, overhead: 0, text, others, found: Vec::new() }
    }

    pub fn start(&mut self, family: &FamilyPart) {
        self.overhead = family.name.len() + family.constants.len() + 1;
        self.text.clear();
        self.found.clear();
    }

    /// Returns where the next line starts. Text that has grown long gets much room at
    /// once: what is never written costs nothing, whereas each doubling would leave a
    /// copy behind.
    fn start_line(&mut self) -> usize {
        const LONG: usize = 32 << 10;
        const ROOM: usize = 4 << 20;
        let length = self.text.len();
        if length > LONG {
            self.text.reserve(ROOM.saturating_sub(length));
        }
        length
    }

    fn leads(&self, name: &str) -> bool {
        self.shared.iter().any(|shared| shared == name)
    }

    pub fn base<'l>(&self, mut labels: Labels<'l>) -> Base<'l> {
        let text = labels.settle().iter().try_fold(
            String::with_capacity(128),
            |mut text, (name, value)| {
                (self.leads(name) && !value.is_empty())
                    .then(|| text::write_label(&mut text, name, value))
                    .map(|()| text)
            },
        );
        Base { labels: labels.0, text }
    }

    /// Adds a sample. `own` is settled, and overrides `base`.
    pub fn push(
        &mut self,
        base: &Base,
        mut own: &[Label],
        reading: Reading,
    ) -> Result<(), Refusal> {
        let start = self.start_line();
        let written =
            base.text.as_ref().filter(|_| !own.iter().any(|(name, _)| self.leads(name)));
        self.text.extend(written.map(String::as_str));
        let mut base = if written.is_some() { &[] } else { base.labels.as_slice() };
        let mut has_empty = false;
        self.others.clear();
        loop {
            let (name, value): (&str, &str) =
                match (base.split_first(), own.split_first()) {
                    (Some((label, rest)), next)
                        if next.is_none_or(|(next, _)| label.0 < next.0) =>
                    {
                        base = rest;
                        (&label.0, &label.1)
                    }
                    (overridden, Some((label, rest))) => {
                        base = overridden
                            .filter(|(first, _)| first.0 == label.0)
                            .map_or(base, |(_, rest)| rest);
                        own = rest;
                        (&label.0, &label.1)
                    }
                    _ => break,
                };
            has_empty |= value.is_empty();
            let leads = written.is_none() && self.leads(name);
            text::write_label(
                if leads { &mut self.text } else { &mut self.others },
                name,
                value,
            );
        }
        let shared = self.text.len() - start;
        self.text.push_str(&self.others);
        let mut identity = start..self.text.len();
        self.text.push_str("} ");
        text::write_value(
            &mut self.text,
            if let Reading::Value(value) = reading { value } else { 0.0 },
        );
        let line = start..self.text.len();
        self.spent += self.overhead + line.len();
        if self.spent > self.limit {
            return Err(Refusal::Bytes(self.limit));
        }
        if has_empty {
            let labels: Vec<&[u8]> =
                text::identifying_labels(self.text[identity].as_bytes()).collect();
            let labels: String = labels
                .iter()
                .map(|label| format!(",{}", String::from_utf8_lossy(label)))
                .collect();
            self.text.push_str(&labels);
            identity = line.end..self.text.len();
        }
        self.found.push(Sample {
            line,
            shared,
            identity,
            nil: matches!(reading, Reading::Nil),
        });
        Ok(())
    }

    /// Adds a sample as a share in its group. Shares may repeat: each one counts.
    pub fn push_share(
        &mut self,
        grouping: &Grouping,
        base: &Base,
        own: &[Label],
        reading: Reading,
    ) -> Result<(), Refusal> {
        let start = self.start_line();
        let of_sample =
            |name: &str| own.iter().chain(&base.labels).find(|label| label.0 == name);
        grouping.write_labels(&mut self.text, |name| {
            of_sample(name).map(|(_, value)| &**value)
        });
        let identity = start..self.text.len();
        let value = match reading {
            _ if grouping.op == Op::Count => 1.0,
            Reading::Value(value) => value,
            Reading::Nil => 0.0,
        };
        self.text.push_str("} ");
        text::write_value(&mut self.text, value);
        self.spent += self.text.len() - start;
        if self.spent > self.limit {
            return Err(Refusal::Bytes(self.limit));
        }
        self.found.push(Sample {
            line: start..self.text.len(),
            shared: 0,
            identity,
            nil: false,
        });
        Ok(())
    }

    /// Puts the shares of each group together, and returns the number of groups.
    pub fn gather_shares(&mut self) -> usize {
        let identity = |sample: &Sample| &self.text.as_bytes()[sample.identity.clone()];
        self.found.sort_by(|a, b| identity(a).cmp(identity(b)));
        self.found.chunk_by(|a, b| identity(a) == identity(b)).count()
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// Leaves the first real value of each series, and returns how many samples went.
    pub fn drop_repeats(&mut self) -> usize {
        let before = self.found.len();
        let identity = |sample: &Sample| &self.text.as_bytes()[sample.identity.clone()];
        self.found.sort_by(|a, b| (identity(a), a.nil).cmp(&(identity(b), b.nil)));
        self.found.dedup_by(|a, b| identity(a) == identity(b));
        before - self.found.len()
    }

    pub fn lines(&self) -> impl Iterator<Item = (&str, usize)> + Clone {
        self.found.iter().map(|sample| (&self.text[sample.line.clone()], sample.shared))
    }
}
