//! Gathers the errors and warnings of one file.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::diagnostic::{Diagnostic, Severity, Span};

/// The most messages that are kept. Further errors are only counted, and further warnings dropped.
const MAX_SHOWN: usize = 100;
/// The most messages that are put into words at all, repeats included.
const MAX_WORDED: usize = 2000;
const MAX_LABELS: usize = 6;

#[derive(Default)]
pub struct Diagnostics {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// Every error that was added, kept or not.
    count: usize,
    worded: usize,
    unshown: usize,
    seen: FxHashSet<(Option<Span>, String)>,
    by_message: FxHashMap<String, usize>,
}

impl Diagnostics {
    /// A problem that was already reported at the same place is not shown again.
    pub fn add(&mut self, problem: Diagnostic) {
        let is_error = problem.severity == Severity::Error;
        self.count += usize::from(is_error);
        self.worded += usize::from(is_error);
        let kept = if is_error { &mut self.errors } else { &mut self.warnings };
        if kept.len() >= MAX_SHOWN {
            self.unshown += usize::from(is_error);
        } else if self.seen.insert((place(&problem), problem.message.clone())) {
            kept.push(problem);
        }
    }

    /// Adds an error whose wording may cost more than the text that it is about.
    pub fn add_with(&mut self, word: impl FnOnce() -> Diagnostic) {
        if self.is_full() {
            self.count += 1;
            self.unshown += 1;
        } else {
            self.add(word());
        }
    }

    /// As `add_with`, for a warning.
    pub fn warn_with(&mut self, word: impl FnOnce() -> Diagnostic) {
        if self.warnings.len() < MAX_SHOWN {
            self.add(word());
        }
    }

    /// Adds an error that one fix cures everywhere: a repeat only marks one more place.
    pub fn add_once(&mut self, message: String, span: Span, explain: impl FnOnce(Diagnostic) -> Diagnostic) {
        if let Some(first) = self.by_message.get(&message).map(|index| &mut self.errors[*index]) {
            self.count += 1;
            if first.labels.len() < MAX_LABELS && first.labels.iter().all(|(other, _)| *other != span) {
                first.labels.push((span, "also here".into()));
            }
        } else if self.is_full() {
            self.add_with(|| Diagnostic::error(message));
        } else {
            let index = self.errors.len();
            self.add(explain(Diagnostic::error(message.clone()).at(span)));
            if self.errors.len() > index {
                self.by_message.insert(message, index);
            }
        }
    }

    pub fn absorb(&mut self, other: Diagnostics) {
        self.count += other.unshown;
        self.unshown += other.unshown;
        other.errors.into_iter().chain(other.warnings).for_each(|problem| self.add(problem));
    }

    /// How many errors have been added, repeats included.
    pub fn errors(&self) -> usize {
        self.count
    }

    /// No further error will be shown, so none is worth a costly explanation.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= MAX_SHOWN || self.worded >= MAX_WORDED
    }

    pub fn into_errors(mut self) -> Vec<Diagnostic> {
        self.errors.sort_by_key(|problem| place(problem).map(|span| span.start));
        // Where some labels have text, the others get some too, or they would be overlooked.
        for problem in &mut self.errors {
            if let [(_, main), rest @ ..] = problem.labels.as_mut_slice()
                && main.is_empty()
                && rest.iter().any(|(_, text)| !text.is_empty())
            {
                *main = "here".into();
            }
        }
        if self.unshown > 0 {
            let problem = Diagnostic::error("there are more errors than these");
            self.errors.push(problem.help("mend these, then run again"));
        }
        self.errors
    }

    /// The warnings, if there is no error.
    pub fn finish(mut self) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        if self.count > 0 {
            return Err(self.into_errors());
        }
        self.warnings.sort_by_key(|problem| place(problem).map(|span| span.start));
        Ok(self.warnings)
    }
}

fn place(problem: &Diagnostic) -> Option<Span> {
    problem.labels.first().map(|(span, _)| *span)
}

/// "`a`, `b` and `c`", cut short if there are many.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>, conjunction: &str) -> String {
    const MOST: usize = 8;
    let mut names: Vec<String> = names.into_iter().take(MOST + 1).map(|name| format!("`{name}`")).collect();
    if names.len() > MOST {
        names[MOST] = "others".into();
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
