//! All that the two ports serve from, and what guards them.

use std::sync::{Arc, Mutex, OnceLock};

use arc_swap::ArcSwapOption;

use super::auth::Auth;
use super::peers::Timeouts;
use super::tls::Tls;
use crate::api::Alarm;
use crate::problems::Problems;
use crate::registry::{Registry, Run, Shortfall};
use crate::series::Format;
use crate::status::Status;
use crate::telemetry;
use crate::telemetry::Telemetry;
use crate::turns::TimeShare;

#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub timeouts: Timeouts,
    /// For each port.
    pub max_connections: usize,
    pub needs_tls: bool,
    pub needs_auth: bool,
}

#[derive(Default)]
pub struct Server {
    pub registry: Arc<Registry>,
    pub problems: Arc<Problems>,
    pub status: Arc<Status>,
    pub telemetry: Arc<Telemetry>,
    pub(super) settings: Settings,
    pub(super) endings: Endings,
    /// All responses count as one piece of work, so that a crowd of them cannot crowd out
    /// a watch.
    pub(super) responses: Arc<Mutex<TimeShare>>,
    /// That of the client which the watches use.
    pub(super) alarm: OnceLock<Alarm>,
    tls: OnceLock<Tls>,
    auth: OnceLock<Auth>,
}

impl Server {
    /// It serves no metrics until it has been given the guards that the settings call
    /// for.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn use_alarm(&self, alarm: Alarm) {
        self.alarm.get_or_init(|| alarm);
    }

    pub fn use_tls(&self, tls: Tls) {
        self.tls.get_or_init(|| tls);
    }

    /// It has no effect unless the settings call for tokens.
    pub fn use_auth(&self, auth: Auth) {
        if self.settings.needs_auth {
            self.auth.get_or_init(|| auth);
        }
    }

    pub(super) fn tls(&self) -> Option<&Tls> {
        self.tls.get()
    }

    pub(super) fn auth(&self) -> Option<&Auth> {
        self.auth.get()
    }

    /// Whether it has all the guards that the settings call for.
    pub(super) fn is_guarded(&self) -> bool {
        self.settings.needs_tls == self.tls().is_some()
            && self.settings.needs_auth == self.auth().is_some()
    }
}

/// For each format, the compressed end of a response, and the version of the watches that
/// it tells of.
#[derive(Default)]
pub(super) struct Endings([ArcSwapOption<(u64, Arc<Run>)>; 2]);

impl Endings {
    pub fn get(
        &self,
        status: &Status,
        format: Format,
        late: bool,
        shortfall: &Shortfall,
    ) -> Arc<Run> {
        let build = || {
            Arc::new(Run::from_text(&telemetry::watch_up(
                status,
                late,
                shortfall,
                format == Format::OpenMetrics,
            )))
        };
        if late || shortfall.needed > 0 {
            return build();
        }
        let (cache, version) = (&self.0[format as usize], status.watches.version());
        if let Some(known) = cache.load().as_ref().filter(|known| known.0 == version) {
            return known.1.clone();
        }
        let run = build();
        cache.store(Some(Arc::new((version, run.clone()))));
        run
    }
}
