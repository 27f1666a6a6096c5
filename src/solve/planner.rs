//! Gives the engines turns of growing effort until one answers.
//!
//! A search costs only what play reaches; a table costs its whole size, but far less a position. So
//! the search goes first, and a table is built once it costs about as much as the search has. The
//! breadth-first engines get a small share beside it, for games in which play need not end.

use super::costs::CostModel;
use super::dense::Dense;
use super::explicit::{Explicit, Order};
use super::grundy::Heaps;
use super::hashed::{Break, Hashed, Job};
use super::measure::Measure;
use super::window::Window;
use super::{Answer, Axis, Census, Engine, Need, Tally};
use crate::base::audit::Trust;
use crate::base::halt::{Halt, Run};
use crate::base::limits::{Budget, Limit};
use crate::interp::{Interpreter, Position, Value};
use crate::prove::automata::{MAX_VOLUME, ProvedAutomata, is_giant, volume};

/// The moves that the first turn may list.
const FIRST_TURN: u64 = 1 << 10;

/// Heaps up to this size are tabulated without a search first.
const SMALL_HEAP: u64 = 1 << 12;

const WINDOW: &str = "a repeated window, because one counter falls by bounded steps and the rest is finite";

const AUTOMATON: &str = "a proved automaton, because the rules are linear and the position is beyond any table";

/// No automaton is sought before the cost model has so many moves: where no table can reach, and where one may.
const AUTOMATON_AT: [u64; 2] = [1 << 18, 1 << 26];

pub struct Planner {
    pub costs: CostModel,
    pub proved: ProvedAutomata,
    window: Option<Window>,
    /// No window is looked for again before the cost model has this many moves.
    window_at: u64,
    heaps: Option<Heaps>,
    dense: Dense,
    hashed: Hashed,
    explicit: Explicit,
    /// By measure: the depth-first search has met a cycle, or a position that cannot be known.
    cyclic: [bool; 4],
    /// The explicit engine has answered a question that the others did not.
    endless: bool,
}

/// The engines that are still in the running for one question.
struct Field {
    search: bool,
    graph: bool,
    explicit: bool,
    /// The effort of the explicit engine's last turn.
    explicit_had: u64,
    /// The limit that put an engine out.
    limit: Option<Limit>,
}

impl Planner {
    pub fn new(interp: &Interpreter<'_>, engine: Engine) -> Planner {
        Planner {
            costs: CostModel::new(engine),
            proved: ProvedAutomata::default(),
            window: None,
            window_at: 0,
            heaps: interp.facts.independent_heaps.map(|variable| Heaps::new(interp.budget, variable)),
            dense: Dense::default(),
            hashed: Hashed::new(interp.budget),
            explicit: Explicit::new(interp.budget, Order::Smallest),
            cyclic: [false; 4],
            endless: false,
        }
    }

    /// The answer that a table has, or that the table of heaps can be extended to.
    #[inline]
    fn look_up(&mut self, interp: &mut Interpreter<'_>, position: &Position, need: Need) -> Run<Option<Answer>> {
        let Some(measure) = Measure::of(need, interp) else { return Ok(None) };
        if let Some((measure, number)) = self.dense.get(interp, position, measure)? {
            return measure.answer(number, need, interp).map(Some);
        }
        if let Some(answer) = self.window.as_ref().and_then(|window| window.answer(position, need)) {
            return Ok(Some(answer));
        }
        if let Some(answer) = self.proved.answer(position, need) {
            return Ok(Some(answer));
        }
        let by_heaps = goes_by_heaps(interp, position, measure);
        let Some(heaps) = self.heaps.as_mut().filter(|_| by_heaps) else { return Ok(None) };
        let most = self.costs.affordable(true).max(SMALL_HEAP);
        Ok(heaps.value(&mut Job { interp, costs: &mut self.costs }, position, most)?.map(|value| need.of_grundy(value)))
    }

