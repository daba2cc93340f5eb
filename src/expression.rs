//! Where a value comes from: a path, or an expression in its place.

mod accessors;
mod hidden;
mod json;
mod library;
mod lists;
mod lookup;
mod lower;
pub mod meter;
pub mod number;
mod numbers;
mod path;
mod program;
mod quantities;
mod reads;
mod search;

use std::borrow::Cow;
use std::fmt;

use crate::config;
use crate::object::{Projection, Refusal, Step, Value};
pub use path::Path;
use program::{Expression, Miss, Scopes};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Path(Path),
    Expression(Box<Expression>),
}

/// What a family loses by a value that cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Loss {
    #[error("has no sample")]
    Sample,
    #[error("lacks a label")]
    Label,
    #[error("is 0 for every state")]
    State,
    #[error("passes over a rule")]
    Rule,
    #[error("leaves the object out, since `where` fails")]
    Object,
}

/// What the rules of one object share.
pub struct Evaluation<'a, 'r> {
    object: &'a Value<'a>,
    scopes: Scopes<'a>,
    /// Is told of each value that is there but cannot be used: what is lost by that, and
    /// why.
    pub unusable: &'r mut dyn FnMut(Loss, String),
}

impl<'a, 'r> Evaluation<'a, 'r> {
    pub fn new(object: &'a Value<'a>, unusable: &'r mut dyn FnMut(Loss, String)) -> Self {
        Self { object, scopes: Scopes::default(), unusable }
    }
}

impl Source {
    pub fn new(source: &config::Lookup) -> Self {
        match source {
            config::Lookup::Path(path) => Self::Path(Path::new(path)),
            config::Lookup::Expr(expr) => {
                Self::Expression(Box::new(Expression::new(expr)))
            }
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    /// A path starts at `from`. An expression has it as `item`. What is absent is null,
    /// and an expression that fails gives `None`, once the evaluation has been told of
    /// the `loss`.
    pub fn get<'a>(
        &self,
        from: &'a Value<'a>,
        evaluation: &mut Evaluation,
        loss: Loss,
    ) -> Result<Option<Cow<'a, Value<'a>>>, Refusal> {
        let expression = match self {
            Self::Path(path) => return Ok(Some(Cow::Borrowed(path.get(from)))),
            Self::Expression(expression) => expression,
        };
        Ok(
            match expression.evaluate(evaluation.object, from, &mut evaluation.scopes)? {
                Ok(value) => Some(Cow::Owned(value)),
                Err(Miss::Absent(_)) => Some(Cow::Owned(Value::Null)),
                Err(Miss::Failed(why)) => {
                    (evaluation.unusable)(loss, why);
                    None
                }
            },
        )
    }

    /// Whether it gives true for the object. Anything but that, false or nothing is told
    /// as a `loss`.
    pub fn is_true(
        &self,
        object: &Value,
        evaluation: &mut Evaluation,
        loss: Loss,
    ) -> Result<bool, Refusal> {
        match self.get(object, evaluation, loss)?.as_deref() {
            Some(Value::Bool(true)) => return Ok(true),
            Some(Value::Bool(false) | Value::Null) | None => {}
            Some(_) => (evaluation.unusable)(
                loss,
                format!("{self} gives neither true nor false"),
            ),
        }
        Ok(false)
    }

    /// Why it finds nothing in an object.
    pub fn absence(&self, object: &Value) -> String {
        match self {
            Self::Path(path) => {
                format!("the object has no {}", path.until_missing(object))
            }
            Self::Expression(expression) => {
                match expression.evaluate(object, object, &mut Scopes::default()) {
                    Ok(Err(Miss::Absent(chain))) => {
                        match chain.strip_prefix("self.").filter(|it| !it.contains('[')) {
                            Some(fields) => Self::Path(Path::new(
                                &fields.split('.').collect::<Vec<_>>(),
                            ))
                            .absence(object),
                            None => format!("the object has no `{chain}`"),
                        }
                    }
                    Ok(Err(Miss::Failed(why))) => why,
                    _ => format!("{self} has no value"),
                }
            }
        }
    }

    /// Keeps what it reads, and returns where in the object its value is. `None`, there
    /// as for `from`, stands for a value that an expression made.
    pub fn project<'p>(
        &'p self,
        projection: &mut Projection,
        from: Option<&[Step<'p>]>,
    ) -> Option<Vec<Step<'p>>> {
        match self {
            Self::Path(path) => Some(path.project(projection, from?)),
            Self::Expression(expression) => {
                expression.project(projection, from);
                None
            }
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Path(path) => path.fmt(f),
            Self::Expression(expression) => write!(f, "`{}`", expression.text()),
        }
    }
}
