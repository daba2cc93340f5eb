//! Label sets, and the `labelsFromPath` maps that fill them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Refusal;
use super::object::Value;
use super::path::Path;
use super::projection::{Projection, Step};
use crate::config;
use crate::series::text::mend_name;

pub type Label<'a> = (Cow<'a, str>, Cow<'a, str>);

/// Labels in the order that they were set. Of two with one name, the later counts.
#[derive(Default)]
pub struct Labels<'a>(pub Vec<Label<'a>>);

impl<'a> Labels<'a> {
    pub fn set(&mut self, name: impl Into<Cow<'a, str>>, value: impl Into<Cow<'a, str>>) {
        self.0.push((name.into(), value.into()));
    }

    /// Sorts by name, and leaves one label of each.
    pub fn settle(&mut self) -> &[Label<'a>] {
        if !self.0.is_sorted_by(|a, b| a.0 < b.0) {
            self.0.reverse();
            self.0.sort_by(|a, b| a.0.cmp(&b.0));
            self.0.dedup_by(|a, b| a.0 == b.0);
        }
        &self.0
    }
}

/// A compiled `labelsFromPath`.
#[derive(Clone, Debug, Default)]
pub struct LabelPaths {
    /// Maps whose entries all become labels, each with the prefix of their names.
    stars: Vec<(String, Path)>,
    pub named: BTreeMap<String, Path>,
}

impl LabelPaths {
    pub fn new(paths: &BTreeMap<String, config::Path>) -> Self {
        let mut this = Self::default();
        for (key, path) in paths {
            match config::star_prefix(key) {
                Some(prefix) => this.stars.push((prefix.into(), Path::new(path))),
                None => drop(this.named.entry(mend_name(key)).or_insert_with(|| Path::new(path))),
            }
        }
        this
    }

    pub fn may_set(&self, name: &str) -> bool {
        let reaches = |prefix: &str| {
            !prefix.starts_with(|c: char| c.is_ascii_alphabetic()) || name.starts_with(&mend_name(prefix))
        };
        self.named.contains_key(name) || self.stars.iter().any(|(prefix, _)| reaches(prefix))
    }

    pub fn apply<'a>(&'a self, value: &'a Value, labels: &mut Labels<'a>) -> Result<(), Refusal> {
        for (prefix, path) in &self.stars {
            // Backwards, so that of two keys that mend alike, the first in byte order counts.
            for (key, value) in path.get(value).entries().iter().rev() {
                labels.set(mend_name(&format!("{prefix}{key}")), value.label()?);
            }
        }
        for (name, path) in &self.named {
            let value = path.get(value);
            if !value.is_null() {
                labels.set(name, value.label()?);
            }
        }
        Ok(())
    }

    pub fn project(&self, projection: &mut Projection, from: &[Step]) {
        for path in self.stars.iter().map(|(_, path)| path).chain(self.named.values()) {
            let mut end = path.project(projection, from);
            end.push(Step::All);
            projection.keep(&end);
        }
    }
}