    /// Gives up with `Halt::Paused` after about `effort` new positions, or when the interpreter's fuel is spent.
    pub fn attempt(
        &mut self,
        interp: &mut Interpreter<'_>,
        position: &Position,
        need: Need,
        effort: u64,
    ) -> Run<Answer> {
        self.costs.credit(1);
        if let Some(answer) = self.look_up(interp, position, need)? {
            return Ok(answer);
        }
        if need == Need::Positions && effort == u64::MAX {
            return Ok(Answer::Number(self.census(interp, position, false)?.by_depth.iter().sum::<u64>() as i64));
        }
        let measure = Measure::of(need, interp);
        let search = !measure.is_some_and(|measure| self.cyclic[measure as usize]);
        let mut field = Field { search, graph: true, explicit: true, explicit_had: 64, limit: None };
        let mut turn = FIRST_TURN;
        loop {
            let desperate = field.limit == Some(Limit::Memory);
            if measure.is_some_and(|measure| self.build(interp, position, need, measure, desperate))
                && let Some(answer) = self.look_up(interp, position, need)?
            {
                return Ok(answer);
            }
            if let Some(limit) = field.limit.filter(|_| !(field.search || field.graph || field.explicit)) {
                return Err(limit.into());
            }
            if let Some(answer) = self.take_turns(interp, position, need, turn, &mut field)? {
                return Ok(answer);
            }
            // Work that ends in a pause is work done, so that tables and windows get their chance.
            self.costs.moves = self.costs.moves.max(turn);
            if turn / 8 >= effort || interp.fuel == Some(0) {
                return Err(Halt::Paused);
            }
            turn = turn.saturating_mul(2);
        }
    }

    /// Builds a table or a window if one is due. Returns whether a look-up may now succeed.
    fn build(
        &mut self,
        interp: &mut Interpreter<'_>,
        position: &Position,
        need: Need,
        measure: Measure,
        desperate: bool,
    ) -> bool {
        if !self.costs.should_compile(self.costs.moves) {
            return false;
        }
        if self.costs.moves >= self.window_at && largest(&position.state) > self.costs.moves {
            self.window_at = self.costs.moves.saturating_mul(4);
            if self.find_window(interp, position, need, self.costs.moves) {
                return true;
            }
        }
        if self.is_beyond_tables(position, desperate) && self.proved.chart(interp, position, need) {
            self.costs.note(AUTOMATON);
            return true;
        }
        let by_heaps = goes_by_heaps(interp, position, measure);
        let job = &mut Job { interp, costs: &mut self.costs };
        by_heaps || self.dense.grow(job, std::slice::from_ref(position), measure, desperate)
    }

    /// A giant position may yet fit a table of single heaps, or one that leaves `prev` out. Those go first.
    fn is_beyond_tables(&self, position: &Position, desperate: bool) -> bool {
        let table = if self.heaps.is_some() { largest(&position.state) } else { volume(&position.state) };
        let due = if table > MAX_VOLUME { AUTOMATON_AT[0] } else { AUTOMATON_AT[1] };
        is_giant(position) && (desperate || self.costs.moves >= due)
    }

    fn find_window(&mut self, interp: &mut Interpreter<'_>, position: &Position, need: Need, effort: u64) -> bool {
        let Some(window) = Window::find(interp, position, need, effort.max(1 << 14)) else { return false };
        if interp.budget.trust == Trust::Verified && window.confirm(interp, u64::MAX).is_err() {
            return false;
        }
        self.costs.note(WINDOW);
        self.window = Some(window);
        true
    }

