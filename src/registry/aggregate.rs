//! Aggregates.

pub mod group;
pub mod tally;
pub mod tallying;
