//! Keeps a Service and a ServiceMonitor for this pod's workload, in the pod's own
//! namespace.
//!
//! Nothing here ends the process or delays metrics: a failure is reported and tried
//! again. Nothing is deleted either; the owner reference cleans up.

mod desired;
mod first_scrape;
mod keep;
mod objects;
mod workload;

use std::collections::BTreeMap;
use std::sync::{Arc, Once};
use std::time::Duration;

use serde_json::Value;
use tokio::time::Instant;

pub use desired::{MAIN_PORTS, valid_name};

use crate::api::Client;
use crate::status::{Registration, Status};
use keep::Outcome;
use objects::{Error, MONITORS, Objects, SERVICES};
use workload::Workload;

/// How often the two objects are looked at, and how often all else is, even if they have
/// not changed.
const INTERVAL: Duration = Duration::from_secs(10);
const FULL_INTERVAL: Duration = Duration::from_secs(60);

pub type Labels = BTreeMap<String, String>;

/// One rule, in Prometheus Operator's form.
pub type Relabeling = serde_json::Map<String, Value>;

/// The namespace that the pod runs in. It has nothing to do with those that are watched.
#[derive(Clone, Debug)]
pub struct OwnNamespace(pub String);

#[derive(Clone, Debug)]
pub struct Pod {
    pub name: String,
    pub namespace: OwnNamespace,
}

impl OwnNamespace {
    /// From `$POD_NAMESPACE`, or else from the pod's credentials.
    pub fn find(client: &Client) -> Option<Self> {
        variable("POD_NAMESPACE").or_else(|| client.pod_namespace.clone()).map(Self)
    }
}

impl Pod {
    /// The pod that this process runs in, if it does in one. The host name says which pod
    /// this is only where the pod's own credentials say that it is one.
    #[cfg(unix)]
    pub fn own(client: &Client) -> Option<Self> {
        let host_name =
            || rustix::system::uname().nodename().to_string_lossy().into_owned();
        let name = variable("POD_NAME")
            .or_else(|| client.pod_namespace.is_some().then(host_name))?;
        Some(Self { name, namespace: OwnNamespace::find(client)? })
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub name: Option<String>,
    /// Ours first, then the host container's.
    pub ports: Vec<(String, u16)>,
    pub selector: Option<Labels>,
    pub labels: Labels,
    pub monitor: Option<Monitor>,
}

#[derive(Clone, Debug, Default)]
pub struct Monitor {
    pub labels: Labels,
    pub interval: Option<String>,
    pub timeout: Option<String>,
    pub tls: Option<ScrapeTls>,
    pub token: Option<ScrapeToken>,
    pub relabelings: Vec<Relabeling>,
    pub metric_relabelings: Vec<Relabeling>,
    pub sample_limit: Option<u32>,
    /// How long the first scrape may take to come before a warning.
    pub first_scrape_timeout: Option<Duration>,
}

#[derive(Clone, Debug)]
pub struct ScrapeTls {
    pub server_name: Option<String>,
    pub ca: Option<SecretKey>,
    /// A Secret with the scraper's own certificate.
    pub client: Option<String>,
}

#[derive(Clone, Debug)]
pub enum ScrapeToken {
    Secret(SecretKey),
    /// That of Prometheus' own ServiceAccount.
    Own,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct SecretKey {
    pub name: String,
    pub key: String,
}

struct Registrar {
    objects: Objects,
    pod: Pod,
    settings: Settings,
    status: Arc<Status>,
    first_registration: Once,
}

/// The objects' name and resource versions after a pass that left nothing to do.
type Settled = (String, Vec<Option<Value>>);

/// Keeps both objects until it is dropped.
pub async fn run(client: Client, pod: Pod, settings: Settings, status: Arc<Status>) {
    let objects = Objects { client, namespace: pod.namespace.clone() };
    let registrar =
        Registrar { objects, pod, settings, status, first_registration: Once::new() };
    loop {
        let (start, settled) = (Instant::now(), registrar.pass().await);
        loop {
            tokio::time::sleep(INTERVAL.mul_f64(0.8 + 0.2 * fastrand::f64())).await;
            let Some((name, versions)) =
                settled.as_ref().filter(|_| start.elapsed() < FULL_INTERVAL)
            else {
                break;
            };
            if registrar.versions(name).await != *versions {
                break;
            }
        }
    }
}

impl Registrar {
    fn resources(&self) -> impl Iterator<Item = &'static objects::Resource> + use<> {
        [&SERVICES].into_iter().chain(self.settings.monitor.as_ref().map(|_| &MONITORS))
    }

