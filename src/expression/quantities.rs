//! Kubernetes' quantities, as doubles, and the comparisons that would take them for text.

use std::cmp::Ordering;

use cel::common::ast::operators::{
    EQUALS, GREATER, GREATER_EQUALS, LESS, LESS_EQUALS, NOT_EQUALS,
};
use cel::common::types::{CelBool, CelDouble, CelInt, CelString, DOUBLE_TYPE, DYN_TYPE};
use cel::common::value::{BuiltinRef, CowVal, Val};
use cel::{DeclarationError, Env, ExecutionError};

use super::number;
use super::numbers::{as_double, failure};

/// Takes two operands, and the name of the operator.
pub const COMPARE: &str = "@compare";
/// A list as it is, or an error if sorting it would take numbers for text.
pub const SORTABLE: &str = "@sortable";
pub const ORDERINGS: [&str; 4] = [LESS, LESS_EQUALS, GREATER, GREATER_EQUALS];

type Outcome<'b, 'v> = Result<CowVal<'b, 'v>, ExecutionError>;

pub fn declare(env: &mut Env) -> Result<(), DeclarationError> {
    env.add_overload(COMPARE, COMPARE, vec![DYN_TYPE, DYN_TYPE, DYN_TYPE], |operands| {
        compare(&operands)
    })?;
    env.add_overload(SORTABLE, SORTABLE, vec![DYN_TYPE], sortable)?;
    env.add_overload("quantity", "quantity", vec![DYN_TYPE], |operands| {
        Ok(CowVal::owned(CelDouble::from(amount(&operands, 0)?)))
    })?;
    env.add_overload("isQuantity", "isQuantity", vec![DYN_TYPE], |operands| {
        Ok(CowVal::owned(CelBool::from(amount(&operands, 0).is_ok())))
    })?;
    env.add_overload("sign", "sign", vec![DOUBLE_TYPE], |operands| {
        method("sign", &operands)
    })?;
    macro_rules! methods {
        ($arguments:expr, $($name:literal),*) => {
            $(env.add_member_overload($name, concat!("quantity.", $name), DOUBLE_TYPE, $arguments, |operands| {
                method($name, &operands)
            })?;)*
        };
    }
    methods!(vec![], "asApproximateFloat", "asInteger", "isInteger", "sign");
    methods!(vec![DYN_TYPE], "add", "sub", "compareTo", "isGreaterThan", "isLessThan");
    Ok(())
}

fn text(value: &dyn Val) -> Option<&str> {
    Some(value.downcast_ref::<CelString>()?.inner())
}

/// A field that holds a quantity may hold a plain number too.
fn amount(operands: &[CowVal], at: usize) -> Result<f64, ExecutionError> {
    let read = |value: &CowVal| {
        text(&**value).map_or_else(|| as_double(&**value), number::quantity)
    };
    operands
        .get(at)
        .and_then(read)
        .ok_or_else(|| failure("this is no quantity, such as `250m` or `2Gi`"))
}

fn method<'b, 'v>(name: &str, operands: &[CowVal]) -> Outcome<'b, 'v> {
    let own = amount(operands, 0)?;
    let other = if operands.len() > 1 { amount(operands, 1)? } else { 0.0 };
    let is_integer = (own as i64) as f64 == own;
    // A quantity has nine decimal places, so that 100m and 200m make 300m.
    let rounded =
        |value: f64| if value.abs() < 1e6 { (value * 1e9).round() / 1e9 } else { value };
    Ok(match name {
        "add" => CowVal::owned(CelDouble::from(rounded(own + other))),
        "sub" => CowVal::owned(CelDouble::from(rounded(own - other))),
        "sign" | "compareTo" => {
            CowVal::owned(CelInt::from(i64::from(own > other) - i64::from(own < other)))
        }
        "isGreaterThan" => CowVal::owned(CelBool::from(own > other)),
        "isLessThan" => CowVal::owned(CelBool::from(own < other)),
        "isInteger" => CowVal::owned(CelBool::from(is_integer)),
        "asInteger" if is_integer => CowVal::owned(CelInt::from(own as i64)),
        "asInteger" => {
            return Err(failure(
                "the quantity is no whole number; use `asApproximateFloat`",
            ));
        }
        _ => CowVal::owned(CelDouble::from(own)),
    })
}

/// Whether a text is a quantity that is more than digits, as `2Gi` is.
fn has_unit(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_alphabetic()) && number::quantity(text).is_some()
}

fn as_text() -> ExecutionError {
    failure(
        "two texts that are numbers would be compared letter by letter; put `quantity()` around each",
    )
}

