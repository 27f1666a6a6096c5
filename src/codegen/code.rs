//! The statements of a compiled program.

use super::{Bounds, Sort, Term, Terms};
use crate::base::limits::Budget;
use crate::lang::rules::{Builtin, Question, Target};

/// A word that statements may set many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Register(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(u32);

/// The size in bytes of a buffer's items. Those shorter than a word are not negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    One = 1,
    Two = 2,
    Four = 4,
    Eight = 8,
}

/// What compiled code calls. All but a `Function` are left to the interpreter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Callee {
    Builtin(Builtin),
    Power,
    /// A def that does not read the position, and which of its arguments are truth values.
    Def(usize, Vec<bool>),
    /// A question; the arguments are the cells of the values that it gives these targets.
    Ask(Question, Vec<Target>),
    /// A `Builtin` or a `Def`, with arguments and a result of these sorts. The first argument is the top
    /// of the scratch memory. A list that it gives is written there, and the result is the place of its two words.
    OnLists(Box<Callee>, Vec<Sort>, Sort),
    /// One of [`Terms::functions`]. It gives what its code returns, or a negative number if that stops.
    Function(usize),
}

/// Code that can be called, and can call itself. It reads no variable that it does not set, but its parameters.
#[derive(Clone, Debug, Default)]
pub struct Function {
    pub parameters: Vec<Term>,
    pub code: Vec<Stmt>,
}

impl Function {
    /// Calls nest at most this deep; the code checks that itself.
    pub const MAX_DEPTH: i64 = 400;
}

#[derive(Clone, Debug)]
pub enum Stmt {
    /// Unless the condition holds, leaves the innermost `Attempt` or round of a `Loop`.
    Guard(Term),
    /// Unless the condition holds, stops the run, so that the interpreter takes the position.
    Check(Term),
    /// Runs the body until a `Guard` fails.
    Attempt(Vec<Stmt>),
    If(Term, Vec<Stmt>, Vec<Stmt>),
    Loop(Box<Loop>),
    Block(Label, Vec<Stmt>),
    /// Leaves the block with this label.
    Exit(Label),
    /// Runs the body with other values for these variables.
    With(Vec<(Term, Term)>, Vec<Stmt>),
    Set(Register, Term),
    /// Gives the variable the value that the register holds now.
    Get(Term, Register),
    /// Gives the variable the callee's value for these arguments, or `i64::MIN` if it has none.
    Call(Term, Callee, Vec<Term>),
    /// As `Call`, for a callee that uses the scratch memory, and so cannot be moved or left out.
    Invoke(Term, Callee, Vec<Term>),
    /// Gives the variable an item of a buffer: the variable, the buffer, its width and the place.
    Load(Term, usize, Width, Term),
    /// Writes an item of a buffer: the value, the buffer, its width and the place.
    Store(Term, usize, Width, Term),
    Return(Term),
    /// A legal move. The engine replaces it.
    Move(Box<Successor>),
    /// The game is over, with this `Outcome` as a number. The engine replaces it.
    End(Term),
}

/// If `enter` holds, runs `body` for `variable` from `first` up to `last`.
#[derive(Clone, Debug)]
pub struct Loop {
    pub variable: Term,
    pub enter: Term,
    pub first: Term,
    pub last: Term,
    pub step: i64,
    /// The variable takes only the values in this table, which ascend and end in `i64::MAX`.
    pub only: Option<usize>,
    /// The values of the variable in the rounds that get to the end of the body.
    pub hull: Bounds,
    /// The most rounds there can be.
    pub rounds: u64,
    /// Further bounds on `last` that were set aside, because they read the previous move.
    pub caps: Vec<Term>,
    pub body: Vec<Stmt>,
}

impl Loop {
    /// What one round burns, without the rounds of the long loops inside it. Every back end burns the same.
    ///
    /// Counting would slow a short loop down. It burns nothing itself, and the loop around it pays for half
    /// the statements that it can run.
    pub fn fuel_a_round(&self) -> u64 {
        const MAX_SHORT: u64 = 1 << 13;
        fn is_short(repeat: &Loop) -> bool {
            repeat.rounds.saturating_mul(work(&repeat.body)) <= MAX_SHORT
        }
        fn statements(code: &[Stmt]) -> u64 {
            let within = |statement: &Stmt| match statement {
                Stmt::Loop(repeat) if is_short(repeat) => repeat.rounds * (1 + statements(&repeat.body)) / 2,
                Stmt::Loop(_) => 0,
                _ => statement.inner().into_iter().map(statements).sum(),
            };
            code.iter().map(|statement| 1 + within(statement)).sum()
        }
        if is_short(self) {
            return 0;
        }
        (1 + statements(&self.body)).div_ceil(crate::base::fuel::price::STATEMENTS_A_UNIT)
    }
}

