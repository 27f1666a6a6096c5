//! Lowers checked rules to the intermediate form.

mod expressions;
mod leniency;
mod lists;
mod moves;

use std::convert::Infallible;

use rustc_hash::FxHashMap;

use super::{Body, End, Expr, Game, Kind, Operator, Relation, heaps};
use crate::base::diagnostic::Span;
use crate::interp::Outcome;
use crate::lang::rules::{self, Domain, ExprKind, GameResult, Pattern, Rules, Slot};

/// Lowers the expressions of one frame.
pub struct Lowering<'r> {
    rules: &'r Rules,
    slots: usize,
    /// The text that is being lowered. New expressions point at it.
    span: Span,
    /// For each argument of the enclosing move that is a `from`: its state variable, and the slot of its place.
    held: Vec<Option<(usize, Slot)>>,
    /// The results of `misses`, by the identity of an expression that is kept alive beside each.
    /// Without them, nested sums would take exponential time.
    known_misses: FxHashMap<usize, (Expr, Expr)>,
}

pub(super) fn game(rules: &Rules) -> Game {
    let body = |written: &rules::Body| body(rules, written);
    let mut transitions: Vec<_> =
        rules.moves.iter().map(|rule| Lowering::new(rules, rule.slots).transition(rule)).collect();
    let ends: Vec<End> = rules.ends.iter().map(|end| Lowering::new(rules, end.slots).end(end)).collect();
    let allowed = |strategy: &rules::Strategy| strategy.allows.iter().map(|test| test.as_ref().map(body)).collect();
    let domain = |written: &Domain<rules::Body>| {
        let Ok(domain) = written.try_map(&mut |bound| Ok::<Body, Infallible>(body(bound)));
        domain
    };
    Game {
        params: rules.params.iter().map(|param| body(&param.value)).collect(),
        starts: rules.state.iter().map(|variable| body(&variable.start)).collect(),
        domains: rules.state.iter().map(|variable| domain(&variable.domain)).collect(),
        defs: rules.defs.iter().map(|def| body(&def.body)).collect(),
        strategies: rules.strategies.iter().map(allowed).collect(),
        heaps: heaps::find(rules, &mut transitions, &ends),
        races: Default::default(),
        has_varying_places: Default::default(),
        transitions,
        ends,
    }
}

fn body(rules: &Rules, written: &rules::Body) -> Body {
    let mut lowering = Lowering::new(rules, written.slots);
    Body { expr: lowering.expr(&written.expr), slots: lowering.slots }
}

impl<'r> Lowering<'r> {
    /// The checked frame has `slots` slots.
    pub fn new(rules: &'r Rules, slots: usize) -> Lowering<'r> {
        Lowering { rules, slots, span: Span::default(), held: Vec::new(), known_misses: FxHashMap::default() }
    }

    /// The size of the frame that the expressions lowered so far need.
    pub fn slots(&self) -> usize {
        self.slots
    }

    fn end(mut self, end: &rules::End) -> End {
        self.span = end.span;
        let condition = self.expr(&end.condition);
        let outcome = match &end.result {
            GameResult::Wins(player) => self.if_mover(player, Outcome::Win, Outcome::Lose),
            GameResult::Loses(player) => self.if_mover(player, Outcome::Lose, Outcome::Win),
            GameResult::Solved => self.int(Outcome::Win as i64),
            GameResult::Draw if self.rules.is_puzzle() => self.int(Outcome::Lose as i64),
            GameResult::Draw | GameResult::MostPoints => self.int(Outcome::Draw as i64),
        };
        End { span: end.span, condition, outcome, slots: self.slots }
    }

    /// `yes` if `player` is the one to move, and else `no`.
    fn if_mover(&mut self, player: &rules::Expr, yes: Outcome, no: Outcome) -> Expr {
        self.span = player.span;
        let is_mover = match player.kind {
            ExprKind::Last if !self.rules.is_puzzle() => self.node(Kind::Repeats),
            ExprKind::Turn | ExprKind::Last => return self.int(yes as i64),
            _ => {
                let player = self.expr(player);
                self.shared(player, |this, player| {
                    let players = this.node(Kind::Range(this.int(0), this.int(this.rules.players.len() as i64 - 1)));
                    let is_player = this.compare(Relation::In, player.clone(), players);
                    let is_mover = this.compare(Relation::Equal, player, this.node(Kind::Turn));
                    this.node(Kind::Checked(is_player, "a number is not a player", is_mover))
                })
            }
        };
        self.node(Kind::If(is_mover, self.int(yes as i64), self.int(no as i64)))
    }

    fn new_slot(&mut self) -> Slot {
        self.slots += 1;
        self.slots - 1
    }

    /// Evaluates `value` once, for a `body` that may use it several times.
    fn shared(&mut self, value: Expr, body: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        if value.is_atom() {
            return body(self, value);
        }
        let slot = self.new_slot();
        let body = body(self, self.local(slot));
        self.node(Kind::Let(Pattern::Slot(slot), value, body))
    }

    fn node(&self, kind: Kind) -> Expr {
        Expr::new(kind, self.span)
    }

    fn int(&self, number: i64) -> Expr {
        self.node(Kind::Int(number))
    }

    fn truth(&self, truth: bool) -> Expr {
        self.node(Kind::Bool(truth))
    }

    fn local(&self, slot: Slot) -> Expr {
        self.node(Kind::Local(slot))
    }

    fn arithmetic(&self, operator: Operator, a: Expr, b: Expr) -> Expr {
        self.node(Kind::Arithmetic(operator, a, b))
    }

    fn compare(&self, relation: Relation, a: Expr, b: Expr) -> Expr {
        self.node(Kind::Compare(relation, a, b))
    }

    fn not(&self, a: Expr) -> Expr {
        match &a.kind {
            Kind::Bool(truth) => self.truth(!truth),
            Kind::Not(inner) => inner.clone(),
            _ => self.node(Kind::Not(a)),
        }
    }

    fn and(&self, a: Expr, b: Expr) -> Expr {
        match (&a.kind, &b.kind) {
            (Kind::Bool(true), _) => b,
            (_, Kind::Bool(true)) | (Kind::Bool(false), _) => a,
            _ => self.node(Kind::If(a, b, self.truth(false))),
        }
    }

    fn or(&self, a: Expr, b: Expr) -> Expr {
        match (&a.kind, &b.kind) {
            (Kind::Bool(false), _) => b,
            (_, Kind::Bool(false)) | (Kind::Bool(true), _) => a,
            _ => self.node(Kind::If(a, self.truth(true), b)),
        }
    }

    /// Whether the numbers in a state variable may not be negative.
    fn is_natural(&self, variable: usize) -> bool {
        matches!(self.rules.state[variable].domain.leaves(), Domain::Nat)
    }
}
