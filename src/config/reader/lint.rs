//! Warnings about what is valid, but hardly what was meant.

use crate::config::{Lookup, Metric, Path, Shape, selector};

pub fn metric(metric: &Metric) -> impl Iterator<Item = String> {
    let (name, each) = (&metric.name, &metric.each);
    let identifies = |start: &Lookup, label: &Lookup| match (start, label) {
        (Lookup::Path(start), Lookup::Path(rest)) => {
            ["", "metadata", "metadata.name", "metadata.uid"]
                .contains(&[&start[..], rest].concat().join(".").as_str())
        }
        (Lookup::Expr(expr), _) | (_, Lookup::Expr(expr)) => {
            ["metadata.name", "metadata.uid"]
                .iter()
                .any(|field| expr.text.replace("namespace", "").contains(field))
        }
    };
    let named =
        metric.labels.values().any(|label| identifies(&Lookup::Path(Path::new()), label))
            || each.labels.values().any(|label| {
                identifies(&each.source, label)
                    || matches!(label, Lookup::Expr(_)) && identifies(label, label)
            });
    let anonymous = (!named && metric.aggregate.is_none()).then(|| {
        format!(
            "no label of `{name}` holds the object's name, so objects with equal labels give one series between \
             them; add `name: [metadata, name]` and `namespace: [metadata, namespace]` to `labelsFromPath`"
        )
    });
    let barren = match &each.shape {
        Shape::Info { label_from_key: None } if each.labels.is_empty() => Some(
            "an Info needs a label from inside its `info` block; move a `labelsFromPath` there",
        ),
        Shape::StateSet { list, .. } if list.is_empty() => {
            Some("its `list` is empty; name the states")
        }
        _ => None,
    };
    let barren = barren.map(|why| format!("`{name}` can never give a sample: {why}"));
    anonymous.into_iter().chain(barren).chain(whole_element(metric))
}

/// A gauge on one condition would serve whichever of its fields is a number, such as its
/// time.
fn whole_element(metric: &Metric) -> Option<String> {
    let (Lookup::Path(path), Shape::Gauge { value_from, label_from_key: None, .. }) =
        (&metric.each.source, &metric.each.shape)
    else {
        return None;
    };
    let ends_at_a_map = match &path[..] {
        [.., list, index] if index.parse::<i64>().is_ok() => list == "conditions",
        [.., last] => selector(last).is_some(),
        [] => false,
    };
    (ends_at_a_map && value_from.is_empty()).then(|| {
        let remedy = "name the one to serve, as in `valueFrom: [status]`";
        format!(
            "the path of `{}` ends at a map, whose fields all give the same series; {remedy}",
            metric.name
        )
    })
}

/// A segment in the syntax of another tool is valid, and finds nothing.
pub fn foreign(segment: &str, is_of_a_label: bool) -> Option<String> {
    let wildcard = || {
        let advice = match is_of_a_label {
            true => {
                "for every key of a map, write `\"*\": [metadata, labels]`; for a list, `labelsFromExpr: {names: 'self.spec.items.map(x, x.name).join(\",\")'}`"
            }
            false => "end `path` at the list, and put the rest in `valueFrom`",
        };
        Some(format!("paths have no wildcards; {advice}"))
    };
    let Some((key, value)) = selector(segment) else {
        let (field, _) = segment
            .strip_suffix(']')
            .and_then(|rest| rest.split_once('['))
            .unwrap_or_default();
        let inside = &segment[field.len()..];
        let second = if inside.contains('=') {
            format!("{inside:?}")
        } else {
            inside.replace(['[', ']'], "")
        };
        let split = format!(
            "`{segment}` is read as one key; write two segments: `{field}, {second}`"
        );
        return match segment {
            _ if segment == "#" || segment.contains('*') || inside == "[]" => wildcard(),
            _ => (!field.is_empty()).then_some(split),
        };
    };
    if value.contains('*') {
        return wildcard();
    }
    if key.ends_with(['!', '<', '>']) || value.starts_with('~') || value.contains("&&") {
        return Some(format!(
            "{segment:?} can only test one field for equality; use `expr` with `filter`"
        ));
    }
    let plain_key = key.trim_start_matches(['?', '(', '@', '.']).trim();
    let closed = if key.starts_with('?') { value.trim_end_matches(')') } else { value };
    let plain_value = closed.trim_start_matches('=').trim().trim_matches(['"', '\'']);
    ((plain_key, plain_value) != (key, value)).then(|| {
        format!(
            "{segment:?} looks for that very text; write \"[{plain_key}={plain_value}]\""
        )
    })
}

/// A key with dots is common under `labels` and the like, so only a first segment is
/// suspect.
pub fn dotted(path: &Path, may_start_at_root: bool) -> Option<String> {
    let first = path
        .first()
        .filter(|first| first.contains('.') && !first.contains(['/', '=']))?;
    let rooted = ["metadata.", "spec.", "status.", ".", "$."]
        .iter()
        .any(|root| first.starts_with(root));
    let suspect = if may_start_at_root { rooted } else { rooted || path.len() == 1 };
    suspect.then(|| {
        format!(
            "`{first}` is read as one key with dots in it; for a path, write `{}`",
            undotted(first)
        )
    })
}

pub fn undotted(path: &str) -> String {
    format!("[{}]", path.trim_start_matches(['$', '.']).replace('.', ", "))
}
