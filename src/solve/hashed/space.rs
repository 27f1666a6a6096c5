//! Keys for positions, and the moves between keys.

use super::interned::Interned;
use super::packed::Packed;
use super::symmetry::Symmetric;
use super::{SearchResult, SearchStop, SolveContext};
use crate::base::fuel::{self, price};
use crate::base::halt::Halt;
use crate::base::limits::{Budget, Limit, MemoryClaim};
use crate::codegen::Auditor;
use crate::codegen::{Builder, Executable, Program, Refusal, Register, Stmt, Stopped, Successor, Term, cells, rewrite};
use crate::interp::{Interpreter, Outcome, Position, Standing};
use crate::solve::keys::Layout;

/// Set in a move's word if the mover goes again.
pub const AGAIN: u64 = 1 << 63;

/// The key of a position that cannot be known, because the move to it overflows.
pub const UNKNOWN: u64 = AGAIN - 1;

pub enum Space {
    /// No position has been seen yet.
    Unused(Moves),
    Packed(Box<Packed>),
    Interned(Box<Interned>),
    Symmetric(Box<Symmetric>),
}

/// The moves of one position: each is its target's key, perhaps with [`AGAIN`], and in a game for
/// points a second word, its score.
pub struct Moves {
    pub words: Vec<u64>,
    pub used: usize,
    /// Compiled code has listed them.
    pub was_compiled: bool,
    /// Room for the cells of a position.
    pub row: Vec<i64>,
    /// For the code that lists them, where they are packed.
    pub auditor: Auditor,
    memory: MemoryClaim,
}

impl Space {
    pub fn new(budget: &Budget) -> Space {
        Space::Unused(Moves::new(budget))
    }

    pub fn key(&mut self, interp: &Interpreter<'_>, position: &Position) -> SearchResult<u64> {
        match self {
            Space::Unused(moves) => {
                cells::flatten(interp.rules, interp.facts, position, &mut moves.row);
                Err(SearchStop::Misfit(moves.row.clone()))
            }
            Space::Packed(packed) => packed.rules.key(interp, position, &mut packed.moves.row),
            Space::Interned(interned) => interned.key(interp, position),
            Space::Symmetric(symmetric) => symmetric.key(interp, position),
        }
    }

    /// The width of packed keys.
    pub fn key_bits(&self) -> Option<u32> {
        let Space::Packed(packed) = self else { return None };
        Some(packed.rules.layout.fields.iter().map(|field| field.bits).sum())
    }

    /// Makes room for the position with these cells. Every key changes.
    pub fn widen(&mut self, interp: &Interpreter<'_>, row: &[i64]) {
        if let Space::Symmetric(symmetric) = self {
            return symmetric.widen(interp, row);
        }
        let earlier = if let Space::Packed(packed) = self { Some(&**packed) } else { None };
        let interpreted = earlier.map_or(0, |packed| packed.interpreted);
        *self = match Layout::new(interp, row, earlier.map(|packed| &packed.rules.layout)) {
            Some(layout) if layout.words() == 1 => {
                Space::Packed(Box::new(Packed::new(interp.budget, layout, interpreted)))
            }
            _ => Space::Interned(Box::new(Interned::new(interp.budget))),
        };
    }

    /// Lists the moves of a position, or pauses if it has more than about `most`. With `exact`, no
    /// move is listed twice.
    #[inline]
    pub fn expand(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        key: u64,
        most: u64,
        exact: bool,
    ) -> SearchResult<(Standing, &[u64])> {
        let (standing, moves) = match self {
            Space::Unused(_) => return Err(SearchStop::Declined),
            Space::Symmetric(symmetric) => return symmetric.expand(cx, key, most, exact),
            Space::Packed(packed) => (packed.expand(cx, key, most, exact)?, &packed.moves),
            Space::Interned(interned) => (interned.expand(cx, key, most, exact)?, &interned.moves),
        };
        let is_large = cx.costs.positions > price::CACHED_POSITIONS;
        fuel::burn((price::SEARCHED_POSITION + price::SEARCHED_MOVE * moves.used as u64) << u8::from(is_large));
        cx.costs.positions += 1;
        cx.costs.moves += moves.used as u64 + 1;
        Ok((standing, &moves.words[..moves.used]))
    }
}

