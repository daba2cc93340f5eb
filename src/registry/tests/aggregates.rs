//! Tallies against a fresh computation.

use super::*;
use crate::series::{Aggregate, Op, text};

/// Each is a whole multiple of 2^-20, so that an `i128` adds them exactly. A float does
/// not.
const FINITE: [f64; 8] = [0.0, 1.0, -1.0, 0.25, 1.0 / 1_048_576.0, 1e16, -1e16, 3e25];
const OTHERS: [f64; 3] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
const NAMESPACES: [&str; 2] = ["a", "b"];

/// A family for each op, and all tables are of one kind. Table 2 has other metrics of the
/// same names.
fn tallied(table: usize) -> Arc<Layout> {
    let aggregate = |op: Op| Aggregate {
        family: FamilyPart {
            name: op.as_str().into(),
            constants: "".into(),
            ..layout(0).families[3].clone()
        },
        op,
        metric: u64::from(table == 2),
        zero: (op == Op::Count).then(|| "".into()),
    };
    let aggregates = Op::ALL.map(aggregate).into();
    Arc::new(Layout {
        families: Vec::new(),
        aggregates,
        ..Arc::into_inner(layout(0)).unwrap()
    })
}

/// Each share's own team, if it has one, and its value.
type Shares = Vec<(Option<u8>, f64)>;

fn labels(team: Option<u8>) -> String {
    team.map(|team| format!(",team=\"{team}\"")).unwrap_or_default() + ",zone=\"z\""
}

fn row_of(shares: &Shares) -> Row {
    let mut row = RowBuilder::default();
    for op in Op::ALL {
        let line = |(team, value): &(Option<u8>, f64)| {
            let mut line = labels(*team) + "} ";
            text::write_value(&mut line, if op == Op::Count { 1.0 } else { *value });
            line
        };
        let mut lines: Vec<String> = shares.iter().map(line).collect();
        lines.sort();
        row.push_shares(lines.iter().map(String::as_str));
    }
    row.finish()
}

fn afresh(op: Op, values: &[f64]) -> f64 {
    let all = values.iter().copied();
    match op {
        Op::Count => values.len() as f64,
        Op::Min => all.fold(f64::NAN, f64::min),
        Op::Max => all.fold(f64::NAN, f64::max),
        Op::Sum if values.iter().any(|value| !value.is_finite()) => {
            all.filter(|it| !it.is_finite()).sum()
        }
        Op::Sum => {
            all.map(|value| (value * 1_048_576.0) as i128).sum::<i128>() as f64
                / 1_048_576.0
        }
    }
}

struct Modelled {
    id: TableId,
    number: usize,
    listed: BTreeSet<&'static str>,
    objects: BTreeMap<Key, Shares>,
}

fn expected(tables: &[Modelled], teams: &BTreeMap<String, u8>) -> BTreeSet<String> {
    let mut counted = BTreeSet::new();
    let mut groups: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    for table in tables {
        for (key, shares) in table.objects.iter().filter(|(_, shares)| !shares.is_empty())
        {
            for (team, value) in
                shares.iter().filter(|_| !counted.contains(&(table.number == 2, key)))
            {
                groups
                    .entry(labels(team.or(teams.get(key.namespace()).copied())))
                    .or_default()
                    .push(*value);
            }
            counted.insert((table.number == 2, key));
        }
    }
    let mut lines = BTreeSet::new();
    for (op, (labels, values)) in
        Op::ALL.into_iter().flat_map(|op| groups.iter().map(move |group| (op, group)))
    {
        let mut line = format!("{}{{{}}} ", op.as_str(), &labels[1..]);
        text::write_value(&mut line, afresh(op, values));
        lines.insert(line);
    }
    lines.extend(
        tables.iter().any(|table| !table.listed.is_empty()).then(|| "count{} 0".into()),
    );
    lines
}

/// Some events, a relist, a first list or a loss of all objects, in one namespace.
fn change_objects(rng: &mut fastrand::Rng, store: &mut Store, table: &mut Modelled) {
    let namespace = NAMESPACES[rng.usize(..2)];
    let (lists, staged) =
        [(false, false), (false, false), (true, false), (true, true), (false, true)]
            [rng.usize(..5)];
    let mark = Mark { list: rng.u16(1..), staged, ..Mark::default() };
    if staged {
        store.clear(table.id, Some(namespace));
        table.listed.remove(namespace);
    }
    if staged || lists {
        table.objects.retain(|key, _| key.namespace() != namespace);
    }
    for _ in 0..if staged && !lists { 0 } else { rng.usize(..8) } {
        let key = Key::new(namespace, &rng.u8(..6).to_string());
        if rng.u8(..4) == 0 {
            store.remove(table.id, &key);
            table.objects.remove(&key);
            continue;
        }
        let share = |_| {
            let value = if rng.u8(..25) == 0 {
                OTHERS[rng.usize(..3)]
            } else {
                FINITE[rng.usize(..8)]
            };
            (rng.bool().then(|| rng.u8(..3)), value)
        };
        let shares: Shares = (0..usize::from(mark.list % 4)).map(share).collect();
        store.put(table.id, &key, row_of(&shares), mark);
        table.objects.insert(key, shares);
    }
    if lists {
        store.end_list(table.id, Some(namespace), mark.list);
        table.listed.insert(namespace);
    }
}

