//! What a term of specialized code is worth, on a board whose cells are known only to hold one of some values.

use rustc_hash::FxHashMap;

use super::patterns::{MAX_VALUES, ValueSet, bits};
use crate::base::fuel;
use crate::codegen::{Bounds, Node, Op, Program, Term, Unary};

#[derive(Clone, Copy)]
pub enum Reading {
    Known(i64),
    /// It depends on this cell alone, and is given for each value that the cell may hold.
    Of(usize, [i64; MAX_VALUES]),
}

/// Why a term has no reading.
#[derive(Clone, Copy)]
pub enum Unread {
    /// It takes knowing whether the cell holds one of these values.
    Fork(usize, ValueSet),
    Refused,
}

pub type Read<T> = Result<T, Unread>;

/// What holds at one point of one way through the code.
#[derive(Clone, Default)]
pub struct Assumed {
    /// The values left to the cells that have been tested.
    pub cells: Vec<(usize, ValueSet)>,
    pub variables: Vec<(Term, Reading)>,
}

pub struct Reader<'a> {
    program: &'a Program,
    ranges: &'a [Bounds],
    cells: FxHashMap<Term, usize>,
    pub assumed: Assumed,
    /// For what is assumed now.
    memo: FxHashMap<Term, Read<Reading>>,
    pub steps: u64,
}

impl Reading {
    pub fn at(&self, value: usize) -> i64 {
        match self {
            Reading::Known(number) => *number,
            Reading::Of(_, numbers) => numbers[value],
        }
    }
}

