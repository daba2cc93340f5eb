//! HTTP, the two formats, and how the process starts and ends.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;

use crate::prelude::*;
use crate::support::exporter::{BINARY, fetch};

const OPEN_METRICS: (&str, &str) =
    ("accept", "application/openmetrics-text;version=1.0.0");

#[test]
fn a_real_prometheus_scrapes_both_ports_and_answers_with_the_right_value() {
    let plane = shared();
    let [ns] = plane.namespaces(["scraped"]);
    let carts = Kind::new(plane, "scraped", "Cart");
    let phase = "a \"quoted\"\nline \\ ☃";
    carts.create(
        ns,
        "cart",
        json!({"status": {"observedGeneration": 42, "phase": phase}}),
    );
    let exporter = Exporter::start(plane, &[&carts.gvk()]);
    let targets = [&exporter.address, &exporter.telemetry_address];
    let prometheus = Prometheus::start(
        &json!([{"job_name": "us", "static_configs": [{"targets": targets}]}]),
    );
    let generation = prometheus.query(
        "kube_customresource_status_observed_generation{customresource_kind='Cart'}",
    );
    assert_eq!((&generation[0].0["namespace"], generation[0].1), (&json!(ns), 42.0));
    assert_eq!(prometheus.query("kube_customresource_status_phase")[0].0["phase"], phase);
    assert_eq!(prometheus.query("cr_state_metrics_objects > 0")[0].1, 1.0);
    for positive in [
        "build_info",
        "process_cpu_seconds_total",
        "process_resident_memory_bytes",
        "scrape_duration_seconds_count",
        "watch_up",
    ] {
        prometheus.query(&format!("cr_state_metrics_{positive} > 0"));
    }
}

#[test]
fn every_format_and_encoding_holds_the_same_series() {
    let plane = shared();
    let [ns] = plane.namespaces(["formats"]);
    let carts = Kind::new(plane, "formats", "Cart");
    carts.add(ns, "cart");
    let exporter = Exporter::start(plane, &[&carts.gvk()]);
    let expected = exporter.scrape();
    for (accept, content_type) in [
        (("accept", "*/*"), "text/plain; version=0.0.4"),
        (OPEN_METRICS, "application/openmetrics-text; version=1.0.0"),
    ] {
        for encoding in ["gzip", "identity"] {
            let headers = [accept, ("accept-encoding", encoding)];
            let (answer, head) = (
                exporter.request("GET", "/metrics", &headers),
                exporter.request("HEAD", "/metrics", &headers),
            );
            assert_eq!(
                answer.headers["content-type"],
                format!("{content_type}; charset=utf-8")
            );
            assert_eq!(
                answer.headers.contains_key("content-encoding"),
                encoding == "gzip"
            );
            assert_eq!(answer.body.ends_with("# EOF\n"), accept == OPEN_METRICS);
            assert_eq!(Metrics::parse(&answer.body), expected);
            assert_eq!(
                (&head.headers["content-length"], &*head.body),
                (&answer.headers["content-length"], "")
            );
        }
    }
    for address in [&exporter.address, &exporter.telemetry_address] {
        let body = run(
            Command::new("curl").args([
                "-sSf",
                "--noproxy",
                "*",
                "--compressed",
                &format!("http://{address}/metrics"),
            ]),
            "",
        )
        .ok();
        run(Command::new("promtool").args(["check", "metrics"]), &body).ok();
    }
    let refused = exporter.request("POST", "/metrics", &[]);
    assert_eq!(
        (refused.status, refused.headers["allow"].to_str().unwrap()),
        (405, "GET, HEAD")
    );
    assert_eq!(exporter.get("/metrics/more").status, 404);
    let probe = fetch(
        &plane.agent,
        "GET",
        &format!("http://{}/readyz", exporter.telemetry_address),
        &[],
    );
    assert_eq!(probe.unwrap().status, 200);
}

#[test]
fn sigterm_lets_a_response_finish_and_exits_0() {
    let plane = shared();
    let (mut exporter, _) = crate::configs::large(plane, "drain", &[]);
    let mut client = TcpStream::connect(&exporter.address).unwrap();
    let _idle = TcpStream::connect(&exporter.address).unwrap();
    client
        .write_all(
            format!("GET /metrics HTTP/1.1\r\naccept: {}\r\n\r\n", OPEN_METRICS.1)
                .as_bytes(),
        )
        .unwrap();
    client.read_exact(&mut [0; 100]).unwrap();
    exporter.signal(rustix::process::Signal::TERM);
    until("the port is closed", || TcpStream::connect(&exporter.address).is_err());
    let mut rest = String::new();
    client.read_to_string(&mut rest).unwrap();
    assert!(rest.len() > 8 << 20 && rest.ends_with("# EOF\n"));
    assert_eq!(exporter.process.0.wait().unwrap().code(), Some(0));
}

#[test]
fn a_usage_error_exits_2_and_a_taken_port_1_with_one_message() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let (url, port_flag) =
        (format!("--apiserver=http://127.0.0.1:{port}"), format!("--port={port}"));
    for (flags, code, message) in [
        (&["--gvk="][..], 2, "nothing to watch: pass --gvk"),
        (&["--gvk=Cart"], 2, "--gvk \"Cart\": write group/version/Kind"),
        (
            &["--gvk=a/B", "--namespaces=,"],
            2,
            "--namespaces: the list of namespaces is empty",
        ),
        (
            &["--gvk=a/B", "--namespaces=a,Team A"],
            2,
            "--namespaces: \"Team A\" is not a namespace name",
        ),
        (
            &["--gvk=a/B", "--namespaces=a", "--namespaces-denylist=a"],
            2,
            "leaves none of the namespaces",
        ),
        (&["--gvk=a/B", "--shard=3", "--total-shards=3"], 2, "--shard 3 is out of range"),
        (
            &["--gvk=a/B", "--metric-allowlist=a", "--metric-denylist=b"],
            2,
            "exclude each other",
        ),
        (&["--config=/nonexistent.yaml"], 2, "/nonexistent.yaml: cannot be read"),
        (&["--gvk=a/B"], 2, "cannot use the kubeconfig"),
        (&["--gvk=a/B", &url, &port_flag], 1, "choose another with --port"),
    ] {
        let ran = cli(
            &[&["--host=127.0.0.1", "--telemetry-host=127.0.0.1"], flags].concat(),
            "",
        );
        assert!(
            ran.code == code && ran.err.contains(message) && ran.err.lines().count() == 1,
            "{flags:?}: {ran:?}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn by_default_it_listens_on_every_address() {
    // In a network namespace of its own, which has nothing but loopback.
    for (setup, urls) in [
        ("true", "127.0.0.1:8686 [::1]:8686 127.0.0.2:8687"),
        ("echo 1 > /proc/sys/net/ipv6/conf/all/disable_ipv6", "127.0.0.1:8686"),
    ] {
        let script = format!(
            "ip link set lo up && {{ {setup}; }} || exit 9
            \"$0\" --gvk=a/B --apiserver=http://127.0.0.1:1 & trap 'kill $!' EXIT
            for url in {urls}; do curl -gsS --noproxy '*' --retry 20 --retry-connrefused --retry-delay 1 $url/livez; done"
        );
        let mut command = Command::new("unshare");
        let ran = run(
            command
                .args(["--map-root-user", "--net", "sh", "-c", &script, BINARY])
                .env_remove("KUBECONFIG"),
            "",
        );
        assert_eq!(ran.out, "ok\n".repeat(urls.split(' ').count()), "{}", ran.err);
    }
}
