//! `whowins fmt`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::flags::Flags;
use super::output::Output;
use super::{Ended, Exit, console, input, report};
use crate::api::{Diagnostic, Format, check_size, decode, format_rules, printable};

/// Tidy the spacing and indentation of rule files
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins fmt mine.game
  whowins fmt --check my-games/")]
pub struct Args {
    /// Rule files or folders of them, changed in place; `-` goes from standard input to standard output
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing; list the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        if flags.output.is_some() || flags.format() != Format::Text {
            let problem = Diagnostic::error("`fmt` changes files in place, and takes no --output or --format");
            return Err(problem.help("for a tidy copy, run `whowins fmt - < old.game > new.game`").into());
        }
        let mut files = Vec::new();
        for path in &self.paths {
            files.extend(if path.is_dir() { input::games_in(path)? } else { vec![path.clone()] });
        }
        if files.is_empty() {
            return Err(Diagnostic::error("there is no .game file to format")
                .help("a rule file's name ends in .game")
                .into());
        }
        let exits = files.iter().map(|file| self.format(file).unwrap_or_else(report));
        Ok(exits.max().unwrap_or(Exit::Done))
    }

    fn format(&self, file: &Path) -> Ended {
        let is_piped = file == Path::new("-");
        if !is_piped && !file.is_file() {
            let problem = Diagnostic::error(format!("there is no file called `{}`", file.display()));
            return Err(problem.help("give the file's whole name, with its ending").into());
        }
        let (name, bytes) = input::read(file)?;
        let text = decode(&bytes).map_err(|problem| problem.note(format!("in {name}")))?;
        let tidy = format_rules(&name, &text)?;
        let is_tidy = tidy == text;
        if self.check && !is_tidy {
            let mut out = Output::open(None, &[])?;
            // The exit status is the answer, even if nobody reads the list.
            let listed = writeln!(out, "{}", printable(&name)).and_then(|()| out.finish());
            return Ok(listed.map_or_else(|error| report(error.into()), |()| Exit::Done).max(Exit::Contrary));
        }
        if self.check || is_tidy && !is_piped {
            return Ok(Exit::Done);
        }
        let tidy = in_manner_of(&bytes, tidy);
        check_size(tidy.len()).map_err(|problem| problem.note(format!("in {name}, once formatted")))?;
        // By its own name the file is replaced, where through /dev/stdin it would be added to.
        let real = if is_piped { file.into() } else { std::fs::canonicalize(file)? };
        let mut out = Output::open(Some(&real), &[])
            .map_err(|problem| problem.help("the file and its folder must both be writable"))?;
        out.write_all(tidy.as_bytes())?;
        out.finish()?;
        if !is_piped {
            console::say(&format!("Formatted {}", printable(&name)));
        }
        Ok(Exit::Done)
    }
}

/// `text` with the CRLF line ends and the byte-order mark of the file it replaces, if that had them.
pub fn in_manner_of(old: &[u8], text: String) -> String {
    let has_mark = matches!(old, [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    let has_crlf = old.windows(2).any(|pair| pair == b"\r\n") || old.windows(3).any(|unit| unit == b"\r\0\n");
    let text = if has_crlf { text.replace('\n', "\r\n") } else { text };
    if has_mark { format!("\u{FEFF}{text}") } else { text }
}
