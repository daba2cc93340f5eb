//! A response, and its body as hyper takes it.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Instant;

use bytes::Bytes;
use http::{HeaderName, HeaderValue, Response, StatusCode, header};
use hyper::body::{Frame, SizeHint};

use super::peers::Peer;
use crate::registry::{Body, Encoding};
use crate::telemetry::Telemetry;

pub struct Reply {
    response: Response<Body>,
    /// Where to record the time to the last byte, and from when.
    timer: Option<(Arc<Telemetry>, Instant)>,
}

impl Reply {
    pub fn new(content_type: &'static str, body: Body, encoding: Encoding) -> Self {
        let reply =
            Self { response: Response::new(body), timer: None }.header(header::CONTENT_TYPE, content_type);
        if encoding == Encoding::Gzip { reply.header(header::CONTENT_ENCODING, "gzip") } else { reply }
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

    pub fn to(self, peer: &Arc<Peer>) -> Response<Outgoing> {
        let Self { mut response, timer } = self.header(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
        // hyper leaves this out of the answer to a HEAD.
        let length = response.body().remaining().into();
        response.headers_mut().insert(header::CONTENT_LENGTH, length);
        response.map(|body| Outgoing { body, peer: peer.clone(), timer })
    }
}

pub struct Outgoing {
    body: Body,
    peer: Arc<Peer>,
    timer: Option<(Arc<Telemetry>, Instant)>,
}

impl hyper::body::Body for Outgoing {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        Poll::Ready(self.body.next().map(|chunk| chunk.map(Frame::data)))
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
        if let Some((telemetry, start)) = self.timer.as_ref().filter(|_| self.body.remaining() == 0) {
            telemetry.scraped(start.elapsed());
        }
    }
}
