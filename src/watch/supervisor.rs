//! Starts and stops tables as the config, the cluster's kinds, the namespaces and the shard change.
//!
//! A table that is replaced by another for the same kind is frozen, and served until its successor is whole.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;

use super::discovery::{self, Catalog};
use super::kind::Running;
use super::plan::{Cluster, Plan, Wanted};
use super::{Context, Shard, namespaces, shard};
use crate::kind::Gvk;
use crate::kind::Kind;
use crate::status::{self, START_LIMIT, State};

/// How long frozen series pass for live ones.
const FROZEN_LIMIT: Duration = Duration::from_secs(30);

struct Supervisor {
    context: Arc<Context>,
    running: Vec<Running>,
    frozen: Vec<Running>,
    /// Reports for what is asked for, but has no watch.
    stand_ins: BTreeMap<Gvk, status::Watch>,
    /// The allowlists' names that have been warned of.
    unmatched: BTreeSet<String>,
}

pub async fn run(context: Arc<Context>, mut plans: watch::Receiver<Plan>) {
    let (send_catalog, mut catalogs) = watch::channel(None::<Arc<Catalog>>);
    let (send_shard, mut shards) = watch::channel(None);
    let (send_selected, mut selections) = watch::channel(None);
    let selector = (context.settings.namespace_selector.as_ref())
        .map(|selector| (selector, Arc::new(context.status.watch(namespaces::gvk(), "", true))));
    let follow_namespaces = async {
        if let Some((selector, status)) = &selector {
            namespaces::follow(context.clone(), selector, status.clone(), send_selected).await;
        }
    };
    let supervise = async {
        let (running, frozen, stand_ins, unmatched) = Default::default();
        let mut this = Supervisor { context: context.clone(), running, frozen, stand_ins, unmatched };
        let mut tick = tokio::time::interval(discovery::INTERVAL);
        tick.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                Ok(()) = plans.changed() => {}
                Ok(()) = catalogs.changed() => {}
                Ok(()) = shards.changed() => {}
                Ok(()) = selections.changed() => {}
                _ = tick.tick() => {}
                () = context.status.changed(), if !this.frozen.is_empty() => {}
            }
            let (plan, selected) = (plans.borrow().clone(), selections.borrow().clone());
            let (Some(catalog), Some(shard)) = (catalogs.borrow().clone(), *shards.borrow()) else {
                continue;
            };
            let unselected =
                selector.as_ref().filter(|_| selected.is_none()).map(|(_, status)| status.state());
            let selected = selector.as_ref().map(|_| selected.unwrap_or_default());
            this.reconcile(&plan, &catalog, shard, selected.as_ref(), unselected).await;
            if plan.resources.is_empty() {
                context.status.notes().obstacle = Some("waiting for the config file".into());
            } else {
                context.status.start();
            }
        }
    };
    let follow_shard = shard::follow(&context, send_shard);
    tokio::join!(discovery::follow(&context, send_catalog), follow_shard, follow_namespaces, supervise);
}

