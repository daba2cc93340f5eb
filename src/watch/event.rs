//! One line of a watch, with its object projected as it is parsed.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use crate::api::Error;
use crate::rules::{Projection, Value};
use crate::status::Event;

pub enum Line<'a> {
    Change(Event, Value<'a>),
    /// Only its resource version counts. `ends_list` marks the end of a streaming list's objects.
    Bookmark {
        object: Value<'a>,
        ends_list: bool,
    },
}

impl<'a> Line<'a> {
    pub fn object(&self) -> &Value<'a> {
        match self {
            Self::Change(_, object) | Self::Bookmark { object, .. } => object,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Type {
    Added,
    Modified,
    Deleted,
    Bookmark,
    Error,
}

/// An `ERROR` event is a failure like any other.
pub fn parse<'a>(line: &'a [u8], projection: &Projection) -> Result<Line<'a>, Error> {
    let read = |projection| {
        let envelope = serde_json::Deserializer::from_slice(line).deserialize_map(Envelope(projection));
        envelope.map_err(|error| Error::decode(&error))
    };
    let everything = Projection::everything();
    Ok(match read(projection)? {
        (Type::Added, object) => Line::Change(Event::Added, object),
        (Type::Modified, object) => Line::Change(Event::Modified, object),
        (Type::Deleted, object) => Line::Change(Event::Deleted, object),
        (Type::Bookmark, _) => {
            let object = read(&everything)?.1;
            let annotation = object.field("metadata").field("annotations").field("k8s.io/initial-events-end");
            Line::Bookmark { ends_list: annotation.as_str() == Some("true"), object }
        }
        (Type::Error, _) => {
            let status = read(&everything)?.1;
            let code = if let Value::Int(code) = status.field("code") { *code as u16 } else { 500 };
            let message = status.field("message").as_str().unwrap_or_default().into();
            return Err(Error::refusal(kube::core::Status { code, message, ..Default::default() }));
        }
    })
}

struct Envelope<'p>(&'p Projection);

impl<'de> Visitor<'de> for Envelope<'_> {
    type Value = (Type, Value<'de>);

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a watch event")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut kind = None;
        let mut object = None;
        while let Some(key) = map.next_key()? {
            match key {
                "type" => kind = Some(map.next_value()?),
                "object" => object = Some(map.next_value_seed(self.0)?),
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        kind.zip(object).ok_or_else(|| serde::de::Error::missing_field("object"))
    }
}
