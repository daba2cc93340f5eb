//! `render`: what would be served for the objects in some files, through the server's
//! rules and registry.

mod expect;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::documents::Document;
use super::{Error, choice, documents, print, say};
use crate::api::Credentials;
use crate::cluster::Catalog;
use crate::config::{Config, Known, Sources};
use crate::kind::{Gvk, Kind};
use crate::problems::{self, Facts, Files, Series};
use crate::registry::{Encoding, Mark, Registry, Store, Swap, TableId};
use crate::rules::{Compiler, Metrics, Omission, Options, Rules};
use crate::series::Format;

/// What the command line asks for.
pub struct Request {
    pub sources: Sources,
    pub options: Options,
    pub files: Vec<PathBuf>,
    pub explain: bool,
    /// A file of the samples that there should be.
    pub expect: Option<PathBuf>,
    /// Of the cluster that is asked which kinds a category has, if the input does not
    /// tell.
    pub credentials: Credentials,
}

struct Renderer<'r> {
    /// Without one, every object gets the standard metrics.
    config: Option<&'r Config>,
    explain: bool,
    options: &'r Options,
    catalogs: Vec<Catalog>,
    compiler: Compiler<'r>,
    problems: Files<'r>,
    /// By kind, and by the numbers of the entries that apply.
    tables: BTreeMap<(Kind, Vec<usize>), (Rc<Rules>, TableId)>,
    /// Those of all the objects, chosen or not.
    kinds: BTreeMap<Gvk, Known>,
    /// For each kind and each thing that its rules look for, whether any object had it.
    findings: BTreeMap<(String, String), bool>,
}

pub async fn run(request: &Request) -> Result<(), Error> {
    let Request { sources, options, files, explain, expect, credentials } = request;
    let config = (!sources.is_empty()).then(|| sources.load()).transpose()?;
    for warning in config.iter().flat_map(|config| &config.warnings) {
        say(warning);
    }
    let documents = documents::read(files)?;
    let mut renderer = Renderer {
        config: config.as_ref(),
        explain: *explain,
        options,
        catalogs: choice::catalogs(config.as_ref(), &documents, credentials).await?,
        compiler: Compiler::new(options),
        problems: Files::new(options),
        tables: BTreeMap::new(),
        kinds: BTreeMap::new(),
        findings: BTreeMap::new(),
    };

    let registry = Arc::new(Registry::default());
    let mut store = registry.write().await;
    store.set_helps(
        &config.as_ref().map(|config| config.helps.clone()).unwrap_or_default(),
    );
    store.inherit_by_default(options.routing_defaults.clone());
    for document in &documents {
        renderer.add(document, &mut store, sources)?;
    }
    renderer.add_zeros(&mut store);
    renderer.note_near_misses();
    let mut swaps = renderer.swaps();
    let mut graph = renderer.problems.finish(true);
    let changed = graph.settle(problems::now());
    Series::new(&options.filter, Arc::new(()), &mut store, &mut swaps)
        .write(&graph, changed, &mut store);
    store.apply(&swaps).await;
    drop(store);

    let inventory = registry.inventory().await;
    for table in inventory.tables.iter().filter(|table| table.repeated_series > 0) {
        let (kind, count) = (&table.layout.origin.kind, table.repeated_series);
        say(format_args!(
            "{kind}: {count} series are left out, since another object has them; label them by name and namespace"
        ));
    }
    for ((kind, what), _) in renderer.findings.iter().filter(|(_, found)| !**found) {
        say(format_args!("{kind}: no object gives {what}"));
    }
    if inventory.families.is_empty() && !explain {
        say(if documents.is_empty() {
            "the input holds no object"
        } else {
            "no series; --explain tells why"
        });
    }
    registry.publish().await;
    let (snapshot, _) = registry.fresh().await;
    let body = snapshot.body(Format::Text, Encoding::Identity, None);
    match expect {
        Some(file) => expect::check(file, &body.flatten().collect::<Vec<_>>().concat()),
        None => print(body),
    }
}

