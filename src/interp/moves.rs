//! Lists the moves of a position, and applies the end rules.

use rustc_hash::FxHashSet;

use super::{Chosen, Interpreter, Oracle, Outcome, Position, Step, Value};
use crate::base::diagnostic::Diagnostic;
use crate::base::halt::{Halt, Run};
use crate::base::limits::{Limit, MAX_POSITION_ITEMS};
use crate::lang::rules::{Choice, Domain, End, Expr, GameResult};

/// The fuel for making a new position, besides that for its items.
const ARRIVAL_STEPS: u64 = 6;

/// Gets each legal move, and returns whether to go on.
pub type Visit<'a> = dyn FnMut(&Chosen, Step) -> Run<bool> + 'a;

/// What the rules say of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The game is over. In a game for points the outcome is a draw: no more points are won.
    Over(Outcome),
    /// There is at least one move.
    Open,
}

/// A listing of moves in progress.
pub(super) struct Listing<'a> {
    pub chosen: Chosen,
    /// The state before the move.
    pub before: Vec<Value>,
    /// The move has assigned to the state, which must be put back.
    pub changed: bool,
    pub again: bool,
    pub score: i64,
    /// Leaves out the moves that the strategy does not allow.
    pub restricted: bool,
    pub visit: &'a mut Visit<'a>,
}

