//! Lays the verdicts out in columns.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::findings::Finding;
use crate::health::Health;

/// A longer message is cut. `-o json` has all of it.
const MAX_MESSAGE: usize = 160;

const HEALTH_COLUMN: usize = 3;

/// Nothing at all if there are no findings. `routing` names further columns.
pub fn table(findings: &[&Finding], routing: &[String], in_colour: bool) -> String {
    if findings.is_empty() {
        return String::new();
    }
    let mut head = ["KIND", "NAMESPACE", "NAME", "HEALTH", "REASON", "SINCE"]
        .map(String::from)
        .to_vec();
    head.extend(routing.iter().map(|name| name.to_uppercase()));
    head.push("MESSAGE".into());
    let mut groups: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for finding in findings {
        groups.entry(&finding.kind).or_default().insert(group(finding));
    }
    let now = Timestamp::now();
    let rows: Vec<Vec<String>> = findings
        .iter()
        .map(|finding| cells(finding, groups[&*finding.kind].len() > 1, routing, now))
        .collect();
    let width = |column: usize| {
        rows.iter()
            .chain([&head])
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..head.len()).map(width).collect();

    let mut text = line(&head, &widths, None);
    for (row, finding) in rows.iter().zip(findings) {
        text += &line(row, &widths, colour(finding.health).filter(|_| in_colour));
        if let Some(rule) = &finding.rule {
            text += &format!("  decided by: {rule}\n");
        }
    }
    text + "\n"
}

fn group(finding: &Finding) -> &str {
    finding.api_version.rsplit_once('/').map_or("", |(group, _)| group)
}

/// A kind is named with its group where another has the same name.
fn cells(
    finding: &Finding,
    with_group: bool,
    routing: &[String],
    now: Timestamp,
) -> Vec<String> {
    let Finding { kind, namespace, name, health, reason, since, message, labels, .. } =
        finding;
    let kind =
        if with_group { format!("{kind}.{}", group(finding)) } else { kind.clone() };
    let since = since
        .as_deref()
        .and_then(|since| since.parse().ok())
        .map(|since| age(since, now));
    let mut cells = vec![
        kind,
        namespace.clone(),
        name.clone(),
        health.as_str().into(),
        reason.clone(),
        since.unwrap_or_default(),
    ];
    cells
        .extend(routing.iter().map(|name| labels.get(name).cloned().unwrap_or_default()));
    for cell in cells.iter_mut().filter(|cell| cell.is_empty()) {
        cell.push('-');
    }
    cells.push(match message.char_indices().nth(MAX_MESSAGE) {
        Some((cut, _)) => format!("{}...", &message[..cut]),
        None => message.clone(),
    });
    cells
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

fn line(cells: &[String], widths: &[usize], colour: Option<u8>) -> String {
    let mut line = String::new();
    for (column, (cell, width)) in cells.iter().zip(widths).enumerate() {
        match colour {
            Some(code) if column == HEALTH_COLUMN => {
                line += &format!("\x1b[{code}m{cell}\x1b[0m")
            }
            _ => line += cell,
        }
        line += &" ".repeat(width - cell.chars().count() + 2);
    }
    format!("{}\n", line.trim_end())
}
