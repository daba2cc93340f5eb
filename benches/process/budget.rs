//! Objects that are few and far too large, with no budget and with that of the stock
//! sidecar.

use serde_json::json;

use crate::kinds::NAMES;
use crate::subject::Subject;
use crate::support::exporter::BINARY;
use crate::support::kind::Kind;
use crate::support::plane::Plane;
use crate::table;

pub fn run(plane: &Plane) {
    let noise = |bytes| {
        std::iter::repeat_with(fastrand::alphanumeric).take(bytes).collect::<String>()
    };
    let metric = "{name: item, each: {type: Info, info: {path: [list], labelsFromPath: {item: []}}}}";
    println!("\n## The memory budget");
    table("Objects | Flag | Peak memory, MiB | Objects left out");
    for (name, objects, bytes, series) in
        [("Wide", 40, 40_000, 100), ("Heavy", 66, 1_000_000, 1)]
    {
        let kind = Kind::new(plane, "budget", name);
        for number in 0..objects {
            kind.create(
                "default",
                &format!("o{number}"),
                json!({"text": noise(bytes), "list": (0..series).collect::<Vec<_>>()}),
            );
        }
        kind.await_cache("default", &format!("o{}", objects - 1));
        let entry = format!(
            "{}, labelsFromPath: {{{NAMES}, text: [text]}}, metrics: [{metric}]",
            kind.entry()
        );
        let config = plane.file(&format!("spec: {{resources: [{{{entry}}}]}}"));
        for flag in ["--memory-budget=0", "--memory-budget=57Mi", "--max-series=10"] {
            let subject = Subject::start(
                &plane.dir.join("kubeconfig"),
                BINARY.as_ref(),
                &config,
                &[flag],
                1,
            );
            let (peak, left_out) = (
                subject.memory("VmHWM"),
                subject.own("cr_state_metrics_dropped_objects"),
            );
            println!(
                "| {objects}, with a label of {bytes} bytes in {series} series | `{flag}` | {peak:.1} | {left_out} |"
            );
        }
        kind.uninstall();
    }
}
