//! A cursor over JSON, which can pass over what is not wanted far faster than it could
//! read it.
//!
//! Most of an object is never read by any rule. What is passed over is not checked,
//! beyond finding its end. On the reference workload, the start takes 16% less CPU than
//! with a serde visitor that ignores the same fields.

use std::borrow::Cow;
use std::ops::Range;

use serde::de::DeserializeOwned;

use super::{Value, scan};

const CHECKED_AHEAD: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its JSON goes wrong at byte {at}")]
pub struct Malformed {
    pub at: usize,
}

/// Stands before a value. Each method takes that one value.
pub struct Cursor<'a> {
    json: &'a [u8],
    at: usize,
    /// A stretch that is known to be UTF-8, and where it starts.
    checked: &'a str,
    checked_from: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(json: &'a [u8]) -> Self {
        Self { json, at: 0, checked: "", checked_from: 0 }
    }

    /// What `read` returns, and the JSON that it has taken.
    pub fn with_source<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Malformed>,
    ) -> Result<(T, &'a [u8]), Malformed> {
        let start = self.at;
        let value = read(self)?;
        Ok((value, &self.json[start..self.at]))
    }

    /// The first byte of the value, which is left in place.
    pub fn peek(&mut self) -> Result<u8, Malformed> {
        loop {
            match self.json.get(self.at) {
                Some(b' ' | b'\n' | b'\r' | b'\t') => self.at += 1,
                Some(byte) => return Ok(*byte),
                None => return Err(self.malformed()),
            }
        }
    }

    /// Takes a map. `take_value` is given each key, and must take its value.
    pub fn entries(
        &mut self,
        mut take_value: impl FnMut(&mut Self, Cow<'a, str>) -> Result<(), Malformed>,
    ) -> Result<(), Malformed> {
        self.sequence(b'{', b'}', |cursor| {
            let key = cursor.text()?;
            cursor.expect(b':')?;
            take_value(cursor, key)
        })
    }

    /// Takes a list. `take_item` must take each of its items.
    pub fn items(
        &mut self,
        take_item: impl FnMut(&mut Self) -> Result<(), Malformed>,
    ) -> Result<(), Malformed> {
        self.sequence(b'[', b']', take_item)
    }

    /// Takes anything but a list or a map.
    #[inline(always)]
    pub fn scalar(&mut self) -> Result<Value<'a>, Malformed> {
        if self.peek()? == b'"' { self.text().map(Value::Text) } else { self.unquoted() }
    }

    /// Takes a string, which is borrowed unless it has an escape.
    #[inline(always)]
    pub fn text(&mut self) -> Result<Cow<'a, str>, Malformed> {
        let (within, has_escape) = self.quoted()?;
        if has_escape {
            return self
                .decode(&self.json[within.start - 1..=within.end])
                .map(Cow::Owned);
        }
        let known = self
            .checked
            .get(within.start - self.checked_from..within.end - self.checked_from);
        known.or_else(|| self.check(within)).map(Cow::Borrowed).ok_or(self.malformed())
    }

    /// Passes over any value, with no recursion or allocation, however large or deep it
    /// is.
    pub fn skip(&mut self) -> Result<(), Malformed> {
        match self.peek()? {
            b'{' | b'[' => {
                let end = scan::Scanner::new(b'{').end(&self.json[self.at..]);
                self.at += end.map_err(|_| self.malformed())?;
            }
            b'"' => _ = self.quoted()?,
            _ => _ = self.word()?,
        }
        Ok(())
    }

    fn sequence(
        &mut self,
        open: u8,
        close: u8,
        mut take_part: impl FnMut(&mut Self) -> Result<(), Malformed>,
    ) -> Result<(), Malformed> {
        self.expect(open)?;
        let mut has_more = self.peek()? != close;
        while has_more {
            take_part(self)?;
            has_more = self.peek()? == b',';
            self.at += usize::from(has_more);
        }
        self.expect(close)
    }

    fn expect(&mut self, byte: u8) -> Result<(), Malformed> {
        if self.peek()? != byte {
            return Err(self.malformed());
        }
        self.at += 1;
        Ok(())
    }

    /// Where a string is, without its quotes, and whether it has an escape.
    #[inline(always)]
    fn quoted(&mut self) -> Result<(Range<usize>, bool), Malformed> {
        self.expect(b'"')?;
        let start = self.at;
        let (length, has_escape) =
            scan::rest_of_string(&self.json[start..]).ok_or(self.malformed())?;
        self.at += length;
        Ok((start..self.at - 1, has_escape))
    }

    /// The bytes in a range, if they are UTF-8. Those that follow are checked with them,
    /// since one check of a long stretch costs less than one for each string.
    #[inline(never)]
    fn check(&mut self, range: Range<usize>) -> Option<&'a str> {
        let stretch =
            &self.json[range.start..self.json.len().min(range.end + CHECKED_AHEAD)];
        self.checked = str::from_utf8(stretch)
            .or_else(|_| str::from_utf8(&stretch[..range.len()]))
            .ok()?;
        self.checked_from = range.start;
        self.checked.get(..range.len())
    }

    fn unquoted(&mut self) -> Result<Value<'a>, Malformed> {
        Ok(match self.word()? {
            b"null" => Value::Null,
            b"true" => Value::Bool(true),
            b"false" => Value::Bool(false),
            number => {
                let number: serde_json::Number = self.decode(number)?;
                let float = || number.as_f64().map_or(Value::Null, Value::number);
                number.as_i64().map_or_else(float, Value::Int)
            }
        })
    }

    /// A number, `true`, `false` or `null`.
    fn word(&mut self) -> Result<&'a [u8], Malformed> {
        let rest = &self.json[self.at..];
        let is_of_word = |byte: &&u8| {
            byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.')
        };
        let length = rest.iter().take_while(is_of_word).count();
        self.at += length;
        if length > 0 { Ok(&rest[..length]) } else { Err(self.malformed()) }
    }

    fn decode<T: DeserializeOwned>(&self, json: &[u8]) -> Result<T, Malformed> {
        serde_json::from_slice(json).map_err(|_| self.malformed())
    }

    fn malformed(&self) -> Malformed {
        Malformed { at: self.at }
    }
}
