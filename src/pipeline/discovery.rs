//! Polls the API server for its kinds. A failed call changes nothing.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use super::Context;
use crate::api::{Backoff, Client, Error, jittered};
use crate::cluster::Catalog;
use crate::status::Reason;

pub const INTERVAL: Duration = Duration::from_secs(4);

/// An API server that stays unready, or will not say, is believed after this long.
const UNREADY_LIMIT: Duration = Duration::from_secs(20);

/// Sends each new catalog.
pub async fn follow(context: Arc<Context>, to: watch::Sender<Option<Arc<Catalog>>>) {
    let mut etag = String::new();
    let mut backoff = Backoff::default();
    let mut logged = None;
    let mut unready_since = None;
    loop {
        let is_first = to.borrow().is_none();
        let fetch = async {
            if is_first {
                has_started(&context.client, &mut unready_since).await?;
            }
            Catalog::fetch(&context.client, &etag).await
        };
        match fetch.await {
            Ok(fetched) => {
                context.status.contact.beat();
                if let Some((catalog, new_etag)) = fetched {
                    etag = new_etag;
                    to.send_replace(Some(Arc::new(catalog)));
                }
                backoff = Backoff::default();
                logged = None;
                sleep(INTERVAL).await;
            }
            Err(error) => {
                context.telemetry.discovery_errors.inc();
                let message = format!("cannot discover the API server's kinds: {error}");
                if logged.replace(error.reason) != Some(error.reason) {
                    tracing::warn!("{message}");
                }
                context.status.notes().obstacle = Some(message);
                sleep(jittered(backoff.next(INTERVAL * 2))).await;
            }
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
