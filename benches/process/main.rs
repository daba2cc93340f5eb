//! Measures the release binary from outside, as a process on a real API server. Run by
//! `scripts/bench`.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "failing is how a benchmark speaks"
)]

#[path = "../../tests/support/mod.rs"]
mod support;
#[path = "../workload/mod.rs"]
mod workload;

mod asking;
mod budget;
mod client;
mod cluster;
mod details;
mod headline;
mod heartbeats;
mod kinds;
mod mock;
mod modes;
mod objects;
mod pressure;
mod problems;
mod requests;
mod scale;
mod scrapers;
mod sets;
mod subject;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use cluster::Cluster;
use support::plane::Plane;

#[derive(Parser)]
#[command(bin_name = "scripts/bench")]
struct Flags {
    /// A kube-state-metrics binary to measure in the same run
    #[arg(long, value_name = "PATH")]
    peer: Option<PathBuf>,
    /// The numbers of objects to measure at
    #[arg(
        long,
        value_name = "N,...",
        value_delimiter = ',',
        default_value = "100,10000"
    )]
    objects: Vec<usize>,
    /// The parts to run [default: all]
    #[arg(long, value_name = "PART,...", value_delimiter = ',')]
    only: Vec<Part>,
    /// cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Start, memory, cycle and scrapes, beside the peer
    Headline,
    /// Standard metrics, expressions, and objects that are replaced
    Variants,
    /// The reference workload with and without problems
    Problems,
    /// Up to 100,000 effects of one cause, on a mock API server
    Storm,
    /// Up to two million objects in too little memory, on a mock API server
    Pressure,
    /// Scrapes a second, and the time from a write to a scrape
    Load,
    /// Each way of listing, and what it costs the API server
    Lists,
    /// Memory in a relist, a reload, and once the objects are deleted
    Memory,
    /// Two minutes of creates and deletes
    Soak,
    /// 50 kinds in 20 namespaces
    Watches,
    /// 500 CRDs, beside the peer
    Crds,
    /// Up to 2,000 kinds, on a mock API server
    Kinds,
    /// Summary mode, history and aggregates at 100,000 objects, on a mock API server
    Modes,
    /// From 10,000 to 100,000 objects, on a mock API server
    Growth,
    /// A million objects, and 20,000 events a second, on a mock API server
    Million,
    /// 500 MetricSets
    Sets,
    /// Oversized objects, with and without a memory budget
    Budget,
    /// Events that change nothing that is served, on a mock API server
    Heartbeats,
    /// The shipped rules in Prometheus, and a scrape by VictoriaMetrics
    Scrapers,
    /// What is asked of the API server, beside the peer; with `crds`, for those too
    Requests,
}

fn main() {
    let mut flags = Flags::parse();
    flags.objects.sort();
    flags.peer = flags.peer.map(|path| {
        PathBuf::from(std::env::var_os("BENCH_WORKING_DIRECTORY").unwrap_or_default())
            .join(path)
    });
    let runs = |part| flags.only.is_empty() || flags.only.contains(&part);
    let with_own_server: [(Part, &dyn Fn()); 12] = [
        (Part::Kinds, &kinds::mocked),
        (Part::Modes, &modes::run),
        (Part::Modes, &asking::memory),
        (Part::Storm, &problems::storm),
        (Part::Pressure, &pressure::run),
        (Part::Growth, &scale::growth),
        (Part::Million, &scale::million),
        (Part::Heartbeats, &heartbeats::run),
        (Part::Scrapers, &scrapers::rules),
        (Part::Scrapers, &scrapers::victoria_metrics),
        (Part::Sets, &sets::run),
        (Part::Crds, &|| kinds::real(flags.peer.as_deref(), runs(Part::Requests))),
    ];
    with_own_server.iter().filter(|(part, _)| runs(*part)).for_each(|(_, run)| run());
    let is_done = |part: &Part| with_own_server.iter().any(|(done, _)| done == part);
    if !flags.only.is_empty() && flags.only.iter().all(is_done) {
        return;
    }
    let plane = Plane::start(&[]);
    if runs(Part::Budget) {
        budget::run(&plane);
    }
    let mut cluster = Cluster::new(&plane);
    if runs(Part::Watches) {
        details::watches(&cluster);
    }
    // The parts that are not about size run at the first size that is more than a
    // sidecar's.
    let usual = flags.objects.iter().copied().find(|objects| *objects >= 1000);
    for &objects in &flags.objects {
        cluster.grow(objects);
        println!("\n## {objects} objects");
        if runs(Part::Headline) {
            headline::run(&cluster, flags.peer.as_deref());
        }
        let parts = [
            (Part::Variants, details::variants as fn(&Cluster)),
            (Part::Problems, problems::reference),
            (Part::Load, details::load),
            (Part::Lists, details::lists),
            (Part::Soak, details::soak),
        ];
        parts
            .iter()
            .filter(|(part, _)| {
                runs(*part)
                    && (usual == Some(objects) || objects >= 1000 && *part == Part::Lists)
            })
            .for_each(|(_, run)| run(&cluster));
        if runs(Part::Requests) && usual == Some(objects) {
            requests::run(
                &plane,
                &plane.file(workload::CONFIG),
                1,
                flags.peer.as_deref(),
            );
        }
    }
    if runs(Part::Memory) {
        details::memory(&cluster);
    }
}

fn table(head: &str) {
    println!("\n| {head} |\n|{}", "---|".repeat(head.split('|').count()));
}

/// The value below which this share of the values lies.
fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

fn median(times: usize, mut measure: impl FnMut() -> f64) -> f64 {
    quantile((0..times).map(|_| measure()).collect(), 0.5)
}