impl<O: Oracle> Interpreter<'_, O> {
    /// Applies the end rules to a reduced position and, if play goes on, calls `visit` with each
    /// legal move in order. Under a strategy, outcomes are those of the strategy's adversary.
    pub fn expand(&mut self, position: &Position, visit: &mut Visit<'_>) -> Run<Standing> {
        self.position.clone_from(position);
        self.stuck = None;
        let standing = self.standing(visit);
        standing.map_err(|halt| halt.outside_move().in_position(|| position.describe(self.rules, self.facts)))
    }

    fn standing(&mut self, visit: &mut Visit<'_>) -> Run<Standing> {
        for end in &self.rules.ends {
            match self.in_frame(end.slots, |interp| interp.ending(end)) {
                Ok(None) => {}
                Ok(Some(outcome)) => return Ok(self.over(outcome)),
                // Whether the player is stuck turns on a move that overflows.
                Err(Halt::Limit(Limit::Overflow)) => {
                    visit(&Chosen::default(), Step { to: None, again: false, score: 0 })?;
                    return Ok(Standing::Open);
                }
                Err(halt) => return Err(halt),
            }
        }
        let restricted =
            self.facts.strategy.is_some_and(|index| self.rules.strategies[index].player == self.position.turn);
        let mut any = false;
        self.each_move(restricted, &mut |chosen, step| {
            any = true;
            visit(chosen, step)
        })?;
        Ok(match any {
            true => Standing::Open,
            false if self.rules.for_points => Standing::Over(Outcome::Draw),
            // Being stuck loses, and so does a strategy that allows no move.
            false => self.over(Outcome::Lose),
        })
    }

    fn over(&self, for_mover: Outcome) -> Standing {
        Standing::Over(match self.facts.strategy {
            None => for_mover,
            Some(index) => match for_mover.for_mover(self.rules.strategies[index].player == self.position.turn) {
                Outcome::Win => Outcome::Lose,
                _ => Outcome::Win,
            },
        })
    }

    fn ending(&mut self, end: &End) -> Run<Option<Outcome>> {
        if !self.truth(&end.condition)? {
            return Ok(None);
        }
        Ok(Some(match &end.result {
            GameResult::Wins(player) => Outcome::Win.for_mover(self.is_mover(player)?),
            GameResult::Loses(player) => Outcome::Lose.for_mover(self.is_mover(player)?),
            GameResult::Solved => Outcome::Win,
            GameResult::Draw if self.rules.is_puzzle() => Outcome::Lose,
            GameResult::Draw | GameResult::MostPoints => Outcome::Draw,
        }))
    }

    fn is_mover(&mut self, player: &Expr) -> Run<bool> {
        let number = self.int(player)?;
        if !(0..self.rules.players.len() as i64).contains(&number) {
            let problem = Diagnostic::error(format!("{number} is not a player")).at(player.span);
            return Err(problem
                .help(format!("a result names {}, `turn` or `last`", self.rules.players.join(", ")))
                .into());
        }
        Ok(number == i64::from(self.position.turn))
    }

    pub(super) fn is_stuck(&mut self) -> Run<bool> {
        if let Some(stuck) = self.stuck {
            return Ok(stuck);
        }
        let mut overflows = false;
        let stuck = self.each_move(false, &mut |_, step| {
            overflows |= step.to.is_none();
            Ok(step.to.is_none())
        })?;
        if stuck && overflows {
            return Err(Limit::Overflow.into());
        }
        self.stuck = Some(stuck);
        Ok(stuck)
    }

    /// Returns whether `visit` let it finish.
    fn each_move(&mut self, restricted: bool, visit: &mut Visit<'_>) -> Run<bool> {
        let before = self.position.state.clone();
        let mut listing =
            Listing { chosen: Chosen::default(), before, changed: false, again: false, score: 0, restricted, visit };
        for (index, rule) in self.rules.moves.iter().enumerate() {
            if rule.player.is_some_and(|player| player != self.position.turn) {
                continue;
            }
            listing.chosen.rule = index;
            self.held.resize(rule.args.len(), (usize::MAX, 0));
            self.held.fill((usize::MAX, 0));
            if !self.in_frame(rule.slots, |interp| interp.choose(&mut listing))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Goes through the values of the next argument, or makes the move once all are chosen.
    fn choose(&mut self, listing: &mut Listing<'_>) -> Run<bool> {
        let index = listing.chosen.args.len();
        let Some(argument) = self.rules.moves[listing.chosen.rule].args.get(index) else {
            return self.attempt(listing);
        };
        let (values, variable) = match &argument.choice {
            Choice::From(variable) => (listing.before[*variable].clone(), Some(*variable)),
            Choice::In(list) => match self.eval(list) {
                Ok(values) => (values, None),
                Err(halt) => return self.failed(halt, listing),
            },
        };
        let may_repeat =
            variable.map_or(!values.built_items().is_sorted_by(|a, b| a < b), |v| self.domains[v] == Domain::Heaps);
        let mut seen = FxHashSet::default();
        for (place, value) in values.iter().enumerate() {
            self.budget.poll()?;
            self.spend(1)?;
            if let Some(variable) = variable {
                if self.held[..index].contains(&(variable, place)) {
                    continue;
                }
                self.held[index] = (variable, place);
            }
            if may_repeat && !seen.insert(value.clone()) {
                continue;
            }
            *self.local(index) = value.clone();
            listing.chosen.args.push((value, place));
            let go_on = crate::base::deep(|| self.choose(listing));
            listing.chosen.args.pop();
            if !go_on? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn attempt(&mut self, listing: &mut Listing<'_>) -> Run<bool> {
        (listing.again, listing.score) = (false, 0);
        let legal = self.execute(&self.rules.moves[listing.chosen.rule].body, listing);
        let to = legal.and_then(|legal| legal.then(|| self.arrive(listing)).transpose());
        if std::mem::take(&mut listing.changed) {
            self.position.state.clone_from(&listing.before);
            self.held.iter_mut().zip(&listing.chosen.args).for_each(|(held, (_, place))| held.1 = *place);
        }
        let mut to = match to {
            Ok(Some(to)) => to,
            Ok(None) => return Ok(true),
            Err(halt) => return self.failed(halt, listing),
        };
        if listing.restricted
            && !self.allows(&listing.chosen, &to).map_err(|halt| self.during(halt, &listing.chosen))?
        {
            return Ok(true);
        }
        let again = to.repeats || self.facts.strategy.is_some();
        to.reduce(self.facts);
        (listing.visit)(&listing.chosen, Step { to: Some(to), again, score: listing.score })
    }

    fn failed(&mut self, halt: Halt, listing: &mut Listing<'_>) -> Run<bool> {
        match halt {
            Halt::Overflow(_) => (listing.visit)(&listing.chosen, Step { to: None, again: false, score: 0 }),
            _ => Err(self.during(halt, &listing.chosen)),
        }
    }

    fn during(&self, halt: Halt, chosen: &Chosen) -> Halt {
        halt.outside_move().note(|| format!("during the move {}", chosen.describe(self.rules)))
    }

    /// The position at the end of a legal move, unreduced.
    fn arrive(&mut self, listing: &Listing<'_>) -> Run<Position> {
        let rule = &self.rules.moves[listing.chosen.rule];
        let mut state = self.position.state.clone();
        let mut room = MAX_POSITION_ITEMS;
        for ((value, domain), variable) in state.iter_mut().zip(&self.domains).zip(&self.rules.state) {
            value.settle(&mut room)?;
            domain.tidy(value)?;
            if let Some((number, low, high)) = domain.out_of_bounds(value) {
                let name = &variable.name;
                return Err(Diagnostic::error(format!(
                    "this move puts {number} in `{name}`, outside its type {low}..{high}"
                ))
                .at(rule.span)
                .help(format!("add a `require` that keeps `{name}` within {low}..{high}, or widen its type"))
                .into());
            }
        }
        self.spend(ARRIVAL_STEPS + (MAX_POSITION_ITEMS - room) as u64 / 2)?;
        let mut prev = vec![None; self.facts.keeps_prev.len()];
        for (argument, (value, _)) in rule.args.iter().zip(&listing.chosen.args) {
            if self.facts.keeps_prev.get(argument.name).is_some_and(|keep| *keep != crate::lang::facts::Keep::Nothing) {
                prev[argument.name].insert(value.clone()).settle(&mut room)?;
            }
        }
        let repeats = listing.again || self.rules.is_puzzle();
        let turn = if repeats { self.position.turn } else { 1 - self.position.turn };
        Ok(Position { state, turn, repeats, opening: false, prev })
    }

    fn allows(&mut self, chosen: &Chosen, to: &Position) -> Run<bool> {
        let strategy = self.facts.strategy.map(|index| &self.rules.strategies[index]);
        let Some(condition) = strategy.and_then(|strategy| strategy.allows[chosen.rule].as_ref()) else {
            return Ok(false);
        };
        self.after = Some(to.clone());
        self.in_frame(condition.slots, |interp| {
            chosen.args.iter().enumerate().for_each(|(slot, (value, _))| *interp.local(slot) = value.clone());
            interp.truth(&condition.expr)
        })
    }
}
