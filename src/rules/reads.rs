//! Which parts of a variable an expression reads. It may name more than is read, never less.

use cel::common::ast::{CallExpr, EntryExpr, Expr, IdedExpr, LiteralValue, operators};

use super::projection::Step;

/// Calls `read` with the way to each such part.
pub fn each<'a>(tree: &'a IdedExpr, variable: &str, read: &mut dyn FnMut(&[Step<'a>])) {
    // `has()` needs a field to be there, but nothing in it.
    let tests = matches!(&tree.expr, Expr::Select(select) if select.test);
    let (mut steps, mut root) = (if tests { vec![] } else { vec![Step::All] }, tree);
    let mut others: Vec<&IdedExpr> = Vec::new();
    loop {
        let (operand, step) = match &root.expr {
            Expr::Select(select) => (&*select.operand, Step::Field(&select.field)),
            Expr::Call(call) if let Some([operand, key]) = lookup(call) => match &key.expr {
                Expr::Literal(LiteralValue::String(field)) => (operand, Step::Field(field.inner())),
                _ => {
                    others.push(key);
                    (operand, Step::Any)
                }
            },
            _ => break,
        };
        steps.insert(0, step);
        root = operand;
    }
    match &root.expr {
        Expr::Ident(name) if name == variable => read(&steps),
        Expr::Call(call) => others.extend(call.target.as_deref().into_iter().chain(&call.args)),
        Expr::List(list) => others.extend(&list.elements),
        Expr::Map(map) => others.extend(map.entries.iter().flat_map(|entry| match &entry.expr {
            EntryExpr::MapEntry(entry) => vec![&entry.key, &entry.value],
            EntryExpr::StructField(field) => vec![&field.value],
        })),
        Expr::Comprehension(it) => {
            others.extend([&it.iter_range, &it.accu_init, &it.loop_cond, &it.loop_step, &it.result])
        }
        Expr::Ident(_) | Expr::Literal(_) | Expr::Select(_) | Expr::Struct(_) | Expr::Unspecified => {}
    }
    others.into_iter().for_each(|other| each(other, variable, read));
}

/// The operand and the key of `a[b]`, `a[?b]` or `a.?b`.
fn lookup(call: &CallExpr) -> Option<&[IdedExpr; 2]> {
    let looks_up =
        [operators::INDEX, operators::OPT_INDEX, operators::OPT_SELECT].contains(&&*call.func_name);
    call.args.as_array().filter(|_| looks_up)
}
