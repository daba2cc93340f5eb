//! Cuts a response body into lines or JSON values as it arrives, holding little more than
//! one of them.

use std::ops::Range;
use std::time::Duration;

use http_body_util::BodyExt;
use tokio::time::{Instant, timeout_at};

use super::skim::Skimmer;
use crate::api::{Body, Error};
use crate::status::Reason;

/// How much [`Wire::gather`] gathers, so that nearly every object of a list is whole at
/// the first try.
const AHEAD: usize = 16 << 10;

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

    /// Reads until `end`, which is given each new stretch of bytes, finds where in it the
    /// frame ends.
    async fn frame(
        &mut self,
        mut end: impl FnMut(&[u8]) -> Option<usize>,
    ) -> Result<Frame, Error> {
        let mut searched = 0;
        let mut skimmer: Option<Skimmer> = None;
        loop {
            let found = end(&self.unread()[searched..]).map(|more| searched + more);
            searched = found.unwrap_or(self.unread().len());
            if skimmer.is_some() || searched > self.frame_limit {
                skimmer.get_or_insert_default().feed(&self.unread()[..searched]);
                self.at += std::mem::take(&mut searched);
            }
            if found.is_some() {
                self.at += searched;
                let whole = Frame::Whole(self.at - searched..self.at);
                return Ok(
                    skimmer.map_or(whole, |skimmer| Frame::TooLarge(skimmer.finish()))
                );
            }
            if !self.fill().await? {
                return Err(cut());
            }
        }
    }

    /// The next line, or `None` if the body ends between lines.
    pub async fn line(&mut self) -> Result<Option<Frame>, Error> {
        if self.peek().await?.is_none() {
            return Ok(None);
        }
        self.frame(|bytes| memchr::memchr(b'\n', bytes).map(|at| at + 1)).await.map(Some)
    }

    /// The next JSON value, which stands inside a list or a map.
    pub async fn value(&mut self) -> Result<Frame, Error> {
        let mut depth = 0_usize;
        let mut in_string = false;
        let mut escaped = false;
        let mut ends_value = |byte: &u8| {
            match byte {
                _ if in_string => {
                    in_string = escaped || *byte != b'"';
                    escaped = !escaped && *byte == b'\\';
                }
                b',' | b':' | b'}' | b']' if depth == 0 => return true,
                b'"' => in_string = true,
                b'{' | b'[' => depth += 1,
                b'}' | b']' => depth -= 1,
                _ => {}
            }
            false
        };
        self.frame(|bytes| bytes.iter().position(&mut ends_value)).await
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
