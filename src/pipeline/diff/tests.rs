use std::sync::Arc;
use std::time::Duration;

use super::Change::*;
use super::*;
use crate::cluster::Catalog;
use crate::cluster::{Shard, Sharding};
use crate::config::{Known, Scope, Sources};
use crate::kind::{Gvk, Kind};
use crate::pipeline::Settings;
use crate::pipeline::plan::{Cluster, Plan};
use crate::reflector::Strategy;

/// The tables of the kind Cart under some entries, each the inside of a YAML flow map. In
/// them, `A` and `B` stand for two metrics.
fn specs(entries: &[&str]) -> Vec<Spec> {
    let metric =
        |name| format!("name: {name}, each: {{type: Gauge, gauge: {{path: [n]}}}}");
    let entries = entries.iter().map(|entry| {
        let entry = entry.replace('A', &metric("a")).replace('B', &metric("b"));
        let kinds = if entry.contains("gvk") { "" } else { "gvk: g.io/cart, " };
        format!("{{{kinds}{entry}}}")
    });
    let text =
        format!("spec: {{resources: [{}]}}", entries.collect::<Vec<_>>().join(", "));
    let config = Sources { inline: vec![text], limit: 1 << 20, ..Sources::default() }
        .load()
        .unwrap();

    let mut catalog = Catalog::default();
    for version in ["v2", "v1"] {
        let kind = Kind {
            gvk: Gvk::new("g.io", version, "Cart"),
            plural: "carts".into(),
            namespaced: true,
        };
        catalog.add(Arc::new(Known { kind, aliases: vec![], categories: vec![] }));
    }
    let shard = Shard { index: 0, total: 1 };
    let settings = Settings {
        metric_sets: None,
        rules: Default::default(),
        label_selector: Default::default(),
        field_selector: Default::default(),
        denied_namespaces: Default::default(),
        namespace_selector: None,
        sharding: Sharding::Fixed(shard),
        strategy: Strategy::Cache,
        page_size: 1,
        trusts_pings: true,
        timeout: Duration::ZERO,
        max_event_bytes: 0,
        max_series: None,
        memory_budget: None,
    };
    let plan = Plan {
        resources: config.resources,
        helps: config.helps,
        ignore: config.ignore,
        scope: Scope::All,
    };
    let resolved =
        plan.resolve(&settings, &Cluster { catalog: &catalog, selected: None, shard });
    resolved.wanted.into_values().flat_map(|wanted| wanted.specs).collect()
}

#[test]
fn a_change_of_the_config_is_as_small_as_it_can_be() {
    let replaced = [Start { wanted: 0 }, Replace { running: 0 }];
    let (a, a_in_x, b_in_xyz) = (
        "metrics: [{A}]",
        "namespaces: [x], metrics: [{A}]",
        "namespaces: [x, y, z], metrics: [{B}]",
    );
    type Row<'r> = (&'r str, &'r [&'r str], &'r [&'r str], &'r [Change]);
    let rows: [Row; 13] = [
        ("a help text", &[a], &["metrics: [{A, help: Other.}]"], &[]),
        ("a repeated entry", &[a], &[a, "gvk: '*', metrics: [{A}]"], &[]),
        ("another spelling", &[a], &["gvk: carts.v2.g.io, metrics: [{A}]"], &[]),
        ("two entries for one", &["metrics: [{A}, {B}]"], &[a, "metrics: [{B}]"], &[]),
        (
            "a namespace more",
            &[a_in_x],
            &["namespaces: [x, y], metrics: [{A}]"],
            &[Adjust { running: 0, wanted: 0 }],
        ),
        (
            "a namespace more that another entry has",
            &[a_in_x, b_in_xyz],
            &["namespaces: [x, y], metrics: [{A}]", b_in_xyz],
            &[Adjust { running: 0, wanted: 0 }, Adjust { running: 1, wanted: 1 }],
        ),
        (
            "an entry before it",
            &[a],
            &["gvk: h.io/other, metrics: [{B}]", a],
            &[Adjust { running: 0, wanted: 0 }],
        ),
        ("new rules", &[a], &["metrics: [{B}]"], &replaced),
        ("another version", &[a], &["gvk: g.io/v1/cart, metrics: [{A}]"], &replaced),
        ("a selector", &[a], &["labelSelector: l, metrics: [{A}]"], &replaced),
        ("from the cluster to a namespace", &[a], &[a_in_x], &replaced),
        ("a table more", &[a], &[a, b_in_xyz], &[Start { wanted: 1 }]),
        ("a table less", &[a, b_in_xyz], &[a], &[Stop { running: 1 }]),
    ];
    for (what, before, after, changes) in rows {
        let before = specs(before);
        assert_eq!(
            diff(&before.iter().collect::<Vec<_>>(), &specs(after)),
            changes,
            "{what}"
        );
    }
}
