//! Finds what a text repeats, in one pass that suits lines of series.
//!
//! Such a line is mostly a copy of an earlier one, so nothing within a copy is indexed:
//! only the bytes that were new, and the place where the copy starts. The next object's
//! lines then find this one's at the very places where they part from each other.

use crate::series::text::common_prefix;

/// Deflate's limits on a copy.
pub const LONGEST: usize = 258;
const FARTHEST: usize = 32 << 10;

/// A shorter copy would take more bits than the digits that it stands for.
const SHORTEST: usize = 6;

const INDEX_BITS: u32 = 12;

/// Some new bytes, and then a copy of earlier ones.
#[derive(Clone, Copy)]
pub struct Match {
    pub literals: u32,
    /// From 3 to [`LONGEST`].
    pub length: u16,
    pub distance: u16,
}

/// Describes the text in steps. What follows the last of them is new.
pub fn find(text: &[u8], steps: &mut Vec<Match>) {
    // By the hash of some bytes, the low half of the last place that had them. Any entry
    // may be wrong.
    let mut index = [0_u16; 1 << INDEX_BITS];
    let mut covered = 0;
    let mut at = 0;
    while let Some(ahead) = head(text, at) {
        let slot = &mut index
            [(ahead.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - INDEX_BITS)) as usize];
        let distance = usize::from((at as u16).wrapping_sub(*slot));
        *slot = at as u16;
        if !(1..=FARTHEST).contains(&distance)
            || head(text, at.wrapping_sub(distance)) != Some(ahead)
        {
            at += 1;
            continue;
        }
        let end = at + common_prefix(&text[at..], &text[at - distance..]);
        while at > covered.max(distance) && text[at - 1] == text[at - 1 - distance] {
            at -= 1;
        }
        push_copy(steps, at - covered, end - at, distance);
        covered = end;
        at = end;
    }
}

/// The [`SHORTEST`] bytes at a place, as a number. `None` near the end of the text.
fn head(text: &[u8], at: usize) -> Option<u64> {
    let bytes = text.get(at..)?.first_chunk()?;
    Some(u64::from_le_bytes(*bytes) << (64 - 8 * SHORTEST))
}

/// Adds a copy of any length, in as many steps as that takes.
fn push_copy(
    steps: &mut Vec<Match>,
    mut literals: usize,
    mut length: usize,
    distance: usize,
) {
    while length > 0 {
        let part = if length > LONGEST { LONGEST.min(length - 3) } else { length };
        steps.push(Match {
            literals: literals as u32,
            length: part as u16,
            distance: distance as u16,
        });
        literals = 0;
        length -= part;
    }
}
