//! A metric's `aggregate` block, and what the metrics of one family must agree on.

use super::{Fields, Reader, schema};
use crate::config::{Metric, Origin, Shape, hints, star_prefix};
use crate::series::text::mend_name;
use crate::series::{KIND_LABELS, LOCKED_LABELS, Op};

/// One series for each distinct value of some labels, in place of a metric's samples.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Aggregate {
    pub op: Op,
    /// Sorted, and without the kind's labels and a team's namespace, which every series
    /// has.
    pub by: Vec<String>,
}

impl Reader {
    /// Reads the block of a metric whose labels are known.
    pub fn aggregate(&mut self, fields: Fields, metric: &Metric) -> Option<Aggregate> {
        let block = self.fields(fields.get("aggregate")?, &schema::AGGREGATE)?;
        let word = self.text(block, "op").unwrap_or_default();
        let Some(op) =
            Op::ALL.into_iter().find(|op| op.as_str().eq_ignore_ascii_case(word))
        else {
            self.error(block.at("op"), "`op` must be count, sum, min or max");
            return None;
        };
        let mut by = Vec::new();
        for node in self.list(block, "by") {
            let Some(name) = self.scalar(node, "a label in `by`").map(mend_name) else {
                continue;
            };
            let always =
                if self.origin.is_a_team() { &LOCKED_LABELS[..] } else { &KIND_LABELS };
            if always.contains(&name.as_str()) {
                continue;
            }
            if let Some(advice) = how_to_add(metric, &name) {
                let what = format!("`{}` has no label `{name}`", metric.name);
                self.error(node.at, format!("{what} to aggregate by; {advice}"));
            }
            by.push(name);
        }
        by.sort();
        by.dedup();
        if op == Op::Count && matches!(metric.each.shape, Shape::StateSet { .. }) {
            let why = "a StateSet has a sample for every state, so each state gets the same count";
            self.warn(
                block.at("op"),
                format!("{why}; use sum to count the objects in each"),
            );
        }
        Some(Aggregate { op, by })
    }

    /// Refuses a metric that disagrees with another of its owner's, or has a name that
    /// its team may not.
    pub fn check_form(&mut self, fields: Fields, metric: &Metric) {
        let team = match &self.origin {
            Origin::Team(namespace) => Some(namespace.clone()),
            _ => None,
        };
        let platform = self.forms.entry(None).or_default();
        let allowed =
            if team.is_some() { platform.allow_for_a_team(metric) } else { Ok(()) };
        let added =
            allowed.and_then(|()| self.forms.entry(team).or_default().add(metric));
        self.ok(fields.at("name"), added);
    }
}

/// Says what to do if no sample of the metric can have this label.
fn how_to_add(metric: &Metric, name: &str) -> Option<String> {
    let own = metric.each.shape.own_label();
    let constants = metric.resource_labels.keys().chain(metric.common_labels.keys());
    let mut names = Vec::new();
    for key in
        metric.labels.keys().chain(metric.each.labels.keys()).chain(constants).chain(own)
    {
        match star_prefix(key) {
            Some(prefix) if prefix.is_empty() || name.starts_with(&mend_name(prefix)) => {
                return None;
            }
            Some(_) => {}
            None => names.push(mend_name(key)),
        }
    }
    if names.iter().any(|known| known == name) {
        return None;
    }
    Some(match hints::nearest(name, names.iter().map(String::as_str)) {
        _ if ["name", "namespace"].contains(&name) => {
            format!("add `{name}: [metadata, {name}]` to `labelsFromPath`")
        }
        Some(near) => format!("did you mean `{near}`?"),
        None => "add it to `labelsFromPath` or `labelsFromExpr`".into(),
    })
}
