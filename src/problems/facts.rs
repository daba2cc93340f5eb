//! What problems need to know of one object. Of a healthy one that is next to nothing; one
//! in trouble gets a second look at its JSON, for its links and its message.

use std::sync::Arc;

use super::Labels;
use crate::health::{Health, Reference, Run, Verdict, WaitsFor};
use crate::object::Value;
use crate::rules::{Assessment, Options, Rules};

/// Only this much of a message is kept. The object has the rest.
const MAX_MESSAGE: usize = 300;

/// What is wrong, as the label `problem` has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Missing,
    /// Degraded, with a Ready condition that is not true.
    NotReady,
    /// Degraded in any other way.
    Unhealthy,
    /// Degraded while it is being deleted.
    FailingDeletion,
    Deleting,
    NotObserved,
    Progressing,
}

impl Class {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Missing => "Missing",
            Self::NotReady => "NotReady",
            Self::Unhealthy => "Unhealthy",
            Self::FailingDeletion | Self::Deleting => "Deleting",
            Self::NotObserved => "NotObserved",
            Self::Progressing => "Progressing",
        }
    }

    /// A cause is at least as grave as its effects, so folding never delays an alert.
    pub fn gravity(self) -> u8 {
        match self {
            Self::Missing => 3,
            Self::NotReady | Self::Unhealthy | Self::FailingDeletion => 2,
            Self::Deleting | Self::NotObserved => 1,
            Self::Progressing => 0,
        }
    }

    /// Whether something is broken that is meant to stay. Only that can be tried again, or be past.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::Missing | Self::NotReady | Self::Unhealthy)
    }

    /// The verdict that it comes closest to.
    pub fn health(self) -> Health {
        if self.gravity() >= Self::Unhealthy.gravity() {
            Health::Degraded
        } else {
            Health::Progressing
        }
    }

    fn of(object: &Value, verdict: &Verdict, has_status: bool) -> Option<Self> {
        let is_not_ready = |condition: &Value| {
            condition.field("type").as_str() == Some("Ready")
                && !condition
                    .field("status")
                    .label()
                    .is_ok_and(|it| it.eq_ignore_ascii_case("true"))
        };
        let conditions = object.field("status").field("conditions").items();
        let is_deleting = !object.meta("deletionTimestamp").is_empty();
        Some(match verdict.health {
            _ if verdict.is_ignored() => return None,
            Health::Degraded if is_deleting => Self::FailingDeletion,
            // Even if a user's rule calls it something else.
            _ if is_deleting => Self::Deleting,
            Health::Degraded if conditions.iter().any(is_not_ready) => Self::NotReady,
            Health::Degraded => Self::Unhealthy,
            Health::Progressing if verdict.reason == "NotObserved" => Self::NotObserved,
            Health::Progressing => Self::Progressing,
            Health::Unknown if !has_status => Self::NotObserved,
            Health::Unknown | Health::Healthy | Health::Suspended => return None,
        })
    }
}

/// The default is an object of which nothing is known but that it exists.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub health: Option<Health>,
    /// Whether it has a status that says how it is.
    pub is_reported: bool,
    /// Whether it is of this shard.
    pub is_ours: bool,
    pub trouble: Option<Arc<Trouble>>,
    /// Set if there are routing labels, and it has any to pass on.
    pub origin: Option<Arc<Origin>>,
    /// Set for a run of a series that has succeeded.
    pub success: Option<Run>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trouble {
    pub class: Class,
    pub reason: Box<str>,
    pub message: Box<str>,
    /// In Unix seconds, if the object says.
    pub since: Option<i64>,
    pub references: Box<[Reference]>,
    pub waits_for: WaitsFor,
    /// Set for a run that has failed.
    pub run: Option<Box<Run>>,
    /// It has no status at all, which is trouble only if its kind's controller reports.
    pub is_silent: bool,
}

/// Whose an object is.
#[derive(Debug, Default, PartialEq)]
pub struct Origin {
    pub namespace: Box<str>,
    pub labels: Labels,
    pub makers: Vec<Reference>,
    /// Another name by which objects call it their maker.
    pub alias: Option<Reference>,
}

impl Trouble {
    /// Roughly the memory that it takes, with its node in the graph. A silent one is shared.
    pub fn bytes(&self) -> usize {
        const FIXED: usize = 700;
        const REFERENCE: usize = 200;
        if self.is_silent {
            80
        } else {
            FIXED + self.message.len() + REFERENCE * self.references.len()
        }
    }

    /// With no links, and nothing to say.
    pub fn new(class: Class) -> Self {
        let (reason, message, since, references, waits_for, run, is_silent) =
            Default::default();
        Self { class, reason, message, since, references, waits_for, run, is_silent }
    }
}

impl Facts {
    /// Of an object that `rules` have parsed from `json`, and have assessed if they could.
    pub fn read(
        rules: &Rules,
        options: &Options,
        object: &Value,
        json: &[u8],
        assessment: Option<&Assessment>,
    ) -> Self {
        let Some(verdict) = assessment.and_then(Assessment::served_verdict) else {
            return Self::default();
        };
        let Some(judge) = rules.judge() else { return Self::default() };
        let has_status = !object.field("status").entries().is_empty();
        let is_over = matches!(verdict.health, Health::Healthy | Health::Degraded);
        let run = is_over
            .then(|| judge.run(object, verdict.health, options.limits.steps))
            .flatten();
        let trouble = Class::of(object, verdict, has_status).map(|class| {
            // There may be a million such objects, of a kind that has no controller.
            static SILENT: std::sync::LazyLock<Arc<Trouble>> =
                std::sync::LazyLock::new(|| {
                    Arc::new(Trouble {
                        reason: "NoStatus".into(),
                        is_silent: true,
                        ..Trouble::new(Class::NotObserved)
                    })
                });
            if class == Class::NotObserved && verdict.health == Health::Unknown {
                return SILENT.clone();
            }
            let details = rules.details(json);
            let message =
                &details.message[..details.message.floor_char_boundary(MAX_MESSAGE)];
            let is_linked = verdict.health != Health::Healthy;
            Arc::new(Trouble {
                class,
                reason: verdict.reason.as_ref().into(),
                message: message.into(),
                since: details.since.and_then(|time| {
                    Some(time.parse::<jiff::Timestamp>().ok()?.as_second())
                }),
                references: if is_linked {
                    details.references.into()
                } else {
                    Box::default()
                },
                waits_for: if is_linked { details.waits_for } else { WaitsFor::Nothing },
                run: run.clone().filter(|_| class.is_fault()).map(Box::new),
                is_silent: class == Class::NotObserved && !has_status,
            })
        });
        let origin = (!options.routing_labels.is_empty()).then(|| {
            let (makers, alias) = judge.makers(object, options.limits.steps);
            Origin {
                namespace: object.meta("namespace").into(),
                labels: options.routing_of(object),
                makers,
                alias,
            }
        });
        let passes_on = |it: &Origin| {
            !it.labels.is_empty() || !it.makers.is_empty() || it.alias.is_some()
        };
        Self {
            health: Some(verdict.health),
            is_reported: has_status && verdict.health != Health::Unknown,
            is_ours: true,
            trouble,
            origin: origin.filter(passes_on).map(Arc::new),
            success: run
                .filter(|run| verdict.health == Health::Healthy && run.series.is_some()),
        }
    }
}
