//! What a list of conditions says about health.

use std::borrow::Cow;

use super::verdict::{Basis, Signs, Verdict, Weight, is_reason};
use super::words;
use super::words::Tone;
use crate::object::Value;

/// The fields of a condition that are read.
pub const FIELDS: [&str; 5] =
    ["type", "status", "reason", "severity", "observedGeneration"];

/// The conditions that sum an object up. The first of these that it has is its main one.
const MAIN: [&str; 6] =
    ["Ready", "Available", "Healthy", "Succeeded", "Complete", "Completed"];

/// These count even when the main condition is true.
const CORE: [&str; 8] = [
    "Accepted",
    "Available",
    "Healthy",
    "Programmed",
    "Reconciled",
    "ResolvedRefs",
    "Synced",
    "Valid",
];

/// A condition with one of these words may well be false, as `UpgradeAvailable` and
/// `Active` are.
const OPTIONAL: [&str; 5] = ["active", "enabled", "update", "updates", "upgrade"];

/// How far a list is searched for a type that it has twice.
const MAX_LOG: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Truth {
    True,
    False,
    Other,
}

struct Condition<'a> {
    value: &'a Value<'a>,
    /// Its type, without a prefix such as `example.com/`.
    name: &'a str,
    status: Truth,
}

/// A condition's role among the others of its list.
#[derive(Clone, Copy)]
struct Role<'a> {
    is_main: bool,
    /// The name of the main condition, if that is true.
    vouched_by: Option<&'a str>,
    runs_to_an_end: bool,
}

/// The generation that a status or a condition was written for. A hash in its place
/// counts as none.
pub fn observed_generation(holder: &Value) -> Option<i64> {
    match holder.field("observedGeneration") {
        Value::Int(generation) => Some(*generation),
        Value::Text(text) => text.parse().ok(),
        _ => None,
    }
}

/// The same, where 0 is a field that was never set.
pub fn generation_of(condition: &Value) -> Option<i64> {
    observed_generation(condition).filter(|generation| *generation > 0)
}

/// Adds the signs of one list, and returns whether it has `Ready=True`.
pub fn weigh<'a>(
    list: &'a [Value<'a>],
    runs_to_an_end: bool,
    signs: &mut Signs<'a>,
) -> bool {
    let all = || list.iter().filter_map(Condition::new);
    // Of two of one type the first counts, as in the metrics of conditions.
    let main = all().filter_map(|condition| {
        Some((
            MAIN.iter().position(|name| name.eq_ignore_ascii_case(condition.name))?,
            condition,
        ))
    });
    let main = main
        .reduce(|best, next| if next.0 < best.0 { next } else { best })
        .map(|(_, condition)| condition);
    let vouched_by =
        main.as_ref().filter(|main| main.status == Truth::True).map(|main| main.name);
    let main_generation = main.as_ref().and_then(|main| generation_of(main.value));

    if let Some(main) = &main {
        main.weigh(Role { is_main: true, vouched_by, runs_to_an_end }, signs);
    }
    for condition in all()
        .filter(|condition| main.as_ref().is_none_or(|main| main.name != condition.name))
    {
        let is_left_over =
            generation_of(condition.value).is_some_and(|own| Some(own) < main_generation);
        if !(is_left_over && vouched_by.is_some()) {
            condition.weigh(Role { is_main: false, vouched_by, runs_to_an_end }, signs);
        }
    }
    vouched_by.is_some_and(|name| name.eq_ignore_ascii_case("Ready"))
}

