//! From the objects in trouble to causes and effects.
//!
//! A verdict is about one object. A *problem* is what a person should act on: a cause,
//! with the objects that it affects. Every object in trouble is past, or a problem, or an
//! effect of exactly one problem. In doubt nothing is folded, since a needless alert is
//! better than a hidden one.
//!
//! The [`Graph`] is plain data that is told the time, and the server, `render` and
//! `health` all feed it the same [`Facts`]. A change visits only the objects that are
//! linked to it.

mod facts;
mod files;
mod graph;
mod id;
mod lookup;
mod roots;
mod series;
mod settle;
#[cfg(test)]
mod tests;
mod tracker;
mod watched;

pub use facts::{Class, Facts};
pub use files::Files;
pub use graph::{Graph, Node, Role, Settings};
pub use series::Series;
pub use tracker::{Problems, Registration, Tracker};
pub use watched::{Counts, Coverage, WatchId};

/// Routing labels with their values, in order of name.
pub type Labels = Vec<(String, String)>;

/// In Unix seconds.
pub fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}
