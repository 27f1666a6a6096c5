//! What holds in every position that play reaches from the claim's starts, beyond the types.

use super::stated::Inverse;
use super::{Game, Role, Statement};
use crate::logic::formulas::{Formula, Solver, Sum, Work};
use crate::logic::symbolic::Linear;

/// Bounds are looked for within this distance of 0.
const MAX_BOUND: i64 = 128;

/// The most of some guesses that hold at the starts and that the moves keep.
pub fn narrowed(game: &Game, statement: &Statement, solver: &Solver<'_>) -> Work<Formula> {
    let mut kept = Vec::new();
    for guess in guesses(game, statement, solver)? {
        // The Grundy value may be anything, and heaps may come in any order, whatever the claim asks.
        let is_free = |var: &usize| matches!(game.layout.numbers[*var].role, Role::Nim | Role::Heap { .. });
        let mut holds = !guess.vars().iter().any(is_free) && !solver.implies(&game.valid, &guess)?;
        for position in &statement.positions {
            let asked = statement.domain.and(&game.valid.given(0, position));
            holds = holds && solver.implies(&asked, &guess.given(0, position))?;
        }
        kept.extend(holds.then_some(guess));
    }
    'again: loop {
        let all = Formula::all([game.valid.clone()].into_iter().chain(kept.clone()));
        for own in &game.moves {
            let before = Formula::all([all.clone(), game.open(), own.guard.clone()]);
            for place in 0..kept.len() {
                if !solver.implies(&before, &own.after(&kept[place]))? {
                    kept.remove(place);
                    continue 'again;
                }
            }
        }
        return solver.simplified(&all, &Formula::TRUE);
    }
}

fn guesses(game: &Game, statement: &Statement, solver: &Solver<'_>) -> Work<Vec<Formula>> {
    let (layout, mut guesses) = (&game.layout, Vec::new());
    let with_role = |is: fn(Role) -> bool| (0..layout.len()).filter(move |var| is(layout.numbers[*var].role));
    let prevs = || with_role(|role| matches!(role, Role::Prev(_)));
    let at_first = layout.var(Role::Opening).map(|var| Formula::is(var, 1));
    let at_first = at_first.or_else(|| prevs().next().map(|var| Formula::is(var, layout.none)));
    for (asked, position) in statement.asked.iter().zip(&statement.positions) {
        if let Some(inverse) = Inverse::of(layout, statement, asked)? {
            guesses.extend(inverse.domain.parts(true).iter().cloned());
        }
        for (var, start) in position.iter().enumerate() {
            let (own, role) = (Sum::var(var), layout.numbers[var].role);
            if role == Role::Param {
                let [low, high] = solver.range(start, &statement.domain, MAX_BOUND)?;
                guesses.extend(low.map(|low| Formula::at_most(&low.into(), &own)));
                guesses.extend(high.map(|high| Formula::at_most(&own, &high.into())));
            } else if let Some(start) = start.as_constant() {
                if matches!(role, Role::State | Role::Prev(_)) {
                    guesses.extend(
                        with_role(|role| role == Role::Param).map(|param| Formula::at_most(&own, &Sum::var(param))),
                    );
                }
                guesses.extend(at_first.iter().map(|at_first| at_first.negated().or(&Formula::is(var, start))));
            }
        }
    }
    for var in prevs() {
        let mut highs = vec![Some(layout.none)];
        for own in &game.moves {
            highs.push(solver.range(&own.to[var], &game.valid.and(&own.guard), MAX_BOUND)?[1]);
        }
        let high = highs.into_iter().collect::<Option<Vec<i64>>>().and_then(|highs| highs.into_iter().max());
        guesses.extend(high.map(|high| Formula::at_most(&Sum::var(var), &high.into())));
        guesses.extend(at_first.iter().map(|at_first| at_first.or(&Formula::is(var, layout.none).negated())));
    }
    Ok(guesses)
}