/// Some operators add a true condition for each phase that an object enters, and end none.
/// Of such a list only the last still holds.
pub fn current<'a>(list: &'a [Value<'a>], phase: &str) -> &'a [Value<'a>] {
    let all = || list.iter().filter_map(Condition::new);
    let is_log = || {
        let has_repeats = all()
            .take(MAX_LOG)
            .enumerate()
            .any(|(at, it)| all().take(at).any(|other| other.name == it.name));
        let has_no_fault = || {
            all().all(|it| words::of_type(it.name).is_none_or(|tone| tone > Tone::Bad))
        };
        all().all(|it| it.status == Truth::True) && (has_repeats || has_no_fault())
    };
    match list.last().and_then(Condition::new) {
        Some(last)
            if list.len() > 1 && last.name.eq_ignore_ascii_case(phase) && is_log() =>
        {
            &list[list.len() - 1..]
        }
        _ => list,
    }
}

impl<'a> Condition<'a> {
    fn new(value: &'a Value<'a>) -> Option<Self> {
        let name = value.field("type").as_str()?.rsplit(['/', '.']).next()?;
        let status = match value.field("status") {
            Value::Bool(true) => Truth::True,
            Value::Bool(false) => Truth::False,
            Value::Text(text) if text.eq_ignore_ascii_case("true") => Truth::True,
            Value::Text(text) if text.eq_ignore_ascii_case("false") => Truth::False,
            Value::Text(_) => Truth::Other,
            // Without a status, a fault holds for as long as it is listed.
            Value::Null if words::of_type(name).is_some_and(|tone| tone <= Tone::Bad) => {
                Truth::True
            }
            _ => return None,
        };
        Some(Self { value, name, status })
    }

    fn text(&self, key: &str) -> &'a str {
        self.value.field(key).as_str().unwrap_or_default()
    }

    fn weigh(&self, role: Role, signs: &mut Signs<'a>) {
        let tone = words::of_type(self.name);
        let weight = match self.status {
            Truth::True => self.when_true(tone, role),
            Truth::False => self.when_false(tone, role),
            Truth::Other => self.when_unknown(tone, role),
        };
        let is_advice = || {
            !role.is_main
                && words::has_word(self.name, &["warning", "warnings", "deprecated"])
        };
        if let Some(weight) =
            weight.filter(|weight| *weight == Weight::MinorGood || !is_advice())
        {
            signs.add(weight, |health| Verdict {
                condition: Some(self.value),
                ..Verdict::new(health, self.reason(), Basis::Condition)
            });
        }
    }

    fn when_true(&self, tone: Option<Tone>, role: Role) -> Option<Weight> {
        let reason = || words::of_value(self.text("reason"));
        let Some(tone) = tone else {
            let is_fault = reason().is_some_and(|it| it <= Tone::Bad)
                && !self.is_minor_in_severity();
            return (is_fault && role.vouched_by.is_none()).then_some(Weight::MinorFalse);
        };
        match tone {
            Tone::Paused
                if words::has_word(self.name, &["disabled"])
                    && self.name != "Disabled" =>
            {
                None
            }
            Tone::Paused => Some(Weight::Paused),
            Tone::Failed | Tone::Bad | Tone::Denied if self.is_minor_in_severity() => {
                None
            }
            Tone::Denied if reason() == Some(Tone::Busy) => Some(Weight::Busy),
            Tone::Failed | Tone::Bad | Tone::Denied => Some(Weight::Bad),
            // A Deployment stays `Progressing` once it is rolled out, with a reason that
            // says so.
            Tone::Busy => match reason() {
                Some(Tone::Good | Tone::Succeeded | Tone::Ended) => None,
                // Trying again is no progress, so the failure stands.
                _ if words::has_word(self.text("reason"), &["retry", "retrying"]) => {
                    Some(Weight::Short)
                }
                None if self.name == "Progressing"
                    && role.vouched_by == Some("Ready") =>
                {
                    None
                }
                _ => Some(Weight::Busy),
            },
            Tone::Running if role.vouched_by.is_some() => None,
            Tone::Running if role.runs_to_an_end || reason() == Some(Tone::Running) => {
                Some(Weight::MinorUnknown)
            }
            Tone::Ended if role.is_main && reason() == Some(Tone::Failed) => {
                Some(Weight::Bad)
            }
            _ if role.is_main => Some(Weight::Good),
            Tone::Good if role.runs_to_an_end && words::is_before_a_task(self.name) => {
                None
            }
            _ => Some(Weight::MinorGood),
        }
    }

    fn when_false(&self, tone: Option<Tone>, role: Role) -> Option<Weight> {
        let is_wanted = matches!(tone, Some(Tone::Good | Tone::Succeeded | Tone::Ended));
        match tone {
            Some(Tone::Failed | Tone::Bad | Tone::Denied) => {
                return Some(Weight::SideGood);
            }
            Some(Tone::Paused) => return None,
            _ => {}
        }
        let is_core = role.is_main || CORE.contains(&self.name);
        let is_vouched = role.vouched_by.is_some();
        if is_vouched && self.is_minor_in_severity()
            || !role.is_main && words::is_idle(self.text("reason"))
        {
            return None;
        }
        let counts =
            is_core || is_wanted && !is_vouched && !words::has_word(self.name, &OPTIONAL);
        match words::of_value(self.text("reason")) {
            Some(Tone::Failed) => Some(Weight::Bad),
            Some(Tone::Bad) if counts || self.name == "Progressing" => Some(Weight::Bad),
            Some(Tone::Bad)
                if tone.is_none()
                    && !is_vouched
                    && !words::has_word(self.text("reason"), &["not", "no"]) =>
            {
                Some(Weight::MinorFalse)
            }
            Some(Tone::Paused) => is_core.then_some(Weight::Paused),
            _ if !counts => None,
            _ if self.text("severity") == "Error" => Some(Weight::Bad),
            Some(Tone::Busy | Tone::Running) => Some(Weight::Busy),
            _ if self.text("severity") == "Info" => Some(Weight::Short),
            _ if tone == Some(Tone::Ended) => {
                Some(if is_core { Weight::Short } else { Weight::MinorUnknown })
            }
            Some(Tone::Denied) => Some(Weight::False),
            _ => Some(if is_core { Weight::False } else { Weight::MinorFalse }),
        }
    }

    fn when_unknown(&self, tone: Option<Tone>, role: Role) -> Option<Weight> {
        let is_wanted = matches!(tone, Some(Tone::Good | Tone::Succeeded | Tone::Ended));
        let is_minor = is_wanted
            && role.vouched_by.is_none()
            && !words::has_word(self.name, &OPTIONAL);
        if !role.is_main && (!is_minor || words::is_idle(self.text("reason"))) {
            return None;
        }
        let status = words::of_value(self.text("status"));
        match status.or(words::of_value(self.text("reason"))) {
            Some(Tone::Failed) => Some(Weight::Bad),
            Some(Tone::Bad) if status.is_some() => Some(Weight::Bad),
            Some(Tone::Paused) if role.is_main => Some(Weight::Paused),
            _ => Some(if role.is_main { Weight::Short } else { Weight::MinorUnknown }),
        }
    }

    fn is_minor_in_severity(&self) -> bool {
        matches!(self.text("severity"), "Info" | "Warning")
    }

    /// Its own reason, unless that is missing, is prose, or only repeats its type.
    fn reason(&self) -> Cow<'a, str> {
        let reason = self.text("reason");
        match self.status {
            _ if is_reason(reason) && reason != self.name => reason.into(),
            Truth::True => self.name.into(),
            Truth::False => format!("Not{}", self.name).into(),
            Truth::Other => format!("{}Unknown", self.name).into(),
        }
    }
}
