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
    if by_values {
        return Some(step(
            "How to win.",
            "Work out the nim-sum of the Grundy values of the heaps. If it is 0, you lose against best play. If not, \
             pick a heap whose value has a 1 at the highest binary place of that nim-sum. Some move in that heap \
             makes the nim-sum 0: make it, and do the same at each turn.",
        ));
    }
    let who = match dossier.strategy.as_ref()?.players[..] {
        [(only, _)] if !job.rules.is_puzzle() => format!("are {} and can win", player(job.rules, Some(only))),
        _ => "can win".into(),
    };
    let aim = match (job.rules.is_puzzle(), again) {
        (true, _) => "to a position in which the theorem's condition for a loss fails",
        (_, true) => {
            "to a position that meets the theorem's condition for a loss; but if you move again, to one that does not"
        }
        _ => "to a position that meets the theorem's condition for a loss",
    };
    Some(step("How to win.", format!("If you {who} at the start, always move {aim}.")))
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
    let mut text =
        "To try the strategy in the games that the theorem is about, add these lines to the file.".to_string();
    if !proved.is_empty() {
        let claims = if proved.len() == 1 { "the claim" } else { "the claims" };
        let same = if job.given.is_empty() { "" } else { ", with the same settings," };
        let heaps = block.heaps.map(|count| format!(", for {count} heaps")).unwrap_or_default();
        text += &format!(
            " Then `whowins check`{same} proves {claims} at the end: `wins_with` confirms that the strategy beats \
             every defence{heaps}."
        );
    }
    if !open.is_empty() {
        let whose = listed(&open, "or");
        text += &format!(
            " Wherever {whose} can win, the strategy does so. That follows from the proof above; there is no claim of `wins_with` to confirm it."
        );
    }
    vec![paragraph(text), Block::Code(block.text.clone())]
}
