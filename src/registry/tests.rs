use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::sync::atomic::AtomicBool;

use super::*;
use crate::series::{Family, Format, Key, Layout, Row, RowBuilder};

/// `own` tells objects and tables apart, `clash` repeats within a table, `across` between tables.
const FAMILIES: [&str; 3] = ["across", "clash", "own"];

fn layout(table: usize) -> Arc<Layout> {
    let family = |name: &str| Family {
        name: name.into(),
        help: "Help.".into(),
        constants: if name == "across" { String::new() } else { format!(",table=\"{table}\"") },
        identity: (name != "clash").then(|| "name".into()),
        mark: (name != "across").then(|| table.to_string()),
        reads: String::new(),
    };
    Arc::new(Layout { origin: Default::default(), families: FAMILIES.map(family).into() })
}

/// An object's labels and values, by family.
type Object = [Vec<(String, u32)>; 3];

fn object(rng: &mut fastrand::Rng, name: &str) -> Object {
    let width = if rng.u8(..40) == 0 { 20_000 } else { rng.usize(..200) };
    let pad: String = std::iter::repeat_with(|| rng.alphanumeric()).take(width).collect();
    [
        vec![(format!(",name=\"{name}\""), rng.u32(..3))],
        (0..rng.u8(..3)).map(|n| (format!(",a=\"{n}\",b=\"{}\"", rng.u8(..60)), rng.u32(..3))).collect(),
        (0..rng.u8(..4)).map(|n| (format!(",name=\"{name}\",n=\"{n}{pad}\""), rng.u32(..3))).collect(),
    ]
}

fn row(object: &Object) -> Row {
    let mut row = RowBuilder::default();
    for family in object {
        let lines: Vec<_> = family.iter().map(|(labels, value)| format!("{labels}}} {value}")).collect();
        row.push_family(lines.iter().map(|line| (line.as_str(), 12)));
    }
    row.finish()
}

type Model = [BTreeMap<(String, String), Object>; 2];

fn naive(model: &Model) -> String {
    let mut out = String::new();
    for (index, family) in FAMILIES.iter().enumerate() {
        let mut samples = Vec::new();
        for (table, objects) in model.iter().enumerate() {
            let constants = &layout(table).families[index].constants;
            for (key, object) in objects {
                let lines = object[index].iter().enumerate();
                samples.extend(
                    lines.map(|(n, (own, value))| (key, table, n, format!("{constants}{own}"), value)),
                );
            }
        }
        samples.sort();
        let mut seen = BTreeSet::new();
        samples.retain(|sample| seen.insert(sample.3.clone()));
        samples.sort_by_key(|sample| sample.1);
        if !samples.is_empty() {
            out += &format!("# HELP {family} Help.\n# TYPE {family} gauge\n");
        }
        out.extend(
            samples.iter().map(|(.., labels, value)| format!("{family}{{{}}} {value}\n", &labels[1..])),
        );
    }
    out
}

/// The snapshot's text, once the gzip body has proved to be one member that holds the same.
fn read(snapshot: &Snapshot) -> String {
    let [plain, gzip] = [Encoding::Identity, Encoding::Gzip].map(|encoding| {
        snapshot.body(Format::Text, encoding, None).map(Result::unwrap).collect::<Vec<_>>().concat()
    });
    let (mut text, mut rest) = (String::new(), gzip.as_slice());
    flate2::bufread::GzDecoder::new(&mut rest).read_to_string(&mut text).unwrap();
    assert!(rest.is_empty() && text.as_bytes() == plain);
    text
}

async fn served(registry: &Registry, table: usize, max_series: Option<usize>) -> TableId {
    let mut store = registry.write().await;
    let id = store.create(layout(table), max_series);
    store.show(id);
    id
}

async fn published(registry: &Arc<Registry>) -> String {
    registry.publish().await;
    read(&registry.snapshot.load())
}

fn change(
    rng: &mut fastrand::Rng,
    table: &mut table::Table,
    objects: &mut BTreeMap<(String, String), Object>,
) {
    let namespace = ["a", "a-b", "b"][rng.usize(..3)];
    let relist = rng.u8(..5) == 0;
    let pass = rng.u32(..);
    let mut seen = BTreeSet::new();
    for _ in 0..[1, 5, 150][rng.usize(..3)] {
        let name = format!("{namespace}-{}", rng.u8(..200));
        let (key, place) = (Key::new(namespace, &name), (namespace.to_string(), name.clone()));
        if rng.u8(..4) == 0 {
            assert_eq!(table.remove(&key), objects.remove(&place).is_some());
        } else {
            let object =
                objects.get(&place).filter(|_| rng.bool()).cloned().unwrap_or_else(|| object(rng, &name));
            assert_eq!(table.put(key, row(&object), pass).added, objects.insert(place, object).is_none());
            seen.insert(name);
        }
    }
    if relist {
        table.sweep(Some(namespace), Some(pass));
        objects.retain(|(ns, name), _| ns != namespace || seen.contains(name));
    }
}

