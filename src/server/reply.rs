//! A response, and its body as hyper takes it.

use std::io;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Instant;

use bytes::Bytes;
use http::{HeaderName, HeaderValue, Response, StatusCode, header};
use hyper::body::{Frame, SizeHint};

use super::peers::Peer;
use crate::registry::{Body, Encoding};
use crate::telemetry::Telemetry;
use crate::turns::TimeShare;

pub struct Reply {
    response: Response<Body>,
    /// Where to record the time to the last byte, and from when.
    timer: Option<(Arc<Telemetry>, Instant)>,
    share: Option<Arc<Mutex<TimeShare>>>,
}

impl Reply {
    pub fn new(content_type: &'static str, body: Body, encoding: Encoding) -> Self {
        let reply = Self { response: Response::new(body), timer: None, share: None }
            .header(header::CONTENT_TYPE, content_type);
        if encoding == Encoding::Gzip {
            reply.header(header::CONTENT_ENCODING, "gzip")
        } else {
            reply
        }
    }

    pub fn text(status: StatusCode, text: &str) -> Self {
        let body = Body::text(format!("{text}\n"), Encoding::Identity);
        let mut reply = Self::new("text/plain; charset=utf-8", body, Encoding::Identity);
        *reply.response.status_mut() = status;
        reply
    }

    pub fn header(mut self, name: HeaderName, value: &'static str) -> Self {
        self.response.headers_mut().insert(name, HeaderValue::from_static(value));
        self
    }

    pub fn timed(self, telemetry: &Arc<Telemetry>, start: Instant) -> Self {
        Self { timer: Some((telemetry.clone(), start)), ..self }
    }

    /// Makes a body that may be long take turns with other long work.
    pub fn in_turn(self, share: &Arc<Mutex<TimeShare>>) -> Self {
        Self { share: Some(share.clone()), ..self }
    }

    pub fn to(self, peer: &Arc<Peer>) -> Response<Outgoing> {
        let Self { mut response, timer, share } =
            self.header(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
        // hyper leaves this out of the answer to a HEAD.
        let length = response.body().remaining().into();
        response.headers_mut().insert(header::CONTENT_LENGTH, length);
        response.map(|body| Outgoing {
            body,
            peer: peer.clone(),
            timer,
            share,
            turn: None,
        })
    }
}

pub struct Outgoing {
    body: Body,
    peer: Arc<Peer>,
    timer: Option<(Arc<Telemetry>, Instant)>,
    share: Option<Arc<Mutex<TimeShare>>>,
    /// The turn that the next chunk waits for.
    turn: Option<Pin<Box<dyn Future<Output = ()> + Send>>>,
}

impl Outgoing {
    /// Charges the making of a chunk, and queues for a turn if the slice is used up.
    fn charge(&mut self, start: Instant) {
        let Some(share) = self.share.as_ref().filter(|_| self.body.remaining() > 0)
        else {
            return;
        };
        let mut share = share.lock().unwrap_or_else(PoisonError::into_inner);
        share.charge(start);
        if let Some(turn) = share.next_turn() {
            self.turn = Some(Box::pin(turn));
        }
    }
}

impl hyper::body::Body for Outgoing {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        if let Some(turn) = &mut self.turn {
            ready!(turn.as_mut().poll(context));
            self.turn = None;
        }
        let start = Instant::now();
        let chunk = self.body.next();
        self.charge(start);
        Poll::Ready(chunk.map(|chunk| chunk.map(Frame::data)))
    }

    fn is_end_stream(&self) -> bool {
        self.body.remaining() == 0
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.body.remaining() as u64)
    }
}

impl Drop for Outgoing {
    fn drop(&mut self) {
        self.peer.buffered();
        if let Some((telemetry, start)) =
            self.timer.as_ref().filter(|_| self.body.remaining() == 0)
        {
            telemetry.scraped(start.elapsed());
        }
    }
}
