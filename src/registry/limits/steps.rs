//! What gives way when memory is short, and when it comes back. Pure.
//!
//! The order is that of [`Lost`], and within it the table that takes the most goes first. A
//! small table's detail goes only if there are very many such, so a large kind never
//! pushes out a small one. Objects stay counted throughout.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::budget::Budget;
use crate::kind::Gvk;
use crate::registry::entry::Cut;
use crate::registry::table::{Phase, Table, TableId, Tables};
use crate::series::{Holds, Key};

/// A table is small if it could free less than this part of the room. Small ones give way
/// only if together they could free that part.
const SMALL: usize = 64;
const CROWD: usize = 8;

/// What is lost comes back only if it leaves this part of the room free, so that it stays.
const HEADROOM: usize = 8;

/// From what users can best do without to what they can least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lost {
    TeamSeries,
    Detail,
    History,
    TroubleDetail,
    Effects,
    Objects,
    Problems,
}

impl Lost {
    /// As a label, and for a person.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::TeamSeries => ("team_series", "objects have lost their teams' series"),
            Self::Detail => ("healthy_detail", "healthy objects are only counted"),
            Self::History => ("history", "objects have no history"),
            Self::TroubleDetail => {
                ("trouble_detail", "objects in trouble have only their health series")
            }
            Self::Effects => ("effects", "effects are not named"),
            Self::Objects => ("objects", "objects have no series of their own"),
            Self::Problems => {
                ("problems", "objects in trouble are in no problem, and raise no alert")
            }
        }
    }

    /// What a table loses by a cut.
    pub fn by(table: &Table, cut: Cut) -> Self {
        match (table.layout().holds, cut) {
            _ if table.layout().team.is_some() => Self::TeamSeries,
            (Holds::History, _) => Self::History,
            (Holds::Problems, Cut::LeftOut) => Self::Problems,
            (Holds::Problems, _) => Self::Effects,
            (Holds::Objects, Cut::Nothing | Cut::Detail) => Self::Detail,
            (Holds::Objects, Cut::TroubleDetail) => Self::TroubleDetail,
            (Holds::Objects, Cut::LeftOut) => Self::Objects,
        }
    }
}

pub enum Measure {
    /// Makes this cut in all of a table's objects, now and from now on.
    StepDown(Cut),
    LeaveOut(Key),
}

/// What the budget has taken, as of one snapshot.
#[derive(Clone, Default, PartialEq)]
pub struct Shortfall {
    /// How many objects of each kind have lost what. Problems and effects are of no kind.
    pub lost: BTreeMap<(Gvk, Lost), usize>,
    /// The budget at which it would all come back. 0 if nothing is lost.
    pub needed: usize,
}

fn open(tables: &Tables) -> impl Iterator<Item = (TableId, &Table)> {
    tables
        .iter()
        .map(|(id, table)| (*id, table))
        .filter(|(_, table)| table.phase() != Phase::Frozen)
}

/// Whether a table has verdicts, and so something to fall back on.
fn is_judged(table: &Table) -> bool {
    table.essentials.verdicts.or(table.essentials.count).is_some()
}

/// What a table would lose next, by which cut, and the memory that that is about.
fn offer(table: &Table) -> Option<(Lost, Cut, usize)> {
    let totals = table.totals();
    let mut cuts = Cut::ALL[1..].iter().map(|cut| (*cut, totals.cuttable[*cut as usize]));
    let (cut, bytes) = match table.layout().holds {
        Holds::History => {
            (table.step == Cut::Nothing).then_some((Cut::Detail, totals.bytes))?
        }
        Holds::Problems => cuts.next().filter(|(_, bytes)| *bytes > 0)?,
        // What little it has left of one sort must not hide the bulk of the next.
        Holds::Objects if is_judged(table) => {
            let (cut, _) = cuts.clone().find(|(_, bytes)| *bytes > 0)?;
            (cut, cuts.map(|(_, bytes)| bytes).sum())
        }
        Holds::Objects => {
            let bytes = cuts.map(|(_, bytes)| bytes).sum();
            return (bytes > 0).then_some((
                Lost::by(table, Cut::Detail),
                Cut::LeftOut,
                bytes,
            ));
        }
    };
    Some((Lost::by(table, cut), cut, bytes))
}

