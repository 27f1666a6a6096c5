//! Reads the customary notation for values.

use super::algebra::{Arena, Bounded, CanonicalForm, Dyadic, Simple};
use crate::base::diagnostic::Diagnostic;

/// A value as it was written. Reading it does no arithmetic, so it takes linear time.
#[derive(Clone, Debug)]
pub struct GameExpr {
    /// Each refers to earlier ones by their places. The last is the whole.
    operations: Vec<Operation>,
}

#[derive(Clone, Debug)]
enum Operation {
    Simple(Simple),
    Options([Vec<usize>; 2]),
    Add(usize, usize),
    Negate(usize),
}

/// The error says what was needed at the place that the parser has reached.
type Read<T> = Result<T, &'static str>;

/// Lists of options, each with the number of bars before it.
type Lists = Vec<(usize, Vec<usize>)>;

struct Parser<'t> {
    rest: &'t str,
    operations: Vec<Operation>,
}

impl GameExpr {
    pub fn parse(text: &str) -> Result<GameExpr, Diagnostic> {
        let mut parser = Parser { rest: text, operations: Vec::new() };
        let Err(needed) = parser.whole() else { return Ok(GameExpr { operations: parser.operations }) };
        let place = match parser.rest.trim_start() {
            "" => "at its end".into(),
            rest => format!("before `{}`", rest.chars().take(12).collect::<String>().escape_debug()),
        };
        Err(Diagnostic::error(format!("this game value needs {needed} {place}"))
            .help("write values such as 0, -3/8, *2, 1*, ^, v*, +-2, {2|-1}, {0,*|0} or Tiny(1), or sums of them"))
    }

    /// Whether `text` was meant as a value, be it well written or not.
    pub fn is_meant(text: &str) -> bool {
        let is_arithmetic = |c: char| c.is_ascii_digit() || "+-/. ".contains(c);
        text.contains(['{', '}', '|', '^', '*', '(']) || !text.is_empty() && text.chars().all(is_arithmetic)
    }

    pub fn value(&self, arena: &mut Arena) -> Bounded<CanonicalForm> {
        let mut forms: Vec<CanonicalForm> = Vec::with_capacity(self.operations.len());
        for operation in &self.operations {
            forms.push(match operation {
                Operation::Simple(simple) => arena.simple(*simple)?,
                Operation::Options(sides) => {
                    arena.game(sides.each_ref().map(|side| side.iter().map(|operation| forms[*operation]).collect()))?
                }
                Operation::Add(a, b) => arena.add(forms[*a], forms[*b])?,
                Operation::Negate(a) => arena.negate(forms[*a])?,
            });
        }
        Ok(forms.pop().unwrap_or(CanonicalForm::ZERO))
    }
}

