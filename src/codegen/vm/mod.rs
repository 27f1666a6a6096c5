//! A portable register machine, for where machine code is missing, forbidden or not worth making.
//!
//! Most of what rules compute is sums of multiples. So every instruction begins with
//! `x = a + b * c`, and a place in a table or a comparison seldom needs an instruction of its own.
//! Every operand is a register; constants lie in registers that nothing writes.

mod assembler;
mod branches;
mod run;
mod statements;
mod values;

use std::sync::Arc;

use super::Callee;
use crate::base::limits::MemoryClaim;

/// The number of a register.
type Reg = u32;

/// The registers that hold these constants in every program.
const ZERO: Reg = 0;
const ONE: Reg = 1;

pub struct Bytecode {
    instructions: Vec<Instruction>,
    /// What the registers hold when a run begins.
    registers: Vec<i64>,
    tables: Vec<Arc<[i64]>>,
    /// With the number of arguments of each.
    callees: Vec<(Callee, usize)>,
    /// One for each of [`super::Terms::functions`], with the registers of its parameters. A function's own list is empty.
    functions: Vec<(Bytecode, Vec<Reg>)>,
    /// The most instructions that one run can take, by the bounds on its loops.
    pub most_steps: u64,
    _memory: MemoryClaim,
}

impl Bytecode {
    /// The number of instructions.
    pub fn size(&self) -> usize {
        self.instructions.len() + self.functions.iter().map(|(function, _)| function.size()).sum::<usize>()
    }
}

#[derive(Clone, Copy, Debug)]
struct Instruction {
    opcode: Opcode,
    /// The register that it writes, the instruction that it jumps to, or the buffer that it stores to.
    to: u32,
    operands: Operands,
}

/// The registers `a`, `b`, `c` and `d`.
type Operands = [Reg; 4];

/// The operands for which `x` is the value of `a`.
const fn plain(a: Reg, d: Reg) -> Operands {
    [a, ZERO, ZERO, d]
}

/// What is done with `x = a + b * c` and `d`. Arithmetic wraps, and nothing traps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Opcode {
    Add,
    Min,
    Max,
    Xor,
    BitAnd,
    BitOr,
    /// Whether both, or either, is not zero.
    And,
    Or,
    /// Shifts take `d` modulo 64.
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    /// Rounds down.
    Quotient,
    /// Has the sign of `d`.
    Remainder,
    /// For operands in 0..2^31, which processors divide faster.
    SmallQuotient,
    SmallRemainder,
    /// These five take `x + d` as their one operand.
    SquareRoot,
    Popcount,
    TrailingZeros,
    IsZero,
    IsNotNegative,
    /// `b` if `a` is not zero, and else `d`.
    Select,
    /// Item `x` of table `d`, or its last item.
    Lookup,
    /// Item `x` of buffer `d`, whose items have so many bytes.
    Load1,
    Load2,
    Load4,
    Load8,
    /// Copies `x` to a register that a `Call` reads.
    Argument,
    /// Callee `d`, with the arguments in the registers from number `x` on.
    Call,
    /// Makes `d` item `x` of the buffer.
    Store1,
    Store2,
    Store4,
    Store8,
    /// After a batch of fuel, stops the run if the fuel is spent or the stop signal is raised.
    Poll,
    /// Ends the run with `x + d`.
    Return,
    Jump,
    /// These four test `x + d`.
    JumpIfZero,
    JumpIfNotZero,
    JumpIfNegative,
    JumpIfNotNegative,
    /// Jumps if `x > d`.
    JumpIfGreater,
    /// Comes before a loop: jumps past it if `a > d`, and else burns `b + c * (d - a)`.
    Enter,
    /// Ends a round: adds `b` to `a`, and if `a <= d` burns `c` and jumps to the next round.
    Next,
}

impl Opcode {
    fn jumps(self) -> bool {
        use Opcode::*;
        matches!(
            self,
            Jump | JumpIfZero | JumpIfNotZero | JumpIfNegative | JumpIfNotNegative | JumpIfGreater | Enter | Next
        )
    }
}
