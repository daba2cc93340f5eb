//! Which kinds an entry asks for: one by its name, or all that match a pattern.

use std::fmt;
use std::str::FromStr;

use crate::kind::{self, Gvk, Kind};

/// The value of a `--gvk`, `--category` or `--exclude-gvk`, or the same in a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Kinds {
    /// Empty for the core group. A `*` stands for any text, but then no built-in group
    /// matches.
    pub group: String,
    pub version: Version,
    pub name: Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Version {
    Named(String),
    Preferred,
    /// Every served version, so that each object shows once for each.
    All,
}

/// Which kinds of the groups are meant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Any,
    /// The kind, letter for letter, as kube-state-metrics reads a `groupVersionKind`.
    Exact(String),
    /// Any name that kubectl knows the kind by, in any letter case.
    Loose(String),
    Category(String),
}

/// A kind, and what else kubectl knows it by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Known {
    pub kind: Kind,
    /// Its short names, and its singular if that is not the kind in lower case.
    pub aliases: Vec<String>,
    pub categories: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum KindsError {
    #[error(
        "write group/version/Kind, group/Kind, group/*, *.example.com/*, plural.group, * for every custom \
         kind, or v1/Kind for the core group"
    )]
    Form,
    #[error("write {0}/* for every kind of those groups")]
    GlobWithoutKind(String),
    #[error("write the name of a category, as in `kubectl get managed`")]
    Category,
}

impl Kinds {
    /// `*`.
    pub fn every_custom_kind() -> Self {
        Self { group: "*".into(), version: Version::Preferred, name: Name::Any }
    }

    /// The custom kinds of a category.
    pub fn category(name: &str) -> Result<Self, KindsError> {
        if !is_api_name(name) {
            return Err(KindsError::Category);
        }
        Ok(Self {
            name: Name::Category(name.to_lowercase()),
            ..Self::every_custom_kind()
        })
    }

    /// Whether it reaches over groups. Such a pattern may match thousands of kinds, so
    /// they are reported more sparingly than those that somebody named.
    pub fn is_broad(&self) -> bool {
        self.group.contains('*')
    }

    /// Whether it names one kind of one group. No exclusion takes that away.
    pub fn is_one_kind(&self) -> bool {
        !self.is_broad() && self.kind_name().is_some()
    }

    /// The name of the kind, if one is given.
    pub fn kind_name(&self) -> Option<&str> {
        match &self.name {
            Name::Exact(name) | Name::Loose(name) => Some(name),
            Name::Any | Name::Category(_) => None,
        }
    }

    /// `carts.v1.example.com` may also mean the group `v1.example.com`, which kubectl
    /// tries second.
    pub fn second_reading(&self) -> Option<Self> {
        let (Version::Named(version), Name::Loose(_)) = (&self.version, &self.name)
        else {
            return None;
        };
        let group = format!("{version}.{}", self.group);
        Some(Self { group, version: Version::Preferred, name: self.name.clone() })
    }

    /// For where there is no catalog to say which reading holds.
    pub fn matches_either_reading(&self, known: &Known) -> bool {
        self.matches(known)
            || self.second_reading().is_some_and(|other| other.matches(known))
    }

    pub fn matches_group(&self, group: &str) -> bool {
        if self.is_broad() {
            !kind::is_built_in(group) && glob(&self.group, group)
        } else {
            self.group == group
        }
    }

    /// Whether a kind is asked for, leaving aside which of its versions is preferred.
    pub fn matches(&self, known: &Known) -> bool {
        let Kind { gvk, plural, .. } = &known.kind;
        let is_named = match &self.name {
            Name::Any => true,
            Name::Exact(name) => *name == gvk.kind,
            Name::Loose(name) => {
                let mut names = [&gvk.kind, plural].into_iter().chain(&known.aliases);
                names.any(|own| own.eq_ignore_ascii_case(name))
            }
            Name::Category(name) => known.categories.contains(name),
        };
        let is_other_version =
            matches!(&self.version, Version::Named(version) if *version != gvk.version);
        is_named && !is_other_version && self.matches_group(&gvk.group)
    }

    /// The group, version and kind as they were asked for. The preferred version is
    /// empty.
    pub fn as_gvk(&self) -> Gvk {
        let version = match &self.version {
            Version::Named(version) => version,
            Version::Preferred => "",
            Version::All => "*",
        };
        let kind = match &self.name {
            Name::Category(name) => &format!("category={name}"),
            _ => self.kind_name().unwrap_or("*"),
        };
        Gvk::new(&self.group, version, kind)
    }
}

/// Whether the text fits a pattern in which `*` stands for any run of characters.
pub fn glob(pattern: &str, text: &str) -> bool {
    let mut parts = pattern.split('*');
    let start = parts.next().unwrap_or_default();
    let Some(end) = parts.next_back() else { return pattern == text };
    let Some(mut rest) = text.strip_prefix(start).and_then(|rest| rest.strip_suffix(end))
    else {
        return false;
    };
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else { return false };
        rest = after;
    }
    true
}

