//! Reads and writes objects in the pod's own namespace. An error names the right that is
//! missing.

use kube::core::Request;
use kube::core::params::{GetParams, ListParams, Patch, PatchParams};
use serde_json::Value;

use super::OwnNamespace;
use crate::api::Client;

pub const MANAGER: &str = "cr-state-metrics";

#[derive(PartialEq, Eq)]
pub struct Resource {
    pub api_version: &'static str,
    pub kind: &'static str,
    pub plural: &'static str,
}

pub const PODS: Resource = Resource { api_version: "v1", kind: "Pod", plural: "pods" };
pub const SERVICES: Resource =
    Resource { api_version: "v1", kind: "Service", plural: "services" };
pub const MONITORS: Resource = Resource {
    api_version: "monitoring.coreos.com/v1",
    kind: "ServiceMonitor",
    plural: "servicemonitors",
};
pub const WORKLOADS: [Resource; 4] = [
    Resource { api_version: "apps/v1", kind: "ReplicaSet", plural: "replicasets" },
    Resource { api_version: "apps/v1", kind: "Deployment", plural: "deployments" },
    Resource { api_version: "apps/v1", kind: "StatefulSet", plural: "statefulsets" },
    Resource { api_version: "apps/v1", kind: "DaemonSet", plural: "daemonsets" },
];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no right to {0}; `cr-state-metrics rbac` prints the Role that is needed")]
    Forbidden(String),
    #[error(
        "Prometheus Operator's CRD is not installed; the monitor follows once it is, or pass --no-service-monitor"
    )]
    NoCrd,
    #[error("the object changed while it was being written")]
    Conflict,
    #[error("cannot {action}: {why}")]
    Request { action: String, why: String },
    #[error("it waits for the Service")]
    NoService,
    #[error(
        "a {kind} named {name} exists and is not ours; it is left alone; choose another name with --service-name"
    )]
    NotOurs { kind: &'static str, name: String },
    #[error("there is no pod {0:?}; set POD_NAME from the downward API")]
    NoPod(String),
    #[error("the pod has no label to select it by; give it one")]
    NoLabel,
    #[error("--service-selector would miss this pod, which has no label {key}={value}")]
    SelectorMisses { key: String, value: String },
}

pub struct Objects {
    pub client: Client,
    pub namespace: OwnNamespace,
}

type Built = Result<http::Request<Vec<u8>>, kube::core::request::Error>;

impl Objects {
    /// `None` if the object is not there.
    async fn call(
        &self,
        verbs: &str,
        resource: &Resource,
        build: impl FnOnce(Request) -> Built,
    ) -> Result<Option<Value>, Error> {
        let Resource { api_version, plural, .. } = resource;
        let (root, namespace) =
            (if *api_version == "v1" { "api" } else { "apis" }, &self.namespace.0);
        let action = format!("{verbs} {plural} in namespace {namespace:?}");
        let request = build(Request::new(format!(
            "/{root}/{api_version}/namespaces/{namespace}/{plural}"
        )));
        let error = match self.client.call(request).await {
            Ok(object) => return Ok(Some(object)),
            Err(error) => error,
        };
        let Some(answer) = error.answer else {
            return Err(Error::Request { action, why: error.message });
        };
        let names_object =
            answer.details.as_ref().is_some_and(|details| !details.name.is_empty());
        match answer.code {
            404 if *resource == MONITORS && !names_object => Err(Error::NoCrd),
            404 => Ok(None),
            // Admission refuses with a 403 too, and its message says more than ours
            // could.
            403 if answer.message.contains("User \"") => Err(Error::Forbidden(action)),
            409 => Err(Error::Conflict),
            _ => Err(Error::Request { action, why: answer.message }),
        }
    }

    /// `None` if the object is not there.
    pub async fn get(
        &self,
        resource: &Resource,
        name: &str,
    ) -> Result<Option<Value>, Error> {
        self.call("get", resource, |request| request.get(name, &GetParams::default()))
            .await
    }

    /// The metadata of the first pods that a label selector picks.
    pub async fn pods(&self, selector: &str) -> Result<Value, Error> {
        let params = ListParams::default().labels(selector).limit(500);
        let pods = self.call("list", &PODS, |request| request.list_metadata(&params));
        Ok(pods.await?.unwrap_or_default())
    }

    /// The object after the patch. An apply takes over fields that others manage.
    pub async fn patch(
        &self,
        resource: &Resource,
        name: &str,
        patch: Patch<&Value>,
    ) -> Result<Value, Error> {
        let params = PatchParams {
            force: matches!(patch, Patch::Apply(_)),
            ..PatchParams::apply(MANAGER)
        };
        let patched = self.call("create and patch", resource, |request| {
            request.patch(name, &params, &patch)
        });
        patched.await?.ok_or(Error::Conflict)
    }
}
