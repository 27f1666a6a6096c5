//! Writes a claim about a list as a condition on a few totals, each of which takes one term from every item.
//!
//! Expressions are moved and copied freely. That captures no name, since each binding has a slot of its own.

use crate::base::deep;
use crate::base::diagnostic::Span;
use crate::lang::rules::{
    BinaryOp, Builtin, Clause, CompareOp, Expr, ExprKind, Pattern, Question, Rules, Slot, Target,
};
use crate::logic::Obstacle;
use crate::prove::evidence::Joining;

/// The most defs that are written out in one claim, and the most totals.
const MAX_CALLS: usize = 64;
const MAX_FOLDS: usize = 8;

pub struct Fold {
    pub joining: Joining,
    /// It reads the list and the claim's other binders, and no other name from outside itself.
    pub value: Expr,
    /// What stands for it in the condition.
    pub slot: Slot,
}

pub struct Folding<'r> {
    rules: &'r Rules,
    list: Slot,
    /// The state variable whose items are games of their own.
    heaps: Option<usize>,
    pub folds: Vec<Fold>,
    pub asks: bool,
    /// The size of the frame so far.
    pub slots: usize,
    /// The `let`s around the place at hand whose values are known without the list, the outermost first.
    lets: Vec<(Pattern, Expr)>,
    /// The other names bound around it.
    unknown: Vec<Slot>,
    calls: usize,
}

pub fn reads(expr: &Expr, slots: &[Slot]) -> bool {
    let mut found = false;
    expr.walk(&mut |inner| found |= matches!(inner.kind, ExprKind::Local(slot) if slots.contains(&slot)));
    found
}

fn unsupported(reason: &str, span: Span) -> Obstacle {
    Obstacle { span: Some(span), ..Obstacle::new(reason) }
}

fn replace(expr: &mut Expr, slot: Slot, value: &Expr) {
    match expr.kind {
        ExprKind::Local(own) if own == slot => *expr = value.clone(),
        _ => deep(|| expr.children_mut().into_iter().for_each(|child| replace(child, slot, value))),
    }
}

fn shift_pattern(pattern: &mut Pattern, by: usize) {
    match pattern {
        Pattern::Slot(slot) => *slot += by,
        Pattern::List(parts, _) => deep(|| parts.iter_mut().for_each(|part| shift_pattern(part, by))),
    }
}

/// Moves a def's body into a larger frame.
fn shift(expr: &mut Expr, by: usize) {
    match &mut expr.kind {
        ExprKind::Local(slot) => *slot += by,
        ExprKind::Let(pattern, ..) => shift_pattern(pattern, by),
        ExprKind::Comprehension(_, clauses) => clauses.iter_mut().for_each(|clause| {
            if let Clause::Bind(pattern, _) = clause {
                shift_pattern(pattern, by);
            }
        }),
        _ => {}
    }
    deep(|| expr.children_mut().into_iter().for_each(|child| shift(child, by)));
}

