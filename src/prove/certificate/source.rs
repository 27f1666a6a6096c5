//! Formulas about a position, as the rule language would have them.

use super::layout::{Layout, Number, Role};
use crate::logic::formulas::{Formula, Names, Notation, Var};

impl Layout {
    /// As an expression of the rule language. There is none with the heap of Nim.
    pub fn in_rules(&self, formula: &Formula) -> Option<String> {
        let truth = |var: Var| match self.numbers[var].role {
            Role::Again => Some("last == turn".to_string()),
            Role::Truth | Role::Opening | Role::HasPrev(_) => Some(self.numbers[var].name.clone()),
            _ => None,
        };
        let name = |var: Var| match (&self.numbers[var].name, self.numbers[var].role) {
            (name, Role::Prev(_)) => format!("(if has({name}) then {name} else {})", self.none),
            (_, Role::Heap { variable, place, of }) => {
                let list = self.heaps[variable].as_deref().unwrap_or_default();
                format!("(repeat(0, {of} - len({list})) ++ {list})[{place}]")
            }
            (name, _) => truth(var).map_or(name.clone(), |truth| format!("(if {truth} then 1 else 0)")),
        };
        let special = |var: Var, value: i64, is_equal: bool| {
            let Number { name, role } = &self.numbers[var];
            let said = |text: String, is_so: bool| if is_so { text } else { format!("not {text}") };
            Some(match role {
                Role::Turn => format!(
                    "turn == {}",
                    self.players.get(usize::from((value == 1) == is_equal)).filter(|_| value & !1 == 0)?
                ),
                Role::Prev(_) if value == self.none => said(format!("has({name})"), !is_equal),
                Role::Prev(_) => said(format!("(has({name}) and {name} == {value})"), is_equal),
                _ => said(truth(var).filter(|_| value & !1 == 0)?, (value == 1) == is_equal),
            })
        };
        let names = Names { notation: Notation::Rules, name: &name, special: &special, letters: &[] };
        self.var(Role::Nim).is_none().then(|| names.formula(formula))
    }
}
