//! Has machine code count its work, and look at the stop signal now and then.
//!
//! A register counts down from `BATCH`. Where a long loop finds it negative, and at each return, the
//! work since the last time is taken off `Gauge::fuel`.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value};
use cranelift_frontend::{FunctionBuilder, Variable};

use super::Gauge;
use crate::codegen::runtime::FUEL_BATCH;

const BATCH: i64 = FUEL_BATCH as i64;

#[derive(Clone, Copy)]
pub struct Counter {
    gauge: Value,
    batch_left: Variable,
}

impl Counter {
    pub fn new(out: &mut FunctionBuilder<'_>, gauge: Value) -> Counter {
        let counter = Counter { gauge, batch_left: out.declare_var(I64) };
        counter.restart(out);
        counter
    }

    fn restart(self, out: &mut FunctionBuilder<'_>) {
        let batch = out.ins().iconst(I64, BATCH);
        out.def_var(self.batch_left, batch);
    }

    pub fn burn(self, out: &mut FunctionBuilder<'_>, units: u64) {
        if units == 0 {
            return;
        }
        let before = out.use_var(self.batch_left);
        let after = out.ins().iadd_imm_s(before, -(units as i64));
        out.def_var(self.batch_left, after);
    }

    /// Burns `units` for each number from `first` to `last`.
    pub fn burn_for_each(self, out: &mut FunctionBuilder<'_>, units: u64, first: Value, last: Value) {
        let (span, before) = (out.ins().isub(last, first), out.use_var(self.batch_left));
        let count = out.ins().iadd_imm_s(span, 1);
        let total = out.ins().imul_imm_s(count, units as i64);
        let after = out.ins().isub(before, total);
        out.def_var(self.batch_left, after);
    }

    /// Writes the work of this batch to the gauge, and gives the fuel that is left.
    pub fn settle(self, out: &mut FunctionBuilder<'_>) -> Value {
        let place = std::mem::offset_of!(Gauge<'_>, fuel) as i32;
        let (before, batch_left) = (out.ins().load(I64, MemFlagsData::trusted(), self.gauge, place), self.batch_left);
        let batch_left = out.use_var(batch_left);
        let burnt = out.ins().iadd_imm_s(batch_left, -BATCH);
        let after = out.ins().iadd(before, burnt);
        out.ins().store(MemFlagsData::trusted(), after, self.gauge, place);
        after
    }

    /// At the end of a batch, goes to `stop` if the fuel is spent or the stop signal is raised.
    pub fn poll(self, out: &mut FunctionBuilder<'_>, stop: Block) {
        let [look, go_on] = [(); 2].map(|()| out.create_block());
        let batch_left = out.use_var(self.batch_left);
        let is_due = out.ins().icmp_imm_s(IntCC::SignedLessThan, batch_left, 0);
        out.ins().brif(is_due, look, &[], go_on, &[]);
        out.switch_to_block(look);
        out.set_cold_block(look);
        let fuel = self.settle(out);
        self.restart(out);
        let is_spent = out.ins().icmp_imm_s(IntCC::SignedLessThan, fuel, 0);
        let place = std::mem::offset_of!(Gauge<'_>, signal) as i32;
        let signal = out.ins().load(I64, MemFlagsData::trusted(), self.gauge, place);
        let raised = out.ins().atomic_load(I8, MemFlagsData::trusted(), signal);
        let stops = out.ins().bor(is_spent, raised);
        out.ins().brif(stops, stop, &[], go_on, &[]);
        out.switch_to_block(go_on);
    }
}
