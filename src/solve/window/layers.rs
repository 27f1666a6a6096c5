//! Solves layer after layer until a window of them recurs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::periodic::{Periodic, UNKNOWN};
use super::survey::{Expansion, LayerEdge, Survey};
use crate::base::halt::Halt;
use crate::base::limits::MemoryClaim;
use crate::base::saturated;
use crate::interp::Outcome;
use crate::logic::Obstacle;
use crate::logic::cases::Meter;

const PENDING: u32 = UNKNOWN - 1;
const WIN: u32 = Outcome::Win as u32;
const LOSE: u32 = Outcome::Lose as u32;
const DRAW: u32 = Outcome::Draw as u32;

struct SolvedLayers {
    /// Layer after layer, one entry for each rest.
    entries: Vec<u32>,
    width: usize,
    holds_grundy: bool,
    /// What a position is from which no result can be forced.
    endless_play: u32,
    seen: Vec<bool>,
}

/// For each rest of the survey, its answers by counter; and how many layers were solved.
pub fn columns(
    survey: &Survey,
    holds_grundy: bool,
    must_finish: bool,
    meter: &Meter<'_>,
    memory: &mut MemoryClaim,
) -> Result<(Vec<Periodic>, i64), Obstacle> {
    let (width, span) = (survey.rests.len(), saturated(survey.span as u64));
    let endless_play = match (holds_grundy, must_finish) {
        (true, _) => UNKNOWN,
        (false, true) => LOSE,
        (false, false) => DRAW,
    };
    let mut table = SolvedLayers { entries: Vec::new(), width, holds_grundy, endless_play, seen: Vec::new() };
    // For each rest: its progressions, by the next counter that they hold.
    let mut due: Vec<BinaryHeap<Reverse<(i64, usize)>>> = (survey.progressions.iter())
        .map(|progressions| {
            progressions.iter().enumerate().map(|(place, progression)| Reverse((progression.first, place))).collect()
        })
        .collect();
    let mut expansions = Vec::with_capacity(width);
    // Brent's method: each window is compared with the one at `mark`, which moves up ever more rarely.
    let (mut mark, mut patience) = (saturated(survey.threshold as u64), survey.modulus as usize);
    // How many of the newest entries are those of the window that ends at `mark`.
    let matching = |entries: &[u32], mark: usize| {
        let earlier = entries[(mark - span) * width..mark * width].iter().rev();
        earlier.zip(entries.iter().rev()).take_while(|(then, now)| then == now).count()
    };
    let mut layer = 0;
    loop {
        if layer > mark && (layer - mark) % survey.modulus as usize == 0 {
            let matched = matching(&table.entries, mark);
            if matched == span * width {
                break;
            }
            meter.spend(matched as u64 / 32)?;
            if layer - mark >= patience {
                (mark, patience) = (layer, 2 * patience);
            }
        }
        expansions.clear();
        for (due, progressions) in due.iter_mut().zip(&survey.progressions) {
            let next = due.pop().filter(|Reverse((next, _))| *next == layer as i64);
            let Reverse((next, place)) = next.ok_or_else(Obstacle::fault)?;
            let progression = &progressions[place];
            if progression.last.is_none_or(|last| next < last) {
                due.push(Reverse((next + progression.stride, place)));
            }
            expansions.push(&progression.expansion);
        }
        if table.entries.len() + width > table.entries.capacity() {
            memory.set(4 * size_of::<u32>() * (table.entries.len() + width)).map_err(Halt::from)?;
        }
        table.add_layer(&expansions, meter).map_err(|obstacle| match meter.budget.poll() {
            Ok(()) => Obstacle::new(format!("the answers for the first {layer} sizes do not come to repeat")),
            Err(_) => obstacle,
        })?;
        layer += 1;
    }
    let column = |rest: usize| table.entries.iter().skip(rest).step_by(width).copied().collect();
    Ok(((0..width).map(|rest| Periodic::new(column(rest), mark, layer - mark)).collect(), layer as i64))
}

impl SolvedLayers {
    fn add_layer(&mut self, expansions: &[&Expansion], meter: &Meter<'_>) -> Result<(), Obstacle> {
        let first = self.entries.len();
        self.entries.resize(first + self.width, PENDING);
        let steps = |expansion: &&Expansion| {
            if let Expansion::Moves(edges) = expansion { 2 + edges.len() as u64 / 8 } else { 1 }
        };
        let steps = expansions.iter().map(steps).sum();
        let width = self.width;
        let target = |edge: &LayerEdge| first - edge.fall * width + edge.rest;

        // Moves that keep the counter lead within the layer, and may go round in circles.
        let (mut changed, mut waited) = (true, false);
        while std::mem::take(&mut changed) {
            meter.spend(steps)?;
            for (rest, expansion) in expansions.iter().enumerate().rev() {
                if self.entries[first + rest] == PENDING {
                    self.entries[first + rest] = self.decide(expansion, target, &mut waited);
                    changed |= self.entries[first + rest] != PENDING;
                }
            }
            if !waited {
                return Ok(());
            }
        }
        for entry in self.entries[first..].iter_mut().filter(|entry| **entry == PENDING) {
            *entry = self.endless_play;
        }
        // Whatever can reach an unknown entry is unknown.
        changed = true;
        while std::mem::take(&mut changed) {
            meter.spend(steps)?;
            for (rest, expansion) in expansions.iter().enumerate() {
                if let Expansion::Moves(edges) = expansion
                    && edges.iter().any(|edge| self.entries[target(edge)] == UNKNOWN)
                {
                    changed |= std::mem::replace(&mut self.entries[first + rest], UNKNOWN) != UNKNOWN;
                }
            }
        }
        Ok(())
    }

    /// Sets `waited` if a move leads to an entry that is still pending.
    fn decide(&mut self, expansion: &Expansion, target: impl Fn(&LayerEdge) -> usize, waited: &mut bool) -> u32 {
        let edges = match (expansion, self.holds_grundy) {
            (Expansion::Moves(edges), _) => edges,
            (Expansion::Over(outcome), false) => return *outcome as u32,
            (Expansion::Over(Outcome::Lose), true) => return 0,
            _ => return UNKNOWN,
        };
        self.seen.clear();
        self.seen.resize(edges.len() + 3, false);
        let mut pending = false;
        for edge in edges {
            let value = match self.entries[target(edge)] {
                UNKNOWN => return UNKNOWN,
                PENDING => {
                    (pending, *waited) = (true, true);
                    continue;
                }
                WIN if !self.holds_grundy && !edge.again => LOSE,
                LOSE if !self.holds_grundy && !edge.again => WIN,
                value => value,
            };
            if let Some(seen) = self.seen.get_mut(value as usize) {
                *seen = true;
            }
        }
        match self.holds_grundy {
            false if self.seen[WIN as usize] => WIN,
            _ if pending => PENDING,
            false if self.seen[DRAW as usize] => DRAW,
            false => LOSE,
            true => self.seen.iter().take_while(|seen| **seen).count() as u32,
        }
    }
}
