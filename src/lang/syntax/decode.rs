//! Bytes to text.

use super::limits::check_size;
use crate::base::diagnostic::Diagnostic;

/// Files that are not plain text, by their first bytes.
const FORMATS: [(&[u8], &str); 6] = [
    (b"{\\rtf", "a rich-text (RTF) document"),
    (b"PK\x03\x04", "a Word document or another zip archive"),
    (b"\xD0\xCF\x11\xE0", "a Word or other Office document"),
    (b"%PDF-", "a PDF document"),
    (b"\xFF\xFE\0\0", "UTF-32 text"),
    (b"\0\0\xFE\xFF", "UTF-32 text"),
];

/// As [`decode_text`], for a rule file, whose size has a limit.
pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    refuse_documents(bytes).and_then(|()| check_size(bytes.len())).and_then(|()| decode_text(bytes))
}

fn refuse_documents(bytes: &[u8]) -> Result<(), Diagnostic> {
    let format = FORMATS.iter().find(|(magic, _)| bytes.starts_with(magic));
    format.map_or(Ok(()), |(_, format)| Err(unreadable(&format!("the file is {format}"), "")))
}

/// Reads UTF-8, or UTF-16 with a byte-order mark. The text has no mark, and its lines end in LF.
pub fn decode_text(bytes: &[u8]) -> Result<String, Diagnostic> {
    refuse_documents(bytes)?;
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ if is_unmarked_utf16(bytes) => {
            return Err(unreadable("the file seems to be UTF-16 without a byte-order mark", ""));
        }
        _ => utf8(bytes)?,
    };
    if let Some(at) = text.find(|c: char| c.is_ascii_control() && !c.is_whitespace()) {
        return Err(unreadable("the file holds binary data", &text[..at]));
    }
    Ok(with_line_feeds(text.trim_start_matches('\u{FEFF}')))
}

fn utf8(bytes: &[u8]) -> Result<String, Diagnostic> {
    let Some(chunk) = bytes.utf8_chunks().next() else { return Ok(String::new()) };
    if chunk.invalid().is_empty() {
        Ok(chunk.valid().to_owned())
    } else if bytes.contains(&0) {
        Err(unreadable("the file holds binary data", chunk.valid()))
    } else {
        Err(unreadable("the file is in another encoding, such as GBK, Big5 or Latin-1", chunk.valid()))
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Diagnostic> {
    const CAUSE: &str = "the file is damaged UTF-16";
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(decoded.map_err(|_| unreadable(CAUSE, &text))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(unreadable(CAUSE, &text)) }
}

/// A rule file starts with two ASCII characters, each of which has one zero byte in UTF-16.
fn is_unmarked_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [9..=126, 0, 9..=126, 0, ..] | [0, 9..=126, 0, 9..=126, ..])
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// `before` is the text that precedes the first sign of trouble.
fn unreadable(cause: &str, before: &str) -> Diagnostic {
    let line = with_line_feeds(before).matches('\n').count() + 1;
    Diagnostic::error(format!("{cause} (see line {line}); save as UTF-8 text"))
        .help("in your editor choose Save As, then plain text with the encoding UTF-8")
}
