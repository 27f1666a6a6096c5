//! The lists of engines. A new engine implements [`Table`] or [`Search`] and is added here.

use super::dense::Dense;
use super::explicit::SmallestFirst;
use super::grundy::Heaps;
use super::hashed::{DepthFirst, StoredGraph};
use super::search::Search;
use super::table::Table;
use super::window::WindowTable;
use crate::interp::Interpreter;
use crate::ir;

/// In the order of look-up. The quickest comes first, and the heaps last, since a look-up there
/// may extend the table.
pub fn tables(interp: &Interpreter<'_>, proved: Vec<Box<dyn Table>>) -> Vec<Box<dyn Table>> {
    let mut tables: Vec<Box<dyn Table>> = vec![Box::new(Dense::default()), Box::new(WindowTable::default())];
    tables.extend(proved);
    if let Some(variable) = ir::independent_heaps(interp.rules, interp.facts) {
        tables.push(Box::new(Heaps::new(interp.budget, variable)));
    }
    tables
}

/// In the order of their turns: the fastest first, and last the one that takes any question.
pub fn searches(interp: &Interpreter<'_>) -> Vec<Box<dyn Search>> {
    let budget = interp.budget;
    let general: [Box<dyn Search>; 3] =
        [Box::new(DepthFirst::new(budget)), Box::new(StoredGraph::new(budget)), Box::new(SmallestFirst::new(budget))];
    let special = [super::parts::searches(interp), super::regions::searches(interp), super::pruned::searches(interp)];
    special.into_iter().flatten().chain(general).collect()
}
