use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::sync::atomic::AtomicBool;

use super::*;
use crate::kind::Gvk;
use crate::series::{FamilyPart, Format, Key, Layout, Row, RowBuilder, Type};

mod aggregates;
mod limits;

/// `own` tells objects and tables apart, `clash` repeats within a table, `across` between
/// tables, and `loose` between kinds.
const FAMILIES: [&str; 4] = ["across", "clash", "loose", "own"];

/// Tables 0 and 1 are of one kind, and every other is of its own.
fn layout(table: usize) -> Arc<Layout> {
    let constants = |name: &str| match name {
        "across" => format!(",kind=\"{}\"", table.max(1)),
        "loose" => String::new(),
        _ => format!(",table=\"{table}\""),
    };
    let family = |name: &str| FamilyPart {
        name: name.into(),
        metric_type: Type::Gauge,
        help: Some(if name == "loose" { "A \"help\"." } else { "Help." }.into()),
        constants: constants(name).into(),
        identity: (name != "clash").then(|| "name".into()),
        names_its_kind: name != "loose",
        inherits: name == "own",
        reads: "".into(),
    };
    Arc::new(Layout {
        origin: Gvk::new("g", "v1", &table.max(1).to_string()),
        families: FAMILIES.map(family).into(),
        aggregates: Vec::new(),
        holds: crate::series::Holds::Objects,
        team: None,
    })
}

/// An object's labels and values, by family.
type Object = [Vec<(String, u32)>; 4];

fn object(rng: &mut fastrand::Rng, name: &str) -> Object {
    let width = if rng.u8(..40) == 0 {
        [20_000, 70_000][rng.usize(..2)]
    } else {
        rng.usize(..200)
    };
    let pad: String = std::iter::repeat_with(|| rng.alphanumeric()).take(width).collect();
    [
        vec![(format!(",name=\"{name}\""), rng.u32(..3))],
        (0..rng.u8(..3))
            .map(|n| (format!(",a=\"{n}\",b=\"{}\"", rng.u8(..60)), rng.u32(..3)))
            .collect(),
        (0..rng.u8(..2)).map(|_| (format!(",name=\"{name}\""), rng.u32(..3))).collect(),
        (0..rng.u8(..4))
            .map(|n| (format!(",name=\"{name}\",n=\"{n}{pad}\""), rng.u32(..3)))
            .collect(),
    ]
}

fn row(object: &Object) -> Row {
    let mut row = RowBuilder::default();
    for family in object {
        let lines: Vec<_> =
            family.iter().map(|(labels, value)| format!("{labels}}} {value}")).collect();
        row.push_family(lines.iter().map(|line| (line.as_str(), 12)));
    }
    row.finish()
}

type Objects = BTreeMap<(String, String), Object>;

/// The served tables in the order of their creation: each its number, rank and objects.
type Model = Vec<(usize, u32, Objects)>;

fn naive(model: &Model) -> String {
    let mut out = String::new();
    for (index, family) in layout(0).families.iter().enumerate() {
        let mut samples = Vec::new();
        for (place, (table, rank, objects)) in model.iter().enumerate() {
            let constants = &layout(*table).families[index].constants;
            for (key, object) in objects {
                let lines = object[index].iter().enumerate();
                samples.extend(lines.map(|(n, (own, value))| {
                    (key, rank, place, n, format!("{constants}{own}"), value)
                }));
            }
        }
        samples.sort();
        let mut seen = BTreeSet::new();
        samples.retain(|sample| seen.insert(sample.4.clone()));
        samples.sort_by_key(|sample| sample.2);
        let name = &family.name;
        if !samples.is_empty() {
            out += &format!(
                "# HELP {name} {}\n# TYPE {name} gauge\n",
                family.help.as_ref().unwrap()
            );
        }
        out.extend(
            samples.iter().map(|(.., labels, value)| {
                format!("{name}{{{}}} {value}\n", &labels[1..])
            }),
        );
    }
    out
}

/// The snapshot's text, once the gzip body has proved to be one member that holds the
/// same, and OpenMetrics to differ in its quotes alone.
fn read(snapshot: &Snapshot) -> String {
    let body = |format, encoding| {
        snapshot
            .body(format, encoding, None)
            .map(Result::unwrap)
            .collect::<Vec<_>>()
            .concat()
    };
    let gzip = body(Format::Text, Encoding::Gzip);
    let (mut text, mut rest) = (String::new(), gzip.as_slice());
    flate2::bufread::GzDecoder::new(&mut rest).read_to_string(&mut text).unwrap();
    assert!(rest.is_empty() && text.as_bytes() == body(Format::Text, Encoding::Identity));
    assert!(
        text.replace("A \"help\"", "A \\\"help\\\"").as_bytes()
            == body(Format::OpenMetrics, Encoding::Identity)
    );
    text
}

