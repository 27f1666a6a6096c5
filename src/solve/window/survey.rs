//! Finds from the rules what every position does, for every value of the counter.

use rustc_hash::FxHashMap;

use super::{Counter, countdown};
use crate::base::halt::Halt;
use crate::base::limits::MemoryClaim;
use crate::base::saturated;
use crate::interp::{Interpreter, Outcome, Position, Standing, Step, numbers};
use crate::ir::Race;
use crate::logic::Obstacle;
use crate::logic::cases::{AffineForm, Case, Meter, Stop, SymbolicPosition, Try, cover};

const MAX_RESTS: usize = 1 << 15;

pub struct LayerEdge {
    /// By how much the layer falls.
    pub fall: usize,
    pub rest: usize,
    pub again: bool,
}

/// What the rules make of a position.
pub enum Expansion {
    Faults,
    Over(Outcome),
    Moves(Vec<LayerEdge>),
}

/// The counters `first`, `first + stride`, … up to `last`, at all of which one rest has the same moves.
pub struct Progression {
    pub first: i64,
    pub stride: i64,
    pub last: Option<i64>,
    pub expansion: Expansion,
}

pub struct Survey {
    /// The positions with their counters taken out. Every move leads to one of them.
    pub rests: Vec<Position>,
    /// For each rest; each counter from 0 up lies in exactly one.
    pub progressions: Vec<Vec<Progression>>,
    /// At least `span`. From here on only endless progressions apply, and all have begun to.
    pub threshold: i64,
    pub modulus: i64,
    pub span: i64,
    pub largest: i64,
    counter: Counter,
    pub races: Vec<Race>,
    index: FxHashMap<Position, usize>,
    memory: MemoryClaim,
}

impl Survey {
    pub fn of(
        interp: &mut Interpreter<'_>,
        races: &[Race],
        counter: Counter,
        position: &Position,
        meter: &Meter<'_>,
    ) -> Result<Survey, Obstacle> {
        let mut survey = Survey {
            rests: Vec::new(),
            progressions: Vec::new(),
            threshold: 0,
            modulus: 1,
            span: 0,
            largest: i64::MAX,
            counter,
            races: races.to_vec(),
            index: FxHashMap::default(),
            memory: interp.budget.claim(),
        };
        survey.locate(interp, position.clone())?;
        while let Some(rest) = survey.rests.get(survey.progressions.len()).cloned() {
            let mut progressions = Vec::new();
            cover(meter, &mut |case| {
                let progression = survey.progression(interp, case, &rest)?;
                progressions.push(progression);
                Ok(())
            })?;
            survey.progressions.push(progressions);
        }
        survey.threshold = survey.threshold.max(survey.span);
        Ok(survey)
    }

    fn reshaped(&self, interp: &Interpreter<'_>) -> Obstacle {
        Obstacle::new(format!("a move changes the length of `{}`", interp.rules.state[self.counter.variable].name))
    }

    /// The layer of a position, and the place of its rest.
    fn locate(&mut self, interp: &Interpreter<'_>, position: Position) -> Result<(i64, usize), Obstacle> {
        let (layer, rest) = self.counter.take(position).ok_or_else(|| self.reshaped(interp))?;
        if let Some(place) = self.index.get(&rest) {
            return Ok((layer, *place));
        }
        if self.rests.len() == MAX_RESTS {
            let name = self.counter.name(interp.rules, &self.races);
            return Err(Obstacle::new(format!(
                "beside {name}, the position takes more than {MAX_RESTS} values; keep a running total small with `%`"
            )));
        }
        self.memory.add(4 * rest.bytes()).map_err(Halt::from)?;
        self.index.insert(rest.clone(), self.rests.len());
        self.rests.push(rest);
        Ok((layer, self.rests.len() - 1))
    }

