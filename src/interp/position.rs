//! Positions, moves and outcomes.

use super::Value;
use crate::lang::facts::{Keep, RuleFacts};
use crate::lang::rules::{Choice, Domain, Rules};

/// How the game ends under best play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The player to move can force a win.
    Win,
    /// The opponent can force a win; or a puzzle cannot be solved.
    Lose,
    /// Neither player can force a win.
    Draw,
}

impl Outcome {
    /// The outcome after a move, as the player who made it sees it.
    pub(crate) fn for_mover(self, again: bool) -> Outcome {
        match (self, again) {
            (Outcome::Win, false) => Outcome::Lose,
            (Outcome::Lose, false) => Outcome::Win,
            _ => self,
        }
    }

    pub(crate) fn of_margin(margin: i64) -> Outcome {
        [Outcome::Lose, Outcome::Draw, Outcome::Win][(margin.signum() + 1) as usize]
    }

    /// `win`, `lose` or `draw`.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Win => "win",
            Outcome::Lose => "lose",
            Outcome::Draw => "draw",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// Holds no unbuilt range.
    pub state: Vec<Value>,
    pub turn: u8,
    /// The player to move also moved last.
    pub repeats: bool,
    pub opening: bool,
    /// By `Rules::arguments`; a place past the end is missing too.
    pub prev: Vec<Option<Value>>,
}

impl Position {
    /// The largest absolute value of a number in the state.
    pub fn largest_number(&self) -> u64 {
        fn largest(values: &[Value]) -> u64 {
            values.iter().map(|value| value.int().unsigned_abs().max(largest(value.built_items()))).max().unwrap_or(0)
        }
        largest(&self.state)
    }

    /// Forgets what the rules never read, so that equal games are equal positions.
    pub fn reduce(&mut self, facts: &RuleFacts) {
        self.turn *= u8::from(facts.keeps_turn);
        self.repeats &= facts.keeps_last;
        self.opening &= facts.keeps_opening;
        self.prev.resize(facts.keeps_prev.len(), None);
        for (value, keep) in self.prev.iter_mut().zip(&facts.keeps_prev) {
            match keep {
                Keep::Nothing => *value = None,
                Keep::Presence => *value = value.as_ref().map(|_| Value::Int(0)),
                Keep::Value => {}
            }
        }
    }

    pub fn last(&self, rules: &Rules) -> u8 {
        if self.repeats || rules.is_puzzle() { self.turn } else { 1 - self.turn }
    }

    /// Roughly the bytes it takes.
    pub fn bytes(&self) -> usize {
        let values = self.state.iter().chain(self.prev.iter().flatten());
        size_of::<Position>() + 32 + values.map(|value| size_of::<Value>() + value.heap_bytes()).sum::<usize>()
    }

    /// As overrides would give it: `pile = 3, prev.k = 2`.
    pub fn describe(&self, rules: &Rules, facts: &RuleFacts) -> String {
        let state = rules.state.iter().zip(&self.state);
        let mut parts: Vec<String> =
            state.map(|(variable, value)| format!("{} = {}", variable.name, value.brief())).collect();
        for ((argument, value), keep) in rules.arguments.iter().zip(&self.prev).zip(&facts.keeps_prev) {
            if let (Some(value), Keep::Value) = (value, keep) {
                parts.push(format!("prev.{} = {}", argument.name, value.brief()));
            }
        }
        if facts.keeps_turn {
            parts.push(format!("turn = {}", rules.players[usize::from(self.turn)]));
        }
        if parts.is_empty() { "with no state".into() } else { parts.join(", ") }
    }
}

/// A move as it was chosen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chosen {
    /// An index into `Rules::moves`.
    pub rule: usize,
    /// Each argument's value, and for a `from` argument its place. Cut short where listing the
    /// next argument's values overflowed or faulted.
    pub args: Vec<(Value, usize)>,
}

impl Chosen {
    /// `take(3)`, `advance(gaps[1], 3)`, `deal`.
    pub fn describe(&self, rules: &Rules) -> String {
        let rule = &rules.moves[self.rule];
        let text = |index: usize| match (self.args.get(index), &rule.args[index].choice) {
            (None, _) => "…".into(),
            (Some((_, place)), Choice::From(variable)) if !matches!(rules.state[*variable].domain, Domain::Heaps) => {
                format!("{}[{place}]", rules.state[*variable].name)
            }
            (Some((value, _)), _) => value.to_string(),
        };
        rule.written(&text)
    }

    /// The value of the argument that has this index in `Rules::arguments`.
    pub fn argument(&self, rules: &Rules, name: usize) -> Option<&Value> {
        let index = rules.moves[self.rule].args.iter().position(|argument| argument.name == name)?;
        self.args.get(index).map(|(value, _)| value)
    }
}

/// Where a legal move leads.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Reduced. `None` where the move overflows, so that the position is unknown.
    pub to: Option<Position>,
    /// The same player chooses the next move.
    pub again: bool,
    pub score: i64,
}
