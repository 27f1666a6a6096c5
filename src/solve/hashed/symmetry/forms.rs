//! Terms in a normal form, which does not depend on the order of sums, conjunctions and the like.
//!
//! Each form is stored once and known by its number, so equal numbers mean equal values in every position.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::codegen::{Op, Unary};

pub type Id = u32;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Form {
    Cell(usize),
    /// The variable of the loop that has so many around it.
    Counter(usize),
    /// In order, and wrapping as words do.
    Sum(Vec<(Id, i64)>, i64),
    Unary(Unary, Id),
    /// In order, if the order makes no difference.
    Operation(Op, Vec<Id>),
    Select(Id, Id, Id),
    Lookup(usize, Id),
    Call(usize, Vec<Id>),
    /// That a counter is among a loop's values: the counter, the first and the last; the step; the table.
    Within([Id; 3], i64, Option<usize>),
    /// That the condition holds for some values of its counters.
    Exists(Id),
}

#[derive(Default)]
pub struct Forms {
    all: Vec<Form>,
    index: HashTable<Id>,
    /// The forms and operands that have been gone through.
    pub steps: u64,
}

impl Forms {
    pub fn of(&mut self, form: Form) -> Id {
        let (all, hash) = (&mut self.all, FxBuildHasher.hash_one(&form));
        self.steps += 4;
        self.index.find(hash, |id| all[*id as usize] == form).copied().unwrap_or_else(|| {
            all.push(form);
            *self.index.insert_unique(hash, all.len() as Id - 1, |id| FxBuildHasher.hash_one(&all[*id as usize])).get()
        })
    }

    pub fn constant(&mut self, value: i64) -> Id {
        self.of(Form::Sum(Vec::new(), value))
    }

    fn known(&self, id: Id) -> Option<i64> {
        match &self.all[id as usize] {
            Form::Sum(parts, constant) if parts.is_empty() => Some(*constant),
            _ => None,
        }
    }

    pub fn sum(&mut self, multiples: Vec<(Id, i64)>, mut constant: i64) -> Id {
        let mut parts = Vec::new();
        for (id, factor) in multiples {
            match &self.all[id as usize] {
                Form::Sum(inner, offset) => {
                    parts.extend(inner.iter().map(|(part, times)| (*part, times.wrapping_mul(factor))));
                    constant = constant.wrapping_add(offset.wrapping_mul(factor));
                }
                _ => parts.push((id, factor)),
            }
        }
        self.steps += parts.len() as u64;
        parts.sort_unstable();
        let alike = parts.chunk_by(|a, b| a.0 == b.0);
        let merged = alike.map(|same| (same[0].0, same.iter().fold(0, |total: i64, part| total.wrapping_add(part.1))));
        match merged.filter(|part| part.1 != 0).collect::<Vec<_>>() {
            parts if constant == 0 && matches!(parts[..], [(_, 1)]) => parts[0].0,
            parts => self.of(Form::Sum(parts, constant)),
        }
    }

    pub fn unary(&mut self, op: Unary, id: Id) -> Id {
        match op {
            Unary::Opaque => id,
            Unary::Not => self.not(id),
            Unary::Zero => {
                let opposite = self.sum(vec![(id, -1)], 0);
                self.of(Form::Unary(op, id.min(opposite)))
            }
            _ => self.of(Form::Unary(op, id)),
        }
    }

    pub fn not(&mut self, id: Id) -> Id {
        match (self.known(id), &self.all[id as usize]) {
            (Some(value), _) => self.constant((value == 0).into()),
            (_, Form::Unary(Unary::Not, inner)) => *inner,
            _ => self.of(Form::Unary(Unary::Not, id)),
        }
    }

    pub fn operation(&mut self, op: Op, operands: &[Id]) -> Id {
        use Op::*;
        if !matches!(op, And | Or | Min | Max | Xor | BitAnd | BitOr | Multiply) {
            return self.of(Form::Operation(op, operands.to_vec()));
        }
        let mut flat = Vec::new();
        for id in operands {
            match &self.all[*id as usize] {
                Form::Operation(inner, more) if *inner == op => flat.extend(more),
                _ => flat.push(*id),
            }
        }
        self.steps += flat.len() as u64;
        flat.sort_unstable();
        if matches!(op, And | Or) {
            let truth = |id: &Id| self.known(*id).map(|value| value != 0);
            if flat.iter().any(|id| truth(id) == Some(op == Or)) {
                return self.constant((op == Or).into());
            }
            flat.retain(|id| truth(id).is_none());
            flat.dedup();
        }
        match flat[..] {
            [] => self.constant((op == And).into()),
            [only] => only,
            _ => self.of(Form::Operation(op, flat)),
        }
    }

    pub fn select(&mut self, condition: Id, yes: Id, no: Id) -> Id {
        match self.all[condition as usize] {
            Form::Unary(Unary::Not, opposite) => self.of(Form::Select(opposite, no, yes)),
            _ => self.of(Form::Select(condition, yes, no)),
        }
    }
}
