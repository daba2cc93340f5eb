//! The namespaces to watch. Only the empty name, on its own, means the whole cluster.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

/// The valid name of a watched namespace.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Namespace(String);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scope {
    All,
    Only(BTreeSet<Namespace>),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(
        "the list of namespaces is empty, which would watch nothing; name some, or give just \"\" for the whole cluster"
    )]
    Empty,
    #[error(
        "{0:?} is not a namespace name: those have at most 63 lower-case letters, digits and inner hyphens"
    )]
    Name(String),
}

/// Whether each part between dots has the form of a namespace's name.
pub fn is_subdomain(name: &str) -> bool {
    name.split('.').all(|part| part.parse::<Namespace>().is_ok())
}

impl Namespace {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl std::borrow::Borrow<str> for Namespace {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl FromStr for Namespace {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let valid = (1..=63).contains(&name.len())
            && name
                .chars()
                .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
            && name.trim_matches('-') == name;
        if valid { Ok(Self(name.into())) } else { Err(Error::Name(name.into())) }
    }
}

impl fmt::Display for Namespace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Scope {
    /// The names in a comma list, without its blanks.
    pub fn names(list: &str) -> Result<BTreeSet<Namespace>, Error> {
        let names = list.split(',').map(str::trim);
        names.filter(|name| !name.is_empty()).map(str::parse).collect()
    }

    pub fn union(self, other: Self) -> Self {
        match (self, other) {
            (Self::Only(ours), Self::Only(theirs)) => Self::Only(&ours | &theirs),
            _ => Self::All,
        }
    }

    pub fn contains(&self, namespace: &str) -> bool {
        match self {
            Self::All => true,
            Self::Only(names) => names.contains(namespace),
        }
    }
}

impl FromStr for Scope {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        match Self::names(list)? {
            _ if list.is_empty() => Ok(Self::All),
            names if names.is_empty() => Err(Error::Empty),
            names => Ok(Self::Only(names)),
        }
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::All => f.write_str("all"),
            Self::Only(names) => f.write_str(
                &names.iter().map(Namespace::as_str).collect::<Vec<_>>().join(","),
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_list_never_widens_to_the_cluster() {
        assert_eq!("".parse(), Ok(Scope::All));
        for (list, names) in [("a,", "a"), (" b , a,,b", "a,b")] {
            assert_eq!(list.parse::<Scope>().unwrap().to_string(), names);
        }
        for list in [",", " ", " , "] {
            assert_eq!(list.parse::<Scope>(), Err(Error::Empty));
        }
        for name in ["Team", "a_b", "-a", "a.b", "*", "\"\"", &"a".repeat(64)] {
            assert_eq!(name.parse::<Scope>(), Err(Error::Name(name.into())));
        }
    }
}
