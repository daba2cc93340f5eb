//! The life of one kind: the tables that it has, and how one set of them hands over to
//! the next.
//!
//! A kind never lacks series because its rules, version or shard change. Its old tables
//! are frozen, and are served until the new ones are whole. Then the two swap in one
//! snapshot.

use std::collections::BTreeSet;

use tokio::time::Instant;

use super::diff::{Change, diff};
use super::feed::{Feed, Turn};
use super::plan::{Spec, Wanted};
use crate::kind::Within;
use crate::registry::{Store, Swap};
use crate::status::{START_LIMIT, State};

pub enum Slot {
    Serving(Vec<Feed>),
    /// `old` is frozen. It is empty if only namespaces move from one of the `new` tables
    /// to another.
    Replacing {
        old: Vec<Feed>,
        new: Vec<Feed>,
        since: Instant,
    },
}

impl Default for Slot {
    fn default() -> Self {
        Self::Serving(Vec::new())
    }
}

impl Slot {
    /// The tables that are being fed.
    pub fn feeds(&self) -> &[Feed] {
        match self {
            Self::Serving(feeds) | Self::Replacing { new: feeds, .. } => feeds,
        }
    }

    /// The frozen tables, the others, and since when they have been handing over.
    fn take(&mut self) -> (Vec<Feed>, Vec<Feed>, Option<Instant>) {
        match std::mem::take(self) {
            Self::Serving(feeds) => (Vec::new(), feeds, None),
            Self::Replacing { old, new, since } => (old, new, Some(since)),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Serving(feeds) if feeds.is_empty())
    }

    /// Whether its watches have yet to find the kind gone.
    pub fn holds_on(&self) -> bool {
        self.feeds().iter().any(|feed| feed.has_series() || !feed.is_shown())
    }

    /// Starts, adjusts and stops tables until those that are being fed are the wanted
    /// ones.
    pub fn follow(&mut self, wanted: &Wanted, turn: &mut Turn) {
        let running: Vec<&Spec> = self.feeds().iter().map(Feed::spec).collect();
        let changes = diff(&running, &wanted.specs);
        if !changes.is_empty() {
            self.change(&changes, &wanted.specs, turn);
        }
        for feed in self.feeds() {
            feed.counters().set_only_matched(!wanted.is_named);
        }
    }

    fn change(&mut self, changes: &[Change], specs: &[Spec], turn: &mut Turn) {
        let (mut old, feeds, since) = self.take();
        let mut feeds: Vec<Option<Feed>> = feeds.into_iter().map(Some).collect();
        // Held until the new tables have started, which then go on with the same
        // counters.
        let mut stopped = Vec::new();
        for change in changes {
            match *change {
                Change::Adjust { running, wanted } => {
                    if let Some(feed) = &mut feeds[running] {
                        feed.adjust(turn, specs[wanted].clone());
                    }
                }
                Change::Replace { running } => match feeds[running].take() {
                    Some(mut feed) if feed.is_shown() && feed.has_series() => {
                        feed.freeze(turn);
                        old.push(feed);
                    }
                    feed => stopped.extend(feed),
                },
                Change::Stop { running } => stopped.extend(feeds[running].take()),
                Change::Start { .. } => {}
            }
        }
        for feed in &stopped {
            feed.remove(&mut turn.swaps);
        }

        let mut new: Vec<Feed> = feeds.into_iter().flatten().collect();
        for change in changes {
            if let Change::Start { wanted } = *change {
                new.reserve_exact(1);
                new.push(Feed::start(turn, specs[wanted].clone(), old.is_empty()));
            }
        }
        let is_watched_elsewhere =
            |within: &Within| specs.iter().any(|spec| spec.within.contains(within));
        for feed in &mut new {
            feed.trim(turn.store, is_watched_elsewhere);
        }
        if old.is_empty() && !new.iter().any(Feed::has_surplus) {
            self.serve(new);
        } else {
            *self =
                Self::Replacing { old, new, since: since.unwrap_or_else(Instant::now) };
        }
    }

    /// Whether the new tables can take over. If not, the old ones' reports say what holds
    /// them up.
    pub fn is_ready(&self) -> bool {
        let Self::Replacing { old, new, since } = self else { return false };
        let mut listing = new
            .iter()
            .flat_map(Feed::statuses)
            .filter(|watch| watch.state() == State::Listing)
            .peekable();
        // One namespace that cannot be listed must not keep the others frozen for ever.
        if listing.peek().is_none()
            || since.elapsed() > START_LIMIT && new.iter().any(Feed::has_series)
        {
            return true;
        }
        if let Some((_, error)) =
            listing.find_map(|watch| watch.read(|report| report.last_error.clone()))
        {
            for watch in old.iter().flat_map(Feed::statuses) {
                if watch.read(|report| report.state == State::Live || report.lagging) {
                    watch.fail(State::Stale, error.clone());
                }
            }
        }
        false
    }

    /// The first half of the hand-over, which is followed by a publication.
    pub fn swap(&mut self, store: &mut Store, swaps: &mut Vec<Swap>) {
        let Self::Replacing { old, new, .. } = self else { return };
        for feed in old {
            feed.remove(swaps);
        }
        for feed in new {
            feed.prepare_to_show(swaps);
            feed.trim(store, |_| false);
        }
    }

    /// The second half: the new tables' series are published, so their watches may pass
    /// for live.
    pub fn finish_swap(&mut self) {
        let (_old, mut new, _) = self.take();
        for feed in &mut new {
            feed.finish_showing();
        }
        self.serve(new);
    }

    fn serve(&mut self, feeds: Vec<Feed>) {
        let families = feeds.iter().flat_map(|feed| feed.layout().all());
        let names: BTreeSet<&str> = families.map(|family| &*family.name).collect();
        for feed in &feeds {
            feed.counters().keep_families(&names);
        }
        *self = Self::Serving(feeds);
    }
}
