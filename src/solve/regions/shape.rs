//! Describes a region without saying where it lies.
//!
//! The description lists the live patterns, with the cells and their values renumbered, so two regions with one
//! description are the same game. The numbering follows only how patterns and cells meet, as far as it can. Shifts,
//! turns, mirror images and recolourings of a region then mostly get the same description, with no geometry known.

use super::board::Board;
use super::patterns::{Effect, MAX_VALUES, bits};
use crate::base::fuel;

/// How far around itself a cell looks to be told from others.
const ROUNDS: usize = 3;
const UNSET: u32 = u32::MAX;

/// One cell of one pattern.
#[derive(Clone, Copy)]
struct Link {
    cell: u32,
    pattern: u32,
    effect: Effect,
    colour: u64,
}

#[derive(Clone, Copy)]
struct ShapeCell {
    /// The new number of each value. The one that it holds gets 0.
    names: [u8; MAX_VALUES],
    colour: u64,
    heard: u64,
    label: u32,
    /// Its links are `by_cell[first..end]`.
    first: u32,
    end: u32,
}

#[derive(Clone, Copy)]
struct ShapePattern {
    side: u8,
    is_seen: bool,
    first: u32,
    end: u32,
    colour: u64,
}

/// Room to work in.
#[derive(Default)]
pub struct Describer {
    /// For each cell of the board, its place in `cells`.
    places: Vec<u32>,
    cells: Vec<ShapeCell>,
    patterns: Vec<ShapePattern>,
    links: Vec<Link>,
    by_cell: Vec<u32>,
    queue: Vec<u32>,
    order: Vec<u64>,
    items: Vec<(u32, u64)>,
}

/// Colours only choose the numbering, so nothing is lost if two collide.
#[inline]
fn mix(word: u64) -> u64 {
    let word = word.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    word ^ word >> 29
}

/// Sorts by colour, then by place.
#[inline]
fn ranked(colour: u64, place: usize) -> u64 {
    colour << 20 | place as u64
}

fn place_of(rank: u64) -> usize {
    rank as usize & ((1 << 20) - 1)
}

#[inline]
fn put(text: &mut Vec<u8>, mut number: u64) {
    while number >= 128 {
        text.push(number as u8 | 128);
        number >>= 7;
    }
    text.push(number as u8);
}

impl Describer {
    /// Describes the region that `board` has just settled; with `swapped`, its negative.
    pub fn describe(&mut self, board: &Board, swapped: bool, text: &mut Vec<u8>) {
        self.gather(board, swapped);
        self.name_values(board);
        self.colour();
        self.label();
        self.write(text);
        fuel::burn(100 + 25 * (self.links.len() + self.patterns.len() + self.cells.len()) as u64);
    }

    /// Keeps of each live pattern what it asks of the region's cells, and does to them.
    fn gather(&mut self, board: &Board, swapped: bool) {
        self.places.resize(board.cell_count(), UNSET);
        self.cells.clear();
        self.patterns.clear();
        self.links.clear();
        for (place, open) in board.open.iter().enumerate() {
            self.places[open.cell as usize] = place as u32;
            self.cells.push(ShapeCell { names: [0; MAX_VALUES], colour: 0, heard: 0, label: UNSET, first: 0, end: 0 });
        }
        for (word, set) in board.live.iter().enumerate() {
            for pattern in bits(*set).map(|bit| &board.patterns[64 * word + bit]) {
                let first = self.links.len() as u32;
                for (cell, effect) in &pattern.items {
                    let cell = self.places[*cell];
                    let Some(open) = board.open.get(cell as usize) else { continue };
                    if bits(open.future).any(|value| effect.after(value) != Some(value)) {
                        self.links.push(Link { cell, pattern: self.patterns.len() as u32, effect: *effect, colour: 0 });
                        self.cells[cell as usize].end += 1;
                    }
                }
                let (side, end) = (pattern.side as u8 ^ u8::from(swapped), self.links.len() as u32);
                self.patterns.push(ShapePattern { side, is_seen: false, first, end, colour: 0 });
            }
        }
        board.open.iter().for_each(|open| self.places[open.cell as usize] = UNSET);
        let mut next = 0;
        for cell in &mut self.cells {
            (cell.first, cell.end, next) = (next, next, next + cell.end);
        }
        self.by_cell.resize(self.links.len(), 0);
        for (place, link) in self.links.iter().enumerate() {
            let cell = &mut self.cells[link.cell as usize];
            self.by_cell[cell.end as usize] = place as u32;
            cell.end += 1;
        }
    }

