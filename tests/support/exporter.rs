//! The binary, run as a process on loopback.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{ChildStderr, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use super::metrics::Metrics;
use super::plane::Plane;
use super::{Process, Ran, eventually};

pub const BINARY: &str = env!("CARGO_BIN_EXE_cr-state-metrics");

/// The binary with an empty environment, so that it can find no cluster by itself.
pub fn binary() -> Command {
    let mut command = Command::new(BINARY);
    command.env_clear().env("HOME", "/nonexistent");
    command
}

pub fn cli(arguments: &[&str], input: &str) -> Ran {
    super::run(binary().args(arguments), input)
}

/// The server on free ports of loopback. Later flags override these.
pub fn server(kubeconfig: &Path, flags: &[&str]) -> Command {
    let mut command = binary();
    command.args([
        "--host=127.0.0.1",
        "--port=0",
        "--telemetry-host=127.0.0.1",
        "--telemetry-port=0",
        "--log-format=json",
    ]);
    command.env("KUBECONFIG", kubeconfig).args(flags);
    command
}

pub struct Exporter {
    pub process: Process,
    /// The line that it logs at the start.
    pub started: Value,
    pub address: String,
    pub telemetry_address: String,
    may_be_late: bool,
    agent: ureq::Agent,
    log: Arc<Mutex<Vec<String>>>,
    unread: Option<BufReader<ChildStderr>>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: http::HeaderMap,
    pub body: String,
}

pub fn fetch(
    agent: &ureq::Agent,
    method: &str,
    url: &str,
    headers: &[(&str, &str)],
) -> Result<Answer, ureq::Error> {
    let request = headers
        .iter()
        .fold(http::Request::builder().method(method).uri(url), |r, (k, v)| {
            r.header(*k, *v)
        });
    let (head, body) = agent.run(request.body(()).unwrap())?.into_parts();
    let (mut reader, mut body) = (body.into_reader(), String::new());
    if method != "HEAD" && head.headers.contains_key("content-encoding") {
        flate2::read::GzDecoder::new(&mut reader).read_to_string(&mut body)?;
    }
    reader.read_to_string(&mut body)?;
    Ok(Answer { status: head.status.as_u16(), headers: head.headers, body })
}

impl Exporter {
    /// With the admin's rights.
    pub fn start(plane: &Plane, flags: &[&str]) -> Self {
        Self::spawn(&mut server(&plane.dir.join("kubeconfig"), flags))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut exporter = Self::spawn_unread(command);
        let lines = exporter.unread.take().unwrap().lines().map_while(Result::ok);
        let sink = exporter.log.clone();
        std::thread::spawn(move || {
            for line in lines {
                let message = serde_json::from_str::<Value>(&line).map(|line| {
                    format!("{} {}", line["level"], line["message"].as_str().unwrap())
                });
                sink.lock().unwrap().push(message.unwrap_or(line));
            }
        });
        exporter
    }

