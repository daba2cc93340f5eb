//! Lays the problems and the verdicts out in columns.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::findings::{Finding, Findings, Named, printable};
use super::{Output, View};
use crate::health::Health;
use crate::series::Key;

/// A longer message is cut. `-o json` has all of it.
const MAX_MESSAGE: usize = 160;

/// This many effects of a problem are named. More are counted by kind.
const FEW: usize = 3;

/// Effects that are further from their cause are indented no more.
const MAX_DEPTH: usize = 12;

/// No column is made narrower than this to fit a terminal.
const MIN_COLUMN: usize = 6;

pub struct Layout<'l> {
    /// The names of further columns.
    pub routing: &'l [String],
    pub in_colour: bool,
    /// That of the terminal, if lines must fit it.
    pub width: Option<usize>,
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
            groups.entry(&object.kind).or_default().insert(object.group());
        }
        // A kind is named with its group where another has the same name.
        let kind = |object: &Named| match groups[&*object.kind].len() {
            _ if object.group().is_empty() => object.kind.clone(),
            1 if self.view.output != Output::Wide => object.kind.clone(),
            _ => format!("{}.{}", object.kind, object.group()),
        };
        let title = |it: &Finding| {
            format!(
                "{} {}",
                kind(&it.object),
                Key::new(&it.object.namespace, &it.object.name)
            )
        };

        let problems = findings.graph.problems().into_iter().filter_map(|mut problem| {
            let cause = findings.of(problem.cause)?;
            let mut row = self.row(
                cause,
                vec![cause.problem?.into(), title(cause), cause.objects?.to_string()],
            );
            row.notes
                .splice(0..0, (!cause.message.is_empty()).then(|| self.message(cause)));
            let tree = findings.graph.tree(problem.cause).into_iter();
            let tree = Vec::from_iter(
                tree.filter_map(|(depth, node)| Some((depth, findings.of(node)?))),
            );
            // The chain from one object to its cause is always shown.
            if self.view.effects
                || tree.len() <= FEW
                || tree.iter().filter(|(_, it)| !it.is_related).count() == 1
            {
                row.notes.extend(tree.into_iter().map(|(depth, effect)| {
                    format!(
                        "{}affects {} ({})",
                        "  ".repeat(depth.min(MAX_DEPTH) - 1),
                        title(effect),
                        effect.reason
                    )
                }));
            } else {
                problem.effects.retain(|effect| findings.of(effect).is_some());
                row.notes
                    .push(format!("affects {}", printable(&problem.effects_by_kind())));
            }
            Some(row)
        });
        let objects = all
            .iter()
            .filter(|it| self.view.all && !it.is_missing() && !it.is_related)
            .map(|finding| {
                let Finding { object, health, .. } = finding;
                let cells = vec![
                    kind(object),
                    object.namespace.clone(),
                    object.name.clone(),
                    health.as_str().into(),
                ];
                let mut row = self.row(finding, cells);
                row.cells.push(self.message(finding));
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
        let mut widths = Vec::from_iter((0..head.cells.len()).map(width));
        let room = self.width.unwrap_or(usize::MAX);
        while widths.iter().map(|width| width + 2).sum::<usize>() - 2 > room
            && let Some(widest) =
                widths.iter_mut().max().filter(|width| **width > MIN_COLUMN)
        {
            *widest -= 1;
        }
        let mut text = String::new();
        for row in rows() {
            for (column, (cell, width)) in row.cells.iter().zip(&widths).enumerate() {
                let cell = cut(cell, *width);
                match colour(row.health).filter(|_| self.in_colour && column == coloured)
                {
                    Some(code) => text += &format!("\x1b[{code}m{cell}\x1b[0m"),
                    None => text += &cell,
                }
                text += &" ".repeat(width.saturating_sub(cell.chars().count()) + 2);
            }
            text.truncate(text.trim_end().len());
            text.extend(
                row.notes
                    .iter()
                    .map(|note| format!("\n  {}", cut(note, room.saturating_sub(2)))),
            );
            text += "\n";
        }
        text + "\n"
    }

    fn message(&self, Finding { message, .. }: &Finding) -> String {
        cut(
            message,
            if self.view.output == Output::Wide { usize::MAX } else { MAX_MESSAGE },
        )
    }

    /// A sentence, in as many lines as it needs.
    pub fn wrap(&self, sentence: &str) -> String {
        let mut lines: Vec<String> = Vec::new();
        for word in sentence.split(' ') {
            match lines.last_mut().filter(|line| {
                self.width.is_none_or(|width| line.len() + word.len() < width)
            }) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word.into()),
            }
        }
        lines.join("\n") + "\n"
    }
}

/// At most this many characters of a text.
fn cut(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.into()
    } else {
        text.chars().take(most.saturating_sub(3)).chain("...".chars()).collect()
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
