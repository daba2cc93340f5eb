//! The names of the functions that a rewritten expression reads fields with. `lookup`
//! implements them.

/// The value, or an error of this function's name, whose message is the chain as it was
/// written.
pub const GET: &str = "@get";
/// The same, for a chain that depends on a loop's element.
pub const GET_OF_ELEMENT: &str = "@getOfElement";
/// The value as an optional.
pub const TRY: &str = "@try";
/// Whether there is a value.
pub const HAS: &str = "@has";

/// Each takes the start of the chain, a list of its keys, and its text.
pub const ALL: [&str; 4] = [GET, GET_OF_ELEMENT, TRY, HAS];
