//! Code that lists the moves of a position, whatever the lengths of its lists.

use super::specialize::specialize_rows;
use super::{Bounds, Executable, Refusal, Stmt, Width, rewrite, scratch};
use crate::interp::Interpreter;

/// Compiles the rules for every row whose numbers lie within `reach`. Also says whether a move may be listed twice.
///
/// The code reads a row from buffer 0. For each move it writes to buffer 1 the number of the target's
/// cells, `again`, the score and the cells, with heaps as the move left them. It returns the `Outcome` of
/// an end, and else 3 plus four times the number of words written.
pub fn row_lister(interp: &mut Interpreter<'_>, reach: Bounds) -> Result<(Executable, bool), Refusal> {
    let mut program = specialize_rows(interp, reach)?;
    let terms = &mut program.builder;
    let cursor = terms.register();
    let mut code = vec![terms.set(cursor, 0)];
    code.extend(rewrite(&[program.ends, program.moves].concat(), &mut |statement, code| {
        match statement {
            Stmt::End(outcome) => code.push(Stmt::Return(*outcome)),
            Stmt::Move(to) => {
                let (at, count) = (to.cells[0], to.cells[1]);
                terms.append(code, 1, cursor, &[count, to.again, to.score]);
                let (place, mut body) = (terms.variable(Bounds::new(0, scratch::WORDS as u64)), Vec::new());
                let cell = terms.load(&mut body, scratch::BUFFER, Width::Eight, place);
                terms.append(&mut body, 1, cursor, &[cell]);
                let end = terms.add(at, count);
                let last = terms.offset(end, -1);
                code.push(terms.repeat(place, at, last, crate::base::limits::MAX_POSITION_ITEMS as u64, body));
            }
            _ => return false,
        }
        true
    }));
    let (used, open) = (terms.get(&mut code, cursor, Bounds::VALUE), terms.constant(3));
    code.push(Stmt::Return(terms.add_multiple(open, used, 4)));
    Ok((Executable::for_one_position(&program.budget, terms, &code)?, program.may_repeat))
}
