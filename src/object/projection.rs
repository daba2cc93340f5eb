//! Which fields the rules read, and the parser that keeps only those.
//!
//! The rest is skipped without recursion or allocation, however large or deep. A
//! projection may keep more than is read, never less.

use std::sync::Arc;

use super::Value;
use super::cursor::{Cursor, Malformed};

/// Lists and maps nested deeper than this are not read. That bounds the recursion.
pub const MAX_DEPTH: usize = 100;

/// Below this depth everything is kept, which bounds the tree however wildcards and names
/// combine.
const MAX_STEPS: usize = 8;

/// The fields of the metadata that every object is known by.
const IDENTITY: [&str; 4] = ["name", "namespace", "uid", "resourceVersion"];

/// One step from a list or map to what it holds.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    Field(&'a str),
    /// Every element, or every entry.
    Any,
    /// Everything from here down.
    All,
}

/// A scalar that a projection reaches is kept. A list or map keeps the children that it
/// names.
#[derive(Clone, Debug, Default)]
pub struct Projection {
    all: bool,
    /// Each includes `any`, and shares its tree as far as the two are alike.
    fields: Vec<(Arc<str>, Arc<Projection>)>,
    any: Option<Arc<Projection>>,
    /// At the root: the most values that are kept of one object. In memory, a value takes
    /// up to fifty times its JSON.
    pub most: Option<usize>,
}

impl Projection {
    /// Keeps what identifies an object, and nothing else.
    pub fn identity() -> Self {
        let mut projection = Self::default();
        for field in IDENTITY {
            projection.keep(&[Step::Field("metadata"), Step::Field(field)]);
        }
        projection
    }

    pub fn everything() -> Self {
        Self { all: true, ..Self::default() }
    }

    pub fn keep(&mut self, steps: &[Step]) {
        self.keep_below(steps, 0);
    }

    fn keep_below(&mut self, steps: &[Step], depth: usize) {
        let Some((step, rest)) = steps.split_first().filter(|_| !self.all) else {
            return;
        };
        let keep_rest = |child: &mut Arc<Self>| {
            if !rest.is_empty() {
                Arc::make_mut(child).keep_below(rest, depth + 1);
            }
        };
        match step {
            Step::Field(name) if depth < MAX_STEPS => {
                let at = self.fields.iter().position(|(field, _)| **field == **name);
                let at = at.unwrap_or_else(|| {
                    self.fields
                        .push(((*name).into(), self.any.clone().unwrap_or_default()));
                    self.fields.len() - 1
                });
                keep_rest(&mut self.fields[at].1);
            }
            Step::Any if depth < MAX_STEPS => {
                keep_rest(self.any.get_or_insert_default());
                self.fields.iter_mut().for_each(|(_, field)| keep_rest(field));
            }
            _ => *self = Self::everything(),
        }
    }

    /// What is kept of a map's entry, or of a list's elements if there is no key.
    pub fn child(&self, key: Option<&str>) -> Option<&Self> {
        if self.all {
            return Some(self);
        }
        let named =
            key.and_then(|key| self.fields.iter().find(|(field, _)| **field == *key));
        named.map(|(_, field)| &**field).or(self.any.as_deref())
    }

    /// Keeps what these selectors read.
    pub fn keep_selected(
        &mut self,
        labels: &crate::config::Selector,
        fields: &crate::config::Selector,
    ) {
        for key in labels.keys() {
            self.keep(&["metadata", "labels", key].map(Step::Field));
        }
        for path in fields.keys() {
            self.keep(&path.split('.').map(Step::Field).collect::<Vec<_>>());
        }
    }

    pub fn keeps_only(&self, field: &str) -> bool {
        self.child(None).is_none() && self.fields.iter().all(|(kept, _)| **kept == *field)
    }

    pub fn keeps(&self, field: &str) -> bool {
        self.child(Some(field)).is_some()
    }

    pub fn parse<'a>(&self, json: &'a [u8]) -> Result<Value<'a>, Malformed> {
        self.read(&mut Cursor::new(json))
    }

    /// Takes the object at a cursor.
    pub fn read<'a>(&self, cursor: &mut Cursor<'a>) -> Result<Value<'a>, Malformed> {
        let mut reader = Reader { room: Some(self.most.unwrap_or(usize::MAX)) };
        let object = reader.value(cursor, self, 0)?;
        Ok(if reader.room.is_some() { object } else { object.into_cut() })
    }
}

struct Reader {
    /// How many more values may be kept. `None` once one was not.
    room: Option<usize>,
}

impl Reader {
    #[inline(always)]
    fn value<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        keep: &Projection,
        depth: usize,
    ) -> Result<Value<'a>, Malformed> {
        match cursor.peek()? {
            b'{' | b'[' if depth >= MAX_DEPTH => cursor.skip().map(|()| Value::TooDeep),
            b'{' => self.map(cursor, keep, depth),
            b'[' => self.list(cursor, keep, depth),
            _ => cursor.scalar(),
        }
    }

    #[inline(never)]
    fn list<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        keep: &Projection,
        depth: usize,
    ) -> Result<Value<'a>, Malformed> {
        let mut items = Vec::new();
        match keep.child(None) {
            None => cursor.skip()?,
            Some(of_item) => cursor.items(|cursor| {
                if !self.take_room() {
                    return cursor.skip();
                }
                items.push(self.value(cursor, of_item, depth + 1)?);
                Ok(())
            })?,
        }
        Ok(Value::List(items))
    }

    #[inline(never)]
    fn map<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        keep: &Projection,
        depth: usize,
    ) -> Result<Value<'a>, Malformed> {
        /// A map that has none of its fields must not take room for thousands.
        const FEW: usize = 8;

        let mut entries = Vec::new();
        cursor.entries(|cursor, key| {
            let Some(of_entry) = keep.child(Some(&key)) else { return cursor.skip() };
            if !self.take_room() && !names_the_object(depth, &key) {
                return cursor.skip();
            }
            if entries.is_empty() {
                entries.reserve(keep.fields.len().min(FEW));
            }
            entries.push((key, self.value(cursor, of_entry, depth + 1)?));
            Ok(())
        })?;
        Ok(Value::map(entries))
    }

    /// Returns whether there was room for one more value.
    fn take_room(&mut self) -> bool {
        self.room = self.room.and_then(|room| room.checked_sub(1));
        self.room.is_some()
    }
}

/// These entries are kept whatever the room, so that an object that is refused can be
/// named.
fn names_the_object(depth: usize, key: &str) -> bool {
    (depth, key) == (0, "metadata") || depth == 1 && IDENTITY.contains(&key)
}
