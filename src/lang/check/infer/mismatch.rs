//! Words the error when a value is not of the type that its place needs.

use super::Typer;
use super::signatures::{compare_symbol, symbol};
use super::types::{BOOL, INT, Leaf, Ty};
use crate::base::diagnostic::Diagnostic;
use crate::lang::rules::{BinaryOp, Builtin, CompareOp, Expr, ExprKind, Target};

/// Why a value must have a type. An `Expr` is the other value, with which it must agree.
#[derive(Clone, Copy)]
pub enum Expectation<'e> {
    /// The operand of this symbol or keyword.
    Word(&'static str),
    /// A part of a declaration, which these words name.
    Part(&'static str),
    Arithmetic(BinaryOp),
    /// The right side of `+=` and its like.
    Update(BinaryOp),
    Logic(&'static str),
    Condition(&'static str),
    Order(CompareOp),
    Equal(CompareOp, &'e Expr),
    /// The right side of `in`, and the left.
    Searched(CompareOp),
    Sought(&'e Expr),
    Joined(&'e Expr),
    Branch(&'e Expr),
    Item(&'e Expr),
    /// What is followed by this many places in brackets.
    Indexed(usize),
    Place,
    /// What a binder, a loop or an `in` argument goes through.
    Choices,
    From,
    SplitPart,
    /// `name` is left out where there is only one argument.
    Argument {
        function: &'e str,
        builtin: Option<Builtin>,
        name: Option<&'e str>,
    },
    /// One of several arguments of `min` or `max`.
    Several(Builtin),
    /// One of several lists of `cartesian`.
    Factor,
    /// What is assigned to this variable, at this many places.
    Stored(&'e Expr, usize),
    Target(Target),
    Start(usize),
    /// The body of this def, which its own calls have given a type.
    Result(usize),
    /// The size of a permutation.
    Size,
    Player,
}

impl Typer<'_> {
    /// Returns whether `found`, the type of `expr`, can be `wanted`; if not, that is reported.
    pub(super) fn agree(&mut self, expr: &Expr, found: Ty, wanted: Ty, need: Expectation<'_>) -> bool {
        if self.unify(found, wanted) {
            return true;
        }
        let (found, wanted) = (self.resolve(found), self.resolve(wanted));
        let mut problems = std::mem::take(&mut self.problems);
        problems.add_with(|| self.mismatch(expr, found, wanted, need));
        self.problems = problems;
        false
    }

    fn mismatch(&self, expr: &Expr, found: Ty, wanted: Ty, need: Expectation<'_>) -> Diagnostic {
        if matches!(found.leaf, Leaf::Unknown(_)) && found.leaf == wanted.leaf {
            Diagnostic::error("this would have to be a list of itself")
                .at(expr.span)
                .help("a value is used both as a list and as one of that list's items; check the brackets")
        } else {
            let mut problem = Diagnostic::error(self.cause(expr, found, wanted, need));
            match need {
                Expectation::Equal(_, other)
                | Expectation::Joined(other)
                | Expectation::Branch(other)
                | Expectation::Item(other) => {
                    problem = problem.label(expr.span, found.words()).label(other.span, wanted.words());
                }
                Expectation::Sought(list) => {
                    problem = problem.label(expr.span, found.words()).label(list.span, wanted.list().words());
                }
                _ => problem = problem.at(expr.span),
            }
            problem.help(self.fix(expr, found, wanted, need))
        }
    }

    /// Reports `+=` or its like on what is not a number.
    pub(super) fn refuse_update(&mut self, variable: &Expr, places: usize, op: BinaryOp, stored: Ty) -> bool {
        let (name, stored) = (self.stored_name(variable, places), self.resolve(stored));
        let message = format!("`{}=` changes a number, but `{name}` is {}", symbol(op), stored.words());
        let help = match (stored.depth, op) {
            (0, _) => format!("to turn it over, write `{name} = not {name}`"),
            (_, BinaryOp::Add) => {
                format!("change one item, `{name}[i] += …`, or add an item: `{name} = {name} ++ […]`")
            }
            (_, BinaryOp::Subtract) => format!(
                "change one item, `{name}[i] -= …`, pick one with a `from` argument, or write `{name} = remove({name}, …)`"
            ),
            _ => format!("change one item, `{name}[i] {}= …`, or pick one with a `from` argument", symbol(op)),
        };
        self.problems.add(Diagnostic::error(message).at(variable.span).help(help));
        false
    }

    /// The name, if the expression is only that.
    fn name(&self, expr: &Expr) -> Option<String> {
        let name = match &expr.kind {
            ExprKind::Local(slot) | ExprKind::Held(slot) => &self.frame?.locals[*slot].name,
            ExprKind::Param(index) => &self.rules.params[*index].name,
            ExprKind::State(index) => &self.rules.state[*index].name,
            ExprKind::Call(def, args) if args.is_empty() => &self.rules.defs[*def].name,
            ExprKind::Prev { argument, .. } => return Some(self.rules.target_name(Target::Prev(*argument))),
            ExprKind::Turn => "turn",
            ExprKind::Last => "last",
            _ => return None,
        };
        Some(name.to_string())
    }

    fn stored_name(&self, variable: &Expr, places: usize) -> String {
        self.name(variable).unwrap_or_default() + &"[…]".repeat(places.min(4))
    }

    fn cause(&self, expr: &Expr, found: Ty, wanted: Ty, need: Expectation<'_>) -> String {
        let subject = self.name(expr).map_or("this".into(), |name| format!("`{name}`"));
        let (is, want) = (found.words(), wanted.words());
        let demand = match need {
            Expectation::Word(word) | Expectation::Logic(word) => format!("`{word}` needs {want}"),
            Expectation::Part(part) => format!("{part} must be {want}"),
            Expectation::Arithmetic(op) => format!("`{}` works on numbers", symbol(op)),
            Expectation::Update(op) => format!("`{}=` needs a number", symbol(op)),
            Expectation::Condition(word) => format!("`{word}` needs something that is true or false"),
            Expectation::Order(op) => format!("`{}` compares numbers", compare_symbol(op)),
            Expectation::Equal(op, _) => return format!("`{}` cannot compare {want} with {is}", compare_symbol(op)),
            Expectation::Searched(op) => format!("`{}` searches a list", compare_symbol(op)),
            Expectation::Sought(_) => return format!("{is} cannot be an item of {}", wanted.list().words()),
            Expectation::Joined(_) => return format!("`++` cannot join {want} and {is}"),
            Expectation::Branch(_) => return format!("`then` gives {want}, but `else` gives {is}"),
            Expectation::Item(_) => return format!("this list mixes {want} with {is}"),
            Expectation::Indexed(1) => "only a list has places".into(),
            Expectation::Indexed(places) => format!("`{}` needs {want} before it", "[…]".repeat(places.min(4))),
            Expectation::Place => "a place in a list is a number".into(),
            Expectation::Choices => "`in` needs a list to go through".into(),
            Expectation::From => "`from` picks one element of a list".into(),
            Expectation::SplitPart => format!("each part of this `split` must be {want}"),
            Expectation::Argument { function, name: Some(name), .. } => {
                format!("`{function}` needs {want} for `{name}`")
            }
            Expectation::Argument { function, .. } => format!("`{function}` needs {want}"),
            Expectation::Several(function) => format!("`{}` takes several numbers or one list", function.name()),
            Expectation::Factor => format!("`cartesian` needs {want} here"),
            Expectation::Stored(variable, places) => format!("`{}` holds {want}", self.stored_name(variable, places)),
            Expectation::Target(target) => {
                return format!("`{}` holds {want}, but is given {is}", self.rules.target_name(target));
            }
            Expectation::Start(index) => {
                return format!("`{}` is declared as {want}, but starts as {is}", self.rules.state[index].name);
            }
            Expectation::Result(def) => {
                return format!("`{}` gives {is}, but a call of it is used as {want}", self.rules.defs[def].name);
            }
            Expectation::Size => "`on` needs the number of places".into(),
            Expectation::Player => "a result needs a player".into(),
        };
        format!("{demand}, but {subject} is {is}")
    }

    fn fix(&self, expr: &Expr, found: Ty, wanted: Ty, need: Expectation<'_>) -> String {
        let name = self.name(expr);
        let or = |fallback: &'static str| name.as_deref().unwrap_or(fallback);
        let (xs, n) = (or("xs"), or("n"));
        let is_list = found.depth > 0;
        if let Some(name) = self.assumed_state(expr, wanted, found, need) {
            return format!(
                "`{name}` starts empty, so it is taken to hold numbers; give its type, such as `state {name}: list of list of nat = []`"
            );
        }
        let advice = match need {
            Expectation::Arithmetic(BinaryOp::Add) if is_list => {
                return format!("`++` joins lists; for a number, write `sum({xs})` or `{xs}[i]`");
            }
            Expectation::Arithmetic(BinaryOp::Multiply) if matches!(expr.kind, ExprKind::List(_)) => {
                "for many copies of a value, write `repeat(value, times)`"
            }
            Expectation::Arithmetic(BinaryOp::Subtract) if is_list => {
                return format!("for a list without an item, write `remove({xs}, value)`; for a number, `{xs}[i]`");
            }
            Expectation::Arithmetic(BinaryOp::Multiply) if is_list => {
                return format!("for all pairs from two lists, write `cartesian({xs}, ys)`; for a number, `{xs}[i]`");
            }
            Expectation::Arithmetic(BinaryOp::Power) if is_list => {
                return format!(
                    "for all lists of `n` items, write `cartesian(repeat({xs}, n))`; for a number, `{xs}[i]`"
                );
            }
            Expectation::Arithmetic(BinaryOp::Xor) if found == BOOL => {
                "`xor` is the nim-sum; for \"one but not both\", write `(a) != (b)`"
            }
            Expectation::Logic("=>") if found == INT => "`=>` means \"implies\"; \"at least\" is `>=`",
            Expectation::Logic("or") if matches!(expr.kind, ExprKind::Int(_)) => {
                "each side of `or` is a whole condition: write `k == 1 or k == 2`, or `k in [1, 2]`"
            }
            Expectation::Logic(_) | Expectation::Condition(_) if is_list && found.leaf != Leaf::Bool => {
                return format!("compare it, as in `{xs} != []`");
            }
            Expectation::Order(_) if found == BOOL => "`==` and `!=` compare truth values; `=>` means \"implies\"",
            Expectation::Equal(_, other) if [found, wanted].contains(&BOOL) && [found, wanted].contains(&INT) => {
                let asks = |expr: &Expr| matches!(expr.kind, ExprKind::Ask(..));
                match asks(if found == BOOL { expr } else { other }) {
                    true => "this question is true or false, for the player to move; `winner(…)` gives a player",
                    false => "numbers and truth values do not mix: write `true` and `false`, not 1 and 0",
                }
            }
            Expectation::Equal(_, other) if found.depth.abs_diff(wanted.depth) == 1 => {
                let xs = self.name(if found.depth > wanted.depth { expr } else { other }).unwrap_or("xs".into());
                return format!(
                    "to search the list, write `… in {xs}`; to test every item, `all(x == … for x in {xs})`"
                );
            }
            Expectation::Equal(..) | Expectation::Sought(_) => "only values of one type can be equal",
            Expectation::Branch(_) => "both branches must give the same type",
            Expectation::Item(_) if found.depth != wanted.depth => {
                "a list's items have one type; to join lists, write `[a] ++ (b..c)`"
            }
            Expectation::Item(_) | Expectation::Joined(_) => {
                "a list's items have one type; keep other values in a list of their own"
            }
            Expectation::Indexed(_) if is_list => {
                "give fewer places, or make it a grid: `repeat(repeat(0, columns), rows)`"
            }
            Expectation::Indexed(_) => "drop the `[…]`, or make it a list",
            Expectation::Place if is_list => {
                "give one place, or a slice written out as `xs[A..B]`; in a grid, write `xs[r][c]`"
            }
            Expectation::Choices | Expectation::Searched(_) if found == INT => {
                return format!("for the numbers up to it, write `1..{n}`");
            }
            Expectation::From => {
                return format!("a move can change `{n}` directly; to choose an amount, write `k in 1..{n}`");
            }
            Expectation::SplitPart if found.depth > wanted.depth => "write the parts one by one: `split h into a, b`",
            Expectation::Size if is_list => return format!("write `on len({xs})`"),
            Expectation::Player => "write a player's name, `turn`, `last`, or `if … then … else …` between players",
            Expectation::Result(_) => "a def gives the same type in every case, also where it calls itself",
            Expectation::Stored(..) | Expectation::Target(_) | Expectation::Start(_)
                if wanted == BOOL && matches!(expr.kind, ExprKind::Int(_)) =>
            {
                "write `true` or `false`"
            }
            Expectation::Start(_) if found.depth == wanted.depth => "change the type or the start, so that they agree",
            Expectation::Start(_) if found.depth > wanted.depth => {
                "write `list of` before the type, or start it with one value"
            }
            Expectation::Argument { builtin: Some(Builtin::Sum), .. } if found == BOOL.list() => {
                "`count` counts the true ones"
            }
            Expectation::Argument { builtin: Some(Builtin::Count), .. } if is_list => {
                return format!(
                    "`count` counts what is true, as in `count(x > 0 for x in {xs})`; `len` counts all items"
                );
            }
            Expectation::Argument {
                builtin: Some(function @ (Builtin::All | Builtin::Any | Builtin::Count)), ..
            } => {
                return format!("give a condition for each item, as in `{}(x > 0 for x in xs)`", function.name());
            }
            Expectation::Argument { builtin: Some(function @ (Builtin::Min | Builtin::Max)), .. } if !is_list => {
                return format!("give it a list, or several numbers: `{}(a, b)`", function.name());
            }
            Expectation::Factor if is_list => {
                "a list's items have one type, so each choice's have; give the lists a binder each: `a in xs, b in ys`"
            }
            Expectation::Factor | Expectation::Argument { builtin: Some(Builtin::Cartesian), .. } => {
                "write `cartesian(xs, ys)`; for `n` items of one list, `cartesian(repeat(xs, n))`"
            }
            Expectation::Argument { builtin: Some(Builtin::Product), .. } if found.depth > 1 => {
                "`product` multiplies numbers; `cartesian` lists every choice of one item from each list"
            }
            Expectation::Argument { builtin: Some(Builtin::Remove), .. } if found.depth > wanted.depth => {
                "`remove` takes out one item; for several, write `[x for x in xs if x not in ys]`"
            }
            Expectation::Argument { builtin: Some(Builtin::Reachable), name: Some("from"), .. } if found == INT => {
                return format!("to start from one vertex, write `[{}]`", or("v"));
            }
            Expectation::Argument { builtin: Some(Builtin::Reachable), name: Some("within"), .. } if is_list => {
                "list the vertices that may be stepped on, as in `[c for c in indices(board) if board[c] == 1]`"
            }
            Expectation::Several(function) if is_list => {
                return format!("join them in one list: `{}({xs} ++ [n])`", function.name());
            }
            Expectation::Argument { builtin: Some(function), name: Some(_), .. } => {
                return format!("write `{}`", super::usage(function).1);
            }
            _ => {
                let number = if let ExprKind::Int(number) = expr.kind { Some(number.to_string()) } else { None };
                return general_fix(name.or(number).as_deref(), found, wanted);
            }
        };
        advice.into()
    }

    /// The state variable involved whose items were only assumed to be numbers, if that is the clash.
    fn assumed_state(&self, expr: &Expr, wanted: Ty, found: Ty, need: Expectation<'_>) -> Option<&str> {
        let state = |expr: &Expr| if let ExprKind::State(index) = expr.kind { Some(index) } else { None };
        let (index, other) = match need {
            Expectation::Sought(list) => (state(list)?, found.list()),
            Expectation::Joined(other) | Expectation::Equal(_, other) | Expectation::Stored(other, 0) => {
                state(other).map(|index| (index, found)).or(state(expr).map(|index| (index, wanted)))?
            }
            Expectation::Target(Target::State(index)) => (index, found),
            _ => return None,
        };
        (self.typing.assumed[index] && other.depth > 0).then_some(&self.rules.state[index].name)
    }
}

fn general_fix(name: Option<&str>, found: Ty, wanted: Ty) -> String {
    let (xs, value) = (name.unwrap_or("xs"), name.unwrap_or("…"));
    match (found, wanted) {
        (INT, BOOL) => format!("a number is neither true nor false; compare it, as in `{value} != 0`"),
        (BOOL, INT) => format!("a truth value is not a number; write `(if {value} then 1 else 0)`"),
        (_, BOOL) if found == BOOL.list() => format!("write `all({value})` or `any({value})`"),
        (_, INT) if found == INT.list() => {
            format!("pick one item, `{xs}[i]`, or measure the list with `len`, `sum` or `max`")
        }
        _ if found.depth > wanted.depth => format!("pick one item, as in `{xs}[i]`"),
        _ if found.depth < wanted.depth => format!("for a list with this one item, write `[{value}]`"),
        _ => "numbers and truth values do not mix".into(),
    }
}
