//! What a series looks like: names, escaping, numbers, and the packed row that holds one object's series.

mod row;
pub mod text;

use crate::kind::Gvk;
pub use row::{Row, RowBuilder};

/// The exposition format of a response. Samples are the same in both; headers and the ending differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    OpenMetrics,
}

impl Format {
    pub fn content_type(self) -> &'static str {
        match self {
            Self::Text => "text/plain; version=0.0.4; charset=utf-8",
            Self::OpenMetrics => "application/openmetrics-text; version=1.0.0; charset=utf-8",
        }
    }
}

/// An object's place in its table. Keys sort by namespace, then name.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(Box<str>);

impl Key {
    pub fn new(namespace: &str, name: &str) -> Self {
        Self([namespace, "\0", name].concat().into())
    }

    /// The keys of one namespace.
    pub fn range_of(namespace: &str) -> std::ops::Range<Self> {
        Self::new(namespace, "")..Self([namespace, "\x01"].concat().into())
    }
}

/// The families that one kind's rows hold, in row order.
#[derive(Debug)]
pub struct Layout {
    pub origin: Gvk,
    pub families: Vec<Family>,
}

/// One kind's part of a metric family.
#[derive(Clone, Debug)]
pub struct Family {
    pub name: String,
    pub help: String,
    /// The labels that every series has with the same value, each written as `,name="value"`.
    pub constants: String,
    /// The labels by which series of different objects are known to differ, if there are such.
    pub identity: Option<String>,
    /// Constant labels that set these series apart from those of any part with another mark.
    pub mark: Option<String>,
    /// What the config's metrics read for it, as the config words it. Empty if it has only standard ones.
    pub reads: String,
}

impl Family {
    /// Appends one sample, given the rest of its line as a [`Row`] holds it.
    pub fn write_sample(&self, out: &mut Vec<u8>, rest: &[u8]) {
        out.extend_from_slice(self.name.as_bytes());
        out.push(b'{');
        match self.constants.as_bytes().split_first() {
            Some((_comma, constants)) => {
                out.extend_from_slice(constants);
                out.extend_from_slice(rest);
            }
            None => out.extend_from_slice(rest.strip_prefix(b",").unwrap_or(rest)),
        }
        out.push(b'\n');
    }
}
