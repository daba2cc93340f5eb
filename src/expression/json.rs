//! `fromJSON`, for the JSON that annotations and some fields hold as text.

use std::collections::HashMap;

use cel::common::types::{
    CelBool, CelDouble, CelInt, CelList, CelMap, CelMapKey, CelNull, CelString,
    STRING_TYPE,
};
use cel::common::value::{CowVal, Val};
use cel::{DeclarationError, Env};
use serde_json::Value;

use super::meter;
use super::numbers::failure;

pub fn declare(env: &mut Env) -> Result<(), DeclarationError> {
    env.add_overload("fromJSON", "fromJSON", vec![STRING_TYPE], |operands| {
        let text = operands
            .first()
            .and_then(|text| text.downcast_ref::<CelString>())
            .map_or("", CelString::inner);
        // Paid before it is parsed: at worst, it makes a map of every two bytes.
        if !meter::spend(text.len()) {
            return Err(meter::spent());
        }
        let value = serde_json::from_str(text)
            .map_err(|_| failure("`fromJSON` got text that is not JSON"))?;
        Ok(CowVal::Owned(to_cel(value)))
    })
}

/// As in an object, a null field is left out and a whole number is an int.
fn to_cel<'v>(value: Value) -> Box<dyn Val + 'v> {
    match value {
        Value::Null => Box::new(CelNull),
        Value::Bool(value) => Box::new(CelBool::from(value)),
        Value::Number(number) => {
            let float = number.as_f64().unwrap_or(f64::NAN);
            let whole = number
                .as_i64()
                .or(Some(float as i64).filter(|whole| *whole as f64 == float));
            whole.map_or(Box::new(CelDouble::from(float)), |whole| {
                Box::new(CelInt::from(whole))
            })
        }
        Value::String(text) => Box::new(CelString::from(text)),
        Value::Array(items) => {
            Box::new(CelList::from(items.into_iter().map(to_cel).collect::<Vec<_>>()))
        }
        Value::Object(entries) => {
            let entries = entries.into_iter().filter(|(_, value)| !value.is_null());
            let map: HashMap<_, _> = entries
                .map(|(key, value)| (CelMapKey::from(key), to_cel(value)))
                .collect();
            Box::new(CelMap::from(map))
        }
    }
}
