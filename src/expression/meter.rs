//! Bounds the work of one object's expressions.
//!
//! The interpreter has no cost limit, so each operand is wrapped in a call that pays for
//! its size before it is used, and each loop pays for all its turns before the first.
//! Once the steps are spent, every such call fails. A step is about one value, or 16
//! bytes of text.

use std::cell::Cell;

use cel::common::ast::{Expr, IdedExpr, LiteralValue, operators};
use cel::common::types::{CelInt, CelList, DYN_TYPE, INT_TYPE};
use cel::common::value::{BuiltinRef, CowVal, Val};
use cel::{DeclarationError, Env, ExecutionError};

use super::accessors;
use super::lower::{ACCUMULATOR, call, node};
use crate::config;
use crate::config::WITH_LITERALS;

/// What is done with a value, each as the function that pays for that.
const USE: &str = "@use";
const LOOP: &str = "@loop";
const COUNT: &str = "@count";
const SEARCH: &str = "@search";

/// A hash table takes as much memory as several plain values, however few its entries.
pub const MAP_STEPS: usize = 6;

thread_local! {
    /// The interpreter's functions can hold no state. `None` once the steps have run out.
    static LEFT: Cell<Option<usize>> = const { Cell::new(None) };
}

pub fn start(steps: usize) {
    LEFT.set(Some(steps));
}

pub fn left() -> usize {
    LEFT.get().unwrap_or_default()
}

/// Returns whether there were enough.
pub fn spend(steps: usize) -> bool {
    let left = LEFT.get().and_then(|left| left.checked_sub(steps));
    LEFT.set(left);
    left.is_some()
}

/// A copy that has been paid for.
pub fn copy<'v>(value: &(dyn Val + 'v)) -> Result<Box<dyn Val + 'v>, ExecutionError> {
    weigh(value, 1).then(|| value.clone_as_boxed()).ok_or_else(spent)
}

pub fn declare(env: &mut Env) -> Result<(), DeclarationError> {
    env.add_overload(USE, USE, vec![DYN_TYPE, INT_TYPE], |operands| pay(USE, operands))?;
    env.add_overload(LOOP, LOOP, vec![DYN_TYPE, INT_TYPE], |operands| {
        pay(LOOP, operands)
    })?;
    env.add_overload(COUNT, COUNT, vec![DYN_TYPE, INT_TYPE], |operands| {
        pay(COUNT, operands)
    })?;
    env.add_overload(SEARCH, SEARCH, vec![DYN_TYPE, INT_TYPE], |operands| {
        pay(SEARCH, operands)
    })
}

pub fn spent() -> ExecutionError {
    ExecutionError::function_error(USE, "out of steps")
}

fn pay<'b, 'v>(
    purpose: &str,
    mut operands: Vec<CowVal<'b, 'v>>,
) -> Result<CowVal<'b, 'v>, ExecutionError> {
    let price = operands
        .pop()
        .and_then(|price| Some(*price.downcast_ref::<CelInt>()?.inner() as usize));
    let (value, price) = operands.pop().zip(price).ok_or_else(spent)?;
    let paid = match (purpose, value.as_builtin()) {
        (COUNT, BuiltinRef::List(_)) | (COUNT | SEARCH, BuiltinRef::Map(_)) => {
            spend(price)
        }
        (LOOP, BuiltinRef::List(list)) => {
            spend(list.inner().len().saturating_mul(price)) && weigh(&*value, 1)
        }
        (LOOP, BuiltinRef::Map(map)) => {
            spend(map.inner().len().saturating_mul(price)) && weigh(&*value, 1)
        }
        _ => weigh(&*value, price),
    };
    if !paid {
        return Err(spent());
    }
    // A map's keys come in a random order, which would make series flap.
    if let (LOOP, BuiltinRef::Map(map)) = (purpose, value.as_builtin()) {
        let mut keys: Vec<_> = map.inner().keys().collect();
        keys.sort();
        return Ok(CowVal::owned(CelList::from(
            keys.iter().map(|key| key.inner().clone_as_boxed()).collect::<Vec<_>>(),
        )));
    }
    Ok(value)
}

