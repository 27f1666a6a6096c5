//! The Grundy value of a single heap, as a claim of its own, where a proof about any number of heaps rests on it.

use super::source::Speller;
use crate::base::diagnostic::Span;
use crate::lang::rules::{Builtin, Claim, Clause, Expr, ExprKind, Pattern, Slot, Target};

use crate::prove::Proof;
use crate::prove::certificate::{self, Certificate};
use crate::prove::evidence::{Evidence, Joining};
use crate::query::Job;

/// A heap of `size` has the Grundy value `value`. It is what the proof's only relation says.
pub struct OneHeap {
    pub size: String,
    /// In the rule language.
    pub value: String,
    pub certificate: Option<Certificate>,
}

pub fn find<'r>(job: &'r Job<'r>, claim: &'r Claim, proof: &Proof) -> Option<OneHeap> {
    let Evidence::Heaps { relations, .. } = &*proof.evidence else { return None };
    let [relation] = &relations[..] else { return None };
    let Some(Clause::Lists { slot: list, is_endless: true, .. }) = claim.clauses.last() else { return None };
    let (asked, total) = match (relation.joining, relation.sum.is_grundy, relation.total.is_grundy) {
        (Joining::Xor, true, false) => (relation.sum.span, relation.total.span),
        (Joining::Xor, false, true) => (relation.total.span, relation.sum.span),
        _ => return None,
    };
    let (speller, is_list) = (Speller { job, claim }, |expr: &Expr| is_local(expr, *list));
    let ExprKind::Ask(_, overrides) = &part(claim, asked)?.kind else { return None };
    let ExprKind::Builtin(Builtin::NimSum, args) = &part(claim, total)?.kind else { return None };
    let (size, value) = match &args.first()?.kind {
        ExprKind::Comprehension(term, clauses)
            if let [Clause::Bind(Pattern::Slot(_), items)] = &clauses[..]
                && is_list(items) =>
        {
            (speller.looped_names(total)?.pop()?, speller.text(term.span))
        }
        _ if is_list(&args[0]) => (speller.fresh("n"), speller.fresh("n")),
        _ => return None,
    };
    let (heaps, others): (Vec<(Target, Expr)>, Vec<_>) =
        overrides.iter().cloned().partition(|(_, value)| is_list(value));
    let [(heaps, _)] = heaps[..] else { return None };
    if claim.binders.iter().any(|(name, _)| *name == size) {
        return None;
    }
    let mut overrides = speller.overrides(&others);
    overrides.push(format!("{} = [{size}]", job.rules.target_name(heaps)));
    let binders = speller.binders(&|_, items| format!("{size} in {items}"));
    let lemma = format!("claim \"one heap\" {binders}: grundy({}) == ({value})", overrides.join(", "));
    let certificate = speller.with_added(&lemma, |job, lemma| certificate::find(&job.goal(lemma)).ok())?;
    Some(OneHeap { size, value, certificate })
}

fn is_local(expr: &Expr, slot: Slot) -> bool {
    matches!(expr.kind, ExprKind::Local(own) if own == slot)
}

/// The part of the claim's condition that lies at `span`, unless the condition names something with `let`.
fn part(claim: &Claim, span: Span) -> Option<&Expr> {
    let (mut found, mut has_let) = (None, false);
    claim.body.expr.walk(&mut |inner| {
        found = found.or((inner.span == span).then_some(inner));
        has_let |= matches!(inner.kind, ExprKind::Let(..));
    });
    found.filter(|_| !has_let)
}
