//! `--max-series` and the memory budget.

use super::*;

/// Records what it is told.
#[derive(Default)]
struct Told(std::sync::Mutex<Vec<String>>);

impl Owner for Told {
    fn left_out(&self, key: &Key, limit: Limit) {
        self.0.lock().unwrap().push(format!("{key} {limit:?}"));
    }

    fn has_room_again(&self) {
        self.0.lock().unwrap().push("room".into());
    }
}

impl Told {
    async fn after_review(&self, registry: &Registry) -> Vec<String> {
        registry.write().await.review_limits();
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

/// An object with a label of 40 KB that does not compress, in two series.
fn heavy(name: &str) -> Object {
    let mut rng = fastrand::Rng::with_seed(1);
    let label: String =
        std::iter::repeat_with(|| rng.alphanumeric()).take(40_000).collect();
    [
        vec![],
        vec![],
        vec![],
        (0..2)
            .map(|n| (format!(",name=\"{name}\",l=\"{label}\",n=\"{n}\""), 1))
            .collect(),
    ]
}

#[tokio::test]
async fn a_row_past_the_series_limit_keeps_only_its_key_and_is_asked_for_once_there_is_room()
 {
    let (registry, told) = (Arc::new(Registry::default()), Arc::new(Told::default()));
    registry.write().await.set_budget(Some(1 << 30));
    let table = served_with(&registry, 0, Some(2), told.clone()).await;
    put(&registry, table, "b", &single("b", 1)).await;
    put(&registry, table, "a", &heavy("a")).await;
    put(&registry, table, "a", &heavy("a")).await;
    assert_eq!(told.after_review(&registry).await, ["a Series"]);
    let inventory = registry.inventory().await;
    assert_eq!(
        (inventory.tables[0].objects, inventory.tables[0].dropped_objects),
        (2, 1)
    );
    assert!(
        inventory.budget.unwrap().0 < 1000
            && !published(&registry).await.contains("\"a\"")
    );

    registry.write().await.remove(table, &Key::new("", "b"));
    assert_eq!(told.after_review(&registry).await, ["room"]);
    put(&registry, table, "a", &heavy("a")).await;
    assert_eq!(published(&registry).await.matches("name=\"a\"").count(), 2);
    assert_eq!(
        (
            told.after_review(&registry).await.len(),
            registry.inventory().await.tables[0].dropped_objects
        ),
        (0, 0)
    );
}

#[tokio::test]
async fn at_the_budget_the_largest_kind_gives_way_and_a_small_one_stays_whole() {
    const ROOM: usize = 1 << 20;
    let (registry, told) = (Arc::new(Registry::default()), Arc::new(Told::default()));
    registry.write().await.set_budget(Some(8 * ROOM));
    let (large, small) =
        (served_with(&registry, 2, None, told.clone()).await, served(&registry, 3).await);
    for name in (0..20).map(|n| format!("heavy-{n}")) {
        put(&registry, large, &name, &heavy(&name)).await;
    }
    let refused = told.after_review(&registry).await.len();
    for name in (0..2000).map(|n| format!("light-{n}")) {
        put(&registry, small, &name, &single(&name, 1)).await;
    }
    put(&registry, large, "light", &single("light", 1)).await;
    let text = published(&registry).await;
    let evicted = told.after_review(&registry).await;
    assert!(
        refused > 0
            && !evicted.is_empty()
            && evicted.iter().all(|told| told.ends_with("Memory")),
        "{evicted:?}"
    );
    assert_eq!(text.matches("\"light").count(), 2001);
    assert_eq!(text.matches("\"heavy").count(), 2 * (20 - refused - evicted.len()));
    assert!(pieces(&registry).iter().map(|piece| piece.len()).sum::<usize>() < ROOM);

    registry.write().await.clear(small, None);
    assert_eq!(told.after_review(&registry).await, ["room"]);
}

/// A table whose objects have a series of detail, a verdict and a share in the count.
async fn judged(registry: &Registry, kind: &str) -> TableId {
    let part = |name: &str| FamilyPart {
        name: name.into(),
        constants: format!(",kind=\"{kind}\"").into(),
        identity: Some("name".into()),
        names_its_kind: true,
        ..layout(0).families[0].clone()
    };
    let count = crate::series::Aggregate {
        family: part("count"),
        op: crate::series::Op::Count,
        metric: 0,
        zero: None,
    };
    let (families, origin) =
        (vec![part("detail"), part("health")], Gvk::new("g", "v1", kind));
    let layout = Layout {
        origin,
        families,
        aggregates: vec![count],
        holds: crate::series::Holds::Objects,
        team: None,
    };
    let mut store = registry.write().await;
    let table = store.create(layout.into(), None, Arc::new(()));
    store.set_essentials(
        table,
        Essentials { verdicts: Some(1), count: Some(0), overlaps: false },
    );
    store.apply(&[Swap::Show { table, rank: 0 }]).await;
    table
}

async fn put_judged(
    registry: &Registry,
    table: TableId,
    name: usize,
    in_trouble: bool,
    list: u16,
) {
    let (key, name) =
        (Key::new(["a", "b"][name % 2], &name.to_string()), format!(",name=\"{name}\""));
    let health = format!(",health=\"{}\"}} 1", if in_trouble { "bad" } else { "good" });
    let mut row = RowBuilder::default();
    row.push_family(
        [(&*format!("{name},text=\"{}\"}} 1", "x".repeat(200)), name.len())].into_iter(),
    );
    row.push_family([(&*format!("{name}{health}"), name.len())].into_iter());
    row.push_shares([&*health].into_iter());
    registry.write().await.put(
        table,
        &key,
        row.finish(),
        Mark { in_trouble, list, ..Mark::default() },
    );
}

#[tokio::test]
async fn the_budget_gives_way_in_steps_that_keep_the_counts_and_steps_up_when_there_is_room()
 {
    let registry = Arc::new(Registry::default());
    registry.write().await.set_budget(Some(8 << 20));
    let (large, small) = (judged(&registry, "L").await, judged(&registry, "S").await);
    // The series of detail and of health, the counts, and what is said to be lost.
    let served = async || {
        let text = published(&registry).await;
        assert_eq!(
            text.matches("detail{kind=\"S\"").count(),
            5,
            "the small kind is whole"
        );
        let lines =
            |start: &str| text.lines().filter(|line| line.starts_with(start)).count();
        let counts =
            text.lines().filter_map(|line| line.strip_prefix("count{kind=\"L\",health="));
        let lost = registry.snapshot.load().shortfall.lost.clone().into_iter();
        let lost = Vec::from_iter(
            lost.map(|((_, lost), objects)| format!("{} {objects}", lost.names().0)),
        );
        format!(
            "{} {} {} {lost:?}",
            lines("detail{kind=\"L\""),
            lines("health{kind=\"L\""),
            Vec::from_iter(counts).join(" ")
        )
    };
    let fill = async |objects: usize, broken: usize, list: u16| {
        for name in 0..objects {
            put_judged(&registry, large, name, name < broken, list).await;
        }
        registry.write().await.end_list(large, None, list);
    };
    for name in 0..5 {
        put_judged(&registry, small, name, false, 0).await;
    }
    fill(5000, 10, 1).await;
    assert_eq!(served().await, r#"10 10 "bad"} 10 "good"} 4990 ["healthy_detail 4990"]"#);
    fill(5000, 2500, 2).await;
    assert_eq!(
        served().await,
        r#"0 2500 "bad"} 2500 "good"} 2500 ["healthy_detail 2500", "trouble_detail 2500"]"#
    );
    fill(5000, 5000, 3).await;
    assert!(
        served().await.contains(r#" "bad"} 5000 ["trouble_detail "#),
        "{}",
        served().await
    );

    fill(4000, 10, 4).await;
    for _ in 0..3 {
        registry.write().await.review_limits();
        fill(4000, 10, 4).await;
    }
    assert_eq!(
        registry.read().await.step(large),
        (1, false),
        "it steps up as far as fits, and stays"
    );
    assert_eq!(served().await, r#"10 10 "bad"} 10 "good"} 3990 ["healthy_detail 3990"]"#);
    assert_eq!(registry.inventory().await.tables[0].objects, 4000);

    let needed = registry.snapshot.load().shortfall.needed;
    registry.write().await.set_budget(Some(needed));
    registry.write().await.review_limits();
    fill(4000, 10, 5).await;
    assert_eq!(served().await, r#"4000 4000 "bad"} 10 "good"} 3990 []"#);
}
