//! A CRD that takes any fields, and its objects.

use serde_json::{Value, json};

use super::plane::Plane;
use super::{list, until};

pub const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

#[derive(Clone)]
pub struct Kind<'a> {
    pub plane: &'a Plane,
    pub group: String,
    pub kind: String,
    pub version: String,
    pub namespaced: bool,
}

impl<'a> Kind<'a> {
    /// Not installed yet. The group is `TEST.example.com`.
    pub fn named(plane: &'a Plane, test: &str, kind: &str) -> Self {
        Self {
            plane,
            group: format!("{test}.example.com"),
            kind: kind.into(),
            version: "v1".into(),
            namespaced: true,
        }
    }

    pub fn new(plane: &'a Plane, test: &str, kind: &str) -> Self {
        Self::named(plane, test, kind).install()
    }

    pub fn plural(&self) -> String {
        format!("{}s", self.kind.to_lowercase())
    }

    pub fn gvk(&self) -> String {
        format!("--gvk={}/{}/{}", self.group, self.version, self.kind)
    }

    /// The inside of a config's `groupVersionKind`.
    pub fn entry(&self) -> String {
        format!(
            "groupVersionKind: {{group: {}, version: {}, kind: {}}}",
            self.group, self.version, self.kind
        )
    }

    pub fn crd(&self) -> String {
        format!("{CRDS}/{}.{}", self.plural(), self.group)
    }

    pub fn crd_version(name: &str, served: bool, storage: bool) -> Value {
        let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
        json!({"name": name, "served": served, "storage": storage, "schema": schema})
    }

    /// Its CRD.
    pub fn definition(&self) -> Value {
        let spec = json!({
            "group": self.group, "names": {"kind": self.kind, "plural": self.plural()},
            "scope": if self.namespaced { "Namespaced" } else { "Cluster" },
            "versions": [Self::crd_version(&self.version, true, true)],
        });
        let name = format!("{}.{}", self.plural(), self.group);
        json!({"metadata": {"name": name}, "spec": spec})
    }

    pub fn install(self) -> Self {
        self.plane.post(CRDS, &self.definition());
        self.await_discovery();
        self
    }

    pub fn await_discovery(&self) {
        until("discovery lists the kind", || {
            let request = self.plane.agent.get(format!("{}/apis", self.plane.server));
            let request =
                request.header("authorization", format!("Bearer {}", self.plane.token));
            let accept =
                "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";
            let groups = request
                .header("accept", accept)
                .call()
                .unwrap()
                .body_mut()
                .read_to_string()
                .unwrap();
            let groups: Value = serde_json::from_str(&groups).unwrap();
            let group = list(&groups["items"])
                .iter()
                .filter(|group| group["metadata"]["name"] == *self.group);
            let mut version = group
                .flat_map(|group| list(&group["versions"]))
                .filter(|v| v["version"] == *self.version);
            version.any(|version| {
                list(&version["resources"])
                    .iter()
                    .any(|known| known["resource"] == self.plural())
            })
        });
    }

    pub fn uninstall(&self) {
        self.plane.delete(&self.crd());
        until("the CRD is gone", || self.plane.get(&self.crd()).is_err());
    }

    pub fn collection(&self, namespace: &str) -> String {
        let within = if namespace.is_empty() {
            String::new()
        } else {
            format!("/namespaces/{namespace}")
        };
        format!("/apis/{}/{}{within}/{}", self.group, self.version, self.plural())
    }

    #[track_caller]
    pub fn create(&self, namespace: &str, name: &str, mut fields: Value) -> Value {
        fields["apiVersion"] = format!("{}/{}", self.group, self.version).into();
        fields["kind"] = self.kind.as_str().into();
        fields["metadata"]["name"] = name.into();
        self.plane.post(&self.collection(namespace), &fields)
    }

    /// Creates an object, and waits until a list from the API server's cache has it.
    #[track_caller]
    pub fn add(&self, namespace: &str, name: &str) {
        self.create(namespace, name, json!({}));
        self.await_cache(namespace, name);
    }

    pub fn await_cache(&self, namespace: &str, name: &str) {
        let path = format!("{}/{name}?resourceVersion=0", self.collection(namespace));
        super::eventually(|| self.plane.get(&path));
    }

    #[track_caller]
    pub fn patch(&self, namespace: &str, name: &str, patch: Value) {
        self.plane.patch(&format!("{}/{name}", self.collection(namespace)), &patch);
    }

    #[track_caller]
    pub fn delete(&self, namespace: &str, name: &str) {
        self.plane.delete(&format!("{}/{name}", self.collection(namespace)));
    }
}
