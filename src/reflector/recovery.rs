//! What a watch does when a request has failed or its stream has ended. Pure: it is told
//! the time.

use std::time::Duration;

use tokio::time::Instant;

use super::Strategy;
use crate::api::Backoff;
use crate::status::{Reason, State};

/// The longest waits between attempts: while lists fail, while lists succeed and their
/// watches fail, and while the answer is 403.
const RETRY: Duration = Duration::from_secs(6);
const RETRY_AFTER_LIST: Duration = Duration::from_secs(30);
const RETRY_FORBIDDEN: Duration = Duration::from_secs(20);

/// The wait for a forbidden kind that only a pattern matches. With jitter, it is a minute
/// on average.
const RETRY_FORBIDDEN_MATCH: Duration = Duration::from_secs(80);

/// How often in a row a watch may end in the ordinary run of things before that counts as
/// a fault.
const ORDINARY_ENDS: u32 = 3;
const UNREADY_ATTEMPTS: u32 = 6;

/// The longest wait while Priority and Fairness turns us away.
const RETRY_BUSY: Duration = Duration::from_secs(15);

/// A watch that ends sooner than this has ended at once.
const AT_ONCE: Duration = Duration::from_secs(1);

/// A watch that has lasted this long, or nearly as long as it was asked to, starts the
/// backoff anew.
const HEALTHY: Duration = Duration::from_secs(10);

/// How long a 403 or 404 must last before series are dropped for it. An API server that
/// is starting gives both until it has loaded its roles and CRDs, so after an outage the
/// wait is longer.
const DOUBT: Duration = Duration::from_secs(2);
const DOUBT_AFTER_OUTAGE: Duration = Duration::from_secs(15);

/// The API server cuts off a request after a minute. A list that fails this late is made
/// in pages.
const LONG_LIST: Duration = Duration::from_secs(45);

/// The next request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    List(Strategy),
    /// Open the watch that follows a list.
    Open,
    /// Open a watch from the last version seen.
    Resume,
}

/// What has happened.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    /// The request of an attempt has failed after this long.
    Failed { attempt: Attempt, reason: Reason, lasted: Duration },
    /// An open watch is over: for a `reason`, or else because the server ended it.
    /// `unbroken` says that there is a version to go on from, and that the API server cannot
    /// have been restored from a backup since the watch was last current.
    Ended { reason: Option<Reason>, lasted: Duration, unbroken: bool },
    /// The sink needs all the objects again.
    WantsList,
}

/// What else bears on a decision.
#[derive(Clone, Copy, Debug)]
pub struct Circumstances {
    pub now: Instant,
    /// Whether other series stand in for this watch's, and would go if it gave up.
    pub has_predecessor: bool,
    /// Whether only a pattern over groups asks for the kind.
    pub only_matched: bool,
    /// Whether a 429 came from Priority and Fairness, and not from a cache that is not ready.
    pub is_busy: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    /// The state to report, if this is a fault. In any but `Stale`, the watch holds no
    /// objects.
    pub fault: Option<State>,
    /// Before jitter.
    pub wait: Duration,
    pub next: Attempt,
}

#[derive(Debug)]
pub struct Recovery {
    configured: Strategy,
    timeout: Duration,
    /// Another than the configured one only until the watch is live.
    strategy: Strategy,
    state: State,
    backoff: Backoff,
    /// Counts the watches in a row that ended at once.
    hasty_ends: Backoff,
    /// Since the watch was last live: the first of the refusals in a row, and whether
    /// there was an outage.
    refused_since: Option<Instant>,
    had_outage: bool,
}

impl Recovery {
    pub fn new(strategy: Strategy, timeout: Duration) -> Self {
        Self {
            configured: strategy,
            timeout,
            strategy,
            state: State::Listing,
            backoff: Backoff::default(),
            hasty_ends: Backoff::default(),
            refused_since: None,
            had_outage: false,
        }
    }

    pub fn list(&self) -> Attempt {
        Attempt::List(self.strategy)
    }

    pub fn holds_objects(&self) -> bool {
        matches!(self.state, State::Live | State::Stale)
    }

    /// A watch is open, and its objects are served.
    pub fn went_live(&mut self) {
        self.state = State::Live;
        self.strategy = self.configured;
        self.refused_since = None;
        self.had_outage = false;
    }

    pub fn after(&mut self, outcome: Outcome, circumstances: Circumstances) -> Decision {
        match outcome {
            Outcome::Failed { attempt, reason, lasted } => {
                self.after_failure(attempt, reason, lasted, circumstances)
            }
            Outcome::Ended { reason, lasted, unbroken } => {
                self.after_end(reason, lasted, unbroken, circumstances)
            }
            Outcome::WantsList => no_fault(Duration::ZERO, self.list()),
        }
    }

