//! Shows what is true in the positions that a counterexample asks about.

use std::collections::BTreeMap;

use super::source::{is_about_outcome, questions};
use crate::base::fuel::Fuel;
use crate::base::halt::{Halt, Run};
use crate::interp::{Chosen, Overrides, Position};
use crate::lang::rules::Question;
use crate::query::claims::Verdict;
use crate::query::solution::{Solved, Wanted};
use crate::query::spot::number_of;
use crate::query::{Job, Session};
use crate::solve::Property;

/// For each position.
const FUEL: Fuel = Fuel::seconds(1);
const MAX_POSITIONS: usize = 2;
const MAX_MOVES: usize = 1 << 12;

pub enum Witness {
    /// Best play from the position that the overrides describe.
    Play(Overrides, Solved),
    /// For each Grundy value that a move leads to, the first such move and where it leads.
    Values { asked: Overrides, start: Position, reached: BTreeMap<i64, (Chosen, Position)> },
}

/// Those that come cheaply. A strategy's defeat is in the verdict already.
pub fn witnesses<'r>(job: &'r Job<'r>, verdict: &Verdict<'_>) -> Vec<Witness> {
    let (asked, mut session) = (questions(job.rules, verdict.claim), Session::isolated(job));
    let is_about_values = asked.iter().any(|(question, _)| *question == Question::Grundy)
        && !asked.iter().any(|(question, _)| is_about_outcome(*question));
    let mut witness = |asked: &Overrides| match is_about_values {
        true => values(&mut session, asked),
        false => {
            let wanted = Wanted { patience: Some(Fuel::millis(10)), story: true };
            Ok(Witness::Play(asked.clone(), job.solve_from(&mut session, asked, wanted)?))
        }
    };
    let positions = verdict.explanation.asked.iter().filter(|_| verdict.explanation.defeat.is_none());
    positions.take(MAX_POSITIONS).filter_map(|asked| job.within(FUEL, || witness(asked)).ok()).collect()
}

fn values(session: &mut Session<'_>, asked: &Overrides) -> Run<Witness> {
    let (mut spot, mut moves) = (session.at(None, asked)?, Vec::new());
    spot.number(Property::Grundy)?;
    spot.lister.expand(spot.position, &mut |chosen, step| {
        moves.push((chosen.clone(), step.to.ok_or(Halt::Paused)?));
        if moves.len() > MAX_MOVES { Err(Halt::Paused) } else { Ok(true) }
    })?;
    let mut reached = BTreeMap::new();
    for (chosen, to) in moves {
        reached.entry(number_of(&spot.asker.ask(&to, Property::Grundy)?)).or_insert((chosen, to));
    }
    Ok(Witness::Values { asked: asked.clone(), start: spot.position.clone(), reached })
}
