//! An object as the rules see it: the JSON fields that they read, borrowed from the wire
//! where possible.

mod cursor;
mod essence;
mod projection;
mod scan;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use cursor::{Cursor, Malformed};
pub use essence::Essence;
pub use projection::{Projection, Step};
pub use scan::Scanner;

use crate::config::{Scope, Selector, hints};
use crate::series::{Key, text};

// With a tag of one byte, each move of a value is misaligned, and stalls.
#[repr(u64)]
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value<'a> {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Cow<'a, str>),
    List(Vec<Value<'a>>),
    /// Sorted by key, with no key twice.
    Map(Vec<(Cow<'a, str>, Value<'a>)>),
    /// A list or map that lies too deep to be read.
    TooDeep,
}

/// Why an object has no series at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("it has more than {0} series")]
    Series(usize),
    #[error("its series take more than {0} bytes")]
    Bytes(usize),
    #[error("the rules read more than {0} of its values")]
    Values(usize),
    #[error(
        "a rule reads a value nested more than {} levels deep",
        projection::MAX_DEPTH
    )]
    Depth,
    #[error("its expressions take too many steps")]
    Steps,
}

impl Refusal {
    /// What to do about it, to follow the message, for one who can change the flags.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Series(_) => "; --max-object-series raises the limit",
            Self::Bytes(_) => "; --max-object-bytes raises the limit",
            Self::Values(_) => "; --max-object-values raises the limit",
            Self::Steps => "; --max-expression-steps raises the limit",
            Self::Depth => "",
        }
    }
}

impl From<TooDeep> for Refusal {
    fn from(_: TooDeep) -> Self {
        Self::Depth
    }
}

/// Part of a value lies deeper than is read.
#[derive(Debug)]
pub struct TooDeep;

/// Names the one of an object's keys or values that a word is a slip for, or else the
/// first few.
pub fn nearest_of(word: &str, what: &str, known: &[&str]) -> String {
    const FEW: usize = 8;
    match hints::nearest(word, known.iter().copied()) {
        Some(nearest) => format!("; the nearest {what} is {nearest:?}"),
        None if known.is_empty() => String::new(),
        None => {
            format!("; the {what}s there include {:?}", &known[..known.len().min(FEW)])
        }
    }
}

impl<'a> Value<'a> {
    /// A whole number is an integer however it was written, as it is once the API server
    /// has stored it.
    pub fn number(number: f64) -> Self {
        let whole = number as i64;
        if whole as f64 == number && whole != i64::MAX {
            Self::Int(whole)
        } else {
            Self::Float(number)
        }
    }

    /// Where a key repeats, its last value counts.
    pub fn map(mut entries: Vec<(Cow<'a, str>, Value<'a>)>) -> Self {
        if !entries.is_sorted_by(|a, b| a.0 < b.0) {
            entries.reverse();
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            entries.dedup_by(|a, b| a.0 == b.0);
        }
        Self::Map(entries)
    }

    /// A missing field and a null one are the same.
    pub fn field(&self, name: &str) -> &Self {
        let entries = self.entries();
        let found = if entries.len() <= 16 {
            entries.iter().position(|(key, _)| key == name)
        } else {
            entries.binary_search_by(|(key, _)| (**key).cmp(name)).ok()
        };
        found.map_or(&Value::Null, |at| &entries[at].1)
    }

    pub fn entries(&self) -> &[(Cow<'a, str>, Self)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// A list's items; anything else is one element.
    pub fn elements(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// A text field of the object's metadata; empty if there is none.
    pub fn meta(&self, name: &str) -> &str {
        self.field("metadata").field(name).as_str().unwrap_or_default()
    }

    /// An object that could not be kept whole, as its metadata and a mark that no JSON
    /// can give.
    pub fn into_cut(self) -> Self {
        Self::Map(vec![
            ("".into(), Self::TooDeep),
            ("metadata".into(), self.field("metadata").clone()),
        ])
    }

    pub fn is_cut(&self) -> bool {
        matches!(self.entries().first(), Some((_, Self::TooDeep)))
    }

    /// Whether the API server would send the object for these namespaces and selectors.
    pub fn is_selected_by(
        &self,
        scope: Option<&Scope>,
        labels: &Selector,
        fields: &Selector,
    ) -> bool {
        let text = |value: &Value| {
            value.label().ok().filter(|_| !value.is_null()).map(String::from)
        };
        let namespace = self.meta("namespace");
        scope.is_none_or(|scope| namespace.is_empty() || scope.contains(namespace))
            && labels
                .matches(|key| text(self.field("metadata").field("labels").field(key)))
            && fields.matches(|path| {
                Some(text(path.split('.').fold(self, Value::field)).unwrap_or_default())
            })
    }

    /// Names the key of a map that is most like this one, to follow a sentence.
    pub fn nearest_key(&self, key: &str) -> String {
        let present = self.entries().iter().filter(|(_, value)| !value.is_null());
        nearest_of(key, "key", &present.map(|(key, _)| &**key).collect::<Vec<_>>())
    }

    pub fn key(&self) -> Key {
        Key::new(self.meta("namespace"), self.meta("name"))
    }

    /// `namespace/name`, for messages.
    pub fn display_name(&self) -> String {
        match self.meta("namespace") {
            "" => self.meta("name").into(),
            namespace => format!("{namespace}/{}", self.meta("name")),
        }
    }

    /// The value as a label holds it, which is Go's `%v`.
    pub fn label(&self) -> Result<Cow<'_, str>, TooDeep> {
        if let Self::Text(text) = self {
            return Ok(Cow::Borrowed(text));
        }
        let mut out = String::new();
        self.write(&mut out)?;
        Ok(out.into())
    }

    fn write(&self, out: &mut String) -> Result<(), TooDeep> {
        match self {
            Self::Null => out.push_str("<nil>"),
            Self::Bool(value) => out.push_str(if *value { "true" } else { "false" }),
            Self::Int(value) => out.push_str(itoa::Buffer::new().format(*value)),
            Self::Float(value) => text::write_float(out, *value),
            Self::Text(text) => out.push_str(text),
            Self::List(items) => {
                out.push('[');
                for (at, item) in items.iter().enumerate() {
                    out.push_str(if at > 0 { " " } else { "" });
                    item.write(out)?;
                }
                out.push(']');
            }
            Self::Map(entries) => {
                out.push_str("map[");
                for (at, (key, value)) in entries.iter().enumerate() {
                    out.extend([if at > 0 { " " } else { "" }, key, ":"]);
                    value.write(out)?;
                }
                out.push(']');
            }
            Self::TooDeep => return Err(TooDeep),
        }
        Ok(())
    }
}
