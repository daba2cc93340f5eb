//! A response's bytes, a chunk at a time. It is never built whole, and its length is
//! known at the start.

use std::io::{self, Read};
use std::sync::Arc;

use bytes::Bytes;
use crc32fast::Hasher;
use flate2::read::DeflateDecoder;

use super::deflate::Run;

/// A larger chunk takes fewer writes, but a stalled client holds one, or two if it has
/// stopped near the end of the first.
const CHUNK: usize = 128 << 10;
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
const FINAL_BLOCK: [u8; 2] = [3, 0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Identity,
    /// One member, since `curl --compressed` and others stop after the first.
    Gzip,
}

pub struct Body {
    source: Box<dyn Read + Send>,
    remaining: usize,
}

impl Body {
    pub fn new(runs: Vec<Arc<Run>>, encoding: Encoding) -> Self {
        let text_len: usize = runs.iter().map(|run| run.text_len).sum();
        let packed_len: usize = runs.iter().map(|run| run.packed_len).sum();
        let mut crc = Hasher::new();
        for run in &runs {
            crc.combine(&run.crc);
        }
        let deflated =
            Pieces { runs: runs.into_iter(), run: Arc::default(), piece: 0, offset: 0 };
        let deflated = deflated.chain(FINAL_BLOCK.as_slice());
        match encoding {
            Encoding::Identity => Self {
                source: Box::new(DeflateDecoder::new(deflated)),
                remaining: text_len,
            },
            Encoding::Gzip => {
                let trailer =
                    [crc.finalize().to_le_bytes(), (text_len as u32).to_le_bytes()]
                        .concat();
                Self {
                    remaining: GZIP_HEADER.len()
                        + packed_len
                        + FINAL_BLOCK.len()
                        + trailer.len(),
                    source: Box::new(
                        GZIP_HEADER
                            .as_slice()
                            .chain(deflated)
                            .chain(io::Cursor::new(trailer)),
                    ),
                }
            }
        }
    }

    /// A body that is small enough to have been built whole.
    pub fn text(text: String, encoding: Encoding) -> Self {
        match encoding {
            Encoding::Identity => {
                Self { remaining: text.len(), source: Box::new(io::Cursor::new(text)) }
            }
            Encoding::Gzip => Self::new(vec![Arc::new(Run::from_text(&text))], encoding),
        }
    }

    /// The bytes still to come.
    pub fn remaining(&self) -> usize {
        self.remaining
    }
}

impl Iterator for Body {
    type Item = io::Result<Bytes>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut chunk = vec![0; self.remaining.min(CHUNK)];
        self.remaining -= chunk.len();
        (!chunk.is_empty())
            .then(|| self.source.read_exact(&mut chunk).map(|()| chunk.into()))
    }
}

/// The pieces of some runs, end to end. A run is let go once it has been read.
struct Pieces {
    runs: std::vec::IntoIter<Arc<Run>>,
    run: Arc<Run>,
    piece: usize,
    offset: usize,
}

impl Read for Pieces {
    fn read(&mut self, mut out: &mut [u8]) -> io::Result<usize> {
        let room = out.len();
        while !out.is_empty() {
            let Some(piece) = self.run.pieces.get(self.piece) else {
                let Some(run) = self.runs.next() else { break };
                self.run = run;
                self.piece = 0;
                continue;
            };
            self.offset += io::Write::write(&mut out, &piece[self.offset..])?;
            if self.offset == piece.len() {
                self.piece += 1;
                self.offset = 0;
            }
        }
        Ok(room - out.len())
    }
}
