//! The graph under any history of events, fed with facts directly.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use fastrand::Rng;

use crate::health::{Health, Reference, Run, Tie, WaitsFor};
use crate::kind::{Gvk, Kind};
use crate::problems::facts::{Origin, Trouble};
use crate::problems::graph::Problem;
use crate::problems::*;
use crate::series::Key;

/// Kind 0 is cluster-scoped.
fn kind(number: usize) -> Kind {
    Kind {
        gvk: Gvk::new("g.io", "v1", &format!("K{number}")),
        plural: String::new(),
        namespaced: number > 0,
    }
}

fn reference(kind: usize, namespace: &str, name: &str, tie: Tie) -> Reference {
    Reference::new(Some("g.io"), &format!("K{kind}"), namespace, name, tie).unwrap()
}

fn in_trouble(class: Class, references: Vec<Reference>) -> Facts {
    let trouble = Trouble { references: references.into(), ..Trouble::new(class) };
    Facts {
        is_reported: true,
        is_ours: true,
        trouble: Some(trouble.into()),
        ..Facts::default()
    }
}

/// A graph with a listed watch for each of three kinds.
fn graph() -> (Graph, Vec<WatchId>) {
    let mut graph = Graph::new(Settings {
        routing_labels: 1,
        routing_defaults: vec![],
        past_after: 5000,
    });
    graph.set_kinds([0, 1, 2].map(kind).iter());
    let watches =
        Vec::from_iter((0..3).map(|number| {
            graph.watched.add(kind(number), None, Coverage::AllBut(vec![]))
        }));
    watches.iter().for_each(|watch| graph.watched.end_list(*watch));
    (graph, watches)
}

fn summary(graph: &Graph) -> Vec<String> {
    let line = |it: &Problem| {
        format!("{} {} {}", it.cause.key.name(), it.cause.class().as_str(), it.size)
    };
    graph.problems().iter().map(line).collect()
}

fn any_key(rng: &mut Rng) -> (usize, Key) {
    let kind = rng.usize(..3);
    let namespace = if kind == 0 { "" } else { ["a", "b"][rng.usize(..2)] };
    (kind, Key::new(namespace, &rng.u8(..4).to_string()))
}

fn any_facts(rng: &mut Rng, key: &Key, now: i64) -> Facts {
    use {Class::*, Tie::*};
    let mut references: Vec<Reference> = (0..rng.usize(..4))
        .map(|_| {
            let (kind, target) = any_key(rng);
            reference(
                kind,
                target.namespace(),
                target.name(),
                [Needs, Needs, Manages, Provides, Owner, Maker][rng.usize(..6)],
            )
        })
        .collect();
    references.sort();
    let makers = Vec::from_iter(references.iter().filter(|it| it.tie >= Owner).cloned());
    let labels = Vec::from_iter(
        (rng.u8(..4) == 0).then(|| ("team".into(), rng.u8(..2).to_string())),
    );
    let origin = Some(Arc::new(Origin {
        namespace: key.namespace().into(),
        labels,
        makers,
        alias: None,
    }));
    let started = now - rng.i64(0..6000);
    let run = (rng.u8(..3) == 0).then(|| Run {
        series: rng.bool().then(|| "s".into()),
        started,
        ended: started,
    });
    let class = rng
        .choice([
            None,
            None,
            Some(NotReady),
            Some(Unhealthy),
            Some(Progressing),
            Some(NotObserved),
            Some(Deleting),
            Some(FailingDeletion),
        ])
        .unwrap();
    let is_silent = class == Some(NotObserved) && rng.bool();
    let trouble = class.map(|class| Trouble {
        references: references.into(),
        waits_for: [WaitsFor::Nothing, WaitsFor::Owned, WaitsFor::OwnedAndMarked]
            [rng.usize(..3)],
        run: run.clone().filter(|_| class.is_fault()).map(Box::new),
        is_silent,
        ..Trouble::new(class)
    });
    Facts {
        health: Some(Health::Healthy),
        is_reported: !is_silent && rng.u8(..3) > 0,
        is_ours: true,
        success: run.filter(|_| class.is_none()),
        trouble: trouble.map(Arc::new),
        origin,
    }
}

/// An object's series, in words.
fn served(graph: &Graph, kind: &Kind, key: &Key) -> Option<String> {
    let (node, role) = graph.get(kind, key)?;
    Some(match role {
        Role::Cause(size) => format!("{:?} {size} {:?}", node.class(), node.labels),
        Role::Effect(cause) => {
            format!("of {} {} {:?}", cause.kind.gvk.kind, cause.key, node.inherited)
        }
        Role::Past => format!("past {:?}", node.inherited),
    })
}

