//! Keeps a slot for each kind that the plan matches.
//!
//! The plan is resolved only when it or the cluster's facts have changed. In between, only
//! the slots that are handing over are looked at.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::feed::{Feed, Turn};
use super::plan::{Cluster, Plan, Wanted};
use super::settings::Settings;
use super::slot::Slot;
use super::unmatched::Unmatched;
use crate::cluster::{self, Catalog, Facts, Shard, namespaces};
use crate::config::Forms;
use crate::history::Histories;
use crate::kind::{GroupKind, Gvk};
use crate::problems::Problems;
use crate::reflector::ListWatch;
use crate::registry::{Registry, Store, Swap};
use crate::rules::Compiler;
use crate::series::text::mend_name;
use crate::status::{State, Status};
use crate::teams::{Admitted, Placement, Platform, SetWatches, Teams};
use crate::turns::TimeSlice;

/// How long the changes of watches are gathered before the slots that wait for them are
/// looked at.
const GATHER: Duration = Duration::from_millis(50);

/// How long a new plan waits for discovery, which sends nothing if nothing has changed.
const DISCOVERY_TIME: Duration = Duration::from_secs(1);

struct Supervisor {
    api: Arc<ListWatch>,
    settings: Settings,
    registry: Arc<Registry>,
    problems: Arc<Problems>,
    histories: Option<Arc<Histories>>,
    teams: Arc<Teams>,
    set_watches: SetWatches,
    placement: Placement,
    slots: BTreeMap<GroupKind, Slot>,
    /// The slots that are handing over.
    replacing: BTreeSet<GroupKind>,
    /// The last catalog, with the doubted kinds put back.
    catalog: Catalog,
    /// An API server that is starting lists few kinds at first. So one that leaves the
    /// catalog is gone only once its watches say so too.
    doubted: Vec<GroupKind>,
    unmatched: Unmatched,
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
pub async fn run(
    api: Arc<ListWatch>,
    settings: Settings,
    mut plans: watch::Receiver<Plan>,
    registry: Arc<Registry>,
    problems: Arc<Problems>,
    discovery_errors: Counter,
) {
    let selector = settings.namespace_selector.as_ref();
    let (mut facts, selection) =
        cluster::follow(&api, settings.sharding.clone(), selector, discovery_errors);
    let listed = watch::Sender::new(plans.borrow().listed_namespaces(&settings));
    tokio::spawn(namespaces::note_missing(api.clone(), listed.subscribe()));
    let mut supervisor = Supervisor::new(api.clone(), settings, registry, problems).await;
    let mut was_waiting = None;
    loop {
        let follows_watches = was_waiting.is_some()
            || !supervisor.replacing.is_empty()
            || !supervisor.doubted.is_empty();
        let mut teams = BTreeSet::new();
        let inputs_changed = tokio::select! {
            Ok(()) = plans.changed() => true,
            Ok(()) = facts.changed() => true,
            due = supervisor.teams.due() => {
                teams = due;
                teams.contains("")
            }
            () = watches_changed(&api.status), if follows_watches => false,
        } || [plans.has_changed(), facts.has_changed()]
            .into_iter()
            .flatten()
            .any(|it| it);
        let known = facts.borrow_and_update().clone();
        let Facts { catalog: Some(catalog), shard: Some(shard), selected } = known else {
            continue;
        };
        let waiting = selection.as_ref().filter(|_| selected.is_none()).map(|watch| {
            match watch.status.state() {
                State::Forbidden => State::Forbidden,
                _ => State::Listing,
            }
        });
        let has_settled_a_doubt =
            supervisor.doubted.iter().any(|kind| !supervisor.holds_on(kind));
        if inputs_changed || waiting != was_waiting || has_settled_a_doubt {
            let plan = plans.borrow_and_update().clone();
            let seeks_kinds = plan.seeks_kinds(&supervisor.settings, &catalog);
            if !api.status.seeks_kinds.send_replace(seeks_kinds) && seeks_kinds {
                // The catalog may be minutes old, so a kind that it lacks may not be absent.
                let _ = timeout(DISCOVERY_TIME, facts.changed()).await;
                facts.mark_changed();
                continue;
            }
            listed.send_replace(plan.listed_namespaces(&supervisor.settings));
            let selected = selection.as_ref().map(|_| selected.unwrap_or_default());
            supervisor.follow(Inputs { plan, catalog, shard, selected, waiting }).await;
        } else if !teams.is_empty() {
            let registry = supervisor.registry.clone();
            supervisor
                .place_teams(&teams, &mut *registry.write().await, Vec::new())
                .await;
        }
        was_waiting = waiting;
        supervisor.hand_over().await;
    }
}

/// Returns soon after a watch has changed its state, and now and then for the deadlines.
async fn watches_changed(status: &Status) {
    let _ = timeout(Duration::from_secs(1), status.watches.changed()).await;
    sleep(GATHER).await;
}

impl Supervisor {
    async fn new(
        api: Arc<ListWatch>,
        settings: Settings,
        registry: Arc<Registry>,
        problems: Arc<Problems>,
    ) -> Self {
        registry.write().await.set_budget(settings.memory_budget);
        let (teams, mut placement): (Arc<Teams>, Placement) = Default::default();
        if let Some(sets) = &settings.metric_sets {
            registry.write().await.set_quota(sets.quota);
            placement.options =
                settings.rules.for_teams(sets.quota.series, sets.quota.bytes);
            tokio::spawn(teams.clone().write_statuses(api.client.clone()));
        }
        let histories = settings
            .rules
            .history
            .then(|| Histories::start(api.clone(), registry.clone()));
        let (set_watches, slots, replacing, catalog, doubted, unmatched) =
            Default::default();
        Self {
            api,
            settings,
            registry,
            problems,
            histories,
            teams,
            set_watches,
            placement,
            slots,
            replacing,
            catalog,
            doubted,
            unmatched,
        }
    }

