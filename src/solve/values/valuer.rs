//! Decides whether the rules give positions a value, and which method works it out.

use super::regions::Regions;
use super::search::StateSearch;
use super::{Arena, CanonicalForm};
use crate::base::halt::{Halt, Run};
use crate::interp::{Interpreter, Position};
use crate::lang::rules::{ExprKind, GameResult, Reads};
use crate::solve::answer::no_grundy_at_end;
use crate::solve::parts::PartValues;
use crate::solve::{Answer, Engine, Property, Solver};

pub(super) const OTHER_END: &str = "play can end in a draw, or in a win for the player to move as in misère play";

const BY_REGIONS: &str = "canonical forms of independent regions, because each move reads and changes a few cells";

/// The values of one game's positions. What it finds for one position serves the next.
pub struct Valuer {
    pub arena: Arena,
    engine: Engine,
    refusal: Option<&'static str>,
    regions: Regions,
    parts: Option<PartValues>,
    search: StateSearch,
    notes: Vec<String>,
}

impl Valuer {
    pub fn new(interp: &Interpreter<'_>, engine: Engine) -> Valuer {
        Valuer {
            arena: Arena::new(interp.budget),
            engine,
            refusal: refusal(interp),
            regions: Regions::default(),
            parts: (engine != Engine::Reference).then(|| PartValues::new(interp, engine)).flatten(),
            search: StateSearch::new(interp, engine),
            notes: Vec::new(),
        }
    }

    /// Left's options are the first player's moves from this state, and Right's the second's,
    /// whoever is to move in `position`.
    pub fn value(&mut self, solver: &mut Solver<'_>, position: &Position) -> Run<CanonicalForm> {
        if let Some(reason) = self.refusal {
            return Err(Halt::undefined("value", reason));
        }
        let position = Position { turn: 0, repeats: false, ..position.clone() };
        if solver.interp.facts.not_impartial.is_none() {
            let answer = solver.ask(&position, Property::Grundy).map_err(about_value)?;
            let Answer::Number(grundy) = answer else { unreachable!("`Property::Grundy` is answered by a number") };
            return Ok(self.arena.nimber(grundy as u64)?);
        }
        let interp = &mut solver.interp;
        if self.engine != Engine::Reference
            && let Some(form) = self.regions.value(interp, &mut self.arena, &position)?
        {
            self.notes = vec![BY_REGIONS.into()];
            return Ok(form);
        }
        if let Some(parts) = &mut self.parts
            && let Some(form) = parts.value(interp, &mut self.arena, &position)?
        {
            self.notes = parts.take_notes();
            return Ok(form);
        }
        let form = self.search.value(interp, &mut self.arena, &position);
        self.notes = self.search.take_notes();
        form
    }

    /// Which methods the last question used.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }
}

/// An impartial game has a value exactly where it has a Grundy value, so only the message changes.
fn about_value(mut halt: Halt) -> Halt {
    if let Halt::Undefined(problem) = &mut halt {
        if matches!(no_grundy_at_end(), Halt::Undefined(at_end) if at_end.message == problem.message) {
            return Halt::undefined("value", OTHER_END);
        }
        problem.message = problem.message.replacen("`grundy`", "`value`", 1);
    }
    halt
}

/// Why no position of these rules has a value.
fn refusal(interp: &Interpreter<'_>) -> Option<&'static str> {
    let (rules, facts, mut reads) = (interp.rules, interp.facts, Reads::default());
    rules.moves.iter().for_each(|rule| rule.each_expr(&mut |expr| reads.add(expr, &rules.defs)));
    for end in &rules.ends {
        reads.add(&end.condition, &rules.defs);
        if let GameResult::Wins(player) | GameResult::Loses(player) = &end.result
            && !matches!(player.kind, ExprKind::Last)
        {
            reads.add(player, &rules.defs);
        }
    }
    if rules.is_puzzle() || rules.for_points || facts.uses_again || facts.not_impartial.is_none() {
        return facts.not_impartial;
    }
    let reasons = [
        (reads.last, "the rules read `last`, but in a sum a player may move twice running in one part"),
        (
            facts.keeps_opening || !facts.keeps_prev.is_empty(),
            "the players' moves differ and depend on `prev` or `opening`, but in a sum the previous move may be \
             in another part; keep what matters in a state variable",
        ),
    ];
    reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
}