/// Whether the text could be a group, version or kind.
pub(super) fn is_api_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '.')
}

/// Whether the text could be a group, or a glob of groups.
pub(super) fn is_group(text: &str) -> bool {
    is_api_name(&text.replace('*', "x"))
}

fn is_version(text: &str) -> bool {
    let number = text.strip_prefix('v').unwrap_or_default();
    number.starts_with(|c: char| c.is_ascii_digit()) && !number.contains('.')
}

/// The group, version and name in kubectl's `name.group` or `name.version.group`.
fn split_dotted(text: &str) -> Result<(&str, Option<&str>, &str), KindsError> {
    let (name, rest) = text.split_once('.').ok_or(KindsError::Form)?;
    if name.contains('*') {
        return Err(KindsError::GlobWithoutKind(text.into()));
    }
    match rest.split_once('.') {
        Some((version, group))
            if is_version(version) && (group.is_empty() || is_group(group)) =>
        {
            Ok((group, Some(version), name))
        }
        _ if is_group(rest) => Ok((rest, None, name)),
        _ => Err(KindsError::Form),
    }
}

impl FromStr for Kinds {
    type Err = KindsError;

    fn from_str(text: &str) -> Result<Self, KindsError> {
        let parts: Vec<&str> = text.split('/').map(str::trim).collect();
        let (group, version, name) = match parts[..] {
            ["*"] => ("*", None, "*"),
            [dotted] => split_dotted(dotted)?,
            [version, name] | ["", version, name] if is_version(version) => {
                ("", Some(version), name)
            }
            [group, name] if is_group(group) && !is_version(name) => (group, None, name),
            [group, version, name] if is_group(group) => (group, Some(version), name),
            _ => return Err(KindsError::Form),
        };
        let version = match version {
            None => Version::Preferred,
            Some("*") => Version::All,
            Some(version) if is_api_name(version) => {
                Version::Named(version.to_lowercase())
            }
            Some(_) => return Err(KindsError::Form),
        };
        let name = match name {
            "*" => Name::Any,
            name if is_api_name(name) => Name::Loose(name.into()),
            _ => return Err(KindsError::Form),
        };
        Ok(Self { group: group.to_lowercase(), version, name })
    }
}

impl fmt::Display for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.name {
            Name::Category(name) => write!(f, "the category {name}"),
            _ => self.as_gvk().fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_the_flag_is_read() {
        for (text, [group, version, kind]) in [
            ("shop.example.com/v1/Cart", ["shop.example.com", "v1", "Cart"]),
            (" shop.example.com/carts", ["shop.example.com", "", "carts"]),
            ("apps/*", ["apps", "", "*"]),
            ("apps/*/Deployment", ["apps", "*", "Deployment"]),
            ("v1/Pod", ["", "v1", "Pod"]),
            ("/v1/Pod", ["", "v1", "Pod"]),
            ("v1.example.com/Cart", ["v1.example.com", "", "Cart"]),
            ("*", ["*", "", "*"]),
            ("*/Cart", ["*", "", "Cart"]),
            ("*.FluxCD.io/*", ["*.fluxcd.io", "", "*"]),
            ("certificates.cert-manager.io", ["cert-manager.io", "", "certificates"]),
            (
                "certificates.v1.cert-manager.io",
                ["cert-manager.io", "v1", "certificates"],
            ),
            ("deployments.apps", ["apps", "", "deployments"]),
            ("pods.v1.", ["", "v1", "pods"]),
        ] {
            assert_eq!(
                text.parse::<Kinds>().unwrap().as_gvk(),
                Gvk::new(group, version, kind)
            );
        }
        for text in [
            "Cart",
            "apps/v1",
            "a/b/c/d",
            "apps//Cart",
            "apps/",
            "apps/v1/Ca rt",
            "apps/Dep*",
            "a.",
            ".a",
        ] {
            assert_eq!(text.parse::<Kinds>(), Err(KindsError::Form), "{text}");
        }
        let advice = "*.fluxcd.io".parse::<Kinds>().unwrap_err().to_string();
        assert!(advice.starts_with("write *.fluxcd.io/* "), "{advice}");
    }

    #[test]
    fn a_glob_matches_custom_groups_alone() {
        for (pattern, group, matches) in [
            ("*", "gateway.networking.k8s.io", true),
            ("*", "networking.k8s.io", false),
            ("*", "apps", false),
            ("*", "", false),
            ("*.k8s.io", "rbac.authorization.k8s.io", false),
            ("*.fluxcd.io", "source.toolkit.fluxcd.io", true),
            ("*.fluxcd.io", "fluxcd.io", false),
            ("*.fluxcd.io", "a.notfluxcd.io", false),
            ("s3.*.upbound.*", "s3.aws.upbound.io", true),
            ("a.b*b.c", "a.b.c", false),
        ] {
            let kinds: Kinds = format!("{pattern}/*").parse().unwrap();
            assert_eq!(kinds.matches_group(group), matches, "{pattern} and {group}");
        }
    }
}
