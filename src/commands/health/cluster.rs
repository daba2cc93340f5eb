//! Judges the objects of a cluster, with one list of each kind that is asked about, and then
//! fetches what those in trouble refer to.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{IsTerminal, Write};
use std::sync::{Arc, Mutex};

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;

use super::Request;
use super::findings::{Findings, Part};
use crate::api::{self, Client};
use crate::cluster::{Catalog, namespaces};
use crate::commands::Error;
use crate::config::{Kinds, Known, Relation, Resource, Scope};
use crate::health::built_in_entries;
use crate::kind::{self, Kind, Within};
use crate::object::{Projection, Value};
use crate::pipeline::{self, Plan, Settings};
use crate::problems::{self, Coverage, Graph};
use crate::reflector::{Change, Lane, ListWatch, Query, Sink, Strategy, Via};
use crate::rules::{Compiler, Rules};
use crate::series::Key;
use crate::status::Reason;
use crate::turns::lock;

/// The most objects that are fetched for being referred to.
const MAX_FETCHED: usize = 500;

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

pub struct Cluster<'r> {
    request: &'r Request,
    pub api: Arc<ListWatch>,
    pub catalog: Catalog,
    compiler: Mutex<Compiler<'r>>,
}

/// The name of the one object that a query is for, if it is.
pub fn name_in(query: &Query) -> Option<&str> {
    query.field_selector.split(',').find_map(|term| term.strip_prefix("metadata.name="))
}

/// A query for one object, as it is named to a person.
fn title(query: &Query) -> String {
    format!(
        "{} {}",
        query.kind.gvk.kind,
        Key::new(
            query.within.namespace().unwrap_or_default(),
            name_in(query).unwrap_or_default()
        )
    )
}

/// What must exist of the objects that are named. A typed word may mean the kinds of several
/// groups, and then one will do.
pub fn identity<'q>(request: &Request, query: &'q Query) -> (String, &'q str) {
    (
        title(query),
        if request.question.is_of_manifests() { &query.kind.gvk.group } else { "" },
    )
}

impl<'r> Cluster<'r> {
    pub async fn open(request: &'r Request) -> Result<Self, Error> {
        let client = Client::new(&request.credentials, request.settings.timeout).await?;
        let catalog = Catalog::of(&client)
            .await
            .map_err(|why| Error::Usage(format!("cannot ask the cluster: {why}")))?;
        let api = ListWatch::new(client, request.settings.listing(), Arc::default());
        Ok(Self {
            request,
            api,
            catalog,
            compiler: Compiler::new(&request.settings.rules).into(),
        })
    }

    pub fn rules(&self, kind: &Kind) -> Rules {
        let bare = || {
            Arc::new(Known {
                kind: kind.clone(),
                aliases: Vec::new(),
                categories: Vec::new(),
            })
        };
        self.request.rules(
            &mut lock(&self.compiler),
            &self.catalog.get(&kind.gvk).cloned().unwrap_or_else(bare),
        )
    }

    /// An empty graph for this cluster.
    pub fn graph(&self) -> Graph {
        let mut graph = Graph::new(problems::Settings::of(&self.request.settings.rules));
        graph.set_kinds(self.catalog.kinds());
        graph
    }

    /// What is asked about. A config may add kinds to the default, but takes none away.
    pub fn plan(&self) -> Result<Plan, Error> {
        let Request { question, chosen, config, plan, sources, .. } = self.request;
        let home = match &plan.scope {
            Scope::Only(names) if let Some(name) = names.first() => name.as_str().into(),
            _ => self.api.client.default_namespace(),
        };
        let mut entries = Vec::from_iter(
            chosen
                .iter()
                .flat_map(|it| &it.resources)
                .map(|it| Resource { standard_metrics: true, ..(**it).clone() }),
        );
        for subject in question.subjects() {
            entries.extend(subject.entries(&self.catalog, &home)?);
        }
        if entries.is_empty() {
            let built_in = config
                .resources
                .iter()
                .map(|it| it.kinds.clone())
                .filter(|it| !it.is_broad() && kind::is_built_in(&it.group));
            let kinds = built_in.chain([Kinds::every_custom_kind()]);
            entries.extend(kinds.map(|kinds| Resource {
                excluded: sources.excluded.clone(),
                ..Resource::standard(kinds)
            }));
        }
        Ok(Plan {
            resources: entries.into_iter().map(Arc::new).collect(),
            ..plan.clone()
        })
    }

