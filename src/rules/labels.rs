//! Label sets, and the `labelsFromPath` and `labelsFromExpr` maps that fill them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::config;
use crate::expression::{Evaluation, Loss, Source};
use crate::kind::Gvk;
use crate::object::{Projection, Refusal, Step, Value};
use crate::series::text::mend_name;
use crate::series::{KIND_LABELS, LOCKED_LABELS};

/// The labels that say which kind a series is of.
pub fn kind_labels(gvk: &Gvk) -> [(String, String); 3] {
    let values = [&gvk.group, &gvk.kind, &gvk.version];
    std::array::from_fn(|at| (KIND_LABELS[at].into(), values[at].clone()))
}

pub type Label<'a> = (Cow<'a, str>, Cow<'a, str>);

/// Labels in the order that they were set. Of two with one name, the later counts.
#[derive(Default)]
pub struct Labels<'a>(pub Vec<Label<'a>>);

impl<'a> Labels<'a> {
    pub fn set(&mut self, name: impl Into<Cow<'a, str>>, value: impl Into<Cow<'a, str>>) {
        self.0.push((name.into(), value.into()));
    }

    /// Drops those that a team cannot set, but for the first few.
    pub fn drop_locked(&mut self, after: usize) {
        self.0.extract_if(after.., |(name, _)| LOCKED_LABELS.contains(&&**name)).count();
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

/// kube-state-metrics tries a metric's paths at more places than its elements. An
/// expression runs only where there is sure to be a sample, since it may have a value
/// anywhere.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Using {
    All,
    Paths,
    Expressions,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LabelSources {
    /// Maps whose entries all become labels, each with the prefix of their names.
    stars: Vec<(String, Source)>,
    /// Sorted by name.
    pub named: Vec<(String, Source)>,
}

impl LabelSources {
    pub fn new(sources: &BTreeMap<String, config::Lookup>) -> Self {
        let (mut stars, mut named) = (Vec::new(), BTreeMap::new());
        for (key, source) in sources {
            match config::star_prefix(key) {
                Some(prefix) => stars.push((prefix.into(), Source::new(source))),
                None => {
                    _ = named.entry(mend_name(key)).or_insert_with(|| Source::new(source))
                }
            }
        }
        Self { stars, named: named.into_iter().collect() }
    }

    pub fn may_set(&self, name: &str) -> bool {
        let reaches = |prefix: &str| {
            !prefix.starts_with(|c: char| c.is_ascii_alphabetic())
                || name.starts_with(&mend_name(prefix))
        };
        self.named.iter().any(|(own, _)| own == name)
            || self.stars.iter().any(|(prefix, _)| reaches(prefix))
    }

    pub fn apply<'a>(
        &'a self,
        from: &'a Value<'a>,
        using: Using,
        evaluation: &mut Evaluation,
        labels: &mut Labels<'a>,
    ) -> Result<(), Refusal> {
        let used = |(_, source): &&(String, Source)| {
            using == Using::All || source.path().is_some() == (using == Using::Paths)
        };
        for (prefix, source) in self.stars.iter().filter(used) {
            let found = source.get(from, evaluation, Loss::Label)?.unwrap_or_default();
            // kube-state-metrics writes a null that a path finds as `<nil>`.
            let kept = found
                .entries()
                .iter()
                .filter(|(_, value)| source.path().is_some() || !value.is_null());
            // Backwards, so that of two keys that mend alike, the first in byte order
            // counts.
            for (key, value) in kept.rev() {
                labels.set(
                    mend_name(&format!("{prefix}{key}")),
                    value.label()?.into_owned(),
                );
            }
        }
        for (name, source) in self.named.iter().filter(used) {
            if let Some(path) = source.path() {
                let value = path.get(from);
                if !value.is_null() {
                    labels.set(name, value.label()?);
                }
            } else if let Some(value) =
                source.get(from, evaluation, Loss::Label)?.filter(|it| !it.is_null())
            {
                labels.set(name, value.label()?.into_owned());
            }
        }
        Ok(())
    }

    pub fn project(&self, projection: &mut Projection, from: Option<&[Step]>) {
        for (_, source) in self.stars.iter().chain(&self.named) {
            if let Some(end) = source.project(projection, from) {
                projection.keep(&[&end[..], &[Step::All]].concat());
            }
        }
    }
}
