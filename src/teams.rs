//! MetricSets and ClusterMetricSets: which there are, which of them may be used, what
//! their status says, and the tables that serve them.
//!
//! A set that is bad fails alone, and its last good version stays in use. The sets of a
//! namespace are taken up together, and no faster than a steady pace, so that a team's
//! edits cannot keep the exporter busy. ClusterMetricSets count as those of the namespace
//! `""`.

mod admission;
mod crds;
mod pending;
mod placement;
mod report;
mod set;
mod table;
mod tables;
mod team;
mod watches;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kube::core::Request;
use kube::core::params::{Patch, PatchParams};
use tokio::sync::Notify;
use tokio::time::sleep;

pub use admission::Admitted;
pub use crds::{crds, kind_of};
pub use placement::{Placement, Platform, Source};
pub use tables::{TeamRows, TeamTables};
pub use watches::SetWatches;

use crate::api::{Backoff, Client, jittered};
use crate::cluster::Catalog;
use crate::config::Forms;
use crate::kind::Within;
use crate::status::Reason;
use crate::turns::lock;
use pending::Pending;
use report::Remarks;
use set::Set;
use team::Team;

/// How long a status waits for what the first objects add to it.
const GATHER: Duration = Duration::from_millis(500);
const MAX_WAIT: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Teams {
    /// By namespace and name.
    sets: Mutex<BTreeMap<String, BTreeMap<String, Set>>>,
    teams: Mutex<BTreeMap<String, Arc<Team>>>,
    pending: Arc<Pending>,
    /// The sets whose status may have to be written.
    unreported: Mutex<BTreeSet<(String, String)>>,
    has_news: Notify,
    /// Asks the watches of the sets for the specs that were dropped.
    relists: tokio::sync::watch::Sender<()>,
}

impl Teams {
    /// Takes a set as the API server sent it, or with no JSON one that was too large to
    /// read.
    fn put(&self, namespace: &str, name: &str, json: Option<&[u8]>) {
        let mut all = lock(&self.sets);
        let sets = all.entry(namespace.into()).or_default();
        let before = sets.remove(name);
        let room = if namespace.is_empty() { usize::MAX } else { set::MAX_BYTES };
        let (set, is_new_spec) = Set::follow(before, json, room);
        if is_new_spec {
            self.pending.add(namespace);
        } else if set.is_unreported() {
            self.report_later(namespace, name);
        }
        sets.insert(name.into(), set);
        if is_new_spec {
            self.trim(namespace, sets);
        }
    }

    fn trim(&self, namespace: &str, sets: &mut BTreeMap<String, Set>) {
        if !namespace.is_empty() && admission::trim(sets) {
            self.relists.send_replace(());
        }
    }

    fn remove(&self, namespace: &str, name: &str) {
        let mut all = lock(&self.sets);
        if all
            .get_mut(namespace)
            .is_some_and(|sets| sets.remove(name).is_some() && sets.is_empty())
        {
            all.remove(namespace);
        }
        all.entry(namespace.into()).and_modify(|sets| self.trim(namespace, sets));
        self.pending.add(namespace);
    }

    /// Forgets the MetricSets of a place that is no longer watched.
    fn forget(&self, within: &Within) {
        let is_there = |namespace: &String, _: &mut _| match within.namespace() {
            Some(own) => own == namespace,
            None => !namespace.is_empty(),
        };
        for (namespace, _) in lock(&self.sets).extract_if(.., is_there) {
            self.pending.add(&namespace);
        }
    }

    /// Those that have sets.
    fn namespaces(&self) -> BTreeSet<String> {
        lock(&self.sets).keys().cloned().collect()
    }

    /// Waits for namespaces whose sets have changed, and whose turn it is. It loses
    /// nothing if it is cancelled.
    pub async fn due(&self) -> BTreeSet<String> {
        self.pending.due().await
    }

    /// What a namespace's sets come to beside the platform's families.
    pub fn admit(&self, namespace: &str, platform: &Forms) -> Admitted {
        let mut all = lock(&self.sets);
        all.get_mut(namespace)
            .map(|sets| admission::admit(namespace, sets, platform))
            .unwrap_or_default()
    }

    fn team(&self, namespace: &str) -> Arc<Team> {
        let mut teams = lock(&self.teams);
        if !teams.contains_key(namespace) {
            teams.retain(|_, team| Arc::strong_count(team) > 1 || !team.is_rested());
        }
        let new = || Arc::new(Team::new(namespace, self.pending.clone()));
        teams.entry(namespace.into()).or_insert_with(new).clone()
    }

    /// Has the status of a namespace's sets say how they were admitted, with these
    /// remarks by set.
    fn report(&self, namespace: &str, remarks: &BTreeMap<String, Remarks>) {
        for (name, set) in lock(&self.sets).get_mut(namespace).into_iter().flatten() {
            set.conclude(remarks.get(name).unwrap_or(&Remarks::default()));
            if set.is_unreported() {
                self.report_later(namespace, name);
            }
        }
    }

    /// Has the status of the ClusterMetricSets say which of their entries match no kind.
    pub fn report_cluster_sets(&self, catalog: &Catalog, admitted: &Admitted) {
        let mut remarks: BTreeMap<String, Remarks> = BTreeMap::new();
        for (set, entry) in &admitted.entries {
            let why =
                catalog.kinds_of(entry).is_empty().then(|| catalog.absence(&entry.kinds));
            remarks.entry(set.clone()).or_default().unwatched.extend(why);
        }
        self.report("", &remarks);
    }

    fn report_later(&self, namespace: &str, name: &str) {
        lock(&self.unreported).insert((namespace.into(), name.into()));
        self.has_news.notify_one();
    }

    /// Writes the statuses that are out of date. Runs until it is dropped.
    pub async fn write_statuses(self: Arc<Self>, client: Client) {
        let mut backoff = Backoff::default();
        loop {
            self.has_news.notified().await;
            sleep(GATHER + jittered(GATHER)).await;
            let mut failure = None;
            let batch = std::mem::take(&mut *lock(&self.unreported));
            for (namespace, name) in batch {
                if let Err(error) = self.write_status(&client, &namespace, &name).await {
                    self.report_later(&namespace, &name);
                    failure = Some(format!(
                        "cannot write the status of the set {namespace}/{name}: {error}"
                    ));
                }
            }
            match failure {
                Some(failure) => {
                    if backoff.attempts() == 0 {
                        tracing::warn!("{failure}");
                    }
                    sleep(jittered(backoff.next(MAX_WAIT))).await;
                }
                None => backoff = Backoff::default(),
            }
        }
    }

    async fn write_status(
        &self,
        client: &Client,
        namespace: &str,
        name: &str,
    ) -> Result<(), crate::api::Error> {
        let patch = lock(&self.sets)
            .get(namespace)
            .and_then(|sets| sets.get(name)?.status_patch());
        let Some(patch) = patch else { return Ok(()) };
        let request =
            Request::new(kind_of(namespace.is_empty()).path(&Within::of(namespace)));
        let request = request.patch_subresource(
            "status",
            name,
            &PatchParams::default(),
            &Patch::Merge(&patch),
        );
        match client.call::<serde::de::IgnoredAny>(request).await {
            // The set has changed or gone, and its event will say what is left to do.
            Err(error) if error.reason == Reason::NotFound => Ok(()),
            Err(error)
                if error.answer.as_ref().is_some_and(|answer| answer.code == 409) =>
            {
                Ok(())
            }
            outcome => outcome.map(drop),
        }
    }
}
