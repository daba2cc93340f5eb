//! The consumer by which one watch tells its kind's history what it sees.
//!
//! A watch with selectors sends the same event for a deleted object as for one that no
//! longer matches. Such a deletion is counted only once the API server has confirmed it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};

use tokio::sync::mpsc;

use super::last_seen::{Departure, Sighting, View};
use super::record::Happening;
use super::{History, now};
use crate::cluster::Shard;
use crate::consumer::{Consumer, Seen};
use crate::health::Progress;
use crate::kind::{Kind, Within};
use crate::reflector::{Change, ListWatch, Query};
use crate::registry::{Registry, Store, Swap};
use crate::rules::Metrics;
use crate::series::Key;
use crate::turns::lock;

/// Past this many that wait for their turn, a doubt is dropped, and so not counted.
const MAX_DOUBTS: usize = 10_000;

/// For this many seconds after the shards have changed, another pod may not have noticed,
/// and may still count the same objects.
const HANDOVER: f64 = 30.0;

pub struct Recorder {
    history: Arc<Mutex<History>>,
    kind: Kind,
    view: View,
}

/// An object that has left a watch with selectors.
pub struct Doubt {
    history: Arc<Mutex<History>>,
    kind: Kind,
    key: Key,
    uid: String,
}

impl Recorder {
    /// For the watch of `query`, whose verdicts follow the rules in `metrics`. `shard` is given
    /// if it follows the StatefulSet.
    pub fn new(
        history: Arc<Mutex<History>>,
        query: &Query,
        metrics: &Metrics,
        shard: Option<Shard>,
    ) -> Self {
        if std::mem::replace(&mut lock(&history).shard, shard) != shard {
            lock(&history).counts.silent_until = now() + HANDOVER;
        }
        // What happened to an object while another shard had it has been counted there.
        let mut judge = DefaultHasher::new();
        (metrics.health_rules(), &metrics.ignore, shard).hash(&mut judge);
        lock(&history).recorders += 1;
        let view = View {
            id: lock(&history).recorders,
            namespace: query.within.namespace().map(String::from),
            is_selective: query.is_selective(),
            judge: judge.finish() as u16,
            since: now() as u32,
            list: 0,
        };
        Self { history, kind: query.kind.clone(), view }
    }
}

impl Consumer for Recorder {
    fn needs_a_current_list(&self) -> bool {
        true
    }

    fn begin_list(&mut self, store: &mut Store) {
        lock(&self.history).write(store);
        self.view.list = self.view.list.wrapping_add(1);
    }

    fn see(&mut self, seen: &Seen) {
        let object = seen.change.object();
        let [namespace, name, uid] =
            ["namespace", "name", "uid"].map(|it| object.meta(it));
        let version = object.meta("resourceVersion").parse().unwrap_or_default();
        let state = Progress::of(object, seen.health());
        let sighting = Sighting { namespace, uid, version, state };
        let History { last_seen, counts, doubts, is_off: false, .. } =
            &mut *lock(&self.history)
        else {
            return;
        };
        let (object, now) = ((namespace, name, last_seen.id_of(uid)), now());
        if !matches!(seen.change, Change::Delete(_)) {
            for happening in last_seen.see(&self.view, &sighting, seen.via, now) {
                counts.add(object, happening, now);
            }
            return;
        }
        match last_seen.lose(&self.view, &sighting, now) {
            Departure::Nothing => {}
            Departure::Deleted => counts.add(object, Happening::Deleted, now),
            Departure::InDoubt => {
                let (history, kind) = (self.history.clone(), self.kind.clone());
                let _ = doubts.try_send(Doubt {
                    history,
                    kind,
                    key: seen.key.clone(),
                    uid: uid.into(),
                });
            }
        }
    }

    fn flush(&mut self, store: &mut Store) {
        lock(&self.history).write(store);
    }

    fn end_list(&mut self, _: u16, store: &mut Store, _: &mut Vec<Swap>) {
        let mut history = lock(&self.history);
        for (namespace, id) in history.last_seen.sweep(&self.view, now()) {
            history.counts.add((&namespace, "", id), Happening::Deleted, now());
        }
        history.write(store);
    }

    fn clear(&mut self, _: &mut Store) {
        lock(&self.history).last_seen.abandon(&self.view, now());
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        lock(&self.history).last_seen.abandon(&self.view, now());
    }
}

/// Starts the task that asks after one object at a time, by a list, which needs no
/// further right.
pub fn resolve_doubts(
    api: Arc<ListWatch>,
    registry: Arc<Registry>,
) -> mpsc::Sender<Doubt> {
    let (sender, mut doubts) = mpsc::channel(MAX_DOUBTS);
    tokio::spawn(async move {
        while let Some(Doubt { history, kind, key, uid }) = doubts.recv().await {
            let (namespace, name) = (key.namespace(), key.name());
            let query = form_urlencoded::Serializer::new(String::new())
                .append_pair("fieldSelector", &format!("metadata.name={name}"))
                .finish();
            let uri = format!("{}?{query}", kind.path(&Within::of(namespace)));
            match api.client.read::<serde_json::Value>(&uri).await {
                Ok(list) if list["items"][0]["metadata"]["uid"] == uid.as_str() => {}
                Ok(_) => {
                    let mut store = registry.write().await;
                    let mut history = lock(&history);
                    let id = history.last_seen.id_of(&uid);
                    if history.last_seen.confirm_deletion(namespace, id) {
                        history.counts.add(
                            (namespace, "", id),
                            Happening::Deleted,
                            now(),
                        );
                    }
                    history.write(&mut store);
                }
                Err(error) if api.status.counters(&kind).is_time_to_log("departure") => {
                    tracing::warn!(
                        "cannot tell whether {} {name:?} was deleted, so it is not counted: {error}",
                        kind.gvk
                    );
                }
                Err(_) => {}
            }
        }
    });
    sender
}
