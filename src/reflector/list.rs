//! Reads all the objects of a watch, one at a time as they arrive, so that memory does
//! not follow the size of a page.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::event::{self, Line};
use super::intake::Intake;
use super::query::Query;
use super::queue::{Advance, Lane};
use super::wire::{self, Frame, Wire};
use super::{Change, ListWatch, Sink, Strategy, Via};
use crate::api::{Backoff, Error, jittered};
use crate::object::Cursor;
use crate::status::{Event, Reason};

/// How often [`ListWatch::list_once`] asks while the failure is one that passes, and its
/// longest wait in between.
const ATTEMPTS: u32 = 6;
const MAX_WAIT: Duration = Duration::from_secs(4);

impl ListWatch {
    /// Lists a query into a sink, and opens no watch. The sink may see an object more than
    /// once. Returns how many objects could not be read.
    pub async fn list_once(
        &self,
        query: Query,
        sink: impl Sink,
        strategy: Strategy,
        lane: Lane,
    ) -> Result<usize, Error> {
        let mut intake = Intake::new(self, query, sink, None);
        let mut backoff = Backoff::default();
        loop {
            let permit = self.lists.enter(&intake.query.kind.gvk.group, lane).await;
            let (via, advance) = (Via::FirstList, &Advance::default());
            let listing = Listing { api: self, intake: &mut intake, via, advance };
            let Err(error) = listing.run(strategy, "").await else { break };
            drop(permit);
            let wait = jittered(backoff.next(MAX_WAIT));
            let passes = matches!(error.reason, Reason::Throttled | Reason::Expired);
            if !passes || backoff.attempts() == ATTEMPTS {
                return Err(error);
            }
            let asked = error.retry_after.unwrap_or_default().min(MAX_WAIT);
            tokio::time::sleep(wait + asked).await;
        }
        intake.flush().await;
        intake.sink.end_list().await;
        Ok(intake.unreadable)
    }
}

/// One list that is under way.
pub struct Listing<'l, S> {
    pub api: &'l ListWatch,
    pub intake: &'l mut Intake<S>,
    pub via: Via,
    pub advance: &'l Advance,
}

