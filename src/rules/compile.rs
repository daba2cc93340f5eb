//! Config entries to rules: groups metrics into families, and works out what each
//! family's labels promise.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::assessment::{Assessor, Gate};
use super::labels::{LabelSources, kind_labels};
use super::metrics::{Level, Metrics};
use super::rule::{Gauge, Rule, Shape};
use super::samples::Grouping;
use super::standard::Standard;
use super::{Options, Program, Rules, standard_families};
use crate::config;
use crate::expression::{Path, Source};
use crate::health::Judge;
use crate::health::Progress;
use crate::kind::Kind;
use crate::object::Projection;
use crate::series::{
    Aggregate, FamilyPart, Holds, LOCKED_LABELS, Layout, Type, kind_constants, text,
};

/// How many of the last programs a new one is compared with.
const REMEMBERED: usize = 16;

/// Compiles the rules of kinds. Those that one compiler makes share all that they have in
/// common, which for the kinds of one pattern is nearly everything.
pub struct Compiler<'o> {
    options: &'o Options,
    programs: Vec<Arc<Program>>,
    texts: HashSet<Arc<str>>,
}

/// Where in a row a rule's lines go. This order is that of the row.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Home {
    /// Tells an aggregate from others of its name. The same metric with another `where`
    /// is no other.
    aggregate: Option<u64>,
    name: String,
}

impl Home {
    fn of(metric: &config::Metric) -> Self {
        let identity = || {
            let mut hasher = DefaultHasher::new();
            config::Metric { conditions: Vec::new(), quiet: false, ..metric.clone() }
                .hash(&mut hasher);
            hasher.finish()
        };
        Self {
            aggregate: metric.aggregate.is_some().then(identity),
            name: metric.name.clone(),
        }
    }
}

impl<'o> Compiler<'o> {
    pub fn new(options: &'o Options) -> Self {
        Self { options, programs: Vec::new(), texts: HashSet::new() }
    }

    pub fn compile(&mut self, kind: &Kind, metrics: &Metrics) -> Rules {
        let (layout, program) = self.parts(kind, metrics);
        Rules::new(layout, program, self.options.limits)
    }

    /// For a table that holds only one team's metrics. Their help texts are its own.
    pub fn compile_for_team(
        &mut self,
        kind: &Kind,
        metrics: &Metrics,
        team: &str,
        helps: &BTreeMap<String, String>,
    ) -> Rules {
        let (mut layout, program) = self.parts(kind, metrics);
        layout.team = Some(team.into());
        for family in layout
            .families
            .iter_mut()
            .chain(layout.aggregates.iter_mut().map(|it| &mut it.family))
        {
            family.help = helps.get(&*family.name).map(|help| self.text(help));
        }
        Rules::new(layout, program, self.options.limits)
    }

    fn parts(&mut self, kind: &Kind, metrics: &Metrics) -> (Layout, Arc<Program>) {
        let mut families = Vec::new();
        let mut aggregates = Vec::new();
        let mut rules_by_family = Vec::new();
        for (Home { aggregate, name }, (help, mut rules)) in
            self.rules_by_home(kind, metrics)
        {
            let mut constants = kind_constants(&kind.gvk);
            let team = rules
                .first()
                .filter(|rule| rule.is_confined)
                .map_or(&[][..], |rule| &rule.constants);
            if let Some((label, namespace)) =
                team.iter().find(|(label, _)| label == "namespace")
            {
                text::write_label(&mut constants, label, namespace);
            }
            let family = self.family(kind, &name, help.as_deref(), &mut rules);
            match (aggregate, rules.first().and_then(|rule| rule.grouping.as_ref())) {
                (Some(metric), Some(grouping)) => aggregates.push(Aggregate {
                    family: FamilyPart { constants: self.text(&constants), ..family },
                    op: grouping.op,
                    metric,
                    zero: grouping.zero().map(|labels| self.text(&labels)),
                }),
                _ => families.push(family),
            }
            rules_by_family.push(rules);
        }
        families.shrink_to_fit();
        aggregates.shrink_to_fit();
        let layout = Layout {
            origin: kind.gvk.clone(),
            families,
            aggregates,
            holds: Holds::Objects,
            team: None,
        };
        let feeds_problems = metrics.wants(Level::Verdicts)
            && self.options.filter.keeps(config::PROBLEM_FAMILY);
        let serves_verdicts =
            feeds_problems || rules_by_family.iter().flatten().any(Rule::is_verdict);
        let judge = || Judge::new(kind, metrics.health_rules(), &metrics.ignore);
        let assessor = Assessor::new(metrics, self.options, serves_verdicts, judge);
        (layout, self.program(assessor, rules_by_family, feeds_problems))
    }

