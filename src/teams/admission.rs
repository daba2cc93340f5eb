//! Which version of each of a namespace's sets is used: the latest if it is good, or else
//! the last that was. Pure.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::set::{MAX_SETS, Set, SetError, Spec};
use crate::config::{Config, Forms, Resource};

const MAX_BYTES: usize = 128 << 10;

/// What some sets come to.
#[derive(Default)]
pub struct Admitted {
    /// Each with the name of its set.
    pub entries: Vec<(String, Arc<Resource>)>,
    pub helps: BTreeMap<String, String>,
}

/// The most that the spec of one more set may take. `None` if there may be no more.
pub fn room(namespace: &str, others: &BTreeMap<String, Set>) -> Option<usize> {
    if namespace.is_empty() {
        return Some(usize::MAX);
    }
    let size = |set: &Set| set.latest.iter().chain(&set.last_good).map(Spec::size).max();
    let sizes: Vec<usize> = others.values().filter_map(size).collect();
    (sizes.len() < MAX_SETS).then(|| MAX_BYTES.saturating_sub(sizes.iter().sum()))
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
            match check(latest) {
                Ok(checked) => {
                    config = Some(checked);
                    (set.last_good, set.error) = (Some(latest.clone()), None);
                }
                Err(why) => set.error = Some(why),
            }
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

/// Adds a spec's families to `forms`, unless it is refused.
fn check(
    spec: &mut Spec,
    namespace: &str,
    platform: &Forms,
    forms: &mut Forms,
) -> Result<Arc<Config>, SetError> {
    let config =
        spec.config(namespace).map_err(|invalid| SetError::Invalid { invalid })?;
    let mut with_own = forms.clone();
    for (entry, resource) in config.resources.iter().enumerate() {
        for (at, metric) in resource.metrics.iter().enumerate() {
            let blame = |why| SetError::Name { entry, at, why };
            if !namespace.is_empty() {
                platform.allow_for_a_team(metric).map_err(blame)?;
            }
            with_own.add(metric).map_err(blame)?;
        }
    }
    *forms = with_own;
    Ok(config)
}
