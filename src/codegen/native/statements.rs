//! Turns statements into Cranelift's blocks.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    AbiParam, Block, FuncRef, InstBuilder, MemFlagsData, Signature, StackSlotData, StackSlotKind, Value,
};
use cranelift_frontend::{FunctionBuilder, Variable};
use rustc_hash::FxHashMap;

use super::fuel::Counter;
use crate::base::fuel::price;
use crate::codegen::available::Available;
use crate::codegen::{Callee, Label, Loop, Op, Register, Stmt, Stopped, Term, Terms, Width};

/// Larger functions take longer to compile than they save.
pub const MAX_INSTRUCTIONS: usize = 300_000;

/// What Cranelift needs for each instruction while it compiles.
const INSTRUCTION_BYTES: usize = 1024;

pub struct Lowering<'a, 'f> {
    pub out: &'a mut FunctionBuilder<'f>,
    pub terms: &'a Terms,
    pub variables: FxHashMap<Term, Variable>,
    pub available: Available<Value>,
    registers: FxHashMap<Register, Variable>,
    labels: FxHashMap<Label, Block>,
    /// Where a failed guard goes.
    skip: Block,
    /// For each reason in `Stopped`, the block that returns it.
    stops: [Block; 3],
    counter: Counter,
    /// The function's arguments: the buffers, the `Gauge`, the `Boundary` and the callback to the interpreter.
    arguments: [Value; 4],
    /// One for each of [`Terms::functions`].
    functions: &'a [FuncRef],
    used: &'a mut Used,
    /// How many of Cranelift's variables have been declared.
    declared: usize,
    /// The bytes that compiling may take. Past them, or past `MAX_INSTRUCTIONS`, nothing more is lowered.
    room: usize,
}

/// What the functions of one program use.
#[derive(Default)]
pub struct Used {
    /// In the order in which the code numbers them, each with its number of arguments.
    pub callees: Vec<(Callee, usize)>,
    /// How many buffers.
    pub buffers: usize,
}

impl<'a, 'f> Lowering<'a, 'f> {
    /// Gives about how much memory compiling the function takes. It is incomplete if that is more than
    /// `room` bytes, or if it needs more than `MAX_INSTRUCTIONS`.
    pub fn function(
        out: &'a mut FunctionBuilder<'f>,
        terms: &'a Terms,
        (parameters, code): (&[Term], &[Stmt]),
        (functions, used): (&'a [FuncRef], &'a mut Used),
        room: usize,
    ) -> usize {
        let entry = out.create_block();
        out.append_block_params_for_function_params(entry);
        out.switch_to_block(entry);
        let gauge = out.block_params(entry)[1];
        let mut this = Lowering {
            counter: Counter::new(out, gauge),
            arguments: [0, 1, 2, 3].map(|place| out.block_params(entry)[place]),
            stops: [(); 3].map(|()| out.create_block()),
            skip: entry,
            out,
            terms,
            variables: FxHashMap::default(),
            available: Available::default(),
            registers: FxHashMap::default(),
            labels: FxHashMap::default(),
            functions,
            used,
            declared: 0,
            room,
        };
        for (parameter, place) in parameters.iter().zip(this.arguments.len()..) {
            this.define(*parameter, this.out.block_params(entry)[place]);
        }
        this.attempt(code);
        for (block, result) in [None].into_iter().chain(this.stops.map(Some)).zip([0, -1, -2, -3]) {
            if let Some(block) = block {
                this.out.switch_to_block(block);
                this.out.set_cold_block(block);
            }
            let result = this.number(result);
            this.counter.settle(this.out);
            this.out.ins().return_(&[result]);
        }
        this.bytes()
    }

    /// Cranelift keeps four bytes for each variable in each block, which outgrows all else in long code.
    fn bytes(&self) -> usize {
        let graph = &self.out.func.dfg;
        4 * self.declared * graph.num_blocks() + INSTRUCTION_BYTES * graph.num_insts()
    }

    pub fn declare(&mut self) -> Variable {
        self.declared += 1;
        self.out.declare_var(I64)
    }

    fn stop(&self, reason: Stopped) -> Block {
        self.stops[(-1 - reason as i64) as usize]
    }

    /// Lowers `code`, then goes to `next`. What it computes is not known afterwards.
    fn scope(&mut self, code: &[Stmt], next: Block) {
        let known = self.available.mark();
        crate::base::deep(|| code.iter().for_each(|statement| self.statement(statement)));
        self.out.ins().jump(next, &[]);
        self.available.forget(known);
    }

    fn attempt(&mut self, code: &[Stmt]) {
        let next = self.out.create_block();
        self.attempt_then(code, next);
    }

