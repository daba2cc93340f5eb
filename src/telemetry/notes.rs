//! The families for the config, registration and the shard.

use std::time::UNIX_EPOCH;

use super::gathered::Gathered;
use crate::status::Notes;

pub fn families(notes: &Notes) -> Vec<Gathered> {
    let loaded =
        notes.config_loaded.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let registered = notes.registered.iter().map(|(kind, state)| {
        (vec![("object", kind.to_string())], state.error.is_none().into())
    });
    let by_group = notes.unwatched.chunk_by(|a, b| a.group == b.group);
    let unwatched = by_group.map(|kinds| {
        (vec![("customresource_group", kinds[0].group.clone())], kinds.len() as f64)
    });
    vec![
        Gathered::gauge(
            "cr_state_metrics_unwatched_kinds",
            "Custom kinds that the cluster has and that are not watched.",
        )
        .with_all(unwatched),
        Gathered::gauge(
            "cr_state_metrics_config_last_reload_successful",
            "Whether the config in the files is in use.",
        )
        .with(vec![], notes.config_error.is_none().into()),
        Gathered::gauge(
            "cr_state_metrics_config_last_reload_success_timestamp_seconds",
            "When the config in use was loaded.",
        )
        .with_all(loaded.map(|time| (vec![], time.as_secs() as f64))),
        Gathered::gauge(
            "cr_state_metrics_missing_namespace",
            "A namespace that is to be watched does not exist.",
        )
        .with_all(
            notes
                .missing_namespaces
                .iter()
                .map(|name| (vec![("watched_namespace", name.clone())], 1.0)),
        ),
        Gathered::gauge(
            "cr_state_metrics_registration_up",
            "Whether the object is registered.",
        )
        .with_all(registered),
        Gathered::gauge(
            "cr_state_metrics_registration_foreign_pods",
            "Other workloads' pods that the Service selects.",
        )
        .with_all(notes.foreign_pods.map(|pods| (vec![], pods as f64))),
        Gathered::gauge(
            "kube_state_metrics_shard_ordinal",
            "The shard that this process serves.",
        )
        .with_all(
            notes.shard.map(|(index, _)| {
                (vec![("shard_ordinal", index.to_string())], index.into())
            }),
        ),
        Gathered::gauge("kube_state_metrics_total_shards", "The number of shards.")
            .with_all(notes.shard.map(|(_, total)| (vec![], total.into()))),
    ]
}
