//! Compiles the moves of the parts that have one shape.

use super::kind::Kind;
use crate::codegen::cells::{self, Role};
use crate::codegen::{Bounds, Builder, Executable, Refusal, Stmt, rewrite, specialize};
use crate::interp::{Interpreter, Outcome};

/// Code is made for cells within one of these sizes. The smaller the size, the fewer tests it needs.
pub const SIZES: [i64; 3] = [1 << 12, 1 << 24, crate::codegen::LIMIT];

/// Code for the moves of one player, in parts with the same lengths as `part` and no cell past `size`.
///
/// It reads a part from buffer 0, and returns how many words it has written to buffer 1. Each part that a move
/// leaves is one word, twice its number of cells plus 1 if it is the move's last, and then its cells.
pub fn compile(
    interp: &mut Interpreter<'_>,
    kind: &Kind,
    part: &[i64],
    turn: u8,
    size: i64,
) -> Result<Executable, Refusal> {
    const VARYING: Refusal = "the length of a part depends on its numbers";
    if kind.has_heaps {
        return Err("a part holds heaps");
    }
    let (rules, mut row, mut described) = (interp.rules, Vec::new(), Vec::new());
    cells::flatten(rules, interp.facts, &kind.lone(part, turn), &mut row);
    cells::describe(interp, &row, &mut described);
    let places = kind.places(rules, &|place| Some(row[place])).and_then(|mut parts| parts.pop()).ok_or(VARYING)?;
    let mut bounds: Vec<Bounds> = row.iter().map(|cell| Bounds::point(*cell)).collect();
    for &place in places.iter().filter(|place| described[**place].role != Role::Length) {
        bounds[place] = described[place].bounds.meet(Bounds::new(-size, size));
    }
    let mut program = specialize(interp, &bounds, None, Builder::default())?;
    if size == SIZES[0] {
        program.prefilter(interp);
    }
    let (terms, mut start, mut refusal) = (&mut program.builder, Vec::new(), None);
    let (cursor, mut given) = (terms.register(), Vec::new());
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
                let parts = kind.places(rules, &|place| terms.known(*to.cells.get(place)?));
                refusal = refusal.or(parts.is_none().then_some(VARYING));
                let parts = parts.filter(|parts| !parts.is_empty()).unwrap_or(vec![Vec::new()]);
                let mut words = Vec::new();
                for (index, places) in parts.iter().enumerate() {
                    words.push(terms.constant(2 * places.len() as i64 + i64::from(index + 1 == parts.len())));
                    words.extend(places.iter().map(|place| to.cells[*place]));
                }
                terms.append(code, 1, cursor, &words);
            }
            _ => return false,
        }
        true
    });
    let used = terms.get(&mut body, cursor, Bounds::VALUE);
    body.push(Stmt::Return(used));
    start.extend([terms.set(cursor, 0), Stmt::With(given, body)]);
    refusal.map_or_else(|| Executable::compile(interp.budget, terms, &start), Err)
}
