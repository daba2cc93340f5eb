//! Finds the name that a misspelt one is most like.
//!
//! This runs for each absent kind whenever the cluster's kinds change, and there may be
//! hundreds of both. So the edit distance, which is slow, is measured only for a name
//! whose letters alone could make it the best so far.

/// Of some names, each with a value, the value of the one that is most like `word`. The
/// first wins a tie. Likeness runs from 0 to 1, and must be at least `least`.
pub fn nearest<'n, T>(
    word: &str,
    least: f64,
    names: impl Iterator<Item = (&'n str, T)>,
) -> Option<T> {
    let word = word[..word.floor_char_boundary(128)].to_lowercase();
    let letters = Letters::of(&word);
    let mut best = None;
    let mut to_beat = least.next_down();
    for (name, value) in names {
        if letters.most_likeness(name) <= to_beat {
            continue;
        }
        let likeness =
            strsim::normalized_damerau_levenshtein(&word, &name.to_lowercase());
        if likeness > to_beat {
            to_beat = likeness;
            best = Some(value);
        }
    }
    best
}

/// What a word is made of.
struct Letters {
    /// How often it has each byte.
    counts: [u8; 256],
    length: usize,
}

impl Letters {
    fn of(word: &str) -> Self {
        let mut counts = [0_u8; 256];
        for byte in word.bytes().map(usize::from) {
            counts[byte] = counts[byte].saturating_add(1);
        }
        Self { counts, length: word.chars().count() }
    }

    /// The likeness of an ASCII name, were the letters that both have in the same order.
    fn most_likeness(&self, name: &str) -> f64 {
        let mut unused = self.counts;
        let mut shared = 0;
        for byte in name.bytes() {
            let count = &mut unused[usize::from(byte.to_ascii_lowercase())];
            shared += usize::from(*count > 0);
            *count = count.saturating_sub(1);
        }
        let longest = self.length.max(name.len());
        1.0 - (longest - shared) as f64 / longest.max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_finds_what_measuring_every_name_finds() {
        for seed in 0..500 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut word = || -> String {
                let length = random.usize(0..9);
                (0..length)
                    .map(|_| random.choice(['a', 'b', 'C', '.']).unwrap())
                    .collect()
            };
            let names: Vec<String> = (0..12).map(|_| word()).collect();
            let word = word();
            let least = if seed % 2 == 0 { 0.0 } else { 0.5 };

            let likeness = |at: &usize| {
                let (word, name) = (word.to_lowercase(), names[*at].to_lowercase());
                strsim::normalized_damerau_levenshtein(&word, &name)
            };
            let expected = (0..names.len())
                .filter(|at| likeness(at) >= least)
                .min_by(|a, b| likeness(b).total_cmp(&likeness(a)));
            let found = nearest(&word, least, names.iter().map(String::as_str).zip(0..));
            assert_eq!(found, expected, "seed {seed}");
        }
    }
}
