//! Runs a CEL expression on an object. Its result is a value like one found at a path.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use cel::common::ast::IdedExpr;
use cel::common::types::{
    CelBool, CelDouble, CelInt, CelList, CelMap, CelMapKey, CelNull, CelString, STRING_TYPE,
};
use cel::common::value::{CowVal, Val};
use cel::objects::OptionalValue;
use cel::{Context, DeclarationError, Env, ExecutionError, extensions};

use super::object::Value;
use super::projection::{Projection, Step};
use super::{Refusal, meter, number, reads};
use crate::config;

static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut env = Env::stdlib().with_optional_support(true);
    for extension in [extensions::lists, extensions::strings, extensions::math, meter::declare, times] {
        // This fails only for a name that is declared twice, and the tests call into each.
        let _ = env.add_extension(extension);
    }
    Arc::new(env)
});

/// `timestamp` and `duration` give seconds. CEL's own types for them would bring a database of time zones,
/// and with it a megabyte of memory for every user.
fn times(env: &mut Env) -> Result<(), DeclarationError> {
    fn seconds<'b, 'v>(
        name: &str,
        operands: &[CowVal],
        read: fn(&str) -> Option<f64>,
    ) -> Result<CowVal<'b, 'v>, ExecutionError> {
        let seconds = operands.first().and_then(|text| read(text.downcast_ref::<CelString>()?.inner()));
        Ok(CowVal::owned(CelDouble::from(
            seconds.ok_or_else(|| ExecutionError::function_error(name, "unreadable"))?,
        )))
    }
    env.add_overload("timestamp", "timestamp", vec![STRING_TYPE], |operands| {
        seconds("timestamp", &operands, number::time)
    })?;
    env.add_overload("duration", "duration", vec![STRING_TYPE], |operands| {
        seconds("duration", &operands, |text| {
            text.parse().ok().map(|span: jiff::SignedDuration| span.as_secs_f64())
        })
    })
}

/// The object, and the element that a label is for.
const VARIABLES: [&str; 2] = ["self", "item"];

#[derive(Clone, Debug)]
pub struct Expression {
    source: config::Expr,
    metered: IdedExpr,
    steps: usize,
    /// What it reads of each variable.
    reads: [Option<Projection>; 2],
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Expression {
    pub fn new(source: &config::Expr) -> Self {
        let mut metered = IdedExpr::clone(&source.tree);
        let reads = VARIABLES.map(|variable| {
            let mut read: Option<Projection> = None;
            reads::each(&source.tree, variable, &mut |steps| read.get_or_insert_default().keep(steps));
            read
        });
        Self { source: source.clone(), steps: meter::install(&mut metered), metered, reads }
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// `element` is where in the object `item` is, if it is part of the object.
    pub fn project(&self, projection: &mut Projection, element: Option<&[Step]>) {
        for (variable, start) in VARIABLES.into_iter().zip([Some(&[][..]), element]) {
            reads::each(&self.source.tree, variable, &mut |steps| {
                start.inspect(|start| projection.keep(&[start, steps].concat()));
            });
        }
    }

    /// A field that is absent gives null. So does any other error, once `failed` has been told of it.
    pub fn evaluate(
        &self,
        object: &Value,
        item: &Value,
        failed: &mut dyn FnMut(String),
    ) -> Result<Value<'static>, Refusal> {
        let mut context = Context::with_env(ENV.clone());
        for ((variable, value), read) in VARIABLES.into_iter().zip([object, item]).zip(&self.reads) {
            if let Some(read) = read {
                context.add_variable_as_val(variable, to_cel(value, read)?);
            }
        }
        spend(self.steps)?;
        let outcome = catch_unwind(AssertUnwindSafe(|| context.resolve(&self.metered)));
        // `||` and its like swallow errors, so the result cannot tell that the steps ran out.
        spend(0)?;
        // The interpreter's own messages quote values.
        let why = match outcome {
            Ok(Ok(value)) => return Ok(from_cel(&value)),
            Ok(Err(ExecutionError::NoSuchKey(_) | ExecutionError::IndexOutOfBounds(_))) => {
                return Ok(Value::Null);
            }
            Ok(Err(ExecutionError::NoSuchOverload(error))) if error.function() == "_._" => {
                return Ok(Value::Null);
            }
            Ok(Err(ExecutionError::NoSuchOverload(error))) => error.to_string(),
            Ok(Err(ExecutionError::FunctionError { function, .. })) => {
                format!("`{function}` cannot take its argument")
            }
            Ok(Err(ExecutionError::DivisionByZero(_) | ExecutionError::RemainderByZero(_))) => {
                "division by zero".into()
            }
            Ok(Err(ExecutionError::Overflow(..))) => "overflow".into(),
            Ok(Err(_)) => "an operand has the wrong type".into(),
            Err(_) => "an internal error".into(),
        };
        failed(format!("`{}` failed: {why}", self.text()));
        Ok(Value::Null)
    }
}

fn spend(steps: usize) -> Result<(), Refusal> {
    meter::spend(steps).then_some(()).ok_or(Refusal::Steps)
}

/// A null field is left out, since it is the same as none.
fn to_cel<'v>(value: &'v Value, read: &Projection) -> Result<Box<dyn Val + 'v>, Refusal> {
    spend(1 + value.entries().len())?;
    Ok(match value {
        Value::Null => Box::new(CelNull),
        Value::Bool(value) => Box::new(CelBool::from(*value)),
        Value::Int(value) => Box::new(CelInt::from(*value)),
        Value::Float(value) => Box::new(CelDouble::from(*value)),
        Value::Text(text) => Box::new(CelString::from(&**text)),
        Value::List(items) => {
            let items =
                read.child(None).into_iter().flat_map(|read| items.iter().map(|item| to_cel(item, read)));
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
        UInt(value) => i64::try_from(*value).map_or(Value::Float(*value as f64), Value::Int),
        Float(value) => Value::number(*value),
        String(text) => Value::Text(text.to_string().into()),
        Bytes(bytes) => Value::Text(std::string::String::from_utf8_lossy(bytes).into_owned().into()),
        List(items) => Value::List(items.iter().map(from_cel).collect()),
        Map(map) => {
            Value::map(map.map.iter().map(|(key, value)| (key.to_string().into(), from_cel(value))).collect())
        }
        Opaque(opaque) => opaque
            .downcast_ref::<OptionalValue>()
            .and_then(OptionalValue::value)
            .map_or(Value::Null, from_cel),
        _ => Value::Null,
    }
}
