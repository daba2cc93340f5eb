//! CEL expressions, parsed and checked at load.
//!
//! Only functions whose cost follows from the size of their operands may be called, so that the work on
//! any object can be bounded.

use std::sync::Arc;

use cel::common::ast::{CallExpr, EntryExpr, Expr as Node, IdedExpr, LiteralValue, SelectExpr, operators};

use super::schema::nearest;

const MAX_LENGTH: usize = 4096;
const MAX_DEPTH: usize = 64;

const FUNCTIONS: &str = "size contains startsWith endsWith charAt lowerAscii upperAscii substring trim \
    int uint double string bool bytes dyn type timestamp duration flatten slice reverse sort \
    hasValue value or orValue of ofNonZeroValue none abs ceil floor round trunc sign sqrt";

/// These cost the product of their operands, so all but the first must be written out.
pub const WITH_LITERALS: [&str; 6] = ["matches", "indexOf", "lastIndexOf", "replace", "split", "join"];

/// Names of types and libraries.
const BUILT_IN: &str = "bool bytes double int list map null_type string type uint math optional";

#[derive(Clone, Debug)]
pub struct Expr {
    pub text: String,
    pub tree: Arc<IdedExpr>,
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Expr {
    pub(super) fn parse(text: &str, variables: &[&str]) -> Result<Self, String> {
        if text.len() > MAX_LENGTH {
            return Err(format!(
                "the expression is longer than {MAX_LENGTH} bytes; split it over several metrics"
            ));
        }
        let parsed =
            std::panic::catch_unwind(|| cel::Env::stdlib().with_optional_support(true).parser().parse(text));
        let mut tree = parsed.map_err(|_| "the expression cannot be parsed")?.map_err(|errors| {
            let Some(error) = errors.errors.first() else { return errors.to_string() };
            let what = error.msg.split(" expecting").next().unwrap_or_default();
            format!("the expression is wrong at its line {}, column {}: {what}", error.pos.0, error.pos.1)
        })?;
        check(&mut tree, &mut variables.iter().map(ToString::to_string).collect(), 0)?;
        Ok(Self { text: text.trim().into(), tree: Arc::new(tree) })
    }
}

fn check(tree: &mut IdedExpr, variables: &mut Vec<String>, depth: usize) -> Result<(), String> {
    if depth > MAX_DEPTH {
        return Err(format!("the expression is nested more than {MAX_DEPTH} levels deep"));
    }
    let outer = variables.len();
    let children: Vec<&mut IdedExpr> = match &mut tree.expr {
        Node::Ident(name) if !variables.contains(name) && !BUILT_IN.split(' ').any(|known| known == name) => {
            return Err(format!("unknown variable `{name}`; the object is `self`, as in `self.{name}`"));
        }
        Node::Ident(_) | Node::Literal(_) => Vec::new(),
        Node::Select(select) => vec![&mut select.operand],
        Node::List(list) => list.elements.iter_mut().collect(),
        Node::Map(map) => (map.entries.iter_mut())
            .flat_map(|entry| match &mut entry.expr {
                EntryExpr::MapEntry(entry) => vec![&mut entry.key, &mut entry.value],
                EntryExpr::StructField(_) => Vec::new(),
            })
            .collect(),
        Node::Call(call) => {
            let operands: Vec<&mut IdedExpr> =
                call.target.as_deref_mut().into_iter().chain(&mut call.args).collect();
            check_call(&call.func_name, &operands)?;
            operands
        }
        Node::Comprehension(each) => {
            check(&mut each.iter_range, variables, depth + 1)?;
            variables.extend([each.iter_var.clone(), each.accu_var.clone()]);
            vec![&mut each.accu_init, &mut each.loop_cond, &mut each.loop_step, &mut each.result]
        }
        Node::Struct(_) | Node::Unspecified => {
            return Err("an expression cannot build a message; use a map".into());
        }
    };
    children.into_iter().try_for_each(|child| check(child, variables, depth + 1))?;
    variables.truncate(outer);
    guard_presence(tree);
    Ok(())
}

/// Makes `has(self.a.b)` into `has(self.a) && has(self.a.b)`. In plain CEL it is an error without `a`, so a
/// fallback would miss just the object that no controller has touched.
fn guard_presence(tree: &mut IdedExpr) {
    let Node::Select(SelectExpr { operand, test: true, .. }) = &tree.expr else { return };
    let Node::Select(parent) = &operand.expr else { return };
    let mut chain = std::iter::successors(Some(&operand.expr), |node| match node {
        Node::Select(select) => Some(&select.operand.expr),
        _ => None,
    });
    // Only a plain chain of names is repeated: anything more would be evaluated twice.
    if chain.any(|node| matches!(node, Node::Ident(_))) {
        let mut guard =
            IdedExpr { id: tree.id, expr: Node::Select(SelectExpr { test: true, ..parent.clone() }) };
        guard_presence(&mut guard);
        let args = vec![guard, std::mem::take(tree)];
        tree.expr = Node::Call(CallExpr { func_name: operators::LOGICAL_AND.into(), target: None, args });
    }
}

fn check_call(name: &str, operands: &[&mut IdedExpr]) -> Result<(), String> {
    let known: Vec<&str> = FUNCTIONS.split(' ').chain(WITH_LITERALS).collect();
    if WITH_LITERALS.contains(&name)
        && !operands.iter().skip(1).all(|operand| matches!(operand.expr, Node::Literal(_)))
    {
        return Err(format!(
            "the arguments of `{name}` must be literals, so that no object can make it slow"
        ));
    }
    if let ("matches", Some(Node::Literal(LiteralValue::String(pattern)))) =
        (name, operands.last().map(|operand| &operand.expr))
        && let Err(error) = regex::Regex::new(pattern.inner())
    {
        // The lines before the last quote the pattern.
        let why = error.to_string();
        let why = why.lines().last().unwrap_or_default().trim_start_matches("error: ");
        return Err(format!("the pattern of `matches` is wrong: {why}"));
    }
    // Operators have names such as `_+_` and `@in`.
    if known.contains(&name) || name.contains(|c: char| !c.is_alphanumeric() && c != '_') {
        return Ok(());
    }
    let hint = nearest(name, &known).map(|known| format!("; did you mean `{known}`?"));
    Err(format!("unknown function `{name}`{}", hint.unwrap_or_default()))
}