/// Where a move leads.
#[derive(Clone, Debug)]
pub struct Successor {
    /// The cells of the new position. Its heaps are as the move left them: unsorted, and perhaps empty.
    pub cells: Vec<Term>,
    pub bounds: Vec<Bounds>,
    /// By how much each cell grows; empty if a list changes its length.
    pub changes: Vec<Bounds>,
    pub again: Term,
    pub score: Term,
}

/// The rules of one game, for the positions whose cells lie within given bounds.
#[derive(Clone)]
pub struct Program {
    /// The budget from which compiling the program claims memory.
    pub budget: Budget,
    pub builder: Builder,
    /// A variable for each cell of the position, or a constant if the cell can have one value only.
    pub cells: Vec<Term>,
    /// The code that tests whether the game is over. It reaches no `End` if play goes on.
    pub ends: Vec<Stmt>,
    /// The code that makes the moves. A position without any is lost, or in a game for points over.
    pub moves: Vec<Stmt>,
    /// One move may be made several times, so moves cannot be counted.
    pub may_repeat: bool,
}

/// The terms, registers and labels of a program.
#[derive(Clone, Default)]
pub struct Builder {
    pub terms: Terms,
    names: u32,
}

impl std::ops::Deref for Builder {
    type Target = Terms;

    fn deref(&self) -> &Terms {
        &self.terms
    }
}

impl std::ops::DerefMut for Builder {
    fn deref_mut(&mut self) -> &mut Terms {
        &mut self.terms
    }
}

impl Builder {
    pub fn register(&mut self) -> Register {
        self.names += 1;
        Register(self.names)
    }

    pub fn label(&mut self) -> Label {
        self.names += 1;
        Label(self.names)
    }

    pub fn get(&mut self, code: &mut Vec<Stmt>, register: Register, bounds: Bounds) -> Term {
        let variable = self.variable(bounds);
        code.push(Stmt::Get(variable, register));
        variable
    }

    pub fn set(&mut self, register: Register, value: i64) -> Stmt {
        Stmt::Set(register, self.constant(value))
    }

    pub fn load(&mut self, code: &mut Vec<Stmt>, buffer: usize, width: Width, place: Term) -> Term {
        let bounds =
            if width == Width::Eight { Bounds::WORD } else { Bounds::new(0, (1i64 << (8 * width as u32)) - 1) };
        let variable = self.variable(bounds);
        code.push(Stmt::Load(variable, buffer, width, place));
        variable
    }

    /// A word of a buffer, at a fixed place.
    pub fn argument(&mut self, code: &mut Vec<Stmt>, buffer: usize, place: usize) -> Term {
        let place = self.constant(place as i64);
        self.load(code, buffer, Width::Eight, place)
    }

    /// Writes `words` to a buffer from the place in `cursor`, and moves the cursor on.
    pub fn append(&mut self, code: &mut Vec<Stmt>, buffer: usize, cursor: Register, words: &[Term]) {
        let mut place = self.get(code, cursor, Bounds::VALUE);
        for word in words {
            code.push(Stmt::Store(*word, buffer, Width::Eight, place));
            place = self.offset(place, 1);
        }
        code.push(Stmt::Set(cursor, place));
    }

    /// A plain loop of at most `rounds` rounds.
    pub fn repeat(&mut self, variable: Term, first: Term, last: Term, rounds: u64, body: Vec<Stmt>) -> Stmt {
        let (enter, hull) = (self.constant(true), self.bounds(variable));
        Stmt::Loop(Box::new(Loop {
            variable,
            enter,
            first,
            last,
            step: 1,
            only: None,
            hull,
            rounds,
            caps: Vec::new(),
            body,
        }))
    }
}

impl Stmt {
    pub fn when(condition: Term, body: Vec<Stmt>) -> Stmt {
        Stmt::If(condition, body, Vec::new())
    }

    pub fn inner(&self) -> [&[Stmt]; 2] {
        match self {
            Stmt::Attempt(body) | Stmt::Block(_, body) | Stmt::With(_, body) => [body, &[]],
            Stmt::Loop(repeat) => [&repeat.body, &[]],
            Stmt::If(_, yes, no) => [yes, no],
            _ => [&[], &[]],
        }
    }

