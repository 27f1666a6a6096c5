//! Finds a game's set of losses, or of Grundy values, and proves it.
//!
//! Since play always ends, only one set agrees in every position with the ends and with its own
//! verdict on the moves. A guess is checked for that in all positions at once; a position where it
//! fails shows the learner a mistake.

use super::game::{Game, Kind};
use super::learn::Learner;
use super::oracle::MembershipOracle;
use crate::logic::sets::{Letter, LinearExpr, Logic, Set, Test, Var, Work};
use crate::logic::translate::{Aim, TARGET};
use crate::logic::{Obstacle, ObstacleKind};
use crate::solve::Solver;

/// By the number of tracks: a guess is first made right on all numbers below this.
const SAMPLED: [i64; 8] = [1, 128, 24, 8, 5, 4, 3, 2];

/// The proved set of one kind.
pub fn prove(game: &mut Game, solver: &mut Solver<'_>, logic: &Logic, kind: usize, aim: Aim) -> Work<Set> {
    if let Some(set) = &game.kinds[kind].proved[aim as usize] {
        return Ok(set.clone());
    }
    if let Some(reason) = solver.interp.facts.not_impartial.filter(|_| aim == Aim::Grundy) {
        return Err(Obstacle::of(ObstacleKind::Fault, format!("`grundy` is undefined: {reason}")));
    }
    let mut open = Vec::new();
    unproved(game, aim, kind, &mut vec![false; game.kinds.len()], &mut open);
    if aim == Aim::Grundy && open.iter().any(|kind| !game.kinds[*kind].won.is_empty()) {
        return Err(Obstacle::new("`grundy` is undefined where the player to move wins at an end"));
    }
    let sets = search(MembershipOracle { game, logic, solver, aim, known: Default::default() }, &open)?;
    for kind in open {
        game.kinds[kind].proved[aim as usize] = Some(sets[kind].clone());
    }
    Ok(sets[kind].clone())
}

/// The kinds without a proved set that play can reach, later ones first.
fn unproved(game: &Game, aim: Aim, kind: usize, seen: &mut [bool], order: &mut Vec<usize>) {
    if game.kinds[kind].proved[aim as usize].is_none() && !std::mem::replace(&mut seen[kind], true) {
        game.kinds[kind].edges.iter().for_each(|edge| unproved(game, aim, edge.to, seen, order));
        order.push(kind);
    }
}

/// A set for each kind; those of the `open` kinds are proved.
fn search(mut oracle: MembershipOracle<'_, '_>, open: &[usize]) -> Work<Vec<Set>> {
    let (kinds, logic, aim) = (&oracle.game.kinds, oracle.logic, oracle.aim);
    let mut sets: Vec<Set> =
        kinds.iter().map(|kind| kind.proved[aim as usize].as_ref().unwrap_or(&kind.all).clone()).collect();
    let mut learners: Vec<Option<ClassLearner>> = kinds.iter().map(|_| None).collect();
    for kind in open.iter().copied() {
        sets[kind] = learners[kind].insert(ClassLearner::new(kind, &mut oracle)?).guess(&mut oracle)?;
    }
    let mut checked = vec![false; kinds.len()];
    while let Some(kind) = open.iter().copied().find(|kind| !checked[*kind]) {
        let wrong = logic.differ(&sets[kind], &implied(logic, &kinds[kind], &sets[kind], &sets, aim)?)?;
        let Some(numbers) = wrong.member(logic.base, oracle.tracks(kind))? else {
            checked[kind] = true;
            continue;
        };
        // The guess is wrong there, or one move on.
        let mut correct = |oracle: &mut MembershipOracle<'_, '_>, kind: usize, numbers: &[i64]| -> Work<bool> {
            let Some(class_learner) = &mut learners[kind] else { return Ok(false) };
            if !class_learner.learner.correct(&logic.base.word(numbers), &mut |word| oracle.has(kind, word))? {
                return Ok(false);
            }
            class_learner.samples.push(logic.base.word(numbers));
            sets[kind] = class_learner.guess(oracle)?;
            for (other, checked) in checked.iter_mut().enumerate() {
                *checked &= other != kind && kinds[other].edges.iter().all(|edge| edge.to != kind);
            }
            Ok(true)
        };
        let mut corrected = correct(&mut oracle, kind, &numbers)?;
        if !corrected {
            for (kind, numbers) in oracle.options(kind, &numbers)? {
                corrected = corrected || correct(&mut oracle, kind, &numbers)?;
            }
        }
        if !corrected {
            return Err(Obstacle::new("the automata and the solver disagree about the rules"));
        }
    }
    Ok(sets)
}

/// What the kind's set must be, if `own` is right about smaller values and `sets` after each move.
fn implied(logic: &Logic, kind: &Kind, own: &Set, sets: &[Set], aim: Aim) -> Work<Set> {
    let value = kind.shape.size as Var;
    let mut rest = logic.without(&kind.all, &kind.won)?;
    for edge in &kind.edges {
        let after = logic.rename(&sets[edge.to], &[&edge.targets[..], &[value]].concat())?;
        let good = if edge.again { logic.without(&edge.moves, &after)? } else { logic.and(&edge.moves, &after)? };
        rest = logic.without(&rest, &logic.exists(&good, |var| var >= TARGET)?)?;
    }
    if aim == Aim::Grundy {
        // The value is the least that no move leads to.
        let other = logic.rename(own, &(0..value).chain([TARGET]).collect::<Vec<Var>>())?;
        let lower =
            logic.test(&LinearExpr::var(value).minus(&LinearExpr::var(TARGET))?.offset(-1)?, Test::NotNegative)?;
        rest = logic.without(&rest, &logic.exists(&logic.and(&other, &lower)?, |var| var >= TARGET)?)?;
    }
    Ok(rest)
}

/// The learner of one kind's set, and the words that each of its guesses must get right.
struct ClassLearner {
    kind: usize,
    learner: Learner,
    samples: Vec<Vec<Letter>>,
}

impl ClassLearner {
    fn new(kind: usize, oracle: &mut MembershipOracle<'_, '_>) -> Work<ClassLearner> {
        let (tracks, base) = (oracle.tracks(kind) as u32, oracle.logic.base);
        let side = SAMPLED[tracks as usize];
        let numbers = |index: i64| (0..tracks).map(|track| index / side.pow(track) % side).collect::<Vec<i64>>();
        let mut samples: Vec<Vec<Letter>> = (0..side.pow(tracks)).map(|index| base.word(&numbers(index))).collect();
        samples.sort_by_key(Vec::len);
        Ok(ClassLearner { kind, learner: Learner::new(tracks as usize, &mut |word| oracle.has(kind, word))?, samples })
    }

    fn guess(&mut self, oracle: &mut MembershipOracle<'_, '_>) -> Work<Set> {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for sample in &self.samples {
                changed |= self.learner.correct(sample, &mut |word| oracle.has(self.kind, word))?;
            }
        }
        oracle.logic.and(&self.learner.guess(oracle.logic)?, &oracle.game.kinds[self.kind].all)
    }
}
