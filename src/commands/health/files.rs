//! Judges the objects in some files.

use std::collections::BTreeMap;

use super::Request;
use super::findings::Findings;
use crate::commands::{Error, choice, documents};
use crate::config::Scope;
use crate::health::Judge;
use crate::kind::Kind;
use crate::object::Value;
use crate::rules::Metrics;

/// Without a config, every object is judged, of whatever kind.
pub async fn judge(request: &Request) -> Result<Findings, Error> {
    let Request { config, settings, .. } = request;
    let documents = documents::read(&request.files)?;
    let catalogs =
        choice::catalogs(config.as_ref(), &documents, &request.credentials).await?;
    let mut findings = Findings::default();
    let mut judges: BTreeMap<Kind, Judge> = BTreeMap::new();
    let mut keepers = BTreeMap::new();
    let mut namespaces = BTreeMap::new();
    for document in &documents {
        let object = document.whole()?;
        let known = choice::known(
            &catalogs,
            document.gvk(),
            !object.meta("namespace").is_empty(),
        );
        if document.group.is_empty() && document.kind == "Namespace" {
            namespaces.insert(
                object.meta("name").to_string(),
                settings.rules.routing_of(&object),
            );
        }
        let is_chosen = match config {
            Some(config) => {
                let keeper = keepers
                    .entry(choice::entries(config, &known, &object))
                    .or_insert_with_key(|chosen| {
                        let entries =
                            chosen.iter().map(|&number| &*config.resources[number]);
                        Metrics::of(entries).keeper(settings.rules.limits.steps)
                    });
                keeper(&object)
            }
            None => !request
                .sources
                .excluded
                .iter()
                .any(|kinds| kinds.matches_either_reading(&known)),
        };
        if is_chosen && passes_the_flags(request, &object) {
            let rules = || {
                config
                    .as_ref()
                    .map(|config| choice::of_kind(config, &known).health_rules)
                    .unwrap_or_default()
            };
            let judge = judges
                .entry(known.kind.clone())
                .or_insert_with(|| Judge::new(&known.kind, &rules()));
            findings.add(
                &known.kind.gvk,
                judge,
                &object,
                &settings.rules,
                request.view.explain,
            );
        }
    }
    if documents.is_empty() {
        findings.failures.insert("the input holds no object".into());
    }
    if settings.rules.inherit_from_namespace {
        findings.inherit(&namespaces);
    }
    Ok(findings)
}

/// A config's own namespaces have been looked at with its entries.
fn passes_the_flags(
    Request { config, plan, settings, .. }: &Request,
    object: &Value,
) -> bool {
    let is_the_configs = config
        .as_ref()
        .is_some_and(|config| config.namespaces.as_ref() == Some(&plan.scope));
    let scope = if is_the_configs { &Scope::All } else { &plan.scope };
    object.is_selected_by(Some(scope), &settings.label_selector, &settings.field_selector)
        && !settings.denied_namespaces.contains(object.meta("namespace"))
}
