//! `sum`, `min`, `max` and `distinct`, each in time that is linear in the list.

use std::cmp::Ordering;
use std::collections::HashSet;

use cel::common::types::{CelInt, CelList, CelString, DYN_TYPE};
use cel::common::value::{BuiltinRef, CowVal, Val};
use cel::{DeclarationError, Env, ExecutionError};

use super::accessors::GET;
use super::numbers::{as_double, failure};
use super::{numbers, quantities};

/// Each is rewritten to a function of its name with `@` before it.
pub const METHODS: [&str; 4] = ["sum", "min", "max", "distinct"];

type Outcome<'b, 'v> = Result<CowVal<'b, 'v>, ExecutionError>;

pub fn declare(env: &mut Env) -> Result<(), DeclarationError> {
    env.add_overload("@sum", "@sum", vec![DYN_TYPE], |operands| sum(&operands))?;
    env.add_overload("@min", "@min", vec![DYN_TYPE], |operands| {
        extreme(&operands, Ordering::Less)
    })?;
    env.add_overload("@max", "@max", vec![DYN_TYPE], |operands| {
        extreme(&operands, Ordering::Greater)
    })?;
    env.add_overload("@distinct", "@distinct", vec![DYN_TYPE], |operands| {
        distinct(&operands)
    })
}

fn items<'o, 'v>(
    operands: &'o [CowVal<'_, 'v>],
) -> Result<&'o [Box<dyn Val + 'v>], ExecutionError> {
    match operands.first().map(|list| list.as_builtin()) {
        Some(BuiltinRef::List(list)) => Ok(list.inner()),
        _ => Err(failure(
            "this needs a list; for a map's values, write `m.map(key, m[key])`",
        )),
    }
}

fn sum<'b, 'v>(operands: &[CowVal<'_, 'v>]) -> Outcome<'b, 'v> {
    let mut sum = CowVal::owned(CelInt::from(0));
    for item in items(operands)? {
        if as_double(&**item).is_none() {
            return Err(failure(
                "`sum` needs numbers; for quantities, write `.map(x, quantity(x)).sum()`",
            ));
        }
        sum = numbers::apply(numbers::ADD, &[sum, CowVal::Borrowed(&**item)])?;
    }
    Ok(CowVal::Owned(sum.into_owned()))
}

/// That of an empty list is absent, as its first element is.
fn extreme<'b, 'v>(operands: &[CowVal<'_, 'v>], wanted: Ordering) -> Outcome<'b, 'v> {
    let absent =
        || ExecutionError::function_error(GET, "min() or max(), since the list is empty");
    let (mut best, rest) = items(operands)?.split_first().ok_or_else(absent)?;
    for item in rest {
        if quantities::order(&**item, &**best)? == wanted {
            best = item;
        }
    }
    Ok(CowVal::Owned(best.clone_as_boxed()))
}

/// Keeps the first of equal elements.
fn distinct<'b, 'v>(operands: &[CowVal<'_, 'v>]) -> Outcome<'b, 'v> {
    let mut seen = HashSet::new();
    let mut kept = Vec::new();
    for item in items(operands)? {
        if seen.insert(identity(&**item)) {
            kept.push(item.clone_as_boxed());
        }
    }
    Ok(CowVal::owned(CelList::from(kept)))
}

/// A text that equal values have in common, and no others.
fn identity(value: &dyn Val) -> String {
    match value.as_builtin() {
        BuiltinRef::List(list) => {
            format!(
                "[{}]",
                list.inner()
                    .iter()
                    .map(|it| identity(&**it))
                    .collect::<Vec<_>>()
                    .join(",")
            )
        }
        BuiltinRef::Map(map) => {
            let entry =
                |(key, value): (_, _)| format!("{}:{}", identity(key), identity(value));
            let mut entries: Vec<String> =
                map.inner().iter().map(|(key, it)| entry((key.inner(), &**it))).collect();
            entries.sort();
            format!("{{{}}}", entries.join(","))
        }
        _ => match (
            value.downcast_ref::<CelInt>(),
            value.downcast_ref::<CelString>(),
            as_double(value),
        ) {
            (Some(whole), ..) => whole.inner().to_string(),
            (_, Some(text), _) => format!("{}'{}", text.inner().len(), text.inner()),
            (.., Some(number)) => number.to_string(),
            _ => format!("{value:?}"),
        },
    }
}
