//! Turns conditions on many cells into a few operations on the words of the key.
//!
//! A test of one cell is one bit of a *plane*: a word that holds the same test for every cell of that width. A
//! conjunction of such tests has a shape, which is its planes and how far apart its bits lie. All the conjunctions of
//! one shape in a disjunction are tested at once, by shifting the planes onto one another.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::base::deep;
use crate::codegen::{Bounds, Node, Op, Stmt, Term, Terms, Unary};
use crate::solve::keys::{BitField, KeyedProgram};

/// The most conditions that are looked at in one program.
const MAX_STEPS: usize = 1 << 18;

/// A condition, and whether it is wanted true.
type Literal = (Term, bool);

/// The plane of the cells in one word that have this width and least value. A cell's lowest bit is set if it
/// differs from `other`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Plane {
    word: usize,
    bits: u32,
    low: i64,
    other: Comparand,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Comparand {
    Value(Term),
    /// The cell that lies this many bits higher.
    Neighbour(u32),
}

/// The place of a bit, its plane, and whether it is wanted set.
type Test = (u32, Plane, bool);

/// The tests of a conjunction, moved down to the lowest bit, and its other literals.
type Shape = (Vec<Test>, Vec<Literal>);

struct Pass<'a> {
    terms: &'a mut Terms,
    key: &'a [Term],
    fields: FxHashMap<Term, BitField>,
    done: FxHashMap<Literal, Term>,
    steps: usize,
}

pub fn test_cells_together(keyed: &mut KeyedProgram) {
    let (program, fields) = (&mut keyed.program, keyed.unpacked.iter().copied().collect());
    let mut pass =
        Pass { terms: &mut program.builder, key: &program.cells, fields, done: FxHashMap::default(), steps: 0 };
    for statement in program.ends.iter_mut().chain(&mut program.moves) {
        if let Stmt::With(_, body) = statement {
            pass.code(body);
        }
    }
}

