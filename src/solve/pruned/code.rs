//! Compiles the rules to list the moves from a key, and to tell which of them end the game.

use super::bits;
use super::interval::MAX_VALUE;
use super::listing::{Listing, Mark};
use crate::codegen::{Bounds, Executable, Program, Refusal, Stmt, Stopped, Term, Width, rewrite};
use crate::interp::{Interpreter, Outcome, Standing};
use crate::solve::keys::{Layout, MAX_WORDS};
use crate::solve::search::SearchResult;

/// So many instructions of the code burn one unit of fuel. Guards skip a good part of them.
const INSTRUCTIONS_A_UNIT: u64 = 32;

pub struct Code {
    /// Takes a key in buffer 0, writes the moves to buffer 1, and returns the words that they take.
    moves: Executable,
    /// Takes moves in buffer 1 and their number in buffer 0, and says in each mark how its target stands. It stops at
    /// a move that wins. `None` if no `when` rule matters.
    ends: Option<Executable>,
}

impl Code {
    /// In a listing a key takes `width` words, of which those that the layout does not use are 0.
    pub fn compile(interp: &mut Interpreter<'_>, layout: &Layout, width: usize) -> Result<Code, Refusal> {
        let mut keyed = layout.program(interp)?;
        bits::test_cells_together(&mut keyed);
        let program = &mut keyed.program;
        let ends = (!program.ends.is_empty()).then(|| compile_ends(program, width)).transpose()?;
        Ok(Code { moves: compile_moves(program, width)?, ends })
    }

    pub fn instructions(&self) -> usize {
        self.moves.instructions + self.ends.as_ref().map_or(0, |ends| ends.instructions)
    }

    /// The fuel for a position with so many moves, besides what long loops burn themselves.
    #[inline]
    pub fn price(&self, moves: usize) -> u64 {
        let ends = self.ends.as_ref().map_or(0, |ends| ends.instructions * moves);
        (self.moves.instructions + ends) as u64 / INSTRUCTIONS_A_UNIT
    }

    /// As `Lister::list`. Gives `None` for a position that the interpreter must take.
    #[inline]
    pub fn list(
        &self,
        interp: &mut Interpreter<'_>,
        key: &[u64],
        is_open: bool,
        listing: &mut Listing,
    ) -> SearchResult<Option<Standing>> {
        let (width, mut own) = (key.len(), [0; MAX_WORDS + 1]);
        own.iter_mut().zip(key).for_each(|(word, given)| *word = *given);
        listing.used = 0;
        if !is_open && self.ends.is_some() {
            own[width] = Mark::UNTESTED as u64;
            self.test(interp, &mut own, 1);
            if !Mark(own[width]).is_open() {
                return Ok(Mark(own[width]).outcome().map(Standing::Over));
            }
        }
        listing.used = loop {
            match self.moves.run(interp, &mut [own.as_mut_slice().into(), listing.words.as_mut_slice().into()]) {
                Ok(used) => break used as usize,
                Err(Stopped::Full) => listing.grow()?,
                Err(Stopped::Check | Stopped::Signal) => return Ok(None),
            }
        };
        if listing.used == 0 {
            return Ok(Some(Standing::Over(if interp.rules.for_points { Outcome::Draw } else { Outcome::Lose })));
        }
        self.test(interp, &mut listing.words, (listing.used as u32 / (width as u32 + 1)).into());
        Ok(Some(Standing::Open))
    }

    /// From a target that fails a check on, the moves stay untested until the search needs them.
    #[inline]
    fn test(&self, interp: &mut Interpreter<'_>, moves: &mut [u64], count: u64) {
        if let Some(ends) = &self.ends {
            _ = ends.run(interp, &mut [[count].as_mut_slice().into(), moves.into()]);
        }
    }
}

fn compile_moves(program: &mut Program, width: usize) -> Result<Executable, Refusal> {
    let (terms, mut code) = (&mut program.builder, Vec::new());
    let key = program.cells.iter().enumerate().map(|(place, word)| (*word, terms.argument(&mut code, 0, place)));
    let (key, cursor) = (key.collect(), terms.register());
    let moves = rewrite(&program.moves, &mut |statement, code| {
        let Stmt::Move(to) = statement else { return false };
        let fits = terms.terms.inside(to.score, Bounds::VALUE.meet(terms.bounds(to.score)), score_bounds());
        code.extend((terms.truth(fits) != Some(true)).then_some(Stmt::Check(fits)));
        let untested = terms.constant(Mark::UNTESTED);
        let mark = terms.add_multiple(untested, to.again, Mark::AGAIN);
        let mut words = to.cells.clone();
        words.resize(width, terms.constant(0));
        words.push(terms.add_multiple(mark, to.score, Mark::POINT));
        terms.append(code, 1, cursor, &words);
        true
    });
    code.extend([terms.set(cursor, 0), Stmt::With(key, vec![Stmt::Attempt(moves)])]);
    let used = terms.get(&mut code, cursor, Bounds::VALUE);
    code.push(Stmt::Return(used));
    Executable::for_one_position(&program.budget, terms, &code)
}

fn score_bounds() -> Bounds {
    Bounds::new(-MAX_VALUE, MAX_VALUE)
}

fn compile_ends(program: &mut Program, width: usize) -> Result<Executable, Refusal> {
    // Only the choice of a back end and the count of fuel rest on this.
    const USUAL_MOVES: u64 = 16;
    let (terms, mut code, mut round) = (&mut program.builder, Vec::new(), Vec::new());
    let count = terms.argument(&mut code, 0, 0);
    let index = terms.variable(Bounds::new(0, i32::MAX));
    let start = terms.scale(index, width as i64 + 1);
    let mut word = |place: usize| {
        let place = terms.offset(start, place as i64);
        (terms.load(&mut round, 1, Width::Eight, place), place)
    };
    let key: Vec<(Term, Term)> = program.cells.iter().enumerate().map(|(place, cell)| (*cell, word(place).0)).collect();
    let ((mark, place), tested) = (word(width), terms.label());
    let bare = terms.offset(mark, -Mark::UNTESTED);
    let mut body = rewrite(&program.ends, &mut |statement, code| {
        let Stmt::End(outcome) = statement else { return false };
        let marked = terms.add(bare, *outcome);
        let by_losing = terms.is(marked, Outcome::Lose as i64);
        let by_going_again = terms.is(marked, Mark::AGAIN + Outcome::Win as i64);
        let (wins, done) = (terms.or(by_losing, by_going_again), terms.constant(0));
        let stop = Stmt::when(wins, vec![Stmt::Return(done)]);
        code.extend([Stmt::Store(marked, 1, Width::Eight, place), stop, Stmt::Exit(tested)]);
        true
    });
    body.push(Stmt::Store(terms.offset(bare, Mark::OPEN), 1, Width::Eight, place));
    round.push(Stmt::Block(tested, vec![Stmt::With(key, body)]));
    let (first, last) = (terms.constant(0), terms.offset(count, -1));
    code.push(terms.repeat(index, first, last, USUAL_MOVES, round));
    Executable::for_one_position(&program.budget, terms, &code)
}
