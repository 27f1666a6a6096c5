//! Depth-first search that remembers every position and stores no move longer than it needs it.
//!
//! For an outcome it stops at the first winning move. It has its own stack, so a game may be any
//! number of moves deep, and a paused search goes on where it was.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::space::{AGAIN, Space, UNKNOWN};
use super::{SearchResult, SearchStop, SolveContext, check_positions};
use crate::base::diagnostic::Diagnostic;
use crate::base::halt::Halt;
use crate::base::limits::{Budget, MemoryClaim};
use crate::interp::{Standing, numbers};
use crate::solve::Property;
use crate::solve::answer::no_grundy_at_end;
use crate::solve::measure::Measure;

/// What the search works out for each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Measure(Measure),
    /// The number stored is a place in `DepthFirst::counts`.
    Paths,
}

/// The number of a position that is on the stack.
const BUSY: i64 = i64::MIN;

/// Plus a place in `DepthFirst::undefined`: the number of a position that has no Grundy value or paths.
const UNDEFINED: i64 = i64::MIN / 2;

/// A position on the stack, whose moves are being tried.
struct OpenPosition {
    key: u64,
    /// Its moves are `DepthFirst::moves[first..]`; those before `next` have been taken into `best`.
    first: usize,
    next: usize,
    best: i64,
}

pub struct DepthFirst {
    /// By [`Objective::place`].
    tables: [FxHashMap<u64, i64>; 5],
    counts: Vec<BigUint>,
    count_bytes: usize,
    undefined: Vec<Diagnostic>,
    objective: Objective,
    stack: Vec<OpenPosition>,
    /// The moves of the positions on the stack, each with its score. Once a move has been tried, its
    /// target's number takes the place of the score.
    moves: Vec<(u64, i64)>,
    /// Positions entered since the stack was last empty.
    entered: usize,
    /// Most of the positions entered were still on the stack when the last run stopped.
    diving: bool,
    /// Positions that the progress display has been told of.
    counted: usize,
    memory: MemoryClaim,
    /// Bytes of room for moves and positions before memory is counted again.
    slack: usize,
    /// By measure: it has met a cycle, or a position that cannot be known.
    pub has_declined: [bool; 4],
    /// It has paused short of having the rules compiled, so that the search that prunes could take over.
    pub has_given_way: bool,
}

impl Objective {
    fn place(self) -> usize {
        if let Objective::Measure(measure) = self { measure as usize } else { 4 }
    }

    /// The result where the search meets a cycle.
    fn cyclic(self) -> SearchStop {
        match self {
            Objective::Measure(Measure::Outcome | Measure::Plies) => SearchStop::Declined,
            Objective::Measure(Measure::Grundy) => Property::Grundy.cyclic().into(),
            Objective::Measure(Measure::Margin) => Property::Margin.cyclic().into(),
            Objective::Paths => Property::Paths.cyclic().into(),
        }
    }
}

impl DepthFirst {
    pub fn new(budget: &Budget) -> DepthFirst {
        DepthFirst {
            tables: Default::default(),
            counts: vec![BigUint::from(1u8)],
            count_bytes: 0,
            undefined: Vec::new(),
            objective: Objective::Paths,
            stack: Vec::new(),
            moves: Vec::new(),
            entered: 0,
            diving: false,
            counted: 0,
            memory: budget.claim(),
            slack: 0,
            has_declined: [false; 4],
            has_given_way: false,
        }
    }

    pub fn paths(&self, number: i64) -> &BigUint {
        &self.counts[number as usize]
    }

    pub fn is_diving(&self) -> bool {
        self.diving
    }

