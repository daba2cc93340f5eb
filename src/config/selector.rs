//! Label and field selectors. The API server applies them; they are read here so that a
//! typo stops the start and not each list, and so that objects in files can be selected
//! too.

use std::cmp::Ordering;
use std::fmt;

use super::is_subdomain;

/// The requirement that cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "{0:?} is not a label requirement; write `key=value`, `key!=value`, `key in (a,b)`, `key` or `!key`"
    )]
    Label(String),
    #[error(
        "{0:?} is not a field requirement; write `field=value` or `field!=value`, with no spaces"
    )]
    Field(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selector {
    text: String,
    terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Term {
    key: String,
    negated: bool,
    test: Test,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Test {
    Exists,
    OneOf(Vec<String>),
    Compares(Ordering, i64),
}

impl Selector {
    /// The labels or fields that it reads.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().map(|term| term.key.as_str())
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Reads a label selector. The empty one selects everything.
    pub fn labels(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let mut in_set = false;
        let terms = text.split(|c| {
            in_set = (in_set || c == '(') && c != ')';
            c == ',' && !in_set
        });
        let terms = terms.filter(|_| !text.is_empty()).map(str::trim);
        let terms = terms.map(|term| label_term(term).ok_or(Error::Label(term.into())));
        Ok(Self { terms: terms.collect::<Result<_, _>>()?, text: text.into() })
    }

    /// Checks the form alone. Which fields a kind can be selected by, only the API server
    /// knows.
    pub fn fields(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let mut escaped = false;
        let terms = text.split(|c| {
            let splits = c == ',' && !escaped;
            escaped = c == '\\' && !escaped;
            splits
        });
        let terms = terms.filter(|term| !term.is_empty());
        let terms = terms.map(|term| field_term(term).ok_or(Error::Field(term.into())));
        Ok(Self { terms: terms.collect::<Result<_, _>>()?, text: text.into() })
    }

    /// Whether every requirement holds, given the value of each label or field.
    pub fn matches(&self, value_of: impl Fn(&str) -> Option<String>) -> bool {
        self.terms.iter().all(|term| {
            let holds = value_of(&term.key).is_some_and(|value| match &term.test {
                Test::Exists => true,
                Test::OneOf(values) => values.contains(&value),
                Test::Compares(order, limit) => {
                    value.parse().is_ok_and(|value: i64| value.cmp(limit) == *order)
                }
            });
            holds != term.negated
        })
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn label_term(term: &str) -> Option<Term> {
    let (key, rest) =
        term.split_at(term.find(|c: char| "=!<> \t".contains(c)).unwrap_or(term.len()));
    let operators = ["==", "=", "!=", "!", "notin", "in", "<", ">", ""];
    let (operator, operand) = operators
        .iter()
        .find_map(|op| Some((*op, rest.trim().strip_prefix(op)?.trim())))?;
    let one_of = |list: &str| {
        let values: Vec<String> = list.split(',').map(|it| it.trim().into()).collect();
        values.iter().all(|value| is_label_value(value)).then_some(Test::OneOf(values))
    };
    let (key, test) = match operator {
        "" if operand.is_empty() => (key, Test::Exists),
        "!" if key.is_empty() => (operand, Test::Exists),
        "==" | "=" | "!=" if is_label_value(operand) => (key, one_of(operand)?),
        "in" | "notin" => (key, one_of(operand.strip_prefix('(')?.strip_suffix(')')?)?),
        "<" => (key, Test::Compares(Ordering::Less, operand.parse().ok()?)),
        ">" => (key, Test::Compares(Ordering::Greater, operand.parse().ok()?)),
        _ => return None,
    };
    let negated = ["!", "!=", "notin"].contains(&operator);
    is_label_key(key).then(|| Term { key: key.into(), negated, test })
}

fn field_term(term: &str) -> Option<Term> {
    let (field, value) = term.split_once('=')?;
    let key = field.strip_suffix('!').unwrap_or(field);
    let value =
        value.strip_prefix('=').unwrap_or(value).replace("\\,", ",").replace("\\=", "=");
    (!key.is_empty() && !key.contains(char::is_whitespace)).then(|| Term {
        key: key.into(),
        negated: key != field,
        test: Test::OneOf(vec![value]),
    })
}

pub fn is_label_key(key: &str) -> bool {
    let name = match key.split_once('/') {
        Some((prefix, name)) if prefix.len() <= 253 && is_subdomain(prefix) => name,
        _ => key,
    };
    !name.is_empty() && is_label_value(name)
}

pub fn is_label_value(value: &str) -> bool {
    let inner = ['-', '_', '.'];
    value.len() <= 63
        && value.chars().all(|c| c.is_ascii_alphanumeric() || inner.contains(&c))
        && value.trim_matches(inner) == value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn selectors_are_checked_as_the_api_server_checks_them() {
        for good in
            ["", "a", "!a", "a=", "a.io/b == c, d!=e", "a in (b, c),d notin(e)", "a>1"]
        {
            assert!(Selector::labels(good).is_ok(), "{good}");
        }
        for bad in [
            "a,", "=b", "a=b c", "a in b", "a in (b", "a: b", "a=b&c", "A.io/b", "a>b",
            "!a=b",
        ] {
            assert!(Selector::labels(bad).is_err(), "{bad}");
        }
        for good in ["", "metadata.name=a", "a!=b,c==d", r"a=b\,c"] {
            assert!(Selector::fields(good).is_ok(), "{good}");
        }
        for bad in ["a", "=b", "a = b", "a=b,c"] {
            assert!(Selector::fields(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_negated_term_matches_a_missing_label() {
        let value_of = |key: &str| (key == "a").then(|| "2".to_string());
        for (text, matches) in [
            ("a=2", true),
            ("a in (1,2),!b", true),
            ("b!=2,b notin (2),a>1", true),
            ("a,b", false),
            ("a!=2", false),
            ("a<2", false),
        ] {
            let selector = Selector::labels(text).unwrap();
            assert_eq!(selector.matches(value_of), matches, "{text}");
        }
    }
}
