//! Which parts of a variable a lowered expression reads. It may name more than is read,
//! never less.
//!
//! What is wanted of the result is handed down the tree. A node that passes values on, as
//! a lookup or a loop does, wants only as much of its operands; any other wants them
//! whole.

use std::collections::BTreeSet;

use cel::common::ast::{
    CallExpr, ComprehensionExpr, Expr, IdedExpr, LiteralValue, operators,
};

use super::lower::ACCUMULATOR;
use super::{accessors, numbers};
use crate::config;
use crate::object::Step;

/// Loops that follow each other can multiply the parts. Past this many, the whole value
/// is read.
const MAX_READS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Read {
    /// `None` for every element or entry.
    keys: Vec<Option<String>>,
    /// If not, a list or map there is needed, but nothing in it.
    whole: bool,
}

type Reads = BTreeSet<Read>;

impl Read {
    pub fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        let keys =
            self.keys.iter().map(|key| key.as_deref().map_or(Step::Any, Step::Field));
        keys.chain(self.whole.then_some(Step::All))
    }
}

pub fn of(tree: &mut IdedExpr, variable: &str) -> Vec<Read> {
    let mut walk = Walk { scopes: vec![(variable.into(), Reads::new())] };
    walk.node(tree, &itself(true));
    walk.scopes.into_iter().flat_map(|(_, reads)| reads).collect()
}

fn itself(whole: bool) -> Reads {
    [Read { keys: Vec::new(), whole }].into()
}

/// The same reads, from a value that has them at `keys`.
fn below(keys: &[Option<String>], reads: &Reads) -> Reads {
    reads
        .iter()
        .map(|read| Read { keys: [keys, &read.keys].concat(), whole: read.whole })
        .collect()
}

/// The same reads, from an element of the list that they start at.
fn within(reads: &Reads) -> Reads {
    reads
        .iter()
        .map(|read| Read {
            keys: read.keys.iter().skip(1).cloned().collect(),
            whole: read.whole,
        })
        .collect()
}

struct Walk {
    /// The variables in scope, the innermost last.
    scopes: Vec<(String, Reads)>,
}

impl Walk {
    fn node(&mut self, tree: &mut IdedExpr, wanted: &Reads) {
        let wanted = if wanted.len() > MAX_READS { &itself(true) } else { wanted };
        let wants = match &mut tree.expr {
            Expr::Ident(name) => {
                let scope =
                    self.scopes.iter_mut().rfind(|(variable, _)| variable == name);
                if let Some((_, reads)) = scope {
                    reads.extend(wanted.iter().cloned());
                }
                return;
            }
            Expr::Comprehension(each) => return self.comprehension(each, wanted),
            Expr::List(list) => vec![within(wanted); list.elements.len()],
            Expr::Call(call) => of_operands(call, wanted),
            _ => Vec::new(),
        };
        for (at, part) in config::Expr::parts(tree).into_iter().enumerate() {
            self.node(part, wants.get(at).unwrap_or(&itself(true)));
        }
    }

    fn comprehension(&mut self, each: &mut ComprehensionExpr, wanted: &Reads) {
        if each.accu_var == ACCUMULATOR {
            let reads = self.binding(&each.iter_var, &mut each.loop_step, wanted);
            self.node(&mut each.iter_range, &below(&[None], &reads));
        } else {
            let reads = self.binding(&each.accu_var, &mut each.result, wanted);
            self.node(&mut each.accu_init, &reads);
        }
    }

    /// What the body reads of a variable that is bound around it.
    fn binding(&mut self, variable: &str, body: &mut IdedExpr, wanted: &Reads) -> Reads {
        self.scopes.push((variable.into(), itself(false)));
        self.node(body, wanted);
        self.scopes.pop().unwrap_or_default().1
    }
}

/// What is wanted of a call's first operands.
fn of_operands(call: &CallExpr, wanted: &Reads) -> Vec<Reads> {
    let name = |key: &IdedExpr| match &key.expr {
        Expr::Literal(LiteralValue::String(name)) => Some(name.inner().to_string()),
        _ => None,
    };
    match (call.func_name.as_str(), call.args.get(1).map(|keys| &keys.expr)) {
        (function, Some(Expr::List(keys))) if accessors::ALL.contains(&function) => {
            let found = if function == accessors::HAS { &itself(false) } else { wanted };
            vec![below(&keys.elements.iter().map(name).collect::<Vec<_>>(), found)]
        }
        ("size", _) => vec![below(&[None], &itself(false))],
        ("hasValue", _) => vec![itself(false)],
        (operators::CONDITIONAL, _) => vec![itself(true), wanted.clone(), wanted.clone()],
        (operators::ADD | numbers::ADD | "of" | "or" | "orValue" | "value", _) => {
            vec![wanted.clone(); 2]
        }
        _ => Vec::new(),
    }
}
