//! What grows: the named integers, or the items of a list; and how a claim asks about them.

use std::rc::Rc;

use super::Look;
use super::formula::{Formula, Operator, Override};
use super::names::{fresh, growable, resolve, start_value, type_of};
use super::region::Region;
use super::words::{joined, listed};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Error;
use crate::base::saturated;
use crate::interp::{Interpreter, NoQuestions, Outcome, Overrides, Position, Value};
use crate::lang::rules::{Choice, Domain, Question, Rules, Target, Type};
use crate::query::{Job, Swept};

/// The most numbers that grow at once.
pub const MAX_AXES: usize = 6;
/// How many values from 0 up are tried as a name's least.
const LOW_TRIES: i64 = 1000;

/// One growing number.
#[derive(Clone, Debug)]
pub struct GrowingNumber {
    /// What a claim calls it.
    pub binder: String,
    pub low: i64,
}

#[derive(Clone)]
pub struct Subject<'r> {
    pub job: &'r Job<'r>,
    /// One for each axis, or one list whose items are the axes.
    pub targets: Vec<Target>,
    pub axes: Vec<GrowingNumber>,
    pub is_list: bool,
    /// It has another length than the list has at the start, which the rules need not allow.
    pub is_resized: bool,
    /// Limits the points.
    pub region: Option<Rc<Region>>,
}

pub fn refuse_sweeps(swept: &[Swept]) -> Result<(), Error> {
    let Some(Swept { name, .. }) = swept.first() else { return Ok(()) };
    let problem = Diagnostic::error(format!("`{name}` is given several values"));
    Err(problem.help(format!("write `{name}` alone to let it grow; --from and --up-to set its range")).unplaced())
}

impl<'r> Subject<'r> {
    /// What these names ask to study, which is at least one subject. A list of heaps is studied alone, then in company.
    pub fn all(job: &'r Job<'r>, names: &[&str], look: Look<'_>) -> Result<Vec<Subject<'r>>, Error> {
        let rules = job.rules;
        let refuse = |message: String, help: &str| Err(Diagnostic::error(message).help(help).unplaced());
        let mut targets = Vec::new();
        for name in names {
            let target = resolve(job, name)?;
            // A list that grows may be given too, for its length.
            let is_integer = type_of(rules, target) == Some(&Type::Int);
            let has_value =
                job.given.iter().any(|(other, _)| target.covers(*other) && (is_integer || target != *other));
            if targets.contains(&target) || has_value {
                return refuse(format!("`{name}` is given twice"), "a name either grows or has a value");
            }
            targets.push(target);
        }
        let list = targets.iter().copied().find(|target| type_of(rules, *target) != Some(&Type::Int));
        let mut subjects = match list {
            None if targets.is_empty() => {
                return refuse("no name is given to grow".into(), &format!("name one: {}", growable(rules)));
            }
            None if targets.len() > MAX_AXES => {
                return refuse(format!("at most {MAX_AXES} names can grow at once"), "give the others values");
            }
            None => vec![Subject::of_integers(job, targets)],
            Some(list) if targets.len() > 1 => {
                return refuse(
                    format!("the list `{}` must grow alone", rules.target_name(list)),
                    "give the others values",
                );
            }
            Some(list) => Subject::of_list(job, list)?,
        };
        if let Some(text) = look.condition {
            // Of a list's lengths, the condition is about the longest that it makes sense for.
            let limited = |subject: &Subject<'r>| {
                Ok(Subject { region: Some(Rc::new(Region::new(subject, text)?)), ..subject.clone() })
            };
            let longest = limited(&subjects[subjects.len() - 1]);
            subjects = vec![longest.or_else(|error: Error| limited(&subjects[0]).map_err(|_| error))?];
        }
        for subject in &mut subjects {
            subject.find_lows(look.from);
            if let Some(axis) = subject.axes.iter().find(|axis| look.up_to.is_some_and(|high| high < axis.low)) {
                let message = format!("`{}` starts at {}, which is above --up-to", axis.binder, axis.low);
                return refuse(message, "raise --up-to");
            }
        }
        Ok(subjects)
    }