    fn attempt_then(&mut self, code: &[Stmt], next: Block) {
        let outer = std::mem::replace(&mut self.skip, next);
        self.scope(code, next);
        self.skip = outer;
        self.out.switch_to_block(next);
    }

    /// Goes on if `condition` holds, and else to `otherwise`.
    fn unless(&mut self, condition: Value, otherwise: Block) {
        let next = self.out.create_block();
        self.out.ins().brif(condition, next, &[], otherwise, &[]);
        self.out.seal_block(next);
        self.out.switch_to_block(next);
    }

    fn define(&mut self, variable: Term, value: Value) {
        let variable = self.variable(variable);
        self.out.def_var(variable, value);
    }

    fn register(&mut self, register: Register) -> Variable {
        let variable = self.registers.get(&register).copied().unwrap_or_else(|| self.declare());
        *self.registers.entry(register).or_insert(variable)
    }

    fn statement(&mut self, statement: &Stmt) {
        if self.bytes() > self.room || self.out.func.dfg.num_insts() > MAX_INSTRUCTIONS {
            return;
        }
        match statement {
            Stmt::Guard(condition) | Stmt::Check(condition) => {
                let otherwise = if matches!(statement, Stmt::Guard(_)) { self.skip } else { self.stop(Stopped::Check) };
                for part in self.terms.flattened(Op::And, *condition) {
                    let part = self.condition(part);
                    self.unless(part, otherwise);
                }
            }
            Stmt::Attempt(body) => self.attempt(body),
            Stmt::If(condition, yes, no) => {
                let [other, next] = [(); 2].map(|()| self.out.create_block());
                let condition = self.condition(*condition);
                self.unless(condition, other);
                self.scope(yes, next);
                self.out.switch_to_block(other);
                self.scope(no, next);
                self.out.switch_to_block(next);
            }
            Stmt::Loop(repeat) => self.repeat(repeat),
            Stmt::Block(label, body) => {
                let next = self.out.create_block();
                self.labels.insert(*label, next);
                self.scope(body, next);
                self.out.switch_to_block(next);
            }
            Stmt::With(values, body) => self.with(values, body),
            Stmt::Set(register, value) => {
                let (register, value) = (self.register(*register), self.value(*value));
                self.out.def_var(register, value);
            }
            Stmt::Get(variable, register) => {
                let register = self.register(*register);
                let value = self.out.use_var(register);
                self.define(*variable, value);
            }
            Stmt::Call(variable, callee, args) | Stmt::Invoke(variable, callee, args) => {
                let value = self.call(callee, args);
                self.define(*variable, value);
            }
            Stmt::Load(variable, buffer, width, place) => {
                let (address, flags) = (self.address(*buffer, *width, *place), MemFlagsData::new().with_notrap());
                let value = match width {
                    Width::One => self.out.ins().uload8(I64, flags, address, 0),
                    Width::Two => self.out.ins().uload16(I64, flags, address, 0),
                    Width::Four => self.out.ins().uload32(flags, address, 0),
                    Width::Eight => self.out.ins().load(I64, flags, address, 0),
                };
                self.define(*variable, value);
            }
            Stmt::Store(value, buffer, width, place) => {
                let (address, flags) = (self.address(*buffer, *width, *place), MemFlagsData::new().with_notrap());
                let value = self.value(*value);
                match width {
                    Width::One => self.out.ins().istore8(flags, value, address, 0),
                    Width::Two => self.out.ins().istore16(flags, value, address, 0),
                    Width::Four => self.out.ins().istore32(flags, value, address, 0),
                    Width::Eight => self.out.ins().store(flags, value, address, 0),
                };
            }
            Stmt::Exit(_) | Stmt::Return(_) | Stmt::Move(_) | Stmt::End(_) => self.leave(statement),
        }
    }

    fn leave(&mut self, statement: &Stmt) {
        if let Stmt::Return(result) = statement {
            let result = self.value(*result);
            self.counter.settle(self.out);
            self.out.ins().return_(&[result]);
        } else {
            let target = if let Stmt::Exit(label) = statement { self.labels[label] } else { self.stop(Stopped::Check) };
            self.out.ins().jump(target, &[]);
        }
        let unreachable = self.out.create_block();
        self.out.switch_to_block(unreachable);
    }

