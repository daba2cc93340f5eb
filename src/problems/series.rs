//! Serves the graph: a series for each cause and one for each effect, in one table.
//!
//! Every shard knows every problem, and serves those of its own objects.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::graph::{Graph, Node, Role};
use crate::cluster::Shard;
use crate::config::{AFFECTED_FAMILY, PROBLEM_FAMILY};
use crate::kind::{GroupKind, Gvk, Kind};
use crate::registry::{Mark, Owner, Store, Swap, TableId};
use crate::rules::Filter;
use crate::series::{
    FamilyPart, Holds, Key, Layout, Model, Row, RowBuilder, Type, kind_constants, text,
};

pub struct Series {
    pub table: TableId,
    model: Arc<Model>,
    serves_effects: bool,
    /// Decides who serves an object that is missing, and so has no UID.
    pub shard: Shard,
    /// How often the table had stepped up when it was last written.
    epoch: u32,
}

impl Series {
    /// Creates the table, and adds the swap that serves it.
    pub fn new(
        filter: &Filter,
        owner: Arc<dyn Owner>,
        store: &mut Store,
        swaps: &mut Vec<Swap>,
    ) -> Self {
        let family = |name: &str, help: &str| FamilyPart {
            name: name.into(),
            metric_type: Type::Gauge,
            help: Some(help.into()),
            constants: "".into(),
            identity: Some("problems".into()),
            names_its_kind: false,
            inherits: false,
            reads: "".into(),
        };
        let families = vec![
            family(
                PROBLEM_FAMILY,
                "A cause of trouble, and how many objects it stands for.",
            ),
            family(
                AFFECTED_FAMILY,
                "An object that is in trouble because of this cause.",
            ),
        ];
        let layout = Layout {
            origin: Gvk::default(),
            families,
            aggregates: Vec::new(),
            holds: Holds::Problems,
            team: None,
        };
        let table = store.create(layout.into(), None, owner);
        swaps.push(Swap::Show { table, rank: 0 });
        let (model, shard) = (Model::new(2), Shard { index: 0, total: 1 });
        Self {
            table,
            model,
            serves_effects: filter.keeps(AFFECTED_FAMILY),
            shard,
            epoch: 0,
        }
    }

    /// Brings the series of these objects up to date, and the labels that their other
    /// series take from their makers.
    pub fn write(
        &mut self,
        graph: &Graph,
        mut changed: Vec<(Arc<Kind>, Key)>,
        store: &mut Store,
    ) {
        let (epoch, _) = store.step(self.table);
        if std::mem::replace(&mut self.epoch, epoch) != epoch {
            changed.extend(graph.all());
        }
        // In the table's order, so that a storm does not miss the cache at every step.
        changed.sort_unstable_by(|a, b| a.1.cmp(&b.1));
        let mut inherited: BTreeMap<GroupKind, Vec<_>> = BTreeMap::new();
        for (kind, key) in changed {
            let Gvk { group, kind: name, .. } = &kind.gvk;
            let place =
                Key::new(key.namespace(), &format!("{}/{name}.{group}", key.name()));
            let found = graph.get(&kind, &key);
            let mark = Mark {
                in_trouble: matches!(found, Some((_, Role::Cause(_)))),
                ..Mark::default()
            };
            let is_ours = |node: &Node| {
                if node.is_missing {
                    self.shard.owns(&place.to_string())
                } else {
                    node.is_ours
                }
            };
            match found
                .as_ref()
                .filter(|(node, _)| is_ours(node))
                .and_then(|(node, role)| self.row(node, role))
            {
                Some(row) => store.put(self.table, &place, row, mark),
                None => store.remove(self.table, &place),
            };
            if graph.settings.routing_labels > 0 {
                let labels =
                    found.map(|(node, _)| node.inherited.clone()).unwrap_or_default();
                inherited.entry(kind.gvk.group_kind()).or_default().push((key, labels));
            }
        }
        store.inherit_from_makers(inherited);
    }

    fn row(&self, node: &Node, role: &Role) -> Option<Row> {
        let mut line = kind_constants(&node.kind.gvk);
        let mut label = |name: &str, value: &str| {
            if !value.is_empty() {
                text::write_label(&mut line, name, value);
            }
        };
        label("name", node.key.name());
        label("namespace", node.key.namespace());
        let value = match role {
            Role::Cause(size) => {
                label("problem", node.class().as_str());
                node.labels.iter().for_each(|(name, value)| label(name, value));
                *size
            }
            Role::Effect(cause) if self.serves_effects => {
                label("cause_group", &cause.kind.gvk.group);
                label("cause_kind", &cause.kind.gvk.kind);
                label("cause_name", cause.key.name());
                label("cause_namespace", cause.key.namespace());
                1
            }
            Role::Effect(_) | Role::Past => return None,
        };
        line += &format!("}} {value}");
        let (mut row, is_cause) =
            (RowBuilder::like(&self.model), matches!(role, Role::Cause(_)));
        for has_line in [is_cause, !is_cause] {
            row.push_family(has_line.then_some((line.as_str(), 0)).into_iter());
        }
        Some(row.finish())
    }
}
