use super::*;

/// One thing that happens to a watch, as `what [reason] [seconds]`, and what must be
/// decided, as `[state] milliseconds next`. `live` decides nothing.
type Row = (&'static str, &'static str);

fn play(strategy: Strategy, only_matched: bool, rows: &[Row]) {
    let mut recovery = Recovery::new(strategy, Duration::from_secs(90));
    let mut now = Instant::now();
    for (number, (event, expected)) in rows.iter().enumerate() {
        let words: Vec<&str> = event.split(' ').collect();
        let reason =
            Reason::ALL.into_iter().find(|reason| words.contains(&reason.as_str()));
        let lasted = Duration::from_secs(words.last().unwrap().parse().unwrap_or(0));
        let failed =
            |attempt| Outcome::Failed { attempt, reason: reason.unwrap(), lasted };
        let outcome = match words[0] {
            "live" => {
                recovery.went_live();
                continue;
            }
            "list" => failed(recovery.list()),
            "open" => failed(Attempt::Open),
            "resume" => failed(Attempt::Resume),
            "end" => Outcome::Ended { reason, lasted, unbroken: true },
            "end-after-gap" => Outcome::Ended { reason, lasted, unbroken: false },
            _ => Outcome::WantsList,
        };
        now += lasted;
        let Decision { fault, wait, next } = recovery.after(
            outcome,
            Circumstances {
                now,
                has_predecessor: false,
                only_matched,
                is_busy: words.contains(&"busy"),
            },
        );
        now += wait;
        let decided =
            format!("{} {} {next:?}", fault.map_or("", State::as_str), wait.as_millis());
        assert_eq!(decided.trim(), *expected, "row {number}: {event}");
    }
}

const LIVE: Row = ("live", "");

#[test]
fn a_watch_is_resumed_only_while_etcd_cannot_have_been_restored() {
    play(
        Strategy::Cache,
        false,
        &[
            LIVE,
            ("end 60", "0 Resume"),
            ("end connection 30", "250 Resume"),
            ("end-after-gap 60", "250 List(Cache)"),
            ("end-after-gap connection 60", "250 List(Cache)"),
            ("end expired 60", "250 List(Cache)"),
            ("end timeout 90", "stale 250 List(Cache)"),
            LIVE,
            ("end 60", "0 Resume"),
            ("resume connection", "stale 250 List(Cache)"),
            ("wants-list", "0 List(Cache)"),
        ],
    );
}

#[test]
fn a_watch_that_keeps_failing_soon_after_it_opens_backs_off() {
    let mut rows = Vec::new();
    for wait in [
        "stale 250",
        "stale 500",
        "stale 1000",
        "stale 2000",
        "stale 4000",
        "stale 8000",
        "stale 16000",
        "stale 30000",
    ] {
        rows.extend([LIVE, ("end server_error 2", format!("{wait} List(Cache)").leak())]);
    }
    rows.extend([LIVE, ("end server_error 10", "stale 250 List(Cache)")]);
    play(Strategy::Cache, false, &rows);
    play(
        Strategy::Cache,
        false,
        &[
            LIVE,
            ("end", "250 Resume"),
            ("end", "500 Resume"),
            ("end connection", "1000 Resume"),
            ("end", "stale 250 List(Cache)"),
        ],
    );
}

#[test]
fn a_refusal_drops_series_only_once_it_has_lasted() {
    play(Strategy::Cache, false, &[("list forbidden", "forbidden 250 List(Cache)")]);
    play(Strategy::Cache, true, &[("list forbidden", "forbidden 80000 List(Cache)")]);
    play(
        Strategy::Cache,
        true,
        &[
            LIVE,
            ("resume forbidden", "stale 250 List(Cache)"),
            ("list forbidden 1", "stale 500 List(Cache)"),
            ("list forbidden 1", "forbidden 80000 List(Cache)"),
        ],
    );
    play(
        Strategy::Cache,
        false,
        &[
            LIVE,
            ("resume connection", "stale 250 List(Cache)"),
            ("list not_found", "stale 500 List(Cache)"),
            ("list not_found 10", "stale 1000 List(Cache)"),
            ("list not_found 5", "absent 2000 List(Cache)"),
        ],
    );
}

#[test]
fn a_throttled_watch_is_opened_again_before_it_lists_again() {
    play(
        Strategy::Cache,
        false,
        &[
            ("open throttled", "250 Open"),
            ("open throttled", "500 Open"),
            LIVE,
            ("resume throttled", "stale 1000 Resume"),
            ("resume throttled", "stale 2000 Resume"),
            ("resume throttled", "stale 4000 Resume"),
            ("resume throttled", "stale 6000 Resume"),
            ("resume throttled", "stale 6000 List(Cache)"),
        ],
    );
}

#[test]
fn a_busy_server_is_never_answered_with_a_list() {
    let mut rows = vec![LIVE, ("end throttled busy 60", "250 Resume")];
    let waits = [
        "stale 500 Resume",
        "stale 1000 Resume",
        "stale 2000 Resume",
        "stale 4000 Resume",
        "stale 8000 Resume",
    ];
    rows.extend(
        waits
            .into_iter()
            .chain(["stale 15000 Resume"; 20])
            .map(|it| ("resume throttled busy", it)),
    );
    rows.push(("open throttled busy", "stale 15000 Open"));
    play(Strategy::Cache, false, &rows);
}

#[test]
fn another_way_of_listing_lasts_only_until_the_watch_is_live() {
    play(
        Strategy::Stream,
        false,
        &[
            ("list bad_request", "0 List(Cache)"),
            ("list timeout 90", "listing 250 List(Pages)"),
            ("list connection", "listing 500 List(Pages)"),
            LIVE,
            ("end expired 60", "250 List(Stream)"),
        ],
    );
}
