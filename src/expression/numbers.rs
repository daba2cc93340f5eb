//! Ints beside doubles. JSON cannot tell 1 from 1.0, so one field is now the one and now
//! the other.
//!
//! Division is not here: between two ints it rounds, so its result would depend on which
//! they happen to be.

use cel::common::types::{CelDouble, CelInt, CelList, DYN_TYPE};
use cel::common::value::{BuiltinRef, CowVal, Val};
use cel::{DeclarationError, Env, ExecutionError};

/// `+`, `-` and `*`, for an int and a double too.
pub const ADD: &str = "@+";
pub const SUBTRACT: &str = "@-";
pub const MULTIPLY: &str = "@*";
/// The name in the errors of our own functions, whose message holds nothing from the
/// object.
pub const OWN: &str = "@own";
/// A list whose ints are doubles, if any of its elements is one.
pub const ALIKE: &str = "@alike";

pub fn declare(env: &mut Env) -> Result<(), DeclarationError> {
    env.add_overload(ADD, ADD, vec![DYN_TYPE, DYN_TYPE], |operands| {
        apply(ADD, &operands)
    })?;
    env.add_overload(SUBTRACT, SUBTRACT, vec![DYN_TYPE, DYN_TYPE], |operands| {
        apply(SUBTRACT, &operands)
    })?;
    env.add_overload(MULTIPLY, MULTIPLY, vec![DYN_TYPE, DYN_TYPE], |operands| {
        apply(MULTIPLY, &operands)
    })?;
    env.add_overload(ALIKE, ALIKE, vec![DYN_TYPE], alike)
}

pub fn failure(why: impl ToString) -> ExecutionError {
    ExecutionError::function_error(OWN, why)
}

pub fn as_double(value: &dyn Val) -> Option<f64> {
    Some(*widened(value).as_ref().or(value.downcast_ref::<CelDouble>())?.inner())
}

fn is_double(value: &dyn Val) -> bool {
    value.downcast_ref::<CelDouble>().is_some()
}

fn widened(value: &dyn Val) -> Option<CelDouble> {
    Some(CelDouble::from(*value.downcast_ref::<CelInt>()?.inner() as f64))
}

pub fn apply<'b, 'v>(
    operator: &str,
    operands: &[CowVal<'_, 'v>],
) -> Result<CowVal<'b, 'v>, ExecutionError> {
    let [left, right] = operands else {
        return Err(ExecutionError::MissingArgumentOrTarget);
    };
    let [left, right] = [(left, right), (right, left)].map(|(own, other)| {
        widened(&**own)
            .filter(|_| is_double(&**other))
            .map_or(CowVal::Borrowed(&**own), CowVal::owned)
    });
    let result = match (operator, right.as_builtin()) {
        // The interpreter would append its keys to a list, in a random order.
        (_, BuiltinRef::Map(_)) => None,
        (ADD, _) => left.as_adder().map(|left| left.add(&*right)),
        (SUBTRACT, _) => left.as_subtractor().map(|left| left.sub(&*right)),
        _ => left.as_multiplier().map(|left| left.mul(&*right)),
    };
    match result {
        Some(Ok(result)) => Ok(CowVal::Owned(result.into_owned())),
        Some(Err(overflow @ ExecutionError::Overflow(..))) => Err(overflow),
        _ => {
            let (sign, left, right) =
                (&operator[1..], left.get_type().name(), right.get_type().name());
            Err(failure(format!("`{sign}` cannot take {left} and {right}")))
        }
    }
}

fn alike<'b, 'v>(
    mut operands: Vec<CowVal<'b, 'v>>,
) -> Result<CowVal<'b, 'v>, ExecutionError> {
    let list = operands.pop().ok_or(ExecutionError::MissingArgumentOrTarget)?;
    let items =
        if let BuiltinRef::List(list) = list.as_builtin() { list.inner() } else { &[] };
    if !items.iter().any(|item| is_double(&**item)) {
        return Ok(list);
    }
    let items = items.iter().map(|item| {
        widened(&**item).map_or_else(|| item.clone_as_boxed(), |n| Box::new(n))
    });
    Ok(CowVal::owned(CelList::from(items.collect::<Vec<_>>())))
}
