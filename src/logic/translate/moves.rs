//! Moves and ends.

use super::{LinearExpr, Runner, Spot, Stop, Term, Test, Try, blocked, fault};
use crate::interp::Outcome;
use crate::lang::rules::{BinaryOp, Choice, Domain, Expr, GameResult, Statement, StatementKind, Variable};

/// An argument with at most so many values is taken one by one.
const FEW_VALUES: i64 = 10;
/// The solver, which lists moves one by one, could not be asked about a move with more.
const MAX_VALUES: i64 = 1 << 20;

/// A legal move.
pub struct Made {
    /// An index into `Rules::moves`.
    pub rule: usize,
    /// Each argument, with a constant or a variable that grows with its place in its list.
    pub args: Vec<(Term, LinearExpr)>,
    /// Unreduced.
    pub to: Spot,
}

impl Runner<'_> {
    /// The outcome that a `when` rule gives, which is not a draw.
    pub fn ending(&mut self) -> Try<Option<Outcome>> {
        for end in &self.rules.ends {
            let outcome = self.in_frame(Vec::new(), end.slots, |runner| {
                if !runner.truth(&end.condition)? {
                    return Ok(None);
                }
                Ok(Some(match &end.result {
                    GameResult::Wins(player) => Outcome::Win.for_mover(runner.is_mover(player)?),
                    GameResult::Loses(player) => Outcome::Lose.for_mover(runner.is_mover(player)?),
                    GameResult::Solved => Outcome::Win,
                    GameResult::Draw if runner.rules.is_puzzle() => Outcome::Lose,
                    GameResult::Draw | GameResult::MostPoints => return blocked("the game can end in a draw"),
                }))
            });
            if let Some(outcome) = outcome.map_err(|stop: Stop| stop.or_at(end.span))? {
                return Ok(Some(outcome));
            }
        }
        Ok(None)
    }

    fn is_mover(&mut self, player: &Expr) -> Try<bool> {
        let player = self.eval(player)?;
        Ok(self.player(&player)? == self.scene.spot.turn)
    }

    /// Stands for every legal move. It spoils the scene.
    pub fn any_move(&mut self) -> Try<Made> {
        let index = self.any_below(self.rules.moves.len())?;
        let rule = &self.rules.moves[index];
        if rule.player.is_some_and(|player| player != self.scene.spot.turn) {
            return Err(Stop::Empty);
        }
        self.in_frame(Vec::new(), rule.slots, |runner| runner.play(index)).map_err(|stop| stop.or_at(rule.span))
    }

    fn play(&mut self, index: usize) -> Try<Made> {
        let (rule, mut args) = (&self.rules.moves[index], Vec::new());
        self.scene.held = vec![None; rule.args.len()];
        let mut prev = vec![None; self.rules.arguments.len()];
        for (index, argument) in rule.args.iter().enumerate() {
            let (term, rank) = match &argument.choice {
                Choice::From(variable) => self.hold(index, *variable)?,
                Choice::In(list) => {
                    let list = self.eval(list)?;
                    if let Term::Range(low, high) = &list
                        && high.minus(low)?.constant > MAX_VALUES
                    {
                        return blocked("a move has too many values to try");
                    }
                    self.any_item(&list, FEW_VALUES)?
                }
            };
            prev[argument.name] = Some(term.clone());
            self.scene.locals[index] = term.clone();
            args.push((term, rank));
        }
        let mut repeats = self.rules.is_puzzle();
        self.execute(&rule.body, &mut repeats)?;
        let mut state = Vec::new();
        for (term, domain) in self.scene.spot.state.clone().iter().zip(self.scene.domains.clone()) {
            state.push(self.admit(term, &domain)?);
        }
        let to = Spot { state, turn: self.scene.spot.turn ^ u8::from(!repeats), repeats, opening: false, prev };
        Ok(Made { rule: index, args, to })
    }

    /// Picks an element for a `from` argument, and gives it with its place.
    fn hold(&mut self, argument: usize, variable: usize) -> Try<(Term, LinearExpr)> {
        let items = self.scene.spot.state[variable].parts().to_vec();
        let free: Vec<usize> =
            (0..items.len()).filter(|place| !self.scene.held.contains(&Some((variable, *place)))).collect();
        let pick = self.any_below(free.len())?;
        let item = &items[free[pick]];
        // Of equal heaps, the first is taken.
        if pick > 0 && self.scene.domains[variable] == Domain::Heaps {
            self.assume_at_most(&items[free[pick - 1]].form()?.offset(1)?, item.form()?)?;
        }
        self.scene.held[argument] = Some((variable, free[pick]));
        Ok((item.clone(), (free[pick] as i64).into()))
    }

    pub(super) fn held(&self, argument: usize) -> Try<(usize, usize)> {
        self.scene.held[argument].map_or_else(|| fault("an element is used after its split"), Ok)
    }

    fn execute(&mut self, statements: &[Statement], again: &mut bool) -> Try<()> {
        statements.iter().try_for_each(|statement| {
            crate::base::deep(|| self.statement(statement, again)).map_err(|stop| stop.or_at(statement.span))
        })
    }

    fn statement(&mut self, statement: &Statement, again: &mut bool) -> Try<()> {
        match &statement.kind {
            StatementKind::Require(condition) => match self.verdict(condition)? {
                Some(false) => Err(Stop::Empty),
                _ => Ok(()),
            },
            StatementKind::Assign { variable, places, op, value } => {
                let (places, value) = (self.eval_all(places)?, self.eval(value)?);
                self.assign(*variable, places, &Change { op: *op, value, statement })
            }
            StatementKind::Let(pattern, value) => {
                let term = self.eval(value)?;
                self.bind(pattern, term)
            }
            StatementKind::If(condition, yes, no) => {
                let arm = if self.truth(condition)? { yes } else { no };
                self.execute(arm, again)
            }
            StatementKind::For(pattern, list, body) => {
                let list = self.eval(list)?;
                self.items(&list)?.into_iter().try_for_each(|item| {
                    self.bind(pattern, item)?;
                    self.execute(body, again)
                })
            }
            StatementKind::Split(argument, parts) => self.split(*argument, parts),
            StatementKind::Again => {
                *again = true;
                Ok(())
            }
            StatementKind::Score(_) => blocked("the game is for points"),
        }
    }

    fn assign(&mut self, variable: Variable, mut places: Vec<Term>, change: &Change<'_>) -> Try<()> {
        let index = match variable {
            Variable::Local(slot) => {
                self.scene.locals[slot] = self.changed(&self.scene.locals[slot].clone(), &places, change, false)?;
                return Ok(());
            }
            Variable::State(index) => index,
            Variable::Held(argument) => {
                let (index, place) = self.held(argument)?;
                places.insert(0, (place as i64).into());
                index
            }
        };
        let natural = *self.scene.domains[index].leaves() == Domain::Nat;
        self.scene.spot.state[index] = self.changed(&self.scene.spot.state[index].clone(), &places, change, natural)?;
        Ok(())
    }

    /// `old` with the change made at `places`. Where it is `natural`, a negative number is illegal.
    fn changed(&mut self, old: &Term, places: &[Term], change: &Change<'_>, natural: bool) -> Try<Term> {
        if let Some((place, deeper)) = places.split_first() {
            let mut items = self.items(old)?;
            let place = self.place(place.form()?, items.len())?;
            items[place] = self.changed(&items[place], deeper, change, natural)?;
            return Ok(Term::List(items));
        }
        let new = match change.op {
            Some(op) => self.binary(op, old, &change.value, change.statement.span)?,
            None => change.value.clone(),
        };
        let new = self.settled(&new)?;
        new.leaves().into_iter().filter(|_| natural).try_for_each(|form| self.assume(form, Test::NotNegative))?;
        Ok(new)
    }

    fn split(&mut self, argument: usize, parts: &[Expr]) -> Try<()> {
        let (parts, (variable, place)) = (self.eval_all(parts)?, self.held(argument)?);
        parts.iter().try_for_each(|part| self.assume(part.form()?, Test::NotNegative))?;
        self.scene.held[argument] = None;
        for later in self.scene.held.iter_mut().flatten().filter(|held| held.0 == variable && held.1 > place) {
            later.1 = later.1 + parts.len() - 1;
        }
        let items = self.scene.spot.state[variable].parts();
        self.scene.spot.state[variable] = Term::List([&items[..place], &parts, &items[place + 1..]].concat());
        Ok(())
    }
}

/// The right side of an assignment.
struct Change<'a> {
    op: Option<BinaryOp>,
    value: Term,
    statement: &'a Statement,
}
