//! Errors and warnings, each as `file:line:column: what, and what to do`. An error starts
//! with `error:`.

use std::fmt;

/// A line and a column, both from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(pub u32, pub u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub source: String,
    pub at: Option<Position>,
    pub is_error: bool,
    pub message: String,
}

impl Diagnostic {
    pub(super) fn error(source: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self {
            source: source.to_string(),
            at: None,
            is_error: true,
            message: message.to_string(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let place = self
            .at
            .map(|Position(line, column)| format!(":{line}:{column}"))
            .unwrap_or_default();
        let (error, warning) =
            if self.is_error { ("error: ", "") } else { ("", "warning: ") };
        // A key may hold anything, and must not start a line of the log or steer a
        // terminal.
        for character in
            format!("{error}{}{place}: {warning}{}", self.source, self.message).chars()
        {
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(pub Vec<Diagnostic>);

impl From<Diagnostic> for Invalid {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (errors, warnings): (Vec<_>, Vec<_>) =
            self.0.iter().partition(|note| note.is_error);
        let lines: Vec<String> =
            errors.into_iter().chain(warnings).map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Invalid {}
