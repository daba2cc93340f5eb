//! YAML text to a tree in which every node has its position and every scalar its
//! spelling.
//!
//! The tree is built from the parser's events. Going through serde would turn `True` and
//! `1.10` into values, and stop at the first mistake.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use serde_saphyr::granit_parser::{Event, Marker, Parser, ScalarStyle};

use crate::config::diagnostic::Position;

const MAX_DEPTH: usize = 64;

/// The least that a node counts toward the size limit, so that tiny nodes cannot fill
/// memory. A real config takes more text than this for each.
const NODE_BYTES: usize = 6;

#[derive(Clone, Debug)]
pub struct Node {
    pub at: Position,
    pub value: Value,
    /// Whether it is a scalar without quotes or a tag.
    pub is_plain: bool,
}

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Scalar(Rc<str>),
    List(Rc<[Node]>),
    /// With its merge keys resolved.
    Map(Rc<[Pair]>),
}

#[derive(Clone, Debug)]
pub struct Pair {
    pub key: Rc<str>,
    pub at: Position,
    pub node: Node,
}

impl Node {
    pub fn entries(&self) -> &[Pair] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| &*entry.key == key).map(|entry| &entry.node)
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Value::Scalar(text) = &self.value { Some(text) } else { None }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("this is not valid YAML: {0}")]
    Syntax(String),
    #[error("an alias cannot stand inside its own anchor")]
    Cycle,
    #[error(
        "the config has more than {0} keys and values here; --max-config-bytes raises the limit"
    )]
    TooManyNodes(usize),
    #[error(
        "with its aliases expanded, the config passes {0} bytes here; --max-config-bytes raises the limit"
    )]
    TooLarge(usize),
    #[error("the config is nested more than {MAX_DEPTH} levels deep")]
    TooDeep,
    #[error("a key must be text; if this is a template, render it first")]
    Key,
    #[error("the key `{0}` is repeated; remove one, or put `---` between documents")]
    RepeatedKey(String),
    #[error("`<<` can merge only maps")]
    Merge,
}

pub type Error = (Position, Problem);

fn events(text: &str) -> impl Iterator<Item = Result<(Event<'_>, Position), Error>> {
    let position =
        |marker: &Marker| Position(marker.line() as u32, marker.col() as u32 + 1);
    Parser::new_from_str(text).map(move |event| match event {
        Ok((event, span)) => Ok((event, position(&span.start))),
        Err(why) => Err((position(why.marker()), Problem::Syntax(why.info()))),
    })
}

/// Refuses a text that is too large or deep once its aliases are expanded, without
/// building anything.
fn measure(text: &str, limit: usize) -> Result<(), Error> {
    // The size and height of each anchor's node, and of each open node the anchor, start
    // and height so far.
    let mut anchors: HashMap<usize, (usize, usize)> = HashMap::new();
    let mut open: Vec<(usize, usize, usize)> = Vec::new();
    let mut total = 0;
    for event in events(text) {
        let (event, at) = event?;
        let (anchor, start, height) = match event {
            Event::SequenceStart(_, anchor, _) | Event::MappingStart(_, anchor, _) => {
                open.push((anchor, total, 0));
                total += NODE_BYTES;
                (0, total, 0)
            }
            Event::SequenceEnd | Event::MappingEnd => open.pop().unwrap_or_default(),
            Event::Scalar(text, _, anchor, _) => {
                let size = text.len().max(NODE_BYTES);
                total += size;
                (anchor, total - size, 0)
            }
            Event::Alias(anchor) => {
                let (size, height) = anchors.get(&anchor).ok_or((at, Problem::Cycle))?;
                total += size;
                (0, total, *height)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, (total - start, height));
        }
        if let Some(parent) = open.last_mut() {
            parent.2 = parent.2.max(height + 1);
        }
        if total > limit && anchors.is_empty() {
            return Err((at, Problem::TooManyNodes(limit / NODE_BYTES)));
        } else if total > limit {
            return Err((at, Problem::TooLarge(limit)));
        } else if open.len() + height > MAX_DEPTH {
            return Err((at, Problem::TooDeep));
        }
    }
    Ok(())
}

/// Every document that is not empty.
pub fn parse(text: &str, limit: usize) -> Result<Vec<Node>, Error> {
    measure(text, limit)?;
    let mut anchors: HashMap<usize, Node> = HashMap::new();
    // The nodes of each open list or map, under those of the stream itself.
    let mut open: Vec<(usize, Position, Vec<Node>)> = Vec::new();
    let mut nodes: Vec<Node> = Vec::new();
    for event in events(text) {
        let (event, at) = event?;
        let (anchor, node) = match event {
            Event::SequenceStart(_, anchor, _) | Event::MappingStart(_, anchor, _) => {
                open.push((anchor, at, std::mem::take(&mut nodes)));
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let (anchor, at, outer) = open.pop().unwrap_or_default();
                let inner = std::mem::replace(&mut nodes, outer);
                let value = match event {
                    Event::SequenceEnd => Value::List(inner.into()),
                    _ => map(&inner)?,
                };
                (anchor, Node { at, value, is_plain: false })
            }
            Event::Scalar(text, style, anchor, tag) => {
                let is_plain = style == ScalarStyle::Plain
                    && tag.is_none_or(|tag| tag.suffix() == "null");
                let value = match &*text {
                    "" | "~" | "null" | "Null" | "NULL" if is_plain => Value::Null,
                    text => Value::Scalar(text.into()),
                };
                (anchor, Node { at, value, is_plain })
            }
            Event::Alias(anchor) => {
                (0, anchors.get(&anchor).ok_or((at, Problem::Cycle))?.clone())
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, node.clone());
        }
        nodes.push(node);
    }
    nodes.retain(|node| !node.is_null());
    Ok(nodes)
}

/// Keys and values in turn. A map's own keys beat merged ones, and an earlier merged map
/// beats a later.
fn map(nodes: &[Node]) -> Result<Value, Error> {
    let (mut entries, mut merged) = (Vec::new(), Vec::new());
    let mut keys: HashSet<Rc<str>> = HashSet::new();
    for [key, node] in nodes.as_chunks().0 {
        let Value::Scalar(name) = &key.value else {
            return Err((key.at, Problem::Key));
        };
        if &**name == "<<" {
            merged.extend(match &node.value {
                Value::List(maps) => maps,
                _ => std::slice::from_ref(node),
            });
        } else if keys.insert(name.clone()) {
            entries.push(Pair { key: name.clone(), at: key.at, node: node.clone() });
        } else {
            return Err((key.at, Problem::RepeatedKey(name.to_string())));
        }
    }
    for node in merged {
        let Value::Map(more) = &node.value else {
            return Err((node.at, Problem::Merge));
        };
        entries
            .extend(more.iter().filter(|entry| keys.insert(entry.key.clone())).cloned());
    }
    Ok(Value::Map(entries.into()))
}
