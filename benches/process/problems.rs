//! What problems cost: on the reference workload, and in a storm on a mock API server.

use std::time::Instant;

use crate::cluster::Cluster;
use crate::kinds::{STAR, start};
use crate::mock::Mock;
use crate::objects::Objects;
use crate::subject::Subject;
use crate::{client, median, quantile, table};

/// The graph is not kept where its series are not served.
const WITHOUT: &str = "--metric-denylist=kube_customresource_(problem|affected)";

/// The workload's own config judges nothing, so this has the standard metrics beside it.
pub fn reference(cluster: &Cluster) {
    table("With standard metrics | Series | CPU to start, ms | Peak memory, MiB");
    let gvk = cluster.kind.gvk();
    let once = |flags: &[&str]| {
        let subject =
            Subject::ours(cluster, crate::workload::CONFIG, &[&[&*gvk], flags].concat());
        [subject.series as f64, subject.start_cpu, subject.memory("VmHWM")]
    };
    let runs = Vec::from_iter((0..7).map(|_| [once(&[WITHOUT]), once(&[])]));
    for (at, name) in ["Without problems", "With problems"].into_iter().enumerate() {
        let [series, cpu, peak] = [0, 1, 2].map(|figure| {
            quantile(runs.iter().map(|run| run[at][figure]).collect(), 0.5)
        });
        println!("| {name} | {series} | {cpu:.0} | {peak:.1} |");
    }
}

pub fn storm() {
    println!("\n## Objects in trouble from one cause, on a mock API server");
    table(
        "Objects | CPU to start, ms | Of it for problems | Bytes for each | Served as healed, ms | As broken, ms | CPU for both, ms",
    );
    for (shape, to, objects) in [
        ("", "first", 1000),
        ("", "first", 10_001),
        ("", "first", 100_000),
        (" in a chain", "previous", 1000),
        (" in a chain", "previous", 10_000),
    ] {
        let mock = Mock::of(Objects::linked(to), 1, objects);
        let (without, _) = start(&mock, STAR, &[WITHOUT], 1);
        let (plain_cpu, plain_peak) = (without.start_cpu, without.memory("VmHWM"));
        drop(without);
        let (subject, _) = start(&mock, STAR, &[], 1);
        let bytes = (subject.memory("VmHWM") - plain_peak) * 1048576.0 / objects as f64;
        let (mut generation, mut waits) = (1, [Vec::new(), Vec::new()]);
        let cpu = median(3, || {
            let before = subject.cpu();
            for (waits, is_broken) in waits.iter_mut().zip([false, true]) {
                generation += 1;
                let changed = Instant::now();
                mock.change(0, 0, generation);
                waits.push(loop {
                    let body = client::body(&subject.address, true).unwrap();
                    let waited = changed.elapsed().as_secs_f64() * 1e3;
                    if client::gunzip(&body)
                        .contains(&format!("problem=\"NotReady\"}} {objects}\n"))
                        == is_broken
                    {
                        break waited;
                    }
                });
            }
            subject.cpu() - before
        });
        let ([healed, broken], all) =
            (waits.map(|waits| quantile(waits, 0.5)), subject.start_cpu);
        println!(
            "| {objects}{shape} | {all:.0} | {:.0} | {bytes:.0} | {healed:.0} | {broken:.0} | {cpu:.0} |",
            all - plain_cpu
        );
    }
}
