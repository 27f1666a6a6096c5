//! Why a job gave no answer, with the text that its places refer to.

use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::base::limits::Limit;

/// A rule file's name and decoded text.
#[derive(Debug, Default)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// Bad input, a fault in the rules, or a limit that left the answer unknown.
///
/// It displays as the command line prints it: each message with its lines of the file and its fix.
#[derive(Clone)]
pub struct Error(pub(crate) Box<Cause>);

#[derive(Clone)]
pub(crate) enum Cause {
    Invalid {
        problems: Vec<Diagnostic>,
        source: Arc<Source>,
        /// The expression or override that inline spans refer to.
        inline: String,
    },
    Limit(Limit),
}

impl Error {
    pub(crate) fn invalid(problems: Vec<Diagnostic>, source: &Arc<Source>, inline: &str) -> Error {
        Error(Box::new(Cause::Invalid { problems, source: source.clone(), inline: inline.into() }))
    }

    /// The limit that left the answer unknown; `None` where the input is at fault.
    pub fn limit(&self) -> Option<Limit> {
        match *self.0 {
            Cause::Limit(limit) => Some(limit),
            Cause::Invalid { .. } => None,
        }
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Error {
        Error(Box::new(Cause::Limit(limit)))
    }
}

impl Diagnostic {
    /// For a problem that points at no text.
    pub(crate) fn unplaced(self) -> Error {
        Error::invalid(vec![self], &Arc::default(), "")
    }
}
