//! What the series cost those who take them: a real Prometheus with the shipped rules, and a
//! real VictoriaMetrics with its default limits. The objects come from the mock.

use std::fmt::Write;
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::kinds::{STAR, start};
use crate::mock::Mock;
use crate::objects::Objects;
use crate::subject::Subject;
use crate::support::metrics::Metrics;
use crate::support::{Process, agent, eventually, list, root, run};
use crate::{client, median, table};

const SCRAPE_SECONDS: i64 = 30;
const EVALUATION: Duration = Duration::from_secs(10);

/// A server on loopback that scrapes one exporter.
struct Scraper {
    address: String,
    _process: Process,
    _dir: tempfile::TempDir,
}

impl Scraper {
    /// `listen` is its flag for the address. It reads `prometheus.yml`, in its own folder.
    fn start(
        mut command: Command,
        listen: &str,
        dir: tempfile::TempDir,
        config: &Value,
    ) -> Self {
        std::fs::write(dir.path().join("prometheus.yml"), config.to_string()).unwrap();
        let address =
            TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
        command
            .current_dir(&dir)
            .arg(format!("{listen}={address}"))
            .stderr(Stdio::null());
        Self { address, _process: Process(command.spawn().unwrap()), _dir: dir }
    }

    fn get(&self, path: &str) -> Result<Value, String> {
        let answer = agent(Default::default())
            .get(format!("http://{}{path}", self.address))
            .call();
        let body = answer.map_err(|why| why.to_string())?.into_body().into_reader();
        serde_json::from_reader(std::io::BufReader::new(body))
            .map_err(|why| why.to_string())
    }

    /// Waits for the first scrape. Returns its error, which is empty if it went well.
    fn first_scrape(&self) -> String {
        eventually(|| {
            let target = &self.get("/api/v1/targets")?["data"]["activeTargets"][0];
            let error = target["lastError"].as_str().unwrap_or_default();
            (target["health"] == "up" || !error.is_empty())
                .then(|| error.into())
                .ok_or(target.to_string())
        })
    }
}

fn job(subject: &Subject, seconds: i64) -> Value {
    let every = format!("{seconds}s");
    json!([{"job_name": "x", "scrape_interval": every, "scrape_timeout": every, "static_configs": [{"targets": [subject.address]}]}])
}

/// Writes the last hour of the series that the rules look back on, as if they had been scraped.
fn backfill(subject: &Subject, dir: &std::path::Path) {
    let (text, mut past) =
        (client::gunzip(&client::body(&subject.address, true).unwrap()), String::new());
    let now = jiff::Timestamp::now().as_second();
    let families = [
        "kube_customresource_problem{",
        "kube_customresource_affected{",
        "cr_state_metrics_watch_up{",
    ];
    for line in text.lines().filter(|line| families.iter().any(|it| line.starts_with(it)))
    {
        let line = line.replacen(
            '{',
            &format!("{{job=\"x\",instance=\"{}\",", subject.address),
            1,
        );
        for at in (now - 3600..now).step_by(SCRAPE_SECONDS as usize) {
            writeln!(past, "{line} {at}").unwrap();
        }
    }
    std::fs::write(dir.join("past.txt"), past + "# EOF\n").unwrap();
    let arguments = ["tsdb", "create-blocks-from", "openmetrics", "past.txt", "data"];
    run(Command::new("promtool").current_dir(dir).args(arguments), "").ok();
}

pub fn rules() {
    println!("\n## The shipped rules in Prometheus, with an hour of the same problems");
    table("Objects | Series | Alerts | One evaluation, ms");
    for (objects, percent_in_trouble) in [(4000, 10), (40_000, 1), (40_000, 10)] {
        let mock =
            Mock::of(Objects::databases_with_trouble(percent_in_trouble), 1, objects);
        let (subject, _) = start(&mock, STAR, &[], 1);
        let dir = tempfile::tempdir().unwrap();
        backfill(&subject, dir.path());
        let config = json!({
            "global": {"evaluation_interval": format!("{}s", EVALUATION.as_secs())},
            "rule_files": [root().join("deploy/chart/files/alerts.yaml")],
            "scrape_configs": job(&subject, SCRAPE_SECONDS),
        });
        let prometheus = Scraper::start(
            Command::new("prometheus"),
            "--web.listen-address",
            dir,
            &config,
        );
        assert_eq!(prometheus.first_scrape(), "");
        let mut alerts = 0;
        let seconds = median(5, || {
            sleep(EVALUATION);
            let answer = prometheus.get("/api/v1/rules").unwrap();
            let groups = list(&answer["data"]["groups"]);
            let rules = || groups.iter().flat_map(|group| list(&group["rules"]));
            assert!(rules().all(|rule| rule["health"] != "err"), "a rule fails");
            alerts = rules().map(|rule| list(&rule["alerts"]).len()).sum();
            groups.iter().map(|group| group["evaluationTime"].as_f64().unwrap()).sum()
        });
        println!("| {objects} | {} | {alerts} | {:.0} |", subject.series, seconds * 1e3);
    }
}

/// With the flags that the README's install gives.
pub fn victoria_metrics() {
    println!("\n## 100,000 objects in summary mode, scraped by VictoriaMetrics");
    table("In trouble | Body, MiB | The scrape");
    for percent in [1, 3, 5] {
        let mock = Mock::of(Objects::databases_with_trouble(percent), 1, 100_000);
        let (subject, _) = start(
            &mock,
            STAR,
            &["--standard-metrics=summary", "--routing-label=team"],
            1,
        );
        let body = client::body(&subject.address, false).unwrap();
        let counted = Metrics::parse(str::from_utf8(&body).unwrap())
            .sum("kube_customresource_objects");
        assert_eq!(counted, Some(100_000.0));
        let mut command = Command::new("victoria-metrics");
        command.arg("-promscrape.config=prometheus.yml");
        let mut config = json!({"scrape_configs": job(&subject, 5)});
        // Some versions apply the limit to the compressed body, and the others to this.
        config["scrape_configs"][0]["disable_compression"] = true.into();
        let error = Scraper::start(
            command,
            "-httpListenAddr",
            tempfile::tempdir().unwrap(),
            &config,
        )
        .first_scrape();
        let outcome = if error.is_empty() { "works" } else { &error };
        println!("| {percent}% | {:.1} | {outcome} |", body.len() as f64 / 1048576.0);
    }
}
