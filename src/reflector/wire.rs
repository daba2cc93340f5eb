//! Cuts a response body into lines or JSON values as it arrives, holding little more than
//! one of them.

use std::ops::Range;
use std::time::Duration;

use http_body_util::BodyExt;
use tokio::time::{Instant, timeout_at};

use crate::api::{Body, Error};
use crate::object::Scanner;
use crate::status::Reason;

/// How much [`Wire::gather`] gathers, so that nearly every object of a list is whole at
/// the first try.
const AHEAD: usize = 16 << 10;

/// The longest value that an outline keeps, which no name reaches, and its own limit.
const MAX_KEPT: usize = 512;
const MAX_OUTLINE: usize = 64 << 10;

/// A line or a value.
pub enum Frame {
    /// Where its bytes are, until the wire is next read.
    Whole(Range<usize>),
    /// It passed the limit. This is its outline, by which it can be named.
    TooLarge(Vec<u8>),
}

pub struct Wire {
    body: Body,
    buffer: Vec<u8>,
    /// Where the unread bytes start.
    at: usize,
    ended: bool,
    /// When the last bytes were read.
    heard_at: Instant,
    silence_limit: Duration,
    frame_limit: usize,
}

impl Wire {
    pub fn new(body: Body, silence_limit: Duration, frame_limit: usize) -> Self {
        Self {
            body,
            buffer: Vec::new(),
            at: 0,
            ended: false,
            heard_at: Instant::now(),
            silence_limit,
            frame_limit,
        }
    }

    pub fn heard_at(&self) -> Instant {
        self.heard_at
    }

    pub fn frame_limit(&self) -> usize {
        self.frame_limit
    }

    /// The JSON of a frame: all of it, or its outline.
    pub fn json<'w>(&'w self, frame: &'w Frame) -> &'w [u8] {
        match frame {
            Frame::Whole(range) => &self.buffer[range.clone()],
            Frame::TooLarge(outline) => outline,
        }
    }

    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.at..]
    }

    pub fn skip(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Frees the buffer if all of it has been read, since the next event may be hours
    /// away.
    pub fn rest(&mut self) {
        if self.unread().is_empty() {
            self.buffer = Vec::new();
            self.at = 0;
        }
    }

    /// Reads more, and returns whether there was any. It loses nothing if it is
    /// cancelled.
    async fn fill(&mut self) -> Result<bool, Error> {
        // Moving what is unread costs no more than reading what it replaces did.
        if self.at >= 2 * self.unread().len() {
            self.buffer.drain(..self.at);
            self.at = 0;
        }
        if self.ended {
            return Ok(false);
        }
        let next =
            timeout_at(Instant::now() + self.silence_limit, self.body.frame()).await;
        match next.map_err(|_| Error::silence(self.silence_limit))?.transpose()? {
            Some(frame) => {
                self.buffer.extend_from_slice(frame.data_ref().map_or(&[], |data| data))
            }
            None => self.ended = true,
        }
        self.heard_at = Instant::now();
        Ok(!self.ended)
    }

    /// Reads until a good stretch is unread, or the body has ended.
    pub async fn gather(&mut self) -> Result<(), Error> {
        while self.unread().len() < AHEAD && self.fill().await? {}
        Ok(())
    }

    /// The next line, or `None` if the body ends between lines.
    pub async fn line(&mut self) -> Result<Option<Frame>, Error> {
        if self.peek().await?.is_none() {
            return Ok(None);
        }
        let newline = |bytes: &[u8]| memchr::memchr(b'\n', bytes).ok_or(bytes.len());
        self.frame(newline).await.map(Some)
    }

    /// The next JSON value, which stands inside a list or a map.
    pub async fn value(&mut self) -> Result<Frame, Error> {
        let mut scanner = Scanner::new(self.peek().await?.ok_or_else(cut)?);
        self.frame(|bytes| scanner.end(bytes)).await
    }

    /// Reads until `end`, which answers as [`Scanner::end`] does, finds the frame's end.
    async fn frame(
        &mut self,
        mut end: impl FnMut(&[u8]) -> Result<usize, usize>,
    ) -> Result<Frame, Error> {
        let mut length = 0;
        loop {
            let found = end(&self.unread()[length..]);
            length += found.unwrap_or_else(|taken| taken);
            if length > self.frame_limit {
                return Box::pin(self.outline()).await.map(Frame::TooLarge);
            }
            if found.is_ok() {
                self.at += length;
                return Ok(Frame::Whole(self.at - length..self.at));
            }
            if !self.fill().await? {
                return Err(cut());
            }
        }
    }

    /// Takes an oversized object or event without holding it. The outline has the short
    /// values of the top level, of `object` and of `metadata`, so it still tells which
    /// object this is. It is cut short, and so invalid, if even that is too much.
    async fn outline(&mut self) -> Result<Vec<u8>, Error> {
        let mut outline = Vec::new();
        let mut depth = 0;
        loop {
            let next = self.peek().await?.ok_or_else(cut)?;
            let opens = next == b'{'
                && (depth == 0
                    || outline.ends_with(b"\"object\":")
                    || outline.ends_with(b"\"metadata\":"));
            if opens || depth > 0 && b",:}]".contains(&next) {
                depth += i32::from(opens) - i32::from(next == b'}');
                outline.push(next);
                self.at += 1;
            } else {
                let kept = self.short_value(next).await?;
                outline.extend_from_slice(kept.map_or(b"\"\"", |at| &self.buffer[at]));
            }
            outline.truncate(MAX_OUTLINE);
            if depth == 0 {
                return Ok(outline);
            }
        }
    }

    /// Takes the value that starts with `first`. Returns where it is, if it is short.
    async fn short_value(&mut self, first: u8) -> Result<Option<Range<usize>>, Error> {
        let (mut scanner, mut length, mut is_short) = (Scanner::new(first), 0, true);
        loop {
            let found = scanner.end(&self.unread()[length..]);
            length += found.unwrap_or_else(|taken| taken);
            is_short &= length <= MAX_KEPT;
            if found.is_ok() {
                self.at += length;
                return Ok(is_short.then(|| self.at - length..self.at));
            }
            if !is_short {
                self.at += std::mem::take(&mut length);
            }
            if !self.fill().await? {
                return Err(cut());
            }
        }
    }

    /// The next byte that is not white space, or `None` at the end. It loses nothing if
    /// it is cancelled.
    pub async fn peek(&mut self) -> Result<Option<u8>, Error> {
        loop {
            self.at += self
                .unread()
                .iter()
                .take_while(|byte| byte.is_ascii_whitespace())
                .count();
            if !self.unread().is_empty() || !self.fill().await? {
                return Ok(self.unread().first().copied());
            }
        }
    }

    /// Takes `byte` if it comes next.
    pub async fn take(&mut self, byte: u8) -> Result<bool, Error> {
        let found = self.peek().await?.ok_or_else(cut)? == byte;
        self.at += usize::from(found);
        Ok(found)
    }

    pub async fn expect(&mut self, byte: u8) -> Result<(), Error> {
        if self.take(byte).await? { Ok(()) } else { Err(not_a_list()) }
    }
}

