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
        let is_in =
            |forms: &[LinearExpr], var: Var| forms.iter().flat_map(|form| &form.terms).any(|term| term.0 == var);
        let (mut set, mut vars) = (self.exists(set, |var| !is_in(forms, var))?, Vec::new());
        for (place, form) in forms.iter().enumerate() {
            let var = form.as_var().filter(|var| !vars.contains(var)).unwrap_or(SPARE + place as Var);
            vars.push(var);
            set = self.such_that(&set, &form.minus(&LinearExpr::var(var))?, Test::Zero)?;
            set = self.exists(&set, |var| !vars.contains(&var) && !is_in(&forms[place + 1..], var))?;
        }
        self.rename_by(&set, |var| vars.iter().position(|other| *other == var).unwrap_or(0) as Var)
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
