//! Numbers and strings.

use super::build::{Built, TreeBuilder};
use super::grammar::Pair;
use super::tokens::quoted;
use super::tree::Text;
use crate::base::diagnostic::Diagnostic;

impl TreeBuilder<'_> {
    pub fn integer(&self, pair: &Pair) -> Built<i64> {
        let text = pair.as_str();
        let (digits, suffix) =
            text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(text.len()));
        let digits = digits.replace('_', "");
        let error = |cause: &str| Diagnostic::error(format!("{} {cause}", quoted(text))).at(self.span(pair));
        let is_tagged =
            |tags: &[char]| suffix.strip_prefix(tags).is_some_and(|rest| rest.starts_with(char::is_numeric));

        if suffix.starts_with('.') {
            Err(error("is not a whole number").help(
                "all numbers are whole: write `2 * k <= pile` for `k <= 0.5 * pile`; a range has two dots, `1..5`",
            ))
        } else if digits == "0" && (is_tagged(&['b', 'o']) || suffix.len() > 1 && suffix.starts_with('x')) {
            Err(error("is not in base ten").help("write the number in base ten"))
        } else if is_tagged(&['e', 'E']) {
            Err(error("is in scientific notation").help("write a power with `**`, as in `3 * 10 ** 6`"))
        } else if !suffix.is_empty() {
            let product = quoted(&format!("{digits} * {suffix}"));
            Err(error("is neither a number nor a name")
                .help(format!("to multiply, write {product}; a name cannot start with a digit")))
        } else if digits.len() > 1 && digits.starts_with('0') {
            let follows_comma = self.source.text[..self.range(pair).start].ends_with(',');
            Err(error("has a leading zero").help(if follows_comma && digits.len() == 3 {
                "a comma separates the items of a list; write a thousand as `1000` or `1_000`"
            } else {
                "drop the zero at the front"
            }))
        } else {
            digits.parse().map_err(|_| error("is too large").help(format!("the largest integer is {}", i64::MAX)))
        }
    }

    pub fn string(&self, pair: &Pair) -> Built<String> {
        self.text(pair).map(|text| text.text)
    }

    pub fn text(&self, pair: &Pair) -> Built<Text> {
        let start = self.range(pair).start + 1;
        let written = pair.as_str();
        let mut chars = written[1..written.len() - 1].char_indices();
        let mut text = Text::default();
        while let Some((at, first)) = chars.next() {
            let (end, c) = if first == '\\' { chars.next() } else { None }.unwrap_or((at, first));
            let span = self.source.span(start + at..start + end + c.len_utf8());
            if end > at && !matches!(c, '"' | '\\') {
                return Err(Diagnostic::error(format!("`\\{c}` has no meaning in a string"))
                    .at(span)
                    .help("write `\\\\` for a backslash and `\\\"` for a quote; there are no other escapes"));
            }
            text.text.push(c);
            text.spans.push(span);
        }
        Ok(text)
    }
}

/// Whether the digits are those of the least integer, which fits only with its sign.
pub fn is_least_magnitude(pair: &Pair) -> bool {
    pair.as_str().chars().filter(|&c| c != '_').eq("9223372036854775808".chars())
}
