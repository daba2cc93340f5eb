//! One team's table for one kind. It has no watch of its own: it is a guest of the
//! platform's.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::sink::Change;
use crate::kind::Kind;
use crate::registry::{Limit, Owner, Store, TableId};
use crate::rules::{Compiler, Metrics, Omission, Rules};
use crate::series::{Key, Row};
use crate::teams::Team;

/// The least time between two lists that bring back objects which a limit left out.
const REFILL_WAIT: Duration = Duration::from_secs(30);

/// What a team wants of a kind.
#[derive(PartialEq)]
pub struct Wish {
    pub metrics: Metrics,
    pub helps: BTreeMap<String, String>,
}

pub struct Guest {
    pub table: TableId,
    pub wish: Wish,
    rules: Rules,
    pub troubles: Arc<Troubles>,
}

/// What is left out of a guest's table. The team learns of it from its sets' status.
pub struct Troubles {
    team: Arc<Team>,
    kind: String,
    since: Instant,
    /// The first of a value, and the first of a limit.
    first: [OnceLock<String>; 2],
    wants_refill: AtomicBool,
}

impl Guest {
    /// Its table is hidden and empty.
    pub fn new(
        kind: &Kind,
        wish: Wish,
        team: Arc<Team>,
        compiler: &mut Compiler,
        store: &mut Store,
    ) -> Self {
        let rules =
            compiler.compile_for_team(kind, &wish.metrics, &team.namespace, &wish.helps);
        let (first, wants_refill) = Default::default();
        let troubles = Arc::new(Troubles {
            team,
            kind: kind.gvk.kind.clone(),
            since: Instant::now(),
            first,
            wants_refill,
        });
        Self {
            table: store.create(rules.layout().clone(), None, troubles.clone()),
            wish,
            rules,
            troubles,
        }
    }

    /// The row that a change leaves, or `None` if the object is gone.
    pub fn row(&self, change: &Change) -> Option<Row> {
        let (key, json) = match change {
            Change::Delete(_) => return None,
            Change::Unreadable(_) => return Some(Row::refused()),
            Change::Put(object, json) => (object.key(), *json),
        };
        let team = &self.troubles.team;
        if !team.has_steps() {
            self.troubles.note(1, || {
                format!("{key} is left out for now: the namespace has used up its steps")
            });
            self.troubles.has_room_again();
            return Some(Row::refused());
        }
        let Ok(object) = self.rules.projection().parse(json) else {
            return Some(Row::refused());
        };
        let (row, _) = self.rules.evaluate(&object, &mut |omission| {
            let is_of_a_limit = matches!(omission, Omission::Refused(_));
            self.troubles.note(is_of_a_limit.into(), || {
                format!("{key}: {}", omission.without_flags())
            });
        });
        team.spend(json.len() / 64 + self.rules.last_cost(&row));
        Some(row)
    }

    /// Whether it is time to list again for the objects that it lacks.
    pub fn is_due_for_refill(&self) -> bool {
        self.troubles.wants_refill.load(Ordering::Relaxed)
            && self.troubles.since.elapsed() >= REFILL_WAIT
    }
}

impl Troubles {
    pub fn messages(&self) -> impl Iterator<Item = String> {
        self.first
            .iter()
            .filter_map(OnceLock::get)
            .map(|message| format!("{} {message}", self.kind))
    }

    pub fn note(&self, at: usize, message: impl FnOnce() -> String) {
        self.first[at].get_or_init(|| {
            self.team.ask_for_a_turn();
            message()
        });
    }
}

impl Owner for Troubles {
    fn left_out(&self, key: &Key, limit: Limit) {
        let why = match limit {
            Limit::Series | Limit::Quota => {
                "the namespace has reached its limit on series or bytes"
            }
            Limit::Memory => "the exporter has used up its memory budget",
        };
        self.note(1, || format!("{key} and further objects are left out: {why}"));
    }

    fn has_room_again(&self) {
        if !self.wants_refill.swap(true, Ordering::Relaxed) {
            let (team, wait) =
                (self.team.clone(), REFILL_WAIT.saturating_sub(self.since.elapsed()));
            tokio::spawn(async move {
                sleep(wait).await;
                team.ask_for_a_turn();
            });
        }
    }
}
