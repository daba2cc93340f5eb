//! Completes `kubectl health`. kubectl runs `kubectl_complete-health` with the words so far, and
//! reads a candidate from each line.

use std::collections::BTreeSet;

use crate::api::Credentials;
use crate::commands::{Error, choice, print};

/// The last lines, which tell the shell to complete file names too, or not to.
const WITH_FILES: &str = ":0";
const WITHOUT_FILES: &str = ":4";

/// A cluster that does not answer soon gives no candidates.
const PATIENCE: std::time::Duration = std::time::Duration::from_secs(2);

pub async fn run(
    command: &clap::Command,
    words: &[String],
    credentials: &Credentials,
) -> Result<(), Error> {
    let (start, before) =
        words.split_last().map_or(("", &[][..]), |(last, before)| (last, before));
    let names = |flag: &clap::Arg| {
        [
            flag.get_long().map(|it| format!("--{it}")),
            flag.get_short().map(|it| format!("-{it}")),
        ]
    };
    let is_open = |flag: &&clap::Arg| {
        flag.get_action().takes_values()
            && before.last().is_some_and(|word| names(flag).contains(&Some(word.clone())))
    };
    let mut candidates = BTreeSet::new();
    if let Some(flag) = command.get_arguments().find(is_open) {
        candidates.extend(
            flag.get_possible_values().iter().map(|value| value.get_name().to_string()),
        );
    } else if start.starts_with('-') {
        candidates.extend(
            command
                .get_arguments()
                .filter(|flag| !flag.is_hide_set())
                .flat_map(names)
                .flatten(),
        );
    } else if let Ok(Ok((catalog, _))) =
        tokio::time::timeout(PATIENCE, choice::ask(credentials)).await
    {
        candidates.extend(catalog.kinds().map(|kind| kind.resource()));
    }
    candidates.retain(|candidate| candidate.starts_with(start));
    let ending = if candidates.is_empty() { WITH_FILES } else { WITHOUT_FILES };
    print(candidates.into_iter().chain([ending.into()]).map(|line| Ok(line + "\n")))
}
