//! The compiled moves of parts.
//!
//! They are listed as words, with a few for each part that a move leaves. The first is odd for the move's
//! last part. Its half is the number of cells, which follow; or if it is negative, the complement of the
//! part's place in the direct index of the [`Store`].

use super::kind::Kind;
use super::store::{DIRECT_CELLS, Store};
use crate::base::fuel;
use crate::base::limits::{Budget, Limit, MemoryClaim};
use crate::codegen::cells::{self, Role};
use crate::codegen::{
    Auditor, Bounds, Builder, Executable, Refusal, Register, Stmt, Stopped, Term, Width, rewrite, row_lister,
    specialize,
};
use crate::interp::{Interpreter, Outcome};

/// Code is made for cells within one of these sizes. The smaller the size, the fewer tests it needs.
pub const SIZES: [i64; 3] = [1 << 12, 1 << 24, crate::codegen::LIMIT];

/// The buffers of the code, after the one that it reads a part from.
const WORDS: usize = 1;
const LAYOUT: usize = 2;

/// The fuel for a word that is written in vain, and for one that is taken from a whole position.
const LOST_WORD: u64 = 4;
const COPIED_WORD: u64 = 1;

const VARYING: Refusal = "the length of a part depends on its numbers";

pub struct Code {
    executable: Executable,
    pub auditor: Auditor,
    /// It lists whole positions with lists of any length, from which the parts are then taken.
    is_for_rows: bool,
}

/// Room for what code reads and writes.
pub struct Words {
    listed: Vec<i64>,
    taken: Vec<i64>,
    row: Vec<i64>,
    memory: MemoryClaim,
}

impl Words {
    pub fn new(budget: &Budget) -> Words {
        Words { listed: Vec::new(), taken: Vec::new(), row: Vec::new(), memory: budget.claim() }
    }

    /// Takes the parts out of the positions that code for rows has listed.
    fn take_parts(&mut self, interp: &Interpreter<'_>, kind: &Kind, used: usize) -> &[i64] {
        let (Words { listed, taken, row: tidy, .. }, mut next) = (self, 0);
        fuel::burn(COPIED_WORD * used as u64);
        taken.clear();
        while let [count, _again, _score, rest @ ..] = &listed[next..used] {
            let mut row = &rest[..*count as usize];
            next += 3 + row.len();
            if kind.has_heaps {
                cells::tidy_heaps(interp, row, tidy);
                row = tidy;
            }
            let (first, mut header) = (taken.len(), taken.len());
            kind.each_stretch(interp.rules, &|place| Some(row[place]), |stretch, begins_part| {
                if begins_part {
                    header = taken.len();
                    taken.push(0);
                }
                taken[header] += 2 * stretch.len() as i64;
                taken.extend_from_slice(&row[stretch]);
            });
            taken.extend((taken.len() == first).then_some(0));
            taken[header] += 1;
        }
        taken
    }
}

impl Code {
    fn new(budget: &Budget, executable: Executable, is_for_rows: bool) -> Code {
        Code { auditor: Auditor::of_program(budget, executable.instructions), executable, is_for_rows }
    }

    /// For parts of any lengths, in a position with no number past `size`.
    pub fn for_rows(interp: &mut Interpreter<'_>, size: i64) -> Result<Code, Refusal> {
        let (executable, _) = row_lister(interp, Bounds::new(-size, size))?;
        Ok(Code::new(interp.budget, executable, true))
    }

    /// For one player, in parts with the same lengths as `part` and no cell past `size`.
    pub fn for_shape(
        interp: &mut Interpreter<'_>,
        kind: &Kind,
        part: &[i64],
        turn: u8,
        size: i64,
    ) -> Result<Code, Refusal> {
        if kind.has_heaps {
            return Err("a part holds heaps");
        }
        let (rules, mut row, mut described, mut places) = (interp.rules, Vec::new(), Vec::new(), Vec::new());
        cells::flatten(rules, interp.facts, &kind.lone(part, turn), &mut row);
        cells::describe(interp, &row, &mut described);
        kind.each_stretch(rules, &|place| Some(row[place]), |stretch, _| places.extend(stretch));
        let mut bounds: Vec<Bounds> = row.iter().map(|cell| Bounds::point(*cell)).collect();
        for &place in places.iter().filter(|place| described[**place].role != Role::Length) {
            bounds[place] = described[place].bounds.meet(Bounds::new(-size, size));
        }
        let mut program = specialize(interp, &bounds, None, Builder::default())?;
        if size == SIZES[0] {
            program.prefilter(interp);
        }
        let (terms, mut start, mut is_known) = (&mut program.builder, Vec::new(), true);
        let (writer, mut given) = (Writer::new(terms, &mut start, part.len()), Vec::new());
        for (index, cell) in places.iter().map(|place| program.cells[*place]).enumerate() {
            if terms.known(cell).is_none() {
                given.push((cell, terms.argument(&mut start, 0, index)));
            }
        }
        let mut body = rewrite(&[&program.ends[..], &program.moves[..]].concat(), &mut |statement, code| {
            match statement {
                Stmt::End(outcome) => {
                    let (is_lost, no_words) = (terms.is(*outcome, Outcome::Lose as i64), terms.constant(0));
                    code.extend([Stmt::Check(is_lost), Stmt::Return(no_words)]);
                }
                Stmt::Move(to) => {
                    let (mut parts, length) = (vec![Vec::new()], |place| terms.known(*to.cells.get(place)?));
                    let found = kind.each_stretch(rules, &length, |stretch, begins_part| {
                        parts.extend((begins_part && !parts[0].is_empty()).then(Vec::new));
                        parts.last_mut().into_iter().for_each(|part| part.extend(&to.cells[stretch.clone()]));
                    });
                    is_known &= found.is_some();
                    for (index, part) in parts.iter().enumerate() {
                        writer.write(terms, code, part, index + 1 == parts.len());
                    }
                }
                _ => return false,
            }
            true
        });
        is_known.then_some(()).ok_or(VARYING)?;
        let used = terms.get(&mut body, writer.cursor, Bounds::VALUE);
        body.push(Stmt::Return(used));
        start.extend([terms.set(writer.cursor, 0), Stmt::With(given, body)]);
        Ok(Code::new(interp.budget, Executable::for_one_position(interp.budget, terms, &start)?, false))
    }

