//! The figures that are compared with the peer's.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use crate::cluster::Cluster;
use crate::subject::{Subject, samples};
use crate::support::exporter::BINARY;
use crate::support::metrics::Metrics;
use crate::{client, median, quantile, table, workload};

pub const FIGURES: [&str; 7] = [
    "CPU until the first full scrape, ms",
    "Wait for the first full scrape, ms",
    "Peak resident memory, MiB",
    "CPU for a cycle of 100 changes and a gzip scrape, ms",
    "Time of that gzip scrape, ms",
    "Time of a plain scrape, ms",
    "Size of the gzip body, MB",
];

fn measure(cluster: &Cluster, binary: &Path) -> (Subject, [f64; 7]) {
    let config = cluster.plane.file(workload::CONFIG);
    let start = || Subject::start(&cluster.kubeconfig(), binary, &config, &[], 1);
    let earlier = (0..if cluster.objects > 50_000 { 0 } else { 2 }).map(|_| start());
    let mut starts: Vec<_> =
        earlier.map(|subject| [subject.start_cpu, subject.start_wait]).collect();
    let subject = start();
    assert_eq!(
        subject.series,
        cluster.objects * workload::SERIES,
        "the first scrape of {binary:?} was not full"
    );
    starts.push([subject.start_cpu, subject.start_wait]);
    let [cpu, wait] =
        [0, 1].map(|at| quantile(starts.iter().map(|start| start[at]).collect(), 0.5));
    let (cycle, gzip) = subject.cycle(cluster, |number| cluster.change(number));
    let plain = median(7, || client::time(&subject.address, false));
    let size = client::body(&subject.address, true).unwrap().len() as f64 / 1e6;
    let figures = [cpu, wait, subject.memory("VmHWM"), cycle, gzip, plain, size];
    (subject, figures)
}

/// The same for any two bodies with the same series, in any order and spelling.
fn fingerprint(subject: &Subject, hasher: &RandomState) -> u64 {
    let text = client::gunzip(&client::body(&subject.address, true).unwrap());
    let series = samples(&text).flat_map(|line| Metrics::parse(line).0);
    series
        .map(|(series, value)| hasher.hash_one((series, format!("{value:.11e}"))))
        .fold(0, u64::wrapping_add)
}

pub fn run(cluster: &Cluster, peer: Option<&Path>) {
    let (subject, ours) = measure(cluster, BINARY.as_ref());
    let bodies = [true, false].map(|gzip| client::body(&subject.address, gzip).unwrap());
    let limits = bodies.each_ref().map(|body| client::limit(body));
    let theirs = peer.map(|binary| {
        let (hasher, (peer, figures)) = (RandomState::new(), measure(cluster, binary));
        assert_eq!(
            fingerprint(&subject, &hasher),
            fingerprint(&peer, &hasher),
            "the two serve different series"
        );
        figures
    });
    table(if peer.is_some() {
        "Figure | Ours | Peer | Peer / ours"
    } else {
        "Figure | Ours"
    });
    for (at, figure) in FIGURES.iter().enumerate() {
        let beside = theirs
            .map(|theirs| format!(" {:.2} | {:.2} |", theirs[at], theirs[at] / ours[at]));
        println!("| {figure} | {:.2} |{}", ours[at], beside.unwrap_or_default());
    }
    let same = if peer.is_some() { ", the same from both" } else { "" };
    println!(
        "\n{} series{same}, in {:.1} MB of text.",
        subject.series,
        bodies[1].len() as f64 / 1e6
    );
    println!(
        "From a static buffer, the gzip body takes {:.2} ms and the plain one {:.2} ms.",
        limits[0], limits[1]
    );
}
