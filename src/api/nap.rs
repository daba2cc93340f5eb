//! Reads a trickle from the API server in batches.
//!
//! Waking for an event costs ten times as much as applying it, since the caches have gone
//! cold. So a socket on which little comes, but often, takes *naps*: it leaves the
//! runtime's poller for a moment, and the kernel gathers what arrives. Whatever waits for
//! the API server ends the naps, so nobody sees them.
//!
//! On the reference workload, naps halve the CPU of a scrape cycle: 15 ms against 33.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use hyper_util::client::legacy::connect::{Connected, Connection};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

const SHORTEST: Duration = Duration::from_millis(2);
const LONGEST: Duration = Duration::from_millis(100);

/// What a nap is meant to gather. It fits the kernel's first receive window, so the
/// server is not held up.
const BATCH_BYTES: f64 = 48e3;

/// A nap is at most this share of the time since the alarm, and so of the time that an
/// answer has taken.
const SHARE_OF_WAIT: u32 = 4;

/// Ends the naps of a client's sockets. It has the time when it last did, and each nap
/// listens to it.
#[derive(Clone)]
pub struct Alarm(watch::Sender<Instant>);

impl Default for Alarm {
    fn default() -> Self {
        Self(watch::Sender::new(Instant::now()))
    }
}

impl Alarm {
    pub fn ring(&self) {
        self.0.send_replace(Instant::now());
    }

    /// Returns when every socket is back with the poller.
    pub async fn all_awake(&self) {
        self.0.closed().await;
    }

    fn nap(&self, length: Duration) -> Nap {
        let mut alarm = self.0.subscribe();
        Box::pin(async move { _ = timeout(length, alarm.changed()).await })
    }
}

type Nap = Pin<Box<dyn Future<Output = ()> + Send>>;

/// A socket that takes naps. One task must do both its reading and its writing.
pub struct Napper {
    /// Unset during a nap.
    awake: Option<TcpStream>,
    napping: Option<(std::net::TcpStream, Nap)>,
    alarm: Alarm,
    /// When it was last read dry, and how much has been read since.
    dry_at: Instant,
    bytes: usize,
}

impl Napper {
    pub fn new(socket: TcpStream, alarm: Alarm) -> Self {
        Self {
            awake: Some(socket),
            napping: None,
            alarm,
            dry_at: Instant::now(),
            bytes: 0,
        }
    }

    /// Ends the nap, if there is one.
    fn socket(&mut self, context: &Context) -> io::Result<Pin<&mut TcpStream>> {
        if let Some((socket, _)) = self.napping.take() {
            self.awake = Some(TcpStream::from_std(socket)?);
            // If a write has ended the nap, nothing waits for input until the task reads
            // again.
            context.waker().wake_by_ref();
        }
        self.awake
            .as_mut()
            .map(Pin::new)
            .ok_or_else(|| io::ErrorKind::NotConnected.into())
    }

    /// Is called when all that has arrived has been read.
    fn consider_nap(&mut self, context: &Context) -> io::Result<()> {
        let bytes = std::mem::take(&mut self.bytes);
        let took = std::mem::replace(&mut self.dry_at, Instant::now()).elapsed();
        let since_alarm = self.alarm.0.borrow().elapsed();
        if let Some(length) = nap_length(bytes, took, since_alarm)
            && let Some(socket) = self.awake.take()
        {
            self.napping = Some((socket.into_std()?, self.alarm.nap(length)));
            context.waker().wake_by_ref();
        }
        Ok(())
    }
}

/// How long to nap, if this many bytes took this long to come. A flood leaves no time for
/// one, and a rare event has no other to share its waking with.
fn nap_length(bytes: usize, took: Duration, since_alarm: Duration) -> Option<Duration> {
    if took > 2 * LONGEST {
        return None;
    }
    let for_a_batch = took.mul_f64(BATCH_BYTES / bytes as f64);
    let length = for_a_batch.min(since_alarm / SHARE_OF_WAIT).min(LONGEST);
    (length >= SHORTEST).then_some(length)
}

impl AsyncRead for Napper {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if let Some((_, nap)) = &mut self.napping {
            ready!(nap.as_mut().poll(context));
        }
        let before = buffer.filled().len();
        let read = self.socket(context)?.poll_read(context, buffer);
        self.bytes += buffer.filled().len() - before;
        if read.is_pending() && self.bytes > 0 {
            self.consider_nap(context)?;
        }
        read
    }
}

impl AsyncWrite for Napper {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.socket(context)?.poll_write(context, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        parts: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        self.socket(context)?.poll_write_vectored(context, parts)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// A TCP socket has nothing to flush.
    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<io::Result<()>> {
        self.socket(context)?.poll_shutdown(context)
    }
}

impl Connection for Napper {
    fn connected(&self) -> Connected {
        Connected::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_trickle_that_nobody_waits_for_is_read_in_batches() {
        let millis = Duration::from_millis;
        for (bytes, took, since_alarm, length) in [
            (4000, 5, 1000, Some(60)),
            (100, 5, 1000, Some(100)),
            (4000, 5, 40, Some(10)),
            (4000, 5, 1, None),
            (256_000, 3, 1000, None),
            (4000, 5000, 9000, None),
        ] {
            assert_eq!(
                nap_length(bytes, millis(took), millis(since_alarm)),
                length.map(millis)
            );
        }
    }
}
