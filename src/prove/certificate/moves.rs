//! Each kind of move as a guard and the position that it leads to.

use super::{Layout, Obstacle, Role};
use crate::ir::{Source, Transition};
use crate::lang::rules::Domain;
use crate::logic::formulas::{Formula, Sum, Var, Work};
use crate::logic::paths::{PathEvaluator, Term, Tree};
use crate::logic::symbolic::{Lists, Stop, Try};

const MAX_MOVES: usize = 64;

/// A kind of move; or one way to choose those of its arguments that are places, lists or truth values.
#[derive(Clone, Debug)]
pub struct Move {
    /// An index into `Rules::moves`; `None` for a move in the heap of Nim.
    pub rule: Option<usize>,
    pub args: Vec<Argument>,
    pub guard: Formula,
    pub to: Vec<Sum>,
}

#[derive(Clone, Debug)]
pub enum Argument {
    /// Any integer that passes the guard. It has the next variable, and lies within these bounds.
    Free([Sum; 2]),
    Number(Sum),
    Truth(bool),
    List(Vec<Sum>),
    /// The element of a list that has this variable.
    Element(Var),
}

/// One fork of a move.
enum Way {
    /// The first argument that has no pick has this many to choose from.
    Unpicked(usize),
    Illegal,
    Legal(Vec<Argument>, Vec<Sum>),
}

struct Reader<'a, 'e> {
    evaluator: PathEvaluator<'e>,
    layout: &'a Layout,
    moves: Vec<Move>,
    /// Where a move faults.
    faults: Vec<Formula>,
}

/// The moves, and where one of them faults.
pub fn read(evaluator: PathEvaluator<'_>, layout: &Layout) -> Work<(Vec<Move>, Formula)> {
    let mut reader = Reader { evaluator, layout, moves: Vec::new(), faults: Vec::new() };
    (0..reader.evaluator.rules.moves.len()).try_for_each(|rule| reader.rule(rule))?;
    Ok((reader.moves, Formula::any(reader.faults)))
}

impl Reader<'_, '_> {
    /// An argument that the move needs the value of, such as a place in a list, is picked in each way.
    fn rule(&mut self, rule: usize) -> Work<()> {
        let (before, mut picked) = ((self.moves.len(), self.faults.len()), Vec::new());
        loop {
            self.evaluator.theory.tried.clear();
            let (known, mut tried) = (picked.len(), Vec::new());
            self.picks(rule, &picked, &mut Vec::new(), &mut tried)?;
            picked.extend(tried.iter().filter(|binder| !picked[..known].contains(binder)).collect::<Vec<_>>());
            if picked.len() == known {
                return Ok(());
            }
            self.moves.truncate(before.0);
            self.faults.truncate(before.1);
        }
    }

    /// Adds the moves whose picks begin like these. `tried` gets the binders that should be among the `picked`.
    fn picks(&mut self, rule: usize, picked: &[usize], picks: &mut Vec<usize>, tried: &mut Vec<usize>) -> Work<()> {
        let (layout, transition) = (self.layout, &self.evaluator.game.transitions[rule]);
        let tree = self.evaluator.explore(&mut |this| {
            layout.enter(this)?;
            this.in_frame(Vec::new(), transition.slots, |this| way(this, layout, transition, picked, picks))
        })?;
        let count = tree.leaves().iter().map(|way| if let Way::Unpicked(count) = way { *count } else { 0 }).max();
        for pick in 0..count.unwrap_or(0) {
            picks.push(pick);
            self.picks(rule, picked, picks, tried)?;
            picks.pop();
        }
        if count.unwrap_or(0) == 0 {
            self.faults.push(tree.faults());
            self.add(rule, &tree, tried)?;
        }
        match self.moves.len() {
            0..=MAX_MOVES => Ok(()),
            _ => Err(Obstacle::new("there are too many kinds of move for a table of cases")),
        }
    }

