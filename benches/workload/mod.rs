//! The benchmarks' objects: Databases of about 4 KB as the API server returns them, in 50
//! namespaces.

#![allow(dead_code, reason = "each benchmark uses a part")]

use fastrand::Rng;
use serde_json::{Value, json};

pub const CONFIG: &str = include_str!("config.yaml");
pub const SERIES: usize = 17;
pub const NAMESPACES: usize = 50;

/// The same series, with three of the families computed by expressions.
pub fn config_with_expressions() -> String {
    CONFIG
        .replace("path: [spec, replicas]", "expr: size(self.status.members)")
        .replace(
            "path: [status, phase]",
            "expr: 'has(self.status.phase) ? self.status.phase : \"Pending\"'",
        )
        .replace(
            "path: [status, conditions]",
            "expr: self.status.conditions.filter(c, c.type != '')",
        )
}

pub fn namespace(number: usize) -> String {
    format!("team-{:02}", number % NAMESPACES)
}

pub fn name(number: usize) -> String {
    let rng = &mut Rng::with_seed(!(number as u64));
    format!(
        "{}-{}-{number}",
        pick(rng, "billing events orders profile search"),
        hex(rng, 6)
    )
}

fn pick(rng: &mut Rng, words: &'static str) -> &'static str {
    rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
}

fn hex(rng: &mut Rng, digits: usize) -> String {
    (0..digits).map(|_| rng.digit(16)).collect()
}

fn time(rng: &mut Rng) -> String {
    jiff::Timestamp::from_second(1_767_225_600 + rng.i64(0..360 * 86_400))
        .unwrap()
        .to_string()
}

pub fn database(number: usize) -> Value {
    let rng = &mut Rng::with_seed(number as u64);
    let (name, namespace, commit) = (name(number), namespace(number), hex(rng, 40));
    let settings: Value =
        (0..12).map(|n| (format!("setting_{n}"), rng.u16(1..).to_string())).collect();
    let spec = json!({
        "backup": {"destination": format!("s3://archive/{name}"), "retention": "14d", "schedule": "30 2 * * *"},
        "engine": pick(rng, "mysql postgres"),
        "parameters": settings,
        "replicas": 3,
        "resources": {"limits": {"memory": "8Gi"}, "requests": {"cpu": "750m", "memory": "4Gi"}},
        "storage": {"className": "local-nvme", "size": pick(rng, "20Gi 80Gi 400Gi")},
        "version": pick(rng, "8.0.40 15.9 16.6"),
    });
    let conditions = ["Ready", "Synced", "BackedUp", "Replicating"].map(|kind| {
        let (status, reason) = if rng.u8(..10) == 0 { ("False", "Progressing") } else { ("True", "Succeeded") };
        let message = format!("The controller compared {kind} with commit {commit}");
        json!({"type": kind, "status": status, "reason": reason, "message": message, "lastTransitionTime": time(rng), "observedGeneration": 1})
    });
    let member = |n: u32| {
        let role = if n == 0 { "primary" } else { "replica" };
        (
            format!("{name}-{n}"),
            json!({"role": role, "lagSeconds": f64::from(rng.u32(..=1000 * n)) / 1000.0}),
        )
    };
    let members: Value = (0..3).map(member).collect();
    let phase =
        if rng.u8(..20) < 3 { pick(rng, "Failed Pending Upgrading") } else { "Running" };
    json!({
        "apiVersion": "bench.example.com/v1",
        "kind": "Database",
        "metadata": {
            "name": name,
            "namespace": namespace,
            "labels": {"app.kubernetes.io/managed-by": "Helm", "app.kubernetes.io/name": name, "team": namespace},
            "annotations": {"kubectl.kubernetes.io/last-applied-configuration": json!({"spec": spec}).to_string()},
        },
        "spec": spec,
        "status": {
            "conditions": conditions,
            "lastBackupTime": time(rng),
            "members": members,
            "observedGeneration": 1,
            "phase": phase,
            "revision": commit[..12],
        },
    })
}

/// With what the API server adds, for the benchmarks that have none.
pub fn stored(number: usize) -> Value {
    fn fields(value: &Value) -> Value {
        let entries = value
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, value)| (format!("f:{key}"), fields(value)));
        entries.chain(value.is_object().then(|| (".".into(), json!({})))).collect()
    }
    let (mut object, rng) = (database(number), &mut Rng::with_seed(number as u64));
    object["metadata"]["managedFields"] =
        json!([{"manager": "bench", "operation": "Update", "fieldsV1": fields(&object)}]);
    object["metadata"]["uid"] =
        [8, 4, 4, 4, 12].map(|digits| hex(rng, digits)).join("-").into();
    object["metadata"]["creationTimestamp"] = time(rng).into();
    object
}
