//! The plain programs: what a competent user would write for one game, on one thread.
//!
//! Each looks at the moves that the rules give. None uses a period, a symmetry or a theorem about its game,
//! beyond the nim-sum of heaps. Each answers with the JSON that `whowins` gives for the same question.

mod alpha_beta;
mod connect_four;
mod grundys_game;
mod mex;
mod multiplier;
mod retreat;
mod squares;
mod subtraction;
mod summary;
mod tangle;
mod wythoff_outcomes;
mod wythoff_values;

use serde_json::Value;

/// Runs the program that `words` name: a workload and, for a table, the upper end of its ranges.
pub fn run(words: &[&str]) -> Option<Value> {
    match *words {
        ["connect-four"] => Some(connect_four::solve()),
        ["alpha-beta"] => Some(alpha_beta::solve()),
        ["retreat"] => Some(retreat::solve()),
        [name, largest] => {
            let solve = match name {
                "subtraction" => subtraction::solve,
                "squares" => squares::solve,
                "wythoff-outcomes" => wythoff_outcomes::solve,
                "wythoff-values" => wythoff_values::solve,
                "multiplier" => multiplier::solve,
                "tangle" => tangle::solve,
                "grundys-game" => grundys_game::solve,
                _ => return None,
            };
            largest.parse().ok().map(solve)
        }
        _ => None,
    }
}
