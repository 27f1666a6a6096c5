//! `whowins export`

use std::path::PathBuf;

use super::flags::Flags;
use super::{Ended, Exit, console, input};
use crate::api::request::Export;
use crate::api::{Diagnostic, Format, counted, grouped, printable};

/// Write one web page on which students play the solved game, with no install and no network
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins export one-stone --output lesson.html
  whowins export siege size=7 reach=2 -o siege.html")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    #[arg(value_name = "NAME=VALUE", help = input::OVERRIDES)]
    overrides: Vec<String>,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        let rules = input::load_game(&self.file, &self.overrides)?;
        let Some(path) = &flags.output else {
            let problem = Diagnostic::error("`export` needs a file to write");
            return Err(problem.help("add `--output lesson.html`, or `--output -` for standard output").into());
        };
        let (page, mut out) = flags.ask(&[&self.file], &Export { rules })?;
        let Ok(page) = page.inspect_err(console::diagnostic) else { return Ok(Exit::Limit) };
        let exit = out.deliver(&page, Format::Html)?;
        if path.as_os_str() != "-" {
            let (positions, size) =
                (counted(page.positions as u64, "position"), grouped(page.bytes().len().div_ceil(1024)));
            console::say(&format!("Wrote {}: {positions}, {size} KiB", printable(&path.display().to_string())));
        }
        Ok(exit)
    }
}
