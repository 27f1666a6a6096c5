//! Turns statements into instructions.

use rustc_hash::FxHashMap;

use super::assembler::{Assembler, Target};
use super::{Bytecode, Instruction, ONE, Opcode, Reg, ZERO, plain};
use crate::base::limits::Budget;
use crate::codegen::available::Available;
use crate::codegen::invariants::invariants;
use crate::codegen::{Callee, Label, Loop, Op, Refusal, Register, Stmt, Stopped, Term, Terms, Width};

const MAX_INSTRUCTIONS: usize = 1 << 20;

/// What lowering needs for each instruction.
const WORKING_BYTES: usize = 128;

pub struct Lowering<'a> {
    pub out: Assembler,
    pub terms: &'a Terms,
    pub variables: FxHashMap<Term, Reg>,
    pub available: Available<Reg>,
    registers: FxHashMap<Register, Reg>,
    labels: FxHashMap<Label, Target>,
    callees: Vec<(Callee, usize)>,
    /// Where a failed guard goes, and where a failed check does.
    skip: Target,
    failed: Target,
    /// Past so many instructions, nothing more is lowered.
    room: usize,
}

impl Bytecode {
    pub fn compile(budget: &Budget, terms: &Terms, code: &[Stmt]) -> Result<Bytecode, Refusal> {
        let functions = terms.functions.iter().map(|it| Bytecode::function(budget, terms, &it.parameters, &it.code));
        Ok(Bytecode {
            functions: functions.collect::<Result<_, _>>()?,
            ..Bytecode::function(budget, terms, &[], code)?.0
        })
    }

    /// Also gives the registers of the parameters.
    fn function(
        budget: &Budget,
        terms: &Terms,
        parameters: &[Term],
        code: &[Stmt],
    ) -> Result<(Bytecode, Vec<Reg>), Refusal> {
        const NO_MEMORY: Refusal = "compiling would pass the memory limit";
        let mut out = Assembler::new();
        // Half of the spare memory is left for what the process holds besides its tables.
        let (failed, room) = (out.target(), (budget.spare_memory() / 2 / WORKING_BYTES).min(MAX_INSTRUCTIONS));
        let mut lowering = Lowering {
            out,
            terms,
            variables: FxHashMap::default(),
            available: Available::default(),
            registers: FxHashMap::default(),
            labels: FxHashMap::default(),
            callees: Vec::new(),
            skip: failed,
            failed,
            room,
        };
        let parameters = parameters.iter().map(|parameter| lowering.variable(*parameter)).collect();
        lowering.attempt(code);
        let Lowering { mut out, callees, .. } = lowering;
        if out.size() > room {
            return Err(if room == MAX_INSTRUCTIONS { "the code would be too long" } else { NO_MEMORY });
        }
        out.emit(Opcode::Return, 0, plain(ZERO, ZERO));
        out.place(failed);
        let check = out.constant(Stopped::Check as i64);
        out.emit(Opcode::Return, 0, plain(check, ZERO));
        let (most_steps, (instructions, registers), mut memory) = (out.most_steps, out.finish(), budget.claim());
        memory.set(size_of::<Instruction>() * instructions.capacity() + 8 * registers.len()).map_err(|_| NO_MEMORY)?;
        let (tables, functions) = (terms.tables.clone(), Vec::new());
        Ok((Bytecode { instructions, registers, tables, callees, functions, most_steps, _memory: memory }, parameters))
    }
}

