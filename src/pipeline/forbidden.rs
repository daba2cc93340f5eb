//! Logs the forbidden kinds that patterns match in one line, since there may be hundreds.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, timeout};

/// A line is written once no kind has been added for this long, or at the latest after
/// the other.
const SETTLE: Duration = Duration::from_secs(2);
const LATEST: Duration = Duration::from_secs(30);

const MAX_NAMED: usize = 10;

#[derive(Default)]
pub struct Forbidden {
    /// The resources that are not logged yet.
    resources: Mutex<BTreeSet<String>>,
    added: Notify,
}

impl Forbidden {
    pub fn add(&self, resource: String) {
        self.resources.lock().unwrap_or_else(PoisonError::into_inner).insert(resource);
        self.added.notify_one();
    }

    /// Runs until it is dropped.
    pub async fn log(&self) {
        loop {
            self.added.notified().await;
            let start = Instant::now();
            while start.elapsed() < LATEST
                && timeout(SETTLE, self.added.notified()).await.is_ok()
            {}

            let resources = std::mem::take(
                &mut *self.resources.lock().unwrap_or_else(PoisonError::into_inner),
            );
            let mut named =
                resources.iter().take(MAX_NAMED).cloned().collect::<Vec<_>>().join(", ");
            if resources.len() > MAX_NAMED {
                named += &format!(" and {} more", resources.len() - MAX_NAMED);
            }
            if !named.is_empty() {
                tracing::warn!(
                    "cannot list and watch {named}, which a pattern matches: forbidden; `cr-state-metrics rbac` \
                     prints the rights that are missing, and --exclude-gvk leaves kinds out"
                );
            }
        }
    }
}