type Served = BTreeMap<(Arc<Kind>, Key), String>;

/// Follows only the changes that the graph announces, as the series do.
fn settle(graph: &mut Graph, now: i64, all: &mut Served) {
    for (kind, key) in graph.settle(now) {
        match served(graph, &kind, &key) {
            Some(line) => all.insert((kind, key), line),
            None => all.remove(&(kind, key)),
        };
    }
}

/// Every object in trouble is past, a problem, or an effect of one that is at least as grave.
fn assert_nothing_is_hidden(graph: &Graph, objects: &BTreeMap<(usize, Key), Facts>) {
    let mut named = BTreeSet::new();
    for Problem { cause, size, effects } in graph.problems() {
        let own = (cause.class() != Class::Missing).then_some(cause);
        assert_eq!(size as usize, effects.len() + own.iter().len());
        for node in effects.into_iter().chain(own) {
            assert!(node.class().gravity() <= cause.class().gravity());
            assert!(named.insert((node.kind.clone(), node.key.clone())));
        }
    }
    for ((number, key), facts) in objects {
        let is_named = named.remove(&(Arc::new(kind(*number)), key.clone()));
        let is_past = matches!(graph.get(&kind(*number), key), Some((_, Role::Past)));
        match &facts.trouble {
            Some(trouble) if !trouble.is_silent => {
                assert!(is_named != is_past, "{key} is hidden")
            }
            // It counts only if most of its kind have a status.
            Some(_) => assert!(!(is_named && is_past)),
            None => assert!(!is_named && !is_past, "{key} is healthy"),
        }
    }
    assert!(named.is_empty());
}

#[test]
fn after_any_history_nothing_is_hidden_and_the_result_is_that_of_a_fresh_start() {
    let mut seen = BTreeSet::new();
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let ((mut live, watches), mut now) = (graph(), 1_000_000);
        let (mut objects, mut teams, mut all) =
            (BTreeMap::new(), BTreeMap::new(), Served::new());
        for step in 0..60 {
            let (number, key) = any_key(rng);
            let watch = watches[number];
            match rng.u8(..20) {
                0..3 => {
                    objects.remove(&(number, key.clone()));
                    live.watched.put(watch, &key, None);
                }
                3 => {
                    let labels = Vec::from_iter(
                        rng.bool().then(|| ("team".to_string(), "ns".to_string())),
                    );
                    teams.insert(["a", "b"][step % 2], labels.clone());
                    live.set_namespace(["a", "b"][step % 2], labels);
                }
                // A new list, after a refusal or not, that lacks an object.
                4 | 5 => {
                    if rng.bool() {
                        live.watched.clear(watch);
                    }
                    live.watched.begin_list(watch);
                    objects.remove(&(number, key));
                    for ((_, key), facts) in
                        objects.iter().filter(|((kind, _), _)| *kind == number)
                    {
                        live.watched.put(watch, key, Some(Facts::clone(facts)));
                        settle(&mut live, now, &mut all);
                    }
                    live.watched.end_list(watch);
                }
                _ => {
                    let facts = any_facts(rng, &key, now);
                    objects.insert((number, key.clone()), facts.clone());
                    live.watched.put(watch, &key, Some(facts));
                }
            }
            if rng.u8(..3) == 0 {
                continue;
            }
            settle(&mut live, now, &mut all);
            assert_nothing_is_hidden(&live, &objects);
            if rng.u8(..3) > 0 {
                continue;
            }
            // Past any retry.
            now += 600;
            settle(&mut live, now, &mut all);
            let ((mut fresh, watches), mut expected) = (graph(), Served::new());
            teams
                .iter()
                .for_each(|(name, labels)| fresh.set_namespace(name, labels.clone()));
            for ((number, key), facts) in &objects {
                fresh.watched.put(watches[*number], key, Some(facts.clone()));
            }
            settle(&mut fresh, now, &mut expected);
            assert_eq!(all, expected, "seed {seed}, step {step}");
            seen.extend(
                all.values().map(|line| line.split(' ').next().unwrap().to_string()),
            );
        }
        watches.iter().for_each(|watch| live.watched.remove(*watch));
        settle(&mut live, now, &mut all);
        assert_eq!(
            (all.len(), live.size(), live.next_deadline()),
            (0, 0, None),
            "seed {seed}"
        );
    }
    assert_eq!(seen.len(), 9, "the histories must reach every class and role: {seen:?}");
}

