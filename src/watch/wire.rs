//! Cuts a response body into lines or JSON values as it arrives, holding little more than one of them.

use std::ops::Range;
use std::time::Duration;

use crate::api::Body;
use http_body_util::BodyExt;

use crate::api::Error as Failure;
use crate::status::Reason;

/// How much [`Wire::ahead`] gathers, so that nearly every object of a list is whole at the first try.
const AHEAD: usize = 16 << 10;

/// A line or a value. Its bytes are valid until the wire is next read.
pub enum Frame {
    Whole(Range<usize>),
    /// It passed the limit, and was skipped.
    TooLarge,
}

pub struct Wire {
    body: Body,
    buffer: Vec<u8>,
    /// Where the unread bytes start.
    at: usize,
    ended: bool,
    silence: Duration,
    pub limit: usize,
}

impl Wire {
    pub fn new(body: Body, silence: Duration, limit: usize) -> Self {
        Self { body, buffer: Vec::new(), at: 0, ended: false, silence, limit }
    }

    pub fn bytes(&self, range: Range<usize>) -> &[u8] {
        &self.buffer[range]
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.at..]
    }

    pub fn skip(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Reads more, unless the body has ended.
    async fn fill(&mut self) -> Result<bool, Failure> {
        // Moving what is unread costs no more than reading what it replaces did.
        if self.at >= 2 * self.unread().len() {
            self.buffer.drain(..self.at);
            self.at = 0;
        }
        if self.buffer.is_empty() {
            self.buffer.shrink_to(4 << 10);
        }
        if !self.ended {
            match tokio::time::timeout(self.silence, self.body.frame()).await {
                Err(_) => return Err(Failure::silence(self.silence)),
                Ok(Some(Err(error))) => return Err(error),
                Ok(Some(Ok(frame))) => {
                    self.buffer.extend_from_slice(frame.data_ref().map_or(&[], |data| data))
                }
                Ok(None) => self.ended = true,
            }
        }
        Ok(!self.ended)
    }

    pub async fn ahead(&mut self) -> Result<&[u8], Failure> {
        while self.unread().len() < AHEAD && !self.ended {
            self.fill().await?;
        }
        Ok(self.unread())
    }

    /// Reads until `end`, which is given each new stretch of bytes, finds where in it the frame ends.
    async fn frame(&mut self, mut end: impl FnMut(&[u8]) -> Option<usize>) -> Result<Frame, Failure> {
        let (mut seen, mut too_large) = (0, false);
        loop {
            if let Some(length) = end(&self.unread()[seen..]).map(|more| seen + more) {
                self.at += length;
                let whole = !too_large && length <= self.limit;
                return Ok(if whole { Frame::Whole(self.at - length..self.at) } else { Frame::TooLarge });
            }
            seen = self.unread().len();
            if too_large || seen > self.limit {
                (too_large, seen, self.at) = (true, 0, self.buffer.len());
            }
            if !self.fill().await? {
                return Err(cut());
            }
        }
    }

    /// The next line, or `None` if the body ends between lines.
    pub async fn line(&mut self) -> Result<Option<Frame>, Failure> {
        if self.peek().await?.is_none() {
            return Ok(None);
        }
        self.frame(|bytes| memchr::memchr(b'\n', bytes).map(|at| at + 1)).await.map(Some)
    }

    /// The next JSON value, which stands inside a list or a map.
    pub async fn value(&mut self) -> Result<Frame, Failure> {
        let (mut depth, mut in_text, mut escaped) = (0_usize, false, false);
        self.frame(|bytes| {
            bytes.iter().position(|byte| {
                match byte {
                    _ if in_text => {
                        (in_text, escaped) = (escaped || *byte != b'"', !escaped && *byte == b'\\')
                    }
                    b',' | b':' | b'}' | b']' if depth == 0 => return true,
                    b'"' => in_text = true,
                    b'{' | b'[' => depth += 1,
                    b'}' | b']' => depth -= 1,
                    _ => {}
                }
                false
            })
        })
        .await
    }

    /// The next byte that is not white space.
    pub async fn peek(&mut self) -> Result<Option<u8>, Failure> {
        loop {
            self.at += self.unread().iter().take_while(|byte| byte.is_ascii_whitespace()).count();
            if !self.unread().is_empty() || !self.fill().await? {
                return Ok(self.unread().first().copied());
            }
        }
    }

    /// Takes `byte` if it comes next.
    pub async fn take(&mut self, byte: u8) -> Result<bool, Failure> {
        let found = self.peek().await?.ok_or_else(cut)? == byte;
        self.at += usize::from(found);
        Ok(found)
    }

    pub async fn expect(&mut self, byte: u8) -> Result<(), Failure> {
        let found = self.take(byte).await?;
        found
            .then_some(())
            .ok_or_else(|| Failure::new(Reason::Decode, "the API server's answer is not a list"))
    }
}

fn cut() -> Failure {
    Failure::new(Reason::Connection, "the API server's answer was cut short")
}
