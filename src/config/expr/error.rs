//! Why an expression is refused at load. Where it can, a message says what to write.

use super::{MAX_DEPTH, MAX_LENGTH};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "the expression is longer than {MAX_LENGTH} bytes; split it over several metrics"
    )]
    TooLong,
    #[error("the expression is nested more than {MAX_DEPTH} levels deep")]
    TooDeep,
    #[error("the expression cannot be parsed")]
    Unparsable,
    #[error("the expression is wrong at its line {line}, column {column}: {what}")]
    Syntax { line: isize, column: isize, what: String },
    #[error("an expression cannot build a message; use a map")]
    Message,
    #[error("unknown variable `{name}`; {advice}")]
    Variable { name: String, advice: String },
    #[error("unknown function `{name}`; {advice}")]
    Function { name: String, advice: String },
    #[error("there is no clock; serve a time, and subtract it from `time()` in PromQL")]
    Clock,
    #[error(
        "`has` tests a field, as in `has(x.field)`; for any key, write `\"key\" in x`"
    )]
    Has,
    #[error("`{0}` is called on a list, as in `[a, b].{0}()`")]
    NeedsList(String),
    #[error("`{name}` is called as {forms}")]
    Call { name: String, forms: String },
    #[error(
        "`{name}` is called as {forms}, where a map gives its keys: write `x[name]` for a value"
    )]
    TwoVariables { name: String, forms: String },
    #[error(
        "the arguments of `{0}` must be literals, so that no object can make it slow"
    )]
    NeedsLiterals(String),
    #[error("the pattern of `matches` must be text")]
    PatternType,
    #[error("the pattern of `matches` is wrong: {0}")]
    Pattern(String),
    #[error("`.?` and `[?` give an optional, not its value; add `.orValue(DEFAULT)`")]
    Optional,
    #[error("`{0}` needs an optional; write `.?` before the field's name")]
    NeedsOptional(String),
}
