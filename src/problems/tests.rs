//! Problems, as tables: objects in, and a line for each problem out. The objects are made
//! up, and model-labelled.

mod histories;
mod vendors;

use std::time::Duration;

use serde_json::{Value as Json, json};

use super::graph::Problem;
use super::*;
use crate::config::{Config, Known, Sources};
use crate::kind::{Gvk, Kind};
use crate::rules::{Compiler, OfKind, Options};

const NOW: &str = "2026-06-20T12:00:00Z";

fn options() -> Options {
    Options {
        routing_labels: vec!["team".parse().unwrap()],
        inherit_from_namespace: true,
        past_after: Duration::from_secs(86_400),
        ..Options::default()
    }
}

/// An object from `GROUP/KIND NAMESPACE/NAME STATE FIELDS`. The group `x` is
/// `x.example.com`, a state is `ok`, `bad`, `busy` or `-`, with `:Reason` if it matters, and
/// the fields are the inside of a flow map.
fn object(line: &str) -> Json {
    let mut words = line.splitn(4, ' ');
    let mut word = || words.next().unwrap_or_default();
    let ((group, kind), place, state) = (word().split_once('/').unwrap(), word(), word());
    let mut object: Json = serde_saphyr::from_str(&format!("{{{}}}", word())).unwrap();
    let (namespace, name) = place.split_once('/').unwrap_or(("", place));
    object["apiVersion"] = match group {
        "" => "v1".into(),
        _ if group.len() == 1 => format!("{group}.example.com/v1").into(),
        _ => format!("{group}/v1").into(),
    };
    object["kind"] = kind.into();
    object["metadata"]["name"] = name.into();
    object["metadata"]["namespace"] = namespace.into();
    let (state, reason) = state.split_once(':').unwrap_or((state, ""));
    let statuses = [("ok", "True"), ("bad", "False"), ("busy", "Unknown")];
    if let Some((_, status)) = statuses.iter().find(|(word, _)| *word == state) {
        object["status"]["conditions"] =
            json!([{"type": "Ready", "status": status, "reason": reason}]);
    }
    object
}

fn kind_of(object: &Json) -> Kind {
    let (group, version) =
        object["apiVersion"].as_str().unwrap().split_once('/').unwrap_or(("", "v1"));
    Kind {
        gvk: Gvk::new(group, version, object["kind"].as_str().unwrap()),
        plural: String::new(),
        namespaced: object["metadata"]["namespace"]
            .as_str()
            .is_some_and(|it| !it.is_empty()),
    }
}

/// The settled graph of a cluster that has just these objects.
fn graph_of(config: &str, options: &Options, objects: &[Json]) -> Graph {
    let sources =
        Sources { inline: vec![config.into()], limit: 1 << 20, ..Sources::default() };
    let config =
        if config.is_empty() { Config::default() } else { sources.load().unwrap() };
    assert_eq!(config.warnings.len(), 0, "{:?}", config.warnings);
    let mut files = Files::new(options);
    for object in objects {
        let kind = kind_of(object);
        let known = Known { kind: kind.clone(), aliases: vec![], categories: vec![] };
        let entries =
            config.resources.iter().map(|it| &**it).filter(|it| it.kinds.matches(&known));
        let standard = crate::config::Resource::standard("*".parse().unwrap());
        let metrics =
            OfKind::new(entries).ignoring(&config.ignore, &known).metrics([&standard]);
        let rules = Compiler::new(options).compile(&kind, &metrics);
        let json = object.to_string().into_bytes();
        let object = rules.projection().parse(&json).unwrap();
        let assessment = rules.assess(&object, &mut |why| panic!("{why}"));
        files.add(
            &kind,
            &object,
            Some(Facts::read(&rules, options, &object, &json, assessment.as_ref())),
        );
    }
    let mut graph = files.finish(true);
    graph.settle(NOW.parse::<jiff::Timestamp>().unwrap().as_second());
    graph
}

