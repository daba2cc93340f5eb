//! One metric family: the tables that give it series, and the lines of theirs that are
//! left out as repeats.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::segments::Segments;
use crate::kind::Gvk;
use crate::registry::table::{Table, TableId, Tables};
use crate::series::{Key, Op, Type};

/// The families that any served table has, by name.
pub type Families = BTreeMap<Arc<str>, Family>;

#[derive(Default)]
pub struct Family {
    /// Those of tables, and then those of tallies.
    pub columns: BTreeMap<TableId, Column>,
    /// By the kind's labels and the op.
    pub tallies: BTreeMap<(Arc<str>, Op), TableId>,
    /// That of the first column, if it is a standard metric.
    pub help: Option<Arc<str>>,
    pub metric_type: Type,
    /// Over all columns, with the repeats.
    pub lines: usize,
    /// Every line of the columns that are checked [`Check::BySeries`].
    pub claims: BTreeSet<Claim>,
}

/// One table's or tally's part of a family.
pub struct Column {
    /// The family's place in the table's rows.
    pub index: usize,
    pub lines: usize,
    /// Lines, by object and number, that are left out because another has the same
    /// series.
    pub repeats: BTreeSet<(Key, u32)>,
    pub check: Check,
}

/// How a column's lines are kept from repeating a series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    /// Its labels tell its objects from each other, and its kind from others.
    Needless,
    /// The same holds, but an object may be in several of these tables, which are in
    /// order of rank.
    ByObject(Arc<[TableId]>),
    /// Any line may repeat any other.
    BySeries { rank: u32 },
}

/// A line that would serve a series. Of those for one series, the first in this order
/// does.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    pub series: [u64; 2],
    pub key: Key,
    pub rank: u32,
    pub table: TableId,
    pub line: u32,
}

impl Column {
    pub fn new(index: usize) -> Self {
        Self { index, lines: 0, repeats: BTreeSet::new(), check: Check::Needless }
    }
}

impl Family {
    /// Follows a column's number of lines. A family has its header only while it has any.
    pub fn count_lines(
        &mut self,
        name: &str,
        id: TableId,
        old: usize,
        new: usize,
        segments: &mut Segments,
    ) {
        let Some(column) = self.columns.get_mut(&id) else { return };
        let had_header = self.lines > 0;
        column.lines = column.lines + new - old;
        self.lines = self.lines + new - old;
        if had_header != (self.lines > 0) {
            segments.outdate((name, TableId::Header, &Key::default()));
        }
    }

    /// The series that are served.
    pub fn series(&self) -> usize {
        self.lines
            - self.columns.values().map(|column| column.repeats.len()).sum::<usize>()
    }

    /// The checks that columns need after these teams' columns have changed, where `None`
    /// is the platform.
    ///
    /// The series of different teams differ in their namespace. So in a family that only
    /// teams have, each team's columns are judged by themselves, and those of the other
    /// teams need no look.
    pub fn needed_checks(
        &self,
        tables: &Tables,
        changed: &Teams,
    ) -> Vec<(TableId, Check)> {
        let columns = || {
            self.columns
                .iter()
                .filter_map(|(id, column)| Some((*id, column, tables.get(id)?)))
        };
        let mut by_team: BTreeMap<&str, Vec<Member>> = BTreeMap::new();
        let every_team = changed.contains(&None);
        for member @ (_, _, table) in columns() {
            let Some(team) = table.layout().team.as_deref() else {
                return checks_among(columns().collect());
            };
            if every_team || changed.contains(&Some(team)) {
                by_team.entry(team).or_default().push(member);
            }
        }
        by_team.into_values().flat_map(checks_among).collect()
    }
}

/// Those whose tables have changed, where `None` is the platform.
pub type Teams<'t> = BTreeSet<Option<&'t str>>;

/// A column, with its table.
type Member<'t> = (TableId, &'t Column, &'t Table);

/// The check that each column needs beside the others, going by what its labels promise.
fn checks_among(members: Vec<Member>) -> Vec<(TableId, Check)> {
    let mut checks = Vec::with_capacity(members.len());
    let mut by_kind: BTreeMap<&Gvk, Vec<Rival>> = BTreeMap::new();
    let mut kinds_differ = true;
    for (id, column, table) in members {
        let promises = &table.layout().families[column.index];
        kinds_differ &= promises.names_its_kind;
        let rival = Rival {
            rank: table.rank(),
            table: id,
            identity: promises.identity.as_deref(),
        };
        by_kind.entry(&table.layout().origin).or_default().push(rival);
    }
    let kinds_differ = kinds_differ || by_kind.len() == 1;

    for mut rivals in by_kind.into_values() {
        rivals.sort();
        let identity = rivals[0].identity;
        let objects_differ =
            identity.is_some() && rivals.iter().all(|rival| rival.identity == identity);
        let shared = match rivals.len() {
            _ if !(kinds_differ && objects_differ) => None,
            1 => Some(Check::Needless),
            _ => Some(Check::ByObject(rivals.iter().map(|rival| rival.table).collect())),
        };
        for Rival { rank, table, .. } in rivals {
            checks.push((table, shared.clone().unwrap_or(Check::BySeries { rank })));
        }
    }
    checks
}

/// One of the columns that a kind has in a family.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rival<'t> {
    rank: u32,
    table: TableId,
    identity: Option<&'t str>,
}
