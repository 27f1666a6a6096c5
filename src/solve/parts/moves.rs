//! Lists the moves of the parts of one kind, by compiled code where that pays.

use rustc_hash::FxHashMap;

use super::Pace;
use super::code::{Code, SIZES, Words};
use super::kind::Kind;
use super::split::declining;
use super::store::{DIRECT_CELLS, NOTHING, Store};
use crate::base::fuel::{self, Fuel};
use crate::base::limits::{Budget, Limit, MemoryClaim};
use crate::codegen::{Auditor, Refusal};
use crate::interp::{Interpreter, Outcome, Position, Standing};
use crate::solve::SolveContext;
use crate::solve::search::{SearchResult, SearchStop};

/// The fuel for listing a part's moves, and for each part that they leave: writing, numbering and using it.
const LISTING: u64 = 150;
const LEFT_PART: u64 = 5;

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
    code_by_shape: FxHashMap<Vec<i64>, Stage>,
    /// By the size of the cells: for parts that are long, or whose shape gets no code.
    code_for_rows: [Stage; SIZES.len()],
    shape: Vec<i64>,
    row: Vec<i64>,
    words: Words,
    memory: MemoryClaim,
}

enum Stage {
    /// Not compiled yet, after this many interpreted moves.
    Waiting(u64),
    Compiled(Box<Code>),
    Refused,
}

impl Stage {
    /// Compiles the moves once the interpreter's work has paid for that, `cost` times over.
    fn advance(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        cost: u64,
        compile: impl FnOnce(&mut Interpreter<'_>) -> Result<Code, Refusal>,
    ) -> Result<(), Limit> {
        if matches!(self, Stage::Waiting(moves) if cx.costs.should_compile(*moves / cost)) {
            let code = compile(cx.interp);
            // A stop says nothing about the rules.
            code.as_ref().map_or_else(|_| cx.interp.budget.poll(), |_| Ok(()))?;
            cx.costs.note(match &code {
                Ok(_) => "compiled moves of one part".into(),
                Err(reason) => format!("some moves of one part are not compiled, because {reason}"),
            });
            *self = code.map_or(Stage::Refused, |code| Stage::Compiled(Box::new(code)));
        }
        Ok(())
    }
}

impl Parts {
    pub fn new(budget: &Budget, kind: Kind) -> Parts {
        Parts {
            store: Store::new(budget, kind.is_heap),
            kind,
            burnt: Fuel::default(),
            code_by_shape: FxHashMap::default(),
            code_for_rows: SIZES.map(|_| Stage::Waiting(0)),
            shape: Vec::new(),
            row: Vec::new(),
            words: Words::new(budget),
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
        let (Parts { kind, store, burnt, code_by_shape, code_for_rows, shape, row, words, memory }, budget) =
            (self, cx.interp.budget);
        let (began, first, known, mut largest) = (Fuel::used(), listed.pieces.len(), store.len(), 0);
        budget.poll()?;
        store.review();
        store.read(part as u32, row);
        shape.clear();
        kind.each_cell(row, &mut |cell, is_length| {
            shape.extend(is_length.then_some(cell));
            largest = largest.max(cell.unsigned_abs());
        });
        let size_of = |largest: u64| SIZES.iter().position(|size| largest <= *size as u64);
        let (mut for_rows, mut stage) = (size_of(largest.max(kind.largest_outside)), None);
        let has_rows = for_rows.is_some_and(|size| !matches!(code_for_rows[size], Stage::Refused));
        if let Some(size) = size_of(largest).filter(|_| row.len() <= DIRECT_CELLS || !has_rows) {
            shape.extend([size as i64, turn.into()]);
            let own = match code_by_shape.get_mut(shape) {
                Some(own) => own,
                None => {
                    memory.add(128 + 8 * shape.len())?;
                    code_by_shape.entry(shape.clone()).or_insert(Stage::Waiting(0))
                }
            };
            own.advance(cx, 1 + row.len() as u64 / 4, |interp| Code::for_shape(interp, kind, row, turn, SIZES[size]))?;
            for_rows = for_rows.filter(|_| matches!(own, Stage::Refused));
            stage = Some(own);
        }
        if let Some(size) = for_rows {
            code_for_rows[size].advance(cx, 1, |interp| Code::for_rows(interp, SIZES[size]))?;
            stage = Some(&mut code_for_rows[size]);
        }
        if let Some(Stage::Compiled(code)) = &mut stage
            && let Some(words) = pace.within(|| Ok(code.run(cx.interp, kind, store, (row, turn), words)?))?
        {
            number(budget, words, store, listed)?;
            if code.auditor.is_due(LISTING / 2 + words.len() as u64) {
                audit(&mut code.auditor, cx.interp, kind, store, &kind.lone(row, turn), &listed.pieces[first..])?;
            }
        } else {
            pace.within(|| interpret(cx.interp, kind, store, &kind.lone(row, turn), listed))?;
            if let Some(Stage::Waiting(moves)) = stage {
                *moves += 2 + each_move(&listed.pieces[first..]).count() as u64;
            }
        }
        fuel::burn(LISTING + LEFT_PART * (listed.pieces.len() - first) as u64);
        *burnt = *burnt + began.since();
        budget.count_positions(store.len() - known);
        Ok(())
    }
}

/// Turns what compiled code wrote into pieces.
fn number(budget: &Budget, mut words: &[i64], store: &mut Store, listed: &mut Listed) -> Result<(), Limit> {
    listed.reserve(words.len())?;
    while let [first, rest @ ..] = words {
        let (cells, later) = rest.split_at((first >> 1).max(0) as usize);
        let part =
            if *first < 0 { store.number_at(budget, !(first >> 1) as usize) } else { store.number(budget, cells) };
        listed.pieces.push(Piece::new(part?, first & 1 == 1));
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