    /// Reads the first line of the log, and then leaves the pipe to fill.
    pub fn spawn_unread(command: &mut Command) -> Self {
        let mut process =
            Process(command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        let mut pipe = BufReader::new(process.0.stderr.take().unwrap());
        let mut first = String::new();
        pipe.read_line(&mut first).unwrap();
        let started: Value =
            serde_json::from_str(&first).unwrap_or_else(|_| panic!("{first}"));
        let (log, unread) = (Arc::default(), Some(pipe));
        let [address, telemetry_address] =
            ["metrics", "telemetry"].map(|port| started[port].as_str().unwrap().into());
        let agent = super::agent(Default::default());
        Self {
            process,
            started,
            address,
            telemetry_address,
            may_be_late: false,
            agent,
            log,
            unread,
        }
    }

    pub fn request(&self, method: &str, path: &str, headers: &[(&str, &str)]) -> Answer {
        fetch(&self.agent, method, &format!("http://{}{path}", self.address), headers)
            .unwrap()
    }

    pub fn get(&self, path: &str) -> Answer {
        self.request("GET", path, &[])
    }

    /// For a test that keeps the exporter so busy that a response may be late.
    pub fn may_be_late(mut self) -> Self {
        self.may_be_late = true;
        self
    }

    /// A scrape, which must be a 503 or else whole, valid and on time.
    pub fn try_scrape(&self) -> Result<Metrics, String> {
        let answer = self.request("GET", "/metrics", &[("accept-encoding", "gzip")]);
        assert!(
            self.may_be_late || !answer.body.contains(r#"state="late"} 0"#),
            "a response was late"
        );
        assert!([200, 503].contains(&answer.status), "{}", answer.status);
        if answer.status == 200 {
            Ok(Metrics::parse(&answer.body))
        } else {
            Err(answer.body)
        }
    }

    /// The first scrape that succeeds.
    #[track_caller]
    pub fn scrape(&self) -> Metrics {
        eventually(|| self.try_scrape())
    }

    /// The first scrape of which `holds` is true.
    #[track_caller]
    pub fn until(&self, holds: impl Fn(&Metrics) -> bool) -> Metrics {
        eventually(|| {
            self.try_scrape()
                .and_then(|m| if holds(&m) { Ok(m) } else { Err(format!("{m:?}")) })
        })
    }

    pub fn telemetry(&self) -> Metrics {
        let url = format!("http://{}/metrics", self.telemetry_address);
        Metrics::parse(&fetch(&self.agent, "GET", &url, &[]).unwrap().body)
    }

    /// One of our own metrics, named without its prefix.
    pub fn own(&self, query: &str) -> f64 {
        self.telemetry().sum(&format!("cr_state_metrics_{query}")).unwrap_or(f64::NAN)
    }

    /// Waits for the heap to fit in so many MiB. Freed memory stays resident for a few
    /// seconds, so one reading does not tell what is still held.
    #[track_caller]
    pub fn until_memory_is_under(&self, limit: f64) {
        eventually(|| {
            let now = self.memory("RssAnon");
            (now < limit).then_some(()).ok_or(format!("{now} MiB is not under {limit}"))
        });
    }

    #[track_caller]
    pub fn until_own(&self, query: &str, holds: impl Fn(f64) -> bool) {
        eventually(|| {
            Some(self.own(query))
                .filter(|v| holds(*v))
                .ok_or_else(|| format!("{query} is {}", self.own(query)))
        });
    }

    /// How often a resource has been listed.
    pub fn lists(&self, kind: &super::kind::Kind) -> f64 {
        let query = format!(
            "kube_state_metrics_list_total result=success resource={}.{}",
            kind.plural(),
            kind.group
        );
        self.telemetry().sum(&query).unwrap()
    }

    /// Waits for the start-up gate, and then scrapes before, during and after `action`.
    /// Every scrape must succeed, and `holds` be true of it.
    pub fn throughout<T>(
        &self,
        holds: impl Fn(&Metrics) -> bool + Sync,
        action: impl FnOnce() -> T,
    ) -> T {
        struct Done<'a>(&'a AtomicBool);
        impl Drop for Done<'_> {
            fn drop(&mut self) {
                self.0.store(true, Ordering::SeqCst);
            }
        }
        let done = AtomicBool::new(false);
        let check =
            |metrics| assert!(holds(&metrics), "a scrape was wrong:\n{metrics:?}");
        check(self.scrape());
        std::thread::scope(|scope| {
            scope.spawn(|| {
                loop {
                    let last = done.load(Ordering::SeqCst);
                    check(self.try_scrape().unwrap());
                    if last {
                        break;
                    }
                    std::thread::sleep(std::time::Duration::from_millis(20));
                }
            });
            let _done = Done(&done);
            action()
        })
    }

    /// The lines so far that contain `text`, each as `"LEVEL" message`.
    pub fn logged(&self, text: &str) -> Vec<String> {
        self.log
            .lock()
            .unwrap()
            .iter()
            .filter(|line| line.contains(text))
            .cloned()
            .collect()
    }

    #[track_caller]
    pub fn until_logged(&self, text: &str) -> String {
        eventually(|| {
            self.logged(text).pop().ok_or_else(|| format!("no log line has {text:?}"))
        })
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.process.0), signal).unwrap();
    }

    /// A figure of `/proc/PID/status` such as `VmHWM`, in MiB.
    pub fn memory(&self, figure: &str) -> f64 {
        memory(self.process.0.id(), figure)
    }
}

pub fn memory(pid: u32, figure: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let line = status.lines().find(|line| line.starts_with(figure)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}

impl Drop for Exporter {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the exporter's log:\n{}", self.logged("").join("\n"));
        } else {
            assert_eq!(self.logged("panicked"), [""; 0]);
        }
    }
}
