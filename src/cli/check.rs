//! `whowins check`

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::flags::{Effort, Flags, count};
use super::output::Output;
use super::{Ended, Exit, console, input, report, watch};
use crate::api::{CheckRun, Context, Diagnostic, Failure, Format, Monitor};

/// Run the claims in rule files
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  whowins check siege
  whowins check my-games/ --format json
  whowins check mine.game --watch")]
pub struct Args {
    /// Rule files, folders of them, `-` or shipped games; then any NAME=VALUE, which each file must have
    #[arg(value_name = "FILE", required = true)]
    arguments: Vec<PathBuf>,
    /// Search this many cases of an endless claim that has no proof [default: 10**6, or 3 seconds]
    #[arg(long, value_name = "N", value_parser = count)]
    cases: Option<u64>,
    #[command(flatten)]
    effort: Effort,
    /// Save the automata behind the proofs to a .ron, .json or .dot file
    #[arg(long, value_name = "PATH")]
    automata: Option<PathBuf>,
    /// Check again whenever a file changes, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

impl Args {
    pub(super) fn run(self, flags: &Flags) -> Ended {
        let flags = &self.effort.added_to(flags);
        if !self.watch {
            let (mut context, monitor) = flags.start(flags.shell())?;
            return self.check(flags, &mut context, &monitor);
        }
        if self.arguments.iter().any(|argument| argument == Path::new("-")) {
            return Err(Diagnostic::error("standard input cannot be watched").help("name a file or a folder").into());
        }
        let files = || self.files().unwrap_or_default();
        watch::repeat(flags, files, |context, monitor| self.check(flags, context, monitor))
    }

    /// An argument with `=` is an override, unless it comes first or a file has that name.
    fn override_text(place: usize, argument: &Path) -> Option<&str> {
        argument.to_str().filter(|text| place > 0 && text.contains(['=', '＝']) && !argument.exists())
    }

    fn files(&self) -> Result<Vec<PathBuf>, Diagnostic> {
        let mut files = Vec::new();
        for (place, path) in self.arguments.iter().enumerate() {
            if path.is_dir() {
                let games = input::games_in(path)?;
                if games.is_empty() {
                    let problem = Diagnostic::error(format!("there is no .game file in {}", path.display()));
                    return Err(problem.help("a rule file's name ends in .game"));
                }
                files.extend(games);
            } else if Args::override_text(place, path).is_none() {
                files.push(path.clone());
            }
        }
        Ok(files)
    }

    fn check(&self, flags: &Flags, context: &mut Context, monitor: &Monitor) -> Ended {
        let (format, files) = (flags.text_or_data()?, self.files()?);
        let mut out = flags.open(&files.iter().collect::<Vec<&PathBuf>>())?;
        let overrides = self.arguments.iter().enumerate().filter_map(|(place, path)| Args::override_text(place, path));
        let overrides: Vec<String> = overrides.map(String::from).collect();
        let store = self.automata.as_deref().map(|path| open_store(path, &files)).transpose()?;
        context.options_mut().max_cases = self.cases;
        // It rises to `Exit::Limit` if results are written and then withdrawn after a failed audit.
        let (mut run, mut least) = (CheckRun::new(format, store.is_some()), Exit::Done);
        for file in &files {
            let checked = input::load(file, &overrides)
                .map_err(Failure::from)
                .and_then(|rules| out.streaming(monitor, |out| run.file(context, &rules, out).map(|()| Exit::Done)));
            match checked {
                Err(failure @ Failure::Error(_)) => match report(failure) {
                    Exit::Limit => run.tally.undecided += 1,
                    _ => run.tally.bad_files += 1,
                },
                // Nobody reads on, so the claims that are left stay undecided.
                Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {
                    return Ok(exit(&run).max(Exit::Limit));
                }
                other => least = least.max(other?),
            }
        }
        match store {
            Some((format, mut out)) if run.has_automata() => {
                run.write_automata(format, &mut out)?;
                out.finish_as(!monitor.is_stopped())?;
            }
            Some(_) => console::say("no claim was proved by an automaton, so none is saved"),
            None => {}
        }
        run.finish(&mut out)?;
        let exit = exit(&run).max(least);
        out.finish_as(exit != Exit::BadInput && !monitor.is_stopped())?;
        Ok(exit)
    }
}

fn exit(CheckRun { tally, .. }: &CheckRun) -> Exit {
    let ways = [
        (tally.faulty + tally.bad_files, Exit::BadInput),
        (tally.unexpected, Exit::Contrary),
        (tally.undecided, Exit::Limit),
    ];
    ways.into_iter().find(|(count, _)| *count > 0).map_or(Exit::Done, |(_, exit)| exit)
}

/// The format in which automata are saved, and where.
fn open_store(path: &Path, files: &[PathBuf]) -> Result<(Format, Output), Diagnostic> {
    let format = match path.extension().and_then(|ending| ending.to_str()) {
        Some("ron") => Format::Ron,
        Some("json") => Format::Json,
        Some("dot") => Format::Dot,
        _ => {
            let problem = Diagnostic::error(format!("cannot tell in which format to write {}", path.display()));
            return Err(problem.help("give --automata a name that ends in .ron, .json or .dot"));
        }
    };
    Ok((format, Output::open(Some(path), &files.iter().collect::<Vec<&PathBuf>>())?))
}