/// Each problem as `NAME CLASS SIZE [TEAM] [< EFFECTS]`.
fn problems_with(config: &str, options: &Options, objects: &str) -> Vec<String> {
    let lines = objects.lines().map(str::trim).filter(|line| !line.is_empty());
    let graph = graph_of(config, options, &Vec::from_iter(lines.map(object)));
    let line = |Problem { cause, size, effects }: Problem| {
        let mut words = vec![
            cause.key.name().into(),
            cause.class().as_str().into(),
            size.to_string(),
        ];
        words.extend(cause.labels.iter().map(|(_, team)| team.clone()));
        words.extend((!effects.is_empty()).then(|| "<".into()));
        words.extend(effects.iter().map(|effect| effect.key.name().to_string()));
        words.join(" ")
    };
    graph.problems().into_iter().map(line).collect()
}

#[track_caller]
fn check(objects: &str, expected: &[&str]) {
    assert_eq!(problems_with("", &options(), objects), expected);
}

#[test]
fn a_reference_at_any_depth_folds_an_object_under_its_root_cause() {
    check(
        "x/Store store bad
         x/Pool a/pool bad spec: {storeRef: {kind: Store, name: store}}
         x/Cart a/deep busy spec: {tiers: [{of: {poolRefs: [{kind: Pool, name: pool}]}}]}
         y/Order b/across bad spec: {poolRef: {apiVersion: x.example.com/v1, kind: Pool, name: pool, namespace: a}}
         x/Cart a/implied bad spec: {poolIdRef: {name: pool}}
         x/Cart a/fine ok spec: {poolRef: {kind: Pool, name: pool}}",
        &["store NotReady 5 < deep implied across pool"],
    );
}

#[test]
fn a_deletion_that_fails_is_a_cause_and_no_effect_of_one_that_waits() {
    let deleting = "metadata: {deletionTimestamp: '2020-01-01T00:00:00Z'}";
    check(
        &format!(
            "x/Pool a/waits busy {deleting}
             x/Cart a/fails bad:DeleteFailed {deleting}, spec: {{poolRef: {{kind: Pool, name: waits}}}}
             x/Order a/order bad spec: {{cartRef: {{kind: Cart, name: fails}}}}"
        ),
        &["fails Deleting 2 < order", "waits Deleting 1"],
    );
}

#[test]
fn nothing_is_folded_under_what_cannot_be_its_cause() {
    check(
        "x/Pool a/pool bad
         x/Pool b/pool ok
         x/Cart b/namesake bad spec: {poolRef: {kind: Pool, name: pool}}
         x/Cart a/other-group bad spec: {poolRef: {group: z.example.com, kind: Pool, name: pool}}
         other.io/Cart a/other-vendor bad spec: {poolRef: {name: pool}}
         x/Cart a/no-reference bad spec: {pool: {kind: Pool, name: pool}}",
        &["no-reference NotReady 1", "other-group NotReady 1", "other-vendor NotReady 1", "pool NotReady 1", "namesake NotReady 1"],
    );
    check(
        "x/Pool a/busy busy
         x/Pool a/paused bad spec: {suspend: true}
         x/Pool a/ignored bad metadata: {annotations: {cr-state-metrics.local/ignore: 'true'}}
         x/Cart a/c1 bad spec: {poolRef: {kind: Pool, name: busy}}
         x/Cart a/c2 bad spec: {poolRef: {kind: Pool, name: paused}}
         x/Cart a/c3 bad spec: {poolRef: {kind: Pool, name: ignored}}
         x/Cart a/waits busy spec: {poolRef: {kind: Pool, name: busy}}",
        &["c1 NotReady 1", "c2 NotReady 1", "c3 NotReady 1", "busy Progressing 2 < waits"],
    );
}

#[test]
fn a_cycle_is_one_problem_and_a_chain_may_pass_through_what_is_only_progressing() {
    check(
        "x/Pool a/p1 busy spec: {nextRef: {kind: Pool, name: p2}}
         x/Pool a/p2 bad spec: {nextRef: {kind: Pool, name: p3}}
         x/Pool a/p3 bad spec: {nextRef: {kind: Pool, name: p1}}
         x/Pool a/self bad spec: {nextRef: {kind: Pool, name: self}}
         x/Cart b/top bad spec: {nextRef: {kind: Cart, name: middle}}
         x/Cart b/middle busy spec: {nextRef: {kind: Cart, name: root}}
         x/Cart b/root - status: {phase: Failed}",
        &["p2 NotReady 3 < p1 p3", "root Unhealthy 3 < middle top", "self NotReady 1"],
    );
}

