//! `whowins check`

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::options::{Options, count};
use super::output::Output;
use super::{Ended, Exit, Failure, console, input, watch};
use crate::base::diagnostic::Diagnostic;
use crate::query::claims::{Judge, Status};
use crate::query::{Job, Program, Setup};
use crate::render::automata::{self, Saved};
use crate::render::data::{List, Notation};
use crate::render::page::Page;
use crate::render::words::{counted, grouped, printable};
use crate::render::{Ink, claims};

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
    /// Save the automata behind the proofs to a .ron, .json or .dot file
    #[arg(long, value_name = "PATH")]
    automata: Option<PathBuf>,
    /// Check again whenever a file changes, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

const WAYS: [(Exit, &str); 4] = [
    (Exit::Done, "as expected"),
    (Exit::Contrary, "not as expected"),
    (Exit::Limit, "undecided"),
    (Exit::BadInput, "with an error"),
];

/// One run through the files.
struct Checking<'a> {
    overrides: Vec<&'a str>,
    cases: Option<u64>,
    /// `None` for text.
    list: Option<List>,
    /// The claims that ended each way, indexed by `Exit as usize`.
    claims: [u64; 4],
    bad_files: u64,
    /// Some results were written, and then withdrawn after a failed audit.
    withdrawn: bool,
    /// Kept for `--automata`.
    saved: Option<Vec<Saved>>,
}

impl Args {
    pub(super) fn run(self, options: &Options) -> Ended {
        if !self.watch {
            return self.check(options, &options.setup()?);
        }
        if self.arguments.iter().any(|argument| argument == Path::new("-")) {
            return Err(Diagnostic::error("standard input cannot be watched").help("name a file or a folder").into());
        }
        watch::repeat(options, || self.files().unwrap_or_default(), |setup| self.check(options, setup))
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

    fn check(&self, options: &Options, setup: &Setup) -> Ended {
        let (list, files) = (options.notation()?.map(List::new), self.files()?);
        let mut out = options.open(&files.iter().collect::<Vec<&PathBuf>>())?;
        let overrides = self.arguments.iter().enumerate().filter_map(|(place, path)| Args::override_text(place, path));
        let overrides = overrides.collect();
        let store = self.automata.as_deref().map(|path| open_store(path, &files)).transpose()?;
        let saved = store.as_ref().map(|_| Vec::new());
        let mut checking =
            Checking { saved, overrides, cases: self.cases, list, claims: [0; 4], bad_files: 0, withdrawn: false };
        for file in &files {
            match checking.file(file, &mut out, setup) {
                Err(Failure::Error(error)) => {
                    let exit = Failure::Error(error).report();
                    *if exit == Exit::Limit { &mut checking.claims[exit as usize] } else { &mut checking.bad_files } +=
                        1;
                }
                // Nobody reads on, so the claims that are left stay undecided.
                Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {
                    return Ok(checking.exit().max(Exit::Limit));
                }
                other => other?,
            }
        }
        if let Some(((notation, mut out), saved)) = store.zip(checking.saved.take()) {
            if saved.is_empty() {
                console::say("no claim was proved by an automaton, so none is saved");
            } else {
                match notation {
                    Some(notation) => notation.write(&mut out, &saved)?,
                    None => automata::dot(&mut out, &saved)?,
                }
                out.finish_as(setup.budget.poll().is_ok())?;
            }
        }
        checking.finish(&mut out, setup)
    }
}

/// Where automata go, and in which notation; `None` for DOT.
fn open_store(path: &Path, files: &[PathBuf]) -> Result<(Option<Notation>, Output), Diagnostic> {
    let notation = match path.extension().and_then(|ending| ending.to_str()) {
        Some("ron") => Some(Notation::Ron),
        Some("json") => Some(Notation::Json),
        Some("dot") => None,
        _ => {
            let problem = Diagnostic::error(format!("cannot tell in which format to write {}", path.display()));
            return Err(problem.help("give --automata a name that ends in .ron, .json or .dot"));
        }
    };
    Ok((notation, Output::open(Some(path), &files.iter().collect::<Vec<&PathBuf>>())?))
}

impl Checking<'_> {
    /// Each file is a job of its own, so a failed audit has only that one done again.
    fn file(&mut self, file: &Path, out: &mut Output, setup: &Setup) -> Result<(), Failure> {
        let program = input::load(file)?;
        let (list, claims, saved) = (self.list.clone(), self.claims, self.saved.as_ref().map_or(0, Vec::len));
        let exit = out.audited(setup, |out, setup| {
            (self.list, self.claims) = (list.clone(), claims);
            self.saved.iter_mut().for_each(|all| all.truncate(saved));
            self.decide(&program, out, setup).map(|()| Exit::Done)
        })?;
        self.withdrawn |= exit != Exit::Done;
        Ok(())
    }