    fn holds_on(&self, kind: &GroupKind) -> bool {
        self.slots.get(kind).is_some_and(Slot::holds_on)
    }

    async fn follow(
        &mut self,
        Inputs { mut plan, catalog, shard, selected, waiting }: Inputs,
    ) {
        let mut lost = catalog.lost_since(&self.catalog);
        lost.retain(|kind, _| self.holds_on(kind));
        self.doubted = lost.keys().cloned().collect();
        self.catalog = (*catalog).clone();
        for known in lost.into_values().flatten() {
            self.catalog.add(known);
        }

        let cluster_sets = self.add_cluster_sets(&mut plan).await;
        let (status, catalog) = (self.api.status.clone(), &self.catalog);
        let cluster = Cluster { catalog, selected: selected.as_deref(), shard };
        let resolved = plan.resolve(&self.settings, &cluster);
        self.unmatched.warn(&self.settings.rules, catalog, &plan, &resolved);
        let placeholders =
            self.unmatched.report(&status, catalog, &resolved, waiting).await;
        Unmatched::note_unwatched(&status, catalog, &resolved);
        self.log_changes(&resolved.wanted);
        if self.settings.metric_sets.is_some() {
            self.teams.report_cluster_sets(catalog, &cluster_sets);
            let mut reserved = Forms::of(plan.resources.iter().map(|entry| &**entry));
            for kind in resolved.kinds.iter().filter(|_| self.settings.rules.operator_sdk)
            {
                reserved.reserve(format!(
                    "{}_info",
                    mend_name(&kind.gvk.kind.to_lowercase())
                ));
            }
            (self.placement.reserved, self.placement.selected) =
                (reserved, selected.clone());
        }
        let wanted = resolved.wanted;
        self.change_slots(&plan, wanted).await;
        drop(placeholders);
        status.forget_unwatched_kinds();

        if plan.resources.is_empty() && self.settings.metric_sets.is_none() {
            status.notes().obstacle = Some("waiting for the config file".into());
        } else {
            status.start();
        }
        // This frees the rows of the tables that were frozen, before their successors
        // need the room.
        if !self.replacing.is_empty() {
            self.registry.publish().await;
        }
    }

