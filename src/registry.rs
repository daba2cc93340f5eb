//! Rows in, bytes out. Knows no Kubernetes and no HTTP.
//!
//! Writers take turns at the [`Store`], and only note which text is out of date.
//! Publishing compresses that text again and swaps in a new [`Snapshot`], which shows the
//! store as it was at one instant. A response streams from an immutable snapshot, and no
//! lock is held while it does.

mod aggregate;
mod counted;
mod entry;
mod inventory;
mod limits;
mod memberships;
mod scrapers;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use arc_swap::ArcSwap;
use tokio::sync::{Mutex, MutexGuard, OwnedMutexGuard};
use tokio::time::{Instant, sleep_until, timeout};

pub use entry::{Cut, Mark};
pub use inventory::{Inventory, Usage};
pub use limits::Quota;
pub use limits::steps::Shortfall;
pub use scrapers::{Scraper, Scrapers};
pub use store::{Store, Swap};
pub use table::{Essentials, Limit, Owner, TableId};
pub use text::body::{Body, Encoding};
pub use text::deflate::Run;
pub use text::snapshot::Snapshot;

/// How long a request waits for the store before it takes the latest that there is.
const PATIENCE: Duration = Duration::from_secs(1);

/// The least time between two publications that no scrape waits for.
const GATHER: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Registry {
    store: Arc<Mutex<Store>>,
    /// Counts turns at the store. A snapshot records the count that it covers.
    writes: AtomicU64,
    snapshot: ArcSwap<Snapshot>,
    inventory: ArcSwap<Inventory>,
    pub scrapers: Scrapers,
}

impl Registry {
    /// Waits for a turn at the store. All that is done in one turn shows at once.
    pub async fn write(&self) -> MutexGuard<'_, Store> {
        let mut store = self.store.lock().await;
        store.turn = self.writes.fetch_add(1, Ordering::SeqCst) + 1;
        store
    }

    /// The same, as a turn that another task can finish.
    pub async fn write_owned(&self) -> OwnedMutexGuard<Store> {
        let mut store = self.store.clone().lock_owned().await;
        store.turn = self.writes.fetch_add(1, Ordering::SeqCst) + 1;
        store
    }

    /// How many turns at the store there have been, with one that is under way.
    fn writes(&self) -> u64 {
        self.writes.load(Ordering::SeqCst)
    }

    /// Waits for a turn at the store that changes nothing, and so leaves the snapshot
    /// current.
    pub async fn read(&self) -> impl Deref<Target = Store> {
        self.store.lock().await
    }

    /// Returns once every write so far is in the snapshot. Concurrent callers share the
    /// work, and it is finished even if they all stop waiting.
    pub async fn publish(self: &Arc<Self>) {
        self.publish_up_to(self.writes()).await;
    }

    /// The same, but soon after another publication it waits a moment for further writes.
    /// A thousand watches that start together then compress the text that they share a
    /// few times, not a thousand.
    pub async fn publish_soon(self: &Arc<Self>) {
        let wanted = self.writes();
        let last = self.snapshot.load().made;
        if let Some(last) = last {
            sleep_until(last + GATHER).await;
        }
        self.publish_up_to(wanted).await;
    }

    async fn publish_up_to(self: &Arc<Self>, wanted: u64) {
        if self.snapshot.load().writes >= wanted {
            return;
        }
        let this = self.clone();
        let task = tokio::spawn(async move {
            let mut store = this.store.lock().await;
            if this.snapshot.load().writes < wanted {
                let chapters = store.compress().await;
                let writes = this.writes();
                this.snapshot.store(Arc::new(Snapshot {
                    writes,
                    made: Some(Instant::now()),
                    chapters,
                    shortfall: store.shortfall(),
                }));
            }
        });
        let _ = task.await;
    }

    /// The snapshot for a scrape, and whether it is late: it lacks a write from before
    /// the call.
    pub async fn fresh(self: &Arc<Self>) -> (Arc<Snapshot>, bool) {
        let wanted = self.writes();
        let _ = timeout(PATIENCE, self.publish()).await;
        let snapshot = self.snapshot.load_full();
        let late = snapshot.writes < wanted;
        (snapshot, late)
    }

    /// What the store holds now or, if it is long busy, what it held when it was last
    /// asked.
    pub async fn inventory(&self) -> Arc<Inventory> {
        if let Ok(store) = timeout(PATIENCE, self.read()).await {
            self.inventory.store(Arc::new(store.inventory()));
        }
        self.inventory.load_full()
    }
}
