//! Translates just the positions that play can reach from some starts, or a few more.

use std::collections::VecDeque;

use super::game::{AutomaticGame, PositionClass, Shapes};
use super::termination;
use crate::interp::Interpreter;
use crate::logic::sets::{Automaton, LinearExpr, Logic, Set, Test, Var, Work};
use crate::logic::translate::{Digits, Shape, Term, as_product};

/// After a class has grown so often, it is rounded up to its hull.
const EXACT_ROUNDS: usize = 4;
/// The upper bounds on one number that a hull can keep.
const BOUNDS: [i64; 9] = [0, 1, 2, 3, 4, 8, 16, 64, 1024];

impl AutomaticGame {
    pub fn reached(interp: &Interpreter<'_>, logic: &Logic, starts: &[(&Shape, &Set)]) -> Work<AutomaticGame> {
        let mut shapes = Shapes::new(starts.iter().map(|(shape, _)| *shape));
        let (mut classes, mut wanted, mut rounds) = (Vec::new(), Vec::<Set>::new(), Vec::new());
        let mut arrivals = starts
            .iter()
            .map(|(shape, set)| Ok((shapes.place_of(shape)?, Set::clone(set))))
            .collect::<Work<Vec<_>>>()?;
        let mut waiting = VecDeque::new();
        loop {
            classes.extend(shapes.all[wanted.len()..].iter().cloned().map(PositionClass::empty));
            wanted.resize(classes.len(), Automaton::nothing());
            rounds.resize(classes.len(), 0);
            for (to, set) in arrivals {
                if !logic.is_subset(&set, &wanted[to])? {
                    wanted[to] = logic.or(&wanted[to], &set)?;
                    waiting.extend((!waiting.contains(&to)).then_some(to));
                }
            }
            let Some(index) = waiting.pop_front() else { break };
            let class: &mut PositionClass = &mut classes[index];
            rounds[index] += 1;
            if rounds[index] > EXACT_ROUNDS {
                wanted[index] = hull(logic, class, &wanted[index])?;
            }
            let edges = class.add(interp, logic, logic.without(&wanted[index], &class.all)?, &mut shapes)?;
            arrivals = edges
                .iter()
                .map(|edge| Ok((edge.to, logic.image(&edge.moves, &edge.after())?)))
                .collect::<Work<_>>()?;
        }
        termination::play_ends(logic, &classes, 0).map(|()| AutomaticGame { classes })
    }
}

/// The numbers that have the set's params, and pass each of finitely many simple tests that its members all pass.
fn hull(logic: &Logic, class: &PositionClass, set: &Set) -> Work<Set> {
    let shape = &class.shape;
    let numbers: Vec<LinearExpr> = (0..shape.size as Var).map(LinearExpr::var).collect();
    let mut forms = vec![numbers.iter().try_fold(LinearExpr::default(), |sum, number| sum.plus(number))?];
    let mut tests = Vec::new();
    for (place, number) in numbers.iter().enumerate() {
        let values = logic.image(&class.all, std::slice::from_ref(number))?;
        for bound in 1..=4 {
            tests.push((number.offset(-bound)?, Test::NotNegative));
        }
        // An upper bound that has once been passed is given up, or a rising counter would pass each in turn.
        for bound in BOUNDS {
            if logic.such_that(&values, &LinearExpr::var(0).offset(-bound - 1)?, Test::NotNegative)?.is_empty() {
                tests.push((LinearExpr::from(bound).minus(number)?, Test::NotNegative));
                break;
            }
        }
        forms.push(number.clone());
        for other in &numbers[..place] {
            let gap = number.minus(other)?;
            tests.extend(
                [gap.times(-1)?, gap.mirrored()?, gap.offset(-1)?, gap.clone()].map(|form| (form, Test::NotNegative)),
            );
            forms.push(gap);
        }
    }
    for (divisor, remainder) in [(2, 0), (2, 1), (3, 0), (3, 1), (3, 2)] {
        for form in &forms {
            tests.push((form.offset(-remainder)?, Test::MultipleOf(divisor)));
        }
    }
    let integers: Vec<LinearExpr> = shape.goals().map(|(_, goal)| goal).chain(shape.counters.iter().cloned()).collect();
    for (a, b) in
        integers.iter().flat_map(|a| integers.iter().map(move |b| (a, b))).filter(|_| !shape.moduli.is_empty())
    {
        tests.push((a.minus(b)?, Test::NotNegative));
    }
    let params = shape.params.iter().flat_map(Term::numbers).chain(shape.moduli.iter().cloned());
    let steady: Vec<Var> =
        params.flat_map(|form| form.terms).map(|(var, _)| as_product(var).map_or(var, |pair| pair.1)).collect();
    let (mut hull, mut theory) = (logic.exists(set, |var| !steady.contains(&var))?, Digits::on(logic, set.clone()));
    theory.pairing.moduli.clone_from(&shape.moduli);
    for (form, test) in tests {
        if let Ok(passing) = theory.set_of(&form, test)
            && logic.is_subset(set, &passing)?
        {
            hull = logic.and(&hull, &passing)?;
        }
    }
    Ok(hull)
}
