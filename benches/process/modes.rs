//! What summary mode saves, and what history and aggregates cost, on a mock API server.

use std::time::Duration;

use crate::kinds::{STAR, start};
use crate::mock::Mock;
use crate::objects::Objects;
use crate::{client, median, table};

const AGGREGATES: &str = "spec: {resources: [{gvk: '*', labelsFromPath: {namespace: [metadata, namespace]}, metrics: [
    {name: sum, aggregate: {op: sum, by: [namespace]}, each: &each {type: Gauge, gauge: {path: [status, observedGeneration]}}},
    {name: max, aggregate: {op: max}, each: *each}]}]}";

pub fn run() {
    println!("\n## 100,000 objects of which 1% are in trouble, on a mock API server");
    table("Mode | Series | CPU to start, ms | Peak memory, MiB");
    let mock = Mock::of(Objects::databases(), 1, 100_000);
    let summary = "--standard-metrics=summary";
    let peaks = [&[][..], &[summary], &[summary, "--history"]].map(|flags| {
        let (subject, _) = start(&mock, STAR, flags, 1);
        let (mode, peak) = (flags.join(" "), subject.memory("VmHWM"));
        println!(
            "| {mode} | {} | {:.0} | {peak:.1} |",
            subject.series, subject.start_cpu
        );
        peak
    });
    println!(
        "\nHistory takes {:.0} bytes for an object.",
        (peaks[2] - peaks[1]) * 1048576.0 / 1e5
    );

    let [few, many] = [100, 100_000].map(event_cost);
    println!(
        "An event in a sum and a maximum takes {few:.1} µs of CPU at 100 objects, and {many:.1} µs at 100,000."
    );
}

fn event_cost(objects: usize) -> f64 {
    const EVENTS: usize = 5000;
    let mock = Mock::of(Objects::databases(), 1, objects);
    let (subject, _) = start(&mock, AGGREGATES, &[], 1);
    let mut generation = 1;
    median(5, || {
        let before = subject.cpu();
        for _ in 0..EVENTS {
            generation += 1;
            mock.change(0, generation * 7919 % objects, generation);
        }
        let last = format!("}} {generation}\n");
        while !client::gunzip(&client::body(&subject.address, true).unwrap())
            .contains(&last)
        {
            std::thread::sleep(Duration::from_millis(200));
        }
        (subject.cpu() - before) * 1e3 / EVENTS as f64
    })
}