#[tokio::test]
async fn after_any_history_every_group_equals_a_fresh_computation() {
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let registry = Arc::new(Registry::default());
        let (mut tables, mut teams) = (Vec::<Modelled>::new(), BTreeMap::new());
        for step in 0..150 {
            let mut store = registry.write().await;
            let at = rng.usize(..tables.len().max(1));
            match rng.u8(..12) {
                choice if tables.is_empty() || choice < 2 && tables.len() < 4 => {
                    let number = rng.usize(..3);
                    let id = store.create(tallied(number), None, Arc::new(()));
                    let mut table = Modelled {
                        id,
                        number,
                        listed: BTreeSet::new(),
                        objects: BTreeMap::new(),
                    };
                    change_objects(&mut rng, &mut store, &mut table);
                    store.apply(&[Swap::Show { table: id, rank: 0 }]).await;
                    tables.push(table);
                }
                2 => store.apply(&[Swap::Remove(tables.remove(at).id)]).await,
                3 => {
                    let (namespace, team) =
                        (NAMESPACES[rng.usize(..2)].to_string(), rng.u8(..4));
                    teams.insert(namespace.clone(), team);
                    store.inherit(
                        [(namespace, vec![("team".into(), team.to_string())])].into(),
                    );
                }
                _ => change_objects(&mut rng, &mut store, &mut tables[at]),
            }
            drop(store);
            let text = published(&registry).await;
            let mut served: Vec<&str> =
                text.lines().filter(|line| !line.starts_with('#')).collect();
            served.sort();
            assert_eq!(
                served,
                Vec::from_iter(&expected(&tables, &teams)),
                "seed {seed}, step {step}"
            );
            let series: usize =
                registry.inventory().await.tables.iter().map(|table| table.series).sum();
            assert_eq!(series, served.len());
        }
    }
}

#[tokio::test]
async fn a_sum_comes_back_from_beyond_the_largest_float() {
    let registry = Arc::new(Registry::default());
    let table = registry.write().await.create(tallied(0), None, Arc::new(()));
    registry.write().await.apply(&[Swap::Show { table, rank: 0 }]).await;
    for (name, value, sum) in [
        ("a", 5e-324, "5e-324"),
        ("b", 1.5e308, "1.5e+308"),
        ("c", 1.5e308, "+Inf"),
        ("b", 0.0, "1.5e+308"),
        ("c", 0.0, "5e-324"),
    ] {
        registry.write().await.put(
            table,
            &Key::new("", name),
            row_of(&vec![(None, value)]),
            Mark::default(),
        );
        assert!(
            published(&registry).await.ends_with(&format!("sum{{zone=\"z\"}} {sum}\n")),
            "{name} {value}"
        );
    }
}

#[tokio::test]
async fn the_limit_on_series_counts_groups_and_not_shares() {
    let mut store = Store::default();
    let table = store.create(tallied(0), Some(2 * Op::ALL.len()), Arc::new(()));
    store.apply(&[Swap::Show { table, rank: 0 }]).await;
    // The last object leaves a group of its own for a new one, which takes no more room.
    for (name, team, dropped) in
        [("a", 0, 0), ("b", 0, 0), ("c", 1, 0), ("d", 2, 1), ("d", 0, 0), ("c", 2, 0)]
    {
        store.put(
            table,
            &Key::new("", name),
            row_of(&vec![(Some(team), 1.0); 100]),
            Mark::default(),
        );
        assert_eq!(store.inventory().tables[0].dropped_objects, dropped, "{name} {team}");
    }
}

#[tokio::test]
async fn a_frozen_table_keeps_its_shares_until_its_successor_takes_them_over() {
    let registry = Arc::new(Registry::default());
    let mut store = registry.write().await;
    let [old, new] = [(); 2].map(|()| {
        let with_series = Layout {
            families: vec![layout(0).families[3].clone()],
            ..Arc::into_inner(tallied(0)).unwrap()
        };
        store.create(with_series.into(), None, Arc::new(()))
    });
    let other = store.create(tallied(2), None, Arc::new(()));
    for (table, objects) in [(old, 3000), (new, 2)] {
        for name in (0..objects).map(|number| number.to_string()) {
            let mut row = RowBuilder::default();
            row.push_family([(&*format!(",name=\"{name:>200}\"}} 1"), 0)].into_iter());
            row.push_shares([",zone=\"z\"} 1"].into_iter());
            store.put(table, &Key::new("", &name), row.finish(), Mark::default());
        }
    }
    store
        .apply(&[
            Swap::Show { table: old, rank: 0 },
            Swap::Show { table: other, rank: 0 },
            Swap::Freeze(old),
        ])
        .await;
    drop(store);
    assert!(published(&registry).await.contains("count{zone=\"z\"} 3000\n"));
    registry
        .write()
        .await
        .apply(&[Swap::Remove(old), Swap::Show { table: new, rank: 0 }])
        .await;
    assert!(published(&registry).await.contains("count{zone=\"z\"} 2\n"));
}
