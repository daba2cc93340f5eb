//! One object's samples for one family at a time: written as text, then rid of repeats.

use std::ops::Range;

use super::Refusal;
use super::labels::{Label, Labels};
use crate::series::{Family, text};

#[derive(Clone, Copy)]
pub enum Reading {
    Value(f64),
    /// The 0 of `nilIsZero`, which gives way to a real value for the same series.
    Nil,
}

struct Sample {
    line: Range<usize>,
    /// The length of the shared labels that lead the line.
    shared: usize,
    /// The labels that are not empty. Their order follows from their names, so equal series match.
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
    /// Bytes of exposition so far, in every family and with repeats, which bounds the work too.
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

    pub fn start(&mut self, family: &Family) {
        self.overhead = family.name.len() + family.constants.len() + 1;
        self.text.clear();
        self.found.clear();
    }

    fn leads(&self, name: &str) -> bool {
        self.shared.iter().any(|shared| shared == name)
    }

    pub fn base<'l>(&self, mut labels: Labels<'l>) -> Base<'l> {
        let text = labels.settle().iter().try_fold(String::with_capacity(128), |mut text, (name, value)| {
            (self.leads(name) && !value.is_empty())
                .then(|| text::write_label(&mut text, name, value))
                .map(|()| text)
        });
        Base { labels: labels.0, text }
    }

    /// Adds a sample. `own` is settled, and overrides `base`.
    pub fn push(&mut self, base: &Base, mut own: &[Label], reading: Reading) -> Result<(), Refusal> {
        let start = self.text.len();
        let written = base.text.as_ref().filter(|_| !own.iter().any(|(name, _)| self.leads(name)));
        self.text.extend(written.map(String::as_str));
        let mut base = if written.is_some() { &[] } else { base.labels.as_slice() };
        let mut has_empty = false;
        self.others.clear();
        loop {
            let (name, value): (&str, &str) = match (base.split_first(), own.split_first()) {
                (Some((label, rest)), next) if next.is_none_or(|(next, _)| label.0 < next.0) => {
                    base = rest;
                    (&label.0, &label.1)
                }
                (overridden, Some((label, rest))) => {
                    base = overridden.filter(|(first, _)| first.0 == label.0).map_or(base, |(_, rest)| rest);
                    own = rest;
                    (&label.0, &label.1)
                }
                _ => break,
            };
            has_empty |= value.is_empty();
            let leads = written.is_none() && self.leads(name);
            text::write_label(if leads { &mut self.text } else { &mut self.others }, name, value);
        }
        let shared = self.text.len() - start;
        self.text.push_str(&self.others);
        let mut identity = start..self.text.len();
        self.text.push_str("} ");
        text::write_value(&mut self.text, if let Reading::Value(value) = reading { value } else { 0.0 });
        let line = start..self.text.len();
        self.spent += self.overhead + line.len();
        if self.spent > self.limit {
            return Err(Refusal::Bytes(self.limit));
        }
        if has_empty {
            let labels: Vec<&[u8]> = text::identifying_labels(self.text[identity].as_bytes()).collect();
            let labels: String =
                labels.iter().map(|label| format!(",{}", String::from_utf8_lossy(label))).collect();
            self.text.push_str(&labels);
            identity = line.end..self.text.len();
        }
        self.found.push(Sample { line, shared, identity, nil: matches!(reading, Reading::Nil) });
        Ok(())
    }

    /// Leaves the first real value of each series, and returns how many samples went.
    pub fn drop_repeats(&mut self) -> usize {
        let before = self.found.len();
        let identity = |sample: &Sample| &self.text.as_bytes()[sample.identity.clone()];
        self.found.sort_by(|a, b| (identity(a), a.nil).cmp(&(identity(b), b.nil)));
        self.found.dedup_by(|a, b| identity(a) == identity(b));
        before - self.found.len()
    }

    pub fn lines(&self) -> impl Iterator<Item = (&str, usize)> {
        self.found.iter().map(|sample| (&self.text[sample.line.clone()], sample.shared))
    }
}
