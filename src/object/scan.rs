//! The one place that finds where a JSON value ends, without reading it.
//!
//! A block of bytes is compared with one byte at a stroke, which gives a *mask*: a bit
//! for each byte of the block, the lowest for the first.

use wide::u8x16;

/// From just after an opening quote: the length up to and with the closing one, and
/// whether there is an escape on the way. `None` if it does not close.
#[inline(always)]
pub fn rest_of_string(json: &[u8]) -> Option<(usize, bool)> {
    let mut at = 0;
    let mut has_escape = false;
    while at < json.len() {
        let rest = &json[at..];
        let block = u8x16::from_array(
            rest.first_chunk().copied().unwrap_or_else(|| padded(rest)),
        );
        let special = (block.simd_eq(b'"') | block.simd_eq(b'\\')).to_bitmask();
        if special == 0 {
            at += 16;
            continue;
        }
        at += special.trailing_zeros() as usize;
        if json[at] == b'"' {
            return Some((at + 1, has_escape));
        }
        has_escape = true;
        at += 2;
    }
    None
}

/// Finds the end of one value, whose bytes may arrive in pieces.
#[derive(Clone, Copy)]
pub struct Scanner {
    is_scalar: bool,
    depth: isize,
    strings: Strings,
}

impl Scanner {
    /// For a value that starts with this byte.
    pub fn new(first: u8) -> Self {
        let is_scalar = !matches!(first, b'{' | b'[');
        Self { is_scalar, depth: 0, strings: Strings::default() }
    }

    /// How many of these bytes the value still takes. A scalar reaches up to the
    /// delimiter after it. If the value goes on past them, the error says how many bytes
    /// were taken in, and the next call must start with the rest.
    #[inline]
    pub fn end(&mut self, json: &[u8]) -> Result<usize, usize> {
        let (blocks, rest) = json.as_chunks();
        for (number, block) in blocks.iter().enumerate() {
            if let Some(end) = self.end_in(block) {
                return Ok(64 * number + end);
            }
        }
        let taken = json.len() - rest.len();
        // On a copy, since the padding is no part of the value.
        { *self }.end_in(&padded(rest)).map(|end| taken + end).ok_or(taken)
    }

    #[inline(always)]
    fn end_in(&mut self, block: &[u8; 64]) -> Option<usize> {
        let outside = !self.strings.mask(block);
        // `[` and `{` differ in one bit, and so do `]` and `}`.
        let either = |bracket: u8| {
            outside & mask(block, |bytes| (bytes | u8x16::splat(0x20)).simd_eq(bracket))
        };
        let closing = either(b'}');
        if self.is_scalar {
            let between = mask(block, |bytes| bytes.simd_eq(b',') | bytes.simd_eq(b':'));
            let delimiters = closing | outside & between;
            return (delimiters != 0).then(|| delimiters.trailing_zeros() as usize);
        }
        let opening = either(b'{');
        let mut brackets = opening | closing;
        while brackets != 0 {
            let first = brackets.trailing_zeros();
            self.depth += if opening >> first & 1 == 1 { 1 } else { -1 };
            if self.depth == 0 {
                return Some(first as usize + 1);
            }
            brackets &= brackets - 1;
        }
        None
    }
}

/// Follows the strings from block to block.
#[derive(Clone, Copy, Default)]
struct Strings {
    /// Whether the last block ended within a string.
    is_open: bool,
    /// Whether it ended in a backslash that escapes what comes next.
    escapes_next: bool,
}

impl Strings {
    /// The bytes of the next block that are within a string.
    fn mask(&mut self, block: &[u8; 64]) -> u64 {
        let quotes = mask(block, |bytes| bytes.simd_eq(b'"')) & !self.escaped(block);
        // Each bit becomes whether the number of quotes up to it is odd.
        let mut within = quotes ^ u64::from(self.is_open);
        for shift in [1, 2, 4, 8, 16, 32] {
            within ^= within << shift;
        }
        self.is_open = within >> 63 == 1;
        within
    }

    /// The bytes that a backslash escapes.
    fn escaped(&mut self, block: &[u8; 64]) -> u64 {
        let mut escaped = u64::from(std::mem::take(&mut self.escapes_next));
        let mut backslashes = mask(block, |bytes| bytes.simd_eq(b'\\')) & !escaped;
        while backslashes != 0 {
            let first = 1 << backslashes.trailing_zeros();
            escaped |= first << 1;
            self.escapes_next = first == 1 << 63;
            backslashes &= !(first | escaped);
        }
        escaped
    }
}

#[inline(always)]
fn mask(block: &[u8; 64], test: impl Fn(u8x16) -> u8x16) -> u64 {
    let mut mask = 0;
    for (number, bytes) in block.as_chunks().0.iter().enumerate() {
        mask |= u64::from(test(u8x16::from_array(*bytes)).to_bitmask()) << (16 * number);
    }
    mask
}

/// The last bytes, and zeros past the end.
#[cold]
fn padded<const N: usize>(rest: &[u8]) -> [u8; N] {
    let mut block = [0; N];
    block[..rest.len()].copy_from_slice(rest);
    block
}