    /// The words for a part's moves; `None` for a part that the interpreter must take.
    pub fn run<'w>(
        &self,
        interp: &mut Interpreter<'_>,
        kind: &Kind,
        store: &mut Store,
        (part, turn): (&mut [i64], u8),
        words: &'w mut Words,
    ) -> Result<Option<&'w [i64]>, Limit> {
        if self.is_for_rows {
            cells::flatten(interp.rules, interp.facts, &kind.lone(part, turn), &mut words.row);
        }
        loop {
            let input = if self.is_for_rows { &mut words.row[..] } else { &mut *part };
            let buffers = &mut [input.into(), words.listed.as_mut_slice().into(), store.layout.as_mut_slice().into()];
            match self.executable.run(interp, buffers).map(|result| result as usize) {
                Ok(used) if !self.is_for_rows => return Ok(Some(&words.listed[..used])),
                Ok(result) if result % 4 == 3 => return Ok(Some(words.take_parts(interp, kind, result / 4))),
                Ok(outcome) => return Ok((outcome == Outcome::Lose as usize).then_some(&[])),
                Err(Stopped::Full) => {
                    let more = words.listed.len().max(256);
                    fuel::burn(LOST_WORD * more as u64);
                    interp.budget.poll()?;
                    words.memory.add(if self.is_for_rows { 48 } else { 16 } * more)?;
                    words.listed.resize(words.listed.len() + more, 0);
                }
                Err(Stopped::Check | Stopped::Signal) => return interp.budget.poll().map(|()| None),
            }
        }
    }
}

/// Makes the code that writes a part's words.
struct Writer {
    cursor: Register,
    /// For parts that are as long as the one moved in, if they are short: whether the direct index is for
    /// such parts, and each cell's number of values and stride there.
    direct: Option<(Term, Vec<[Term; 2]>)>,
}

impl Writer {
    fn new(terms: &mut Builder, start: &mut Vec<Stmt>, length: usize) -> Writer {
        let mut load = |terms: &mut Builder, place: usize| {
            let place = terms.constant(place as i64);
            terms.load(start, LAYOUT, Width::Four, place)
        };
        let direct = (length <= DIRECT_CELLS).then(|| {
            let indexed = load(terms, 0);
            let cells = (0..length).map(|cell| [1, 2].map(|word| load(terms, 2 * cell + word))).collect();
            (terms.is(indexed, length as i64), cells)
        });
        Writer { cursor: terms.register(), direct }
    }

    fn write(&self, terms: &mut Builder, code: &mut Vec<Stmt>, part: &[Term], is_last: bool) {
        let (mut spelled, header) = (Vec::new(), terms.constant(2 * part.len() as i64 + i64::from(is_last)));
        terms.append(&mut spelled, WORDS, self.cursor, &[&[header], part].concat());
        let Some((mut fits, layout)) = self.direct.clone().filter(|(_, layout)| layout.len() == part.len()) else {
            return code.extend(spelled);
        };
        let (mut word, mut indexed) = (terms.constant(i64::from(is_last) - 2), Vec::new());
        for (cell, [values, stride]) in part.iter().zip(layout) {
            let (above, below, offset) =
                (terms.not_negative(*cell), terms.less(*cell, values), terms.multiply(*cell, stride));
            fits = [above, below].into_iter().fold(fits, |fits, test| terms.and(fits, test));
            word = terms.add_multiple(word, offset, -2);
        }
        terms.append(&mut indexed, WORDS, self.cursor, &[word]);
        code.push(Stmt::If(fits, indexed, spelled));
    }
}
