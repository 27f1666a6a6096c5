//! Finds a game's set of losses, or of Grundy values, and proves it.
//!
//! Since play always ends, only one set agrees in every position with the ends and with what it
//! says of the positions one move on. A guess is checked for that in all positions at once; a position where it
//! fails shows the learner a mistake.

use super::game::{AutomaticGame, PositionClass};
use super::learn::Learner;
use super::oracle::MembershipOracle;
use crate::logic::sets::{Letter, LinearExpr, Logic, Set, Test, Var, Work};
use crate::logic::translate::{SetKind, TARGET};
use crate::logic::{Obstacle, ObstacleKind};
use crate::solve::Solver;

/// By the number of tracks: a guess is first made right on all numbers below this.
const SAMPLED: [i64; 8] = [1, 128, 24, 8, 5, 4, 3, 2];

/// The proved set of one class.
pub fn prove(
    game: &mut AutomaticGame,
    solver: &mut Solver<'_>,
    logic: &Logic,
    class: usize,
    set_kind: SetKind,
) -> Work<Set> {
    if let Some(set) = &game.classes[class].proved[set_kind as usize] {
        return Ok(set.clone());
    }
    if let Some(reason) = solver.interp.facts.not_impartial.filter(|_| set_kind == SetKind::Grundy) {
        return Err(Obstacle::of(ObstacleKind::Fault, format!("`grundy` is undefined: {reason}")));
    }
    let mut open = Vec::new();
    unproved(game, set_kind, class, &mut vec![false; game.classes.len()], &mut open);
    if set_kind == SetKind::Grundy && open.iter().any(|class| !game.classes[*class].won.is_empty()) {
        return Err(Obstacle::new("`grundy` is undefined where the player to move wins at an end"));
    }
    let sets = search(MembershipOracle { game, logic, solver, set_kind, known: Default::default() }, &open)?;
    for class in open {
        game.classes[class].proved[set_kind as usize] = Some(sets[class].clone());
    }
    Ok(sets[class].clone())
}

/// The classes without a proved set that play can reach, later ones first.
fn unproved(game: &AutomaticGame, set_kind: SetKind, class: usize, seen: &mut [bool], order: &mut Vec<usize>) {
    if game.classes[class].proved[set_kind as usize].is_none() && !std::mem::replace(&mut seen[class], true) {
        game.classes[class].edges.iter().for_each(|edge| unproved(game, set_kind, edge.to, seen, order));
        order.push(class);
    }
}

/// A set for each class; those of the `open` classes are proved.
fn search(mut oracle: MembershipOracle<'_, '_>, open: &[usize]) -> Work<Vec<Set>> {
    let (classes, logic, set_kind) = (&oracle.game.classes, oracle.logic, oracle.set_kind);
    let mut sets: Vec<Set> =
        classes.iter().map(|class| class.proved[set_kind as usize].as_ref().unwrap_or(&class.all).clone()).collect();
    let mut learners: Vec<Option<ClassLearner>> = classes.iter().map(|_| None).collect();
    for class in open.iter().copied() {
        sets[class] = learners[class].insert(ClassLearner::new(class, &mut oracle)?).guess(&mut oracle)?;
    }
    let mut checked = vec![false; classes.len()];
    while let Some(class) = open.iter().copied().find(|class| !checked[*class]) {
        let wrong = logic.differ(&sets[class], &implied(logic, &classes[class], &sets[class], &sets, set_kind)?)?;
        let Some(numbers) = wrong.member(logic.base, oracle.tracks(class))? else {
            checked[class] = true;
            continue;
        };
        // The guess is wrong there, or one move on.
        let mut correct = |oracle: &mut MembershipOracle<'_, '_>, class: usize, numbers: &[i64]| -> Work<bool> {
            let Some(class_learner) = &mut learners[class] else { return Ok(false) };
            if !class_learner.learner.correct(&logic.base.word(numbers), &mut |word| oracle.has(class, word))? {
                return Ok(false);
            }
            class_learner.samples.push(logic.base.word(numbers));
            sets[class] = class_learner.guess(oracle)?;
            for (other, checked) in checked.iter_mut().enumerate() {
                *checked &= other != class && classes[other].edges.iter().all(|edge| edge.to != class);
            }
            Ok(true)
        };
        let mut corrected = correct(&mut oracle, class, &numbers)?;
        if !corrected {
            for (class, numbers) in oracle.options(class, &numbers)? {
                corrected = corrected || correct(&mut oracle, class, &numbers)?;
            }
        }
        if !corrected {
            return Err(Obstacle::new("the automata and the solver disagree about the rules"));
        }
    }
    Ok(sets)
}

/// What the class's set must be, if `own` is right about smaller values and `sets` after each move.
fn implied(logic: &Logic, class: &PositionClass, own: &Set, sets: &[Set], set_kind: SetKind) -> Work<Set> {
    let value = class.shape.size as Var;
    let mut rest = logic.without(&class.all, &class.won)?;
    for edge in &class.edges {
        let after = logic.rename(&sets[edge.to], &[&edge.targets[..], &[value]].concat())?;
        let good = if edge.again { logic.without(&edge.moves, &after)? } else { logic.and(&edge.moves, &after)? };
        rest = logic.without(&rest, &logic.exists(&good, |var| var >= TARGET)?)?;
    }
    if set_kind == SetKind::Grundy {
        // The value is the least that no move leads to.
        let other = logic.rename(own, &(0..value).chain([TARGET]).collect::<Vec<Var>>())?;
        let lower =
            logic.test(&LinearExpr::var(value).minus(&LinearExpr::var(TARGET))?.offset(-1)?, Test::NotNegative)?;
        rest = logic.without(&rest, &logic.exists(&logic.and(&other, &lower)?, |var| var >= TARGET)?)?;
    }
    Ok(rest)
}

/// The learner of one class's set, and the words that each of its guesses must get right.
struct ClassLearner {
    class: usize,
    learner: Learner,
    samples: Vec<Vec<Letter>>,
}

impl ClassLearner {
    fn new(class: usize, oracle: &mut MembershipOracle<'_, '_>) -> Work<ClassLearner> {
        let (tracks, base) = (oracle.tracks(class) as u32, oracle.logic.base);
        let side = SAMPLED[tracks as usize];
        let numbers = |index: i64| (0..tracks).map(|track| index / side.pow(track) % side).collect::<Vec<i64>>();
        let mut samples: Vec<Vec<Letter>> = (0..side.pow(tracks)).map(|index| base.word(&numbers(index))).collect();
        samples.sort_by_key(Vec::len);
        Ok(ClassLearner {
            class,
            learner: Learner::new(tracks as usize, &mut |word| oracle.has(class, word))?,
            samples,
        })
    }

    fn guess(&mut self, oracle: &mut MembershipOracle<'_, '_>) -> Work<Set> {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for sample in &self.samples {
                changed |= self.learner.correct(sample, &mut |word| oracle.has(self.class, word))?;
            }
        }
        oracle.logic.and(&self.learner.guess(oracle.logic)?, &oracle.game.classes[self.class].all)
    }
}
