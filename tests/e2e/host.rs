//! The exporter outlives what is wrong around it, so that the pod that hosts it stays
//! whole.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Command;

use rustix::process::Signal;

use crate::cluster_changes::{bystander, calm};
use crate::configs::{config, inline};
use crate::prelude::*;
use crate::support::exporter::fetch;

#[test]
fn a_log_that_nobody_reads_stops_nothing() {
    let (plane, ns) = (shared(), "unread-log");
    let kind = bystander(plane, ns);
    // Each absent kind is one long line, and together they are more than a pipe holds.
    let absent: Vec<_> =
        (0..1000).map(|n| format!("{}.example.com/v1/K{n}", "a".repeat(100))).collect();
    let flags = [&*kind.gvk(), "--gvk", &absent.join(",")];
    let mut exporter =
        Exporter::spawn_unread(&mut server(&plane.dir.join("kubeconfig"), &flags));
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
        let output = crate::support::exporter::binary()
            .args(arguments)
            .stderr(full)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments:?}");
    }
}

#[test]
fn idle_clients_cannot_take_every_open_file() {
    let (plane, ns) = (shared(), "few-files");
    let kind = bystander(plane, ns);
    let entry = |kind: &Kind| format!("{{{}, standardMetrics: true}}", kind.entry());
    let file = plane.file(&config(&[&entry(&kind)]));
    let unlimited =
        server(&plane.dir.join("kubeconfig"), &["--server-read-header-timeout=10m"]);
    let mut limited = Command::new("sh");
    limited
        .args(["-c", "ulimit -n 64 && exec \"$@\"", "sh"])
        .arg(unlimited.get_program());
    limited
        .args(unlimited.get_args())
        .arg("-c")
        .arg(&file)
        .env("KUBECONFIG", plane.dir.join("kubeconfig"));
    let exporter = Exporter::spawn(&mut limited);
    exporter.until(calm);

    let addresses = [&exporter.address, &exporter.telemetry_address];
    let _idle: Vec<_> =
        (0..200).map(|n| TcpStream::connect(addresses[n % 2]).unwrap()).collect();
    let carts = Kind::new(plane, ns, "Cart");
    carts.add(ns, "cart");
    std::fs::write(&file, config(&[&entry(&kind), &entry(&carts)])).unwrap();
    let answers = |path: &str| {
        let url = format!("http://{}{path}", exporter.address);
        fetch(&plane.agent, "GET", &url, &[("connection", "close")]).unwrap()
    };
    until("the new kind is served", || {
        answers("/metrics").body.contains("name=\"cart\"")
    });
    assert_eq!(answers("/livez").status, 200);
    assert_eq!(exporter.logged("WARN"), [""; 0]);
}

