//! Works out the params and the starting position from the file and the overrides.

use super::{Interpreter, Oracle, Value};
use crate::base::diagnostic::Diagnostic;
use crate::base::halt::{Halt, Run};
use crate::base::limits::MAX_POSITION_ITEMS;
use crate::lang::rules::{Body, Target, items_set};

impl<O: Oracle> Interpreter<'_, O> {
    /// Sets the params and the position, which is left unreduced. A target takes its value from
    /// `asked`, or else from `given`, or else from the file.
    pub fn start(&mut self, given: &[(Target, Value)], asked: &[(Target, Value)]) -> Run<()> {
        for (index, param) in self.rules.params.iter().enumerate() {
            let value = self.starting(Target::Param(index), &param.value, given, asked)?;
            if self.set_param(index, value) {
                self.domains.clear();
            }
        }
        self.restart(given, asked)
    }

    /// As [`Interpreter::start`], where the params are those of the last start.
    pub fn restart(&mut self, given: &[(Target, Value)], asked: &[(Target, Value)]) -> Run<()> {
        let (rules, set) = (self.rules, |target: Target| overridden(given, asked, target));
        self.position.state.clear();
        let mut room = MAX_POSITION_ITEMS;
        for (index, variable) in rules.state.iter().enumerate() {
            if self.domains.len() == index {
                let domain =
                    variable.domain.try_map(&mut |bound| self.given_or(None, bound).map(|value| value.int()))?;
                self.domains.push(domain);
            }
            let mut value = self.starting(Target::State(index), &variable.start, given, asked)?;
            value.settle(&mut room)?;
            self.admit(index, &value)?;
            self.domains[index].tidy(&mut value)?;
            self.position.state.push(value);
        }

        self.position.turn = set(Target::Turn).map_or(Ok(0), |value| self.player("turn", value))?;
        let last = set(Target::Last).map(|value| self.player("last", value)).transpose()?;
        self.position.repeats = last == Some(self.position.turn);
        self.position.prev.clear();
        // A question's own `opening = true` outranks a `prev.k` given for the whole job.
        let reopened = asked.contains(&(Target::Opening, Value::Bool(true)));
        for (target, value) in given.iter().filter(|_| !reopened).chain(asked) {
            if let Target::Prev(argument) = target {
                self.position.prev.resize(rules.arguments.len(), None);
                self.position.prev[*argument].insert(value.clone()).settle(&mut room)?;
            }
        }
        let contradicts = |overrides: &[(Target, Value)]| {
            overrides.contains(&(Target::Opening, Value::Bool(true)))
                && overrides.iter().any(|(target, _)| matches!(target, Target::Prev(_)))
        };
        if !self.position.prev.is_empty() && (contradicts(given) || contradicts(asked)) {
            let problem = Diagnostic::error("there is no previous move at the opening");
            return Err(problem.help("set `opening = true` or `prev`, not both").into());
        }
        self.position.opening = self.position.prev.is_empty() && set(Target::Opening).is_none_or(Value::truth);
        Ok(())
    }

    /// The value of a param or a state variable. Its items are set before heaps are put in order.
    #[inline]
    fn starting(
        &mut self,
        target: Target,
        written: &Body,
        given: &[(Target, Value)],
        asked: &[(Target, Value)],
    ) -> Run<Value> {
        let mut value = self.given_or(overridden(given, asked, target), written)?;
        if !value.is_list() {
            return Ok(value);
        }
        for item in items_set(target, given, asked) {
            let (mut part, mut list) = (&mut value, target);
            for &place in item.places() {
                if u64::from(place) >= part.len() {
                    return Err(self.no_such_item(Target::Item(item), list, part));
                }
                (part, list) = (&mut part.items_mut()?[place as usize], list.item(place).unwrap_or(list));
            }
            if let Some(new) = overridden(given, asked, Target::Item(item)) {
                *part = new.clone();
            }
        }
        Ok(value)
    }

    #[cold]
    fn no_such_item(&self, item: Target, list: Target, items: &Value) -> Halt {
        let [item, list] = [item, list].map(|target| self.rules.target_name(target));
        let longer = format!("for a longer list, set the whole of `{list}` too");
        let help = match items.len() {
            0 => longer,
            len => format!("places count from 0, so it has the places 0..{}; {longer}", len - 1),
        };
        Diagnostic::error(format!("there is no `{item}`, because `{list}` starts as {}", items.brief()))
            .help(help)
            .into()
    }

    fn given_or(&mut self, given: Option<&Value>, written: &Body) -> Run<Value> {
        given.map_or_else(|| self.evaluate(written).map_err(Halt::outside_move), |value| Ok(value.clone()))
    }

    fn admit(&self, index: usize, value: &Value) -> Run<()> {
        let (variable, domain) = (&self.rules.state[index], &self.domains[index]);
        let (rule, help) = if domain.goes_negative(value) {
            ("it is never negative".to_string(), "use a value of 0 or more, or declare it with `int`")
        } else if let Some((_, low, high)) = domain.out_of_bounds(value) {
            (format!("it stays within {low}..{high}"), "use a value within the type, or widen the type")
        } else {
            return Ok(());
        };
        let message = format!("`{}` cannot start as {}", variable.name, value.brief());
        Err(Diagnostic::error(message).label(variable.span, rule).help(help).into())
    }

    fn player(&self, name: &str, value: &Value) -> Run<u8> {
        let players = &self.rules.players;
        u8::try_from(value.int()).ok().filter(|player| usize::from(*player) < players.len()).ok_or_else(|| {
            let problem = Diagnostic::error(format!("`{name}` must be a player, not {value}"));
            problem.help(format!("write {}", players.join(" or "))).into()
        })
    }
}

fn overridden<'a>(given: &'a [(Target, Value)], asked: &'a [(Target, Value)], target: Target) -> Option<&'a Value> {
    given.iter().chain(asked).rfind(|(other, _)| *other == target).map(|(_, value)| value)
}