async fn served_with(
    registry: &Registry,
    table: usize,
    max_series: Option<usize>,
    owner: Arc<dyn Owner>,
) -> TableId {
    let mut store = registry.write().await;
    let id = store.create(layout(table), max_series, owner);
    store.apply(&[Swap::Show { table: id, rank: table as u32 }]).await;
    id
}

async fn served(registry: &Registry, table: usize) -> TableId {
    served_with(registry, table, None, Arc::new(())).await
}

async fn published(registry: &Arc<Registry>) -> String {
    registry.publish().await;
    read(&registry.snapshot.load())
}

/// Some events, a relist or a first list in one namespace.
fn change(
    rng: &mut fastrand::Rng,
    store: &mut Store,
    table: TableId,
    objects: &mut Objects,
) {
    let namespace = ["a", "a-b", "b"][rng.usize(..3)];
    let (lists, staged) =
        [(false, false), (false, false), (true, false), (true, true)][rng.usize(..4)];
    let mark = Mark { list: rng.u16(..), staged, ..Mark::default() };
    if staged {
        store.clear(table, Some(namespace));
        objects.retain(|(ns, _), _| ns != namespace);
    }
    let mut seen = BTreeSet::new();
    for _ in 0..[1, 5, 150][rng.usize(..3)] {
        let name = format!("{namespace}-{}", rng.u8(..200));
        let (key, place) =
            (Key::new(namespace, &name), (namespace.to_string(), name.clone()));
        if rng.u8(..4) == 0 {
            assert_eq!(store.remove(table, &key), objects.remove(&place).is_some());
        } else {
            let object = objects
                .get(&place)
                .filter(|_| rng.bool())
                .cloned()
                .unwrap_or_else(|| object(rng, &name));
            assert_eq!(
                store.put(table, &key, row(&object), mark),
                objects.insert(place, object).is_none()
            );
            seen.insert(name);
        }
    }
    if lists {
        store.end_list(table, Some(namespace), mark.list);
        objects.retain(|(ns, name), _| ns != namespace || seen.contains(name));
    }
}

/// Changes objects, or now and then adds, ranks or removes a table.
async fn step(
    rng: &mut fastrand::Rng,
    store: &mut Store,
    ids: &mut Vec<TableId>,
    model: &mut Model,
) {
    let absent = (0..3).find(|number| model.iter().all(|(table, ..)| table != number));
    let (at, rank) = (rng.usize(..model.len().max(1)), rng.u32(..3));
    match (rng.u8(..12), absent) {
        (choice, Some(number)) if choice < 3 || model.is_empty() => {
            let (table, mut objects) =
                (store.create(layout(number), None, Arc::new(())), Objects::new());
            change(rng, store, table, &mut objects);
            store.apply(&[Swap::Show { table, rank }]).await;
            ids.push(table);
            model.push((number, rank, objects));
        }
        (3, _) => {
            store.apply(&[Swap::Remove(ids.remove(at))]).await;
            model.remove(at);
        }
        (4, _) => {
            store.apply(&[Swap::Show { table: ids[at], rank }]).await;
            model[at].1 = rank;
        }
        _ => change(rng, store, ids[at], &mut model[at].2),
    }
}

#[tokio::test]
async fn every_snapshot_equals_a_naive_rendering_of_the_objects_at_one_instant() {
    for seed in 0..4 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let registry = Arc::new(Registry::default());
        let done = Arc::new(AtomicBool::new(false));
        let reader = std::thread::spawn({
            let (registry, done) = (registry.clone(), done.clone());
            move || {
                let runtime = tokio::runtime::Builder::new_current_thread()
                    .enable_time()
                    .build()
                    .unwrap();
                let mut seen = BTreeSet::new();
                while seen.is_empty() || !done.load(Ordering::SeqCst) {
                    runtime.block_on(registry.publish());
                    seen.insert(crc32fast::hash(
                        read(&registry.snapshot.load()).as_bytes(),
                    ));
                }
                seen
            }
        });
        let (mut ids, mut model, mut states) =
            (Vec::new(), Model::new(), BTreeSet::from([0]));
        for number in 0..70 {
            step(&mut rng, &mut *registry.write().await, &mut ids, &mut model).await;
            let expected = naive(&model);
            states.insert(crc32fast::hash(expected.as_bytes()));
            assert!(
                rng.bool() || published(&registry).await == expected,
                "seed {seed}, step {number}"
            );
            let series: usize = registry
                .read()
                .await
                .inventory()
                .tables
                .iter()
                .map(|table| table.series)
                .sum();
            assert_eq!(
                series,
                expected.lines().filter(|line| !line.starts_with('#')).count()
            );
        }
        done.store(true, Ordering::SeqCst);
        assert!(
            reader.join().unwrap().is_subset(&states),
            "seed {seed}: a reader saw a mixed state"
        );
    }
}

