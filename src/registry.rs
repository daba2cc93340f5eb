//! Rows in, bytes out. Knows no Kubernetes and no HTTP.
//!
//! Writers take turns at the [`Store`] and only mark what changed. Publishing compresses the marked
//! segments and swaps in a new [`Snapshot`], which shows the store as it was at one instant. A response
//! streams from an immutable snapshot, and no lock is held while it does.

mod body;
mod column;
mod deflate;
mod repeats;
mod snapshot;
mod store;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use arc_swap::ArcSwap;
use tokio::sync::{Mutex, MutexGuard};

pub use body::{Body, Encoding};
pub use deflate::Run;
pub use snapshot::Snapshot;
pub use store::{Store, TableId};
pub use table::Put;

/// How long a scrape waits for changes to be published before it takes the latest snapshot.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Registry {
    store: Mutex<Store>,
    /// Counts turns at the store. A snapshot records the count that it covers.
    writes: AtomicU64,
    snapshot: ArcSwap<Snapshot>,
}

impl Registry {
    /// Waits for a turn at the store. All that is done in one turn shows at once.
    pub async fn write(&self) -> MutexGuard<'_, Store> {
        let store = self.store.lock().await;
        self.writes.fetch_add(1, Ordering::SeqCst);
        store
    }

    /// Returns once every write so far is in the snapshot. Concurrent callers share the work, and it is
    /// finished even if they all stop waiting.
    pub async fn publish(self: &Arc<Self>) {
        let wanted = self.writes.load(Ordering::SeqCst);
        if self.snapshot.load().writes >= wanted {
            return;
        }
        let this = self.clone();
        let task = tokio::spawn(async move {
            let mut store = this.store.lock().await;
            if this.snapshot.load().writes < wanted {
                let snapshot = store.snapshot(this.writes.load(Ordering::SeqCst)).await;
                this.snapshot.store(Arc::new(snapshot));
            }
        });
        let _ = task.await;
    }

    /// The snapshot for a scrape, and whether it is late: it lacks a write from before the call.
    pub async fn fresh(self: &Arc<Self>) -> (Arc<Snapshot>, bool) {
        let wanted = self.writes.load(Ordering::SeqCst);
        let _ = tokio::time::timeout(PATIENCE, self.publish()).await;
        let snapshot = self.snapshot.load_full();
        let late = snapshot.writes < wanted;
        (snapshot, late)
    }
}

/// Lets other tasks run after about a millisecond of work, measured in bytes of text.
#[derive(Default)]
struct Pace(usize);

impl Pace {
    async fn spend(&mut self, bytes: usize) {
        self.0 += bytes + 16;
        if self.0 > 256 << 10 {
            self.0 = 0;
            tokio::task::yield_now().await;
        }
    }
}