#[test]
fn an_owner_waits_for_its_parts_unless_they_need_it_or_it_is_worse_off() {
    let owned = |name: &str| {
        format!(
            "metadata: {{ownerReferences: [{{apiVersion: x.example.com/v1, kind: Fleet, name: {name}}}]}}"
        )
    };
    check(
        &format!(
            "x/Fleet a/f1 bad
             x/Ship a/part bad {}
             x/Fleet a/f2 bad
             x/Ship a/held-up busy {}
             x/Fleet a/f3 bad
             x/Ship a/a-user bad {}, spec: {{fleetRef: {{name: f3}}}}
             x/Ship a/orphan busy {}",
            owned("f1"),
            owned("f2"),
            owned("f3"),
            owned("gone"),
        ),
        &[
            "f2 NotReady 2 < held-up",
            "f3 NotReady 2 < a-user",
            "part NotReady 2 < f1",
            "orphan Progressing 1",
        ],
    );
}

#[test]
fn what_does_not_exist_is_one_problem_but_only_where_that_is_known() {
    check(
        "x/Pool a/other ok
         x/Cart a/c1 busy spec: {poolRef: {kind: Pool, name: gone}}, metadata: {labels: {team: web}}
         x/Cart a/c2 bad spec: {poolRef: {kind: Pool, name: gone}}, metadata: {labels: {team: web}}
         x/Cart a/healthy ok spec: {poolRef: {kind: Pool, name: unneeded}}
         x/Cart a/unseen-kind bad spec: {storeRef: {kind: Store, name: gone}}
         x/Cart a/unseen-namespace bad spec: {poolRef: {kind: Pool, name: gone, namespace: b}}
         x/Cart a/implied bad spec: {poolRef: {name: guessed}}
         x/Cart a/template bad spec: {poolRef: {kind: Pool, name: '{{ .name }}'}}",
        &["gone Missing 2 web < c1 c2", "implied NotReady 1", "template NotReady 1", "unseen-kind NotReady 1", "unseen-namespace NotReady 1"],
    );
}

#[test]
fn an_object_without_a_status_is_a_problem_only_if_most_of_its_kind_have_one() {
    check(
        "x/Queue a/q1 ok
         x/Queue a/q2 ok
         x/Queue a/new -
         x/Setting a/s1 -
         x/Setting a/s2 -
         x/Setting a/s3 ok
         x/Usage a/u1 - status: {users: 1}
         x/Usage a/u2 -
         velero.io/Schedule a/no-controller -",
        &["new NotObserved 1"],
    );
}

#[test]
fn a_failed_run_is_past_after_a_later_success_or_if_it_is_a_one_off_after_a_day() {
    let run = |name: &str, phase: &str, time: &str, owner: &str| {
        let (kind, owner) = owner.split_once('/').unwrap_or_default();
        format!(
            "x/Backup a/{name} - status: {{phase: {phase}, completionTime: '2026-06-{time}:00:00Z'}}, metadata: {{\
             creationTimestamp: '{NOW}', ownerReferences: [{{apiVersion: x.example.com/v1, kind: '{kind}', name: '{owner}'}}]}}\n"
        )
    };
    let runs = [
        run("superseded", "Failed", "01T00", "Plan/nightly"),
        run("step", "Failed", "20T11", "Backup/superseded"),
        run("success", "Completed", "02T00", "Plan/nightly"),
        run("earlier", "Failed", "03T00", "Plan/nightly"),
        run("latest", "Failed", "04T00", "Plan/nightly"),
        run("of-another-plan", "Completed", "05T00", "Plan/weekly"),
        run("under-way", "InProgress", "06T00", "Plan/nightly"),
        run("old-one-off", "Failed", "19T11", ""),
        run("new-one-off", "Failed", "19T13", ""),
        "x/Export a/never-ended bad metadata: {creationTimestamp: '2020-01-01T00:00:00Z'}".into(),
    ]
    .concat();
    let rest =
        ["never-ended NotReady 1", "new-one-off Unhealthy 1", "under-way Progressing 1"];
    check(&runs, &[&["latest Unhealthy 2 < earlier"], &rest[..]].concat());
    let patient = Options { past_after: Duration::from_secs(2 * 86_400), ..options() };
    assert!(
        problems_with("", &patient, &runs).contains(&"old-one-off Unhealthy 1".into())
    );
    // Each keeps its alert's wait, however often the series runs.
    let frequent = run("r1", "Failed", "20T10", "Plan/often")
        + &run("r2", "Failed", "20T12", "Plan/often");
    check(&frequent, &["r1 Unhealthy 1", "r2 Unhealthy 1"]);
}