    /// Returns the findings, and the queries that could be listed.
    pub async fn survey(&self) -> Result<(Findings, Vec<Query>), Error> {
        let (Self { api, catalog, request, .. }, plan) = (self, self.plan()?);
        let settings = &request.settings;
        let mut selected = None;
        if let Some(selector) = &settings.namespace_selector {
            let picked = owners(api, settings, selector.as_str()).await;
            selected = Some(
                picked
                    .map_err(|why| Error::Usage(why.to_string()))?
                    .into_keys()
                    .collect(),
            );
        }
        let cluster = pipeline::Cluster {
            catalog,
            selected: selected.as_ref(),
            shard: settings.fixed_shard(),
        };
        let resolved = plan.resolve(settings, &cluster);
        let mut findings = Findings::default();
        findings.graph = self.graph();
        // A cluster without any custom kind is an answer. Anything else that is absent may be a slip.
        let absent = resolved
            .unmatched
            .iter()
            .filter(|kinds| ***kinds != Kinds::every_custom_kind());
        findings.failures.extend(absent.map(|kinds| catalog.absence(kinds)));
        for name in plan
            .listed_namespaces(settings)
            .into_iter()
            .filter(|_| !request.question.has_names())
        {
            if namespaces::is_missing(&api.client, &name).await {
                findings
                    .failures
                    .insert(format!("the namespace {name:?} does not exist"));
            }
        }
        let silent =
            plan.resources.iter().flat_map(|entry| catalog.failing_groups(&entry.kinds));
        findings.warnings.extend(silent.map(|group| {
            format!(
                "the kinds of {group} may be incomplete: its own server does not answer"
            )
        }));
        findings.limits.extend(
            (!findings.warnings.is_empty())
                .then(|| "some API groups do not answer".into()),
        );
        if settings.rules.inherit_from_namespace {
            match owners(api, settings, "").await {
                Ok(owners) => owners.into_iter().for_each(|(name, labels)| {
                    findings.graph.set_namespace(&name, labels)
                }),
                Err(why) => drop(findings.failures.insert(why.to_string())),
            }
        }

        let specs = resolved.wanted.values().flat_map(|wanted| &wanted.specs);
        let queries = specs
            .flat_map(|spec| spec.within.iter().map(|within| spec.query(within)))
            .collect();
        let is_named = |kind: &Kind| {
            resolved.wanted.get(&kind.gvk.group_kind()).is_some_and(|it| it.is_named)
        };
        let findings = Mutex::new(findings);
        let listed = self.list_asked(queries, is_named, &findings).await;
        if !request.question.subjects().is_empty() {
            self.follow_links(&findings).await;
        }
        Ok((std::mem::take(&mut *lock(&findings)), listed))
    }

