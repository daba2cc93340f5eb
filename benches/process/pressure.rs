//! What is still served when memory is short, on a mock API server. One object in a hundred is
//! broken, and in the row of 30,000 all are, from one cause.

use crate::kinds::{STAR, start};
use crate::mock::Mock;
use crate::objects::Objects;
use crate::support::metrics::Metrics;
use crate::{client, table};

pub fn run() {
    println!("\n## Short of memory, on a mock API server");
    table(
        "Objects | Flags | Peak memory, MiB | Broken ones named | Problems | Counted | Lost",
    );
    let (full, summary) = ("--standard-metrics=full", "--standard-metrics=summary");
    for (objects, count, flags) in [
        (Objects::databases(), 40_000, &[full, "--memory-budget=40Mi"][..]),
        (Objects::databases(), 300_000, &[summary, "--history", "--memory-budget=60Mi"]),
        (Objects::databases(), 300_000, &[summary, "--history", "--memory-budget=40Mi"]),
        (
            Objects::noisy(),
            40_000,
            &[full, "--metric-labels-allowlist=*=[*]", "--memory-budget=115Mi"],
        ),
        (
            Objects::noisy(),
            200_000,
            &[full, "--metric-labels-allowlist=*=[*]", "--memory-budget=115Mi"],
        ),
        (Objects::linked("first"), 30_000, &[full, "--memory-budget=40Mi"]),
        (Objects::small(), 2_000_000, &[summary, "--memory-budget=115Mi"]),
    ] {
        let mock = Mock::of(objects, 1, count);
        let (subject, _) = start(&mock, STAR, flags, 1);
        let text = client::gunzip(&client::body(&subject.address, true).unwrap());
        let lines = |family: &str, part: &str| {
            text.lines().filter(|it| it.starts_with(family) && it.contains(part)).count()
        };
        let is_total = |line: &&str| {
            line.contains("kube_customresource_objects")
                || line.contains("budget_lost_objects")
        };
        let totals = Metrics::parse(&String::from_iter(
            text.split_inclusive('\n').filter(is_total),
        ));
        println!(
            "| {count} | {} | {:.1} | {} | {} | {} | {} |",
            flags.join(" "),
            subject.memory("VmHWM"),
            lines("kube_customresource_health{", "degraded"),
            lines("kube_customresource_problem{", ""),
            totals.sum("kube_customresource_objects").unwrap(),
            totals
                .labels("cr_state_metrics_memory_budget_lost_objects", "lost")
                .join(", "),
        );
    }
}
