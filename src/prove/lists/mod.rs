//! Proofs for any number of heaps, by the theorem of Sprague and Grundy.
//!
//! The claim reads its list only through a few totals (`folds`), and the Grundy value of independent heaps is one: the
//! nim-sum of the values of the single heaps. Some relations between totals hold for every list once they hold for
//! every list of one item. Each of those is a claim about numbers, and so is the claim itself, for all totals that are
//! so related. The other provers decide them.

mod folds;

use super::evidence::{Evidence, Joining, Relation, Total};
use super::{Attempt, Goal, Method, Obstacle, ObstacleKind, Proof, Prover};
use crate::ir::{self, Division, Spent};
use crate::lang::facts::RuleFacts;
use crate::lang::rules::{
    BinaryOp, Body, Builtin, Claim, Clause, CompareOp, Domain, End, Expr, ExprKind, GameResult, LogicOp, Pattern,
    Question, Reads, Slot, Target,
};
use folds::{Fold, Folding, reads};

/// A list that passes a claim's filters is sought among those of one item, repeated so often.
const TRIED_LENGTHS: [i64; 9] = [0, 1, 2, 3, 4, 5, 10, 25, 100];

pub struct ByHeaps;

impl Prover for ByHeaps {
    fn seeks(&self) -> &'static str {
        "any number of heaps"
    }

    fn attempt(&self, goal: &Goal<'_>) -> Result<Attempt, Obstacle> {
        let claim = goal.claim;
        let lists = claim.clauses.iter().enumerate().filter(|(_, clause)| matches!(clause, Clause::Lists { .. }));
        let [(place, &Clause::Lists { slot: list, ref items, is_endless })] = lists.collect::<Vec<_>>()[..] else {
            return Err(Obstacle::new("more than one binder runs through `lists`"));
        };
        let (heaps, ends_at_zeros) = independent_heaps(goal).unzip();
        let mut folding = Folding::new(goal.rules, list, heaps, claim.body.slots);
        let (item, length) = (folding.new_slot(), folding.new_slot());
        // From the first clause that reads the list on, the filters become part of the condition.
        let later = &claim.clauses[place + 1..];
        let (others, about_list) =
            later.split_at(later.iter().take_while(|clause| !reads(clause.expr(), &[list])).count());
        let mut parts = Parts { goal, outer: [&claim.clauses[..place], others].concat(), slots: folding.slots };
        let mut body = claim.body.expr.clone();
        for clause in about_list.iter().rev() {
            let Clause::Filter(filter) = clause else {
                return Err(Obstacle::new("a binder comes after a use of the list"));
            };
            body = parts.logic(LogicOp::Implies, filter.clone(), body);
        }
        let of_no_items = body.clone();
        folding.rewrite(&mut body)?;
        parts.slots = folding.slots;

        let one_item = if is_endless {
            Clause::Endless(item, items.clone())
        } else {
            Clause::Bind(Pattern::Slot(item), items.clone())
        };
        let alone = [one_item.clone(), parts.named(list, parts.at(ExprKind::List(vec![parts.local(item)])))];
        let mut relations = Vec::new();
        let (totals, lemma) = parts.relate(&folding.folds, &alone, &mut relations)?;
        if let (Some(heaps), Some(true), true) = (heaps, ends_at_zeros, folding.asks) {
            parts.require_empty_heaps_to_be_stuck(heaps, &folding.folds, &alone)?;
        }
        // No single item need exist, so the empty list is a claim of its own. It also meets any fault in the binders.
        let empty = [parts.named(item, items.clone()), parts.named(list, parts.at(ExprKind::List(Vec::new())))];
        let in_order = Parts { outer: [&claim.clauses[..place], &empty, others].concat(), ..parts };
        in_order
            .prove(&[], of_no_items)
            .map_err(|why| Obstacle { reason: "the empty list is not settled".into(), ..why })?;
        let unmet = |_| Obstacle::new("the claim does not follow from what was proved of a single heap");
        let cases = parts.prove(&totals, body).map_err(unmet)?.cases;
        if !about_list.is_empty() {
            let repeated = parts.at(ExprKind::Builtin(Builtin::Repeat, vec![parts.local(item), parts.local(length)]));
            let lengths = Clause::Bind(
                Pattern::Slot(length),
                parts.at(ExprKind::List(TRIED_LENGTHS.map(|length| parts.int(length)).into())),
            );
            let clauses =
                [one_item, lengths, parts.named(list, repeated)].into_iter().chain(about_list.iter().cloned());
            if !matches!(
                parts.attempt(&clauses.collect::<Vec<Clause>>(), parts.at(ExprKind::Bool(false))),
                Attempt::Refuted(_) | Attempt::RefutedSomewhere(_)
            ) {
                return Err(Obstacle::new("no short list was found that passes the claim's filters"));
            }
        }
        let (lemma, automata) =
            lemma.map_or(("there is nothing to show.".into(), Vec::new()), |it| (it.reason, it.automata));
        let opening = match folding.asks {
            true => {
                "Each heap is a game of its own, so by the theorem of Sprague and Grundy the value of any number of heaps is the nim-sum of theirs."
            }
            false => "The claim reads the list only through totals over its items.",
        };
        let reason = format!("{opening} That reduces the claim to a single heap. {lemma}");
        let evidence = Evidence::Heaps { asks: folding.asks, relations };
        Ok(Attempt::Proved(Proof { automata, ..Proof::by(Method::SpragueGrundy, cases, reason, evidence) }))
    }
}

