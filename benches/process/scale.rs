//! How the cost follows the number of objects, up to a million, on a mock API server that
//! keeps up.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::headline::FIGURES;
use crate::kinds::{STAR, start};
use crate::mock::Mock;
use crate::objects::Objects;
use crate::subject::Subject;
use crate::{client, median, quantile, table, workload};

/// Changes objects all over a mock, each to a generation of its own.
struct Changer<'m> {
    mock: &'m Mock,
    rng: fastrand::Rng,
    generation: usize,
}

impl<'m> Changer<'m> {
    fn new(mock: &'m Mock) -> Self {
        Self { mock, rng: fastrand::Rng::with_seed(1), generation: 1_000_000 }
    }

    fn change(&mut self, objects: usize) {
        let (kinds, of_each) = self.mock.size();
        for _ in 0..objects {
            self.generation += 1;
            self.mock.change(
                self.rng.usize(..kinds),
                self.rng.usize(..of_each),
                self.generation,
            );
        }
    }

    /// The CPU that some changes and a gzip scrape take, and the time of that scrape.
    fn cycle(&mut self, subject: &Subject, objects: usize) -> [f64; 2] {
        let before = subject.cpu();
        self.change(objects);
        sleep(Duration::from_millis(300));
        let time = client::time(&subject.address, true);
        [subject.cpu() - before, time]
    }

    fn assert_last_is_served(&self, subject: &Subject) {
        let ending = format!("}} {}\n", self.generation);
        let body = client::body(&subject.address, true).unwrap();
        assert_eq!(
            client::count_lines(&body, |line| line.ends_with(&ending)),
            1,
            "a scrape lacks a change"
        );
    }
}

fn medians<const N: usize>(times: usize, measure: impl FnMut() -> [f64; N]) -> [f64; N] {
    let rounds: Vec<[f64; N]> = std::iter::repeat_with(measure).take(times).collect();
    std::array::from_fn(|at| {
        quantile(rounds.iter().map(|round| round[at]).collect(), 0.5)
    })
}

pub fn growth() {
    let [few, many] = [10_000, 100_000].map(growth_figures);
    println!("\n## From 10,000 to 100,000 objects, on a mock API server");
    table("Figure | 10,000 | 100,000 | Growth");
    let figures =
        FIGURES[..6].iter().chain(&["That, over the same bytes from a static buffer"]);
    for (at, figure) in figures.enumerate() {
        println!(
            "| {figure} | {:.2} | {:.2} | {:.1}x |",
            few[at],
            many[at],
            many[at] / few[at]
        );
    }
}

/// The reference config, for the mock's first kind.
pub fn mock_config() -> String {
    workload::CONFIG
        .replace("bench.example.com", "g0.scale.example.com")
        .replace("Database", "Kind0")
}

fn growth_figures(objects: usize) -> [f64; 7] {
    let mock = Mock::of(Objects::databases(), 1, objects);
    let config = mock_config();
    let [cpu, wait] = medians(3, || {
        let (subject, _) = start(&mock, &config, &[], 1);
        [subject.start_cpu, subject.start_wait]
    });

    let (subject, _) = start(&mock, &config, &[], 1);
    assert_eq!(subject.series, objects * workload::SERIES);
    let mut changer = Changer::new(&mock);
    let [cycle, gzip] = medians(9, || changer.cycle(&subject, 100));
    changer.assert_last_is_served(&subject);
    let plain = median(7, || client::time(&subject.address, false));
    let limit = client::limit(&client::body(&subject.address, false).unwrap());
    [cpu, wait, subject.memory("VmHWM"), cycle, gzip, plain, plain / limit]
}

pub fn million() {
    println!("\n## 1,000,000 objects in 1,000 kinds, on a mock API server");
    let mock = Mock::of(Objects::databases(), 1000, 1000);
    let mut changer = Changer::new(&mock);
    for mode in ["summary", "full"] {
        let (subject, _) =
            start(&mock, STAR, &[&format!("--standard-metrics={mode}")], 1000);
        let [_, scrape] = medians(5, || changer.cycle(&subject, 1000));
        let body = client::body(&subject.address, true).unwrap();
        let limit = client::limit(&body);
        table(&format!("In {mode} mode | Value"));
        println!("| Series | {} |", subject.series);
        println!(
            "| CPU until the first full scrape | {:.1} s |",
            subject.start_cpu / 1e3
        );
        println!("| Peak memory | {:.0} MiB |", subject.memory("VmHWM"));
        println!(
            "| A gzip scrape of {:.1} MB, after 1,000 changes | {scrape:.1} ms |",
            body.len() as f64 / 1e6
        );
        println!(
            "| That, over the {limit:.1} ms from a static buffer | {:.2}x |",
            scrape / limit
        );
        if mode == "full" {
            flood(&subject, &mut changer);
        }
    }
}

/// Sends events at a steady rate for some seconds, with a gzip scrape in each.
fn flood(subject: &Subject, changer: &mut Changer) {
    const A_SECOND: usize = 20_000;
    const SECONDS: usize = 20;
    const STEPS: usize = 200;

    let [events, late] =
        ["cr_state_metrics_events_total", "cr_state_metrics_late_scrapes_total"];
    let (applied_before, cpu_before, since) =
        (subject.own(events), subject.cpu(), Instant::now());
    let wait_until = |seconds: f64| {
        sleep(Duration::from_secs_f64(seconds).saturating_sub(since.elapsed()))
    };
    let times: Vec<f64> = std::thread::scope(|scope| {
        scope.spawn(|| {
            for step in 0..SECONDS * STEPS {
                wait_until(step as f64 / STEPS as f64);
                changer.change(A_SECOND / STEPS);
            }
        });
        let scrape = |second| {
            wait_until(second as f64);
            client::time(&subject.address, true)
        };
        (1..=SECONDS).map(scrape).collect()
    });
    while subject.own(events) - applied_before < (A_SECOND * SECONDS) as f64 {
        assert!(since.elapsed().as_secs() < 300, "the events are not all applied");
        sleep(Duration::from_millis(100));
    }
    let (took, cpu) = (since.elapsed().as_secs_f64(), subject.cpu() - cpu_before);
    changer.assert_last_is_served(subject);

    table(&format!(
        "{A_SECOND} events a second for {SECONDS} s, with a scrape in each | Value"
    ));
    println!("| Until all were applied and the last scrape had ended | {took:.1} s |");
    println!("| CPU | {:.0}% of a core |", cpu / took / 10.0);
    println!("| Late responses | {} |", subject.own(late));
    println!(
        "| A scrape, median and worst | {:.0} and {:.0} ms |",
        quantile(times.clone(), 0.5),
        quantile(times, 1.0)
    );
    println!("| Peak memory | {:.0} MiB |", subject.memory("VmHWM"));
}
