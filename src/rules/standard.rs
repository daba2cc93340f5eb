//! How each of the standard metrics reads an object.

use std::collections::BTreeSet;

use super::output::Output;
use super::samples::Reading;
use crate::config::glob;
use crate::health::RoutingLabel;
use crate::object::{Projection, Refusal, Step, Value};
use crate::series::text::mend_name;

const ONE: Reading = Reading::Value(1.0);

/// How a standard metric reads the value at its path.
#[derive(Clone, Debug, PartialEq)]
pub enum Standard {
    /// One sample for the object, with no further label.
    Exists,
    Info,
    Number,
    ObservedGeneration,
    Condition,
    ConditionReason,
    ConditionTime,
    Phase,
    Owner,
    /// The verdict on the whole object, with the labels that say whose it is.
    Health(Vec<RoutingLabel>),
    /// The entries whose keys fit one of these globs, as labels with this prefix.
    Entries(&'static str, Vec<String>),
}

impl Standard {
    pub fn may_set(&self, name: &str) -> bool {
        if let Self::Health(routing) = self {
            return ["health", "reason"].contains(&name)
                || routing.iter().any(|label| label.name == name);
        }
        if *self == Self::Exists {
            return false;
        }
        ["uid", "condition", "status", "reason", "phase"].contains(&name)
            || ["owner_", "label_", "annotation_"]
                .iter()
                .any(|prefix| name.starts_with(prefix))
    }

    pub fn project(&self, projection: &mut Projection, found: &[Step]) {
        use Step::{Any, Field};
        let mut keep = |steps: &[Step], fields: &[&str]| {
            for field in fields {
                projection.keep(&[found, steps, &[Field(field)]].concat());
            }
        };
        match self {
            Self::Exists | Self::Info | Self::Number | Self::Phase => {}
            Self::ObservedGeneration => {
                keep(&[], &["observedGeneration"]);
                keep(&[Field("conditions"), Any], &["type", "observedGeneration"]);
            }
            Self::Condition => keep(&[Any], &["type", "status"]),
            Self::ConditionReason => keep(&[Any], &["type", "reason"]),
            Self::ConditionTime => keep(&[Any], &["type", "lastTransitionTime"]),
            Self::Health(routing) => {
                for label in routing {
                    label.project(projection);
                }
            }
            Self::Owner => keep(&[Any], &["kind", "name", "controller"]),
            Self::Entries(_, keys) if keys.iter().any(|key| key.contains('*')) => {
                projection.keep(&[found, &[Any]].concat())
            }
            Self::Entries(_, keys) => {
                keep(&[], &keys.iter().map(String::as_str).collect::<Vec<_>>())
            }
        }
    }

    pub fn absence(&self) -> String {
        let missing = match self {
            Self::ObservedGeneration => {
                "observedGeneration in its status or its Ready condition"
            }
            Self::Condition => "condition with a type",
            Self::ConditionReason => "condition with a reason",
            Self::ConditionTime => "condition with a lastTransitionTime",
            Self::Entries(..) => "key that the allowlist names",
            _ => "such value",
        };
        format!("the object has no {missing}")
    }

