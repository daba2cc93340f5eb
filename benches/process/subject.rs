//! An exporter under measurement: ours, or the peer.

use std::net::TcpListener;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::client;
use crate::cluster::Cluster;
use crate::support::Process;
use crate::support::exporter::{BINARY, memory};
use crate::support::metrics::Metrics;

pub struct Subject {
    process: Process,
    pub address: String,
    telemetry: String,
    /// Milliseconds until the end of the first full scrape.
    pub start_wait: f64,
    pub start_cpu: f64,
    pub series: usize,
}

/// A process's CPU time so far, in milliseconds.
pub fn cpu(pid: u32) -> f64 {
    let threads = std::fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten();
    let stats = threads.filter_map(|thread| {
        std::fs::read_to_string(thread.path().join("schedstat")).ok()
    });
    stats.map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e6).sum()
}

impl Subject {
    pub fn ours(cluster: &Cluster, config: &str, flags: &[&str]) -> Self {
        Self::start(
            &cluster.kubeconfig(),
            BINARY.as_ref(),
            &cluster.plane.file(config),
            flags,
            1,
        )
    }

    /// Both exporters take the same flags, and open a watch once they have listed.
    pub fn start(
        kubeconfig: &Path,
        binary: &Path,
        config: &Path,
        flags: &[&str],
        watches: usize,
    ) -> Self {
        let ports = [(); 2]
            .map(|()| TcpListener::bind("127.0.0.1:0").unwrap())
            .map(|free| free.local_addr().unwrap().port());
        let mut command = Command::new(binary);
        command
            .env_clear()
            .stderr(Stdio::null())
            .args(["--custom-resource-state-only", "--enable-gzip-encoding"])
            .args(flags);
        command.args([
            "--host=127.0.0.1",
            "--telemetry-host=127.0.0.1",
            &format!("--port={}", ports[0]),
            &format!("--telemetry-port={}", ports[1]),
        ]);
        command
            .arg("--kubeconfig")
            .arg(kubeconfig)
            .arg("--custom-resource-state-config-file")
            .arg(config);
        let (start, process) = (Instant::now(), Process(command.spawn().unwrap()));
        let [address, telemetry] = ports.map(|port| format!("127.0.0.1:{port}"));
        let mut this = Self {
            process,
            address,
            telemetry,
            start_wait: 0.0,
            start_cpu: 0.0,
            series: 0,
        };
        // Neither is charged for being asked too early: only a process that has gone
        // quiet is asked, and on its telemetry port first.
        let body = loop {
            let (before, pause) =
                (this.cpu(), Duration::from_millis(20).max(start.elapsed() / 50));
            std::thread::sleep(pause);
            let quiet = this.cpu() - before < pause.as_secs_f64() * 1e3 / 20.0;
            assert!(
                start.elapsed().as_secs() < 900
                    && this.process.0.try_wait().unwrap().is_none(),
                "{binary:?} does not start"
            );
            if quiet
                && this.own("kube_state_metrics_watch_total result=success")
                    >= watches as f64
                && let Ok(body) = client::body(&this.address, true)
            {
                break body;
            }
        };
        this.start_wait = start.elapsed().as_secs_f64() * 1e3;
        this.start_cpu = this.cpu();
        this.series = client::count_lines(&body, is_sample);
        this
    }

    pub fn own(&self, query: &str) -> f64 {
        let text =
            String::from_utf8(client::body(&self.telemetry, false).unwrap_or_default())
                .unwrap();
        // With thousands of kinds, reading every line would count as time that the
        // subject took.
        let family = query.split(' ').next().unwrap();
        let lines: String =
            text.split_inclusive('\n').filter(|line| line.starts_with(family)).collect();
        let text = format!("# TYPE {family} untyped\n{lines}");
        Metrics::parse(&text).sum(query).unwrap_or_default()
    }

    pub fn reload(&self) {
        kill_process(Pid::from_child(&self.process.0), Signal::HUP).unwrap();
    }

    pub fn cpu(&self) -> f64 {
        cpu(self.process.0.id())
    }

    pub fn memory(&self, figure: &str) -> f64 {
        memory(self.process.0.id(), figure)
    }

    /// The medians of a cycle's CPU and of its gzip scrape's time. `change` returns text
    /// that the scrape must then have.
    pub fn cycle(
        &self,
        cluster: &Cluster,
        change: impl Fn(usize) -> String,
    ) -> (f64, f64) {
        let (mut cpus, mut times, mut body) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..if cluster.objects > 50_000 { 5 } else { 9 } {
            let before = self.cpu();
            let changed: Vec<String> =
                cluster.hundred().into_iter().map(&change).collect();
            std::thread::sleep(Duration::from_millis(300));
            body.clear();
            times.push(client::get(&self.address, true, &mut body).unwrap());
            cpus.push(self.cpu() - before);
            assert!(
                client::gunzip(&body).contains(changed.last().unwrap()),
                "a scrape lacks a change"
            );
        }
        (crate::quantile(cpus, 0.5), crate::quantile(times, 0.5))
    }
}

/// The lines that both exporters serve.
pub fn samples(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n').filter(|line| is_sample(line))
}

fn is_sample(line: &str) -> bool {
    line.starts_with("kube_")
}
