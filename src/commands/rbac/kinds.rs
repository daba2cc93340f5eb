//! The rights to list and watch the config's kinds.

use std::collections::BTreeSet;

use super::Needs;
use super::rights::{Rights, WATCH};
use crate::cluster::{self, Catalog};
use crate::config::{Name, Origin, Resource, Scope};
use crate::kind::{Kind, Within};

/// Adds the rights for every entry, and a warning for every guess. `catalog` is what the
/// cluster has, or why it could not be asked. Returns the watches that patterns over
/// groups stand for.
pub fn grant(
    needs: &Needs,
    catalog: &Result<Catalog, String>,
    rights: &mut Rights,
    warnings: &mut BTreeSet<String>,
) -> Result<BTreeSet<(Kind, Within)>, String> {
    let mut matched = BTreeSet::new();
    for entry in &needs.plan.resources {
        let mut kinds: Vec<Kind> =
            catalog.iter().flat_map(|catalog| catalog.kinds_of(entry)).cloned().collect();
        let is_optional = match entry.origin {
            Origin::Preset { is_named: false, .. } if let Err(why) = catalog => {
                return Err(format!(
                    "cannot tell which presets `auto` stands for, since the cluster was not asked: {why}"
                ));
            }
            Origin::Preset { is_named, .. } => !is_named || !entry.kinds.is_one_kind(),
            _ => false,
        };
        if kinds.is_empty() && !is_optional {
            let why = match catalog {
                Ok(catalog) => catalog.absence(&entry.kinds),
                Err(why) => format!("the cluster was not asked: {why}"),
            };
            kinds.push(without_cluster(entry, &why, warnings)?);
        }
        let narrowed = catalog
            .as_ref()
            .map(|catalog| groups_with_exclusions(catalog, entry))
            .unwrap_or_default();
        for kind in kinds {
            let group = &kind.gvk.group;
            // A pattern for all of a custom group's kinds goes on working as the group
            // gains kinds.
            let takes_whole_group = entry.kinds.is_broad()
                && entry.kinds.name == Name::Any
                && !narrowed.contains(group);
            for within in places(needs, scope(needs, entry), &kind) {
                let may_cover_more = kind.namespaced
                    || within != Within::Cluster
                    || is_cluster_wide(needs, entry);
                let resource =
                    if takes_whole_group && may_cover_more { "*" } else { &kind.plural };
                rights.add(&within, group, resource, WATCH, None);
                if entry.kinds.is_broad() {
                    matched.insert((kind.clone(), within));
                }
            }
        }
    }
    Ok(matched)
}

fn scope<'n>(needs: &'n Needs, entry: &'n Resource) -> &'n Scope {
    entry.namespaces.as_ref().unwrap_or(&needs.plan.scope)
}

/// If it is not, `*` in a ClusterRole would reach the namespaces that are not watched.
fn is_cluster_wide(needs: &Needs, entry: &Resource) -> bool {
    *scope(needs, entry) == Scope::All
}

pub fn places(needs: &Needs, scope: &Scope, kind: &Kind) -> Vec<Within> {
    match scope {
        Scope::Only(names) if kind.namespaced => {
            let allowed = names.difference(&needs.watching.denied_namespaces);
            allowed.map(|name| Within::Namespace(name.to_string())).collect()
        }
        _ => vec![Within::Cluster],
    }
}

fn groups_with_exclusions(catalog: &Catalog, entry: &Resource) -> BTreeSet<String> {
    let excluded =
        catalog.select(&entry.kinds).into_iter().filter(|known| entry.excludes(known));
    excluded.map(|known| known.kind.gvk.group.clone()).collect()
}

/// The one kind that an entry names, where the cluster does not tell. A custom one has to
/// be guessed.
fn without_cluster(
    entry: &Resource,
    why: &str,
    warnings: &mut BTreeSet<String>,
) -> Result<Kind, String> {
    let (kinds, gvk) = (&entry.kinds, entry.kinds.as_gvk());
    if !kinds.is_one_kind() {
        return Err(format!("cannot tell which kinds {kinds} stands for: {why}"));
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
