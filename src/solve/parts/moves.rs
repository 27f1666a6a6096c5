//! Lists the moves of the parts of one kind, by compiled code where that pays.

use rustc_hash::FxHashMap;

use super::Pace;
use super::code::{self, SIZES};
use super::kind::Kind;
use super::split::declining;
use super::store::{NOTHING, Store};
use crate::base::fuel::{self, Fuel};
use crate::base::limits::{Budget, Limit, MemoryClaim};
use crate::codegen::{Auditor, Executable, Stopped};
use crate::interp::{Interpreter, Outcome, Position, Standing};
use crate::solve::SolveContext;
use crate::solve::search::{SearchResult, SearchStop};

/// The fuel for listing a part's moves, and for each part that they leave: writing, numbering and using it.
const LISTING: u64 = 150;
const LEFT_PART: u64 = 8;

/// One of the parts that a move leaves. A move leaves at least one, if need be [`NOTHING`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(u32);

impl Piece {
    #[inline]
    pub fn new(part: u32, is_last: bool) -> Piece {
        Piece(part << 1 | u32::from(is_last))
    }

    #[inline]
    pub fn part(self) -> usize {
        (self.0 >> 1) as usize
    }

    /// The next piece belongs to another move.
    #[inline]
    pub fn is_last(self) -> bool {
        self.0 & 1 == 1
    }
}

/// The pieces of each move.
pub fn each_move(pieces: &[Piece]) -> impl Iterator<Item = &[Piece]> {
    pieces.split_inclusive(|piece| piece.is_last())
}

/// A stack of listed moves, whose memory is claimed.
pub struct Listed {
    pub pieces: Vec<Piece>,
    memory: MemoryClaim,
}

impl Listed {
    pub fn new(budget: &Budget) -> Listed {
        Listed { pieces: Vec::new(), memory: budget.claim() }
    }

    #[inline]
    fn reserve(&mut self, more: usize) -> Result<(), Limit> {
        if self.pieces.capacity() - self.pieces.len() < more {
            // A search may keep two more words for each piece.
            let room = 2 * (self.pieces.len() + more);
            self.memory.set(room.saturating_mul(3 * size_of::<Piece>()))?;
            self.pieces.reserve_exact(room - self.pieces.len());
        }
        Ok(())
    }
}

pub struct Parts {
    pub kind: Kind,
    pub store: Store,
    /// On listing moves.
    pub burnt: Fuel,
    /// By the lengths in a part, the size of its cells, and the player.
    code_by_shape: FxHashMap<Vec<i64>, ShapeCode>,
    shape: Vec<i64>,
    row: Vec<i64>,
    /// What compiled code writes.
    words: Vec<i64>,
    memory: MemoryClaim,
}

enum ShapeCode {
    /// Not compiled yet, after this many interpreted moves.
    Waiting(u64),
    Compiled(Box<(Executable, Auditor)>),
    Refused,
}

impl Parts {
    pub fn new(budget: &Budget, kind: Kind) -> Parts {
        Parts {
            store: Store::new(budget, kind.is_heap),
            kind,
            burnt: Fuel::default(),
            code_by_shape: FxHashMap::default(),
            shape: Vec::new(),
            row: Vec::new(),
            words: Vec::new(),
            memory: budget.claim(),
        }
    }

    /// Appends one player's moves in a part; on failure, perhaps some of them. Declines where one has a fault.
    /// `cx` has the rules of this kind.
    pub fn list(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        pace: &Pace,
        part: usize,
        turn: u8,
        listed: &mut Listed,
    ) -> SearchResult<()> {
        cx.interp.budget.poll()?;
        let (Parts { kind, store, burnt, code_by_shape, shape, row, words, memory }, began) = (self, Fuel::used());
        store.read(part as u32, row);
        let (first, known, mut largest) = (listed.pieces.len(), store.len(), 0);
        shape.clear();
        kind.each_cell(row, &mut |cell, is_length| {
            shape.extend(is_length.then_some(cell));
            largest = largest.max(cell.unsigned_abs());
        });
        let size = SIZES.into_iter().find(|size| largest <= *size as u64);
        shape.extend([size.unwrap_or(0), turn.into()]);
        let code = match code_by_shape.get_mut(shape) {
            Some(code) => code,
            None => {
                memory.add(128 + 8 * shape.len())?;
                code_by_shape.entry(shape.clone()).or_insert(ShapeCode::Waiting(0))
            }
        };
        // The code grows with the cells, and so must the work that pays for it.
        if let (ShapeCode::Waiting(moves), Some(size)) = (&code, size)
            && cx.costs.should_compile(moves / (1 + row.len() as u64 / 4))
        {
            *code = match code::compile(cx.interp, kind, row, turn, size) {
                Ok(code) => {
                    cx.costs.note("compiled moves of one part");
                    let auditor = Auditor::of_program(cx.interp.budget, code.instructions);
                    ShapeCode::Compiled(Box::new((code, auditor)))
                }
                Err(reason) => {
                    // A stop says nothing about the rules.
                    cx.interp.budget.poll()?;
                    cx.costs.note(format!("interpreted moves of one part, because {reason}"));
                    ShapeCode::Refused
                }
            };
        }
        if let ShapeCode::Compiled(compiled) = code
            && let Some(used) = pace.within(|| run(&compiled.0, cx.interp, row, words, memory))?
        {
            number(cx.interp.budget, &words[..used], store, listed)?;
            if compiled.1.is_due(LISTING / 2 + used as u64 / 2) {
                let lone = kind.lone(row, turn);
                audit(&mut compiled.1, cx.interp, kind, store, &lone, &listed.pieces[first..])?;
            }
        } else {
            pace.within(|| interpret(cx.interp, kind, store, &kind.lone(row, turn), listed))?;
            if let ShapeCode::Waiting(moves) = code {
                *moves += 2 + each_move(&listed.pieces[first..]).count() as u64;
            }
        }
        let pieces = (listed.pieces.len() - first) as u64;
        fuel::burn(LISTING + LEFT_PART * pieces);
        *burnt = *burnt + began.since();
        cx.interp.budget.count_positions(store.len() - known);
        Ok(())
    }
}

