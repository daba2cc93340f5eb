//! Where a watch's objects go.

pub use crate::history::Cause;
use crate::object::{Projection, Value};
use crate::turns::TimeShare;

/// What has become of an object.
pub enum Change<'a> {
    /// With what it was parsed from, for those who read other fields of it.
    Put(Value<'a>, &'a [u8]),
    /// It exists, but is too large to read. Only its name is known.
    Unreadable(Value<'a>),
    Delete(Value<'a>),
}

impl<'a> Change<'a> {
    pub fn object(&self) -> &Value<'a> {
        match self {
            Self::Put(object, _) | Self::Unreadable(object) | Self::Delete(object) => {
                object
            }
        }
    }
}

pub trait Sink {
    /// The fields that it reads.
    fn projection(&self) -> &Projection;

    /// A list starts. One that does not end counts for nothing.
    async fn begin_list(&mut self) {}

    /// Takes a change, which need not show before the next [`Sink::flush`].
    fn apply(&mut self, change: Change<'_>, cause: Cause);

    /// The memory that the changes since the last flush take.
    fn unflushed_bytes(&self) -> usize {
        0
    }

    /// Makes the changes so far count, and charges the work to `share`.
    async fn flush(&mut self, share: &mut TimeShare);

    /// The list is whole and flushed: what it did not have is gone. Returns once that
    /// shows.
    async fn end_list(&mut self) {}

    /// The objects cannot be vouched for any more.
    async fn clear(&mut self) {}

    /// Returns when the sink needs all the objects again. It loses nothing if it is
    /// cancelled.
    async fn wants_list(&mut self) {
        std::future::pending().await
    }

    fn objects(&self) -> usize {
        0
    }
}
