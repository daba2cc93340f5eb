//! Inflates a gzipped response as it arrives.
//!
//! tower-http would do it 4 KiB at a time, which takes a fifth longer, and inflating is
//! the largest part of a list's cost.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use bytes::{Buf, Bytes};
use flate2::{Decompress, FlushDecompress, Status};
use hyper::body::{Body, Frame};

use super::error::Error;
use crate::status::Reason;

/// The most text in one frame, however well it was compressed.
const FRAME: usize = 64 << 10;

/// gzip's window, as a power of two.
const WINDOW_BITS: u8 = 15;

/// The text of a body's first gzip member.
pub struct Gunzip<B> {
    body: B,
    /// What has arrived, and is yet to be inflated.
    input: Bytes,
    inflater: Decompress,
    /// Set once the member has ended, and its checksum was right.
    is_whole: bool,
}

impl<B> Gunzip<B> {
    pub fn new(body: B) -> Self {
        Self {
            body,
            input: Bytes::new(),
            inflater: Decompress::new_gzip(WINDOW_BITS),
            is_whole: false,
        }
    }

    /// Empty if it takes more input to go on.
    fn inflate(&mut self) -> Result<Vec<u8>, Error> {
        let mut text = Vec::with_capacity(FRAME);
        let taken_before = self.inflater.total_in();
        let status =
            self.inflater.decompress_vec(&self.input, &mut text, FlushDecompress::None);
        self.is_whole =
            status.map_err(|error| Error::connection(&error))? == Status::StreamEnd;
        self.input.advance((self.inflater.total_in() - taken_before) as usize);
        Ok(text)
    }
}

impl<B: Body<Data = Bytes, Error = Error> + Unpin> Body for Gunzip<B> {
    type Data = Bytes;
    type Error = Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Error>>> {
        loop {
            let text = if self.is_whole { Vec::new() } else { self.inflate()? };
            if !text.is_empty() {
                return Poll::Ready(Some(Ok(Frame::data(text.into()))));
            }
            match ready!(Pin::new(&mut self.body).poll_frame(context)).transpose()? {
                Some(frame) => self.input = frame.into_data().unwrap_or_default(),
                None if self.is_whole => return Poll::Ready(None),
                None => {
                    let cut = Error::new(
                        Reason::Connection,
                        "the API server's answer was cut short",
                    );
                    return Poll::Ready(Some(Err(cut)));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use http_body_util::BodyExt;

    use super::*;

    struct Frames(std::vec::IntoIter<Bytes>);

    impl Body for Frames {
        type Data = Bytes;
        type Error = Error;

        fn poll_frame(
            mut self: Pin<&mut Self>,
            _: &mut Context,
        ) -> Poll<Option<Result<Frame<Bytes>, Error>>> {
            Poll::Ready(self.0.next().map(|bytes| Ok(Frame::data(bytes))))
        }
    }

    async fn read(packed: &[u8], frame: usize) -> Result<Bytes, Error> {
        let frames: Vec<Bytes> =
            packed.chunks(frame).map(Bytes::copy_from_slice).collect();
        Ok(Gunzip::new(Frames(frames.into_iter())).collect().await?.to_bytes())
    }

    #[tokio::test]
    async fn the_text_is_whole_and_right_or_it_is_an_error() {
        let text: String = (0..400).map(|number| format!("{number:1000}")).collect();
        let mut encoder =
            flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        let mut packed = encoder.finish().unwrap();
        for frame in [1, 100, packed.len()] {
            assert!(read(&packed, frame).await.unwrap() == text);
            assert!(read(&packed[..packed.len() - 1], frame).await.is_err());
        }
        let checksum = packed.len() - 8;
        packed[checksum] ^= 1;
        assert!(read(&packed, 100).await.is_err());
    }
}