    /// Where the whole cluster is forbidden, the context's namespace may do. Somebody who sees
    /// only namespaces is not expected to see every kind.
    async fn list_asked(
        &self,
        queries: Vec<Query>,
        is_named: impl Fn(&Kind) -> bool,
        findings: &Mutex<Findings>,
    ) -> Vec<Query> {
        let (mut listed, forbidden) = self.list_all(queries, Part::Asked, findings).await;
        let home = self.api.client.default_namespace();
        let may_narrow = |query: &Query| {
            self.request.may_narrow
                && query.kind.namespaced
                && query.within == Within::Cluster
        };
        let (again, mut forbidden): (Vec<_>, Vec<_>) =
            forbidden.into_iter().partition(may_narrow);
        let again =
            again.into_iter().map(|query| Query { within: Within::of(&home), ..query });
        let (at_home, forbidden_at_home) =
            self.list_all(again.collect(), Part::Asked, findings).await;
        forbidden.extend(forbidden_at_home);

        let mut findings = lock(findings);
        if !at_home.is_empty() {
            findings.warnings.insert(format!(
                "looked only in the namespace {home}, since you may not list all of them"
            ));
            findings.limits.push(format!("only in {home}"));
        }
        listed.extend(at_home);
        let mut found = BTreeMap::new();
        for (query, objects) in
            listed.iter().filter(|(query, _)| name_in(query).is_some())
        {
            *found.entry(identity(self.request, query)).or_insert(0) += objects;
        }
        let absent = found
            .into_iter()
            .filter(|(_, objects)| *objects == 0 && self.request.wait.is_none());
        findings
            .failures
            .extend(absent.map(|((title, _), _)| format!("{title} does not exist")));

        let is_confined = listed.iter().any(|(query, _)| query.within != Within::Cluster);
        let (named, matched): (Vec<_>, Vec<_>) =
            forbidden.into_iter().partition(|query| is_named(&query.kind));
        findings.failures.extend(
            named.iter().map(|query| ListError::Forbidden(query.to_string()).to_string()),
        );
        let matched =
            BTreeSet::from_iter(matched.iter().map(|query| query.kind.resource()));
        if !matched.is_empty() {
            let (some, more) = (
                Vec::from_iter(matched.iter().take(3).map(String::as_str)),
                if matched.len() > 3 { ", ..." } else { "" },
            );
            let line = format!(
                "you may not list {} of the kinds: {}{more}",
                matched.len(),
                some.join(", ")
            );
            findings.limits.push(format!("{} of the kinds forbidden", matched.len()));
            if is_confined { &mut findings.warnings } else { &mut findings.failures }
                .insert(line);
        }
        listed.into_iter().map(|(query, _)| query).collect()
    }

    /// Fetches what the objects in trouble name, what those name in turn, and whatever may stand
    /// in for it. Secrets and other kinds without verdicts of their own are never read.
    async fn follow_links(&self, findings: &Mutex<Findings>) {
        let mut asked = BTreeSet::new();
        loop {
            lock(findings).graph.settle(problems::now());
            let unseen = lock(findings).graph.unseen();
            let mut queries = Vec::new();
            for (kind, key) in unseen {
                let within = Within::of(key.namespace());
                if !kind::is_built_in(&kind.gvk.group)
                    || built_in_entries(&kind).next().is_some()
                {
                    let field_selector = format!("metadata.name={}", key.name());
                    queries.push(Query {
                        field_selector,
                        ..Query::all(Kind::clone(&kind), within.clone())
                    });
                } else if kind.namespaced && within != Within::Cluster {
                    queries
                        .extend(self.providers_of(&kind).map(|provider| {
                            Query::all(provider.clone(), within.clone())
                        }));
                }
            }
            queries.retain(|it| {
                asked.insert((
                    it.kind.gvk.group_kind(),
                    it.within.clone(),
                    it.field_selector.clone(),
                ))
            });
            if asked.len() > MAX_FETCHED {
                lock(findings).warnings.insert(format!("more than {MAX_FETCHED} objects are referred to, so some causes may be missed; ask about fewer, or about all"));
            }
            if queries.is_empty() || asked.len() > MAX_FETCHED {
                return;
            }
            let (_, forbidden) = self.list_all(queries, Part::Related, findings).await;
            let what = |query: &Query| {
                if name_in(query).is_some() { title(query) } else { query.to_string() }
            };
            lock(findings).warnings.extend(forbidden.iter().map(|query| {
                format!("you may not read {}, which may be the cause", what(query))
            }));
        }
    }