pub fn not_a_list() -> Error {
    Error::new(Reason::Decode, "the API server's answer is not a list")
}

fn cut() -> Error {
    Error::new(Reason::Connection, "the API server's answer was cut short")
}

#[cfg(test)]
mod tests {
    use bytes::Bytes;
    use serde_json::{Value, json};

    use super::*;

    /// A body that arrives so many bytes at a time.
    struct Trickle(Bytes, usize);

    impl hyper::body::Body for Trickle {
        type Data = Bytes;
        type Error = Error;

        fn poll_frame(
            mut self: std::pin::Pin<&mut Self>,
            _: &mut std::task::Context,
        ) -> std::task::Poll<Option<Result<hyper::body::Frame<Bytes>, Error>>> {
            let length = self.1.min(self.0.len());
            (length > 0)
                .then(|| Ok(hyper::body::Frame::data(self.0.split_to(length))))
                .into()
        }
    }

    #[tokio::test]
    async fn an_oversized_value_is_named_and_the_next_is_whole_however_the_bytes_arrive()
    {
        let long = "\\\"}{é".repeat(1000);
        let object = |long: &str, nested: Value| {
            let metadata = json!({"annotations": nested, "long": long, "name": "n\""});
            json!({"object": {"data": nested, "metadata": metadata, "size": 1}, "type": "ADDED"})
        };
        let values = [object(&long, json!({"a": [long]})), json!(long[..60]), json!(17)];
        let expected = [object("", json!("")), values[1].clone(), json!(17)];
        for step in [1, 7, 64, 100_000] {
            let body = Trickle(serde_json::to_vec_pretty(&values).unwrap().into(), step);
            let mut wire = Wire::new(body.boxed_unsync(), Duration::from_secs(9), 1000);
            for (before, expected) in b"[,,".iter().zip(&expected) {
                wire.expect(*before).await.unwrap();
                let frame = wire.value().await.unwrap();
                assert_eq!(
                    serde_json::from_slice::<Value>(wire.json(&frame)).unwrap(),
                    *expected
                );
            }
        }
    }
}
