//! What each connection is doing, its deadline, and who gives way at a limit.
//!
//! A newcomer is never refused. At a limit, whoever has been stalled the longest is
//! dropped instead.

use std::net::SocketAddr;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::Instant;

use crate::turns::lock;

/// For each port.
const MAX_CONNECTIONS: usize = 256;
const MAX_RESPONSES: usize = 64;

/// Zero means no limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timeouts {
    pub read_header: Duration,
    pub write: Duration,
    pub idle: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Between requests.
    Idle,
    /// In the TLS handshake, or a request's head.
    Reading,
    Handling,
    /// Sending metrics, which pins a snapshot.
    Streaming,
    Dropped,
}

struct Activity {
    phase: Phase,
    since: Instant,
    /// When the peer was last served a byte, or changed its phase.
    progress: Instant,
    /// Whether all that is left of the response sits in the write buffer.
    buffered: bool,
}

/// The connections of one port.
pub struct Peers {
    all: Mutex<Vec<Weak<Peer>>>,
    max_connections: usize,
}

/// How many connections each of the two ports may hold under a limit on open files.
/// Together they take at most half of what the process does not need for itself, which
/// leaves the rest to the API server and the config.
pub fn max_connections(open_files: u64) -> usize {
    const OWN_FILES: u64 = 16;
    let share = open_files.saturating_sub(OWN_FILES) / 4;
    share.clamp(2, MAX_CONNECTIONS as u64) as usize
}

pub struct Peer {
    pub address: SocketAddr,
    pub has_scraped: AtomicBool,
    peers: Arc<Peers>,
    state: Mutex<Activity>,
    changed: Notify,
}

impl Peers {
    pub fn new(max_connections: usize) -> Arc<Self> {
        Arc::new(Self { all: Mutex::default(), max_connections })
    }

    /// Adds a connection. At the limit, another is told to close.
    pub fn admit(self: &Arc<Self>, address: SocketAddr) -> Arc<Peer> {
        self.make_room(self.max_connections, |phase| phase != Phase::Dropped);
        let now = Instant::now();
        let state = Activity {
            phase: Phase::Reading,
            since: now,
            progress: now,
            buffered: false,
        };
        let peer = Arc::new(Peer {
            address,
            has_scraped: false.into(),
            peers: self.clone(),
            state: Mutex::new(state),
            changed: Notify::new(),
        });
        lock(&self.all).push(Arc::downgrade(&peer));
        peer
    }

    /// Those that are not being answered give way first.
    fn make_room(&self, limit: usize, counts: impl Fn(Phase) -> bool) {
        let mut peers = lock(&self.all);
        peers.retain(|peer| peer.strong_count() > 0);
        let rivals = || {
            peers
                .iter()
                .filter_map(Weak::upgrade)
                .filter(|peer| counts(lock(&peer.state).phase))
        };
        if rivals().count() >= limit {
            let stalled = rivals().min_by_key(|peer| {
                let state = lock(&peer.state);
                (state.phase.max(Phase::Reading), state.progress)
            });
            stalled.inspect(|peer| peer.enter(Phase::Dropped));
        }
    }
}

impl Peer {
    pub fn enter(&self, phase: Phase) {
        if phase == Phase::Streaming {
            self.peers.make_room(MAX_RESPONSES, |phase| phase == Phase::Streaming);
        }
        let mut state = lock(&self.state);
        if state.phase != Phase::Dropped {
            let now = Instant::now();
            *state = Activity { phase, since: now, progress: now, buffered: false };
            self.changed.notify_one();
        }
    }

    pub fn received(&self) {
        if lock(&self.state).phase == Phase::Idle {
            self.enter(Phase::Reading);
        }
    }

    pub fn sent(&self) {
        lock(&self.state).progress = Instant::now();
    }

    pub fn buffered(&self) {
        lock(&self.state).buffered = true;
    }

    pub fn flushed(&self) {
        if lock(&self.state).buffered {
            self.enter(Phase::Idle);
        }
    }

    /// Returns when the connection must be closed, with the phase that it was in.
    pub async fn expired(&self, timeouts: Timeouts) -> Phase {
        loop {
            let (phase, since) = {
                let state = lock(&self.state);
                (state.phase, state.since)
            };
            let limit = match phase {
                Phase::Idle => timeouts.idle,
                Phase::Reading => timeouts.read_header,
                Phase::Handling | Phase::Streaming => timeouts.write,
                Phase::Dropped => return phase,
            };
            tokio::select! {
                biased;
                () = self.changed.notified() => {}
                () = tokio::time::sleep(limit.saturating_sub(since.elapsed())), if !limit.is_zero() => return phase,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn crowd(peers: &Arc<Peers>, size: usize, phase: Phase) -> Vec<Arc<Peer>> {
        let mut crowd = Vec::new();
        for _ in 0..size {
            tokio::time::advance(Duration::from_millis(1)).await;
            crowd.push(peers.admit(([127, 0, 0, 1], 1).into()));
            crowd.last().unwrap().enter(phase);
        }
        crowd
    }

    fn dropped(crowd: &[Arc<Peer>]) -> Vec<usize> {
        (0..crowd.len())
            .filter(|&at| lock(&crowd[at].state).phase == Phase::Dropped)
            .collect()
    }

    #[tokio::test(start_paused = true)]
    async fn at_the_cap_on_responses_the_longest_stalled_gives_way() {
        let peers = Peers::new(MAX_CONNECTIONS);
        let streaming = crowd(&peers, MAX_RESPONSES, Phase::Streaming).await;
        streaming[0].sent();
        let newcomer = crowd(&peers, 1, Phase::Streaming).await;
        assert_eq!((dropped(&streaming), dropped(&newcomer)), (vec![1], vec![]));
    }

    #[tokio::test(start_paused = true)]
    async fn idle_connections_never_displace_a_response() {
        let peers = Peers::new(MAX_CONNECTIONS);
        let streaming = crowd(&peers, 1, Phase::Streaming).await;
        let idle = crowd(&peers, MAX_CONNECTIONS + 1, Phase::Idle).await;
        assert_eq!((dropped(&streaming), dropped(&idle)), (vec![], vec![0, 1]));
    }

    #[tokio::test(start_paused = true)]
    async fn each_phase_has_its_own_deadline() {
        let [read_header, write, idle] = [5, 60, 300].map(Duration::from_secs);
        for (phase, limit) in [
            (Phase::Reading, read_header),
            (Phase::Streaming, write),
            (Phase::Idle, idle),
        ] {
            let peer = crowd(&Peers::new(MAX_CONNECTIONS), 1, phase).await.remove(0);
            let start = Instant::now();
            assert_eq!(peer.expired(Timeouts { read_header, write, idle }).await, phase);
            assert_eq!(start.elapsed(), limit);
        }
    }
}
