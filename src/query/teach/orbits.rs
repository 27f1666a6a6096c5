//! Follows rules with one move a position, past the end rules, to their fixed points and cycles.

use rustc_hash::FxHashMap;

use crate::base::diagnostic::Diagnostic;
use crate::base::halt::Run;
use crate::base::limits::{Limit, MemoryClaim};
use crate::interp::{Chosen, Interpreter, NoQuestions, Overrides, Position, Value};
use crate::lang::facts::RuleFacts;
use crate::lang::rules::{Rules, Target};
use crate::query::{Job, Swept};

/// The most positions of the longest tail that are kept.
const MAX_SHOWN: u64 = 40;

#[derive(Debug)]
pub struct Orbits {
    /// Of the rules without their ends: what tells positions apart here.
    pub facts: RuleFacts,
    pub starts: u64,
    /// In the order in which they were met.
    pub cycles: Vec<Cycle>,
    /// Starts that come to a position without a move.
    pub stops: u64,
    /// How many starts have a tail of each length.
    pub by_tail: Vec<u64>,
    /// The first start with the longest tail, and the first positions of its orbit.
    pub longest: Option<(Overrides, Vec<Position>)>,
    pub unknown: u64,
    /// The first start that stayed unknown, and the limit that it met; `None` for too many steps.
    pub first_unknown: Option<(Overrides, Option<Limit>)>,
}

#[derive(Debug)]
pub struct Cycle {
    /// In the order of play, from the least.
    pub positions: Vec<Position>,
    /// The swept params that the moves read.
    pub params: Overrides,
    /// How many starts lead to it.
    pub starts: u64,
}

/// Where an orbit ends up.
#[derive(Clone, Copy, Debug)]
enum Fate {
    Cycle(usize),
    Stop,
    Unknown(Option<Limit>),
    /// The position is on the orbit at hand.
    Open,
}

struct Follower<'r> {
    interp: Interpreter<'r>,
    max_steps: u64,
    /// For each value of the params: each position's fate and tail, or its step if the fate is open.
    games: FxHashMap<Overrides, FxHashMap<Position, (Fate, u64)>>,
    memory: MemoryClaim,
    cycles: Vec<Cycle>,
}

/// One orbit for each combination of the swept values, each followed for at most `max_steps` new positions.
pub fn orbits(job: &Job<'_>, swept: &[Swept], max_steps: u64) -> Run<Orbits> {
    let starts = swept.iter().try_fold(1u64, |starts, swept| starts.checked_mul(swept.values.len()));
    let starts =
        starts.ok_or_else(|| Diagnostic::error("there are more than 2**64 starts").help("use shorter ranges"))?;
    let rules = Rules { ends: Vec::new(), ..job.rules.clone() };
    let facts = RuleFacts::of(&rules, None);
    let interp = Interpreter::new(&rules, &facts, job.budget, NoQuestions);
    let mut follower =
        Follower { interp, max_steps, games: FxHashMap::default(), memory: job.budget.claim(), cycles: Vec::new() };
    let (mut stops, mut by_tail, mut longest, mut first_unknown) = (0, Vec::new(), None, None);
    job.setup.progress.begin(starts);
    for row in 0..starts {
        let asked = combination(swept, row);
        let is_param = |(target, _): &&(Target, Value)| job.changes_rules(*target);
        let params: Overrides = asked.iter().filter(is_param).cloned().collect();
        let followed = follower.start(job, &asked).and_then(|start| follower.follow(start, params));
        let (fate, tail) = match followed {
            Err(crate::base::halt::Halt::Limit(limit)) => {
                first_unknown.get_or_insert((asked, None)).1 = Some(limit);
                break;
            }
            other => other?,
        };
        job.setup.progress.advance(1);
        match fate {
            Fate::Cycle(index) => follower.cycles[index].starts += 1,
            Fate::Stop | Fate::Open => stops += 1,
            Fate::Unknown(limit) => {
                first_unknown.get_or_insert((asked, limit));
                continue;
            }
        }
        if by_tail.len() <= tail as usize {
            by_tail.resize(tail as usize + 1, 0);
            let shown = crate::query::solution::optional(follower.beginning(job, &asked, tail.min(MAX_SHOWN)))?;
            longest = Some((asked, shown.unwrap_or_default()));
        }
        by_tail[tail as usize] += 1;
    }
    let (cycles, unknown) = (follower.cycles, starts - by_tail.iter().sum::<u64>());
    Ok(Orbits { facts: facts.clone(), starts, cycles, stops, by_tail, longest, unknown, first_unknown })
}

