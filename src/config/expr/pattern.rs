//! The patterns of `matches`, compiled once.

use regex::{Regex, RegexBuilder};
use regex_syntax::hir::{Hir, HirKind};

use super::{Error, re2};

#[derive(Debug)]
pub struct Pattern {
    pub regex: Regex,
    /// Its length with every counted repetition written out.
    pub places: usize,
}

impl Pattern {
    /// Refuses a pattern that takes more memory than `bytes`.
    pub fn new(text: &str, bytes: usize) -> Result<Self, Error> {
        let text = re2::translate(text);
        let built =
            RegexBuilder::new(&text).size_limit(bytes).dfa_size_limit(bytes / 5).build();
        let regex = built.map_err(|error| {
            // The lines before the last quote the pattern.
            let why = error.to_string();
            let why = why.lines().last().unwrap_or_default();
            Error::Pattern(why.trim_start_matches("error: ").into())
        })?;
        let places = regex_syntax::parse(&text).as_ref().map_or(usize::MAX, places);
        Ok(Self { regex, places })
    }
}

fn places(pattern: &Hir) -> usize {
    let inner = pattern.kind().subs().iter().map(places).fold(0, usize::saturating_add);
    match pattern.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Repetition(times) => {
            inner.saturating_mul(times.max.unwrap_or(times.min).max(1) as usize)
        }
        _ => inner.max(1),
    }
}
