//! Where results go: standard output, or a file that is replaced in one step.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::draft::{self, Draft};
use super::gate::Gate;
use super::{Ended, Exit, console};
use crate::api::{Diagnostic, Format, Monitor, Outlet, Report, Severity, Style};

const BUFFER_BYTES: usize = 1 << 16;

/// More links in a row than a system follows.
const MAX_LINKS: usize = 64;

/// Where one command writes. Dropping it without [`Output::finish`] leaves a file as it was.
pub struct Output {
    writer: BufWriter<Gate>,
    style: Style,
    is_terminal: bool,
    /// How the latest retraction went.
    retracted: io::Result<()>,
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
                    return Err(
                        cannot("it is a file that this command reads".into()).help("give --output another name")
                    );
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
        Ok(Output {
            writer: BufWriter::with_capacity(BUFFER_BYTES, Gate::new(sink)),
            style,
            is_terminal,
            retracted: Ok(()),
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Runs a request that writes here as it goes, and that may retract what it has written.
    pub(super) fn streaming(&mut self, monitor: &Monitor, request: impl FnOnce(&mut Output) -> Ended) -> Ended {
        self.flush()?;
        self.writer.get_ref().begin(monitor);
        let ended = request(self);
        let retracted = std::mem::replace(&mut self.retracted, Ok(()));
        let corrected = retracted.and_then(|()| self.release()).and_then(|()| self.writer.get_ref().end());
        let exit = ended?;
        Ok(if corrected? { exit.max(Exit::Limit) } else { exit })
    }

    /// Writes a whole answer, and concludes with it.
    pub(super) fn deliver(&mut self, answer: &(impl Report + ?Sized), format: Format) -> Ended {
        self.report(answer, format)?;
        self.conclude(answer.is_complete(), &answer.diagnostics())
    }

    /// Finishes the results, and shows what is to be said about them. An error among that means a limit was met.
    pub(super) fn conclude(&mut self, is_complete: bool, diagnostics: &[Diagnostic]) -> Ended {
        let (warnings, others): (Vec<_>, Vec<_>) = diagnostics.iter().partition(|it| it.severity == Severity::Warning);
        warnings.into_iter().for_each(console::diagnostic);
        self.finish_as(is_complete)?;
        others.iter().copied().for_each(console::diagnostic);
        Ok(if others.iter().any(|it| it.severity == Severity::Error) { Exit::Limit } else { Exit::Done })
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

impl Outlet for Output {
    fn style(&self) -> Style {
        self.style
    }

    fn retract(&mut self) {
        let gate = self.writer.get_ref().clone();
        self.retracted = gate.retract();
        // Taking the old writer apart keeps it from flushing its buffer.
        drop(std::mem::replace(&mut self.writer, BufWriter::with_capacity(BUFFER_BYTES, gate)).into_parts());
    }

    fn release(&mut self) -> io::Result<()> {
        self.writer.get_ref().release()?;
        self.flush()
    }

    fn tell(&mut self, diagnostic: &Diagnostic) {
        console::diagnostic(diagnostic);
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
