//! The problems and the health of the objects, as the status page leads with them.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::health::Health;
use crate::kind::{GroupKind, Gvk};
use crate::problems::{Class, Counts, Graph, Node};
use crate::registry::Inventory;

/// How many problems are named, and how many effects of each.
const MAX_PROBLEMS: usize = 200;
const MAX_EFFECTS: usize = 50;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdicts {
    /// Unset if no watched kind is judged.
    pub counted: bool,
    #[serde(serialize_with = "by_name")]
    pub totals: Counts,
    /// The first of the problems, largest first, and how many there are in all.
    pub problems: Vec<Problem>,
    pub problem_count: usize,
    /// Whether any of them is more than something on its way.
    #[serde(skip)]
    pub has_faults: bool,
    /// Worst first.
    pub kinds: Vec<KindHealth>,
}

#[derive(Serialize)]
pub struct Problem {
    #[serde(flatten)]
    pub cause: Object,
    /// How many objects it stands for.
    pub objects: u32,
    /// How many effects are of each kind, in words.
    pub affects: String,
    /// The first of them.
    pub effects: Vec<Object>,
}

#[derive(Serialize)]
pub struct Object {
    pub problem: &'static str,
    pub health: &'static str,
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub reason: String,
    pub message: String,
    pub since: Option<String>,
    /// The routing labels.
    pub labels: BTreeMap<String, String>,
}

#[derive(Serialize)]
pub struct KindHealth {
    pub kind: String,
    #[serde(serialize_with = "by_name")]
    pub health: Counts,
    pub objects: usize,
    pub series: usize,
}

fn by_name<S: serde::Serializer>(
    counts: &Counts,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(Health::ALL.map(Health::as_str).into_iter().zip(counts))
}

impl Verdicts {
    pub fn of(graph: &Graph, inventory: &Inventory) -> Self {
        let (counts, all) = (graph.watched.counts(), graph.problems());
        let problems = all.iter().take(MAX_PROBLEMS).map(|problem| Problem {
            cause: Object::of(problem.cause),
            objects: problem.size,
            affects: problem.effects_by_kind(),
            effects: problem
                .effects
                .iter()
                .take(MAX_EFFECTS)
                .map(|effect| Object::of(effect))
                .collect(),
        });
        Self {
            counted: !graph.watched.is_empty(),
            totals: std::array::from_fn(|health| {
                counts.values().map(|kind| kind[health]).sum()
            }),
            problems: problems.collect(),
            problem_count: all.len(),
            has_faults: all
                .iter()
                .any(|problem| problem.cause.class() != Class::Progressing),
            kinds: kinds(inventory, &counts),
        }
    }

    pub fn count(&self, health: Health) -> usize {
        self.totals[health as usize]
    }
}

fn kinds(inventory: &Inventory, counts: &BTreeMap<GroupKind, Counts>) -> Vec<KindHealth> {
    let mut kinds: BTreeMap<&Gvk, KindHealth> = BTreeMap::new();
    for table in &inventory.tables {
        let gvk = &table.layout.origin;
        let health = counts.get(&gvk.group_kind()).copied().unwrap_or_default();
        let kind = kinds.entry(gvk).or_insert_with(|| KindHealth {
            kind: gvk.to_string(),
            health,
            objects: 0,
            series: 0,
        });
        kind.objects += if table.layout.team.is_none() { table.objects } else { 0 };
        kind.series += table.series;
    }
    let mut kinds: Vec<KindHealth> = kinds.into_values().collect();
    kinds.sort_by_key(|kind| {
        std::cmp::Reverse((kind.health[0], kind.health[1], kind.objects))
    });
    kinds
}

impl Object {
    fn of(node: &Node) -> Self {
        let since =
            node.since().and_then(|since| jiff::Timestamp::from_second(since).ok());
        Self {
            problem: node.class().as_str(),
            health: node.class().health().as_str(),
            kind: node.kind.gvk.to_string(),
            namespace: node.key.namespace().into(),
            name: node.key.name().into(),
            reason: node.reason().into(),
            message: node.message().into(),
            since: since.map(|since| since.to_string()),
            labels: node.labels.iter().cloned().collect(),
        }
    }
}
