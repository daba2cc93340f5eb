//! Where one watch's objects go: each is judged once, and shown to all the consumers.

use std::sync::Arc;
use std::time::Instant;

use super::heartbeats::Heartbeats;
use super::rows::{Rows, Table};
use crate::cluster::Shard;
use crate::consumer::{Consumer, Seen};
use crate::object::Projection;
use crate::reflector::{Change, Sink, Via};
use crate::registry::{Mark, Registry};
use crate::turns::TimeShare;

pub struct Consumers {
    registry: Arc<Registry>,
    table: Arc<Table>,
    shard: Shard,
    rows: Rows,
    others: Vec<Box<dyn Consumer>>,
    /// `None` if a consumer needs every event.
    heartbeats: Option<Heartbeats>,
    /// The number of the last list.
    list: u16,
    /// Whether a change has been shown since the last flush, and since the last clearing.
    is_unflushed: bool,
    holds_any: bool,
}

impl Consumers {
    pub fn new(
        registry: Arc<Registry>,
        shard: Shard,
        rows: Rows,
        others: Vec<Box<dyn Consumer>>,
    ) -> Self {
        let table = rows.table.clone();
        let needs_every_event = others.iter().any(|it| it.needs_every_event());
        Self {
            registry,
            table,
            shard,
            rows,
            others,
            heartbeats: (!needs_every_event).then(Heartbeats::default),
            list: 0,
            is_unflushed: false,
            holds_any: false,
        }
    }
}

fn each(
    rows: &mut Rows,
    others: &mut [Box<dyn Consumer>],
    mut call: impl FnMut(&mut dyn Consumer),
) {
    call(rows);
    others.iter_mut().for_each(|other| call(&mut **other));
}

impl Sink for Consumers {
    fn projection(&self) -> &Projection {
        self.table.rules.projection()
    }

    async fn begin_list(&mut self) {
        self.list = self.list.wrapping_add(1);
        self.heartbeats.as_mut().map(Heartbeats::forget_all);
        let mut store = self.registry.write().await;
        each(&mut self.rows, &mut self.others, |it| it.begin_list(&mut store));
    }

    fn apply(&mut self, mut change: Change<'_>, via: Via) {
        let is_ours = self.shard.owns(change.object().meta("uid"));
        if !is_ours && !self.others.iter().any(|it| it.sees_all_shards()) {
            return;
        }
        let Table { rules, omissions, .. } = &*self.table;
        if let Change::Put(object, _) | Change::Delete(object) = &mut change {
            rules.complete(object);
        }
        let event = self.heartbeats.as_mut().filter(|_| via == Via::Event);
        let event = event.map(|known| (known.fingerprint(change.object(), rules), known));
        let is_put = matches!(change, Change::Put(..));
        if is_put
            && event.as_ref().is_some_and(|(event, known)| known.is_repeated(*event))
        {
            return;
        }
        let assessment = match &change {
            Change::Put(object, _) if is_ours => {
                rules.assess(object, &mut |it| omissions.report(object, &it))
            }
            Change::Put(object, _) | Change::Delete(object) => {
                rules.assess(object, &mut |_| {})
            }
            Change::Unreadable(_) => None,
        };
        let seen = Seen {
            key: change.object().key(),
            change: &change,
            via,
            is_ours,
            mark: Mark {
                list: self.list,
                staged: via == Via::FirstList,
                in_trouble: assessment.as_ref().is_some_and(|it| it.is_in_trouble),
                ..Mark::default()
            },
            assessment: assessment.as_ref(),
        };
        if let Some((event, known)) = event {
            // Of an object in trouble more is read: its message, its times and its links.
            known.note(event, is_put && !seen.mark.in_trouble);
        }
        each(&mut self.rows, &mut self.others, |it| {
            if is_ours || it.sees_all_shards() {
                it.see(&seen);
            }
        });
        (self.is_unflushed, self.holds_any) = (true, true);
    }

    fn unflushed_bytes(&self) -> usize {
        self.others
            .iter()
            .fold(self.rows.unflushed_bytes(), |sum, it| sum + it.unflushed_bytes())
    }

    async fn flush(&mut self, share: &mut TimeShare) {
        if std::mem::take(&mut self.is_unflushed) {
            let mut store = self.registry.write().await;
            let start = Instant::now();
            each(&mut self.rows, &mut self.others, |it| it.flush(&mut store));
            // They take no more than the objects do, so with this much room they need no reckoning.
            if store.usage().is_some_and(|(used, room)| used > room / 3) {
                self.heartbeats.as_mut().map(Heartbeats::forget_all);
            }
            share.charge(start);
        }
    }

    async fn end_list(&mut self) {
        let mut store = self.registry.write_owned().await;
        let mut swaps = Vec::new();
        each(&mut self.rows, &mut self.others, |it| {
            it.end_list(self.list, &mut store, &mut swaps)
        });
        self.holds_any = true;
        if swaps.is_empty() {
            drop(store);
        } else {
            // In a task of its own, since this one may be aborted at any time.
            tokio::spawn(async move { store.apply(&swaps).await });
        }
        self.registry.publish_soon().await;
    }

    async fn clear(&mut self) {
        self.heartbeats.as_mut().map(Heartbeats::forget_all);
        if std::mem::take(&mut self.holds_any) {
            let mut store = self.registry.write().await;
            each(&mut self.rows, &mut self.others, |it| it.clear(&mut store));
        }
    }

    fn note_live(&mut self, is_live: bool) {
        each(&mut self.rows, &mut self.others, |it| it.note_live(is_live));
    }

    fn needs_a_current_list(&self) -> bool {
        self.others.iter().any(|it| it.needs_a_current_list())
    }

    async fn wants_list(&mut self) {
        self.rows.room_again(&self.registry).await;
    }

    fn objects(&self) -> usize {
        self.rows.objects
    }
}
