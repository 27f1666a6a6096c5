//! The names that a file declares.

use std::collections::{BTreeMap, BTreeSet};

use super::boards::{Board, Layout, Proviso, Symbols};
use super::diagnostics::{Diagnostics, listed};
use super::resolve::argument_names;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::lang::rules::Target;
use crate::lang::syntax::tree::{Argument, Declaration, DeclarationKind, Expr, ExprKind, MoveArg, Name, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Global {
    Param(usize),
    State(usize),
    Def(usize),
    /// A player's index, or -1 for `Nobody`.
    Player(i64),
}

/// The moves' arguments of one name: those of all moves (`prev.k`), or of the moves that share
/// their name with this first one (`take.k`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Family {
    pub rule: Option<usize>,
    pub argument: usize,
}

/// What each name in a file stands for. Indices are those of the checked rules.
#[derive(Clone, Debug, Default)]
pub struct Names {
    pub players: Vec<String>,
    pub params: Vec<String>,
    pub state: Vec<String>,
    /// For each state variable, whether its type is written.
    pub typed: Vec<bool>,
    /// Each name that stands for a value, and where it is declared unless it is built in.
    pub values: BTreeMap<String, (Global, Option<Span>)>,
    /// Defs and permutations declared with parentheses.
    pub functions: BTreeMap<String, (usize, Span)>,
    /// The values and the functions that are declared twice. Their uses are not checked.
    pub doubled_values: BTreeSet<String>,
    pub doubled_functions: BTreeSet<String>,
    /// For each def, the names of its arguments.
    pub def_arguments: Vec<Vec<String>>,
    pub moves: BTreeMap<String, Vec<usize>>,
    /// For each move, its name and its arguments' names.
    pub move_heads: Vec<(Name, Vec<Name>)>,
    pub arguments: BTreeMap<String, usize>,
    /// The members of each family: a move, and a place among its arguments.
    pub families: BTreeMap<Family, Vec<(usize, usize)>>,
    pub strategies: BTreeMap<String, (usize, Span)>,
    /// The values that are declared as a board in text, and so can be overridden by one.
    pub boards: BTreeMap<String, Board>,
    /// The params that are declared as a plain number, by that number.
    pub numbers: BTreeMap<i64, Vec<usize>>,
    symbols: BTreeSet<Symbols>,
}

impl Global {
    pub fn target(self) -> Option<Target> {
        match self {
            Global::Param(index) => Some(Target::Param(index)),
            Global::State(index) => Some(Target::State(index)),
            Global::Def(_) | Global::Player(_) => None,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Global::Param(_) => "a param",
            Global::State(_) => "a state variable",
            Global::Def(_) => "a def",
            Global::Player(_) => "a player",
        }
    }
}

pub fn twice(message: String, second: Span, first: Span) -> Diagnostic {
    Diagnostic::error(message).label(second, "again here").label(first, "first here")
}

impl Names {
    pub fn declare(declarations: &[Declaration], problems: &mut Diagnostics) -> Names {
        let mut names = Names::default();
        let (mut title, mut players, mut strategies) = (None, None, 0);
        for Declaration { kind, span } in declarations {
            match kind {
                DeclarationKind::Game(_) => {
                    if let Some(first) = title.replace(*span) {
                        let problem = twice("the game has two titles".into(), *span, first);
                        problems.add(problem.help("a file holds one game; keep one `game` line"));
                    }
                }
                DeclarationKind::Players(list) => match players.replace(*span) {
                    None => names.players(list, problems),
                    Some(first) => {
                        let problem = twice("the players are declared twice".into(), *span, first);
                        problems.add(problem.help("name them on one line, such as `players Albert, Zita`"));
                        names.extra_players(list);
                    }
                },
                DeclarationKind::Param { name, value } => {
                    if let ExprKind::Int(number) = value.kind {
                        names.numbers.entry(number).or_default().push(names.params.len());
                    }
                    names.value(name, Global::Param(names.params.len()), problems);
                    names.params.push(name.text.clone());
                }
                DeclarationKind::State { name, domain, .. } => {
                    names.typed.push(domain.is_some());
                    names.value(name, Global::State(names.state.len()), problems);
                    names.state.push(name.text.clone());
                }
                DeclarationKind::Def { name, args, .. } | DeclarationKind::Permutation { name, args, .. } => {
                    names.def(name, args.as_deref(), problems)
                }
                DeclarationKind::Strategy { name, .. } => {
                    let (_, first) = *names.strategies.entry(name.text.clone()).or_insert((strategies, name.span));
                    if first != name.span {
                        let problem =
                            twice(format!("there are two strategies named `{}`", name.text), name.span, first);
                        problems.add(problem.help("give each its own name"));
                    }
                    strategies += 1;
                }
                DeclarationKind::Move { .. }
                | DeclarationKind::Symmetry { .. }
                | DeclarationKind::When { .. }
                | DeclarationKind::Claim { .. }
                | DeclarationKind::View { .. } => {}
            }
        }
        // These turn on which built-in functions the file hides.
        for declaration in declarations {
            match &declaration.kind {
                DeclarationKind::Move { name, args, .. } => names.rule(name, args),
                DeclarationKind::Param { name, value }
                | DeclarationKind::State { name, value, .. }
                | DeclarationKind::Def { name, args: None, body: value } => names.board(name, value),
                _ => {}
            }
        }
        if names.players.is_empty() {
            names.players = vec!["First".into(), "Second".into()];
        }
        for (name, number) in names.players.iter().map(String::as_str).zip(0..).chain([("Nobody", -1)]) {
            names.values.entry(name.into()).or_insert((Global::Player(number), None));
        }
        names
    }

