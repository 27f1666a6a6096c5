//! Follows the ways through specialized code, and gives a pattern for each move, end or failed check.
//!
//! A way forks only where the code needs to know more about a cell, so a pattern holds just the cells that matter to it.

use super::patterns::{Effect, Kind, Pattern, bits};
use super::readings::{Assumed, Read, Reader, Reading, Unread};
use crate::base::fuel;
use crate::codegen::cells::Role;
use crate::codegen::{Bounds, Label, Loop, Program, Register, Stmt, Successor, Term, any_statement};
use crate::interp::Outcome;

const MAX_PATTERNS: usize = 1 << 14;
const MAX_ITEMS: usize = 1 << 17;
const MAX_WAITING: usize = 1 << 12;

/// What a way has still to do.
#[derive(Clone, Copy)]
enum Frame<'c> {
    Code(&'c [Stmt]),
    /// A guard that fails leads here.
    Attempt,
    Block(Label),
    /// The rounds from one value of the variable to another, and whether each is a way of its own.
    Rounds(&'c Loop, i64, i64, bool),
}

#[derive(Clone, Default)]
struct Way<'c> {
    /// The innermost last.
    frames: Vec<Frame<'c>>,
    registers: Vec<(Register, Reading)>,
}

struct Walk<'c> {
    program: &'c Program,
    roles: &'c [Role],
    ranges: &'c [Bounds],
    side: usize,
    reader: Reader<'c>,
    way: Way<'c>,
    waiting: Vec<(Way<'c>, Assumed)>,
    patterns: Vec<Pattern>,
    items: usize,
}

/// The patterns of `code`, which is a part of `program`. `None` for statements that patterns cannot follow, after
/// `max_steps`, or if the work is stopped.
pub fn patterns(
    program: &Program,
    code: &[Stmt],
    (roles, ranges): (&[Role], &[Bounds]),
    side: usize,
    max_steps: u64,
) -> Option<Vec<Pattern>> {
    let (reader, way) = (Reader::new(program, ranges), Way { frames: vec![Frame::Code(code)], ..Way::default() });
    let mut walk =
        Walk { program, roles, ranges, side, reader, way, waiting: Vec::new(), patterns: Vec::new(), items: 0 };
    loop {
        while let Some(frame) = walk.way.frames.pop() {
            walk.reader.steps += 1;
            walk.reader.forget();
            fuel::burn(60);
            program.budget.poll().ok()?;
            let is_full = walk.patterns.len() > MAX_PATTERNS || walk.items > MAX_ITEMS;
            (!is_full && walk.waiting.len() <= MAX_WAITING && walk.reader.steps <= max_steps).then_some(())?;
            walk.take(frame)?;
        }
        let Some(next) = walk.waiting.pop() else { return Some(walk.patterns) };
        (walk.way, walk.reader.assumed) = next;
    }
}

fn assign<K: PartialEq, V>(list: &mut Vec<(K, V)>, key: K, value: V) {
    list.retain(|(old, _)| *old != key);
    list.push((key, value));
}

impl<'c> Walk<'c> {
    fn take(&mut self, frame: Frame<'c>) -> Option<()> {
        match frame {
            Frame::Code([statement, rest @ ..]) => {
                self.way.frames.push(Frame::Code(rest));
                match self.run(statement) {
                    Ok(()) => {}
                    Err(Unread::Refused) => return None,
                    // Both ways try the statement again.
                    Err(Unread::Fork(cell, some)) => {
                        *self.way.frames.last_mut()? = frame;
                        let (mut other, rest) = (self.reader.assumed.clone(), self.reader.values(cell) & !some);
                        assign(&mut other.cells, cell, rest);
                        self.waiting.push((self.way.clone(), other));
                        assign(&mut self.reader.assumed.cells, cell, some);
                    }
                }
            }
            Frame::Rounds(repeat, next, last, is_apart) if next <= last => {
                self.way.frames.push(Frame::Rounds(repeat, next.checked_add(repeat.step)?, last, is_apart));
                assign(&mut self.reader.assumed.variables, repeat.variable, Reading::Known(next));
                self.attempt(&repeat.body, is_apart);
            }
            _ => {}
        }
        Some(())
    }

