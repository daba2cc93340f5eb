//! Which writes the scrapers have seen.
//!
//! Prometheus cannot tell a counter's step from nothing. So a new counter is served as 0
//! first, and gets its value once every scraper has had that.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::Instant;

use crate::turns::lock;

/// A scraper is waited for this long after its first scrape, and for three intervals
/// after a later one.
const FIRST_WAIT: Duration = Duration::from_secs(130);
const LONGEST_WAIT: Duration = Duration::from_secs(310);
const MAX_SCRAPERS: usize = 64;

#[derive(Default)]
pub struct Scrapers {
    visits: Mutex<Visits>,
    served: Notify,
}

#[derive(Default)]
struct Visits {
    /// The most writes that any response has covered.
    latest: u64,
    last: HashMap<Scraper, LastScrape>,
}

/// A client that comes regularly.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scraper {
    pub client: u64,
    /// Set once it has come back on a connection. That tells apart those that share an
    /// address, as behind a service mesh's proxy.
    pub connection: Option<u16>,
}

struct LastScrape {
    writes: u64,
    at: Instant,
    wait: Duration,
}

impl Scrapers {
    /// Is told of a response that covers this many writes.
    pub fn note(&self, scraper: Option<Scraper>, writes: u64) {
        let mut visits = lock(&self.visits);
        visits.latest = visits.latest.max(writes);
        if let Some(id) = scraper {
            let first_visit = Scraper { connection: None, ..id };
            let before =
                visits.last.remove(&id).or_else(|| visits.last.remove(&first_visit));
            let interval = before.map(|before| before.at.elapsed());
            let wait =
                interval.map_or(FIRST_WAIT, |interval| LONGEST_WAIT.min(3 * interval));
            visits.last.retain(|_, other| other.at.elapsed() < LONGEST_WAIT);
            if visits.last.len() < MAX_SCRAPERS {
                visits.last.insert(id, LastScrape { writes, at: Instant::now(), wait });
            }
        }
        self.served.notify_one();
    }

    /// How many writes some client has seen, and every scraper that is still expected.
    pub fn seen_by_all(&self) -> u64 {
        let visits = lock(&self.visits);
        let expected =
            visits.last.values().filter(|scraper| scraper.at.elapsed() < scraper.wait);
        expected.map(|scraper| scraper.writes).min().unwrap_or(visits.latest)
    }

    /// Returns once there has been a response since it last did.
    pub async fn served(&self) {
        self.served.notified().await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn every_scraper_is_waited_for_until_it_has_missed_three_scrapes() {
        let scrapers = Scrapers::default();
        for (seconds, scraper, writes, seen) in [
            (0, None, 1, 1),
            (0, Some(1), 2, 2),
            (10, Some(2), 3, 2),
            (0, None, 4, 2),
            (20, Some(1), 5, 3),
            (10, Some(2), 6, 5),
            (30, Some(2), 7, 5),
            (30, Some(2), 8, 5),
            (30, Some(2), 9, 9),
        ] {
            tokio::time::advance(Duration::from_secs(seconds)).await;
            scrapers
                .note(scraper.map(|client| Scraper { client, connection: None }), writes);
            assert_eq!(scrapers.seen_by_all(), seen, "after {writes}");
        }
    }
}
