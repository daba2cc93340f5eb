//! Judges the objects in some files.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Request;
use super::findings::{Findings, Part};
use crate::commands::documents::Input;
use crate::commands::{Error, choice};
use crate::problems::Files;
use crate::rules::Compiler;

/// Unless a flag chooses kinds, every object is judged, of whatever kind.
pub async fn judge(request: &Request, paths: &[PathBuf]) -> Result<Findings, Error> {
    let Request { chosen, sources, plan, settings, .. } = request;
    let Input { documents, passed_over, unreadable } = Input::read(paths, true)?;
    let catalogs = choice::catalogs(
        chosen.as_ref().or(Some(&request.config)),
        &documents,
        &request.credentials,
    )
    .await?;
    let mut findings = Findings::default();
    let (mut compiler, mut compiled) = (Compiler::new(&settings.rules), BTreeMap::new());
    let mut files = Files::new(&settings.rules);
    for document in &documents {
        let object = document.whole()?;
        let known = choice::known(
            &catalogs,
            document.gvk(),
            !object.meta("namespace").is_empty(),
        );
        let is_chosen = match chosen {
            Some(chosen) => !choice::entries(chosen, &known, &object).is_empty(),
            None => !sources.excluded.iter().any(|it| it.matches_either_reading(&known)),
        };
        let passes_the_flags =
            object.is_selected_by(
                Some(&plan.scope),
                &settings.label_selector,
                &settings.field_selector,
            ) && !settings.denied_namespaces.contains(object.meta("namespace"));
        if !is_chosen || !passes_the_flags {
            files.add(&known.kind, &object, None);
            continue;
        }
        let rules = compiled
            .entry(known.kind.clone())
            .or_insert_with(|| request.rules(&mut compiler, &known));
        let mut part = document.parse(rules.projection())?;
        rules.complete(&mut part);
        let facts = findings.add(
            &known.kind,
            rules,
            (&part, document.json.get().as_bytes()),
            request,
            Part::Asked,
        );
        files.add(&known.kind, &object, Some(facts));
    }
    // One object by itself is no listing of its kind.
    findings.graph = files.finish(documents.len() > 1);
    findings.failures.extend(unreadable.iter().map(Error::to_string));
    findings
        .failures
        .extend(documents.is_empty().then(|| "the input holds no object".into()));
    findings.warnings.extend(
        (passed_over > 0).then(|| {
            format!("files that hold no objects were passed over: {passed_over}")
        }),
    );
    // A folder may have the name of a type, as `clusters` does.
    findings.limits.extend(
        paths
            .iter()
            .find(|path| path.is_dir())
            .map(|it| format!("read from the folder {}", it.display())),
    );
    Ok(findings)
}
