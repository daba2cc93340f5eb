//! Makes one object so, by server-side apply: ours is repaired, and what others added
//! stays.
//!
//! An object notes a hash of what was wanted, and the pod that wrote it. A pod that wants
//! something else gives way while the writer is newer and still there. So old and new
//! pods never take turns in a rollout, and after a rollback the pods that remain win.

use kube::core::params::Patch;
use serde_json::{Value, json};

use super::desired::{SERVICE_LABEL, WORKLOAD_NOTE, digest};
use super::objects::{Error, MANAGER, MONITORS, Objects, PODS, Resource};
use super::workload::{Workload, entries, list, text};

const HASH_NOTE: &str = "cr-state-metrics/hash";
const WRITER_NOTE: &str = "cr-state-metrics/writer";
/// Which keys of which endpoints are ours. The list is atomic, so managed fields cannot
/// tell.
const ENDPOINTS_NOTE: &str = "cr-state-metrics/endpoints";

pub enum Outcome {
    /// With the resource version that it has now.
    Kept(Value),
    Yielded,
}

/// Creates or repairs the object, unless it is foreign or a newer pod has written it.
pub async fn keep(
    objects: &Objects,
    resource: &Resource,
    wanted: Value,
    workload: &Workload,
) -> Result<Outcome, Error> {
    // Replicas look at about the same time. The second look sees what the other wrote.
    match attempt(objects, resource, wanted.clone(), workload).await {
        Err(Error::Conflict) => attempt(objects, resource, wanted, workload).await,
        outcome => outcome,
    }
}

async fn attempt(
    objects: &Objects,
    resource: &Resource,
    mut wanted: Value,
    workload: &Workload,
) -> Result<Outcome, Error> {
    let (name, hash) =
        (text(&wanted["metadata"]["name"]).to_string(), digest(&wanted.to_string()));
    let mut live = objects.get(resource, &name).await?.unwrap_or_default();
    let mut writer = workload.pod["name"].clone();
    if !live.is_null() {
        if !is_ours(&live["metadata"], workload) {
            return Err(Error::NotOurs { kind: resource.kind, name });
        }
        let notes = &live["metadata"]["annotations"];
        if let Some(last) = notes[WRITER_NOTE].as_str() {
            if notes[HASH_NOTE] == hash {
                writer = last.into();
            } else if outranks(objects, last, &workload.pod).await? {
                return Ok(Outcome::Yielded);
            }
        }
    }
    if *resource == MONITORS {
        merge_endpoints(&mut wanted, &live);
    } else if let Some(ports) = renumbered(&wanted, &live) {
        let patch = json!({"metadata": {"resourceVersion": live["metadata"]["resourceVersion"]}, "spec": {"ports": ports}});
        live = objects.patch(resource, &name, Patch::Merge(&patch)).await?;
    }
    let metadata = &mut wanted["metadata"];
    metadata["annotations"][HASH_NOTE] = hash.into();
    metadata["annotations"][WRITER_NOTE] = writer;
    if !live.is_null() {
        metadata["resourceVersion"] = live["metadata"]["resourceVersion"].take();
    }
    let mut kept = objects.patch(resource, &name, Patch::Apply(&wanted)).await?;
    Ok(Outcome::Kept(kept["metadata"]["resourceVersion"].take()))
}

fn is_ours(metadata: &Value, workload: &Workload) -> bool {
    match metadata["annotations"][WORKLOAD_NOTE].as_str() {
        Some(noted) => noted == workload.identity(),
        None => {
            list(&metadata["managedFields"])
                .iter()
                .any(|fields| fields["manager"] == MANAGER)
                || metadata["labels"][SERVICE_LABEL] == metadata["name"]
        }
    }
}

async fn outranks(objects: &Objects, writer: &str, own: &Value) -> Result<bool, Error> {
    let Some(pod) = objects.get(&PODS, writer).await? else { return Ok(false) };
    let age = |metadata: &Value| {
        [&metadata["creationTimestamp"], &metadata["name"]]
            .map(|part| text(part).to_string())
    };
    let ended = ["Succeeded", "Failed"].contains(&text(&pod["status"]["phase"]));
    Ok(!ended
        && pod["metadata"]["deletionTimestamp"].is_null()
        && age(&pod["metadata"]) > age(own))
}

/// The Service's ports with ours put right, if one has another number. Ports merge by
/// number, so an apply would leave two with one name.
fn renumbered(wanted: &Value, live: &Value) -> Option<Value> {
    let (ours, ports) = (list(&wanted["spec"]["ports"]), list(&live["spec"]["ports"]));
    let moved = |port: &Value| {
        ours.iter().any(|own| own["name"] == port["name"] && own["port"] != port["port"])
    };
    let others = ports.iter().filter(|port| {
        ours.iter().all(|own| own["name"] != port["name"] && own["port"] != port["port"])
    });
    ports.iter().any(moved).then(|| ours.iter().chain(others).cloned().collect())
}

/// Carries over the endpoints that others added, and the keys that they added to ours.
fn merge_endpoints(wanted: &mut Value, live: &Value) {
    let were_ours: Value =
        serde_json::from_str(text(&live["metadata"]["annotations"][ENDPOINTS_NOTE]))
            .unwrap_or_default();
    let mut endpoints = list(&wanted["spec"]["endpoints"]).to_vec();
    let keys = |endpoint| entries(endpoint).map(|(key, _)| &**key).collect::<Value>();
    let are_ours: Value = endpoints
        .iter()
        .map(|endpoint| (text(&endpoint["port"]), keys(endpoint)))
        .collect();
    let mut taken = Vec::new();
    for found in list(&live["spec"]["endpoints"]) {
        let port = text(&found["port"]);
        let first = !taken.contains(&port);
        taken.push(port);
        let own = endpoints.iter_mut().find(|own| first && own["port"] == port);
        match own.and_then(Value::as_object_mut) {
            Some(own) => {
                let was_ours =
                    |key: &String| list(&were_ours[port]).contains(&json!(key));
                for (key, value) in entries(found).filter(|(key, _)| !was_ours(key)) {
                    own.entry(key).or_insert_with(|| value.clone());
                }
            }
            None if first && !were_ours[port].is_null() => {}
            None => endpoints.push(found.clone()),
        }
    }
    wanted["metadata"]["annotations"][ENDPOINTS_NOTE] = are_ours.to_string().into();
    wanted["spec"]["endpoints"] = endpoints.into();
}
