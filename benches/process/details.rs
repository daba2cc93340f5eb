//! The figures that are ours alone.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::time::{ClockId, clock_gettime};
use serde_json::json;

use crate::cluster::{Cluster, in_parallel};
use crate::subject::{Subject, cpu};
use crate::support::exporter::{BINARY, memory as memory_of};
use crate::support::kind::Kind;
use crate::support::until;
use crate::workload::{self, CONFIG, name, namespace};
use crate::{client, median, quantile, table};

const LISTS: &str = "kube_state_metrics_list_total result=success";

pub fn variants(cluster: &Cluster) {
    table(
        "Variant | Series | CPU to start, ms | CPU for a cycle, ms | Its gzip scrape, ms | Peak memory, MiB",
    );
    let standard = "spec: {resources: [{groupVersionKind: {group: bench.example.com}, standardMetrics: true}]}";
    let change = |number| cluster.change(number);
    // Under another name, so that every family changes even if the two events are
    // published together.
    let replace = |number| {
        let gone =
            format!("{}/{}", cluster.kind.collection(&namespace(number)), name(number));
        let (old, new) =
            if cluster.plane.get(&gone).is_ok() { ("", "-b") } else { ("-b", "") };
        cluster.plane.delete(&format!("{gone}{old}"));
        cluster.kind.create(
            &namespace(number),
            &format!("{}{new}", name(number)),
            workload::database(number),
        );
        format!("name=\"{}{new}\"", name(number))
    };
    let variants = [
        ("Standard metrics", standard, &change as &dyn Fn(usize) -> String),
        (
            "Three of nine families by expressions",
            &workload::config_with_expressions(),
            &change,
        ),
        ("The 100 objects are replaced", CONFIG, &replace),
    ];
    for (variant, config, change) in variants {
        let subject = Subject::ours(cluster, config, &[]);
        let (cycle, scrape) = subject.cycle(cluster, change);
        let (series, start, peak) =
            (subject.series, subject.start_cpu, subject.memory("VmHWM"));
        println!(
            "| {variant} | {series} | {start:.0} | {cycle:.1} | {scrape:.1} | {peak:.1} |"
        );
        let text = client::gunzip(&client::body(&subject.address, true).unwrap());
        let renamed = text
            .lines()
            .filter(|line| line.starts_with("kube_database_created"))
            .filter_map(|line| line.split_once("-b\""));
        renamed.for_each(|(start, _)| {
            _ = replace(start.rsplit('-').next().unwrap().parse().unwrap())
        });
    }

    let created = ["--metric-allowlist=_created$"];
    let [metadata, whole] = [&created, &["--metric-allowlist=_(created|replicas)$"]]
        .map(|flags| median(3, || Subject::ours(cluster, CONFIG, flags).start_cpu));
    println!(
        "\nOne family from the metadata takes {metadata:.0} ms to start, and with one from the spec {whole:.0} ms."
    );

    let flags = [&[][..], &["--metric-denylist=_(health|objects)$"]];
    let starts = [(); 7]
        .map(|()| flags.map(|flags| Subject::ours(cluster, standard, flags).start_cpu));
    let [with, without] =
        [0, 1].map(|at| quantile(starts.iter().map(|start| start[at]).collect(), 0.5));
    let share = 100.0 * (with / without - 1.0);
    println!(
        "\nHealth adds {share:.0}% to the start's CPU for the standard metrics: {with:.0} ms and {without:.0} ms."
    );
}

