//! Keeps a slot for each kind that the plan matches.
//!
//! The plan is resolved only when it, the catalog, the namespaces or the shard have
//! changed. In between, only the slots that are handing over are looked at.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::cluster_sets::{platform_families, report_cluster_sets, with_cluster_sets};
use super::feed::Turn;
use super::lodging::{Hosts, Lodgings};
use super::metric_sets::SetWatches;
use super::plan::{Cluster, Plan, Wanted};
use super::settings::Shard;
use super::slot::Slot;
use super::unmatched::Unmatched;
use super::{Context, discovery, namespaces, shard};
use crate::cluster::Catalog;
use crate::kind::{GroupKind, Gvk};
use crate::rules::Compiler;
use crate::status::State;
use crate::turns::TimeSlice;

/// How long the changes of watches are gathered before the slots that wait for them are
/// looked at.
const GATHER: Duration = Duration::from_millis(50);

struct Supervisor {
    context: Arc<Context>,
    slots: BTreeMap<GroupKind, Slot>,
    /// The slots that are handing over.
    replacing: BTreeSet<GroupKind>,
    /// The last catalog, with the doubted kinds put back.
    catalog: Catalog,
    /// An API server that is starting lists few kinds at first. So one that leaves the
    /// catalog is gone only once its watches say so too.
    doubted: Vec<GroupKind>,
    unmatched: Unmatched,
    set_watches: SetWatches,
    lodgings: Lodgings,
}

/// All that decides which watches run.
struct Inputs {
    plan: Plan,
    catalog: Arc<Catalog>,
    shard: Shard,
    /// What `--namespace-selector` picks, if it is given.
    selected: Option<Arc<BTreeSet<String>>>,
    /// The state of the namespaced kinds while it has picked nothing yet.
    waiting: Option<State>,
}

/// Runs until it is dropped.
pub async fn run(context: Arc<Context>, mut plans: watch::Receiver<Plan>) {
    let (send_catalog, mut catalogs) = watch::channel(None);
    let (send_shard, mut shards) = watch::channel(None);
    let (send_selected, mut selections) = watch::channel(None);
    tokio::spawn(discovery::follow(context.clone(), send_catalog));
    tokio::spawn(shard::follow(context.clone(), send_shard));
    let selector = context.settings.namespace_selector.as_ref();
    let selection =
        selector.map(|selector| namespaces::follow(&context, selector, send_selected));

    let mut supervisor = Supervisor::new(context.clone());
    let mut was_waiting = None;
    loop {
        let follows_watches = was_waiting.is_some() || supervisor.follows_watches();
        let mut teams = BTreeSet::new();
        let inputs_changed = tokio::select! {
            Ok(()) = plans.changed() => true,
            Ok(()) = catalogs.changed() => true,
            Ok(()) = shards.changed() => true,
            Ok(()) = selections.changed() => true,
            due = context.teams.due() => {
                teams = due;
                teams.contains("")
            }
            () = watches_changed(&context), if follows_watches => false,
        };
        let also_changed = [
            plans.has_changed(),
            catalogs.has_changed(),
            shards.has_changed(),
            selections.has_changed(),
        ];
        let inputs_changed = inputs_changed
            || also_changed.into_iter().any(|changed| changed.unwrap_or(false));
        let catalog = catalogs.borrow_and_update().clone();
        let (Some(catalog), Some(shard)) = (catalog, *shards.borrow_and_update()) else {
            continue;
        };
        let selected = selections.borrow_and_update().clone();
        let waiting = selection.as_ref().filter(|_| selected.is_none()).map(|watch| {
            match watch.state() {
                State::Forbidden => State::Forbidden,
                _ => State::Listing,
            }
        });
        if inputs_changed || waiting != was_waiting || supervisor.has_settled_a_doubt() {
            let plan = plans.borrow_and_update().clone();
            let selected = selection.as_ref().map(|_| selected.unwrap_or_default());
            supervisor.follow(&Inputs { plan, catalog, shard, selected, waiting }).await;
        } else if !teams.is_empty() {
            supervisor.follow_teams(&teams).await;
        }
        was_waiting = waiting;
        supervisor.hand_over().await;
    }
}

/// Returns soon after a watch has changed its state, and now and then for the deadlines.
async fn watches_changed(context: &Context) {
    let _ = timeout(Duration::from_secs(1), context.status.watches.changed()).await;
    sleep(GATHER).await;
}

impl Supervisor {
    fn new(context: Arc<Context>) -> Self {
        let (slots, replacing, catalog, doubted, unmatched, set_watches, lodgings) =
            Default::default();
        Self {
            context,
            slots,
            replacing,
            catalog,
            doubted,
            unmatched,
            set_watches,
            lodgings,
        }
    }

    fn follows_watches(&self) -> bool {
        !self.replacing.is_empty() || !self.doubted.is_empty()
    }

    fn holds_on(&self, kind: &GroupKind) -> bool {
        self.slots.get(kind).is_some_and(Slot::holds_on)
    }

    fn has_settled_a_doubt(&self) -> bool {
        self.doubted.iter().any(|kind| !self.holds_on(kind))
    }