    async fn versions(&self, name: &str) -> Vec<Option<Value>> {
        let mut versions = Vec::new();
        for resource in self.resources() {
            let object = self.objects.get(resource, name).await.ok();
            let object = object.map(Option::unwrap_or_default);
            versions.push(object.map(|it| it["metadata"]["resourceVersion"].clone()));
        }
        versions
    }

    async fn pass(&self) -> Option<Settled> {
        let workload = match Workload::of(&self.objects, &self.pod, &self.settings).await
        {
            Ok(workload) => workload?,
            Err(error) => {
                for resource in self.resources() {
                    self.report(resource.kind, "", Some(&error));
                }
                return None;
            }
        };
        let Self { pod, settings, .. } = self;
        let name = desired::name(&workload, settings);
        let (mut versions, mut settled, mut service_failed) = (Vec::new(), true, false);
        for resource in self.resources() {
            let wanted =
                desired::object(resource, &name, &workload, &pod.namespace, settings);
            let outcome = match service_failed {
                true => Err(Error::NoService),
                false => keep::keep(&self.objects, resource, wanted, &workload).await,
            };
            self.report(resource.kind, &name, outcome.as_ref().err());
            if *resource == MONITORS && outcome.is_ok() {
                self.first_registration.call_once(|| self.expect_scrape(&name));
            }
            service_failed |= outcome.is_err();
            match outcome {
                Ok(Outcome::Kept(version)) => versions.push(Some(version)),
                Err(Error::NoCrd) => versions.push(None),
                Ok(Outcome::Yielded) | Err(_) => settled = false,
            }
        }
        self.report_strangers(&name, &workload).await;
        settled.then_some((name, versions))
    }

    fn expect_scrape(&self, name: &str) {
        if let Some(monitor) = &self.settings.monitor
            && let Some(timeout) = monitor.first_scrape_timeout
        {
            let warning = first_scrape::warning(monitor, &self.pod.namespace.0, name);
            tokio::spawn(first_scrape::expect(self.status.clone(), timeout, warning));
        }
    }

    fn report(&self, kind: &'static str, name: &str, error: Option<&Error>) {
        let now =
            Registration { name: name.into(), error: error.map(ToString::to_string) };
        if self.status.notes().registered.insert(kind, now.clone()).as_ref() != Some(&now)
        {
            let namespace = &self.pod.namespace.0;
            match now.error {
                Some(why) => tracing::warn!("cannot register the {kind}: {why}"),
                None => tracing::info!("registered the {kind} {namespace}/{name}"),
            }
        }
    }

    /// Says so if the Service's selector picks other workloads' pods too, or if that
    /// cannot be told.
    async fn report_strangers(&self, name: &str, workload: &Workload) {
        let strangers = workload.strangers(&self.objects).await;
        let warning = match &strangers {
            Ok(pods) => pods.first().map(|first| {
                let advice =
                    "give this workload's pods an app.kubernetes.io/name label, or pass --service-selector";
                format!("the Service {name} also selects another workload's pods, such as {first}; {advice}")
            }),
            Err(error) => {
                Some(format!("cannot tell whether the Service {name} selects other workloads' pods: {error}"))
            }
        };
        let mut notes = self.status.notes();
        if let Some(warning) =
            warning.as_ref().filter(|_| notes.selector_warning != warning)
        {
            tracing::warn!("{warning}");
        }
        notes.foreign_pods = strangers.ok().map(|pods| pods.len());
        notes.selector_warning = warning;
    }
}