/// An object with one series in `own`.
fn single(name: &str, value: u32) -> Object {
    [vec![], vec![], vec![], vec![(format!(",name=\"{name}\""), value)]]
}

async fn put(registry: &Registry, table: TableId, name: &str, object: &Object) {
    registry.write().await.put(table, &Key::new("", name), row(object), Mark::default());
}

fn pieces(registry: &Registry) -> Vec<Arc<[u8]>> {
    registry
        .snapshot
        .load()
        .chapters
        .iter()
        .flat_map(|[text, _]| text.pieces.clone())
        .collect()
}

#[tokio::test]
async fn one_changed_series_recompresses_one_segment_however_many_tables_share_its_family()
 {
    let registry = Arc::new(Registry::default());
    let loose =
        |name: &str, value| [vec![], vec![], single(name, value)[3].clone(), vec![]];
    let mut tables = Vec::new();
    for number in 0..400 {
        tables.push(served(&registry, number).await);
        for name in (0..20).map(|n| format!("{number}-{n}")) {
            put(&registry, tables[number], &name, &loose(&name, 1)).await;
        }
    }
    let before = published(&registry).await;
    let old = pieces(&registry);
    put(&registry, tables[20], "20-5", &loose("20-5", 2)).await;
    assert_eq!(published(&registry).await, before.replace("\"20-5\"} 1", "\"20-5\"} 2"));
    assert!((5..30).contains(&old.len()), "{} segments", old.len());
    assert_eq!(
        pieces(&registry)
            .iter()
            .filter(|piece| !old.iter().any(|old| Arc::ptr_eq(old, piece)))
            .count(),
        1
    );
}

#[tokio::test]
async fn tables_that_tell_objects_apart_by_different_labels_can_repeat_each_other() {
    let registry = Arc::new(Registry::default());
    let mut other = Arc::into_inner(layout(1)).unwrap();
    other.families[0].identity = Some("id".into());
    let first = served(&registry, 0).await;
    let second = registry.write().await.create(Arc::new(other), None, Arc::new(()));
    registry.write().await.apply(&[Swap::Show { table: second, rank: 1 }]).await;
    let across = [single("a", 1)[3].clone(), vec![], vec![], vec![]];
    put(&registry, first, "a", &across).await;
    put(&registry, second, "b", &across).await;
    assert_eq!(published(&registry).await.matches("across{").count(), 1);
}

#[tokio::test]
async fn a_frozen_table_frees_its_rows_and_keeps_its_series_while_its_neighbours_change()
{
    let registry = Arc::new(Registry::default());
    registry.write().await.set_budget(Some(1 << 30));
    let mut model = Model::new();
    let mut tables = Vec::new();
    for (number, objects) in [(2, 1), (3, 60_000), (4, 1)] {
        let mut own = Arc::into_inner(layout(number)).unwrap();
        own.families[1].identity = Some("name".into());
        own.families[2].names_its_kind = true;
        let mut store = registry.write().await;
        let table = store.create(Arc::new(own), None, Arc::new(()));
        let names = (0..objects).map(|n| format!("{n:05}{}", "-".repeat(120)));
        let objects: Objects =
            names.map(|name| ((String::new(), name.clone()), single(&name, 1))).collect();
        for ((_, name), object) in &objects {
            store.put(table, &Key::new("", name), row(object), Mark::default());
        }
        store.apply(&[Swap::Show { table, rank: 0 }]).await;
        tables.push(table);
        model.push((number, 0, objects));
    }
    let used = async || registry.inventory().await.budget.unwrap().0;
    let before = used().await;
    registry.write().await.apply(&[Swap::Freeze(tables[1])]).await;
    assert!(published(&registry).await == naive(&model));
    assert!(used().await < before / 3 && registry.snapshot.load().chapters.len() > 2);

    for at in [0, 2] {
        registry.write().await.clear(tables[at], None);
        registry.publish().await;
        put(&registry, tables[at], "new", &single("new", 2)).await;
        model[at].2 = [((String::new(), "new".into()), single("new", 2))].into();
    }
    assert!(published(&registry).await == naive(&model));
    registry.write().await.apply(&[Swap::Remove(tables[1])]).await;
    model.remove(1);
    assert_eq!(published(&registry).await, naive(&model));
}

#[tokio::test(start_paused = true)]
async fn a_scrape_takes_the_latest_snapshot_when_a_writer_keeps_it_waiting() {
    let registry = Arc::new(Registry::default());
    let table = served(&registry, 0).await;
    put(&registry, table, "a", &single("a", 1)).await;
    let before = published(&registry).await;
    assert!(!registry.fresh().await.1);
    let _turn = registry.write().await;
    let (snapshot, late) = registry.fresh().await;
    assert_eq!((read(&snapshot), late), (before, true));
}
