//! `whowins prove`

use std::io::ErrorKind;
use std::path::PathBuf;

use super::flags::{Effort, Flags, named};
use super::{Ended, Exit, console, input};
use crate::api::request::Prove;
use crate::api::{Diagnostic, Format, Outlet, Status, printable};

/// What `--format` takes here.
const FORMATS: [(&str, Format); 7] = [
    ("text", Format::Text),
    ("markdown", Format::Markdown),
    ("html", Format::Html),
    ("latex", Format::Latex),
    ("lean", Format::Lean),
    ("json", Format::Json),
    ("ron", Format::Ron),
];

/// Write out the proofs of endless claims: as text, Markdown, HTML or LaTeX, or for Lean to check
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins prove coins                               the proofs of its endless claims
  whowins prove coins --find bowl -o coins.html     find the law, and prove that
  whowins prove mine.game --claim \"of 4\" -o p.tex   one claim, by a part of its text
  whowins prove mine.game -o Mine.lean              then run `lean Mine.lean`

Exit status: 0 all proved; 1 a claim is refuted; 2 bad input; 3 a claim is undecided, or cannot be written for Lean.")]
pub struct Args {
    #[arg(help = input::FILE)]
    file: PathBuf,
    #[arg(value_name = "NAME=VALUE", help = input::OVERRIDES)]
    overrides: Vec<String>,
    /// Take only the claim with this text, or with this part of it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    claim: Option<String>,
    /// Take the law that `pattern` finds as these names grow, in place of the file's claims
    #[arg(long, value_name = "NAME", num_args = 1.., conflicts_with = "claim")]
    find: Vec<String>,
    #[command(flatten)]
    effort: Effort,
    /// How the proofs are written [default: by the ending of --output (.md, .html, .tex, .lean, .json, .ron), or text]
    #[arg(long, value_parser = named(&FORMATS), help_heading = "Output")]
    format: Option<Format>,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        let flags = &self.effort.added_to(flags);
        let (format, rules) = (self.format(flags)?, input::load(&self.file, &self.overrides)?);
        let mut out = flags.open(&[&self.file])?;
        let (mut context, monitor) = flags.start(flags.shell())?;
        let proofs =
            context.ask(&Prove { rules, claim: self.claim, find: self.find, is_bare: format == Format::Lean })?;
        if proofs.has(format) {
            match out.report(&proofs, format).and_then(|()| out.finish_as(!monitor.is_stopped())) {
                // The status still tells of the claims, though nobody reads on.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
                written => written?,
            }
        }
        let omissions = proofs.omissions(format);
        omissions.iter().for_each(console::diagnostic);
        let is_refuted = proofs.reports().iter().any(|report| report.status == Status::Refuted);
        Ok(match (is_refuted, omissions.is_empty()) {
            (true, _) => Exit::Contrary,
            (false, true) => Exit::Done,
            (false, false) => Exit::Limit,
        })
    }

    fn format(&self, flags: &Flags) -> Result<Format, Diagnostic> {
        Ok(match (self.format.or(flags.format), flags.ending().as_deref()) {
            (Some(Format::Csv | Format::Xlsx), _) => flags.text_or_data()?,
            (Some(format), _) => format,
            (None, Some("md" | "markdown")) => Format::Markdown,
            (None, Some("html" | "htm")) => Format::Html,
            (None, Some("tex")) => Format::Latex,
            (None, Some("lean")) => Format::Lean,
            (None, Some("json")) => Format::Json,
            (None, Some("ron")) => Format::Ron,
            (None, Some(ending)) if !super::endings::is_plain(ending) => {
                let problem = Diagnostic::error(format!("this command cannot write a .{} file", printable(ending)));
                return Err(problem.help(
                    "give --output one of the endings .txt, .md, .html, .tex, .lean, .json, .ron; \
                     for a PDF, print the .html or compile the .tex",
                ));
            }
            (None, _) => Format::Text,
        })
    }
}
