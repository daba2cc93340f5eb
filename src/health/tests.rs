//! Verdicts, as tables. The objects and their verdicts are model-labelled.

use serde_json::json;

use super::*;
use crate::config::Sources;
use crate::kind::Gvk;

type Json = serde_json::Value;

fn yaml(text: &str) -> Json {
    serde_saphyr::from_str(text).unwrap()
}

fn in_words(verdict: &Verdict) -> String {
    format!("{} {}", verdict.health.as_str(), verdict.reason).trim().into()
}

/// The verdict, which must be the same on the whole object and on the fields that the
/// judge asks for.
fn verdict(
    object: &Json,
    entries: &[Arc<Resource>],
    problems: &mut Vec<String>,
) -> String {
    let (group, version) =
        object["apiVersion"].as_str().unwrap().split_once('/').unwrap_or(("", "v1"));
    let gvk = Gvk::new(group, version, object["kind"].as_str().unwrap());
    let judge =
        Judge::new(&Kind { gvk, plural: String::new(), namespaced: true }, entries, &[]);
    let mut needed = Projection::identity();
    Judge::project_conventions(&mut needed);
    judge.project_rules(&mut needed);

    let text = object.to_string();
    let whole = Projection::everything().parse(text.as_bytes()).unwrap();
    let part = needed.parse(text.as_bytes()).unwrap();
    let mut judged = |object: &Value| {
        meter::start(100_000);
        problems.clear();
        let mut told = |_, why| problems.push(why);
        in_words(&judge.judge(object, &mut Evaluation::new(object, &mut told)).unwrap())
    };
    let (on_whole, on_part) = (judged(&whole), judged(&part));
    assert_eq!(on_whole, on_part, "{object}");
    let details = || {
        judge
            .details(&judge.second_look().parse(text.as_bytes()).unwrap(), 100_000)
            .unwrap()
    };
    for (key, expected) in ["expectMessage", "expectSince"]
        .into_iter()
        .filter_map(|key| Some((key, object[key].as_str()?)))
    {
        let found = if key == "expectSince" {
            details().since.unwrap_or_default()
        } else {
            details().message
        };
        assert_eq!(found, expected, "{object}");
    }
    on_whole
}

/// An object of generation 2, from the inside of a flow map. `[Ready=False/Why@1]` is a
/// list of conditions.
fn object(kind: &str, fields: &str) -> Json {
    fn expand(value: &mut Json) {
        match value {
            Json::Array(items) => items.iter_mut().for_each(expand),
            Json::Object(entries) => entries.values_mut().for_each(expand),
            Json::String(text) if text.contains('=') => {
                let (rest, generation) = text.split_once('@').unwrap_or((text, ""));
                let (name, rest) = rest.split_once('=').unwrap();
                let (status, reason) = rest.split_once('/').unwrap_or((rest, ""));
                let generation = generation.parse::<i64>().ok();
                *value = json!({"type": name, "status": status, "reason": reason, "observedGeneration": generation});
            }
            _ => {}
        }
    }
    let mut object =
        yaml(&format!("{{apiVersion: example.com/v1, kind: {kind}, {fields}}}"));
    expand(&mut object);
    object["metadata"]["name"] = json!("one");
    object["metadata"]["generation"] = json!(2);
    object
}

