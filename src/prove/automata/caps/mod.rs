//! Games in which each move caps the next, by Schwenk's theorem ("Take-away games", 1970).
//!
//! Let a player take from 1 up to some cap, and let taking k set the next cap to f(k), where f never falls and
//! f(k) ≥ k. Start a sequence with 1, and add to each term the least term a for which f(a) is at least that term. Write a
//! pile as a sum of terms, always taking the largest that fits. The player to move wins exactly when the smallest of
//! them may be taken.

mod claims;
mod lag;

pub use claims::prove;

use super::game::{AutomaticGame, PositionClass};
use crate::interp::Interpreter;
use crate::lang::rules::Type;
use crate::logic::Obstacle;
use crate::logic::sets::{Automaton, Base, LinearExpr, Logic, Set, Test, Var, Work};
use crate::logic::translate::Shape;

/// A sequence with more terms below 2^63 is not listed.
const MAX_TERMS: usize = 1 << 18;

/// A game that meets the theorem's conditions.
pub struct Caps {
    base: Base,
    /// The state variable that holds the pile, and the goal from which it is subtracted.
    pile: (usize, Option<usize>),
    /// By class: the pile.
    piles: Vec<LinearExpr>,
    /// By class: each position with the amounts that can be taken in it, as one more number.
    takes: Vec<Set>,
    /// The pairs k, j with j > f(k).
    too_much: Set,
    /// All that fit in 64 bits.
    terms: Vec<i64>,
}

fn unmet(what: &str) -> Obstacle {
    Obstacle::new(format!("Schwenk's theorem does not apply, since {what}"))
}

fn require(condition: bool, otherwise: &str) -> Work<()> {
    condition.then_some(()).ok_or_else(|| unmet(otherwise))
}

impl Caps {
    /// The pile is a state variable, the total of a list, or the distance to a goal.
    pub fn of(interp: &Interpreter<'_>, logic: &Logic, game: &AutomaticGame) -> Work<Caps> {
        let total = |shape: &Shape, variable: usize| {
            shape.scene.state[variable].numbers().iter().try_fold(LinearExpr::default(), |sum, number| sum.plus(number))
        };
        let is_integer = |param: &&usize| interp.rules.params[**param].ty == Type::Int;
        let goals = [None].into_iter().chain(interp.facts.params.iter().filter(is_integer).copied().map(Some));
        let mut obstacle = unmet("no number falls with every move");
        for (variable, goal) in
            goals.flat_map(|goal| (0..interp.rules.state.len()).map(move |variable| (variable, goal)))
        {
            let pile = |class: &PositionClass| match goal {
                Some(goal) => class.shape.params[goal].form().minus(&total(&class.shape, variable)?),
                None => total(&class.shape, variable),
            };
            let piles = game.classes.iter().map(pile).collect::<Work<Vec<LinearExpr>>>()?;
            if let Some(takes) = takes(logic, game, &piles)? {
                match Caps::with_pile(logic, game, (variable, goal), piles, takes) {
                    Ok(caps) => return Ok(caps),
                    Err(other) => obstacle = other,
                }
            }
        }
        Err(obstacle)
    }

