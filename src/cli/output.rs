//! Where results go: standard output, or a file that is replaced in one step.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::draft::{self, Draft};
use super::gate::Gate;
use super::{Ended, Exit, console};
use crate::base::audit::Trust;
use crate::base::diagnostic::Diagnostic;
use crate::query::Setup;
use crate::render::Style;
use crate::solve::Engine;

const BUFFER_BYTES: usize = 1 << 16;

/// More links in a row than a system follows.
const MAX_LINKS: usize = 64;

/// Dropping it without [`Output::finish`] leaves a file as it was.
pub struct Output {
    writer: BufWriter<Gate>,
    pub style: Style,
    is_terminal: bool,
}

pub enum Sink {
    Terminal,
    Standard,
    /// A device, a pipe or an open descriptor, which cannot be replaced.
    Special(File),
    Draft(Draft),
}

impl Output {
    /// Fails now, not after the work, if `path` cannot be written.
    pub fn open(path: Option<&Path>, inputs: &[&PathBuf]) -> Result<Output, Diagnostic> {
        let (sink, style) = match path.filter(|path| *path != Path::new("-")) {
            None if io::stdout().is_terminal() => (Sink::Terminal, console::style(&io::stdout())),
            None => (Sink::Standard, Style::PLAIN),
            Some(path) => {
                let cannot = |reason: String| Diagnostic::error(format!("cannot write {}: {reason}", path.display()));
                let real = fs::canonicalize(path).unwrap_or_else(|_| path.into());
                // A rule file may be named without its ending.
                let found =
                    |input: &Path| if input.is_file() { input.into() } else { input.with_added_extension("game") };
                if inputs.iter().any(|input| fs::canonicalize(found(input)).is_ok_and(|input| input == real)) {
                    return Err(cannot("it is the rule file".into()).help("give --output another name"));
                }
                let sink = Sink::file(path).map_err(|error| cannot(super::input::reason(&error)));
                (
                    sink.map_err(|problem| problem.help("give --output a file in a folder that you may write to"))?,
                    Style::PLAIN,
                )
            }
        };
        let is_terminal = match &sink {
            Sink::Terminal => true,
            Sink::Special(file) => file.is_terminal(),
            Sink::Standard | Sink::Draft(_) => false,
        };
        Ok(Output { writer: BufWriter::with_capacity(BUFFER_BYTES, Gate::new(sink)), style, is_terminal })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Runs one job that writes here. If an audit finds compiled code wrong, what it has written is
    /// taken back, and it runs again with the interpreter.
    pub(super) fn audited(&mut self, setup: &Setup, mut job: impl FnMut(&mut Output, &Setup) -> Ended) -> Ended {
        self.flush()?;
        let (gate, mut retracted) = (self.writer.get_ref().clone(), Ok(()));
        gate.begin(&setup.budget, setup.budget.trust == Trust::Sampled && setup.engine != Engine::Reference);
        let ended = setup.audited(console::mismatch, |setup| {
            let ended = job(self, setup);
            if setup.budget.audit().has_mismatch() {
                let unwritten =
                    std::mem::replace(&mut self.writer, BufWriter::with_capacity(BUFFER_BYTES, gate.clone()));
                drop(unwritten.into_parts());
                retracted = gate.retract();
            }
            ended
        });
        let corrected = retracted.and_then(|()| self.release()).and_then(|()| gate.end());
        let exit = ended?;
        Ok(if corrected? { exit.max(Exit::Limit) } else { exit })
    }

    /// Lets all that has been written through to the reader, so that a message can follow it.
    pub fn release(&mut self) -> io::Result<()> {
        self.writer.get_ref().release()?;
        self.flush()
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.finish_as(true)
    }

    /// Results that a limit cut short never replace a file; they go beside it.
    pub fn finish_as(&mut self, complete: bool) -> io::Result<()> {
        self.release()?;
        self.writer.get_ref().end()?;
        let Some(Sink::Draft(draft)) = self.writer.get_ref().take_sink() else { return Ok(()) };
        let target = draft.target.clone();
        if complete || !target.exists() {
            return draft.persist(&target);
        }
        let partial = draft::partial(&target);
        draft.persist(&partial)?;
        console::say(&format!("{} is unchanged; the results so far are in {}", target.display(), partial.display()));
        Ok(())
    }
}

impl Sink {
    fn file(path: &Path) -> io::Result<Sink> {
        // This also fails for a file that is read-only, which could otherwise be replaced.
        let old = match File::options().append(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Draft::new(target(path).ok_or(error)?, None).map(Sink::Draft);
            }
            opened => opened?,
        };
        let about = old.metadata().ok().filter(fs::Metadata::is_file);
        match about.zip(target(path)) {
            Some((about, target)) => Draft::new(target, Some(about.permissions())).map(Sink::Draft),
            None => Ok(Sink::Special(old)),
        }
    }
}

/// Where the links from `path` lead, even if no file is there yet. `None` if they lead to a descriptor,
/// as /dev/stdout does: whoever opened that one has chosen where the bytes go, and may be appending.
fn target(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MAX_LINKS {
        let folder = fs::canonicalize(draft::folder_of(&path)).ok()?;
        if folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd")) {
            return None;
        }
        let Ok(next) = fs::read_link(&path) else { break };
        path = folder.join(next);
    }
    Some(path)
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Sink::Terminal => console::write(&mut io::stdout(), bytes).map(|()| bytes.len()),
            Sink::Standard => io::stdout().write(bytes),
            Sink::Special(file) => file.write(bytes),
            Sink::Draft(draft) => draft.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
