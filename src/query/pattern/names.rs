//! The names of a file that can grow, and those that a claim may add.

use super::words::listed;
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Error;
use crate::base::halt::Halt;
use crate::interp::{Interpreter, NoQuestions, Value};
use crate::lang::rules::{Rules, Target, Type};
use crate::lang::syntax::{self, tree};
use crate::query::Job;

/// `wanted`, with a number after it if the file has that name.
pub fn fresh(rules: &Rules, wanted: &str) -> String {
    fresh_beside(rules, &[], wanted)
}

/// As [`fresh`], where these names are taken too.
pub fn fresh_beside(rules: &Rules, others: &[&String], wanted: &str) -> String {
    let params = rules.params.iter().map(|param| &param.name);
    let values = rules.state.iter().map(|variable| &variable.name).chain(rules.defs.iter().map(|def| &def.name));
    let taken: Vec<&String> = params.chain(values).chain(&rules.players).chain(others.iter().copied()).collect();
    let mut names = std::iter::once(wanted.to_string()).chain((1..).map(|number| format!("{wanted}{number}")));
    names.find(|name| !taken.contains(&name)).unwrap_or_default()
}

pub fn start_value(job: &Job<'_>, target: Target, asked: &[(Target, Value)]) -> Result<Value, Halt> {
    let mut interp = Interpreter::new(job.rules, job.program.facts(None), job.budget, NoQuestions);
    interp.start(&job.given, asked)?;
    let whole = match target.whole() {
        Target::Param(index) => interp.params()[index].clone(),
        Target::State(index) => interp.position.state[index].clone(),
        _ => Value::Int(0),
    };
    let Target::Item(item) = target else { return Ok(whole) };
    Ok(item.places().iter().try_fold(whole, |list, place| list.get((*place).into())).unwrap_or(Value::Int(0)))
}

pub fn type_of(rules: &Rules, target: Target) -> Option<&Type> {
    match target {
        Target::Param(_) | Target::State(_) | Target::Item(_) => Some(rules.target_type(target)),
        Target::Prev(index) => rules.arguments[index].ty.as_ref(),
        _ => None,
    }
}

fn can_grow(rules: &Rules, target: Target) -> bool {
    match type_of(rules, target) {
        Some(Type::List(items)) => **items == Type::Int && !matches!(target, Target::Prev(_)),
        other => other == Some(&Type::Int),
    }
}

fn declared(rules: &Rules) -> impl Iterator<Item = Target> {
    (0..rules.params.len()).map(Target::Param).chain((0..rules.state.len()).map(Target::State))
}

pub fn growable(rules: &Rules) -> String {
    let targets = declared(rules).filter(|target| can_grow(rules, *target));
    let names: Vec<String> = targets.map(|target| format!("`{}`", rules.target_name(target))).collect();
    match names.is_empty() {
        true => "this game has no integer; make its size a `param`".into(),
        false => format!("this game has {}", listed(&names, "and")),
    }
}

pub fn resolve(job: &Job<'_>, text: &str) -> Result<Target, Error> {
    let (rules, program) = (job.rules, job.program);
    let invalid = |problems| Error::invalid(problems, &program.source, text);
    let key = syntax::parse_expression(text).map_err(|problem| invalid(vec![problem]))?;
    let cannot_grow = || {
        let problem = Diagnostic::error("only an integer or a list of integers can grow").at(key.span);
        invalid(vec![problem.help(growable(rules))])
    };
    let known = match &key.kind {
        tree::ExprKind::Name(name) => declared(rules).find(|target| rules.target_name(*target) == name.text),
        tree::ExprKind::Prev(_) | tree::ExprKind::Index(..) => None,
        _ => return Err(cannot_grow()),
    };
    let target = match known {
        Some(target) => target,
        // The checker knows `prev.k` and items, and what a misspelt name may have meant.
        None => {
            let value = tree::Expr { kind: tree::ExprKind::Int(0), span: key.span };
            program.checked.setting(&tree::Argument { key: Some(key.clone()), value }, false).map_err(invalid)?.target
        }
    };
    if can_grow(rules, target) { Ok(target) } else { Err(cannot_grow()) }
}
