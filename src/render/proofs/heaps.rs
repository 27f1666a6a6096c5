//! The argument for any number of heaps, by the theorem of Sprague and Grundy.

use super::formula::formula;
use super::theorem::Wording;
use super::wording::{Aim, GRUNDY_VALUE, SPRAGUE_GRUNDY, marked, paragraph, proof};
use super::{argument as by_evidence, cases};
use crate::lang::rules::Builtin;
use crate::lang::syntax::{parse_expression, tree};
use crate::prove::evidence::{Joining, Relation, Total};
use crate::query::proofs::{OneHeap, questions};
use crate::render::paper::{Block, Prose};

/// The lemmas with their proofs, and then the proof of the theorem.
pub fn argument(wording: Wording<'_>, asks: bool, relations: &[Relation], one_heap: Option<&OneHeap>) -> Vec<Block> {
    let (rules, mut blocks) = (wording.rules, Vec::new());
    if asks {
        blocks.push(paragraph(format!("The proof uses Grundy values. {GRUNDY_VALUE}")));
    }
    for relation in relations {
        let statement = match one_heap {
            Some(OneHeap { size, value, .. }) => marked(format!(
                "For every size ${size}$ that the theorem allows, a single heap of ${size}$ has the Grundy value "
            ))
            .math(formula(rules, value)),
            None => Prose::from("For each list of one item that the theorem allows, ").then(related(wording, relation)),
        };
        blocks.push(Block::Statement("Lemma", statement.words(".")));
        blocks.extend(match one_heap.and_then(|heap| heap.certificate.as_ref()) {
            Some(certificate) => cases::argument(rules, certificate, Aim::Lemma),
            None => proof("Proof.", by_evidence(wording, &relation.proof, Aim::Lemma, false)),
        });
    }
    let opening = if asks { SPRAGUE_GRUNDY } else { "The theorem reads its list only through totals over the items." };
    let mut text = marked(opening);
    for relation in relations {
        text = match one_heap {
            Some(_) => text.words(" By the lemma, "),
            None => text.words(
                " What its lemma says is true of the empty list, and stays true when two lists are \
             joined. So for every list that the theorem allows, ",
            ),
        };
        text = text.then(related(wording, relation)).words(".");
    }
    let closing = match (asks, one_heap) {
        (true, Some(_)) => " The player to move loses exactly when that is 0, and the theorem follows.",
        _ => " The computer checked that the theorem holds for all values that the totals can then have.",
    };
    let opening = if relations.is_empty() { "Proof." } else { "Proof of the theorem." };
    blocks.extend(proof(opening, vec![Block::Paragraph(text.words(closing))]));
    blocks
}

fn related(wording: Wording<'_>, relation: &Relation) -> Prose {
    let name = |total: Total| match total.is_grundy {
        true if questions(wording.rules, wording.speller.claim).len() == 1 => {
            Prose::from("the Grundy value of the position")
        }
        true => Prose::from("the Grundy value of the position in ").math(wording.formula(total.span)),
        false if is_call(&wording.speller.text(total.span)) => Prose::default().math(wording.formula(total.span)),
        // A comparison with `[]`, or a `let`.
        false => Prose::from("the length of the list in ").math(wording.formula(total.span)),
    };
    let (sum, total) = (name(relation.sum), name(relation.total));
    match relation.joining {
        Joining::Xor if relation.total.is_grundy => total.words(" is ").then(sum),
        Joining::Xor => sum.words(" is ").then(total),
        Joining::Add => sum.words(" is the remainder of ").then(total).words(" modulo 2"),
        Joining::And => sum.words(" is 0 whenever ").then(total).words(" is true"),
        Joining::Or => sum.words(" is 0 whenever ").then(total).words(" is false"),
    }
}

fn is_call(text: &str) -> bool {
    let totals = [Builtin::NimSum, Builtin::Sum, Builtin::Count, Builtin::Len, Builtin::All, Builtin::Any];
    let is_total = |name: &str| totals.iter().any(|total| total.name() == name);
    parse_expression(text).is_ok_and(|expr| matches!(expr.kind, tree::ExprKind::Call(name, _) if is_total(&name.text)))
}
