//! The lists of engines. A new engine implements [`Table`] or [`Search`] and is added here.

use std::sync::LazyLock;

use super::dense::Dense;
use super::explicit::SmallestFirst;
use super::grundy::Heaps;
use super::hashed::{DepthFirst, StoredGraph};
use super::search::Search;
use super::table::Table;
use super::window::WindowTable;
use crate::interp::Interpreter;
use crate::ir;

/// The only engines to use, by their names below and with commas between. The benchmark and the tests set it.
static ONLY: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("WHOWINS_ONLY").ok());

/// In the order of look-up. The quickest comes first, and the heaps last, since a look-up there
/// may extend the table.
pub fn tables(interp: &Interpreter<'_>, proved: Vec<Box<dyn Table>>) -> Vec<Box<dyn Table>> {
    let heaps = ir::independent_heaps(interp.rules, interp.facts)
        .map(|variable| Box::new(Heaps::new(interp.budget, variable)) as Box<dyn Table>);
    chosen([
        ("dense", vec![Box::new(Dense::default()) as Box<dyn Table>]),
        ("window", vec![Box::new(WindowTable::default())]),
        ("automata", proved),
        ("heaps", heaps.into_iter().collect()),
    ])
}

/// In the order of their turns: the fastest first, and last the one that takes any question.
pub fn searches(interp: &Interpreter<'_>) -> Vec<Box<dyn Search>> {
    let budget = interp.budget;
    chosen([
        ("parts", super::parts::searches(interp)),
        ("regions", super::regions::searches(interp)),
        ("pruned", super::pruned::searches(interp)),
        ("depth-first", vec![Box::new(DepthFirst::new(budget))]),
        ("stored-graph", vec![Box::new(StoredGraph::new(budget))]),
        ("smallest-first", vec![Box::new(SmallestFirst::new(budget))]),
    ])
}

fn chosen<T>(named: impl IntoIterator<Item = (&'static str, Vec<T>)>) -> Vec<T> {
    let is_chosen = |name: &str| ONLY.as_deref().is_none_or(|only| only.split(',').any(|one| one == name));
    named.into_iter().filter(|(name, _)| is_chosen(name)).flat_map(|(_, engines)| engines).collect()
}