    fn take_turns(
        &mut self,
        interp: &mut Interpreter<'_>,
        position: &Position,
        need: Need,
        turn: u64,
        field: &mut Field,
    ) -> Run<Option<Answer>> {
        let budget = interp.budget;
        let job = &mut Job { interp, costs: &mut self.costs };
        // An engine's share is small while one before it is getting somewhere.
        let mut share = turn;
        if field.search {
            match self.hashed.search(job, position, need, share) {
                Ok(answer) => return Ok(Some(answer)),
                Err(stop) => {
                    if let Some(measure) = Measure::of(need, job.interp).filter(|_| matches!(stop, Break::Declined)) {
                        self.cyclic[measure as usize] = true;
                    }
                    let diving = self.hashed.is_diving();
                    field.search = field.stays(budget, stop)?;
                    if !field.search && field.limit.is_some() {
                        self.hashed = Hashed::new(budget);
                        (field.graph, field.explicit) = (diving, diving);
                    }
                    if field.search {
                        share = if diving { turn / 8 } else { (turn / 128).max(8 * turn.isqrt()) };
                    }
                }
            }
        }
        if field.graph && share >= FIRST_TURN {
            match self.hashed.graph(job, position, need, share) {
                Ok(answer) => return Ok(Some(answer)),
                Err(stop) => {
                    let was_out = field.limit.take();
                    field.graph = field.stays(budget, stop)?;
                    if field.limit.is_some() {
                        self.hashed = Hashed::new(budget);
                        field.explicit &= field.limit == Some(Limit::Positions);
                    }
                    field.limit = field.limit.or(was_out);
                }
            }
        }
        let positions = match (field.search || field.graph, self.endless) {
            (false, _) => share,
            (true, true) => share / 4,
            (true, false) => (share / 1024).max(turn.isqrt()),
        };
        if field.explicit && positions / 4 >= field.explicit_had.min(u64::MAX / 8) {
            field.explicit_had = positions;
            match self.explicit.ask(job.interp, position, need, positions) {
                Ok(answer) => {
                    self.endless = true;
                    job.costs
                        .note("explicit graph with the interpreter, small positions first, because play need not end");
                    return Ok(Some(answer));
                }
                Err(Halt::Paused) => {}
                Err(Halt::Limit(limit)) => {
                    self.explicit = Explicit::new(budget, Order::Smallest);
                    budget.poll()?;
                    (field.explicit, field.limit) = (false, Some(limit));
                }
                Err(halt) => return Err(halt),
            }
        }
        Ok(None)
    }

    pub fn census(&mut self, interp: &mut Interpreter<'_>, position: &Position, solve: bool) -> Run<Census> {
        match self.hashed.census(&mut Job { interp, costs: &mut self.costs }, position, solve) {
            Ok(census) => Ok(census),
            Err(Break::Halt(halt)) => Err(halt),
            Err(_) => self.explicit.census(interp, position),
        }
    }

    pub fn expect(&mut self, interp: &Interpreter<'_>, corners: &[Position], rows: u64) {
        self.costs.credit(rows);
        self.dense.announce(interp, corners);
    }

    pub fn tally(&mut self, interp: &mut Interpreter<'_>, base: &Position, axes: &[Axis], need: Need) -> Option<Tally> {
        let measure = Measure::of(need, interp)?;
        let mut corners = [base.clone(), base.clone()];
        let mut rows: u64 = 1;
        for axis in axes {
            (corners[0].state[axis.variable], corners[1].state[axis.variable]) =
                (Value::Int(axis.low), Value::Int(axis.high));
            rows = rows.checked_mul(axis.high.abs_diff(axis.low).checked_add(1)?)?;
        }
        if let [axis] = axes
            && rows > 1 << 16
            && self.find_window(interp, &corners[1], need, (rows / 64).min(1 << 28))
            && let Some(tally) = self.window.as_ref()?.tally(base, *axis, need)
        {
            return Some(tally);
        }
        self.costs.credit(rows.saturating_sub(self.costs.positions));
        if self.costs.should_compile(rows.saturating_mul(4)) {
            self.dense.grow(&mut Job { interp, costs: &mut self.costs }, &corners, measure, false);
        }
        self.dense.tally(interp, &corners, measure)
    }
}

impl Field {
    /// Whether an engine that stopped so stays in the running. An error ends the question.
    fn stays(&mut self, budget: &Budget, stop: Break) -> Run<bool> {
        budget.poll()?;
        match stop {
            Break::Halt(Halt::Paused) => return Ok(true),
            Break::Halt(Halt::Limit(limit)) => self.limit = Some(limit),
            Break::Halt(halt) => return Err(halt),
            Break::Declined | Break::Misfit(_) => {}
        }
        Ok(false)
    }
}

fn goes_by_heaps(interp: &Interpreter<'_>, position: &Position, measure: Measure) -> bool {
    position.independent_heaps(interp.facts).is_some() && Measure::Grundy.covers(measure)
}

fn largest(values: &[Value]) -> u64 {
    values.iter().map(|value| value.int().unsigned_abs().max(largest(value.built_items()))).max().unwrap_or(0)
}
