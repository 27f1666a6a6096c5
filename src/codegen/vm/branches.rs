//! Turns conditions into jumps.

use super::assembler::Target;
use super::statements::Lowering;
use super::{ONE, Opcode, Operands, ZERO};
use crate::codegen::{Node, Op, Term, Unary};

/// Terms share their operands, so a condition can be far larger as a tree than it is as a term.
/// Past this many connectives, the rest of it is computed as a value.
const MAX_CONNECTIVES: u32 = 64;

/// A condition whose operands have all been computed, so that skipping a part of it skips nothing
/// that later code relies on.
enum Test {
    /// The jumps to take if it is false and if it is true, and their operands.
    Comparison([Opcode; 2], Operands),
    Not(Box<Test>),
    /// The truth value with which either operand decides it: false for `And`, true for `Or`.
    Connective(bool, Box<[Test; 2]>),
}

impl Lowering<'_> {
    /// Jumps to `target` if the condition has this truth value.
    pub fn jump_if(&mut self, condition: Term, truth: bool, target: Target) {
        if self.at_hand(condition) == Some(if truth { ZERO } else { ONE }) {
            return;
        }
        let test = self.test(condition, &mut { MAX_CONNECTIVES });
        self.branch(&test, truth, target);
    }

    fn test(&mut self, term: Term, connectives: &mut u32) -> Test {
        use Opcode::{JumpIfNegative, JumpIfNotNegative, JumpIfNotZero, JumpIfZero};
        let is_open = self.at_hand(term).is_none() && *connectives > 0;
        let (jumps, number) = match *self.terms.node(term) {
            Node::Unary(Unary::NotNegative, number) if is_open => ([JumpIfNegative, JumpIfNotNegative], number),
            Node::Unary(Unary::Zero, number) if is_open => ([JumpIfNotZero, JumpIfZero], number),
            Node::Unary(Unary::Not, inner) if is_open => {
                *connectives -= 1;
                return Test::Not(self.test(inner, connectives).into());
            }
            Node::Binary(op @ (Op::And | Op::Or), a, b) if is_open => {
                *connectives -= 1;
                return Test::Connective(op == Op::Or, [a, b].map(|operand| self.test(operand, connectives)).into());
            }
            _ => ([JumpIfZero, JumpIfNotZero], term),
        };
        Test::Comparison(jumps, self.as_sum(number))
    }

    fn branch(&mut self, test: &Test, truth: bool, target: Target) {
        match test {
            Test::Comparison(jumps, operands) => self.out.jump(jumps[usize::from(truth)], target, *operands),
            Test::Not(inner) => self.branch(inner, !truth, target),
            Test::Connective(decisive, operands) => {
                let past = self.out.target();
                self.branch(&operands[0], *decisive, if *decisive == truth { target } else { past });
                self.branch(&operands[1], truth, target);
                self.out.place(past);
            }
        }
    }
}
