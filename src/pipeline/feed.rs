//! One table in the registry, and the watches that feed it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use tokio::time::Instant;

use super::plan::Spec;
use super::rows::{HistoryOwner, Omissions, Rows, Table};
use super::settings::Settings;
use super::sink::Consumers;
use crate::cluster::Sharding;
use crate::config::{COUNT_FAMILY, HEALTH_FAMILY};
use crate::consumer::Consumer;
use crate::history::{Histories, History, Recorder};
use crate::kind::Within;
use crate::problems::{Problems, Registration, Tracker};
use crate::reflector::{ListWatch, Query, Task};
use crate::registry::{Essentials, Registry, Store, Swap};
use crate::rules::Compiler;
use crate::series::Layout;
use crate::status::{Counters, State, Watch};
use crate::teams::{Source, TeamRows, TeamTables};

/// One turn at the store, in which any number of kinds change, and what it takes to
/// start a feed. The swaps are made together at its end.
pub struct Turn<'t> {
    pub api: &'t Arc<ListWatch>,
    pub registry: &'t Arc<Registry>,
    pub settings: &'t Settings,
    pub histories: Option<&'t Histories>,
    pub problems: &'t Arc<Problems>,
    pub store: &'t mut Store,
    pub compiler: Compiler<'t>,
    pub swaps: Vec<Swap>,
}

pub struct Feed {
    spec: Spec,
    table: Arc<Table>,
    /// Set with `--history`.
    history: Option<Arc<Mutex<History>>>,
    /// Set if teams may see its objects.
    teams: Option<Arc<TeamTables>>,
    /// Unset while a predecessor is served in its place.
    shown: bool,
    /// It may have some that the spec lacks, until another table has taken those
    /// namespaces over.
    watches: BTreeMap<Within, (Task, Option<Arc<Registration>>)>,
}

impl Feed {
    /// Creates the table and starts its watches.
    pub fn start(turn: &mut Turn, spec: Spec, shown: bool) -> Self {
        let Spec { kind, recipe, .. } = &spec;
        let Turn { api, registry, settings, .. } = *turn;
        let rules = Arc::new(turn.compiler.compile(kind, &recipe.metrics));
        let omissions =
            Arc::new(Omissions::new(kind.gvk.clone(), api.status.counters(kind)));
        let id = turn.store.create(
            rules.layout().clone(),
            settings.max_series,
            omissions.clone(),
        );
        let layout = rules.layout();
        let essentials = Essentials {
            verdicts: layout
                .families
                .iter()
                .position(|family| &*family.name == HEALTH_FAMILY)
                .filter(|_| rules.judge().is_some()),
            count: layout
                .aggregates
                .iter()
                .position(|it| &*it.family.name == COUNT_FAMILY)
                .filter(|_| recipe.metrics.has_count()),
            overlaps: recipe.overlaps,
        };
        turn.store.set_essentials(id, essentials);
        let history = turn.histories.map(|histories| {
            histories.open(&kind.gvk, &settings.rules.filter, |layout| {
                let owner = Arc::new(HistoryOwner(omissions.clone(), histories.alarm()));
                let table = turn.store.create(layout.into(), settings.max_series, owner);
                turn.swaps.push(Swap::Show { table, rank: 0 });
                table
            })
        });
        let teams = recipe.feeds_teams.then(|| {
            let (query, is_narrow) =
                (spec.query(&Within::Cluster), recipe.has_own_selectors(settings));
            TeamTables::new(api.clone(), registry.clone(), query, recipe.shard, is_narrow)
        });
        let (table, watches) =
            (Arc::new(Table { id, rules, omissions }), BTreeMap::new());
        let mut feed = Self { spec: spec.clone(), table, history, teams, shown, watches };
        feed.adjust(turn, spec);
        feed
    }

    /// Takes on another rank, and starts the watches that it lacks.
    pub fn adjust(&mut self, turn: &mut Turn, spec: Spec) {
        self.spec = spec;
        if self.shown {
            self.show(&mut turn.swaps);
        }
        for within in self.spec.within.iter() {
            if !self.watches.contains_key(within) {
                self.watches.insert(within.clone(), self.watch(turn, within));
            }
        }
    }