    fn decide(&mut self, program: &Program, out: &mut Output, setup: &Setup) -> Result<(), Failure> {
        let job = Job::new(program, program.given(&self.overrides, false, setup)?.fixed, setup);
        let mut judge = Judge::new(&job);
        judge.max_cases = self.cases;
        if self.list.is_none() && !job.rules.claims.is_empty() {
            writeln!(out, "{}", out.style.paint(Ink::Bold, &printable(&program.source.name)))?;
        }
        let (page, mut faults) = (Page::new(&program.source), FxHashSet::default());
        for claim in &job.rules.claims {
            let exit = match judge.decide(claim) {
                Ok(verdict) => {
                    match &mut self.list {
                        Some(list) => list.push(out, &claims::data(program, &page, &verdict))?,
                        None => out.write_all(claims::text(program, &page, &verdict, out.style).as_bytes())?,
                    }
                    out.flush()?;
                    if let Some((saved, proof)) = self.saved.as_mut().zip(verdict.proof.as_ref())
                        && !proof.automata.is_empty()
                    {
                        let (file, automata) = (program.source.name.clone(), proof.automata.clone());
                        saved.push(Saved { file, claim: claim.text.clone(), automata });
                    }
                    match verdict.status {
                        Status::Undecided => Exit::Limit,
                        _ if verdict.as_expected() => Exit::Done,
                        _ => Exit::Contrary,
                    }
                }
                Err(mut halt) => {
                    if self.list.is_none() {
                        out.write_all(claims::faulty(claim, out.style).as_bytes())?;
                    }
                    out.release()?;
                    // One fault in the rules is met by claim after claim.
                    let place = halt.problem_mut().and_then(|problem| problem.labels.first().cloned());
                    if place.is_none_or(|place| faults.insert(place)) {
                        match halt.problem_mut() {
                            Some(problem) => console::problem_on(problem, &page),
                            None => console::error(&program.error(halt)),
                        }
                    }
                    Exit::BadInput
                }
            };
            self.claims[exit as usize] += 1;
        }
        Ok(())
    }

    fn exit(&self) -> Exit {
        let ways = WAYS.into_iter().map(|(exit, _)| exit).filter(|exit| self.claims[*exit as usize] > 0);
        let ways = ways.chain(self.withdrawn.then_some(Exit::Limit));
        ways.chain((self.bad_files > 0).then_some(Exit::BadInput)).max().unwrap_or(Exit::Done)
    }

    fn finish(mut self, out: &mut Output, setup: &Setup) -> Ended {
        let total: u64 = self.claims.iter().sum();
        if total == 0 && self.bad_files == 0 {
            let problem = Diagnostic::error("there is no claim to check");
            return Err(problem.help("add one, such as `claim \"the first player wins\": wins()`").into());
        }
        let ways: Vec<_> = WAYS.into_iter().filter(|(exit, _)| self.claims[*exit as usize] > 0).collect();
        let exit = self.exit();
        match &mut self.list {
            Some(list) => list.end(out)?,
            None if total == 0 => {}
            None => {
                let parts = ways.iter().map(|(exit, way)| format!("{} {way}", grouped(self.claims[*exit as usize])));
                let unread = (self.bad_files > 0).then(|| format!("; {} with errors", counted(self.bad_files, "file")));
                let parts = parts.collect::<Vec<String>>().join(", ");
                writeln!(out, "\n{}: {parts}{}.", counted(total, "claim"), unread.unwrap_or_default())?;
            }
        }
        out.finish_as(exit != Exit::BadInput && setup.budget.poll().is_ok())?;
        Ok(exit)
    }
}