#[test]
fn a_cause_keeps_its_effects_while_it_retries_and_releases_them_once_it_has_healed() {
    let (mut graph, watches) = graph();
    let needs = || vec![reference(0, "", "cause", Tie::Needs)];
    for name in ["e1", "e2"] {
        graph.watched.put(
            watches[1],
            &Key::new("a", name),
            Some(in_trouble(Class::NotReady, needs())),
        );
    }
    let apart = ["e1 NotReady 1", "e2 NotReady 1"];
    for (now, class, expected) in [
        (0, Some(Class::Unhealthy), &["cause Unhealthy 3"][..]),
        (10, Some(Class::Progressing), &["cause Unhealthy 3"]),
        (500, Some(Class::Unhealthy), &["cause Unhealthy 3"]),
        (510, Some(Class::Progressing), &["cause Unhealthy 3"]),
        (1109, Some(Class::Progressing), &["cause Unhealthy 3"]),
        (1110, Some(Class::Progressing), &[apart[0], apart[1], "cause Progressing 1"]),
        (1120, Some(Class::Unhealthy), &["cause Unhealthy 3"]),
        (1130, None, &apart),
    ] {
        let facts = class.map_or_else(Facts::default, |class| in_trouble(class, vec![]));
        graph.watched.put(watches[0], &Key::new("", "cause"), Some(facts));
        graph.settle(now);
        assert_eq!(summary(&graph), expected, "at {now}");
    }
}

#[test]
fn a_gap_in_a_watch_makes_nothing_missing_and_ends_no_problem() {
    let (mut graph, watches) = graph();
    let need = |graph: &mut Graph, name: &str| {
        let facts = in_trouble(Class::NotReady, vec![reference(0, "", name, Tie::Needs)]);
        graph.watched.put(watches[1], &Key::new("a", &format!("of-{name}")), Some(facts));
        graph.settle(0);
    };
    need(&mut graph, "before");
    graph.watched.set_live(watches[0], false);
    need(&mut graph, "during");
    assert_eq!(summary(&graph), ["before Missing 1", "of-during NotReady 1"]);
    graph.watched.set_live(watches[0], true);
    graph.settle(0);
    assert_eq!(summary(&graph), ["before Missing 1", "during Missing 1"]);
    graph.watched.clear(watches[0]);
    graph.settle(0);
    assert_eq!(summary(&graph), ["of-before NotReady 1", "of-during NotReady 1"]);
}

#[test]
fn a_chain_of_any_length_needs_no_stack_and_a_change_visits_only_what_leads_to_it() {
    let (mut graph, watches) = graph();
    let link = |number: usize| {
        let next =
            (number > 0).then(|| reference(0, "", &(number - 1).to_string(), Tie::Needs));
        Some(in_trouble(Class::NotReady, next.into_iter().collect()))
    };
    for number in 0..20_000 {
        graph.watched.put(watches[0], &Key::new("", &number.to_string()), link(number));
    }
    graph.settle(0);
    assert_eq!(summary(&graph), ["0 NotReady 20000"]);
    graph.watched.put(watches[0], &Key::new("", "19990"), Some(Facts::default()));
    assert_eq!(graph.settle(0).len(), 11);
    assert_eq!(summary(&graph), ["0 NotReady 19990", "19991 NotReady 9"]);
}

#[test]
fn short_of_memory_the_smallest_problems_are_forgotten_and_counted() {
    let (mut graph, watches) = graph();
    for name in 0..20 {
        let needs =
            Vec::from_iter((name < 10).then(|| reference(0, "", "cause", Tie::Needs)));
        graph.watched.put(
            watches[1],
            &Key::new("a", &name.to_string()),
            Some(in_trouble(Class::NotReady, needs)),
        );
    }
    graph.watched.put(
        watches[0],
        &Key::new("", "cause"),
        Some(in_trouble(Class::NotReady, vec![])),
    );
    graph.settle(0);
    graph.watched.forget(1 << 20, 1 << 20);
    graph.watched.forget(8 * Trouble::new(Class::NotReady).bytes(), 0);
    graph.settle(0);
    assert_eq!(
        (summary(&graph), graph.watched.sums.forgotten),
        (vec!["cause NotReady 11".into()], 10)
    );
    graph.watched.put(watches[1], &Key::new("a", "15"), Some(Facts::default()));
    graph.watched.begin_list(watches[1]);
    assert_eq!(
        graph.watched.sums.forgotten, 9,
        "one has healed, and a list brings back none until it has them"
    );
    watches.iter().for_each(|watch| graph.watched.remove(*watch));
    assert_eq!((graph.watched.sums.bytes, graph.watched.sums.forgotten), (0, 0));
}
