//! Aggregated metrics, kept up to date by each change and never computed afresh.
//!
//! A row carries its *shares*: what its object adds to each group. A kind has one `tally`
//! for each aggregated family, over all its tables, so an object that two hold counts once.

pub mod group;
pub mod tally;
pub mod tallying;