#[test]
fn a_team_comes_from_the_object_its_namespace_its_makers_and_then_the_default() {
    let flux = "kustomize.toolkit.fluxcd.io";
    let objects = format!(
        "/Namespace infra - metadata: {{labels: {{team: platform}}}}
         /Namespace shop - metadata: {{labels: {{team: shop}}}}
         {flux}/Kustomization infra/base ok
         argoproj.io/Application argocd/app - status: {{health: {{status: Healthy}}}}, metadata: {{labels: {{team: argo}}}}
         x/Fleet fleet ok metadata: {{labels: {{{flux}/name: base, {flux}/namespace: infra}}}}
         x/Ship a-chain bad metadata: {{ownerReferences: [{{apiVersion: x.example.com/v1, kind: Fleet, name: fleet}}]}}
         x/Ship b-tracked bad metadata: {{annotations: {{argocd.argoproj.io/tracking-id: 'app:x.example.com/Ship:/b-tracked'}}}}
         x/Ship c-copied bad metadata: {{annotations: {{argocd.argoproj.io/tracking-id: 'app:x.example.com/Fleet:/fleet'}}}}
         x/Cart shop/d-namespace bad metadata: {{labels: {{{flux}/name: base, {flux}/namespace: infra}}}}
         x/Cart shop/e-own bad metadata: {{labels: {{team: own}}}}"
    );
    let options =
        Options { routing_defaults: vec![("team".into(), "rest".into())], ..options() };
    assert_eq!(
        problems_with("", &options, &objects),
        [
            "a-chain NotReady 1 platform",
            "b-tracked NotReady 1 argo",
            "c-copied NotReady 1 rest",
            "d-namespace NotReady 1 shop",
            "e-own NotReady 1 own"
        ]
    );
}

#[test]
fn a_users_link_counts_for_its_reasons_and_overrules_the_convention() {
    let config = "spec: {resources: [
        {gvk: x.example.com/Cart, links: [
            {dependsOn: self.spec.pools, kind: Pool},
            {dependsOn: self.spec.storeRef, reasons: [Store*]},
            {dependsOn: self.spec.key, kind: Secret}]},
        {gvk: x.example.com/Pool, links: [{provides: self.spec.key, kind: Secret}]}]}";
    let objects = "x/Pool a/pool bad spec: {key: pool-key}
         x/Store a/store bad
         x/Cart a/by-name bad spec: {pools: [pool]}
         x/Cart a/by-secret bad spec: {key: pool-key}
         x/Cart a/for-its-reason bad:StoreFull spec: {storeRef: {kind: Store, name: store}}
         x/Cart a/for-another bad:NoStock spec: {storeRef: {kind: Store, name: store}}";
    assert_eq!(
        problems_with(config, &options(), objects),
        [
            "pool NotReady 3 < by-name by-secret",
            "store NotReady 2 < for-its-reason",
            "for-another NotReady 1"
        ]
    );
}

