//! A seeded history of writes and faults, against a model of what must be served. Run by
//! `scripts/soak`.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "failing is how a soak speaks"
)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::collections::BTreeMap;

use serde_json::json;
use support::eventually;
use support::exporter::{Exporter, cli};
use support::kind::Kind;
use support::metrics::{INFO, Metrics};
use support::plane::Plane;

const NAMESPACE: &str = "soak";
const LOST: &str = "cr_state_metrics_memory_budget_lost_objects";

/// All carts need the first. They have so much text that about half of these fit the budget.
const CARTS: usize = 400;

/// By number, whether each cart is broken.
type Model = BTreeMap<usize, bool>;

/// What is served whatever the budget: the problems, the broken objects, and the count.
#[derive(Debug, PartialEq)]
struct Essence(BTreeMap<String, usize>, Vec<String>, usize);

impl Essence {
    fn of_model(model: &Model) -> Self {
        let mut broken =
            Vec::from_iter(model.iter().filter(|it| *it.1).map(|it| it.0.to_string()));
        broken.sort();
        let problems = match model.get(&0) {
            Some(false) => broken.iter().map(|name| (name.clone(), 1)).collect(),
            _ => BTreeMap::from_iter(
                (!broken.is_empty()).then(|| ("0".into(), broken.len())),
            ),
        };
        Self(problems, broken, model.len())
    }

    fn of_scrape(metrics: &Metrics) -> Self {
        let problems = metrics
            .select("kube_customresource_problem")
            .map(|(it, size)| (it["name"].clone(), size as usize));
        let broken = metrics.labels("kube_customresource_health health=degraded", "name");
        Self(
            problems.collect(),
            broken,
            metrics.sum("kube_customresource_objects").unwrap_or(0.0) as usize,
        )
    }
}

/// Waits until the model's present is served. Until then each scrape must be of its past, or
/// say that its watch is not live. Returns the scrape, and how many there were.
fn settle(
    exporter: &Exporter,
    past: &Model,
    present: &Model,
    has_set: bool,
) -> (Metrics, usize) {
    let ([past, present], mut scrapes) = ([past, present].map(Essence::of_model), 0);
    let metrics = eventually(|| {
        let metrics = exporter.try_scrape()?;
        scrapes += 1;
        if metrics.states("customresource_kind=Cart") != ["live"] {
            return Err("the watch is not live".into());
        }
        let (served, lost) = (Essence::of_scrape(&metrics), |what| {
            metrics.sum(&format!("{LOST} lost={what}")).unwrap_or(0.0) as usize
        });
        // During a reload's hand-over the problems may be newer than the frozen series.
        let models = [&past, &present];
        assert!(
            models.iter().any(|it| it.0 == served.0)
                && models.iter().any(|it| (&it.1, it.2) == (&served.1, served.2)),
            "{served:?}\nis neither\n{past:?}\nnor\n{present:?}"
        );
        let explained =
            metrics.count(INFO) + lost("healthy_detail") + lost("trouble_detail");
        assert_eq!(
            explained, served.2,
            "each object has its detail, or is said to have lost it"
        );
        let of_team = metrics.count("team_size") + lost("team_series");
        let is_current =
            served == present && of_team == if has_set { present.2 } else { 0 };
        is_current
            .then_some(metrics)
            .ok_or(format!("{served:?} with {of_team} of the team"))
    });
    (metrics, scrapes)
}

fn cart(rng: &mut fastrand::Rng, is_broken: bool) -> serde_json::Value {
    let texts = Vec::from_iter(
        (0..16).map(|_| String::from_iter((0..200).map(|_| rng.alphanumeric()))),
    );
    let ready =
        json!({"type": "Ready", "status": if is_broken { "False" } else { "True" }});
    json!({"texts": texts, "spec": {"cartRef": {"kind": "Cart", "name": "0"}}, "status": {"conditions": [ready]}})
}

