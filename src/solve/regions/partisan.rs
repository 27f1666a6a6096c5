//! Who wins a sum of partisan parts.
//!
//! Small parts are replaced by their canonical forms, which drops zeros and dominated moves and makes equal parts
//! alike. The rest is searched, always with Left to move: after each move the whole sum is negated.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::SplitResult;
use super::allowance::FormAllowance;
use super::forms::Forms;
use super::parts::{Part, Parts};
use crate::base::fuel;
use crate::base::limits::{Budget, Limit};
use crate::cgt::{Arena, CanonicalForm, Dyadic, LEFT, RIGHT};

/// Two forms are added up if their birthdays together are no later.
const MAX_JOINT_BIRTHDAY: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Piece {
    /// Not a number. Its stops lie equally far from 0.
    Form(CanonicalForm),
    Part(Part),
}

#[derive(Default)]
struct Sum {
    pieces: Vec<Piece>,
    number: Dyadic,
}

/// What is known of some pieces. A larger number is never worse for Left.
struct Solved {
    pieces: std::ops::Range<usize>,
    hash: u64,
    wins_with: Option<Dyadic>,
    loses_with: Option<Dyadic>,
}

#[derive(Clone, Copy)]
enum Choice {
    InPart(Part, usize),
    ToForm(CanonicalForm),
}

/// Serves a board on which play ends.
pub struct SumSearch {
    arena: Arena,
    forms: Forms,
    solved: Vec<Solved>,
    by_pieces: HashTable<u32>,
    pieces: Vec<Piece>,
    allowance: FormAllowance,
}

impl SumSearch {
    pub fn new(budget: &Budget) -> SumSearch {
        SumSearch {
            arena: Arena::new(budget),
            forms: Forms::default(),
            solved: Vec::new(),
            by_pieces: HashTable::new(),
            pieces: Vec::new(),
            allowance: FormAllowance::new(),
        }
    }

    /// Whether `side` wins by moving first.
    pub fn wins(&mut self, parts: &mut Parts, root: &[Part], side: usize) -> SplitResult<bool> {
        self.arena.budget = parts.budget.clone();
        self.allowance.resume();
        let mut sum = Sum::default();
        for part in root {
            self.add_part(parts, &mut sum, if side == LEFT { *part } else { parts.negative(*part) })?;
        }
        self.left_wins(parts, &mut sum)
    }

    fn add_part(&mut self, parts: &mut Parts, sum: &mut Sum, part: Part) -> SplitResult<()> {
        let cells = if self.forms.is_known(part) { 0 } else { parts.size(part) };
        if let Some(form) = self.allowance.try_form(cells, || self.forms.of(parts, &mut self.arena, part))? {
            return Ok(self.add_form(sum, form)?);
        }
        match sum.pieces.iter().position(|piece| *piece == Piece::Part(parts.negative(part))) {
            Some(place) => drop(sum.pieces.swap_remove(place)),
            None => sum.pieces.push(Piece::Part(part)),
        }
        Ok(())
    }

    /// Forms are added up only where the sum is sure to stay small.
    fn add_form(&mut self, sum: &mut Sum, form: CanonicalForm) -> Result<(), Limit> {
        let arena = &mut self.arena;
        let [left, right] = arena.stops(form);
        let middle = left.plus(right)?.half().unwrap_or(left);
        sum.number = sum.number.plus(middle)?;
        if arena.as_number(form).is_some() {
            return Ok(());
        }
        fuel::burn(60);
        let shift = if middle == Dyadic::ZERO { CanonicalForm::ZERO } else { arena.number(-middle)? };
        let form = arena.add(form, shift)?;
        let negative = arena.negate(form)?;
        if let Some(place) = sum.pieces.iter().position(|piece| *piece == Piece::Form(negative)) {
            sum.pieces.swap_remove(place);
            return Ok(());
        }
        for place in 0..sum.pieces.len() {
            if let Piece::Form(other) = sum.pieces[place]
                && (arena.as_simple(form).is_some() && arena.as_simple(other).is_some()
                    || arena.birthday(form) + arena.birthday(other) <= MAX_JOINT_BIRTHDAY)
            {
                sum.pieces.swap_remove(place);
                let both = arena.add(form, other)?;
                return self.add_form(sum, both);
            }
        }
        sum.pieces.push(Piece::Form(form));
        Ok(())
    }

    /// The answer where the forms give it without a search.
    fn settled(&mut self, sum: &Sum) -> Result<Option<bool>, Limit> {
        let (mut most, mut least) = (sum.number, sum.number);
        for piece in &sum.pieces {
            let Piece::Form(form) = piece else { return Ok(None) };
            let [left, right] = self.arena.stops(*form);
            (most, least) = (most.plus(left)?, least.plus(right)?);
        }
        Ok(match sum.pieces[..] {
            [] => Some(sum.number > Dyadic::ZERO),
            _ if least > Dyadic::ZERO || most < Dyadic::ZERO => Some(least > Dyadic::ZERO),
            [Piece::Form(form)] => {
                let even = self.arena.number(-sum.number)?;
                Some(!self.arena.as_good(RIGHT, form, even)?)
            }
            _ => None,
        })
    }

