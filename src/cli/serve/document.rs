//! The one file that the workbench reads and writes. No request can choose another.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::base::diagnostic::Diagnostic;
use crate::cli::fmt::in_manner_of;
use crate::cli::input;
use crate::cli::output::Output;
use crate::lang::syntax;

pub struct Document {
    pub name: String,
    /// `None` for a shipped game or standard input, which cannot be saved.
    pub path: Option<PathBuf>,
    first_text: String,
    saving: Mutex<()>,
}

pub enum Saved {
    Done,
    /// Nothing was written, because the file now holds this other text.
    Changed(String),
}

impl Document {
    /// The text may have errors, which the workbench is there to mend.
    pub fn open(file: &Path) -> Result<Document, Diagnostic> {
        let (name, bytes) = input::read(file)?;
        let first_text = syntax::decode(&bytes).map_err(|problem| problem.note(format!("in {name}")))?;
        let path = std::fs::canonicalize(&name).ok().filter(|path| path.is_file() && file != Path::new("-"));
        Ok(Document { name, path, first_text, saving: Mutex::new(()) })
    }

    pub fn text(&self) -> Result<String, Diagnostic> {
        self.path.as_ref().map_or(Ok(self.first_text.clone()), |path| syntax::decode(&bytes_of(path)?))
    }

    /// The full path as a page knows it.
    pub fn address(&self) -> Option<String> {
        self.path.as_ref().map(|path| path.display().to_string())
    }

    /// Refuses an edit of another file, which a page left open since an earlier run may send.
    pub fn confirm(&self, address: &str) -> Result<(), Diagnostic> {
        let own = self.address();
        if own.as_deref() == Some(address) {
            return Ok(());
        }
        let own = own.as_ref().unwrap_or(&self.name);
        let problem = Diagnostic::error(format!("{address} was not saved, because the workbench now serves {own}"));
        Err(problem.help("serve your file again, or download your text"))
    }

    /// Replaces the file in one step, if it still holds `base`.
    pub fn save(&self, base: &str, text: String) -> Result<Saved, Diagnostic> {
        let path = self.path.as_ref().ok_or_else(|| Diagnostic::error(format!("{} is not a file", self.name)))?;
        let _alone = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let cannot = |error| Diagnostic::error(format!("cannot write {}: {}", self.name, input::reason(&error)));
        let text = in_manner_of(&bytes_of(path)?, syntax::decode(text.as_bytes())?);
        syntax::check_size(text.len())?;
        let mut out = Output::open(Some(path), &[])
            .map_err(|problem| problem.help("the file and its folder must both be writable"))?;
        out.write_all(text.as_bytes()).map_err(cannot)?;
        // Compared last, to leave another writer the least time.
        let now = self.text()?;
        if now != base {
            return Ok(Saved::Changed(now));
        }
        out.finish().map_err(cannot).map(|()| Saved::Done)
    }
}

/// Only a plain file is read, so that a link or a pipe put in its place leads nowhere else.
fn bytes_of(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    if !path.symlink_metadata().is_ok_and(|found| found.is_file()) {
        let problem = Diagnostic::error(format!("{} has been moved or removed", path.display()));
        return Err(problem.help("put it back, or download your text"));
    }
    input::read(path).map(|(_, bytes)| bytes)
}