    fn after_failure(
        &mut self,
        attempt: Attempt,
        reason: Reason,
        lasted: Duration,
        circumstances: Circumstances,
    ) -> Decision {
        // Listing again is no answer to a server that asks for less. But if its cache stays
        // unready, only a list is told why.
        let throttled = reason == Reason::Throttled
            && (circumstances.is_busy || self.backoff.attempts() < UNREADY_ATTEMPTS);
        let retry = if circumstances.is_busy { RETRY_BUSY } else { RETRY };
        match attempt {
            // A server that cannot stream refuses the request, or takes it and then
            // reports a 500.
            Attempt::List(Strategy::Stream)
                if matches!(reason, Reason::BadRequest | Reason::ServerError) =>
            {
                self.strategy = Strategy::Cache;
                no_fault(Duration::ZERO, self.list())
            }
            Attempt::List(strategy) => {
                if strategy == Strategy::Cache && lasted >= LONG_LIST.min(self.timeout) {
                    self.strategy = Strategy::Pages;
                }
                self.fault(reason, retry, circumstances)
            }
            // Unless it is stale, a fault makes the sink drop what the list gave it.
            Attempt::Open if throttled && !self.holds_objects() => {
                no_fault(self.backoff.next(retry), Attempt::Open)
            }
            Attempt::Open | Attempt::Resume if throttled => {
                Decision { next: attempt, ..self.fault(reason, retry, circumstances) }
            }
            Attempt::Open => self.fault(reason, RETRY_AFTER_LIST, circumstances),
            // Meanwhile etcd may have been restored to before our version, on which a
            // watch would stay silent.
            Attempt::Resume => self.fault(reason, RETRY, circumstances),
        }
    }

    fn after_end(
        &mut self,
        reason: Option<Reason>,
        lasted: Duration,
        unbroken: bool,
        circumstances: Circumstances,
    ) -> Decision {
        if lasted >= HEALTHY.min(self.timeout.mul_f64(0.4)) {
            self.backoff = Backoff::default();
        }
        if lasted >= AT_ONCE {
            self.hasty_ends = Backoff::default();
        }
        let is_ordinary = |backoff: Backoff| backoff.attempts() < ORDINARY_ENDS;
        match reason {
            None | Some(Reason::Connection)
                if unbroken && is_ordinary(self.hasty_ends) =>
            {
                let is_routine = reason.is_none() && lasted >= AT_ONCE;
                let wait =
                    if is_routine { Duration::ZERO } else { self.hasty_ends.next(RETRY) };
                no_fault(wait, Attempt::Resume)
            }
            None | Some(Reason::Connection) if !unbroken => {
                no_fault(self.backoff.next(RETRY_AFTER_LIST), self.list())
            }
            Some(Reason::Throttled) if unbroken && circumstances.is_busy => {
                no_fault(self.backoff.next(RETRY_BUSY), Attempt::Resume)
            }
            Some(Reason::Expired) if is_ordinary(self.backoff) => {
                no_fault(self.backoff.next(RETRY), self.list())
            }
            _ => self.fault(
                reason.unwrap_or(Reason::Connection),
                RETRY_AFTER_LIST,
                circumstances,
            ),
        }
    }

    /// Reports a state, waits at most `cap`, and lists.
    fn fault(
        &mut self,
        reason: Reason,
        cap: Duration,
        circumstances: Circumstances,
    ) -> Decision {
        let refusal = match reason {
            Reason::Forbidden => Some(State::Forbidden),
            Reason::NotFound | Reason::BadRequest => Some(State::Absent),
            _ => None,
        };
        self.had_outage |=
            matches!(reason, Reason::Connection | Reason::Timeout | Reason::ServerError);
        self.refused_since =
            refusal.map(|_| self.refused_since.unwrap_or(circumstances.now));

        let doubt = if self.had_outage { DOUBT_AFTER_OUTAGE } else { DOUBT };
        let believed =
            self.refused_since.is_some_and(|since| circumstances.now - since >= doubt);
        let at_stake =
            self.holds_objects() || self.had_outage || circumstances.has_predecessor;
        self.state = match refusal {
            Some(state) if believed || !at_stake => state,
            _ if self.holds_objects() => State::Stale,
            _ => self.state,
        };
        let wait = match self.state {
            State::Forbidden if circumstances.only_matched => RETRY_FORBIDDEN_MATCH,
            State::Forbidden => self.backoff.next(RETRY_FORBIDDEN),
            _ => self.backoff.next(cap),
        };
        Decision { fault: Some(self.state), wait, next: self.list() }
    }
}

fn no_fault(wait: Duration, next: Attempt) -> Decision {
    Decision { fault: None, wait, next }
}

#[cfg(test)]
mod tests;
