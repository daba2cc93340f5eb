//! Follows the config's files. They are compared by content, which covers every way of
//! replacing a file, a ConfigMap's symlink swap too. A bad config never replaces a good
//! one.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::signal::unix::Signal;
use tokio::sync::watch::Sender;
use tokio::time::sleep;

use super::stay_up;
use crate::cli::{self, WatchFlags};
use crate::commands::Error;
use crate::config::{Config, Invalid, Sources, Text};
use crate::pipeline::Plan;
use crate::register::OwnNamespace;
use crate::status::Status;

const INTERVAL: Duration = Duration::from_secs(2);

/// How long a change must stand. A file that is being written may be valid before it is
/// whole.
const SETTLE: Duration = Duration::from_millis(300);

/// Why the config in use stays.
#[derive(Debug, thiserror::Error)]
enum ReloadError {
    #[error(transparent)]
    Config(#[from] Invalid),
    #[error(transparent)]
    Flags(#[from] cli::Error),
    #[error("its files are gone or empty")]
    Gone,
}

pub struct Reloader {
    pub sources: Sources,
    pub flags: WatchFlags,
    pub own_namespace: Option<OwnNamespace>,
    pub plans: Sender<Plan>,
    pub status: Arc<Status>,
}

/// A valid config.
pub struct Loaded {
    pub texts: Vec<Text>,
    pub config: Config,
    pub plan: Plan,
}

impl Loaded {
    /// Reads the config, and plans its watches.
    pub fn from(sources: &Sources, flags: &WatchFlags) -> Result<Self, Error> {
        let texts = sources.read()?;
        let config = sources.parse(&texts)?;
        let plan = flags.plan(&config)?;
        Ok(Self { texts, config, plan })
    }
}

/// The config to start with: `first`, or else the first that is valid once the files have
/// changed.
pub async fn first_good(
    first: Result<Loaded, Error>,
    sources: &Sources,
    flags: &WatchFlags,
    status: &Status,
) -> Loaded {
    let note = |loaded: Result<Loaded, Error>| {
        status.notes().config_error = loaded.as_ref().err().map(ToString::to_string);
        loaded
    };
    let again = async || {
        if !sources.can_be_read_again() {
            std::future::pending::<()>().await;
        }
        note(Loaded::from(sources, flags))
    };
    stay_up::until_mended(status, note(first), again).await
}

/// Records a config as the one in use, and logs its warnings.
pub fn accept(config: &Config, status: &Status) {
    for warning in &config.warnings {
        tracing::warn!("{warning}");
    }
    let mut notes = status.notes();
    notes.config_warnings = config.warnings.iter().map(ToString::to_string).collect();
    notes.config_loaded = Some(SystemTime::now());
    notes.config_error = None;
}

impl Reloader {
    /// `texts` are those in use.
    pub async fn run(self, texts: Vec<Text>, mut hangup: Signal) {
        let hasher = RandomState::new();
        let mut had_files = self.has_files(&texts);
        let mut known = hasher.hash_one(Ok::<_, Invalid>(texts));
        loop {
            let asked = tokio::select! {
                Some(()) = hangup.recv() => true,
                () = sleep(INTERVAL) => false,
            };
            if !self.sources.can_be_read_again() {
                continue;
            }
            let seen = hasher.hash_one(self.sources.read());
            if asked || seen != known {
                // Whoever sends the signal has finished writing.
                sleep(if asked { Duration::ZERO } else { SETTLE }).await;
                let read = self.sources.read();
                if hasher.hash_one(&read) == seen {
                    known = seen;
                    if let Err(why) = self.reload(read, &mut had_files) {
                        tracing::error!("keeping the last good config: {why:#}");
                        self.status.notes().config_error = Some(why.to_string());
                    }
                }
            }
        }
    }

    /// Texts from flags come last.
    fn has_files(&self, texts: &[Text]) -> bool {
        let mut files = texts.iter().rev().skip(self.sources.inline.len());
        files.any(|text| !text.content.trim().is_empty())
    }

    fn reload(
        &self,
        read: Result<Vec<Text>, Invalid>,
        had_files: &mut bool,
    ) -> Result<(), ReloadError> {
        let texts = read?;
        if *had_files && !self.has_files(&texts) {
            return Err(ReloadError::Gone);
        }
        let config = self.sources.parse(&texts)?;
        let plan = self.flags.plan(&config)?;
        *had_files = self.has_files(&texts);
        let mode = self.flags.mode(&plan, self.own_namespace.as_ref());
        tracing::info!(mode, namespaces = %plan.scope, "reloaded the config");
        self.status.notes().mode = mode;
        accept(&config, &self.status);
        self.plans.send_replace(plan);
        Ok(())
    }
}
