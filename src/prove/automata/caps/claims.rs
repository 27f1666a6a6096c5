//! Decides claims that compare the losing openings of a capped game with `in_recurrence`.

use super::{Caps, unmet};
use crate::logic::Obstacle;
use crate::logic::sets::{LinearExpr, Logic, Set, Test, Var, Work};
use crate::logic::translate::{SetKind, Supposed};
use crate::prove::automata::binders::Reading;
use crate::prove::automata::game::PositionClass;
use crate::prove::automata::games::ClaimGames;
use crate::prove::evidence::{Evidence, MAX_GAMES, Slope, Variant};
use crate::prove::{Method, Proof};

/// The games hold all that the claim reaches. It is proved if no fork on which it fails can suppose what is true.
pub fn prove(games: &ClaimGames<'_>, reading: &Reading) -> Work<Proof> {
    let (logic, mut all) = (games.logic, Vec::new());
    if !reading.is_exact || reading.asked.iter().any(|(subject, _)| subject.set_kind != SetKind::Losses) {
        return Err(unsettled());
    }
    for entry in games.entries.borrow().iter() {
        let caps = Caps::of(entry.interp(), logic, &entry.game)?;
        all.push((caps.slope(logic)?.ok_or_else(|| unmet("the cap is not linear"))?, caps));
    }
    let mut lags = vec![None; all.len()];
    for (path, fork) in reading.forks.iter().filter(|(_, fork)| !fork.holds) {
        if !possible(games, &all, path.clone(), &fork.supposed, &mut lags)?.is_empty() {
            return Err(unsettled());
        }
    }
    let reason = format!(
        "In {}, a move takes from 1 up to a cap, which never falls as the last amount grows, and is at least that amount. So by \
         Schwenk's theorem each losing size is the one before plus the least whose cap reaches the one before. The two \
         inequalities that give the lag hold for more terms in a row than the lag; adding them, they hold for ever.",
        if all.len() == 1 { "this game".into() } else { format!("each of these {} games", all.len()) },
    );
    let entries = games.entries.borrow();
    let shown = (entries.iter().zip(&all).zip(lags).take(MAX_GAMES)).map(|((entry, (slope, caps)), lag)| {
        caps.evidence(Variant { params: entry.params.clone(), strategy: entry.interp().facts.strategy }, *slope, lag)
    });
    let evidence = Evidence::Caps { shown: shown.collect(), games: all.len() };
    Ok(Proof::by(Method::Schwenk, reading.forks.len() as u64, reason, evidence))
}

fn unsettled() -> Obstacle {
    Obstacle::new("the claim does not follow from the losing sizes that Schwenk's theorem gives")
}

/// The values on `path` for which the suppositions about one game and its sequence may all be true. It notes
/// the lag of that sequence, by game.
fn possible(
    games: &ClaimGames<'_>,
    all: &[(Slope, Caps)],
    mut path: Set,
    supposed: &[Supposed],
    lags: &mut [Option<usize>],
) -> Work<Set> {
    let mut subjects =
        supposed.iter().filter_map(|one| if let Supposed::Answer(subject, ..) = one { Some(subject) } else { None });
    let Some((place, _)) = subjects.next().map(|subject| games.locate(subject)).transpose()? else { return Ok(path) };
    let (logic, (slope, caps)) = (games.logic, &all[place]);
    // Each is a number, whether it is supposed to be a term, and the sequence if it is not the game's own.
    let (mut members, mut bound) = (Vec::new(), 0);
    for one in supposed {
        match one {
            Supposed::Answer(subject, numbers, answer)
                if let (game, class) = games.locate(subject)?
                    && game == place =>
            {
                let openings = caps.openings(logic, class, &games.entries.borrow()[place].game.classes[class])?;
                if logic.is_subset(&path, &logic.preimage(&openings, numbers)?)? {
                    let pile = caps.piles[class].substitute(|var| Ok(numbers[var as usize].clone()))?;
                    members.push((pile, *answer == LinearExpr::from(1), None));
                }
            }
            Supposed::Term(sequence, number, is_term) if let Some(above) = caps.agrees_above(slope, sequence) => {
                (bound, lags[place]) = (above.max(bound), Some(sequence.lag));
                members.push((number.clone(), *is_term, Some(sequence)));
            }
            _ => {}
        }
    }
    for (place, (number, is_term, sequence)) in members.iter().enumerate() {
        let terms = sequence.map_or_else(|| [&[0], caps.terms_up_to(bound)].concat(), |sequence| sequence.up_to(bound));
        let (terms, is_large) = (
            logic.preimage(&logic.among(0, &terms)?, std::slice::from_ref(number))?,
            number.offset(-1)?.minus(&bound.into())?,
        );
        let small = logic.such_that(&path, &is_large.mirrored()?, Test::NotNegative)?;
        path = logic
            .without(&path, &if *is_term { logic.without(&small, &terms)? } else { logic.and(&small, &terms)? })?;
        for (other, ..) in members[..place].iter().filter(|other| other.1 != *is_term) {
            let equal = logic.such_that(&path, &number.minus(other)?, Test::Zero)?;
            path = logic.without(&path, &logic.such_that(&equal, &is_large, Test::NotNegative)?)?;
        }
    }
    Ok(path)
}

impl Caps {
    /// The positions of a class in which all can be taken but the whole pile, or the pile is 0. They lose at 0 and at the terms.
    fn openings(&self, logic: &Logic, index: usize, class: &PositionClass) -> Work<Set> {
        let (pile, takes) = (&self.piles[index], &self.takes[index]);
        let can_take = |amount: LinearExpr| {
            logic.preimage(
                takes,
                &(0..class.shape.size as Var).map(LinearExpr::var).chain([amount]).collect::<Vec<LinearExpr>>(),
            )
        };
        let from = |least: i64| logic.such_that(&class.all, &pile.offset(-least)?, Test::NotNegative);
        let lacks_some = logic.without(&from(2)?, &can_take(pile.offset(-1)?)?)?;
        let others = logic.or(&lacks_some, &logic.and(&from(1)?, &can_take(pile.clone())?)?)?;
        logic.without(&from(0)?, &others)
    }
}
