//! Types with unknowns, and their unification.
//!
//! A list is the only compound type, so every type is some number of lists around one leaf, and
//! has constant size however defs are composed.

use crate::lang::rules::{Domain, Type};

/// The deepest that lists may nest.
pub const MAX_DEPTH: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ty {
    pub depth: u32,
    pub leaf: Leaf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaf {
    Int,
    Bool,
    /// A Conway value. An integer may stand for one.
    Game,
    /// The type of something already reported. It agrees with every type.
    Broken,
    Unknown(usize),
}

pub const INT: Ty = Ty { depth: 0, leaf: Leaf::Int };
pub const BOOL: Ty = Ty { depth: 0, leaf: Leaf::Bool };
pub const GAME: Ty = Ty { depth: 0, leaf: Leaf::Game };
pub const BROKEN: Ty = Ty { depth: 0, leaf: Leaf::Broken };

impl Ty {
    pub const fn list(self) -> Ty {
        self.within(1)
    }

    /// Inside this many more lists.
    pub const fn within(self, lists: u32) -> Ty {
        Ty { depth: self.depth.saturating_add(lists), leaf: self.leaf }
    }

    pub fn of<B>(domain: &Domain<B>) -> Ty {
        match domain {
            Domain::Nat | Domain::Int | Domain::Between(..) => INT,
            Domain::Bool => BOOL,
            Domain::Heaps => INT.list(),
            Domain::List(items) => Ty::of(items).list(),
        }
    }

    /// An unknown leaf is taken for an integer.
    pub fn checked(self) -> Type {
        let leaf = if self.leaf == Leaf::Bool { Type::Bool } else { Type::Int };
        (0..self.depth.min(MAX_DEPTH)).fold(leaf, |items, _| Type::List(Box::new(items)))
    }

    pub fn default_domain<B>(self) -> Domain<B> {
        let leaf = match self.leaf {
            Leaf::Bool => Domain::Bool,
            Leaf::Broken | Leaf::Game => Domain::Int,
            Leaf::Int | Leaf::Unknown(_) => Domain::Nat,
        };
        (0..self.depth.min(MAX_DEPTH)).fold(leaf, |items, _| Domain::List(Box::new(items)))
    }

    /// "a number", "a list of lists of truth values"
    pub fn words(self) -> String {
        let noun = match self.leaf {
            Leaf::Int => Some("number"),
            Leaf::Bool => Some("truth value"),
            Leaf::Game => Some("game value"),
            Leaf::Broken | Leaf::Unknown(_) => None,
        };
        match self.depth {
            0 => format!("a {}", noun.unwrap_or("single item")),
            1..=4 => {
                let items = noun.map_or(String::new(), |noun| format!(" of {noun}s"));
                format!("a list{}{items}", " of lists".repeat(self.depth as usize - 1))
            }
            depth => format!("a list nested {depth} deep"),
        }
    }
}

#[derive(Clone, Debug)]
struct Unknown {
    solution: Option<Ty>,
    /// It is part of the one type of a param, a state variable or a move's argument, so a def that
    /// mentions it does not get a new one at each call.
    shared: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Unifier {
    unknowns: Vec<Unknown>,
}

impl Unifier {
    pub fn fresh(&mut self, shared: bool) -> Ty {
        self.unknowns.push(Unknown { solution: None, shared });
        Ty { depth: 0, leaf: Leaf::Unknown(self.unknowns.len() - 1) }
    }

    fn solution(&self, ty: Ty) -> Option<(usize, Ty)> {
        let Leaf::Unknown(index) = ty.leaf else { return None };
        Some((index, self.unknowns[index].solution?))
    }

    /// The type as far as it is known.
    pub fn resolve(&mut self, mut ty: Ty) -> Ty {
        while let Some((index, mut next)) = self.solution(ty) {
            if let Some((_, further)) = self.solution(next) {
                next = further.within(next.depth);
                self.unknowns[index].solution = Some(next);
            }
            ty = next.within(ty.depth);
        }
        ty
    }

    /// Makes the two the same type, or changes nothing and returns false.
    pub fn unify(&mut self, a: Ty, b: Ty) -> bool {
        let (a, b) = (self.resolve(a), self.resolve(b));
        let common = a.depth.min(b.depth);
        let [a, b] = [a, b].map(|ty| Ty { depth: ty.depth - common, ..ty });
        match [(a, b), (b, a)].into_iter().find(|(ty, _)| matches!(ty, Ty { depth: 0, leaf: Leaf::Unknown(_) })) {
            _ if a == b => true,
            Some((Ty { leaf: Leaf::Unknown(index), .. }, other)) => self.solve(index, other),
            _ => a == BROKEN || b == BROKEN,
        }
    }

    fn solve(&mut self, index: usize, solution: Ty) -> bool {
        if solution.leaf == Leaf::Game && self.unknowns[index].shared {
            return false;
        }
        if let Leaf::Unknown(other) = solution.leaf {
            if other == index {
                return false;
            }
            self.unknowns[other].shared |= self.unknowns[index].shared;
        }
        self.unknowns[index].solution = Some(solution);
        true
    }

    /// A copy of a finished def's types, with new unknowns for those that only it mentions.
    pub fn instantiate(&mut self, types: &[Ty]) -> Vec<Ty> {
        let mut copies = rustc_hash::FxHashMap::default();
        let copy = |ty: &Ty| match self.resolve(*ty) {
            Ty { depth, leaf: Leaf::Unknown(index) } if !self.unknowns[index].shared => {
                copies.entry(index).or_insert_with(|| self.fresh(false)).within(depth)
            }
            known => known,
        };
        types.iter().map(copy).collect()
    }

    /// Takes an unknown leaf for an integer. Returns whether there was one.
    pub fn settle(&mut self, ty: Ty) -> bool {
        matches!(self.resolve(ty).leaf, Leaf::Unknown(index) if self.solve(index, INT))
    }
}