    /// The kinds that are known by name to stand in for another, as a Certificate does for a
    /// Secret.
    fn providers_of(&self, provided: &Kind) -> impl Iterator<Item = &Kind> {
        let provides = move |entry: &Resource| {
            let mut links = entry.health.iter().flat_map(|rule| &rule.links);
            entry.kinds.is_one_kind()
                && links.any(|link| {
                    link.relation == Relation::Provides && link.kind == provided.gvk.kind
                })
        };
        let all = self.catalog.select(&Kinds::every_custom_kind()).into_iter().filter(
            move |known| {
                let own = self
                    .request
                    .config
                    .resources
                    .iter()
                    .filter(|it| it.kinds.matches_either_reading(known));
                known.kind.namespaced
                    && own
                        .map(|it| &**it)
                        .chain(built_in_entries(&known.kind).map(|it| it as &_))
                        .any(provides)
            },
        );
        all.map(|known| &known.kind)
    }

    /// Returns the queries that were listed, each with its number of objects, and those that are
    /// forbidden. Any other failure is noted.
    async fn list_all(
        &self,
        queries: Vec<Query>,
        part: Part,
        findings: &Mutex<Findings>,
    ) -> (Vec<(Query, usize)>, Vec<Query>) {
        let (total, mut listed, mut forbidden) = (queries.len(), Vec::new(), Vec::new());
        let one =
            async |query: Query| (self.list_one(&query, part, findings).await, query);
        let mut lists = FuturesUnordered::from_iter(queries.into_iter().map(one));
        while let Some((outcome, query)) = lists.next().await {
            match outcome {
                Ok(objects) => listed.push((query, objects)),
                Err(ListError::Forbidden(_)) => forbidden.push(query),
                Err(why) => drop(lock(findings).failures.insert(why.to_string())),
            }
            show_progress(total - lists.len(), total);
        }
        (listed, forbidden)
    }

    /// What a list that fails has shown is still reported, but nothing is missing from it.
    async fn list_one(
        &self,
        query: &Query,
        part: Part,
        findings: &Mutex<Findings>,
    ) -> Result<usize, ListError> {
        let (request, kind, rules, mut objects) =
            (self.request, &query.kind, self.rules(&query.kind), 0);
        let watch = lock(findings).graph.watched.add(
            kind.clone(),
            query.within.namespace(),
            Coverage::of(query),
        );
        let listed = list(
            &self.api,
            &request.settings,
            query.clone(),
            rules.projection(),
            |mut object, json| {
                rules.complete(&mut object);
                let is_ours = request.settings.fixed_shard().owns(object.meta("uid"));
                let mut findings = lock(findings);
                let facts = findings.add(
                    kind,
                    &rules,
                    (&object, json),
                    request,
                    if is_ours { part } else { Part::OfAnotherShard },
                );
                findings.graph.watched.put(watch, &object.key(), Some(facts));
                objects += 1;
            },
        )
        .await;
        let watched = &mut lock(findings).graph.watched;
        watched.end_list(watch);
        watched.set_live(watch, listed.is_ok());
        listed.map(|()| objects)
    }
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
    struct Visitor<'p, F>(&'p Projection, F, bool);

    impl<F: FnMut(Value, &[u8]) + Send> Sink for Visitor<'_, F> {
        fn projection(&self) -> &Projection {
            self.0
        }

        fn needs_a_current_list(&self) -> bool {
            self.2
        }

        fn apply(&mut self, change: Change<'_>, _: Via) {
            if let Change::Put(object, json) = change {
                (self.1)(object, json);
            }
        }
    }

    // An object that is named may have been written a moment ago.
    let (what, is_named) = (query.to_string(), name_in(&query).is_some());
    let strategy = if settings.strategy == Strategy::Pages {
        Strategy::Pages
    } else {
        Strategy::Cache
    };
    match api
        .list_once(query, Visitor(projection, visit, is_named), strategy, Lane::Usual)
        .await
    {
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
