//! The connections to the API server.
//!
//! Over HTTP/2, requests share a connection up to the number of streams that the server
//! allows, and then another is opened: a watch never ends soon enough for a request to
//! wait behind it, as it would in hyper's pool. Over HTTP/1.1, each request has a
//! connection to itself.

use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::task::{Context, Poll};
use std::time::Duration;

use bytes::Bytes;
use http::{HeaderValue, Request, Response, Uri, header};
use http_body_util::Full;
use hyper::body::{Frame, Incoming};
use hyper::client::conn::{http1, http2};
use hyper_util::rt::{TokioExecutor, TokioTimer};
use tokio::time::Instant;
use tower::{BoxError, ServiceExt};

use super::dial::{Dialer, Socket};
use crate::turns::lock;

/// The most streams on a connection, whatever the server allows: they all fail together.
const MAX_STREAMS: usize = 100;

/// The streams that are taken to be allowed until the server has said how many are.
const FIRST_STREAMS: usize = 8;

/// The most that the server may send ahead on one stream.
const STREAM_WINDOW: u32 = 256 << 10;

/// More than all the streams' windows together, so that one that is not read holds up no
/// other.
const CONNECTION_WINDOW: u32 = 2 * MAX_STREAMS as u32 * STREAM_WINDOW;

/// How many HTTP/1.1 connections wait for a further request, and for how long.
const MAX_IDLE: usize = 8;
const IDLE_LIMIT: Duration = Duration::from_secs(90);

type Payload = Full<Bytes>;
type Http2Connection = http2::Connection<Box<dyn Socket>, Payload, TokioExecutor>;

pub struct Pool {
    dialer: Dialer,
    url: Uri,
    /// How long a ping may go unanswered before its connection counts as dead.
    ping_limit: Duration,
    shared: Mutex<Vec<Arc<Shared>>>,
    idle: Mutex<Vec<(Instant, http1::SendRequest<Payload>)>>,
    /// Held while dialling, so that a burst of requests opens one HTTP/2 connection and
    /// not one each.
    dialling: tokio::sync::Mutex<()>,
    /// What the last connection spoke.
    speaks_http1: AtomicBool,
}

/// An HTTP/2 connection. The pool holds it once, and so does each of its streams.
struct Shared {
    sender: http2::SendRequest<Payload>,
    /// Gone once the connection has ended.
    connection: Weak<Mutex<Http2Connection>>,
}

/// The right to one request on a connection, which lasts until the response has been
/// read.
enum Lease {
    Stream(Arc<Shared>),
    Whole(http1::SendRequest<Payload>),
}

impl Pool {
    pub fn new(dialer: Dialer, url: Uri, ping_limit: Duration) -> Self {
        Self {
            dialer,
            url,
            ping_limit,
            shared: Mutex::default(),
            idle: Mutex::default(),
            dialling: tokio::sync::Mutex::default(),
            speaks_http1: AtomicBool::new(false),
        }
    }

    /// Sends a request. One that fails on an old connection goes out once more on a new
    /// one, since a server may retire a connection at any time. All our requests are safe
    /// to repeat.
    pub async fn send(
        self: Arc<Self>,
        request: Request<Payload>,
    ) -> Result<Response<Leased>, BoxError> {
        if let Some(lease) = self.reuse()
            && let Ok(response) = self.send_on(lease, request.clone()).await
        {
            return Ok(response);
        }
        let lease = Box::pin(self.open()).await?;
        self.send_on(lease, request).await
    }

    async fn send_on(
        self: &Arc<Self>,
        mut lease: Lease,
        request: Request<Payload>,
    ) -> Result<Response<Leased>, BoxError> {
        let response = match &mut lease {
            Lease::Stream(shared) => {
                let response = shared.sender.clone().send_request(request).await;
                if response.is_err() {
                    // Its open streams run on, but it gets no new ones.
                    lock(&self.shared).retain(|other| !Arc::ptr_eq(other, shared));
                }
                response?
            }
            Lease::Whole(sender) => {
                sender.ready().await?;
                sender.send_request(for_http1(request)?).await?
            }
        };
        Ok(response.map(|body| Leased { body, lease: Some(lease), pool: self.clone() }))
    }

