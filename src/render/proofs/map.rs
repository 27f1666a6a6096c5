//! The picture of a claim's small positions.

use super::theorem::Wording;
use super::wording::{equation, joined, marked};
use crate::lang::rules::Target;
use crate::query::proofs::Picture;
use crate::render::paper::{Block, Map, Prose};
use crate::render::words::player;

pub fn map(wording: Wording<'_>, picture: &Picture) -> Option<Block> {
    let (job, from) = (wording.speller.job, wording.position(&picture.asked)?);
    let fixed = picture.fixed.iter().map(|(name, value)| marked(equation(name, value)));
    let mut caption = Prose::from("The small cases in which the player to move loses").then(from);
    if !picture.fixed.is_empty() {
        caption = caption.words(", for ").then(joined(fixed.collect(), "and"));
    }
    let turn = Target::Turn;
    if job.program.facts(None).keeps_turn
        && !job.is_given(turn)
        && picture.asked.iter().all(|(target, _)| *target != turn)
    {
        caption = caption.words(format!(" (that player is {})", player(job.rules, Some(0))));
    }
    caption = caption.words(", as the solver finds them.");
    if picture.losses.iter().flatten().any(Option::is_none) {
        caption = caption.words(" A gap is a draw, or a position that the theorem is not about.");
    }
    Some(Block::Map(Map { axes: picture.axes.clone(), losses: picture.losses.clone(), caption }))
}