pub fn load(cluster: &Cluster) {
    let subject = Subject::ours(cluster, CONFIG, &[]);
    table(
        "Clients | gzip scrapes a second | Median, ms | 99th percentile, ms | Changes a second",
    );
    for clients in [1, 32] {
        let (start, span) = (Instant::now(), Duration::from_secs(5));
        let going = || start.elapsed() < span;
        let (times, changes): (Vec<f64>, usize) = std::thread::scope(|scope| {
            let scrape = || {
                std::iter::repeat_with(|| client::time(&subject.address, true))
                    .take_while(|_| going())
                    .collect::<Vec<_>>()
            };
            let scrapers: Vec<_> = (0..clients).map(|_| scope.spawn(scrape)).collect();
            let changes = (0..).take_while(|_| going()).inspect(|step| {
                cluster.change(fastrand::usize(..cluster.objects));
                sleep(
                    (Duration::from_millis(20) * *step).saturating_sub(start.elapsed()),
                );
            });
            let changes = changes.count();
            (
                scrapers
                    .into_iter()
                    .flat_map(|scraper| scraper.join().unwrap())
                    .collect(),
                changes,
            )
        });
        let [rate, changes] =
            [times.len(), changes].map(|count| count as f64 / span.as_secs_f64());
        println!(
            "| {clients} | {rate:.0} | {:.1} | {:.1} | {changes:.0} |",
            quantile(times.clone(), 0.5),
            quantile(times, 0.99)
        );
    }
    let delays = cluster.hundred().into_iter().take(15).map(|number| {
        let start = Instant::now();
        let line = cluster.change(number);
        // Scrapes are gathered first and read afterwards, so that reading does not hold
        // up the next.
        let scrapes: Vec<_> = (0..8)
            .map(|_| (client::body(&subject.address, true).unwrap(), start.elapsed()))
            .collect();
        let first = scrapes.iter().find(|(body, _)| client::gunzip(body).contains(&line));
        first.map_or(f64::INFINITY, |(_, at)| at.as_secs_f64() * 1e3)
    });
    let delays: Vec<_> = delays.collect();
    let (middle, worst) = (quantile(delays.clone(), 0.5), quantile(delays, 1.0));
    println!(
        "\nFrom sending a write to the end of the first scrape that has it: median {middle:.1} ms, worst {worst:.1} ms."
    );
}

pub fn lists(cluster: &Cluster) {
    table(
        "Listing | Wait, ms | Our CPU, ms | API server's CPU, ms | API server's peak growth, MiB",
    );
    let server = cluster.api_server();
    let row = |label: &str, list: &dyn Fn() -> (f64, f64)| {
        // Writing 5 sets the peak back to the present size.
        std::fs::write(format!("/proc/{server}/clear_refs"), "5").unwrap();
        let before = (cpu(server), memory_of(server, "VmRSS"));
        let (wait, own) = list();
        let (spent, growth) =
            (cpu(server) - before.0, memory_of(server, "VmHWM") - before.1);
        println!("| {label} | {wait:.0} | {own:.0} | {spent:.0} | {growth:.0} |");
    };
    row("The cache's list, read and thrown away", &|| {
        let clock = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap();
        let (start, before, plane) = (Instant::now(), clock(), cluster.plane);
        let request = plane.agent.get(format!(
            "{}{}?resourceVersion=0",
            plane.server,
            cluster.kind.collection("")
        ));
        let mut body = request
            .header("authorization", format!("Bearer {}", plane.token))
            .call()
            .unwrap()
            .into_body()
            .into_reader();
        let bytes = std::io::copy(&mut body, &mut std::io::sink()).unwrap();
        eprintln!("{} bytes an object", bytes / cluster.objects as u64);
        (start.elapsed().as_secs_f64() * 1e3, (clock() - before).as_secs_f64() * 1e3)
    });
    for (label, flags) in [
        ("cache", "cache"),
        ("stream", "stream"),
        ("pages of 500", "pages"),
        ("pages of 10,000", "pages --list-page-size=10000"),
    ] {
        row(label, &|| {
            let subject = Subject::ours(
                cluster,
                CONFIG,
                &[vec!["--list-strategy"], flags.split(' ').collect()].concat(),
            );
            if subject.own("kube_state_metrics_watch_total result=success") > 1.0 {
                println!(
                    "| (this API server does not stream, so the next row is the fallback) |"
                );
            }
            (subject.start_wait, subject.start_cpu)
        });
    }
}

