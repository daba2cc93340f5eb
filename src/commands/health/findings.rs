//! The verdicts that `health` has gathered, as text that is safe to print.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::expression::Loss;
use crate::health::{Details, Health};
use crate::kind::GroupKind;
use crate::object::Value;
use crate::rules::{Omission, Options, Rules};
use crate::series::Key;

/// The verdict on one object. This is an item of `-o json`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub api_version: String,
    pub kind: String,
    pub namespace: String,
    pub name: String,
    #[serde(serialize_with = "as_word")]
    pub health: Health,
    pub reason: String,
    pub since: Option<String>,
    pub message: String,
    /// The routing labels that it has.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, String>,
    /// What decided, for `--explain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
}

fn as_word<S: serde::Serializer>(
    health: &Health,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(health.as_str())
}

#[derive(Default)]
pub struct Findings {
    /// An object that several entries or versions match is here once.
    objects: BTreeMap<(GroupKind, Key), Finding>,
    /// Why objects may be missing.
    pub failures: BTreeSet<String>,
    /// The config's expressions that failed.
    pub warnings: BTreeSet<String>,
}

impl Findings {
    /// Judges an object as the server does: by the same rules, on the same fields.
    pub fn add(
        &mut self,
        rules: &Rules,
        mut object: Value,
        json: &[u8],
        options: &Options,
        explain: bool,
    ) {
        rules.complete(&mut object);
        let (gvk, object) = (&rules.layout().origin, &object);
        let assessment = rules.assess(object, &mut |omission| match omission {
            Omission::Refused(why) => {
                let (name, advice) = (object.display_name(), why.advice());
                self.failures
                    .insert(format!("cannot judge {gvk} {name:?}: {why}{advice}"));
            }
            Omission::Value { why, loss: Loss::Rule | Loss::Label, .. } => {
                self.warnings
                    .insert(format!("{gvk}: a rule for health is passed over: {why}"));
            }
            _ => {}
        });
        let Some(verdict) = assessment.and_then(|it| it.verdict) else { return };
        let Details { since, mut message, rule } = rules.details(json);
        if verdict.health == Health::Healthy {
            message.clear();
        }
        let labels = options
            .routing_of(object)
            .into_iter()
            .map(|(name, value)| (name, printable(&value)));
        let finding = Finding {
            api_version: printable(&gvk.api_version()),
            kind: printable(&gvk.kind),
            namespace: printable(object.meta("namespace")),
            name: printable(object.meta("name")),
            health: verdict.health,
            reason: verdict.reason.to_string(),
            since: since.as_deref().map(printable),
            message: printable(&message),
            labels: labels.collect(),
            rule: explain.then(|| printable(&rule)),
        };
        self.objects.insert((gvk.group_kind(), object.key()), finding);
    }

    pub fn extend(&mut self, other: Self) {
        self.objects.extend(other.objects);
        self.failures.extend(other.failures);
        self.warnings.extend(other.warnings);
    }

    /// Gives each object those of its namespace's routing labels that it lacks.
    pub fn inherit(&mut self, by_namespace: &BTreeMap<String, Vec<(String, String)>>) {
        for finding in self.objects.values_mut() {
            for (name, value) in
                by_namespace.get(&finding.namespace).into_iter().flatten()
            {
                finding.labels.entry(name.clone()).or_insert_with(|| printable(value));
            }
        }
    }

    pub fn count(&self, health: Health) -> usize {
        self.objects.values().filter(|finding| finding.health == health).count()
    }

    /// Worst first. Objects that say nothing are left out with the healthy ones: most are
    /// mere settings.
    pub fn shown(&self, all: bool) -> Vec<&Finding> {
        let mut shown: Vec<&Finding> = self
            .objects
            .values()
            .filter(|finding| all || finding.health < Health::Unknown)
            .collect();
        shown.sort_by_key(|finding| (finding.health, &finding.kind));
        shown
    }

    /// The line that ends the table.
    pub fn totals(&self, all: bool) -> String {
        let counted = |count: usize, noun: &str| {
            format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
        };
        let kinds: BTreeSet<&GroupKind> =
            self.objects.keys().map(|(kind, _)| kind).collect();
        let counts = Health::ALL
            .map(|health| format!("{} {}", self.count(health), health.as_str()));
        let hint = if !all && self.count(Health::Unknown) > 0 {
            " (--all lists those too)"
        } else {
            ""
        };
        let caveat =
            if self.failures.is_empty() { "" } else { "; this is not the whole answer" };
        let (objects, kinds) =
            (counted(self.objects.len(), "object"), counted(kinds.len(), "kind"));
        format!("{objects} of {kinds}: {}{hint}{caveat}\n", counts.join(", "))
    }
}

/// Text from an object on one line, with nothing in it that could steer a terminal or
/// reorder a line.
pub fn printable(text: &str) -> String {
    let is_unfit = |c: char| {
        c.is_control()
            || c.is_whitespace()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.split(is_unfit).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
