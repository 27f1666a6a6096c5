//! A claim in words.

use super::formula::formula;
use super::wording::{joined, marked};
use crate::base::deep;
use crate::base::diagnostic::Span;
use crate::lang::rules::{
    Builtin, Claim, Clause, CompareOp, Expr, ExprKind, LogicOp, Pattern, Question, Reads, Rules, Target,
};
use crate::query::Job;
use crate::query::proofs::{Speller, questions};
use crate::render::paper::Prose;
use crate::render::words::player;

/// Puts the parts of one claim into words.
#[derive(Clone, Copy)]
pub struct Wording<'r> {
    pub rules: &'r Rules,
    pub speller: Speller<'r>,
}

/// A condition in words.
struct Said {
    prose: Prose,
    /// It can stand beside `and` or `or` without brackets.
    is_simple: bool,
}

impl From<Prose> for Said {
    fn from(prose: Prose) -> Said {
        Said { prose, is_simple: true }
    }
}

impl Said {
    fn compound(prose: Prose) -> Said {
        Said { prose, is_simple: false }
    }

    fn bracketed(self) -> Prose {
        if self.is_simple { self.prose } else { Prose::from("(").then(self.prose).words(")") }
    }
}

impl<'r> Wording<'r> {
    pub fn new(job: &'r Job<'r>, claim: &'r Claim) -> Wording<'r> {
        Wording { rules: job.rules, speller: Speller { job, claim } }
    }

    pub fn formula(self, span: Span) -> String {
        formula(self.rules, &self.speller.text(span))
    }

    pub fn math(self, expr: &Expr) -> Prose {
        Prose::default().math(self.formula(expr.span))
    }

    /// The whole claim, as one sentence.
    pub fn sentence(self) -> Prose {
        let body = &self.speller.claim.body.expr;
        let said = match self.is_ambiguous() {
            // Text that holds a comment has kept its line breaks.
            true if self.speller.text(body.span).contains(['\n', '\r']) => {
                Prose::from("this is true: ").then(self.math(body))
            }
            true => Prose::from("this is true: ").code(self.speller.text(body.span)),
            false => self.condition(body, true),
        };
        self.binders().then(said).words(".")
    }

    /// Whether one name means a value of the rules in a formula, and another value in a question.
    fn is_ambiguous(self) -> bool {
        let (claim, reads) = (self.speller.claim, self.reads());
        let is_read = |target: Target| match target.whole() {
            Target::Param(index) => reads.params.contains(&index),
            Target::State(index) => reads.state.contains(&index),
            _ => reads.history(),
        };
        questions(self.rules, claim).iter().any(|(_, asked)| asked.iter().any(|(target, _)| is_read(*target)))
    }

    /// What the claim itself reads of the params and the start.
    pub fn reads(self) -> Reads {
        let claim = self.speller.claim;
        let mut reads = Reads::of(&claim.body.expr, &self.rules.defs);
        claim.clauses.iter().for_each(|clause| reads.add(clause.expr(), &self.rules.defs));
        reads
    }

    /// `For every m ≥ 1 and n ≥ 0, `
    fn binders(self) -> Prose {
        let (mut binders, mut filters) = (Vec::new(), Vec::new());
        for clause in &self.speller.claim.clauses {
            let name = match clause {
                Clause::Bind(pattern, _) => self.speller.pattern(pattern),
                _ => clause.endless_slot().map(|slot| self.speller.pattern(&Pattern::Slot(slot))).unwrap_or_default(),
            };
            let (named, expr) = (Prose::default().math(&name), clause.expr());
            match clause {
                Clause::Filter(filter) => filters.push(self.said(filter, true)),
                Clause::Endless(..) => {
                    binders.push(Prose::default().math(format!("{name} ≥ {}", self.formula(expr.span))))
                }
                Clause::Bind(..) => binders.push(named.words(" ").then(self.among(expr))),
                Clause::Lists { is_endless, .. } => {
                    let list = Prose::from(if binders.is_empty() { "list " } else { "every list " })
                        .then(named)
                        .words(" of numbers ");
                    binders.push(match is_endless {
                        true => list.words("from ").then(self.math(expr)).words(" up"),
                        false => list.then(self.among(expr)),
                    });
                }
            }
        }
        if binders.is_empty() {
            return "In this game, ".into();
        }
        let (all, is_alone) = (Prose::from("For every ").then(joined(binders, "and")), filters.len() == 1);
        let filters: Vec<Prose> =
            filters.into_iter().map(|it| if is_alone { it.prose } else { it.bracketed() }).collect();
        if filters.is_empty() { all } else { all.words(" for which ").then(joined(filters, "and")) }.words(", ")
    }

    fn among(self, list: &Expr) -> Prose {
        match &list.kind {
            ExprKind::Range(first, last) => {
                Prose::from("from ").then(self.math(first)).words(" to ").then(self.math(last))
            }
            _ => Prose::from("in ").then(self.math(list)),
        }
    }

    /// That the condition has this truth value.
    pub fn condition(self, expr: &Expr, truth: bool) -> Prose {
        self.said(expr, truth).prose
    }

    fn said(self, expr: &Expr, truth: bool) -> Said {
        deep(|| match &expr.kind {
            ExprKind::Not(inner) => self.said(inner, !truth),
            ExprKind::Logic(op, left, right) if truth => self.connected(*op, left, right),
            ExprKind::Ask(question, asked) if let Some(from) = self.position(asked) => {
                self.answer(*question, truth).map_or_else(|| self.plain(expr, truth), |said| said.then(from).into())
            }
            ExprKind::Compare(first, links) if let [(op, second)] = &links[..] => {
                self.comparison(first, *op, second, truth).unwrap_or_else(|| self.plain(expr, truth))
            }
            ExprKind::Builtin(function @ (Builtin::All | Builtin::Any), args) if truth => {
                let quantifier = if *function == Builtin::All { " for every " } else { " for some " };
                self.quantified(expr.span, quantifier, &args[0]).unwrap_or_else(|| self.plain(expr, truth))
            }
            ExprKind::Builtin(function, args) if let Some(kind) = self.kind_of_number(*function, args) => {
                let prose = self.math(&args[0]).words(if truth { " is " } else { " is not " }).then(kind);
                Said { prose, is_simple: *function != Builtin::InRecurrence }
            }
            _ => self.plain(expr, truth),
        })
    }

    fn plain(self, expr: &Expr, truth: bool) -> Said {
        let is_simple = !matches!(expr.kind, ExprKind::Logic(..) | ExprKind::If(..) | ExprKind::Let(..));
        match (truth, &expr.kind) {
            (true, ExprKind::Compare(..)) => self.math(expr).into(),
            _ => Said { prose: self.math(expr), is_simple }.bracketed().words(format!(" is {truth}")).into(),
        }
    }

    fn connected(self, op: LogicOp, left: &Expr, right: &Expr) -> Said {
        let side = |expr: &Expr| {
            let inner = if let ExprKind::Logic(inner, ..) = expr.kind { Some(inner) } else { None };
            let is_clear = match (op, inner) {
                _ if matches!(expr.kind, ExprKind::Not(_)) => false,
                (_, Some(LogicOp::Iff | LogicOp::Implies)) => op == LogicOp::Implies && std::ptr::eq(expr, right),
                (LogicOp::Iff, Some(_)) => std::ptr::eq(expr, right),
                (LogicOp::Iff | LogicOp::Implies, _) => true,
                _ => inner == Some(op),
            };
            let said = self.said(expr, true);
            if is_clear { said.prose } else { said.bracketed() }
        };
        Said::compound(match op {
            LogicOp::And => side(left).words(" and ").then(side(right)),
            LogicOp::Or => side(left).words(" or ").then(side(right)),
            LogicOp::Implies => Prose::from("if ").then(side(left)).words(", then ").then(side(right)),
            LogicOp::Iff => side(left).words(" exactly when ").then(side(right)),
        })
    }

    /// The `all` or `any` at `span`, if it asks nothing and has no filter.
    fn quantified(self, span: Span, quantifier: &str, list: &Expr) -> Option<Said> {
        let ExprKind::Comprehension(item, clauses) = &list.kind else { return None };
        let names = self.speller.looped_names(span).filter(|names| names.len() == clauses.len())?;
        let ranges = names
            .iter()
            .zip(clauses)
            .map(|(name, clause)| Prose::default().math(name).words(" ").then(self.among(clause.expr())));
        let said = self.said(item, true).bracketed().words(quantifier).then(joined(ranges.collect(), "and"));
        (!Reads::of(list, &self.rules.defs).asks).then(|| Said::compound(said))
    }

    fn answer(self, question: Question, truth: bool) -> Option<Prose> {
        let either = |yes: &str, no: &str| Some(Prose::from(if truth { yes } else { no }));
        match question {
            Question::Wins if self.rules.is_puzzle() => {
                either("the puzzle can be solved", "the puzzle cannot be solved")
            }
            Question::Loses if self.rules.is_puzzle() => {
                either("the puzzle cannot be solved", "the puzzle can be solved")
            }
            Question::Wins => either("the player to move wins", "the player to move does not win"),
            Question::Loses => either("the player to move loses", "the player to move does not lose"),
            Question::Draws if !self.rules.is_puzzle() => {
                either("neither player can force a win", "one player can force a win")
            }
            Question::WinsWith(index) => {
                let (strategy, sure) = (&self.rules.strategies[index], if truth { "sure" } else { "not sure" });
                let owner = player(self.rules, Some(strategy.player));
                Some(marked(format!("{owner} is {sure} to win by keeping to `{}`", strategy.name)))
            }
            _ => None,
        }
    }

    fn comparison(self, first: &Expr, op: CompareOp, second: &Expr, truth: bool) -> Option<Said> {
        let is_so = matches!(op, CompareOp::Equal | CompareOp::In) == truth;
        let is = if is_so { " is " } else { " is not " };
        match (op, &first.kind, &second.kind) {
            (CompareOp::Equal | CompareOp::NotEqual, ExprKind::Ask(Question::Winner, asked), ExprKind::Int(who)) => {
                let name = self.rules.players.get(usize::try_from(*who).ok()?).filter(|_| !self.rules.is_puzzle())?;
                let wins = if is_so { "wins" } else { "does not win" };
                Some(Prose::from(format!("{name} {wins}")).then(self.position(asked)?).into())
            }
            (CompareOp::Equal | CompareOp::NotEqual, ExprKind::Ask(Question::Grundy, asked), _)
                if !Reads::of(second, &self.rules.defs).asks =>
            {
                let value = Prose::from("the Grundy value").then(self.position_after(" of the position with ", asked)?);
                Some(value.words(is).then(self.math(second)).into())
            }
            (CompareOp::In | CompareOp::NotIn, _, ExprKind::List(items)) if is_so && !items.is_empty() => {
                let items = joined(items.iter().map(|item| self.math(item)).collect(), "or");
                Some(Said::compound(self.math(first).words(is).then(items)))
            }
            _ => None,
        }
    }

    fn kind_of_number(self, function: Builtin, args: &[Expr]) -> Option<Prose> {
        Some(match (function, args) {
            (Builtin::IsPrime, _) => "a prime".into(),
            (Builtin::IsSquare, _) => "a square".into(),
            (Builtin::IsFibonacci, _) => "a Fibonacci number".into(),
            (Builtin::InRecurrence, [_, first, lag])
                if self.speller.claim.binders.iter().all(|(name, _)| name != "a" && name != "i") =>
            {
                let back = formula(self.rules, &format!("i - ({})", self.speller.text(lag.span)));
                let sequence = Prose::from("a term of the sequence that begins with ").then(self.math(first));
                sequence.words(" and goes on by ").math(format!("a(i) = a(i − 1) + a({back})"))
            }
            (Builtin::IsPower, [_, base]) => Prose::from("a power of ").then(self.math(base)),
            _ => return None,
        })
    }

    /// Which position a question is about, after a space; empty if the binders say so by their names.
    pub fn position(self, asked: &[(Target, Expr)]) -> Option<Prose> {
        let is_of_state = asked
            .iter()
            .all(|it| self.is_implied(it) || matches!(it.0.whole(), Target::State(_)) && !self.is_bound(it.0));
        self.position_after(if is_of_state { " from " } else { " with " }, asked)
    }

    /// `None` where a binder has the name of something that the question leaves as it is.
    fn position_after(self, opening: &str, asked: &[(Target, Expr)]) -> Option<Prose> {
        let declared =
            (0..self.rules.params.len()).map(Target::Param).chain((0..self.rules.state.len()).map(Target::State));
        if declared
            .filter(|target| self.is_bound(*target))
            .any(|target| asked.iter().all(|(other, _)| *other != target))
        {
            return None;
        }
        let change = |(target, value): &(Target, Expr)| match self.rules.target_name(*target) {
            name if self.is_bound(*target) => self.math(value).words(" in place of ").math(name),
            name if name == self.formula(value.span) => Prose::from("that ").math(name),
            name => Prose::default().math(format!("{name} = {}", self.formula(value.span))),
        };
        let changes: Vec<Prose> = asked.iter().filter(|it| !self.is_implied(it)).map(change).collect();
        Some(if changes.is_empty() { Prose::default() } else { Prose::from(opening).then(joined(changes, "and")) })
    }

    fn is_bound(self, target: Target) -> bool {
        self.speller.claim.binders.iter().any(|(name, _)| *name == self.rules.target_name(target))
    }

    /// Whether the override passes a binder of the same name.
    fn is_implied(self, (target, value): &(Target, Expr)) -> bool {
        self.speller.is_namesake(*target, value)
    }
}
