//! Which parts of a variable a lowered expression reads. It may name more than is read, never less.

use cel::common::ast::{Expr, IdedExpr, LiteralValue};

use super::lookup;
use crate::config;
use crate::rules::projection::Step;

#[derive(Clone, Debug)]
pub struct Read {
    /// `None` for a key that is no field's name, or is known only from the object.
    keys: Vec<Option<String>>,
    /// `has()` needs a field to be there, but nothing in it.
    whole: bool,
}

impl Read {
    pub fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        let keys = self.keys.iter().map(|key| key.as_deref().map_or(Step::Any, Step::Field));
        keys.chain(self.whole.then_some(Step::All))
    }
}

pub fn gather(tree: &mut IdedExpr, variable: &str, found: &mut Vec<Read>) {
    let is_variable = |tree: &IdedExpr| matches!(&tree.expr, Expr::Ident(name) if name == variable);
    let name = |key: &IdedExpr| match &key.expr {
        Expr::Literal(LiteralValue::String(name)) => Some(name.inner().to_string()),
        _ => None,
    };
    let mut settled = 0;
    if is_variable(tree) {
        found.push(Read { keys: Vec::new(), whole: true });
    } else if let Expr::Call(call) = &tree.expr
        && let [start, IdedExpr { expr: Expr::List(keys), .. }, _] = call.args.as_slice()
        && lookup::ALL.contains(&call.func_name.as_str())
        && is_variable(start)
    {
        found.push(Read {
            keys: keys.elements.iter().map(name).collect(),
            whole: call.func_name != lookup::HAS,
        });
        settled = 1;
    }
    config::Expr::parts(tree).into_iter().skip(settled).for_each(|part| gather(part, variable, found));
}
