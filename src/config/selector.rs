//! Label and field selectors. The API server applies them; they are read here so that a
//! typo stops the start and not each list, and so that objects in files can be selected
//! too.

use std::fmt;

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
    Compares(std::cmp::Ordering, i64),
}

impl Selector {
    /// The labels or fields that it reads.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().map(|term| term.key.as_str())
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn labels(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let mut in_set = false;
        let terms = text.split(|c| {
            in_set = (in_set || c == '(') && c != ')';
            c == ',' && !in_set
        });
        let advice = "write `key=value`, `key!=value`, `key in (a,b)`, `key` or `!key`";
        let terms = terms.filter(|_| !text.is_empty()).map(str::trim).map(|term| {
            label_term(term)
                .ok_or_else(|| format!("{term:?} is not a label requirement; {advice}"))
        });
        Ok(Self { terms: terms.collect::<Result<_, _>>()?, text: text.into() })
    }

    /// Checks the form alone. Which fields a kind can be selected by, only the API server
    /// knows.
    pub fn fields(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let mut escaped = false;
        let terms = text.split(|c| {
            let splits = c == ',' && !escaped;
            escaped = c == '\\' && !escaped;
            splits
        });
        let advice = "write `field=value` or `field!=value`, with no spaces";
        let terms = terms.filter(|term| !term.is_empty()).map(|term| {
            field_term(term)
                .ok_or_else(|| format!("{term:?} is not a field requirement; {advice}"))
        });
        Ok(Self { terms: terms.collect::<Result<_, _>>()?, text: text.into() })
    }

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
    let one_of = |values: Vec<&str>| {
        values
            .iter()
            .all(|value| is_label_value(value))
            .then(|| Test::OneOf(values.iter().map(|v| v.to_string()).collect()))
    };
    let (key, test) = match operator {
        "" if operand.is_empty() => (key, Test::Exists),
        "!" if key.is_empty() => (operand, Test::Exists),
        "==" | "=" | "!=" => (key, one_of(vec![operand])?),
        "in" | "notin" => (
            key,
            one_of(
                operand
                    .strip_prefix('(')?
                    .strip_suffix(')')?
                    .split(',')
                    .map(str::trim)
                    .collect(),
            )?,
        ),
        "<" => (key, Test::Compares(std::cmp::Ordering::Less, operand.parse().ok()?)),
        ">" => (key, Test::Compares(std::cmp::Ordering::Greater, operand.parse().ok()?)),
        _ => return None,
    };
    is_label_key(key).then(|| Term {
        key: key.into(),
        negated: ["!", "!=", "notin"].contains(&operator),
        test,
    })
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
    let is_prefix = |prefix: &str| {
        prefix.len() <= 253
            && prefix.split('.').all(|part| part.parse::<super::Namespace>().is_ok())
    };
    let (prefix, name) =
        key.split_once('/').map_or((None, key), |(prefix, name)| (Some(prefix), name));
    prefix.is_none_or(is_prefix) && !name.is_empty() && is_label_value(name)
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
            assert_eq!(
                Selector::labels(text).unwrap().matches(value_of),
                matches,
                "{text}"
            );
        }
    }
}
