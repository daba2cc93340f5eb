//! A sink that follows a small set of objects, such as the namespaces, and tells a
//! subscriber what changes.
//!
//! While the watch is down nothing is removed: losing sight of the objects is no sign
//! that they are gone.

use std::collections::BTreeMap;

use tokio::sync::watch;

use super::{Change, Sink, Via};
use crate::object::Projection;
use crate::series::Key;
use crate::turns::TimeShare;

pub struct Mirror<T, R, F> {
    projection: Projection,
    read: R,
    tell: F,
    /// Whether the latest list has had each object.
    keys: BTreeMap<Key, bool>,
    changes: Vec<(Key, Option<T>)>,
    bytes: usize,
    has_listed: bool,
    /// Whether even its first list must be current.
    pub is_exacting: bool,
    /// A change of this asks for all the objects again.
    pub relists: Option<watch::Receiver<()>>,
}

impl<T, R: Fn(&Change) -> T, F> Mirror<T, R, F> {
    /// `read` takes what is wanted of an object. `tell` is given the changes in order,
    /// with `None` for an object that is gone, and whether any list has been whole yet.
    pub fn new<Told>(projection: Projection, read: R, tell: F) -> Self
    where
        F: FnMut(Vec<(Key, Option<T>)>, bool) -> Told,
    {
        let (keys, changes, bytes, has_listed) = Default::default();
        Self {
            projection,
            read,
            tell,
            keys,
            changes,
            bytes,
            has_listed,
            is_exacting: false,
            relists: None,
        }
    }
}

impl<T: Send, R, F, Told> Sink for Mirror<T, R, F>
where
    R: Fn(&Change) -> T + Send,
    F: FnMut(Vec<(Key, Option<T>)>, bool) -> Told + Send,
    Told: Future<Output = ()> + Send,
{
    fn projection(&self) -> &Projection {
        &self.projection
    }

    async fn begin_list(&mut self) {
        self.keys.values_mut().for_each(|is_listed| *is_listed = false);
    }

    fn apply(&mut self, change: Change<'_>, _: Via) {
        let key = change.object().key();
        if let Change::Delete(_) = change {
            self.keys.remove(&key);
            return self.changes.push((key, None));
        }
        self.bytes += if let Change::Put(_, json) = change { json.len() } else { 0 };
        self.keys.insert(key.clone(), true);
        self.changes.push((key, Some((self.read)(&change))));
    }

    fn unflushed_bytes(&self) -> usize {
        self.bytes
    }

    async fn flush(&mut self, _: &mut TimeShare) {
        self.bytes = 0;
        (self.tell)(std::mem::take(&mut self.changes), self.has_listed).await;
    }

    async fn end_list(&mut self) {
        self.has_listed = true;
        let gone = self.keys.extract_if(.., |_, is_listed| !*is_listed);
        let gone = gone.map(|(key, _)| (key, None)).collect();
        (self.tell)(gone, true).await;
    }

    fn needs_a_current_list(&self) -> bool {
        self.is_exacting
    }

    async fn wants_list(&mut self) {
        if let Some(relists) = &mut self.relists
            && relists.changed().await.is_ok()
        {
            return;
        }
        std::future::pending().await
    }

    fn objects(&self) -> usize {
        self.keys.len()
    }
}
