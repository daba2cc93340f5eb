//! The one list of its namespace that fills a new guest.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::AbortHandle;
use tokio::time::sleep;

use super::destination::Destination;
use super::guest::Guest;
use super::intake::Intake;
use super::list_queue::{Lane, Progress};
use super::listing::Listing;
use super::query::Query;
use super::settings::Strategy;
use super::sink::{Cause, Change, Sink};
use crate::api::{Backoff, jittered};
use crate::kind::Within;
use crate::object::Projection;
use crate::registry::ListMark;
use crate::series::{Key, Row};
use crate::status::Watches;
use crate::turns::TimeShare;

const MAX_WAIT: Duration = Duration::from_secs(60);

/// `list` is the number of the host's last list.
pub fn start(
    host: &Arc<Destination>,
    namespace: &str,
    guest: Arc<Guest>,
    list: u16,
) -> AbortHandle {
    let query = Query::of(&host.kind, &host.recipe, &Within::Namespace(namespace.into()));
    let sighting = ListMark { list, staged: false };
    let sink = Filler {
        host: host.clone(),
        guest,
        sighting,
        projection: Projection::identity(),
        batch: Vec::new(),
    };
    tokio::spawn(Box::pin(run(query, sink))).abort_handle()
}

async fn run(query: Query, sink: Filler) {
    let (host, guest, list) = (sink.host.clone(), sink.guest.clone(), sink.sighting.list);
    let context = &*host.context;
    // It is no watch, so its report is nobody's to see.
    let report = Arc::new(Watches::default()).add(query.report());
    let mut intake =
        Intake::new(query, sink, host.troubles.counters.clone(), report.into());
    let mut backoff = Backoff::default();
    loop {
        let place = context.lists.enter(&host.kind.gvk.group, Lane::Slow).await;
        let listing = Listing {
            context,
            intake: &mut intake,
            cause: Cause::Relist,
            progress: &Progress::default(),
        };
        // Only a consistent list is sure to be no older than the host's watch.
        let Err(error) = listing.run(Strategy::Pages, "").await else { break };
        drop(place);
        guest
            .troubles
            .note(0, || format!("objects could not be listed at once: {error}"));
        sleep(jittered(backoff.next(MAX_WAIT))).await;
    }
    intake.flush().await;

    let namespace = intake.query.within.namespace().unwrap_or_default();
    let mut store = context.registry.write_owned().await;
    let mut swaps = Vec::new();
    store.end_list(guest.table, Some(namespace), list);
    if let Some(mut guests) = host.guests() {
        guests.end_own_list(namespace, &mut swaps);
    }
    // In a task of its own, since this one has just been aborted.
    tokio::spawn(async move { store.apply(&swaps).await });
}

struct Filler {
    host: Arc<Destination>,
    guest: Arc<Guest>,
    sighting: ListMark,
    projection: Projection,
    batch: Vec<(Key, Row)>,
}

impl Sink for Filler {
    fn projection(&self) -> &Projection {
        &self.projection
    }

    fn apply(&mut self, change: Change<'_>, _: Cause) {
        if self.host.recipe.shard.owns(change.object().meta("uid")) {
            self.batch
                .extend(self.guest.row(&change).map(|row| (change.object().key(), row)));
        }
    }

    async fn flush(&mut self, _: &mut TimeShare) {
        let mut store = self.host.context.registry.write().await;
        let Some(guests) = self.host.guests() else { return };
        for (key, row) in self.batch.drain(..).filter(|(key, _)| !guests.is_touched(key))
        {
            store.put(self.guest.table, &key, row, self.sighting);
        }
    }
}