impl Moves {
    pub fn new(budget: &Budget) -> Moves {
        Moves {
            words: vec![0; 256],
            used: 0,
            was_compiled: false,
            row: Vec::new(),
            auditor: Auditor::new(budget),
            memory: budget.claim(),
        }
    }

    /// Makes more room, unless there is room for `most` words already.
    fn grow(&mut self, most: u64) -> SearchResult<()> {
        if self.words.len() as u64 > most {
            return Err(Halt::Paused.into());
        }
        self.memory.set(8 * 3 * self.words.len())?;
        self.words.resize(2 * self.words.len(), 0);
        Ok(())
    }

    pub fn push(&mut self, word: u64, most: u64) -> SearchResult<()> {
        if self.used == self.words.len() {
            self.grow(most)?;
        }
        self.words[self.used] = word;
        self.used += 1;
        Ok(())
    }

    /// Lists the moves with the interpreter. `key` gets the cells of each target.
    pub fn interpret(
        &mut self,
        interp: &mut Interpreter<'_>,
        position: &Position,
        most: u64,
        key: &mut dyn FnMut(&[i64]) -> SearchResult<u64>,
    ) -> SearchResult<Standing> {
        let (rules, facts, mut stop) = (interp.rules, interp.facts, None);
        let for_points = interp.rules.for_points;
        (self.used, self.was_compiled) = (0, false);
        let standing = interp.expand(position, &mut |_, step| {
            let target = step.to.map_or(Ok(UNKNOWN), |to| {
                cells::flatten(rules, facts, &to, &mut self.row);
                key(&self.row)
            });
            let listed = target.and_then(|target| self.push(target | if step.again { AGAIN } else { 0 }, most));
            stop = listed.and_then(|()| if for_points { self.push(step.score as u64, most) } else { Ok(()) }).err();
            Ok(stop.is_none())
        });
        match standing {
            Err(Halt::Limit(Limit::CallDepth | Limit::ListItems | Limit::PositionItems)) => Err(SearchStop::Declined),
            standing => stop.map_or(Ok(standing?), Err),
        }
    }

    /// Runs code from [`lister`] on `input`. Gives `None` for a position that the interpreter must take.
    #[inline]
    pub fn run(
        &mut self,
        code: &Executable,
        interp: &mut Interpreter<'_>,
        input: &mut [i64],
        most: u64,
    ) -> SearchResult<Option<Standing>> {
        loop {
            match code.run(interp, &mut [(&mut *input).into(), self.words.as_mut_slice().into()]) {
                Ok(result) => {
                    (self.used, self.was_compiled) = (result as usize / 4, true);
                    let stuck = if interp.rules.for_points { Outcome::Draw } else { Outcome::Lose };
                    return Ok(Some(match [Outcome::Win, Outcome::Lose, Outcome::Draw].get(result as usize % 4) {
                        Some(outcome) => Standing::Over(*outcome),
                        None if self.used == 0 => Standing::Over(stuck),
                        None => Standing::Open,
                    }));
                }
                Err(Stopped::Full) => self.grow(most)?,
                Err(Stopped::Check | Stopped::Signal) => return Ok(interp.budget.poll().map(|()| None)?),
            }
        }
    }
}

type Words<'a> = dyn FnMut(&mut Builder, &Successor, &mut Vec<Stmt>) -> Vec<Term> + 'a;

/// Compiles code that lists a position's moves. `start` reads buffer 0 and gives the cells their
/// values; `words` says what to write for a move, after any checks of its own.
pub fn lister(
    program: &mut Program,
    mut start: Vec<Stmt>,
    cells: Vec<(Term, Term)>,
    words: &mut Words<'_>,
) -> Result<Executable, Refusal> {
    let terms = &mut program.builder;
    let cursor: Register = terms.register();
    let mut body = rewrite(&[&program.ends[..], &program.moves[..]].concat(), &mut |statement, code| {
        match statement {
            Stmt::End(outcome) => code.push(Stmt::Return(*outcome)),
            Stmt::Move(to) => {
                let words = words(terms, to, code);
                terms.append(code, 1, cursor, &words);
            }
            _ => return false,
        }
        true
    });
    let (used, open) = (terms.get(&mut body, cursor, crate::codegen::Bounds::VALUE), terms.constant(3));
    body.push(Stmt::Return(terms.add_multiple(open, used, 4)));
    start.extend([terms.set(cursor, 0), Stmt::With(cells, body)]);
    Executable::for_one_position(&program.budget, terms, &start)
}
