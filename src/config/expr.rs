//! CEL expressions, parsed and checked at load. An [`Expr`] that exists is of bounded
//! size, and names only variables and functions that there are.

mod calls;
mod error;
mod pattern;
mod re2;

use std::collections::BTreeMap;
use std::sync::Arc;

use cel::common::ast::{EntryExpr, Expr as Node, IdedExpr};

pub use calls::WITH_LITERALS;
use error::Error;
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
    ) -> Result<Self, Error> {
        if text.len() > MAX_LENGTH {
            return Err(Error::TooLong);
        }
        let parsed = std::panic::catch_unwind(|| {
            cel::Env::stdlib().with_optional_support(true).parser().parse(text)
        });
        let mut tree = parsed.map_err(|_| Error::Unparsable)?.map_err(syntax_error)?;
        let pattern_bytes =
            if is_untrusted { UNTRUSTED_PATTERN_BYTES } else { PATTERN_BYTES };
        let variables = variables.iter().map(ToString::to_string).collect();
        let mut checker = Checker { variables, patterns: Patterns::new(), pattern_bytes };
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
            Node::Comprehension(it) => vec![
                &mut it.iter_range,
                &mut it.accu_init,
                &mut it.loop_cond,
                &mut it.loop_step,
                &mut it.result,
            ],
            Node::Ident(_) | Node::Literal(_) | Node::Struct(_) | Node::Unspecified => {
                Vec::new()
            }
        }
    }
}

/// The parser's first complaint. It tells its causes apart by their text alone.
fn syntax_error(errors: cel::ParseErrors) -> Error {
    match errors.errors.first() {
        None => Error::Unparsable,
        Some(error) if error.msg.to_lowercase().contains("recursion") => Error::TooDeep,
        Some(error) if error.msg.contains("has()") => Error::Has,
        Some(error) => {
            let what = error.msg.split(" expecting").next().unwrap_or_default().into();
            Error::Syntax { line: error.pos.0, column: error.pos.1, what }
        }
    }
}

struct Checker {
    /// Those in scope, the innermost last.
    variables: Vec<String>,
    patterns: Patterns,
    pattern_bytes: usize,
}

impl Checker {
    fn check(&mut self, tree: &mut IdedExpr, depth: usize) -> Result<(), Error> {
        if depth > MAX_DEPTH {
            return Err(Error::TooDeep);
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
            Node::Struct(_) | Node::Unspecified => return Err(Error::Message),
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

    fn unknown(&self, name: &str) -> Error {
        let innermost =
            self.variables.iter().rfind(|known| known.starts_with(char::is_alphabetic));
        let advice = match name {
            "json" => "write `fromJSON(x)`",
            "now" => &Error::Clock.to_string(),
            "object" | "obj" | "this" | "resource" | "o" => "the object is `self`",
            "True" | "False" | "None" | "nil" => {
                "write `true`, `false` or `null`, or put text in quotes"
            }
            "item" => {
                "only a `labelsFromExpr` inside `gauge`, `info` or `stateSet` has it"
            }
            _ if name.starts_with(char::is_uppercase) => {
                &format!("for text, write `\"{name}\"`")
            }
            _ => &match innermost.map_or("self", String::as_str) {
                "self" | "item" => format!("the object is `self`, as in `self.{name}`"),
                element => format!("write `{element}.{name}` or `self.{name}`"),
            },
        };
        Error::Variable { name: name.into(), advice: advice.into() }
    }
}
