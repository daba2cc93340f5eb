//! Bounds the work of one object's expressions.
//!
//! The interpreter has no cost limit, so each operand is wrapped in a call that pays for its size before
//! it is used, and each loop pays for all its turns before the first. Once the steps are spent, every such
//! call fails. A step is about one value, or 16 bytes of text.

use std::cell::Cell;

use cel::common::ast::{CallExpr, EntryExpr, Expr, IdedExpr, LiteralValue, operators};
use cel::common::types::{CelInt, CelList, DYN_TYPE, INT_TYPE};
use cel::common::value::{BuiltinRef, CowVal, Val};
use cel::{DeclarationError, Env, ExecutionError};

use crate::config::WITH_LITERALS;

const USE: &str = "@use";
const LOOP: &str = "@loop";
const LOOK: &str = "@look";

/// What compiling a regular expression costs, which `matches` does at every call.
const REGEX_STEPS: usize = 2000;

thread_local! {
    /// The interpreter's functions can hold no state. `None` once the steps have run out.
    static LEFT: Cell<Option<usize>> = const { Cell::new(None) };
}

pub fn start(steps: usize) {
    LEFT.set(Some(steps));
}

/// Returns whether there were enough.
pub fn spend(steps: usize) -> bool {
    let left = LEFT.get().and_then(|left| left.checked_sub(steps));
    LEFT.set(left);
    left.is_some()
}

pub fn declare(env: &mut Env) -> Result<(), DeclarationError> {
    env.add_overload(USE, USE, vec![DYN_TYPE, INT_TYPE], |operands| pay(operands, false))?;
    // Looking into a plain value borrows from it, but looking into an optional copies what is found.
    env.add_overload(LOOK, LOOK, vec![DYN_TYPE, INT_TYPE], |mut operands| {
        if operands.first().is_some_and(|value| matches!(value.as_builtin(), BuiltinRef::Optional(_))) {
            return pay(operands, false);
        }
        operands.truncate(1);
        operands.pop().ok_or_else(spent)
    })?;
    env.add_overload(LOOP, LOOP, vec![DYN_TYPE, INT_TYPE], |operands| pay(operands, true))
}

fn spent() -> ExecutionError {
    ExecutionError::function_error(USE, "out of steps")
}

fn pay<'b, 'v>(mut operands: Vec<CowVal<'b, 'v>>, is_loop: bool) -> Result<CowVal<'b, 'v>, ExecutionError> {
    let price = operands.pop().and_then(|price| Some(*price.downcast_ref::<CelInt>()?.inner() as usize));
    let (value, price) = operands.pop().zip(price).ok_or_else(spent)?;
    let turns = match value.as_builtin() {
        BuiltinRef::List(list) if is_loop => list.inner().len(),
        BuiltinRef::Map(map) if is_loop => map.inner().len(),
        _ => 0,
    };
    if !(spend(turns.saturating_mul(price)) && weigh(&*value, if is_loop { 1 } else { price })) {
        return Err(spent());
    }
    // A map's keys come in a random order, which would make series flap.
    if let (BuiltinRef::Map(map), true) = (value.as_builtin(), is_loop) {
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
            BuiltinRef::String(text) => spend(text.inner().len().saturating_mul(price) / 16),
            BuiltinRef::Bytes(bytes) => spend(bytes.inner().len().saturating_mul(price) / 16),
            BuiltinRef::List(list) => list.inner().iter().all(|item| weigh(&**item, price)),
            BuiltinRef::Map(map) => {
                map.inner().iter().all(|(key, item)| weigh(key.inner(), price) && weigh(&**item, price))
            }
            BuiltinRef::Optional(optional) => optional.inner().is_none_or(|inner| weigh(inner, price)),
            _ => true,
        }
}

/// Makes a whole expression pay, and returns the steps that it takes whatever the object.
pub fn install(tree: &mut IdedExpr) -> usize {
    operand(tree, 1)
}

fn wrap(tree: &mut IdedExpr, function: &str, price: usize) {
    let price = IdedExpr { id: 0, expr: Expr::Literal(LiteralValue::Int((price as i64).into())) };
    tree.expr = Expr::Call(CallExpr {
        func_name: function.into(),
        target: None,
        args: vec![std::mem::take(tree), price],
    });
}

fn operand(tree: &mut IdedExpr, price: usize) -> usize {
    let steps = within(tree);
    // A library's name, as in `math.abs(x)`, is no value.
    let is_library = matches!(&tree.expr, Expr::Ident(name) if name == "math" || name == "optional");
    if !is_library && !matches!(tree.expr, Expr::Literal(_)) {
        wrap(tree, USE, price);
    }
    steps
}

/// The operand of `a.b` or `a[b]`.
fn container(tree: &mut IdedExpr) -> usize {
    let steps = within(tree);
    match &tree.expr {
        // A chain of fields pays at its start, and the object holds no optional.
        Expr::Select(_) => {}
        Expr::Ident(name) if name == "self" => {}
        _ => wrap(tree, LOOK, 1),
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
    let own = 1 + literal_length(tree) / 16;
    own + match &mut tree.expr {
        Expr::Select(select) => container(&mut select.operand),
        Expr::List(list) => list.elements.iter_mut().map(|element| operand(element, 1)).sum(),
        Expr::Map(map) => (map.entries.iter_mut())
            .map(|entry| match &mut entry.expr {
                EntryExpr::MapEntry(entry) => operand(&mut entry.key, 1) + operand(&mut entry.value, 1),
                EntryExpr::StructField(_) => 0,
            })
            .sum(),
        Expr::Comprehension(each) => {
            let (range, turn) =
                (within(&mut each.iter_range), within(&mut each.loop_cond) + within(&mut each.loop_step));
            wrap(&mut each.iter_range, LOOP, turn);
            // `optMap` names a value by a loop of no turns, so its work is all in the other two parts.
            let binds = each.accu_var != "@result";
            range + if binds { operand(&mut each.accu_init, 1) + operand(&mut each.result, 1) } else { 0 }
        }
        Expr::Call(call) => within_call(call),
        Expr::Ident(_) | Expr::Literal(_) | Expr::Struct(_) | Expr::Unspecified => 0,
    }
}

fn within_call(call: &mut CallExpr) -> usize {
    use operators::{CONDITIONAL, INDEX, LOGICAL_AND, LOGICAL_NOT, LOGICAL_OR, NOT_STRICTLY_FALSE};
    let name = call.func_name.as_str();
    // A loop's accumulator must keep its shape, or the interpreter copies it at every turn.
    let accumulates = matches!(call.args.first().map(|first| &first.expr), Some(Expr::Ident(name)) if name.starts_with('@'));
    let copies_nothing = accumulates
        || [CONDITIONAL, LOGICAL_AND, LOGICAL_OR, LOGICAL_NOT, NOT_STRICTLY_FALSE].contains(&name);
    let price = match name {
        "sort" => 8,
        _ if WITH_LITERALS.contains(&name) => 1 + call.args.iter().map(literal_length).sum::<usize>(),
        _ => 1,
    };
    let operands = call.target.as_deref_mut().into_iter().chain(&mut call.args).enumerate();
    let steps = operands.map(|(at, tree)| match (name, at) {
        (INDEX, 0) => container(tree),
        _ if copies_nothing => within(tree),
        _ => operand(tree, price),
    });
    steps.sum::<usize>() + if name == "matches" { REGEX_STEPS } else { 0 }
}