fn check(kind: &str, table: &[(&str, &str)]) {
    let wrong = |(fields, expected): &(&str, &str)| {
        let got = verdict(&object(kind, fields), &[], &mut Vec::new());
        (got != *expected).then(|| format!("{fields}: {got}, not {expected}"))
    };
    assert_eq!(table.iter().filter_map(wrong).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn conditions_decide_by_their_type_status_and_reason() {
    let table = [
        ("Ready=True/Fine", "healthy"),
        ("Ready=true", "healthy"),
        ("Ready=False/NoQuota", "degraded NoQuota"),
        ("Ready=False", "degraded NotReady"),
        ("Ready=False/it broke at noon", "degraded NotReady"),
        ("Ready=False/Provisioning", "progressing Provisioning"),
        ("Ready=False/ProvisioningFailed", "degraded ProvisioningFailed"),
        ("Ready=False/Suspended", "suspended Suspended"),
        ("Ready=Unknown", "progressing ReadyUnknown"),
        ("Ready=False/First, Ready=True", "degraded First"),
        ("Available=False/NoEndpoints", "degraded NoEndpoints"),
        ("Available=True, Progressing=True/NewReplicaSetAvailable", "healthy"),
        (
            "Available=True, Progressing=True/ReplicaSetUpdated",
            "progressing ReplicaSetUpdated",
        ),
        (
            "Available=True, Progressing=False/ProgressDeadlineExceeded",
            "degraded ProgressDeadlineExceeded",
        ),
        ("Ready=True, Synced=False/ReconcileError", "degraded ReconcileError"),
        ("Ready=True, Degraded=True/OneDown", "degraded OneDown"),
        ("Ready=True, Degraded=False, UpgradeAvailable=False, Active=False", "healthy"),
        ("Ready=True, DeprecatedFieldsWarning=True", "healthy"),
        ("Ready=False/Slow, Reconciling=True/Applying", "progressing Applying"),
        (
            "Ready=False/NoQuota, Reconciling=True/ProgressingWithRetry",
            "degraded NoQuota",
        ),
        ("Reconciling=True, Stalled=True/BadSpec", "degraded BadSpec"),
        ("NotReady=True/KafkaException", "degraded KafkaException"),
        ("NotReady=True/Creating", "progressing Creating"),
        ("PartiallyReady=True", "degraded PartiallyReady"),
        ("PartiallyFailed=True", "degraded PartiallyFailed"),
        ("Ready=False/Broken, Paused=True", "suspended Paused"),
        ("DNSConfigured=True", "healthy"),
        ("Failed=False", "healthy"),
        ("Purple=True", "unknown"),
        ("", "progressing NotObserved"),
    ];
    let fields =
        table.map(|(conditions, _)| format!("status: {{conditions: [{conditions}]}}"));
    check(
        "Cart",
        &fields
            .iter()
            .zip(table)
            .map(|(fields, row)| (&**fields, row.1))
            .collect::<Vec<_>>(),
    );
}

#[test]
fn phases_flags_and_replicas_decide_where_conditions_do_not() {
    #[rustfmt::skip]
    check("Cart", &[
        ("spec: {}", "unknown"),
        ("status: {}", "unknown"),
        ("status: 7", "unknown"),
        ("status: {conditions: {a: b}, phase: [1]}", "unknown"),
        ("status: {phase: Running}", "healthy"),
        ("status: {phase: Pending}", "progressing Pending"),
        ("status: {phase: Rebalancing}", "progressing Rebalancing"),
        ("status: {state: CREATE_FAILED}", "degraded CREATE_FAILED"),
        ("status: {state: 'failed to reach 10.0.0.1'}", "degraded Degraded"),
        ("status: {phase: Paused}", "suspended Paused"),
        ("status: {phase: Turquoise}", "unknown"),
        ("status: {health: green}", "healthy"),
        ("status: {health: red, phase: Ready}", "degraded red"),
        ("status: {health: {status: Degraded}}", "degraded Degraded"),
        ("status: {ready: false}", "progressing NotReady"),
        ("status: {ready: 1/3}", "progressing NotReady"),
        ("status: {ready: true}", "healthy"),
        ("status: {error: {message: boom}}", "degraded Error"),
        ("status: {errorMessage: '', phase: Active}", "healthy"),
        ("status: {lastBackupStatus: Failed}", "degraded Failed"),
        ("status: {lastOperation: {state: Error}}", "degraded Error"),
        ("status: {jobState: suspended}", "suspended suspended"),
        ("status: {autoscalerState: Disabled}", "unknown"),
        ("status: {lastBackupStatus: Failed, phase: Running}", "healthy"),
        ("status: {phase: Pending, conditions: [Ready=True]}", "healthy"),
        ("status: {phase: Failed, conditions: [Ready=True]}", "degraded Failed"),
        ("spec: {replicas: 3}, status: {readyReplicas: 2}", "progressing ReplicasNotReady"),
        ("spec: {replicas: 3}, status: {readyReplicas: 3}", "healthy"),
    ]);
}

/// `verdict` compares the two. The words are all that the conventions' source quotes.
#[test]
fn the_fields_that_the_judge_asks_for_are_all_that_it_reads() {
    check("Cart", &[("status: {errorMessage: {message: no stock}}", "degraded Error")]);
    let source = [include_str!("fields.rs"), include_str!("conventions.rs")].concat();
    let is_word = |word: &&str| !word.is_empty() && word.chars().all(char::is_alphabetic);
    let keys: std::collections::BTreeSet<_> = source.split('"').filter(is_word).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let mut value =
            [json!("Failed"), json!("0/2"), json!(true)][rng.usize(..3)].clone();
        for _ in 0..rng.usize(1..4) {
            let key = if rng.bool() {
                rng.choice(&keys)
            } else {
                rng.choice(
                    fields::INNER_KEYS
                        .iter()
                        .chain(&fields::ERROR_KEYS)
                        .collect::<Vec<_>>(),
                )
            };
            value = json!({*key.unwrap(): if rng.u8(..3) == 0 { json!([value]) } else { value }});
        }
        verdict(
            &json!({"apiVersion": "example.com/v1", "kind": "Cart", "status": value}),
            &[],
            &mut Vec::new(),
        );
    }
}

#[test]
fn health_is_found_in_counts_colours_and_parts_and_not_in_what_is_idle_or_past() {
    #[rustfmt::skip]
    check("Cart", &[
        ("status: {ceph: {health: HEALTH_ERR}, phase: Ready, conditions: [Ready=True]}", "degraded HEALTH_ERR"),
        ("status: {cluster: {health: HEALTH_WARN}, phase: Ready}", "healthy"),
        ("status: {healthStatus: red, currentState: Initialized}", "degraded red"),
        ("status: {clusterHealth: amber}", "progressing amber"),
        ("status: {members: [{health: Healthy}, {health: Unhealthy}], conditions: [Applied=True]}", "degraded Unhealthy"),
        ("status: {members: [{state: Failed}], phase: Running}", "healthy"),
        ("status: {domains: [{status: Active}, {status: FailedNotVisible}], certStatus: Provisioning}", "degraded FailedNotVisible"),
        ("status: {history: [{state: Failed}], lastRun: {health: red}}", "unknown"),
        ("status: {byPod: [{errors: [{code: 1}]}]}", "degraded Error"),
        ("status: {errors: [], validationErrors: [], phase: Ready}", "healthy"),
        ("status: {findings: [{level: ERROR}]}", "degraded ERROR"),
        ("status: {workers: [{conditions: [Ready=False/NoDisk]}]}", "degraded NoDisk"),
        ("status: {workers: [{conditions: [Ready=False/NoDisk]}], conditions: [Ready=True]}", "healthy"),
        ("status: {scale: {statusReplicas: 0/2}}", "degraded ReplicasNotReady"),
        ("status: {tasksReady: 1/2}", "progressing ReplicasNotReady"),
        ("status: {ready: 0/2}", "degraded NotReady"),
        ("status: {ready: 0/0}", "healthy"),
        ("status: {readyReplicas: 0/0, progress: 0/5}", "healthy"),
        ("status: {ready: 1, size: 3}", "progressing ReplicasNotReady"),
        ("status: {noMatchingInstances: true}", "degraded noMatchingInstances"),
        ("status: {message: failed to dial}", "degraded Degraded"),
        ("status: {message: failed to dial, phase: Ready}", "healthy"),
        ("status: {conditions: [Updated=True, Applied=False/NotYetOccurred, Degraded=False]}", "healthy"),
        ("status: {conditions: [Deployed=True, BackupConfigured=False/NotRequired]}", "healthy"),
        ("status: {conditions: [Deployed=True, Connection=False/Timeout]}", "degraded Timeout"),
        ("status: {conditions: [Established=True, NonStructural=True/Violations]}", "degraded Violations"),
        ("status: {conditions: [{type: SyncError}]}", "degraded SyncError"),
        ("status: {state: ready, conditions: [initializing=True, ready=True]}", "healthy"),
        ("status: {state: error, conditions: [ready=True, paused=True, ready=True, error=True]}", "degraded error"),
        ("status: {phase: Ready, conditions: [Degraded=True, Ready=True]}", "degraded Degraded"),
        ("status: {conditions: [], observedGeneration: 2}", "unknown"),
    ]);
}

#[test]
fn whatever_decides_gives_its_message_and_its_time() {
    let time = "'2026-01-02T03:04:05Z'";
    #[rustfmt::skip]
    check("Cart", &[
        ("expectMessage: no route, status: {state: invalid, reason: no route}", "degraded invalid"),
        ("expectMessage: no disk, status: {phase: FailedValidation, validationErrors: [no disk]}", "degraded FailedValidation"),
        ("expectMessage: typo, status: {byPod: [{id: a}, {errors: [{message: typo}]}]}", "degraded Error"),
        ("expectMessage: no quorum, status: {healthStatus: red, healthMessage: no quorum}", "degraded red"),
        (&format!("expectMessage: full, expectSince: {time}, status: {{db: {{health: red, message: full, lastChanged: {time}}}}}"), "degraded red"),
    ]);
}

#[test]
fn a_task_is_on_its_way_until_it_ends() {
    #[rustfmt::skip]
    check("DatabaseBackup", &[
        ("status: {phase: Running}", "progressing Running"),
        ("status: {phase: Accepted}", "progressing Accepted"),
        ("status: {phase: Completed}", "healthy"),
        ("status: {conditions: [Succeeded=Unknown/Running]}", "progressing Running"),
        ("status: {conditions: [Succeeded=False/Failed]}", "degraded Failed"),
        ("status: {conditions: [Complete=True/JobFailed]}", "degraded JobFailed"),
    ]);
    check("ScheduledBackup", &[("status: {phase: Running}", "healthy")]);
}

#[test]
fn pauses_deletion_generations_and_parts_count() {
    #[rustfmt::skip]
    check("Cart", &[
        ("spec: {suspend: true}, status: {conditions: [Ready=False]}", "suspended Suspended"),
        ("spec: {enabled: false}", "suspended Disabled"),
        ("spec: {paused: false}, status: {phase: Ready}", "healthy"),
        ("metadata: {deletionTimestamp: '2026-01-01T00:00:00Z'}, spec: {suspend: true}", "progressing Deleting"),
        ("metadata: {deletionTimestamp: '2026-01-01T00:00:00Z'}, status: {conditions: [Ready=False/Gone]}", "progressing Deleting"),
        ("metadata: {deletionTimestamp: '2026-01-01T00:00:00Z'}, status: {conditions: [Ready=False/Deleting, Synced=False/ReconcileError]}", "degraded Deleting"),
        ("metadata: {deletionTimestamp: '2026-01-01T00:00:00Z'}, status: {phase: DeleteFailed, message: in use}, expectMessage: in use", "degraded Deleting"),
        ("status: {observedGeneration: 1, conditions: [Ready=True]}", "progressing NotObserved"),
        ("status: {observedGeneration: 6b7c9f, conditions: [Ready=True]}", "healthy"),
        ("status: {conditions: [Ready=False/Broken@1]}", "progressing NotObserved"),
        ("status: {observedGeneration: 1, conditions: [Ready=False/Broken]}", "degraded Broken"),
        ("status: {parents: [{conditions: [Accepted=True]}, {conditions: [Accepted=False/NoMatch]}]}", "degraded NoMatch"),
        ("status: {parents: [{conditions: [Accepted=True@2]}, {conditions: [Accepted=False/NoMatch@1]}]}", "healthy"),
        ("status: {conditions: [Programmed=True], listeners: [{conditions: [Conflicted=True]}]}", "degraded Conflicted"),
    ]);
}

#[test]
fn the_annotation_beats_the_users_rule_which_beats_the_conventions() {
    let config = r#"spec: {resources: [{gvk: example.com/Cart, health: {
        healthy: self.status.n >= 1, progressing: self.status.n >= 2, degraded: self.status.n >= 3,
        suspended: self.status.n >= 4, reason: self.status.why}}]}"#;
    let config =
        Sources { inline: vec![config.into()], limit: 1 << 20, ..Sources::default() }
            .load()
            .unwrap();
    let ignored = "metadata: {annotations: {cr-state-metrics.local/ignore: 'true'}}";
    for (fields, expected, problems) in [
        (&*format!("{ignored}, status: {{n: 3}}"), "suspended Ignored", 0),
        ("status: {n: 4}", "suspended Suspended", 0),
        ("status: {n: 3, why: TooMany}", "degraded TooMany", 0),
        ("status: {n: 3, why: 'three, at 12:00'}", "degraded Degraded", 0),
        ("status: {n: 3, conditions: [Ready=False/NoQuota]}", "degraded NoQuota", 0),
        ("status: {n: 2}", "progressing Progressing", 0),
        ("status: {n: 1, why: Fine, phase: Failed}", "healthy", 0),
        ("status: {n: 0, phase: Failed}", "degraded Failed", 0),
        ("status: {phase: Failed}", "degraded Failed", 0),
        ("status: {n: many, phase: Failed}", "degraded Failed", 4),
    ] {
        let mut told = Vec::new();
        let got = verdict(&object("Cart", fields), &config.resources, &mut told);
        assert_eq!((&*got, told.len()), (expected, problems), "{fields}");
    }
}

