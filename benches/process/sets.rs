//! What MetricSets cost, on a real API server.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::cluster::in_parallel;
use crate::kinds::STAR;
use crate::subject::Subject;
use crate::support::exporter::{BINARY, cli};
use crate::support::kind::Kind;
use crate::support::plane::Plane;
use crate::{client, objects, quantile, table};

const TEAMS: usize = 500;

fn path(team: usize) -> String {
    format!("/apis/cr-state-metrics.local/v1alpha1/namespaces/team-{team}/metricsets")
}

fn spec(revision: usize) -> serde_json::Value {
    let gauge = |name: &str, block| json!({"name": name, "each": {"type": "Gauge", "gauge": block}});
    let metrics = [
        gauge("generation", json!({"path": ["status", "observedGeneration"]})),
        gauge(
            "ready",
            json!({"expr": "self.status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')"}),
        ),
    ];
    let labels = json!({"name": ["metadata", "name"]});
    json!({"resources": [{"gvk": "sets.example.com/Cart", "metricNamePrefix": "cart", "labelsFromPath": labels,
        "commonLabels": {"revision": format!("r{revision}")}, "metrics": metrics}]})
}

pub fn run() {
    let plane = Plane::start(&[]);
    plane.apply(&cli(&["crds"], "").ok());
    let carts = Kind::new(&plane, "sets", "Cart");
    in_parallel(0..TEAMS, |team| {
        let namespace = format!("team-{team}");
        plane.namespaces([&namespace]);
        for name in ["a", "b", "c", "d"] {
            carts.create(&namespace, name, objects::small(1.into()));
        }
    });
    println!("\n## MetricSets, in {TEAMS} namespaces with 4 objects each");
    table(
        "Sets | Peak memory, MiB | CPU for a change of one, ms | Until it is served, ms",
    );
    let config = plane.file(STAR);
    let flags = ["--metric-sets", "--exclude-gvk=cr-state-metrics.local/*"];
    let mut revisions = 1..;
    for (made, sets) in [(0, 0), (0, 5), (5, TEAMS)] {
        let set = json!({"apiVersion": "cr-state-metrics.local/v1alpha1", "kind": "MetricSet", "metadata": {"name": "s"}, "spec": spec(0)});
        in_parallel(made..sets, |team| _ = plane.post(&path(team), &set));
        let subject = Subject::start(
            &plane.dir.join("kubeconfig"),
            BINARY.as_ref(),
            &config,
            &flags,
            3,
        );
        // Until the statuses have been written.
        sleep(Duration::from_secs(if sets > 5 { 10 } else { 2 }));
        let changes: Vec<[f64; 2]> = (0..sets.min(5))
            .map(|team| change(&plane, &subject, team, revisions.next().unwrap()))
            .collect();
        let median = |at: usize| {
            changes
                .first()
                .map_or(0.0, |_| quantile(changes.iter().map(|it| it[at]).collect(), 0.5))
        };
        println!(
            "| {sets} | {:.1} | {:.1} | {:.0} |",
            subject.memory("VmHWM"),
            median(0),
            median(1)
        );
    }
}

/// The CPU up to the writing of its status, and the wait for it in a scrape.
fn change(plane: &Plane, subject: &Subject, team: usize, revision: usize) -> [f64; 2] {
    let patch = |revision| {
        plane.patch(&format!("{}/s", path(team)), &json!({"spec": spec(revision)}))
    };
    let before = subject.cpu();
    patch(revision + 1000);
    sleep(Duration::from_millis(1500));
    let (cpu, since) = (subject.cpu() - before, Instant::now());
    patch(revision);
    while !client::gunzip(&client::body(&subject.address, true).unwrap())
        .contains(&format!("\"r{revision}\""))
    {
        sleep(Duration::from_millis(20));
    }
    let wait = since.elapsed().as_secs_f64() * 1e3;
    sleep(Duration::from_millis(1500));
    [cpu, wait]
}
