//! What `LastSeen` counts, as scripts, and how long series last.

use super::last_seen::{Departure, LastSeen, Sighting, View};
use super::record::Happening;
use super::*;
use crate::health::Health;
use crate::health::Progress;
use crate::reflector::Via;

/// Plays steps such as `a event x 5 healthy at=20 -> unknown>healthy`: the watch, what it
/// tells, the UID, the version, the health, and after the arrow what must be counted.
/// Watches start at 1000, and objects are created then unless `made` says otherwise. The
/// watch `s` has a selector, and `j` other rules.
fn play(script: &str) {
    let mut last_seen = LastSeen::default();
    let mut lists = [0; 26];
    for line in script.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (step, expected) = line.split_once(" -> ").unwrap_or((line, ""));
        let words: Vec<&str> = step.split(' ').collect();
        let number = |key: &str| {
            words.iter().find_map(|word| word.strip_prefix(key)?.parse::<i32>().ok())
        };
        let time = |key: &str| number(key).map(|seconds| (1000 + seconds) as u32);
        let id = usize::from(words[0].as_bytes()[0] - b'a');
        lists[id] += u16::from(words[1] == "begin");
        let (is_selective, judge) = (words[0] == "s", u16::from(words[0] == "j"));
        let view = View {
            id: id as u32,
            namespace: None,
            is_selective,
            judge,
            since: 1000,
            list: lists[id],
        };
        let state = Progress {
            health: Health::ALL
                .into_iter()
                .find(|health| words.contains(&health.as_str())),
            generation: number("generation=").unwrap_or(1) as u32,
            is_observed: words.contains(&"observed"),
            created: time("made=").unwrap_or(1000),
            last_transition: time("own=").unwrap_or(0),
        };
        let (uid, now) =
            (words.get(2).copied().unwrap_or(""), f64::from(time("at=").unwrap_or(1000)));
        let version = words.get(3).and_then(|word| word.parse().ok()).unwrap_or(0);
        let sighting = Sighting { namespace: "n", uid, version, state };
        let deleted = |count: usize| vec![Happening::Deleted; count];
        let happenings = match words[1] {
            "first" => last_seen.see(&view, &sighting, Via::FirstList, now),
            "relist" => last_seen.see(&view, &sighting, Via::Relist, now),
            "event" => last_seen.see(&view, &sighting, Via::Event, now),
            "lose" => deleted(
                (last_seen.lose(&view, &sighting, now) == Departure::Deleted).into(),
            ),
            "confirm" => {
                deleted(last_seen.confirm_deletion("n", last_seen.id_of(uid)).into())
            }
            "end" => deleted(last_seen.sweep(&view, now).len()),
            other => {
                match other {
                    "stop" => last_seen.abandon(&view, now),
                    "tidy" => last_seen.forget_the_gone(now),
                    _ => assert_eq!(other, "begin"),
                }
                Vec::new()
            }
        };
        let in_words = |happening: &Happening| match happening {
            Happening::Changed { from, to } => {
                format!("{}>{}", from.as_str(), to.as_str())
            }
            other => format!("{other:?}"),
        };
        assert_eq!(
            happenings.iter().map(in_words).collect::<Vec<_>>().join(" "),
            expected,
            "{line}"
        );
    }
}

#[test]
fn a_first_list_seeds_and_events_count() {
    play(
        "a first x 1 degraded made=-9000
        a end
        a event x 2 degraded made=-9000
        a event x 3 healthy made=-9000 -> degraded>healthy
        a event y 4 unknown -> Created
        a lose y 5 unknown -> Deleted
        a event z 6 unknown made=-3
        a lose stranger 7 healthy",
    );
}

#[test]
fn a_relist_counts_the_difference_and_a_new_uid_is_a_new_object() {
    play(
        "a first x 1 healthy made=-9
        a first y 2 healthy made=-9
        a first z 3 healthy made=-9
        a begin
        a relist x 1 healthy made=-9
        a relist y 7 degraded made=-9 -> healthy>degraded
        a relist z-again 8 progressing made=5 -> Created
        a end -> Deleted
        a begin
        a relist x 1 healthy made=-9
        a relist y 7 degraded made=-9
        a relist z-again 8 progressing made=5
        a end",
    );
}

