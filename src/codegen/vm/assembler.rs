//! Collects instructions, hands out registers and resolves jumps.

use rustc_hash::FxHashMap;

use super::{Instruction, ONE, Opcode, Operands, Reg, ZERO, plain};

/// A copy is propagated through at most this many instructions.
const PROPAGATION_REACH: usize = 16;

/// A place in the code, which jumps can name before it is known.
#[derive(Clone, Copy)]
pub struct Target(u32);

pub struct Assembler {
    instructions: Vec<Instruction>,
    /// What each register holds when a run begins.
    registers: Vec<i64>,
    constants: FxHashMap<i64, Reg>,
    /// The temporary registers that are in use, the latest last, and those that are free again.
    held: Vec<Reg>,
    free: Vec<Reg>,
    /// By `Target`, the instruction that it stands before.
    targets: Vec<usize>,
    /// The most times that one run can come to the next instruction.
    pub repeats: u64,
    pub most_steps: u64,
}

impl Assembler {
    pub fn new() -> Assembler {
        Assembler {
            instructions: Vec::new(),
            registers: vec![0, 1],
            constants: FxHashMap::from_iter([(0, ZERO), (1, ONE)]),
            held: Vec::new(),
            free: Vec::new(),
            targets: Vec::new(),
            repeats: 1,
            most_steps: 0,
        }
    }

    pub fn size(&self) -> usize {
        self.instructions.len()
    }

    /// The first of `count` new registers in a row, which start as 0 and are never used for anything else.
    pub fn reserve(&mut self, count: usize) -> Reg {
        let first = self.registers.len();
        self.registers.resize(first + count, 0);
        first as Reg
    }

    pub fn constant(&mut self, value: i64) -> Reg {
        *self.constants.entry(value).or_insert_with(|| {
            self.registers.push(value);
            self.registers.len() as Reg - 1
        })
    }

    /// A register that is held until [`Assembler::release`].
    pub fn temporary(&mut self) -> Reg {
        let register = self.free.pop().unwrap_or_else(|| self.reserve(1));
        self.held.push(register);
        register
    }

    /// How many temporary registers are held.
    pub fn held(&self) -> usize {
        self.held.len()
    }

    /// Frees all but the first `kept` temporary registers.
    pub fn release(&mut self, kept: usize) {
        self.free.extend(self.held.drain(kept..));
    }

    pub fn target(&mut self) -> Target {
        self.targets.push(0);
        Target(self.targets.len() as u32 - 1)
    }

    /// Puts the target before the next instruction.
    pub fn place(&mut self, target: Target) {
        self.targets[target.0 as usize] = self.instructions.len();
    }

    pub fn emit(&mut self, opcode: Opcode, to: u32, operands: Operands) {
        self.most_steps = self.most_steps.saturating_add(self.repeats);
        self.instructions.push(Instruction { opcode, to, operands });
    }

    pub fn jump(&mut self, opcode: Opcode, target: Target, operands: Operands) {
        self.emit(opcode, target.0, operands);
    }

    pub fn copy(&mut self, to: Reg, from: Reg) {
        self.emit(Opcode::Add, to, plain(from, ZERO));
    }

    /// The instructions, and what the registers hold at first.
    pub fn finish(mut self) -> (Vec<Instruction>, Vec<i64>) {
        self.propagate_copies();
        let mut is_read = vec![false; self.registers.len()];
        self.instructions
            .iter()
            .flat_map(|instruction| instruction.operands)
            .for_each(|from| is_read[from as usize] = true);
        // For each instruction and for the end, its place once the unread copies are gone.
        let (mut kept, mut places) = (Vec::with_capacity(self.instructions.len()), vec![0]);
        for instruction in self.instructions {
            kept.extend((copied(instruction).is_none() || is_read[instruction.to as usize]).then_some(instruction));
            places.push(kept.len() as u32);
        }
        for jump in kept.iter_mut().filter(|instruction| instruction.opcode.jumps()) {
            jump.to = places[self.targets[jump.to as usize]];
        }
        (kept, self.registers)
    }

    /// Makes the instructions that directly follow a copy read its original, so that most copies go unread.
    fn propagate_copies(&mut self) {
        let mut is_target = vec![false; self.instructions.len() + 1];
        self.targets.iter().for_each(|place| is_target[*place] = true);
        for place in 0..self.instructions.len() {
            let (Some(original), copy) = (copied(self.instructions[place]), self.instructions[place].to) else {
                continue;
            };
            let following = self.instructions.iter_mut().zip(&is_target).skip(place + 1).take(PROPAGATION_REACH);
            // `Next` writes an operand, so that operand must stay the register that it is.
            for (next, _) in following.take_while(|(next, is_target)| !**is_target && next.opcode != Opcode::Next) {
                next.operands = next.operands.map(|from| if from == copy { original } else { from });
                if !next.opcode.jumps() && [original, copy].contains(&next.to) {
                    break;
                }
            }
        }
    }
}

/// The register that the instruction copies, if that is all it does.
fn copied(instruction: Instruction) -> Option<Reg> {
    match instruction {
        Instruction { opcode: Opcode::Add, operands: [original, ZERO, ZERO, ZERO], .. } => Some(original),
        _ => None,
    }
}
