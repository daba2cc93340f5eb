//! The macros `optMap` and `optFlatMap`, which the parser leaves as calls.

use cel::common::ast::{
    CallExpr, ComprehensionExpr, Expr as Node, IdedExpr, ListExpr, LiteralValue,
    operators,
};

use super::{Expr, MAX_DEPTH};

/// No expression can spell this variable.
const RECEIVER: &str = "@optional";

/// A tree that is too deep is refused later.
pub fn expand_all(tree: &mut IdedExpr, depth: usize) {
    for part in Expr::parts(tree).into_iter().filter(|_| depth < MAX_DEPTH) {
        expand_all(part, depth + 1);
    }
    expand(tree);
}

/// Makes `x.hasValue() ? optional.of(VALUE) : optional.none()` of `x.optMap(NAME, VALUE)`,
/// with `NAME` bound to `x.value()`. Anything else stays as it is.
fn expand(tree: &mut IdedExpr) {
    let Node::Call(CallExpr { func_name, target: Some(receiver), args }) = &mut tree.expr
    else {
        return;
    };
    let ("optMap" | "optFlatMap", [IdedExpr { expr: Node::Ident(name), .. }, value]) =
        (func_name.as_str(), args.as_mut_slice())
    else {
        return;
    };
    let content = call(Some(RECEIVER), "value", vec![]);
    let mut present = bind(name, content, std::mem::take(value));
    if func_name == "optMap" {
        present = call(Some("optional"), "of", vec![present]);
    }
    let test = call(Some(RECEIVER), "hasValue", vec![]);
    let absent = call(Some("optional"), "none", vec![]);
    let choice = call(None, operators::CONDITIONAL, vec![test, present, absent]);
    *tree = bind(RECEIVER, std::mem::take(receiver), choice);
}

fn node(expr: Node) -> IdedExpr {
    IdedExpr { id: 0, expr }
}

fn call(receiver: Option<&str>, function: &str, args: Vec<IdedExpr>) -> IdedExpr {
    let target = receiver.map(|name| Box::new(node(Node::Ident(name.into()))));
    node(Node::Call(CallExpr { func_name: function.into(), target, args }))
}

/// CEL names a value only as the accumulator of a loop, so this is one with no turns.
fn bind(name: &str, value: IdedExpr, within: IdedExpr) -> IdedExpr {
    node(Node::Comprehension(Box::new(ComprehensionExpr {
        accu_var: name.into(),
        accu_init: value,
        result: within,
        iter_var: "@nothing".into(),
        iter_var2: None,
        iter_range: node(Node::List(ListExpr::new(Vec::new()))),
        loop_cond: node(Node::Literal(LiteralValue::Boolean(false.into()))),
        loop_step: node(Node::Ident(name.into())),
    })))
}