    /// The rules of each family and aggregate, and its help if it is a standard one.
    fn rules_by_home(
        &self,
        kind: &Kind,
        metrics: &Metrics,
    ) -> BTreeMap<Home, (Option<String>, Vec<Rule>)> {
        let mut standard = Vec::new();
        if metrics.wants(Level::Standard) {
            standard.extend(standard_families::metrics(kind, self.options));
            standard.push(standard_families::count(kind, self.options));
        }
        if metrics.wants(Level::Verdicts) {
            standard.push(standard_families::health(kind, self.options));
        }
        let with_home = |(name, help, rule): standard_families::Metric| {
            (
                Home { aggregate: rule.grouping.as_ref().map(|_| 0), name },
                Some(help),
                rule,
            )
        };
        let mut all: Vec<_> = standard.into_iter().map(with_home).collect();
        all.extend(
            metrics
                .configured
                .iter()
                .map(|metric| (Home::of(metric), None, rule(kind, metric))),
        );
        all.extend(
            self.options
                .operator_sdk
                .then(|| with_home(standard_families::operator_sdk(kind))),
        );

        let mut by_home: BTreeMap<Home, (Option<String>, Vec<Rule>)> = BTreeMap::new();
        for (home, help, rule) in all {
            if self.options.filter.keeps(&home.name) {
                let (_, rules) =
                    by_home.entry(home).or_insert((help, Vec::with_capacity(1)));
                rules.push(rule);
            }
        }
        by_home
    }

    /// Moves the labels that are the same in every series from the rules to the family.
    fn family(
        &mut self,
        kind: &Kind,
        name: &str,
        help: Option<&str>,
        rules: &mut [Rule],
    ) -> FamilyPart {
        let mut fixed: Vec<(String, String)> =
            rules.first().map(|rule| rule.constants.clone()).unwrap_or_default();
        fixed.retain(|label| {
            rules.iter().all(|rule| {
                rule.constants.contains(label) && !rule.may_override(&label.0)
            })
        });
        for rule in rules.iter_mut() {
            rule.constants.retain(|label| !fixed.contains(label));
        }
        let mut constants = String::new();
        for (name, value) in &fixed {
            text::write_label(&mut constants, name, value);
        }

        let is_one_teams = rules.iter().all(|rule| rule.is_confined)
            && fixed.iter().any(|(name, _)| name == "namespace");
        let namespace = if kind.namespaced && !is_one_teams {
            carrier(rules, "namespace")
        } else {
            Some("")
        };
        let identity = carrier(rules, "name").zip(namespace);
        let reads: Vec<String> = rules.iter().filter_map(Rule::reads).collect();
        FamilyPart {
            name: self.text(name),
            metric_type: if rules.iter().all(|rule| rule.is_counter) {
                Type::Counter
            } else {
                Type::Gauge
            },
            help: help.map(|help| self.text(help)),
            constants: self.text(&constants),
            identity: identity
                .map(|(name, namespace)| self.text(&format!("{name},{namespace}"))),
            names_its_kind: kind_labels(&kind.gvk)
                .iter()
                .all(|label| fixed.contains(label)),
            inherits: !self.options.routing_labels.is_empty()
                && rules.iter().any(Rule::is_verdict),
            reads: self.text(&reads.join("; ")),
        }
    }

    fn program(
        &mut self,
        assessor: Assessor,
        mut families: Vec<Vec<Rule>>,
        feeds_problems: bool,
    ) -> Arc<Program> {
        let mut before: Option<&Rule> = None;
        for rule in families.iter_mut().flatten() {
            rule.keeps_base = before.is_some_and(|before| rule.has_base_of(before));
            before = Some(rule);
        }
        let mut remembered = self.programs.iter().rev().take(REMEMBERED);
        if let Some(equal) = remembered
            .find(|known| known.families == families && known.assessor == assessor)
        {
            return equal.clone();
        }
        let (mut projection, mut exact) = (Projection::identity(), Projection::default());
        if assessor.judge.is_some() {
            Judge::project_conventions(&mut projection);
        }
        for projection in [&mut projection, &mut exact] {
            assessor.project(projection);
            if let Some(judge) = assessor.judge.as_ref().filter(|_| feeds_problems) {
                let labels = &self.options.routing_labels;
                judge.project_facts(projection, !labels.is_empty());
                labels.iter().for_each(|label| label.project(projection));
            }
            if self.options.history {
                Progress::project(projection);
            }
            families.iter().flatten().for_each(|rule| rule.project(projection));
        }
        projection.most = Some(self.options.limits.values);
        let program = Arc::new(Program {
            assessor,
            shared: shared_labels(&families),
            families,
            projection,
            exact,
            feeds_problems,
            second_look: Default::default(),
        });
        self.programs.push(program.clone());
        program
    }

