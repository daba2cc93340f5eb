//! Runs a CEL expression on an object. Its result is a value like one found at a path.

use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};

use cel::common::ast::IdedExpr;
use cel::common::types::{
    CelBool, CelDouble, CelInt, CelList, CelMap, CelMapKey, CelNull, CelString,
};
use cel::common::value::Val;
use cel::objects::OptionalValue;
use cel::{Context, ExecutionError};

use super::reads::{self, Read};
use super::{accessors, hidden, library, lower, meter, numbers};
use crate::config;
use crate::object::{Projection, Refusal, Step, Value};

#[derive(Clone, Debug)]
pub struct Expression {
    source: config::Expr,
    program: IdedExpr,
    steps: usize,
    may_hide_a_failure: bool,
    /// `self`, and `item`, the element that a label is for.
    object: Variable,
    item: Variable,
}

#[derive(Clone, Debug)]
struct Variable {
    name: &'static str,
    reads: Vec<Read>,
    projection: Projection,
}

/// Why an expression has no value. Neither holds text from the object.
pub enum Miss {
    /// With the chain of fields, as it was written.
    Absent(String),
    Failed(String),
}

/// One object as each expression has seen it, so that it is not converted again for every
/// element.
#[derive(Default)]
pub struct Scopes<'a>(Vec<(*const Expression, Context<'a, 'a>)>);

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Variable {
    fn new(name: &'static str, program: &mut IdedExpr) -> Self {
        let mut variable = Self {
            name,
            reads: reads::of(program, name),
            projection: Projection::default(),
        };
        for read in &variable.reads {
            variable.projection.keep(&read.steps().collect::<Vec<_>>());
        }
        variable
    }

    fn bind<'v>(
        &self,
        value: &'v Value,
        context: &mut Context<'_, 'v>,
    ) -> Result<(), Refusal> {
        if !self.reads.is_empty() {
            context.add_variable_as_val(self.name, to_cel(value, &self.projection)?);
        }
        Ok(())
    }
}

impl Expression {
    pub fn new(source: &config::Expr) -> Self {
        let mut program = IdedExpr::clone(&source.tree);
        lower::lower(&mut program, &mut Vec::new());
        let [object, item] =
            ["self", "item"].map(|name| Variable::new(name, &mut program));
        let may_hide_a_failure = hidden::is_possible(&mut program);
        let steps = meter::install(&mut program);
        Self { source: source.clone(), steps, may_hide_a_failure, program, object, item }
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// `element` is where in the object `item` is, if it is part of the object.
    pub fn project(&self, projection: &mut Projection, element: Option<&[Step]>) {
        for (variable, start) in [(&self.object, Some(&[][..])), (&self.item, element)] {
            for (read, start) in
                variable.reads.iter().filter_map(|read| Some((read, start?)))
            {
                projection
                    .keep(&start.iter().copied().chain(read.steps()).collect::<Vec<_>>());
            }
        }
    }

    pub fn evaluate<'a>(
        &self,
        object: &'a Value,
        item: &Value,
        scopes: &mut Scopes<'a>,
    ) -> Result<Result<Value<'static>, Miss>, Refusal> {
        let known =
            scopes.0.iter().position(|(expression, _)| std::ptr::eq(*expression, self));
        let at = known.unwrap_or(scopes.0.len());
        if known.is_none() {
            let mut context = Context::with_env(library::ENV.clone());
            self.object.bind(object, &mut context)?;
            scopes.0.push((self, context));
        }
        let mut context = scopes.0[at].1.new_inner_scope();
        self.item.bind(item, &mut context)?;
        spend(self.steps)?;
        library::PATTERNS.set(self.source.patterns.clone());
        let run = || {
            context.resolve(&self.program).map_err(|error| {
                let looks = self.may_hide_a_failure && hidden::is_absence(&error);
                looks
                    .then(|| hidden::failure(&self.program, &context))
                    .flatten()
                    .unwrap_or(error)
            })
        };
        let outcome = catch_unwind(AssertUnwindSafe(run));
        // `||` and its like swallow errors, so the result cannot tell that the steps ran
        // out.
        spend(0)?;
        let outcome =
            outcome.unwrap_or_else(|_| Err(ExecutionError::InternalError(String::new())));
        Ok(outcome.map(|value| from_cel(&value)).map_err(|error| self.miss(error)))
    }

    /// The interpreter's own messages quote values.
    fn miss(&self, error: ExecutionError) -> Miss {
        use ExecutionError::*;
        use cel::Value::{Float, Int};
        let why = match error {
            FunctionError { function, message } if function == accessors::GET => {
                return Miss::Absent(message);
            }
            // This is no ordinary absence: it takes the other elements' values with it.
            FunctionError { function, message } if function == accessors::GET_OF_ELEMENT => {
                format!("an element has no `{message}`; test for it with `has`, or use `.?` and `orValue`")
            }
            FunctionError { function, message } if function == numbers::OWN => message,
            FunctionError { function, .. } if ["double", "int"].contains(&function.as_str()) => {
                format!("`{function}` cannot take its argument; for `2Gi` or `250m`, write `quantity(x)`")
            }
            FunctionError { function, .. } if function == "duration" => {
                "`duration` cannot take its argument; write it like `90s` or `1h30m`, with no unit above `h`"
                    .into()
            }
            FunctionError { function, .. } => format!("`{function}` cannot take its argument"),
            NoSuchOverload(error) => with_advice(error.to_string()),
            UnsupportedBinaryOperator("rem", Int(_) | Float(_), Int(_) | Float(_)) => {
                "`%` takes whole numbers; put `int()` around each".into()
            }
            UnsupportedBinaryOperator(_, Int(_), Float(_))
            | UnsupportedBinaryOperator(_, Float(_), Int(_)) => {
                "`/` cannot mix an int and a double; put `double()` around one of them".into()
            }
            UnsupportedBinaryOperator(operator, left, right) => {
                format!("`{operator}` cannot take {} and {}", left.type_of(), right.type_of())
            }
            DivisionByZero(_) | RemainderByZero(_) => "division by zero".into(),
            Overflow(..) => "overflow".into(),
            InternalError(_) => "an internal error".into(),
            _ if self.text().contains(".join(") => {
                "an operand has the wrong type; to join numbers, write `.map(x, string(x)).join()`".into()
            }
            _ => "an operand has the wrong type".into(),
        };
        Miss::Failed(format!("`{}` failed: {why}", self.text()))
    }
}

