//! A printer column's JSONPath, as a path or an expression that finds what kubectl shows:
//! the first match.

use serde_json::json;

use crate::config::RESERVED;
use crate::expression::number;

#[derive(Clone, PartialEq)]
pub enum Translation {
    Path(Vec<String>),
    Expr(String),
}

pub enum Segment {
    Field(String),
    Index(i64),
    /// `[*]`
    Each,
    /// `[?(@.key == literal)]`, or with `!=`
    Filter {
        key: Vec<Segment>,
        equal: bool,
        literal: serde_json::Value,
    },
}

impl Segment {
    pub fn field(&self) -> Option<&str> {
        if let Self::Field(name) = self { Some(name) } else { None }
    }

    fn in_path(&self) -> Option<String> {
        match self {
            Self::Field(name) => Some(name.clone()),
            Self::Index(at) => Some(at.to_string()),
            // `[status=False]` would match Unknown too, since both convert to 0.
            Self::Filter { key, equal: true, literal }
                if let [Self::Field(key)] = key.as_slice() =>
            {
                literal
                    .as_str()
                    .filter(|text| number::from_text(text).is_none())
                    .map(|text| format!("[{key}={text}]"))
            }
            Self::Each | Self::Filter { .. } => None,
        }
    }
}

/// `None` for anything but fields, indexes, `[*]` and filters by one field.
pub fn parse(json_path: &str) -> Option<Vec<Segment>> {
    let (mut rest, mut segments) = (json_path.trim(), Vec::new());
    while !rest.is_empty() {
        let (segment, after) =
            if let Some(inside) = rest.strip_prefix('[').or(rest.strip_prefix(".[")) {
                let (inside, after) = inside.split_once(']')?;
                (bracket(inside)?, after)
            } else {
                let field = rest.strip_prefix('.')?;
                let end = field
                    .match_indices(['.', '['])
                    .map(|(at, _)| at)
                    .find(|&at| !field[..at].ends_with('\\'));
                let (name, after) = field.split_at(end.unwrap_or(field.len()));
                let plain = !name.is_empty()
                    && !name.contains(|c: char| c.is_whitespace() || "*,".contains(c));
                (plain.then(|| Segment::Field(name.replace("\\.", ".")))?, after)
            };
        segments.push(segment);
        rest = after;
    }
    (!segments.is_empty()).then_some(segments)
}

fn bracket(inside: &str) -> Option<Segment> {
    let quoted = |text: &str| {
        let quote = text.chars().next().filter(|quote| "\"'".contains(*quote))?;
        text[1..]
            .strip_suffix(quote)
            .filter(|text| !text.contains(quote))
            .map(String::from)
    };
    if let Some(filter) =
        inside.strip_prefix("?(@").and_then(|filter| filter.strip_suffix(')'))
    {
        let (key, test) = filter.split_at(filter.find(['=', '!'])?);
        let (equal, literal) =
            (test.starts_with('='), test[1..].strip_prefix('=')?.trim());
        let literal = quoted(literal)
            .map(Into::into)
            .or_else(|| serde_json::from_str(literal).ok())?;
        return Some(Segment::Filter { key: parse(key)?, equal, literal });
    }
    Some(match inside {
        "*" => Segment::Each,
        "-1:" => Segment::Index(-1),
        _ if let Some(name) = quoted(inside) => Segment::Field(name.replace("\\.", ".")),
        _ => Segment::Index(inside.parse().ok()?),
    })
}

/// A path where one will do.
pub fn source(segments: &[Segment]) -> Option<Translation> {
    let path = segments.iter().map(Segment::in_path).collect::<Option<_>>();
    path.map(Translation::Path).or_else(|| expression(segments).map(Translation::Expr))
}

/// From the first `[*]` or filter on, the expression is the list of all that match so
/// far.
fn expression(segments: &[Segment]) -> Option<String> {
    let fans_out =
        |segment: &Segment| matches!(segment, Segment::Each | Segment::Filter { .. });
    let mut chains = segments.split(fans_out);
    let mut matches = format!("self{}", lookup(chains.next()?, "")?);
    for (at, (fan, chain)) in
        segments.iter().filter(|segment| fans_out(segment)).zip(chains).enumerate()
    {
        matches += if at > 0 { ".flatten()" } else { "" };
        if let Segment::Filter { key, equal, literal } = fan {
            let (operator, optional) =
                (if *equal { "==" } else { "!=" }, lookup(key, "?")?);
            matches += &format!(
                ".filter(x, x{optional}.hasValue() && x{} {operator} {literal})",
                lookup(key, "")?
            );
        }
        if !chain.is_empty() {
            matches += &format!(
                ".map(x, x{}.hasValue(), x{})",
                lookup(chain, "?")?,
                lookup(chain, "")?
            );
        }
    }
    Some(matches + "[0]")
}

/// Fields and indexes in CEL. `optional` is `?` to make each one optional.
fn lookup(chain: &[Segment], optional: &str) -> Option<String> {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && !name.contains("__")
            && !RESERVED.contains(&name)
    };
    let step = |segment: &Segment| match segment {
        Segment::Field(name) if is_name(name) => Some(format!(".{optional}{name}")),
        Segment::Field(name) => Some(format!("[{optional}{}]", json!(name))),
        Segment::Index(at) => Some(format!("[{optional}{at}]")),
        _ => None,
    };
    chain.iter().map(step).collect()
}