    pub fn evaluate<'a>(
        &'a self,
        found: &'a Value,
        out: &mut Output<'a, '_, '_>,
    ) -> Result<(), Refusal> {
        match self {
            Self::Exists => out.emit(ONE),
            Self::Health(routing) => {
                let Some(verdict) = &out.assessment.verdict else { return Ok(()) };
                out.own.set("health", verdict.health.as_str());
                if !verdict.reason.is_empty() {
                    out.own.set("reason", &*verdict.reason);
                }
                for label in routing {
                    out.own.0.extend(
                        label
                            .of(found)
                            .map(|value| (label.name.as_str().into(), value.into())),
                    );
                }
                out.emit(ONE)
            }
            Self::Info => {
                out.own
                    .0
                    .extend(text(found, "uid").map(|uid| ("uid".into(), uid.into())));
                out.emit(ONE)
            }
            Self::Number => out.number(found).map_or(Ok(()), |reading| out.emit(reading)),
            Self::ObservedGeneration => {
                let ready = found
                    .field("conditions")
                    .items()
                    .iter()
                    .find(|c| text(c, "type") == Some("Ready"));
                let mut holders = std::iter::once(found)
                    .chain(ready)
                    .map(|v| v.field("observedGeneration"));
                holders
                    .find(|value| !value.is_null())
                    .map_or(Ok(()), |value| Self::Number.evaluate(value, out))
            }
            Self::Condition | Self::ConditionReason | Self::ConditionTime => {
                // Of two of one type only the first counts, as for `kubectl wait`. In its
                // status the second is a repeat, which is reported.
                let mut types = BTreeSet::new();
                for condition in found.items() {
                    let is_all_given =
                        *self == Self::Condition && !out.assessment.is_brief();
                    if is_all_given || types.insert(text(condition, "type")) {
                        self.condition(condition, out)?;
                    }
                }
                Ok(())
            }
            Self::Phase => match found.as_str() {
                Some("") => Ok(()),
                Some(phase) => {
                    out.own.set("phase", phase);
                    out.emit(ONE)
                }
                None => {
                    out.unusable(found, "a string");
                    Ok(())
                }
            },
            Self::Owner => found.items().iter().try_for_each(|owner| {
                let (Some(kind), Some(name)) = (text(owner, "kind"), text(owner, "name"))
                else {
                    return Ok(());
                };
                let controls = *owner.field("controller") == Value::Bool(true);
                out.own
                    .set("owner_is_controller", if controls { "true" } else { "false" });
                out.own.set("owner_kind", kind);
                out.own.set("owner_name", name);
                out.emit(ONE)
            }),
            Self::Entries(prefix, keys) => {
                // Backwards, so that of two keys that mend alike, the first in byte order
                // counts.
                for (key, value) in found.entries().iter().rev() {
                    if let Some(value) =
                        value.as_str().filter(|_| keys.iter().any(|own| glob(own, key)))
                    {
                        out.own.set(mend_name(&snake_case(prefix, key)), value);
                    }
                }
                if out.own.0.is_empty() { Ok(()) } else { out.emit(ONE) }
            }
        }
    }

    fn condition<'a>(
        &self,
        condition: &'a Value,
        out: &mut Output<'a, '_, '_>,
    ) -> Result<(), Refusal> {
        let Some(name) = text(condition, "type") else { return Ok(()) };
        let emit = |out: &mut Output<'a, '_, '_>,
                    label: Option<(&'a str, &'a str)>,
                    reading| {
            out.own.set("condition", name);
            out.own.0.extend(label.map(|(label, value)| (label.into(), value.into())));
            out.emit(reading)
        };
        match self {
            Self::ConditionReason => text(condition, "reason")
                .map_or(Ok(()), |reason| emit(out, Some(("reason", reason)), ONE)),
            Self::ConditionTime => out
                .number(condition.field("lastTransitionTime"))
                .map_or(Ok(()), |time| emit(out, None, time)),
            _ => {
                let status = condition.field("status");
                let is = |word: &str, flag| {
                    *status == Value::Bool(flag)
                        || status.as_str().is_some_and(|s| s.eq_ignore_ascii_case(word))
                };
                let (holds, fails) = (is("true", true), is("false", false));
                // Queries ask `status="true"` whether it is 0, so that one always stays.
                let is_brief = out.assessment.is_brief();
                [("true", holds), ("false", fails), ("unknown", !holds && !fails)]
                    .into_iter()
                    .filter(|(word, on)| !is_brief || *on || *word == "true")
                    .try_for_each(|(word, on)| {
                        emit(out, Some(("status", word)), Reading::Value(on.into()))
                    })
            }
        }
    }
}

fn text<'a>(value: &'a Value, field: &str) -> Option<&'a str> {
    value.field(field).as_str().filter(|text| !text.is_empty())
}

/// `prefix`, then the key as kube-state-metrics spells it for built-in kinds:
/// `costCenter` is `cost_center`.
fn snake_case(prefix: &str, key: &str) -> String {
    let mut name = String::from(prefix);
    let mut after_lower = false;
    for c in key.chars() {
        if after_lower && c.is_ascii_uppercase() {
            name.push('_');
        }
        after_lower = c.is_ascii_lowercase() || c.is_ascii_digit();
        name.push(c.to_ascii_lowercase());
    }
    name
}
