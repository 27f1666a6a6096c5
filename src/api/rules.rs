//! Rule files: checking them, overriding their names, and tidying their text.

use std::sync::{Arc, OnceLock};

use super::{Diagnostic, Error, Shipped};
use crate::base::audit::Mismatch;
use crate::base::diagnostic as inner;
use crate::base::error::Source;
use crate::interp::Overrides;
use crate::lang::syntax;
use crate::query::{Job, Program, Setup, Swept};
use crate::render::lines::LineIndex;

/// The most bytes that a rule file may have.
pub(crate) const MAX_FILE_BYTES: usize = syntax::MAX_FILE_BYTES;

/// A checked rule file, with overrides. Clones are cheap, and can go to other threads.
///
/// A context recognises a game by the `Rules` that it was cloned or overridden from. So to reuse tables, read a
/// file once.
#[derive(Clone)]
pub struct Rules {
    pub(super) program: Arc<Program>,
    pub(super) lines: Arc<LineIndex>,
    /// Each is `NAME=VALUE`, and is worked out within the limits of each request.
    pub(super) settings: Vec<String>,
    /// Overrides that are already worked out.
    pub(super) fixed: Overrides,
    /// The first disagreement between compiled code and the interpreter on this file.
    mismatch: Arc<OnceLock<Mismatch>>,
}

impl Rules {
    /// Reads rules from text.
    pub fn parse(text: &str) -> Result<Rules, Error> {
        Rules::from_bytes("rules", text.as_bytes())
    }

    /// Reads the bytes of a rule file, which messages call `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Rules, Error> {
        let program = Arc::new(Program::load(name, bytes)?);
        let lines = Arc::new(LineIndex::new(&program.source));
        Ok(Rules { program, lines, settings: Vec::new(), fixed: Vec::new(), mismatch: Arc::default() })
    }

    /// One of the games that [`Shipped::all`] lists.
    pub fn shipped(name: &str) -> Result<Rules, Error> {
        Rules::from_bytes(name, Shipped::named(name)?.text.as_bytes())
    }

    /// The same rules with one name set, as by `NAME=VALUE` on the command line. `value` may be a number, a truth
    /// value, a [`Value`](super::Value), or the text of an expression. An integer that is given a list, such as
    /// `"0..20"`, is swept by the requests that sweep.
    ///
    /// It replaces an earlier value of that name, or of its items. A wrong name or value is the error of the request that meets it.
    pub fn with(&self, name: &str, value: impl std::fmt::Display) -> Rules {
        let (mut rules, start) = (self.clone(), format!("{name}="));
        let (setting, item) = (format!("{start}{value}"), format!("{name}["));
        rules.settings.retain(|earlier| !earlier.starts_with(&item));
        match rules.settings.iter_mut().find(|earlier| earlier.starts_with(&start)) {
            Some(earlier) => *earlier = setting,
            None => rules.settings.push(setting),
        }
        rules
    }

    /// Adds `NAME=VALUE` arguments as a user typed them. Giving a name twice is then an error.
    pub(crate) fn with_arguments(mut self, arguments: &[impl AsRef<str>]) -> Rules {
        self.settings.extend(arguments.iter().map(|argument| argument.as_ref().to_string()));
        self
    }

    /// The same file with these overrides and no others.
    pub(super) fn fixing(&self, fixed: Overrides) -> Rules {
        Rules { settings: Vec::new(), fixed, ..self.clone() }
    }

    /// The file's text, without a byte-order mark, and with LF at the ends of its lines.
    pub fn text(&self) -> &str {
        &self.program.source.text
    }

    /// What the `game` declaration says.
    pub fn title(&self) -> Option<&str> {
        self.program.rules().title.as_deref()
    }

    /// One name or two. In a [`Value`](super::Value) a player is a place in this list.
    pub fn players(&self) -> &[String] {
        &self.program.rules().players
    }

    /// What is allowed in the rules but probably not meant. If a request has found compiled code wrong on these
    /// rules, and so has answered with the interpreter, the last warning says where.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let miscompiled = self.mismatch().map(|mismatch| {
            let text = mismatch.to_string();
            let mut lines = text.trim_start_matches("warning: ").lines().map(str::trim);
            let warning = inner::Diagnostic::warning(lines.next().unwrap_or_default());
            lines.fold(warning, inner::Diagnostic::note)
        });
        self.program.checked.warnings.iter().chain(&miscompiled).map(|warning| self.locate(warning)).collect()
    }

    /// Whether `NAME=VALUE` can set this name.
    pub(crate) fn can_set(&self, name: &str) -> bool {
        self.program.checked.target(name).is_ok()
    }

    /// Refuses rules in which there is nothing to solve.
    pub(crate) fn require_moves(&self) -> Result<(), Error> {
        self.program.require_moves()
    }

    pub(super) fn locate(&self, diagnostic: &inner::Diagnostic) -> Diagnostic {
        Diagnostic::located(diagnostic, &self.lines, "")
    }

    pub(super) fn mismatch(&self) -> Option<&Mismatch> {
        self.mismatch.get()
    }

    pub(super) fn distrust(&self, mismatch: &Mismatch) {
        self.mismatch.get_or_init(|| mismatch.clone());
    }

    /// A job on the start that the overrides give.
    pub(super) fn job<'r>(&'r self, setup: &'r Setup) -> Result<Job<'r>, Error> {
        self.start(false, setup).map(|(job, _)| job)
    }

    /// As [`Rules::job`], but an integer that is given a list is swept.
    pub(super) fn sweep<'r>(&'r self, setup: &'r Setup) -> Result<(Job<'r>, Vec<Swept>), Error> {
        self.start(true, setup)
    }

    fn start<'r>(&'r self, may_sweep: bool, setup: &'r Setup) -> Result<(Job<'r>, Vec<Swept>), Error> {
        let given = self.program.given_after(&self.fixed, &self.settings, may_sweep, setup)?;
        let mut fixed = self.fixed.clone();
        fixed.retain(|(earlier, _)| given.fixed.iter().all(|(later, _)| later == earlier || !later.covers(*earlier)));
        Ok((Job::new(&self.program, [fixed, given.fixed].concat(), setup), given.swept))
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Rules").field("title", &self.program.title()).field("with", &self.settings).finish()
    }
}

/// The text with its spacing and indentation tidied, as by `whowins fmt`. Messages call the file `name`.
pub fn format_rules(name: &str, text: &str) -> Result<String, Error> {
    let text = decode(text.as_bytes()).map_err(|problem| problem.note(format!("in {name}")))?;
    let source = Arc::new(Source { name: name.into(), text });
    syntax::format(&source.text).map_err(|problems| Error::invalid(problems, &source, ""))
}

/// The text of a rule file, without a byte-order mark, and with LF at the ends of its lines.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    syntax::decode(bytes).map_err(|problem| Diagnostic::unplaced(&problem))
}

/// Refuses a length that a rule file may not have.
pub(crate) fn check_size(bytes: usize) -> Result<(), Diagnostic> {
    syntax::check_size(bytes).map_err(|problem| Diagnostic::unplaced(&problem))
}
