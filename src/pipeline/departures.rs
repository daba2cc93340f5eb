//! Finds out whether an object that left a watch with selectors was deleted. The event is
//! the same for one that no longer matches, and history must not count that.

use std::sync::Arc;

use serde_json::Value;
use tokio::sync::{Mutex, mpsc};

use super::Context;
use crate::history::History;
use crate::kind::{Kind, Within};

/// Past this many that wait for their turn, a departure is not looked into, and so not
/// counted.
const MAX_WAITING: usize = 10_000;

pub struct Departure {
    pub history: Arc<History>,
    pub kind: Kind,
    pub namespace: String,
    pub name: String,
    pub uid: String,
}

pub struct Departures {
    pub sender: mpsc::Sender<Departure>,
    receiver: Mutex<mpsc::Receiver<Departure>>,
}

impl Default for Departures {
    fn default() -> Self {
        let (sender, receiver) = mpsc::channel(MAX_WAITING);
        Self { sender, receiver: receiver.into() }
    }
}

/// Asks after one object at a time, by a list, which needs no further right. Runs until
/// it is dropped.
pub async fn look_into(context: Arc<Context>) {
    let mut departures = context.departures.receiver.lock().await;
    while let Some(Departure { history, kind, namespace, name, uid }) =
        departures.recv().await
    {
        let within = if kind.namespaced {
            Within::Namespace(namespace.clone())
        } else {
            Within::Cluster
        };
        let selector = format!("metadata.name={name}");
        let query = form_urlencoded::Serializer::new(String::new())
            .append_pair("fieldSelector", &selector)
            .finish();
        match context
            .client
            .read::<Value>(&format!("{}?{query}", kind.path(&within)))
            .await
        {
            Ok(list) if list["items"][0]["metadata"]["uid"] == uid.as_str() => {}
            Ok(_) => {
                history.confirm_deletion(&namespace, &uid);
                history.write(&mut *context.registry.write().await, &context.registry);
            }
            Err(error) if context.status.counters(&kind).is_time_to_log("departure") => {
                tracing::warn!(
                    "cannot tell whether {} {name:?} was deleted, so it is not counted: {error}",
                    kind.gvk
                );
            }
            Err(_) => {}
        }
    }
}
