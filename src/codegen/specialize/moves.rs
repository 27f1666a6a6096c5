//! Specializes the end rules and the choice of a move.

use super::partial::PartialValue;
use super::{Flow, Specializer, Stop};
use crate::codegen::{Bounds, LIMIT, Label, Register, Stmt, Successor, Term, any_statement, cells};
use crate::interp::{Outcome, Value};
use crate::lang::rules::{Choice, Clause, Domain, End, Expr, ExprKind, GameResult, Move, Type};

/// Where only the existence of a move matters: the register to clear, and the block to leave.
pub(super) type Probe = Option<(Register, Label)>;

/// A move whose first arguments have been chosen.
#[derive(Clone)]
pub(super) struct Choosing<'r> {
    pub rule: &'r Move,
    pub chosen: Vec<PartialValue>,
    pub probe: Probe,
}

impl<'r> Specializer<'_, 'r> {
    pub(super) fn ends(&mut self) -> Flow<()> {
        let rules = self.interp.rules;
        let by_default = if rules.for_points { Outcome::Draw } else { Outcome::Lose };
        for (place, end) in rules.ends.iter().enumerate() {
            self.scene.locals = vec![PartialValue::Unset; end.slots];
            if place + 1 == rules.ends.len() && matches!(end.condition.kind, ExprKind::Stuck) {
                let (code, result) = self.scoped(|this| this.result(end).map(|result| this.terms.known(result)))?;
                if code.is_empty() && result == Some(Some(by_default as i64)) {
                    break;
                }
            }
            let condition = self.term(&end.condition)?;
            self.when(condition, PartialValue::Unset, |this| {
                let outcome = this.result(end)?;
                this.push(Stmt::End(outcome));
                Err(Stop::Dead)
            })?;
        }
        Ok(())
    }

    fn result(&mut self, end: &End) -> Flow<Term> {
        let rules = self.interp.rules;
        let [win, lose, draw] =
            [Outcome::Win, Outcome::Lose, Outcome::Draw].map(|outcome| self.terms.constant(outcome as i64));
        let (player, if_mover, if_other) = match &end.result {
            GameResult::Wins(player) => (player, win, lose),
            GameResult::Loses(player) => (player, lose, win),
            GameResult::Solved => return Ok(win),
            GameResult::Draw if rules.is_puzzle() => return Ok(lose),
            GameResult::Draw | GameResult::MostPoints => return Ok(draw),
        };
        let is_mover = match player.kind {
            ExprKind::Last if !rules.is_puzzle() => self.repeats,
            _ => {
                let player = self.term(player)?;
                self.check_within(player, Bounds::new(0, rules.players.len() as i64 - 1))?;
                self.terms.equal(player, self.turn)
            }
        };
        Ok(self.terms.select(is_mover, if_mover, if_other))
    }

    pub(super) fn stuck(&mut self) -> Flow<Term> {
        let (register, found) = (self.terms.register(), self.terms.label());
        let (scene, nesting, capped_by) =
            (self.scene.clone(), std::mem::take(&mut self.nesting), self.capped_by.take());
        let search = self.scoped(|this| this.moves(Some((register, found))));
        (self.scene, self.nesting, self.capped_by) = (scene, nesting, capped_by);
        let start = self.terms.set(register, 1);
        self.push(start);
        self.push(Stmt::Block(found, search?.0));
        Ok(self.terms.get(&mut self.code, register, Bounds::TRUTH))
    }

    pub(super) fn moves(&mut self, probe: Probe) -> Flow<()> {
        for rule in &self.interp.rules.moves {
            self.scene.locals = vec![PartialValue::Unset; rule.slots];
            self.scene.held = vec![(usize::MAX, 0); rule.args.len()];
            self.attempt(|this| {
                if let Some(player) = rule.player {
                    let theirs = this.terms.is(this.turn, player.into());
                    this.guard(theirs)?;
                }
                this.choose_next(&Choosing { rule, chosen: Vec::new(), probe })
            })?;
        }
        Ok(())
    }

    /// One of several ways to go on: its guards and its changes do not touch the others.
    pub(super) fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<()> {
        let scene = self.scene.clone();
        self.narrowable = self.loops.len();
        let (code, _) = self.scoped(work)?;
        self.scene = scene;
        if code.iter().any(|statement| !matches!(statement, Stmt::Guard(_))) {
            self.push(Stmt::Attempt(code));
        }
        Ok(())
    }

    fn choose_next(&mut self, choosing: &Choosing<'r>) -> Flow<()> {
        let index = choosing.chosen.len();
        let Some(argument) = choosing.rule.args.get(index) else {
            return self.finish_move(&choosing.rule.body.iter().collect::<Vec<_>>(), choosing);
        };
        let mut take = |this: &mut Self, value: PartialValue| {
            this.scene.locals[index] = value.clone();
            let mut choosing = choosing.clone();
            choosing.chosen.push(value);
            crate::base::deep(|| this.choose_next(&choosing))
        };
        match &argument.choice {
            Choice::From(variable) => self.each_element(index, *variable, &mut take),
            Choice::In(list) => match &list.kind {
                ExprKind::Comprehension(item, clauses) => match self.beforehand(list) {
                    Some(known) => known.and_then(|known| self.each_value(&known, true, &mut take)),
                    None => self.each_listed(item, clauses, &mut take),
                },
                _ => self.eval(list).and_then(|list| self.each_value(&list, true, &mut take)),
            },
        }
    }

    fn each_element(
        &mut self,
        index: usize,
        variable: usize,
        take: &mut dyn FnMut(&mut Self, PartialValue) -> Flow<()>,
    ) -> Flow<()> {
        let mut before = None;
        for (place, item) in self.items(&self.scene.state[variable].clone())?.into_iter().enumerate() {
            if self.scene.held[..index].contains(&(variable, place)) {
                continue;
            }
            // Heaps are in order, so equal ones are neighbours.
            let twin = before.replace(item.clone()).filter(|_| self.interp.domains()[variable] == Domain::Heaps);
            self.attempt(|this| {
                twin.map_or(Ok(()), |twin| this.guard_different(&twin, &item, None))?;
                this.scene.held[index] = (variable, place);
                take(this, item)
            })?;
        }
        Ok(())
    }

    /// The move is illegal if `item` equals `earlier`, where that is `present`.
    fn guard_different(&mut self, earlier: &PartialValue, item: &PartialValue, present: Option<Term>) -> Flow<()> {
        let same = self.same(earlier, item)?;
        let same = present.map_or(same, |present| self.terms.and(present, same));
        let different = self.terms.not(same);
        self.guard(different)
    }

    /// Goes on with each item of `list`; with `distinct`, only with the first of equal ones.
    fn each_value(
        &mut self,
        list: &PartialValue,
        distinct: bool,
        take: &mut dyn FnMut(&mut Self, PartialValue) -> Flow<()>,
    ) -> Flow<()> {
        let mut list = list.clone();
        let known = self.value(&list).filter(|value| !value.built_items().is_empty());
        if let Some(value) = known.as_ref().filter(|_| distinct) {
            let mut seen = rustc_hash::FxHashSet::default();
            list = PartialValue::Known(Value::list(value.iter().filter(|item| seen.insert(item.clone())).collect()));
        }
        let most = if self.value(&list).is_some() { self.unrolled_arguments } else { 4 };
        if let Some((first, last)) = self.looped(&list, most)? {
            self.may_repeat |= matches!(list, PartialValue::Called(..));
            return self.argument_loop(first, last, |this, counter| {
                let item = this.looped_item(&list, counter)?;
                take(this, item)
            });
        }
        let items = self.candidates(&list)?;
        let compared = distinct && known.is_none() && !matches!(list, PartialValue::Range(..));
        self.may_repeat |= compared && items.len() > 16;
        for (place, (present, item)) in items.iter().enumerate() {
            self.attempt(|this| {
                this.guard(*present)?;
                for (present, earlier) in items[..place].iter().filter(|_| compared && items.len() <= 16) {
                    this.guard_different(earlier, item, Some(*present))?;
                }
                take(this, item.clone())
            })?;
        }
        Ok(())
    }

    /// Goes on with each item of a comprehension, which is never built.
    fn each_listed(
        &mut self,
        item: &Expr,
        clauses: &[Clause],
        take: &mut dyn FnMut(&mut Self, PartialValue) -> Flow<()>,
    ) -> Flow<()> {
        // The interpreter builds the whole list before it makes a move, so all its faults come first.
        let (loops, narrowable) = (std::mem::take(&mut self.loops), std::mem::take(&mut self.narrowable));
        let trial = self.scoped(|this| this.each_case(item, clauses, &mut |_, _| Ok(())));
        (self.loops, self.narrowable) = (loops, narrowable);
        let (trial, _) = trial?;
        if any_statement(&trial, &mut |statement| matches!(statement, Stmt::Check(_))) {
            self.push(Stmt::Attempt(trial));
        }
        self.may_repeat = true;
        self.each_case(item, clauses, take)
    }

    pub(super) fn each_case(
        &mut self,
        item: &Expr,
        clauses: &[Clause],
        take: &mut dyn FnMut(&mut Self, PartialValue) -> Flow<()>,
    ) -> Flow<()> {
        match clauses.split_first() {
            None => self.eval(item).and_then(|item| take(self, item)),
            Some((Clause::Bind(pattern, list), rest)) => {
                let list = self.eval(list)?;
                self.each_value(&list, false, &mut |this, value| {
                    this.bind(pattern, value)?;
                    this.each_case(item, rest, take)
                })
            }
            Some((filter, rest)) => {
                let condition = self.term(filter.expr())?;
                self.guard(condition)?;
                crate::base::deep(|| self.each_case(item, rest, take))
            }
        }
    }

    /// The end of a legal move.
    pub(super) fn arrive(&mut self, choosing: &Choosing<'r>) -> Flow<()> {
        let (mut row, mut lengths) = (Vec::new(), Vec::new());
        for (variable, value) in self.scene.state.clone().iter().enumerate() {
            let start = row.len();
            self.spell(value, &mut row, &mut lengths)?;
            if let Domain::Between(low, high) = *self.interp.domains()[variable].leaves() {
                let [low, high] = [low, high].map(|end| end.clamp(-LIMIT - 1, LIMIT + 1));
                let allowed = Bounds::new(low, high);
                for place in (start..row.len()).filter(|place| !lengths.contains(place)) {
                    self.check_within(row[place], allowed)?;
                }
            }
        }
        if let Some((register, found)) = choosing.probe {
            let cleared = self.terms.set(register, 0);
            self.push(cleared);
            self.push(Stmt::Exit(found));
            return Ok(());
        }
        let zero = self.terms.constant(0);
        let again = if self.interp.rules.is_puzzle() { self.terms.constant(true) } else { self.scene.again };
        for role in cells::kept_flags(self.interp.facts) {
            row.push(match role {
                cells::Role::Turn => self.next_player(again),
                cells::Role::Repeats => again,
                _ => zero,
            });
        }
        for (name, ty) in cells::kept_prev(self.interp.rules, self.interp.facts) {
            let place = choosing.rule.args.iter().position(|argument| argument.name == name);
            row.push(self.terms.constant(place.is_some()));
            match (ty, place) {
                (None, _) => {}
                (Some(Type::List(_)), _) => return Err(Stop::Refused("`prev` holds a list")),
                (Some(_), Some(place)) => row.push(choosing.chosen[place].term()?),
                (Some(_), None) => row.push(zero),
            }
        }
        let same_shape = lengths == self.lengths && lengths.iter().all(|place| row[*place] == self.cells[*place]);
        let changes =
            row.iter().zip(&self.cells).filter(|_| same_shape).map(|(new, old)| self.terms.gap(*new, *old)).collect();
        let bounds = row.iter().map(|cell| Bounds::VALUE.meet(self.terms.bounds(*cell))).collect();
        self.steps += row.len() / 4;
        self.push(Stmt::Move(Box::new(Successor { cells: row, bounds, changes, again, score: self.scene.score })));
        Ok(())
    }

    /// Appends a value's cells to `row`, and the places of those that are lengths to `lengths`.
    pub(super) fn spell(&mut self, value: &PartialValue, row: &mut Vec<Term>, lengths: &mut Vec<usize>) -> Flow<()> {
        if let Ok(term) = value.term() {
            row.push(term);
            return Ok(());
        }
        self.step()?;
        let items = self.items(value)?;
        lengths.push(row.len());
        row.push(self.terms.constant(items.len() as i64));
        items.iter().try_for_each(|item| self.spell(item, row, lengths))
    }
}
