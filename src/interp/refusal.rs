//! Tries one given move without listing the others, and finds the rule that forbids it.

use super::moves::Listing;
use super::{Chosen, Interpreter, Oracle, Position, Step, Value};
use crate::base::diagnostic::Span;
use crate::base::halt::{Halt, Run};
use crate::lang::rules::{Choice, Domain, Expr, ExprKind, LogicOp, Statement, StatementKind, Variable};

/// The most values that are shown with a `require`.
const MAX_VALUES: usize = 6;

/// An argument as a player gives it.
#[derive(Clone, Debug, PartialEq)]
pub enum Pick {
    Value(Value),
    /// A state variable, and a place in it.
    Place(usize, u64),
}

/// Why a move cannot be made. An argument is given by its place in the move.
#[derive(Clone, Debug, PartialEq)]
pub enum IllegalMove {
    /// Only this player has the move.
    Player(u8),
    /// The argument is not in its list, which is written there and has that value.
    NotAmong(usize, Span, Value),
    /// The argument is no element of this state variable, or an earlier argument holds that element.
    NotFrom(usize, usize),
    /// A false condition, and the values of its parts.
    Require(Span, Vec<(Span, Value)>),
    /// This statement would put a negative number in this state variable.
    Negative(Span, usize),
    Overflow,
}

impl<O: Oracle> Interpreter<'_, O> {
    /// `picks` has one item for each argument of the move `rule`. The end rules are not applied.
    pub fn try_move(
        &mut self,
        position: &Position,
        rule: usize,
        picks: &[Pick],
    ) -> Run<Result<(Chosen, Step), IllegalMove>> {
        let declared = &self.rules.moves[rule];
        if let Some(player) = declared.player.filter(|player| *player != position.turn) {
            return Ok(Err(IllegalMove::Player(player)));
        }
        self.position.clone_from(position);
        self.held = vec![(usize::MAX, 0); picks.len()];
        let mut made = None;
        let mut listing = Listing {
            chosen: Chosen { rule, args: Vec::new() },
            before: position.state.clone(),
            changed: false,
            again: false,
            score: 0,
            restricted: false,
            visit: &mut |chosen, step| {
                made = step.to.is_some().then(|| (chosen.clone(), step));
                Ok(false)
            },
        };
        let refusal = self.in_frame(declared.slots, |interp| {
            for pick in picks {
                if let Some(refusal) = interp.pick(pick, &mut listing.chosen)? {
                    return Ok(Some(refusal));
                }
            }
            let held = interp.held.clone();
            let refusal = interp.obstacle(&declared.body, &mut listing)?;
            if refusal.is_none() {
                (interp.position, interp.held) = (position.clone(), held);
                interp.attempt(&mut listing)?;
            }
            Ok(refusal)
        });
        match refusal {
            Ok(Some(refusal)) => Ok(Err(refusal)),
            Ok(None) | Err(Halt::Overflow(_)) => Ok(made.ok_or(IllegalMove::Overflow)),
            Err(halt) => Err(halt.in_position(|| position.describe(self.rules, self.facts))),
        }
    }

    /// Adds the next argument to `chosen`, if the move offers it.
    fn pick(&mut self, pick: &Pick, chosen: &mut Chosen) -> Run<Option<IllegalMove>> {
        let index = chosen.args.len();
        let (value, place) = match &self.rules.moves[chosen.rule].args[index].choice {
            Choice::In(list) => {
                let values = self.eval(list)?;
                let place = if let Pick::Value(value) = pick { values.place_of(value) } else { None };
                let found = place.and_then(|place| Some((values.get(place)?, place as usize)));
                match found.filter(|(value, _)| *pick == Pick::Value(value.clone())) {
                    Some(found) => found,
                    None => return Ok(Some(IllegalMove::NotAmong(index, list.span, values))),
                }
            }
            Choice::From(variable) => {
                let is_meant = |place: usize, item: &Value| match pick {
                    Pick::Value(value) => self.domains[*variable] == Domain::Heaps && value == item,
                    Pick::Place(named, at) => named == variable && *at == place as u64,
                };
                let mut items = self.position.state[*variable].iter().enumerate();
                let found =
                    items.find(|(place, item)| is_meant(*place, item) && !self.held.contains(&(*variable, *place)));
                let Some((place, item)) = found else { return Ok(Some(IllegalMove::NotFrom(index, *variable))) };
                self.held[index] = (*variable, place);
                (item, place)
            }
        };
        *self.local(index) = value.clone();
        chosen.args.push((value, place));
        Ok(None)
    }

    /// Runs statements up to the first that makes the move illegal.
    fn obstacle(&mut self, statements: &[Statement], listing: &mut Listing<'_>) -> Run<Option<IllegalMove>> {
        for statement in statements {
            let refusal = match &statement.kind {
                StatementKind::If(condition, yes, no) => {
                    let arm = if self.truth(condition)? { yes } else { no };
                    crate::base::deep(|| self.obstacle(arm, listing))?
                }
                StatementKind::For(pattern, list, body) => {
                    let (items, mut refusal) = (self.eval(list)?, None);
                    for item in items.iter() {
                        self.budget.poll()?;
                        self.bind(pattern, item)?;
                        refusal = crate::base::deep(|| self.obstacle(body, listing))?;
                        if refusal.is_some() {
                            break;
                        }
                    }
                    refusal
                }
                _ if self.execute(std::slice::from_ref(statement), listing)? => None,
                StatementKind::Require(condition) => {
                    let mut values = Vec::new();
                    self.parts(condition, &mut values);
                    Some(IllegalMove::Require(condition.span, values))
                }
                StatementKind::Assign { variable: Variable::State(variable), .. } => {
                    Some(IllegalMove::Negative(statement.span, *variable))
                }
                StatementKind::Assign { variable: Variable::Held(argument), .. }
                | StatementKind::Split(argument, _) => {
                    Some(IllegalMove::Negative(statement.span, self.held[*argument].0))
                }
                _ => Some(IllegalMove::Require(statement.span, Vec::new())),
            };
            if refusal.is_some() {
                return Ok(refusal);
            }
        }
        Ok(None)
    }

    /// The values that make a condition false. One that cannot be worked out is left out.
    fn parts(&mut self, expr: &Expr, values: &mut Vec<(Span, Value)>) {
        let operands: Vec<&Expr> = match &expr.kind {
            ExprKind::Logic(LogicOp::And, left, right) => {
                let failing = if self.verdict(left) == Ok(Some(false)) { left } else { right };
                return crate::base::deep(|| self.parts(failing, values));
            }
            ExprKind::Logic(LogicOp::Or | LogicOp::Implies, left, right) => {
                return [left, right].into_iter().for_each(|side| crate::base::deep(|| self.parts(side, values)));
            }
            ExprKind::Compare(first, links) => {
                std::iter::once(&**first).chain(links.iter().map(|(_, next)| next)).collect()
            }
            ExprKind::Not(inner) => vec![inner],
            _ => vec![expr],
        };
        for operand in operands {
            if values.len() < MAX_VALUES && !matches!(operand.kind, ExprKind::Int(_) | ExprKind::Bool(_)) {
                values.extend(self.eval(operand).ok().map(|value| (operand.span, value)));
            }
        }
    }
}
