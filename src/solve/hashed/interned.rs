//! Positions of any size. Each is stored once, compactly, and its number is its key. The rules are
//! compiled for each set of list lengths that play keeps, and once for all where lengths change.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::audit::Listed;
use super::space::{AGAIN, Moves, lister};
use super::{SearchResult, SolveContext};
use crate::base::fuel::{self, price};
use crate::base::limits::{Budget, Limit, MemoryClaim};
use crate::codegen::Auditor;
use crate::codegen::cells::{self, Cell, Role};
use crate::codegen::{Bounds, Builder, Executable, Refusal, Term, row_lister, specialize};
use crate::interp::{Interpreter, Position, Standing};
use crate::ir;
use crate::lang::rules::Domain;

/// Code for cells within these bounds needs few tests for overflow.
const SMALL_CELLS: Bounds = Bounds { low: -(1 << 24), high: 1 << 24 };

/// Where moves can change lengths, so many sets of lengths get code of their own.
const FEW_SHAPES: usize = 3;

pub struct Interned {
    store: Store,
    pub moves: Moves,
    /// What compiled code wrote: for each move its number of cells, `again`, its score, its cells.
    raw: Moves,
    /// By the lengths of the lists, if they count, and then whether the cells are within [`SMALL_CELLS`].
    code_by_shape: FxHashMap<Vec<i64>, ShapeCode>,
    row: Vec<i64>,
    cells: Vec<Cell>,
    shape: Vec<i64>,
    /// Play has met lists of several lengths, and one program serves them all.
    takes_any_lengths: bool,
}

/// The code that lists the moves of positions with one set of list lengths.
enum ShapeCode {
    /// Not compiled yet, after this many interpreted moves.
    Waiting(u64),
    /// The flag says that the code may list a move twice.
    Compiled(Box<Executable>, bool, Auditor),
    Refused,
}

/// Rows of cells, each cell in as few bytes as it needs.
struct Store {
    bytes: Vec<u8>,
    /// Row `n` runs from `starts[n]` to `starts[n + 1]`.
    starts: Vec<usize>,
    index: HashTable<u32>,
    memory: MemoryClaim,
}

#[inline]
fn encode(row: &[i64], bytes: &mut Vec<u8>) {
    for cell in row {
        let mut bits = (cell << 1 ^ cell >> 63) as u64;
        while bits >= 0x80 {
            bytes.push(bits as u8 | 0x80);
            bits >>= 7;
        }
        bytes.push(bits as u8);
    }
}

impl Store {
    fn key(&mut self, row: &[i64]) -> SearchResult<u64> {
        let Store { bytes, starts, index, memory } = self;
        let is_large = index.len() as u64 > price::CACHED_POSITIONS;
        let finding = if is_large { price::DISTANT_POSITION } else { price::INTERNED_POSITION };
        fuel::burn(finding + price::LIST_ITEM * row.len() as u64);
        if bytes.capacity() - bytes.len() < 10 * row.len() || index.len() == index.capacity() {
            memory.set(3 * (bytes.len() + 10 * row.len()) + 40 * starts.len())?;
            bytes.reserve(10 * row.len());
        }
        let start = bytes.len();
        encode(row, bytes);
        let stored = |key: &u32| &bytes[starts[*key as usize]..starts[*key as usize + 1]];
        let hash = FxBuildHasher.hash_one(&bytes[start..]);
        if let Some(&key) = index.find(hash, |key| *stored(key) == bytes[start..]) {
            bytes.truncate(start);
            return Ok(key.into());
        }
        let key = u32::try_from(index.len()).map_err(|_| Limit::Memory)?;
        index.insert_unique(hash, key, |key| FxBuildHasher.hash_one(stored(key)));
        starts.push(bytes.len());
        Ok(key.into())
    }

    /// Stores the targets that compiled code wrote to `raw`, and lists the moves to them in `moves`.
    fn add_targets(
        &mut self,
        interp: &Interpreter<'_>,
        raw: &mut Moves,
        row: &mut Vec<i64>,
        moves: &mut Moves,
    ) -> SearchResult<()> {
        let has_heaps = interp.domains().iter().any(Domain::has_heaps);
        let mut words = &raw.words[..raw.used];
        moves.used = 0;
        while let [count, again, score, rest @ ..] = words {
            interp.budget.poll()?;
            let (cells, later) = rest.split_at(*count as usize);
            row.clear();
            row.extend(cells.iter().map(|cell| *cell as i64));
            if has_heaps {
                cells::tidy_heaps(interp, row, &mut raw.row);
            }
            let key = self.key(if has_heaps { &raw.row } else { row })?;
            moves.push(key | (again * AGAIN), u64::MAX)?;
            if interp.rules.for_points {
                moves.push(*score, u64::MAX)?;
            }
            words = later;
        }
        Ok(())
    }

    /// The key of a row that has been stored.
    fn find(&self, row: &[i64]) -> Option<u64> {
        let mut bytes = Vec::new();
        encode(row, &mut bytes);
        let is_it = |key: &u32| self.bytes[self.starts[*key as usize]..self.starts[*key as usize + 1]] == bytes;
        self.index.find(FxBuildHasher.hash_one(&bytes[..]), is_it).map(|key| (*key).into())
    }

    fn read(&self, key: u64, row: &mut Vec<i64>) {
        row.clear();
        let (mut bits, mut shift) = (0u64, 0);
        for byte in &self.bytes[self.starts[key as usize]..self.starts[key as usize + 1]] {
            bits |= u64::from(byte & 0x7f) << shift;
            shift += 7;
            if *byte < 0x80 {
                row.push((bits >> 1) as i64 ^ -((bits & 1) as i64));
                (bits, shift) = (0, 0);
            }
        }
    }
}

