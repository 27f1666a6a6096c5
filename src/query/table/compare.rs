//! Two tables of the same sweep, side by side.

use super::{Cell, Finish, Table, Walk};
use crate::base::error::Error;
use crate::base::limits::Limit;
use crate::query::Session;

#[derive(Debug, Default)]
pub struct Comparison {
    /// The rows in which both cells are known, and differ.
    pub differences: Vec<(Vec<i64>, [Cell; 2])>,
    pub finish: Finish,
}

/// Compares tables of one column, until `most` rows differ. Winners are compared by their order of play.
pub fn compare(tables: [&Table<'_>; 2], most: u64) -> Result<Comparison, Error> {
    let (mut sessions, mut walks) = (tables.map(|table| Session::new(table.job)), tables.map(Walk::new));
    let (mut comparison, mut memory) = (Comparison::default(), tables[0].job.budget.claim());
    // Each row is gone through twice.
    tables[0].job.setup.progress.begin(2 * tables[0].rows());
    'rows: while (comparison.differences.len() as u64) < most {
        for (walk, session) in walks.iter_mut().zip(&mut sessions) {
            if !walk.step(session).map_err(|halt| session.job.program.error(halt))? {
                break 'rows;
            }
        }
        comparison.finish.visited += 1;
        let cells = walks.each_ref().map(|walk| &walk.cells[0]);
        if cells.contains(&&Cell::Unknown) {
            comparison.finish.gaps.unknown += 1;
        } else if cells[0] != cells[1] {
            comparison.differences.push((walks[0].at.clone(), cells.map(Cell::clone)));
            // With room for the report.
            if memory.add(1024).is_err() {
                comparison.finish.stopped = Some(Limit::Memory);
                break;
            }
        }
    }
    for mut walk in walks {
        (walk.finish.visited, walk.finish.gaps.unknown) = (0, 0);
        comparison.finish.merge(walk.finish);
    }
    Ok(comparison)
}