pub fn soak(cluster: &Cluster) {
    let subject = Subject::ours(cluster, CONFIG, &[]);
    let (done, mut sizes) = (AtomicBool::new(false), Vec::new());
    let turned = std::thread::scope(|scope| {
        // A window of 500 further objects moves on, so that every name is new.
        let churn = scope.spawn(|| {
            let numbers = (10_000_000..)
                .take_while(|_| !done.load(Ordering::SeqCst))
                .inspect(|&number| {
                    cluster.create(number);
                    (number >= 10_000_500).then(|| cluster.delete(number - 500));
                });
            let end = numbers.last().unwrap() + 1;
            in_parallel(10_000_000.max(end - 500)..end, |number| cluster.delete(number));
            end - 10_000_000
        });
        for second in 1..=120 {
            sleep(Duration::from_secs(1));
            client::time(&subject.address, true);
            sizes.extend(
                (second % 20 == 0).then(|| format!("{:.1}", subject.memory("VmRSS"))),
            );
        }
        done.store(true, Ordering::SeqCst);
        churn.join().unwrap()
    });
    println!(
        "\nSoak: {turned} objects created and deleted in 120 s. Resident MiB every 20 s: {}.",
        sizes.join(", ")
    );
}

pub fn memory(cluster: &Cluster) {
    let config = cluster.plane.file(CONFIG);
    let subject = Subject::start(&cluster.kubeconfig(), BINARY.as_ref(), &config, &[], 1);
    table("Memory, MiB | Peak so far | Now");
    let row = |label: &str| {
        client::time(&subject.address, true);
        println!(
            "| {label} | {:.1} | {:.1} |",
            subject.memory("VmHWM"),
            subject.memory("VmRSS")
        );
    };
    row("After the start");
    cluster.plane.order("stop-api");
    cluster.plane.order("start-api");
    until("it has listed again", || subject.own(LISTS) >= 2.0);
    row("After a relist");
    std::fs::write(&config, CONFIG.replace("kube_database", "kube_reloaded")).unwrap();
    until("it has listed under the new config", || subject.own(LISTS) >= 3.0);
    until("the new series are served", || {
        client::gunzip(&client::body(&subject.address, true).unwrap())
            .contains("kube_reloaded")
    });
    row("After a reload that changes every series");
    in_parallel(0..cluster.objects, |number| cluster.delete(number));
    until("the objects are gone", || subject.own("cr_state_metrics_objects") == 0.0);
    row("With the objects deleted");
    sleep(Duration::from_secs(30));
    row("30 s later");
}

pub fn watches(cluster: &Cluster) {
    let kinds: Vec<_> =
        (0..50).map(|n| Kind::new(cluster.plane, "many", &format!("Kind{n}"))).collect();
    in_parallel(0..1000, |n| {
        _ = kinds[n % 50].create(&namespace(n / 50), "object", json!({}))
    });
    let namespaces =
        format!("--namespaces={}", (0..20).map(namespace).collect::<Vec<_>>().join(","));
    let config = cluster
        .plane
        .file("spec: {resources: [{groupVersionKind: {group: many.example.com}, standardMetrics: true}]}");
    let subject = Subject::start(
        &cluster.kubeconfig(),
        BINARY.as_ref(),
        &config,
        &[&namespaces],
        1000,
    );
    let (before, span) = (subject.cpu(), 90);
    sleep(Duration::from_secs(span));
    println!("\n## 50 kinds in 20 namespaces");
    table(
        "Series | Wait to start, ms | CPU to start, ms | Idle CPU, millicores | Open files | Peak memory, MiB",
    );
    let (idle, files) = (
        (subject.cpu() - before) / span as f64,
        subject.own("cr_state_metrics_process_open_fds"),
    );
    let Subject { series, start_wait, start_cpu, .. } = subject;
    println!(
        "| {series} | {start_wait:.0} | {start_cpu:.0} | {idle:.2} | {files} | {:.1} |",
        subject.memory("VmHWM")
    );
    drop(subject);
    kinds.iter().for_each(Kind::uninstall);
}
