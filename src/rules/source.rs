//! Where a value comes from: a path, or an expression in its place.

use std::borrow::Cow;
use std::fmt;

use super::Refusal;
use super::expression::Expression;
use super::object::Value;
use super::path::Path;
use super::projection::{Projection, Step};
use crate::config;

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Path(Path),
    Expression(Box<Expression>),
}

/// What the rules of one object share.
pub struct Scene<'a, 'r> {
    pub object: &'a Value<'a>,
    /// Is told of each value that is there, but gives no sample.
    pub unusable: &'r mut dyn FnMut(String),
}

impl Source {
    pub fn new(source: &config::Source) -> Self {
        match source {
            config::Source::Path(path) => Self::Path(Path::new(path)),
            config::Source::Expr(expr) => Self::Expression(Box::new(Expression::new(expr))),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    /// A path starts at `from`. An expression has it as `item`.
    pub fn get<'a>(&self, from: &'a Value<'a>, scene: &mut Scene) -> Result<Cow<'a, Value<'a>>, Refusal> {
        match self {
            Self::Path(path) => Ok(Cow::Borrowed(path.get(from))),
            Self::Expression(expression) => {
                expression.evaluate(scene.object, from, scene.unusable).map(Cow::Owned)
            }
        }
    }

    /// Keeps what it reads, and returns where in the object its value is. `None`, there as for `from`,
    /// stands for a value that an expression made.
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
