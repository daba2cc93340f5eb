//! Reads which kinds an entry is for: `groupVersionKind`, `gvk` or `category`, and
//! `excludeGvk`.

use super::yaml::Node;
use super::{Fields, Reader, schema};
use crate::config::kinds::{Kinds, KindsError, Name, Version, is_api_name, is_group};

const KEYS: [&str; 3] = ["groupVersionKind", "gvk", "category"];

impl Reader {
    /// `None` if the entry is wrong or is skipped, which has then been noted.
    pub fn kinds(&mut self, resource: Fields) -> Option<Kinds> {
        let mut given =
            KEYS.into_iter().filter_map(|key| Some((key, resource.get(key)?)));
        let Some((key, node)) = given.next() else {
            let advice = "give its group, version and kind, or a `gvk` or `category`";
            self.error(
                resource.0.at,
                format!("this resource has no `groupVersionKind`; {advice}"),
            );
            return None;
        };
        if let Some((other, node)) = given.next() {
            self.error(
                node.at,
                format!("`{other}` stands in place of `{key}`; remove one of them"),
            );
        }
        match key {
            "gvk" => self.pattern(node, key, str::parse),
            "category" => self.pattern(node, key, Kinds::category),
            _ => self.group_version_kind(node),
        }
    }

    pub fn exclusions(&mut self, resource: Fields, kinds: Option<&Kinds>) -> Vec<Kinds> {
        let key = "excludeGvk";
        let nodes = self.list(resource, key);
        if !nodes.is_empty() && kinds.is_some_and(Kinds::is_one_kind) {
            self.warn(
                resource.at(key),
                "`excludeGvk` has no effect on a resource that names one kind; remove it",
            );
        }
        nodes.into_iter().filter_map(|node| self.pattern(node, key, str::parse)).collect()
    }

    pub fn pattern(
        &mut self,
        node: &Node,
        key: &str,
        parse: fn(&str) -> Result<Kinds, KindsError>,
    ) -> Option<Kinds> {
        let text = self.scalar(node, &format!("`{key}`"))?;
        parse(text.trim())
            .map_err(|why| self.error(node.at, format!("`{key}` {text:?}: {why}")))
            .ok()
    }

    fn group_version_kind(&mut self, node: &Node) -> Option<Kinds> {
        let fields = self.fields(node, &schema::GVK)?;
        let group = self.part(fields, "group", is_group);
        let version = self.part(fields, "version", is_api_name);
        let kind = self.part(fields, "kind", is_api_name);
        // kube-state-metrics skips these too, so a file that has one must not start to
        // watch a whole cluster.
        let any_group = fields.get("group").and_then(Node::as_str) == Some("*");
        if any_group || (group.is_none() && kind.is_none()) {
            let advice = "name one, or for every custom kind write `gvk: \"*\"` in place of `groupVersionKind`";
            self.warn(
                fields.at("group"),
                format!(
                    "this resource is skipped, since it names no API group; {advice}"
                ),
            );
            return None;
        }
        Some(Kinds {
            group: group.unwrap_or_default(),
            version: version.map_or(Version::All, Version::Named),
            name: kind.map_or(Name::Any, Name::Exact),
        })
    }

    /// `None` stands for all.
    fn part(
        &mut self,
        fields: Fields,
        key: &str,
        is_valid: fn(&str) -> bool,
    ) -> Option<String> {
        let name =
            self.text(fields, key).filter(|name| !name.is_empty() && *name != "*")?;
        if !is_valid(name) {
            let advice = match key {
                "group" => {
                    "give one name or a glob such as \"*.example.com\", with no `/`"
                }
                _ => "give one name, with no `/` or pattern, or \"*\" for all",
            };
            self.error(fields.at(key), format!("{name:?} cannot be a {key}; {advice}"));
        }
        Some(name.into())
    }
}