/// The number of steps and the seed, which a failure prints.
fn arguments() -> [u64; 2] {
    let [steps, seed] = [1, 2].map(|at| {
        std::env::args()
            .nth(at)
            .and_then(|it| it.parse::<u64>().ok())
            .expect("run scripts/soak")
    });
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        usual(panic);
        eprintln!("to repeat this: scripts/soak {steps} {seed}");
    }));
    [steps, seed]
}

fn main() {
    let [steps, seed] = arguments();
    let (plane, mut rng) = (&Plane::start(&[]), fastrand::Rng::with_seed(seed));
    plane.namespaces([NAMESPACE]);
    plane.apply(&cli(&["crds"], "").ok());
    let carts = Kind::new(plane, NAMESPACE, "Cart");
    let entry = |prefix: &str, metric: &str| {
        format!(
            "{}, metricNamePrefix: {prefix}, labelsFromPath: {{name: [metadata, name]}}, metrics: [{metric}]",
            carts.entry()
        )
    };
    let config = |step: u64| {
        let item = "{name: item, each: {type: Info, info: {path: [texts], labelsFromPath: {item: []}}}}";
        format!(
            "spec: {{resources: [{{standardMetrics: true, {}}}]}}",
            entry(&format!("step{step}"), item)
        )
    };
    let set = entry(
        "team",
        "{name: size, each: {type: Gauge, gauge: {path: [metadata, generation]}}}",
    );
    let set = format!(
        "---\n{{apiVersion: cr-state-metrics.local/v1alpha1, kind: MetricSet, metadata: {{name: a, namespace: {NAMESPACE}}}, spec: {{resources: [{{{set}}}]}}}}"
    );
    let file = plane.file(&config(0));
    let start = || {
        Exporter::start(
            plane,
            &[
                &format!("--config={}", file.display()),
                "--memory-budget=16Mi",
                "--metric-sets",
                "--history",
            ],
        )
        .may_be_late()
    };
    let (mut exporter, mut model, mut has_set) = (start(), Model::new(), false);
    let mut seen: BTreeMap<String, usize> = BTreeMap::new();

    for step in 0..steps {
        let (past, number) =
            (model.clone(), if rng.u8(..20) == 0 { 0 } else { rng.usize(..CARTS) });
        // It grows and shrinks in turn, so that the budget gives way and comes back.
        let is_shrinking = step / 600 % 2 == 1;
        let what = match rng.u16(..400) {
            0 => {
                ["stop-api", "start-api"]
                    .into_iter()
                    .for_each(|order| plane.order(order));
                eventually(|| plane.get(&carts.collection(NAMESPACE)));
                "kills of the API server"
            }
            1 => (exporter = start(), "restarts").1,
            2..6 => {
                std::fs::write(&file, config(step)).unwrap();
                exporter.signal(rustix::process::Signal::HUP);
                "reloads"
            }
            6..9 => {
                plane
                    .kubectl(&[if has_set { "delete" } else { "apply" }, "-f", "-"], &set)
                    .ok();
                (has_set = !has_set, "changes of a set").1
            }
            _ if is_shrinking
                && rng.bool()
                && let Some(&gone) = rng.choice(past.keys()) =>
            {
                carts.delete(NAMESPACE, &gone.to_string());
                (model.remove(&gone), "deletions").1
            }
            _ if is_shrinking && !model.contains_key(&number) => continue,
            _ => {
                let is_broken = rng.u8(..if number == 0 { 2 } else { 8 }) == 0;
                let cart = cart(&mut rng, is_broken);
                match model.insert(number, is_broken) {
                    Some(_) => carts.patch(NAMESPACE, &number.to_string(), cart),
                    None => drop(carts.create(NAMESPACE, &number.to_string(), cart)),
                }
                "writes"
            }
        };
        let (metrics, scrapes) = settle(&exporter, &past, &model, has_set);
        let lost = metrics
            .labels(LOST, "lost")
            .into_iter()
            .map(|lost| (format!("steps without {lost}"), 1));
        for (what, count) in lost.chain([(what.into(), 1), ("scrapes".into(), scrapes)]) {
            *seen.entry(what).or_default() += count;
        }
    }
    println!("seed {seed}: every scrape was right, or said why not: {seen:#?}");
}
