//! Applies the events of an open watch, and tracks how far behind it is.
//!
//! Events carry no time, but a watch whose stream is empty has had all that the server
//! has sent. So a watch is behind from when an event arrives until its stream is next
//! found empty, whatever holds it up.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::event;
use super::event::Line;
use super::intake::Intake;
use super::sink::{Cause, Change, Sink};
use super::wire::Wire;
use crate::api::Error;
use crate::status::{Event, Status};
use crate::turns;

/// A watch that was this far behind when it was opened has events coming. Until the
/// server has had a moment to send them, an empty stream proves nothing.
const FAR_BEHIND: Duration = Duration::from_secs(1);
const SENDING_TIME: Duration = Duration::from_millis(250);

/// How far a watch has got.
pub struct Position {
    /// The last resource version that was seen. Empty if there is none to go on from.
    pub version: String,
    /// When the watch was last known to have had every change.
    pub current_at: Instant,
}

/// Why a watch that did not fail is over.
pub enum End {
    /// The server ended it.
    Closed,
    /// The sink needs all the objects again.
    WantsList,
}

pub struct Following<'f, S> {
    pub intake: &'f mut Intake<S>,
    pub position: &'f mut Position,
    pub status: &'f Status,
}

impl<S: Sink> Following<'_, S> {
    /// Runs until the watch is over. Changes may be left unflushed.
    pub async fn run(mut self, wire: &mut Wire) -> Result<End, Error> {
        let mut expects_backlog = self.position.current_at.elapsed() > FAR_BEHIND;
        loop {
            if is_empty(wire, std::mem::take(&mut expects_backlog)).await?
                && let Some(end) = self.rest(wire).await?
            {
                return Ok(end);
            }
            let Some(frame) = wire.line().await? else { return Ok(End::Closed) };
            let start = self.intake.turn().await;
            let line = event::parse(wire.json(&frame), self.intake.sink.projection())?;
            line.object().meta("resourceVersion").clone_into(&mut self.position.version);
            if let Line::Change(event, object, json) = line {
                let change = match event {
                    Event::Deleted => Change::Delete(object),
                    Event::Added | Event::Modified => {
                        self.intake.existing(object, json, &frame, wire.frame_limit())
                    }
                };
                self.intake.apply(change, Cause::Event, start);
                self.intake.count(event);
            }
        }
    }

    /// Waits for the next event as a watch that is current.
    async fn rest(&mut self, wire: &mut Wire) -> Result<Option<End>, Error> {
        self.intake.flush().await;
        self.intake.status.catch_up();
        wire.rest();
        let woken = tokio::select! {
            biased;
            next = wire.peek() => next.map(|_| None),
            () = self.intake.sink.wants_list() => Ok(Some(End::WantsList)),
        };
        // If the process was stopped, what it finds now may have waited all that time.
        self.position.current_at =
            self.status.awake.recent_gap().unwrap_or_else(Instant::now);
        self.intake.status.fall_behind(self.position.current_at);
        woken
    }
}

/// Whether nothing more has arrived, even once the sockets have been read.
async fn is_empty(wire: &mut Wire, expects_backlog: bool) -> Result<bool, Error> {
    let quiet = async {
        if expects_backlog {
            sleep(SENDING_TIME).await;
        }
        turns::let_input_in().await;
    };
    tokio::select! {
        biased;
        next = wire.peek() => next.map(|_| false),
        () = quiet => Ok(true),
    }
}