impl<'a> Reader<'a> {
    pub fn new(program: &'a Program, ranges: &'a [Bounds]) -> Reader<'a> {
        let cells = program.cells.iter().enumerate().map(|(cell, term)| (*term, cell)).collect();
        Reader { program, ranges, cells, assumed: Assumed::default(), memo: FxHashMap::default(), steps: 0 }
    }

    /// To be called whenever `assumed` has changed.
    pub fn forget(&mut self) {
        self.memo.clear();
    }

    pub fn values(&self, cell: usize) -> ValueSet {
        let tested = self.assumed.cells.iter().find(|(tested, _)| *tested == cell);
        tested.map_or_else(|| (1 << self.ranges[cell].count()) - 1, |(_, values)| *values)
    }

    /// The number that a reading stands for, if the cell makes no difference.
    pub fn known(&self, reading: Reading) -> Read<i64> {
        let Reading::Of(cell, numbers) = reading else { return Ok(reading.at(0)) };
        let values = self.values(cell);
        let first = numbers[values.trailing_zeros() as usize];
        let alike = bits(values).filter(|value| numbers[*value] == first).fold(0, |set, value| set | 1 << value);
        if alike == values { Ok(first) } else { Err(Unread::Fork(cell, alike)) }
    }

    pub fn number(&mut self, term: Term) -> Read<i64> {
        self.read(term).and_then(|reading| self.known(reading))
    }

    pub fn truth(&mut self, term: Term) -> Read<bool> {
        let reading = self.read(term).and_then(|reading| self.combine([reading], |[a]| (a != 0).into()))?;
        Ok(self.known(reading)? != 0)
    }

    pub fn read(&mut self, term: Term) -> Read<Reading> {
        if let Some(reading) = self.memo.get(&term) {
            return *reading;
        }
        self.steps += 1;
        fuel::burn(70);
        let reading = crate::base::deep(|| self.work_out(term));
        self.memo.insert(term, reading);
        reading
    }

    fn work_out(&mut self, term: Term) -> Read<Reading> {
        let terms = &self.program.builder.terms;
        match *terms.node(term) {
            Node::Variable(_) => {
                let reading = match self.cells.get(&term) {
                    Some(&cell) => {
                        Reading::Of(cell, std::array::from_fn(|value| self.ranges[cell].low as i64 + value as i64))
                    }
                    None => self.assumed.variables.iter().find(|(name, _)| *name == term).ok_or(Unread::Refused)?.1,
                };
                self.combine([reading], |[a]| a)
            }
            Node::Sum(ref parts, constant) => parts.iter().try_fold(Reading::Known(constant), |sum, (part, factor)| {
                let part = self.read(*part)?;
                self.combine([sum, part], |[sum, part]| sum.wrapping_add(part.wrapping_mul(*factor)))
            }),
            Node::Unary(op, a) => {
                let (apply, a) = (unary(op).ok_or(Unread::Refused)?, self.read(a)?);
                self.combine([a], |[a]| apply(a))
            }
            Node::Binary(op, a, b) => {
                let (apply, mut operands) = (binary(op).ok_or(Unread::Refused)?, [Err(Unread::Refused); 2]);
                for (operand, term) in operands.iter_mut().zip([a, b]) {
                    *operand = self.read(term);
                    match (op, *operand) {
                        (Op::And | Op::Multiply, Ok(Reading::Known(0))) | (Op::Or, Ok(Reading::Known(1))) => {
                            return *operand;
                        }
                        _ => {}
                    }
                }
                self.combine([operands[0]?, operands[1]?], |[a, b]| apply(a, b))
            }
            Node::Select(condition, yes, no) => match self.read(condition)? {
                Reading::Known(truth) => self.read(if truth != 0 { yes } else { no }),
                condition => {
                    let (Ok(yes), Ok(no)) = (self.read(yes), self.read(no)) else {
                        return Err(self.known(condition).err().unwrap_or(Unread::Refused));
                    };
                    self.combine([condition, yes, no], |[truth, yes, no]| if truth != 0 { yes } else { no })
                }
            },
            Node::Lookup(table, place) => {
                let (place, table) = (self.read(place)?, &terms.tables[table]);
                self.combine([place], |[at]| usize::try_from(at).ok().and_then(|at| table.get(at)).map_or(0, |it| *it))
            }
        }
    }

    /// Applies a function to readings that depend on one cell between them.
    fn combine<const N: usize>(&self, operands: [Reading; N], apply: impl Fn([i64; N]) -> i64) -> Read<Reading> {
        let at = |value: usize| apply(std::array::from_fn(|place| operands[place].at(value)));
        let mut unknown =
            operands.iter().filter_map(|it| if let Reading::Of(cell, _) = it { Some((*cell, it)) } else { None });
        let Some((cell, first)) = unknown.next() else { return Ok(Reading::Known(at(0))) };
        if unknown.any(|(other, _)| other != cell) {
            return Err(self.known(*first).err().unwrap_or(Unread::Refused));
        }
        let mut numbers = [0; MAX_VALUES];
        bits(self.values(cell)).for_each(|value| numbers[value] = at(value));
        let reading = Reading::Of(cell, numbers);
        Ok(self.known(reading).map_or(reading, Reading::Known))
    }
}

/// `None` for the rarer operations.
fn unary(op: Unary) -> Option<fn(i64) -> i64> {
    Some(match op {
        Unary::Opaque => |a| a,
        Unary::NotNegative => |a| (a >= 0).into(),
        Unary::Zero | Unary::Not => |a| (a == 0).into(),
        Unary::Popcount => |a| a.count_ones().into(),
        _ => return None,
    })
}

fn binary(op: Op) -> Option<fn(i64, i64) -> i64> {
    /// Rounds down. Rules that can divide by zero have a check before the result is used.
    fn quotient(a: i64, b: i64) -> i64 {
        a.checked_div(b).map_or(0, |whole| whole - i64::from(a % b != 0 && (a < 0) != (b < 0)))
    }
    Some(match op {
        Op::Multiply => i64::wrapping_mul,
        Op::Min => i64::min,
        Op::Max => i64::max,
        Op::Xor => |a, b| a ^ b,
        Op::BitAnd => |a, b| a & b,
        Op::BitOr => |a, b| a | b,
        Op::And => |a, b| (a != 0 && b != 0).into(),
        Op::Or => |a, b| (a != 0 || b != 0).into(),
        Op::Quotient(_) => quotient,
        Op::Remainder(_) => |a, b| a.wrapping_sub(quotient(a, b).wrapping_mul(b)),
        _ => return None,
    })
}
