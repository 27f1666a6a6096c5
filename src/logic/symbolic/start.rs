//! The position that a question asks about.

use super::{Evaluator, Linear, Lists, Stop, SymbolicPosition, Term, Theory, Try, overridden};
use crate::interp::Value;
use crate::lang::facts::RuleFacts;
use crate::lang::rules::{Domain, Target};

impl<N: Linear, T: Theory<Number = N>> Evaluator<'_, T> {
    /// As `Interpreter::start`.
    pub fn start_at(&mut self, facts: &RuleFacts, given: &[(Target, Value)], asked: &[(Target, Term<N>)]) -> Try<()> {
        self.start_state(facts, given, asked, &[])?;
        let set = |target: Target| overridden(given, asked, target);
        let turn = set(Target::Turn).map_or(Ok(0), |term| self.player(&term))?;
        let last = set(Target::Last).map(|term| self.player(&term)).transpose()?;

        let given: Vec<(Target, Term<N>)> = given.iter().map(|(target, value)| (*target, value.into())).collect();
        let opens = (Target::Opening, Term::Bool(true));
        let mut prev = vec![None; self.rules.arguments.len()];
        for (target, term) in given.iter().filter(|_| !asked.contains(&opens)).chain(asked) {
            if let Target::Prev(argument) = target {
                self.theory.tidy(prev[*argument].insert(term.clone()), &Domain::Int)?;
            }
        }
        let contradicts = |overrides: &[(Target, Term<N>)]| {
            overrides.contains(&opens) && overrides.iter().any(|(target, _)| matches!(target, Target::Prev(_)))
        };
        if contradicts(&given) || contradicts(asked) {
            return Err(Stop::fault("there is no previous move at the opening"));
        }
        let opening = prev.iter().all(Option::is_none) && set(Target::Opening).is_none_or(|term| term.truth());
        let state = std::mem::take(&mut self.scene.state);
        self.scene = SymbolicPosition { state, turn, repeats: last == Some(turn), opening, prev };
        Ok(())
    }

    fn player(&mut self, term: &Term<N>) -> Try<u8> {
        match self.theory.fixed(&term.form(), &"a player")? {
            player if (0..self.rules.players.len() as i64).contains(&player) => Ok(player as u8),
            _ => Err(Stop::fault("a number is not a player")),
        }
    }
}
