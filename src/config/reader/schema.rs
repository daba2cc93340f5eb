//! The keys that each part of the file has.

use crate::config::hints;

pub struct Block {
    /// How a message names it.
    pub name: &'static str,
    pub keys: &'static [&'static str],
}

pub const TOP: Block = Block {
    name: "the top level",
    keys: &["apiVersion", "kind", "metadata", "spec", "status"],
};
pub const SPEC: Block =
    Block { name: "`spec`", keys: &["resources", "namespaces", "ignore"] };
pub const RESOURCE: Block = Block {
    name: "a resource",
    keys: &[
        "groupVersionKind",
        "gvk",
        "category",
        "excludeGvk",
        "metricNamePrefix",
        "resourcePlural",
        "commonLabels",
        "labelsFromPath",
        "labelsFromExpr",
        "errorLogV",
        "metrics",
        "namespaces",
        "labelSelector",
        "fieldSelector",
        "where",
        "standardMetrics",
        "health",
        "links",
    ],
};
pub const HEALTH: Block = Block {
    name: "`health`",
    keys: &[
        "suspended",
        "degraded",
        "progressing",
        "healthy",
        "reason",
        "message",
        "since",
    ],
};
pub const LINK: Block = Block {
    name: "a link",
    keys: &[
        "dependsOn",
        "manages",
        "provides",
        "madeBy",
        "runOf",
        "group",
        "kind",
        "reasons",
        "where",
    ],
};
pub const IGNORE: Block = Block {
    name: "an item of `ignore`",
    keys: &["gvk", "namespaces", "names", "labelSelector"],
};
pub const GVK: Block =
    Block { name: "`groupVersionKind`", keys: &["group", "version", "kind"] };
pub const METRIC: Block = Block {
    name: "a metric",
    keys: &[
        "name",
        "help",
        "commonLabels",
        "labelsFromPath",
        "labelsFromExpr",
        "errorLogV",
        "where",
        "each",
        "aggregate",
    ],
};
pub const EACH: Block =
    Block { name: "`each`", keys: &["type", "gauge", "counter", "info", "stateSet"] };
pub const AGGREGATE: Block = Block { name: "`aggregate`", keys: &["op", "by"] };
pub const GAUGE: Block = Block {
    name: "`gauge`",
    keys: &[
        "path",
        "expr",
        "labelsFromPath",
        "labelsFromExpr",
        "valueFrom",
        "labelFromKey",
        "nilIsZero",
    ],
};
pub const INFO: Block = Block {
    name: "`info`",
    keys: &["path", "expr", "labelsFromPath", "labelsFromExpr", "labelFromKey"],
};
pub const STATE_SET: Block = Block {
    name: "`stateSet`",
    keys: &[
        "path",
        "expr",
        "labelsFromPath",
        "labelsFromExpr",
        "valueFrom",
        "labelName",
        "list",
    ],
};

impl Block {
    /// What to say of a key that this block does not have. `path` is the block's own.
    pub fn unknown(&self, key: &str, path: &[String]) -> String {
        if self.keys.contains(&"nilIsZero")
            && ["valueType", "unit", "format", "parse"].contains(&key)
        {
            let what = "numbers, quantities, times and booleans need no key";
            return format!("unknown key `{key}`: {what}, and {}", hints::duration(path));
        }
        let blocks = [
            SPEC, RESOURCE, HEALTH, GVK, METRIC, AGGREGATE, EACH, GAUGE, INFO, STATE_SET,
        ];
        let homes = blocks.iter().filter(|block| block.keys.contains(&key));
        let homes = homes.map(|block| block.name).collect::<Vec<_>>().join(" or ");
        let Self { name, keys } = self;
        match hints::key(key, keys) {
            Some(known) => format!("unknown key `{key}`; did you mean `{known}`?"),
            None if homes.is_empty() => {
                format!("unknown key `{key}`; {name} has {}", keys.join(", "))
            }
            None => format!("`{key}` has no effect in {name}; it belongs in {homes}"),
        }
    }
}
