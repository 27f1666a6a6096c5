//! The rules as code that takes a key, and gives the keys that its moves lead to.

use super::{BitField, Layout, WORD_BITS};
use crate::codegen::{Bounds, Builder, Op, Program, Refusal, Shape, Stmt, Successor, Term, rewrite, specialize_shaped};
use crate::interp::Interpreter;

pub struct KeyedProgram {
    /// Its `cells` are variables for the words of a key, and those of each `Move` are the words of the
    /// target's key. A move to a position that does not fit the layout fails a `Check`.
    pub program: Program,
    /// The variables that the code unpacks from the key, in a `With` around its ends and another around its moves.
    pub unpacked: Vec<(Term, BitField)>,
}

impl Layout {
    pub fn program(&self, interp: &mut Interpreter<'_>) -> Result<KeyedProgram, Refusal> {
        let (fields, mut terms) = (&self.fields, Builder::default());
        let key: Vec<Term> = (0..self.words).map(|_| terms.variable(Bounds::new(0, (1i64 << WORD_BITS) - 1))).collect();
        let shapes: Vec<Shape> = self.shapes.iter().map(|(shape, _)| shape.clone()).collect();
        let mut program = specialize_shaped(interp, &shapes, terms)?;
        let (terms, before) = (&mut program.builder, std::mem::replace(&mut program.cells, key.clone()));
        let unpacked: Vec<(Term, BitField)> =
            before.iter().copied().zip(fields.iter().copied()).filter(|(_, field)| field.bits > 0).collect();
        let values: Vec<(Term, Term)> = unpacked.iter().map(|(cell, field)| (*cell, field.read(terms, &key))).collect();
        let moves = rewrite(&program.moves, &mut |statement, code| {
            let Stmt::Move(to) = statement else { return false };
            let mut cells = key.clone();
            for (place, field) in fields.iter().enumerate().filter(|(place, _)| to.cells[*place] != before[*place]) {
                if !to.bounds[place].within(field.bounds) {
                    code.push(Stmt::Check(terms.inside(to.cells[place], to.bounds[place], field.bounds)));
                }
                let change = terms.subtract(to.cells[place], before[place]);
                cells[field.word] = terms.add_multiple(cells[field.word], change, 1 << field.shift);
            }
            code.push(Stmt::Move(Box::new(Successor { cells, bounds: Vec::new(), changes: Vec::new(), ..**to })));
            true
        });
        let unpacking = |code: Vec<Stmt>| if code.is_empty() { code } else { vec![Stmt::With(values.clone(), code)] };
        (program.ends, program.moves) = (unpacking(std::mem::take(&mut program.ends)), unpacking(moves));
        Ok(KeyedProgram { program, unpacked })
    }
}

impl BitField {
    fn read(&self, terms: &mut Builder, key: &[Term]) -> Term {
        let (shift, mask) = (terms.constant(self.shift), terms.constant((1i64 << self.bits) - 1));
        let shifted = terms.shift(Op::ShiftRight, key[self.word], shift);
        let bits = terms.bitwise(Op::BitAnd, shifted, mask);
        terms.offset(bits, self.bounds.low as i64)
    }
}
