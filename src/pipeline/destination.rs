//! What all the watches of a table share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use super::Context;
use super::guests::Guests;
use super::plan::Recipe;
use crate::history::Opened;
use crate::kind::{Gvk, Kind};
use crate::object::Value;
use crate::registry::{Limit, Owner, TableId};
use crate::rules::{Omission, Rules};
use crate::series::Key;
use crate::status::{Counters, Reason};

pub struct Destination {
    pub context: Arc<Context>,
    pub kind: Kind,
    /// Set with `--history`.
    pub history: Option<Opened>,
    pub table: TableId,
    pub rules: Rules,
    pub recipe: Arc<Recipe>,
    /// Set if teams may see its objects.
    pub guests: Option<Box<Mutex<Guests>>>,
    pub troubles: Arc<Troubles>,
}

/// Counts and logs what is left out of a table.
pub struct Troubles {
    gvk: Gvk,
    pub counters: Arc<Counters>,
    pub room_again: Notify,
}

impl Destination {
    /// Whether nothing else of its objects is read, or can be by a team that comes later.
    pub fn reads_only_metadata(&self) -> bool {
        self.guests.is_none() && self.rules.projection().keeps_only("metadata")
    }

    pub fn guests(&self) -> Option<MutexGuard<'_, Guests>> {
        Some(self.guests.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Troubles {
    pub fn new(gvk: Gvk, counters: Arc<Counters>) -> Self {
        Self { gvk, counters, room_again: Notify::new() }
    }

    pub fn report(&self, object: &Value, omission: &Omission) {
        let is_due = match *omission {
            Omission::Value { family, .. } => {
                self.counters.trouble(Reason::Value, family, 1)
            }
            Omission::Repeats { family, count } => {
                self.counters.trouble(Reason::RepeatedSeries, family, count)
            }
            Omission::Refused(refusal) => {
                self.counters.trouble(Reason::ObjectLimit, &refusal.to_string(), 1)
            }
        };
        if !is_due {
            return;
        }
        let message = format!("{} {:?}: {omission}", self.gvk, object.display_name());
        match omission {
            Omission::Value { quiet: true, .. } => tracing::debug!("{message}"),
            _ => tracing::warn!("{message}"),
        }
    }
}

impl Owner for Troubles {
    fn left_out(&self, key: &Key, limit: Limit) {
        let (reason, what) = match limit {
            Limit::Series | Limit::Quota => {
                (Reason::SeriesLimit, "has reached --max-series")
            }
            Limit::Memory => (
                Reason::MemoryBudget,
                "takes the most of --memory-budget, which is used up",
            ),
        };
        if self.counters.trouble(reason, "", 1) {
            let (gvk, name) = (&self.gvk, key.to_string());
            tracing::warn!(
                "{gvk} {what}; {name:?} and further objects are left out until there is room"
            );
        }
    }

    fn has_room_again(&self) {
        self.room_again.notify_waiters();
    }
}
