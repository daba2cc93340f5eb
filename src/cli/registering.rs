//! The flags that shape the Service and the ServiceMonitor. They are checked even where
//! registration is turned off.

use std::time::Duration;

use clap::Args;

use super::values::{self, Switch};
use super::{Error, ServingFlags};
use crate::config::{Namespace, is_label_key, is_label_value};
use crate::register::{
    Labels, MAIN_PORTS, Monitor, Relabeling, ScrapeTls, ScrapeToken, SecretKey, Settings,
};

/// The interval of a Prometheus that Prometheus Operator runs, unless it is told another.
const DEFAULT_INTERVAL_MS: u64 = 30_000;

#[derive(Args)]
#[command(next_help_heading = "Registration")]
pub struct RegisterFlags {
    /// Keep neither a Service nor a ServiceMonitor
    #[arg(long, switch = ())]
    no_register: bool,
    /// Keep only the Service
    #[arg(long, switch = ())]
    no_service_monitor: bool,
    /// The name of both [default: WORKLOAD-metrics]
    #[arg(long, value_name = "NAME")]
    service_name: Option<String>,
    /// A port of the host container, to be scraped too
    #[arg(long, value_name = "NAME=PORT")]
    service_port: Vec<String>,
    /// The Service's selector [default: the workload's, and the pod's identifying labels]
    #[arg(long, value_name = "KEY=VALUE,...")]
    service_selector: Vec<String>,
    /// A label for the Service
    #[arg(long, value_name = "KEY=VALUE")]
    service_label: Vec<String>,
    /// A label for the ServiceMonitor, such as the one that Prometheus selects monitors
    /// by
    #[arg(long, value_name = "KEY=VALUE")]
    service_monitor_label: Vec<String>,
    /// How often to be scraped [default: Prometheus' own interval]
    #[arg(long, value_name = "DURATION", value_parser = milliseconds)]
    scrape_interval: Option<(String, u64)>,
    /// How long a scrape may take
    #[arg(long, value_name = "DURATION", value_parser = milliseconds)]
    scrape_timeout: Option<(String, u64)>,
    /// The monitor's `relabelings` for our two ports, as a JSON list
    #[arg(long, value_name = "JSON")]
    scrape_relabelings: Option<String>,
    /// Its `metricRelabelings`, in the same form
    #[arg(long, value_name = "JSON")]
    scrape_metric_relabelings: Option<String>,
    /// Its `sampleLimit`; 0 is none
    #[arg(long, value_name = "N", default_value = "0")]
    scrape_sample_limit: u32,
    /// Warn if no Prometheus has come this long after the monitor was registered; 0 is
    /// never
    #[arg(long, value_name = "DURATION", default_value = "5m", value_parser = values::duration)]
    first_scrape_timeout: Duration,
    /// The name that our certificate is checked against [default: SERVICE.NAMESPACE.svc]
    #[arg(long, value_name = "NAME", requires = "tls_config")]
    scrape_server_name: Option<String>,
    /// The Secret with the CA that signed our certificate [default key: ca.crt]
    #[arg(long, value_name = "NAME[/KEY]", requires = "tls_config")]
    scrape_ca_secret: Option<String>,
    /// The TLS Secret with the scraper's client certificate
    #[arg(long, value_name = "NAME", requires = "tls_config")]
    scrape_cert_secret: Option<String>,
    /// The Secret with the token for --auth-filter [default key: token; without it,
    /// Prometheus' own token]
    #[arg(long, value_name = "NAME[/KEY]")]
    scrape_token_secret: Option<String>,
}

#[derive(Debug, thiserror::Error)]
enum PortError {
    #[error("write a name and a port, as in http-metrics=8383")]
    Form,
    #[error("the port {0} has that name or number; choose another")]
    Taken(String),
}

impl RegisterFlags {
    /// `None` if registration is turned off.
    pub fn settings(&self, serving: &ServingFlags) -> Result<Option<Settings>, Error> {
        let selector = labels("--service-selector", &self.service_selector)?;
        let settings = Settings {
            name: values::given(&self.service_name),
            ports: self.ports(serving)?,
            selector: (!selector.is_empty()).then_some(selector),
            labels: labels("--service-label", &self.service_label)?,
            monitor: Some(self.monitor(serving)?).filter(|_| !self.no_service_monitor),
        };
        Ok((!self.no_register).then_some(settings))
    }

