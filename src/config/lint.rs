//! Warnings about what is valid, but hardly what was meant.

use super::{Lookup, Metric, Path, Shape};

pub fn metric(metric: &Metric) -> impl Iterator<Item = String> {
    let (name, each) = (&metric.name, &metric.each);
    let identifies = |start: &Lookup, label: &Lookup| match (start, label) {
        (Lookup::Path(start), Lookup::Path(rest)) => ["", "metadata", "metadata.name", "metadata.uid"]
            .contains(&[&start[..], rest].concat().join(".").as_str()),
        (Lookup::Expr(expr), _) | (_, Lookup::Expr(expr)) => ["metadata.name", "metadata.uid"]
            .iter()
            .any(|field| expr.text.replace("namespace", "").contains(field)),
    };
    let named = metric.labels.values().any(|label| identifies(&Lookup::Path(Path::new()), label))
        || each.labels.values().any(|label| {
            identifies(&each.source, label) || matches!(label, Lookup::Expr(_)) && identifies(label, label)
        });
    let anonymous = (!named && metric.aggregate.is_none()).then(|| {
        format!(
            "no label of `{name}` holds the object's name, so objects with equal labels give one series between \
             them; add `name: [metadata, name]` and `namespace: [metadata, namespace]` to `labelsFromPath`"
        )
    });
    let barren = match &each.shape {
        Shape::Info { label_from_key: None } if each.labels.is_empty() => {
            Some("an Info needs a label from inside its `info` block; move a `labelsFromPath` there")
        }
        Shape::StateSet { list, .. } if list.is_empty() => Some("its `list` is empty; name the states"),
        _ => None,
    };
    anonymous.into_iter().chain(barren.map(|why| format!("`{name}` can never give a sample: {why}")))
}

/// A key with dots is common under `labels` and the like, so only a first segment is suspect.
pub fn dotted(path: &Path, may_start_at_root: bool) -> Option<String> {
    let first = path.first().filter(|first| first.contains('.') && !first.contains(['/', '=']))?;
    let rooted = ["metadata.", "spec.", "status.", ".", "$."].iter().any(|root| first.starts_with(root));
    let suspect = if may_start_at_root { rooted } else { rooted || path.len() == 1 };
    suspect.then(|| {
        format!("`{first}` is read as one key with dots in it; for a path, write `{}`", undotted(first))
    })
}

pub fn undotted(path: &str) -> String {
    format!("[{}]", path.trim_start_matches(['$', '.']).replace('.', ", "))
}