/// The next thing to give up, while the budget is passed and there is any.
pub fn down(tables: &Tables, budget: &Budget) -> Option<(TableId, Measure)> {
    let (_, room) = budget.usage().filter(|(used, room)| used > room)?;
    let offers =
        || open(tables).filter_map(|(id, table)| Some((id, table, offer(table)?)));
    let is_small = |(lost, _, bytes): &(Lost, Cut, usize)| {
        *lost != Lost::TeamSeries && *bytes < room / SMALL
    };
    let of_the_small: usize =
        offers().map(|(.., offer)| offer).filter(is_small).map(|(.., bytes)| bytes).sum();
    let offers =
        offers().filter(|(.., offer)| !is_small(offer) || of_the_small > room / CROWD);
    let (id, table, (_, cut, _)) = offers.min_by_key(|(.., offer)| {
        (offer.0 == Lost::Objects, is_small(offer), offer.0, Reverse(offer.2))
    })?;
    // A few huge objects do not cost all the others their series.
    let huge = table.largest_row().filter(|_| table.layout().holds == Holds::Objects);
    Some((
        id,
        match (cut, huge) {
            (Cut::LeftOut, _) => Measure::LeaveOut(table.first_to_go()?.clone()),
            (_, Some(key)) => Measure::LeaveOut(key.clone()),
            (_, None) => Measure::StepDown(cut),
        },
    ))
}

/// The most that one table without verdicts takes, which others of its sort may share.
pub fn largest_detail(tables: &Tables) -> usize {
    let offers = open(tables).filter_map(|(_, table)| offer(table));
    offers
        .filter(|(lost, cut, _)| *lost <= Lost::Detail && *cut == Cut::LeftOut)
        .map(|(.., bytes)| bytes)
        .max()
        .unwrap_or(0)
}

/// The table that may step up now, if any. What was lost last comes back first.
pub fn up(tables: &Tables, budget: &Budget) -> Option<TableId> {
    // A table that has stepped up gets its objects back only by a list.
    let awaited = |table: &Table| -> usize {
        let cuts = [Cut::Detail, Cut::TroubleDetail]
            .into_iter()
            .filter(|cut| *cut as u8 > table.step as u8);
        cuts.map(|cut| table.saved_by(cut)).sum()
    };
    let free = budget.usage().map_or(usize::MAX, |(used, room)| {
        (room - room / HEADROOM).saturating_sub(
            used + open(tables).map(|(_, table)| awaited(table)).sum::<usize>(),
        )
    });
    let wishes =
        open(tables).filter_map(|(id, table)| match (table.forgotten, table.step) {
            _ if table.awaits_the_forgotten => None,
            ((1.., bytes), _) => Some((Lost::by(table, Cut::LeftOut), bytes, id)),
            (_, Cut::Nothing) => None,
            (_, step) => Some((Lost::by(table, step), table.saved_by(step), id)),
        });
    wishes
        .filter(|(_, bytes, _)| *bytes <= free)
        .min_by_key(|(lost, bytes, _)| (Reverse(*lost), *bytes))
        .map(|(.., id)| id)
}

pub fn shortfall(tables: &Tables, budget: &Budget) -> Shortfall {
    let (mut lost, mut bytes) =
        (BTreeMap::new(), budget.usage().map_or(0, |(used, _)| used));
    for table in tables.values() {
        // Objects may be left out by other limits too.
        let cuts = Cut::ALL[1..]
            .iter()
            .filter(|cut| **cut != Cut::LeftOut || table.savings[**cut as usize].1 > 0);
        let cuts = cuts.map(|cut| {
            (*cut, (table.totals().cuts[*cut as usize], table.saved_by(*cut)))
        });
        for (cut, (objects, saved)) in cuts.chain([(Cut::LeftOut, table.forgotten)]) {
            if objects > 0 && table.phase() != Phase::Hidden {
                *lost
                    .entry((table.layout().origin.clone(), Lost::by(table, cut)))
                    .or_default() += objects;
                bytes += saved;
            }
        }
    }
    let needed = if lost.is_empty() {
        0
    } else {
        budget.total_for(bytes.div_ceil(HEADROOM - 1) * HEADROOM)
    };
    Shortfall { lost, needed }
}
