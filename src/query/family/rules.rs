//! Rules in which some params are state variables that no move changes.
//!
//! A position of these rules is a position of the file's, followed by the values of those params. It has the same
//! moves and ends. Only what the messages of faults and the limits say can differ.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use crate::base::diagnostic::Span;
use crate::lang::facts::RuleFacts;
use crate::lang::rules::{
    Body, Choice, Def, Domain, Expr, ExprKind, GameResult, Reads, Rules, StateVariable, Statement, StatementKind, Type,
};

/// The rules of all the games that differ only in `params`.
pub struct FamilyRules {
    /// Ascending. They are the last state variables, in this order.
    pub params: Vec<usize>,
    pub rules: Rules,
    pub facts: RuleFacts,
}

/// Those that a job has needed, for all its threads.
#[derive(Default)]
pub struct Derived(OnceLock<Box<(FamilyRules, Derived)>>);

impl Derived {
    pub fn get(&self, rules: &Rules, params: &[usize]) -> &FamilyRules {
        let mut rest = self;
        loop {
            let (family, later) = &**rest.0.get_or_init(|| Box::new((derive(rules, params), Derived::default())));
            if family.params == params {
                return family;
            }
            rest = later;
        }
    }
}

/// The params that must stay params: types and symmetries are worked out without a position, and a recursive def
/// may be too slow unless its calls are remembered.
pub fn fixed_params(rules: &Rules) -> BTreeSet<usize> {
    let mut reads = Reads::default();
    for variable in &rules.state {
        if let Domain::Between(low, high) = variable.domain.leaves() {
            [low, high].into_iter().for_each(|bound| reads.add(&bound.expr, &rules.defs));
        }
    }
    rules.symmetries.iter().for_each(|symmetry| reads.add(&symmetry.permutation.expr, &rules.defs));
    let is_remembered = |def: &&Def| (def.recursive || def.is_permutation) && !def.reads.position() && !def.reads.asks;
    rules.defs.iter().filter(is_remembered).for_each(|def| reads.merge(&def.reads));
    reads.params
}

/// The result serves only with every param and every state variable given, since their own expressions may call
/// defs that now read the position.
fn derive(rules: &Rules, params: &[usize]) -> FamilyRules {
    let mut rules = rules.clone();
    (rules.claims, rules.strategies, rules.view) = Default::default();
    let change = Change { params, first: rules.state.len() };
    for def in &mut rules.defs {
        change.expr(&mut def.body.expr);
        for (place, param) in params.iter().enumerate() {
            if def.reads.params.remove(param) {
                def.reads.state.insert(change.first + place);
            }
        }
    }
    for rule in &mut rules.moves {
        for argument in &mut rule.args {
            if let Choice::In(list) = &mut argument.choice {
                change.expr(list);
            }
        }
        change.statements(&mut rule.body);
    }
    for end in &mut rules.ends {
        change.expr(&mut end.condition);
        if let GameResult::Wins(player) | GameResult::Loses(player) = &mut end.result {
            change.expr(player);
        }
    }
    for index in params {
        let (param, span) = (&rules.params[*index], rules.params[*index].value.expr.span);
        let (name, ty, start) = (param.name.clone(), param.ty.clone(), start(*index, span));
        rules.state.push(StateVariable { name, span, domain: domain(&ty), ty, start });
    }
    FamilyRules { params: params.to_vec(), facts: RuleFacts::of(&rules, None), rules }
}

fn start(param: usize, span: Span) -> Body {
    Body { expr: Expr { kind: ExprKind::Param(param), span }, slots: 0 }
}

fn domain(ty: &Type) -> Domain<Body> {
    match ty {
        Type::Int => Domain::Int,
        Type::Bool => Domain::Bool,
        Type::List(items) => Domain::List(Box::new(domain(items))),
    }
}

struct Change<'a> {
    params: &'a [usize],
    /// The state variable of the first of them.
    first: usize,
}

impl Change<'_> {
    fn statements(&self, statements: &mut [Statement]) {
        use StatementKind::*;
        for statement in statements {
            crate::base::deep(|| match &mut statement.kind {
                Require(expr) | Let(_, expr) | Score(expr) => self.expr(expr),
                Assign { places, value, .. } => places.iter_mut().chain([value]).for_each(|expr| self.expr(expr)),
                If(condition, yes, no) => {
                    self.expr(condition);
                    self.statements(yes);
                    self.statements(no);
                }
                For(_, list, body) => {
                    self.expr(list);
                    self.statements(body);
                }
                Split(_, parts) => parts.iter_mut().for_each(|expr| self.expr(expr)),
                Again => {}
            });
        }
    }

    fn expr(&self, expr: &mut Expr) {
        if let ExprKind::Param(index) = expr.kind
            && let Some(place) = self.params.iter().position(|param| *param == index)
        {
            expr.kind = ExprKind::State(self.first + place);
        }
        crate::base::deep(|| expr.children_mut().into_iter().for_each(|child| self.expr(child)));
    }
}
