//! The exposition as compressed text.

pub mod body;
pub mod content;
pub mod deflate;
pub mod draft;
pub mod exposition;
pub mod family;
pub mod inherited;
pub mod repeats;
pub mod segments;
pub mod snapshot;
