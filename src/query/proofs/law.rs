//! Reads off a claim who wins where: from `loses(…) <=> F`, or from `F => wins(…)`.

use super::source::{Speller, locals};
use crate::lang::rules::{Clause, CompareOp, Domain, Expr, ExprKind, LogicOp, Question, Reads, Slot, Target};
use crate::query::Job;

/// A claim that says exactly where the player to move loses, or wins.
pub struct Law<'r> {
    speller: Speller<'r>,
    pub asked: &'r [(Target, Expr)],
    /// It asks nothing.
    condition: &'r Expr,
    is_of_losses: bool,
}

impl<'r> Law<'r> {
    pub fn of(speller: Speller<'r>) -> Option<Law<'r>> {
        let ExprKind::Logic(LogicOp::Iff, left, right) = &speller.claim.body.expr.kind else { return None };
        [(left, right), (right, left)].into_iter().find_map(|(question, condition)| match &question.kind {
            ExprKind::Ask(question @ (Question::Wins | Question::Loses), asked) => {
                let law = Law { speller, asked, condition, is_of_losses: *question == Question::Loses };
                (!law.reads().asks).then_some(law)
            }
            _ => None,
        })
    }

    fn reads(&self) -> Reads {
        Reads::of(self.condition, &self.speller.job.rules.defs)
    }

    /// A condition on the binders that holds wherever the player to move wins, or else wherever that player loses.
    pub fn premise(&self, wins: bool) -> String {
        let text = self.speller.text(self.condition.span);
        match (wins == self.is_of_losses, &self.condition.kind) {
            (true, ExprKind::Builtin(..) | ExprKind::Call(..)) => format!("not {text}"),
            (true, _) => format!("not ({text})"),
            (false, _) => as_premise(self.speller, self.condition),
        }
    }

    /// The losses as a condition on the position. `None` unless each binder in it is a param or part of the state.
    pub fn losses(&self) -> Option<String> {
        let (rules, mut lets, mut known) = (self.speller.job.rules, String::new(), Vec::new());
        let is_declared =
            |name: &str| rules.params.iter().any(|it| it.name == name) || rules.state.iter().any(|it| it.name == name);
        let binder = |expr: &Expr| match expr.kind {
            ExprKind::Local(slot) => Some((slot, self.speller.binder(slot)?)),
            _ => None,
        };
        for (target, value) in
            self.asked.iter().filter(|(it, _)| matches!(it.whole(), Target::Param(_) | Target::State(_)))
        {
            let name = rules.target_name(*target);
            match (binder(value), &value.kind) {
                (Some((slot, own)), _) if own == name => known.push(slot),
                (Some((slot, own)), _) if !is_declared(own) => {
                    lets += &format!("let {own} = {name}; ");
                    known.push(slot);
                }
                (_, ExprKind::List(items))
                    if let Some(items) = items.iter().map(binder).collect::<Option<Vec<(Slot, &str)>>>()
                        && !items.is_empty()
                        && items.iter().all(|(_, own)| !is_declared(own)) =>
                {
                    let (slots, names): (Vec<Slot>, Vec<&str>) = items.into_iter().unzip();
                    let list = match target {
                        // Heaps lose their zeros.
                        Target::State(index) if matches!(rules.state[*index].domain, Domain::Heaps) => {
                            format!("({name} ++ {:?})[0..{}]", vec![0; names.len()], names.len() - 1)
                        }
                        _ => name,
                    };
                    lets += &format!("let [{}] = {list}; ", names.join(", "));
                    known.extend(slots);
                }
                _ => {}
            }
        }
        let is_known = |slot: &Slot| known.contains(slot) || self.speller.binder(*slot).is_none();
        (locals(self.condition).iter().all(is_known) && !self.reads().position()).then(|| lets + &self.premise(false))
    }

    /// Whether it gives the losses among all the positions of each game that it is about, and the players take turns.
    pub fn is_complete(&self) -> bool {
        let (Speller { job, claim }, facts) = (self.speller, self.speller.job.program.facts(None));
        let has_history = facts.keeps_turn || facts.keeps_last || facts.keeps_opening || !facts.keeps_prev.is_empty();
        let from_zero = |slot: Slot| {
            claim.clauses.iter().any(|clause| {
                !matches!(clause, Clause::Lists { is_endless: false, .. })
                    && clause.endless_slot() == Some(slot)
                    && matches!(clause.expr().kind, ExprKind::Int(0))
            })
        };
        let read: Vec<Slot> = self.asked.iter().flat_map(|(_, value)| locals(value)).collect();
        let is_free = |slot: Slot| {
            let bounds_another = claim.clauses.iter().any(|clause| locals(clause.expr()).contains(&slot));
            from_zero(slot) && !bounds_another && read.iter().filter(|other| **other == slot).count() == 1
        };
        let is_covered = |index: usize| {
            let mut values = self.asked.iter().filter(|(target, _)| target.whole() == Target::State(index));
            let is_whole = |target: &Target| *target == target.whole();
            let value = values.next().filter(|(target, _)| is_whole(target) && values.next().is_none());
            matches!(value.map(|(_, value)| &value.kind), Some(ExprKind::Local(slot)) if is_free(*slot))
                && matches!(job.rules.state[index].domain.items(), Domain::Nat)
        };
        let sets_params = self.asked.iter().any(|(target, _)| matches!(target.whole(), Target::Param(_)));
        self.is_of_losses
            && !(has_history || facts.uses_again || job.rules.is_puzzle() || job.rules.for_points)
            && (!sets_params || self.reads().params.is_empty())
            && (0..job.rules.state.len()).all(is_covered)
    }
}

/// A claim that one player wins.
pub struct Promise {
    pub player: u8,
    /// Where it says so, unless that is in all its cases.
    pub premise: Option<String>,
}

impl Promise {
    pub fn of(speller: Speller<'_>) -> Option<Promise> {
        let (job, body) = (speller.job, &speller.claim.body.expr);
        let (premise, promised) = match &body.kind {
            ExprKind::Logic(LogicOp::Implies, premise, promised) => (Some(premise), &**promised),
            _ => (None, body),
        };
        let player = match &promised.kind {
            ExprKind::Ask(Question::Wins, asked) if starts_with_first(job, asked) => 0,
            ExprKind::Ask(Question::Loses, asked) if starts_with_first(job, asked) => 1,
            ExprKind::Compare(first, links) => match (&first.kind, &links[..]) {
                (
                    ExprKind::Ask(Question::Winner, _),
                    [(CompareOp::Equal, Expr { kind: ExprKind::Int(player), .. })],
                ) => u8::try_from(*player).ok()?,
                _ => return None,
            },
            _ => return None,
        };
        let asks = premise.is_some_and(|premise| Reads::of(premise, &job.rules.defs).asks);
        (!asks).then(|| Promise { player, premise: premise.map(|premise| as_premise(speller, premise)) })
    }
}

/// Whether the first player is to move in the position asked about.
pub fn starts_with_first(job: &Job<'_>, asked: &[(Target, Expr)]) -> bool {
    !job.is_given(Target::Turn) && asked.iter().all(|(target, _)| *target != Target::Turn)
}

/// So that `=>` may follow it.
fn as_premise(speller: Speller<'_>, condition: &Expr) -> String {
    let text = speller.text(condition.span);
    match condition.kind {
        ExprKind::Logic(LogicOp::Iff | LogicOp::Implies, ..) | ExprKind::If(..) | ExprKind::Let(..) => {
            format!("({text})")
        }
        _ => text,
    }
}
