//! The namespaces: those that a selector picks, and the listed ones that do not exist.
//!
//! To a watch, a missing namespace looks like an empty one. Telling takes the right to
//! get or to list namespaces, and without that nothing is said.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use super::{Facts, INTERVAL};
use crate::api::Client;
use crate::config::Selector;
use crate::object::Projection;
use crate::reflector::{ListWatch, Mirror, Query, Task};
use crate::status::{Reason, Status};

/// How many namespaces are looked up in a round, so that an idle exporter's work does not
/// follow their number.
const AT_A_TIME: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Existence {
    Exists,
    Missing,
    Forbidden,
    Failed,
}

impl Existence {
    /// How long it is believed.
    fn lifetime(self) -> Duration {
        match self {
            Self::Missing | Self::Failed => INTERVAL / 2,
            Self::Exists => Duration::from_secs(60),
            Self::Forbidden => Duration::from_secs(3600),
        }
    }
}

/// Starts a watch that sends each new set of names, once it has listed.
pub(super) fn follow_selected(
    api: &Arc<ListWatch>,
    selector: &Selector,
    to: watch::Sender<Facts>,
) -> Task {
    let mut names = BTreeSet::new();
    let mirror = Mirror::new(
        Projection::identity(),
        |_| (),
        move |changes, has_listed| {
            for (key, exists) in changes {
                match exists {
                    Some(()) => names.insert(key.name().to_string()),
                    None => names.remove(key.name()),
                };
            }
            if has_listed && to.borrow().selected.as_deref() != Some(&names) {
                to.send_modify(|facts| facts.selected = Some(Arc::new(names.clone())));
            }
            async {}
        },
    );
    api.watch(Query::namespaces(selector.as_str()), mirror, true)
}

/// Keeps the status' note of which `listed` namespaces are missing. Runs until it is
/// dropped.
pub async fn note_missing(
    api: Arc<ListWatch>,
    mut listed: watch::Receiver<BTreeSet<String>>,
) {
    let mut due: BTreeSet<(Instant, String)> = BTreeSet::new();
    listed.mark_changed();
    loop {
        if listed.has_changed().unwrap_or_default() {
            let listed = listed.borrow_and_update().clone();
            api.status.notes().missing_namespaces.retain(|name| listed.contains(name));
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
                let existence = look_up(&api.client, &name).await;
                note(&api.status, &name, existence);
                due.insert((Instant::now() + existence.lifetime(), name));
            }
        }
        sleep(INTERVAL).await;
    }
}

fn note(status: &Status, name: &str, existence: Existence) {
    let missing = &mut status.notes().missing_namespaces;
    match existence {
        Existence::Missing if missing.insert(name.into()) => {
            tracing::warn!(
                "the namespace {name:?} does not exist; its objects will be served once it does"
            );
        }
        Existence::Exists | Existence::Forbidden => drop(missing.remove(name)),
        Existence::Missing | Existence::Failed => {}
    }
}

/// Whether the API server says that there is no such namespace.
pub async fn is_missing(client: &Client, name: &str) -> bool {
    look_up(client, name).await == Existence::Missing
}

async fn look_up(client: &Client, name: &str) -> Existence {
    #[derive(Deserialize)]
    struct List {
        items: Vec<IgnoredAny>,
    }

    match client.read::<IgnoredAny>(&format!("/api/v1/namespaces/{name}")).await {
        Ok(_) => return Existence::Exists,
        Err(error) if error.reason == Reason::NotFound => return Existence::Missing,
        Err(error) if error.reason != Reason::Forbidden => return Existence::Failed,
        Err(_) => {}
    }
    match client
        .read::<List>(&format!("/api/v1/namespaces?fieldSelector=metadata.name%3D{name}"))
        .await
    {
        Ok(list) if list.items.is_empty() => Existence::Missing,
        Ok(_) => Existence::Exists,
        Err(error) if error.reason == Reason::Forbidden => Existence::Forbidden,
        Err(_) => Existence::Failed,
    }
}
