//! The functions that the interpreter is given.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use cel::common::types::{CelBool, CelDouble, CelString, STRING_TYPE};
use cel::common::value::CowVal;
use cel::{DeclarationError, Env, ExecutionError, extensions};

use super::{json, lists, lookup, meter, number, numbers, quantities, search};
use crate::config::Patterns;

pub static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut env = Env::stdlib().with_optional_support(true);
    let all = [
        extensions::lists,
        extensions::strings,
        extensions::math,
        meter::declare,
        lookup::declare,
        numbers::declare,
        quantities::declare,
        lists::declare,
        json::declare,
        search::declare,
        own,
    ];
    for extension in all {
        // This fails only for a name that is declared twice, and the tests call into
        // each.
        let _ = env.add_extension(extension);
    }
    Arc::new(env)
});

thread_local! {
    /// Those of the expression that is running. The interpreter's functions can hold no
    /// state.
    pub static PATTERNS: RefCell<Arc<Patterns>> = RefCell::default();
}

/// `timestamp` and `duration` give seconds. CEL's own types for them would bring a
/// database of time zones, and with it a megabyte of memory for every user. Its own
/// `matches` compiles the pattern at every call.
fn own(env: &mut Env) -> Result<(), DeclarationError> {
    env.add_overload("timestamp", "timestamp", vec![STRING_TYPE], |operands| {
        seconds("timestamp", text(&operands, 0).and_then(number::exact_time))
    })?;
    env.add_overload("duration", "duration", vec![STRING_TYPE], |operands| {
        seconds("duration", text(&operands, 0).and_then(number::duration))
    })?;
    env.add_overload("matches", "matches", vec![STRING_TYPE, STRING_TYPE], matches)?;
    env.add_member_overload(
        "matches",
        "string.matches",
        STRING_TYPE,
        vec![STRING_TYPE],
        matches,
    )
}

fn text<'a>(operands: &'a [CowVal], at: usize) -> Option<&'a str> {
    Some(operands.get(at)?.downcast_ref::<CelString>()?.inner())
}

fn seconds<'b, 'v>(
    function: &str,
    seconds: Option<f64>,
) -> Result<CowVal<'b, 'v>, ExecutionError> {
    let seconds =
        seconds.ok_or_else(|| ExecutionError::function_error(function, "unreadable"))?;
    Ok(CowVal::owned(CelDouble::from(seconds)))
}

fn matches<'b, 'v>(
    operands: Vec<CowVal<'b, 'v>>,
) -> Result<CowVal<'b, 'v>, ExecutionError> {
    let found = PATTERNS.with_borrow(|known| {
        let (pattern, text) = (known.get(text(&operands, 1)?)?, text(&operands, 0)?);
        // At worst, each byte is tried at every place in the pattern that the text before
        // it can reach.
        meter::spend(text.len().saturating_mul(pattern.places.min(text.len())) / 16)
            .then(|| pattern.regex.is_match(text))
    });
    Ok(CowVal::owned(CelBool::from(found.ok_or_else(meter::spent)?)))
}
