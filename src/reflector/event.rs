//! One line of a watch, with its object projected as it is parsed.

use crate::api::Error;
use crate::object::{Cursor, Malformed, Projection, Value};
use crate::status::Event;

pub enum Line<'a> {
    /// With the JSON of the object.
    Change(Event, Value<'a>, &'a [u8]),
    /// Only its resource version counts. `ends_list` marks the end of a streaming list's
    /// objects.
    Bookmark { object: Value<'a>, ends_list: bool },
}

impl<'a> Line<'a> {
    pub fn object(&self) -> &Value<'a> {
        match self {
            Self::Change(_, object, _) | Self::Bookmark { object, .. } => object,
        }
    }
}

/// An `ERROR` event is a failure like any other.
pub fn parse<'a>(line: &'a [u8], projection: &Projection) -> Result<Line<'a>, Error> {
    let mut event_type = "".into();
    let mut found = None;
    let envelope = Cursor::new(line).entries(|cursor, key| {
        match &*key {
            "type" => event_type = cursor.text()?,
            "object" => {
                found = Some(cursor.with_source(|cursor| projection.read(cursor))?)
            }
            _ => cursor.skip()?,
        }
        Ok(())
    });
    envelope.map_err(unreadable)?;
    let (object, json) = found.ok_or_else(|| Error::decode_at(line.len()))?;
    let whole = || Projection::everything().parse(json).map_err(unreadable);
    Ok(match &*event_type {
        "ADDED" => Line::Change(Event::Added, object, json),
        "MODIFIED" => Line::Change(Event::Modified, object, json),
        "DELETED" => Line::Change(Event::Deleted, object, json),
        "BOOKMARK" => {
            let object = whole()?;
            let annotation = object
                .field("metadata")
                .field("annotations")
                .field("k8s.io/initial-events-end");
            Line::Bookmark { ends_list: annotation.as_str() == Some("true"), object }
        }
        "ERROR" => {
            let status = whole()?;
            let code = if let Value::Int(code) = status.field("code") {
                *code as u16
            } else {
                500
            };
            let message = status.field("message").as_str().unwrap_or_default().into();
            return Err(Error::refusal(kube::core::Status {
                code,
                message,
                ..Default::default()
            }));
        }
        _ => return Err(Error::decode_at(0)),
    })
}

pub fn unreadable(Malformed { at }: Malformed) -> Error {
    Error::decode_at(at)
}