/// How many words the code wrote; `None` for a part that the interpreter must take.
fn run(
    code: &Executable,
    interp: &mut Interpreter<'_>,
    row: &mut [i64],
    words: &mut Vec<i64>,
    memory: &mut MemoryClaim,
) -> SearchResult<Option<usize>> {
    loop {
        match code.run(interp, &mut [(&mut *row).into(), words.as_mut_slice().into()]) {
            Ok(used) => return Ok(Some(used as usize)),
            Err(Stopped::Full) => {
                let more = words.len().max(256);
                fuel::burn(LEFT_PART * more as u64);
                interp.budget.poll()?;
                memory.add(16 * more)?;
                words.resize(words.len() + more, 0);
            }
            Err(Stopped::Check | Stopped::Signal) => return Ok(interp.budget.poll().map(|()| None)?),
        }
    }
}

/// Turns what compiled code wrote into pieces.
fn number(budget: &Budget, mut words: &[i64], store: &mut Store, listed: &mut Listed) -> Result<(), Limit> {
    listed.reserve(words.len())?;
    while let [header, rest @ ..] = words {
        let (cells, later) = rest.split_at(*header as usize / 2);
        listed.pieces.push(Piece::new(store.number(budget, cells)?, header % 2 == 1));
        words = later;
    }
    Ok(())
}

fn interpret(
    interp: &mut Interpreter<'_>,
    kind: &Kind,
    store: &mut Store,
    lone: &Position,
    listed: &mut Listed,
) -> SearchResult<()> {
    let (budget, mut row) = (interp.budget, Vec::new());
    let standing = interp.expand(lone, &mut |_, step| {
        let to = step.to.ok_or(Limit::Overflow)?;
        let count = kind.count_parts(&to);
        listed.reserve(count + 1)?;
        listed.pieces.extend((count == 0).then_some(Piece::new(NOTHING, true)));
        for index in 0..count {
            row.clear();
            kind.push_part(&to, index, &mut row);
            listed.pieces.push(Piece::new(store.number(budget, &row)?, index + 1 == count));
        }
        Ok(true)
    });
    match standing.map_err(declining)? {
        Standing::Open | Standing::Over(Outcome::Lose) => Ok(()),
        Standing::Over(_) => Err(SearchStop::Declined),
    }
}

/// Compares the moves that compiled code has listed with the interpreter's.
#[cold]
fn audit(
    auditor: &mut Auditor,
    interp: &mut Interpreter<'_>,
    kind: &Kind,
    store: &mut Store,
    lone: &Position,
    pieces: &[Piece],
) -> Result<(), Limit> {
    let in_order = |mut parts: Vec<usize>| {
        parts.retain(|part| *part != NOTHING as usize);
        parts.sort_unstable();
        parts
    };
    auditor.check(interp, lone, |interp| {
        interp.spend(pieces.len() as u64 / 2)?;
        let parts = |pieces: &[Piece]| (in_order(pieces.iter().map(|piece| piece.part()).collect()), false);
        let mut is_made: FxHashMap<Vec<usize>, bool> = each_move(pieces).map(parts).collect();
        let (budget, mut all_listed) = (interp.budget, true);
        interp.expand(lone, &mut |_, step| {
            let Some(to) = step.to else {
                all_listed = false;
                return Ok(false);
            };
            let number = |index: usize| {
                let mut row = Vec::new();
                kind.push_part(&to, index, &mut row);
                store.number(budget, &row).map(|part| part as usize)
            };
            let parts = in_order((0..kind.count_parts(&to)).map(number).collect::<Result<_, _>>()?);
            all_listed = is_made.get_mut(&parts).map(|made| *made = true).is_some();
            Ok(all_listed)
        })?;
        Ok(all_listed && is_made.values().all(|made| *made))
    })
}
