//! One team's table for one kind: its rules, its limit on work, and what it leaves out.
//! It has no watch of its own; `tables` feeds it from one of the platform's.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::team::Team;
use crate::kind::Kind;
use crate::reflector::Change;
use crate::registry::{Limit, Owner, Store, TableId};
use crate::rules::{Compiler, Metrics, Omission, Rules};
use crate::series::{Key, Row};

/// The least time between two lists that bring back objects which a limit left out.
const REFILL_WAIT: Duration = Duration::from_secs(30);

/// What a team wants of a kind.
#[derive(PartialEq)]
pub struct Definition {
    pub metrics: Metrics,
    pub helps: BTreeMap<String, String>,
}

pub struct TeamTable {
    pub id: TableId,
    pub definition: Definition,
    rules: Rules,
    pub notices: Arc<Notices>,
}

/// What is left out of a team's table. The team learns of it from its sets' status.
pub struct Notices {
    team: Arc<Team>,
    kind: String,
    since: Instant,
    /// The first of each [`Concern`].
    first: [OnceLock<String>; 2],
    wants_refill: AtomicBool,
}

/// What a notice is about. Only the first of each is kept.
#[derive(Clone, Copy)]
pub enum Concern {
    Value,
    Limit,
}

impl TeamTable {
    /// Its table is hidden and empty.
    pub fn new(
        kind: &Kind,
        definition: Definition,
        team: Arc<Team>,
        compiler: &mut Compiler,
        store: &mut Store,
    ) -> Self {
        let rules = compiler.compile_for_team(
            kind,
            &definition.metrics,
            &team.namespace,
            &definition.helps,
        );
        let (first, wants_refill) = Default::default();
        let notices = Arc::new(Notices {
            team,
            kind: kind.gvk.kind.clone(),
            since: Instant::now(),
            first,
            wants_refill,
        });
        Self {
            id: store.create(rules.layout().clone(), None, notices.clone()),
            definition,
            rules,
            notices,
        }
    }

    /// The row that a change leaves, or `None` if the object is gone.
    pub fn row(&self, change: &Change) -> Option<Row> {
        let (key, json) = match change {
            Change::Delete(_) => return None,
            Change::Unreadable(_) => return Some(Row::refused()),
            Change::Put(object, json) => (object.key(), *json),
        };
        let team = &self.notices.team;
        if !team.has_steps() {
            self.notices.note(Concern::Limit, || {
                format!("{key} is left out for now: the namespace has used up its steps")
            });
            self.notices.has_room_again();
            return Some(Row::refused());
        }
        let Ok(object) = self.rules.projection().parse(json) else {
            return Some(Row::refused());
        };
        let row = self.rules.evaluate(&object, &mut |omission| match omission {
            // Without the advice, since a team cannot change the exporter's flags.
            Omission::Refused(why) => self.notices.note(Concern::Limit, || {
                format!("{key}: all its series are left out: {why}")
            }),
            _ => self.notices.note(Concern::Value, || format!("{key}: {omission}")),
        });
        team.spend(json.len() / 64 + self.rules.last_cost(&row));
        Some(row)
    }

    /// Whether it is time to list again for the objects that it lacks.
    pub fn is_due_for_refill(&self) -> bool {
        self.notices.wants_refill.load(Ordering::Relaxed)
            && self.notices.since.elapsed() >= REFILL_WAIT
    }
}

impl Notices {
    pub fn messages(&self) -> impl Iterator<Item = String> {
        self.first
            .iter()
            .filter_map(OnceLock::get)
            .map(|message| format!("{} {message}", self.kind))
    }

    pub fn note(&self, concern: Concern, message: impl FnOnce() -> String) {
        self.first[concern as usize].get_or_init(|| {
            self.team.ask_for_a_turn();
            message()
        });
    }
}

impl Owner for Notices {
    fn left_out(&self, key: &Key, limit: Limit) {
        let why = match limit {
            Limit::Series | Limit::Quota => {
                "the namespace has reached its limit on series or bytes"
            }
            Limit::Memory => "the exporter has used up its memory budget",
        };
        self.note(Concern::Limit, || {
            format!("{key} and further objects are left out: {why}")
        });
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
