//! Chooses rows by the names on the command line.

/// The sections that run if no name is given.
const BY_DEFAULT: [&str; 5] = ["workloads/", "python/", "rivals/", "sums/", "planner/"];

pub struct Filter<'a> {
    words: &'a [&'a str],
    /// The name of every row asked about.
    rows: Vec<String>,
}

impl<'a> Filter<'a> {
    pub fn new(words: &'a [&'a str]) -> Self {
        Self { words, rows: Vec::new() }
    }

    /// Whether to run `row`, which is named `SECTION/NAME`. It runs for a word that it contains and that starts with
    /// its section; a workload needs no section.
    pub fn picks(&mut self, row: &str) -> bool {
        self.rows.push(row.into());
        (self.words.is_empty() && BY_DEFAULT.iter().any(|section| row.starts_with(section)))
            || self.words.iter().any(|word| matches(word, row))
    }

    /// Names a word that picked no row, and the rows that exist.
    pub fn complaint(&self) -> Option<String> {
        let word = self.words.iter().find(|word| !self.rows.iter().any(|row| matches(word, row)))?;
        Some(format!("`{word}` names no benchmark; there are:\n  {}", self.rows.join("\n  ")))
    }
}

fn matches(word: &str, row: &str) -> bool {
    row.contains(word)
        && row.split_once('/').is_some_and(|(section, _)| section == "workloads" || word.starts_with(section))
}