    fn progression(&mut self, interp: &mut Interpreter<'_>, case: &Case<'_>, rest: &Position) -> Try<Progression> {
        let layer = case.pick(0.into(), None)?;
        let mut scene = SymbolicPosition::from(rest);
        let size = self.counter.read(rest).filter(|size| *size < 0).map_or(layer, AffineForm::from);
        self.counter.put(case, &mut scene, size)?;
        let targets = match self.targets(interp, case, &scene, size) {
            Err(Stop::Fault(_)) => None,
            targets => Some(targets?),
        };

        let symbol = layer.symbols().next();
        let stride = symbol.map_or(1, |symbol| layer.slopes[symbol]);
        let last = case.greatest(layer);
        let settled = last.map_or(layer.base, |last| last.saturating_add(1));
        if settled as u64 > case.meter.left() || last.is_none() && !case.is_endless(layer) {
            let name = self.counter.name(interp.rules, &self.races);
            return Err(Obstacle::new(format!("the rules change where {name} is near {settled}, too far to go")).into());
        }
        let expansion = match targets {
            Some(targets) => self.expansion(interp, case.meter, &scene.base(interp.facts), targets)?,
            None => Expansion::Faults,
        };
        self.threshold = self.threshold.max(settled);
        if symbol.is_some_and(|symbol| case.last(symbol).is_none_or(|last| last > case.fits_up_to())) {
            self.largest = self.largest.min(case.fits_up_to().saturating_mul(stride).saturating_add(layer.base));
        }
        if last.is_none() {
            let modulus = numbers::lcm(self.modulus as u64, stride as u64).filter(|modulus| *modulus < 1 << 32);
            self.modulus = modulus.ok_or_else(|| Obstacle::new("the rules read too many remainders"))? as i64;
            if let Expansion::Moves(edges) = &expansion {
                self.span = edges.iter().fold(self.span, |span, edge| span.max(edge.fall as i64));
            }
        }
        Ok(Progression { first: layer.base, stride, last, expansion })
    }

    /// Where the moves lead from the least counter of the case, having made sure that from every
    /// other one they lower the layer by as much and lead to the same rests.
    fn targets(
        &self,
        interp: &Interpreter<'_>,
        case: &Case<'_>,
        scene: &SymbolicPosition,
        size: AffineForm,
    ) -> Try<Vec<Position>> {
        let rules = interp.rules;
        let mut targets = Vec::new();
        for moved in countdown::moves(interp, &self.races, case, scene)? {
            let check = || -> Try<()> {
                let after = self.counter.form(&moved.to).ok_or_else(|| self.reshaped(interp))?;
                let refuse =
                    |text: &str| Err(Obstacle::new(text.replace('_', &self.counter.name(rules, &self.races))).into());
                if size.base < 0 {
                    return refuse("play goes on with _ below 0");
                }
                if !case.at_most(after, size)? {
                    return refuse("a move can raise _");
                }
                case.fixed(size.minus(after)?, "the amount that one move takes")?;
                if !case.at_most(0, after)? {
                    case.fixed(after, "a negative counter")?;
                }
                self.counter.fix_rest(case, rules, &moved.to)
            };
            check().map_err(|stop| stop.or_at(rules.moves[moved.rule].span))?;
            targets.push(moved.to.base(interp.facts));
        }
        Ok(targets)
    }

    /// Has the interpreter list the moves of `position`, which must lead exactly to `targets`.
    fn expansion(
        &mut self,
        interp: &mut Interpreter<'_>,
        meter: &Meter<'_>,
        position: &Position,
        targets: Vec<Position>,
    ) -> Result<Expansion, Obstacle> {
        meter.spend(16 + 8 * targets.len() as u64)?;
        let mut steps = Vec::new();
        let standing = countdown::at_distances(interp, &self.races, position, |interp, position, goals| {
            interp.expand(position, &mut |_, step| {
                steps.push(Step { to: step.to.and_then(|to| goals.mirrored(to)), ..step });
                Ok(true)
            })
        });
        if standing.is_err() || steps.iter().any(|step| step.to.is_none()) {
            return Ok(Expansion::Faults);
        }
        let agree = steps.iter().map(|step| step.to.as_ref()).eq(targets.iter().map(Some));
        debug_assert!(agree, "the moves of {position:?} are {steps:?}, not {targets:?}");
        if !agree {
            return Err(Obstacle::fault());
        }
        if let Ok(Standing::Over(outcome)) = standing {
            return Ok(Expansion::Over(outcome));
        }
        self.memory.add(size_of::<Progression>() + 2 * targets.len() * size_of::<LayerEdge>()).map_err(Halt::from)?;
        let layer = self.counter.read(position).unwrap_or(0);
        let edges = targets.into_iter().zip(steps).map(|(target, step)| {
            let (below, rest) = self.locate(interp, target)?;
            Ok(LayerEdge { fall: saturated((layer - below) as u64), rest, again: step.again })
        });
        Ok(Expansion::Moves(edges.collect::<Result<_, Obstacle>>()?))
    }
}