    fn of_integers(job: &'r Job<'r>, targets: Vec<Target>) -> Subject<'r> {
        let binder = |target: &Target| match target {
            Target::Prev(index) => fresh(job.rules, &format!("prev_{}", job.rules.arguments[*index].name)),
            Target::Item(_) => fresh(job.rules, &job.rules.target_name(*target).replace('[', "_").replace(']', "")),
            _ => job.rules.target_name(*target),
        };
        let axes = targets.iter().map(|target| GrowingNumber { binder: binder(target), low: 0 }).collect();
        Subject { job, targets, axes, is_list: false, is_resized: false, region: None }
    }

    fn of_list(job: &'r Job<'r>, list: Target) -> Result<Vec<Subject<'r>>, Error> {
        let rules = job.rules;
        let written = saturated(start_value(job, list, &[]).map_err(|halt| job.program.error(halt))?.len());
        let is_picked_from = |index| {
            let mut arguments = rules.moves.iter().flat_map(|rule| &rule.args);
            arguments.any(|argument| matches!(argument.choice, Choice::From(variable) if variable == index))
        };
        let lengths = match list {
            Target::State(index) if matches!(rules.state[index].domain, Domain::Heaps) || is_picked_from(index) => {
                match written {
                    2..=MAX_AXES => vec![1, written],
                    1 if job.is_given(list) => vec![1],
                    _ => vec![1, 3],
                }
            }
            _ if (1..=MAX_AXES).contains(&written) => vec![written],
            _ => {
                let name = rules.target_name(list);
                let problem = Diagnostic::error(format!("`{name}` has {written} items, and 1 to {MAX_AXES} can grow"));
                return Err(problem.help(format!("give it a length too, as in `{name} {name}=0,0,0`")).unplaced());
            }
        };
        let subject = |length: usize| {
            let letters = if length == 1 { &["n"] } else { &["a", "b", "c", "d", "e", "f"][..length] };
            let axes = letters.iter().map(|letter| GrowingNumber { binder: fresh(rules, letter), low: 0 }).collect();
            Subject { job, targets: vec![list], axes, is_list: true, is_resized: length != written, region: None }
        };
        Ok(lengths.into_iter().map(subject).collect())
    }

    /// Gives each axis the least value from 0 up at which the game can start, or else the file's own.
    fn find_lows(&mut self, from: Option<i64>) {
        for index in 0..self.axes.len() {
            let (job, target) = (self.job, self.targets[if self.is_list { 0 } else { index }]);
            let value = |low| if self.is_list { Value::ints(vec![low; self.axes.len()]) } else { Value::Int(low) };
            let can_start = |low: &i64| start_value(job, target, &[(target, value(*low))]).is_ok();
            let written = || start_value(job, target, &[]).ok().map(|value| value.get(0).unwrap_or(value).int());
            let low = from.or_else(|| (0..LOW_TRIES).find(can_start)).or_else(written);
            self.axes[index].low = low.unwrap_or(0);
        }
    }

    pub fn rules(&self) -> &'r Rules {
        self.job.rules
    }

    pub fn names(&self) -> Vec<String> {
        self.targets.iter().map(|target| self.rules().target_name(*target)).collect()
    }

    pub fn binders(&self) -> Vec<Formula> {
        self.axes.iter().map(|axis| Formula::name(&axis.binder)).collect()
    }

    /// What a condition may call the growing numbers.
    pub fn condition_names(&self) -> Vec<String> {
        let list = self.names().into_iter().filter(|_| self.is_list);
        self.axes.iter().map(|axis| axis.binder.clone()).chain(list).map(|name| format!("`{name}`")).collect()
    }

    pub fn lows(&self) -> Vec<i64> {
        self.axes.iter().map(|axis| axis.low).collect()
    }

    /// The first level of the data.
    pub fn greatest_low(&self) -> i64 {
        self.axes.iter().map(|axis| axis.low).max().unwrap_or(0)
    }

    /// Whether the positions share their solvers.
    pub fn shares_solves(&self) -> bool {
        !self.targets.iter().any(|target| self.job.changes_solver(*target))
    }

    /// An interpreter of the game at this point, and the point's reduced position.
    pub fn start_at(&self, point: &[i64]) -> Option<(Interpreter<'r>, Position)> {
        let (job, mut asked) = (self.job, Overrides::new());
        self.fill(point, &mut asked);
        let mut interp = Interpreter::new(job.rules, job.program.facts(None), job.budget, NoQuestions);
        interp.start(&job.given, &asked).ok()?;
        let mut position = interp.position.clone();
        position.reduce(interp.facts);
        Some((interp, position))
    }

    /// Makes `asked` the overrides for this point.
    pub fn fill(&self, point: &[i64], asked: &mut Overrides) {
        asked.clear();
        match self.is_list {
            true => asked.push((self.targets[0], Value::ints(point.iter().copied()))),
            false => asked.extend(self.targets.iter().zip(point).map(|(target, value)| (*target, Value::Int(*value)))),
        }
    }

    /// `x and y`, or `gaps = [a, b, c]`
    pub fn describe(&self) -> String {
        match self.is_list {
            true => self.settings(&self.binders())[0].1.to_string(),
            false => listed(&self.names(), "and"),
        }
    }

    /// `x = 3, y = 0`
    pub fn describe_at(&self, point: &[i64]) -> String {
        let values: Vec<Formula> = point.iter().map(Formula::from).collect();
        joined(self.settings(&values).iter().map(|(_, setting)| setting), ", ")
    }

    /// The overrides that stay as they are, each as `m = 7`.
    pub fn fixed(&self) -> Vec<String> {
        self.given().iter().map(|(_, setting)| setting.to_string()).collect()
    }

    pub fn given(&self) -> Vec<(Target, Override)> {
        let rules = self.rules();
        let given = self.job.given.iter().filter(|(target, _)| !self.targets.contains(target));
        let setting = |(target, value): &(Target, Value)| {
            let player =
                rules.players.get(value.int() as usize).filter(|_| matches!(target, Target::Turn | Target::Last));
            let value = match value {
                Value::Range(low, high) => Operator::Range.of(low, high),
                _ => player.map_or_else(|| value.into(), Formula::name),
            };
            (*target, Override(rules.target_name(*target), value))
        };
        given.map(setting).collect()
    }

    pub fn settings(&self, values: &[Formula]) -> Vec<(Target, Override)> {
        let values = if self.is_list { vec![Formula::list(values)] } else { values.to_vec() };
        let setting = |(target, value): (&Target, _)| (*target, Override(self.rules().target_name(*target), value));
        self.targets.iter().zip(values).map(setting).collect()
    }

    /// `loses(m = 7, steps)`
    pub fn ask(&self, question: Question) -> Formula {
        self.ask_at(question, &self.binders())
    }

    /// The question, with these expressions for the axes.
    pub fn ask_at(&self, question: Question, values: &[Formula]) -> Formula {
        let mut settings = [self.given(), self.settings(values)].concat();
        // Short overrides must come in declared order.
        settings.sort_by_key(|(target, _)| match target {
            Target::Param(index) => (0, *index),
            Target::State(index) => (1, *index),
            _ => (2, 0),
        });
        Formula::Ask(question, settings.into_iter().map(|(_, setting)| setting).collect())
    }

    /// Whether the outcome is this one.
    pub fn ask_is(&self, outcome: Outcome) -> Formula {
        self.ask(match outcome {
            Outcome::Win => Question::Wins,
            Outcome::Lose => Question::Loses,
            Outcome::Draw => Question::Draws,
        })
    }

    /// `the player to move loses`
    pub fn says(&self, outcome: Outcome) -> String {
        let (rules, facts) = (self.rules(), self.job.program.facts(None));
        let turn = self.job.given.iter().find(|(target, _)| *target == Target::Turn).map_or(0, |(_, turn)| turn.int());
        let named = rules.players.get(turn as usize).filter(|_| facts.keeps_turn);
        let mover = named.map_or("the player to move".into(), |name| format!("{name}, who is to move,"));
        match (outcome, rules.is_puzzle() && !rules.for_points) {
            (Outcome::Win, true) => "the puzzle can be solved".into(),
            (Outcome::Lose, true) => "the puzzle cannot be solved".into(),
            (Outcome::Win, false) => format!("{mover} wins"),
            (Outcome::Lose, false) => format!("{mover} loses"),
            (Outcome::Draw, _) => "the game is drawn".into(),
        }
    }

    /// A name for a claim's own use.
    pub fn local(&self, wanted: &str) -> String {
        let name = fresh(self.rules(), wanted);
        if self.axes.iter().any(|axis| axis.binder == name) { self.local(&format!("{name}{name}")) } else { name }
    }
}
