//! The winning strategy: in words where no certificate gives them, and as a block to paste.

use super::caps;
use super::wording::{paragraph, step};
use crate::base::words::listed;
use crate::lang::rules::Question;
use crate::prove::evidence::{Evidence, Repetition};
use crate::query::Job;
use crate::query::proofs::{Dossier, StrategyBlock, questions};
use crate::render::paper::Block;
use crate::render::words::player;

pub fn in_words(job: &Job<'_>, dossier: &Dossier<'_>) -> Option<Block> {
    let asked = questions(job.rules, dossier.verdict.claim);
    asked.iter().find(|(question, _)| matches!(question, Question::Wins | Question::Loses | Question::Winner))?;
    let (evidence, again) = (&*dossier.verdict.proof.as_ref()?.evidence, job.program.facts(None).uses_again);
    let by_values = match evidence {
        Evidence::Caps { .. } => return Some(caps::strategy()),
        Evidence::Heaps { .. } => evidence.shows_an_end(),
        Evidence::Periods(periods) => matches!(periods.shown.first(), Some((_, Repetition::Octal(_)))),
        _ => false,
    };
    let text = match &dossier.strategy {
        _ if by_values => {
            "Work out the nim-sum of the Grundy values of the heaps. If it is 0, you lose against best play. If not, pick a heap \
             whose value has a 1 at the highest binary place of that nim-sum. Some move in that heap makes the nim-sum 0: make it, \
             and do the same at each turn."
        }
        Some(_) if job.rules.is_puzzle() => {
            "Always move to a position from which the theorem says that the puzzle can be solved."
        }
        Some(_) if again => {
            "Always leave your opponent a position that loses by the formula of the theorem. With a move that lets you move again, \
             go to one that does not."
        }
        Some(_) => {
            "Always move to a position that loses by the formula of the theorem. Your opponent must then play from it."
        }
        None => return None,
    };
    Some(step("How to win.", text))
}

pub fn block(job: &Job<'_>, block: &StrategyBlock) -> Vec<Block> {
    let names = |is_proved: bool| -> Vec<&str> {
        block
            .players
            .iter()
            .filter(|(_, own)| *own == is_proved)
            .map(|(who, _)| player(job.rules, Some(*who)))
            .collect()
    };
    let (proved, open) = (names(true), names(false));
    let mut text = "To try the strategy, add these lines to the file.".to_string();
    if !proved.is_empty() {
        let claims = if proved.len() == 1 { "the claim" } else { "the claims" };
        let same = if job.given.is_empty() { "" } else { ", with the same settings," };
        let three = if block.is_for_three_heaps { ", for three heaps" } else { "" };
        text += &format!(
            " Then `whowins check`{same} proves {claims} at the end: by `wins_with`, it wins against every defence{three}."
        );
    }
    if !open.is_empty() {
        let whose = if proved.is_empty() { String::new() } else { format!(" for {}", listed(&open, "and")) };
        text += &format!(" That it wins{whose} follows from the proof above, but `wins_with` did not prove it.");
    }
    vec![paragraph(text), Block::Code(block.text.clone())]
}
