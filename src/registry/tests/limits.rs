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
    registry.write().await.set_room(1 << 30);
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
    registry.write().await.set_room(ROOM);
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
