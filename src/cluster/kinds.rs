//! Polls the API server for its kinds, unless the watches would tell of any change that
//! matters. A failed call changes nothing.

use std::sync::Arc;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use super::{Catalog, Facts, INTERVAL};
use crate::api::{Backoff, Client, Error, jittered};
use crate::reflector::ListWatch;
use crate::status::Reason;

/// An API server that stays unready, or will not say, is believed after this long.
const UNREADY_LIMIT: Duration = Duration::from_secs(20);

/// Sends each new catalog.
pub async fn follow(api: Arc<ListWatch>, errors: Counter, to: watch::Sender<Facts>) {
    let mut etag = String::new();
    let mut backoff = Backoff::default();
    let mut logged = None;
    let mut unready_since = None;
    loop {
        let is_first = to.borrow().catalog.is_none();
        let fetch = async {
            if is_first {
                has_started(&api.client, &mut unready_since).await?;
            }
            Catalog::fetch(&api.client, &etag).await
        };
        match fetch.await {
            Ok(fetched) => {
                api.status.contact.beat();
                if let Some((catalog, new_etag)) = fetched {
                    etag = new_etag;
                    to.send_modify(|facts| facts.catalog = Some(Arc::new(catalog)));
                }
                backoff = Backoff::default();
                logged = None;
                next_poll(&api).await;
            }
            Err(error) => {
                errors.inc();
                if error.is_busy() {
                    api.status.contact.beat();
                }
                let message = format!("cannot discover the API server's kinds: {error}");
                if logged.replace(error.reason) != Some(error.reason) {
                    tracing::warn!("{message}");
                }
                api.status.notes().obstacle = Some(message);
                sleep(jittered(backoff.next(INTERVAL * 2))).await;
            }
        }
    }
}

/// Returns when there is a reason to ask again.
async fn next_poll(api: &ListWatch) {
    let mut seeks_kinds = api.status.seeks_kinds.subscribe();
    loop {
        let was_seeking = *seeks_kinds.borrow();
        tokio::select! {
            () = sleep(INTERVAL) => {}
            _ = seeks_kinds.wait_for(|seeks| *seeks), if !was_seeking => return,
        }
        if api.take_news() || !api.watches_suffice() {
            return;
        }
    }
}

/// An API server that is starting answers before it knows its CRDs and roles, which would
/// make our first response an empty 200.
async fn has_started(
    client: &Client,
    unready_since: &mut Option<Instant>,
) -> Result<(), Error> {
    let Err(error) = client.get("/readyz", &[], client.prompt()).await else {
        return Ok(());
    };
    if matches!(error.reason, Reason::Connection | Reason::Timeout) {
        *unready_since = None;
        return Err(error);
    }
    if unready_since.get_or_insert_with(Instant::now).elapsed() > UNREADY_LIMIT {
        return Ok(());
    }
    Err(Error { message: format!("it does not say that it is ready: {error}"), ..error })
}
