//! The sink that turns one watch's objects into rows of its kind's table.

use std::sync::Arc;
use std::time::Instant;

use super::load::Pace;
use super::reflector::Sink;
use super::{Context, Shard};
use crate::kind::Gvk;
use crate::registry::{Put, TableId};
use crate::rules::{Problem, Projection, Rules, Value};
use crate::series::{Key, Row};
use crate::status::{Counters, Reason};

/// What all the watches of a table share.
pub struct Feed {
    pub context: Arc<Context>,
    pub gvk: Gvk,
    pub rules: Rules,
    pub table: TableId,
    pub shard: Shard,
    pub counters: Arc<Counters>,
}

pub struct Rows {
    feed: Arc<Feed>,
    namespace: Option<String>,
    /// The rows of a first list, kept out of the table until it is whole. A relist updates in place.
    staged: Option<Vec<(Key, Row)>>,
    pass: u32,
    objects: usize,
    pace: Pace,
}

impl Rows {
    pub fn new(feed: Arc<Feed>, namespace: &str) -> Self {
        let namespace = (!namespace.is_empty()).then(|| namespace.into());
        Self { feed, namespace, staged: Some(Vec::new()), pass: 0, objects: 0, pace: Pace::default() }
    }

    fn count(&mut self, put: Put) {
        self.objects += usize::from(put.added);
        if put.withheld && self.feed.counters.trouble(Reason::SeriesLimit, "", 1) {
            let kind = &self.feed.gvk;
            tracing::warn!(
                "{kind} has reached --max-series; further objects are left out until there is room"
            );
        }
    }
}

impl Feed {
    fn report(&self, object: &Value, problem: &Problem) {
        let (due, quiet) = match *problem {
            Problem::Value { family, quiet, .. } => (self.counters.trouble(Reason::Value, family, 1), quiet),
            Problem::Repeats { family, count } => {
                (self.counters.trouble(Reason::RepeatedSeries, family, count), false)
            }
            Problem::Refused(refusal) => {
                (self.counters.trouble(Reason::ObjectLimit, &refusal.to_string(), 1), false)
            }
        };
        match (due, quiet) {
            (true, false) => tracing::warn!("{} {:?}: {problem}", self.gvk, object.display_name()),
            (true, true) => tracing::debug!("{} {:?}: {problem}", self.gvk, object.display_name()),
            (false, _) => {}
        }
    }
}

impl Sink for Rows {
    fn projection(&self) -> &Projection {
        self.feed.rules.projection()
    }

    fn begin(&mut self) {
        self.pass = self.pass.wrapping_add(1);
        self.staged.iter_mut().for_each(Vec::clear);
    }

    async fn put(&mut self, mut object: Value<'_>) {
        let feed = &*self.feed;
        if !feed.shard.owns(object.meta("uid")) {
            return;
        }
        let start = Instant::now();
        feed.rules.complete(&mut object);
        let row = feed.rules.evaluate(&object, &mut |problem| feed.report(&object, &problem));
        self.pace.worked_since(start).await;
        if let Some(staged) = &mut self.staged {
            return staged.push((object.key(), row));
        }
        let put = feed
            .context
            .registry
            .write()
            .await
            .table(feed.table)
            .map(|t| t.put(object.key(), row, self.pass));
        self.count(put.unwrap_or_default());
    }

    async fn remove(&mut self, object: &Value<'_>) {
        let mut store = self.feed.context.registry.write().await;
        self.objects -=
            usize::from(store.table(self.feed.table).is_some_and(|table| table.remove(&object.key())));
    }

    async fn commit(&mut self) {
        let feed = self.feed.clone();
        if let Some(table) = feed.context.registry.write().await.table(feed.table) {
            for (key, row) in self.staged.take().unwrap_or_default() {
                self.count(table.put(key, row, self.pass));
            }
            self.objects -= table.sweep(self.namespace.as_deref(), Some(self.pass));
        }
        feed.context.registry.publish().await;
    }

    async fn clear(&mut self) {
        if self.staged.replace(Vec::new()).is_none()
            && let Some(table) = self.feed.context.registry.write().await.table(self.feed.table)
        {
            self.objects -= table.sweep(self.namespace.as_deref(), None);
        }
    }

    fn objects(&self) -> usize {
        self.objects
    }
}
