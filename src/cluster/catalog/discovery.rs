//! Reads aggregated discovery, which any account may ask for.
//!
//! kube's types for it are not used: they fail on a resource whose `verbs` are null, and
//! take an answer of another kind for an empty cluster.

use std::sync::Arc;

use http::{StatusCode, header};
use kube::core::discovery::v2::ACCEPT_AGGREGATED_DISCOVERY_V2;
use serde::Deserialize;

use super::Catalog;
use crate::api::{Client, Error};
use crate::config::Known;
use crate::kind::{Gvk, Kind};
use crate::status::Reason;

#[derive(Deserialize)]
pub(super) struct Answer {
    kind: String,
    #[serde(default)]
    items: Vec<Group>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Group {
    metadata: Named,
    /// The preferred one comes first.
    versions: Vec<GroupVersion>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Named {
    #[serde(alias = "kind")]
    name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct GroupVersion {
    version: String,
    freshness: String,
    resources: Vec<Resource>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Resource {
    resource: String,
    response_kind: Option<Named>,
    scope: String,
    singular_resource: String,
    short_names: Option<Vec<String>>,
    categories: Option<Vec<String>>,
    verbs: Option<Vec<Verb>>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Verb {
    List,
    Watch,
    #[serde(other)]
    Other,
}

impl Catalog {
    /// Asks the cluster once.
    pub async fn of(client: &Client) -> Result<Self, Error> {
        let fetched = Self::fetch(client, "").await?;
        Ok(fetched.map(|(catalog, _)| catalog).unwrap_or_default())
    }

    /// The catalog and its ETag, or `None` if `etag` still holds, which costs one empty
    /// answer.
    pub async fn fetch(
        client: &Client,
        etag: &str,
    ) -> Result<Option<(Self, String)>, Error> {
        let accept = (header::ACCEPT, ACCEPT_AGGREGATED_DISCOVERY_V2);
        let unless_known = [accept.clone(), (header::IF_NONE_MATCH, etag)];
        let groups = client.get("/apis", &unless_known, client.prompt()).await?;
        if groups.status() == StatusCode::NOT_MODIFIED {
            return Ok(None);
        }
        let etag = groups.headers().get(header::ETAG).and_then(|etag| etag.to_str().ok());
        let etag = etag.unwrap_or_default().to_string();

        let mut catalog = Self::default();
        catalog.read(client.json(groups).await?)?;
        let core = client.get("/api", &[accept], client.prompt()).await?;
        catalog.read(client.json(core).await?)?;
        Ok(Some((catalog, etag)))
    }

    pub(super) fn read(&mut self, answer: Answer) -> Result<(), Error> {
        if answer.kind != "APIGroupDiscoveryList" {
            let why =
                "it has no aggregated discovery; Kubernetes 1.27 or later is needed";
            return Err(Error::new(Reason::Decode, why));
        }
        for Group { metadata, versions } in answer.items {
            let group = self.groups.entry(metadata.name.clone()).or_default();
            for GroupVersion { version, freshness, resources } in versions {
                group.failing |= freshness == "Stale";
                for resource in resources {
                    let verbs = resource.verbs.as_deref().unwrap_or_default();
                    let watchable =
                        verbs.contains(&Verb::List) && verbs.contains(&Verb::Watch);
                    let list =
                        if watchable { &mut group.kinds } else { &mut group.unwatchable };
                    list.extend(resource.known(&metadata.name, &version).map(Arc::new));
                }
            }
        }
        Ok(())
    }
}

impl Resource {
    fn known(self, group: &str, version: &str) -> Option<Known> {
        let gvk = Gvk::new(group, version, &self.response_kind?.name);
        let mut aliases = self.short_names.unwrap_or_default();
        if !self.singular_resource.is_empty()
            && !self.singular_resource.eq_ignore_ascii_case(&gvk.kind)
        {
            aliases.push(self.singular_resource);
        }
        let kind =
            Kind { gvk, plural: self.resource, namespaced: self.scope == "Namespaced" };
        Some(Known { kind, aliases, categories: self.categories.unwrap_or_default() })
    }
}
