//! A path into an object. What is missing is null, and null stays null.

use std::fmt;

use super::number;
use crate::config;
use crate::object::{Projection, Step, Value, nearest_of};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(Vec<Segment>);

#[derive(Clone, Debug, PartialEq)]
struct Segment {
    text: String,
    form: Form,
}

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Field,
    /// A field of a map, or an element of a list, counted from the end if negative.
    Index(i64),
    /// `key=value`: that value, if the map has it under that key; else a field.
    Equals(String, String),
    /// `[key=value]`: the first map in a list whose field matches.
    Select {
        key: String,
        text: String,
        number: Option<f64>,
        flag: Option<bool>,
    },
}

impl Form {
    fn of(segment: &str) -> Self {
        if let Some((key, text)) = config::selector(segment) {
            let flag = match text {
                "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
                "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
                _ => None,
            };
            return Self::Select {
                key: key.into(),
                text: text.into(),
                number: number::from_text(text),
                flag,
            };
        }
        match segment.split_once('=') {
            Some((key, value)) if !value.contains('=') => {
                Self::Equals(key.into(), value.into())
            }
            _ => segment.parse().map_or(Self::Field, Self::Index),
        }
    }
}

impl Segment {
    #[inline]
    fn get<'v, 'a>(&self, value: &'v Value<'a>) -> &'v Value<'a> {
        if matches!(self.form, Form::Field) {
            value.field(&self.text)
        } else {
            self.pick(value)
        }
    }

    fn pick<'v, 'a>(&self, value: &'v Value<'a>) -> &'v Value<'a> {
        let found = match (&self.form, value) {
            (Form::Select { key, text, number, flag }, _) => {
                value.items().iter().find(|item| {
                    let field = item.field(key);
                    field.as_str() == Some(text)
                        || number.is_some_and(|number| {
                            number::from_value(field) == Some(number)
                        })
                        || flag.is_some_and(|flag| *field == Value::Bool(flag))
                })
            }
            (Form::Index(at), Value::List(items)) => {
                let at = if *at < 0 { at + items.len() as i64 } else { *at };
                usize::try_from(at).ok().and_then(|at| items.get(at))
            }
            (Form::Equals(key, text), _) if value.field(key).as_str() == Some(text) => {
                Some(value.field(key))
            }
            _ => Some(value.field(&self.text)),
        };
        found.unwrap_or(&Value::Null)
    }

    /// What a value has in place of this segment, to follow a sentence.
    fn instead(&self, value: &Value) -> String {
        match (&self.form, value) {
            (Form::Select { key, text, .. }, Value::List(items)) => {
                let values: Vec<&str> =
                    items.iter().filter_map(|item| item.field(key).as_str()).collect();
                match items.first().filter(|_| values.is_empty()) {
                    Some(item) => item.nearest_key(key),
                    None => nearest_of(text, "value", &values),
                }
            }
            (Form::Field, Value::List(_)) => {
                "; that is a list, so pick an element, as with \"[type=Ready]\"".into()
            }
            (_, Value::Text(text)) if text.trim_start().starts_with(['{', '[']) => {
                "; that is JSON in a string, which `expr` reads with `fromJSON(x)`".into()
            }
            _ => value.nearest_key(&self.text),
        }
    }
}

impl Path {
    pub fn new<S: AsRef<str>>(segments: &[S]) -> Self {
        Self(
            segments
                .iter()
                .map(|s| Segment { text: s.as_ref().into(), form: Form::of(s.as_ref()) })
                .collect(),
        )
    }

    pub fn get<'v, 'a>(&self, value: &'v Value<'a>) -> &'v Value<'a> {
        self.0.iter().fold(value, |value, segment| segment.get(value))
    }

    pub fn is(&self, segments: &[&str]) -> bool {
        self.0.iter().map(|segment| segment.text.as_str()).eq(segments.iter().copied())
    }

    /// Whether it ends at one element of a list.
    pub fn picks_an_element(&self) -> bool {
        self.0
            .last()
            .is_some_and(|last| matches!(last.form, Form::Index(_) | Form::Select { .. }))
    }

    /// The text of the only segment, unless it has a comma.
    pub fn as_key(&self) -> Option<&str> {
        match self.0.as_slice() {
            [only] if !only.text.is_empty() && !only.text.contains(',') => {
                Some(&only.text)
            }
            _ => None,
        }
    }

    pub fn segments(&self) -> Vec<String> {
        self.0.iter().map(|segment| segment.text.clone()).collect()
    }

    /// The start of the path, up to the first segment that finds nothing, and what there
    /// is in its place.
    pub fn until_missing(&self, mut value: &Value) -> String {
        for (at, segment) in self.0.iter().enumerate() {
            if segment.get(value).is_null() {
                return format!(
                    "{}{}",
                    Self(self.0[..=at].to_vec()),
                    segment.instead(value)
                );
            }
            value = segment.get(value);
        }
        self.to_string()
    }

    /// Keeps what this path reads when it starts at `from`, and returns where it ends.
    pub fn project<'p>(
        &'p self,
        projection: &mut Projection,
        from: &[Step<'p>],
    ) -> Vec<Step<'p>> {
        let mut steps = from.to_vec();
        for segment in &self.0 {
            match &segment.form {
                Form::Select { key, .. } => projection
                    .keep(&[&steps[..], &[Step::Any, Step::Field(key)]].concat()),
                Form::Equals(key, _) => {
                    projection.keep(&[&steps[..], &[Step::Field(key)]].concat())
                }
                Form::Field | Form::Index(_) => {}
            }
            let any = matches!(segment.form, Form::Select { .. } | Form::Index(_));
            steps.push(if any { Step::Any } else { Step::Field(&segment.text) });
        }
        projection.keep(&steps);
        steps
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "[{}]",
            self.0
                .iter()
                .map(|segment| segment.text.as_str())
                .collect::<Vec<_>>()
                .join(", ")
        )
    }
}
