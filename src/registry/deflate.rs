//! Text compressed in pieces that can be joined in any order.
//!
//! Each piece is deflated with no history and ends in a sync flush, so it is whole bytes and not final.
//! Pieces laid end to end are one deflate stream, whose CRC follows from theirs.

use std::sync::Arc;

use crc32fast::Hasher;
use flate2::{Compress, Compression, FlushCompress};

const LEVEL: u32 = 3;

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
    pub(super) pieces: Vec<Arc<[u8]>>,
    pub(super) crc: Hasher,
    pub(super) text_len: usize,
    pub(super) packed_len: usize,
}

impl Run {
    pub fn from_text(text: &str) -> Self {
        let mut run = Self::default();
        run.push(&Deflater::default().piece(text.as_bytes()));
        run
    }

    pub(super) fn push(&mut self, piece: &Piece) {
        self.pieces.push(piece.packed.clone());
        self.crc.combine(&Hasher::new_with_initial_len(piece.crc, piece.text_len as u64));
        self.text_len += piece.text_len;
        self.packed_len += piece.packed.len();
    }
}

pub struct Deflater {
    state: Compress,
    out: Vec<u8>,
}

impl Default for Deflater {
    fn default() -> Self {
        Self { state: Compress::new(Compression::new(LEVEL), false), out: Vec::new() }
    }
}

impl Deflater {
    pub fn piece(&mut self, text: &[u8]) -> Piece {
        self.state.reset();
        self.out.clear();
        // Above zlib's bound for text that does not compress, so one call takes it all and cannot fail.
        self.out.reserve(text.len() + text.len() / 4 + 128);
        let _ = self.state.compress_vec(text, &mut self.out, FlushCompress::Sync);
        Piece { packed: self.out.as_slice().into(), crc: crc32fast::hash(text), text_len: text.len() }
    }
}
