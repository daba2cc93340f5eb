//! Limits.

pub mod budget;
pub mod memberships;
pub mod quota;
