//! The parts that rows are made of: a number is LEB128, and a chunk is a length and that
//! many bytes.
//!
//! Past the end of the bytes, numbers read as 0 and chunks as empty.

pub fn put_number(out: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

pub fn put_chunk(out: &mut Vec<u8>, bytes: &[u8]) {
    put_number(out, bytes.len());
    out.extend_from_slice(bytes);
}

/// Makes a chunk of what has been appended since `start`, with no second copy of it.
pub fn close_chunk(out: &mut Vec<u8>, start: usize) {
    let length = out.len() - start;
    put_number(out, length);
    let prefix = out.len() - start - length;
    out[start..].rotate_right(prefix);
}

pub fn take_number(bytes: &mut &[u8]) -> usize {
    let mut number = 0;
    let mut shift = 0;
    while let Some(&byte) = bytes.split_off_first() {
        number |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
        shift += 7;
    }
    number
}

pub fn take_chunk<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let length = take_number(bytes);
    bytes.split_off(..length).unwrap_or_default()
}
