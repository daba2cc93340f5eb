//! CEL expressions, parsed and checked at load.
//!
//! Only functions whose cost follows from the size of their operands may be called, so that the work on
//! any object can be bounded.

use std::sync::Arc;

use cel::common::ast::{EntryExpr, Expr as Node, IdedExpr};

use super::schema::nearest;

const MAX_LENGTH: usize = 4096;
const MAX_DEPTH: usize = 64;

const FUNCTIONS: &str = "size contains startsWith endsWith charAt lowerAscii upperAscii substring trim \
    int uint double string bool bytes dyn type timestamp duration flatten slice reverse sort \
    getFullYear getMonth getDate getDayOfMonth getDayOfWeek getDayOfYear getHours getMinutes getSeconds \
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
        let tree = parsed.map_err(|_| "the expression cannot be parsed")?.map_err(|errors| {
            let Some(error) = errors.errors.first() else { return errors.to_string() };
            let what = error.msg.split(" expecting").next().unwrap_or_default();
            format!("the expression is wrong at its line {}, column {}: {what}", error.pos.0, error.pos.1)
        })?;
        check(&tree, &mut variables.to_vec(), 0)?;
        Ok(Self { text: text.trim().into(), tree: Arc::new(tree) })
    }
}

fn check<'a>(tree: &'a IdedExpr, variables: &mut Vec<&'a str>, depth: usize) -> Result<(), String> {
    if depth > MAX_DEPTH {
        return Err(format!("the expression is nested more than {MAX_DEPTH} levels deep"));
    }
    let outer = variables.len();
    let children: Vec<&IdedExpr> = match &tree.expr {
        Node::Ident(name)
            if !variables.contains(&name.as_str()) && !BUILT_IN.split(' ').any(|known| known == name) =>
        {
            return Err(format!("unknown variable `{name}`; the object is `self`, as in `self.{name}`"));
        }
        Node::Ident(_) | Node::Literal(_) => Vec::new(),
        Node::Select(select) => vec![&select.operand],
        Node::List(list) => list.elements.iter().collect(),
        Node::Map(map) => (map.entries.iter())
            .filter_map(|entry| {
                if let EntryExpr::MapEntry(entry) = &entry.expr {
                    Some([&entry.key, &entry.value])
                } else {
                    None
                }
            })
            .flatten()
            .collect(),
        Node::Call(call) => {
            let operands: Vec<&IdedExpr> = call.target.as_deref().into_iter().chain(&call.args).collect();
            check_call(&call.func_name, &operands)?;
            operands
        }
        Node::Comprehension(each) => {
            check(&each.iter_range, variables, depth + 1)?;
            variables.extend([each.iter_var.as_str(), &each.accu_var]);
            vec![&each.accu_init, &each.loop_cond, &each.loop_step, &each.result]
        }
        Node::Struct(_) | Node::Unspecified => {
            return Err("an expression cannot build a message; use a map".into());
        }
    };
    children.into_iter().try_for_each(|child| check(child, variables, depth + 1))?;
    variables.truncate(outer);
    Ok(())
}

fn check_call(name: &str, operands: &[&IdedExpr]) -> Result<(), String> {
    let known: Vec<&str> = FUNCTIONS.split(' ').chain(WITH_LITERALS).collect();
    if WITH_LITERALS.contains(&name)
        && !operands.iter().skip(1).all(|operand| matches!(operand.expr, Node::Literal(_)))
    {
        return Err(format!(
            "the arguments of `{name}` must be literals, so that no object can make it slow"
        ));
    }
    // Operators have names such as `_+_` and `@in`.
    if known.contains(&name) || name.contains(|c: char| !c.is_alphanumeric() && c != '_') {
        return Ok(());
    }
    let hint = nearest(name, &known).map(|known| format!("; did you mean `{known}`?"));
    Err(format!("unknown function `{name}`{}", hint.unwrap_or_default()))
}
