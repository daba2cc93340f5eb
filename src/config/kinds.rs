//! Which kinds an entry asks for.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kinds {
    /// Empty for the core group.
    pub group: String,
    pub version: Version,
    /// `None` for every kind.
    pub kind: Option<String>,
    /// Whether another letter case, or the plural, names the kind too. It does on the command line; in a
    /// file it does not, as with kube-state-metrics.
    pub lenient: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Version {
    Named(String),
    Preferred,
    /// Every served version, so that each object shows once for each.
    All,
}

impl Kinds {
    /// Whether a kind is asked for, leaving aside which of its versions is preferred.
    pub fn matches(&self, group: &str, version: &str, kind: &str, plural: &str) -> bool {
        let named = |name: &String| {
            name == kind || (self.lenient && [kind, plural].iter().any(|own| own.eq_ignore_ascii_case(name)))
        };
        self.group == group
            && !matches!(&self.version, Version::Named(wanted) if wanted != version)
            && self.kind.as_ref().is_none_or(named)
    }

    pub fn gvk(&self) -> crate::kind::Gvk {
        let [g, v, k] = self.parts();
        crate::kind::Gvk::new(g, v, k)
    }

    /// The group, version and kind as they were asked for. The preferred version is empty.
    pub fn parts(&self) -> [&str; 3] {
        let version = match &self.version {
            Version::Named(version) => version,
            Version::Preferred => "",
            Version::All => "*",
        };
        [&self.group, version, self.kind.as_deref().unwrap_or("*")]
    }
}

/// The plural that a kind most likely has, for when there is no API server to ask.
pub fn guess_plural(kind: &str) -> String {
    let kind = kind.to_lowercase();
    match kind.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'i', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| kind.ends_with(end)) => format!("{kind}es"),
        _ => format!("{kind}s"),
    }
}

/// Whether the text could be a group, version or kind.
pub(super) fn is_api_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '.')
}

fn is_version(text: &str) -> bool {
    text.strip_prefix('v')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()) && !rest.contains('.'))
}

impl FromStr for Kinds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORMS: &str = "write group/version/Kind, group/Kind, group/*, or v1/Kind for the core group";
        let (group, version, kind) = match text.split('/').map(str::trim).collect::<Vec<_>>()[..] {
            [version, kind] | ["", version, kind] if is_version(version) => ("", Some(version), kind),
            [group, kind] if is_api_name(group) && !is_version(kind) => (group, None, kind),
            [group, version, kind] if is_api_name(group) => (group, Some(version), kind),
            _ => return Err(FORMS),
        };
        if ![kind].into_iter().chain(version).all(|part| part == "*" || is_api_name(part)) {
            return Err(FORMS);
        }
        let version = match version {
            None => Version::Preferred,
            Some("*") => Version::All,
            Some(version) => Version::Named(version.to_lowercase()),
        };
        Ok(Self {
            group: group.to_lowercase(),
            version,
            kind: (kind != "*").then(|| kind.into()),
            lenient: true,
        })
    }
}

impl fmt::Display for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.parts().into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_the_flag_is_read() {
        for (text, parts) in [
            ("shop.example.com/v1/Cart", ["shop.example.com", "v1", "Cart"]),
            (" shop.example.com/carts", ["shop.example.com", "", "carts"]),
            ("apps/*", ["apps", "", "*"]),
            ("apps/*/Deployment", ["apps", "*", "Deployment"]),
            ("v1/Pod", ["", "v1", "Pod"]),
            ("/v1/Pod", ["", "v1", "Pod"]),
            ("v1.example.com/Cart", ["v1.example.com", "", "Cart"]),
        ] {
            assert_eq!(text.parse::<Kinds>().unwrap().parts(), parts);
        }
        for text in
            ["Cart", "apps/v1", "*/Cart", "a/b/c/d", "apps//Cart", "apps/", "apps/v1/Ca rt", "apps/Dep*"]
        {
            assert!(text.parse::<Kinds>().is_err(), "{text}");
        }
    }
}
