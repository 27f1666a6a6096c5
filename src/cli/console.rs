//! Standard error, and the progress display that shares the terminal with the results.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::{IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::api::{Diagnostic, Error, Style, counted};

/// Progress shows once the terminal has been quiet for this long.
const QUIET: Duration = Duration::from_millis(500);

struct Screen {
    bar: Option<ProgressBar>,
    shows_progress: bool,
    /// When text last went to the terminal; `None` while its last line is unfinished.
    written: Option<Instant>,
    notes: BTreeSet<String>,
}

static SCREEN: LazyLock<Mutex<Screen>> = LazyLock::new(|| {
    let shows_progress = std::io::stderr().is_terminal();
    Mutex::new(Screen { bar: None, shows_progress, written: Some(Instant::now()), notes: BTreeSet::new() })
});

fn screen() -> MutexGuard<'static, Screen> {
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Colour and wrapping suit a terminal only, and `NO_COLOR` turns colour off.
pub fn style(stream: &impl IsTerminal) -> Style {
    if !stream.is_terminal() {
        return Style::PLAIN;
    }
    let width = terminal_size::terminal_size().map_or(80, |(width, _)| usize::from(width.0));
    let setting = |name: &str| std::env::var_os(name).unwrap_or_default();
    let color =
        setting("NO_COLOR").is_empty() && shows_color(&setting("TERM"), anstyle_query::windows::enable_ansi_colors);
    Style { color, width: width.max(40) }
}

/// A Windows console prints colour codes as text until they are enabled. `enable` tries that, and gives
/// `None` on other systems. A terminal that names itself in `TERM` needs no enabling, except Cygwin's.
fn shows_color(term: &OsStr, enable: impl FnOnce() -> Option<bool>) -> bool {
    term != "dumb" && (enable().unwrap_or(true) || !(term.is_empty() || term == "cygwin"))
}

/// Writes to a stream that may be the terminal, with the progress display out of the way.
pub fn write(stream: &mut dyn Write, bytes: &[u8]) -> std::io::Result<()> {
    let mut screen = screen();
    screen.bar.take().inspect(|bar| bar.finish_and_clear());
    screen.written = bytes.ends_with(b"\n").then(Instant::now);
    stream.write_all(bytes).and_then(|()| stream.flush())
}

/// Writes a line to standard error. A failure is ignored, since there is nowhere to report it.
pub fn say(text: &str) {
    let _ = write(&mut std::io::stderr(), format!("{}\n", text.trim_end()).as_bytes());
}

pub fn error(error: &Error) {
    say(&error.styled(style(&std::io::stderr())));
}

pub fn diagnostic(diagnostic: &Diagnostic) {
    say(&diagnostic.styled(style(&std::io::stderr())));
}

/// Writes a line for `--verbose`, unless it has been written before, as it often is in a sweep.
pub fn note_once(note: &str) {
    if screen().notes.insert(note.into()) {
        say(&format!("engine: {note}"));
    }
}

/// Updates the progress display. `total` is 0 where it is not known; then `done` counts cases.
pub fn show_progress(done: u64, total: u64, positions: u64) {
    let mut screen = screen();
    if !screen.shows_progress || screen.written.is_none_or(|written| written.elapsed() < QUIET) {
        return;
    }
    let bar = screen.bar.get_or_insert_with(|| {
        let template = if total > 1 { "{bar:30} {human_pos} of {human_len} rows  {msg}" } else { "{spinner} {msg}" };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
        ProgressBar::new(total).with_style(style)
    });
    let cases = Some(counted(done, "case")).filter(|_| total == 0 && done > 0);
    let parts = cases.into_iter().chain(Some(counted(positions, "position")).filter(|_| positions > 0));
    bar.set_message(parts.chain(["Ctrl-C stops".into()]).collect::<Vec<String>>().join("; "));
    bar.set_position(done);
    bar.tick();
}

/// Shows or hides the display, which a command that is waiting has no use for.
pub fn allow_progress(allowed: bool) {
    let mut screen = screen();
    screen.bar.take().inspect(|bar| bar.finish_and_clear());
    screen.shows_progress = allowed && std::io::stderr().is_terminal();
    screen.written = Some(Instant::now());
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_console_that_cannot_enable_colour_gets_none() {
        let shows = |term: &str, enabled| super::shows_color(term.as_ref(), || enabled);
        assert!(shows("", None) && shows("", Some(true)) && shows("xterm", Some(false)));
        assert!(!shows("", Some(false)) && !shows("cygwin", Some(false)) && !shows("dumb", None));
    }
}
