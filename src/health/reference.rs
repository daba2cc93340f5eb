//! An object as another names it, and what it is to that other.

use crate::object::Value;
use crate::series::Key;

/// The longest name that Kubernetes allows.
const MAX_NAME: usize = 253;

/// An object as another names it. It need not exist.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reference {
    /// `None` if it is left for the reader to work out.
    pub group: Option<Box<str>>,
    pub kind: Box<str>,
    /// In the referrer's namespace, unless it names another.
    pub key: Key,
    pub tie: Tie,
}

/// What a reference stands for, from the weakest claim to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    /// The object needs it. Its absence is a problem.
    Needs,
    /// The same, but its kind is only implied by the field's name, as in `clusterRef`.
    Implied,
    /// The object makes it, and may not have done so yet.
    Manages,
    /// The object stands in for it, as a Certificate does for its Secret.
    Provides,
    /// It is one of the object's `ownerReferences`.
    Owner,
    /// It made the object, by a label, an annotation or a field.
    Maker,
}

impl Reference {
    /// `None` unless the name could be an object's, which a template's is not.
    pub fn new(
        group: Option<&str>,
        kind: &str,
        namespace: &str,
        name: &str,
        tie: Tie,
    ) -> Option<Self> {
        let is_name = |text: &str| {
            text.len() <= MAX_NAME
                && text
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b"-._:@".contains(&byte))
        };
        let is_valid = !name.is_empty()
            && !kind.is_empty()
            && [group.unwrap_or(""), kind, namespace, name].into_iter().all(is_name);
        is_valid.then(|| Self {
            group: group.map(Into::into),
            kind: kind.into(),
            key: Key::new(namespace, name),
            tie,
        })
    }

    /// From a name, `namespace/name`, or a map with `name` and whichever of the rest it has.
    pub fn read(
        value: &Value,
        group: Option<&str>,
        kind: &str,
        namespace: &str,
        tie: Tie,
    ) -> Option<Self> {
        if let Some(text) = value.as_str() {
            let (namespace, name) = text.split_once('/').unwrap_or((namespace, text));
            return Self::new(group, kind, namespace, name, tie);
        }
        let text = |key| value.field(key).as_str();
        let given = |key| text(key).filter(|text| !text.is_empty());
        let of_version =
            given("apiVersion").map(|version| match version.split_once('/') {
                Some((group, _)) => group,
                None if version.contains('.') => version,
                None => "",
            });
        let group = text("group").or(text("apiGroup")).or(of_version).or(group);
        let (kind, namespace) =
            (given("kind").unwrap_or(kind), given("namespace").unwrap_or(namespace));
        Self::new(group, kind, namespace, given("name")?, tie)
    }

    /// Whether both name one object, however much each says of its group.
    pub fn is_like(&self, other: &Self) -> bool {
        // An `issuerRef` may name a ClusterIssuer.
        let is_implied = || {
            self.tie == Tie::Implied
                && other.kind.to_lowercase().ends_with(&self.kind.to_lowercase())
        };
        self.key == other.key && (self.kind == other.kind || is_implied())
    }
}