/// The state variable whose items are games of their own, whatever their number; and whether the game also ends where
/// they are all 0.
fn independent_heaps(goal: &Goal<'_>) -> Option<(usize, bool)> {
    let (rules, facts) = (goal.rules, &goal.facts[0]);
    let (heaps, ends_at_zeros) = ir::independent_heaps(rules, facts).map(|heaps| (heaps, false)).or_else(|| {
        let sum = ir::sum(rules, facts)?;
        let [summand @ ir::Summand { division: Division::Items { .. }, .. }] = &sum.summands[..] else { return None };
        let (heaps, at_zeros) =
            (summand.variables[0], sum.ends.iter().flat_map(|end| end.values()).any(|spent| *spent == Spent::Zeros));
        let domain = &rules.state[heaps].domain;
        (!at_zeros || matches!(domain.items(), Domain::Nat))
            .then_some((heaps, at_zeros && !matches!(domain, Domain::Heaps)))
    })?;
    let starts_apart =
        rules.state.iter().all(|variable| !Reads::of(&variable.start.expr, &rules.defs).state.contains(&heaps));
    let is_given =
        |target: Target| target == Target::Last || target != target.whole() && target.whole() == Target::State(heaps);
    let is_plain = rules.symmetries.is_empty() && !goal.given.iter().any(|(target, _)| is_given(*target));
    (starts_apart && is_plain).then_some((heaps, ends_at_zeros))
}

/// The question and its overrides, if a total is the answer to one.
fn asked_in(total: &mut Expr) -> Option<(&mut Question, &mut Vec<(Target, Expr)>)> {
    match &mut total.kind {
        ExprKind::Let(_, _, body) => crate::base::deep(|| asked_in(body)),
        ExprKind::Ask(question, overrides) => Some((question, overrides)),
        _ => None,
    }
}

/// Makes and decides the claims about numbers that the proof is made of.
struct Parts<'a> {
    goal: &'a Goal<'a>,
    /// The claim's clauses that have nothing to do with the list.
    outer: Vec<Clause>,
    slots: usize,
}

