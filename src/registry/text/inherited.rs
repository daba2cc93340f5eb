//! The routing labels that a series takes from elsewhere: from its namespace, or else from
//! what made its object, or else by default.
//!
//! They are joined to a line when its text is written, and no row holds them. So when a
//! namespace is relabelled, no object has to be seen again.

use std::collections::BTreeMap;

use crate::kind::{GroupKind, Gvk};
use crate::series::{Key, text};

/// Names and values.
pub type Labels = Vec<(String, String)>;

/// Namespaces and objects without any are left out.
#[derive(Default)]
pub struct Inherited {
    pub namespaces: BTreeMap<String, Labels>,
    pub objects: BTreeMap<GroupKind, BTreeMap<Key, Labels>>,
    pub defaults: Labels,
}

/// Whether `labels` are other than those that a map has for a key.
pub fn differ<K: Ord>(map: &BTreeMap<K, Labels>, key: &K, labels: &Labels) -> bool {
    map.get(key).map_or(&[][..], Vec::as_slice) != labels
}

/// Sets the labels for some keys.
pub fn set<K: Ord>(
    map: &mut BTreeMap<K, Labels>,
    changes: impl IntoIterator<Item = (K, Labels)>,
) {
    for (key, labels) in changes {
        if labels.is_empty() {
            map.remove(&key)
        } else {
            map.insert(key, labels)
        };
    }
}

impl Inherited {
    /// A line as a row holds it, with the labels that it lacks. `None` if it takes none.
    pub fn join(&self, kind: &Gvk, key: &Key, line: &[u8]) -> Option<Vec<u8>> {
        let of_kind = (!self.objects.is_empty())
            .then(|| self.objects.get(&kind.group_kind()))
            .flatten();
        let sources = [
            self.namespaces.get(key.namespace()),
            of_kind.and_then(|it| it.get(key)),
            Some(&self.defaults),
        ];
        let mut lacking = String::new();
        for (name, value) in sources.into_iter().flatten().flatten() {
            if !text::labels(line)
                .chain(text::labels(lacking.as_bytes()))
                .any(|(own, _)| own == name.as_bytes())
            {
                text::write_label(&mut lacking, name, value);
            }
        }
        if lacking.is_empty() {
            return None;
        }
        let (labels, value) = line.split_at(memchr::memrchr(b'}', line)?);
        Some([labels, lacking.as_bytes(), value].concat())
    }

    /// The same with the labels in order of name, so that an inherited label and an
    /// object's own name the same group.
    pub fn join_in_order(&self, kind: &Gvk, key: &Key, line: &[u8]) -> Option<Vec<u8>> {
        let joined = self.join(kind, key, line)?;
        let mut labels: Vec<&[u8]> = text::identifying_labels(&joined).collect();
        labels.sort_by_key(|label| label.split(|byte| *byte == b'=').next());
        Some(
            [b",", &labels.join(&b',')[..], &joined[memchr::memrchr(b'}', &joined)?..]]
                .concat(),
        )
    }
}
