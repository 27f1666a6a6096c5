//! The position that a question asks about, as a scene.

use super::{Case, Runner, Scene, Term, Try};
use crate::interp::{Interpreter, Overrides, Value};
use crate::lang::rules::Target;

impl Scene {
    /// As [`Interpreter::start`], which it also calls, so that `interp` has the params that play reads.
    /// Only the state, and params that merely set it, may vary within the case.
    pub fn start(
        case: &Case<'_>,
        interp: &mut Interpreter<'_>,
        given: &[(Target, Value)],
        asked: &[(Target, Term)],
    ) -> Try<Scene> {
        let rules = interp.rules;
        let set = |target: Target| {
            let asked = asked.iter().rfind(|(other, _)| *other == target).map(|(_, term)| term.clone());
            asked.or_else(|| given.iter().rfind(|(other, _)| *other == target).map(|(_, value)| value.into()))
        };
        let mut runner = Runner::new(interp, case);
        runner.params.clear();
        for (index, param) in rules.params.iter().enumerate() {
            let term = set(Target::Param(index)).map_or_else(|| runner.evaluate(&param.value, Vec::new()), Ok)?;
            if interp.facts.params.contains(&index) {
                case.value(&term, format_args!("the param `{}`, which changes the rules,", param.name))?;
            }
            runner.params.push(term);
        }
        for (target, term) in asked.iter().filter(|(target, _)| !matches!(target, Target::Param(_) | Target::State(_)))
        {
            case.value(term, format_args!("`{}`", rules.target_name(*target)))?;
        }
        interp.start(given, &asked.iter().map(|(target, term)| (*target, term.base())).collect::<Overrides>())?;

        runner.scene = Scene { state: Vec::new(), ..Scene::from(&interp.position) };
        for (index, (variable, domain)) in rules.state.iter().zip(interp.domains()).enumerate() {
            let mut term =
                set(Target::State(index)).map_or_else(|| runner.evaluate(&variable.start, Vec::new()), Ok)?;
            case.admit(&mut term, domain)?;
            runner.scene.state.push(term);
        }
        Ok(runner.scene)
    }
}
