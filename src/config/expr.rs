//! CEL expressions, parsed and checked at load.

mod calls;
mod pattern;

use std::collections::BTreeMap;
use std::sync::Arc;

use cel::common::ast::{EntryExpr, Expr as Node, IdedExpr};

pub use calls::WITH_LITERALS;
use pattern::Pattern;

const MAX_LENGTH: usize = 4096;
const MAX_DEPTH: usize = 64;

/// The most memory that one compiled pattern may take.
const PATTERN_BYTES: usize = 10 << 20;
const UNTRUSTED_PATTERN_BYTES: usize = 64 << 10;

/// Not `type` itself, which is far more often a field that has lost its variable.
const TYPES: [&str; 9] =
    ["bool", "bytes", "double", "int", "list", "map", "null_type", "string", "uint"];

/// CEL's reserved words. As a field's name, Kubernetes writes one as `__namespace__`.
pub const RESERVED: [&str; 21] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "false",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "null",
    "package",
    "return",
    "true",
    "var",
    "void",
    "while",
];

/// The patterns of an expression's calls of `matches`, by their text.
pub type Patterns = BTreeMap<String, Pattern>;

#[derive(Clone, Debug)]
pub struct Expr {
    pub text: String,
    pub tree: Arc<IdedExpr>,
    pub patterns: Arc<Patterns>,
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Expr {}

impl std::hash::Hash for Expr {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl Expr {
    pub(super) fn parse(
        text: &str,
        variables: &[&str],
        is_untrusted: bool,
    ) -> Result<Self, String> {
        if text.len() > MAX_LENGTH {
            return Err(format!(
                "the expression is longer than {MAX_LENGTH} bytes; split it over several metrics"
            ));
        }
        let parsed = std::panic::catch_unwind(|| {
            cel::Env::stdlib().with_optional_support(true).parser().parse(text)
        });
        let mut tree =
            parsed.map_err(|_| "the expression cannot be parsed")?.map_err(|errors| {
                let Some(error) = errors.errors.first() else {
                    return errors.to_string();
                };
                if error.msg.to_lowercase().contains("recursion") {
                    return too_deep();
                }
                if error.msg.contains("has()") {
                    return calls::HAS_ADVICE.into();
                }
                let what = error.msg.split(" expecting").next().unwrap_or_default();
                format!(
                    "the expression is wrong at its line {}, column {}: {what}",
                    error.pos.0, error.pos.1
                )
            })?;
        let mut checker = Checker {
            variables: variables.iter().map(ToString::to_string).collect(),
            patterns: Patterns::new(),
            pattern_bytes: if is_untrusted {
                UNTRUSTED_PATTERN_BYTES
            } else {
                PATTERN_BYTES
            },
        };
        checker.check(&mut tree, 0)?;
        Ok(Self {
            text: text.trim().into(),
            tree: Arc::new(tree),
            patterns: Arc::new(checker.patterns),
        })
    }

    /// Every part of a node that is evaluated. Of a loop's, the first two are outside its
    /// variables' scope.
    pub fn parts(tree: &mut IdedExpr) -> Vec<&mut IdedExpr> {
        match &mut tree.expr {
            Node::Select(select) => vec![&mut select.operand],
            Node::List(list) => list.elements.iter_mut().collect(),
            Node::Map(map) => (map.entries.iter_mut())
                .flat_map(|entry| match &mut entry.expr {
                    EntryExpr::MapEntry(entry) => vec![&mut entry.key, &mut entry.value],
                    EntryExpr::StructField(field) => vec![&mut field.value],
                })
                .collect(),
            Node::Call(call) => {
                let receiver = call
                    .target
                    .as_deref_mut()
                    .filter(|target| calls::library(target).is_none());
                receiver.into_iter().chain(&mut call.args).collect()
            }
            Node::Comprehension(it) => {
                vec![
                    &mut it.iter_range,
                    &mut it.accu_init,
                    &mut it.loop_cond,
                    &mut it.loop_step,
                    &mut it.result,
                ]
            }
            Node::Ident(_) | Node::Literal(_) | Node::Struct(_) | Node::Unspecified => {
                Vec::new()
            }
        }
    }
}

fn too_deep() -> String {
    format!("the expression is nested more than {MAX_DEPTH} levels deep")
}

struct Checker {
    /// Those in scope, the innermost last.
    variables: Vec<String>,
    patterns: Patterns,
    pattern_bytes: usize,
}

impl Checker {
    fn check(&mut self, tree: &mut IdedExpr, depth: usize) -> Result<(), String> {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        let mut own = Vec::new();
        match &tree.expr {
            Node::Ident(name)
                if !self.variables.contains(name) && !TYPES.contains(&name.as_str()) =>
            {
                return Err(self.unknown(name));
            }
            Node::Call(call) => {
                calls::check(call, &mut self.patterns, self.pattern_bytes)?
            }
            Node::Comprehension(each) => {
                calls::refuse_optional(&each.iter_range)?;
                own = vec![each.accu_var.clone(), each.iter_var.clone()];
            }
            Node::Struct(_) | Node::Unspecified => {
                return Err("an expression cannot build a message; use a map".into());
            }
            _ => {}
        }
        let outer = self.variables.len();
        for (at, part) in Expr::parts(tree).into_iter().enumerate() {
            if at == 2 {
                self.variables.append(&mut own);
            }
            self.check(part, depth + 1)?;
        }
        self.variables.truncate(outer);
        Ok(())
    }

    fn unknown(&self, name: &str) -> String {
        let innermost =
            self.variables.iter().rfind(|known| known.starts_with(char::is_alphabetic));
        let advice = match (name, innermost.map(String::as_str)) {
            ("json", _) => "write `fromJSON(x)`".into(),
            ("now", _) => {
                "there is no clock; serve a time, and subtract it from `time()` in PromQL"
                    .into()
            }
            ("object" | "obj" | "this" | "resource" | "o", _) => {
                "the object is `self`".into()
            }
            ("True" | "False" | "None" | "nil", _) => {
                "write `true`, `false` or `null`, or put text in quotes".into()
            }
            (_, _) if name.starts_with(char::is_uppercase) => {
                format!("for text, write `\"{name}\"`")
            }
            ("item", _) => {
                "only a `labelsFromExpr` inside `gauge`, `info` or `stateSet` has it"
                    .into()
            }
            (_, Some("self" | "item") | None) => {
                format!("the object is `self`, as in `self.{name}`")
            }
            (_, Some(element)) => format!("write `{element}.{name}` or `self.{name}`"),
        };
        format!("unknown variable `{name}`; {advice}")
    }
}
