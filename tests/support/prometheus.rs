//! A real Prometheus on loopback.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::{Process, eventually};

pub struct Prometheus {
    url: String,
    _process: Process,
    _dir: tempfile::TempDir,
}

impl Prometheus {
    pub fn start(jobs: &Value) -> Self {
        Self::with_rules(jobs, &json!({"groups": []}))
    }

    /// `rules` is a rule file, or the `spec` of a PrometheusRule.
    pub fn with_rules(jobs: &Value, rules: &Value) -> Self {
        let dir = tempfile::tempdir().unwrap();
        let global = json!({"scrape_interval": "1s", "evaluation_interval": "1s"});
        let config = json!({"global": global, "rule_files": ["rules.yml"], "scrape_configs": jobs});
        std::fs::write(dir.path().join("rules.yml"), rules.to_string()).unwrap();
        std::fs::write(dir.path().join("prometheus.yml"), config.to_string()).unwrap();
        let address =
            std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let mut command = Command::new("prometheus");
        command
            .current_dir(&dir)
            .arg(format!("--web.listen-address={address}"))
            .stderr(Stdio::null());
        let process = Process(command.spawn().expect("no prometheus; use scripts/test"));
        Self { url: format!("http://{address}"), _process: process, _dir: dir }
    }

    /// The first answer that is not empty, as each sample's labels and value.
    #[track_caller]
    pub fn query(&self, query: &str) -> Vec<(Value, f64)> {
        eventually(|| {
            let answer = self.api("query", query)?;
            let sample = |sample: &Value| {
                (
                    sample["metric"].clone(),
                    sample["value"][1].as_str().unwrap().parse().unwrap(),
                )
            };
            let samples: Vec<_> = answer["data"]["result"]
                .as_array()
                .into_iter()
                .flatten()
                .map(sample)
                .collect();
            if samples.is_empty() {
                Err(format!(
                    "{query}: {answer}\n{}",
                    self.api("targets", "")?["data"]["activeTargets"]
                ))
            } else {
                Ok(samples)
            }
        })
    }

    fn api(&self, path: &str, query: &str) -> Result<Value, String> {
        let request = super::agent(Default::default())
            .get(format!("{}/api/v1/{path}", self.url))
            .query("query", query);
        let text = request
            .call()
            .and_then(|mut answer| answer.body_mut().read_to_string())
            .map_err(|why| why.to_string())?;
        serde_json::from_str(&text).map_err(|_| text)
    }
}