#[test]
fn with_stay_up_each_bad_file_is_waited_out_and_nothing_is_served_in_the_clear() {
    let (plane, ns) = (shared(), "stay-up");
    let kind = bystander(plane, ns);
    let dir = tempfile::tempdir().unwrap();
    let [kubeconfig, file, web] =
        ["kubeconfig", "config.yaml", "web.yaml"].map(|name| dir.path().join(name));
    std::fs::write(&file, "spec: {resources: [{metrics: 5}]}").unwrap();
    let tls = format!("--tls-config={}", web.display());
    let command = |more: &[&str]| {
        server(&kubeconfig, &[&["-c", file.to_str().unwrap(), &tls], more].concat())
    };
    assert_eq!(run(&mut command(&[]), "").code, 2);

    let mut exporter =
        Exporter::spawn(&mut command(&["--stay-up", "--server-read-header-timeout=10m"]));
    let get = |agent: &ureq::Agent, url: String| {
        fetch(agent, "GET", &url, &[]).map_err(|why| why.to_string())
    };
    let says = |agent: &ureq::Agent, scheme: &str, why: &str| {
        exporter.until_logged(why);
        let answers = ["/metrics", "/", "/livez", "/readyz"].map(|path| {
            get(agent, format!("{scheme}://{}{path}", exporter.address)).unwrap()
        });
        assert_eq!(answers.each_ref().map(|answer| answer.status), [503, 200, 200, 503]);
        assert!(
            answers[..2].iter().all(|answer| answer.body.contains(why)),
            "{answers:?}"
        );
    };
    says(&plane.agent, "http", "web.yaml: cannot be read");
    assert_eq!(
        get(&plane.agent, format!("http://{}/metrics", exporter.telemetry_address))
            .unwrap()
            .status,
        503
    );

    let mut early = TcpStream::connect(&exporter.address).unwrap();
    assert_eq!(exporter.get("/livez").status, 200);
    crate::access::web_config(dir.path(), "");
    let agent =
        crate::support::agent(crate::support::trusting(&dir.path().join("ca.crt")));
    says(&agent, "https", "cannot use the kubeconfig");
    std::fs::copy(plane.dir.join("kubeconfig"), &kubeconfig).unwrap();
    says(&agent, "https", "has no `groupVersionKind`");
    std::fs::write(
        &file,
        config(&[&format!("{{{}, standardMetrics: true}}", kind.entry())]),
    )
    .unwrap();
    until("it serves", || {
        get(&agent, format!("https://{}/metrics", exporter.address))
            .is_ok_and(|a| a.status == 200 && calm(&Metrics::parse(&a.body)))
    });

    let mut answer = String::new();
    early.write_all(b"GET /metrics HTTP/1.1\r\n\r\n").unwrap();
    early.read_to_string(&mut answer).unwrap();
    assert!(
        answer.starts_with("HTTP/1.1 503") && answer.ends_with("connect again\n"),
        "{answer}"
    );
    exporter.signal(Signal::TERM);
    assert_eq!(exporter.process.0.wait().unwrap().code(), Some(0));
}

#[test]
fn a_pod_without_a_token_stays_up_and_stops_when_it_is_told_to() {
    let mut command = server(Path::new(""), &["--gvk=*", "--auth-filter"]);
    command
        .env("KUBERNETES_SERVICE_HOST", "127.0.0.1")
        .env("KUBERNETES_SERVICE_PORT", "1");
    let mut exporter = Exporter::spawn(command.env("CR_STATE_METRICS_STAY_UP", "true"));
    assert!(
        exporter.try_scrape().unwrap_err().contains("mount the ServiceAccount's token")
    );
    exporter.signal(Signal::TERM);
    assert_eq!(exporter.process.0.wait().unwrap().code(), Some(0));
}

#[test]
fn at_its_memory_budget_it_leaves_out_the_largest_kind_and_takes_it_back_when_there_is_room()
 {
    const OBJECTS: usize = 30;
    let (plane, ns) = (shared(), "budget");
    let (other, carts) = (bystander(plane, ns), Kind::new(plane, ns, "Cart"));
    // Each gives 2 MB of text that does not compress.
    for number in 0..OBJECTS {
        let label: String =
            std::iter::repeat_with(fastrand::alphanumeric).take(40_000).collect();
        carts.create(
            ns,
            &format!("cart-{number}"),
            json!({"text": label, "list": (0..50).collect::<Value>()}),
        );
    }
    carts.await_cache(ns, &format!("cart-{}", OBJECTS - 1));
    let metric = "{name: item, each: {type: Info, info: {path: [list], labelsFromPath: {item: []}}}}";
    let labels = "labelsFromPath: {name: [metadata, name], namespace: [metadata, namespace], text: [text]}";
    let entry = inline(&[&format!(
        "{{{}, standardMetrics: true, {labels}, metrics: [{metric}]}}",
        carts.entry()
    )]);
    let exporter =
        Exporter::start(plane, &[&other.gvk(), &entry, "--memory-budget=40Mi"])
            .may_be_late();

    let served = exporter.until(calm).names();
    assert!((3..OBJECTS / 2).contains(&served.len()), "{served:?}");
    assert_eq!(exporter.own("dropped_objects") as usize, OBJECTS + 1 - served.len());
    assert!(
        exporter.own("errors_total reason=memory_budget") > 0.0
            && exporter.own("memory_budget_used_ratio") <= 1.0
    );
    exporter.until_logged("Cart takes the most of --memory-budget");
    // A release build's own pages take 8 MiB of the 40.
    assert!(exporter.memory("RssAnon") < 32.0, "{} MiB", exporter.memory("RssAnon"));

    other.add(ns, "small");
    for name in served.iter().filter(|name| name.starts_with("cart")) {
        carts.delete(ns, name);
    }
    exporter.until(|m| {
        m.names().len() == served.len() + 1 && m.names().contains(&"small".into())
    });
}

