//! A set's status.

use serde::{Deserialize, Serialize};

/// The most warnings, and the most of a message, that a status holds.
const MAX_WARNINGS: usize = 20;
const MAX_MESSAGE: usize = 1024;

/// What serving an admitted set has shown.
#[derive(Default)]
pub struct Remarks {
    /// Why some of its entries see no object.
    pub unwatched: Vec<String>,
    /// What is left out.
    pub troubles: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Report {
    pub observed_generation: i64,
    pub conditions: Vec<Condition>,
    pub warnings: Option<Vec<String>>,
    /// While the spec is bad, the one that is in use, so that a new pod has it too.
    pub last_good_spec: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Condition {
    r#type: String,
    status: String,
    reason: String,
    message: String,
    observed_generation: i64,
    last_transition_time: String,
}

fn cut(text: &str) -> String {
    text[..text.floor_char_boundary(MAX_MESSAGE)].into()
}

impl Report {
    /// `error` is why the spec is not in use. The time of the condition is left empty.
    pub fn new(
        generation: i64,
        error: Option<&str>,
        warnings: &[String],
        remarks: &Remarks,
    ) -> Self {
        let (status, reason, message) = match (error, remarks.unwatched.first()) {
            (Some(error), _) => ("False", "Invalid", cut(error)),
            (None, Some(why)) => ("False", "KindNotWatched", cut(why)),
            (None, None) => ("True", "Served", String::new()),
        };
        let ready = Condition {
            r#type: "Ready".into(),
            status: status.into(),
            reason: reason.into(),
            message,
            observed_generation: generation,
            last_transition_time: String::new(),
        };
        let warnings = remarks
            .troubles
            .iter()
            .chain(remarks.unwatched.iter().skip(1))
            .chain(warnings);
        let warnings: Vec<String> =
            warnings.take(MAX_WARNINGS).map(|warning| cut(warning)).collect();
        Self {
            observed_generation: generation,
            conditions: vec![ready],
            warnings: (!warnings.is_empty()).then_some(warnings),
            last_good_spec: None,
        }
    }

    /// The same with the time of its condition: that of the live one if it has not
    /// changed, and else now.
    pub fn dated(&self, live: &Self) -> Self {
        let mut dated = self.clone();
        for condition in &mut dated.conditions {
            let same =
                live.conditions.first().filter(|live| live.status == condition.status);
            let now = || format!("{:.0}", jiff::Timestamp::now());
            condition.last_transition_time =
                same.map_or_else(now, |live| live.last_transition_time.clone());
        }
        dated
    }
}
