//! Reads all the objects of a watch, one at a time as they arrive, so that memory does not follow the size
//! of a page.

use serde::Deserialize;
use serde::de::{DeserializeOwned, DeserializeSeed, IgnoredAny};

use super::event::{self, Line};
use super::reflector::{Reflector, Sink};
use super::wire::{Frame, Wire};
use crate::api::Error as Failure;
use crate::status::{Event, Reason};

/// How objects are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Strategy {
    /// One list from the API server's cache, or pages where it has none
    Cache,
    /// Consistent pages
    Pages,
    /// A streaming list, or as `cache` where the API server offers none
    Stream,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    resource_version: String,
    r#continue: String,
}

impl<S: Sink> Reflector<S> {
    /// Lists into the sink, and returns the resource version to watch from.
    pub(super) async fn list_pages(&mut self, strategy: Strategy) -> Result<String, Failure> {
        let size = self.context.settings.page_size.to_string();
        // The version is given up here: if the server cannot reach it, as after etcd was restored, the
        // next attempt must not ask for it again.
        let known = std::mem::take(&mut self.version);
        let start: &[(&str, &str)] = match strategy {
            Strategy::Pages => &[("limit", &size)],
            _ if !known.is_empty() => {
                &[("resourceVersion", &known), ("resourceVersionMatch", "NotOlderThan")]
            }
            // Another API server's cache may be older than what we hold.
            _ if self.holds_objects => &[("limit", &size)],
            _ => &[("resourceVersion", "0"), ("limit", &size)],
        };
        let mut meta = self.page(start).await?;
        while !meta.r#continue.is_empty() {
            meta = self.page(&[("limit", &size), ("continue", &meta.r#continue)]).await?;
        }
        Ok(meta.resource_version)
    }

    async fn page(&mut self, query: &[(&str, &str)]) -> Result<Meta, Failure> {
        let mut wire = self.request(query, self.context.api.timeout).await?;
        let (mut meta, mut has_items) = (None, false);
        wire.expect(b'{').await?;
        loop {
            let key: String = read(&mut wire).await?;
            wire.expect(b':').await?;
            has_items |= key == "items";
            match key.as_str() {
                "items" if wire.take(b'[').await? => self.items(&mut wire).await?,
                "metadata" => meta = Some(read(&mut wire).await?),
                _ => _ = wire.value().await?,
            }
            if !wire.take(b',').await? {
                break;
            }
        }
        wire.expect(b'}').await?;
        // Reading to the end frees the connection for the watch.
        wire.peek().await?;
        meta.filter(|_| has_items)
            .ok_or_else(|| Failure::new(Reason::Decode, "the API server's answer is not a list"))
    }

    async fn items(&mut self, wire: &mut Wire) -> Result<(), Failure> {
        while !wire.take(b']').await? {
            // Nearly always the object is all there, and parsing it also finds its end.
            let limit = wire.limit;
            let mut parser = serde_json::Deserializer::from_slice(wire.ahead().await?);
            let object = self.sink.projection().deserialize(&mut parser);
            let length = parser.into_iter::<IgnoredAny>().byte_offset();
            if let Some(object) = object.ok().filter(|_| length <= limit) {
                self.sink.put(object).await;
                wire.skip(length);
            } else if let Frame::Whole(range) = wire.value().await? {
                if range.is_empty() {
                    return wire.expect(b']').await;
                }
                match self.sink.projection().parse(wire.bytes(range)) {
                    Ok(object) => self.sink.put(object).await,
                    Err(error) => self.skipped(&Failure::decode(&error)),
                }
            } else {
                self.skipped(&self.too_large());
            }
            wire.take(b',').await?;
        }
        Ok(())
    }

    /// Lists through a watch that starts with every object, and returns that watch.
    pub(super) async fn list_stream(&mut self) -> Result<Wire, Failure> {
        let mut wire =
            self.open(&[("sendInitialEvents", "true"), ("resourceVersionMatch", "NotOlderThan")]).await?;
        loop {
            match wire.line().await? {
                Some(Frame::Whole(range)) => match event::parse(wire.bytes(range), self.sink.projection())? {
                    Line::Change(Event::Deleted, _) => {
                        return Err(Failure::new(Reason::BadRequest, "the streaming list holds a deletion"));
                    }
                    Line::Change(_, object) => self.sink.put(object).await,
                    Line::Bookmark { object, ends_list: true } => {
                        self.version = object.meta("resourceVersion").into();
                        return Ok(wire);
                    }
                    Line::Bookmark { .. } => {}
                },
                Some(Frame::TooLarge) => self.skipped(&self.too_large()),
                None => {
                    return Err(Failure::new(
                        Reason::BadRequest,
                        "the streaming list ended before it was whole",
                    ));
                }
            }
        }
    }

    /// An object that cannot be read is left out, and the rest are served.
    pub(super) fn skipped(&self, failure: &Failure) {
        if self.counters.trouble(failure.reason, "", 1) {
            tracing::warn!("left out an object of {}: {failure}", self.source);
        }
    }
}

async fn read<T: DeserializeOwned>(wire: &mut Wire) -> Result<T, Failure> {
    let range = if let Frame::Whole(range) = wire.value().await? { range } else { 0..0 };
    serde_json::from_slice(wire.bytes(range)).map_err(|error| Failure::decode(&error))
}
