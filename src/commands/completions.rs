//! `completions`: a script that completes the command line in a shell.

use clap_complete::Shell;

use super::{Error, print};

pub fn run(shell: Shell, mut command: clap::Command) -> Result<(), Error> {
    let mut script = Vec::new();
    let name = env!("CARGO_PKG_NAME");
    clap_complete::generate(shell, &mut command, name, &mut script);
    // For bash, clap_complete spells a name with hyphens in two ways, so no subcommand's
    // case would match.
    let [wrong, right] = ["__subcmd__", "__"].map(|hyphen| name.replace('-', hyphen));
    print([Ok(String::from_utf8_lossy(&script).replace(&wrong, &right))])
}
