//! Finds where a string, a list or a map ends, with vector instructions.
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
        let block = u8x16::from_array(block_at(json, at));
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

/// From an opening bracket: the length up to and with the one that closes it. `None` if
/// none does.
pub fn brackets(json: &[u8]) -> Option<usize> {
    let mut strings = Strings::default();
    let mut depth = 0;
    for at in (0..json.len()).step_by(64) {
        let block = block_at(json, at);
        let outside = !strings.mask(&block);
        // `[` and `{` differ in one bit, and so do `]` and `}`.
        let opening =
            outside & mask(&block, |bytes| (bytes | u8x16::splat(0x20)).simd_eq(b'{'));
        let closing =
            outside & mask(&block, |bytes| (bytes | u8x16::splat(0x20)).simd_eq(b'}'));
        let mut brackets = opening | closing;
        while brackets != 0 {
            let first = brackets.trailing_zeros();
            depth += if opening >> first & 1 == 1 { 1 } else { -1_isize };
            if depth == 0 {
                return Some(at + first as usize + 1);
            }
            brackets &= brackets - 1;
        }
    }
    None
}

/// Follows the strings from block to block.
#[derive(Default)]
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

/// The bytes from a place on, and zeros past the end.
#[inline(always)]
fn block_at<const N: usize>(json: &[u8], at: usize) -> [u8; N] {
    let rest = &json[at..];
    rest.first_chunk().copied().unwrap_or_else(|| padded(rest))
}

#[cold]
fn padded<const N: usize>(rest: &[u8]) -> [u8; N] {
    let mut block = [0; N];
    block[..rest.len()].copy_from_slice(rest);
    block
}
