//! Why a position is won or lost: one side's move, and its answer to each reply.

use rustc_hash::FxHashMap;

use super::guide::{Evaluation, Fastest, Guide, Stage};
use crate::base::halt::Run;
use crate::interp::Value;
use crate::ir;
use crate::query::solution::{MAX_LINE, optional};
use crate::query::{Job, Played, winner};
use crate::solve::Property;

/// An argument goes no deeper once it has this many steps.
pub const MAX_STEPS: usize = 2000;

#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// How many replies in a row are answered.
    pub depth: usize,
    /// The most replies that are listed in one position.
    pub replies: usize,
}

#[derive(Debug)]
pub struct Explanation {
    pub start: Stage,
    pub verdict: Evaluation,
    /// The player whose moves are given: the winner, or else the player to move.
    pub hero: u8,
    /// Depth first. Empty if the game is over.
    pub steps: Vec<Step>,
    /// `MAX_STEPS` ended it before the depth did.
    pub is_cut: bool,
    /// For independent heaps: at the start, and after the winning move if there is one.
    pub sums: Vec<NimSum>,
}

#[derive(Debug)]
pub struct Step {
    /// The number of moves before it, on the way from the start.
    pub ply: usize,
    pub mover: u8,
    /// One of all the moves there are, and not the hero's choice.
    pub is_reply: bool,
    pub played: Played,
    pub to: Stage,
    /// For the player to move after it.
    pub verdict: Evaluation,
    pub then: Then,
    /// It is the last reply listed, but there are more.
    pub has_more: bool,
}

/// What follows a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    Steps,
    Over,
    /// The position is explained by earlier steps.
    Above,
    /// The position is on the way from the start.
    Repeats,
    /// The argument goes no deeper.
    Stops,
}

/// Each heap, with its Grundy value.
#[derive(Debug)]
pub struct NimSum(pub Vec<(i64, i64)>);

impl NimSum {
    pub fn total(&self) -> i64 {
        self.0.iter().fold(0, |total, (_, value)| total ^ value)
    }
}

struct Arguer<'g, 'r> {
    guide: &'g mut Guide<'r>,
    /// `None` for a puzzle that cannot be solved, where every move is a reply.
    hero: Option<u8>,
    replies: usize,
    fastest: Fastest,
    steps: Vec<Step>,
    path: Vec<Stage>,
    /// With the depth to which each was explained.
    explained: FxHashMap<Stage, usize>,
    is_cut: bool,
}

pub fn explain<'r>(job: &'r Job<'r>, extent: Extent) -> Run<Explanation> {
    let mut guide = Guide::new(job, None);
    let start = guide.start()?;
    let advice = guide.advise(&start, Fastest::IfCheap)?;
    let (verdict, victor) = (advice.verdict, winner(job.rules, advice.verdict.outcome, start.turn));
    let is_hopeless = job.rules.is_puzzle() && verdict.margin.is_none() && victor.is_none();
    let hero = victor.unwrap_or(start.turn);
    let mut fastest = if advice.plies.is_some() { Fastest::Always } else { Fastest::Never };
    let (steps, is_cut) = loop {
        let mut arguer = Arguer {
            guide: &mut guide,
            hero: Some(hero).filter(|_| !is_hopeless),
            replies: extent.replies,
            fastest,
            steps: Vec::new(),
            path: Vec::new(),
            explained: FxHashMap::default(),
            is_cut: false,
        };
        arguer.argue(&start, extent.depth, 0)?;
        // Going round in a circle wins nothing, and the fastest wins never do.
        let circles = victor.is_some() && arguer.steps.iter().any(|step| step.then == Then::Repeats);
        if !circles || fastest == Fastest::Always {
            break (arguer.steps, arguer.is_cut);
        }
        fastest = Fastest::Always;
    };
    let won = steps.first().filter(|step| !step.is_reply).map(|step| &step.to);
    let sums = std::iter::once(&start).chain(won).map(|stage| nim_sum(&mut guide, stage));
    let sums = sums.collect::<Run<Option<Vec<NimSum>>>>()?.unwrap_or_default();
    Ok(Explanation { start, verdict, hero, steps, is_cut, sums })
}

impl Arguer<'_, '_> {
    /// `run` is the number of moves that the hero has just made in a row.
    fn argue(&mut self, stage: &Stage, depth: usize, run: usize) -> Run<Then> {
        let is_reply = self.hero != Some(stage.turn);
        if self.guide.end(stage)?.is_some() {
            return Ok(Then::Over);
        } else if self.path.contains(stage) {
            return Ok(Then::Repeats);
        } else if if is_reply { depth == 0 } else { run >= MAX_LINE.saturating_mul(depth.max(1)) } {
            return Ok(Then::Stops);
        } else if is_reply && self.explained.get(stage).is_some_and(|done| *done >= depth) {
            return Ok(Then::Above);
        } else if self.steps.len() >= MAX_STEPS && (is_reply || run > 0) {
            self.is_cut = true;
            return Ok(Then::Stops);
        }
        let (moves, has_more) = match is_reply {
            true => {
                self.guide.moves(stage, 0, self.replies).map(|page| (page.moves, page.has_more || page.overflows))?
            }
            false => (self.guide.advise(stage, self.fastest)?.best.into_iter().collect(), false),
        };
        self.path.push(stage.clone());
        let (count, ply) = (moves.len(), self.path.len() - 1);
        for (place, played) in moves.into_iter().enumerate() {
            let (to, index) = (stage.after(&played), self.steps.len());
            let (verdict, has_more) = (self.guide.verdict(&to)?, has_more && place + 1 == count);
            let (mover, then) = (stage.turn, Then::Steps);
            self.steps.push(Step { ply, mover, is_reply, played, to: to.clone(), verdict, then, has_more });
            let (depth, run) = if is_reply { (depth - 1, 0) } else { (depth, run + 1) };
            self.steps[index].then = crate::base::deep(|| self.argue(&to, depth, run))?;
        }
        self.path.pop();
        self.explained.insert(stage.clone(), depth);
        Ok(if count == 0 { Then::Stops } else { Then::Steps })
    }
}

/// `None` unless the position is a sum of heaps whose Grundy values are known.
fn nim_sum(guide: &mut Guide<'_>, stage: &Stage) -> Run<Option<NimSum>> {
    let Some(variable) = ir::heaps_of(guide.job.rules, guide.job.program.facts(None), &stage.position) else {
        return Ok(None);
    };
    let (mut alone, mut heaps) = (stage.clone(), Vec::new());
    for heap in stage.position.state[variable].iter() {
        alone.position.state[variable] = Value::ints([heap.int()]);
        let Some(value) = optional(guide.spot(&alone)?.number(Property::Grundy))? else { return Ok(None) };
        heaps.push((heap.int(), value));
    }
    Ok(Some(NimSum(heaps)))
}
