//! Writes a text as one deflate block with codes of its own (RFC 1951, 3.2.7).

use super::huffman;
use super::huffman::Code;
use super::matches::{LONGEST, Match};

/// The first alphabet has the 256 bytes, this symbol, and then the lengths of copies.
const END_OF_BLOCK: usize = 256;
const LITERALS_AND_LENGTHS: usize = 286;
const DISTANCES: usize = 30;

/// The order in which a header lists the third alphabet, in which it describes the other
/// two.
const HEADER_ORDER: [usize; 19] =
    [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// A symbol, and the plain bits that follow its code.
#[derive(Clone, Copy)]
struct Symbol {
    number: usize,
    extra: u32,
    extra_bits: u32,
}

impl Symbol {
    fn plain(number: usize) -> Self {
        Self { number, extra: 0, extra_bits: 0 }
    }

    fn of_length(length: u16) -> Self {
        if usize::from(length) == LONGEST {
            return Self::plain(LITERALS_AND_LENGTHS - 1);
        }
        let symbol = Self::of_range(u32::from(length) - 3, 2);
        Self { number: END_OF_BLOCK + 1 + symbol.number, ..symbol }
    }

    fn of_distance(distance: u16) -> Self {
        Self::of_range(u32::from(distance) - 1, 1)
    }

    /// The symbol tells a value's highest bit, and this many more.
    fn of_range(value: u32, precision: u32) -> Self {
        let extra_bits = (value | 1 << precision).ilog2() - precision;
        let number = (extra_bits << precision) + (value >> extra_bits);
        Self {
            number: number as usize,
            extra: value & ((1 << extra_bits) - 1),
            extra_bits,
        }
    }
}

/// Appends the block. An empty stored block follows it, so that it ends on a whole byte.
/// Neither is final.
pub fn write(text: &[u8], steps: &[Match], out: &mut Vec<u8>) {
    let (first, distances) = choose_codes(text, steps);
    let mut bits = Bits { out, pending: 0, count: 0 };
    write_header(&mut bits, &first, &distances);

    let mut rest = text;
    for step in steps {
        let (literals, copied) = rest.split_at(step.literals as usize);
        bits.put_literals(&first, literals);
        bits.put_symbol(&first, Symbol::of_length(step.length));
        bits.put_symbol(&distances, Symbol::of_distance(step.distance));
        rest = &copied[usize::from(step.length)..];
    }
    bits.put_literals(&first, rest);
    bits.put_symbol(&first, Symbol::plain(END_OF_BLOCK));

    bits.put(0, 3);
    bits.finish();
    out.extend_from_slice(&[0, 0, 0xff, 0xff]);
}

fn choose_codes(
    text: &[u8],
    steps: &[Match],
) -> ([Code; LITERALS_AND_LENGTHS], [Code; DISTANCES]) {
    let mut first = [0; LITERALS_AND_LENGTHS];
    let mut distances = [0; DISTANCES];
    let mut rest = text;
    for step in steps {
        let (literals, copied) = rest.split_at(step.literals as usize);
        for byte in literals {
            first[usize::from(*byte)] += 1;
        }
        first[Symbol::of_length(step.length).number] += 1;
        distances[Symbol::of_distance(step.distance).number] += 1;
        rest = &copied[usize::from(step.length)..];
    }
    for byte in rest {
        first[usize::from(*byte)] += 1;
    }
    first[END_OF_BLOCK] = 1;
    (huffman::codes(&first, 15), huffman::codes(&distances, 15))
}

fn write_header(bits: &mut Bits, first: &[Code], distances: &[Code]) {
    let mut symbols = Vec::with_capacity(128);
    describe(first, &mut symbols);
    describe(distances, &mut symbols);
    let mut counts = [0; HEADER_ORDER.len()];
    for symbol in &symbols {
        counts[symbol.number] += 1;
    }
    let codes = huffman::codes(&counts, 7);

    // Not final, and with codes of its own.
    bits.put(0b100, 3);
    bits.put(LITERALS_AND_LENGTHS as u32 - 257, 5);
    bits.put(DISTANCES as u32 - 1, 5);
    bits.put(HEADER_ORDER.len() as u32 - 4, 4);
    for number in HEADER_ORDER {
        bits.put(codes[number].length.into(), 3);
    }
    for symbol in symbols {
        bits.put_symbol(&codes, symbol);
    }
}

/// Lists the length of each code, with one symbol for a run of unused ones.
fn describe(mut codes: &[Code], symbols: &mut Vec<Symbol>) {
    while let Some(code) = codes.first() {
        let unused = codes.iter().take(138).take_while(|code| code.length == 0).count();
        let (symbol, described) = match unused {
            0..3 => (Symbol::plain(code.length.into()), 1),
            3..11 => {
                (Symbol { number: 17, extra: unused as u32 - 3, extra_bits: 3 }, unused)
            }
            _ => {
                (Symbol { number: 18, extra: unused as u32 - 11, extra_bits: 7 }, unused)
            }
        };
        symbols.push(symbol);
        codes = &codes[described..];
    }
}

/// Fills bytes from their lowest bit up.
struct Bits<'o> {
    out: &'o mut Vec<u8>,
    pending: u64,
    /// How many bits are pending; fewer than 32.
    count: u32,
}

impl Bits<'_> {
    #[inline(always)]
    fn put(&mut self, bits: u32, count: u32) {
        self.pending |= u64::from(bits) << self.count;
        self.count += count;
        if self.count >= 32 {
            self.out.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.count -= 32;
        }
    }

    #[inline(always)]
    fn put_literals(&mut self, codes: &[Code; LITERALS_AND_LENGTHS], literals: &[u8]) {
        for byte in literals {
            self.put_symbol(codes, Symbol::plain(usize::from(*byte)));
        }
    }

    #[inline(always)]
    fn put_symbol(&mut self, codes: &[Code], symbol: Symbol) {
        let Code { bits, length } = codes[symbol.number];
        self.put(
            u32::from(bits) | symbol.extra << length,
            u32::from(length) + symbol.extra_bits,
        );
    }

    fn finish(self) {
        self.out.extend_from_slice(
            &self.pending.to_le_bytes()[..self.count.div_ceil(8) as usize],
        );
    }
}
