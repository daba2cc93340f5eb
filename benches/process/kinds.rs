//! How the cost follows the number of kinds: on a real API server beside the peer, and on
//! a mock.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::cluster::in_parallel;
use crate::mock::Mock;
use crate::objects;
use crate::subject::Subject;
use crate::support::exporter::{BINARY, fetch};
use crate::support::kind::{CRDS, Kind};
use crate::support::plane::Plane;
use crate::{client, median, quantile, table};

pub const NAMES: &str = "name: [metadata, name], namespace: [metadata, namespace]";

/// A config with an entry for each kind, which gives two series for an object.
fn entries(kinds: usize, prefix: impl Fn(usize) -> String) -> String {
    let generation = "{name: generation, help: G., each: {type: Gauge, gauge: {path: [status, observedGeneration]}}}";
    let conditions =
        "path: [status, conditions], labelsFromPath: {type: [type]}, valueFrom: [status]";
    let metrics = format!(
        "[{generation}, {{name: condition, help: C., each: {{type: Gauge, gauge: {{{conditions}}}}}}}]"
    );
    let entry = |kind| {
        let gvk =
            format!("{{group: {}, version: v1, kind: Kind{kind}}}", objects::group(kind));
        let prefix = prefix(kind);
        format!(
            "  - {{groupVersionKind: {gvk}, metricNamePrefix: {prefix}, labelsFromPath: {{{NAMES}}}, metrics: {metrics}}}\n"
        )
    };
    format!("spec:\n  resources:\n{}", (0..kinds).map(entry).collect::<String>())
}

pub const STAR: &str = "spec: {resources: [{gvk: '*', standardMetrics: true}]}";

/// 500 CRDs with an object each, on a control plane of their own.
pub fn real(peer: Option<&Path>, counts_requests: bool) {
    const KINDS: usize = 500;
    let plane = Plane::start(&[]);
    eprintln!("installing {KINDS} CRDs");
    let kind = |number| Kind {
        group: objects::group(number),
        ..Kind::named(&plane, "", &format!("Kind{number}"))
    };
    in_parallel(0..KINDS, |number| _ = plane.post(CRDS, &kind(number).definition()));
    in_parallel(0..KINDS, |number| {
        _ = kind(number).create("default", "object", objects::small(1.into()))
    });
    kind(KINDS - 1).await_discovery();
    // The API server goes on building its OpenAPI documents for a while.
    sleep(Duration::from_secs(30));

    let config = plane.file(&entries(KINDS, |_| "kube_scale".into()));
    let measure = |binary: &Path, config: &Path, series: usize| {
        let starts = [(); 3].map(|()| {
            let subject =
                Subject::start(&plane.dir.join("kubeconfig"), binary, config, &[], KINDS);
            assert_eq!(
                subject.series,
                series * KINDS,
                "the first scrape of {binary:?} was not full"
            );
            [subject.start_wait, subject.start_cpu, subject.memory("VmHWM")]
        });
        [0, 1, 2].map(|at| quantile(starts.iter().map(|start| start[at]).collect(), 0.5))
    };
    let ours = measure(BINARY.as_ref(), &config, 2);
    let theirs = peer.map(|peer| measure(peer, &config, 2));
    let star = measure(BINARY.as_ref(), &plane.file(STAR), 11);
    println!("\n## {KINDS} CRDs on a real API server");
    table("Figure | Ours | Peer | Peer / ours | Ours with `*`");
    for (at, figure) in
        ["Wait for the first full scrape, ms", "Its CPU, ms", "Peak memory, MiB"]
            .iter()
            .enumerate()
    {
        let beside = theirs.map_or(" |".into(), |theirs| {
            format!("{:.1} | {:.1}", theirs[at], theirs[at] / ours[at])
        });
        println!("| {figure} | {:.1} | {beside} | {:.1} |", ours[at], star[at]);
    }
    let some = Vec::from_iter((0..84).map(|number| kind(number).plural())).join(",");
    let questions = [("One object", &["kind7/object"][..]), ("84 kinds", &[&some, "-A"])];
    crate::asking::beside_kubectl(&plane.dir.join("kubeconfig"), &questions);
    if counts_requests {
        crate::requests::run(&plane, &config, KINDS, peer);
    }
}

/// Watches are not renewed while it is measured.
pub fn start(
    mock: &Mock,
    config: &str,
    flags: &[&str],
    watches: usize,
) -> (Subject, PathBuf) {
    let file = mock.dir.path().join("config.yaml");
    std::fs::write(&file, config).unwrap();
    let flags = [flags, &["--api-timeout=1h"]].concat();
    (Subject::start(&mock.kubeconfig, BINARY.as_ref(), &file, &flags, watches), file)
}

fn start_cpu(mock: &Mock, config: &str, flags: &[&str], watches: usize) -> f64 {
    median(3, || start(mock, config, flags, watches).0.start_cpu)
}

pub fn mocked() {
    println!("\n## Many kinds, on a mock API server");
    table("Figure | Value | Made of");
    growth();
    at_rest();
    reload();
    compression();
    repeats();
    status_page();
}

fn growth() {
    let [few, many] =
        [250, 2000].map(|kinds| start_cpu(&Mock::start(kinds, 1), STAR, &[], kinds));
    println!(
        "| Start CPU, 2,000 kinds over 250 | {:.1}x | {many:.0} ms and {few:.0} ms |",
        many / few
    );
    let [few, many] = [250, 2000].map(|kinds| {
        start_cpu(&Mock::start(kinds, 1), &entries(kinds, |_| "kube".into()), &[], kinds)
    });
    println!(
        "| The same with an entry for each kind | {:.1}x | {many:.0} ms and {few:.0} ms |",
        many / few
    );
    let [few, many] = [250, 2000].map(|count| {
        let names: Vec<_> = (0..count).map(|number| format!("n{number}")).collect();
        start_cpu(&Mock::start(1, 1), STAR, &["--namespaces", &names.join(",")], count)
    });
    println!(
        "| Start CPU, 2,000 namespaces over 250 | {:.1}x | {many:.0} ms and {few:.0} ms |",
        many / few
    );
}