    fn ports(&self, serving: &ServingFlags) -> Result<Vec<(String, u16)>, Error> {
        let mut ports = vec![
            (MAIN_PORTS[0].to_string(), serving.port),
            (MAIN_PORTS[1].into(), serving.telemetry_port),
        ];
        let add = |text: &str| {
            let (name, port) = text.split_once('=').unwrap_or_default();
            // A port's name has the same form as a namespace's.
            let (Ok(_), Ok(port @ 1..)) =
                (name.parse::<Namespace>(), port.parse::<u16>())
            else {
                return Err(PortError::Form);
            };
            if let Some(other) = ports.iter().find(|it| it.0 == name || it.1 == port) {
                return Err(PortError::Taken(other.0.clone()));
            }
            ports.push((name.into(), port));
            Ok(())
        };
        values::each("--service-port", &self.service_port, add).map(|()| ports)
    }

    fn monitor(&self, serving: &ServingFlags) -> Result<Monitor, Error> {
        let (interval, interval_ms) = self.scrape_interval.clone().unzip();
        let (timeout, timeout_ms) = self.scrape_timeout.clone().unzip();
        if timeout_ms.is_some_and(|ms| ms > interval_ms.unwrap_or(DEFAULT_INTERVAL_MS)) {
            return Err(Error::ScrapeTimeout);
        }
        // Never less than two intervals, since a first scrape may take a whole one to
        // come.
        let least = Duration::from_millis(2 * interval_ms.unwrap_or(0));
        let patience = Some(self.first_scrape_timeout).filter(|time| !time.is_zero());
        let secret = |flag: &Option<String>, default: &str| {
            let text = flag.as_deref()?;
            let (name, key) = text.split_once('/').unwrap_or((text, default));
            Some(SecretKey { name: name.into(), key: key.into() })
        };
        let token = secret(&self.scrape_token_secret, "token").map(ScrapeToken::Secret);
        Ok(Monitor {
            labels: labels("--service-monitor-label", &self.service_monitor_label)?,
            interval,
            timeout,
            tls: serving.tls_file().map(|_| ScrapeTls {
                server_name: self.scrape_server_name.clone(),
                ca: secret(&self.scrape_ca_secret, "ca.crt"),
                client: self.scrape_cert_secret.clone(),
            }),
            token: token.or(serving.auth_filter.then_some(ScrapeToken::Own)),
            relabelings: relabelings("--scrape-relabelings", &self.scrape_relabelings)?,
            metric_relabelings: relabelings(
                "--scrape-metric-relabelings",
                &self.scrape_metric_relabelings,
            )?,
            sample_limit: Some(self.scrape_sample_limit).filter(|limit| *limit > 0),
            first_scrape_timeout: patience.map(|time| time.max(least)),
        })
    }
}

/// The API server checks the rules themselves, against the installed CRD.
fn relabelings(
    flag: &'static str,
    text: &Option<String>,
) -> Result<Vec<Relabeling>, Error> {
    serde_json::from_str(values::given(text).as_deref().unwrap_or("[]"))
        .map_err(|why| Error::Relabelings(flag, why))
}

fn labels(flag: &'static str, lists: &[String]) -> Result<Labels, Error> {
    values::each(flag, lists, |text| match text.split_once('=') {
        Some((key, value)) if is_label_key(key) && is_label_value(value) => {
            Ok((key.into(), value.into()))
        }
        _ => Err("write a valid label, as in release=monitoring"),
    })
}

/// A duration as Prometheus reads it, and its length.
fn milliseconds(text: &str) -> Result<(String, u64), &'static str> {
    const DAY: u64 = 86_400_000;
    let units = [
        ("y", 365 * DAY),
        ("w", 7 * DAY),
        ("d", DAY),
        ("h", 3_600_000),
        ("m", 60_000),
        ("s", 1000),
        ("ms", 1),
    ];
    let (mut rest, mut total) = (text, 0);
    for (unit, length) in units {
        let (digits, after) =
            rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let (found, after) =
            after.split_at(after.bytes().take_while(u8::is_ascii_alphabetic).count());
        if let Some(count) = digits.parse::<u16>().ok().filter(|_| found == unit) {
            rest = after;
            total += u64::from(count) * length;
        }
    }
    (rest.is_empty() && total > 0)
        .then(|| (text.into(), total))
        .ok_or("write whole units, largest first, such as 30s or 1m30s")
}