    fn repeat(&mut self, repeat: &Loop) {
        let [round, next] = [(); 2].map(|()| self.out.create_block());
        let enter = self.condition(repeat.enter);
        self.unless(enter, next);
        let known = self.available.mark();
        let (first, last) = (self.value(repeat.first), self.value(repeat.last));
        let carried = self.hoist(repeat);
        let (place, zero) = (self.declare(), self.number(0));
        self.out.def_var(place, zero);
        let start = repeat.only.map_or(first, |table| self.item(table, zero));
        self.define(repeat.variable, start);
        let any = self.out.ins().icmp(IntCC::SignedLessThanOrEqual, start, last);
        self.unless(any, next);
        let is_prepaid = repeat.prepays_fuel();
        if is_prepaid {
            self.counter.burn_for_each(self.out, repeat.fuel_a_round(), first, last);
        }
        self.out.ins().jump(round, &[]);
        self.out.switch_to_block(round);
        self.carry(carried);
        if !is_prepaid {
            self.counter.burn(self.out, repeat.fuel_a_round());
        }
        if repeat.polls_signal() {
            self.counter.poll(self.out, self.stop(Stopped::Signal));
        }
        let (counter, later) = (self.value(repeat.variable), self.out.create_block());
        if repeat.only.is_some() {
            let reached = self.out.ins().icmp(IntCC::SignedGreaterThanOrEqual, counter, first);
            self.unless(reached, later);
        }
        self.attempt_then(&repeat.body, later);
        let counter = match repeat.only {
            None => self.out.ins().iadd_imm_s(counter, repeat.step),
            Some(table) => {
                let before = self.out.use_var(place);
                let now = self.out.ins().iadd_imm_s(before, 1);
                self.out.def_var(place, now);
                self.item(table, now)
            }
        };
        self.define(repeat.variable, counter);
        let more = self.out.ins().icmp(IntCC::SignedLessThanOrEqual, counter, last);
        self.out.ins().brif(more, round, &[], next, &[]);
        self.out.switch_to_block(next);
        self.available.forget(known);
    }

    fn with(&mut self, values: &[(Term, Term)], body: &[Stmt]) {
        let values: Vec<(Term, Value)> =
            values.iter().map(|(variable, value)| (*variable, self.value(*value))).collect();
        let (outer, known) = (self.variables.clone(), self.available.mark());
        self.available.hide_dependents(self.terms, &values);
        for (variable, value) in values {
            self.variables.remove(&variable);
            self.define(variable, value);
        }
        let next = self.out.create_block();
        self.scope(body, next);
        self.out.switch_to_block(next);
        self.available.forget(known);
        let inner = std::mem::replace(&mut self.variables, outer);
        for (term, variable) in inner {
            self.variables.entry(term).or_insert(variable);
        }
    }

    fn address(&mut self, buffer: usize, width: Width, place: Term) -> Value {
        self.used.buffers = self.used.buffers.max(buffer + 1);
        let fixed = MemFlagsData::trusted().with_readonly().with_can_move();
        let [start, bytes] =
            [0, 8].map(|field| self.out.ins().load(I64, fixed, self.arguments[0], 16 * buffer as i32 + field));
        let (place, shift) = (self.value(place), i64::from((width as u32).ilog2()));
        let length = self.out.ins().ushr_imm_u(bytes, shift);
        let inside = self.out.ins().icmp(IntCC::UnsignedLessThan, place, length);
        self.unless(inside, self.stop(Stopped::Full));
        let offset = self.out.ins().ishl_imm_u(place, shift);
        self.out.ins().iadd(start, offset)
    }

    fn call(&mut self, callee: &Callee, args: &[Term]) -> Value {
        if let Callee::Function(index) = callee {
            let args: Vec<Value> = self.arguments.into_iter().chain(args.iter().map(|arg| self.value(*arg))).collect();
            self.counter.burn(self.out, price::CALLBACK);
            let call = self.out.ins().call(self.functions[*index], &args);
            return self.out.inst_results(call)[0];
        }
        let size = 8 * args.len().max(1) as u32;
        let slot = self.out.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, size, 3));
        let address = self.out.ins().stack_addr(I64, slot, 0);
        for (arg, place) in args.iter().zip(0..) {
            let value = self.value(*arg);
            self.out.ins().store(MemFlagsData::trusted(), value, address, 8 * place);
        }
        let index = self.number(self.used.callees.len() as i64);
        self.used.callees.push((callee.clone(), args.len()));
        let (params, returns) = (vec![AbiParam::new(I64); 3], vec![AbiParam::new(I64)]);
        let signature =
            self.out.import_signature(Signature { params, returns, call_conv: self.out.func.signature.call_conv });
        let call = self.out.ins().call_indirect(signature, self.arguments[3], &[self.arguments[2], index, address]);
        self.out.inst_results(call)[0]
    }
}