impl Parser<'_> {
    fn push(&mut self, operation: Operation) -> usize {
        self.operations.push(operation);
        self.operations.len() - 1
    }

    /// Takes one of `spellings` if it comes next, with no space before it.
    fn touches(&mut self, spellings: &[&str]) -> bool {
        let rest = spellings.iter().find_map(|spelling| self.rest.strip_prefix(spelling));
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn takes(&mut self, spellings: &[&str]) -> bool {
        self.rest = self.rest.trim_start();
        self.touches(spellings)
    }

    fn needs(&mut self, symbol: &str, words: &'static str) -> Read<()> {
        if self.takes(&[symbol]) { Ok(()) } else { Err(words) }
    }

    fn whole(&mut self) -> Read<()> {
        let lists = self.lists()?;
        match &lists[..] {
            _ if !self.rest.is_empty() => Err("`+`, `-` or nothing more"),
            [(_, only)] if only.is_empty() => Err("a value"),
            [(_, only)] if only.len() == 1 => Ok(()),
            _ => self.split(&lists).map(drop),
        }
    }

    fn lists(&mut self) -> Read<Lists> {
        let mut lists = vec![(0, self.list()?)];
        while self.takes(&["|"]) {
            let mut bars = 1;
            while self.touches(&["|"]) {
                bars += 1;
            }
            lists.push((bars, self.list()?));
        }
        Ok(lists)
    }

    fn list(&mut self) -> Read<Vec<usize>> {
        let mut items = Vec::new();
        self.rest = self.rest.trim_start();
        let mut more = !self.rest.is_empty() && !self.rest.starts_with(['|', '}', ')']);
        while more {
            items.push(self.sum()?);
            more = self.takes(&[","]);
        }
        Ok(items)
    }

    /// The longest run of bars separates Left's options from Right's.
    fn split(&mut self, lists: &[(usize, Vec<usize>)]) -> Read<usize> {
        let most = lists[1..].iter().map(|(bars, _)| *bars).max().ok_or("`|`")?;
        let mut places = (1..lists.len()).filter(|place| lists[*place].0 == most);
        let (Some(place), None) = (places.next(), places.next()) else {
            return Err("braces, or one run of bars longer than the others,");
        };
        let mut side = |lists: &[(usize, Vec<usize>)]| match lists {
            [(_, options)] => Ok(options.clone()),
            _ => crate::base::deep(|| self.split(lists)).map(|only| vec![only]),
        };
        let options = [side(&lists[..place])?, side(&lists[place..])?];
        Ok(self.push(Operation::Options(options)))
    }

    fn sum(&mut self) -> Read<usize> {
        let mut total = self.term()?;
        loop {
            let next = if self.takes(&["+-", "±"]) {
                self.switch()?
            } else if self.takes(&["+"]) {
                self.term()?
            } else if self.takes(&["-", "−"]) {
                let term = self.term()?;
                self.push(Operation::Negate(term))
            } else {
                return Ok(total);
            };
            total = self.push(Operation::Add(total, next));
        }
    }

    fn term(&mut self) -> Read<usize> {
        crate::base::deep(|| {
            if self.takes(&["+-", "±"]) {
                self.switch()
            } else if self.takes(&["-", "−"]) {
                if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
                    return self.simple(-1);
                }
                let term = self.term()?;
                Ok(self.push(Operation::Negate(term)))
            } else if self.takes(&["{"]) {
                let lists = self.lists()?;
                let game = self.split(&lists)?;
                self.needs("}", "`}`").map(|()| game)
            } else if self.takes(&["("]) {
                self.parenthesized()
            } else if self.takes(&["Tiny(", "tiny("]) {
                self.tiny()
            } else if self.takes(&["Miny(", "miny("]) {
                let tiny = self.tiny()?;
                Ok(self.push(Operation::Negate(tiny)))
            } else {
                self.simple(1)
            }
        })
    }

    fn parenthesized(&mut self) -> Read<usize> {
        let inner = self.sum()?;
        self.needs(")", "`)`").map(|()| inner)
    }

    fn tiny(&mut self) -> Read<usize> {
        let threat = self.parenthesized()?;
        let (loss, zero) = (self.push(Operation::Negate(threat)), self.push(Operation::Simple(Simple::default())));
        let reply = self.push(Operation::Options([vec![zero], vec![loss]]));
        Ok(self.push(Operation::Options([vec![zero], vec![reply]])))
    }

    /// What follows `+-`: Left's options.
    fn switch(&mut self) -> Read<usize> {
        let left = if self.takes(&["("]) {
            let options = self.list()?;
            self.needs(")", "`)`").map(|()| options)?
        } else if self.takes(&["{"]) {
            let mut lists = self.lists()?;
            let options = if lists.len() == 1 { lists.remove(0).1 } else { vec![self.split(&lists)?] };
            self.needs("}", "`}`").map(|()| options)?
        } else {
            vec![self.term()?]
        };
        let right = left.iter().map(|option| self.push(Operation::Negate(*option))).collect();
        Ok(self.push(Operation::Options([left, right])))
    }

    fn digits<T: std::str::FromStr>(&mut self) -> Read<Option<T>> {
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        let number = (!digits.is_empty()).then(|| digits.parse().map_err(|_| "a smaller number")).transpose()?;
        self.rest = rest;
        Ok(number)
    }

    /// A number, then arrows, then a star, of which any may be missing. `sign` is the number's alone.
    fn simple(&mut self, sign: i128) -> Read<usize> {
        let (before, mut simple) = (self.rest.len(), Simple::default());
        if let Some(numerator) = self.digits::<i128>()? {
            let denominator = if self.touches(&["/"]) { self.digits::<u128>()?.ok_or("a denominator")? } else { 1 };
            if !denominator.is_power_of_two() {
                return Err("a power of two as the denominator");
            }
            let number = Dyadic::fraction(sign * numerator, denominator.ilog2());
            simple.number = number.map_err(|_| "a number below 2**63, with a denominator of at most 2**64,")?;
        }
        for (arrows, sign) in [(["^", "↑"], 1), (["v", "↓"], -1)] {
            while simple.ups * sign >= 0 && self.touches(&arrows) {
                simple.ups += sign;
            }
            if simple.ups == sign {
                simple.ups *= self.digits::<i64>()?.unwrap_or(1);
            }
        }
        if self.touches(&["*", "∗"]) {
            simple.star = self.digits()?.unwrap_or(1);
        }
        if self.rest.len() == before { Err("a value") } else { Ok(self.push(Operation::Simple(simple))) }
    }
}
