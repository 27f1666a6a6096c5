//! Lists the moves of a scene, in the interpreter's order.

use super::stop::Split;
use super::{Form, Runner, Scene, Stop, Term, Try};
use crate::lang::facts::Keep;
use crate::lang::rules::{Choice, Domain, GameResult, Statement, StatementKind, Variable};

/// A move that is legal in the whole case.
pub struct Moved {
    /// An index into `Rules::moves`.
    pub rule: usize,
    pub args: Vec<Term>,
    /// Unreduced.
    pub to: Scene,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    All,
    /// All that the strategy allows.
    Allowed,
    First,
    /// The one whose arguments the case picks.
    Picked,
}

struct Listing {
    wanted: Wanted,
    rule: usize,
    args: Vec<Term>,
    again: bool,
    moves: Vec<Moved>,
}

impl Listing {
    fn new(wanted: Wanted, rule: usize) -> Listing {
        Listing { wanted, rule, args: Vec::new(), again: false, moves: Vec::new() }
    }

    fn is_done(&self) -> bool {
        self.wanted == Wanted::First && !self.moves.is_empty()
    }
}

impl Runner<'_> {
    /// The legal moves; none where the game is over, and then its result is the same in the whole case.
    pub fn expand(&mut self) -> Try<Vec<Moved>> {
        for end in &self.rules.ends {
            let over = self.in_frame(Vec::new(), end.slots, |runner| -> Try<bool> {
                let over = runner.truth(&end.condition)?;
                if let (true, GameResult::Wins(player) | GameResult::Loses(player)) = (over, &end.result) {
                    let named = runner.case.fixed(runner.eval(player)?.form(), "the player that a result names")?;
                    if !(0..runner.rules.players.len() as i64).contains(&named) {
                        return Err(Stop::fault().or_at(player.span));
                    }
                }
                Ok(over)
            });
            if over? {
                return Ok(Vec::new());
            }
        }
        let restricted =
            self.facts.strategy.is_some_and(|index| self.rules.strategies[index].player == self.scene.turn);
        self.moves(if restricted { Wanted::Allowed } else { Wanted::All }, 0..self.rules.moves.len())
    }

    /// The move of this kind whose arguments the case picks, if it is legal. A `from` argument must
    /// have one element to choose from.
    pub fn pick_move(&mut self, rule: usize) -> Try<Option<Moved>> {
        Ok(self.moves(Wanted::Picked, rule..rule + 1)?.pop())
    }

    pub(super) fn is_stuck(&mut self) -> Try<bool> {
        Ok(self.moves(Wanted::First, 0..self.rules.moves.len())?.is_empty())
    }

    fn moves(&mut self, wanted: Wanted, kinds: std::ops::Range<usize>) -> Try<Vec<Moved>> {
        let mut listing = Listing::new(wanted, 0);
        for index in kinds {
            let rule = &self.rules.moves[index];
            if rule.player.is_none_or(|player| player == self.scene.turn) && !listing.is_done() {
                listing.rule = index;
                self.held = vec![(usize::MAX, 0); rule.args.len()];
                self.in_frame(Vec::new(), rule.slots, |runner| runner.choose(&mut listing))?;
            }
        }
        Ok(listing.moves)
    }

    /// Goes through the values of the next argument, or makes the move once all are chosen.
    fn choose(&mut self, listing: &mut Listing) -> Try<()> {
        let index = listing.args.len();
        let Some(argument) = self.rules.moves[listing.rule].args.get(index) else { return self.attempt(listing) };
        let (items, variable, may_repeat) = match &argument.choice {
            Choice::From(variable) => (
                self.case.items(&self.scene.state[*variable])?,
                Some(*variable),
                self.domains[*variable] == Domain::Heaps,
            ),
            Choice::In(expr) => {
                let list = self.eval(expr)?;
                if listing.wanted == Wanted::Picked {
                    return self.choose_this(self.case.pick_from(&list)?, listing);
                }
                let list = self.without_illegal_tail(list, listing)?;
                let items = self.case.items(&list).map_err(|stop| stop.or_at(expr.span))?;
                let ascends = |a: &Term, b: &Term| a.form().slopes == b.form().slopes && a.form().base < b.form().base;
                let may_repeat = !items.is_sorted_by(ascends);
                (items, None, may_repeat)
            }
        };
        let mut seen = Term::list(Vec::new());
        for (place, item) in items.iter().enumerate() {
            if listing.is_done() {
                break;
            }
            if let Some(variable) = variable {
                if self.held[..index].contains(&(variable, place)) {
                    continue;
                }
                self.held[index] = (variable, place);
            }
            if may_repeat {
                if self.case.place_of(&seen, item)?.is_some() {
                    continue;
                }
                self.case.items_mut(&mut seen)?.push(item.clone());
            }
            self.choose_this(item.clone(), listing)?;
        }
        Ok(())
    }

    fn choose_this(&mut self, item: Term, listing: &mut Listing) -> Try<()> {
        *self.local(listing.args.len()) = item.clone();
        listing.args.push(item);
        let done = crate::base::deep(|| self.choose(listing));
        listing.args.pop();
        done
    }

    /// Cuts a long range short where the move is illegal for every later value, as in
    /// `take(k in 1..pile) { require k <= 3 … }`. Any other list is returned as it is.
    fn without_illegal_tail(&mut self, list: Term, listing: &Listing) -> Try<Term> {
        let Term::Range(ends) = &list else { return Ok(list) };
        let (case, (low, high)) = (self.case, **ends);
        if case.greatest(high.minus(low)?).is_some_and(|width| width < 1024) {
            return Ok(list);
        }
        let (symbol, mut tail) = (case.free_symbol()?, low);
        for _ in 0..8 {
            let mut probe = Listing { args: listing.args.clone(), ..Listing::new(Wanted::First, listing.rule) };
            case.set_last(symbol, None);
            let tried = self.choose_this(Term::Int(tail.plus(Form::symbol(symbol))?), &mut probe);
            case.set_last(symbol, Some(0));
            match tried {
                Ok(()) if probe.moves.is_empty() => {
                    return Ok(Term::range(low, if case.at_most(tail, high)? { tail.minus(1)? } else { high }));
                }
                Err(Stop::Split(Split::At(split, threshold))) if split == symbol => tail = tail.plus(threshold)?,
                Err(Stop::Split(split @ (Split::At(other, _) | Split::Remainders(other, _))))
                    if other != symbol && case.last(other) != Some(0) =>
                {
                    return Err(Stop::Split(split));
                }
                _ => break,
            }
        }
        Ok(list)
    }

    fn attempt(&mut self, listing: &mut Listing) -> Try<()> {
        self.case.meter.spend(4 + self.scene.state.len() as u64)?;
        let (rule, before, held) = (&self.rules.moves[listing.rule], self.scene.state.clone(), self.held.clone());
        listing.again = false;
        let legal = self.execute(&rule.body, listing);
        let mut state = std::mem::replace(&mut self.scene.state, before);
        self.held = held;
        if !legal? {
            return Ok(());
        }
        for (term, domain) in state.iter_mut().zip(&self.domains) {
            self.case.admit(term, domain).map_err(|stop| stop.or_at(rule.span))?;
        }
        let mut prev = vec![None; self.facts.keeps_prev.len()];
        for (argument, term) in rule.args.iter().zip(&listing.args) {
            match self.facts.keeps_prev.get(argument.name) {
                Some(Keep::Value) => self.case.tidy(prev[argument.name].insert(term.clone()), &Domain::Int)?,
                Some(Keep::Presence) => prev[argument.name] = Some(Term::int(0)),
                _ => {}
            }
        }
        let repeats = listing.again || self.rules.is_puzzle();
        let to = Scene { state, turn: self.scene.turn ^ u8::from(!repeats), repeats, opening: false, prev };
        if listing.wanted != Wanted::Allowed || self.allows(listing, &to)? {
            self.case.meter.spend(16)?;
            listing.moves.push(Moved { rule: listing.rule, args: listing.args.clone(), to });
            if listing.moves.len().is_power_of_two() {
                self.case.room_for(listing.moves.len())?;
            }
        }
        Ok(())
    }

    fn allows(&mut self, listing: &Listing, to: &Scene) -> Try<bool> {
        let strategy = self.facts.strategy.map(|index| &self.rules.strategies[index]);
        let Some(condition) = strategy.and_then(|strategy| strategy.allows[listing.rule].as_ref()) else {
            return Ok(false);
        };
        self.after = Some(to.clone());
        Ok(self.evaluate(condition, listing.args.clone())?.truth())
    }

    /// Returns whether the move is still legal.
    fn execute(&mut self, statements: &[Statement], listing: &mut Listing) -> Try<bool> {
        for statement in statements {
            let legal = crate::base::deep(|| self.statement(statement, listing));
            if !legal.map_err(|stop| stop.or_at(statement.span))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn statement(&mut self, statement: &Statement, listing: &mut Listing) -> Try<bool> {
        let case = self.case;
        match &statement.kind {
            StatementKind::Require(condition) => return Ok(self.verdict(condition)? != Some(false)),
            StatementKind::Assign { variable, places, op, value } => {
                let (places, term) = (self.eval_all(places)?, self.eval(value)?);
                let (mut target, state) = match *variable {
                    Variable::Local(slot) => (self.local(slot), None),
                    Variable::State(index) => (&mut self.scene.state[index], Some(index)),
                    Variable::Held(argument) => {
                        let (index, place) = self.held[argument];
                        (&mut case.items_mut(&mut self.scene.state[index])?[place], Some(index))
                    }
                };
                for place in places {
                    target = case.item_mut(target, place.form())?;
                }
                let term = op.map_or(Ok(term.clone()), |op| case.binary(op, target, &term, statement.span))?;
                *target = term.clone();
                return state.map_or(Ok(true), |index| Ok(!case.goes_negative(&term, &self.domains[index])?));
            }
            StatementKind::Let(pattern, value) => self.eval(value).and_then(|term| self.bind(pattern, term))?,
            StatementKind::If(condition, yes, _) if self.truth(condition)? => return self.execute(yes, listing),
            StatementKind::If(_, _, no) => return self.execute(no, listing),
            StatementKind::For(pattern, list, body) => {
                for item in case.items(&self.eval(list)?)?.iter() {
                    self.bind(pattern, item.clone())?;
                    if !self.execute(body, listing)? {
                        return Ok(false);
                    }
                }
            }
            StatementKind::Split(argument, parts) => {
                let (parts, (variable, place)) = (self.eval_all(parts)?, self.held[*argument]);
                for part in &parts {
                    if !case.at_most(0, part.form())? || case.goes_negative(part, &self.domains[variable])? {
                        return Ok(false);
                    }
                }
                for (_, later) in self.held.iter_mut().filter(|(other, later)| *other == variable && *later > place) {
                    *later = *later + parts.len() - 1;
                }
                case.items_mut(&mut self.scene.state[variable])?.splice(place..=place, parts);
            }
            StatementKind::Again => listing.again = true,
            StatementKind::Score(points) => drop(self.eval(points)?),
        }
        Ok(true)
    }
}
