//! `whowins serve`

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use super::document::RuleFile;
use super::flags::Flags;
use super::{Ended, Exit, console, input, memory};
use crate::api::{Diagnostic, Shell};
use crate::serve::{self, Jobs, ServedFile};

/// Browsers keep unsaved edits by port, so the same one is tried each time.
const USUAL_PORT: u16 = 8642;

/// Open the workbench: edit, play, map and check a game in the browser
#[derive(clap::Args)]
#[command(after_help = "\
The limits apply to each request. Here --timeout defaults to 20 seconds, and --max-memory to at most 1GiB.

Examples:
  whowins serve
  whowins serve mine.game
  whowins serve siege --port 9000 --timeout 60")]
pub struct Args {
    /// The rule file to edit, or the name of a shipped game [default: the gallery]
    file: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 picks a free one [default: 8642, or else a free one]
    #[arg(long)]
    port: Option<u16>,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        let file = self.file.as_deref().map(RuleFile::open).transpose()?;
        let shell = Shell { on_mismatch: Some(console::say), ..Shell::default() };
        let jobs = Jobs::new(flags.for_requests()?, shell, memory::resident);
        let listener = self.listen()?;
        let address = listener.local_addr()?;
        serve::run(listener, file.map(|file| Box::new(file) as Box<dyn ServedFile>), jobs, || {
            writeln!(io::stdout(), "http://{address}/")?;
            console::say("Open that address in a browser on this computer. Ctrl-C stops the workbench.");
            Ok(())
        })?;
        Ok(Exit::Done)
    }

    fn listen(&self) -> Result<TcpListener, Diagnostic> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let port = self.port.unwrap_or(USUAL_PORT);
        bind(port).or_else(|error| if self.port.is_none() { bind(0) } else { Err(error) }).map_err(|error| {
            Diagnostic::error(format!("cannot listen on port {port}: {}", input::reason(&error)))
                .help("give another with --port; `--port 0` picks a free one")
        })
    }
}