fn at_rest() {
    let mock = Mock::start(2000, 1);
    let (subject, _) = start(&mock, STAR, &[], 2000);
    let (before, span) = (subject.cpu(), 20);
    sleep(Duration::from_secs(span));
    println!(
        "| Idle CPU, 2,000 kinds | {:.2} millicores | {span} s |",
        (subject.cpu() - before) / span as f64
    );
    let (peak, now) = (subject.memory("VmHWM"), subject.memory("VmRSS"));
    println!(
        "| Peak memory, 2,000 kinds with an object each | {peak:.1} MiB | {now:.1} MiB at rest |"
    );
}

fn reload() {
    let mock = Mock::start(1000, 1);
    let (subject, file) = start(&mock, &entries(1000, |_| "kube_old".into()), &[], 1000);
    println!("| Connections for 1,000 watches | {} | |", mock.connections());
    std::fs::write(file, entries(1000, |_| "kube_new".into())).unwrap();
    let (since, cpu) = (Instant::now(), subject.cpu());
    subject.reload();
    while client::gunzip(&client::body(&subject.address, true).unwrap())
        .contains("kube_old")
    {
        assert!(since.elapsed().as_secs() < 300, "the reload does not end");
        sleep(Duration::from_millis(50));
    }
    let (wait, cpu) = (since.elapsed().as_secs_f64() * 1e3, subject.cpu() - cpu);
    let Subject { start_wait, start_cpu, .. } = subject;
    println!(
        "| A reload of all of 1,000 kinds, over the start | {:.1}x | {wait:.0} ms and {start_wait:.0} ms |",
        wait / start_wait
    );
    println!(
        "| The same in CPU | {:.1}x | {cpu:.0} ms and {start_cpu:.0} ms |",
        cpu / start_cpu
    );
}

fn compression() {
    let own_families = entries(1000, |kind| format!("kube_kind{kind}"));
    for (label, config) in
        [("the standard metrics", STAR), ("families of their own", &own_families)]
    {
        let mock = Mock::start(1000, 1);
        let body =
            client::body(&start(&mock, config, &[], 1000).0.address, true).unwrap();
        let mut one_stream =
            flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        one_stream.write_all(client::gunzip(&body).as_bytes()).unwrap();
        let [ours, least] = [body.len(), one_stream.finish().unwrap().len()]
            .map(|bytes| bytes as f64 / 1e3);
        println!(
            "| gzip body of 1,000 kinds with {label}, over one stream | {:.2}x | {ours:.0} KB and {least:.0} KB |",
            ours / least
        );
    }
}

/// The median time of a scrape that follows one change.
fn scrape_after_a_change(
    kinds: usize,
    objects: usize,
    labels: &str,
    info_labels: &str,
) -> f64 {
    let info = format!(
        "{{labelsFromPath: {{revision: [metadata, labels, revision], {info_labels}}}}}"
    );
    let metric = format!("{{name: info, each: {{type: Info, info: {info}}}}}");
    let config = format!(
        "spec: {{resources: [{{gvk: '*', labelsFromPath: {{{labels}}}, metrics: [{metric}]}}]}}"
    );
    let mock = Mock::start(kinds, objects);
    let (subject, _) = start(&mock, &config, &[], kinds);
    let mut generations = 1000..;
    median(21, || {
        let generation = generations.next().unwrap();
        mock.change(generation * 7 % kinds, generation * 7919 % objects, generation);
        sleep(Duration::from_millis(100));
        let mut body = Vec::new();
        let time = client::get(&subject.address, true, &mut body).unwrap();
        assert!(
            client::gunzip(&body).contains(&format!("revision=\"{generation}\"")),
            "a scrape lacks the change"
        );
        time
    })
}

fn repeats() {
    let with_star = format!("{NAMES}, '*': [metadata, labels]");
    let [with, without] =
        [&with_star, NAMES].map(|labels| scrape_after_a_change(400, 25, labels, ""));
    let label = "A scrape after one change, 400 kinds of 25 objects, with a `*` label over without";
    println!("| {label} | {:.1}x | {with:.2} ms and {without:.2} ms |", with / without);
    let [inside, outside] = [("", NAMES), (NAMES, "")]
        .map(|(labels, own)| scrape_after_a_change(1, 50_000, labels, own));
    let label = "The same, 50,000 objects, with the names inside `info` over outside";
    println!(
        "| {label} | {:.1}x | {inside:.2} ms and {outside:.2} ms |",
        inside / outside
    );
}

/// The page is left in `target/tmp`, to be looked at.
fn status_page() {
    let mock = Mock::start(2000, 50);
    let (subject, _) = start(&mock, STAR, &[], 2000);
    let (agent, url) = (
        crate::support::agent(Default::default()),
        format!("http://{}/", subject.address),
    );
    let mut page = String::new();
    let time = median(5, || {
        let since = Instant::now();
        page = fetch(&agent, "GET", &url, &[]).unwrap().body;
        since.elapsed().as_secs_f64() * 1e3
    });
    println!(
        "| The status page, 2,000 kinds of 50 objects | {time:.0} ms | {} KB |",
        page.len() / 1000
    );
    std::fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join("status-page.html"), page)
        .unwrap();
}
