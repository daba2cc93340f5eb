//! A scraper that does as little as it can, and a server that does the same, to show the
//! limit.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Instant;

/// Copies a 200's body to `sink`, and returns the milliseconds to its last byte. HTTP/1.0
/// needs no chunks.
pub fn get(address: &str, gzip: bool, sink: &mut impl Write) -> io::Result<f64> {
    let start = Instant::now();
    let mut stream = TcpStream::connect(address)?;
    stream.write_all(
        format!(
            "GET /metrics HTTP/1.0\r\naccept-encoding: {}\r\n\r\n",
            if gzip { "gzip" } else { "identity" }
        )
        .as_bytes(),
    )?;
    let mut reader = BufReader::with_capacity(256 << 10, stream);
    let head: Vec<_> = (&mut reader)
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
        .collect();
    if !head.first().is_some_and(|status| status.contains(" 200 ")) {
        return Err(io::Error::other(head.join("\n")));
    }
    while let bytes @ [_, ..] = reader.fill_buf()? {
        let length = bytes.len();
        sink.write_all(bytes)?;
        reader.consume(length);
    }
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

pub fn time(address: &str, gzip: bool) -> f64 {
    get(address, gzip, &mut io::sink()).unwrap()
}

pub fn body(address: &str, gzip: bool) -> io::Result<Vec<u8>> {
    let mut body = Vec::new();
    get(address, gzip, &mut body).map(|_| body)
}

pub fn gunzip(body: &[u8]) -> String {
    let mut text = String::new();
    flate2::read::GzDecoder::new(body).read_to_string(&mut text).unwrap();
    text
}

/// Counts some of the lines of a gzip body, whose text may be too large to hold.
pub fn count_lines(body: &[u8], is_counted: impl Fn(&str) -> bool) -> usize {
    let mut text =
        BufReader::with_capacity(256 << 10, flate2::bufread::GzDecoder::new(body));
    let mut line = String::new();
    let mut count = 0;
    while text.read_line(&mut line).unwrap() > 0 {
        count += usize::from(is_counted(&line));
        line.clear();
    }
    count
}

/// The median time to get these bytes from a server that only sends them.
pub fn limit(body: &[u8]) -> f64 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for mut stream in listener.incoming().take(7).flatten() {
                BufReader::new(&stream)
                    .lines()
                    .map_while(Result::ok)
                    .find(String::is_empty);
                stream
                    .write_all(b"HTTP/1.0 200 OK\r\n\r\n")
                    .and_then(|()| stream.write_all(body))
                    .unwrap();
            }
        });
        crate::median(7, || time(&address, false))
    })
}
