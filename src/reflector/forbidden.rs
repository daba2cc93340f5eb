//! Logs the forbidden kinds that patterns match in one line, since there may be hundreds.

use std::collections::BTreeSet;
use std::time::Duration;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{Instant, timeout};

/// A line is written once no kind has been added for this long, or at the latest after
/// the other.
const SETTLE: Duration = Duration::from_secs(2);
const LATEST: Duration = Duration::from_secs(30);

const MAX_NAMED: usize = 10;

pub struct Forbidden(UnboundedSender<String>);

impl Forbidden {
    /// Starts the task that writes the lines, which ends when this is dropped.
    pub fn start() -> Self {
        let (sender, receiver) = unbounded_channel();
        tokio::spawn(log(receiver));
        Self(sender)
    }

    pub fn add(&self, resource: String) {
        let _ = self.0.send(resource);
    }
}

async fn log(mut added: UnboundedReceiver<String>) {
    while let Some(first) = added.recv().await {
        let (start, mut resources) = (Instant::now(), BTreeSet::from([first]));
        while start.elapsed() < LATEST
            && let Ok(Some(next)) = timeout(SETTLE, added.recv()).await
        {
            resources.insert(next);
        }
        let mut named =
            Vec::from_iter(resources.iter().take(MAX_NAMED).cloned()).join(", ");
        if resources.len() > MAX_NAMED {
            named += &format!(" and {} more", resources.len() - MAX_NAMED);
        }
        tracing::warn!(
            "cannot list and watch {named}, which a pattern matches: forbidden; `cr-state-metrics rbac` \
             prints the rights that are missing, and --exclude-gvk leaves kinds out"
        );
    }
}
