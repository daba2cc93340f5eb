//! The least that turns the tables which a kind has into those that it should have. Pure.

use super::plan::Spec;

/// A change of one table. The numbers are places in the two lists that were compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The table stays, with other namespaces or another rank. Only the new namespaces
    /// are listed.
    Adjust {
        running: usize,
        wanted: usize,
    },
    /// The table goes, once the watches that start with this change have listed.
    Replace {
        running: usize,
    },
    /// The table goes at once, since nothing takes its place.
    Stop {
        running: usize,
    },
    Start {
        wanted: usize,
    },
}

pub fn diff(running: &[&Spec], wanted: &[Spec]) -> Vec<Change> {
    let same_table = |a: &Spec, b: &Spec| a.kind == b.kind && a.recipe == b.recipe;
    let mut changes = Vec::new();
    let mut starts_a_watch = false;
    for (number, spec) in wanted.iter().enumerate() {
        match running.iter().position(|old| same_table(old, spec)) {
            Some(old) if running[old] == spec => {}
            Some(old) => {
                starts_a_watch |= !spec.within.is_subset(&running[old].within);
                changes.push(Change::Adjust { running: old, wanted: number });
            }
            None => {
                starts_a_watch = true;
                changes.push(Change::Start { wanted: number });
            }
        }
    }
    for (number, old) in running.iter().enumerate() {
        if !wanted.iter().any(|spec| same_table(old, spec)) {
            changes.push(if starts_a_watch {
                Change::Replace { running: number }
            } else {
                Change::Stop { running: number }
            });
        }
    }
    changes
}

#[cfg(test)]
mod tests;
