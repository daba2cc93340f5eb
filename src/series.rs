//! What a series looks like: names, escaping, numbers, and the packed row that holds one
//! object's series.

mod packing;
mod patch;
mod row;
mod row_builder;
pub mod text;

use std::ops::Bound;
use std::sync::Arc;

pub use row::{Lines, Model, Row, Scratch};
pub use row_builder::RowBuilder;

use crate::kind::Gvk;

/// The exposition format of a response. Samples are the same in both; headers and the
/// ending differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    OpenMetrics,
}

impl Format {
    pub fn content_type(self) -> &'static str {
        match self {
            Self::Text => "text/plain; version=0.0.4; charset=utf-8",
            Self::OpenMetrics => {
                "application/openmetrics-text; version=1.0.0; charset=utf-8"
            }
        }
    }
}

/// The labels that say which kind a series is of.
pub const KIND_LABELS: [&str; 3] =
    ["customresource_group", "customresource_kind", "customresource_version"];

/// The labels that a team's metric cannot set: those that say whose it is, and those by which
/// Prometheus and its kin tell targets, replicas and tenants apart.
#[rustfmt::skip]
pub const LOCKED_LABELS: [&str; 21] = [
    KIND_LABELS[0], KIND_LABELS[1], KIND_LABELS[2], "namespace", "exported_namespace",
    "job", "instance", "cluster", "pod", "container", "endpoint", "service",
    "prometheus", "prometheus_replica", "replica", "receive_replica", "tenant_id", "vm_account_id", "vm_project_id",
    "exported_job", "exported_instance",
];

/// The kind's labels with their values, each written as `,name="value"`.
pub fn kind_constants(gvk: &Gvk) -> String {
    let mut constants = String::new();
    for (name, value) in
        KIND_LABELS.into_iter().zip([&gvk.group, &gvk.kind, &gvk.version])
    {
        text::write_label(&mut constants, name, value);
    }
    constants
}

/// What a family's header says that it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Type {
    #[default]
    Gauge,
    /// Its name ends in `_total`.
    Counter,
    /// Its lines start with the ending of their name, such as `_sum`.
    Histogram,
    /// That of a family whose kinds do not agree.
    Unknown,
}

/// How the samples of a group make its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    Count,
    Sum,
    Min,
    Max,
}

impl Op {
    pub const ALL: [Self; 4] = [Self::Count, Self::Sum, Self::Min, Self::Max];

    pub fn as_str(self) -> &'static str {
        ["count", "sum", "min", "max"][self as usize]
    }
}

/// An object's place in its table. Keys sort by namespace, then name.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(Arc<str>);

pub type KeyRange = (Bound<Key>, Bound<Key>);

impl Key {
    pub fn new(namespace: &str, name: &str) -> Self {
        Self([namespace, "\0", name].concat().into())
    }

    /// The keys of one namespace, or of all.
    pub fn range_of(namespace: Option<&str>) -> KeyRange {
        let Some(namespace) = namespace else {
            return (Bound::Unbounded, Bound::Unbounded);
        };
        let past = Self([namespace, "\x01"].concat().into());
        (Bound::Included(Self::new(namespace, "")), Bound::Excluded(past))
    }

    /// The range of this key alone.
    pub fn alone(&self) -> KeyRange {
        (
            Bound::Included(self.clone()),
            Bound::Excluded(Self([&self.0, "\0"].concat().into())),
        )
    }

    /// Empty for an object that is in none.
    pub fn namespace(&self) -> &str {
        self.parts().0
    }

    pub fn name(&self) -> &str {
        self.parts().1
    }

    fn parts(&self) -> (&str, &str) {
        memchr::memchr(0, self.0.as_bytes())
            .map_or((&self.0, ""), |at| (&self.0[..at], &self.0[at + 1..]))
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.0.len()
    }
}

/// `namespace/name`, as messages have it.
impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0.trim_start_matches('\0').replace('\0', "/"))
    }
}

/// The families that one kind's rows hold, in row order.
#[derive(Debug)]
pub struct Layout {
    pub origin: Gvk,
    pub families: Vec<FamilyPart>,
    /// A row has its shares in these after its series.
    pub aggregates: Vec<Aggregate>,
    pub holds: Holds,
    /// Set for a team's table: the namespace that all its series have.
    pub team: Option<Arc<str>>,
}

/// What each row of a table is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Objects,
    History,
    /// Of every kind. No limit leaves them out.
    Problems,
}

impl Layout {
    /// The families of the series, and then those of the shares.
    pub fn all(&self) -> impl Iterator<Item = &FamilyPart> {
        self.families
            .iter()
            .chain(self.aggregates.iter().map(|aggregate| &aggregate.family))
    }

    /// Each aggregate, and a row's shares in it.
    pub fn shares<'r>(
        &self,
        row: &'r Row,
    ) -> impl Iterator<Item = (&Aggregate, Lines<'r>)> {
        self.aggregates.iter().zip(row.families().skip(self.families.len()))
    }
}

/// A metric whose lines are not served. Each is a share in the group that its labels
/// name, and the groups are served. Labels are sorted and never empty, so one group has
/// one text.
#[derive(Clone, Debug)]
pub struct Aggregate {
    /// Its constants are the kind's labels, and a team's namespace.
    pub family: FamilyPart,
    pub op: Op,
    /// Is the same in all the tables that have this metric, so that an object in several
    /// counts once.
    pub metric: u64,
    /// The labels of the group that is served even with no share.
    pub zero: Option<Arc<str>>,
}

/// One kind's part of a metric family. Kinds share the texts that they have in common.
#[derive(Clone, Debug)]
pub struct FamilyPart {
    pub name: Arc<str>,
    pub metric_type: Type,
    /// That of a standard metric, or of a team's. The config's help texts go to the
    /// registry by themselves.
    pub help: Option<Arc<str>>,
    /// The labels that every series has with the same value, each written as
    /// `,name="value"`.
    pub constants: Arc<str>,
    /// The labels by which series of different objects are known to differ, if there are
    /// such.
    pub identity: Option<Arc<str>>,
    /// Whether the constants hold the true group, version and kind, and so differ from
    /// any other kind's.
    pub names_its_kind: bool,
    /// Whether a line takes the routing labels that it lacks from elsewhere.
    pub inherits: bool,
    /// What the config's metrics read for it, as the config words it. Empty if it has
    /// only standard ones.
    pub reads: Arc<str>,
}

impl FamilyPart {
    /// Appends one sample, given the rest of its line as a [`Row`] holds it.
    pub fn write_sample(&self, out: &mut Vec<u8>, mut rest: &[u8]) {
        out.extend_from_slice(self.name.as_bytes());
        if self.metric_type == Type::Histogram {
            let ending =
                memchr::memchr2(b',', b'}', rest).and_then(|end| rest.split_off(..end));
            out.extend_from_slice(ending.unwrap_or_default());
        }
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
