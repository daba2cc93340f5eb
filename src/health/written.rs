//! A rule that is written in CEL, by the user or as a built-in one.

use std::borrow::Cow;

use super::verdict::Health;
use super::verdict::{Basis, Verdict};
use crate::config::{Expr, Lookup, Resource, Scope, Selector};
use crate::expression::{Evaluation, Loss, Source};
use crate::object::{Projection, Refusal, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct WrittenRule {
    /// In the order in which they are tried: the verdict, its expression's text, and that
    /// compiled.
    tests: Vec<(Health, String, Source)>,
    reason: Option<Source>,
    /// Its `message` and its `since`.
    pub details: [Option<Source>; 2],
    /// The rule judges its kind in every table, so it picks its entry's objects by
    /// itself.
    namespaces: Option<Scope>,
    label_selector: Selector,
    field_selector: Selector,
    condition: Option<Source>,
}

impl WrittenRule {
    /// The rule of an entry, if it has one.
    pub fn new(entry: &Resource) -> Option<Self> {
        let rule = entry.health.as_ref()?;
        let compile = |expr: &Expr| Source::new(&Lookup::Expr(expr.clone()));
        let tests = [
            (Health::Suspended, &rule.suspended),
            (Health::Degraded, &rule.degraded),
            (Health::Progressing, &rule.progressing),
            (Health::Healthy, &rule.healthy),
        ];
        let test = |(health, expr): (Health, &Option<Expr>)| {
            expr.as_ref().map(|expr| (health, expr.text.clone(), compile(expr)))
        };
        let tests: Vec<_> = tests.into_iter().filter_map(test).collect();
        (!tests.is_empty()).then(|| Self {
            tests,
            reason: rule.reason.as_ref().map(compile),
            details: [&rule.message, &rule.since].map(|it| it.as_ref().map(compile)),
            namespaces: entry.namespaces.clone(),
            label_selector: entry.label_selector.clone(),
            field_selector: entry.field_selector.clone(),
            condition: entry.condition.as_ref().map(compile),
        })
    }

    pub fn project(&self, projection: &mut Projection) {
        for source in self
            .tests
            .iter()
            .map(|(_, _, source)| source)
            .chain(&self.reason)
            .chain(&self.condition)
        {
            source.project(projection, Some(&[]));
        }
        projection.keep_selected(&self.label_selector, &self.field_selector);
    }

    /// `None` if no test is true. Without a reason of its own, it takes that of the
    /// conventions.
    pub fn judge<'a>(
        &'a self,
        object: &'a Value<'a>,
        evaluation: &mut Evaluation,
        by_convention: impl Fn() -> Verdict<'a>,
    ) -> Result<Option<Verdict<'a>>, Refusal> {
        if !object.is_selected_by(
            self.namespaces.as_ref(),
            &self.label_selector,
            &self.field_selector,
        ) {
            return Ok(None);
        }
        if let Some(condition) = &self.condition
            && !condition.is_true(object, evaluation, Loss::Rule)?
        {
            return Ok(None);
        }
        for (health, text, source) in &self.tests {
            if !source.is_true(object, evaluation, Loss::Rule)? {
                continue;
            }
            let basis = Basis::UsersRule(*health, text);
            if *health == Health::Healthy {
                return Ok(Some(Verdict::new(*health, "", basis)));
            }
            let usual = by_convention();
            let agrees = usual.health == *health
                || usual.health != Health::Healthy
                    && *health != Health::Suspended
                    && usual.condition.is_some();
            let usual = if agrees {
                usual
            } else {
                Verdict::new(Health::Unknown, "", Basis::Silence)
            };
            let reason =
                self.own_reason(object, evaluation)?.map_or(usual.reason, Cow::Owned);
            let named = |key| {
                conditions(object).find(|it| it.field(key).as_str() == Some(&reason))
            };
            let condition = named("reason").or_else(|| named("type")).or(usual.condition);
            return Ok(Some(Verdict {
                condition,
                part: usual.part,
                details: Some(&self.details),
                ..Verdict::new(*health, reason, basis)
            }));
        }
        Ok(None)
    }

    fn own_reason(
        &self,
        object: &Value,
        evaluation: &mut Evaluation,
    ) -> Result<Option<String>, Refusal> {
        let Some(source) = &self.reason else { return Ok(None) };
        let value = source.get(object, evaluation, Loss::Label)?;
        Ok(value
            .as_deref()
            .and_then(Value::as_str)
            .filter(|text| super::verdict::is_reason(text))
            .map(String::from))
    }
}

fn conditions<'a>(object: &'a Value<'a>) -> impl Iterator<Item = &'a Value<'a>> {
    object.field("status").field("conditions").items().iter()
}
