//! What is decided once for each object, before any rule runs: its verdict, and which
//! rules are for it.

use super::Options;
use super::metrics::{Level, Metrics};
use crate::config::{Expr, Lookup, Metric, Mode, Selector};
use crate::expression::{Evaluation, Loss, Source, meter};
use crate::health::{Health, Judge, Verdict};
use crate::object::{Projection, Refusal, Value};

/// Which objects a rule is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Gate {
    /// Those for which all of these are true, and that a team's label and field selectors
    /// keep.
    Where(Vec<Source>, Option<Box<[Selector; 2]>>),
    /// Those that have the standard series.
    Standard,
    Verdict,
    Count,
}

/// How much of the standard metrics an object has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    /// No entry's `where` keeps it.
    Excluded,
    None,
    Verdict,
    Counted,
    /// That of an object in trouble, in summary mode.
    Brief,
    Full,
}

#[derive(Debug, PartialEq)]
pub struct Assessor {
    /// Absent if nothing reads the verdict.
    pub judge: Option<Judge>,
    levels: Vec<(Level, Option<Source>)>,
}

#[derive(Clone)]
pub struct Assessment<'a> {
    /// `None` if nothing reads it, or no entry's `where` keeps the object.
    pub verdict: Option<Verdict<'a>>,
    /// What is left of the object's limit on steps.
    pub(super) steps_left: usize,
    pub is_in_trouble: bool,
    detail: Detail,
    /// The conditions that have been tested. The metrics of a resource share its `where`.
    tested: Vec<(&'a Source, bool)>,
}

impl Gate {
    pub fn all() -> Self {
        Self::Where(Vec::new(), None)
    }

    pub fn of(metric: &Metric) -> Self {
        let selectors = metric
            .confinement
            .as_ref()
            .map(|it| [it.label_selector.clone(), it.field_selector.clone()]);
        Self::Where(
            metric.conditions.iter().map(compile).collect(),
            selectors.map(Box::new),
        )
    }

    pub fn project(&self, projection: &mut Projection) {
        let Self::Where(conditions, selectors) = self else { return };
        for condition in conditions {
            condition.project(projection, Some(&[]));
        }
        if let Some([labels, fields]) = selectors.as_deref() {
            projection.keep_selected(labels, fields);
        }
    }
}

fn compile(condition: &Expr) -> Source {
    Source::new(&Lookup::Expr(condition.clone()))
}

impl Assessor {
    /// `judge` is called if the verdicts are needed: if they are served, or for the mode
    /// or the history.
    pub fn new(
        metrics: &Metrics,
        options: &Options,
        serves_verdicts: bool,
        judge: impl Fn() -> Judge,
    ) -> Self {
        let mut levels = Vec::new();
        for (level, condition) in &metrics.levels {
            let level = match (level, options.mode) {
                (Level::Nothing, _) if !options.history => continue,
                (Level::Standard, Mode::Full) => Level::Full,
                (Level::Standard, Mode::Summary) => Level::Summary,
                (level, _) => *level,
            };
            levels.push((level, condition.as_ref().map(compile)));
        }
        let summarizes = levels.iter().any(|(level, _)| *level == Level::Summary);
        Self {
            judge: (serves_verdicts || summarizes || options.history).then(judge),
            levels,
        }
    }

    /// Keeps what it reads, beside what the conventions do.
    pub fn project(&self, projection: &mut Projection) {
        if let Some(judge) = &self.judge {
            judge.project_rules(projection);
        }
        for condition in
            self.levels.iter().filter_map(|(_, condition)| condition.as_ref())
        {
            condition.project(projection, Some(&[]));
        }
    }

    pub fn assess<'a>(
        &'a self,
        object: &'a Value,
        unusable: &mut dyn FnMut(Loss, String),
    ) -> Result<Assessment<'a>, Refusal> {
        let mut assessment = Assessment {
            verdict: None,
            steps_left: 0,
            is_in_trouble: false,
            detail: Detail::Excluded,
            tested: Vec::new(),
        };
        let Some(level) = self.level_for(object, &mut assessment, unusable)? else {
            return Ok(Assessment { steps_left: meter::left(), ..assessment });
        };
        if let Some(judge) = &self.judge {
            assessment.verdict =
                Some(judge.judge(object, &mut Evaluation::new(object, unusable))?);
        }
        // A user's rule may call an object healthy while it is stuck deleting, which must
        // still alert.
        assessment.is_in_trouble =
            assessment.health().is_some_and(|health| health < Health::Unknown)
                || self.judge.is_some() && !object.meta("deletionTimestamp").is_empty();
        assessment.detail = match level {
            Level::Summary if !assessment.is_in_trouble => Detail::Counted,
            Level::Summary => Detail::Brief,
            Level::Full | Level::Standard => Detail::Full,
            Level::Verdicts => Detail::Verdict,
            Level::Nothing => Detail::None,
        };
        Ok(Assessment { steps_left: meter::left(), ..assessment })
    }

    fn level_for<'a>(
        &'a self,
        object: &Value,
        assessment: &mut Assessment<'a>,
        unusable: &mut dyn FnMut(Loss, String),
    ) -> Result<Option<Level>, Refusal> {
        for (level, condition) in &self.levels {
            if assessment.holds(condition.as_slice(), object, unusable)? {
                return Ok(Some(*level));
            }
        }
        Ok(None)
    }
}

impl<'a> Assessment<'a> {
    pub fn health(&self) -> Option<Health> {
        self.verdict.as_ref().map(|verdict| verdict.health)
    }

    /// The verdict, unless only history asks for it.
    pub fn served_verdict(&self) -> Option<&Verdict<'a>> {
        self.verdict.as_ref().filter(|_| self.detail >= Detail::Verdict)
    }

    /// Whether the standard series that only say 0 are left out.
    pub fn is_brief(&self) -> bool {
        self.detail == Detail::Brief
    }

    pub fn admits(
        &mut self,
        gate: &'a Gate,
        object: &Value,
        unusable: &mut dyn FnMut(Loss, String),
    ) -> Result<bool, Refusal> {
        Ok(match gate {
            Gate::Where(conditions, selectors) => {
                selectors.as_deref().is_none_or(|[labels, fields]| {
                    object.is_selected_by(None, labels, fields)
                }) && self.holds(conditions, object, unusable)?
            }
            Gate::Standard => self.detail >= Detail::Brief,
            Gate::Verdict => {
                self.detail >= Detail::Brief || self.detail == Detail::Verdict
            }
            Gate::Count => self.detail >= Detail::Counted,
        })
    }

    /// Why a gate did not admit the object.
    pub fn exclusion(&self, gate: &Gate) -> &'static str {
        match gate {
            Gate::Standard | Gate::Verdict if self.detail == Detail::Counted => {
                "in summary mode, an object that is healthy or unknown is only counted"
            }
            _ => "`where` is not true",
        }
    }

    fn holds(
        &mut self,
        conditions: &'a [Source],
        object: &Value,
        unusable: &mut dyn FnMut(Loss, String),
    ) -> Result<bool, Refusal> {
        for condition in conditions {
            let holds = match self.tested.iter().find(|(tested, _)| *tested == condition)
            {
                Some((_, holds)) => *holds,
                None => {
                    let mut evaluation = Evaluation::new(object, unusable);
                    let holds =
                        condition.is_true(object, &mut evaluation, Loss::Object)?;
                    self.tested.push((condition, holds));
                    holds
                }
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