impl Parts<'_> {
    /// Clauses that bind the totals' slots to all values that the proved relations allow; and the proof of one relation.
    fn relate(
        &self,
        folds: &[Fold],
        alone: &[Clause],
        relations: &mut Vec<Relation>,
    ) -> Result<(Vec<Clause>, Option<Proof>), Obstacle> {
        let (mut clauses, mut lemma, mut nim_sums, mut related) = (Vec::new(), None, Vec::<&Fold>::new(), Vec::new());
        let (xors, others): (Vec<&Fold>, Vec<&Fold>) = folds.iter().partition(|fold| fold.joining == Joining::Xor);
        for fold in xors.into_iter().chain(others) {
            let relation = |sum: Expr, total: Expr| self.relation(fold.joining, sum, total);
            let proved = nim_sums
                .iter()
                .find_map(|sum| Some((*sum, self.prove(alone, relation(sum.value.clone(), fold.value.clone())).ok()?)));
            let truths = self.at(ExprKind::List([false, true].map(|truth| self.at(ExprKind::Bool(truth))).into()));
            clauses.push(match fold.joining {
                Joining::Xor | Joining::Add => Clause::Endless(fold.slot, self.int(0)),
                Joining::And | Joining::Or => Clause::Bind(Pattern::Slot(fold.slot), truths),
            });
            match proved {
                Some((sum, proof)) => {
                    clauses.push(Clause::Filter(relation(self.local(sum.slot), self.local(fold.slot))));
                    related.extend(
                        [sum.slot, fold.slot]
                            .into_iter()
                            .filter(|_| matches!(fold.joining, Joining::Xor | Joining::Add)),
                    );
                    related.push(fold.slot);
                    lemma.get_or_insert_with(|| proof.clone());
                    let [sum, total] = [sum, fold].map(|fold| Total {
                        span: fold.value.span,
                        is_grundy: asked_in(&mut fold.value.clone()).is_some(),
                    });
                    relations.push(Relation { sum, total, joining: fold.joining, proof });
                }
                None => nim_sums.extend((fold.joining == Joining::Xor).then_some(fold)),
            }
        }
        // A total that is in no relation must still have no fault, and not be negative.
        for fold in folds.iter().filter(|fold| !related.contains(&fold.slot)) {
            let is_defined = match fold.joining {
                Joining::Xor | Joining::Add => {
                    self.compared(fold.value.clone(), CompareOp::GreaterOrEqual, self.int(0))
                }
                Joining::And | Joining::Or => {
                    self.logic(LogicOp::Or, fold.value.clone(), self.at(ExprKind::Bool(true)))
                }
            };
            lemma.get_or_insert(self.prove(alone, is_defined)?);
        }
        Ok((clauses, lemma))
    }

    /// A relation between a nim-sum and another total, which holds for no items, and for two lists joined if for each.
    fn relation(&self, joining: Joining, sum: Expr, total: Expr) -> Expr {
        let is_zero = |mut sum: Expr| match asked_in(&mut sum) {
            Some((question, _)) => {
                *question = Question::Loses;
                sum
            }
            None => self.compared(sum, CompareOp::Equal, self.int(0)),
        };
        let natural_and = |term: Expr| {
            let is_natural = self.compared(total.clone(), CompareOp::GreaterOrEqual, self.int(0));
            self.logic(LogicOp::And, is_natural, self.compared(sum.clone(), CompareOp::Equal, term))
        };
        match joining {
            Joining::Xor => natural_and(total.clone()),
            Joining::Add => natural_and(self.at(ExprKind::Binary(
                BinaryOp::Remainder,
                Box::new(total.clone()),
                Box::new(self.int(2)),
            ))),
            Joining::And => self.logic(LogicOp::Implies, total, is_zero(sum)),
            Joining::Or => self.logic(LogicOp::Or, total, is_zero(sum)),
        }
    }

    /// Heaps that end the game when all are 0 are independent only if a heap of 0 has no move.
    fn require_empty_heaps_to_be_stuck(&self, heaps: usize, folds: &[Fold], alone: &[Clause]) -> Result<(), Obstacle> {
        // In these rules a position is lost just if it has no move.
        let (mut rules, span) = (self.goal.rules.clone(), self.goal.claim.span);
        let can_move = self.at(ExprKind::Not(Box::new(self.at(ExprKind::Stuck))));
        rules.ends =
            vec![End { span, condition: can_move, result: GameResult::Wins(self.at(ExprKind::Turn)), slots: 0 }];
        let facts = [RuleFacts::of(&rules, None)];
        let parts = Parts {
            goal: &Goal { rules: &rules, facts: &facts, ..*self.goal },
            outer: self.outer.clone(),
            slots: self.slots,
        };
        for mut asked in folds.iter().map(|fold| fold.value.clone()) {
            let Some((question, overrides)) = asked_in(&mut asked) else { continue };
            *question = Question::Loses;
            overrides.retain(|(target, _)| *target != Target::State(heaps));
            overrides.push((Target::State(heaps), self.at(ExprKind::List(vec![self.int(0)]))));
            parts
                .prove(alone, asked)
                .map_err(|_| Obstacle::new("a heap of 0 may have a move, so the end joins the heaps"))?;
        }
        Ok(())
    }

    fn prove(&self, clauses: &[Clause], condition: Expr) -> Result<Proof, Obstacle> {
        match self.attempt(clauses, condition) {
            Attempt::Proved(proof) => Ok(proof),
            Attempt::Refuted(_) | Attempt::RefutedSomewhere(_) => {
                Err(Obstacle::new("the claim does not follow from what holds of a single heap"))
            }
            Attempt::NoProof(why) => {
                let kind =
                    why.of_kind(ObstacleKind::OutOfFuel).map_or(ObstacleKind::Unsupported, |obstacle| obstacle.kind);
                Err(Obstacle { kind, reason: format!("a single heap is not settled: {why}"), span: why.span() })
            }
        }
    }

    /// Of the condition, for the outer clauses and then these.
    fn attempt(&self, clauses: &[Clause], condition: Expr) -> Attempt {
        let (clauses, mut binders) = ([&self.outer[..], clauses].concat(), Vec::new());
        clauses.iter().for_each(|clause| clause.each_slot(&mut |slot| binders.push((String::new(), slot))));
        let claim =
            Claim { clauses, binders, body: Body { expr: condition, slots: self.slots }, ..self.goal.claim.clone() };
        super::claim(&Goal { claim: &claim, ..*self.goal })
    }

    fn at(&self, kind: ExprKind) -> Expr {
        Expr { kind, span: self.goal.claim.body.expr.span }
    }

    fn int(&self, number: i64) -> Expr {
        self.at(ExprKind::Int(number))
    }

    fn local(&self, slot: Slot) -> Expr {
        self.at(ExprKind::Local(slot))
    }

    fn named(&self, slot: Slot, value: Expr) -> Clause {
        Clause::Bind(Pattern::Slot(slot), self.at(ExprKind::List(vec![value])))
    }

    fn compared(&self, a: Expr, relation: CompareOp, b: Expr) -> Expr {
        self.at(ExprKind::Compare(Box::new(a), vec![(relation, b)]))
    }

    fn logic(&self, operator: LogicOp, a: Expr, b: Expr) -> Expr {
        self.at(ExprKind::Logic(operator, Box::new(a), Box::new(b)))
    }
}
