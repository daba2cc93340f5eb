//! How one object refers to others: what it depends on, what it provides, and what made it.
//!
//! Conventions cover every kind. The `links` of the config and of the built-in rules add
//! to them, and overrule them where both name the same object.

use super::marks;
use super::reference::{Reference, Tie};
use crate::config::{self, Lookup, Relation};
use crate::expression::{Evaluation, Loss, Source};
use crate::object::{Projection, Step, Value};

/// The most references that are kept of one object. Any more cannot be its cause.
const MAX_REFERENCES: usize = 256;

/// Which of the objects that it made can be the cause of an object's trouble.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WaitsFor {
    #[default]
    Nothing,
    Owned,
    OwnedAndMarked,
}

/// The compiled `links` of one kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Links(Vec<Link>);

#[derive(Clone, Debug, PartialEq)]
struct Link {
    written: config::Link,
    to: Source,
    condition: Option<Source>,
}

impl Links {
    pub fn new<'l>(links: impl Iterator<Item = &'l config::Link>) -> Self {
        let compile = |expr: &config::Expr| Source::new(&Lookup::Expr(expr.clone()));
        let link = |written: &config::Link| Link {
            to: compile(&written.to),
            condition: written.condition.as_ref().map(compile),
            written: written.clone(),
        };
        Self(links.map(link).collect())
    }

    fn of(&self, relation: Relation) -> impl Iterator<Item = &Link> {
        self.0.iter().filter(move |link| link.written.relation == relation)
    }

    pub fn has_schedules(&self) -> bool {
        self.of(Relation::RunOf).next().is_some()
    }

    /// Keeps what the links of this relation read.
    pub fn project(&self, relation: Relation, projection: &mut Projection) {
        for source in
            self.of(relation).flat_map(|link| link.condition.iter().chain([&link.to]))
        {
            source.project(projection, Some(&[]));
        }
    }

    /// Keeps what [`Links::makers`] reads.
    pub fn project_makers(&self, projection: &mut Projection) {
        project_owners(projection);
        marks::project(projection);
        self.project(Relation::MadeBy, projection);
    }

    /// What made an object, the nearest first: its controller, its other owners, and then
    /// the tools that have marked it.
    pub fn makers(&self, object: &Value, evaluation: &mut Evaluation) -> Vec<Reference> {
        let mut makers = owners(object);
        for link in self.of(Relation::MadeBy) {
            if link.applies(object, "", evaluation) {
                makers.extend(link.references(object, Tie::Maker, evaluation));
            }
        }
        makers.extend(marks::makers(object));
        makers.truncate(MAX_REFERENCES);
        makers
    }

    /// The schedule that a run belongs to, if a link names one.
    pub fn schedule(&self, run: &Value, evaluation: &mut Evaluation) -> Option<String> {
        self.of(Relation::RunOf).find_map(|link| {
            let name = link
                .applies(run, "", evaluation)
                .then(|| link.to.get(run, evaluation, Loss::Rule));
            Some(name?.ok()??.as_str().filter(|name| !name.is_empty())?.to_string())
        })
    }

    /// All the references of an object that is in trouble for this reason, with none twice.
    pub fn read(
        &self,
        object: &Value,
        reason: &str,
        evaluation: &mut Evaluation,
    ) -> (Vec<Reference>, WaitsFor) {
        let mut found = self.makers(object, evaluation);
        // An object does not depend on what made it, as a composite does not on its `claimRef`.
        let mut overruled: Vec<Reference> =
            found.iter().filter(|it| it.tie == Tie::Maker).cloned().collect();
        let is_managing = self.of(Relation::Manages).next().is_some();
        let mut waits_for = if is_managing { WaitsFor::Nothing } else { WaitsFor::Owned };
        for link in &self.0 {
            let tie = match link.written.relation {
                Relation::DependsOn => Tie::Needs,
                Relation::Manages => Tie::Manages,
                Relation::Provides => Tie::Provides,
                Relation::MadeBy | Relation::RunOf => continue,
            };
            let references = link.references(object, tie, evaluation);
            if link.applies(object, reason, evaluation) {
                waits_for = if tie == Tie::Manages {
                    WaitsFor::OwnedAndMarked
                } else {
                    waits_for
                };
                found.extend_from_slice(&references);
            }
            overruled.extend(references);
        }
        if let Some(parts) = composed(object) {
            // Crossplane gives this reason for a fault of the composite's own.
            let is_own = reason == "ReconcileError";
            waits_for = if is_own { WaitsFor::Nothing } else { waits_for };
            found.extend(parts.iter().filter(|_| !is_own).cloned());
            overruled.extend(parts);
        }
        let usual = by_convention(object);
        found.extend(
            usual
                .into_iter()
                .filter(|it| !overruled.iter().any(|other| it.is_like(other))),
        );
        found.truncate(MAX_REFERENCES);
        found.extend(marks::alias(object));
        found.sort();
        found.dedup();
        (found, waits_for)
    }
}

