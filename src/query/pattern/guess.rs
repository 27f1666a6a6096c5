//! A pattern that the data bear out, on its way to being a claim; and pieces of text.

use serde_json::Value as Json;

use super::subject::{Subject, listed};
use super::{ClaimText, Kind};

pub struct Guess {
    pub kind: Kind,
    pub facts: Vec<(&'static str, Json)>,
    /// The claim's own text.
    pub title: String,
    pub words: String,
    pub shape: Shape,
    /// The least bound at which the data alone make it believable.
    pub believable_from: i64,
}

/// Guesses that say much the same, the best first. At most one of them is reported.
pub type Rivals = Vec<Guess>;

pub enum Shape {
    /// True for all values of the axes from `lows` on. The body asks about values up to `ahead` further.
    Always { lows: Vec<i64>, filter: Option<String>, body: String, ahead: i64 },
    /// A body without binders, for the data up to a bound.
    UpTo(Box<dyn Fn(i64) -> String>),
}

impl Shape {
    pub fn always(lows: Vec<i64>, body: String) -> Shape {
        Shape::Always { lows, filter: None, body, ahead: 0 }
    }
}

impl Guess {
    /// Endless without a bound; `None` where it cannot be stated so.
    pub fn claim(&self, subject: &Subject<'_>, bound: Option<i64>) -> Option<ClaimText> {
        let fixed = subject.fixed();
        let with = if fixed.is_empty() { String::new() } else { format!("with {}, ", listed(&fixed, "and")) };
        let up_to = bound.map(|bound| format!(", up to {bound}")).unwrap_or_default();
        let start = format!("claim \"{with}{}{up_to}\"", self.title);
        Some(match &self.shape {
            Shape::UpTo(body) => ClaimText { head: format!("{start}:"), body: body(bound?) },
            Shape::Always { lows, filter, body, ahead } => {
                let high = bound.map(|bound| (bound - ahead).to_string()).unwrap_or_default();
                let binder = |(name, low)| format!("{name} in {low}..{high}");
                let binders: Vec<String> = subject.binders().iter().zip(lows).map(binder).collect();
                let filter = filter.as_ref().map(|filter| format!(" if {filter}")).unwrap_or_default();
                ClaimText { head: format!("{start} for {}{filter}:", binders.join(", ")), body: body.clone() }
            }
        })
    }
}

/// `[1, 2, 3]`
pub fn list(items: &[impl ToString]) -> String {
    format!("[{}]", joined(items, ", "))
}

pub fn joined(items: &[impl ToString], joint: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<String>>().join(joint)
}

/// `2 * x - y + 1`. A term with empty text is a constant.
pub fn sum(terms: &[(i64, &str)]) -> String {
    let mut out = String::new();
    for (factor, text) in terms.iter().filter(|(factor, _)| *factor != 0) {
        out += match (out.is_empty(), *factor < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        out += &match (factor.unsigned_abs(), text.is_empty()) {
            (size, true) => size.to_string(),
            (1, false) => text.to_string(),
            (size, false) => format!("{size} * {text}"),
        };
    }
    if out.is_empty() { "0".into() } else { out }
}

/// `n + 1`, `n - 1` or `n`
pub fn plus(text: &str, number: i64) -> String {
    sum(&[(1, text), (number, "")])
}

/// In parentheses, if it has an operator outside all brackets.
pub fn tight(text: &str) -> String {
    let mut depth = 0;
    let mut is_loose = |c: char| {
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        depth == 0 && (c == ' ' || c == '-')
    };
    if text.chars().any(&mut is_loose) { format!("({text})") } else { text.into() }
}

/// `8, 12, 20`, with `…` after the first few.
pub fn some(items: &[i64]) -> String {
    const SHOWN: usize = 24;
    let more = if items.len() > SHOWN { ", …" } else { "" };
    format!("{}{more}", joined(&items[..items.len().min(SHOWN)], ", "))
}

/// With a capital, unless it begins with a name from the file, and a full stop.
pub fn sentence(text: &str) -> String {
    let own = ["the ", "for ", "from ", "with "].iter().any(|word| text.starts_with(word));
    let text = if own { format!("{}{}", text[..1].to_uppercase(), &text[1..]) } else { text.into() };
    if text.ends_with('…') { text } else { text + "." }
}