    /// The one copy of a text.
    fn text(&mut self, text: &str) -> Arc<str> {
        if let Some(known) = self.texts.get(text) {
            return known.clone();
        }
        let text: Arc<str> = text.into();
        self.texts.insert(text.clone());
        text
    }
}

fn rule(kind: &Kind, metric: &config::Metric) -> Rule {
    let mut constants = metric.resource_labels.clone();
    constants.extend(kind_labels(&kind.gvk));
    constants.extend(metric.common_labels.clone());
    if metric.confinement.is_some() {
        constants.retain(|name, _| !LOCKED_LABELS.contains(&name.as_str()));
    }
    let group_by = |it: &config::Aggregate| {
        Grouping::new(it.op, &it.by, &Vec::from_iter(constants.clone()))
    };
    let grouping = metric.aggregate.as_ref().map(group_by);
    if let Some(confinement) = &metric.confinement {
        constants.extend(kind_labels(&kind.gvk));
        constants.insert("namespace".into(), confinement.namespace.to_string());
    }
    let each = &metric.each;
    let shape = match each.shape.clone() {
        config::Shape::Object => Shape::Standard(Standard::Exists),
        config::Shape::Gauge { value_from, label_from_key: key_label, nil_is_zero } => {
            let is_time_span = names_a_time_span(metric, &value_from);
            Shape::Gauge(Gauge {
                value_from: Path::new(&value_from),
                key_label,
                nil_is_zero,
                is_time_span,
            })
        }
        config::Shape::Info { label_from_key: key_label } => Shape::Info { key_label },
        config::Shape::StateSet { label_name: label, list: states, value_from } => {
            Shape::StateSet { label, states, value_from: Path::new(&value_from) }
        }
    };
    Rule {
        gate: Gate::of(metric),
        grouping,
        is_confined: metric.confinement.is_some(),
        is_counter: metric.is_counter,
        constants: constants.into_iter().collect(),
        labels: LabelSources::new(&metric.labels),
        keeps_base: false,
        source: Source::new(&each.source),
        element_labels: LabelSources::new(&each.labels),
        shape,
        quiet: metric.quiet,
    }
}

/// Whether the name of a gauge, or of the field that it reads, ends as that of a span of
/// time does.
fn names_a_time_span(metric: &config::Metric, value_from: &[String]) -> bool {
    const ENDINGS: [&str; 11] = [
        "seconds",
        "duration",
        "interval",
        "timeout",
        "period",
        "delay",
        "ttl",
        "before",
        "after",
        "retention",
        "deadline",
    ];
    let field = match &metric.each.source {
        config::Lookup::Path(path) => value_from.last().or(path.last()),
        config::Lookup::Expr(expr) => value_from.last().or(Some(&expr.text)),
    };
    let mut names =
        field.into_iter().chain([&metric.name]).map(|name| name.to_lowercase());
    names.any(|name| {
        ENDINGS.iter().any(|ending| name.trim_end_matches("_total").ends_with(ending))
    })
}

/// A label that holds this field of the metadata in every series of the rules.
fn carrier<'a>(rules: &'a [Rule], field: &str) -> Option<&'a str> {
    let first = rules.first()?;
    let mut labels = first
        .labels
        .named
        .iter()
        .chain(&first.element_labels.named)
        .map(|(label, _)| label.as_str());
    labels.find(|label| rules.iter().all(|rule| carries(rule, label, field)))
}

/// A longer way through the element proves nothing: as in kube-state-metrics, its paths
/// are tried in each entry of a map too, where `spec` may have a `metadata.name` of its
/// own. Such series are searched.
fn carries(rule: &Rule, label: &str, field: &str) -> bool {
    let is_path =
        |source: &Source, path: &[&str]| source.path().is_some_and(|own| own.is(path));
    let reads = |labels: &LabelSources, path: &[&str]| {
        labels.named.iter().any(|(name, source)| name == label && is_path(source, path))
    };
    let from_root =
        reads(&rule.labels, &["metadata", field]) && !rule.element_may_set(label);
    let is_the_element =
        is_path(&rule.source, &["metadata", field]) && reads(&rule.element_labels, &[]);
    from_root || is_the_element
}

/// The labels that most rules set alike for all of an object's series.
fn shared_labels(families: &[Vec<Rule>]) -> Vec<String> {
    let mut uses: BTreeMap<&String, usize> = BTreeMap::new();
    for rule in families.iter().flatten() {
        for name in rule
            .labels
            .named
            .iter()
            .map(|(name, _)| name)
            .chain(rule.constants.iter().map(|(name, _)| name))
        {
            *uses.entry(name).or_default() += 1;
        }
    }
    let rules = families.iter().flatten().count();
    uses.into_iter()
        .filter(|(_, uses)| uses * 2 > rules)
        .map(|(name, _)| name.clone())
        .collect()
}
