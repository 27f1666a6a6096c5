//! Writes a canonical form in the customary notation. Equal games get the same text.

use std::fmt;

use super::algebra::{Bounded, CanonicalForm, Dyadic, Games, LEFT, RIGHT, Side, Simple};

/// The longest text of a value. A form shares its parts, so its text can be far larger than it is.
pub const MAX_TEXT: usize = 1_000_000;

impl fmt::Display for Simple {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.number != Dyadic::ZERO || self.is_number() {
            write!(out, "{}", self.number)?;
        }
        let arrow = if self.ups > 0 { "^" } else { "v" };
        match self.ups.unsigned_abs() {
            count @ ..=2 => out.write_str(&arrow.repeat(count as usize))?,
            count => write!(out, "{arrow}{count}")?,
        }
        match self.star {
            0 => Ok(()),
            1 => out.write_str("*"),
            star => write!(out, "*{star}"),
        }
    }
}

impl Games {
    /// `None` if it would be longer than [`MAX_TEXT`].
    pub fn text(&mut self, form: CanonicalForm) -> Bounded<Option<String>> {
        let mut text = String::new();
        self.write(form, &mut text)?;
        Ok(Some(text).filter(|text| text.len() <= MAX_TEXT))
    }

    fn write(&mut self, form: CanonicalForm, out: &mut String) -> Bounded<()> {
        self.charge(0)?;
        if out.len() > MAX_TEXT {
            return Ok(());
        }
        if let Some(simple) = self.as_simple(form) {
            out.push_str(&simple.to_string());
            return Ok(());
        }
        let stops = self.stops(form);
        for (side, name) in [(LEFT, "Tiny("), (RIGHT, "Miny(")] {
            if let Some(threat) = self.tiny_threat(form, side)? {
                if stops[side] != Dyadic::ZERO {
                    out.push_str(&format!("{}+", stops[side]));
                }
                return self.write_list(name, vec![threat], ")", out);
            }
        }
        let left = self.options(form, LEFT)?;
        if stops[LEFT] == -stops[RIGHT] && self.negate(form)? == form {
            let is_bare = |only: CanonicalForm| self.as_number(only).is_some();
            let (open, close) = if matches!(left[..], [only] if is_bare(only)) { ("+-", "") } else { ("+-(", ")") };
            return self.write_list(open, left, close, out);
        }
        self.write_list("{", left, "|", out)?;
        let right = self.options(form, RIGHT)?;
        self.write_list("", right, "}", out)
    }

    /// The earliest born come first.
    fn write_list(&mut self, open: &str, forms: Vec<CanonicalForm>, close: &str, out: &mut String) -> Bounded<()> {
        out.push_str(open);
        let (start, mut items) = (out.len(), Vec::new());
        for form in forms {
            let from = out.len();
            crate::base::deep(|| self.write(form, out))?;
            items.push((self.birthday(form), from..out.len()));
        }
        if items.len() > 1 && out.len() <= MAX_TEXT {
            items.sort_by_key(|(birthday, range)| (*birthday, &out[range.clone()]));
            let joined = items.into_iter().map(|(_, range)| &out[range]).collect::<Vec<&str>>().join(",");
            out.replace_range(start.., &joined);
        }
        out.push_str(close);
        Ok(())
    }

    /// `G`, where the form is `{x|{x|x-G}}` for a number `x` and both of `G`'s stops are positive;
    /// for Right, the mirror image.
    fn tiny_threat(&mut self, form: CanonicalForm, side: Side) -> Bounded<Option<CanonicalForm>> {
        let number = self.number(self.stops(form)[side])?;
        let mut inner = form;
        for _ in 0..2 {
            if self.as_simple(inner).is_some() || self.options(inner, side)? != [number] {
                return Ok(None);
            }
            let [next] = self.options(inner, 1 - side)?[..] else { return Ok(None) };
            inner = next;
        }
        let (high, low) = if side == LEFT { (number, inner) } else { (inner, number) };
        (self.stops(high)[RIGHT] > self.stops(low)[LEFT]).then(|| self.subtract(high, low)).transpose()
    }
}
