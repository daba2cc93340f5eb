//! One table in the registry, and the watches that feed it.

use std::collections::BTreeMap;
use std::sync::Arc;

use tokio::time::Instant;

use super::destination::{Destination, Troubles};
use super::guest::{Guest, Wish};
use super::plan::Spec;
use super::query::Query;
use super::reflector::{Reflector, Task};
use super::rows::RowSink;
use super::{Context, filling};
use crate::history::Opened;
use crate::kind::Within;
use crate::registry::{Store, Swap, TableId};
use crate::rules::Compiler;
use crate::series::Layout;
use crate::status::{Counters, Report, State, Watch};

/// One turn at the store, in which any number of kinds change. The swaps are made
/// together at its end.
pub struct Turn<'t> {
    pub context: &'t Arc<Context>,
    pub store: &'t mut Store,
    pub compiler: Compiler<'t>,
    pub swaps: Vec<Swap>,
}

pub struct Feed {
    spec: Spec,
    to: Arc<Destination>,
    /// Unset while a predecessor is served in its place.
    shown: bool,
    /// It may have some that the spec lacks, until another table has taken those
    /// namespaces over.
    watches: BTreeMap<Within, Task>,
}

impl Feed {
    /// Creates the table and starts its watches.
    pub fn start(turn: &mut Turn, spec: Spec, shown: bool) -> Self {
        let Context { status, settings, .. } = &**turn.context;
        let rules = turn.compiler.compile(&spec.kind, &spec.recipe.metrics);
        let troubles =
            Arc::new(Troubles::new(spec.kind.gvk.clone(), status.counters(&spec.kind)));
        let table = turn.store.create(
            rules.layout().clone(),
            settings.max_series,
            troubles.clone(),
        );
        let history =
            settings.rules.history.then(|| open_history(turn, &spec, &troubles));
        let to = Arc::new(Destination {
            context: turn.context.clone(),
            kind: spec.kind.clone(),
            history,
            table,
            rules,
            recipe: spec.recipe.clone(),
            guests: spec.recipe.takes_guests.then(Box::default),
            troubles,
        });
        let mut feed = Self { spec: spec.clone(), to, shown, watches: BTreeMap::new() };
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
                self.watches.insert(within.clone(), self.spawn(turn.context, within));
            }
        }
    }

    fn spawn(&self, context: &Arc<Context>, within: &Within) -> Task {
        let query = Query {
            only_metadata: self.to.reads_only_metadata(),
            ..Query::of(&self.spec.kind, &self.spec.recipe, within)
        };
        let status = Arc::new(
            context.status.watches.add(Report { shown: self.shown, ..query.report() }),
        );
        let sink = RowSink::new(self.to.clone(), &query);
        Reflector::new(context.clone(), query, sink, status).spawn_with(Reflector::run)
    }

    /// Stops the watches that the spec lacks, but for those to `keep`, and removes their
    /// rows.
    pub fn trim(&mut self, store: &mut Store, keep: impl Fn(&Within) -> bool) {
        let is_surplus = |within: &Within, _: &mut Task| {
            !self.spec.within.contains(within) && !keep(within)
        };
        for (within, _) in self.watches.extract_if(.., is_surplus) {
            store.clear(self.to.table, within.namespace());
            if let Some(mut guests) = self.to.guests() {
                guests.clear(&within, store);
            }
        }
    }

    pub fn has_surplus(&self) -> bool {
        self.watches.len() > self.spec.within.len()
    }

    /// Stops the watches, but leaves the series served and the watches reported.
    pub fn freeze(&mut self, turn: &mut Turn) {
        for task in self.watches.values() {
            task.handle.abort();
            task.status.fall_behind(Instant::now());
        }
        turn.swaps.push(Swap::Freeze(self.table()));
        if let Some(mut guests) = self.to.guests() {
            guests.freeze(&mut turn.swaps);
        }
    }

    fn show(&self, swaps: &mut Vec<Swap>) {
        swaps.push(Swap::Show { table: self.table(), rank: self.spec.rank });
        if let Some(mut guests) = self.to.guests() {
            guests.show(swaps);
        }
    }

    /// Adds the swaps that remove its table and its guests'.
    pub fn remove(&self, swaps: &mut Vec<Swap>) {
        swaps.push(Swap::Remove(self.table()));
        if let Some(mut guests) = self.to.guests() {
            guests.remove_all(swaps);
        }
    }

    /// The guest that has a namespace's wish. It is made with `new`, unless the present
    /// one will do.
    pub fn lodge(
        &self,
        namespace: &str,
        wish: Wish,
        swaps: &mut Vec<Swap>,
        new: impl FnOnce(Wish) -> Guest,
    ) -> Option<Arc<Guest>> {
        let mut guests = self.to.guests()?;
        if guests
            .latest(namespace)
            .is_none_or(|guest| guest.wish != wish || guest.is_due_for_refill())
        {
            guests.add(namespace, new(wish), swaps);
            let within = Within::Namespace(namespace.into());
            guests.fill_waiting(&within, |namespace, guest, list| {
                filling::start(&self.to, namespace, guest, list)
            });
        }
        guests.latest(namespace).cloned()
    }

    pub fn remove_guest(&self, namespace: &str, swaps: &mut Vec<Swap>) {
        if let Some(mut guests) = self.to.guests() {
            guests.remove(namespace, swaps);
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

    pub fn table(&self) -> TableId {
        self.to.table
    }

    pub fn layout(&self) -> &Layout {
        self.to.rules.layout()
    }

    pub fn counters(&self) -> &Counters {
        &self.to.troubles.counters
    }

    pub fn is_shown(&self) -> bool {
        self.shown
    }

    pub fn statuses(&self) -> impl Iterator<Item = &Watch> {
        self.watches.values().map(|task| &*task.status)
    }

    pub fn has_series(&self) -> bool {
        self.statuses().any(|watch| matches!(watch.state(), State::Live | State::Stale))
    }
}

fn open_history(turn: &mut Turn, spec: &Spec, troubles: &Arc<Troubles>) -> Opened {
    let Context { histories, registry, settings, .. } = &**turn.context;
    let serve = |layout: Layout, before: Option<TableId>| {
        let table =
            turn.store.create(layout.into(), settings.max_series, troubles.clone());
        turn.swaps.extend(before.map(Swap::Remove));
        turn.swaps.push(Swap::Show { table, rank: 0 });
        table
    };
    let opened =
        histories.open(&spec.kind.gvk, &spec.recipe.metrics, &settings.rules, serve);
    opened.history().write(turn.store, registry);
    opened
}
