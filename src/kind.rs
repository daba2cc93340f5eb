//! The names that Kubernetes gives to kinds, and the place in a cluster where one is
//! watched.

use std::fmt;

/// The groups with a dot in their name that Kubernetes itself serves. A CRD's group must
/// have a dot.
pub const BUILT_IN_GROUPS: [&str; 19] = [
    "admissionregistration.k8s.io",
    "apiextensions.k8s.io",
    "apiregistration.k8s.io",
    "authentication.k8s.io",
    "authorization.k8s.io",
    "certificates.k8s.io",
    "coordination.k8s.io",
    "discovery.k8s.io",
    "events.k8s.io",
    "flowcontrol.apiserver.k8s.io",
    "internal.apiserver.k8s.io",
    "lifecycle.k8s.io",
    "networking.k8s.io",
    "node.k8s.io",
    "rbac.authorization.k8s.io",
    "resource.k8s.io",
    "scheduling.k8s.io",
    "storage.k8s.io",
    "storagemigration.k8s.io",
];

/// Whether the group is one of Kubernetes' own, as the core group and `apps` are.
pub fn is_built_in(group: &str) -> bool {
    !group.contains('.') || BUILT_IN_GROUPS.contains(&group)
}

/// A group, version and kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Gvk {
    /// Empty for the core group.
    pub group: String,
    pub version: String,
    pub kind: String,
}

/// A kind at any of its versions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupKind {
    pub group: String,
    pub kind: String,
}

/// A kind at one version, with what it takes to list it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind {
    pub gvk: Gvk,
    pub plural: String,
    pub namespaced: bool,
}

/// Where one watch looks.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Within {
    Cluster,
    Namespace(String),
}

impl Gvk {
    pub fn new(group: &str, version: &str, kind: &str) -> Self {
        Self { group: group.into(), version: version.into(), kind: kind.into() }
    }

    /// What an object of this kind has as its `apiVersion`.
    pub fn api_version(&self) -> String {
        match self.group.as_str() {
            "" => self.version.clone(),
            group => format!("{group}/{}", self.version),
        }
    }

    pub fn group_kind(&self) -> GroupKind {
        GroupKind { group: self.group.clone(), kind: self.kind.clone() }
    }
}

impl fmt::Display for Gvk {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for part in [&self.group, &self.version] {
            if !part.is_empty() {
                write!(f, "{part}/")?;
            }
        }
        f.write_str(&self.kind)
    }
}

impl Kind {
    /// As kubectl and RBAC messages name it: `carts.shop.example.com`.
    pub fn resource(&self) -> String {
        match self.gvk.group.as_str() {
            "" => self.plural.clone(),
            group => format!("{}.{group}", self.plural),
        }
    }

    /// The URL path at which its objects are listed and watched.
    pub fn path(&self, within: &Within) -> String {
        let root = if self.gvk.group.is_empty() { "api" } else { "apis" };
        let api_version = self.gvk.api_version();
        match within {
            Within::Cluster => format!("/{root}/{api_version}/{}", self.plural),
            Within::Namespace(name) => {
                format!("/{root}/{api_version}/namespaces/{name}/{}", self.plural)
            }
        }
    }
}

impl Within {
    /// Where an object with this `metadata.namespace` is, which may be empty.
    pub fn of(namespace: &str) -> Self {
        if namespace.is_empty() {
            Self::Cluster
        } else {
            Self::Namespace(namespace.into())
        }
    }

    /// The namespace, unless this is the whole cluster.
    pub fn namespace(&self) -> Option<&str> {
        match self {
            Self::Cluster => None,
            Self::Namespace(name) => Some(name),
        }
    }
}

impl fmt::Display for Within {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cluster => f.write_str("cluster-wide"),
            Self::Namespace(name) => write!(f, "in namespace {name:?}"),
        }
    }
}
