//! Proves that two positions have the same answer, by matching their moves.
//!
//! The claim relates each of some positions to another. Suppose that each move from one is matched by a move from the
//! other, into positions that are equal or related again. Since play ends, related positions then have the same
//! Grundy value and outcome. Finitely many pairs may fail that, if the interpreter finds their answers equal.

use std::collections::BTreeMap;

use super::binders::Reading;
use super::game::{AutomaticGame, MoveRelation};
use super::games::ClaimGames;
use super::induction::require_defined;
use crate::logic::Obstacle;
use crate::logic::sets::{Automaton, LinearExpr, Logic, Set, Test, Var, Work};
use crate::logic::translate::{SetKind, Shape, Supposed, TARGET};
use crate::prove::evidence::Evidence;
use crate::prove::{Method, Proof};
use crate::solve::Property;

/// Fewer pairs than this are solved.
const MAX_EXCEPTIONS: usize = 4096;
/// Where the targets of the second position's moves begin.
const SECOND_TARGET: Var = 2 * TARGET;

/// By the two classes: the first position's numbers, and then the second's. It is symmetric.
type Related = BTreeMap<[usize; 2], Set>;

fn unmatched() -> Obstacle {
    Obstacle::new("the moves from the two positions that the claim compares do not match")
}

/// Whether the claim holds wherever the two positions that it asks about have the same answer.
pub fn equates_answers(logic: &Logic, reading: &Reading) -> Work<bool> {
    for (path, fork) in reading.forks.iter().filter(|(_, fork)| !fork.holds) {
        let [Supposed::Answer(first, _, a), Supposed::Answer(second, _, b)] = &fork.supposed[..] else {
            return Ok(false);
        };
        if first.set_kind != second.set_kind || !logic.such_that(path, &a.minus(b)?, Test::Zero)?.is_empty() {
            return Ok(false);
        }
    }
    Ok(reading.is_exact)
}

/// For a claim that [`equates_answers`]. The games hold all that it reaches.
pub fn prove(games: &ClaimGames<'_>, reading: &Reading) -> Work<Proof> {
    let (logic, mut relations) = (games.logic, BTreeMap::<(usize, bool), Related>::new());
    for (subject, _) in &reading.asked {
        let (place, entries) = (games.locate(subject)?.0, games.entries.borrow());
        require_defined(entries[place].interp().facts, entries[place].game.classes.iter(), subject.set_kind)?;
    }
    for (path, fork) in reading.forks.iter().filter(|(_, fork)| !fork.holds) {
        let [Supposed::Answer(first, a, _), Supposed::Answer(second, b, _)] = &fork.supposed[..] else { continue };
        let ((place, from), (other_place, to)) = (games.locate(first)?, games.locate(second)?);
        (place == other_place).then_some(()).ok_or_else(unmatched)?;
        let related = relations.entry((place, first.set_kind == SetKind::Grundy)).or_default();
        for (classes, numbers) in [([from, to], [&a[..], b]), ([to, from], [b, a])] {
            let set = related.entry(classes).or_insert_with(Automaton::nothing);
            *set = logic.or(set, &logic.image(path, &numbers.concat())?)?;
        }
    }
    let mut solved = 0;
    for ((place, is_grundy), related) in &relations {
        for classes in related.keys() {
            let exceptions = exceptions(logic, &games.entries.borrow()[*place].game, related, *classes)?;
            solved += solve(
                games,
                *place,
                *classes,
                &exceptions,
                if *is_grundy { Property::Grundy } else { Property::Outcome },
            )?;
        }
    }
    let rest = if solved == 0 { "" } else { " The few small pairs for which that fails were solved." };
    let reason = format!(
        "Play always ends, and for all sizes at once, each move from one of the two positions that the claim compares is \
         matched by a move from the other, into positions that are equal or are compared again.{rest} So the two have the \
         same answer."
    );
    let (reason, evidence) = match relations.is_empty() {
        true => ("Play always ends, and the claim holds whoever wins.".into(), Evidence::AnyAnswer),
        false => (reason, Evidence::Matching { solved }),
    };
    Ok(Proof::by(Method::Automaton, reading.forks.len() as u64, reason, evidence))
}

/// The related pairs of these classes in which the first position has a move, or a won end, that the second lacks.
fn exceptions(logic: &Logic, game: &AutomaticGame, related: &Related, classes: [usize; 2]) -> Work<Set> {
    let ([first, second], pairs) = (classes.map(|class| &game.classes[class]), &related[&classes]);
    let beside = |var: Var| if var < TARGET { var + first.shape.size as Var } else { var - TARGET + SECOND_TARGET };
    let mut exceptions = logic.without(&logic.and(pairs, &first.won)?, &logic.rename_by(&second.won, beside)?)?;
    for edge in &first.edges {
        let made = logic.and(pairs, &edge.moves)?;
        let mut left = made.clone();
        for answer in second.edges.iter().filter(|answer| answer.again == edge.again) {
            let MoveRelation { to, targets, moves, .. } = answer;
            let targets: Vec<Var> = targets.iter().copied().map(beside).collect();
            let both = logic.and(&left, &logic.rename_by(moves, beside)?)?;
            let again_related = related.get(&[edge.to, *to]).cloned().unwrap_or_else(Automaton::nothing);
            let mut matched =
                logic.and(&both, &logic.rename(&again_related, &[&edge.targets[..], &targets].concat())?)?;
            if edge.to == *to {
                let agree = |set: Set, (a, b): (&Var, &Var)| {
                    logic.such_that(&set, &LinearExpr::var(*a).minus(&LinearExpr::var(*b))?, Test::Zero)
                };
                matched = logic.or(&matched, &edge.targets.iter().zip(&targets).try_fold(both, agree)?)?;
            }
            left = logic.without(&left, &logic.exists(&matched, |var| var >= SECOND_TARGET)?)?;
        }
        exceptions = logic.or(&exceptions, &logic.exists(&left, |var| var >= TARGET)?)?;
    }
    Ok(exceptions)
}

/// Has the interpreter find that the two answers of each pair are equal, and gives the number of pairs.
fn solve(games: &ClaimGames<'_>, place: usize, classes: [usize; 2], pairs: &Set, property: Property) -> Work<usize> {
    let entry = &mut games.entries.borrow_mut()[place];
    let [first, second] = classes.map(|class| entry.game.classes[class].shape.clone());
    let pairs = games.logic.members(pairs, first.size + second.size, MAX_EXCEPTIONS)?;
    (pairs.len() < MAX_EXCEPTIONS).then_some(()).ok_or_else(unmatched)?;
    for numbers in &pairs {
        let mut answer = |shape: &Shape, numbers: &[i64]| {
            let (params, position) = entry.witnesses.read(shape, numbers)?;
            entry.solved(&params, &position, property)?.ok_or_else(unmatched)
        };
        let (a, b) = numbers.split_at(first.size);
        (answer(&first, a)? == answer(&second, b)?).then_some(()).ok_or_else(unmatched)?;
    }
    Ok(pairs.len())
}
