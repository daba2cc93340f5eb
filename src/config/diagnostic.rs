//! Errors and warnings, each as `file:line:column: what, and what to do`.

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
        Self { source: source.to_string(), at: None, is_error: true, message: message.to_string() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.source)?;
        if let Some(Position(line, column)) = self.at {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}{}", if self.is_error { "" } else { "warning: " }, self.message)
    }
}

/// Everything that was found in a config that has at least one error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(pub Vec<Diagnostic>);

impl From<Diagnostic> for Invalid {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Invalid {}
