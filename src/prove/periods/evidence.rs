//! Keeps what a proof by periods rested on.

use super::octal::Octal;
use super::reason::common_multiple;
use crate::interp::{Interpreter, Position};
use crate::ir::Race;
use crate::lang::facts::Keep;
use crate::lang::rules::Target;
use crate::logic::cases::{AffineForm, Case};
use crate::prove::evidence::{Cycle, Layers, OctalValues, Variant};
use crate::solve::window::{Periodic, Window};

/// A window's answers are kept if it has no more rests than this, and repeats within so many layers.
const MAX_COLUMNS: usize = 24;
const MAX_LAYERS: i64 = 1 << 10;

pub fn variant(interp: &Interpreter<'_>, races: &[Race]) -> Variant {
    let fixed = interp.facts.params.iter().filter(|index| races.iter().all(|race| race.goal != **index));
    let params = fixed.map(|index| (Target::Param(*index), interp.params()[*index].clone())).collect();
    Variant { params, strategy: interp.facts.strategy }
}

pub fn layers(window: &Window, interp: &Interpreter<'_>) -> Layers {
    let Window { threshold, modulus, span, holds_grundy, counter, ref races, .. } = *window;
    let start = window.columns().map(|(_, column)| column.start()).max().unwrap_or(0);
    let period = window.columns().fold(modulus, |period, (_, column)| common_multiple(period, column.period()));
    let rests = window.columns().count();
    // The counter of a second race holds a distance, for which the rules have no name.
    let is_plain = races.iter().all(|race| counter.runs_in(*race));
    let is_shown = is_plain && rests <= MAX_COLUMNS && start.max(threshold).saturating_add(period) <= MAX_LAYERS;
    let shown = window.columns().filter(|_| is_shown);
    let mut columns: Vec<_> = shown.map(|(rest, column)| (described(window, interp, rest), column.clone())).collect();
    columns.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
    let counter = window.heap_values().is_none().then(|| counter.name(interp.rules, races).replace('`', ""));
    Layers { counter, threshold, modulus, span, holds_grundy, start, period, rests, columns }
}

/// All of a position but its counter: `total = 0, prev.k = 2, Zita to move`.
fn described(window: &Window, interp: &Interpreter<'_>, rest: &Position) -> String {
    let (rules, facts) = (interp.rules, interp.facts);
    let mut parts = Vec::new();
    for (index, (variable, value)) in rules.state.iter().zip(&rest.state).enumerate() {
        let others = (0..).zip(value.built_items()).filter(|(place, _)| Some(*place) != window.counter.item());
        match index == window.counter.variable {
            true => parts.extend(others.map(|(place, item)| format!("{}[{place}] = {item}", variable.name))),
            false => parts.push(format!("{} = {}", variable.name, value.brief())),
        }
    }
    for ((argument, value), keep) in rules.arguments.iter().zip(&rest.prev).zip(&facts.keeps_prev) {
        parts.extend(value.as_ref().map(|value| match keep {
            Keep::Value => format!("prev.{} = {}", argument.name, value.brief()),
            _ => format!("has(prev.{})", argument.name),
        }));
    }
    parts.extend(rest.opening.then(|| "opening".into()));
    parts.extend(rest.repeats.then(|| "last = turn".into()));
    parts.extend(facts.keeps_turn.then(|| format!("turn = {}", rules.players[usize::from(rest.turn)])));
    parts.join(", ")
}

pub fn octal(octal: &Octal, values: &Periodic) -> OctalValues {
    let Octal { regular_from, reach, .. } = *octal;
    OctalValues { code: octal.code(), moves: octal.moves().collect(), regular_from, reach, values: values.clone() }
}

impl Cycle {
    /// The cycle of no cases.
    pub(super) const EMPTY: Cycle = Cycle { from: i64::MIN, period: 1 };

    /// With one more case, in which the claim's number is `number`.
    pub(super) fn with(self, case: &Case<'_>, number: AffineForm) -> Option<Cycle> {
        if let Some(greatest) = case.greatest(number) {
            return Some(Cycle { from: self.from.max(greatest.checked_add(1)?), ..self });
        }
        let mut strides = number.symbols().map(|symbol| number.slopes[symbol]);
        let stride =
            strides.next().filter(|stride| *stride > 0 && strides.next().is_none() && case.is_endless(number))?;
        let period = Some(common_multiple(self.period, stride)).filter(|period| *period > 0)?;
        Some(Cycle { from: self.from.max(number.base.checked_sub(stride - 1)?), period })
    }
}
