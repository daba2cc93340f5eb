//! Who am I: the workload that this pod belongs to, and the labels that pick its pods
//! alone.

use serde_json::{Value, json};

use super::objects::{Error, Objects, PODS, WORKLOADS};
use super::{Labels, Pod, Settings};

const IDENTIFYING: [&str; 3] = [
    "app.kubernetes.io/name",
    "app.kubernetes.io/instance",
    "app.kubernetes.io/component",
];

/// Labels that differ between the revisions or the pods of one workload.
const PASSING: [&str; 8] = [
    "pod-template-hash",
    "rollouts-pod-template-hash",
    "controller-revision-hash",
    "pod-template-generation",
    "statefulset.kubernetes.io/pod-name",
    "apps.kubernetes.io/pod-index",
    "app.kubernetes.io/version",
    "helm.sh/chart",
];

pub struct Workload {
    /// This pod's metadata.
    pub pod: Value,
    pub name: String,
    /// An owner reference to the top of the pod's chain of controllers.
    pub owner: Value,
    pub selector: Labels,
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn controller(metadata: &Value) -> Option<&Value> {
    list(&metadata["ownerReferences"])
        .iter()
        .find(|owner| owner["controller"] == true && owner["kind"] != "Node")
}

/// The kind of a pod's controller, and its name without the template's hash: the same in
/// every revision.
fn lineage(pod: &Value) -> (&str, &str) {
    let Some(owner) = controller(pod) else { return ("Pod", text(&pod["name"])) };
    let name = text(&owner["name"]);
    let unhashed = |label: &&str| {
        name.strip_suffix(pod["labels"][label].as_str()?)?.strip_suffix('-')
    };
    (text(&owner["kind"]), PASSING[..2].iter().find_map(unhashed).unwrap_or(name))
}

impl Workload {
    /// `None` if the pod or its workload is going away. Then it must write nothing, or it
    /// would bring back what the garbage collector removes.
    pub async fn of(
        objects: &Objects,
        pod: &Pod,
        settings: &Settings,
    ) -> Result<Option<Self>, Error> {
        let missing = || Error::NoPod(pod.name.clone());
        let pod =
            objects.get(&PODS, &pod.name).await?.ok_or_else(missing)?["metadata"].take();
        let mut owner = json!({"apiVersion": "v1", "kind": "Pod", "name": pod["name"], "uid": pod["uid"]});
        let (mut metadata, mut selector) = (pod.clone(), None);
        for _ in WORKLOADS {
            if !metadata["deletionTimestamp"].is_null() {
                return Ok(None);
            }
            // Above a Deployment and its like stands the operator that made it, which is
            // no workload.
            let climbs = owner["kind"] == "Pod" || owner["kind"] == "ReplicaSet";
            let Some(next) = controller(&metadata).filter(|_| climbs) else { break };
            owner = json!({"apiVersion": next["apiVersion"], "kind": next["kind"], "name": next["name"], "uid": next["uid"]});
            let known = WORKLOADS.iter().find(|r| {
                owner["apiVersion"] == r.api_version && owner["kind"] == r.kind
            });
            let Some(resource) = known else { break };
            match objects.get(resource, text(&owner["name"])).await {
                Ok(Some(mut found)) if found["metadata"]["uid"] == owner["uid"] => {
                    metadata = found["metadata"].take();
                    selector = Some(found["spec"]["selector"].take());
                }
                Ok(_) => return Ok(None),
                Err(Error::Forbidden(_)) => break,
                Err(error) => return Err(error),
            }
        }
        let selector = settings
            .selector
            .clone()
            .unwrap_or_else(|| selector_of(&pod["labels"], selector.as_ref()));
        if selector.is_empty() {
            return Err(Error::NoLabel);
        }
        if let Some((key, value)) =
            selector.iter().find(|(key, value)| pod["labels"][key] != **value)
        {
            return Err(Error::SelectorMisses { key: key.clone(), value: value.clone() });
        }
        Ok(Some(Self { name: lineage(&pod).1.into(), pod, owner, selector }))
    }

    /// What marks an object as this workload's.
    pub fn identity(&self) -> String {
        let (kind, name) = lineage(&self.pod);
        format!("{}/{name}", if kind == "ReplicaSet" { "Deployment" } else { kind })
    }

    /// The pods of other workloads that the selector picks.
    pub async fn strangers(&self, objects: &Objects) -> Result<Vec<String>, Error> {
        let terms: Vec<String> =
            self.selector.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let pods = objects.pods(&terms.join(",")).await?;
        let pods = list(&pods["items"]).iter().map(|pod| &pod["metadata"]);
        let strangers = pods.filter(|pod| lineage(pod) != lineage(&self.pod));
        Ok(strangers.map(|pod| text(&pod["name"]).into()).collect())
    }
}

/// A Service cannot hold expressions, so their keys take this pod's values. With no
/// workload to read, all the pod's lasting labels count.
fn selector_of(labels: &Value, workload: Option<&Value>) -> Labels {
    let selects = |key: &str| {
        workload.is_none_or(|selector| {
            let in_expression =
                list(&selector["matchExpressions"]).iter().any(|term| term["key"] == key);
            in_expression
                || !selector["matchLabels"][key].is_null()
                || IDENTIFYING.contains(&key)
        })
    };
    let labels = entries(labels)
        .filter(|(key, _)| selects(key) && !PASSING.contains(&key.as_str()));
    labels.map(|(key, value)| (key.clone(), text(value).into())).collect()
}
