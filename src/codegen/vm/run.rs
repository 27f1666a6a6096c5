//! The loop that runs bytecode.

use super::{Bytecode, Instruction, Opcode, Reg};
use crate::base::fuel;
use crate::base::limits::Budget;
use crate::codegen::runtime::{Callbacks, FUEL_BATCH};
use crate::codegen::{Buffer, Callee, Stopped};

/// So many registers lie on the stack, where one byte names each and needs no bounds check.
const FEW_REGISTERS: usize = 256;

/// Ends a batch of fuel, burns it, and returns whether the run may go on.
#[cold]
fn settle(budget: &Budget, batch: u64) -> bool {
    let is_spent = fuel::left() < batch;
    fuel::burn(batch);
    // A host without threads notices its deadline only in a poll. Machine code burns no fuel for that.
    !is_spent && fuel::exempt(|| budget.poll()).is_ok()
}

/// What a run and all the functions that it calls share.
struct Machine<'m, 'a, 'r, 'b> {
    functions: &'m [(Bytecode, Vec<Reg>)],
    callbacks: &'m mut Callbacks<'a, 'r>,
    budget: &'m Budget,
    buffers: &'m mut [Buffer<'b>],
}

impl Bytecode {
    /// Gives what the code returns, or a [`Stopped`] as a number; and how many instructions ran.
    pub fn run(&self, callbacks: &mut Callbacks<'_, '_>, budget: &Budget, buffers: &mut [Buffer<'_>]) -> (i64, u64) {
        self.call(&mut Machine { functions: &self.functions, callbacks, budget, buffers }, &[], &[])
    }

    fn call(&self, machine: &mut Machine<'_, '_, '_, '_>, parameters: &[Reg], args: &[i64]) -> (i64, u64) {
        let pass =
            |registers: &mut [i64]| parameters.iter().zip(args).for_each(|(to, arg)| registers[*to as usize] = *arg);
        if self.registers.len() > FEW_REGISTERS {
            let mut registers = self.registers.clone();
            pass(&mut registers);
            return self.execute::<false>(&mut registers, machine);
        }
        let mut registers = [0; FEW_REGISTERS];
        registers[..self.registers.len()].copy_from_slice(&self.registers);
        pass(&mut registers);
        self.execute::<true>(&mut registers, machine)
    }

    #[inline(never)]
    fn execute<const HAS_FEW: bool>(&self, registers: &mut [i64], machine: &mut Machine<'_, '_, '_, '_>) -> (i64, u64) {
        let registers = if HAS_FEW { &mut registers[..FEW_REGISTERS] } else { registers };
        let at = |register: Reg| if HAS_FEW { register as u8 as usize } else { register as usize };
        // With an index in place of the iterator, jumps compile to conditional moves, and take far longer.
        let (code, mut rest, mut steps) = (&self.instructions[..], self.instructions.iter(), 0);
        let mut batch = 0;

        macro_rules! finish {
            ($result:expr) => {{
                fuel::burn(batch);
                return ($result, steps);
            }};
        }
        macro_rules! item {
            ($buffer:expr, $place:expr) => {
                match machine.buffers[$buffer as usize].item($place) {
                    Some(item) => item,
                    None => finish!(Stopped::Full as i64),
                }
            };
        }
        macro_rules! store {
            ($buffer:expr, $place:expr, $value:expr) => {{
                *item!($buffer, $place) = $value.to_ne_bytes();
                continue;
            }};
        }
        macro_rules! jump {
            ($target:expr, $condition:expr) => {{
                if $condition {
                    rest = code[$target as usize..].iter();
                }
                continue;
            }};
        }

        while let Some(&Instruction { opcode, to, operands: [a, b, c, d] }) = rest.next() {
            steps += 1;
            let x = registers[at(a)].wrapping_add(registers[at(b)].wrapping_mul(registers[at(c)]));
            let d = registers[at(d)];
            registers[at(to)] = match opcode {
                Opcode::Add => x.wrapping_add(d),
                Opcode::Min => x.min(d),
                Opcode::Max => x.max(d),
                Opcode::Xor => x ^ d,
                Opcode::BitAnd => x & d,
                Opcode::BitOr => x | d,
                Opcode::And => i64::from((x != 0) & (d != 0)),
                Opcode::Or => i64::from(x | d != 0),
                Opcode::ShiftLeft => x.wrapping_shl(d as u32),
                Opcode::ShiftRight => (x as u64).wrapping_shr(d as u32) as i64,
                Opcode::ShiftRightSigned => x.wrapping_shr(d as u32),
                Opcode::Quotient => divide(x, d).0,
                Opcode::Remainder => divide(x, d).1,
                Opcode::SmallQuotient => (x as u32 / (d as u32).max(1)).into(),
                Opcode::SmallRemainder => (x as u32 % (d as u32).max(1)).into(),
                Opcode::SquareRoot => (x.wrapping_add(d) as f64).sqrt() as i64,
                Opcode::Popcount => x.wrapping_add(d).count_ones().into(),
                Opcode::TrailingZeros => x.wrapping_add(d).trailing_zeros().into(),
                Opcode::IsZero => i64::from(x.wrapping_add(d) == 0),
                Opcode::IsNotNegative => i64::from(x.wrapping_add(d) >= 0),
                Opcode::Select => std::hint::select_unpredictable(registers[at(a)] != 0, registers[at(b)], d),
                Opcode::Lookup => {
                    let table = &self.tables[d as usize];
                    table[(x as u64).min(table.len() as u64 - 1) as usize]
                }
                Opcode::Load1 => u8::from_ne_bytes(*item!(d, x)).into(),
                Opcode::Load2 => u16::from_ne_bytes(*item!(d, x)).into(),
                Opcode::Load4 => u32::from_ne_bytes(*item!(d, x)).into(),
                Opcode::Load8 => i64::from_ne_bytes(*item!(d, x)),
                Opcode::Argument => x,
                Opcode::Call => {
                    let (callee, count) = &self.callees[d as usize];
                    let args = &registers[x as usize..][..*count];
                    if let Callee::Function(index) = callee {
                        let (function, parameters) = &machine.functions[*index];
                        let (result, more) = crate::base::deep(|| function.call(machine, parameters, args));
                        (steps, batch) = (steps + more, batch + fuel::price::CALLBACK);
                        result
                    } else {
                        machine.callbacks.call(callee, args)
                    }
                }
                Opcode::Store1 => store!(to, x, d as u8),
                Opcode::Store2 => store!(to, x, d as u16),
                Opcode::Store4 => store!(to, x, d as u32),
                Opcode::Store8 => store!(to, x, d),
                Opcode::Poll if batch <= FUEL_BATCH || settle(machine.budget, std::mem::take(&mut batch)) => {
                    continue;
                }
                Opcode::Poll => finish!(Stopped::Signal as i64),
                Opcode::Return => finish!(x.wrapping_add(d)),
                Opcode::Jump => jump!(to, true),
                Opcode::JumpIfZero => jump!(to, x.wrapping_add(d) == 0),
                Opcode::JumpIfNotZero => jump!(to, x.wrapping_add(d) != 0),
                Opcode::JumpIfNegative => jump!(to, x.wrapping_add(d) < 0),
                Opcode::JumpIfNotNegative => jump!(to, x.wrapping_add(d) >= 0),
                Opcode::JumpIfGreater => jump!(to, x > d),
                Opcode::Enter => {
                    let [first, once, each] = [a, b, c].map(|operand| registers[at(operand)]);
                    if first <= d {
                        batch += once.wrapping_add(each.wrapping_mul(d.wrapping_sub(first))) as u64;
                    }
                    jump!(to, first > d)
                }
                Opcode::Next => {
                    let counter = registers[at(a)].wrapping_add(registers[at(b)]);
                    registers[at(a)] = counter;
                    if counter <= d {
                        (rest, batch) = (code[to as usize..].iter(), batch + registers[at(c)] as u64);
                    }
                    continue;
                }
            };
        }
        finish!(0)
    }
}

/// The quotient rounded down, and the remainder. A term may be computed where its value is not
/// used, so a division by zero gives numbers too.
#[inline]
fn divide(a: i64, b: i64) -> (i64, i64) {
    if b == 0 {
        return (0, 0);
    }
    let (quotient, remainder) = (a.wrapping_div(b), a.wrapping_rem(b));
    if remainder != 0 && remainder ^ b < 0 { (quotient - 1, remainder + b) } else { (quotient, remainder) }
}
