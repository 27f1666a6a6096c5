//! `whowins lsp`

use std::io::{self, IsTerminal};

use lsp_server::Message;

use super::{Ended, Exit, console, frames};
use crate::api::Diagnostic;
use crate::lsp::{Phase, Server};

/// Serve an editor: errors as you type, hover, completion and formatting
#[derive(clap::Args)]
#[command(after_help = "An editor starts this command, and speaks the Language Server Protocol to it.")]
pub struct Args {
    /// Use standard input and output, as it always does; some editors pass this
    #[arg(long)]
    stdio: bool,
}

impl Args {
    pub(super) fn run(self) -> Ended {
        if io::stdin().is_terminal() {
            console::say("Waiting for an editor's messages on standard input. Ctrl-C ends it.");
        }
        let (mut server, mut input, mut output) = (Server::default(), io::stdin().lock(), io::stdout().lock());
        let unreadable = |error: io::Error| {
            let reason: String = error.to_string().chars().take(200).collect();
            Diagnostic::error(format!("cannot read the editor's message: {reason}"))
                .help("`whowins lsp` is for an editor to start; `whowins check FILE` checks a file by hand")
        };
        while let Some(body) = frames::read(&mut input).map_err(unreadable)? {
            let message = match server.parse(&body) {
                Ok(message) => message,
                Err(refusal) => {
                    frames::write(&mut output, &refusal.to_string())?;
                    continue;
                }
            };
            if matches!(&message, Message::Notification(told) if told.method == "exit") {
                // The protocol asks for status 1 where no `shutdown` came first.
                return Ok(if server.phase == Phase::ShutDown { Exit::Done } else { Exit::Contrary });
            }
            if let Some(reply) = server.handle(message) {
                reply.write(&mut output)?;
            }
        }
        Ok(Exit::Done)
    }
}
