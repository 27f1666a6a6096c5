//! Finds a game's set of losses, or of Grundy values, and proves it.
//!
//! Since play always ends, only one set agrees in every position with the ends and with what it
//! says of the positions one move on. A guess is checked for that in all positions at once; a position where it
//! fails shows the learner a mistake.

use super::game::{AutomaticGame, PositionClass};
use super::learn::Learner;
use super::oracle::{MembershipOracle, Solvers};
use super::periodic;
use crate::lang::facts::RuleFacts;
use crate::logic::sets::{Letter, LinearExpr, Logic, Set, Test, Var, Work};
use crate::logic::translate::{Known, SetKind, TARGET};
use crate::logic::{Obstacle, ObstacleKind};

/// By the number of tracks: a guess is first made right on all numbers below this.
const SAMPLED: [i64; 7] = [1, 128, 24, 8, 5, 4, 3];

/// The work for a periodic guess, after the learner has failed.
const PERIODIC_STEPS: u64 = 400_000_000;

/// Proves the set of one class, and of those that play reaches from it. `is_whole`: they hold all that the types allow.
pub fn prove(
    game: &mut AutomaticGame,
    solvers: &mut Solvers<'_>,
    logic: &Logic,
    class: usize,
    set_kind: SetKind,
    is_whole: bool,
) -> Work<()> {
    let mut open = Vec::new();
    unproved(game, set_kind, class, &mut vec![false; game.classes.len()], &mut open);
    require_defined(solvers.interp.facts, open.iter().map(|class| &game.classes[*class]), set_kind)?;
    let sets = search(MembershipOracle { game, logic, solvers, set_kind, known: Default::default() }, &open).or_else(
        |obstacle| {
            let logic = &Logic::new(logic.base, &logic.budget, PERIODIC_STEPS);
            periodic::losses(MembershipOracle { game, logic, solvers, set_kind, known: Default::default() }, &open)
                .ok_or(obstacle)
        },
    )?;
    for index in open {
        let class = &mut game.classes[index];
        class.proved[set_kind as usize] =
            Some(Known { set: sets[index].clone(), within: (!is_whole).then(|| class.all.clone()) });
    }
    Ok(())
}

/// Fails where Grundy values are sought, and these classes have none.
pub fn require_defined<'c>(
    facts: &RuleFacts,
    mut classes: impl Iterator<Item = &'c PositionClass>,
    set_kind: SetKind,
) -> Work<()> {
    match facts.not_impartial {
        _ if set_kind == SetKind::Losses => Ok(()),
        Some(reason) => Err(Obstacle::of(ObstacleKind::Fault, format!("`grundy` is undefined: {reason}"))),
        None if classes.all(|class| class.won.is_empty()) => Ok(()),
        None => Err(Obstacle::new("`grundy` is undefined where the player to move wins at an end")),
    }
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
    let mut sets = oracle.game.sets_so_far(set_kind);
    let mut learners: Vec<Option<ClassLearner>> = classes.iter().map(|_| None).collect();
    for class in open.iter().copied() {
        sets[class] = learners[class].insert(ClassLearner::new(class, &mut oracle)?).guess(&mut oracle)?;
    }
    let mut checked = vec![false; classes.len()];
    while let Some(class) = open.iter().copied().find(|class| !checked[*class]) {
        let Some(numbers) = flaw(logic, &classes[class], &sets[class], &sets, set_kind)? else {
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

/// Small numbers at which the class's set `own` does not follow from `sets` one move on, and from its own smaller values.
pub fn flaw(
    logic: &Logic,
    class: &PositionClass,
    own: &Set,
    sets: &[Set],
    set_kind: SetKind,
) -> Work<Option<Vec<i64>>> {
    let (value, count) = (class.shape.size as Var, class.shape.size + usize::from(set_kind == SetKind::Grundy));
    // The winning moves; or each move with the value that it leads to. No member has one, and all the rest must.
    let good = class.edges.iter().map(|edge| edge.leading(logic, &sets[edge.to], !edge.again, value));
    let (good, excused) = (
        good.collect::<Work<Vec<Set>>>()?,
        if set_kind == SetKind::Grundy { above(logic, own, value)? } else { class.won.clone() },
    );
    let mut flaws = Vec::new();
    for barred in good.iter().chain([&excused]) {
        flaws.extend(logic.and(own, barred)?.member(logic.base, count)?);
    }
    flaws.extend(logic.uncovered(&logic.without(&logic.without(&class.all, own)?, &excused)?, &good, count)?);
    Ok(flaws.into_iter().min_by_key(|numbers| numbers.iter().copied().max()))
}

/// Where the variable `value`, which is the set's last, is greater than in some member with the same other numbers.
pub fn above(logic: &Logic, set: &Set, value: Var) -> Work<Set> {
    let other = logic.rename_by(set, |var| if var == value { TARGET } else { var })?;
    let lower = LinearExpr::var(value).minus(&LinearExpr::var(TARGET))?.offset(-1)?;
    logic.exists(&logic.such_that(&other, &lower, Test::NotNegative)?, |var| var == TARGET)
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
        let side = SAMPLED.get(tracks as usize).copied().unwrap_or(2);
        let numbers = |index: i64| (0..tracks).map(|track| index / side.pow(track) % side).collect::<Vec<i64>>();
        let mut samples: Vec<Vec<Letter>> = (0..side.pow(tracks)).map(|index| base.word(&numbers(index))).collect();
        samples.sort_by_key(Vec::len);
        Ok(ClassLearner {
            class,
            learner: Learner::new(oracle.logic, tracks as usize, &mut |word| oracle.has(class, word))?,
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
