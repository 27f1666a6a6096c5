//! Where the moves of each case lead. This only explains: the proof does not rest on it.

use super::{Certificate, Move, Role, Row};
use crate::logic::formulas::{Atom, Formula, Solver, Sum, Work};
use crate::logic::symbolic::Linear;

/// An argument with no more values than this is taken one by one.
const FEW_VALUES: i64 = 6;
/// The most terms of a law whose changes are worked out.
const MAX_TERMS: usize = 3;
/// A new value that has so many more atoms than its term is too long to tell.
const MAX_GROWTH: usize = 4;

#[derive(Clone, Debug)]
pub struct Reply {
    /// An index into `Game::moves`; and its free arguments, unless they may be any.
    pub kind: usize,
    pub args: Option<Vec<Sum>>,
    /// Whether it can end the game; and the places in `Law::wins` and `Law::losses` of the cases that it can lead to.
    pub ends: bool,
    pub wins: Vec<usize>,
    pub losses: Vec<usize>,
    /// The Grundy values that it can lead to, as far as `Loss::value` names them.
    pub values: Vec<i64>,
    /// What it does to the terms that the law reads.
    pub changes: Vec<(Sum, Change)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Stays,
    Becomes(Sum),
    /// For a remainder: because its number changes by this much, which is no multiple of this modulus.
    Differs(Option<[Sum; 2]>),
}

/// Every move from a losing case.
pub fn from(certificate: &Certificate, case: &Formula, solver: &Solver<'_>) -> Work<Vec<Reply>> {
    let (game, mut replies) = (&certificate.game, Vec::new());
    let playing = Formula::all([game.valid.clone(), certificate.over.negated(), case.clone()]);
    for (kind, own) in game.moves.iter().enumerate() {
        let (context, argument) = (playing.and(&own.guard), Sum::var(game.first_argument()));
        let range = if own.free().len() == 1 { solver.range(&argument, &context, 4 * FEW_VALUES)? } else { [None; 2] };
        let choices: Vec<Option<Vec<Sum>>> = match range {
            [Some(low), Some(high)] if high - low < FEW_VALUES => {
                (low..=high).map(|value| Some(vec![value.into()])).collect()
            }
            _ => vec![None],
        };
        for args in choices {
            if !solver.excludes(&[&context.given(game.first_argument(), args.as_deref().unwrap_or_default())])? {
                replies.push(reply(certificate, &playing, (kind, args), false, solver)?);
            }
        }
    }
    Ok(replies)
}

/// The move of a winning case.
pub fn of_row(certificate: &Certificate, row: &Row, solver: &Solver<'_>) -> Work<Reply> {
    let Certificate { game, over, .. } = certificate;
    let case = Formula::all([game.valid.clone(), over.negated(), certificate.winning(), row.condition.clone()]);
    reply(certificate, &case, (row.kind, Some(row.args.clone())), true, solver)
}

fn reply(
    certificate: &Certificate,
    case: &Formula,
    (kind, args): (usize, Option<Vec<Sum>>),
    is_winning: bool,
    solver: &Solver<'_>,
) -> Work<Reply> {
    let (Certificate { game, law, .. }, given) = (certificate, args.as_deref().unwrap_or_default());
    let (own, first) = (&game.moves[kind], game.first_argument());
    let own = &Move { to: own.to.iter().map(|sum| sum.given(first, given)).collect(), ..own.clone() };
    let (context, over, again) =
        (case.and(&own.guard.given(first, given)), own.after(&certificate.over), own.after(&game.again));
    let landings = |cases: Vec<&Formula>, is_again: bool| {
        let side = if is_again { again.clone() } else { again.negated() };
        let (mut left, mut reached) = (Formula::all([context.clone(), over.negated(), side]), Vec::new());
        for (place, case) in cases.into_iter().map(|case| own.after(case)).enumerate() {
            if !solver.excludes(&[&left, &case])? {
                reached.push(place);
                left = left.and(&case.negated());
                if solver.excludes(&[&left])? {
                    break;
                }
            }
        }
        Work::Ok(reached)
    };
    let wins = landings(law.wins.iter().map(|row| &row.condition).collect(), is_winning)?;
    let losses = landings(law.losses.iter().map(|loss| &loss.condition).collect(), !is_winning)?;
    let (ends, changes) = (!solver.excludes(&[&context, &over])?, changes(certificate, own, &context, solver)?);
    let (mut values, mut named) = (Vec::new(), law.losses.iter().filter_map(|loss| loss.value).collect::<Vec<i64>>());
    named.sort_unstable();
    named.dedup();
    for (value, nim) in named.into_iter().zip(game.layout.var(Role::Nim).into_iter().cycle()) {
        let has_value = own.after(&law.lost.given(nim, &[value.into()]));
        values.extend((!solver.excludes(&[&context, &has_value])?).then_some(value));
    }
    Ok(Reply { kind, args, ends, wins, losses, values, changes })
}

fn changes(certificate: &Certificate, own: &Move, context: &Formula, solver: &Solver<'_>) -> Work<Vec<(Sum, Change)>> {
    let mut terms: Vec<Sum> = Vec::new();
    for loss in &certificate.law.losses {
        loss.condition.each_sum(&mut |sum| {
            let fresh: Vec<Sum> =
                sum.terms.iter().map(|(atom, _)| atom.clone().into()).filter(|it| !terms.contains(it)).collect();
            terms.extend(fresh);
        });
    }
    let is_number = |term: &Sum| {
        let mut roles = term.vars().into_iter().map(|var| certificate.game.layout.numbers[var].role);
        !roles.any(|role| role.is_truth() || role == Role::Turn)
    };
    let Some(point) = solver.solution(&[context])?.filter(|_| terms.len() <= MAX_TERMS && terms.iter().all(is_number))
    else {
        return Ok(Vec::new());
    };
    let mut changes = Vec::new();
    for term in terms {
        let after = term.with(&|var| own.to[var].clone());
        let (mut guesses, is) = (vec![term.clone(), after.at(&point).into()], |a: &Sum, b: &Sum| {
            solver.implies(context, &Formula::equal(a, b))
        });
        let mut cause = None;
        match term.as_atom() {
            Some(Atom::Remainder(parts)) => {
                let step = parts[0].with(&|var| own.to[var].clone()).minus(&parts[0]);
                let before = Some(Sum::from(term.at(&point))).filter(|value| is(&term, value).unwrap_or(false));
                let moved = before.unwrap_or(term.clone()).plus(&step);
                cause = (step.size() == step.vars().len() && step.size() > 0)
                    .then(|| [step.times(step.direction().1), parts[1].clone()]);
                guesses.extend([0, 1, -1].map(|times| moved.plus_times(times, &parts[1])));
            }
            _ if after.terms.iter().all(|(atom, _)| matches!(atom, Atom::Var(_))) => guesses.push(after.clone()),
            _ => {}
        }
        let found = guesses
            .into_iter()
            .filter(|guess| guess.size() <= term.size() + MAX_GROWTH)
            .find_map(|guess| is(&after, &guess).map(|is_so| is_so.then_some(guess)).transpose());
        let change = match found.transpose()? {
            Some(value) if value == term => Change::Stays,
            Some(value) => Change::Becomes(value),
            None if term.as_constant().is_none() && solver.excludes(&[context, &Formula::equal(&term, &after)])? => {
                Change::Differs(cause)
            }
            None => return Ok(Vec::new()),
        };
        changes.push((term, change));
    }
    Ok(changes)
}
