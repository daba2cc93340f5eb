//! Which version of each of a namespace's sets is used: the latest if it is good, or else
//! the last that was. Pure.
//!
//! Sets are taken from the oldest on, so the order in which they arrived makes no difference.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::set::{MAX_BYTES, MAX_SETS, MAX_TERMS, Set, SetError, Spec};
use crate::config::{Config, Forms, Resource};

/// What some sets come to.
#[derive(Default)]
pub struct Admitted {
    /// Each with the name of its set.
    pub entries: Vec<(String, Arc<Resource>)>,
    pub helps: BTreeMap<String, String>,
}

fn by_age(sets: &mut BTreeMap<String, Set>) -> Vec<(&String, &mut Set)> {
    let mut sets = Vec::from_iter(sets);
    sets.sort_by(|(_, a), (_, b)| a.created.cmp(&b.created));
    sets
}

/// Drops the specs of a namespace's sets that are too many. Returns whether one whose spec was
/// dropped has a place again.
pub fn trim(sets: &mut BTreeMap<String, Set>) -> bool {
    let mut lacks_a_spec = false;
    for (place, (_, set)) in by_age(sets).into_iter().enumerate() {
        if place >= MAX_SETS {
            (set.latest, set.last_good, set.error, set.is_awaited) =
                (None, None, Some(SetError::TooMany), false);
        } else if matches!(set.error, Some(SetError::TooMany)) {
            (set.is_awaited, lacks_a_spec) = (true, true);
        }
    }
    lacks_a_spec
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
    let mut room = if namespace.is_empty() {
        (usize::MAX, usize::MAX)
    } else {
        (MAX_BYTES, MAX_TERMS)
    };
    for (name, set) in by_age(sets) {
        let mut check =
            |spec: &mut Spec| check(spec, namespace, platform, &mut forms, &mut room);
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

/// Adds a spec's families to `forms`, and takes its bytes and terms from `room`, unless it is
/// refused.
fn check(
    spec: &mut Spec,
    namespace: &str,
    platform: &Forms,
    forms: &mut Forms,
    room: &mut (usize, usize),
) -> Result<Arc<Config>, SetError> {
    let size = spec.size();
    let bytes =
        room.0.checked_sub(size).ok_or(SetError::TooLarge { size, room: room.0 })?;
    let config =
        spec.config(namespace).map_err(|invalid| SetError::Invalid { invalid })?;
    let Some(terms) =
        room.1.checked_sub(config.resources.iter().map(|entry| entry.terms()).sum())
    else {
        spec.unload();
        return Err(SetError::TooManyTerms);
    };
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
    (*forms, *room) = (with_own, (bytes, terms));
    Ok(config)
}