#[test]
fn what_two_watches_tell_counts_once_however_far_one_lags() {
    play(
        "a event x 1 progressing -> Created
        a event x 2 degraded -> progressing>degraded
        b event x 1 progressing
        a event x 3 progressing -> degraded>progressing
        b event x 2 degraded
        a lose x 4 progressing -> Deleted
        b event x 3 progressing
        b lose x 4 progressing
        a tidy at=400
        c event x 1 progressing at=400",
    );
}

#[test]
fn a_reload_counts_nothing_twice_and_no_change_of_rules() {
    play(
        "a first x 1 healthy
        a first moved 1 healthy
        a event x 2 degraded -> healthy>degraded
        a stop
        b first x 1 healthy
        b end
        b event x 2 degraded
        b stop
        c first x 3 suspended -> degraded>suspended
        c stop
        j first x 4 progressing
        j end
        j event x 5 degraded -> progressing>degraded",
    );
}

#[test]
fn a_restored_etcd_undoes_without_a_count() {
    play(
        "a first x 10 healthy
        a event x 20 degraded -> healthy>degraded
        a begin
        a relist x 10 healthy
        a end
        a event x 11 suspended -> healthy>suspended",
    );
}

#[test]
fn leaving_a_selection_or_a_where_is_no_deletion() {
    play(
        "s event x 1 unknown -> Created
        s lose x 2 unknown
        s event x 3 unknown
        s lose x 4 unknown
        s confirm x -> Deleted
        s confirm x
        s first y 5 healthy
        s begin
        s end
        a first z 6 healthy
        s first z 6 healthy
        a begin
        a end -> Deleted
        a first w 7 healthy
        a event w 8 left-out
        a lose w 9 left-out",
    );
}

#[test]
fn durations_use_the_objects_own_time_and_are_never_guessed() {
    play(
        "a event x 1 progressing own=1 -> Created
        a event x 2 healthy own=40 at=45 -> progressing>healthy BecameHealthy(40.0)
        a event x 3 degraded own=50 at=50 -> healthy>degraded
        a event x 4 healthy own=60 at=60 -> degraded>healthy
        a event y 5 progressing own=1 -> Created
        a event y 6 healthy own=1 at=30 -> progressing>healthy BecameHealthy(30.0)
        a relist z 7 healthy made=10 own=25 at=900 -> Created BecameHealthy(15.0)
        a relist w 8 healthy made=10 at=900 -> Created",
    );
    play(
        "a first x 1 healthy observed
        a event x 2 progressing generation=2 at=10 -> healthy>progressing
        a event x 3 progressing generation=3 at=20
        a event x 4 degraded generation=3 observed at=25 -> progressing>degraded
        a event x 5 healthy generation=3 observed at=32 -> degraded>healthy Reconciled(12.0)
        a event x 6 healthy generation=3 observed at=40
        a event x 7 healthy generation=4 at=50
        a relist x 8 healthy generation=4 observed own=57 at=200 -> Reconciled(7.0)
        a relist x 9 healthy generation=5 at=300
        a event x 10 healthy generation=5 observed at=310",
    );
}

#[tokio::test]
async fn an_objects_series_ends_with_it_or_after_hours_of_quiet_and_a_namespaces_when_it_is_empty()
 {
    let registry = Registry::default();
    let mut counts = Counts::new(|_| true);
    let table = registry.write().await.create(
        counts.layout(&Gvk::new("g", "v1", "K")).into(),
        None,
        Arc::new(()),
    );
    registry.write().await.apply(&[Swap::Show { table, rank: 0 }]).await;
    let series = async |counts: &mut Counts| {
        counts.write(&mut *registry.write().await, table);
        registry.inventory().await.tables[0].series
    };
    let change = Happening::Changed { from: Health::Healthy, to: Health::Degraded };
    for (name, id, now) in [("a", 1, 0.0), ("b", 2, 0.0), ("c", 3, 9000.0)] {
        counts.add(("n", name, id), change, now);
    }
    assert_eq!(series(&mut counts).await, 4);
    counts.add(("n", "", 1), Happening::Deleted, 0.0);
    assert_eq!(series(&mut counts).await, 4);
    for (now, has_objects, left) in
        [(11_000.0, true, 3), (30_000.0, true, 2), (30_000.0, false, 0)]
    {
        counts.forget_the_quiet(now, |_| has_objects);
        assert_eq!(series(&mut counts).await, left);
    }
}