/// A function that exists was called on a type that it is not for.
fn with_advice(why: String) -> String {
    let advice = match () {
        () if why.contains("contains")
            && (why.contains("list") || why.contains("map")) =>
        {
            "write `value in x`"
        }
        () if why.contains("Than")
            || why.contains("compareTo")
            || why.contains(['<', '>']) && why.contains("string") =>
        {
            "put `quantity()` around the text"
        }
        () => return why,
    };
    format!("{why}; {advice}")
}

fn spend(steps: usize) -> Result<(), Refusal> {
    meter::spend(steps).then_some(()).ok_or(Refusal::Steps)
}

/// A null field is left out, since it is the same as none.
fn to_cel<'v>(value: &'v Value, read: &Projection) -> Result<Box<dyn Val + 'v>, Refusal> {
    spend(if let Value::Map(entries) = value {
        meter::MAP_STEPS + entries.len()
    } else {
        1
    })?;
    Ok(match value {
        Value::Null => Box::new(CelNull),
        Value::Bool(value) => Box::new(CelBool::from(*value)),
        Value::Int(value) => Box::new(CelInt::from(*value)),
        Value::Float(value) => Box::new(CelDouble::from(*value)),
        Value::Text(text) => Box::new(CelString::from(&**text)),
        Value::List(items) => {
            let items = read
                .child(None)
                .into_iter()
                .flat_map(|read| items.iter().map(|item| to_cel(item, read)));
            Box::new(CelList::from(items.collect::<Result<Vec<_>, _>>()?))
        }
        Value::Map(entries) => {
            let mut map = HashMap::new();
            for (key, value) in entries.iter().filter(|(_, value)| !value.is_null()) {
                if let Some(read) = read.child(Some(key)) {
                    map.insert(CelMapKey::from(&**key), to_cel(value, read)?);
                }
            }
            Box::new(CelMap::from(map))
        }
        Value::TooDeep => return Err(Refusal::Depth),
    })
}

fn from_cel(value: &cel::Value) -> Value<'static> {
    use cel::Value::*;
    match value {
        Bool(value) => Value::Bool(*value),
        Int(value) => Value::Int(*value),
        UInt(value) => {
            i64::try_from(*value).map_or(Value::Float(*value as f64), Value::Int)
        }
        Float(value) => Value::number(*value),
        String(text) => Value::Text(text.to_string().into()),
        Bytes(bytes) => {
            Value::Text(std::string::String::from_utf8_lossy(bytes).into_owned().into())
        }
        List(items) => Value::List(items.iter().map(from_cel).collect()),
        Map(map) => {
            // In order, so that of the keys 1 and "1" it is always the same that counts.
            let entries = map.map.iter().collect::<BTreeMap<_, _>>().into_iter();
            Value::map(
                entries
                    .map(|(key, value)| (key.to_string().into(), from_cel(value)))
                    .collect(),
            )
        }
        Opaque(opaque) => opaque
            .downcast_ref::<OptionalValue>()
            .and_then(OptionalValue::value)
            .map_or(Value::Null, from_cel),
        _ => Value::Null,
    }
}