impl Link {
    fn applies(&self, object: &Value, reason: &str, evaluation: &mut Evaluation) -> bool {
        let reasons = &self.written.reasons;
        (reasons.is_empty()
            || reasons.iter().any(|pattern| config::glob(pattern, reason)))
            && self
                .condition
                .as_ref()
                .is_none_or(|it| it.is_true(object, evaluation, Loss::Rule) == Ok(true))
    }

    /// Lists are opened, so that an expression may give one for each item of another.
    fn references(
        &self,
        object: &Value,
        tie: Tie,
        evaluation: &mut Evaluation,
    ) -> Vec<Reference> {
        let Ok(Some(value)) = self.to.get(object, evaluation, Loss::Rule) else {
            return Vec::new();
        };
        let config::Link { group, kind, .. } = &self.written;
        let read = |value| {
            Reference::read(value, group.as_deref(), kind, object.meta("namespace"), tie)
        };
        value
            .elements()
            .iter()
            .flat_map(Value::elements)
            .filter_map(read)
            .take(MAX_REFERENCES)
            .collect()
    }
}

/// Keeps what [`owners`] reads.
pub fn project_owners(projection: &mut Projection) {
    for key in ["apiVersion", "kind", "name", "controller"] {
        projection.keep(&[
            Step::Field("metadata"),
            Step::Field("ownerReferences"),
            Step::Any,
            Step::Field(key),
        ]);
    }
}

/// An object's owners, its controller first. They are never in another namespace.
pub fn owners(object: &Value) -> Vec<Reference> {
    let mut owners =
        Vec::from_iter(object.field("metadata").field("ownerReferences").items());
    owners.sort_by_key(|owner| *owner.field("controller") != Value::Bool(true));
    let read =
        |owner| Reference::read(owner, None, "", object.meta("namespace"), Tie::Owner);
    owners.into_iter().filter_map(read).collect()
}

/// What a Crossplane claim or composite has made, if the object is one. It may be of any
/// group, and names its parts before they exist.
fn composed(object: &Value) -> Option<Vec<Reference>> {
    let spec = object.field("spec");
    let is_its_place = |place: &&Value| {
        ["compositionRef", "compositionUpdatePolicy"]
            .iter()
            .any(|key| !place.field(key).is_null())
    };
    let place = [spec.field("crossplane"), spec].into_iter().find(is_its_place)?;
    let parts = ["resourceRef", "resourceRefs"]
        .into_iter()
        .flat_map(|key| place.field(key).elements());
    Some(
        parts
            .filter_map(|part| {
                Reference::read(part, None, "", object.meta("namespace"), Tie::Manages)
            })
            .collect(),
    )
}

/// The fields of the spec, at any depth, that are named like `sourceRef` or `parentRefs`.
fn by_convention(object: &Value) -> Vec<Reference> {
    let (mut found, mut open) = (Vec::new(), vec![object.field("spec")]);
    while let Some(value) = open.pop().filter(|_| found.len() < MAX_REFERENCES) {
        open.extend(value.items());
        // What a chart's values or a whole manifest refer to is not this object's business.
        if ["apiVersion", "kind", "metadata"]
            .iter()
            .all(|key| !value.field(key).is_null())
        {
            continue;
        }
        for (key, value) in value
            .entries()
            .iter()
            .filter(|(key, _)| !matches!(&**key, "values" | "valuesObject"))
        {
            open.push(value);
            let endings = ["Ref", "Refs", "Reference", "References"];
            let Some(stem) = endings.iter().find_map(|ending| key.strip_suffix(ending))
            else {
                continue;
            };
            // `vpcIdRef` names a VPC.
            let implied = ["Id", "Ids", "ID", "Arn", "Name"]
                .iter()
                .find_map(|it| stem.strip_suffix(it))
                .unwrap_or(stem);
            for item in
                value.elements().iter().filter(|item| matches!(item, Value::Map(_)))
            {
                let tie =
                    if item.field("kind").is_null() { Tie::Implied } else { Tie::Needs };
                found.extend(Reference::read(
                    item,
                    None,
                    implied,
                    object.meta("namespace"),
                    tie,
                ));
            }
        }
    }
    found
}
