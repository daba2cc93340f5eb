//! Which entries of the config apply to an object in a file: those that the API server
//! would send it for.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Error;
use super::documents::Document;
use crate::api::{self, Client, Credentials, CredentialsError};
use crate::cluster::{self, Catalog};
use crate::config::{Config, Known, Name, Resource, Scope, Version, hints};
use crate::kind::{self, Gvk, Kind};
use crate::object::Value;
use crate::rules::OfKind;

/// Why the cluster's kinds are not known.
#[derive(Debug, thiserror::Error)]
#[error("the cluster was not asked: {0}")]
pub enum Unasked {
    Credentials(#[from] CredentialsError),
    Request(#[from] api::Error),
}

/// The cluster's kinds, and the client that asked for them.
pub async fn ask(credentials: &Credentials) -> Result<(Catalog, Client), Unasked> {
    let client = Client::for_command(credentials).await?;
    Ok((Catalog::of(&client).await?, client))
}

/// The CRDs in the input, and the cluster's kinds if a category cannot be told without
/// them.
pub async fn catalogs(
    config: Option<&Config>,
    documents: &[Document],
    credentials: &Credentials,
) -> Result<Vec<Catalog>, Error> {
    let defined = defined_kinds(documents);
    let mut entries = config.iter().flat_map(|config| &config.resources);
    let category = entries.find(|entry| matches!(entry.kinds.name, Name::Category(_)));
    let is_unknown =
        |gvk: &Gvk| !kind::is_built_in(&gvk.group) && defined.get(gvk).is_none();
    let (Some(category), Some(unknown)) =
        (category, documents.iter().map(Document::gvk).find(is_unknown))
    else {
        return Ok(vec![defined]);
    };
    let (cluster, _) = ask(credentials).await.map_err(|why| {
        let what = format!("cannot tell whether {unknown} is in {}", category.kinds);
        Error::Usage(format!("{what}: add its CRD to the input, since {why}"))
    })?;
    Ok(vec![defined, cluster])
}

/// The kinds that the CRDs among the documents define.
fn defined_kinds(documents: &[Document]) -> Catalog {
    let mut catalog = Catalog::default();
    for crd in documents.iter().filter(|document| document.is_crd()) {
        let crd = serde_json::from_str(crd.json.get()).unwrap_or_default();
        for known in cluster::of_crd(&crd) {
            catalog.add(Arc::new(known));
        }
    }
    catalog
}

/// What is known of an object's kind: from the first catalog that has it, or else from
/// its name.
pub fn known(catalogs: &[Catalog], gvk: Gvk, namespaced: bool) -> Known {
    if let Some(known) = catalogs.iter().find_map(|catalog| catalog.get(&gvk)) {
        let kind = Kind { namespaced, ..known.kind.clone() };
        return Known { kind, ..(**known).clone() };
    }
    let plural = cluster::built_in(&gvk)
        .map_or_else(|| cluster::guess_plural(&gvk.kind), |kind| kind.plural);
    let kind = Kind { gvk, plural, namespaced };
    Known { kind, aliases: Vec::new(), categories: Vec::new() }
}

/// The numbers of the entries that apply.
pub fn entries(config: &Config, known: &Known, object: &Value) -> Vec<usize> {
    let applies = |entry: &Resource| {
        let scope = entry.namespaces.as_ref().or(config.namespaces.as_ref());
        names(entry, known)
            && object.is_selected_by(scope, &entry.label_selector, &entry.field_selector)
    };
    (0..config.resources.len()).filter(|&at| applies(&config.resources[at])).collect()
}

/// Some entries' numbers, grouped as the server would let them share a watch. Without a
/// config there is one.
pub fn by_watch(
    config: Option<&Config>,
    known: &Known,
    numbers: Vec<usize>,
) -> Vec<Vec<usize>> {
    let Some(config) = config else { return vec![numbers] };
    let mut watches: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for number in numbers {
        let entry = &config.resources[number];
        let scope = entry.namespaces.as_ref().or(config.namespaces.as_ref());
        let is_cluster_wide =
            !known.kind.namespaced || scope.is_none_or(|scope| *scope == Scope::All);
        let watch = (
            entry.label_selector.as_str(),
            entry.field_selector.as_str(),
            is_cluster_wide,
            entry.origin.is_a_team(),
        );
        watches.entry(watch).or_default().push(number);
    }
    watches.into_values().collect()
}

/// What holds for the kind under all the entries that name it.
pub fn of_kind(config: &Config, known: &Known) -> OfKind {
    OfKind::new(
        config.resources.iter().map(|entry| &**entry).filter(|entry| names(entry, known)),
    )
    .ignoring(&config.ignore, known)
}

/// The kinds that an entry can be told to have without a cluster: those of the input's
/// objects and CRDs, and the one that it names in full.
pub fn kinds_of(
    entry: &Resource,
    catalogs: &[Catalog],
    seen: &BTreeMap<Gvk, Known>,
) -> Vec<Known> {
    let mut kinds: Vec<Known> =
        seen.values().filter(|known| names(entry, known)).cloned().collect();
    if kinds.is_empty() {
        let defined = catalogs.iter().flat_map(|catalog| catalog.select(&entry.kinds));
        kinds.extend(defined.filter(|known| !entry.excludes(known)).cloned());
    }
    if kinds.is_empty()
        && entry.kinds.is_one_kind()
        && matches!(entry.kinds.version, Version::Named(_))
    {
        kinds.push(known(catalogs, entry.kinds.as_gvk(), true));
    }
    kinds
}

fn names(entry: &Resource, known: &Known) -> bool {
    entry.kinds.matches_either_reading(known) && !entry.excludes(known)
}

/// If no entry names a kind, but one nearly does: what that has, and what the kind has instead.
/// It is another version, or a slip in the group or the kind of an entry that none of `all` fits.
pub fn near_miss<'k>(
    config: &'k Config,
    known: &'k Known,
    all: &BTreeMap<Gvk, Known>,
) -> Option<(&'k str, &'k str)> {
    if config.resources.iter().any(|entry| names(entry, known)) {
        return None;
    }
    config.resources.iter().find_map(|entry| {
        let (asked, gvk) = (&entry.kinds, &known.kind.gvk);
        let fits_with = |part: fn(&mut Gvk) -> &mut String, text: &str| {
            let mut other = known.clone();
            *part(&mut other.kind.gvk) = text.into();
            names(entry, &other)
        };
        if let Version::Named(version) = &asked.version
            && fits_with(|gvk| &mut gvk.version, version)
        {
            return Some((&**version, &*gvk.version));
        }
        let kind = asked.kind_name()?;
        let (typed, real) = if fits_with(|gvk| &mut gvk.kind, kind) {
            (kind, &*gvk.kind)
        } else if fits_with(|gvk| &mut gvk.group, &asked.group) {
            (&*asked.group, &*gvk.group)
        } else {
            return None;
        };
        let is_unused = !all.values().any(|other| names(entry, other));
        hints::nearest(typed, [real]).filter(|_| is_unused).map(|real| (typed, real))
    })
}
