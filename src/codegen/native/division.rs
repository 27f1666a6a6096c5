//! Division that rounds down and never traps, whatever its operands are.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};

use super::statements::Lowering;
use crate::codegen::terms::Operands;

impl Lowering<'_, '_> {
    /// `known` is the divisor `b`, if that is a constant.
    pub fn quotient(&mut self, a: Value, b: Value, known: Option<i64>, operands: Operands) -> Value {
        match (known, operands) {
            (Some(divisor @ 1..), _) if divisor.count_ones() == 1 => {
                self.out.ins().sshr_imm_u(a, i64::from(divisor.ilog2()))
            }
            // Granlund and Montgomery: this multiple of the reciprocal is exact below 2^31.
            (Some(divisor @ 1..), Operands::Small) => {
                let shift = 32 + divisor.ilog2();
                let product = self.out.ins().imul_imm_s(a, (1u64 << shift).div_ceil(divisor as u64) as i64);
                self.out.ins().ushr_imm_u(product, i64::from(shift))
            }
            (_, Operands::Small) => {
                let [a, b] = [a, b].map(|operand| self.out.ins().ireduce(I32, operand));
                let one = self.out.ins().iconst(I32, 1);
                let b = self.out.ins().umax(b, one);
                let quotient = self.out.ins().udiv(a, b);
                self.out.ins().uextend(I64, quotient)
            }
            (_, Operands::PositiveDivisor) => self.by_positive(a, b),
            (_, Operands::Any) => {
                let negative = self.out.ins().icmp_imm_s(IntCC::SignedLessThan, b, 0);
                let [a, b] = [a, b].map(|operand| {
                    let negated = self.out.ins().ineg(operand);
                    self.out.ins().select(negative, negated, operand)
                });
                self.by_positive(a, b)
            }
        }
    }

    /// For a negative `a`, the quotient is the complement of the complement's quotient.
    fn by_positive(&mut self, a: Value, b: Value) -> Value {
        let (sign, one) = (self.out.ins().sshr_imm_u(a, 63), self.number(1));
        let (a, b) = (self.out.ins().bxor(a, sign), self.out.ins().umax(b, one));
        let quotient = self.out.ins().udiv(a, b);
        self.out.ins().bxor(quotient, sign)
    }

    pub fn remainder(&mut self, a: Value, b: Value, known: Option<i64>, operands: Operands) -> Value {
        if let Some(divisor) = known.filter(|divisor| *divisor > 0 && divisor.count_ones() == 1) {
            return self.out.ins().band_imm_s(a, divisor - 1);
        }
        let quotient = self.quotient(a, b, known, operands);
        let whole = self.out.ins().imul(quotient, b);
        self.out.ins().isub(a, whole)
    }
}
