//! Works out a value from those of all the states that moves reach, in any order of play.

use rustc_hash::FxHashMap;

use super::valuer::OTHER_END;
use super::{Arena, CanonicalForm, LEFT, RIGHT};
use crate::base::halt::{Halt, Run};
use crate::base::limits::{Limit, MemoryClaim};
use crate::interp::{Interpreter, Outcome, Position, Standing};
use crate::solve::{Engine, PartisanMoves};

pub struct StateSearch {
    sides: PartisanMoves,
    /// By key; `None` while the state is on the stack.
    values: FxHashMap<u64, Option<CanonicalForm>>,
    memory: MemoryClaim,
}

/// A state whose options are `targets[starts[side]..]`; those before `next` have their values.
struct OpenState {
    key: u64,
    starts: [usize; 2],
    next: usize,
}

impl StateSearch {
    pub fn new(interp: &Interpreter<'_>, engine: Engine) -> StateSearch {
        StateSearch {
            sides: PartisanMoves::new(interp, engine),
            values: FxHashMap::default(),
            memory: interp.budget.claim(),
        }
    }

    pub fn take_notes(&mut self) -> Vec<String> {
        let mut notes = self.sides.take_notes();
        notes.push("canonical forms of whole positions, because the rules show no independent regions".into());
        notes
    }

    pub fn value(
        &mut self,
        interp: &mut Interpreter<'_>,
        arena: &mut Arena,
        position: &Position,
    ) -> Run<CanonicalForm> {
        loop {
            let mut stack = Vec::new();
            let result = match self.sides.key(interp, position)? {
                Some(root) => self.descend(interp, arena, root, &mut stack),
                None => Ok(None),
            };
            for frame in stack {
                self.values.remove(&frame.key);
            }
            match result? {
                Some(form) => return Ok(form),
                None => self.values.clear(),
            }
        }
    }

    /// Gives `None` if the keys have changed.
    fn descend(
        &mut self,
        interp: &mut Interpreter<'_>,
        arena: &mut Arena,
        root: u64,
        stack: &mut Vec<OpenState>,
    ) -> Run<Option<CanonicalForm>> {
        let (mut targets, mut forms) = (vec![root], Vec::new());
        loop {
            let next = stack.last().map_or(forms.len(), |frame| frame.next);
            let form = match targets.get(next).map(|key| (*key, self.values.get(key))) {
                Some((_, Some(Some(form)))) => *form,
                Some((key, Some(None))) => {
                    let reason = "play can return to an earlier position, if need be by one player's moves alone";
                    return Err(self.undefined(interp, key, LEFT, reason));
                }
                Some((key, None)) => {
                    self.make_room(interp, targets.len() + 2 * stack.len())?;
                    let mut starts = [0; 2];
                    for side in [LEFT, RIGHT] {
                        starts[side] = targets.len();
                        match self.sides.expand(interp, key, side, &mut targets)? {
                            None => return Ok(None),
                            Some(Standing::Open | Standing::Over(Outcome::Lose)) => {}
                            Some(_) => return Err(self.undefined(interp, key, side, OTHER_END)),
                        }
                    }
                    self.values.insert(key, None);
                    stack.push(OpenState { key, starts, next: starts[LEFT] });
                    continue;
                }
                None => {
                    let Some(&OpenState { key, starts: [left, right], .. }) = stack.last() else {
                        return Ok(forms.pop());
                    };
                    let mut own = forms.split_off(forms.len() - (targets.len() - left));
                    let theirs = own.split_off(right - left);
                    let form = arena.game([own, theirs])?;
                    self.values.insert(key, Some(form));
                    targets.truncate(left);
                    stack.pop();
                    form
                }
            };
            forms.push(form);
            stack.last_mut().into_iter().for_each(|frame| frame.next += 1);
        }
    }

    fn make_room(&mut self, interp: &Interpreter<'_>, waiting: usize) -> Result<(), Limit> {
        interp.budget.poll()?;
        interp.budget.count_positions(1);
        if self.values.len() as u64 >= interp.budget.max_positions {
            return Err(Limit::Positions);
        }
        let growing = if self.values.len() == self.values.capacity() { 3 } else { 1 };
        self.memory.set(20 * growing * self.values.capacity() + 32 * waiting)
    }

    fn undefined(&mut self, interp: &Interpreter<'_>, key: u64, side: usize, reason: &str) -> Halt {
        let position = Position { turn: side as u8, ..self.sides.position(interp, key) };
        Halt::undefined("value", reason).in_position(|| position.describe(interp.rules, interp.facts))
    }
}
