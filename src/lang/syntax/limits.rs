//! Bounds on the size and depth of what is parsed.

use super::tokens::Tokens;
use crate::base::diagnostic::{Diagnostic, Span};

pub const MAX_FILE_BYTES: usize = 1 << 20;
pub const MAX_NESTING: usize = 100;
/// Operands in one chain of operators, branches in one `else if` chain, or binders after one `for`.
pub const MAX_CHAIN: usize = 1000;
/// Chains inside chains add up. Dropping or cloning a tree recurses, so their sum has a bound too.
pub const MAX_HEIGHT: usize = 2500;

pub fn check_size(bytes: usize) -> Result<(), Diagnostic> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Diagnostic::error("the text is larger than the limit of 1 MiB")
        .help("check that this is a rule file; a long list can be computed by a `def`"))
}

/// Bounds the depth to which the grammar recurses: open brackets, each `if` that awaits its `else`,
/// and each `let` that awaits its `;`.
pub fn check_nesting(tokens: &Tokens) -> Result<(), Diagnostic> {
    // The depth just inside each open bracket, with the depth to return to when it closes.
    let mut brackets: Vec<(usize, usize)> = Vec::new();
    let mut depth = 0;
    let mut previous = "";
    for index in 0..tokens.len() {
        let floor = brackets.last().map_or(0, |&(inside, _)| inside);
        let text = tokens.text(index);
        match text {
            _ if tokens.is_in_member(index) => {}
            "(" | "[" => {
                brackets.push((depth + 1, depth));
                depth += 1;
            }
            "{" => {
                brackets.push((floor + 1, floor));
                depth = floor + 1;
            }
            ")" | "]" | "}" => depth = brackets.pop().map_or(0, |(_, outside)| outside),
            "if" | "let" if matches!(previous, "if" | "then" | "else" | "=" | ";") => depth += 1,
            "if" | "let" => depth = floor + 1,
            "else" | ";" => depth = depth.saturating_sub(1).max(floor),
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(too_deep(tokens.span(index)));
        }
        previous = text;
    }
    Ok(())
}

pub fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(format!("this is nested more than {MAX_NESTING} levels deep"))
        .at(span)
        .help("give the inner parts names with `def`")
}

/// `items` says what the chain is made of.
pub fn too_long(span: Span, items: &str) -> Diagnostic {
    Diagnostic::error(format!("this chain has more than 1,000 {items}"))
        .at(span)
        .help("put the values in a list and use `sum`, `all`, `any` or `xs[i]`, or name parts with `def`")
}

pub fn too_tall(span: Span) -> Diagnostic {
    Diagnostic::error("too many long chains are nested here").at(span).help("give the inner parts names with `def`")
}