    /// The terms that the statement reads, without those of the statements in it or of a loop's caps.
    pub fn terms(&self) -> Vec<Term> {
        use Stmt::*;
        match self {
            Guard(term) | Check(term) | If(term, ..) | Set(_, term) | Load(.., term) | Return(term) | End(term) => {
                vec![*term]
            }
            Attempt(_) | Block(..) | Exit(_) | Get(..) => Vec::new(),
            Loop(repeat) => vec![repeat.enter, repeat.first, repeat.last],
            With(values, _) => values.iter().map(|(_, value)| *value).collect(),
            Call(_, _, args) | Invoke(_, _, args) => args.clone(),
            Store(value, _, _, place) => vec![*value, *place],
            Move(to) => to.cells.iter().copied().chain([to.again, to.score]).collect(),
        }
    }
}

impl Loop {
    pub fn with_body(&self, body: Vec<Stmt>) -> Loop {
        Loop { caps: self.caps.clone(), body, ..*self }
    }

    /// Whether all its rounds are paid for when it is entered, which keeps the count out of a tight
    /// loop. That suits a short loop that takes every value from `first` to `last`.
    pub fn prepays_fuel(&self) -> bool {
        let mut inner_labels = Vec::new();
        let mut leaves = |statement: &Stmt| {
            if let Stmt::Block(label, _) = statement {
                inner_labels.push(*label);
            }
            matches!(statement, Stmt::Return(_)) || matches!(statement, Stmt::Exit(to) if !inner_labels.contains(to))
        };
        self.step == 1 && self.only.is_none() && !self.polls_signal() && !any_statement(&self.body, &mut leaves)
    }

    /// Whether it can run for so long that it must look at the stop signal.
    pub fn polls_signal(&self) -> bool {
        self.rounds.saturating_mul(work(&self.body)) > 1 << 18
    }

    /// The move, if the loop does nothing but make it at equal steps.
    pub fn only_move(&self) -> Option<&Successor> {
        match &self.body[..] {
            [Stmt::Move(to)] if self.only.is_none() => Some(to),
            _ => None,
        }
    }
}

impl Program {
    pub fn successors(&self) -> Vec<&Successor> {
        let mut all = Vec::new();
        any_statement(&self.moves, &mut |statement| {
            if let Stmt::Move(to) = statement {
                all.push(&**to);
            }
            false
        });
        all
    }

    /// The most moves that a position can have.
    pub fn most_moves(&self) -> u64 {
        fn most(code: &[Stmt]) -> u64 {
            let of = |statement: &Stmt| match statement {
                Stmt::Move(_) => 1,
                Stmt::Loop(repeat) => repeat.rounds.saturating_mul(most(&repeat.body)),
                _ => statement.inner().map(most).into_iter().fold(0, u64::max),
            };
            code.iter().map(of).fold(0, u64::saturating_add)
        }
        most(&self.moves)
    }
}

/// Roughly the most statements that `code` can run.
fn work(code: &[Stmt]) -> u64 {
    let of = |statement: &Stmt| match statement {
        Stmt::Call(..) => 100,
        Stmt::Invoke(..) => 10_000,
        Stmt::Loop(repeat) => repeat.rounds.saturating_mul(work(&repeat.body)),
        _ => statement.inner().into_iter().filter(|body| !body.is_empty()).map(work).fold(1, u64::saturating_add),
    };
    code.iter().map(of).fold(1, u64::saturating_add)
}

/// Whether `test` holds for a statement, at any depth.
pub fn any_statement<'a>(code: &'a [Stmt], test: &mut dyn FnMut(&'a Stmt) -> bool) -> bool {
    code.iter().any(|statement| test(statement) || statement.inner().into_iter().any(|body| any_statement(body, test)))
}

/// A copy of `code`. Where `replace` returns true, it has appended what takes a statement's place.
pub fn rewrite(code: &[Stmt], replace: &mut dyn FnMut(&Stmt, &mut Vec<Stmt>) -> bool) -> Vec<Stmt> {
    let mut copy = Vec::with_capacity(code.len());
    for statement in code {
        if replace(statement, &mut copy) {
            continue;
        }
        copy.push(match statement {
            Stmt::Attempt(body) => Stmt::Attempt(rewrite(body, replace)),
            Stmt::Block(label, body) => Stmt::Block(*label, rewrite(body, replace)),
            Stmt::With(values, body) => Stmt::With(values.clone(), rewrite(body, replace)),
            Stmt::If(condition, yes, no) => Stmt::If(*condition, rewrite(yes, replace), rewrite(no, replace)),
            Stmt::Loop(repeat) => Stmt::Loop(Box::new(repeat.with_body(rewrite(&repeat.body, replace)))),
            plain => plain.clone(),
        });
    }
    copy
}
