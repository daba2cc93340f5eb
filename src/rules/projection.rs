//! Which fields the rules read, and the parser that keeps only those.
//!
//! The rest is skipped without recursion or allocation, however large or deep. A projection may keep more
//! than is read, never less.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::object::Value;

/// Lists and maps nested deeper than this are not read. serde_json gives up at 128.
pub const MAX_DEPTH: usize = 100;

/// Below this depth everything is kept, which bounds the tree however wildcards and names combine.
const MAX_STEPS: usize = 8;

/// The fields of the metadata that every object is known by.
const IDENTITY: [&str; 4] = ["name", "namespace", "uid", "resourceVersion"];

/// One step from a list or map to what it holds.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    Field(&'a str),
    /// Every element, or every entry.
    Any,
    /// Everything from here down.
    All,
}

/// A scalar that a projection reaches is kept. A list or map keeps the children that it names.
#[derive(Clone, Debug, Default)]
pub struct Projection {
    all: bool,
    /// Each includes `any`.
    fields: Vec<(String, Projection)>,
    any: Option<Box<Projection>>,
    /// At the root: the most values that are kept of one object. In memory, a value takes up to fifty times
    /// its JSON.
    pub(super) most: Option<usize>,
}

impl Projection {
    /// Keeps what identifies an object, and nothing else.
    pub fn identity() -> Self {
        let mut projection = Self::default();
        for field in IDENTITY {
            projection.keep(&[Step::Field("metadata"), Step::Field(field)]);
        }
        projection
    }

    pub fn everything() -> Self {
        Self { all: true, ..Self::default() }
    }

    pub fn keep(&mut self, steps: &[Step]) {
        self.keep_below(steps, 0);
    }

    fn keep_below(&mut self, steps: &[Step], depth: usize) {
        let Some((step, rest)) = steps.split_first().filter(|_| !self.all) else { return };
        match step {
            Step::Field(name) if depth < MAX_STEPS => {
                let at = self.fields.iter().position(|(field, _)| field == name).unwrap_or_else(|| {
                    self.fields.push((name.to_string(), self.any.as_deref().cloned().unwrap_or_default()));
                    self.fields.len() - 1
                });
                self.fields[at].1.keep_below(rest, depth + 1);
            }
            Step::Any if depth < MAX_STEPS => {
                self.any.get_or_insert_default().keep_below(rest, depth + 1);
                for (_, field) in &mut self.fields {
                    field.keep_below(rest, depth + 1);
                }
            }
            _ => *self = Self::everything(),
        }
    }

    /// What is kept of a map's entry, or of a list's elements if there is no key.
    pub(super) fn child(&self, key: Option<&str>) -> Option<&Self> {
        if self.all {
            return Some(self);
        }
        let named = key.and_then(|key| self.fields.iter().find(|(field, _)| field == key));
        named.map(|(_, field)| field).or(self.any.as_deref())
    }

    /// Keeps what these selectors read.
    pub fn keep_selected(&mut self, labels: &crate::config::Selector, fields: &crate::config::Selector) {
        for key in labels.keys() {
            self.keep(&["metadata", "labels", key].map(Step::Field));
        }
        for path in fields.keys() {
            self.keep(&path.split('.').map(Step::Field).collect::<Vec<_>>());
        }
    }

    pub fn keeps(&self, field: &str) -> bool {
        self.child(Some(field)).is_some()
    }

    pub fn parse<'a>(&self, json: &'a [u8]) -> serde_json::Result<Value<'a>> {
        self.deserialize(&mut serde_json::Deserializer::from_slice(json))
    }
}

impl<'de> DeserializeSeed<'de> for &Projection {
    type Value = Value<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value<'de>, D::Error> {
        let room = Cell::new(Some(self.most.unwrap_or(usize::MAX)));
        let object = Reader { keep: self, depth: 0, room: &room }.deserialize(deserializer)?;
        Ok(if room.get().is_some() { object } else { object.into_cut() })
    }
}

#[derive(Clone, Copy)]
struct Reader<'p> {
    keep: &'p Projection,
    depth: usize,
    /// How many more values may be kept. `None` once one was not.
    room: &'p Cell<Option<usize>>,
}

impl Reader<'_> {
    fn has_room_for(self, key: Option<&str>) -> bool {
        self.room.set(self.room.get().and_then(|room| room.checked_sub(1)));
        self.room.get().is_some()
            || key.is_some_and(|key| {
                (self.depth, key) == (0, "metadata") || self.depth == 1 && IDENTITY.contains(&key)
            })
    }

    fn child(self, key: Option<&str>) -> Option<Self> {
        let keep = self.keep.child(key).filter(|_| self.depth < MAX_DEPTH)?;
        Some(Self { keep, depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Value<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value<'de>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Value<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value<'de>, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value<'de>, E> {
        Ok(Value::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value<'de>, E> {
        Ok(Value::Int(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value<'de>, E> {
        Ok(i64::try_from(value).map_or(Value::Float(value as f64), Value::Int))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value<'de>, E> {
        Ok(Value::number(value))
    }

    fn visit_borrowed_str<E>(self, value: &'de str) -> Result<Value<'de>, E> {
        Ok(Value::Text(value.into()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Value<'de>, E> {
        Ok(Value::Text(value.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value<'de>, A::Error> {
        let mut items = Vec::new();
        match self.child(None) {
            Some(reader) => {
                while let Some(item) = list.next_element_seed(reader)? {
                    items.extend(self.has_room_for(None).then_some(item));
                }
            }
            None => while list.next_element::<IgnoredAny>()?.is_some() {},
        }
        Ok(if self.depth < MAX_DEPTH { Value::List(items) } else { Value::TooDeep })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value<'de>, A::Error> {
        #[derive(serde::Deserialize)]
        struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

        let mut entries = Vec::new();
        while let Some(Name(key)) = map.next_key()? {
            match self.child(Some(&key)).filter(|_| self.has_room_for(Some(&key))) {
                Some(reader) => entries.push((key, map.next_value_seed(reader)?)),
                None => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(if self.depth < MAX_DEPTH { Value::map(entries) } else { Value::TooDeep })
    }
}
