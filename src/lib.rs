//! The inside of the `cr-state-metrics` binary, split off for its benchmarks. This is no public API.
//!
//! `docs/architecture.md` tells how the modules fit together.

#![doc(hidden)]

mod app;
mod cli;
mod commands;
mod config;
mod registry;
mod rules;
mod series;
mod server;
mod status;
mod telemetry;
mod watch;

pub use app::main;