/// Fails where two texts are numbers or quantities, and their letters are in another
/// order than they are.
pub fn order(left: &dyn Val, right: &dyn Val) -> Result<Ordering, ExecutionError> {
    let types = || {
        format!(
            "{} cannot be compared with {}",
            left.get_type().name(),
            right.get_type().name()
        )
    };
    let ordering = left
        .as_comparer()
        .and_then(|left| left.compare(right).ok())
        .ok_or_else(|| failure(types()))?;
    let amounts =
        text(left).and_then(number::quantity).zip(text(right).and_then(number::quantity));
    if amounts.is_some_and(|(left, right)| left.partial_cmp(&right) != Some(ordering)) {
        return Err(as_text());
    }
    let spans =
        text(left).and_then(number::duration).zip(text(right).and_then(number::duration));
    if amounts.is_none()
        && spans.is_some_and(|(left, right)| left.partial_cmp(&right) != Some(ordering))
    {
        return Err(failure(
            "two durations would be compared letter by letter; put `duration()` around each",
        ));
    }
    let others =
        text(left).zip(text(right)).filter(|_| amounts.is_none() && spans.is_none());
    if others
        .and_then(|(left, right)| by_numbers(left, right))
        .is_some_and(|it| it != ordering)
    {
        return Err(failure(
            "two texts with numbers in them would be compared letter by letter; compare the numbers, as in `int(x.split(\".\")[1])`",
        ));
    }
    Ok(ordering)
}

/// Whether a text starts as a number does, such as `85%`, `3/4` or `v1.10.2`. A time is in
/// order letter by letter.
pub fn holds_a_number(text: &str) -> bool {
    let digits = text.trim_start_matches(['v', 'V', '+', '-', '.']);
    digits.starts_with(|c: char| c.is_ascii_digit()) && number::exact_time(text).is_none()
}

/// The order of the first whole numbers in which two such texts differ.
fn by_numbers(left: &str, right: &str) -> Option<Ordering> {
    let shared =
        left.bytes().zip(right.bytes()).take_while(|(left, right)| left == right).count();
    let start = left.as_bytes()[..shared]
        .iter()
        .rposition(|it| !it.is_ascii_digit())
        .map_or(0, |at| at + 1);
    let read = |text: &str| {
        text.get(start..)?
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse::<u128>()
            .ok()
    };
    let ordering = read(left)?.cmp(&read(right)?);
    (ordering.is_ne() && holds_a_number(left) && holds_a_number(right))
        .then_some(ordering)
}

fn sortable<'b, 'v>(mut operands: Vec<CowVal<'b, 'v>>) -> Outcome<'b, 'v> {
    let list = operands.pop().ok_or(ExecutionError::MissingArgumentOrTarget)?;
    let items =
        if let BuiltinRef::List(list) = list.as_builtin() { list.inner() } else { &[] };
    let mut texts = Vec::from_iter(items.iter().filter_map(|item| {
        Some((text(&**item).filter(|it| holds_a_number(it))?, &**item))
    }));
    if texts.len() == items.len() {
        texts.sort_by_key(|(text, _)| *text);
        texts.windows(2).try_for_each(|pair| order(pair[0].1, pair[1].1).map(drop))?;
    }
    Ok(list)
}

fn is_equal(left: &dyn Val, right: &dyn Val) -> Result<bool, ExecutionError> {
    if let Some((left, right)) = text(left).zip(text(right))
        && left != right
        && (has_unit(left) || has_unit(right))
        && number::quantity(left) == number::quantity(right)
    {
        return Err(as_text());
    }
    let is_its_text = |text: Option<&str>, other| {
        text.and_then(number::quantity).is_some_and(|it| Some(it) == as_double(other))
    };
    if is_its_text(text(left), right) || is_its_text(text(right), left) {
        return Err(failure(
            "a text is never equal to a number; put `quantity()` around the text",
        ));
    }
    Ok(left.equals(right))
}

fn compare<'b, 'v>(operands: &[CowVal]) -> Outcome<'b, 'v> {
    let [left, right, operator] = operands else {
        return Err(ExecutionError::MissingArgumentOrTarget);
    };
    let (left, right) = (&**left, &**right);
    Ok(CowVal::owned(CelBool::from(match text(&**operator).unwrap_or_default() {
        EQUALS => is_equal(left, right)?,
        NOT_EQUALS => !is_equal(left, right)?,
        LESS => order(left, right)?.is_lt(),
        LESS_EQUALS => order(left, right)?.is_le(),
        GREATER => order(left, right)?.is_gt(),
        _ => order(left, right)?.is_ge(),
    })))
}
