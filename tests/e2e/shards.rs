//! Shards together serve each series once.

use crate::deployments::{cluster, helm, kinds, restricted};
use crate::prelude::*;
use crate::registration::template;

const OBJECTS: usize = 150;

/// Waits until the shards serve just what one exporter does, each about its share.
fn split_evenly(shards: &[Exporter], whole: &Metrics) {
    eventually(|| {
        let parts =
            shards.iter().map(Exporter::try_scrape).collect::<Result<Vec<_>, _>>()?;
        let sizes: Vec<_> = parts.iter().map(|part| part.count(INFO)).collect();
        let mut together = Metrics::default();
        for (series, value) in parts.into_iter().flat_map(|part| part.0) {
            if !series.0.starts_with("cr_state_metrics_") {
                *together.0.entry(series).or_default() += value;
            }
        }
        let even = sizes.iter().all(|size| size.abs_diff(OBJECTS / shards.len()) < 28);
        let once = sizes.iter().sum::<usize>() == OBJECTS
            && together.differences(whole).is_empty();
        let held = shards
            .iter()
            .zip(&sizes)
            .all(|(shard, size)| shard.own("objects") == *size as f64);
        (even && once && held)
            .then_some(())
            .ok_or(format!("{sizes:?} {:?}", together.differences(whole)))
    });
}

#[test]
fn shards_follow_their_stateful_set_and_agree_with_fixed_ones() {
    let (plane, ns) = (cluster(), "shards");
    restricted(plane, ns);
    let carts = Kind::new(plane, ns, "Cart");
    (0..OBJECTS).for_each(|n| drop(carts.create(ns, &format!("cart-{n}"), json!({}))));
    let whole =
        Exporter::start(plane, &[&carts.gvk()]).until(|m| m.count(INFO) == OBJECTS);
    let scale = |shards: usize| {
        plane.apply(
            &helm(ns, "main", &json!({"kinds": kinds(&carts), "shards": shards})).ok(),
        )
    };

    scale(3);
    let mut shards: Vec<_> = kubelet::pending(plane, ns, 3)
        .iter()
        .map(|pod| kubelet::start(plane, pod))
        .collect();
    split_evenly(&shards, &whole);
    let fixed = Exporter::start(plane, &[&carts.gvk(), "--shard=1", "--total-shards=3"]);
    assert_eq!(fixed.scrape(), shards[1].scrape());
    assert_eq!(
        fixed.scrape().sum("cr_state_metrics_shard_info shard_ordinal=1 total_shards=3"),
        Some(1.0)
    );
    assert!(shards[1].get("/").body.contains("shard 1 of 3"));
    shards[1].until_own("registration_up", |up| up == 2.0);

    scale(4);
    shards.push(kubelet::start(plane, &kubelet::pending(plane, ns, 1)[0]));
    split_evenly(&shards, &whole);
    scale(2);
    split_evenly(&shards[..2], &whole);
    shards[3].until(|m| m.count(INFO) == 0);
    assert_eq!(shards[0].telemetry().sum("kube_state_metrics_total_shards"), Some(2.0));
}

#[test]
fn a_shard_without_rights_points_to_rbac_and_runs_under_what_that_prints() {
    let plane = cluster();
    for (ns, registers) in [("shard-rights", true), ("shard-rights-only", false)] {
        plane.namespaces([ns]);
        let carts = Kind::new(plane, ns, "Cart");
        carts.add(ns, "cart");
        let register = format!("--no-register={}", !registers);
        let flags = [
            &*carts.gvk(),
            "--namespaces",
            ns,
            "--pod=$(POD_NAME)",
            "--pod-namespace=$(POD_NAMESPACE)",
            &register,
        ];
        let labels = json!({"app": "set"});
        let spec = json!({"selector": {"matchLabels": labels}, "template": template(&labels, &flags)});
        let path = format!("/apis/apps/v1/namespaces/{ns}/statefulsets");
        plane.post(&path, &json!({"metadata": {"name": "set"}, "spec": spec}));
        let exporter = kubelet::start(plane, &kubelet::pending(plane, ns, 1)[0]);
        until("it says which right it lacks", || {
            let answer = exporter.get("/metrics");
            assert_eq!(answer.status, 503);
            answer.body.contains("cannot get pods")
                && answer.body.contains("`cr-state-metrics rbac`")
        });

        let account = format!("--service-account={ns}/default");
        let kubeconfig =
            format!("--kubeconfig={}", plane.dir.join("kubeconfig").display());
        plane.apply(
            &cli(&[&["rbac", &account, &kubeconfig], &flags[..]].concat(), "").ok(),
        );
        exporter.until(|m| m.names() == ["cart"]);
        if registers {
            exporter.until_own("registration_up", |up| up == 2.0);
        }
    }
}
