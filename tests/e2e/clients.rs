//! Clients that stall never refuse, delay or age a healthy scrape.

use std::io::{Read, Write};
use std::net::TcpStream;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::prelude::*;

fn send(exporter: &Exporter, bytes: &str) -> TcpStream {
    let mut client = TcpStream::connect(&exporter.address).unwrap();
    client.write_all(bytes.as_bytes()).unwrap();
    client
}

const SCRAPE: &str = "GET /metrics HTTP/1.1\r\n\r\n";

/// Each of 64 responses holds a decompressor and up to two chunks, which makes 21 MiB, and each
/// of 256 connections has its buffers.
const HELD_MIB: f64 = 30.0;

#[test]
fn stalled_slow_and_idle_clients_leave_a_normal_scrape_fresh_and_memory_bounded() {
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files }).unwrap();
    // No deadline may thin the crowd before its memory is measured.
    let flags = ["--server-read-header-timeout=10m", "--server-write-timeout=10m"];
    let (exporter, carts) = crate::configs::large(shared(), "clients", &flags);
    exporter.scrape();
    let (memory, mut crowd) = (exporter.memory("RssAnon"), Vec::new());
    for (step, (count, bytes)) in
        [(20, SCRAPE), (20, "GET /met"), (1000, ""), (200, SCRAPE)]
            .into_iter()
            .enumerate()
    {
        exporter.until_memory_is_under(memory + HELD_MIB);
        crowd.extend((0..count).map(|_| send(&exporter, bytes)));
        carts.patch(
            "clients",
            "large-0",
            json!({"status": {"observedGeneration": step}}),
        );
        exporter.until_own("events_total type=modified", |events| events > step as f64);
        assert_eq!(
            exporter.scrape().sum("kube_customresource_status_observed_generation"),
            Some(step as f64)
        );
        assert_eq!(
            ["/livez", "/readyz"].map(|path| exporter.get(path).status),
            [200, 200]
        );
    }
    assert!(
        exporter.own("process_open_fds") < 300.0
            && exporter.own("dropped_connections_total") > 900.0
    );
    // Each rendering of the patched object took about 10 MiB. Those of the last two steps may
    // not be back yet.
    let at_once = exporter.memory("RssAnon");
    assert!(at_once < memory + HELD_MIB + 20.0, "{memory} MiB became {at_once}");
    exporter.until_memory_is_under(memory + HELD_MIB);
}

#[test]
fn each_timeout_closes_its_connection() {
    // The test's own requests are held to these too, also on a busy machine.
    let flags = [
        "--server-read-header-timeout=8s",
        "--server-write-timeout=10s",
        "--server-idle-timeout=8s",
    ];
    let (exporter, _) = crate::configs::large(shared(), "timeouts", &flags);
    let clients = ["GET /met", SCRAPE, "GET /livez HTTP/1.1\r\n\r\n"]
        .map(|bytes| send(&exporter, bytes));
    exporter.until_own("dropped_connections_total", |count| count == 2.0);
    let [slow, stalled, idle] = clients.map(|mut client| {
        client.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        let mut received = String::new();
        client.read_to_string(&mut received).map(|_| received).unwrap()
    });
    assert!(slow.is_empty() && idle.ends_with("ok\n") && !stalled.contains("watch_up"));
}
