//! Errors and warnings, each as `file:line:column: what, and what to do`. An error starts
//! with `error:`, unless it is formatted with `{:#}` to stand within a sentence.

use std::fmt;

/// A line and a column, both from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub u32, pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub source: String,
    pub at: Option<Position>,
    pub is_error: bool,
    pub message: String,
}

impl Diagnostic {
    pub(super) fn error(source: impl fmt::Display, message: impl fmt::Display) -> Self {
        let (source, message) = (source.to_string(), message.to_string());
        Self { source, at: None, is_error: true, message }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { source, at, is_error, message } = self;
        let place = at.map_or(String::new(), |at| format!(":{}:{}", at.0, at.1));
        let error = if *is_error && !f.alternate() { "error: " } else { "" };
        let warning = if *is_error { "" } else { "warning: " };
        // A key may hold anything, and must not start a line of the log or steer a
        // terminal.
        for character in format!("{error}{source}{place}: {warning}{message}").chars() {
            match character {
                '\u{2028}' | '\u{2029}' | '\0'..='\x1f' | '\x7f'..='\u{9f}' => {
                    write!(f, "{}", character.escape_default())?
                }
                _ => write!(f, "{character}")?,
            }
        }
        Ok(())
    }
}

/// Everything that was found in a config that has at least one error. Its text leads with
/// the errors.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Invalid(pub Vec<Diagnostic>);

impl From<Diagnostic> for Invalid {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut notes: Vec<&Diagnostic> = self.0.iter().collect();
        notes.sort_by_key(|note| !note.is_error);
        let Some((first, rest)) = notes.split_first() else { return Ok(()) };
        first.fmt(f)?;
        rest.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

impl std::error::Error for Invalid {}
