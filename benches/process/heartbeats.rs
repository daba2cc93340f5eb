//! What an event costs that changes nothing that is served, on a mock API server.

use std::thread::sleep;
use std::time::Duration;

use crate::kinds::{STAR, start};
use crate::mock::Mock;
use crate::objects::Objects;
use crate::subject::Subject;
use crate::{client, median, scale, table};

const OBJECTS: usize = 10_000;

pub fn run() {
    println!(
        "\n## An event for each of 10,000 objects and a scrape, on a mock API server"
    );
    table("Metrics | A change, µs | A heartbeat, µs | Only parsing it, µs");
    // Without problems, an object of another shard is parsed and then dropped.
    let elsewhere = [
        "--total-shards=100000",
        "--shard=1",
        "--metric-denylist=kube_customresource_problem",
    ];
    for (name, config) in
        [("The reference config", &*scale::mock_config()), ("Standard", STAR)]
    {
        let [change, heartbeat, parsing] = [
            (Objects::databases(), &[][..], true),
            (Objects::beating(), &[], false),
            (Objects::beating(), &elsewhere, false),
        ]
        .map(|(objects, flags, is_served)| {
            let mock = Mock::of(objects, 1, OBJECTS);
            let (subject, _) = start(&mock, config, flags, 1);
            let before = client::body(&subject.address, true).unwrap();
            let cost = event_cost(&mock, &subject);
            assert_eq!(
                client::body(&subject.address, true).unwrap() != before,
                is_served
            );
            cost
        });
        println!("| {name} | {change:.1} | {heartbeat:.1} | {parsing:.1} |");
    }
}

fn event_cost(mock: &Mock, subject: &Subject) -> f64 {
    let mut rounds = 0;
    median(7, || {
        let before = subject.cpu();
        rounds += 1;
        (0..OBJECTS).for_each(|number| mock.change(0, number, 1 + rounds));
        while subject.own("cr_state_metrics_events_total") < (rounds * OBJECTS) as f64 {
            sleep(Duration::from_millis(200));
        }
        client::time(&subject.address, true);
        (subject.cpu() - before) * 1e3 / OBJECTS as f64
    })
}