impl Lowering<'_> {
    /// What `lower` computes is not available afterwards, so its registers are free again.
    fn scoped(&mut self, lower: impl FnOnce(&mut Self)) {
        let (mark, held) = (self.available.mark(), self.out.held());
        crate::base::deep(|| lower(self));
        self.available.forget(mark);
        self.out.release(held);
    }

    fn scope(&mut self, code: &[Stmt]) {
        self.scoped(|this| code.iter().for_each(|statement| this.statement(statement)));
    }

    fn attempt(&mut self, code: &[Stmt]) {
        let next = self.out.target();
        let outer = std::mem::replace(&mut self.skip, next);
        self.scope(code);
        self.skip = outer;
        self.out.place(next);
    }

    fn register(&mut self, register: Register) -> Reg {
        *self.registers.entry(register).or_insert_with(|| self.out.reserve(1))
    }

    fn go_to(&mut self, target: Target) {
        self.out.jump(Opcode::Jump, target, plain(ZERO, ZERO));
    }

    fn statement(&mut self, statement: &Stmt) {
        if self.out.size() > self.room {
            return;
        }
        match statement {
            Stmt::Guard(condition) | Stmt::Check(condition) => {
                let otherwise = if matches!(statement, Stmt::Guard(_)) { self.skip } else { self.failed };
                for part in self.terms.flattened(Op::And, *condition) {
                    self.jump_if(part, false, otherwise);
                }
            }
            Stmt::Attempt(body) => self.attempt(body),
            Stmt::If(condition, yes, no) => self.choice(*condition, yes, no),
            Stmt::Loop(repeat) => {
                let next = self.out.target();
                self.jump_if(repeat.enter, false, next);
                self.scoped(|this| this.repeat(repeat, next));
                self.out.place(next);
            }
            Stmt::Block(label, body) => {
                let next = self.out.target();
                self.labels.insert(*label, next);
                self.scope(body);
                self.out.place(next);
            }
            Stmt::Exit(label) => self.go_to(self.labels[label]),
            Stmt::With(values, body) => self.with(values, body),
            Stmt::Set(register, value) => {
                let register = self.register(*register);
                self.assign(register, *value);
            }
            Stmt::Get(variable, register) => {
                let (variable, register) = (self.variable(*variable), self.register(*register));
                self.out.copy(variable, register);
            }
            Stmt::Call(variable, callee, args) | Stmt::Invoke(variable, callee, args) => {
                self.call(*variable, callee, args)
            }
            Stmt::Load(variable, buffer, width, place) => {
                let (opcode, operands) = self.with_constant(access(*width).0, *place, *buffer as i64);
                let variable = self.variable(*variable);
                self.out.emit(opcode, variable, operands);
            }
            Stmt::Store(value, buffer, width, place) => {
                let value = self.value(*value);
                let operands = self.as_x(*place, value);
                self.out.emit(access(*width).1, *buffer as u32, operands);
            }
            Stmt::Return(result) => {
                let operands = self.as_sum(*result);
                self.out.emit(Opcode::Return, 0, operands);
            }
            Stmt::Move(_) | Stmt::End(_) => self.go_to(self.failed),
        }
    }

    fn choice(&mut self, condition: Term, yes: &[Stmt], no: &[Stmt]) {
        let (truth, first, second) = if yes.is_empty() { (false, no, yes) } else { (true, yes, no) };
        let [other, next] = [(); 2].map(|()| self.out.target());
        self.jump_if(condition, !truth, other);
        self.scope(first);
        if !second.is_empty() {
            self.go_to(next);
        }
        self.out.place(other);
        self.scope(second);
        self.out.place(next);
    }

    /// Lowers a loop that has been entered. `next` comes after it.
    fn repeat(&mut self, repeat: &Loop, next: Target) {
        let (first, last, counter) =
            (self.value(repeat.first), self.value(repeat.last), self.variable(repeat.variable));
        // The registers of the table of values, and of the counter's place in it.
        let listed = repeat.only.map(|table| (self.out.constant(table as i64), self.out.temporary()));
        match listed {
            None => self.out.copy(counter, first),
            Some((table, place)) => {
                self.out.copy(place, ZERO);
                self.out.emit(Opcode::Lookup, counter, plain(ZERO, table));
            }
        }
        let fuel = self.out.constant(repeat.fuel_a_round() as i64);
        let (on_entry, each_round) = if repeat.prepays_fuel() { (fuel, ZERO) } else { (ZERO, fuel) };
        self.out.jump(Opcode::Enter, next, [counter, fuel, on_entry, last]);
        invariants(self.terms, repeat).into_iter().for_each(|key| self.hoist(key));

        let ([round, later], outer_repeats) = ([(); 2].map(|()| self.out.target()), self.out.repeats);
        self.out.repeats = outer_repeats.saturating_mul(repeat.rounds);
        self.out.place(round);
        if repeat.polls_signal() {
            self.out.emit(Opcode::Poll, 0, plain(ZERO, ZERO));
        }
        if listed.is_some() {
            self.out.jump(Opcode::JumpIfGreater, later, plain(first, counter));
        }
        self.attempt(&repeat.body);
        self.out.place(later);
        if let Some((table, place)) = listed {
            self.out.emit(Opcode::Add, place, plain(place, ONE));
            self.out.emit(Opcode::Lookup, counter, plain(place, table));
        }
        let step = if listed.is_some() { ZERO } else { self.out.constant(repeat.step) };
        self.out.jump(Opcode::Next, round, [counter, step, each_round, last]);
        self.out.repeats = outer_repeats;
    }

    fn with(&mut self, values: &[(Term, Term)], body: &[Stmt]) {
        let bind = |&(variable, value): &(Term, Term)| {
            let register = self.out.reserve(1);
            self.assign(register, value);
            (variable, register)
        };
        let inner: Vec<(Term, Reg)> = values.iter().map(bind).collect();
        let shadow = |&(variable, register): &(Term, Reg)| Some((variable, self.variables.insert(variable, register)?));
        let outer: Vec<(Term, Reg)> = inner.iter().filter_map(shadow).collect();
        self.scoped(|this| {
            this.available.hide_dependents(this.terms, &inner);
            this.scope(body);
        });
        self.variables.extend(outer.into_iter().rev());
    }

    fn call(&mut self, variable: Term, callee: &Callee, args: &[Term]) {
        let first = self.out.reserve(args.len());
        for (arg, register) in args.iter().zip(first..) {
            let operands = self.as_x(*arg, ZERO);
            self.out.emit(Opcode::Argument, register, operands);
        }
        let [first, index] = [first.into(), self.callees.len() as i64].map(|number| self.out.constant(number));
        self.callees.push((callee.clone(), args.len()));
        let variable = self.variable(variable);
        self.out.emit(Opcode::Call, variable, plain(first, index));
    }
}

/// The instructions that load and store items of this width.
fn access(width: Width) -> (Opcode, Opcode) {
    match width {
        Width::One => (Opcode::Load1, Opcode::Store1),
        Width::Two => (Opcode::Load2, Opcode::Store2),
        Width::Four => (Opcode::Load4, Opcode::Store4),
        Width::Eight => (Opcode::Load8, Opcode::Store8),
    }
}
