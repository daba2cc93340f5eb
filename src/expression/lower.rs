//! Rewrites a checked expression into the one that is run.
//!
//! Plain CEL counts on a schema, and on errors that someone reads. Each rewrite gives a
//! value where it would give an error, or no sample, for an ordinary object.

use cel::common::ast::operators::{self, CONDITIONAL, INDEX, OPT_INDEX, OPT_SELECT};
use cel::common::ast::{
    CallExpr, ComprehensionExpr, Expr, IdedExpr, ListExpr, LiteralValue,
};

use super::accessors::{GET, GET_OF_ELEMENT, HAS, TRY};
use super::{lists, number, numbers, quantities, search};
use crate::config;

/// The variable in which the standard macros gather their result.
pub const ACCUMULATOR: &str = "@result";

const ARITHMETIC: [&str; 4] =
    [numbers::ADD, numbers::SUBTRACT, numbers::MULTIPLY, operators::DIVIDE];
const ROUNDING: [&str; 4] = ["ceil", "floor", "round", "trunc"];

pub fn node(expr: Expr) -> IdedExpr {
    IdedExpr { id: 0, expr }
}

pub fn call(function: &str, args: Vec<IdedExpr>) -> IdedExpr {
    node(Expr::Call(CallExpr { func_name: function.into(), target: None, args }))
}

fn text(text: String) -> IdedExpr {
    node(Expr::Literal(LiteralValue::String(text.into())))
}

/// `elements` are the variables of the loops around the tree.
pub fn lower(tree: &mut IdedExpr, elements: &mut Vec<String>) {
    chain(tree, elements);
    let own = match &tree.expr {
        Expr::Comprehension(each) if each.accu_var == ACCUMULATOR => {
            Some(each.iter_var.clone())
        }
        // What `optMap` names inside a loop may be part of the element.
        Expr::Comprehension(each) if !elements.is_empty() => Some(each.accu_var.clone()),
        _ => None,
    };
    let outer = elements.len();
    for (at, part) in config::Expr::parts(tree).into_iter().enumerate() {
        elements.extend(own.clone().filter(|_| at == 2));
        lower(part, elements);
    }
    elements.truncate(outer);
    if let Expr::Call(call) = &mut tree.expr {
        widen(call);
        soften(call);
        guard_comparison(call);
        let name = call.func_name.as_str();
        if lists::METHODS.contains(&name)
            || search::METHODS.contains(&name) && call.args.len() == 2
        {
            call.func_name.insert(0, '@');
            call.args.extend(call.target.take().map(|list| *list));
        }
        if let Some(better) = presence(call).or_else(|| lazy_fallback(call)) {
            *tree = better;
        }
    }
}

fn mentions(tree: &mut IdedExpr, wanted: &impl Fn(&String) -> bool) -> bool {
    matches!(&tree.expr, Expr::Ident(name) if wanted(name))
        || config::Expr::parts(tree).into_iter().any(|part| mentions(part, wanted))
}

/// Makes a chain of fields and indexes one lookup. So `has(self.a.b)` is false without
/// `a`, where plain CEL fails, and a fallback would miss just the object that no
/// controller has touched.
fn chain(tree: &mut IdedExpr, elements: &[String]) {
    let tests = matches!(&tree.expr, Expr::Select(select) if select.test);
    let (mut start, mut keys, mut optional) = (std::mem::take(tree), Vec::new(), false);
    loop {
        let (container, key) = match start.expr {
            Expr::Select(select) if !select.test || keys.is_empty() => {
                (*select.operand, text(unescape(&select.field)))
            }
            Expr::Call(mut call)
                if [INDEX, OPT_INDEX, OPT_SELECT].contains(&call.func_name.as_str()) =>
            {
                optional |= call.func_name != INDEX;
                let key = match call.args.pop().unwrap_or_default() {
                    IdedExpr {
                        expr: Expr::Literal(LiteralValue::String(name)), ..
                    } if call.func_name == OPT_SELECT => text(unescape(name.inner())),
                    key => key,
                };
                (call.args.pop().unwrap_or_default(), key)
            }
            _ => break,
        };
        start = container;
        keys.insert(0, key);
    }
    if keys.is_empty() {
        *tree = start;
        return;
    }
    let written = text(written(&start, &keys));
    let mut args = vec![start, node(Expr::List(ListExpr::new(keys))), written];
    let function = match () {
        () if tests => HAS,
        () if optional => TRY,
        () if args
            .iter_mut()
            .any(|part| mentions(part, &|name| elements.contains(name))) =>
        {
            GET_OF_ELEMENT
        }
        () => GET,
    };
    *tree = call(function, args);
}

/// A field's name, from the way that Kubernetes lets one write it after a dot.
fn unescape(name: &str) -> String {
    const ESCAPES: [(&str, &str); 4] = [
        ("__dash__", "-"),
        ("__dot__", "."),
        ("__slash__", "/"),
        ("__underscores__", "__"),
    ];
    let word = name.strip_prefix("__").and_then(|rest| rest.strip_suffix("__"));
    if let Some(word) = word.filter(|word| config::RESERVED.contains(word)) {
        return word.into();
    }
    ESCAPES.iter().fold(name.into(), |name, (escape, text)| name.replace(escape, text))
}