    fn add(&mut self, rule: usize, tree: &Tree<Way>, tried: &mut Vec<usize>) -> Work<()> {
        let (solver, context) = (self.evaluator.theory.solver, self.evaluator.theory.context());
        let sums = |way: &Way| match way {
            Way::Legal(args, to) => {
                Some([to.clone(), args.clone().iter_mut().flat_map(|it| it.sums().to_vec()).collect()].concat())
            }
            _ => None,
        };
        let legal: Vec<&Vec<Argument>> = tree
            .leaves()
            .into_iter()
            .filter_map(|way| if let Way::Legal(args, _) = way { Some(args) } else { None })
            .collect();
        let Some(mut args) = legal.first().map(|args| args.to_vec()) else { return Ok(()) };
        if legal.iter().any(|other| !args.iter().zip(*other).all(|(a, b)| a.is_like(b))) {
            return Err(Obstacle::new("the choices of a move differ in kind from one position to another"));
        }
        let joined = tree.joined(solver, &context, &sums)?;
        let (to, rest) = joined.sums.split_at(self.layout.len());
        args.iter_mut().flat_map(Argument::sums).zip(rest).for_each(|(own, sum)| *own = sum.clone());
        let free = args.iter().enumerate().filter(|(_, arg)| matches!(arg, Argument::Free(_)));
        let vars = free.zip(self.layout.len() + 1..).filter(|(_, var)| self.evaluator.theory.tried.contains(var));
        tried.extend(vars.map(|((binder, _), _)| binder));
        let guard = solver.simplified(&joined.condition, &context)?;
        self.moves.push(Move { rule: Some(rule), args, guard, to: to.to_vec() });
        Ok(())
    }
}

fn way(
    this: &mut PathEvaluator<'_>,
    layout: &Layout,
    transition: &Transition,
    picked: &[usize],
    picks: &[usize],
) -> Try<Way> {
    if transition.player.is_some_and(|player| player != this.scene.turn) {
        return Ok(Way::Illegal);
    }
    let (mut args, mut picks, mut vars) = (Vec::new(), picks.iter(), layout.len() + 1..);
    for (index, binder) in transition.binders.iter().enumerate() {
        let list = this.choices(binder)?;
        let is_picked = picked.contains(&index) && this.theory.is_constant(&list)?;
        let (choice, arg) = match (&binder.source, &list) {
            (Source::Places(variable), _) => {
                let elements = layout.vars_of(*variable);
                if this.scene.state[*variable].built_items().iter().any(Term::is_list) {
                    return Err(Stop::unsupported("a move takes a whole row from a list of lists"));
                }
                let Some(pick) = picks.next() else { return Ok(Way::Unpicked(elements.len())) };
                let place = match layout.numbers[elements[*pick]].role {
                    Role::Heap { .. } => heap_place(this, *variable, elements[*pick], &args)?,
                    _ => Some(*pick),
                };
                let Some(place) = place else { return Ok(Way::Illegal) };
                (Term::int(place as i64), Argument::Element(elements[*pick]))
            }
            _ if !is_picked && let Some((bounds, among)) = choices(&list, vars.start)? => {
                if !among.into_iter().try_fold(true, |is_so, test| Try::Ok(is_so && this.theory.decide(test)?))? {
                    return Ok(Way::Illegal);
                }
                (Term::Int(Sum::var(vars.next().unwrap_or_default())), Argument::Free(bounds))
            }
            _ => {
                let items = this.theory.items(&list)?;
                let is_plain = matches!(list, Term::List(_)) && items.len() == 1;
                let Some(pick) = (if is_plain { Some(&0) } else { picks.next() }) else {
                    return Ok(Way::Unpicked(items.len()));
                };
                let Some(item) = items.get(*pick) else { return Ok(Way::Illegal) };
                let arg = match item {
                    Term::Int(number) => Argument::Number(number.modest()?.clone()),
                    Term::Bool(truth) => Argument::Truth(*truth),
                    _ => Argument::List(this.theory.items(item)?.iter().flat_map(Term::numbers).collect()),
                };
                (item.clone(), arg)
            }
        };
        if !this.choose(binder, choice)? {
            return Ok(Way::Illegal);
        }
        args.push(arg);
    }
    if picks.next().is_some() {
        return Err(Stop::unsupported("the choices of a move differ in kind from one position to another"));
    }
    // Heaps are not put in order again, so that each stays where a reader has it.
    let before = this.scene.state.clone();
    for domain in this.environment.domains.iter_mut().filter(|domain| **domain == Domain::Heaps) {
        *domain = Domain::List(Box::new(Domain::Nat));
    }
    let Some(to) = this.make_move(transition)? else { return Ok(Way::Illegal) };
    if this.theory.decide(layout.confuses(&to))? {
        return Err(Stop::fault("a `prev` is too small"));
    }
    Ok(Way::Legal(args, layout.moved(&this.environment.params, &before, &to)?))
}