    /// Changes nothing unless it succeeds.
    fn run(&mut self, statement: &'c Stmt) -> Read<()> {
        match statement {
            Stmt::Guard(condition) => {
                if !self.reader.truth(*condition)? {
                    while self.way.frames.pop().is_some_and(|frame| !matches!(frame, Frame::Attempt)) {}
                }
            }
            Stmt::Check(condition) => {
                if !self.reader.truth(*condition)? {
                    self.finish(Kind::Beyond);
                }
            }
            Stmt::End(outcome) => {
                let is_loss = self.reader.number(*outcome)? == Outcome::Lose as i64;
                self.finish(if is_loss { Kind::Loss } else { Kind::Beyond });
            }
            Stmt::If(condition, yes, no) => {
                let arm = if self.reader.truth(*condition)? { yes } else { no };
                self.way.frames.push(Frame::Code(arm));
            }
            Stmt::Attempt(body) => {
                let is_apart = self.set_apart(body);
                self.attempt(body, is_apart);
            }
            Stmt::Loop(repeat) if repeat.only.is_none() && repeat.step > 0 => {
                if self.reader.truth(repeat.enter)? {
                    let (first, last) = (self.reader.number(repeat.first)?, self.reader.number(repeat.last)?);
                    let is_apart = self.set_apart(&repeat.body);
                    self.way.frames.push(Frame::Rounds(repeat, first, last, is_apart));
                }
            }
            Stmt::Block(label, body) => self.way.frames.extend([Frame::Block(*label), Frame::Code(body)]),
            Stmt::Exit(label) => {
                let block = self.way.frames.iter().rposition(|frame| matches!(frame, Frame::Block(it) if it == label));
                self.way.frames.truncate(block.ok_or(Unread::Refused)?);
            }
            Stmt::Set(register, term) => assign(&mut self.way.registers, *register, self.reader.read(*term)?),
            Stmt::Get(variable, register) => {
                let held = self.way.registers.iter().find(|(it, _)| it == register).ok_or(Unread::Refused)?;
                assign(&mut self.reader.assumed.variables, *variable, held.1);
            }
            Stmt::Move(to) => self.arrive(to)?,
            _ => return Err(Unread::Refused),
        }
        Ok(())
    }

    /// Whether `body` is to be followed as a way of its own, so that its tests stay out of the later moves. The
    /// registers that it sets then have no value, and a way that reads one, or leaves by an `Exit`, is refused.
    fn set_apart(&mut self, body: &[Stmt]) -> bool {
        let (mut has_move, mut has_effect, mut set) = (false, false, Vec::new());
        any_statement(body, &mut |statement| {
            fuel::burn(4);
            has_move |= matches!(statement, Stmt::Move(_));
            has_effect |= matches!(statement, Stmt::Set(..) | Stmt::Exit(_) | Stmt::End(_));
            if let Stmt::Set(register, _) = statement {
                set.push(*register);
            }
            false
        });
        if has_move {
            self.way.registers.retain(|(register, _)| !set.contains(register));
        }
        has_move || !has_effect
    }

    fn attempt(&mut self, body: &'c [Stmt], is_apart: bool) {
        if is_apart {
            fuel::burn(100);
            let own = Way { frames: Vec::new(), registers: self.way.registers.clone() };
            self.waiting.push((std::mem::replace(&mut self.way, own), self.reader.assumed.clone()));
        }
        self.way.frames.extend([Frame::Attempt, Frame::Code(body)]);
    }

    fn arrive(&mut self, to: &Successor) -> Read<()> {
        if to.cells.len() != self.roles.len() {
            self.finish(Kind::Beyond);
            return Ok(());
        }
        fuel::burn(self.roles.len() as u64);
        let (mut written, before) = (Vec::new(), &self.program.cells);
        for cell in (0..before.len()).filter(|cell| to.cells[*cell] != before[*cell]) {
            let stop = match self.roles[cell] {
                Role::State(_) => self.write(cell, to.cells[cell])?.map(|effect| written.push((cell, effect))).err(),
                Role::Turn | Role::Repeats => None,
                _ => (!self.ranges[cell].holds(self.reader.number(to.cells[cell])?)).then_some(Kind::Beyond),
            };
            if let Some(kind) = stop {
                self.finish(kind);
                return Ok(());
            }
        }
        written.retain(|(cell, effect)| *effect != Effect::keeping(self.reader.values(*cell)));
        self.emit(Kind::Move, written);
        Ok(())
    }

    /// What giving the cell the value of `term` does, unless that is a misfit.
    fn write(&mut self, cell: usize, term: Term) -> Read<Result<Effect, Kind>> {
        let reading = match self.reader.read(term)? {
            Reading::Of(other, numbers) if other != cell => {
                Reading::Known(self.reader.known(Reading::Of(other, numbers))?)
            }
            own => own,
        };
        let (values, range) = (self.reader.values(cell), self.ranges[cell]);
        if bits(values).any(|value| !range.holds(reading.at(value))) {
            return Ok(Err(Kind::Misfit(cell, self.reader.known(reading)?)));
        }
        Ok(Ok(Effect::of(bits(values).map(|value| (value, (reading.at(value) - range.low as i64) as usize)))))
    }

    fn finish(&mut self, kind: Kind) {
        self.emit(kind, Vec::new());
        self.way.frames.clear();
    }

    fn emit(&mut self, kind: Kind, mut items: Vec<(usize, Effect)>) {
        for (cell, values) in &self.reader.assumed.cells {
            if items.iter().all(|(written, _)| written != cell) {
                items.push((*cell, Effect::keeping(*values)));
            }
        }
        items.sort_unstable();
        self.items += items.len();
        self.patterns.push(Pattern { items, kind, side: self.side });
    }
}
