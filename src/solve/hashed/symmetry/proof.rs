//! Proves, once for all positions, that permuting the cells permutes the moves and leaves the ends as they are.
//!
//! The specialized program is read as formulas: when each end is reached, when a check fails, and when each move is
//! legal and where it leads. It is read again with the cells permuted, and the two readings must have the same normal
//! forms. That shows nothing about a position that fails a check, but its images then fail one too.

use rustc_hash::FxHashMap;

use super::forms::{Form, Forms, Id};
use crate::base::audit::Trust;
use crate::base::{deep, fuel};
use crate::codegen::{Bounds, Builder, Callee, Label, Node, Op, Program, Register, Stmt, Term, specialize};
use crate::interp::Interpreter;
use crate::solve::keys::BitField;

/// The most steps of one reading, and what each burns.
const MAX_STEPS: u64 = 1 << 20;
const STEP_PRICE: u64 = 15;

/// Those of the permutations of the fields that are symmetries of all the positions that compiled code takes.
pub fn proved(interp: &mut Interpreter<'_>, fields: &[BitField], mut candidates: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let bounds: Vec<Bounds> = fields.iter().map(|field| field.bounds).collect();
    candidates.retain(|to| to.len() == bounds.len() && to.iter().zip(&bounds).all(|(to, from)| bounds[*to] == *from));
    // No audit covers the images that are never expanded.
    if candidates.is_empty() || interp.budget.trust == Trust::Verified {
        return Vec::new();
    }
    let Ok(program) = specialize(interp, &bounds, None, Builder::default()) else { return Vec::new() };
    let (mut forms, mut callees) = (Forms::default(), Vec::new());
    let mut read = |places: &[usize]| {
        let reading = interp.budget.poll().ok().and_then(|()| Reader::read(&program, places, &mut forms, &mut callees));
        fuel::burn(STEP_PRICE * std::mem::take(&mut forms.steps));
        reading
    };
    let Some(plain) = read(&(0..bounds.len()).collect::<Vec<_>>()) else { return Vec::new() };
    candidates.retain(|places| read(places).is_some_and(|permuted| permuted == plain));
    candidates
}

#[derive(Default, PartialEq, Eq)]
struct Reading {
    /// The first of these whose condition holds gives the outcome, or with `None` fails a check. One follows the last
    /// end for the checks of the moves.
    stops: Vec<(Id, Option<Id>)>,
    /// In order. Each is its condition, `again`, its score and the cells of its target.
    moves: Vec<Vec<Id>>,
}

struct Reader<'a> {
    program: &'a Program,
    /// Cell `i` of the program is read as cell `places[i]`, and so is cell `i` of a target.
    places: &'a [usize],
    forms: &'a mut Forms,
    callees: &'a mut Vec<Callee>,
    known: FxHashMap<Term, Id>,
    /// The conditions under which the code at hand runs, unless an end or a failed check comes first.
    path: Vec<Id>,
    loops: usize,
    /// In a search for any move: how it says that there is one, and the conditions under which it does.
    probe: Option<(Register, Label, Vec<Id>)>,
    /// Conditions that every later end must have.
    required: Vec<Id>,
    checks: usize,
    reading: Reading,
}

impl<'a> Reader<'a> {
    /// `None` where the program has code that is not understood here.
    fn read(
        program: &'a Program,
        places: &'a [usize],
        forms: &'a mut Forms,
        callees: &'a mut Vec<Callee>,
    ) -> Option<Reading> {
        let cells = program.cells.iter().zip(places).filter(|(cell, _)| program.builder.known(**cell).is_none());
        let known = cells.map(|(cell, place)| (*cell, forms.of(Form::Cell(*place)))).collect();
        let (path, required, reading) = (Vec::new(), Vec::new(), Reading::default());
        let mut this = Reader {
            program,
            places,
            forms,
            callees,
            known,
            path,
            loops: 0,
            probe: None,
            required,
            checks: 0,
            reading,
        };
        this.code(&program.ends)?;
        this.code(&program.moves)?;
        this.reading.moves.sort_unstable();
        Some(this.reading)
    }

    fn term(&mut self, term: Term) -> Option<Id> {
        if let Some(id) = self.known.get(&term) {
            return Some(*id);
        }
        let node = self.program.builder.node(term);
        let operands = deep(|| self.terms(&node.operands())).filter(|_| self.forms.steps < MAX_STEPS)?;
        let id = match node {
            Node::Variable(_) => return None,
            Node::Sum(parts, constant) => {
                self.forms.sum(operands.into_iter().zip(parts.iter().map(|part| part.1)).collect(), *constant)
            }
            Node::Unary(op, _) => self.forms.unary(*op, operands[0]),
            Node::Binary(op, ..) => self.forms.operation(*op, &operands),
            Node::Select(..) => self.forms.select(operands[0], operands[1], operands[2]),
            Node::Lookup(table, _) => self.forms.of(Form::Lookup(*table, operands[0])),
        };
        self.known.insert(term, id);
        Some(id)
    }

