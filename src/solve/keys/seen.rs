//! What the values of one part of a position have been so far, and the shape that makes room for them.

use super::bits_for;
use crate::codegen::{Bounds, Shape};
use crate::lang::rules::{Domain, Type};

/// A list that has outgrown its room so many times gets half as much again, where the words have it.
const GROWTHS_BEFORE_SLACK: u32 = 3;

#[derive(Clone)]
pub enum Seen {
    Number(Bounds),
    List(SeenList),
}

#[derive(Clone)]
pub struct SeenList {
    /// By place, up to the greatest length.
    items: Vec<Seen>,
    /// Its length has changed, or can be expected to.
    varies: bool,
    /// It has always been a list of ascending numbers.
    ascends: bool,
    growths: u32,
}

pub struct Room {
    /// The numbers that the type allows.
    pub allowed: Bounds,
    /// The numbers that every cell must have room for.
    pub shared: Option<Bounds>,
    /// The bits that a number gets for growth.
    pub spare: u32,
}

impl Seen {
    /// The value whose cells come next.
    pub fn read(ty: &Type, domain: Option<&Domain<i64>>, row: &mut std::slice::Iter<'_, i64>) -> Seen {
        let number = row.next().copied().unwrap_or(0);
        let Type::List(ty) = ty else { return Seen::Number(Bounds::point(number)) };
        let (is_heaps, numbers) = (domain == Some(&Domain::Heaps), row.as_slice().iter().take(number as usize));
        let ascends = **ty == Type::Int && !is_heaps && numbers.is_sorted_by(|a, b| a < b);
        let inner = if let Some(Domain::List(items)) = domain { Some(&**items) } else { None };
        let items = (0..number).map(|_| Seen::read(ty, inner, row)).collect();
        Seen::List(SeenList { items, varies: is_heaps, ascends, growths: 0 })
    }

    /// Takes in all that was seen before.
    pub fn add_earlier(&mut self, earlier: &Seen) {
        let new = self.clone();
        self.add(earlier);
        self.count_growth(&new, earlier);
    }

    fn count_growth(&mut self, new: &Seen, old: &Seen) {
        let outgrows = new.numbers().zip(old.numbers()).is_some_and(|(new, old)| new.high > old.high);
        if let (Seen::List(all), Seen::List(new), Seen::List(old)) = (self, new, old) {
            all.growths += u32::from(new.items.len() > old.items.len() || all.ascends && outgrows);
            all.items
                .iter_mut()
                .zip(&new.items)
                .zip(&old.items)
                .for_each(|((all, new), old)| all.count_growth(new, old));
        }
    }

    fn add(&mut self, other: &Seen) {
        match (self, other) {
            (Seen::Number(own), Seen::Number(other)) => *own = own.hull(*other),
            (Seen::List(own), Seen::List(other)) => {
                own.varies |= other.varies || own.items.len() != other.items.len();
                own.ascends &= other.ascends;
                own.growths = own.growths.max(other.growths);
                own.items.iter_mut().zip(&other.items).for_each(|(own, other)| own.add(other));
                own.items.extend(other.items.iter().skip(own.items.len()).cloned());
            }
            _ => {}
        }
    }

    /// Whether the length of some list in it changes.
    pub fn varies(&self) -> bool {
        matches!(self, Seen::List(list) if list.varies || list.items.iter().any(Seen::varies))
    }

    /// All its numbers, if it has had any.
    pub fn numbers(&self) -> Option<Bounds> {
        match self {
            Seen::Number(bounds) => Some(*bounds),
            Seen::List(list) => list.items.iter().filter_map(Seen::numbers).reduce(Bounds::hull),
        }
    }

    pub fn shape(&self, room: &Room) -> Shape {
        let list = match self {
            Seen::Number(_) if room.allowed.count() <= 16 => return Shape::Number(room.allowed),
            Seen::Number(own) => {
                let reach = 1i128 << (bits_for(room.shared.unwrap_or(*own).magnitude().max(1) + 1) + room.spare);
                return Shape::Number(room.allowed.meet(Bounds::new(-reach, reach - 1)));
            }
            Seen::List(list) if !self.varies() || list.items.is_empty() => {
                return Shape::Fixed(list.items.iter().map(|item| item.shape(room)).collect());
            }
            Seen::List(list) => list,
        };
        // Where lengths change, each item gets room for what any has been.
        let mut any = list.items[0].clone();
        list.items.iter().for_each(|item| any.add(item));
        let (item, length) = (any.shape(room), list.items.len());
        if !list.varies {
            return Shape::Fixed(vec![item; length]);
        }
        let has_slack = room.spare > 0 && list.growths >= GROWTHS_BEFORE_SLACK;
        let roomy = |size: u64| if has_slack { size.saturating_add(size / 2) } else { size };
        if let (true, Seen::Number(members)) = (list.ascends, any) {
            let low = if (0..8).contains(&members.low) { 0 } else { members.low };
            let count = roomy(Bounds::new(low, members.high).count());
            if count <= 16.max(length as u64 * u64::from(bits_for(count.into()) + 1)) {
                return Shape::Set(Bounds::new(low, low + i128::from(count) - 1));
            }
        }
        Shape::Padded(roomy(length as u64) as usize, Box::new(item))
    }
}
