//! A hidden file that takes another's place in one step, and is never left behind.

use std::fs::{self, File, Permissions};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use super::signals;

/// Each unfinished draft, with the file that it is meant to become. Dropping an entry removes the draft.
type Drafts = Vec<(TempPath, PathBuf)>;

static DRAFTS: Mutex<Drafts> = Mutex::new(Vec::new());
static WRITTEN: AtomicU64 = AtomicU64::new(0);

fn drafts() -> MutexGuard<'static, Drafts> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Draft {
    file: File,
    path: PathBuf,
    pub target: PathBuf,
}

impl Draft {
    /// Makes a draft beside `target`. Without `permissions` it gets those of any new file.
    pub fn new(target: PathBuf, permissions: Option<Permissions>) -> io::Result<Draft> {
        signals::listen();
        let mut drafts = drafts();
        let made =
            tempfile::Builder::new().prefix(".whowins-").make_in(folder_of(&target), |path| File::create_new(path));
        let (file, hidden) = made?.into_parts();
        permissions.map(|permissions| file.set_permissions(permissions)).transpose()?;
        let path = hidden.to_path_buf();
        drafts.push((hidden, target.clone()));
        Ok(Draft { file, path, target })
    }

    /// Removes the last bytes that were written.
    pub fn take_back(&mut self, bytes: u64) -> io::Result<()> {
        let length = self.file.stream_position()?.saturating_sub(bytes);
        self.file.set_len(length)?;
        self.file.seek(io::SeekFrom::Start(length)).map(drop)
    }

    /// Gives it the name `name`, once it is on the disk.
    pub fn persist(self, name: &Path) -> io::Result<()> {
        // The lock makes a forced end wait for this.
        let mut drafts = drafts();
        self.file.sync_all()?;
        let mut own = drafts.extract_if(.., |(hidden, _)| **hidden == self.path);
        own.try_for_each(|(hidden, _)| hidden.persist(name).map_err(|failed| failed.error))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        WRITTEN.fetch_add(bytes.len() as u64, Relaxed);
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        drafts().retain(|(hidden, _)| **hidden != self.path);
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where results go that must not replace `target`.
pub fn partial(target: &Path) -> PathBuf {
    target.with_added_extension("partial")
}

/// The bytes that all drafts have been given so far.
pub fn written() -> u64 {
    WRITTEN.load(Relaxed)
}

/// Clears the drafts away and calls `end`, which ends the process. If `keep` is set, a draft that
/// holds something becomes a `.partial` file.
pub fn abandon(keep: bool, end: impl FnOnce()) {
    // The lock is held to the last, so that no new draft is begun.
    let mut drafts = drafts();
    for (hidden, target) in drafts.drain(..) {
        if keep && fs::metadata(&hidden).is_ok_and(|about| about.len() > 0) {
            let _ = hidden.persist(partial(&target));
        }
    }
    end();
}
