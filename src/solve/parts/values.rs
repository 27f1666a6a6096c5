//! Works out a part's value from those of all the parts that its moves lead to, depth first.

use super::Pace;
use super::moves::{Listed, Parts, Piece};
use crate::base::fuel;
use crate::base::halt::Halt;
use crate::base::limits::{Budget, Limit};
use crate::cgt::{Arena, CanonicalForm};
use crate::solve::SolveContext;
use crate::solve::search::{SearchResult, SearchStop};

/// Past so many pieces on the stack, a part that has to wait drops its moves, and lists them again later.
const TALL_STACK: usize = 1 << 20;

/// How values are added, and how a part's value follows from its moves.
pub trait Algebra {
    type Value: Copy;
    const ZERO: Self::Value;
    /// 1 where both players have the same moves.
    const SIDES: u8;

    fn value(&mut self, moves: [&[Piece]; 2], values: &[Self::Value]) -> Result<Self::Value, Limit>;
}

/// Grundy values.
#[derive(Default)]
pub struct Mex {
    is_reached: Vec<bool>,
}

impl Algebra for Mex {
    type Value = u32;
    const ZERO: u32 = 0;
    const SIDES: u8 = 1;

    fn value(&mut self, [moves, _]: [&[Piece]; 2], values: &[u32]) -> Result<u32, Limit> {
        self.is_reached.clear();
        self.is_reached.resize(moves.len() + 1, false);
        let mut sum = 0;
        for piece in moves {
            sum ^= values[piece.part()];
            if piece.is_last()
                && let Some(is_reached) = self.is_reached.get_mut(std::mem::take(&mut sum) as usize)
            {
                *is_reached = true;
            }
        }
        Ok(self.is_reached.iter().take_while(|is_reached| **is_reached).count() as u32)
    }
}

impl Algebra for Arena {
    type Value = CanonicalForm;
    const ZERO: CanonicalForm = CanonicalForm::ZERO;
    const SIDES: u8 = 2;

    fn value(&mut self, moves: [&[Piece]; 2], values: &[CanonicalForm]) -> Result<CanonicalForm, Limit> {
        let (mut options, mut sum) = ([Vec::new(), Vec::new()], CanonicalForm::ZERO);
        for (options, moves) in options.iter_mut().zip(moves) {
            fuel::burn(fuel::price::DISTANT_ENTRY * moves.len() as u64);
            for piece in moves {
                sum = self.add(sum, values[piece.part()])?;
                if piece.is_last() {
                    options.extend((options.last() != Some(&sum)).then_some(sum));
                    sum = CanonicalForm::ZERO;
                }
            }
        }
        self.game(options)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    New,
    /// On the stack.
    Open,
    Valued,
    /// Moves lead from it to a cycle or a fault.
    Broken,
}

pub struct Values<V> {
    /// Both by part.
    marks: Vec<Mark>,
    values: Vec<V>,
    /// Kept over a pause, for as long as the same part is asked about.
    stack: Vec<Frame>,
    listed: Listed,
}

/// A part whose moves begin at `start`, the second player's at `middle`. The pieces before `next` have values.
struct Frame {
    part: usize,
    start: usize,
    /// `None` while the moves are not listed.
    middle: Option<usize>,
    next: usize,
    has_dropped: bool,
}

impl<V: Copy> Values<V> {
    pub fn new(budget: &Budget, zero: V) -> Values<V> {
        Values { marks: vec![Mark::Valued], values: vec![zero], stack: Vec::new(), listed: Listed::new(budget) }
    }

    #[inline]
    pub fn get(&self, part: usize) -> Option<V> {
        (self.marks.get(part) == Some(&Mark::Valued)).then(|| self.values[part])
    }

    /// Declines where any moves, in any order of play, lead to a cycle or a fault.
    pub fn find<A: Algebra<Value = V>>(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        pace: &Pace,
        parts: &mut Parts,
        algebra: &mut A,
        root: usize,
    ) -> SearchResult<V> {
        if let Some(value) = self.get(root) {
            return Ok(value);
        }
        if self.stack.first().is_some_and(|frame| frame.part != root) {
            self.unwind(Mark::New);
        }
        let result = self.descend(cx, pace, parts, algebra, root);
        if matches!(result, Err(SearchStop::Declined)) {
            self.unwind(Mark::Broken);
        }
        result
    }

    fn unwind(&mut self, mark: Mark) {
        self.stack.drain(..).for_each(|frame| self.marks[frame.part] = mark);
        self.listed.pieces.clear();
    }

    fn descend<A: Algebra<Value = V>>(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        pace: &Pace,
        parts: &mut Parts,
        algebra: &mut A,
        root: usize,
    ) -> SearchResult<V> {
        let Values { marks, values, stack, listed } = self;
        loop {
            if let Some(frame @ Frame { middle: None, .. }) = stack.last_mut() {
                if pace.is_over() {
                    return Err(Halt::Paused.into());
                }
                listed.pieces.truncate(frame.start);
                parts.list(cx, pace, frame.part, 0, listed)?;
                let middle = listed.pieces.len();
                if A::SIDES == 2 {
                    parts.list(cx, pace, frame.part, 1, listed)?;
                }
                (frame.middle, frame.next) = (Some(middle), frame.start);
            }
            marks.resize(parts.store.len(), Mark::New);
            values.resize(parts.store.len(), A::ZERO);
            let pieces = &mut listed.pieces;
            let wanted = match stack.last_mut() {
                None if marks[root] == Mark::Valued => return Ok(values[root]),
                None => root,
                Some(frame) => {
                    let is_valued = |piece: &&Piece| marks[piece.part()] == Mark::Valued;
                    frame.next += pieces[frame.next..].iter().take_while(is_valued).count();
                    let Some(piece) = pieces.get(frame.next).copied() else {
                        if A::SIDES == 2 && pace.is_over() {
                            return Err(Halt::Paused.into());
                        }
                        let (first, second) = pieces.split_at(frame.middle.unwrap_or(frame.start));
                        let value = || Ok(algebra.value([&first[frame.start..], second], values)?);
                        let value = pace.within(value)?;
                        (values[frame.part], marks[frame.part]) = (value, Mark::Valued);
                        pieces.truncate(frame.start);
                        stack.pop();
                        continue;
                    };
                    if pieces.len() > TALL_STACK && pieces.len() - frame.start > 64 && !frame.has_dropped {
                        (frame.middle, frame.has_dropped) = (None, true);
                        pieces.truncate(frame.start);
                    }
                    piece.part()
                }
            };
            if marks[wanted] != Mark::New {
                return Err(SearchStop::Declined);
            }
            marks[wanted] = Mark::Open;
            let start = pieces.len();
            stack.push(Frame { part: wanted, start, middle: None, next: start, has_dropped: false });
        }
    }
}