    /// Watches the sets, and adds the ClusterMetricSets to the plan. Together with the
    /// flags and files they are the platform.
    async fn add_cluster_sets(&mut self, plan: &mut Plan) -> Admitted {
        let Some(sets) = &self.settings.metric_sets else { return Admitted::default() };
        let denied = &self.settings.denied_namespaces;
        self.set_watches
            .follow(&self.api, &self.teams, &sets.selector, &plan.scope, denied)
            .await;
        let admitted =
            self.teams.admit("", &Forms::of(plan.resources.iter().map(|entry| &**entry)));
        plan.resources.extend(admitted.entries.iter().map(|(_, entry)| entry.clone()));
        let helps = admitted.helps.clone().into_iter().chain((*plan.helps).clone());
        plan.helps = Arc::new(helps.collect());
        admitted
    }

    /// Changes every slot in one turn at the store.
    async fn change_slots(
        &mut self,
        plan: &Plan,
        mut wanted: BTreeMap<GroupKind, Wanted>,
    ) {
        let (registry, settings) = (&self.registry.clone(), &self.settings);
        let mut store = registry.write().await;
        store.set_helps(&plan.helps);
        let specs = wanted.values().flat_map(|wanted| &wanted.specs);
        store.set_watches(specs.map(|spec| spec.within.len()).sum());
        for kind in self.slots.keys() {
            wanted.entry(kind.clone()).or_default();
        }

        let (histories, mut swaps) = (self.histories.as_deref(), Vec::new());
        let is_wanted = |gvk: &Gvk| {
            let of_kind = wanted.get(&gvk.group_kind());
            of_kind
                .is_some_and(|kind| kind.specs.iter().any(|spec| spec.kind.gvk == *gvk))
        };
        if let Some(histories) = histories {
            histories.retain(is_wanted, &mut swaps);
        }

        let mut slice = TimeSlice::start();
        let (api, compiler) = (&self.api, Compiler::new(&settings.rules));
        let mut turn = Turn {
            api,
            registry,
            settings,
            histories,
            problems: &self.problems,
            store: &mut store,
            compiler,
            swaps,
        };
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
        let swaps = turn.swaps;
        if !self.problems.graph().watched.is_empty() {
            self.problems.graph().set_kinds(self.catalog.kinds());
            self.problems.write(&mut store);
        }
        self.place_teams(&self.placement.namespaces(&self.teams), &mut store, swaps)
            .await;
        self.replacing
            .retain(|kind| matches!(self.slots.get(kind), Some(Slot::Replacing { .. })));
    }

    /// Follows the MetricSets of some namespaces, at a cost that does not depend on the
    /// others, and makes those swaps together with the given ones.
    async fn place_teams(
        &mut self,
        namespaces: &BTreeSet<String>,
        store: &mut Store,
        mut swaps: Vec<Swap>,
    ) {
        let tables = |kind: &GroupKind| {
            let feeds = self.slots.get(kind).into_iter().flat_map(Slot::feeds);
            feeds.filter_map(Feed::for_teams).collect()
        };
        let platform = Platform { catalog: &self.catalog, tables: &tables };
        self.placement.follow(&self.teams, namespaces, platform, store, &mut swaps).await;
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
        let mut store = self.registry.write().await;
        let mut swaps = Vec::new();
        for kind in &ready {
            if let Some(slot) = self.slots.get_mut(kind) {
                slot.swap(&mut store, &mut swaps);
            }
        }
        store.apply(&swaps).await;
        drop(store);
        self.registry.publish().await;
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
