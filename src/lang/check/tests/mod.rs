//! The wording of errors is pinned by the snapshots of `tests/bad`; these tests pin what is
//! accepted, and what the checked rules say.

mod accepted;
mod inline;
mod mutants;
mod output;
mod scale;

use super::{Checked, check};
use crate::base::diagnostic::Diagnostic;
use crate::lang::syntax::parse_file;

const NIM: &str = "param m = 2\nstate pile = 20\nmove take(k in 1..m) { pile -= k }\n";

fn try_load(text: &str) -> Result<Checked, Vec<Diagnostic>> {
    check(&parse_file(text).unwrap_or_else(|problems| panic!("{text:.300}\n{problems:#?}")))
}

fn load(text: &str) -> Checked {
    try_load(text).unwrap_or_else(|problems| panic!("{text:.300}\n{problems:#?}"))
}

fn messages(problems: Vec<Diagnostic>) -> Vec<String> {
    problems.into_iter().map(|problem| problem.message).collect()
}

fn errors(text: &str) -> Vec<String> {
    messages(try_load(text).err().unwrap_or_else(|| panic!("accepted:\n{text:.300}")))
}
