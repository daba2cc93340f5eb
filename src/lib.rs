//! The inside of the `cr-state-metrics` binary, split off for its benchmarks. This is no
//! public API.
//!
//! `docs/architecture.md` tells how the modules fit together.

#![doc(hidden)]
// These macros panic where a stream is closed or full; `commands` has `print` and `say`.
#![deny(clippy::print_stdout, clippy::print_stderr)]
// Windows has no exporter, which leaves its parts unused.
#![cfg_attr(windows, allow(dead_code, unused_imports))]

mod api;
mod app;
mod cli;
mod cluster;
mod commands;
mod config;
mod consumer;
mod dense;
mod expression;
mod health;
mod history;
mod kind;
mod object;
mod pipeline;
mod problems;
mod reflector;
mod register;
mod registry;
mod rules;
mod series;
mod server;
mod status;
mod teams;
mod telemetry;
mod turns;

pub use app::main;

/// What `benches/hot.rs` measures. It changes without notice.
#[doc(hidden)]
pub mod for_benchmarks {
    pub use crate::config::Sources;
    pub use crate::kind::{Gvk, Kind};
    pub use crate::registry::{Encoding, Mark, Registry, Swap};
    pub use crate::rules::{Compiler, Metrics, Options, Rules};
    pub use crate::series::{Format, Key, Row};
}
