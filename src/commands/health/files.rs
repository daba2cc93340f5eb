//! Judges the objects in some files.

use std::collections::BTreeMap;

use super::findings::Findings;
use super::{Request, for_verdicts};
use crate::commands::{Error, choice, documents};
use crate::config::{Resource, Scope};
use crate::object::Value;
use crate::problems::Files;
use crate::rules::{Compiler, Metrics};

/// Without a config, every object is judged, of whatever kind.
pub async fn judge(request: &Request) -> Result<Findings, Error> {
    let Request { config, settings, .. } = request;
    let documents = documents::read(&request.files)?;
    let catalogs =
        choice::catalogs(config.as_ref(), &documents, &request.credentials).await?;
    let mut findings = Findings::default();
    let mut compiler = Compiler::new(&settings.rules);
    let mut compiled = BTreeMap::new();
    let mut files = Files::new(&settings.rules);
    for document in &documents {
        let object = document.whole()?;
        let known = choice::known(
            &catalogs,
            document.gvk(),
            !object.meta("namespace").is_empty(),
        );
        let chosen =
            config.as_ref().map(|config| choice::entries(config, &known, &object));
        let is_chosen = match &chosen {
            Some(entries) => !entries.is_empty(),
            None => !request
                .sources
                .excluded
                .iter()
                .any(|it| it.matches_either_reading(&known)),
        };
        if !is_chosen || !passes_the_flags(request, &object) {
            files.add(&known.kind, &object, None);
            continue;
        }
        let rules = compiled.entry((known.kind.clone(), chosen)).or_insert_with_key(
            |(kind, chosen)| {
                let metrics =
                    config.as_ref().zip(chosen.as_ref()).map(|(config, chosen)| {
                        let entries: Vec<Resource> = chosen
                            .iter()
                            .map(|&at| for_verdicts(&config.resources[at]))
                            .collect();
                        choice::of_kind(config, &known).metrics(&entries)
                    });
                compiler.compile(kind, &metrics.unwrap_or_else(Metrics::standard))
            },
        );
        let (mut part, json) =
            (document.parse(rules.projection())?, document.json.get().as_bytes());
        rules.complete(&mut part);
        let facts = findings.add(
            &known.kind,
            rules,
            &part,
            json,
            &settings.rules,
            Some(request.view),
        );
        files.add(&known.kind, &object, Some(facts));
    }
    // One object by itself is no listing of its kind.
    findings.graph = files.finish(documents.len() > 1);
    if documents.is_empty() {
        findings.failures.insert("the input holds no object".into());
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
