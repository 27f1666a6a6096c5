//! A game apart from its spelling, and the rule files that spell it.
//!
//! | In a formula | Stands for |
//! | --- | --- |
//! | `X`, `Y` | what is left of each of the two piles |
//! | `H` | the heap that the move picks |
//! | `K`, `J` | the move's arguments |
//! | `÷` | a division that is always exact |
//! | `«…»` | a part that can be a def |

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Respelling {
    Renamed,
    Reordered,
    /// An argument runs over the whole pile, and a `require` gives its bounds.
    BoundInRequire,
    /// `/` for `//`.
    ExactDivision,
    Defs,
    /// The two piles are the items of one list.
    List,
    /// The state counts what has been taken, up to a param.
    CountingUp,
}

use Respelling::*;

pub const RESPELLINGS: [Respelling; 7] = [Renamed, Reordered, BoundInRequire, ExactDivision, Defs, List, CountingUp];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Board {
    #[default]
    TwoPiles,
    /// Two piles with the same moves, which are written for `H`. A list needs them only once, with `from`.
    TwinPiles,
    /// Heaps that may split, at first `X` and `Y`. They are always a list, and cannot count up.
    Heaps,
}

#[derive(Clone, Default)]
pub struct Game {
    pub board: Board,
    pub moves: Vec<Move>,
    /// What follows each `when`.
    pub ends: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Move {
    pub player: Option<&'static str>,
    pub args: Vec<Argument>,
    pub conditions: Vec<String>,
    /// Each pile that the move lowers, and by how much.
    pub takes: Vec<(char, String)>,
    /// The parts that take the heap's place.
    pub splits: Option<String>,
}

#[derive(Clone)]
pub enum Argument {
    Among(Vec<i64>),
    /// From `low` to the least of `highs`. No legal value is larger than the pile.
    Range {
        low: i64,
        highs: Vec<String>,
        pile: char,
    },
}

struct Names {
    piles: [&'static str; 2],
    counters: [&'static str; 2],
    goals: [&'static str; 2],
    list: &'static str,
    heap: &'static str,
    args: [&'static str; 2],
    moves: &'static str,
    defs: &'static str,
}

const NAMES: [Names; 2] = [
    Names {
        piles: ["pile", "spare"],
        counters: ["taken", "used"],
        goals: ["total", "stock"],
        list: "piles",
        heap: "h",
        args: ["k", "j"],
        moves: "take",
        defs: "f",
    },
    Names {
        piles: ["剩餘", "a"],
        counters: ["z", "已取"],
        goals: ["n1", "n2"],
        list: "max",
        heap: "row",
        args: ["amount", "b"],
        moves: "Zug",
        defs: "g",
    },
];

/// One way to write a game.
pub struct Spelling<'a> {
    game: &'a Game,
    respellings: &'a [Respelling],
    names: &'static Names,
}

impl<'a> Spelling<'a> {
    pub fn new(game: &'a Game, respellings: &'a [Respelling]) -> Spelling<'a> {
        Spelling { game, respellings, names: &NAMES[usize::from(respellings.contains(&Renamed))] }
    }

    pub fn has(&self, respelling: Respelling) -> bool {
        match (self.game.board, respelling) {
            (Board::Heaps, List) => true,
            (Board::Heaps, CountingUp) => false,
            _ => self.respellings.contains(&respelling),
        }
    }

    /// The names that set the piles in a question.
    pub fn sizes(&self) -> [&'static str; 2] {
        if self.has(CountingUp) || self.has(List) { self.names.goals } else { self.names.piles }
    }

    /// The rules, with a def `lost(x, y)` and a def `nimber(x, y)` for claims to use.
    pub fn rules(&self) -> String {
        let mut defs = Vec::new();
        let mut moves: Vec<String> = Vec::new();
        for rule in &self.game.moves {
            let copies: &[&str] = match self.game.board {
                Board::TwinPiles if !self.picks_heaps() => &["X", "Y"],
                _ => &["H"],
            };
            for heap in copies {
                let text = self.outline(rule).replace('H', heap);
                moves.push(format!("move {}{}{}", self.names.moves, moves.len(), self.written(&text, &mut defs)));
            }
        }
        if self.has(Reordered) {
            moves.reverse();
        }
        let ends: Vec<String> =
            self.game.ends.iter().map(|end| format!("when {}", self.written(end, &mut defs))).collect();
        let [x, y] = self.sizes();
        let questions = [("lost", "loses"), ("nimber", "grundy")]
            .map(|(name, question)| format!("def {name}(x, y) = {question}({x} = x, {y} = y)"));
        [self.declarations(), defs, moves, ends, questions.into()].concat().join("\n") + "\n"
    }

    /// Piles that count up to different goals cannot be picked with `from`.
    pub fn picks_heaps(&self) -> bool {
        self.game.board != Board::TwoPiles && self.has(List) && !self.has(CountingUp)
    }

    fn declarations(&self) -> Vec<String> {
        let Names { piles, counters, goals: [x, y], list, .. } = self.names;
        let kind = if self.game.board == Board::Heaps { ": heaps" } else { "" };
        let params = vec![format!("param {x} = 9"), format!("param {y} = 1")];
        match (self.has(CountingUp), self.has(List)) {
            (false, false) => vec![format!("state {} = 9", piles[0]), format!("state {} = 1", piles[1])],
            (false, true) => [params, vec![format!("state {list}{kind} = [{x}, {y}]")]].concat(),
            (true, false) => [params, counters.map(|counter| format!("state {counter} = 0")).into()].concat(),
            (true, true) => [params, vec![format!("state {list} = [0, 0]")]].concat(),
        }
    }

    /// A move after its name, as a formula in which `X'` is the variable for pile `X`, and `X"` its goal.
    fn outline(&self, rule: &Move) -> String {
        let (mut args, mut body) = (Vec::new(), Vec::new());
        if self.picks_heaps() {
            args.push(format!("H from {}", self.names.list));
        }
        for (name, argument) in ['K', 'J'].into_iter().zip(&rule.args) {
            args.push(match argument {
                Argument::Among(values) => format!("{name} in {values:?}"),
                Argument::Range { low, highs, pile } if self.has(BoundInRequire) => {
                    let (whole, least) = (pile.to_string(), 1.min(*low));
                    body.extend((*low > least).then(|| format!("require {name} >= {low}")));
                    let bounds = highs.iter().filter(|high| **high != whole);
                    body.extend(bounds.map(|high| format!("require {name} <= {high}")));
                    let goal = if self.has(CountingUp) { "\"" } else { "" };
                    format!("{name} in {least}..{pile}{goal}")
                }
                Argument::Range { low, highs, .. } if highs.len() == 1 => format!("{name} in {low}..{}", highs[0]),
                Argument::Range { low, highs, .. } => format!("{name} in {low}..min({})", highs.join(", ")),
            });
        }
        body.extend(rule.conditions.iter().map(|condition| format!("require {condition}")));
        for (pile, amount) in &rule.takes {
            body.push(match self.has(CountingUp) {
                true => format!("require {pile}' + {amount} <= {pile}\"; {pile}' += {amount}"),
                false => format!("{pile}' -= {amount}"),
            });
        }
        body.extend(rule.splits.iter().map(|parts| format!("split H into {parts}")));
        let args = if args.is_empty() { String::new() } else { format!("({})", args.join(", ")) };
        let player = rule.player.map_or(String::new(), |player| format!(" for {player}"));
        format!("{args}{player} {{ {} }}", body.join("; "))
    }

    /// A formula in the rule language. The defs that it calls are added to `defs`.
    fn written(&self, formula: &str, defs: &mut Vec<String>) -> String {
        let mut text = formula.to_string();
        while let Some((before, rest)) = text.split_once('«') {
            let (part, after) = rest.split_once('»').expect("the part is closed");
            let part = if self.has(Defs) { self.call(part, defs) } else { format!("({part})") };
            text = format!("{before}{part}{after}");
        }
        let Names { piles, counters, goals, list, heap, args, .. } = self.names;
        for (place, pile) in ['X', 'Y'].into_iter().enumerate() {
            let variable = match (self.has(List), self.has(CountingUp)) {
                (true, _) => format!("{list}[{place}]"),
                (false, true) => counters[place].to_string(),
                (false, false) => piles[place].to_string(),
            };
            let left = if self.has(CountingUp) { format!("({} - {variable})", goals[place]) } else { variable.clone() };
            text = text.replace(&format!("{pile}'"), &variable).replace(&format!("{pile}\""), goals[place]);
            text = text.replace(pile, &left);
        }
        let division = if self.has(ExactDivision) { "/" } else { "//" };
        text.replace("H'", heap).replace('H', heap).replace('K', args[0]).replace('J', args[1]).replace('÷', division)
    }

    /// A call of a new def whose body is `part`.
    fn call(&self, part: &str, defs: &mut Vec<String>) -> String {
        let args: Vec<&str> = ["H", "K", "J"].into_iter().filter(|name| part.contains(name)).collect();
        let args = if args.is_empty() { String::new() } else { format!("({})", args.join(", ")) };
        let call = format!("{}{}{args}", self.names.defs, defs.len());
        let def = self.written(&format!("def {call} = {part}"), defs);
        defs.push(def);
        call
    }
}