/// The place of a heap in its list, unless it is gone. It is first put before the equal ones that no argument holds,
/// since only the first of those can be chosen.
fn heap_place(this: &mut PathEvaluator<'_>, variable: usize, heap: Var, args: &[Argument]) -> Try<Option<usize>> {
    let mut heaps = this.scene.state[variable].numbers();
    let is_held =
        |other: &Sum| args.iter().any(|arg| matches!(arg, Argument::Element(var) if other.as_var() == Some(*var)));
    let Some(mut place) = heaps.iter().position(|other| other.as_var() == Some(heap) && !is_held(other)) else {
        return Ok(None);
    };
    while place > 0
        && !is_held(&heaps[place - 1])
        && this.theory.decide(Formula::equal(&heaps[place - 1], &heaps[place]))?
    {
        heaps.swap(place - 1, place);
        place -= 1;
    }
    this.scene.state[variable] = Term::list(heaps.into_iter().map(Term::Int).collect());
    Ok(Some(place))
}

/// The bounds of a range or of several numbers, and the tests for a variable to be among them.
fn choices(list: &Term, var: Var) -> Try<Option<([Sum; 2], Vec<Formula>)>> {
    let own = Sum::var(var);
    if let Term::Range(ends) = list {
        let (low, high) = (ends.0.modest()?, ends.1.modest()?);
        return Ok(Some((
            [low.clone(), high.clone()],
            vec![Formula::at_most(low, &own), Formula::at_most(&own, high)],
        )));
    }
    let (items, numbers) = (list.built_items(), list.numbers());
    if items.len() < 2 || !items.iter().all(|item| matches!(item, Term::Int(_))) {
        return Ok(None);
    }
    let is = |number: &Sum| Ok(Formula::equal(&own, number.modest()?));
    let among = Formula::any(numbers.iter().map(is).collect::<Try<Vec<_>>>()?);
    let bound =
        |is_greater| numbers.iter().fold(numbers[0].clone(), |best, next| Sum::extreme(is_greater, &best, next));
    Ok(Some(([bound(false), bound(true)], vec![among])))
}

impl Argument {
    fn sums(&mut self) -> &mut [Sum] {
        match self {
            Argument::Free(bounds) => bounds,
            Argument::Number(number) => std::slice::from_mut(number),
            Argument::List(numbers) => numbers,
            Argument::Truth(_) | Argument::Element(_) => &mut [],
        }
    }

    fn is_like(&self, other: &Argument) -> bool {
        match (self, other) {
            (Argument::List(a), Argument::List(b)) => a.len() == b.len(),
            (Argument::Truth(a), Argument::Truth(b)) => a == b,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl Move {
    /// The bounds of each free argument.
    pub fn free(&self) -> Vec<&[Sum; 2]> {
        self.args.iter().filter_map(|arg| if let Argument::Free(bounds) = arg { Some(bounds) } else { None }).collect()
    }

    /// A formula about the position that the move leads to, as one about the position before and the arguments.
    pub fn after(&self, formula: &Formula) -> Formula {
        formula.given(0, &self.to)
    }
}
