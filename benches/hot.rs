//! The hot parts, with no API server: parse and evaluate, apply, publish, and read.

#![allow(clippy::unwrap_used, reason = "failing is how a benchmark speaks")]

mod workload;

use std::hint::black_box;
use std::sync::Arc;

use cr_state_metrics::for_benchmarks::*;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const OBJECTS: usize = 10_000;

fn rules(config: &str) -> Rules {
    let sources =
        Sources { inline: vec![config.into()], limit: 1 << 20, ..Sources::default() };
    let gvk = Gvk::new("bench.example.com", "v1", "Database");
    let kind = Kind { gvk, plural: "databases".into(), namespaced: true };
    let config = sources.load().unwrap();
    Compiler::new(&Options::default())
        .compile(&kind, &Metrics::of(config.resources.iter().map(|entry| &**entry)))
}

fn row(rules: &Rules, json: &str) -> (Key, Row) {
    let object = rules.projection().parse(json.as_bytes()).unwrap();
    (object.key(), rules.evaluate(&object, &mut |_| {}))
}

fn evaluate(criterion: &mut Criterion) {
    let json = workload::stored(0).to_string();
    let mut group = criterion.benchmark_group("one object");
    group.throughput(Throughput::Bytes(json.len() as u64));
    let (paths, expressions) =
        (rules(workload::CONFIG), rules(&workload::config_with_expressions()));
    assert_eq!(
        [&paths, &expressions].map(|rules| row(rules, &json).1.series()),
        [workload::SERIES; 2]
    );
    group.bench_function("parse", |b| {
        b.iter(|| paths.projection().parse(black_box(json.as_bytes())))
    });
    group.bench_function("parse and evaluate", |b| {
        b.iter(|| row(&paths, black_box(&json)))
    });
    group.bench_function("parse and evaluate expressions", |b| {
        b.iter(|| row(&expressions, black_box(&json)))
    });
}

fn registry(criterion: &mut Criterion) {
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    let rules = rules(workload::CONFIG);
    let rows = |generation: usize, step: usize| -> Vec<(Key, Row)> {
        let changed =
            (0..OBJECTS).step_by(step).map(workload::stored).map(|mut object| {
                object["status"]["observedGeneration"] = generation.into();
                row(&rules, &object.to_string())
            });
        changed.collect()
    };
    let (all, changes) = (rows(1, 1), [rows(2, 101), rows(3, 101)]);
    let apply = |registry: &Registry, table, rows: &[(Key, Row)]| {
        let mut store = runtime.block_on(registry.write());
        for (key, row) in rows {
            store.put(table, key, row.clone(), Mark::default());
        }
    };
    let fill = || {
        let registry = Arc::new(Registry::default());
        let table = runtime.block_on(registry.write()).create(
            rules.layout().clone(),
            None,
            Arc::new(()),
        );
        runtime.block_on(async {
            registry.write().await.apply(&[Swap::Show { table, rank: 0 }]).await
        });
        apply(&registry, table, &all);
        runtime.block_on(registry.publish());
        (registry, table)
    };
    let (registry, table) = fill();
    let mut turns = changes.iter().cycle();
    let mut group = criterion.benchmark_group("10,000 objects");
    group.sample_size(20);
    group.bench_function("apply and publish all", |b| b.iter(fill));
    group.bench_function("apply 100 changes", |b| {
        b.iter(|| apply(&registry, table, turns.next().unwrap()))
    });
    group.bench_function("apply and publish 100 changes", |b| {
        b.iter(|| {
            apply(&registry, table, turns.next().unwrap());
            runtime.block_on(registry.publish());
        })
    });
    let (snapshot, _) = runtime.block_on(registry.fresh());
    for encoding in [Encoding::Gzip, Encoding::Identity] {
        let body = || snapshot.body(Format::Text, encoding, None);
        group.throughput(Throughput::Bytes(body().remaining() as u64));
        group.bench_function(
            format!("read {encoding:?}, {} bytes", body().remaining()),
            |b| b.iter(|| body().map(black_box).count()),
        );
    }
}

criterion_group!(benches, evaluate, registry);
criterion_main!(benches);
