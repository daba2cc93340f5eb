//! Lays the problems and the verdicts out in columns.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::View;
use super::findings::{Finding, Findings, Named, printable};
use crate::health::Health;
use crate::series::Key;

/// A longer message is cut. `-o json` has all of it.
const MAX_MESSAGE: usize = 160;

/// This many effects of a problem are named. More are counted by kind.
const FEW: usize = 3;

pub struct Layout<'l> {
    /// The names of further columns.
    pub routing: &'l [String],
    pub in_colour: bool,
    pub view: View,
}

/// The cells of a line, and the lines beneath it.
struct Row {
    cells: Vec<String>,
    health: Health,
    notes: Vec<String>,
}

impl Layout<'_> {
    /// The problems, largest first, and with `--all` then every object.
    pub fn text(&self, findings: &Findings) -> String {
        let all = findings.all();
        let mut groups: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for Finding { object, .. } in &all {
            groups.entry(&object.kind).or_default().insert(group(object));
        }
        // A kind is named with its group where another has the same name.
        let kind = |object: &Named| match groups[&*object.kind].len() {
            1 => object.kind.clone(),
            _ => format!("{}.{}", object.kind, group(object)),
        };
        let title = |it: &Finding| {
            format!(
                "{} {}",
                kind(&it.object),
                Key::new(&it.object.namespace, &it.object.name)
            )
        };

        let problems = findings.graph.problems().into_iter().filter_map(|problem| {
            let cause = findings.of(problem.cause)?;
            let mut row = self.row(
                cause,
                vec![cause.problem?.into(), title(cause), problem.size.to_string()],
            );
            row.notes.splice(0..0, (!cause.message.is_empty()).then(|| message(cause)));
            if self.view.effects || problem.effects.len() <= FEW {
                let effects =
                    problem.effects.iter().filter_map(|effect| findings.of(effect));
                row.notes.extend(effects.map(|effect| {
                    format!("affects {} ({})", title(effect), effect.reason)
                }));
            } else {
                row.notes
                    .push(format!("affects {}", printable(&problem.effects_by_kind())));
            }
            Some(row)
        });
        let objects = all
            .iter()
            .filter(|it| self.view.all && it.problem != Some("Missing"))
            .map(|finding| {
                let Finding { object, health, .. } = finding;
                let cells = vec![
                    kind(object),
                    object.namespace.clone(),
                    object.name.clone(),
                    health.as_str().into(),
                ];
                let mut row = self.row(finding, cells);
                row.cells.push(message(finding));
                row
            });
        self.table(&["PROBLEM", "CAUSE", "OBJECTS"], None, 0, problems.collect())
            + &self.table(
                &["KIND", "NAMESPACE", "NAME", "HEALTH"],
                Some("MESSAGE"),
                3,
                objects.collect(),
            )
    }

    /// Adds the cells that both tables have.
    fn row(&self, finding: &Finding, mut cells: Vec<String>) -> Row {
        let since = finding.since.as_deref().and_then(|since| since.parse().ok());
        cells.extend([
            finding.reason.clone(),
            since.map(|since| age(since, Timestamp::now())).unwrap_or_default(),
        ]);
        cells.extend(
            self.routing
                .iter()
                .map(|name| finding.labels.get(name).cloned().unwrap_or_default()),
        );
        cells.iter_mut().filter(|cell| cell.is_empty()).for_each(|cell| cell.push('-'));
        let notes =
            finding.rule.iter().map(|rule| format!("decided by: {rule}")).collect();
        Row { cells, health: finding.health, notes }
    }

    /// Nothing at all if there are no rows. The column `coloured` shows each row's health.
    fn table(
        &self,
        first: &[&str],
        last: Option<&str>,
        coloured: usize,
        rows: Vec<Row>,
    ) -> String {
        if rows.is_empty() {
            return String::new();
        }
        let routing = self.routing.iter().map(String::as_str);
        let head =
            first.iter().copied().chain(["REASON", "SINCE"]).chain(routing).chain(last);
        let head = Row {
            cells: head.map(str::to_uppercase).collect(),
            health: Health::Unknown,
            notes: Vec::new(),
        };
        let rows = || [&head].into_iter().chain(&rows);
        let width = |column: usize| {
            rows().map(|row| row.cells[column].chars().count()).max().unwrap_or(0)
        };
        let widths = Vec::from_iter((0..head.cells.len()).map(width));
        let mut text = String::new();
        for row in rows() {
            for (column, (cell, width)) in row.cells.iter().zip(&widths).enumerate() {
                match colour(row.health).filter(|_| self.in_colour && column == coloured)
                {
                    Some(code) => text += &format!("\x1b[{code}m{cell}\x1b[0m"),
                    None => text += cell,
                }
                text += &" ".repeat(width - cell.chars().count() + 2);
            }
            text.truncate(text.trim_end().len());
            text.extend(row.notes.iter().flat_map(|note| ["\n  ", note]).chain(["\n"]));
        }
        text + "\n"
    }
}

fn group(object: &Named) -> &str {
    object.api_version.rsplit_once('/').map_or("", |(group, _)| group)
}

fn message(Finding { message, .. }: &Finding) -> String {
    match message.char_indices().nth(MAX_MESSAGE) {
        Some((cut, _)) => format!("{}...", &message[..cut]),
        None => message.clone(),
    }
}

/// In one unit, as kubectl shows an age.
fn age(since: Timestamp, now: Timestamp) -> String {
    let seconds = now.duration_since(since).as_secs().max(0);
    let units = [(365 * 86_400, "y"), (86_400, "d"), (3600, "h"), (60, "m")];
    let (length, unit) =
        units.into_iter().find(|(length, _)| seconds >= 2 * length).unwrap_or((1, "s"));
    format!("{}{unit}", seconds / length)
}

/// The terminal's code for it.
fn colour(health: Health) -> Option<u8> {
    match health {
        Health::Degraded => Some(31),
        Health::Progressing => Some(33),
        Health::Suspended => Some(36),
        Health::Unknown => None,
        Health::Healthy => Some(32),
    }
}
