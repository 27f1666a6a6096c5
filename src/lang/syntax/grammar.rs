//! The parser that pest generates.

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/whowins.pest"]
struct Grammar;

pub type Pair<'a> = pest::iterators::Pair<'a, Rule>;
pub type Pairs<'a> = pest::iterators::Pairs<'a, Rule>;

/// The furthest point that a failed parse reached, and the rules it tried there.
pub struct FurthestFailure {
    pub offset: usize,
    pub expected: Vec<Rule>,
}

/// Generated code cannot grow the stack as it goes, so `work` gets room for the deepest nesting at once.
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    crate::base::host::with_stack(4 << 20, 8 << 20, work)
}

/// Matches the start of `text`. A recursive rule needs `with_stack`, and text that passed `check_nesting`.
pub fn parse(rule: Rule, text: &str) -> Result<Pairs<'_>, FurthestFailure> {
    Grammar::parse(rule, text).map_err(|error| {
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        let expected = match error.variant {
            ErrorVariant::ParsingError { positives, .. } => positives,
            ErrorVariant::CustomError { .. } => Vec::new(),
        };
        FurthestFailure { offset, expected }
    })
}

pub fn is_reserved(word: &str) -> bool {
    Grammar::parse(Rule::reserved, word).is_ok()
}

/// Keywords and punctuation that tell the tree nothing.
pub fn is_mark(rule: Rule) -> bool {
    use Rule::*;
    matches!(
        rule,
        equals
            | arrow
            | colon
            | comma
            | semicolon
            | EOI
            | open_paren
            | close_paren
            | open_bracket
            | close_bracket
            | open_brace
            | close_brace
            | kw_def
            | kw_else
            | kw_for
            | kw_from
            | kw_game
            | kw_if
            | kw_in
            | kw_into
            | kw_let
            | kw_move
            | kw_on
            | kw_param
            | kw_permutation
            | kw_players
            | kw_require
            | kw_score
            | kw_split
            | kw_state
            | kw_strategy
            | kw_symmetry
            | kw_then
            | kw_view
            | kw_when
    )
}
