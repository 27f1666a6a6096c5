//! Fills a table of outcomes. A position is won as soon as one move is found to win.

use super::entries::{self, DRAW, LOSE, NO_OUTCOME, OUTCOME, WIN};
use super::entry::{EntryBuilder, FillCode};
use super::lines::{LatestLosses, Line, most_values};
use super::plan::Plan;
use super::sieve;
use crate::codegen::{Node, Op, Program, Refusal, Stmt, Successor, Term, any_statement, rewrite};
use crate::interp::Outcome;

/// How the moves of a game are taken.
pub struct OutcomeMethod {
    /// Every entry will be a win or a loss.
    two_valued: bool,
    pub lines: usize,
    /// By `Program::moves`.
    pub sieved: Vec<bool>,
    /// No move needs a long loop for each position.
    pub quick: bool,
}

impl OutcomeMethod {
    pub fn of(program: &Program, plan: &Plan, may_sieve: bool) -> OutcomeMethod {
        let mut terms = program.builder.clone();
        let may_draw = |outcome: Term| {
            !matches!(terms.node(outcome), Node::Select(..)) && terms.bounds(outcome).holds(Outcome::Draw as i64)
        };
        let mut may_give_neither = |statement: &Stmt| match statement {
            Stmt::Check(_) => true,
            Stmt::End(outcome) => may_draw(*outcome),
            Stmt::Move(to) => !plan.stays_inside(to) || !plan.goes_back(to),
            _ => false,
        };
        let two_valued = !any_statement(&program.ends, &mut may_give_neither)
            && !any_statement(&program.moves, &mut may_give_neither);
        let mut method = OutcomeMethod { two_valued, lines: 0, sieved: Vec::new(), quick: true };
        for rule in &program.moves {
            let (mut lines, mut long_loops) = (0, 0);
            any_statement(std::slice::from_ref(rule), &mut |statement| {
                if let Stmt::Loop(repeat) = statement {
                    let is_line =
                        Line::of(&mut terms, program, plan, repeat).is_some_and(|line| line.distance.is_some());
                    lines += usize::from(is_line);
                    long_loops += usize::from(!is_line && most_values(repeat) > 16);
                }
                false
            });
            let sieved =
                may_sieve && two_valued && long_loops > 0 && sieve::marks(&mut terms, program, plan, rule).is_some();
            method.lines += lines;
            method.quick &= sieved || long_loops == 0;
            method.sieved.push(sieved);
        }
        method
    }
}

pub fn filling(program: &Program, plan: &Plan, method: &OutcomeMethod) -> Result<FillCode, Refusal> {
    let mut entry = EntryBuilder::new(program, plan);
    let (mut latest_losses, mut body) = (LatestLosses::new(method.two_valued), Vec::new());
    let mut moves = vec![entry.terms.set(entry.result, LOSE)];
    // The sieve has marked the entry if one of its moves wins.
    let marked = method.sieved.contains(&true).then(|| entries::load_outcome(&mut entry.terms, &mut body, entry.index));
    moves.extend(marked.map(|marked| entry.decide_if(marked, WIN)));
    for (rule, _) in program.moves.iter().zip(&method.sieved).filter(|(_, sieved)| !**sieved) {
        moves.extend(rewrite(std::slice::from_ref(rule), &mut |statement, code| {
            let one_by_one = |entry: &mut EntryBuilder<'_>| {
                rewrite(
                    std::slice::from_ref(statement),
                    &mut |statement, code| matches!(statement, Stmt::Move(to) if take(entry, to, method.two_valued, code)),
                )
            };
            match statement {
                Stmt::Move(to) => take(&mut entry, to, method.two_valued, code),
                Stmt::Loop(repeat) => latest_losses.take(&mut entry, repeat, &mut body, code, one_by_one).is_some(),
                _ => false,
            }
        }));
    }
    let outcome = entry.evaluate(&mut body, &entries::outcome_entry, moves, NO_OUTCOME);
    let change = marked.map_or(outcome, |marked| entry.terms.bitwise(Op::Xor, marked, outcome));
    entries::update_outcome(&mut entry.terms, &mut body, entry.index, Op::Xor, change);
    if marked.is_some() {
        let sieved = program.moves.iter().zip(&method.sieved).filter(|(_, sieved)| **sieved);
        let marks =
            sieved.filter_map(|(rule, _)| sieve::marks(&mut entry.terms, program, plan, rule)).flatten().collect();
        body.push(Stmt::when(entry.terms.is(outcome, LOSE), marks));
    }
    Ok(FillCode { code: entry.compile(body)?, width: None, none: NO_OUTCOME, scratch: latest_losses.words })
}

/// Takes one move into the entry.
fn take(entry: &mut EntryBuilder<'_>, to: &Successor, two_valued: bool, code: &mut Vec<Stmt>) -> bool {
    let target = entry.plan.target(&mut entry.terms, to, entry.index, code);
    let found = entries::load_outcome(&mut entry.terms, code, target);
    // It wins if it leads to a loss, or with `again` to a win.
    let wins = entry.terms.equal(found, to.again);
    code.push(entry.decide_if(wins, WIN));
    if !two_valued {
        let (so_far, draw) = (entry.terms.get(code, entry.result, OUTCOME), entry.terms.constant(DRAW));
        let (matters, worse) = (entry.terms.at_most(draw, found), entry.terms.extreme(Op::Max, so_far, found));
        code.push(Stmt::Set(entry.result, entry.terms.select(matters, worse, so_far)));
    }
    true
}
