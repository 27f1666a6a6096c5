//! `whowins completions`

use std::io::Write;

use clap::CommandFactory;

use super::flags::Flags;
use super::{Cli, Ended, Exit};

/// Print a script that lets a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(whowins completions bash)")]
pub struct Args {
    shell: clap_complete::Shell,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "whowins", &mut script);
        let mut out = flags.open(&[])?;
        out.write_all(&script)?;
        out.finish()?;
        Ok(Exit::Done)
    }
}
