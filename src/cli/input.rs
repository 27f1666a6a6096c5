//! Finds and reads rule files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::console;
use crate::api::request::Positions;
use crate::api::{Diagnostic, Error, MAX_FILE_BYTES, Rules, Shipped};

/// The help for a command's `FILE`.
pub const FILE: &str = "A rule file, `-` for standard input, or the name of a shipped game";
/// The help for a command's `NAME=VALUE`.
pub const OVERRIDES: &str =
    "Sets a param, a state variable, an item such as `piles[0]`, `turn`, `last`, `opening` or `prev.k`";

/// Loads `FILE` with its `NAME=VALUE`, and prints its warnings.
pub fn load(file: &Path, overrides: &[String]) -> Result<Rules, Error> {
    let (name, bytes) = read(file)?;
    let rules = Rules::from_bytes(&name, &bytes)?;
    rules.warnings().iter().for_each(console::diagnostic);
    Ok(rules.with_arguments(overrides))
}

/// As [`load`], for a command that needs a move.
pub fn load_game(file: &Path, overrides: &[String]) -> Result<Rules, Error> {
    let rules = load(file, overrides)?;
    rules.require_moves().map(|()| rules)
}

/// The name by which messages call `FILE`, and its bytes: at most one more than a file may have.
/// A file of that name comes before a shipped game, and that before `FILE.game`.
pub fn read(file: &Path) -> Result<(String, Vec<u8>), Diagnostic> {
    let name = file.display().to_string();
    if name == "-" {
        let bytes = read_limited(io::stdin(), MAX_FILE_BYTES).map_err(|error| cannot_read("standard input", &error))?;
        return Ok(("<stdin>".into(), bytes));
    }
    let with_ending = PathBuf::from(format!("{name}.game"));
    let is_absent = !file.exists() || file.is_dir();
    match Shipped::find(&name) {
        Some(game) if is_absent => {
            if with_ending.is_file() {
                console::say(&format!("`{name}` is the shipped game; write {name}.game for the file in this folder"));
            }
            Ok((name, game.text.into()))
        }
        None if is_absent && with_ending.is_file() => read(&with_ending),
        None if file.is_dir() => {
            Err(Diagnostic::error(format!("{name} is a folder")).help("name a .game file inside it"))
        }
        None if is_absent && fs::symlink_metadata(file).is_err_and(|error| error.kind() == io::ErrorKind::NotFound) => {
            Err(not_found(&name))
        }
        _ => Ok((name, read_file(file, MAX_FILE_BYTES)?)),
    }
}

/// What `--positions` names.
pub fn positions(file: &Path) -> Result<Positions, Diagnostic> {
    if file == Path::new("-") {
        let bytes = read_limited(io::stdin(), Positions::MAX_BYTES);
        return Ok(Positions::from_bytes("<stdin>", bytes.map_err(|error| cannot_read("standard input", &error))?));
    }
    Ok(Positions::from_bytes(&file.display().to_string(), read_file(file, Positions::MAX_BYTES)?))
}

fn read_file(file: &Path, most: usize) -> Result<Vec<u8>, Diagnostic> {
    let bytes = File::open(file).and_then(|file| read_limited(file, most));
    bytes.map_err(|error| cannot_read(&file.display().to_string(), &error))
}

/// At most one byte more than `most`.
fn read_limited(reader: impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(most as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

fn not_found(name: &str) -> Diagnostic {
    let problem = Diagnostic::error(format!("there is no file or shipped game called `{name}`"));
    // Notepad adds its own ending, which Windows then hides.
    let saved_as =
        [format!("{name}.txt"), format!("{name}.game.txt")].into_iter().find(|name| Path::new(name).is_file());
    match saved_as {
        _ if name.contains('=') => problem.help("the rule file comes first, then each NAME=VALUE"),
        Some(other) => problem.help(format!("did you mean `{other}`?")),
        None => problem.help(Shipped::hint(name)),
    }
}

fn cannot_read(name: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read {name}: {}", reason(error)))
}

/// The system's words for an error, without its number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string().to_lowercase();
    text.split(" (os error").next().unwrap_or_default().into()
}

/// The `.game` files in a folder, at any depth, by name. Hidden entries and links to folders are passed over.
pub fn games_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let (mut games, mut folders) = (Vec::new(), vec![folder.to_path_buf()]);
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<fs::DirEntry>>>);
        for entry in entries.map_err(|error| cannot_read(&folder.display().to_string(), &error))? {
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("game")) {
                games.push(path);
            }
        }
    }
    games.sort();
    Ok(games)
}
