//! What is said of an object, and what it rests on.

use std::borrow::Cow;
use std::fmt;

use crate::expression::Source;
use crate::object::Value;

const MAX_REASON: usize = 64;

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Health {
    Degraded,
    Progressing,
    Suspended,
    Unknown,
    Healthy,
}

impl Health {
    pub const ALL: [Self; 5] = [
        Self::Degraded,
        Self::Progressing,
        Self::Suspended,
        Self::Unknown,
        Self::Healthy,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Degraded => "degraded",
            Self::Progressing => "progressing",
            Self::Suspended => "suspended",
            Self::Unknown => "unknown",
            Self::Healthy => "healthy",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict<'a> {
    pub health: Health,
    /// One word, never a message. Empty for a healthy object, and for one that says
    /// nothing.
    pub reason: Cow<'a, str>,
    pub basis: Basis<'a>,
    /// The condition that tells most about it, if one does.
    pub condition: Option<&'a Value<'a>>,
    /// The field of the status that tells most about it, or the map that holds that.
    pub(super) part: Option<&'a Value<'a>>,
    /// The `message` and `since` of the rule that decided.
    pub(super) details: Option<&'a [Option<Source>; 2]>,
}

/// What decided.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis<'a> {
    Annotation(&'static str),
    Ignore,
    /// The key of a rule, and its expression.
    UsersRule(Health, &'a str),
    BuiltInRule(Health, &'a str),
    Condition,
    /// A section of the object, and a field of it.
    Field(&'static str, &'a str),
    Silence,
}

impl<'a> Verdict<'a> {
    /// A reason that is no single word gives way to a fixed one, so that a changing
    /// message changes no series.
    pub(super) fn new(
        health: Health,
        reason: impl Into<Cow<'a, str>>,
        basis: Basis<'a>,
    ) -> Self {
        let reason = match (health, reason.into()) {
            (Health::Healthy | Health::Unknown, _) => "".into(),
            (_, reason) if is_reason(&reason) => reason,
            (Health::Degraded, _) => "Degraded".into(),
            (Health::Progressing, _) => "Progressing".into(),
            (Health::Suspended, _) => "Suspended".into(),
        };
        Self { health, reason, basis, condition: None, part: None, details: None }
    }

    /// Whether somebody has said that the object is never a problem.
    pub fn is_ignored(&self) -> bool {
        matches!(self.basis, Basis::Annotation(_) | Basis::Ignore)
    }

    pub(super) fn of_built_in_rule(self) -> Self {
        match self.basis {
            Basis::UsersRule(health, text) => {
                Self { basis: Basis::BuiltInRule(health, text), ..self }
            }
            _ => self,
        }
    }

    /// Since when it has held, as the object writes it, if it says.
    pub fn since(&self, object: &'a Value) -> Option<&'a str> {
        if self.basis == Basis::Field("metadata", "deletionTimestamp") {
            return Some(object.meta("deletionTimestamp"));
        }
        let keys = [
            "lastTransitionTime",
            "lastUpdateTime",
            "lastChanged",
            "finishedAt",
            "completionTime",
            "completionTimestamp",
        ];
        let holders =
            self.condition.into_iter().chain(self.part).chain([object.field("status")]);
        holders
            .flat_map(|holder| keys.map(|key| holder.field(key)))
            .find_map(Value::as_str)
    }

    /// What the object says about it in prose, if anything.
    pub fn message(&self, object: &'a Value) -> Option<Cow<'a, str>> {
        let status = object.field("status");
        if self.basis == Basis::Field("metadata", "deletionTimestamp") {
            let finalizers = object
                .field("metadata")
                .field("finalizers")
                .items()
                .iter()
                .filter_map(Value::as_str);
            let finalizers: Vec<&str> = finalizers.collect();
            return (!finalizers.is_empty())
                .then(|| format!("waiting for {}", finalizers.join(", ")).into());
        }
        let of_condition = self
            .condition
            .and_then(|it| it.field("message").as_str())
            .filter(|it| !it.is_empty());
        let of_part = self.part.filter(|part| !part.as_str().is_some_and(is_reason));
        let others = || {
            [self.condition, of_part, Some(status)]
                .into_iter()
                .flatten()
                .find_map(|it| prose(it, 3))
        };
        of_condition.or_else(others).map(Cow::Borrowed)
    }
}

/// The first text in a value that explains something, down to this depth.
fn prose<'a>(value: &'a Value, depth: u8) -> Option<&'a str> {
    #[rustfmt::skip]
    const KEYS: [&str; 17] = [
        "message", "failureMessage", "errorMessage", "healthMessage", "statusMessage", "error", "errors", "validationErrors",
        "lastError", "lastErrors", "messages", "phaseReason", "failureReason", "description", "details", "msg", "reason",
    ];
    match value {
        Value::Text(text) => Some(&**text).filter(|text| !text.is_empty()),
        Value::List(items) => {
            items.iter().find_map(|item| prose(item, depth.checked_sub(1)?))
        }
        Value::Map(_) => KEYS.into_iter().find_map(|key| {
            prose(value.field(key), depth.checked_sub(1)?)
                .filter(|text| key != "reason" || !is_reason(text))
        }),
        _ => None,
    }
}

/// Whether a text is fit to be a reason.
pub(super) fn is_reason(text: &str) -> bool {
    text.len() <= MAX_REASON
        && text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-.:/".contains(&byte))
}

/// Says what decided, for `--explain`.
impl fmt::Display for Verdict<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let on_one_line =
            |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        match self.basis {
            Basis::Annotation(key) => write!(f, "the annotation {key}"),
            Basis::Ignore => f.write_str("the config's `ignore`"),
            Basis::UsersRule(key, text) => {
                write!(f, "the config's rule {}: {}", key.as_str(), on_one_line(text))
            }
            Basis::BuiltInRule(key, text) => {
                write!(f, "the built-in rule {}: {}", key.as_str(), on_one_line(text))
            }
            Basis::Condition => {
                let part = |key| {
                    self.condition
                        .and_then(|condition| condition.field(key).label().ok())
                        .unwrap_or_default()
                };
                write!(
                    f,
                    "by convention, the condition {}={}",
                    part("type"),
                    part("status")
                )
            }
            Basis::Field(section, key) => write!(f, "by convention, {section}.{key}"),
            Basis::Silence => {
                f.write_str("no rule decides, and no field follows a convention")
            }
        }
    }
}

/// How much a sign of health counts. Of an object's signs, the first of the weightiest
/// decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    /// A field that is about some part or step: good, on its way, bad or paused.
    SideGood,
    SideBusy,
    SideBad,
    SidePaused,
    /// A condition other than the main one: good, unknown, or false with no reason that
    /// says more.
    MinorGood,
    MinorUnknown,
    MinorFalse,
    Good,
    /// Not there yet, with nothing to say why.
    Short,
    /// Not as it should be, which counts as a fault unless something says that it is on
    /// its way.
    False,
    Busy,
    Bad,
    Paused,
}

/// Collects the signs of an object's health.
#[derive(Default)]
pub(super) struct Signs<'a>(Option<(Weight, Verdict<'a>)>);

impl<'a> Signs<'a> {
    /// `verdict` is called only if this sign is the weightiest so far.
    pub fn add(&mut self, weight: Weight, verdict: impl FnOnce(Health) -> Verdict<'a>) {
        let health = match weight {
            Weight::SideGood | Weight::MinorGood | Weight::Good => Health::Healthy,
            Weight::SideBusy | Weight::MinorUnknown | Weight::Short | Weight::Busy => {
                Health::Progressing
            }
            Weight::SideBad | Weight::MinorFalse | Weight::False | Weight::Bad => {
                Health::Degraded
            }
            Weight::SidePaused | Weight::Paused => Health::Suspended,
        };
        if self.0.as_ref().is_none_or(|(known, _)| weight > *known) {
            self.0 = Some((weight, verdict(health)));
        }
    }

    pub fn verdict(self) -> Verdict<'a> {
        self.0.map_or_else(
            || Verdict::new(Health::Unknown, "", Basis::Silence),
            |(_, verdict)| verdict,
        )
    }
}
