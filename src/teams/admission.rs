//! Which version of each of a namespace's sets is used: the latest if it is good, or else
//! the last that was. Pure.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::set::{Set, Spec, describe};
use crate::config::{Config, FormError, Forms, Invalid, Resource};

/// The most that one namespace's sets may be, and their specs may take as JSON.
const MAX_SETS: usize = 20;
const MAX_BYTES: usize = 128 << 10;

/// Why a set's latest spec is not in use. A mistake starts with its path in the set.
#[derive(Debug, thiserror::Error)]
pub enum SetError {
    #[error("the set is too large, or cannot be read")]
    Unreadable,
    #[error(
        "a namespace may have {MAX_SETS} sets; delete one, and then create this one again"
    )]
    TooMany,
    #[error("the spec takes {size} bytes, and this namespace's sets have {room} left")]
    TooLarge { size: usize, room: usize },
    #[error("{}", describe(&.invalid.0, true).join("; "))]
    Invalid { invalid: Invalid },
    #[error("spec.resources[{entry}].metrics[{at}].name: {why}")]
    Name { entry: usize, at: usize, why: FormError },
}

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