impl Supervisor {
    /// `unselected` is the state of the watch on namespaces, while it has never given any.
    async fn reconcile(
        &mut self,
        plan: &Plan,
        catalog: &Catalog,
        shard: Shard,
        selected: Option<&BTreeSet<String>>,
        unselected: Option<State>,
    ) {
        // An API server that is starting lists few kinds at first. One that is missing is gone only once
        // its watches say so too, or another kind has its plural, and with it their URL.
        let mut kinds: Vec<_> = catalog.kinds.iter().collect();
        for kind in
            self.running.iter().filter(|table| table.has_series() || !table.shown).map(|t| &t.spec.kind)
        {
            let replaces = |known: &Kind| {
                (known.gvk.group_kind() == kind.gvk.group_kind())
                    || (&known.gvk.group, &known.plural) == (&kind.gvk.group, &kind.plural)
            };
            if !catalog.kinds.iter().any(replaces) && !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        let (wanted, unmatched) = plan.resolve(&self.context.settings, &Cluster { kinds, selected, shard });

        let absence = |kinds| format!("{}; it will be watched once it appears", catalog.absence(kinds));
        let mut missing: BTreeMap<Gvk, (State, Option<String>)> = (unmatched.into_iter())
            .map(|kinds| (kinds.gvk(), (State::Absent, Some(absence(kinds)))))
            .collect();
        if let Some(state) = unselected {
            let state = if state == State::Forbidden { state } else { State::Listing };
            let waiting = wanted.iter().filter(|table| table.spec.kind.namespaced);
            missing.extend(waiting.map(|table| (table.spec.kind.gvk.clone(), (state, None))));
        }
        self.stand_in(&missing);
        self.check_allowlists(&wanted);
        self.stop_unwanted(&wanted).await;
        self.start(wanted).await;
        self.stand_ins.retain(|gvk, _| missing.contains_key(gvk));
        self.hand_over().await;
    }

    fn stand_in(&mut self, missing: &BTreeMap<Gvk, (State, Option<String>)>) {
        for (gvk, (state, why)) in missing {
            let watch = self.stand_ins.entry(gvk.clone()).or_insert_with(|| {
                why.iter().for_each(|why| tracing::warn!("{why}"));
                self.context.status.watch(gvk.clone(), "", true)
            });
            match why {
                Some(why) => watch.fail(*state, why.clone()),
                None => watch.update(|report| report.state = *state),
            }
        }
    }

    fn check_allowlists(&mut self, wanted: &[Wanted]) {
        let targets: Vec<_> = wanted.iter().map(|table| &table.spec.kind).collect();
        let options = &self.context.settings.rules;
        for name in
            [&options.labels, &options.annotations].into_iter().flat_map(|list| list.unmatched(&targets))
        {
            if self.unmatched.insert(name.into()) {
                tracing::warn!("an allowlist names {name:?}, which is no watched kind or plural");
            }
        }
    }

    async fn stop_unwanted(&mut self, wanted: &[Wanted]) {
        let is_running = |running: &[Running], table: &Wanted| running.iter().any(|r| r.spec == table.spec);
        let new: Vec<&Wanted> = wanted.iter().filter(|table| !is_running(&self.running, table)).collect();
        let unwanted: Vec<Running> = self
            .running
            .extract_if(.., |table| !wanted.iter().any(|wanted| wanted.spec == table.spec))
            .collect();
        for mut table in unwanted {
            if table.shown
                && table.has_series()
                && new.iter().any(|new| new.spec.kind.gvk.group_kind() == table.spec.kind.gvk.group_kind())
            {
                table.freeze().await;
                self.frozen.push(table);
            } else {
                tracing::info!("stopped watching {}", table.feed.gvk);
                self.context.registry.write().await.remove(table.feed.table);
            }
        }
    }

    async fn start(&mut self, wanted: Vec<Wanted>) {
        let order = |tables: &[Running]| tables.iter().map(|table| table.feed.table).collect::<Vec<_>>();
        let (order_before, mut before) = (order(&self.running), std::mem::take(&mut self.running));
        for Wanted { spec, namespaces } in wanted {
            let mut table = match before.iter().position(|table| table.spec == spec) {
                Some(at) => before.swap_remove(at),
                None => {
                    tracing::info!("watching {}", spec.kind.gvk);
                    let shown = !self
                        .frozen
                        .iter()
                        .any(|table| table.spec.kind.gvk.group_kind() == spec.kind.gvk.group_kind());
                    Running::new(&self.context, spec, shown).await
                }
            };
            table.watch(&namespaces).await;
            self.running.push(table);
        }
        for table in before {
            self.context.registry.write().await.remove(table.feed.table);
        }
        if order(&self.running) != order_before {
            self.context.registry.write().await.arrange(order(&self.running));
        }
    }

    /// Swaps frozen tables for their successors, a kind at a time, in one snapshot.
    async fn hand_over(&mut self) {
        let kinds: Vec<_> = self.frozen.iter().map(|table| (table.spec.kind.clone(), table.since)).collect();
        for (kind, since) in kinds {
            let akin = |table: &Running| table.spec.kind.gvk.group_kind() == kind.gvk.group_kind();
            let mut heirs: Vec<&mut Running> =
                self.running.iter_mut().filter(|t| !t.shown && akin(t)).collect();
            let watches = || heirs.iter().flat_map(|table| table.statuses());
            let whole = watches().all(|watch| watch.state() != State::Listing);
            // One namespace that cannot be listed must not keep the others frozen for ever.
            if !(whole || since.elapsed() > START_LIMIT && heirs.iter().any(|table| table.has_series())) {
                let error = watches().find_map(|watch| watch.read(|report| report.last_error.clone()));
                if error.is_some() || since.elapsed() > FROZEN_LIMIT {
                    let why = error.map_or("still listing under the new config".into(), |(_, why)| why);
                    let old = self.frozen.iter().filter(|table| akin(table)).flat_map(Running::statuses);
                    old.filter(|watch| watch.state() == State::Live)
                        .for_each(|w| w.fail(State::Stale, why.clone()));
                }
                continue;
            }
            watches().for_each(|watch| watch.update(|report| report.shown = report.state != State::Live));
            let old: Vec<Running> = self.frozen.extract_if(.., |table| akin(table)).collect();
            let mut store = self.context.registry.write().await;
            old.iter().for_each(|table| store.remove(table.feed.table));
            heirs.iter().for_each(|table| store.show(table.feed.table));
            drop(store);
            self.context.registry.publish().await;
            watches().for_each(|watch| watch.update(|report| report.shown = true));
            heirs.iter_mut().for_each(|table| table.shown = true);
        }
    }
}
