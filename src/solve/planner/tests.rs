//! The planner's dealings with engines that it has never heard of.

use std::sync::{Arc, Mutex};

use super::*;
use crate::interp::NoQuestions;
use crate::query::Program;
use crate::solve::Cost;
use crate::solve::hashed::Space;
use crate::solve::search::{LaterSearches, SearchResult, Turn};

/// The names of the engines that were built or run, in order.
type Log = Arc<Mutex<String>>;

/// It can be built only once the searches have run out of memory, and then answers with `answer`.
struct LastResort {
    name: char,
    cost: Cost,
    answer: Option<i64>,
    is_built: bool,
    log: Log,
}

impl Table for LastResort {
    fn cost(&self) -> Cost {
        self.cost
    }

    fn build(&mut self, _: &mut SolveContext<'_, '_>, _: &Lookup<'_>, at_any_cost: bool) -> bool {
        self.log.lock().unwrap().extend(at_any_cost.then_some(self.name));
        self.is_built = at_any_cost && self.answer.is_some();
        self.is_built
    }

    fn look_up(&mut self, _: &mut SolveContext<'_, '_>, _: &Lookup<'_>) -> Run<Option<Answer>> {
        Ok(self.answer.filter(|_| self.is_built).map(Answer::Number))
    }
}

/// Each run gives the next of its results.
struct Scripted {
    name: char,
    results: std::vec::IntoIter<Run<i64>>,
    later: Option<LaterSearches>,
    log: Log,
}

impl Search for Scripted {
    fn fuel(&self, turn: &Turn) -> Option<u64> {
        Some(turn.share)
    }

    fn run(
        &mut self,
        _: &mut SolveContext<'_, '_>,
        _: &mut Space,
        _: &Position,
        _: Property,
        _: u64,
    ) -> SearchResult<Answer> {
        self.log.lock().unwrap().push(self.name);
        Ok(Answer::Number(self.results.next().expect("no run after the last of the script")?))
    }

    fn after_limit(&self, _: Option<Limit>) -> Option<LaterSearches> {
        self.later
    }
}

const PAUSED: Run<i64> = Err(Halt::Paused);
const FULL: Run<i64> = Err(Halt::Limit(Limit::Memory));

/// Asks one question of the tables `A`, `B`, … and the searches `a`, `b`, …. Also returns the log.
fn plan(tables: &[(Cost, Option<i64>)], searches: &[(&[Run<i64>], Option<LaterSearches>)]) -> (Run<Answer>, String) {
    let program = Program::load("test", b"state pile = 3  move take { pile -= 1 }").unwrap();
    let (budget, log) = (Budget::default(), Log::default());
    let mut interp = Interpreter::new(program.rules(), program.facts(None), &budget, NoQuestions);
    interp.start(&[], &[]).unwrap();
    let tables = tables.iter().zip('A'..).map(|(&(cost, answer), name)| {
        Box::new(LastResort { name, cost, answer, is_built: false, log: log.clone() }) as Box<dyn Table>
    });
    let searches = searches.iter().zip('a'..).map(|(&(results, later), name)| {
        Box::new(Scripted { name, results: Vec::from(results).into_iter(), later, log: log.clone() }) as Box<dyn Search>
    });
    let (mut planner, position) =
        (Planner::of(&budget, Engine::Compiled, tables.collect(), searches.collect()), interp.position.clone());
    let answer = planner.attempt(&mut interp, &position, Property::Grundy, u64::MAX);
    (answer, log.lock().unwrap().clone())
}

#[test]
fn tables_are_built_cheapest_first_until_one_succeeds() {
    let tables = [(Cost::Volume, Some(1)), (Cost::LargestNumber, Some(2)), (Cost::Constant, None)];
    assert_eq!(plan(&tables, &[(&[PAUSED, FULL], None)]), (Ok(Answer::Number(2)), "aaCB".into()));
}

#[test]
fn a_search_that_meets_a_limit_decides_what_becomes_of_the_later_ones() {
    let after = |later, second: &[Run<i64>]| plan(&[], &[(&[PAUSED, FULL], Some(later)), (second, None)]);
    let (answered, full) = (Ok(Answer::Number(7)), Err(Halt::Limit(Limit::Memory)));
    assert_eq!(after(LaterSearches::Restart, &[FULL, Ok(7)]), (answered.clone(), "abab".into()));
    assert_eq!(after(LaterSearches::Continue, &[FULL, Ok(7)]), (full.clone(), "aba".into()));
    assert_eq!(after(LaterSearches::Continue, &[PAUSED, PAUSED, Ok(7)]), (answered, "ababb".into()));
    assert_eq!(after(LaterSearches::GiveUp, &[PAUSED, Ok(7)]), (full, "aba".into()));
}
