//! Lists and watches one query into a [`Sink`]. It knows nothing of series or the
//! registry.
//!
//! A watch is reported live only once its sink has taken a whole list, and is reported
//! down before the sink is told to drop its objects. Objects are handed over one at a
//! time as they arrive, so memory does not follow the size of an answer.

mod event;
mod forbidden;
mod intake;
mod list;
mod mirror;
mod query;
mod queue;
mod recovery;
mod watch;
mod wire;

use std::future::{pending, ready};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use mirror::Mirror;
pub use query::Query;
pub use queue::Lane;
pub use watch::Task;

use crate::api::Client;
use crate::object::{Projection, Value};
use crate::status::Status;
use crate::turns::TimeShare;

/// What all the lists and watches of a process share: a client, and the bound on lists
/// under way.
pub struct ListWatch {
    pub client: Client,
    /// Where the watches report their states and counts.
    pub status: Arc<Status>,
    settings: Settings,
    lists: queue::ListQueue,
    forbidden: forbidden::Forbidden,
    /// Whether the last answer came over HTTP/2.
    over_http2: AtomicBool,
    /// Whether a watch has ended, failed or recovered since [`Self::take_news`].
    has_news: AtomicBool,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub strategy: Strategy,
    pub page_size: u32,
    /// Of a larger object, only the name is read.
    pub max_event_bytes: usize,
    /// Whether a watch may be silent for longer than the client's timeout over HTTP/2, where
    /// pings find a dead connection.
    pub trusts_pings: bool,
}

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

impl ListWatch {
    /// Must be called within the runtime.
    pub fn new(client: Client, settings: Settings, status: Arc<Status>) -> Arc<Self> {
        let (lists, forbidden) = (Default::default(), forbidden::Forbidden::start());
        let (over_http2, has_news) = Default::default();
        Arc::new(Self {
            client,
            status,
            settings,
            lists,
            forbidden,
            over_http2,
            has_news,
        })
    }

    /// Whether pings find a dead connection, so that a watch may be silent for long.
    fn is_pinged(&self) -> bool {
        self.settings.trusts_pings && self.over_http2.load(Ordering::Relaxed)
    }

    /// Whether discovery need not be polled. The API server ends a kind's watches when its
    /// CRD changes, so they bring all the news that matters.
    pub fn watches_suffice(&self) -> bool {
        self.is_pinged() && !*self.status.seeks_kinds.borrow()
    }

    /// Whether the watches have had a reason to ask discovery since the last call.
    pub fn take_news(&self) -> bool {
        self.has_news.swap(false, Ordering::Relaxed)
    }
}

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
        let (Self::Put(object, _) | Self::Unreadable(object) | Self::Delete(object)) =
            self;
        object
    }
}

/// What tells of a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Via {
    /// A list while the sink holds nothing. Its objects show only once it is whole.
    FirstList,
    /// A list of objects that the sink may hold already.
    Relist,
    Event,
}

/// Where a query's objects go.
pub trait Sink: Send {
    /// The fields that it reads.
    fn projection(&self) -> &Projection;

    /// A list starts. One that does not end counts for nothing.
    fn begin_list(&mut self) -> impl Future<Output = ()> + Send {
        ready(())
    }

    /// Takes a change, which need not show before the next [`Sink::flush`].
    fn apply(&mut self, change: Change<'_>, via: Via);

    /// The memory that the changes since the last flush take.
    fn unflushed_bytes(&self) -> usize {
        0
    }

    /// Makes the changes so far count, and charges the work to the watch's share.
    fn flush(&mut self, _: &mut TimeShare) -> impl Future<Output = ()> + Send {
        ready(())
    }

    /// The list is whole and flushed: what it did not have is gone. Returns once that
    /// shows.
    fn end_list(&mut self) -> impl Future<Output = ()> + Send {
        ready(())
    }

    /// The API server refuses the watch, so its objects cannot be vouched for any more.
    fn clear(&mut self) -> impl Future<Output = ()> + Send {
        ready(())
    }

    /// Is told when the watch fails, and when it is open again.
    fn note_live(&mut self, _: bool) {}

    /// Whether even its first list must be current.
    fn needs_a_current_list(&self) -> bool {
        false
    }

    /// Returns when the sink needs all the objects again. It loses nothing if it is
    /// cancelled.
    fn wants_list(&mut self) -> impl Future<Output = ()> + Send {
        pending()
    }

    /// How many objects it holds, for the watch's report.
    fn objects(&self) -> usize {
        0
    }
}