    fn players(&mut self, list: &[Name], problems: &mut Diagnostics) {
        if let (Some(third), Some(last)) = (list.get(2), list.last()) {
            let problem = Diagnostic::error(format!("a game has one or two players, not {}", list.len()));
            problems.add(problem.at(third.span.to(last.span)).help("name two players, or one for a puzzle"));
        }
        for (number, name) in (0..).zip(list) {
            self.value(name, Global::Player(number), problems);
            self.players.push(name.text.clone());
        }
    }

    /// Keeps the names of a refused `players` line from being unknown as well.
    fn extra_players(&mut self, list: &[Name]) {
        for name in list {
            if !self.values.contains_key(&name.text) {
                self.values.insert(name.text.clone(), (Global::Player(1), Some(name.span)));
                self.players.push(name.text.clone());
            }
        }
    }

    fn value(&mut self, name: &Name, global: Global, problems: &mut Diagnostics) {
        let (earlier, first) = *self.values.entry(name.text.clone()).or_insert((global, Some(name.span)));
        if let Some(first) = first.filter(|_| earlier != global) {
            self.doubled_values.insert(name.text.clone());
            let problem = Diagnostic::error(format!("`{}` is declared twice", name.text))
                .label(name.span, format!("again here, as {}", global.noun()))
                .label(first, format!("first here, as {}", earlier.noun()));
            problems.add(problem.help("rename one of them, or remove it"));
        }
    }

    fn def(&mut self, name: &Name, args: Option<&[Name]>, problems: &mut Diagnostics) {
        let index = self.def_arguments.len();
        self.def_arguments.push(args.into_iter().flatten().map(|arg| arg.text.clone()).collect());
        if args.is_none() {
            return self.value(name, Global::Def(index), problems);
        }
        let (earlier, first) = *self.functions.entry(name.text.clone()).or_insert((index, name.span));
        if earlier != index {
            self.doubled_functions.insert(name.text.clone());
            let problem = twice(format!("the function `{}` is declared twice", name.text), name.span, first);
            problems
                .add(problem.help("rename one, or write one def that tells the cases apart with `if … then … else …`"));
        }
    }

    fn rule(&mut self, name: &Name, args: &[MoveArg]) {
        let index = self.move_heads.len();
        let namesakes = self.moves.entry(name.text.clone()).or_default();
        namesakes.push(index);
        let first = namesakes[0];
        let args = argument_names(self, args);
        for (place, arg) in args.iter().enumerate() {
            let next = self.arguments.len();
            let argument = *self.arguments.entry(arg.text.clone()).or_insert(next);
            for rule in [None, Some(first)] {
                self.families.entry(Family { rule, argument }).or_default().push((index, place));
            }
        }
        self.move_heads.push((name.clone(), args));
    }

    fn board(&mut self, name: &Name, value: &Expr) {
        if let Some(board) = self.as_board(value) {
            self.symbols.insert(board.symbols.clone());
            self.boards.insert(name.text.clone(), board);
        }
    }

    fn as_board(&self, value: &Expr) -> Option<Board> {
        let (function, args) = match &value.kind {
            ExprKind::Name(other) => return self.boards.get(&other.text).cloned(),
            ExprKind::Call(function, args) if !self.functions.contains_key(&function.text) => (function, args),
            _ => return None,
        };
        let text =
            |place: usize| if let ExprKind::Text(text) = &args.get(place)?.value.kind { Some(text) } else { None };
        let layout = Layout::named(&function.text)?;
        let symbols = text(1).map_or_else(|| self.only_symbols(), |symbols| Symbols::read(symbols).ok())?;
        Some(Board { layout, size: symbols.size(text(0)?), symbols })
    }

    /// The board that `key` is declared as, if it is overridden by text.
    pub fn typed_board<'t>(&self, key: Option<&Expr>, value: &'t Expr) -> Option<(&Board, &'t Text)> {
        let (ExprKind::Name(name), ExprKind::Text(text)) = (&key?.kind, &value.kind) else { return None };
        Some((self.boards.get(&name.text)?, text))
    }

    /// What else must be set for this override to make sense.
    pub fn provisos(&self, Argument { key, value }: &Argument) -> Vec<Proviso> {
        let board = self.typed_board(key.as_ref(), value);
        board.map_or(Vec::new(), |(board, text)| board.provisos(self, text, value.span))
    }

    /// The symbols of the file's boards, if they all have the same.
    pub fn only_symbols(&self) -> Option<Symbols> {
        self.symbols.first().filter(|_| self.symbols.len() == 1).cloned()
    }

    /// The names of the moves' arguments, but for the whole items of patterns.
    pub fn typable<'n>(names: impl Iterator<Item = &'n String> + Clone) -> impl Iterator<Item = &'n str> + Clone {
        names.map(String::as_str).filter(|name| !name.starts_with('['))
    }

    pub fn global(&self, name: &str) -> Option<Global> {
        self.values.get(name).map(|(global, _)| *global)
    }

    /// The state variables, then the params.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        self.state.iter().chain(&self.params).map(String::as_str)
    }

    /// Says which names an override may set.
    pub fn settable(&self) -> String {
        match self.targets().next() {
            Some(_) => format!("this game has {}", listed(self.targets(), "and")),
            None => "this game has no params and no state".into(),
        }
    }
}
