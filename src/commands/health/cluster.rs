//! Judges the objects of a cluster, with one list of each kind.

use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::sync::{Arc, Mutex};

use tokio::task::JoinSet;

use super::findings::Findings;
use super::{Request, View, for_verdicts};
use crate::api::{self, Client};
use crate::cluster::{Catalog, namespaces};
use crate::commands::Error;
use crate::config::Kinds;
use crate::object::{Projection, Value};
use crate::pipeline::{Cluster, Settings};
use crate::problems::{self, Coverage, Graph};
use crate::reflector::{Change, Lane, ListWatch, Query, Sink, Strategy, Via};
use crate::rules::{Compiler, Rules};
use crate::status::Reason;
use crate::turns::lock;

#[derive(Debug, thiserror::Error)]
enum ListError {
    #[error("cannot list {0}: forbidden")]
    Forbidden(String),
    #[error("cannot list {0}: {1}")]
    Failed(String, api::Error),
    #[error(
        "cannot read all of {0}: an object is malformed, or passes --max-event-bytes"
    )]
    Unreadable(String),
}

pub async fn judge(
    Request { mut plan, settings, credentials, view, .. }: Request,
) -> Result<Findings, Error> {
    let client = Client::new(&credentials, settings.timeout).await?;
    let catalog = Catalog::of(&client)
        .await
        .map_err(|why| Error::Usage(format!("cannot ask the cluster: {why}")))?;
    let api = ListWatch::new(client, settings.listing(), Arc::default());
    let settings = Arc::new(settings);
    let mut selected = None;
    if let Some(selector) = &settings.namespace_selector {
        let picked = owners(&api, &settings, selector.as_str()).await;
        selected = Some(
            picked.map_err(|why| Error::Usage(why.to_string()))?.into_keys().collect(),
        );
    }
    plan.resources =
        plan.resources.iter().map(|entry| for_verdicts(entry).into()).collect();
    let shard = settings.fixed_shard();
    let resolved = plan.resolve(
        &settings,
        &Cluster { catalog: &catalog, selected: selected.as_ref(), shard },
    );

    let mut findings = Findings::default();
    findings.graph = Graph::new(problems::Settings::of(&settings.rules));
    findings.graph.set_kinds(catalog.kinds());
    // A cluster without any custom kind is an answer. Anything else that is absent may be
    // a slip.
    let absent =
        resolved.unmatched.iter().filter(|kinds| ***kinds != Kinds::every_custom_kind());
    findings.failures.extend(absent.map(|kinds| catalog.absence(kinds)));
    for name in plan.listed_namespaces(&settings) {
        if namespaces::is_missing(&api.client, &name).await {
            findings.failures.insert(format!("the namespace {name:?} does not exist"));
        }
    }
    let silent =
        plan.resources.iter().flat_map(|entry| catalog.failing_groups(&entry.kinds));
    findings.warnings.extend(silent.map(|group| {
        format!("the kinds of {group} may be incomplete: its own server does not answer")
    }));

    if settings.rules.inherit_from_namespace {
        match owners(&api, &settings, "").await {
            Ok(owners) => owners
                .into_iter()
                .for_each(|(name, labels)| findings.graph.set_namespace(&name, labels)),
            Err(why) => drop(findings.failures.insert(why.to_string())),
        }
    }

    let findings = Arc::new(Mutex::new(findings));
    let mut compiler = Compiler::new(&settings.rules);
    let mut lists = JoinSet::new();
    for spec in resolved.wanted.values().flat_map(|wanted| &wanted.specs) {
        let rules = Arc::new(compiler.compile(&spec.kind, &spec.recipe.metrics));
        for query in spec.within.iter().map(|within| spec.query(within)) {
            lists.spawn(judge_one(
                api.clone(),
                settings.clone(),
                rules.clone(),
                query,
                view,
                findings.clone(),
            ));
        }
    }
    let total = lists.len();
    while let Some(listed) = lists.join_next().await {
        listed.map_err(|why| {
            Error::Usage(format!("a list stopped on an internal error: {why}"))
        })?;
        show_progress(total - lists.len(), total);
    }
    let findings = std::mem::take(&mut *lock(&findings));
    Ok(findings)
}

/// What a list that fails has shown is still reported, but nothing is missing from it.
async fn judge_one(
    api: Arc<ListWatch>,
    settings: Arc<Settings>,
    rules: Arc<Rules>,
    query: Query,
    view: View,
    findings: Arc<Mutex<Findings>>,
) {
    let kind = query.kind.clone();
    let watch = lock(&findings).graph.watched.add(
        kind.clone(),
        query.within.namespace(),
        Coverage::of(&query),
    );
    let listed = list(&api, &settings, query, rules.projection(), |mut object, json| {
        rules.complete(&mut object);
        let (mut findings, is_ours) =
            (lock(&findings), settings.fixed_shard().owns(object.meta("uid")));
        let facts = findings.add(
            &kind,
            &rules,
            &object,
            json,
            &settings.rules,
            is_ours.then_some(view),
        );
        findings.graph.watched.put(watch, &object.key(), Some(facts));
    });
    let failure = listed.await.err();
    let mut findings = lock(&findings);
    findings.graph.watched.end_list(watch);
    findings.graph.watched.set_live(watch, failure.is_none());
    findings.failures.extend(failure.map(|why| why.to_string()));
}

/// The namespaces that a selector picks, each with its routing labels.
async fn owners(
    api: &ListWatch,
    settings: &Settings,
    selector: &str,
) -> Result<BTreeMap<String, Vec<(String, String)>>, ListError> {
    let mut found = BTreeMap::new();
    let query = Query::namespaces(selector);
    list(api, settings, query, &Projection::everything(), |namespace, _| {
        found
            .insert(namespace.meta("name").into(), settings.rules.routing_of(&namespace));
    })
    .await?;
    Ok(found)
}

/// Shows `visit` each object with its JSON, more than once if the list has to be made again.
async fn list(
    api: &ListWatch,
    settings: &Settings,
    query: Query,
    projection: &Projection,
    visit: impl FnMut(Value, &[u8]) + Send,
) -> Result<(), ListError> {
    struct Visitor<'p, F>(&'p Projection, F);

    impl<F: FnMut(Value, &[u8]) + Send> Sink for Visitor<'_, F> {
        fn projection(&self) -> &Projection {
            self.0
        }

        fn apply(&mut self, change: Change<'_>, _: Via) {
            if let Change::Put(object, json) = change {
                (self.1)(object, json);
            }
        }
    }

    let what = query.to_string();
    let strategy = if settings.strategy == Strategy::Pages {
        Strategy::Pages
    } else {
        Strategy::Cache
    };
    match api.list_once(query, Visitor(projection, visit), strategy, Lane::Usual).await {
        Ok(0) => Ok(()),
        Ok(_) => Err(ListError::Unreadable(what)),
        Err(why) if why.reason == Reason::Forbidden => Err(ListError::Forbidden(what)),
        Err(why) => Err(ListError::Failed(what, why)),
    }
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
