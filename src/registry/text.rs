//! The text of a response, kept compressed in segments, so that a scrape costs only what
//! has changed since the last.
//!
//! `exposition` follows the tables and notes which `segments` are out of date, and `draft`
//! writes those again. No series is served twice, and a family's lines stay together.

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
