//! Permutations of the cells of a row that may be symmetries. Each says where every cell goes.

use super::group::SymmetryGroup;
use crate::base::halt::Run;
use crate::codegen::cells::{self, Role};
use crate::interp::Interpreter;

/// Those that the rules declare. A strategy need not share them.
pub fn declared(interp: &mut Interpreter<'_>, row: &[i64]) -> Run<Vec<Vec<usize>>> {
    if interp.rules.symmetries.is_empty() || interp.facts.strategy.is_some() {
        return Ok(Vec::new());
    }
    let group = SymmetryGroup::new(interp)?;
    group.generators(interp, row)
}

/// Those mirrorings and turnings of lists, read as rings or rectangles, that leave `row` as it is. Lists of one size
/// move together.
pub fn likely(interp: &Interpreter<'_>, row: &[i64]) -> Vec<Vec<usize>> {
    let (mut cells, mut found) = (Vec::new(), Vec::new());
    cells::describe(interp, row, &mut cells);
    let places = |variable| (0..row.len()).filter(|place| cells[*place].role == Role::State(variable)).collect();
    let mut lists: Vec<Vec<usize>> = (0..interp.rules.state.len()).map(places).collect();
    lists.sort_by_key(Vec::len);
    for alike in lists.chunk_by(|a, b| a.len() == b.len()) {
        for images in motions(alike[0].len()) {
            let mut to: Vec<usize> = (0..row.len()).collect();
            for list in alike {
                list.iter().zip(&images).for_each(|(place, image)| to[*place] = list[*image]);
            }
            if to.iter().zip(row).all(|(to, cell)| row[*to] == *cell) && !to.is_sorted() && !found.contains(&to) {
                found.push(to);
            }
        }
    }
    found
}

fn motions(size: usize) -> Vec<Vec<usize>> {
    let mut all = vec![(0..size).rev().collect()];
    for width in (2..=size).filter(|width| size.is_multiple_of(*width)) {
        let (right, bottom) = (width - 1, size / width - 1);
        let moved = |to: &dyn Fn(usize, usize) -> (usize, usize)| -> Vec<usize> {
            (0..size).map(|place| to(place / width, place % width)).map(|(row, column)| row * width + column).collect()
        };
        all.extend([moved(&|row, column| (row, right - column)), moved(&|row, column| (bottom - row, column))]);
        if right == bottom {
            all.extend([moved(&|row, column| (column, row)), moved(&|row, column| (right - column, bottom - row))]);
        }
    }
    all.push((0..size).map(|place| (place + 1) % size).collect());
    all
}
