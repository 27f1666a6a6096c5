//! What an editor shows of a file while it is being written. The rules are checked, and never run.

mod words;

use std::sync::Arc;

pub use words::{Completion, WordKind};

use super::{Diagnostic, decode};
use crate::base::error::Source;
use crate::lang::{check, syntax};
use crate::render::lines::LineIndex;
use words::Symbol;

/// One version of a file's text, which may have errors. Places in it are offsets in bytes.
pub struct Analysis {
    source: Arc<Source>,
    /// From the last version that parsed, since a name is wanted just when its line is unfinished.
    symbols: Vec<Symbol>,
    /// The errors, or the warnings if there is no error.
    pub diagnostics: Vec<Diagnostic>,
}

impl Analysis {
    pub fn new(written: &str, earlier: Option<Analysis>) -> Analysis {
        let mut symbols = earlier.map(|earlier| earlier.symbols).unwrap_or_default();
        let source = match decode(written.as_bytes()) {
            Ok(text) => Arc::new(Source { name: String::new(), text }),
            Err(problem) => return Analysis { source: Arc::default(), symbols, diagnostics: vec![problem] },
        };
        let tree = syntax::parse_file(&source.text).inspect(|tree| symbols = words::symbols(&source.text, tree));
        let problems =
            tree.and_then(|tree| check::check(&tree)).map_or_else(|errors| errors, |checked| checked.warnings);
        let lines = Arc::new(LineIndex::new(&source));
        let diagnostics = problems.iter().map(|problem| Diagnostic::located(problem, &lines, "")).collect();
        Analysis { source, symbols, diagnostics }
    }

    /// Decoded: it has no byte-order mark, and its lines end in LF. It is empty if it could not be decoded.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The tidy text; `None` if it is tidy already, or has a syntax error.
    pub fn formatted(&self) -> Option<String> {
        syntax::format(self.text()).ok().filter(|tidy| tidy != self.text() && !self.text().is_empty())
    }
}
