//! Solves layer after layer until a window of them recurs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::periodic::{Periodic, UNKNOWN};
use super::survey::{Edge, Fate, Survey};
use crate::base::halt::Halt;
use crate::base::limits::MemoryClaim;
use crate::interp::Outcome;
use crate::logic::Obstacle;
use crate::logic::cases::Meter;

const PENDING: u32 = UNKNOWN - 1;
const WIN: u32 = Outcome::Win as u32;
const LOSE: u32 = Outcome::Lose as u32;
const DRAW: u32 = Outcome::Draw as u32;

struct Table {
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
    let (width, span) = (survey.rests.len(), survey.span as usize);
    let endless_play = match (holds_grundy, must_finish) {
        (true, _) => UNKNOWN,
        (false, true) => LOSE,
        (false, false) => DRAW,
    };
    let mut table = Table { entries: Vec::new(), width, holds_grundy, endless_play, seen: Vec::new() };
    // For each rest: its stretches, by the next counter that they hold.
    let mut due: Vec<BinaryHeap<Reverse<(i64, usize)>>> = (survey.stretches.iter())
        .map(|stretches| stretches.iter().enumerate().map(|(place, stretch)| Reverse((stretch.first, place))).collect())
        .collect();
    let mut fates = Vec::with_capacity(width);
    // Brent's method: each window is compared with the one at `mark`, which moves up ever more rarely.
    let (mut mark, mut patience) = (survey.threshold as usize, survey.modulus as usize);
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
        fates.clear();
        for (due, stretches) in due.iter_mut().zip(&survey.stretches) {
            let next = due.pop().filter(|Reverse((next, _))| *next == layer as i64);
            let Reverse((next, place)) = next.ok_or_else(Obstacle::fault)?;
            let stretch = &stretches[place];
            if stretch.last.is_none_or(|last| next < last) {
                due.push(Reverse((next + stretch.stride, place)));
            }
            fates.push(&stretch.fate);
        }
        if table.entries.len() + width > table.entries.capacity() {
            memory.set(4 * size_of::<u32>() * (table.entries.len() + width)).map_err(Halt::from)?;
        }
        table.add_layer(&fates, meter).map_err(|obstacle| match meter.budget.poll() {
            Ok(()) => Obstacle::new(format!("the answers for the first {layer} sizes do not come to repeat")),
            Err(_) => obstacle,
        })?;
        layer += 1;
    }
    let column = |rest: usize| table.entries.iter().skip(rest).step_by(width).copied().collect();
    Ok(((0..width).map(|rest| Periodic::new(column(rest), mark, layer - mark)).collect(), layer as i64))
}

impl Table {
    fn add_layer(&mut self, fates: &[&Fate], meter: &Meter<'_>) -> Result<(), Obstacle> {
        let first = self.entries.len();
        self.entries.resize(first + self.width, PENDING);
        let steps = |fate: &&Fate| if let Fate::Moves(edges) = fate { 2 + edges.len() as u64 / 8 } else { 1 };
        let steps = fates.iter().map(steps).sum();
        let width = self.width;
        let target = |edge: &Edge| first - edge.fall * width + edge.rest;

        // Moves that keep the counter lead within the layer, and may go round in circles.
        let (mut changed, mut waited) = (true, false);
        while std::mem::take(&mut changed) {
            meter.spend(steps)?;
            for (rest, fate) in fates.iter().enumerate().rev() {
                if self.entries[first + rest] == PENDING {
                    self.entries[first + rest] = self.decide(fate, target, &mut waited);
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
            for (rest, fate) in fates.iter().enumerate() {
                if let Fate::Moves(edges) = fate
                    && edges.iter().any(|edge| self.entries[target(edge)] == UNKNOWN)
                {
                    changed |= std::mem::replace(&mut self.entries[first + rest], UNKNOWN) != UNKNOWN;
                }
            }
        }
        Ok(())
    }

    /// Sets `waited` if a move leads to an entry that is still pending.
    fn decide(&mut self, fate: &Fate, target: impl Fn(&Edge) -> usize, waited: &mut bool) -> u32 {
        let edges = match (fate, self.holds_grundy) {
            (Fate::Moves(edges), _) => edges,
            (Fate::Over(outcome), false) => return *outcome as u32,
            (Fate::Over(Outcome::Lose), true) => return 0,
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
