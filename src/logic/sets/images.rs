//! Carries sets along linear maps, in both directions.

use super::{LinearExpr, Logic, Set, Test, Var, Work};

/// Variables from here on are used within one operation only.
const SPARE: Var = 1 << 23;

impl Logic {
    /// The members at which the form passes the test.
    pub fn such_that(&self, set: &Set, form: &LinearExpr, test: Test) -> Work<Set> {
        self.and(set, &self.test(form, test)?)
    }

    /// The values that the forms take on the set, with that of form `i` as variable `i`. Negative ones are left out.
    pub fn image(&self, set: &Set, forms: &[LinearExpr]) -> Work<Set> {
        let mut vars = Vec::new();
        for (spare, form) in (SPARE..).zip(forms) {
            vars.push(form.as_var().filter(|var| !vars.contains(var)).unwrap_or(spare));
        }
        let named = self.naming(set, forms, &vars, 0)?;
        self.rename_by(&named, |var| vars.iter().position(|other| *other == var).unwrap_or(0) as Var)
    }

    /// Makes each of `vars` the value of its form, and drops all other variables from `kept` on, each as soon as it can.
    pub fn naming(&self, set: &Set, forms: &[LinearExpr], vars: &[Var], kept: Var) -> Work<Set> {
        let is_spent = |var: Var, from: usize| {
            var >= kept
                && !vars.contains(&var)
                && forms[from..].iter().flat_map(|form| &form.terms).all(|term| term.0 != var)
        };
        let mut set = self.exists(set, |var| is_spent(var, 0))?;
        for (place, (form, var)) in forms.iter().zip(vars).enumerate() {
            set = self.such_that(&set, &form.minus(&LinearExpr::var(*var))?, Test::Zero)?;
            set = self.exists(&set, |var| is_spent(var, place + 1))?;
        }
        Ok(set)
    }

    /// Where the values of the forms are a member of the set, with that of form `i` as variable `i`. No form is negative
    /// anywhere that the caller looks.
    pub fn preimage(&self, set: &Set, forms: &[LinearExpr]) -> Work<Set> {
        let var_of = |place: Var| forms[place as usize].as_var().unwrap_or(SPARE + place);
        let mut found = self.rename_by(set, var_of)?;
        for place in set.tracks.iter().copied().filter(|place| var_of(*place) >= SPARE) {
            let spare = LinearExpr::var(SPARE + place);
            found = self.such_that(&found, &forms[place as usize].minus(&spare)?, Test::Zero)?;
            found = self.exists(&found, |var| var == SPARE + place)?;
        }
        Ok(found)
    }
}
