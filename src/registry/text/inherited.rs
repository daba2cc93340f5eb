//! The labels that series take from their namespace.
//!
//! They are joined to a line when its text is written, and no row holds them. So when a
//! namespace is relabelled, no object has to be seen again.

use std::collections::BTreeMap;

use crate::series::text;

/// Names and values.
pub type NamespaceLabels = Vec<(String, String)>;

/// By namespace. Those without any are left out.
#[derive(Default)]
pub struct Inherited(BTreeMap<String, NamespaceLabels>);

impl Inherited {
    pub fn set(&mut self, namespace: &str, labels: NamespaceLabels) {
        if labels.is_empty() {
            self.0.remove(namespace);
        } else {
            self.0.insert(namespace.into(), labels);
        }
    }

    /// A line as a row holds it, with those of its namespace's labels that it lacks.
    /// `None` if there are none.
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

    /// The same with the labels in order of name, so that an inherited label and an
    /// object's own name the same group.
    pub fn join_in_order(&self, namespace: &str, line: &[u8]) -> Option<Vec<u8>> {
        let joined = self.join(namespace, line)?;
        let mut labels: Vec<&[u8]> = text::identifying_labels(&joined).collect();
        labels.sort_by_key(|label| label.split(|byte| *byte == b'=').next());
        Some(
            [b",", &labels.join(&b',')[..], &joined[memchr::memrchr(b'}', &joined)?..]]
                .concat(),
        )
    }

    pub fn has(&self, namespace: &str, labels: &NamespaceLabels) -> bool {
        self.0.get(namespace).map_or(&[][..], Vec::as_slice) == labels
    }
}
