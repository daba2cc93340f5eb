//! What `health` has gathered: the problems, and the verdicts as text that is safe to print.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Request;
use crate::expression::Loss;
use crate::health::{Health, Verdict};
use crate::kind::{Gvk, Kind};
use crate::object::Value;
use crate::problems::{Class, Facts, Graph, Labels, Node, Role};
use crate::rules::{Omission, Options, Rules};
use crate::series::Key;

/// The verdict on one object. This is an item of `-o json`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    #[serde(flatten)]
    pub object: Named,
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
    /// For a cause: what is wrong, and how many objects it stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objects: Option<u32>,
    /// For an effect.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Named>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub past: bool,
    /// It was not asked about, and is shown only if it is on the way to a cause.
    #[serde(skip)]
    pub is_related: bool,
}

/// Why an object is looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Asked,
    /// One that was asked about may be its effect.
    Related,
    OfAnotherShard,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Named {
    pub api_version: String,
    pub kind: String,
    pub namespace: String,
    pub name: String,
}

fn as_word<S: serde::Serializer>(
    health: &Health,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(health.as_str())
}

#[derive(Default)]
pub struct Findings {
    pub graph: Graph,
    /// Those that may be shown. One that several entries or versions match is here once.
    objects: BTreeMap<Place, (Kind, Finding)>,
    /// Why objects may be missing.
    pub failures: BTreeSet<String>,
    /// What else the reader should know.
    pub warnings: BTreeSet<String>,
    /// In a few words each, what has narrowed the question.
    pub limits: Vec<String>,
    has_related: bool,
}

/// An object's kind, its group and its key.
type Place = (String, String, Key);

fn place(gvk: &Gvk, key: &Key) -> Place {
    (gvk.kind.clone(), gvk.group.clone(), key.clone())
}

impl Named {
    pub fn group(&self) -> &str {
        self.api_version.rsplit_once('/').map_or("", |(group, _)| group)
    }

    fn new(gvk: &Gvk, key: &Key) -> Self {
        let [api_version, kind, namespace, name] =
            [&gvk.api_version(), &*gvk.kind, key.namespace(), key.name()].map(printable);
        Self { api_version, kind, namespace, name }
    }
}

impl Finding {
    fn new(gvk: &Gvk, key: &Key, health: Health, reason: &str, message: &str) -> Self {
        let (since, labels, rule, problem, objects, cause, past) = Default::default();
        let (object, reason, message) =
            (Named::new(gvk, key), reason.into(), printable(message));
        Self {
            object,
            health,
            reason,
            since,
            message,
            labels,
            rule,
            problem,
            objects,
            cause,
            past,
            is_related: false,
        }
    }

    pub fn is_missing(&self) -> bool {
        self.problem == Some(Class::Missing.as_str())
    }

    /// Gives it those of these labels that it lacks.
    fn inherit(&mut self, labels: &Labels) {
        for (name, value) in labels {
            self.labels.entry(name.clone()).or_insert_with(|| printable(value));
        }
    }
}

impl Findings {
    /// Judges an object as the server does: by the same rules, on the same fields. Returns
    /// what the graph is to be told of it.
    pub fn add(
        &mut self,
        kind: &Kind,
        rules: &Rules,
        (object, json): (&Value, &[u8]),
        Request { view, settings, .. }: &Request,
        part: Part,
    ) -> Facts {
        let (gvk, options) = (&kind.gvk, &settings.rules);
        self.has_related |= part == Part::Related;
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
        let verdict = assessment.as_ref().and_then(|it| it.verdict.as_ref());
        // Objects that say nothing are left out with the healthy ones: most are mere settings.
        let is_shown = |verdict: &&Verdict| match part {
            Part::Asked => view.all || verdict.health < Health::Unknown,
            Part::Related => {
                verdict.health < Health::Unknown
                    && !self.objects.contains_key(&place(gvk, &object.key()))
            }
            Part::OfAnotherShard => false,
        };
        if let Some(verdict) = verdict.filter(is_shown) {
            let details = rules.details(json);
            let message =
                if verdict.health == Health::Healthy { "" } else { &details.message };
            let mut finding = Finding {
                since: details.since.as_deref().map(printable),
                is_related: part == Part::Related,
                rule: view.explain.then(|| printable(&verdict.to_string())),
                ..Finding::new(
                    gvk,
                    &object.key(),
                    verdict.health,
                    &verdict.reason,
                    message,
                )
            };
            finding.inherit(&options.routing_of(object));
            self.objects.insert(place(gvk, &object.key()), (kind.clone(), finding));
        }
        Facts {
            is_ours: part == Part::Asked,
            ..Facts::read(rules, options, object, json, assessment.as_ref())
        }
    }

