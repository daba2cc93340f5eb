//! Logs go to standard error. Only our own do: a library's may quote a response.

use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

use crate::cli::{LogFlags, LogFormat};

pub fn start(flags: &LogFlags) {
    let ours =
        tracing_subscriber::registry().with(Targets::new().with_target("cr_state_metrics", flags.log_level));
    let lines = fmt::layer().with_target(false).with_writer(std::io::stderr).log_internal_errors(false);
    match flags.log_format {
        LogFormat::Text => ours.with(lines).init(),
        LogFormat::Json => ours.with(lines.json().flatten_event(true)).init(),
    }
}
