//! The binary against a real etcd, kube-apiserver, controller manager and Prometheus. Run
//! by `scripts/test`.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "failing is how a test speaks"
)]

#[path = "../support/mod.rs"]
mod support;

mod access;
mod aggregates;
mod asking;
mod authoring;
mod chart;
mod chart_patterns;
mod chart_upgrade;
mod chart_values;
mod chart_watching;
mod clients;
mod cluster_changes;
mod compatibility;
mod configs;
mod connection_faults;
mod connections;
mod costs;
mod credentials;
mod demo;
mod deployments;
mod docs;
mod freshness;
mod gate;
mod generators;
mod health;
mod helm;
mod history;
mod host;
mod layers;
mod metric_sets;
mod monitoring;
mod offline;
mod patterns;
mod presets;
mod problems;
mod registration;
mod reload;
mod serving;
mod shards;
mod summary;
mod untrusted;
mod watching;

/// What nearly every test needs.
mod prelude {
    pub use serde_json::{Value, json};

    pub use crate::support::exporter::{Exporter, cli, server};
    pub use crate::support::kind::Kind;
    pub use crate::support::metrics::{INFO, Metrics};
    pub use crate::support::plane::{Plane, shared};
    pub use crate::support::prometheus::Prometheus;
    pub use crate::support::proxy::{Fault, Proxy};
    pub use crate::support::{
        documents, eventually, fixtures, list, root, run, text, until, yaml,
    };
    pub use crate::support::{kubelet, operator};
}
