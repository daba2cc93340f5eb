//! Says so when a registered ServiceMonitor brings no scrape.
//!
//! The API server accepts a monitor that no Prometheus selects, or that Prometheus
//! Operator drops. The only sign that this pod has of either is that nobody comes.

use std::sync::Arc;
use std::time::Duration;

use super::{Monitor, ScrapeToken};
use crate::status::Status;

/// Waits for `timeout`, and then warns unless a scrape has come. The first scrape
/// withdraws the warning.
pub async fn expect(status: Arc<Status>, timeout: Duration, warning: String) {
    tokio::time::sleep(timeout).await;
    let mut notes = status.notes();
    if !notes.was_scraped {
        tracing::warn!("{warning}");
        notes.scrape_warning = Some(warning);
    }
}

/// The warning, with the causes that this monitor can have.
pub fn warning(monitor: &Monitor, namespace: &str, name: &str) -> String {
    let labels: Vec<String> =
        monitor.labels.iter().map(|(key, value)| format!("{key}={value}")).collect();
    let labels = if labels.is_empty() { "none".into() } else { labels.join(",") };
    let mut causes = vec![
        format!(
            "Prometheus' serviceMonitorSelector wants other labels than those of --service-monitor-label \
             ({labels}), such as release=NAME in kube-prometheus-stack"
        ),
        format!("its serviceMonitorNamespaceSelector leaves out {namespace}"),
        format!(
            "it may not list pods, services and endpoints in {namespace} (stock kube-prometheus may only in \
             default, kube-system and monitoring)"
        ),
    ];
    if matches!(monitor.token, Some(ScrapeToken::Own)) {
        let cause = "Prometheus Operator drops a monitor with bearerTokenFile where that is denied, as in \
                     OpenShift's user workload monitoring (pass --scrape-token-secret)";
        causes.push(cause.into());
    }
    for (secret, key) in secrets(monitor) {
        causes.push(format!(
            "it drops the monitor if the Secret {secret} lacks the key {key}"
        ));
    }
    if !monitor.relabelings.is_empty() || !monitor.metric_relabelings.is_empty() {
        causes.push("a relabeling is not valid, or drops the target".into());
    }
    causes.push("a NetworkPolicy or a failing TLS handshake keeps Prometheus out".into());
    format!(
        "no Prometheus has scraped this pod since the ServiceMonitor {namespace}/{name} was registered. \
         Likely causes: {}. `kubectl -n {namespace} events --for servicemonitor/{name}` shows a rejection",
        causes.join("; ")
    )
}

/// Each Secret that the monitor refers to, with the key that it needs.
fn secrets(monitor: &Monitor) -> Vec<(&str, &str)> {
    let mut secrets: Vec<(&str, &str)> = Vec::new();
    if let Some(ScrapeToken::Secret(token)) = &monitor.token {
        secrets.push((&token.name, &token.key));
    }
    if let Some(tls) = &monitor.tls {
        secrets.extend(tls.ca.iter().map(|ca| (&*ca.name, &*ca.key)));
        secrets.extend(tls.client.iter().map(|name| (&**name, "tls.crt or tls.key")));
    }
    secrets
}
