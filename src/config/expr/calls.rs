//! Which functions an expression may call, and how.
//!
//! Only those whose cost follows from the size of their operands are here, so that the
//! work on any object can be bounded. There is no schema to check types against, but a
//! call that can never be right is refused.

use cel::common::ast::{CallExpr, Expr as Node, IdedExpr, LiteralValue, operators};
use operators::{CONDITIONAL, EQUALS, INDEX, NOT_EQUALS, OPT_INDEX, OPT_SELECT};

use super::{Error, Pattern, Patterns};
use crate::config::hints;

/// The macros are among them for the messages' sake: one that is written rightly is no
/// call.
const FORMS: &str = "has(x.field) x.all(name,test) x.exists(name,test) x.exists_one(name,test) \
    x.filter(name,test) x.map(name,value) x.map(name,test,value) x.optMap(name,value) x.optFlatMap(name,value) \
    size(x) x.size() x.flatten() x.flatten(depth) x.slice(from,to) x.reverse() x.sort() \
    x.sum() x.min() x.max() x.distinct() fromJSON(x) \
    quantity(x) isQuantity(x) x.asApproximateFloat() x.asInteger() x.isInteger() x.sign() sign(x) \
    x.add(quantity) x.sub(quantity) x.compareTo(quantity) x.isGreaterThan(quantity) x.isLessThan(quantity) \
    x.contains(text) x.startsWith(text) x.endsWith(text) x.charAt(index) x.substring(from) x.substring(from,to) \
    x.trim() x.lowerAscii() x.upperAscii() x.matches(pattern) matches(x,pattern) \
    x.indexOf(text) x.indexOf(text,from) x.lastIndexOf(text) x.lastIndexOf(text,from) \
    x.replace(old,new) x.replace(old,new,count) x.split(text) x.split(text,count) x.join() x.join(text) \
    int(x) uint(x) double(x) string(x) bool(x) bytes(x) dyn(x) type(x) timestamp(x) duration(x) \
    x.hasValue() x.value() x.or(optional) x.orValue(value) \
    optional.of(x) optional.ofNonZeroValue(x) optional.none() \
    math.abs(x) math.ceil(x) math.floor(x) math.round(x) math.trunc(x) math.sign(x) math.sqrt(x)";

/// These cost the product of their operands, so all but the first must be written out.
pub const WITH_LITERALS: [&str; 6] =
    ["matches", "indexOf", "lastIndexOf", "replace", "split", "join"];

const OF_OPTIONALS: [&str; 4] = ["hasValue", "value", "or", "orValue"];

/// The name before the dot in `math.abs(x)`, which is no value.
pub fn library(target: &IdedExpr) -> Option<&str> {
    let Node::Ident(name) = &target.expr else { return None };
    ["math", "optional"].into_iter().find(|library| library == name)
}

/// Refuses a call that can never be right, and compiles its pattern into `patterns`.
pub fn check(
    call: &CallExpr,
    patterns: &mut Patterns,
    pattern_bytes: usize,
) -> Result<(), Error> {
    let name = call.func_name.as_str();
    // Operators have names such as `_+_` and `@in`.
    if name.starts_with(char::is_alphabetic) {
        check_form(call)?;
    }
    let operands: Vec<&IdedExpr> =
        call.target.as_deref().into_iter().chain(&call.args).collect();
    check_optionals(name, &operands)?;
    for operand in operands.iter().skip(1).filter(|_| WITH_LITERALS.contains(&name)) {
        match &operand.expr {
            Node::Literal(LiteralValue::String(text)) if name == "matches" => {
                let pattern = Pattern::new(text.inner(), pattern_bytes)?;
                patterns.insert(text.inner().into(), pattern);
            }
            Node::Literal(_) if name == "matches" => return Err(Error::PatternType),
            Node::Literal(_) => {}
            _ => return Err(Error::NeedsLiterals(name.into())),
        }
    }
    Ok(())
}

fn check_form(call: &CallExpr) -> Result<(), Error> {
    let name = call.func_name.as_str();
    let receiver =
        call.target.as_deref().map_or("", |target| library(target).unwrap_or("x"));
    let forms = FORMS.split(' ').filter_map(|form| {
        let (head, arguments) = form.strip_suffix(')')?.split_once('(')?;
        let (receiver, name) = head.split_once('.').unwrap_or(("", head));
        Some((name, (receiver, arguments.split_terminator(',').count()), form))
    });
    let own: Vec<_> = forms.clone().filter(|(known, ..)| *known == name).collect();
    if own.iter().any(|(_, shape, _)| *shape == (receiver, call.args.len())) {
        return Ok(());
    }
    let written: Vec<String> =
        own.iter().map(|(.., form)| format!("`{}`", form.replace(',', ", "))).collect();
    let hint = hints::function(name, forms.map(|(name, ..)| name));
    let (name, forms) = (name.to_string(), written.join(" or "));
    Err(match name.as_str() {
        "min" | "max" | "sum" => Error::NeedsList(name),
        "has" => Error::Has,
        "now" => Error::Clock,
        "all" | "exists" | "exists_one" if call.args.len() == 3 => {
            Error::TwoVariables { name, forms }
        }
        _ if own.is_empty() => Error::Function { name, advice: hint },
        _ => Error::Call { name, forms },
    })
}

/// Whether the value is sure to be an optional.
fn is_optional(tree: &IdedExpr) -> bool {
    match &tree.expr {
        Node::Select(select) => !select.test && is_optional(&select.operand),
        Node::Comprehension(each) => is_optional(&each.result),
        Node::Call(call) => match (call.func_name.as_str(), call.args.as_slice()) {
            (INDEX, [container, _]) => is_optional(container),
            (CONDITIONAL, [_, either, or]) => is_optional(either) && is_optional(or),
            (OPT_SELECT | OPT_INDEX | "or" | "of" | "ofNonZeroValue" | "none", _) => true,
            _ => false,
        },
        _ => false,
    }
}

/// For a place that takes only a plain value.
pub fn refuse_optional(tree: &IdedExpr) -> Result<(), Error> {
    if is_optional(tree) { Err(Error::Optional) } else { Ok(()) }
}

/// An optional is unequal to every plain value, so `self.?phase == "Up"` would be false
/// without a word.
fn check_optionals(name: &str, operands: &[&IdedExpr]) -> Result<(), Error> {
    let plain = match (name, operands) {
        (_, [receiver, ..]) if OF_OPTIONALS.contains(&name) => {
            if matches!(receiver.expr, Node::Select(_)) && !is_optional(receiver) {
                return Err(Error::NeedsOptional(name.into()));
            }
            &[]
        }
        (INDEX | OPT_INDEX | OPT_SELECT, [_, key @ ..]) => key,
        (CONDITIONAL, [test, ..]) => std::slice::from_ref(test),
        (EQUALS | NOT_EQUALS, [left, right])
            if is_optional(left) && is_optional(right) =>
        {
            &[]
        }
        ("of" | "ofNonZeroValue" | "dyn" | "type", _) => &[],
        _ => operands,
    };
    plain.iter().try_for_each(|operand| refuse_optional(operand))
}
