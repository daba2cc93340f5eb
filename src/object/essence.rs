//! What tells two versions of an object apart, for those who read it.

use std::hash::{Hash, Hasher};

use super::{Projection, Value};

/// An object, to be hashed without its resource version and its times, but for those that a
/// projection keeps. To all else, one time is as good as another.
pub struct Essence<'e>(pub &'e Value<'e>, pub Option<&'e Projection>);

impl Hash for Essence<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self(value, exact) = *self;
        let child = |key| exact.and_then(|exact| exact.child(key));
        std::mem::discriminant(value).hash(state);
        match value {
            Value::Null | Value::TooDeep => {}
            Value::Bool(flag) => flag.hash(state),
            Value::Int(number) => number.hash(state),
            Value::Float(number) => number.to_bits().hash(state),
            Value::Text(text) => {
                (exact.is_some() || !is_a_time(text)).then_some(text).hash(state)
            }
            Value::List(items) => {
                items.len().hash(state);
                items.iter().for_each(|item| Self(item, child(None)).hash(state));
            }
            Value::Map(entries) => {
                entries.len().hash(state);
                for (key, entry) in entries {
                    let exact = child(Some(key));
                    key.hash(state);
                    if exact.is_some() || key != "resourceVersion" {
                        Self(entry, exact).hash(state);
                    }
                }
            }
        }
    }
}

/// As in `2026-01-02T03:04:05Z`. No name can look like that, and it has no word in it.
fn is_a_time(text: &str) -> bool {
    text.as_bytes().get(10) == Some(&b'T')
        && text.bytes().all(|byte| byte.is_ascii_digit() || b"-:.+TZ".contains(&byte))
}
