//! What the end-to-end tests and the benchmark share: a real control plane, and the
//! binary as a process.

#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

pub mod exporter;
pub mod kind;
pub mod kubelet;
pub mod metrics;
pub mod operator;
pub mod pki;
pub mod plane;
pub mod prometheus;
pub mod proxy;
pub mod relay;

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Polls until `check` gives something, and fails the test with its last complaint if it
/// never does.
#[track_caller]
pub fn eventually<T>(mut check: impl FnMut() -> Result<T, String>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        match check() {
            Ok(value) => return value,
            Err(complaint) if Instant::now() > deadline => {
                panic!("never came true: {complaint}")
            }
            Err(_) => std::thread::sleep(Duration::from_millis(50)),
        }
    }
}

#[track_caller]
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    eventually(|| holds().then_some(()).ok_or_else(|| what.to_string()));
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The folder of outside reference data.
pub fn fixtures() -> PathBuf {
    std::env::var_os("CR_STATE_METRICS_FIXTURES")
        .expect("CR_STATE_METRICS_FIXTURES is not set")
        .into()
}

pub fn yaml(text: &str) -> serde_json::Value {
    serde_saphyr::from_str(text).unwrap()
}

pub fn documents(text: &str) -> Vec<serde_json::Value> {
    serde_saphyr::from_multiple(text).unwrap()
}

pub fn text(value: &serde_json::Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

pub fn list(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn agent(tls: ureq::tls::TlsConfig) -> ureq::Agent {
    #[expect(
        deprecated,
        reason = "the binary uses ring, and ureq's own provider would be linked into it too"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let config = ureq::Agent::config_builder()
        .http_status_as_error(false)
        .proxy(None)
        .tls_config(tls);
    config.timeout_global(Some(Duration::from_secs(300))).build().into()
}

pub fn trusting(ca: &Path) -> ureq::tls::TlsConfig {
    let ca = ureq::tls::Certificate::from_pem(&std::fs::read(ca).unwrap()).unwrap();
    ureq::tls::TlsConfig::builder().root_certs([ca].into()).build()
}

/// A child that is killed when it is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}{}", self.out, self.err);
        self.out
    }
}

pub fn run(command: &mut Command, input: &str) -> Ran {
    let child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    let mut child = child
        .unwrap_or_else(|why| panic!("cannot run {command:?}: {why}; use scripts/test"));
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || std::io::Write::write_all(&mut stdin, input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}