    pub fn evaluate(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        space: &mut Space,
        root: u64,
        objective: Objective,
        effort: u64,
    ) -> SearchResult<i64> {
        if let Some(&number) = self.tables[objective.place()].get(&root).filter(|number| **number != BUSY) {
            return self.defined(objective, number);
        }
        if objective != self.objective || self.stack.first().is_none_or(|frame| frame.key != root) {
            self.unwind();
            self.objective = objective;
        }
        let result = self.descend(cx, space, root, effort);
        self.diving = 2 * self.stack.len() > self.entered;
        match result {
            Ok(_) => cx.costs.note("depth-first search with a hash table, because it met no cycle"),
            Err(SearchStop::Halt(Halt::Paused)) => {}
            Err(SearchStop::Halt(Halt::Undefined(ref why))) => {
                // Play can get from each of these positions to what has no answer.
                let place = self.undefined.iter().position(|other| *other == **why).unwrap_or(self.undefined.len());
                self.undefined.extend((place == self.undefined.len()).then(|| (**why).clone()));
                let mark = UNDEFINED + place as i64;
                self.tables[objective.place()].extend(self.stack.drain(..).map(|frame| (frame.key, mark)));
                self.moves.clear();
            }
            Err(_) => self.unwind(),
        }
        result
    }

    #[inline]
    fn defined(&self, objective: Objective, number: i64) -> SearchResult<i64> {
        match objective {
            Objective::Paths | Objective::Measure(Measure::Grundy) if number < 0 => {
                Err(Halt::Undefined(Box::new(self.undefined[(number - UNDEFINED) as usize].clone())).into())
            }
            _ => Ok(number),
        }
    }

    fn unwind(&mut self) {
        for frame in self.stack.drain(..) {
            self.tables[self.objective.place()].remove(&frame.key);
        }
        self.moves.clear();
    }

    fn descend(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        space: &mut Space,
        root: u64,
        effort: u64,
    ) -> SearchResult<i64> {
        let (table, until) = (self.objective.place(), cx.costs.moves.saturating_add(effort));
        let can_prune = matches!(self.objective, Objective::Measure(Measure::Outcome | Measure::Margin));
        let (may_give_way, began) = (can_prune && !self.has_given_way && effort < u64::MAX, cx.costs.moves);
        if self.stack.is_empty() {
            self.entered = 0;
            if let Some(number) = self.enter(cx, space, root, effort)? {
                return Ok(number);
            }
        }
        while let Some(frame) = self.stack.last() {
            let number = match self.moves.get(frame.next).filter(|_| !self.is_won(frame.best)) {
                None => self.leave(cx.interp.budget)?,
                Some(&(word, _)) => match self.tables[table].get(&(word & !AGAIN)) {
                    Some(&BUSY) => return Err(self.objective.cyclic()),
                    Some(&number) => self.defined(self.objective, number)?,
                    None if word & !AGAIN == UNKNOWN => return Err(SearchStop::Declined),
                    None if cx.costs.moves > until => return Err(Halt::Paused.into()),
                    None if may_give_way && cx.costs.should_compile(2 * (cx.costs.moves - began)) => {
                        self.has_given_way = true;
                        return Err(Halt::Paused.into());
                    }
                    None => match self.enter(cx, space, word & !AGAIN, effort)? {
                        Some(number) => number,
                        None => continue,
                    },
                },
            };
            let Some(frame) = self.stack.last_mut() else { return Ok(number) };
            frame.best = frame.best.max(worth(self.objective, self.moves[frame.next], number)?);
            self.moves[frame.next].1 = number;
            frame.next += 1;
        }
        Err(SearchStop::Declined)
    }

    fn is_won(&self, best: i64) -> bool {
        best > 0 && self.objective == Objective::Measure(Measure::Outcome)
    }

