//! Finds the line and the column of a place in a rule file, in a time that does not grow with the file.

use std::sync::{Arc, OnceLock};

use crate::base::error::Source;

const BLOCK: usize = 1024;

/// A rule file, with the number of lines and characters before each block of its bytes, counted when first needed.
#[derive(Debug, Default)]
pub struct LineIndex {
    pub source: Arc<Source>,
    shown: OnceLock<String>,
    counts: OnceLock<Vec<Count>>,
}

/// How much text lies before some place.
#[derive(Clone, Copy, Debug, Default)]
struct Count {
    lines: usize,
    characters: usize,
    /// Where its last line begins, in bytes.
    line_start: usize,
}

impl Count {
    /// The count after `bytes`, which begin at the offset `start`.
    fn and(self, start: usize, bytes: &[u8]) -> Count {
        let lines = bytes.iter().filter(|byte| **byte == b'\n').count();
        let newline = if lines == 0 { None } else { bytes.iter().rposition(|byte| *byte == b'\n') };
        Count {
            lines: self.lines + lines,
            // In UTF-8, each byte of a character after its first is 10xxxxxx.
            characters: self.characters + bytes.iter().filter(|byte| **byte & 0xC0 != 0x80).count(),
            line_start: newline.map_or(self.line_start, |newline| start + newline + 1),
        }
    }
}

impl LineIndex {
    pub fn new(source: &Arc<Source>) -> LineIndex {
        LineIndex { source: source.clone(), shown: OnceLock::new(), counts: OnceLock::new() }
    }

    /// The text with spaces for its control characters, and one more for a label at the very end to point at.
    pub fn shown(&self) -> &str {
        let blank = |byte: u8| if byte.is_ascii_control() && !matches!(byte, b'\n' | b'\t') { b' ' } else { byte };
        self.shown
            .get_or_init(|| String::from_utf8(self.source.text.bytes().map(blank).collect()).unwrap_or_default() + " ")
    }

    fn before(&self, offset: usize) -> Count {
        let text = self.source.text.as_bytes();
        let counts = self.counts.get_or_init(|| {
            let mut counts = vec![Count::default()];
            for (block, bytes) in text.chunks(BLOCK).enumerate() {
                counts.push(counts[block].and(block * BLOCK, bytes));
            }
            counts
        });
        let offset = offset.min(text.len());
        let start = offset - offset % BLOCK;
        counts[offset / BLOCK].and(start, &text[start..offset])
    }

    /// The line of the byte at `offset`, counted from 0.
    pub fn line(&self, offset: usize) -> usize {
        self.before(offset).lines
    }

    /// The column of the byte at `offset`, counted from 0, in characters.
    pub fn column(&self, offset: usize) -> usize {
        self.before(offset).characters - self.before(self.line_start(offset)).characters
    }

    pub fn line_start(&self, offset: usize) -> usize {
        self.before(offset).line_start
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_agree_with_a_count_from_the_top() {
        let text = format!("{}{}\n\n{}", "a剩\n".repeat(500), "é🎲".repeat(700), "b".repeat(466));
        let source = Arc::new(Source { name: String::new(), text });
        let (index, mut line, mut column, mut start) = (LineIndex::new(&source), 0, 0, 0);
        assert_eq!(source.text.len() % BLOCK, 0, "the text ends where a block does");
        for (offset, c) in source.text.char_indices().chain([(source.text.len(), ' ')]) {
            assert_eq!((index.line(offset), index.column(offset), index.line_start(offset)), (line, column, start));
            (line, column, start) = if c == '\n' { (line + 1, 0, offset + 1) } else { (line, column + 1, start) };
        }
    }
}