impl Renderer<'_> {
    fn add(
        &mut self,
        document: &Document,
        store: &mut Store,
        sources: &Sources,
    ) -> Result<(), Error> {
        let Document { place, group, version, kind, .. } = document;
        let whole = document.whole()?;
        if self.options.inherit_from_namespace && group.is_empty() && kind == "Namespace"
        {
            store.inherit(
                [(whole.meta("name").into(), self.options.routing_of(&whole))].into(),
            );
        }
        let name = format!("{kind} {}", whole.display_name());
        let known = choice::known(
            &self.catalogs,
            document.gvk(),
            !whole.meta("namespace").is_empty(),
        );
        self.kinds.entry(document.gvk()).or_insert_with(|| known.clone());
        let chosen = self
            .config
            .map(|config| choice::entries(config, &known, &whole))
            .unwrap_or_default();
        let is_chosen = match self.config {
            Some(_) => !chosen.is_empty(),
            None => {
                !sources.excluded.iter().any(|kinds| kinds.matches_either_reading(&known))
            }
        };
        if !is_chosen {
            self.problems.add(&known.kind, &whole, None);
            if self.explain {
                say(format_args!(
                    "{name}: no resource in the config selects this {group}/{version} object"
                ));
            }
            return Ok(());
        }

        // Each of the server's watches has a row of its own for the object, and the
        // limits are for a row.
        let mut remarks = BTreeSet::new();
        let mut is_new = true;
        let mut facts = None;
        for entries in choice::by_watch(self.config, &known, chosen) {
            let (rules, table) = self.table(&known, entries, store);
            let mut object = document.parse(rules.projection())?;
            rules.complete(&mut object);
            let mut remark =
                |omission: Omission| _ = remarks.insert(omission.to_string());
            let assessment = rules.assess(&object, &mut remark);
            let row = rules.row(&object, assessment.as_ref(), &mut remark);
            if rules.feeds_problems()
                && facts.as_ref().is_none_or(|it: &Facts| it.health.is_none())
            {
                let json = document.json.get().as_bytes();
                facts = Some(Facts::read(
                    &rules,
                    self.options,
                    &object,
                    json,
                    assessment.as_ref(),
                ));
            }
            for (what, found) in rules.findings(&object) {
                *self.findings.entry((kind.clone(), what)).or_default() |= found;
            }
            for (family, why) in
                if self.explain { rules.explain(&object, &whole) } else { Vec::new() }
            {
                remarks.insert(format!("{family} has no sample: {why}"));
            }
            is_new &= store.put(table, &object.key(), row, Mark::default());
        }
        self.problems.add(&known.kind, &whole, facts);
        for remark in remarks {
            say(format_args!("{name}: {remark}"));
        }
        if !is_new {
            say(format_args!("{place}: {name} is there twice; the later counts"));
        }
        Ok(())
    }

    /// The table for the objects of a kind that these entries apply to.
    fn table(
        &mut self,
        known: &Known,
        chosen: Vec<usize>,
        store: &mut Store,
    ) -> (Rc<Rules>, TableId) {
        let create = |(_, chosen): &(Kind, Vec<usize>)| {
            let rules = compile(&mut self.compiler, self.config, known, chosen);
            let table = store.create(rules.layout().clone(), None, Arc::new(()));
            store.end_list(table, None, 0);
            (Rc::new(rules), table)
        };
        self.tables.entry((known.kind.clone(), chosen)).or_insert_with_key(create).clone()
    }

    /// An aggregate may have a value with no object, so each entry with one has a table
    /// for each of its kinds.
    fn add_zeros(&mut self, store: &mut Store) {
        let entries =
            self.config.into_iter().flat_map(|config| &config.resources).enumerate();
        for (number, entry) in entries
            .filter(|(_, entry)| entry.metrics.iter().any(|it| it.aggregate.is_some()))
        {
            for known in choice::kinds_of(entry, &self.catalogs, &self.kinds) {
                self.table(&known, vec![number], store);
            }
        }
    }

    fn note_near_misses(&mut self) {
        let Some(config) = self.config else { return };
        for (gvk, known) in &self.kinds {
            if let Some((wanted, real)) = choice::near_miss(config, known, &self.kinds) {
                let what = format!(
                    "a series, since the config has {wanted} and these are {real}"
                );
                self.findings.insert((gvk.kind.clone(), what), false);
            }
        }
    }

    /// Shows every table. As in the server, that of an earlier entry comes first.
    fn swaps(&self) -> Vec<Swap> {
        let mut swaps = Vec::new();
        for ((_, chosen), (_, table)) in &self.tables {
            swaps.push(Swap::Show {
                table: *table,
                rank: chosen.first().map_or(0, |number| *number as u32),
            });
        }
        swaps
    }
}

fn compile(
    compiler: &mut Compiler,
    config: Option<&Config>,
    known: &Known,
    chosen: &[usize],
) -> Rules {
    let kind = &known.kind;
    let Some(config) = config else {
        return compiler.compile(kind, &Metrics::standard());
    };
    let entries = chosen.iter().map(|&number| &*config.resources[number]);
    let plural = entries
        .clone()
        .find_map(|entry| entry.plural.clone())
        .unwrap_or_else(|| kind.plural.clone());
    let of_kind = choice::of_kind(config, known);
    compiler.compile(&Kind { plural, ..kind.clone() }, &of_kind.metrics(entries))
}