#[test]
fn the_config_ignores_objects_by_kind_namespace_name_or_label() {
    let config = "spec: {resources: [{gvk: '*', standardMetrics: true}], ignore: [{gvk: x.example.com/Toy}, {namespaces: [dev-*]},
        {gvk: x.example.com/Cart, names: [test]}, {labelSelector: 'stage in (draft)'}]}";
    let objects = "x/Toy a/toy bad
         x/Cart dev-1/cart bad
         x/Cart a/test bad
         x/Pool a/test bad
         x/Cart a/draft bad metadata: {labels: {stage: draft}, deletionTimestamp: '2020-01-01T00:00:00Z'}
         x/Cart a/live bad metadata: {labels: {stage: live}, deletionTimestamp: '2020-01-01T00:00:00Z'}";
    assert_eq!(
        problems_with(config, &options(), objects),
        ["test NotReady 1", "live Deleting 1"]
    );
}

#[test]
fn an_evicted_pod_is_past_once_its_successor_runs() {
    let pod = |name: &str, hour: u8, status: &str| {
        let owner =
            "ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web}]";
        format!(
            "/Pod a/{name} - metadata: {{{owner}, creationTimestamp: '2026-06-20T{hour}:00:00Z'}}, status: {{{status}}}\n"
        )
    };
    let evicted = pod("old", 10, "phase: Failed, reason: Evicted");
    check(&evicted, &["old Unhealthy 1"]);
    check(
        &(evicted
            + &pod(
                "new",
                11,
                "phase: Running, conditions: [{type: Ready, status: 'True'}]",
            )),
        &[],
    );
}

#[test]
fn embedded_data_is_no_link_and_a_composite_misses_none_of_its_parts() {
    let parts = "spec: {compositionRef: {name: c}, resourceRefs: [{kind: B, name: part}, {kind: B, name: unmade}]}";
    check(
        &format!("x/B a/part bad
         x/A a/chart bad spec: {{values: {{bRef: {{kind: B, name: part}}}}}}
         x/A a/holder bad spec: {{manifest: {{apiVersion: v1, kind: C, metadata: {{}}, bRef: {{kind: B, name: part}}}}}}
         x/A a/waiting bad:Creating {parts}
         x/A a/wrong bad:ReconcileError {parts}"),
        &["part NotReady 2 < waiting", "chart NotReady 1", "holder NotReady 1", "wrong NotReady 1"],
    );
}

#[test]
fn well_known_kinds_are_linked_by_name_and_only_for_the_symptoms_of_that_cause() {
    let source = "spec: {sourceRef: {kind: GitRepository, name: git}}";
    check(
        &format!("source.toolkit.fluxcd.io/GitRepository a/git bad
         kustomize.toolkit.fluxcd.io/Kustomization a/infra bad:ArtifactFailed {source}
         kustomize.toolkit.fluxcd.io/Kustomization a/typo bad:BuildFailed {source}
         kustomize.toolkit.fluxcd.io/Kustomization a/apps bad:DependencyNotReady spec: {{dependsOn: [{{name: infra}}]}}
         kustomize.toolkit.fluxcd.io/Kustomization a/jobs bad:DependencyNotReady spec: {{dependsOn: [{{name: aps}}]}}
         cert-manager.io/Certificate a/cert bad spec: {{secretName: tls}}
         x/Proxy a/proxy bad spec: {{tlsRef: {{kind: Secret, name: tls}}}}"),
        &["git NotReady 3 < apps infra", "cert NotReady 2 < proxy", "aps Missing 1 < jobs", "typo NotReady 1"],
    );
}

#[test]
fn an_ack_resource_is_linked_by_the_message_of_its_condition() {
    let waits = "status: {conditions: [{type: ACK.ReferencesResolved, status: Unknown,
        message: 'not synced yet. resource:VPC, namespace:a, name:net'}]}"
        .replace('\n', "");
    check(
        &format!(
            "ec2.services.k8s.aws/VPC a/net - status: {{conditions: [{{type: ACK.Terminal, status: 'True'}}]}}
             ec2.services.k8s.aws/Subnet a/subnet - {waits}"
        ),
        &["net Unhealthy 2 < subnet"],
    );
}