    /// Gives the position's number if no further search is needed, and else puts the position on the stack.
    fn enter(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        space: &mut Space,
        key: u64,
        most: u64,
    ) -> SearchResult<Option<i64>> {
        let (budget, for_points, objective) = (cx.interp.budget, cx.interp.rules.for_points, self.objective);
        budget.poll()?;
        let (standing, words) = space.expand(cx, key, most, objective == Objective::Paths)?;
        self.make_room(budget, words.len())?;
        self.entered += 1;
        let table = &mut self.tables[objective.place()];
        let (first, mut best) = (self.moves.len(), BUSY);
        let number = match (standing, objective) {
            (Standing::Over(outcome), Objective::Measure(measure)) => {
                measure.at_end(outcome).ok_or_else(no_grundy_at_end)?
            }
            (Standing::Over(_), Objective::Paths) => 0,
            // A move that is known already may save the search of the others.
            (Standing::Open, Objective::Measure(Measure::Outcome)) => {
                for word in words {
                    match table.get(&(word & !AGAIN)) {
                        None | Some(&BUSY) => self.moves.push((*word, 0)),
                        Some(number) => best = best.max(worth(objective, (*word, 0), *number)?),
                    }
                    if best > 0 {
                        self.moves.truncate(first);
                        break;
                    }
                }
                if self.moves.len() == first { best } else { BUSY }
            }
            (Standing::Open, _) => {
                let each = words.chunks_exact(1 + usize::from(for_points));
                self.moves.extend(each.map(|words| (words[0], words.get(1).map_or(0, |score| *score as i64))));
                BUSY
            }
        };
        table.insert(key, number);
        if number == BUSY {
            self.stack.push(OpenPosition { key, first, next: first, best });
        }
        Ok(Some(number).filter(|number| *number != BUSY))
    }

    /// Takes the finished position off the stack, and gives its number.
    fn leave(&mut self, budget: &Budget) -> SearchResult<i64> {
        budget.poll()?;
        if self.slack == 0 {
            self.account(0)?;
        }
        let frame = self.stack.pop().ok_or(SearchStop::Declined)?;
        let numbers = self.moves.drain(frame.first..).map(|(_, number)| number);
        let number = match self.objective {
            Objective::Measure(Measure::Grundy) => numbers::mex(numbers),
            Objective::Measure(_) => frame.best,
            Objective::Paths => {
                let count: BigUint = numbers.map(|place| &self.counts[place as usize]).sum();
                self.count_bytes += 80 + count.bits() as usize / 8;
                self.slack = self.slack.saturating_sub(count.bits() as usize / 8);
                self.counts.push(count);
                self.counts.len() as i64 - 1
            }
        };
        self.tables[self.objective.place()].insert(frame.key, number);
        Ok(number)
    }

    /// Claims the memory for one more position with `moves` moves.
    #[inline]
    fn make_room(&mut self, budget: &Budget, moves: usize) -> SearchResult<()> {
        let table = &self.tables[self.objective.place()];
        check_positions(budget, table.len() + 1)?;
        match self.slack.checked_sub(16 * moves + 64).filter(|_| table.len() < table.capacity()) {
            Some(slack) => self.slack = slack,
            None => {
                budget.count_positions(table.len().saturating_sub(std::mem::replace(&mut self.counted, table.len())));
                self.account(moves)?;
            }
        }
        Ok(())
    }

    /// A table or a vector that grows holds its old room and twice as much for a moment.
    fn account(&mut self, moves: usize) -> SearchResult<()> {
        let bytes =
            |table: &FxHashMap<u64, i64>| 20 * table.capacity() * if table.len() < table.capacity() { 1 } else { 3 };
        self.slack = 1 << 16;
        let stack = 2 * (16 * (self.moves.len() + moves) + size_of::<OpenPosition>() * self.stack.len() + self.slack);
        Ok(self.memory.set(self.tables.iter().map(bytes).sum::<usize>() + stack + self.count_bytes)?)
    }
}

/// What a move is worth to the mover, given its target's number.
#[inline]
fn worth(objective: Objective, (word, score): (u64, i64), number: i64) -> SearchResult<i64> {
    let number = if word & AGAIN == 0 { -number } else { number };
    match objective {
        Objective::Measure(Measure::Plies) => Ok(number - number.signum()),
        Objective::Measure(Measure::Margin) => {
            score.checked_add(number).filter(|margin| *margin != BUSY).ok_or(SearchStop::Declined)
        }
        _ => Ok(number),
    }
}