impl<'r> Folding<'r> {
    pub fn new(rules: &'r Rules, list: Slot, heaps: Option<usize>, slots: usize) -> Folding<'r> {
        Folding {
            rules,
            list,
            heaps,
            folds: Vec::new(),
            asks: false,
            slots,
            lets: Vec::new(),
            unknown: Vec::new(),
            calls: 0,
        }
    }

    pub fn new_slot(&mut self) -> Slot {
        self.slots += 1;
        self.slots - 1
    }

    /// Puts a total's slot in the place of each use of the list.
    pub fn rewrite(&mut self, expr: &mut Expr) -> Result<(), Obstacle> {
        if !reads(expr, &[self.list]) {
            return Ok(());
        }
        let span = expr.span;
        let at = |kind: ExprKind| Expr { kind, span };
        let compared = |total: ExprKind, relation: CompareOp| {
            ExprKind::Compare(Box::new(at(total)), vec![(relation, at(ExprKind::Int(0)))])
        };
        let is_itemwise = match &mut expr.kind {
            ExprKind::Builtin(_, args) => self.is_itemwise(&mut args[0])?,
            ExprKind::Compare(first, _) | ExprKind::Let(_, first, _) => self.is_itemwise(first)?,
            _ => false,
        };
        expr.kind = match &mut expr.kind {
            ExprKind::Builtin(function, args)
                if let Some(joining) = joining(*function)
                    && is_itemwise =>
            {
                self.fold(joining, at(ExprKind::Builtin(*function, args.clone())))?
            }
            ExprKind::Compare(list, links)
                if let [
                    (relation @ (CompareOp::Equal | CompareOp::NotEqual), Expr { kind: ExprKind::List(items), .. }),
                ] = &links[..]
                    && items.is_empty()
                    && is_itemwise =>
            {
                compared(
                    self.fold(Joining::Add, at(ExprKind::Builtin(Builtin::Len, vec![Expr::clone(list)])))?,
                    *relation,
                )
            }
            ExprKind::Ask(question, overrides) => {
                self.require_heaps(overrides, span)?;
                let value = self.fold(Joining::Xor, at(ExprKind::Ask(Question::Grundy, overrides.clone())))?;
                match question {
                    Question::Grundy => value,
                    Question::Loses => compared(value, CompareOp::Equal),
                    Question::Wins => compared(value, CompareOp::NotEqual),
                    Question::Draws => compared(value, CompareOp::Less),
                    _ => return Err(unsupported(&format!("`{}` is not covered", question.name()), span)),
                }
            }
            ExprKind::Call(..) => return self.write_out(expr).and_then(|()| deep(|| self.rewrite(expr))),
            ExprKind::Let(Pattern::Slot(slot), value, body) if is_itemwise => {
                // The value is worked out even if nothing reads it, and so must have no fault.
                if !matches!(value.kind, ExprKind::Local(_)) {
                    self.fold(Joining::Add, at(ExprKind::Builtin(Builtin::Len, vec![Expr::clone(value)])))?;
                }
                replace(body, *slot, value);
                deep(|| self.rewrite(body))?;
                body.kind.clone()
            }
            ExprKind::Local(_) => {
                let reason = "the list is read other than by a question, `nim_sum`, `sum`, `count`, `len`, `all` or `any` of its items";
                return Err(unsupported(reason, span));
            }
            _ => return deep(|| self.rewrite_inside(expr)),
        };
        Ok(())
    }

    fn rewrite_inside(&mut self, expr: &mut Expr) -> Result<(), Obstacle> {
        let (lets, unknown) = (self.lets.len(), self.unknown.len());
        match &expr.kind {
            ExprKind::Let(pattern, value, _) if !reads(value, &[self.list]) && !reads(value, &self.unknown) => {
                self.lets.push((pattern.clone(), Expr::clone(value)));
            }
            ExprKind::Let(pattern, ..) => pattern.each_slot(&mut |slot| self.unknown.push(slot)),
            ExprKind::Comprehension(_, clauses) => {
                clauses.iter().for_each(|clause| clause.each_slot(&mut |slot| self.unknown.push(slot)))
            }
            _ => {}
        }
        expr.children_mut().into_iter().try_for_each(|child| self.rewrite(child))?;
        self.lets.truncate(lets);
        self.unknown.truncate(unknown);
        Ok(())
    }

    /// Replaces a call by the def's body, with a `let` for each argument.
    fn write_out(&mut self, call: &mut Expr) -> Result<(), Obstacle> {
        let ExprKind::Call(def, args) = &call.kind else { return Ok(()) };
        let (def, first, span) = (&self.rules.defs[*def], self.slots, call.span);
        self.calls += 1;
        if def.recursive || def.is_permutation || self.calls > MAX_CALLS {
            return Err(unsupported(&format!("the list cannot be followed through `{}`", def.name), span));
        }
        let mut body = def.body.expr.clone();
        shift(&mut body, first);
        self.slots += def.body.slots.max(args.len());
        let bind = |body: Expr, (place, arg): (usize, &Expr)| Expr {
            kind: ExprKind::Let(Pattern::Slot(first + place), Box::new(arg.clone()), Box::new(body)),
            span,
        };
        *call = args.iter().enumerate().rfold(body, bind);
        Ok(())
    }

    /// Whether its items are, in some order, those that it has for each item of the list alone. It may be written out.
    fn is_itemwise(&mut self, expr: &mut Expr) -> Result<bool, Obstacle> {
        let list = self.list;
        if !reads(expr, &[list]) {
            return Ok(false);
        }
        deep(|| match &mut expr.kind {
            ExprKind::Local(_) => Ok(true),
            ExprKind::Builtin(Builtin::Sorted | Builtin::Reversed, args) => self.is_itemwise(&mut args[0]),
            ExprKind::Binary(BinaryOp::Join, a, b) => Ok(self.is_itemwise(a)? && self.is_itemwise(b)?),
            ExprKind::Call(..) => self.write_out(expr).and_then(|()| self.is_itemwise(expr)),
            ExprKind::Let(_, value, body) if !reads(value, &[list]) => self.is_itemwise(body),
            ExprKind::Let(Pattern::Slot(slot), value, body) if matches!(value.kind, ExprKind::Local(_)) => {
                replace(body, *slot, value);
                *expr = Expr::clone(body);
                self.is_itemwise(expr)
            }
            ExprKind::Comprehension(item, clauses) => {
                let Some((Clause::Bind(pattern, source), others)) = clauses.split_first_mut() else { return Ok(false) };
                let mut rest = others.iter().map(Clause::expr).chain([&**item]);
                match (&*pattern, &source.kind) {
                    (Pattern::Slot(place), ExprKind::Builtin(Builtin::Indices, of))
                        if matches!(of[0].kind, ExprKind::Local(_)) =>
                    {
                        Ok(reads(&of[0], &[list]) && rest.all(|expr| reads_only_item(expr, list, *place)))
                    }
                    _ => Ok(rest.all(|expr| !reads(expr, &[list])) && self.is_itemwise(source)?),
                }
            }
            _ => Ok(false),
        })
    }

    /// Fails unless the overrides give the list's items to heaps that are games of their own, and nothing else depends on them.
    fn require_heaps(&mut self, overrides: &mut [(Target, Expr)], span: Span) -> Result<(), Obstacle> {
        let Some(heaps) = self.heaps.map(Target::State) else {
            return Err(unsupported("the heaps are not games of their own in normal play", span));
        };
        for (target, value) in overrides {
            let is_fit = match *target {
                _ if *target == heaps => self.is_itemwise(value)?,
                _ => *target != Target::Last && target.whole() != heaps && !reads(value, &[self.list]),
            };
            is_fit
                .then_some(())
                .ok_or_else(|| unsupported("the question does more with the list than to make heaps of it", span))?;
        }
        self.asks = true;
        Ok(())
    }

    fn fold(&mut self, joining: Joining, value: Expr) -> Result<ExprKind, Obstacle> {
        let span = value.span;
        if reads(&value, &self.unknown) || self.folds.len() == MAX_FOLDS {
            return Err(unsupported(
                "the claim takes too many totals over the list, or one that depends on another",
                span,
            ));
        }
        let bind = |body: Expr, (pattern, value): &(Pattern, Expr)| Expr {
            kind: ExprKind::Let(pattern.clone(), Box::new(value.clone()), Box::new(body)),
            span,
        };
        let (value, slot) = (self.lets.iter().rfold(value, bind), self.new_slot());
        self.folds.push(Fold { joining, value, slot });
        Ok(ExprKind::Local(slot))
    }
}

fn joining(function: Builtin) -> Option<Joining> {
    match function {
        Builtin::NimSum => Some(Joining::Xor),
        Builtin::Sum | Builtin::Count | Builtin::Len => Some(Joining::Add),
        Builtin::All => Some(Joining::And),
        Builtin::Any => Some(Joining::Or),
        _ => None,
    }
}

/// Whether it reads the list and the place only as `list[place]`.
fn reads_only_item(expr: &Expr, list: Slot, place: Slot) -> bool {
    match &expr.kind {
        ExprKind::Index(a, b) if matches!((&a.kind, &b.kind), (ExprKind::Local(a), ExprKind::Local(b)) if (*a, *b) == (list, place)) => {
            true
        }
        ExprKind::Local(slot) => ![list, place].contains(slot),
        _ => {
            let mut only = true;
            deep(|| expr.each_child(&mut |child| only &= reads_only_item(child, list, place)));
            only
        }
    }
}
