//! The log. Only our own lines go into it: a library's may quote a response.
//!
//! A thread of its own writes the lines to standard error, so a pipe that nobody reads
//! holds up nothing else. While the pipe is full, lines wait up to a limit, and the rest
//! are counted.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

use crate::cli::{LogFlags, LogFormat};

/// The most text that waits to be written.
const MAX_WAITING: usize = 1 << 20;

/// How long the end of the process waits for the last lines.
const LAST_WAIT: Duration = Duration::from_secs(1);

struct Backlog {
    text: Vec<u8>,
    /// Lines that found no room since the last write.
    lost_lines: usize,
    /// Whether the thread holds text that it has not written yet.
    writing: bool,
}

static BACKLOG: Mutex<Backlog> =
    Mutex::new(Backlog { text: Vec::new(), lost_lines: 0, writing: false });
static CHANGED: Condvar = Condvar::new();

fn backlog() -> MutexGuard<'static, Backlog> {
    BACKLOG.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The open log. Dropping it waits a moment for the lines that are not written yet.
pub struct Log;

/// Opens the log, and sends panics to it too.
pub fn start(flags: &LogFlags) -> io::Result<Log> {
    std::thread::Builder::new().name("log".into()).spawn(write_lines)?;
    let only_ours = Targets::new().with_target("cr_state_metrics", flags.log_level);
    let registry = tracing_subscriber::registry().with(only_ours);
    let lines =
        fmt::layer().with_target(false).with_writer(|| Line).log_internal_errors(false);
    match flags.log_format {
        LogFormat::Text => registry.with(lines).init(),
        LogFormat::Json => registry.with(lines.json().flatten_event(true)).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    Ok(Log)
}

impl Drop for Log {
    fn drop(&mut self) {
        let is_busy = |backlog: &mut Backlog| backlog.writing || !backlog.text.is_empty();
        drop(CHANGED.wait_timeout_while(backlog(), LAST_WAIT, is_busy));
    }
}

/// Takes one whole line in one write, and never blocks.
struct Line;

impl Write for Line {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut backlog = backlog();
        if backlog.text.len() < MAX_WAITING {
            backlog.text.extend_from_slice(line);
        } else {
            backlog.lost_lines += 1;
        }
        CHANGED.notify_all();
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_lines() {
    loop {
        let waiting = CHANGED.wait_while(backlog(), |backlog| backlog.text.is_empty());
        let mut waiting = waiting.unwrap_or_else(PoisonError::into_inner);
        let text = std::mem::take(&mut waiting.text);
        let lost_lines = std::mem::take(&mut waiting.lost_lines);
        waiting.writing = true;
        drop(waiting);

        if lost_lines > 0 {
            tracing::warn!(
                "{lost_lines} log lines are lost, since standard error was not read"
            );
        }
        // If standard error is closed or full, there is nowhere to say so.
        let _ = io::stderr().write_all(&text);
        backlog().writing = false;
        CHANGED.notify_all();
    }
}