impl Interned {
    pub fn new(budget: &Budget) -> Interned {
        Interned {
            store: Store { bytes: Vec::new(), starts: vec![0], index: HashTable::new(), memory: budget.claim() },
            moves: Moves::new(budget),
            raw: Moves::new(budget),
            code_by_shape: FxHashMap::default(),
            row: Vec::new(),
            cells: Vec::new(),
            shape: Vec::new(),
            takes_any_lengths: false,
        }
    }

    pub fn key(&mut self, interp: &Interpreter<'_>, position: &Position) -> SearchResult<u64> {
        cells::flatten(interp.rules, interp.facts, position, &mut self.row);
        self.store.key(&self.row)
    }

    pub fn key_of(&mut self, row: &[i64]) -> SearchResult<u64> {
        self.store.key(row)
    }

    pub fn read(&self, key: u64, row: &mut Vec<i64>) {
        self.store.read(key, row);
    }

    pub fn expand(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        key: u64,
        most: u64,
        exact: bool,
    ) -> SearchResult<Standing> {
        self.store.read(key, &mut self.row);
        let reach =
            [SMALL_CELLS, Bounds::VALUE].iter().position(|reach| self.row.iter().all(|cell| reach.holds(*cell)));
        self.shape.clear();
        self.cells.clear();
        if !self.takes_any_lengths {
            cells::describe(cx.interp, &self.row, &mut self.cells);
            let lengths = self.row.iter().zip(&self.cells).filter(|(_, cell)| cell.role == Role::Length);
            self.shape.extend(lengths.map(|(length, _)| length));
        }
        self.shape.push(reach.unwrap_or(2) as i64);
        if !self.takes_any_lengths
            && self.code_by_shape.len() >= FEW_SHAPES
            && !self.code_by_shape.contains_key(&self.shape)
            && ir::may_change_lengths(cx.interp.rules, cx.interp.facts)
        {
            (self.takes_any_lengths, self.code_by_shape) = (true, FxHashMap::default());
            return self.expand(cx, key, most, exact);
        }
        let kernel = match self.code_by_shape.get_mut(&self.shape) {
            Some(kernel) => kernel,
            None => self.code_by_shape.entry(self.shape.clone()).or_insert(ShapeCode::Waiting(0)),
        };
        // Code for a long position takes longer to compile.
        if matches!(kernel, ShapeCode::Waiting(moves) if cx.costs.should_compile(*moves / (1 + self.cells.len() as u64 / 8)))
        {
            let compiled =
                compile(cx.interp, &self.cells, [SMALL_CELLS, Bounds::VALUE, Bounds::WORD][reach.unwrap_or(2)]);
            // A stop says nothing about the rules, so a later question tries again.
            compiled.as_ref().map(drop).or_else(|_| cx.interp.budget.poll())?;
            cx.costs.note(match &compiled {
                Ok(_) => {
                    "compiled moves on stored positions, because lists change length or fill more than a word".into()
                }
                Err(reason) => format!("interpreted moves on stored positions, because {reason}"),
            });
            *kernel = compiled.unwrap_or(ShapeCode::Refused);
        }
        let most_words = most.saturating_mul(4 + self.row.len() as u64);
        if let ShapeCode::Compiled(code, may_repeat, auditor) = kernel
            && !(exact && *may_repeat)
            && let Some(standing) = self.raw.run(code, cx.interp, &mut self.row, most_words)?
        {
            self.store.add_targets(cx.interp, &mut self.raw, &mut self.row, &mut self.moves)?;
            if auditor.is_due(self.moves.time()) {
                self.store.read(key, &mut self.row);
                let words = &self.moves.words[..self.moves.used];
                let listed = Listed { row: &self.row, standing, words, may_repeat: *may_repeat };
                listed.audit(auditor, cx.interp, &mut |row| self.store.find(row))?;
            }
            return Ok(standing);
        }
        let position = cells::unflatten(cx.interp, &self.row);
        let standing = self.moves.interpret(cx.interp, &position, most, &mut |row| self.store.key(row));
        if let ShapeCode::Waiting(moves) = kernel {
            *moves += self.moves.used as u64 + 2;
        }
        standing
    }
}

/// Without `cells`, or where their lengths are of no help, the code takes rows of any lengths.
fn compile(interp: &mut Interpreter<'_>, cells: &[Cell], reach: Bounds) -> Result<ShapeCode, Refusal> {
    let special = (!cells.is_empty()).then(|| shape_lister(interp, cells, reach).ok()).flatten();
    let (code, may_repeat) = special.map_or_else(|| row_lister(interp, reach), Ok)?;
    let auditor = Auditor::of_program(interp.budget, code.instructions);
    Ok(ShapeCode::Compiled(Box::new(code), may_repeat, auditor))
}

/// As [`row_lister`], for one set of lengths.
fn shape_lister(interp: &mut Interpreter<'_>, cells: &[Cell], reach: Bounds) -> Result<(Executable, bool), Refusal> {
    let bounds: Vec<Bounds> = cells.iter().map(|cell| cell.bounds.meet(reach)).collect();
    let mut program = specialize(interp, &bounds, None, Builder::default())?;
    let mut start = Vec::new();
    let unknown = program.cells.iter().enumerate().filter(|(place, _)| bounds[*place].only().is_none());
    let loaded: Vec<(Term, Term)> =
        unknown.map(|(place, cell)| (*cell, program.builder.argument(&mut start, 0, place))).collect();
    let code = lister(&mut program, start, loaded, &mut |terms, to, _| {
        [terms.constant(to.cells.len() as i64), to.again, to.score]
            .into_iter()
            .chain(to.cells.iter().copied())
            .collect()
    })?;
    Ok((code, program.may_repeat))
}