/// By version: the time, the object, its creation, and its health unless it is deleted.
type Event = (u32, usize, u32, Option<Health>);

/// The last version of each object that exists at a version.
fn state_at(log: &[Event], version: usize) -> Vec<usize> {
    let last = BTreeMap::from_iter((1..=version).map(|at| (log[at].1, at)));
    last.into_values().filter(|at| log[*at].3.is_some()).collect()
}

fn view(id: u32, since: u32) -> View {
    View { id, namespace: None, is_selective: false, judge: 0, since, list: 0 }
}

/// Two watches lag by any time, list again, and are replaced, while objects come, change and
/// go. Each change of an object is to the other of two healths.
#[test]
fn after_any_history_no_counter_exceeds_what_happened() {
    let mut reached = [0; 3];
    for seed in 0..400 {
        let (mut rng, mut last_seen, mut now) =
            (fastrand::Rng::with_seed(seed), LastSeen::default(), 1000);
        let mut log: Vec<Event> = vec![(0, 0, 0, None)];
        let (mut happened, mut counted) = ([[0; 3]; 60], [[0; 3]; 60]);
        let mut watches = [(view(0, now), 0), (view(1, now), 0)];
        for step in 2..60 {
            now += [0, 1, 1, 2, 200][rng.usize(..5)];
            let (watch, version) = &mut watches[rng.usize(..2)];
            let (mut told, mut via) = (Vec::new(), Via::Event);
            match rng.u8(..12) {
                0..5 => {
                    let (object, created, health, what) = match rng
                        .choice(state_at(&log, log.len() - 1))
                        .filter(|_| rng.u8(..5) > 0)
                    {
                        None => (step, now, Some(Health::Healthy), 0),
                        Some(at) if rng.u8(..5) == 0 => (log[at].1, log[at].2, None, 2),
                        Some(at) => (
                            log[at].1,
                            log[at].2,
                            [Health::Healthy, Health::Degraded]
                                .into_iter()
                                .find(|it| Some(*it) != log[at].3),
                            1,
                        ),
                    };
                    log.push((now, object, created, health));
                    happened[object][what] += 1;
                }
                5..8 => told.extend((*version + 1..log.len()).take(rng.usize(1..9))),
                8 => last_seen.forget_the_gone(now.into()),
                9 => {
                    last_seen.abandon(watch, now.into());
                    (*watch, *version, via) =
                        (view(step as u32, now), log.len() - 1, Via::FirstList);
                }
                // From a cache that is no older than the watch, nor than some minutes.
                _ => {
                    let oldest =
                        log.iter().rposition(|event| event.0 + 250 < now).unwrap_or(0);
                    (*version, via) =
                        (rng.usize(oldest.max(*version)..log.len()), Via::Relist);
                }
            }
            if via != Via::Event {
                (watch.list, told) = (watch.list + 1, state_at(&log, *version));
            }
            for at in told {
                let ((_, object, created, health), uid) =
                    (log[at], log[at].1.to_string());
                let state = Progress {
                    health: health.or(Some(Health::Healthy)),
                    generation: 1,
                    is_observed: false,
                    created,
                    last_transition: 0,
                };
                let sighting =
                    Sighting { namespace: "n", uid: &uid, version: at as u64, state };
                *version = at.max(*version);
                if health.is_none() {
                    counted[object][2] += usize::from(
                        last_seen.lose(watch, &sighting, now.into())
                            == Departure::Deleted,
                    );
                    continue;
                }
                for happening in last_seen.see(watch, &sighting, via, now.into()) {
                    counted[object][0] += usize::from(happening == Happening::Created);
                    counted[object][1] +=
                        usize::from(matches!(happening, Happening::Changed { .. }));
                }
            }
            for (_, id) in if via == Via::Event {
                vec![]
            } else {
                last_seen.sweep(watch, now.into())
            } {
                counted[(0..60)
                    .find(|it| last_seen.id_of(&it.to_string()) == id)
                    .unwrap()][2] += 1;
            }
            let mut all = counted.iter().flatten().zip(happened.iter().flatten());
            assert!(
                all.all(|(counted, happened)| counted <= happened),
                "seed {seed}, step {step}: {log:?}"
            );
        }
        (0..3).for_each(|what| {
            reached[what] += counted.iter().map(|it| it[what]).sum::<usize>()
        });
    }
    assert!(reached.iter().all(|count| *count > 300), "{reached:?}");
}
