//! Why an evaluation or a solve gave no value.

use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::limits::Limit;

#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    /// A fault in the rules or in what was asked.
    Fault(Box<Diagnostic>),
    /// Arithmetic left 64 bits: an unknown position inside a move, a fault anywhere else.
    Overflow(Box<Diagnostic>),
    /// The question has no answer for this game or position; the text says why.
    Undefined(Box<Diagnostic>),
    /// The answer is unknown.
    Limit(Limit),
    /// A `require` read a `prev.k` that is not there. The `require` catches it.
    MissingPrev,
    /// The work allowed for one attempt is used up. Whoever set the allowance catches it.
    Paused,
}

pub type Run<T> = Result<T, Halt>;

impl Halt {
    pub fn overflow(span: Span) -> Halt {
        let problem = Diagnostic::error("this number does not fit in 64 bits").at(span);
        Halt::Overflow(Box::new(
            problem.help("integers run from -2**63 to 2**63 - 1; use smaller ones, or reduce with `%`"),
        ))
    }

    pub fn undefined(question: &str, reason: &str) -> Halt {
        Halt::Undefined(Box::new(Diagnostic::error(format!("`{question}` is undefined here: {reason}"))))
    }

    pub fn problem_mut(&mut self) -> Option<&mut Diagnostic> {
        match self {
            Halt::Fault(problem) | Halt::Overflow(problem) | Halt::Undefined(problem) => Some(problem),
            Halt::Limit(_) | Halt::MissingPrev | Halt::Paused => None,
        }
    }

    /// Points at `span`, unless it points somewhere already.
    pub fn or_at(mut self, span: Span) -> Halt {
        if let Some(problem) = self.problem_mut().filter(|problem| problem.labels.is_empty()) {
            problem.labels.push((span, String::new()));
        }
        self
    }

    pub fn note(mut self, text: impl FnOnce() -> String) -> Halt {
        if let Some(problem) = self.problem_mut() {
            problem.notes.push(text());
        }
        self
    }

    /// Names the position in which it happened, unless a question about another position has named that.
    pub fn in_position(mut self, position: impl FnOnce() -> String) -> Halt {
        const WHERE: &str = "in the position";
        let is_placed = self.problem_mut().is_some_and(|it| it.notes.iter().any(|note| note.starts_with(WHERE)));
        if is_placed { self } else { self.note(|| format!("{WHERE} {}", position())) }
    }

    /// An overflow becomes a fault, so that no enclosing move takes it for its own.
    pub fn outside_move(self) -> Halt {
        match self {
            Halt::Overflow(problem) => Halt::Fault(problem),
            other => other,
        }
    }
}

impl From<Diagnostic> for Halt {
    fn from(problem: Diagnostic) -> Halt {
        Halt::Fault(Box::new(problem))
    }
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Halt {
        Halt::Limit(limit)
    }
}