    fn with_pile(
        logic: &Logic,
        game: &AutomaticGame,
        pile: (usize, Option<usize>),
        piles: Vec<LinearExpr>,
        takes: Vec<Set>,
    ) -> Work<Caps> {
        let mut refusals = Vec::new();
        for ((class, pile), takes) in game.classes.iter().zip(&piles).zip(&takes) {
            let (value, amount) = (class.shape.size as Var, LinearExpr::var(class.shape.size as Var));
            let possible = logic.such_that(&class.all, &amount.offset(-1)?, Test::NotNegative)?;
            let refused =
                logic.without(&logic.such_that(&possible, &pile.minus(&amount)?, Test::NotNegative)?, takes)?;
            let one_more: Vec<LinearExpr> = (0..value).map(LinearExpr::var).chain([amount.offset(1)?]).collect();
            let has_no_gap = logic.and(&refused, &logic.preimage(takes, &one_more)?)?.is_empty();
            require(has_no_gap, "some amount can be taken where a smaller one cannot")?;
            refusals.push(refused);
        }
        // The amounts k, j for which j is allowed somewhere after k was taken, and those for which it is refused.
        let mut after = [Automaton::nothing(), Automaton::nothing()];
        for (class, pile) in game.classes.iter().zip(&piles) {
            for edge in &class.edges {
                // The position after the move, and then the amount taken. The earlier position is dropped first.
                let (size, mut forms) = (edge.targets.len() as Var, edge.after());
                forms.push(pile.minus(&piles[edge.to].substitute(|var| Ok(forms[var as usize].clone()))?)?);
                let arrivals = logic.image(&edge.moves, &forms)?;
                for (pairs, amounts) in after.iter_mut().zip([&takes[edge.to], &refusals[edge.to]]) {
                    let both = logic.and(&arrivals, &logic.rename_by(amounts, |var| var + Var::from(var == size))?)?;
                    *pairs = logic.or(pairs, &logic.image(&both, &[size, size + 1].map(LinearExpr::var))?)?;
                }
            }
        }
        let ([allowed, refused], [k, j, slack]) = (after, [0, 1, 2].map(LinearExpr::var));
        // This is the largest f that never falls and is below each refused amount.
        let too_much =
            logic.image(&logic.image(&refused, &[k.clone(), j.plus(&slack)?])?, &[k.minus(&slack)?, j.clone()])?;
        require(
            logic.and(&allowed, &too_much)?.is_empty(),
            "the cap is no function of the last amount that never falls",
        )?;
        let is_below = logic.such_that(&too_much, &k.minus(&j)?, Test::NotNegative)?;
        require(is_below.is_empty(), "the cap can be less than the last amount")?;

        let (mut terms, mut step): (Vec<i64>, _) = (vec![1], 0);
        while let Some(&last) = terms.last() {
            logic.spend(100)?;
            require(terms.len() < MAX_TERMS, "the cap is so generous that the losing sizes are too many to list")?;
            if too_much.contains(logic.base, &[terms[step], last]) {
                step += 1;
            } else if let Some(next) = last.checked_add(terms[step]) {
                terms.push(next);
            } else {
                break;
            }
        }
        Ok(Caps { base: logic.base, pile, piles, takes, too_much, terms })
    }

    /// The terms that add up to a pile, the largest first.
    fn parts(&self, mut pile: i64) -> Vec<i64> {
        let mut parts = Vec::new();
        while let Some(&part) = self.terms_up_to(pile).last() {
            parts.push(part);
            pile -= part;
        }
        parts
    }

    /// Whether the player to move loses.
    pub fn loses(&self, class: usize, numbers: &[i64]) -> Option<bool> {
        let parts = self.parts(self.piles[class].at(numbers).ok()?);
        Some(parts.last().is_none_or(|least| !self.takes[class].contains(self.base, &[numbers, &[*least]].concat())))
    }

    /// By class: a set that holds just the losses among the positions one move on from this one. A winning move takes
    /// some of the smallest parts whole.
    pub fn losses_after(&self, logic: &Logic, class: usize, numbers: &[i64]) -> Work<Vec<Set>> {
        let pile = self.piles[class].at(numbers)?;
        let (mut lefts, mut left) = (vec![0], 0);
        for part in self.parts(pile) {
            left += part;
            lefts.extend((left < pile && self.too_much.contains(self.base, &[pile - left, part])).then_some(left));
        }
        let lefts = logic.among(0, &lefts)?;
        self.piles.iter().map(|pile| logic.preimage(&lefts, std::slice::from_ref(pile))).collect()
    }
}

/// By class, the amounts that moves take. `None` unless the players take turns, each move lowers the pile but not below
/// 0, and whoever cannot move loses.
fn takes(logic: &Logic, game: &AutomaticGame, piles: &[LinearExpr]) -> Work<Option<Vec<Set>>> {
    let mut all = Vec::new();
    for (class, pile) in game.classes.iter().zip(piles) {
        let mut takes = Automaton::nothing();
        for edge in &class.edges {
            let left = piles[edge.to].substitute(|var| Ok(LinearExpr::var(edge.targets[var as usize])))?;
            let (taken, always) = (pile.minus(&left)?, |form: &LinearExpr| {
                logic.is_subset(&edge.moves, &logic.test(form, Test::NotNegative)?)
            });
            if edge.again || !class.shape.moduli.is_empty() || !always(&taken.offset(-1)?)? || !always(&left)? {
                return Ok(None);
            }
            let forms: Vec<LinearExpr> = (0..class.shape.size as Var).map(LinearExpr::var).chain([taken]).collect();
            takes = logic.or(&takes, &logic.image(&edge.moves, &forms)?)?;
        }
        if !class.won.is_empty() {
            return Ok(None);
        }
        all.push(takes);
    }
    Ok(Some(all))
}
