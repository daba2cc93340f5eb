//! Which version of each of a namespace's sets is used. Pure.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::set::{Set, Spec};
use crate::config::{Config, Forms, Resource};

/// The most that one namespace's sets may be, and their specs may take as JSON.
const MAX_SETS: usize = 20;
const MAX_BYTES: usize = 128 << 10;

/// What some sets come to.
#[derive(Default)]
pub struct Admitted {
    /// Each with the name of its set.
    pub entries: Vec<(String, Arc<Resource>)>,
    pub helps: BTreeMap<String, String>,
}

/// The most that the spec of one more set may take, or why there may be none.
pub fn room(namespace: &str, others: &BTreeMap<String, Set>) -> Result<usize, String> {
    if namespace.is_empty() {
        return Ok(usize::MAX);
    }
    let size = |set: &Set| set.latest.iter().chain(&set.last_good).map(Spec::size).max();
    let sizes: Vec<usize> = others.values().filter_map(size).collect();
    if sizes.len() >= MAX_SETS {
        return Err(format!(
            "a namespace may have {MAX_SETS} sets; delete one, and then create this one again"
        ));
    }
    Ok(MAX_BYTES.saturating_sub(sizes.iter().sum()))
}

/// Of two sets that disagree on a family, the older keeps it.
pub fn admit(
    namespace: &str,
    sets: &mut BTreeMap<String, Set>,
    platform: &Forms,
) -> Admitted {
    let mut admitted = Admitted::default();
    let mut forms =
        if namespace.is_empty() { platform.clone() } else { Forms::default() };
    let mut by_age: Vec<(&String, &mut Set)> = sets.iter_mut().collect();
    by_age.sort_by(|(_, a), (_, b)| a.created.cmp(&b.created));
    for (name, set) in by_age {
        let mut check = |spec: &mut Spec| check(spec, namespace, platform, &mut forms);
        let mut config = None;
        if let Some(latest) = &mut set.latest {
            let checked = check(latest);
            set.error = checked.as_ref().err().cloned();
            config = checked.ok().inspect(|_| set.last_good = Some(latest.clone()));
        }
        let Some(config) = config.or_else(|| check(set.last_good.as_mut()?).ok()) else {
            continue;
        };
        admitted
            .entries
            .extend(config.resources.iter().map(|entry| (name.clone(), entry.clone())));
        for (family, help) in config.helps.iter() {
            admitted.helps.entry(family.clone()).or_insert_with(|| help.clone());
        }
    }
    admitted
}

/// Adds a spec's families to `forms`, unless it is refused. The error starts with its
/// path in the set.
fn check(
    spec: &mut Spec,
    namespace: &str,
    platform: &Forms,
    forms: &mut Forms,
) -> Result<Arc<Config>, String> {
    let config = spec.config(namespace).map_err(|invalid| {
        let errors = invalid.0.iter().filter(|note| note.is_error);
        errors
            .map(|note| format!("{}: {}", note.source, note.message))
            .collect::<Vec<_>>()
            .join("; ")
    })?;
    let mut with_own = forms.clone();
    for (number, entry) in config.resources.iter().enumerate() {
        for (at, metric) in entry.metrics.iter().enumerate() {
            let allowed = if namespace.is_empty() {
                Ok(())
            } else {
                platform.allow_for_a_team(metric)
            };
            let added = allowed.and_then(|()| with_own.add(metric));
            added.map_err(|why| {
                format!("spec.resources[{number}].metrics[{at}].name: {why}")
            })?;
        }
    }
    *forms = with_own;
    Ok(config)
}