/// The first name is outermost.
fn combination(swept: &[Swept], mut row: u64) -> Overrides {
    let mut asked = Overrides::new();
    for swept in swept.iter().rev() {
        asked.extend(swept.values.get(row % swept.values.len()).map(|value| (swept.target, value)));
        row /= swept.values.len();
    }
    asked.reverse();
    asked
}

impl Follower<'_> {
    fn start(&mut self, job: &Job<'_>, asked: &Overrides) -> Run<Position> {
        job.budget.poll()?;
        self.interp.start(&job.given, asked)?;
        let mut position = self.interp.position.clone();
        position.reduce(self.interp.facts);
        Ok(position)
    }

    fn beginning(&mut self, job: &Job<'_>, asked: &Overrides, steps: u64) -> Run<Vec<Position>> {
        let mut positions = vec![self.start(job, asked)?];
        for step in 0..steps as usize {
            positions.extend(next(&mut self.interp, &positions[step])?.ok());
        }
        Ok(positions)
    }

    /// The fate of `start`, and its tail.
    fn follow(&mut self, start: Position, params: Overrides) -> Run<(Fate, u64)> {
        let (budget, known) = (self.interp.budget, self.games.entry(params.clone()).or_default());
        let (mut path, mut position) = (Vec::<Position>::new(), start);
        let (mut fate, mut tail) = loop {
            if let Some(found) = known.get(&position) {
                break *found;
            } else if path.len() as u64 >= self.max_steps {
                break (Fate::Unknown(None), 0);
            } else if known.len() as u64 >= budget.max_positions {
                return Err(Limit::Positions.into());
            }
            budget.poll()?;
            budget.count_positions(1);
            // A full map grows to twice its size while the old one is still held.
            let growth =
                if known.len() == known.capacity() { 2 * known.len() * size_of::<(Position, Fate, u64)>() } else { 0 };
            self.memory.add(3 * position.bytes() + growth)?;
            match next(&mut self.interp, &position)? {
                Ok(after) => {
                    known.insert(position.clone(), (Fate::Open, path.len() as u64));
                    path.push(std::mem::replace(&mut position, after));
                }
                Err(fate) => break (fate, 0),
            }
        };
        if let Fate::Open = fate {
            let mut positions = path.split_off(tail as usize);
            (fate, tail) = (Fate::Cycle(self.cycles.len()), 0);
            known.extend(positions.iter().map(|position| (position.clone(), (fate, 0))));
            let least = (0..positions.len()).min_by_key(|place| &positions[*place].state).unwrap_or(0);
            positions.rotate_left(least);
            self.cycles.push(Cycle { positions, params, starts: 0 });
        }
        for position in path.into_iter().rev() {
            tail += 1;
            known.insert(position, (fate, tail));
        }
        Ok((fate, tail))
    }
}

/// The one position after this, or the fate of an orbit that cannot go on.
fn next(interp: &mut Interpreter<'_>, position: &Position) -> Run<Result<Position, Fate>> {
    let (rules, mut first, mut overflows) = (interp.rules, None::<(Chosen, Position)>, false);
    interp.expand(position, &mut |chosen, step| {
        match (step.to, &first) {
            (None, _) => overflows = true,
            (Some(to), None) => first = Some((chosen.clone(), to)),
            (Some(to), Some((_, same))) if to == *same => {}
            (Some(_), Some((other, _))) => {
                let (one, another) = (other.describe(rules), chosen.describe(rules));
                let problem = Diagnostic::error(format!(
                    "orbits need one move a position, but {one} and {another} are both legal"
                ));
                return Err(problem.help("for a game with choices, use `whowins graph` or `whowins stats`").into());
            }
        }
        Ok(!overflows)
    })?;
    Ok(if overflows { Err(Fate::Unknown(Some(Limit::Overflow))) } else { first.map(|(_, to)| to).ok_or(Fate::Stop) })
}
