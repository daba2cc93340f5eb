//! Names for what a conclusion may rest on, so that a change finds the conclusions that it
//! touches. A name takes eight bytes, however long the object's own.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use crate::kind::Kind;
use crate::series::Key;

/// Something that a conclusion may rest on, by its hash. The key is random, so no two can
/// be made to collide, and by chance none do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u64);

#[derive(Hash)]
pub enum Subject<'s> {
    Object {
        group: &'s str,
        kind: &'s str,
        key: &'s Key,
    },
    /// All the kinds of this name in lower case: which there are, and how they are watched.
    KindsNamed(&'s str),
    Kind {
        group: &'s str,
        kind: &'s str,
    },
    Namespace(&'s str),
    /// The runs of a kind that are in one series.
    Series {
        kind: Id,
        namespace: &'s str,
        name: &'s str,
    },
    /// The objects in trouble that stand in for an object, that it owns, or that bear its
    /// mark.
    Providing(Id),
    OwnedBy(Id),
    MarkedBy(Id),
}

impl Id {
    pub const LEAST: Self = Self(0);
    pub const GREATEST: Self = Self(u64::MAX);

    pub fn of(subject: Subject) -> Self {
        static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        Self(HASHER.hash_one(subject))
    }

    pub fn object(kind: &Kind, key: &Key) -> Self {
        Self::of(Subject::Object { group: &kind.gvk.group, kind: &kind.gvk.kind, key })
    }

    pub fn kind(kind: &Kind) -> Self {
        Self::of(Subject::Kind { group: &kind.gvk.group, kind: &kind.gvk.kind })
    }

    pub fn series(kind: &Kind, key: &Key, name: &str) -> Self {
        Self::of(Subject::Series {
            kind: Self::kind(kind),
            namespace: key.namespace(),
            name,
        })
    }
}
