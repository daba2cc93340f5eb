//! Huffman codes as deflate has them (RFC 1951, 3.2.2).

/// The bits that stand for a symbol, in the order that they are written. Unused symbols
/// have none.
#[derive(Clone, Copy, Default)]
pub struct Code {
    pub bits: u16,
    pub length: u8,
}

/// A code for each symbol that occurs, with at most `limit` bits.
pub fn codes<const N: usize>(counts: &[u32; N], limit: u8) -> [Code; N] {
    let mut leaves: Vec<(u32, u16)> = Vec::with_capacity(N);
    leaves.extend(counts.iter().copied().zip(0..).filter(|(count, _)| *count > 0));
    // Some decoders refuse a code that leaves bits unused, as one with a single symbol
    // would.
    let unused = counts.iter().copied().zip(0..).filter(|(count, _)| *count == 0);
    leaves.extend(unused.take(2_usize.saturating_sub(leaves.len())));
    leaves.sort_unstable_by_key(|(count, symbol)| {
        u64::from(*count) << 16 | u64::from(*symbol)
    });

    let mut depths = depths_of(&leaves);
    while depths.iter().any(|depth| *depth > limit) {
        // Counts that are more alike give a flatter tree.
        for (count, _) in &mut leaves {
            *count = *count / 2 + 1;
        }
        depths = depths_of(&leaves);
    }

    let mut codes = [Code::default(); N];
    let mut with_length = [0_u16; 16];
    for ((_, symbol), depth) in leaves.iter().zip(depths) {
        codes[usize::from(*symbol)].length = depth;
        with_length[usize::from(depth)] += 1;
    }
    assign_bits(&mut codes, &with_length);
    codes
}

/// How deep each of two or more leaves lies in the best tree. They must be in order of
/// count.
fn depths_of(leaves: &[(u32, u16)]) -> Vec<u8> {
    // The leaves, and then the inner nodes as they are made, which is in order of weight
    // too.
    let nodes = 2 * leaves.len() - 1;
    let mut weights = Vec::with_capacity(nodes);
    weights.extend(leaves.iter().map(|(count, _)| *count));
    let mut parents = vec![0; nodes];
    let mut next_leaf = 0;
    let mut next_inner = leaves.len();
    for node in leaves.len()..nodes {
        let mut weight = 0;
        for _ in 0..2 {
            let leaf_is_lighter = next_leaf < leaves.len()
                && weights
                    .get(next_inner)
                    .is_none_or(|inner| weights[next_leaf] <= *inner);
            let child = if leaf_is_lighter { &mut next_leaf } else { &mut next_inner };
            weight += weights[*child];
            parents[*child] = node;
            *child += 1;
        }
        weights.push(weight);
    }

    let mut depths = vec![0; nodes];
    for node in (0..nodes - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaves.len());
    depths
}

/// Numbers the codes by length and then by symbol, so that the lengths alone describe
/// them.
fn assign_bits(codes: &mut [Code], with_length: &[u16; 16]) {
    let mut next = [0_u32; 16];
    for length in 1..16 {
        next[length] = (next[length - 1] + u32::from(with_length[length - 1])) << 1;
    }
    for code in codes.iter_mut().filter(|code| code.length > 0) {
        let number = &mut next[usize::from(code.length)];
        code.bits = (*number as u16).reverse_bits() >> (16 - code.length);
        *number += 1;
    }
}