    /// Finds the problems, and gives each finding its part in them and all its labels.
    pub fn conclude(&mut self, options: &Options) {
        self.graph.settle(crate::problems::now());
        let (mut shown, mut sizes) = (BTreeSet::new(), BTreeMap::<Place, u32>::new());
        for problem in self.graph.problems() {
            let mut way = vec![problem.cause];
            for (depth, node) in
                [(0, problem.cause)].into_iter().chain(self.graph.tree(problem.cause))
            {
                way.truncate(depth);
                way.push(node);
                // The way to it is shown, as far as that is not yet.
                for node @ Node { kind, key, .. } in
                    way.iter().rev().filter(|_| node.is_ours)
                {
                    if !shown.insert(place(&kind.gvk, key)) {
                        break;
                    }
                    *sizes
                        .entry(place(&problem.cause.kind.gvk, &problem.cause.key))
                        .or_default() += u32::from(!node.is_missing());
                    if node.is_ours || node.is_missing() || node.reason() == "NoStatus" {
                        let health = if node.is_missing() {
                            Health::Degraded
                        } else {
                            self.graph.watched.health(kind, key)
                        };
                        let new = || {
                            (
                                Kind::clone(kind),
                                Finding::new(
                                    &kind.gvk,
                                    key,
                                    health,
                                    node.reason(),
                                    node.message(),
                                ),
                            )
                        };
                        self.objects.entry(place(&kind.gvk, key)).or_insert_with(new);
                    }
                }
            }
        }
        self.objects
            .retain(|place, (_, finding)| !finding.is_related || shown.contains(place));
        for ((.., key), (kind, finding)) in &mut self.objects {
            finding.inherit(self.graph.labels_of(key.namespace()));
            if let Some((node, role)) = self.graph.get(kind, key) {
                finding.inherit(&node.labels);
                match role {
                    Role::Cause(size) => {
                        // Of the objects that were not asked about, only some have been seen.
                        let shown = sizes
                            .get(&place(&kind.gvk, key))
                            .filter(|_| self.has_related);
                        let size = shown.copied().unwrap_or(size);
                        (finding.problem, finding.objects) =
                            (Some(node.class().as_str()), Some(size))
                    }
                    Role::Effect(cause) => {
                        finding.cause = Some(Named::new(&cause.kind.gvk, &cause.key))
                    }
                    Role::Past => finding.past = true,
                }
            }
            finding.inherit(&options.routing_defaults);
        }
    }

    /// The finding for an object in trouble, unless it is of another shard.
    pub fn of(&self, node: &Node) -> Option<&Finding> {
        self.objects.get(&place(&node.kind.gvk, &node.key)).map(|(_, finding)| finding)
    }

    /// Worst first, and of equal health the causes first.
    pub fn all(&self) -> Vec<&Finding> {
        let mut all = Vec::from_iter(self.objects.values().map(|(_, finding)| finding));
        all.sort_by_key(|finding| (finding.health, Reverse(finding.objects)));
        all
    }

    /// Whether anything is broken or missing that is not past.
    pub fn has_faults(&self) -> bool {
        self.objects.values().any(|(_, it)| it.health == Health::Degraded && !it.past)
    }

    /// The line that ends the output.
    pub fn totals(&self, all: bool) -> String {
        let counted = |count: usize, noun: &str| {
            format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
        };
        let having = |holds: fn(&Finding) -> bool| {
            self.objects.values().filter(|(_, it)| holds(it)).count()
        };
        let mut kinds = self.graph.watched.counts();
        kinds.retain(|_, counts| counts.iter().any(|count| *count > 0));
        let count = |health: Health| {
            kinds.values().map(|counts| counts[health as usize]).sum::<usize>()
        };
        let mut counts =
            Health::ALL.map(|health| format!("{} {}", count(health), health.as_str()));
        if let past @ 1.. = having(|it| it.past) {
            counts[Health::Degraded as usize] += &format!(" ({past} past)");
        }
        let total = Health::ALL.map(count).iter().sum();
        let problems = match (having(|it| it.problem.is_some()), self.failures.is_empty())
        {
            (0, true) if total == 0 => "Nothing to judge".into(),
            (0, true) => "No problem".into(),
            (0, false) => "Cannot tell: no problem seen".into(),
            (count, _) => counted(count, "problem"),
        };
        let hint = if !all && total > count(Health::Healthy) {
            " (--all lists each)"
        } else {
            ""
        };
        let failed =
            (!self.failures.is_empty()).then_some("this is not the whole answer");
        let caveats = String::from_iter(
            self.limits
                .iter()
                .map(String::as_str)
                .chain(failed)
                .flat_map(|it| ["; ", it]),
        );
        let (objects, kinds) = (counted(total, "object"), counted(kinds.len(), "kind"));
        format!(
            "{problems} among {objects} of {kinds}: {}{hint}{caveats}",
            counts.join(", ")
        )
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
