//! `whowins new`

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use super::flags::Flags;
use super::{Ended, Exit, console, input};
use crate::api::{Diagnostic, Shipped, printable};

const STARTER: &str = include_str!("starter.game");

/// Start a rule file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins new mine
  whowins new longer-siege --from siege")]
pub struct Args {
    /// The file to write; .game is added if it is missing
    name: PathBuf,
    /// Copy this shipped game, instead of a commented one-pile game
    #[arg(long, value_name = "GAME")]
    from: Option<String>,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        if flags.output.is_some() || self.name.file_stem().is_none() {
            let problem = Diagnostic::error("`new` takes the name of the file to write, and no --output");
            return Err(problem.help("`whowins new mine` writes mine.game").into());
        }
        let has_ending = self.name.extension().is_some_and(|ending| ending == "game");
        let path = if has_ending { self.name } else { self.name.with_added_extension("game") };
        let title = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
        let text = match &self.from {
            Some(name) => Shipped::named(name)?.text.into(),
            None => STARTER
                .replace("TITLE", &title.replace('\\', "\\\\").replace('"', "\\\"").replace(['“', '”', '＂'], "'")),
        };
        let name = path.display();
        File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| {
            match error.kind() {
                ErrorKind::AlreadyExists => {
                    Diagnostic::error(format!("{name} already exists")).help("choose another name")
                }
                _ => Diagnostic::error(format!("cannot write {name}: {}", input::reason(&error))),
            }
        })?;
        console::say(&format!("Wrote {name}. Edit it, then try:\n  whowins solve {name}\n  whowins check {name}"));
        Ok(Exit::Done)
    }
}