    /// Room on a connection that is open already.
    fn reuse(&self) -> Option<Lease> {
        let mut shared = lock(&self.shared);
        shared.retain(|connection| !connection.sender.is_closed());
        if let Some(at) =
            shared.iter().position(|connection| streams(connection) < connection.room())
        {
            // The earliest connections fill first, so the last ones drain. One empty one
            // stays as a spare.
            while shared.len() > at + 2
                && shared.last().is_some_and(|last| streams(last) == 0)
            {
                shared.pop();
            }
            return Some(Lease::Stream(shared[at].clone()));
        }
        let mut idle = lock(&self.idle);
        idle.retain(|(since, sender)| {
            since.elapsed() < IDLE_LIMIT && !sender.is_closed()
        });
        idle.pop().map(|(_, sender)| Lease::Whole(sender))
    }

    /// A new connection, or room on one that another request opened meanwhile.
    async fn open(&self) -> Result<Lease, BoxError> {
        let mut dialling = None;
        if !self.speaks_http1.load(Ordering::Relaxed) {
            dialling = Some(self.dialling.lock().await);
            if let Some(lease @ Lease::Stream(_)) = self.reuse() {
                return Ok(lease);
            }
        }
        let socket = self.dialer.clone().oneshot(self.url.clone()).await?;
        let speaks_http1 = !socket.connected().is_negotiated_h2();
        self.speaks_http1.store(speaks_http1, Ordering::Relaxed);
        if speaks_http1 {
            let (sender, connection) = http1::handshake(socket).await?;
            tokio::spawn(connection);
            return Ok(Lease::Whole(sender));
        }
        let shared = self.start_http2(socket).await?;
        lock(&self.shared).push(shared.clone());
        drop(dialling);
        Ok(Lease::Stream(shared))
    }

    async fn start_http2(
        &self,
        socket: Box<dyn Socket>,
    ) -> Result<Arc<Shared>, BoxError> {
        let mut builder = http2::Builder::new(TokioExecutor::new());
        builder
            .timer(TokioTimer::new())
            .initial_max_send_streams(FIRST_STREAMS)
            .initial_stream_window_size(STREAM_WINDOW)
            .initial_connection_window_size(CONNECTION_WINDOW)
            .keep_alive_interval(self.ping_limit)
            .keep_alive_timeout(self.ping_limit)
            .keep_alive_while_idle(true);
        let (sender, connection) = builder.handshake(socket).await?;
        let connection = Arc::new(Mutex::new(connection));
        let shared = Shared { sender, connection: Arc::downgrade(&connection) };
        tokio::spawn(std::future::poll_fn(move |context| {
            Pin::new(&mut *lock(&connection)).poll(context)
        }));
        Ok(Arc::new(shared))
    }
}

/// The open streams of a connection that the pool holds.
fn streams(connection: &Arc<Shared>) -> usize {
    Arc::strong_count(connection) - 1
}

impl Shared {
    /// How many streams it may have.
    fn room(&self) -> usize {
        let Some(connection) = self.connection.upgrade() else { return 0 };
        lock(&connection).current_max_send_streams().min(MAX_STREAMS)
    }
}

/// HTTP/1.1 has the host in a header, and only the path in the request line.
fn for_http1(mut request: Request<Payload>) -> Result<Request<Payload>, BoxError> {
    let url = request.uri().clone();
    let authority = url.authority().map_or("", |authority| authority.as_str());
    let host = authority.rsplit('@').next().unwrap_or_default();
    request.headers_mut().insert(header::HOST, HeaderValue::from_str(host)?);
    *request.uri_mut() = url.path_and_query().cloned().map(Uri::from).unwrap_or_default();
    Ok(request)
}

/// A response's body, which gives its connection back when it is dropped.
pub struct Leased {
    body: Incoming,
    lease: Option<Lease>,
    pool: Arc<Pool>,
}

impl hyper::body::Body for Leased {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, hyper::Error>>> {
        Pin::new(&mut self.body).poll_frame(context)
    }
}

impl Drop for Leased {
    fn drop(&mut self) {
        // If the body was not read to its end, the connection closes by itself, and is
        // never used again.
        if let Some(Lease::Whole(sender)) = self.lease.take() {
            let mut idle = lock(&self.pool.idle);
            if idle.len() < MAX_IDLE {
                idle.push((Instant::now(), sender));
            }
        }
    }
}
