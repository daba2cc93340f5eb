//! Finds a failure that an absent field hides.
//!
//! Where both sides of `||` or `&&` fail, the interpreter tells of only one. If that is
//! an absent field, which is no error, a type error on the other side would never be
//! seen.

use cel::common::ast::operators::{CONDITIONAL, LOGICAL_AND, LOGICAL_OR};
use cel::common::ast::{Expr, IdedExpr};
use cel::{Context, ExecutionError};

use super::accessors::GET;
use crate::config;

pub fn is_absence(error: &ExecutionError) -> bool {
    matches!(error, ExecutionError::FunctionError { function, .. } if function == GET)
}

fn is_logical(name: &str) -> bool {
    name == LOGICAL_OR || name == LOGICAL_AND
}

/// Whether the tree has either operator outside of a loop.
pub fn is_possible(tree: &mut IdedExpr) -> bool {
    match &tree.expr {
        Expr::Call(call) if is_logical(&call.func_name) => true,
        Expr::Call(_) => config::Expr::parts(tree).into_iter().any(is_possible),
        _ => false,
    }
}

/// Runs the operands of a tree that has proved absent, as far as the interpreter did.
pub fn failure(tree: &IdedExpr, context: &Context) -> Option<ExecutionError> {
    let Expr::Call(call) = &tree.expr else { return None };
    if call.func_name == GET {
        return None;
    }
    for (at, operand) in call.target.as_deref().into_iter().chain(&call.args).enumerate()
    {
        match context.resolve(operand) {
            Err(error) if is_absence(&error) => {
                let found = failure(operand, context);
                if found.is_some() || !is_logical(&call.func_name) {
                    return found;
                }
            }
            // The name before the dot in `math.abs(x)`.
            Err(ExecutionError::UndeclaredReference(_)) => {}
            Err(error) => return Some(error),
            Ok(cel::Value::Bool(test)) if at == 0 && call.func_name == CONDITIONAL => {
                return failure(call.args.get(if test { 1 } else { 2 })?, context);
            }
            Ok(_) => {}
        }
    }
    None
}
