//! Finds the listed namespaces that do not exist, which to a watch look like empty ones.
//!
//! It takes the right to get or to list namespaces. Without that it says nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use super::plan::Plan;
use super::{Context, discovery};
use crate::api::Client;
use crate::status::Reason;

/// How many namespaces are looked up in a round, so that an idle exporter's work does not
/// follow their number.
const AT_A_TIME: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Finding {
    Exists,
    Missing,
    Forbidden,
    Failed,
}

impl Finding {
    /// How long it is believed.
    fn lifetime(self) -> Duration {
        match self {
            Self::Missing | Self::Failed => discovery::INTERVAL / 2,
            Self::Exists => Duration::from_secs(60),
            Self::Forbidden => Duration::from_secs(3600),
        }
    }
}

/// Runs until it is dropped, and keeps the status' notes up to date.
pub async fn follow(context: Arc<Context>, mut plans: watch::Receiver<Plan>) {
    let mut due: BTreeSet<(Instant, String)> = BTreeSet::new();
    plans.mark_changed();
    loop {
        if plans.has_changed().unwrap_or_default() {
            let listed = plans.borrow_and_update().listed_namespaces(&context.settings);
            context
                .status
                .notes()
                .missing_namespaces
                .retain(|name| listed.contains(name));
            let known: BTreeMap<String, Instant> =
                due.into_iter().map(|(at, name)| (name, at)).collect();
            let now = Instant::now();
            due = listed
                .into_iter()
                .map(|name| (*known.get(&name).unwrap_or(&now), name))
                .collect();
        }
        for _ in 0..AT_A_TIME {
            if due.first().is_some_and(|(at, _)| *at <= Instant::now())
                && let Some((_, name)) = due.pop_first()
            {
                let finding = look_up(&context.client, &name).await;
                note(&context, &name, finding);
                due.insert((Instant::now() + finding.lifetime(), name));
            }
        }
        sleep(discovery::INTERVAL).await;
    }
}

fn note(context: &Context, name: &str, finding: Finding) {
    let missing = &mut context.status.notes().missing_namespaces;
    match finding {
        Finding::Missing if missing.insert(name.into()) => {
            tracing::warn!(
                "the namespace {name:?} does not exist; its objects will be served once it does"
            );
        }
        Finding::Exists | Finding::Forbidden => drop(missing.remove(name)),
        Finding::Missing | Finding::Failed => {}
    }
}

/// Whether the API server says that there is no such namespace.
pub async fn is_missing(client: &Client, name: &str) -> bool {
    look_up(client, name).await == Finding::Missing
}

async fn look_up(client: &Client, name: &str) -> Finding {
    #[derive(Deserialize)]
    struct List {
        items: Vec<IgnoredAny>,
    }

    match client.read::<IgnoredAny>(&format!("/api/v1/namespaces/{name}")).await {
        Ok(_) => return Finding::Exists,
        Err(error) if error.reason == Reason::NotFound => return Finding::Missing,
        Err(error) if error.reason != Reason::Forbidden => return Finding::Failed,
        Err(_) => {}
    }
    match client
        .read::<List>(&format!("/api/v1/namespaces?fieldSelector=metadata.name%3D{name}"))
        .await
    {
        Ok(list) if list.items.is_empty() => Finding::Missing,
        Ok(_) => Finding::Exists,
        Err(error) if error.reason == Reason::Forbidden => Finding::Forbidden,
        Err(_) => Finding::Failed,
    }
}