/// Two quantities are texts, and would be compared by their letters without a word.
fn guard_comparison(test: &mut CallExpr) {
    let is_ordering = quantities::ORDERINGS.contains(&test.func_name.as_str());
    let may_be_quantity = |operand: &IdedExpr| match &operand.expr {
        Expr::Literal(LiteralValue::String(text)) if is_ordering => {
            quantities::holds_a_number(text.inner())
        }
        Expr::Literal(LiteralValue::String(text)) => {
            number::quantity(text.inner()).is_some()
        }
        Expr::Literal(LiteralValue::Int(_) | LiteralValue::Double(_)) => !is_ordering,
        Expr::Literal(_) => false,
        _ => !is_ordering || !is_double(operand),
    };
    let compares = is_ordering
        || [operators::EQUALS, operators::NOT_EQUALS].contains(&test.func_name.as_str());
    if compares && test.args.iter().all(may_be_quantity) {
        let operator = std::mem::replace(&mut test.func_name, quantities::COMPARE.into());
        test.args.push(text(operator));
    }
}

fn written(start: &IdedExpr, keys: &[IdedExpr]) -> String {
    let key = |key: &IdedExpr| match &key.expr {
        Expr::Literal(LiteralValue::String(name))
            if name.inner().chars().all(char::is_alphanumeric) =>
        {
            format!(".{}", name.inner())
        }
        Expr::Literal(LiteralValue::String(name)) => format!("[{:?}]", name.inner()),
        Expr::Literal(LiteralValue::Int(at)) => format!("[{}]", at.inner()),
        _ => "[…]".into(),
    };
    let start = if let Expr::Ident(name) = &start.expr { name } else { "…" };
    keys.iter().map(key).fold(start.into(), |all, key| all + &key)
}

/// Where a chain may be absent, so may the field that gives one of its keys.
fn soften(lookup: &mut CallExpr) {
    if let (HAS | TRY, [_, IdedExpr { expr: Expr::List(keys), .. }, _]) =
        (&*lookup.func_name, &mut *lookup.args)
    {
        for key in &mut keys.elements {
            if let Expr::Call(key) = &mut key.expr
                && [GET, GET_OF_ELEMENT].contains(&key.func_name.as_str())
            {
                key.func_name = TRY.into();
                soften(key);
            }
        }
    }
}

/// A null field is absent, so `self.a == null` asks whether it is.
fn presence(test: &mut CallExpr) -> Option<IdedExpr> {
    let equal = [operators::NOT_EQUALS, operators::EQUALS]
        .iter()
        .position(|name| *name == test.func_name)?
        == 1;
    let null = test
        .args
        .iter()
        .position(|operand| matches!(operand.expr, Expr::Literal(LiteralValue::Null)))?;
    let Expr::Call(lookup) = &mut test.args.get_mut(1 - null.min(1))?.expr else {
        return None;
    };
    let looks = [GET, GET_OF_ELEMENT].contains(&lookup.func_name.as_str());
    lookup.func_name = looks.then_some(HAS)?.into();
    soften(lookup);
    let has = node(Expr::Call(std::mem::take(lookup)));
    Some(if equal { call(operators::LOGICAL_NOT, vec![has]) } else { has })
}

/// The interpreter evaluates the `b` of `a.orValue(b)` even if `a` has a value, and fails
/// if `b` is absent.
fn lazy_fallback(or: &mut CallExpr) -> Option<IdedExpr> {
    const FIRST: &str = "@first";
    if !["or", "orValue"].contains(&or.func_name.as_str())
        || !mentions(or.args.first_mut()?, &|_| true)
    {
        return None;
    }
    let first = || node(Expr::Ident(FIRST.into()));
    let method = |name: &str| {
        node(Expr::Call(CallExpr {
            func_name: name.into(),
            target: Some(Box::new(first())),
            args: Vec::new(),
        }))
    };
    let kept = if or.func_name == "or" { first() } else { method("value") };
    // A loop of no turns is CEL's one way to name a value.
    Some(node(Expr::Comprehension(Box::new(ComprehensionExpr {
        iter_range: node(Expr::List(ListExpr::new(Vec::new()))),
        iter_var: "#unused".into(),
        iter_var2: None,
        accu_var: FIRST.into(),
        accu_init: *or.target.take()?,
        loop_cond: node(Expr::Literal(LiteralValue::Boolean(false.into()))),
        loop_step: first(),
        result: call(CONDITIONAL, vec![method("hasValue"), kept, or.args.pop()?]),
    }))))
}

/// JSON cannot tell 1 from 1.0, so `self.ratio * 100.0` would fail just when the ratio is
/// whole.
fn widen(operation: &mut CallExpr) {
    let name = operation.func_name.as_str();
    if ROUNDING.contains(&name)
        || (name == operators::DIVIDE && operation.args.iter().any(is_double))
    {
        for operand in operation.args.iter_mut().filter(|operand| !is_double(operand)) {
            *operand = call("double", vec![std::mem::take(operand)]);
        }
    }
    let gathers = matches!(operation.args.first(), Some(IdedExpr { expr: Expr::Ident(name), .. }) if name == ACCUMULATOR);
    match (name, &mut operation.target) {
        ("sort", Some(list)) => {
            let sortable = call(quantities::SORTABLE, vec![std::mem::take(list)]);
            **list = call(numbers::ALIKE, vec![sortable]);
        }
        (operators::ADD, _) if !gathers => operation.func_name = numbers::ADD.into(),
        (operators::SUBSTRACT, _) => operation.func_name = numbers::SUBTRACT.into(),
        (operators::MULTIPLY, _) => operation.func_name = numbers::MULTIPLY.into(),
        _ => {}
    }
}

fn is_double(tree: &IdedExpr) -> bool {
    match &tree.expr {
        Expr::Literal(literal) => matches!(literal, LiteralValue::Double(_)),
        Expr::Call(call) => match call.func_name.as_str() {
            "double" | "timestamp" | "duration" | "sqrt" | "quantity"
            | "asApproximateFloat" => true,
            name if ARITHMETIC.contains(&name)
                || [operators::NEGATE, "abs"].contains(&name) =>
            {
                call.args.iter().any(is_double)
            }
            name => ROUNDING.contains(&name),
        },
        _ => false,
    }
}