    fn terms(&mut self, terms: &[Term]) -> Option<Vec<Id>> {
        terms.iter().map(|term| self.term(*term)).collect()
    }

    fn here(&mut self) -> Id {
        self.forms.operation(Op::And, &self.path)
    }

    /// Reads code that runs under further `conditions`. Gives the condition for getting past its guards.
    fn inner(&mut self, conditions: &[Id], code: &[Stmt]) -> Option<Id> {
        let outer = self.path.len();
        self.path.extend(conditions);
        deep(|| self.code(code))?;
        let passed = self.forms.operation(Op::And, &self.path[outer + conditions.len()..]);
        self.path.truncate(outer);
        Some(passed)
    }

    fn code(&mut self, mut code: &[Stmt]) -> Option<()> {
        while self.forms.steps < MAX_STEPS {
            code = match code {
                [] => return Some(()),
                [Stmt::Set(flag, start), Stmt::Block(label, body), Stmt::Get(stuck, read), rest @ ..] => {
                    (flag == read && self.program.builder.known(*start) == Some(1)).then_some(())?;
                    let is_stuck = self.stuck(*flag, *label, body)?;
                    self.known.insert(*stuck, is_stuck);
                    rest
                }
                [Stmt::Set(flag, value), Stmt::Exit(label), rest @ ..] => {
                    let (here, is_cleared) = (self.here(), self.program.builder.known(*value) == Some(0));
                    self.probe
                        .as_mut()
                        .filter(|probe| (probe.0, probe.1) == (*flag, *label) && is_cleared)?
                        .2
                        .push(here);
                    rest
                }
                [statement, rest @ ..] => self.statement(statement).map(|()| rest)?,
            };
        }
        None
    }

    /// The condition that a search for any move finds none.
    fn stuck(&mut self, flag: Register, label: Label, search: &[Stmt]) -> Option<Id> {
        (self.loops == 0 && self.probe.replace((flag, label, Vec::new())).is_none()).then_some(())?;
        let (checks, always) = (self.checks, self.forms.constant(1));
        (self.inner(&[], search)? == always).then_some(())?;
        let any = self.forms.operation(Op::Or, &self.probe.take()?.2);
        let any = self.forms.of(Form::Exists(any));
        let is_stuck = self.forms.not(any);
        // The search skips the checks after its first move, which is harmless if they are then made with the moves.
        self.required.extend((self.checks > checks).then_some(is_stuck));
        Some(is_stuck)
    }

    fn stop(&mut self, condition: Id, outcome: Option<Id>) {
        match self.reading.stops.last_mut() {
            Some((earlier, same)) if *same == outcome => {
                *earlier = self.forms.operation(Op::Or, &[*earlier, condition])
            }
            _ => self.reading.stops.push((condition, outcome)),
        }
    }

    fn statement(&mut self, statement: &Stmt) -> Option<()> {
        let values = self.terms(&statement.terms())?;
        match statement {
            Stmt::Guard(_) => self.path.push(values[0]),
            Stmt::Check(_) => {
                let (here, fails) = (self.here(), self.forms.not(values[0]));
                let fails = self.forms.operation(Op::And, &[here, fails]);
                self.checks += 1;
                self.stop(fails, None);
            }
            Stmt::Attempt(body) => _ = self.inner(&[], body)?,
            Stmt::If(_, yes, no) => {
                let sides = [values[0], self.forms.not(values[0])];
                let passed = [self.inner(&sides[..1], yes)?, self.inner(&sides[1..], no)?];
                if passed != [self.forms.constant(1); 2] {
                    let either = self.forms.select(values[0], passed[0], passed[1]);
                    self.path.push(either);
                }
            }
            Stmt::Loop(repeat) if repeat.caps.is_empty() => {
                let counter = self.forms.of(Form::Counter(self.loops));
                let within = self.forms.of(Form::Within([counter, values[1], values[2]], repeat.step, repeat.only));
                self.known.insert(repeat.variable, counter).is_none().then_some(())?;
                self.loops += 1;
                self.inner(&[values[0], within], &repeat.body)?;
                self.loops -= 1;
            }
            Stmt::Call(variable, callee, _) => {
                let place = self.callees.iter().position(|known| known == callee).unwrap_or(self.callees.len());
                self.callees.extend((place == self.callees.len()).then(|| callee.clone()));
                let value = self.forms.of(Form::Call(place, values));
                self.known.insert(*variable, value).is_none().then_some(())?;
            }
            Stmt::End(_) if self.loops == 0 && self.required.iter().all(|needed| self.path.contains(needed)) => {
                let here = self.here();
                self.stop(here, Some(values[0]));
            }
            Stmt::Move(to) if to.changes.len() == self.places.len() && values.len() == self.places.len() + 2 => {
                let (cells, rest) = values.split_at(self.places.len());
                let mut entry = [&[self.here()], rest, cells].concat();
                cells.iter().zip(self.places).for_each(|(cell, place)| entry[3 + place] = *cell);
                self.forms.steps += entry.len() as u64;
                self.reading.moves.push(entry);
            }
            _ => return None,
        }
        Some(())
    }
}