impl Pass<'_> {
    /// It keeps out of an inner `With`, in which a cell may have another value.
    fn code(&mut self, code: &mut Vec<Stmt>) {
        code.dedup_by(|later, earlier| match (earlier, later) {
            (Stmt::Guard(a), Stmt::Guard(b)) if self.test((*b, true)).is_some() => {
                *a = self.terms.and(*a, *b);
                true
            }
            _ => false,
        });
        for statement in code {
            if let Stmt::Guard(condition) | Stmt::Check(condition) | Stmt::If(condition, ..) = statement {
                *condition = self.rewritten((*condition, true));
            }
            match statement {
                Stmt::Attempt(body) | Stmt::Block(_, body) => deep(|| self.code(body)),
                Stmt::If(_, yes, no) => deep(|| [yes, no].into_iter().for_each(|body| self.code(body))),
                Stmt::Loop(repeat) => deep(|| self.code(&mut repeat.body)),
                _ => {}
            }
        }
    }

    fn plain(&mut self, (term, wanted): Literal) -> Term {
        if wanted { term } else { self.terms.not(term) }
    }

    fn rewritten(&mut self, literal: Literal) -> Term {
        if let Some(done) = self.done.get(&literal) {
            return *done;
        }
        let (options, negated) = (self.options(literal), self.options((literal.0, !literal.1)));
        let term = match (options.len() > 1, negated.len() > 1) {
            _ if self.steps > MAX_STEPS => self.plain(literal),
            (true, _) => deep(|| self.any_of(options)),
            (_, true) => {
                let opposite = deep(|| self.any_of(negated));
                self.terms.not(opposite)
            }
            _ => self.plain(literal),
        };
        self.done.insert(literal, term);
        term
    }

    /// The literals of which this one is the disjunction.
    fn options(&mut self, literal: Literal) -> Vec<Literal> {
        let (mut waiting, mut options) = (vec![literal], Vec::new());
        while let Some((term, wanted)) = waiting.pop() {
            self.steps += 1;
            match *self.terms.node(term) {
                _ if self.steps > MAX_STEPS => options.push((term, wanted)),
                Node::Unary(Unary::Not, inner) => waiting.push((inner, !wanted)),
                Node::Binary(op @ (Op::And | Op::Or), a, b) if (op == Op::Or) == wanted => {
                    waiting.extend([(b, wanted), (a, wanted)])
                }
                _ => match self.counted(term).filter(|_| !wanted) {
                    Some(all) => waiting.extend(all.into_iter().map(|(part, truth)| (part, !truth))),
                    None => options.push((term, wanted)),
                },
            }
        }
        options
    }

    /// The literals that must all hold, if the condition says that a count of truths is as large or as small as can be.
    fn counted(&self, condition: Term) -> Option<Vec<Literal>> {
        let Node::Unary(op @ (Unary::Zero | Unary::NotNegative), number) = *self.terms.node(condition) else {
            return None;
        };
        let (parts, constant) = self.terms.as_sum(number);
        let is_truth = |part: &Term| self.terms.bounds(*part).within(Bounds::TRUTH);
        if parts.len() < 2 || !parts.iter().all(|(part, factor)| is_truth(part) && factor.unsigned_abs() == 1) {
            return None;
        }
        let reaches_zero = |sign: i64| constant == -sign * parts.iter().filter(|part| part.1 == sign).count() as i64;
        let sign = [1, -1].into_iter().find(|sign| reaches_zero(*sign) && (*sign == 1 || op == Unary::Zero))?;
        Some(parts.iter().map(|(part, factor)| (*part, *factor == sign)).collect())
    }

    fn any_of(&mut self, options: Vec<Literal>) -> Term {
        // For each shape: the places of the first tests, and the conjunctions.
        let mut shapes: BTreeMap<Shape, (i64, Vec<Literal>)> = BTreeMap::new();
        for (term, wanted) in options {
            let (mut tests, mut others) = (Vec::new(), Vec::new());
            for (part, truth) in self.options((term, !wanted)) {
                match self.test((part, !truth)) {
                    Some(test) => tests.push(test),
                    None => others.push((part, !truth)),
                }
            }
            tests.sort_unstable();
            let anchor = tests.first().map_or(0, |test| test.0);
            tests.iter_mut().for_each(|test| test.0 -= anchor);
            let (anchors, members) = shapes.entry((tests, others)).or_default();
            *anchors |= 1 << anchor;
            members.push((term, wanted));
        }
        let mut any = self.terms.constant(false);
        for ((tests, others), (anchors, members)) in shapes {
            let mut all = match tests.len() * members.len() {
                0 => self.terms.constant(true),
                1 if others.is_empty() => self.plain(members[0]),
                _ => self.somewhere(&tests, anchors),
            };
            for other in others {
                let other = self.rewritten(other);
                all = self.terms.and(all, other);
            }
            any = self.terms.or(any, all);
        }
        any
    }

    /// Whether all the tests pass, moved up to one of the bits of `anchors`.
    fn somewhere(&mut self, tests: &[Test], anchors: i64) -> Term {
        let mut passed = self.terms.constant(anchors);
        for (place, plane, is_set) in tests {
            let (plane, flip) = (self.plane(*plane), self.terms.constant(if *is_set { 0 } else { i64::MAX }));
            let wanted = if *is_set { plane } else { self.terms.bitwise(Op::Xor, plane, flip) };
            let moved = self.shifted(wanted, *place);
            passed = self.terms.bitwise(Op::BitAnd, passed, moved);
        }
        let nowhere = self.terms.is(passed, 0);
        self.terms.not(nowhere)
    }

    fn shifted(&mut self, word: Term, by: u32) -> Term {
        let places = self.terms.constant(by);
        if by == 0 { word } else { self.terms.shift(Op::ShiftRight, word, places) }
    }

    fn plane(&mut self, Plane { word, bits, low, other }: Plane) -> Term {
        let (key, range) = (self.key[word], Bounds::new(0, (1i64 << bits) - 1));
        let (compared, fits) = match other {
            Comparand::Neighbour(distance) => (self.shifted(key, distance), self.terms.constant(true)),
            Comparand::Value(value) => {
                let alike = self.fields.values().filter(|field| field.word == word && field.bits == bits);
                let ones = alike.fold(0, |ones, field| ones | 1 << field.shift);
                let stored = self.terms.offset(value, -low);
                let known = self.terms.bounds(stored);
                let mask = self.terms.constant(range.high as i64);
                let cut = if known.within(range) { stored } else { self.terms.bitwise(Op::BitAnd, stored, mask) };
                (self.terms.scale(cut, ones), self.terms.inside(stored, known, range))
            }
        };
        let differences = self.terms.bitwise(Op::Xor, key, compared);
        let plane = (1..bits).fold(differences, |plane, bit| {
            let moved = self.shifted(differences, bit);
            self.terms.bitwise(Op::BitOr, plane, moved)
        });
        let everywhere = self.terms.constant(i64::MAX);
        self.terms.select(fits, plane, everywhere)
    }

    /// The literal as a test of one bit, if it compares a cell with a value or with a cell in the same word.
    fn test(&mut self, (term, wanted): Literal) -> Option<Test> {
        let (op, number) = match *self.terms.node(term) {
            Node::Unary(Unary::Not, inner) => return self.test((inner, !wanted)),
            Node::Unary(op @ (Unary::Zero | Unary::NotNegative), number) => (Some(op), number),
            _ => (None, term),
        };
        let (parts, constant) = self.terms.as_sum(number);
        // Of several cells, the widest is tested; a narrow one is more likely to tell whose turn it is.
        let cells = parts.iter().filter_map(|(part, factor)| Some((*part, *factor, *self.fields.get(part)?)));
        let cells: Vec<(Term, i64, BitField)> = cells.filter(|cell| cell.1.unsigned_abs() == 1).collect();
        let (cell, sign, field) = *cells.iter().min_by_key(|cell| (!cell.2.bits, cell.2.word, cell.2.shift))?;
        let (word, bits, low) = (field.word, field.bits, field.bounds.low as i64);
        let test = |other: Comparand, differs: bool| Some((field.shift, Plane { word, bits, low, other }, differs));
        if bits > 8 {
            return None;
        }
        let value = self.terms.add_multiple(cell, number, -sign);
        match (op, &cells[..]) {
            (Some(Unary::Zero), [(.., a), (.., b)])
                if self.fields.contains_key(&value) && (a.word, a.bits, a.bounds) == (b.word, b.bits, b.bounds) =>
            {
                test(Comparand::Neighbour(a.shift.abs_diff(b.shift)), !wanted)
            }
            (Some(Unary::Zero), _) => test(Comparand::Value(value), !wanted),
            (None, _) => test(Comparand::Value(value), wanted),
            // It holds for every value of the cell but the least, or for the least only.
            _ if parts.len() == 1 && constant.checked_add(sign * low) == Some(if sign > 0 { -1 } else { 0 }) => {
                test(Comparand::Value(self.terms.constant(low)), wanted == (sign > 0))
            }
            _ => None,
        }
    }
}
