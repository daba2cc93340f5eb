//! Text compressed in pieces that can be joined in any order.
//!
//! Each piece is deflated with no history and ends in a sync flush, so it is whole bytes
//! and not final. Pieces laid end to end are one deflate stream, whose CRC follows from
//! theirs.
//!
//! The encoder is our own because it pays: on the reference workload, a gzipped scrape after
//! changes takes 17% less time than with zlib-rs at level 2, which gives the same size.
//! zlib spends most of its time on setting up for each piece, and on indexing copies.

mod block;
mod huffman;
mod matches;

use std::sync::Arc;

use crc32fast::Hasher;

#[derive(Clone)]
pub struct Piece {
    pub packed: Arc<[u8]>,
    crc: u32,
    text_len: usize,
}

/// The same text for each [`crate::series::Format`].
pub type Runs = [Arc<Run>; 2];

/// Pieces in order, with their sums.
#[derive(Default)]
pub struct Run {
    pub pieces: Vec<Arc<[u8]>>,
    pub crc: Hasher,
    pub text_len: usize,
    pub packed_len: usize,
}

impl Run {
    pub fn from_text(text: &str) -> Self {
        let mut run = Self::default();
        run.push(&Deflater::default().piece(text.as_bytes()));
        run
    }

    pub fn push(&mut self, piece: &Piece) {
        self.pieces.push(piece.packed.clone());
        self.crc.combine(&Hasher::new_with_initial_len(piece.crc, piece.text_len as u64));
        self.text_len += piece.text_len;
        self.packed_len += piece.packed.len();
    }
}

/// Holds only buffers, which are worth keeping from one piece to the next.
#[derive(Default)]
pub struct Deflater {
    steps: Vec<matches::Match>,
    out: Vec<u8>,
}

impl Deflater {
    pub fn piece(&mut self, text: &[u8]) -> Piece {
        self.steps.clear();
        self.out.clear();
        matches::find(text, &mut self.steps);
        block::write(text, &self.steps, &mut self.out);
        Piece {
            packed: self.out.as_slice().into(),
            crc: crc32fast::hash(text),
            text_len: text.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use fastrand::Rng;

    use super::*;

    /// zlib reads it back, as the second of two pieces.
    fn check(text: &[u8]) -> usize {
        let [first, second] =
            [b"first", text].map(|text| Deflater::default().piece(text).packed);
        let stream = [&first[..], &second, &[3, 0]].concat();
        let mut back = Vec::new();
        flate2::read::DeflateDecoder::new(&stream[..]).read_to_end(&mut back).unwrap();
        assert!(back[5..] == *text, "{} bytes came back otherwise", text.len());
        second.len()
    }

    fn noise(rng: &mut Rng, length: usize) -> Vec<u8> {
        let highest = rng.u8(..);
        (0..length).map(|_| rng.u8(..=highest)).collect()
    }

    #[test]
    fn any_mixture_of_new_bytes_and_copies_comes_back() {
        for seed in 0..300 {
            let rng = &mut Rng::with_seed(seed);
            let mut text = Vec::new();
            for _ in 0..rng.usize(..40) {
                let length = rng.usize(..30);
                text.extend(noise(rng, length));
                let from = rng.usize(..=text.len());
                for at in (from..from + rng.usize(..600)).take_while(|_| from > 0) {
                    text.push(text[at - 1]);
                }
            }
            check(&text);
        }
    }

    #[test]
    fn copies_of_every_length_and_at_the_limits_of_distance_come_back() {
        let rng = &mut Rng::with_seed(1);
        let unique: Vec<u8> = (0..800).map(|_| rng.u8(1..)).collect();
        for length in 0..unique.len() {
            check(&[&unique[..length], &[0], &unique[..length], b"........"].concat());
        }
        for distance in [32_767, 32_768, 32_769, 65_535, 65_536, 65_537] {
            let size = check(
                &[&unique[..], &vec![0; distance - unique.len()], &unique].concat(),
            );
            assert_eq!(size < 1500, distance <= 32_768, "{distance}: {size}");
        }
    }

    #[test]
    fn no_code_is_longer_than_deflate_allows() {
        let mut counts = [1_u32; 30];
        for at in 2..counts.len() {
            counts[at] = counts[at - 1] + counts[at - 2];
        }
        for limit in [7, 15] {
            let lengths = huffman::codes(&counts, limit).map(|code| code.length);
            assert!(
                lengths.iter().all(|length| (1..=limit).contains(length)),
                "{lengths:?}"
            );
            assert_eq!(
                lengths.iter().map(|length| 1 << (15 - length)).sum::<u32>(),
                1 << 15
            );
        }
    }
}
