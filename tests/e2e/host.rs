//! The exporter outlives what is wrong around it, so that the pod that hosts it stays whole.

use std::net::TcpStream;
use std::process::Command;

use rustix::process::Signal;

use crate::cluster_changes::{bystander, calm};
use crate::configs::config;
use crate::prelude::*;

#[test]
fn a_log_that_nobody_reads_stops_nothing() {
    let (plane, ns) = (shared(), "unread-log");
    let kind = bystander(plane, ns);
    // Each absent kind is one long line, and together they are more than a pipe holds.
    let absent: Vec<_> = (0..1000).map(|n| format!("{}.example.com/v1/K{n}", "a".repeat(100))).collect();
    let flags = [&*kind.gvk(), "--gvk", &absent.join(",")];
    let mut exporter = Exporter::spawn_unread(&mut server(&plane.dir.join("kubeconfig"), &flags));
    exporter.until(calm);
    assert_eq!(exporter.get("/livez").status, 200);
    exporter.signal(Signal::TERM);
    until("it has stopped", || exporter.process.0.try_wait().unwrap().is_some());
    assert_eq!(exporter.process.0.wait().unwrap().code(), Some(0));
}

#[test]
fn a_command_whose_messages_cannot_be_written_keeps_its_exit_code() {
    let warned = "--custom-resource-state-config={spec: {resources: [{groupVersionKind: {group: g}}]}}";
    for (arguments, code) in [
        (&["validate", warned][..], 1),
        (&["validate", "/nonexistent"], 2),
        (&["render", warned], 0),
        (&["rbac", "--service-account=a/b", "--gvk=g.example.com/Cart"], 0),
        (&["--gvk=a/B"], 2),
    ] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = crate::support::exporter::binary().args(arguments).stderr(full).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments:?}");
    }
}

#[test]
fn idle_clients_cannot_take_every_open_file() {
    let (plane, ns) = (shared(), "few-files");
    let kind = bystander(plane, ns);
    let entry = |kind: &Kind| format!("{{{}, standardMetrics: true}}", kind.entry());
    let file = plane.file(&config(&[&entry(&kind)]));
    let unlimited = server(&plane.dir.join("kubeconfig"), &["--server-read-header-timeout=10m"]);
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -n 64 && exec \"$@\"", "sh"]).arg(unlimited.get_program());
    limited.args(unlimited.get_args()).arg("-c").arg(&file).env("KUBECONFIG", plane.dir.join("kubeconfig"));
    let exporter = Exporter::spawn(&mut limited);
    exporter.until(calm);

    let addresses = [&exporter.address, &exporter.telemetry_address];
    let _idle: Vec<_> = (0..200).map(|n| TcpStream::connect(addresses[n % 2]).unwrap()).collect();
    let carts = Kind::new(plane, ns, "Cart");
    carts.add(ns, "cart");
    std::fs::write(&file, config(&[&entry(&kind), &entry(&carts)])).unwrap();
    let answers = |path: &str| {
        let url = format!("http://{}{path}", exporter.address);
        crate::support::exporter::fetch(&plane.agent, "GET", &url, &[("connection", "close")]).unwrap()
    };
    until("the new kind is served", || answers("/metrics").body.contains("name=\"cart\""));
    assert_eq!(answers("/livez").status, 200);
    assert_eq!(exporter.logged("WARN"), [""; 0]);
}
