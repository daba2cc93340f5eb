//! The labels that series take from their namespace.
//!
//! They are joined to a line when its text is written, and no row holds them. So when a namespace is
//! relabelled, no object has to be seen again.

use std::collections::BTreeMap;

use crate::series::text;

/// Names and values.
pub type NamespaceLabels = Vec<(String, String)>;

/// By namespace. Those without any are left out.
#[derive(Default)]
pub struct Inherited(BTreeMap<String, NamespaceLabels>);

impl Inherited {
    /// Returns whether that is a change.
    pub fn set(&mut self, namespace: &str, labels: NamespaceLabels) -> bool {
        if self.0.get(namespace).map_or(&[][..], Vec::as_slice) == labels {
            return false;
        }
        if labels.is_empty() {
            self.0.remove(namespace);
        } else {
            self.0.insert(namespace.into(), labels);
        }
        true
    }

    /// A line as a row holds it, with those of its namespace's labels that it lacks. `None` if there are none.
    pub fn join(&self, namespace: &str, line: &[u8]) -> Option<Vec<u8>> {
        let mut lacking = String::new();
        for (name, value) in self.0.get(namespace)? {
            if !text::labels(line).any(|(own, _)| own == name.as_bytes()) {
                text::write_label(&mut lacking, name, value);
            }
        }
        let (labels, value) = line.split_at(memchr::memrchr(b'}', line)?);
        Some([labels, lacking.as_bytes(), value].concat())
    }
}