    /// Numbers a cell's other values by the use that patterns have for them.
    fn name_values(&mut self, board: &Board) {
        for (cell, open) in self.cells.iter_mut().zip(&board.open) {
            let (links, others) =
                (&self.by_cell[cell.first as usize..cell.end as usize], open.future ^ 1 << open.value);
            if others & others.wrapping_sub(1) == 0 {
                bits(others).for_each(|value| cell.names[value] = 1);
            } else {
                let weight = |value: usize| {
                    let links = links.iter().map(|place| &self.links[*place as usize]);
                    let allowing = links.filter(|link| link.effect.after(value).is_some());
                    allowing.map(|link| 1 << (16 * self.patterns[link.pattern as usize].side)).sum::<u64>()
                };
                self.order.clear();
                self.order.extend(bits(others).map(|value| ranked(weight(value), value)));
                self.order.sort_unstable();
                (1..).zip(&self.order).for_each(|(name, rank)| cell.names[place_of(*rank)] = name);
            }
            for place in links {
                let (link, name) = (&mut self.links[*place as usize], |value: usize| usize::from(cell.names[value]));
                let steps = bits(open.future).filter_map(|from| Some((name(from), name(link.effect.after(from)?))));
                link.effect = Effect::of(steps);
                link.colour = mix(link.effect.0) | 1;
            }
        }
    }

    /// Gives each pattern a colour from those of its cells, and each cell one from those of its patterns.
    fn colour(&mut self) {
        for _ in 0..ROUNDS {
            for pattern in &mut self.patterns {
                let links = &self.links[pattern.first as usize..pattern.end as usize];
                let seen =
                    links.iter().map(|link| (self.cells[link.cell as usize].colour | 1).wrapping_mul(link.colour));
                pattern.colour = mix(seen.fold(u64::from(pattern.side), u64::wrapping_add));
                for link in links {
                    let heard = &mut self.cells[link.cell as usize].heard;
                    *heard = heard.wrapping_add(pattern.colour.wrapping_mul(link.colour));
                }
            }
            self.cells.iter_mut().for_each(|cell| cell.colour = mix(cell.heard));
        }
    }

    /// Numbers the cells outwards from one of the rarest colour.
    fn label(&mut self) {
        self.order.clear();
        self.order.extend(self.cells.iter().enumerate().map(|(place, cell)| ranked(cell.colour, place)));
        self.order.sort_unstable();
        let rarest = self.order.chunk_by(|a, b| a >> 20 == b >> 20).min_by_key(|alike| alike.len());
        self.queue.clear();
        self.queue.extend(rarest.map(|alike| place_of(alike[0]) as u32));
        self.queue.iter().for_each(|first| self.cells[*first as usize].label = 0);
        for next in 0..self.cells.len() {
            if next == self.queue.len() {
                let Some(apart) = self.cells.iter().position(|cell| cell.label == UNSET) else { return };
                self.cells[apart].label = next as u32;
                self.queue.push(apart as u32);
            }
            let ShapeCell { first, end, .. } = self.cells[self.queue[next] as usize];
            self.order.clear();
            for link in &self.by_cell[first as usize..end as usize] {
                let pattern = &mut self.patterns[self.links[*link as usize].pattern as usize];
                if !std::mem::replace(&mut pattern.is_seen, true) {
                    for link in &self.links[pattern.first as usize..pattern.end as usize] {
                        let cell = &self.cells[link.cell as usize];
                        if cell.label == UNSET {
                            self.order.push(ranked(cell.colour ^ pattern.colour ^ link.colour, link.cell as usize));
                        }
                    }
                }
            }
            self.order.sort_unstable();
            for place in self.order.iter().map(|rank| place_of(*rank)) {
                if self.cells[place].label == UNSET {
                    self.cells[place].label = self.queue.len() as u32;
                    self.queue.push(place as u32);
                }
            }
        }
    }

    /// Each pattern is its side and number of cells, then each cell's label and effect. Twins are written once.
    fn write(&mut self, text: &mut Vec<u8>) {
        self.order.clear();
        for (place, pattern) in self.patterns.iter().enumerate() {
            let links = self.links[pattern.first as usize..pattern.end as usize].iter();
            let named = links.map(|link| mix(link.colour ^ u64::from(self.cells[link.cell as usize].label) << 8));
            self.order.push(ranked(named.fold(u64::from(pattern.side), u64::wrapping_add), place));
        }
        self.order.sort_unstable();
        text.clear();
        let (mut previous, mut previous_rank) = (0, None);
        for rank in &self.order {
            let (pattern, start) = (&self.patterns[place_of(*rank)], text.len());
            let links = self.links[pattern.first as usize..pattern.end as usize].iter();
            self.items.clear();
            self.items.extend(links.map(|link| (self.cells[link.cell as usize].label, link.effect.0)));
            self.items.sort_unstable_by_key(|item| item.0);
            put(text, 2 * self.items.len() as u64 + u64::from(pattern.side));
            for (label, effect) in &self.items {
                put(text, u64::from(*label));
                put(text, *effect);
            }
            if previous_rank.replace(rank >> 20) == Some(rank >> 20) && text[previous..start] == text[start..] {
                text.truncate(start);
            } else {
                previous = start;
            }
        }
    }
}