    /// Sorts the pieces. Gives their hash and their place in `solved`.
    fn find(&self, sum: &mut Sum) -> (u64, Option<usize>) {
        fuel::burn(100);
        sum.pieces.sort_unstable();
        let hash = FxBuildHasher.hash_one(&sum.pieces);
        let is_it = |place: &u32| self.pieces[self.solved[*place as usize].pieces.clone()] == sum.pieces;
        (hash, self.by_pieces.find(hash, is_it).map(|place| *place as usize))
    }

    fn recall(&mut self, sum: &mut Sum) -> Result<Option<bool>, Limit> {
        if let Some(wins) = self.settled(sum)? {
            return Ok(Some(wins));
        }
        let Some(solved) = self.find(sum).1.map(|place| &self.solved[place]) else { return Ok(None) };
        let wins = solved.wins_with.is_some_and(|least| sum.number >= least);
        Ok((wins || solved.loses_with.is_some_and(|most| sum.number <= most)).then_some(wins))
    }

    fn left_wins(&mut self, parts: &mut Parts, sum: &mut Sum) -> SplitResult<bool> {
        parts.budget.poll()?;
        if let Some(wins) = self.recall(sum)? {
            return Ok(wins);
        }
        self.allowance.review();
        let wins = crate::base::deep(|| self.search(parts, sum))?;
        let place = match self.find(sum) {
            (_, Some(place)) => place,
            (hash, None) => {
                parts.count_position(size_of::<Solved>() + 8 + size_of_val(&sum.pieces[..]))?;
                let (place, first) = (u32::try_from(self.solved.len()).map_err(|_| Limit::Memory)?, self.pieces.len());
                self.pieces.extend_from_slice(&sum.pieces);
                self.solved.push(Solved { pieces: first..self.pieces.len(), hash, wins_with: None, loses_with: None });
                self.by_pieces.insert_unique(hash, place, |place| self.solved[*place as usize].hash);
                place as usize
            }
        };
        let solved = &mut self.solved[place];
        *if wins { &mut solved.wins_with } else { &mut solved.loses_with } = Some(sum.number);
        Ok(wins)
    }

    fn search(&mut self, parts: &mut Parts, sum: &Sum) -> SplitResult<bool> {
        let (mut choices, mut negated) = (Vec::new(), Vec::with_capacity(sum.pieces.len()));
        for (place, piece) in sum.pieces.iter().enumerate() {
            negated.push(match *piece {
                Piece::Form(form) => Piece::Form(self.arena.negate(form)?),
                Piece::Part(part) => Piece::Part(parts.negative(part)),
            });
            match *piece {
                _ if place > 0 && sum.pieces[place - 1] == *piece => {}
                Piece::Part(part) => {
                    let moves = parts.moves(part, LEFT)?;
                    choices
                        .extend(moves.map(|it| (i32::from(parts.moves[it].promise), place, Choice::InPart(part, it))));
                }
                Piece::Form(form) => {
                    for option in self.arena.options(form, LEFT)? {
                        let [left, right] = self.arena.stops(option).map(Dyadic::approximately);
                        let promise = (4.0 * (left + right)) as i32;
                        choices.push((promise, place, Choice::ToForm(option)));
                    }
                }
            }
        }
        fuel::burn(150 + 10 * choices.len() as u64);
        choices.sort_by_key(|(promise, ..)| -promise);
        let mut next = Sum::default();
        // A move may lead to a sum that is known already. Looking is cheap unless new parts have to be told apart.
        let are_parts_reused = self.solved.len() > 2 * parts.count();
        for (_, place, choice) in &choices {
            if are_parts_reused || !matches!(choice, Choice::InPart(_, it) if !parts.has_result(*it)) {
                self.after(parts, (&negated, sum.number), *place, *choice, &mut next)?;
                if self.recall(&mut next)? == Some(false) {
                    return Ok(true);
                }
            }
        }
        for (_, place, choice) in choices {
            self.after(parts, (&negated, sum.number), place, choice, &mut next)?;
            if !self.left_wins(parts, &mut next)? {
                return Ok(true);
            }
        }
        // The pieces may add up to a number, and then the best move can be in this one.
        let number = self.arena.number(sum.number)?;
        let Some(option) = self.arena.options(number, LEFT)?.pop() else { return Ok(false) };
        Ok(!self.left_wins(parts, &mut Sum { pieces: negated, number: -self.arena.stops(option)[LEFT] })?)
    }

    /// Makes `next` the negative of what a move in one piece leaves of a sum, given its negated pieces and its number.
    fn after(
        &mut self,
        parts: &mut Parts,
        (negated, number): (&[Piece], Dyadic),
        place: usize,
        choice: Choice,
        next: &mut Sum,
    ) -> SplitResult<()> {
        fuel::burn(50);
        negated.clone_into(&mut next.pieces);
        next.pieces.swap_remove(place);
        next.number = -number;
        match choice {
            Choice::ToForm(option) => {
                let option = self.arena.negate(option)?;
                self.add_form(next, option)?;
            }
            Choice::InPart(part, place) => {
                for left in parts.result(part, place)? {
                    let left = parts.results[left];
                    self.add_part(parts, next, if part.is_negated() { left } else { parts.negative(left) })?;
                }
            }
        }
        Ok(())
    }
}