    fn watch(
        &self,
        turn: &mut Turn,
        within: &Within,
    ) -> (Task, Option<Arc<Registration>>) {
        // A team that comes later may read any field.
        let only_metadata =
            self.teams.is_none() && self.table.rules.projection().keeps_only("metadata");
        let (query, recipe) =
            (Query { only_metadata, ..self.spec.query(within) }, &self.spec.recipe);
        let mut others: Vec<Box<dyn Consumer>> = Vec::new();
        if let Some(history) = &self.history {
            others.push(Box::new(Recorder::new(
                history.clone(),
                &query,
                &recipe.metrics,
                matches!(turn.settings.sharding, Sharding::Pod { .. })
                    .then_some(recipe.shard),
            )));
        }
        if let Some(teams) = &self.teams {
            others.push(Box::new(TeamRows::new(teams.clone(), within.clone())));
        }
        let rules = &self.table.rules;
        let registration = rules.feeds_problems().then(|| {
            turn.problems.register(&query, recipe.shard, turn.store, &mut turn.swaps)
        });
        if let Some(registration) = &registration {
            others.push(Box::new(Tracker::new(registration.clone(), rules.clone())));
        }
        let rows = Rows::new(self.table.clone(), within.clone());
        let sink = Consumers::new(turn.registry.clone(), recipe.shard, rows, others);
        (turn.api.watch(query, sink, self.shown), registration)
    }

    /// Stops the watches that the spec lacks, but for those to `keep`, and removes their
    /// rows.
    pub fn trim(&mut self, store: &mut Store, keep: impl Fn(&Within) -> bool) {
        let is_surplus = |within: &Within, _: &mut _| {
            !self.spec.within.contains(within) && !keep(within)
        };
        for (within, _) in self.watches.extract_if(.., is_surplus) {
            store.clear(self.table.id, within.namespace());
            if let Some(teams) = &self.teams {
                teams.clear(&within, store);
            }
        }
    }

    pub fn has_surplus(&self) -> bool {
        self.watches.len() > self.spec.within.len()
    }

    /// Stops the watches, but leaves the series served and the watches reported.
    pub fn freeze(&mut self, turn: &mut Turn) {
        for (task, _) in self.watches.values() {
            task.handle.abort();
            task.status.fall_behind(Instant::now());
        }
        turn.swaps.push(Swap::Freeze(self.table.id));
        if let Some(teams) = &self.teams {
            teams.freeze(&mut turn.swaps);
        }
    }

    fn show(&self, swaps: &mut Vec<Swap>) {
        swaps.push(Swap::Show { table: self.table.id, rank: self.spec.rank });
        if let Some(teams) = &self.teams {
            teams.show(swaps);
        }
    }

    /// Adds the swaps that remove its table and its teams'.
    pub fn remove(&self, swaps: &mut Vec<Swap>) {
        swaps.push(Swap::Remove(self.table.id));
        if let Some(teams) = &self.teams {
            teams.remove(&Within::Cluster, swaps);
        }
    }

    /// Adds the swaps that serve the table. The watches that are not live are reported
    /// from now on, so that what they lack is accounted for.
    pub fn prepare_to_show(&self, swaps: &mut Vec<Swap>) {
        if self.shown {
            return;
        }
        for watch in self.statuses() {
            watch.update(|report| report.shown = report.state != State::Live);
        }
        self.show(swaps);
    }

    /// The table is in a published snapshot.
    pub fn finish_showing(&mut self) {
        self.shown = true;
        for watch in self.statuses() {
            watch.update(|report| report.shown = true);
        }
    }

    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// What teams may be fed from, if they may.
    pub fn for_teams(&self) -> Option<Source<'_>> {
        Some((self.teams.as_ref()?, &self.spec.within))
    }

    pub fn layout(&self) -> &Layout {
        self.table.rules.layout()
    }

    pub fn counters(&self) -> &Counters {
        &self.table.omissions.counters
    }

    pub fn is_shown(&self) -> bool {
        self.shown
    }

    pub fn statuses(&self) -> impl Iterator<Item = &Watch> {
        self.watches.values().map(|(task, _)| &*task.status)
    }

    pub fn has_series(&self) -> bool {
        self.statuses().any(|watch| matches!(watch.state(), State::Live | State::Stale))
    }
}
