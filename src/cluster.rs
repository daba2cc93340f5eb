//! What the cluster has.

mod catalog;

pub use catalog::{Catalog, built_in, guess_plural, of_crd};