    async fn follow(&mut self, inputs: &Inputs) {
        let mut lost = inputs.catalog.lost_since(&self.catalog);
        lost.retain(|kind, _| self.holds_on(kind));
        self.doubted = lost.keys().cloned().collect();
        let mut catalog = (*inputs.catalog).clone();
        for known in lost.into_values().flatten() {
            catalog.add(known);
        }

        let context = self.context.clone();
        self.set_watches.follow(&context, &inputs.plan.scope).await;
        let (plan, cluster_sets) = with_cluster_sets(&context, &inputs.plan);
        let cluster = Cluster {
            catalog: &catalog,
            selected: inputs.selected.as_deref(),
            shard: inputs.shard,
        };
        let resolved = plan.resolve(&context.settings, &cluster);
        self.unmatched.warn(&context, &catalog, &plan, &resolved);
        let placeholders =
            self.unmatched.report(&context, &catalog, &resolved, inputs.waiting).await;
        Unmatched::note_unwatched(&context, &catalog, &resolved);
        self.log_changes(&resolved.wanted);
        if context.settings.metric_sets.is_some() {
            report_cluster_sets(&context, &catalog, &cluster_sets);
            self.lodgings.platform = platform_families(&context, &plan, &resolved.kinds);
            self.lodgings.selected.clone_from(&inputs.selected);
        }
        self.change_slots(&plan, &catalog, resolved.wanted).await;
        drop(placeholders);
        context.status.forget_unwatched_kinds();
        self.catalog = catalog;

        if plan.resources.is_empty() && context.settings.metric_sets.is_none() {
            context.status.notes().obstacle = Some("waiting for the config file".into());
        } else {
            context.status.start();
        }
        // This frees the rows of the tables that were frozen, before their successors
        // need the room.
        if !self.replacing.is_empty() {
            context.registry.publish().await;
        }
    }

    /// Changes every slot in one turn at the store.
    async fn change_slots(
        &mut self,
        plan: &Plan,
        catalog: &Catalog,
        mut wanted: BTreeMap<GroupKind, Wanted>,
    ) {
        let context = &self.context;
        let mut store = context.registry.write().await;
        store.set_helps(&plan.helps);
        let watches = wanted
            .values()
            .flat_map(|wanted| &wanted.specs)
            .map(|spec| spec.within.len())
            .sum();
        if let Some(bytes) = context.settings.room_for_objects(watches) {
            store.set_room(bytes);
        }
        for kind in self.slots.keys() {
            if !wanted.contains_key(kind) {
                wanted.insert(kind.clone(), Wanted::default());
            }
        }

        let mut swaps = Vec::new();
        let is_wanted = |gvk: &Gvk| {
            wanted
                .get(&gvk.group_kind())
                .is_some_and(|kind| kind.specs.iter().any(|spec| spec.kind.gvk == *gvk))
        };
        context.histories.retain(is_wanted, &mut swaps);

        let mut slice = TimeSlice::start();
        let compiler = Compiler::new(&context.settings.rules);
        let mut turn = Turn { context, store: &mut store, compiler, swaps };
        for (kind, wanted) in wanted {
            let slot = self.slots.entry(kind.clone()).or_default();
            slot.follow(&wanted, &mut turn);
            if slot.is_empty() {
                self.slots.remove(&kind);
            } else if matches!(slot, Slot::Replacing { .. }) {
                self.replacing.insert(kind);
            }
            slice.pause().await;
        }
        let mut swaps = turn.swaps;
        let hosts = Hosts { context, slots: &self.slots, catalog };
        self.lodgings
            .follow(&self.lodgings.namespaces(context), hosts, &mut store, &mut swaps)
            .await;
        store.apply(&swaps).await;
        self.replacing
            .retain(|kind| matches!(self.slots.get(kind), Some(Slot::Replacing { .. })));
    }

    /// Follows a change of some namespaces' MetricSets, at a cost that does not depend on
    /// the others.
    async fn follow_teams(&mut self, namespaces: &BTreeSet<String>) {
        let mut store = self.context.registry.write().await;
        let mut swaps = Vec::new();
        let hosts =
            Hosts { context: &self.context, slots: &self.slots, catalog: &self.catalog };
        self.lodgings.follow(namespaces, hosts, &mut store, &mut swaps).await;
        store.apply(&swaps).await;
    }

    /// Lets all the slots that are ready hand over, in one snapshot.
    async fn hand_over(&mut self) {
        let is_ready =
            |kind: &GroupKind| self.slots.get(kind).is_some_and(Slot::is_ready);
        let ready: Vec<GroupKind> = self.replacing.extract_if(.., is_ready).collect();
        if ready.is_empty() {
            return;
        }
        let mut store = self.context.registry.write().await;
        let mut swaps = Vec::new();
        for kind in &ready {
            if let Some(slot) = self.slots.get_mut(kind) {
                slot.swap(&mut store, &mut swaps);
            }
        }
        store.apply(&swaps).await;
        drop(store);
        self.context.registry.publish().await;
        for kind in &ready {
            let Some(slot) = self.slots.get_mut(kind) else { continue };
            slot.finish_swap();
            if slot.is_empty() {
                self.slots.remove(kind);
            }
        }
    }

    /// Names the kinds that come and go, but for a crowd that patterns bring at once.
    fn log_changes(&self, wanted: &BTreeMap<GroupKind, Wanted>) {
        const CROWD: usize = 20;
        let new = wanted
            .iter()
            .filter(|(kind, _)| !self.slots.contains_key(kind))
            .map(|(_, wanted)| wanted);
        let matched = new
            .clone()
            .filter(|wanted| !wanted.is_named && !wanted.specs.is_empty())
            .count();
        for wanted in new.filter(|wanted| wanted.is_named || matched <= CROWD) {
            for gvk in
                wanted.specs.iter().map(|spec| &spec.kind.gvk).collect::<BTreeSet<_>>()
            {
                tracing::info!("watching {gvk}");
            }
        }
        if matched > CROWD {
            tracing::info!(
                "watching {matched} kinds that patterns match; the status page lists them"
            );
        }
        for GroupKind { group, kind } in
            self.slots.keys().filter(|kind| !wanted.contains_key(kind))
        {
            tracing::info!(
                "stopped watching {}",
                format!("{group}/{kind}").trim_start_matches('/')
            );
        }
    }
}
