//! What a config says about health: an entry's `health` and `links`, and `spec.ignore`.

use super::yaml::Node;
use super::{Fields, Reader, schema};
use crate::config::kinds::is_api_name;
use crate::config::{Expr, Kinds, Selector};

/// An entry's rule for the verdicts of its kinds, and their links. Of the four tests, the
/// first that is true decides.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct HealthRule {
    pub suspended: Option<Expr>,
    pub degraded: Option<Expr>,
    pub progressing: Option<Expr>,
    pub healthy: Option<Expr>,
    pub reason: Option<Expr>,
    pub message: Option<Expr>,
    pub since: Option<Expr>,
    pub links: Vec<Link>,
}

/// One way in which the objects of a kind refer to others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    pub relation: Relation,
    /// Gives a name, a map with `name`, or a list of those.
    pub to: Expr,
    /// For a reference that does not give its own. The kind may be empty.
    pub group: Option<String>,
    pub kind: String,
    /// If there are any, it counts only while the object's reason matches one.
    pub reasons: Vec<String>,
    pub condition: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    DependsOn,
    Manages,
    Provides,
    MadeBy,
    RunOf,
}

/// Objects that are never a problem: those that match all of this. An empty list matches
/// any.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ignore {
    pub kinds: Option<Kinds>,
    pub namespaces: Vec<String>,
    pub names: Vec<String>,
    pub label_selector: Selector,
}

impl Reader {
    /// `None` if the entry has neither `health` nor `links`.
    pub fn health(&mut self, resource: Fields) -> Option<HealthRule> {
        let links = self
            .list(resource, "links")
            .into_iter()
            .filter_map(|node| self.link(node))
            .collect();
        let Some(node) = resource.get("health") else {
            return resource
                .get("links")
                .map(|_| HealthRule { links, ..HealthRule::default() });
        };
        let fields = self.fields(node, &schema::HEALTH)?;
        let tests = ["suspended", "degraded", "progressing", "healthy"];
        let words = ["reason", "message", "since"];
        let [suspended, degraded, progressing, healthy] =
            tests.map(|key| self.of_object(fields, key));
        let [reason, message, since] = words.map(|key| self.of_object(fields, key));
        let is_given = |key: &&str| fields.get(key).is_some();
        if let Some(key) =
            words.into_iter().find(is_given).filter(|_| !tests.iter().any(is_given))
        {
            let advice = "add `degraded`, `progressing` or `suspended`";
            self.warn(
                fields.at(key),
                format!("`{key}` has no effect by itself; {advice}"),
            );
        }
        Some(HealthRule {
            suspended,
            degraded,
            progressing,
            healthy,
            reason,
            message,
            since,
            links,
        })
    }

    fn link(&mut self, node: &Node) -> Option<Link> {
        let fields = self.fields(node, &schema::LINK)?;
        let relations = [
            ("dependsOn", Relation::DependsOn),
            ("manages", Relation::Manages),
            ("provides", Relation::Provides),
            ("madeBy", Relation::MadeBy),
            ("runOf", Relation::RunOf),
        ];
        let mut given =
            relations.into_iter().filter(|(key, _)| fields.get(key).is_some());
        let (Some((key, relation)), None) = (given.next(), given.next()) else {
            self.error(node.at, "a link needs exactly one of `dependsOn`, `manages`, `provides`, `madeBy` and `runOf`");
            return None;
        };
        let kind = self.text(fields, "kind").unwrap_or_default();
        if !kind.is_empty()
            && (!is_api_name(kind)
                || kind.contains('.')
                || !kind.starts_with(char::is_uppercase))
        {
            self.error(
                fields.at("kind"),
                "`kind` must be a kind alone, such as Secret; put its group in `group`",
            );
        }
        let reasons = self.texts(fields, "reasons");
        if !reasons.is_empty() && matches!(relation, Relation::MadeBy | Relation::RunOf) {
            self.error(
                fields.at("reasons"),
                format!("`{key}` holds whatever the reason; remove `reasons`"),
            );
        }
        let (group, condition) = (
            self.text(fields, "group").map(String::from),
            self.of_object(fields, "where"),
        );
        Some(Link {
            relation,
            to: self.of_object(fields, key)?,
            group,
            kind: kind.into(),
            reasons,
            condition,
        })
    }

    /// Adds the items of `spec.ignore`.
    pub fn ignore(&mut self, spec: Fields) {
        if self.origin.is_a_set() && spec.get("ignore").is_some() {
            return self.warn(
                spec.at("ignore"),
                "`ignore` has no effect in a set; move it to the config file",
            );
        }
        for node in self.list(spec, "ignore") {
            let Some(fields) = self.fields(node, &schema::IGNORE) else { continue };
            let ignore = Ignore {
                kinds: fields
                    .get("gvk")
                    .and_then(|node| self.pattern(node, "gvk", str::parse)),
                namespaces: self.texts(fields, "namespaces"),
                names: self.texts(fields, "names"),
                label_selector: self.selector(fields, "labelSelector", Selector::labels),
            };
            // A slip must not widen it, and so hide problems.
            let is_void = |key: &&str| match fields.get(key) {
                Some(value) => {
                    value.items().is_empty() && value.as_str().is_none_or(str::is_empty)
                }
                None => true,
            };
            let keys = node.entries().iter().map(|entry| &*entry.key);
            if node.entries().is_empty()
                || keys
                    .into_iter()
                    .any(|key| !schema::IGNORE.keys.contains(&key) || is_void(&key))
            {
                let keys = "`gvk`, `namespaces`, `names` or `labelSelector`";
                self.error(node.at, format!("this would ignore more than it says; give it only {keys}, each with a value"));
            }
            self.config.ignore.push(ignore.into());
        }
    }

    fn texts(&mut self, fields: Fields, key: &str) -> Vec<String> {
        let what = format!("an item of `{key}`");
        let items = self.list(fields, key).into_iter();
        items.filter_map(|item| self.scalar(item, &what).map(String::from)).collect()
    }
}