/// The end of a whole list.
pub struct Listed {
    /// The resource version to watch from.
    pub version: String,
    /// The watch that a streaming list has become.
    pub watch: Option<Wire>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ListMeta {
    resource_version: String,
    r#continue: String,
}

impl<S: Sink> Listing<'_, S> {
    /// Lists into the sink. `known_version` is the last that was seen, or empty.
    pub async fn run(
        mut self,
        strategy: Strategy,
        known_version: &str,
    ) -> Result<Listed, Error> {
        self.intake.flush().await;
        self.intake.sink.begin_list().await;
        let size = self.api.settings.page_size.to_string();
        let first_page: &[(&str, &str)] = match strategy {
            Strategy::Stream => return self.stream().await,
            Strategy::Cache if !known_version.is_empty() => &[
                ("resourceVersion", known_version),
                ("resourceVersionMatch", "NotOlderThan"),
            ],
            Strategy::Cache
                if self.via == Via::FirstList
                    && !self.intake.sink.needs_a_current_list() =>
            {
                &[("resourceVersion", "0"), ("limit", &size)]
            }
            // Another API server's cache may be older than what we hold.
            Strategy::Cache | Strategy::Pages => &[("limit", &size)],
        };
        let mut meta = self.page(first_page).await?;
        while !meta.r#continue.is_empty() {
            meta = self.page(&[("limit", &size), ("continue", &meta.r#continue)]).await?;
        }
        Ok(Listed { version: meta.resource_version, watch: None })
    }

    async fn page(&mut self, parameters: &[(&str, &str)]) -> Result<ListMeta, Error> {
        let mut wire = self.intake.query.clone().list(self.api, parameters).await?;
        let mut meta = None;
        let mut has_items = false;
        wire.expect(b'{').await?;
        loop {
            let key: String = read(&mut wire).await?;
            wire.expect(b':').await?;
            has_items |= key == "items";
            match key.as_str() {
                "items" if wire.take(b'[').await? => self.items(&mut wire).await?,
                // Go writes an empty list as null.
                "items" => drop(read::<()>(&mut wire).await?),
                "metadata" => meta = Some(read(&mut wire).await?),
                _ => drop(wire.value().await?),
            }
            if !wire.take(b',').await? {
                break;
            }
        }
        wire.expect(b'}').await?;
        // Reading to the end frees the connection for the next request.
        wire.peek().await?;
        meta.filter(|_| has_items).ok_or_else(wire::not_a_list)
    }

    async fn items(&mut self, wire: &mut Wire) -> Result<(), Error> {
        while !wire.take(b']').await? {
            wire.gather().await?;
            if !self.gathered_item(wire).await {
                self.long_item(wire).await?;
            }
            self.advance.note();
            wire.take(b',').await?;
        }
        Ok(())
    }

    /// Nearly always the object is all there, and parsing it also finds its end. Returns
    /// whether it was.
    async fn gathered_item(&mut self, wire: &mut Wire) -> bool {
        let start = self.intake.turn().await;
        let projection = self.intake.sink.projection();
        let read =
            Cursor::new(wire.unread()).with_source(|cursor| projection.read(cursor));
        let Ok((object, json)) = read else { return false };
        let length = json.len();
        if length > wire.frame_limit() {
            return false;
        }
        self.intake.apply(Change::Put(object, json), self.via, start);
        wire.skip(length);
        true
    }

    /// An object that cannot be read is left out, and the rest are served.
    async fn long_item(&mut self, wire: &mut Wire) -> Result<(), Error> {
        let frame = wire.value().await?;
        if matches!(&frame, Frame::Whole(range) if range.is_empty()) {
            return Err(wire::not_a_list());
        }
        let start = self.intake.turn().await;
        match self.intake.sink.projection().parse(wire.json(&frame)) {
            Ok(object) => {
                let change = self.intake.existing(
                    object,
                    wire.json(&frame),
                    &frame,
                    wire.frame_limit(),
                );
                self.intake.apply(change, self.via, start);
            }
            Err(error) => {
                self.intake.unreadable += 1;
                if self.intake.counters.trouble(Reason::Decode, "", 1) {
                    tracing::warn!(
                        "left out an object of {}: {}",
                        self.intake.query,
                        event::unreadable(error)
                    );
                }
            }
        }
        Ok(())
    }

    /// Lists through a watch that starts with every object.
    async fn stream(self) -> Result<Listed, Error> {
        let mut wire = self.intake.query.clone().stream(self.api).await?;
        while let Some(frame) = wire.line().await? {
            let start = self.intake.turn().await;
            match event::parse(wire.json(&frame), self.intake.sink.projection())? {
                Line::Change(Event::Deleted, ..) => {
                    return Err(Error::new(
                        Reason::BadRequest,
                        "the streaming list holds a deletion",
                    ));
                }
                Line::Change(_, object, json) => {
                    let change =
                        self.intake.existing(object, json, &frame, wire.frame_limit());
                    self.intake.apply(change, self.via, start);
                    self.advance.note();
                }
                Line::Bookmark { object, ends_list: true } => {
                    return Ok(Listed {
                        version: object.meta("resourceVersion").into(),
                        watch: Some(wire),
                    });
                }
                Line::Bookmark { .. } => {}
            }
        }
        Err(Error::new(
            Reason::BadRequest,
            "the streaming list ended before it was whole",
        ))
    }
}

async fn read<T: DeserializeOwned>(wire: &mut Wire) -> Result<T, Error> {
    let frame = wire.value().await?;
    serde_json::from_slice(wire.json(&frame)).map_err(|error| Error::decode(&error))
}
