//! The health of the objects, as the status page leads with it. It is read from the
//! series that are served.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::config::{COUNT_FAMILY, HEALTH_FAMILY};
use crate::health::Health;
use crate::kind::Gvk;
use crate::registry::{Inventory, Registry};
use crate::series::text;

/// How many problems are named: of one kind and health, so that no kind hides the others,
/// and in all.
const MAX_OF_A_KIND: usize = 10;
const MAX_PROBLEMS: usize = 200;

/// By health, from worst to best.
type Counts = [usize; Health::ALL.len()];

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdicts {
    /// Unset if the registry was too busy to be read.
    pub counted: bool,
    #[serde(serialize_with = "by_name")]
    pub totals: Counts,
    /// Some of the degraded and progressing objects, worst first.
    pub problems: Vec<Problem>,
    /// Worst first.
    pub kinds: Vec<KindHealth>,
}

#[derive(Serialize)]
pub struct Problem {
    pub health: &'static str,
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub reason: String,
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
    pub async fn of(registry: &Registry, inventory: &Inventory) -> Self {
        let mut verdicts = Self::default();
        let mut counts = BTreeMap::new();
        let name_problems = |gvk: &Gvk, line: &[u8]| {
            if let Some((
                health @ (Health::Degraded | Health::Progressing),
                ..=MAX_OF_A_KIND,
            )) = add(&mut counts, gvk, line)
            {
                verdicts.problems.push(Problem::new(gvk, health, line));
            }
        };
        let mut counted =
            registry.visit_standard_series(HEALTH_FAMILY, name_problems).await;
        // In summary mode only these have the healthy objects. A kind may lack them, and
        // have the others.
        let mut whole_counts = BTreeMap::new();
        counted &= registry
            .visit_standard_series(COUNT_FAMILY, |gvk, line| {
                _ = add(&mut whole_counts, gvk, line)
            })
            .await;
        counts.extend(whole_counts);
        verdicts.totals =
            std::array::from_fn(|health| counts.values().map(|kind| kind[health]).sum());
        verdicts.problems.sort_by(|a, b| (a.health, &a.kind).cmp(&(b.health, &b.kind)));
        verdicts.problems.truncate(MAX_PROBLEMS);
        Self { counted, kinds: kinds(inventory, &counts), ..verdicts }
    }

    pub fn count(&self, health: Health) -> usize {
        self.totals[health as usize]
    }
}

/// Adds a series to its kind's counts. Returns its health, and the count of that so far.
fn add(
    counts: &mut BTreeMap<Gvk, Counts>,
    gvk: &Gvk,
    line: &[u8],
) -> Option<(Health, usize)> {
    let (_, word) = text::labels(line).find(|(name, _)| *name == b"health")?;
    let health =
        Health::ALL.into_iter().find(|health| health.as_str().as_bytes() == word)?;
    if !counts.contains_key(gvk) {
        counts.insert(gvk.clone(), Counts::default());
    }
    let count = &mut counts.get_mut(gvk)?[health as usize];
    *count += text::split_line(line).1 as usize;
    Some((health, *count))
}

fn kinds(inventory: &Inventory, counts: &BTreeMap<Gvk, Counts>) -> Vec<KindHealth> {
    let mut kinds: BTreeMap<&Gvk, KindHealth> = BTreeMap::new();
    for table in &inventory.tables {
        let gvk = &table.layout.origin;
        let health = counts.get(gvk).copied().unwrap_or_default();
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

impl Problem {
    fn new(gvk: &Gvk, health: Health, line: &[u8]) -> Self {
        let as_text = |(name, value)| {
            (String::from_utf8_lossy(name).into_owned(), text::unescape(value))
        };
        let mut labels: BTreeMap<String, String> =
            text::labels(line).map(as_text).collect();
        let [namespace, name, reason, _] = ["namespace", "name", "reason", "health"]
            .map(|name| labels.remove(name).unwrap_or_default());
        Self {
            health: health.as_str(),
            kind: gvk.to_string(),
            namespace,
            name,
            reason,
            labels,
        }
    }
}
