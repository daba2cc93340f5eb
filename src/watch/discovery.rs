//! Which kinds the API server serves, from aggregated discovery, which any account may read.
//!
//! It is polled with an ETag, so an unchanged cluster costs one empty answer. A failed call changes nothing.

use std::sync::Arc;
use std::time::Duration;

use http::{StatusCode, header};
use kube::core::discovery::v2::ACCEPT_AGGREGATED_DISCOVERY_V2;
use serde::Deserialize;
use tokio::sync::watch;
use tokio::time::Instant;

use super::Context;
use crate::api::{Backoff, jittered};
use crate::api::{Client as Api, Error as Failure};
use crate::config::{Kinds, Version};
use crate::kind::Gvk;
use crate::kind::Kind;
use crate::status::Reason;

pub const INTERVAL: Duration = Duration::from_secs(4);
const UNREADY_LIMIT: Duration = Duration::from_secs(20);

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// Within a group, the preferred version comes first.
    pub kinds: Vec<Kind>,
    /// Groups whose own server does not answer.
    pub failing_groups: Vec<String>,
}

/// The kinds, of those given in order of preference, that an entry asks for.
pub fn select<'a>(kinds: impl IntoIterator<Item = &'a Kind>, wanted: &Kinds) -> Vec<&'a Kind> {
    let mut found: Vec<&Kind> = Vec::new();
    for kind in kinds {
        let Gvk { group, version, kind: name } = &kind.gvk;
        if wanted.matches(group, version, name, &kind.plural)
            && (wanted.version != Version::Preferred
                || !found.iter().any(|other| other.gvk.group_kind() == kind.gvk.group_kind()))
        {
            found.push(kind);
        }
    }
    found
}

#[derive(Deserialize)]
struct Groups {
    kind: String,
    #[serde(default)]
    items: Vec<Group>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Group {
    metadata: Named,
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
    verbs: Option<Vec<String>>,
}

impl Catalog {
    /// Asks the cluster once.
    pub async fn of(client: Api) -> Result<Self, String> {
        let fetched = Self::fetch(&client, "").await;
        Ok(fetched.map_err(|failure| failure.message)?.unwrap_or_default().0)
    }

    pub fn select(&self, wanted: &Kinds) -> Vec<&Kind> {
        select(&self.kinds, wanted)
    }

    /// Why an entry matches nothing.
    pub fn absence(&self, wanted: &Kinds) -> String {
        let in_group = self.kinds.iter().filter(|kind| kind.gvk.group == wanted.group);
        let name = wanted.kind.as_deref().unwrap_or_default().to_lowercase();
        let likeness = |kind: &Kind| strsim::jaro_winkler(&name, &kind.gvk.kind.to_lowercase());
        let why = match in_group.rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            _ if self.failing_groups.contains(&wanted.group) => {
                "its group's own server does not answer".into()
            }
            Some(kind) => format!("the nearest that it has is {}", kind.gvk),
            None => format!("it has no group {:?}", wanted.group),
        };
        format!("the API server does not serve {wanted}: {why}")
    }

    /// The catalog and its ETag, or `None` if `etag` still holds.
    pub(super) async fn fetch(api: &Api, etag: &str) -> Result<Option<(Self, String)>, Failure> {
        let accept = (header::ACCEPT, ACCEPT_AGGREGATED_DISCOVERY_V2);
        let groups = api.get("/apis", &[accept.clone(), (header::IF_NONE_MATCH, etag)], api.prompt()).await?;
        if groups.status() == StatusCode::NOT_MODIFIED {
            return Ok(None);
        }
        let etag =
            groups.headers().get(header::ETAG).and_then(|tag| tag.to_str().ok()).unwrap_or_default().into();
        let mut catalog = Self::default();
        catalog.add(api.json(groups).await?)?;
        catalog.add(api.json(api.get("/api", &[accept], api.prompt()).await?).await?)?;
        Ok(Some((catalog, etag)))
    }

    fn add(&mut self, groups: Groups) -> Result<(), Failure> {
        if groups.kind != "APIGroupDiscoveryList" {
            return Err(Failure::new(
                Reason::Decode,
                "it has no aggregated discovery; Kubernetes 1.27 or later is needed",
            ));
        }
        for Group { metadata: Named { name: group }, versions } in groups.items {
            for GroupVersion { version, freshness, resources } in versions {
                self.failing_groups.extend((freshness == "Stale").then(|| group.clone()));
                for Resource { resource: plural, response_kind, scope, verbs } in resources {
                    let can = |verb: &str| verbs.iter().flatten().any(|known| known == verb);
                    if let Some(kind) = response_kind.filter(|_| can("list") && can("watch")) {
                        let gvk = Gvk::new(&group, &version, &kind.name);
                        self.kinds.push(Kind { gvk, plural, namespaced: scope == "Namespaced" });
                    }
                }
            }
        }
        Ok(())
    }
}

/// An API server that is starting answers before it knows its CRDs and roles, which would make our first
/// response an empty 200. One that stays unready, or will not say, is believed after a while.
async fn started(api: &Api, unready_since: &mut Option<Instant>) -> Result<(), Failure> {
    let Err(failure) = api.get("/readyz", &[], api.prompt()).await else { return Ok(()) };
    let answered = !matches!(failure.reason, Reason::Connection | Reason::Timeout);
    *unready_since = answered.then(|| unready_since.unwrap_or_else(Instant::now));
    match unready_since {
        Some(since) if since.elapsed() > UNREADY_LIMIT => Ok(()),
        Some(_) => {
            Err(Failure { message: format!("it does not say that it is ready: {failure}"), ..failure })
        }
        None => Err(failure),
    }
}

/// Sends each new catalog.
pub async fn follow(context: &Context, to: watch::Sender<Option<Arc<Catalog>>>) {
    let (mut etag, mut backoff, mut logged) = (String::new(), Backoff::default(), None);
    let mut unready_since = None;
    loop {
        let fetch = async {
            if to.borrow().is_none() {
                started(&context.api, &mut unready_since).await?;
            }
            Catalog::fetch(&context.api, &etag).await
        };
        let wait = match fetch.await {
            Ok(fetched) => {
                if let Some((catalog, tag)) = fetched {
                    etag = tag;
                    to.send_replace(Some(Arc::new(catalog)));
                }
                (backoff, logged) = (Backoff::default(), None);
                INTERVAL
            }
            Err(failure) => {
                context.telemetry.discovery_errors.inc();
                let message = format!("cannot discover the API server's kinds: {failure}");
                if logged.replace(failure.reason) != Some(failure.reason) {
                    tracing::warn!("{message}");
                }
                context.status.notes().obstacle = Some(message);
                jittered(backoff.next(INTERVAL * 2))
            }
        };
        tokio::time::sleep(wait).await;
    }
}
