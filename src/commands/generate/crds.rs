//! Gets the CRDs to generate from: out of files, or from the cluster.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::Value;

use super::CrdError;
use crate::api::Client;
use crate::cluster::{self, Catalog};
use crate::commands::documents::{self, Document};
use crate::commands::{Error, say};
use crate::config::{Kinds, Resource};
use crate::status::Reason;

/// A CRD, and the version of it that was asked for, if one was.
pub type ChosenCrd = (Value, Option<String>);

/// The CRDs among the objects in some files, but for those that are wholly excluded.
pub fn from_files(
    files: &[PathBuf],
    excluded: &[Kinds],
) -> Result<Vec<ChosenCrd>, Error> {
    let mut crds = Vec::new();
    for document in documents::read(files)?.into_iter().filter(Document::is_crd) {
        let crd = serde_json::from_str(document.json.get())
            .map_err(|why| CrdError::Unreadable(document.place.clone(), why))?;
        if document.version != "v1" {
            return Err(CrdError::ApiVersion(document.place).into());
        }
        let versions = cluster::of_crd(&crd);
        let is_excluded =
            |known| excluded.iter().any(|kinds| kinds.matches_either_reading(known));
        if versions.is_empty() || !versions.iter().all(is_excluded) {
            crds.push((crd, None));
        }
    }
    Ok(crds)
}

/// A pattern passes over the kinds that have no CRD, such as those of an aggregated API.
pub async fn from_cluster(
    client: &Client,
    wanted: &[Kinds],
    excluded: &[Kinds],
) -> Result<Vec<ChosenCrd>, Error> {
    let catalog = Catalog::of(client)
        .await
        .map_err(|why| Error::Failed(format!("cannot ask the cluster: {why}")))?;
    let mut crds = Vec::new();
    let mut seen = BTreeSet::new();
    for kinds in wanted {
        let found = catalog.kinds_of(&Resource {
            excluded: excluded.to_vec(),
            ..Resource::standard(kinds.clone())
        });
        if found.is_empty() {
            return Err(Error::Failed(catalog.absence(kinds)));
        }
        for kind in found.into_iter().filter(|kind| seen.insert(*kind)) {
            let (gvk, name) = (&kind.gvk, kind.resource());
            let path =
                format!("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{name}");
            match client.read(&path).await {
                Ok(crd) => crds.push((crd, Some(gvk.version.clone()))),
                Err(error)
                    if error.reason == Reason::NotFound && !kinds.is_one_kind() =>
                {
                    say(format_args!("{gvk} is left out, since it has no CRD"));
                }
                Err(error) => {
                    let why = error.answer.map_or(error.message, |answer| answer.message);
                    return Err(Error::Failed(format!(
                        "cannot read the CRD of {gvk}: {why}"
                    )));
                }
            }
        }
    }
    if crds.is_empty() {
        return Err(Error::Failed("none of these kinds has a CRD".into()));
    }
    Ok(crds)
}