#[tokio::test]
async fn every_snapshot_equals_a_naive_rendering_of_the_objects_at_one_instant() {
    for seed in 0..4 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let registry = Arc::new(Registry::default());
        let tables = [served(&registry, 0, None).await, served(&registry, 1, None).await];
        let done = Arc::new(AtomicBool::new(false));
        let readers = [(); 2].map(|()| {
            let (registry, done) = (registry.clone(), done.clone());
            std::thread::spawn(move || {
                let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
                let mut seen = BTreeSet::new();
                while seen.is_empty() || !done.load(Ordering::SeqCst) {
                    runtime.block_on(registry.publish());
                    seen.insert(crc32fast::hash(read(&registry.snapshot.load()).as_bytes()));
                }
                seen
            })
        });
        let (mut model, mut states) = (Model::default(), BTreeSet::from([0]));
        for step in 0..60 {
            let at = rng.usize(..2);
            change(&mut rng, registry.write().await.table(tables[at]).unwrap(), &mut model[at]);
            let expected = naive(&model);
            states.insert(crc32fast::hash(expected.as_bytes()));
            assert!(rng.bool() || published(&registry).await == expected, "seed {seed}, step {step}");
        }
        done.store(true, Ordering::SeqCst);
        for reader in readers {
            assert!(reader.join().unwrap().is_subset(&states), "seed {seed}: a reader saw a mixed state");
        }
    }
}

fn single(name: &str, value: u32) -> (Key, Row) {
    let line = vec![(format!(",name=\"{name}\""), value)];
    (Key::new("", name), row(&[line.clone(), vec![], line]))
}

async fn put(registry: &Registry, table: TableId, (key, row): (Key, Row)) -> Put {
    registry.write().await.table(table).unwrap().put(key, row, 0)
}

#[tokio::test]
async fn one_changed_series_recompresses_one_segment() {
    let registry = Arc::new(Registry::default());
    let table = served(&registry, 0, None).await;
    for n in 0..5000 {
        put(&registry, table, single(&format!("{n:04}"), 1)).await;
    }
    registry.publish().await;
    let before = registry.snapshot.load_full();
    let line = |value| vec![(",name=\"2500\"".to_string(), value)];
    put(&registry, table, (Key::new("", "2500"), row(&[line(1), vec![], line(2)]))).await;
    registry.publish().await;
    let pieces = |snapshot: &Snapshot| -> BTreeSet<_> {
        let runs = snapshot.families.iter().flat_map(|family| &family.runs);
        runs.flat_map(|run| &run.pieces).map(|piece| piece.as_ptr()).collect()
    };
    assert!(pieces(&before).len() > 10);
    assert_eq!(pieces(&registry.snapshot.load()).difference(&pieces(&before)).count(), 1);
}

#[tokio::test]
async fn a_row_past_the_series_limit_is_served_once_there_is_room() {
    let registry = Arc::new(Registry::default());
    let table = served(&registry, 0, Some(3)).await;
    assert!(!put(&registry, table, single("b", 1)).await.withheld);
    assert!(put(&registry, table, single("a", 1)).await.withheld);
    assert!(!published(&registry).await.contains("\"a\""));
    assert_eq!(registry.snapshot.load().tables[0].dropped_objects, 1);
    registry.write().await.table(table).unwrap().remove(&Key::new("", "b"));
    assert!(published(&registry).await.contains("own{table=\"0\",name=\"a\"} 1"));
    assert_eq!(registry.snapshot.load().tables[0].dropped_objects, 0);
}

#[tokio::test]
async fn tables_that_tell_objects_apart_by_different_labels_can_repeat_each_other() {
    let registry = Arc::new(Registry::default());
    let mut other = Arc::into_inner(layout(1)).unwrap();
    other.families[0].identity = Some("id".into());
    let first = served(&registry, 0, None).await;
    let second = registry.write().await.create(Arc::new(other), None);
    registry.write().await.show(second);
    put(&registry, first, single("a", 1)).await;
    put(&registry, second, (Key::new("", "b"), single("a", 2).1)).await;
    assert_eq!(published(&registry).await.matches("across{").count(), 1);
}

#[tokio::test]
async fn a_frozen_table_keeps_its_series_until_it_is_removed() {
    let registry = Arc::new(Registry::default());
    let (other, old) = (served(&registry, 0, None).await, served(&registry, 1, None).await);
    put(&registry, old, single("a", 1)).await;
    let before = published(&registry).await;
    registry.write().await.freeze(old);
    assert_eq!(published(&registry).await, before);
    put(&registry, other, single("a", 2)).await;
    let across = |text: String| text.lines().filter(|line| line.starts_with("across")).collect::<String>();
    assert_eq!(across(published(&registry).await), "across{name=\"a\"} 1");
    registry.write().await.remove(old);
    assert_eq!(across(published(&registry).await), "across{name=\"a\"} 2");
}

#[tokio::test(start_paused = true)]
async fn a_scrape_takes_the_latest_snapshot_when_a_writer_keeps_it_waiting() {
    let registry = Arc::new(Registry::default());
    let table = served(&registry, 0, None).await;
    put(&registry, table, single("a", 1)).await;
    let before = published(&registry).await;
    assert!(!registry.fresh().await.1);
    let _turn = registry.write().await;
    let (snapshot, late) = registry.fresh().await;
    assert_eq!((read(&snapshot), late), (before, true));
}
