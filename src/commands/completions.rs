//! `completions`: a script that completes the command line in a shell.

use clap_complete::Shell;

use super::{Error, print};

pub fn run(shell: Shell, mut command: clap::Command) -> Result<(), Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, env!("CARGO_PKG_NAME"), &mut script);
    print([Ok(script)])
}