#[test]
fn short_of_memory_it_names_every_broken_object_and_follows_a_resize() {
    const LOST: &str = "cr_state_metrics_memory_budget_lost_objects";
    let (plane, ns, cgroup) = (shared(), "steps", tempfile::tempdir().unwrap());
    let (other, carts) = (bystander(plane, ns), Kind::new(plane, ns, "Cart"));
    let ready = |status: &str| json!({"status": {"conditions": [{"type": "Ready", "status": status}]}});
    for number in 0..500 {
        let mut cart = ready(if number % 100 == 99 { "False" } else { "True" });
        let text = || {
            String::from_iter(std::iter::repeat_with(fastrand::alphanumeric).take(200))
        };
        cart["list"] = Vec::from_iter((0..20).map(|_| text())).into();
        carts.create(ns, &format!("cart-{number}"), cart);
    }
    let metric = "{name: item, each: {type: Info, info: {path: [list], labelsFromPath: {item: []}}}}";
    let entry = inline(&[&format!(
        "{{{}, standardMetrics: true, labelsFromPath: {{name: [metadata, name]}}, metrics: [{metric}]}}",
        carts.entry()
    )]);
    // The exporter finds this in place of its control group, of either version.
    std::fs::create_dir(cgroup.path().join("memory")).unwrap();
    let resize = |mebibytes: usize| {
        for file in ["memory.max", "memory/memory.limit_in_bytes"] {
            std::fs::write(cgroup.path().join(file), (mebibytes << 20).to_string())
                .unwrap();
        }
    };
    resize(32);
    let plain =
        server(&plane.dir.join("kubeconfig"), &[&other.gvk(), &entry, "--history"]);
    let mut command = std::process::Command::new("unshare");
    command
        .args(["-Urm", "sh", "-c", r#"mount --bind "$0" /sys/fs/cgroup && exec "$@""#])
        .arg(cgroup.path());
    let exporter = Exporter::spawn(
        command
            .arg(plain.get_program())
            .args(plain.get_args())
            .env_clear()
            .env("PATH", env!("PATH"))
            .env("KUBECONFIG", plane.dir.join("kubeconfig")),
    )
    .may_be_late();

    let is_short = |m: &Metrics, broken: usize| {
        let named =
            ["kube_customresource_problem", "kube_customresource_health health=degraded"]
                .map(|it| m.count(it));
        named == [broken; 2]
            && m.sum(&format!("{LOST} lost=healthy_detail customresource_kind=Cart"))
                == Some(500.0 - broken as f64)
            && m.sum("kube_customresource_objects customresource_kind=Cart")
                == Some(500.0)
            && m.count(INFO) == broken + 1
    };
    exporter.until(|m| is_short(m, 5));
    let url = format!("http://{}/", exporter.address);
    let page = plane.agent.get(url).call().unwrap().into_body().read_to_string().unwrap();
    assert!(page.contains("Mi would be enough"), "{page}");
    carts.patch(ns, "cart-498", ready("False"));
    let needed = exporter
        .until(|m| is_short(m, 6))
        .sum("cr_state_metrics_memory_budget_needed_bytes")
        .unwrap() as usize
        >> 20;
    assert!(exporter.get("/").body.contains("would be enough"));

    resize(needed * 10 / 9 + 1);
    exporter.until(|m| m.count(LOST) == 0 && m.count(INFO) == 501);
    resize(32);
    exporter.until(|m| is_short(m, 6));
    assert_eq!(exporter.lists(&carts), 2.0);
}
