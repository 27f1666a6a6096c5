//! Pieces of the sentences that describe a pattern.

pub use crate::base::words::listed;

pub fn joined(items: impl IntoIterator<Item = impl ToString>, joint: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<String>>().join(joint)
}

/// `(x, y)`, or a lone item as it is.
pub fn tuple(items: &[impl ToString]) -> String {
    let text = joined(items.iter().map(ToString::to_string), ", ");
    if items.len() == 1 { text } else { format!("({text})") }
}

/// `8, 12, 20`, with `…` after the first few.
pub fn some(items: &[i64]) -> String {
    const SHOWN: usize = 24;
    let more = if items.len() > SHOWN { ", …" } else { "" };
    format!("{}{more}", joined(&items[..items.len().min(SHOWN)], ", "))
}

/// How the sentences begin that begin with no name from the file.
const OPENINGS: [&str; 4] = ["the ", "for ", "from ", "with "];

/// The sentences, limited to where the condition holds.
pub fn limited(text: &str, condition: &str) -> String {
    if text.contains(". ") {
        return format!("Only positions with {} are meant. {text}", condition.trim());
    }
    let own = OPENINGS.iter().any(|word| text.starts_with(&format!("{}{}", word[..1].to_uppercase(), &word[1..])));
    let text = if own { format!("{}{}", text[..1].to_lowercase(), &text[1..]) } else { text.into() };
    format!("Where {}, {text}", condition.trim())
}

/// With a capital, unless it begins with a name from the file, and a full stop.
pub fn sentence(text: &str) -> String {
    let own = OPENINGS.iter().any(|word| text.starts_with(word));
    let text = if own { format!("{}{}", text[..1].to_uppercase(), &text[1..]) } else { text.into() };
    if text.ends_with('…') { text } else { text + "." }
}
