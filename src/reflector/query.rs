//! What one watch asks the API server for, and the requests that ask it.

use std::fmt;
use std::sync::atomic::Ordering;
use std::time::Duration;

use http::{HeaderName, header};

use super::ListWatch;
use super::wire::Wire;
use crate::api::Error;
use crate::kind::{Gvk, Kind, Within};
use crate::status::Report;

/// Watches then last 10 to 14 minutes, a little longer than client-go's. Each renewal is a
/// request, and a line in the audit log.
const PINGED_SILENCE: Duration = Duration::from_secs(16 * 60);

/// What is accepted of a list and of a watch. A server that cannot leave out all but the
/// metadata sends all.
const WHOLE: &str = "application/json";
const METADATA_LIST: &str =
    "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json";
const METADATA_EVENTS: &str =
    "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json";

#[derive(Clone)]
pub struct Query {
    pub kind: Kind,
    pub within: Within,
    pub label_selector: String,
    pub field_selector: String,
    /// Set if nothing else of the objects is read, so the server need not send it.
    pub only_metadata: bool,
}

impl Query {
    /// Every object of a kind in one place.
    pub fn all(kind: Kind, within: Within) -> Self {
        let (label_selector, field_selector, only_metadata) = Default::default();
        Self { kind, within, label_selector, field_selector, only_metadata }
    }

    /// The namespaces with some labels, or all.
    pub fn namespaces(label_selector: &str) -> Self {
        let gvk = Gvk::new("", "v1", "Namespace");
        let kind = Kind { gvk, plural: "namespaces".into(), namespaced: false };
        Self { label_selector: label_selector.into(), ..Self::all(kind, Within::Cluster) }
    }

    /// Whether an object that exists can stop matching. Its name and namespace never
    /// change.
    pub fn is_selective(&self) -> bool {
        let is_lasting =
            |term: &str| term.is_empty() || term.trim().starts_with("metadata.name");
        !self.label_selector.is_empty() || !self.field_selector.split(',').all(is_lasting)
    }

    /// If it has every object in its place but for those of some namespaces, those.
    pub fn excluded_namespaces(&self) -> Option<Vec<String>> {
        let terms = self.field_selector.split(',').filter(|term| !term.is_empty());
        let excluded =
            terms.map(|term| Some(term.strip_prefix("metadata.namespace!=")?.into()));
        excluded.collect::<Option<_>>().filter(|_| self.label_selector.is_empty())
    }

    /// The report of a watch that is yet to list.
    pub fn report(&self) -> Report {
        let selectors = [self.label_selector.as_str(), &self.field_selector].join(",");
        Report {
            selector: selectors.trim_matches(',').into(),
            ..Report::new(self.kind.gvk.clone(), self.within.clone())
        }
    }

    /// Asks for a list, or a page of one. It may come gzipped, which costs us less than
    /// ten times the bytes.
    pub(super) async fn list(
        &self,
        api: &ListWatch,
        parameters: &[(&str, &str)],
    ) -> Result<Wire, Error> {
        let accepted = if self.only_metadata { METADATA_LIST } else { WHOLE };
        let (headers, timeout) = ([(header::ACCEPT, accepted)], api.client.timeout);
        self.request(api, parameters, &headers, timeout, timeout).await
    }

    /// Opens a watch that follows a version.
    pub(super) async fn watch(
        &self,
        api: &ListWatch,
        version: &str,
    ) -> Result<Wire, Error> {
        let silence = if api.is_pinged() { PINGED_SILENCE } else { api.client.timeout };
        self.open(api, &[("resourceVersion", version)], silence).await
    }

    /// Opens a watch that starts with every object.
    pub(super) async fn stream(&self, api: &ListWatch) -> Result<Wire, Error> {
        let from =
            [("sendInitialEvents", "true"), ("resourceVersionMatch", "NotOlderThan")];
        self.open(api, &from, api.client.timeout).await
    }

    /// The server is asked to end the watch before `silence` has passed, so that much always
    /// means a fault.
    async fn open(
        &self,
        api: &ListWatch,
        from: &[(&str, &str)],
        silence: Duration,
    ) -> Result<Wire, Error> {
        let span = silence.mul_f64(0.6 + 0.3 * fastrand::f64());
        let seconds = span.as_secs().max(1).to_string();
        let parameters = [
            ("watch", "true"),
            ("allowWatchBookmarks", "true"),
            ("timeoutSeconds", &seconds),
        ];
        let accepted = if self.only_metadata { METADATA_EVENTS } else { WHOLE };
        // Kubernetes would make a gzip member of each event, and the client reads only
        // the first.
        let headers = [(header::ACCEPT, accepted), (header::ACCEPT_ENCODING, "identity")];
        self.request(
            api,
            &[&parameters, from].concat(),
            &headers,
            api.client.prompt(),
            silence,
        )
        .await
    }

    /// `patience` is for the head of the answer, and `silence` for its body over HTTP/2.
    async fn request(
        &self,
        api: &ListWatch,
        parameters: &[(&str, &str)],
        headers: &[(HeaderName, &str)],
        patience: Duration,
        silence: Duration,
    ) -> Result<Wire, Error> {
        let response = api.client.get(&self.uri(parameters), headers, patience).await?;
        let over_http2 = response.version() == http::Version::HTTP_2;
        api.over_http2.store(over_http2, Ordering::Relaxed);
        let silence = if over_http2 { silence } else { api.client.timeout };
        Ok(Wire::new(response.into_body(), silence, api.settings.max_event_bytes))
    }

    fn uri(&self, parameters: &[(&str, &str)]) -> String {
        let selectors = [
            ("labelSelector", self.label_selector.as_str()),
            ("fieldSelector", &self.field_selector),
        ];
        let given =
            parameters.iter().chain(&selectors).filter(|(_, value)| !value.is_empty());
        let query =
            form_urlencoded::Serializer::new(String::new()).extend_pairs(given).finish();
        format!("{}?{query}", self.kind.path(&self.within))
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind.resource(), self.within)
    }
}