#[test]
fn every_file_of_built_in_rules_is_listed_and_clean() {
    let folder =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/health/built_in");
    assert_eq!(folder.read_dir().unwrap().count(), built_in::FILES.len());
    for (domain, text) in built_in::FILES {
        let config = built_in::parse(text).unwrap();
        assert!(config.warnings.is_empty(), "{domain}: {:?}", config.warnings);
        assert!(config.resources.iter().all(|entry| entry.health.is_some()), "{domain}");
    }
}

#[test]
fn the_objects_of_widely_used_kinds_get_the_verdicts_that_they_expect() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/health");
    let mut count = 0;
    for file in folder.read_dir().unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for object in serde_saphyr::from_multiple::<Json>(&text).unwrap() {
            assert_eq!(
                verdict(&object, &[], &mut Vec::new()),
                object["expect"],
                "{object}"
            );
            count += 1;
        }
    }
    assert!(count >= built_in::FILES.len());
}

#[test]
fn a_routing_label_is_read_from_the_label_or_else_the_annotation() {
    let label: RoutingLabel = "team=example.com/owner".parse().unwrap();
    for (metadata, expected) in [
        (
            "{labels: {example.com/owner: a}, annotations: {example.com/owner: b}}",
            Some("a"),
        ),
        (
            "{labels: {example.com/owner: ''}, annotations: {example.com/owner: b}}",
            Some("b"),
        ),
        ("{labels: {team: a}}", None),
    ] {
        let text = json!({"metadata": yaml(metadata)}).to_string();
        assert_eq!(
            label.of(&Projection::everything().parse(text.as_bytes()).unwrap()),
            expected
        );
    }
    for refused in [
        "",
        "1st",
        "example.com/owner",
        "health",
        "namespace=team",
        "customresource_kind",
        "a=b c",
    ] {
        assert!(refused.parse::<RoutingLabel>().is_err(), "{refused}");
    }
}
