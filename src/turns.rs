//! Shares the one thread by time.
//!
//! The runtime takes ready tasks in order, so a task whose steps are long would get more
//! of the thread than one whose steps are short. Work that may be long therefore counts
//! its time in a [`TimeShare`], and after each slice it queues for its next turn. The more
//! it took, the further back it stands. Between two turns the runtime looks at its
//! sockets, so the probes and all other short work never queue.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

/// Locks a mutex that is never held over an `await`, so on the one thread it never waits.
/// A panic in one task must not spread to the others, so poison is ignored.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How much work is done without queueing.
const SLICE: Duration = Duration::from_millis(2);

/// The time that one piece of work has taken since its last turn.
#[derive(Debug, Default)]
pub struct TimeShare {
    used: Duration,
    /// When its last turn was due. Tasks that have one share in common queue one behind
    /// the other.
    due: Duration,
}

impl TimeShare {
    /// Counts the time since `start` as work.
    pub fn charge(&mut self, start: Instant) {
        self.used += start.elapsed();
    }

    /// The turn to wait for before more work is done, if the slice is used up.
    pub fn next_turn(&mut self) -> Option<impl Future<Output = ()> + Send + use<>> {
        if self.used < SLICE {
            return None;
        }
        let clock = QUEUE.with_borrow(|queue| queue.clock);
        self.due = self.due.max(clock) + std::mem::take(&mut self.used);
        Some(wait(self.due))
    }

    /// Returns when more work may be done, with the instant at which that starts.
    pub async fn turn(&mut self) -> Instant {
        if let Some(turn) = self.next_turn() {
            turn.await;
        }
        Instant::now()
    }
}

/// Work that goes on without waiting for anything, such as a loop over all the rows.
pub struct TimeSlice {
    share: TimeShare,
    since: Instant,
}

impl TimeSlice {
    pub fn start() -> Self {
        Self { share: TimeShare::default(), since: Instant::now() }
    }

    /// Lets others have the thread, if it is time to.
    pub async fn pause(&mut self) {
        self.share.charge(self.since);
        self.since = self.share.turn().await;
    }
}

/// Lets the runtime read its sockets, and the tasks that this wakes pass on what they
/// read.
pub async fn let_input_in() {
    tokio::task::yield_now().await;
    tokio::task::yield_now().await;
}

/// A place in the queue: the reading of [`Queue::clock`] at which the turn is due, and a
/// serial number.
type Position = (Duration, u64);

#[derive(Default)]
struct Queue {
    /// The place of the last turn. It stands still while nobody works, so waiting earns
    /// no credit.
    clock: Duration,
    serial: u64,
    waiting: BTreeMap<Position, Option<Waker>>,
}

thread_local! {
    static QUEUE: RefCell<Queue> = RefCell::default();
}

/// Holds a place. Dropping it, after the turn or instead of it, calls the next in the
/// queue.
struct Ticket(Position);

async fn wait(due: Duration) {
    let ticket = Ticket::draw(due);
    loop {
        poll_fn(|context| ticket.poll_first(context)).await;
        let_input_in().await;
        if ticket.is_first() {
            break;
        }
    }
    QUEUE.with_borrow_mut(|queue| queue.clock = queue.clock.max(due));
}

impl Ticket {
    fn draw(due: Duration) -> Self {
        QUEUE.with_borrow_mut(|queue| {
            queue.serial += 1;
            let place = (due, queue.serial);
            queue.waiting.insert(place, None);
            Self(place)
        })
    }

    fn is_first(&self) -> bool {
        QUEUE.with_borrow(|queue| queue.waiting.keys().next() == Some(&self.0))
    }

    fn poll_first(&self, context: &Context) -> Poll<()> {
        if self.is_first() {
            return Poll::Ready(());
        }
        QUEUE.with_borrow_mut(|queue| {
            queue.waiting.insert(self.0, Some(context.waker().clone()))
        });
        Poll::Pending
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let next = QUEUE.try_with(|queue| {
            let mut queue = queue.borrow_mut();
            queue.waiting.remove(&self.0);
            queue.waiting.values_mut().next()?.take()
        });
        if let Ok(Some(next)) = next {
            next.wake();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex};

    use super::*;

    #[tokio::test]
    async fn short_steps_get_as_much_time_as_long_ones() {
        let order = Arc::new(Mutex::new(String::new()));
        let worker = |name: char, step: Duration, steps: usize| {
            let order = order.clone();
            tokio::spawn(async move {
                for _ in 0..steps {
                    TimeShare { used: step, ..TimeShare::default() }.turn().await;
                    order.lock().unwrap().push(name);
                }
            })
        };
        let given_up = worker('x', SLICE * 3 / 2, 1);
        let workers = [worker('L', SLICE * 4, 3), worker('s', SLICE, 12)];
        tokio::task::yield_now().await;
        given_up.abort();
        for worker in workers {
            worker.await.unwrap();
        }
        assert_eq!(*order.lock().unwrap(), "sssLssssLssssLs");
    }

    /// So a crowd of scrapes does not hold a watch back.
    #[tokio::test]
    async fn a_crowd_with_one_share_gets_as_much_time_as_one_task() {
        let order = Arc::new(Mutex::new(String::new()));
        let worker = |name: char, share: Arc<Mutex<TimeShare>>, steps: usize| {
            let order = order.clone();
            tokio::spawn(async move {
                for _ in 0..steps {
                    lock(&share).used = SLICE;
                    let turn = lock(&share).next_turn();
                    turn.unwrap().await;
                    lock(&order).push(name);
                }
            })
        };
        let common = Arc::default();
        let mut workers =
            Vec::from_iter((0..4).map(|_| worker('c', Arc::clone(&common), 1)));
        workers.push(worker('w', Arc::default(), 4));
        for worker in workers {
            worker.await.unwrap();
        }
        assert_eq!(*lock(&order), "cwcwcwcw");
    }
}
