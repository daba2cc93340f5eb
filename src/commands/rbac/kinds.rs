//! The rights to list and watch the config's kinds. Only a kind that is named is ever
//! guessed; a pattern needs the cluster.

use std::collections::BTreeSet;

use super::Needs;
use super::rights::{Rights, WATCH};
use crate::cluster::{self, Catalog};
use crate::commands::choice::Unasked;
use crate::config::{Kinds, Name, Origin, Resource, Scope};
use crate::kind::{Kind, Within};

/// The kinds of an entry cannot be told. `why` is what came of asking the cluster.
#[derive(Debug, thiserror::Error)]
pub enum Undecided {
    #[error("cannot tell which presets `auto` stands for, since {why}")]
    Presets { why: String },
    #[error("cannot tell which kinds {kinds} stands for: {why}")]
    Pattern { kinds: Box<Kinds>, why: String },
}

/// Adds the rights for every entry, and a warning for every guess. `catalog` is what the
/// cluster has, or why it could not be asked. Returns the watches that patterns over
/// groups stand for.
pub fn grant(
    needs: &Needs,
    catalog: Result<&Catalog, &Unasked>,
    rights: &mut Rights,
    warnings: &mut BTreeSet<String>,
) -> Result<BTreeSet<(Kind, Within)>, Undecided> {
    let mut matched = BTreeSet::new();
    for entry in &needs.plan.resources {
        let mut kinds: Vec<Kind> =
            catalog.iter().flat_map(|catalog| catalog.kinds_of(entry)).cloned().collect();
        let is_optional = match entry.origin {
            Origin::Preset { is_named: false, .. } if let Err(why) = catalog => {
                return Err(Undecided::Presets { why: why.to_string() });
            }
            Origin::Preset { is_named, .. } => !is_named || !entry.kinds.is_one_kind(),
            _ => false,
        };
        if kinds.is_empty() && !is_optional {
            let why =
                catalog.map_or_else(Unasked::to_string, |it| it.absence(&entry.kinds));
            kinds.push(without_cluster(entry, &why, warnings)?);
        }
        let scope = entry.namespaces.as_ref().unwrap_or(&needs.plan.scope);
        let selected = catalog.iter().flat_map(|catalog| catalog.select(&entry.kinds));
        let excluded = selected.filter(|known| entry.excludes(known));
        let narrowed: BTreeSet<_> = excluded.map(|known| &known.kind.gvk.group).collect();
        for kind in kinds {
            let group = &kind.gvk.group;
            // A pattern for all of a custom group's kinds goes on working as the group
            // gains kinds.
            let takes_whole_group = entry.kinds.is_broad()
                && entry.kinds.name == Name::Any
                && !narrowed.contains(group);
            for within in places(needs, scope, &kind) {
                // In a ClusterRole, `*` would reach the namespaces that are not watched.
                let may_cover_more =
                    kind.namespaced || within != Within::Cluster || *scope == Scope::All;
                let resource =
                    if takes_whole_group && may_cover_more { "*" } else { &kind.plural };
                rights.add(&within, group, resource, WATCH);
                if entry.kinds.is_broad() {
                    matched.insert((kind.clone(), within));
                }
            }
        }
    }
    Ok(matched)
}

/// Where a kind is watched under a scope.
pub fn places(needs: &Needs, scope: &Scope, kind: &Kind) -> Vec<Within> {
    match scope {
        Scope::Only(names) if kind.namespaced => {
            let allowed = names.difference(&needs.watching.denied_namespaces);
            allowed.map(|name| Within::Namespace(name.to_string())).collect()
        }
        _ => vec![Within::Cluster],
    }
}

/// The one kind that an entry names, where the cluster does not tell. A custom one has to
/// be guessed.
fn without_cluster(
    entry: &Resource,
    why: &str,
    warnings: &mut BTreeSet<String>,
) -> Result<Kind, Undecided> {
    let (kinds, gvk) = (&entry.kinds, entry.kinds.as_gvk());
    if !kinds.is_one_kind() {
        return Err(Undecided::Pattern { kinds: kinds.clone().into(), why: why.into() });
    }
    if let Some(kind) = cluster::built_in(&gvk) {
        return Ok(kind);
    }
    let name = &gvk.kind;
    let is_plural = matches!(kinds.name, Name::Loose(_))
        && name.ends_with('s')
        && *name == name.to_lowercase();
    let guess = if is_plural { name.clone() } else { cluster::guess_plural(name) };
    let plural = entry.plural.clone().unwrap_or(guess);
    warnings.insert(format!(
        "Check this: {kinds} is taken to be namespaced, with the plural {plural}, since {why}"
    ));
    Ok(Kind { gvk, plural, namespaced: true })
}
