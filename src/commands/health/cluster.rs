//! Judges the objects of a cluster, with one list of each kind.

use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::sync::Arc;

use tokio::task::JoinSet;

use super::Request;
use super::findings::Findings;
use crate::api::Client;
use crate::cluster::Catalog;
use crate::commands::Error;
use crate::config::{Kinds, Resource};
use crate::health::Judge;
use crate::object::Value;
use crate::pipeline::{Query, Survey};
use crate::rules::Metrics;

pub async fn judge(
    Request { mut plan, settings, credentials, view, .. }: Request,
) -> Result<Findings, Error> {
    let client = Client::new(&credentials, settings.timeout).await?;
    let catalog = Catalog::of(&client)
        .await
        .map_err(|why| format!("cannot ask the cluster: {why}"))?;
    let survey = Survey::new(client, settings);
    let settings = survey.settings();
    let selected = match &settings.namespace_selector {
        Some(selector) => {
            Some(namespaces(&survey, selector.as_str()).await?.into_keys().collect())
        }
        None => None,
    };
    plan.resources = plan.resources.iter().map(|entry| for_verdicts(entry)).collect();
    let (queries, unmatched) = survey.queries(&plan, &catalog, selected.as_ref());

    let mut findings = Findings::default();
    // A cluster without any custom kind is an answer. Anything else that is absent may be
    // a slip.
    let absent = unmatched.iter().filter(|kinds| **kinds != Kinds::every_custom_kind());
    findings.failures.extend(absent.map(|kinds| catalog.absence(kinds)));
    let missing = survey.missing_namespaces(&plan).await;
    findings.failures.extend(
        missing.iter().map(|name| format!("the namespace {name:?} does not exist")),
    );
    let silent =
        plan.resources.iter().flat_map(|entry| catalog.failing_groups(&entry.kinds));
    findings.warnings.extend(silent.map(|group| {
        format!("the kinds of {group} may be incomplete: its own server does not answer")
    }));

    let total = queries.len();
    let mut lists = JoinSet::new();
    for (query, metrics) in queries {
        lists.spawn(judge_one(survey.clone(), query, metrics, view.explain));
    }
    while let Some(listed) = lists.join_next().await {
        findings.extend(
            listed
                .map_err(|why| format!("a list stopped on an internal error: {why}"))?,
        );
        show_progress(total - lists.len(), total);
    }
    if settings.rules.inherit_from_namespace {
        match namespaces(&survey, "").await {
            Ok(namespaces) => findings.inherit(&namespaces),
            Err(why) => drop(findings.failures.insert(why)),
        }
    }
    Ok(findings)
}

/// The entry as one that asks for the verdicts and nothing else, whatever metrics it has
/// for the server.
fn for_verdicts(entry: &Resource) -> Arc<Resource> {
    Arc::new(Resource { standard_metrics: true, metrics: Vec::new(), ..entry.clone() })
}

async fn judge_one(
    survey: Survey,
    query: Query,
    metrics: Metrics,
    explain: bool,
) -> Findings {
    let gvk = query.kind.gvk.clone();
    let judge = Judge::new(&query.kind, metrics.health_rules());
    let mut findings = Findings::default();
    let is_kept = metrics.keeper(survey.settings().rules.limits.steps);
    let visit = |object: &Value| {
        if survey.shard().owns(object.meta("uid")) && is_kept(object) {
            findings.add(&gvk, &judge, object, &survey.settings().rules, explain);
        }
    };
    let failure = survey.list(query, visit).await.err();
    findings.failures.extend(failure);
    findings
}

/// The namespaces that a selector picks, each with its routing labels.
async fn namespaces(
    survey: &Survey,
    selector: &str,
) -> Result<BTreeMap<String, Vec<(String, String)>>, String> {
    let mut found = BTreeMap::new();
    let visit = |namespace: &Value| {
        drop(found.insert(
            namespace.meta("name").into(),
            survey.settings().rules.routing_of(namespace),
        ))
    };
    survey.list(Query::namespaces(selector), visit).await?;
    Ok(found)
}

/// On a terminal only. The line is wiped at the end.
fn show_progress(done: usize, total: usize) {
    let mut terminal = std::io::stderr();
    if terminal.is_terminal() {
        let progress = if done < total {
            format!("listed {done} of {total}")
        } else {
            String::new()
        };
        let _ = write!(terminal, "\r\x1b[K{progress}");
    }
}