fn weigh(value: &dyn Val, price: usize) -> bool {
    spend(price)
        && match value.as_builtin() {
            BuiltinRef::String(text) => {
                spend(text.inner().len().saturating_mul(price) / 16)
            }
            BuiltinRef::Bytes(bytes) => {
                spend(bytes.inner().len().saturating_mul(price) / 16)
            }
            BuiltinRef::List(list) => {
                spend(price) && list.inner().iter().all(|item| weigh(&**item, price))
            }
            BuiltinRef::Map(map) => {
                spend(MAP_STEPS.saturating_mul(price))
                    && map.inner().iter().all(|(key, item)| {
                        weigh(key.inner(), price) && weigh(&**item, price)
                    })
            }
            BuiltinRef::Optional(optional) => {
                optional.inner().is_none_or(|inner| weigh(inner, price))
            }
            _ => true,
        }
}

/// Makes a whole lowered expression pay, and returns the steps that it takes whatever the
/// object.
pub fn install(tree: &mut IdedExpr) -> usize {
    // The result is copied twice on its way out.
    operand(tree, USE, 2)
}

fn operand(tree: &mut IdedExpr, purpose: &str, price: usize) -> usize {
    let steps = within(tree);
    if !matches!(tree.expr, Expr::Literal(_)) {
        let price = node(Expr::Literal(LiteralValue::Int((price as i64).into())));
        *tree = call(purpose, vec![std::mem::take(tree), price]);
    }
    steps
}

fn literal_length(tree: &IdedExpr) -> usize {
    match &tree.expr {
        Expr::Literal(LiteralValue::String(text)) => text.inner().len(),
        Expr::Literal(LiteralValue::Bytes(bytes)) => bytes.inner().len(),
        _ => 0,
    }
}

fn within(tree: &mut IdedExpr) -> usize {
    use operators::{
        CONDITIONAL, IN, LOGICAL_AND, LOGICAL_NOT, LOGICAL_OR, NOT_STRICTLY_FALSE,
    };
    let own = 1 + literal_length(tree) / 16;
    let (name, price) = match &mut tree.expr {
        Expr::Comprehension(each) if each.accu_var == ACCUMULATOR => {
            let turn = within(&mut each.loop_cond) + within(&mut each.loop_step);
            return own + operand(&mut each.iter_range, LOOP, turn);
        }
        // It may make a value of every byte.
        Expr::Call(call) if call.func_name == "split" => (String::new(), 64),
        Expr::Call(call) if WITH_LITERALS.contains(&call.func_name.as_str()) => {
            (String::new(), 1 + call.args.iter().map(literal_length).sum::<usize>())
        }
        Expr::Call(call) => (
            call.func_name.clone(),
            if ["sort", "@distinct"].contains(&&*call.func_name) { 8 } else { 1 },
        ),
        _ => (String::new(), 1),
    };
    let parts = config::Expr::parts(tree);
    // A loop's accumulator must keep its shape, or the interpreter copies it at every
    // turn.
    let accumulates = !name.is_empty()
        && parts.first().is_some_and(
            |first| matches!(&first.expr, Expr::Ident(name) if name == ACCUMULATOR),
        );
    let passes_on =
        [CONDITIONAL, LOGICAL_AND, LOGICAL_OR, LOGICAL_NOT, NOT_STRICTLY_FALSE];
    let copies_nothing = accumulates
        || passes_on.iter().chain(&accessors::ALL).any(|known| *known == name);
    let steps =
        parts.into_iter().enumerate().map(|(at, part)| match (name.as_str(), at) {
            _ if copies_nothing => within(part),
            ("size", _) => operand(part, COUNT, price),
            (IN, 1) => operand(part, SEARCH, price),
            _ => operand(part, USE, price),
        });
    own + steps.sum::<usize>()
}
