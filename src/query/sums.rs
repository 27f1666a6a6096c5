//! Values of positions, and sums of positions from several files.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{Job, Session};
use crate::base::error::Error;
use crate::base::halt::Run;
use crate::base::limits::{Budget, Limit};
use crate::cgt::{Arena, CanonicalForm, Dyadic, GameExpr, LEFT, RIGHT, Thermograph};
use crate::interp::Position;

pub enum Summand<'p> {
    Position(Job<'p>),
    Value(GameExpr),
}

/// One game of a sum.
pub struct Part<'p> {
    pub summand: Summand<'p>,
    /// The players swap roles in it.
    pub negated: bool,
}

/// What is said of one value. A text is `None` where it would be too long.
pub struct Described {
    pub text: Option<String>,
    /// How the value compares with 0; `None` where the first player wins.
    pub sign: Option<Ordering>,
    pub birthday: u64,
    pub stops: [Dyadic; 2],
    pub thermograph: Arc<Thermograph>,
}

pub struct WinningMove {
    /// A place among the parts.
    pub part: usize,
    /// `None` in a bare value.
    pub name: Option<String>,
    /// What the part is worth afterwards, before any negation.
    pub to: Option<String>,
}

pub struct Summed {
    pub total: Described,
    /// Each part's value, before any negation.
    pub parts: Vec<Option<String>>,
    /// For Left and for Right, moving first.
    pub winning: [Vec<WinningMove>; 2],
}

fn describe(games: &mut Arena, form: CanonicalForm) -> Result<Described, Limit> {
    Ok(Described {
        text: games.text(form)?,
        sign: games.compare(form, CanonicalForm::ZERO)?,
        birthday: games.birthday(form),
        stops: games.stops(form),
        thermograph: games.thermograph(form)?,
    })
}

impl Job<'_> {
    /// The value of the start.
    pub fn value(&self) -> Run<Described> {
        let mut session = Session::new(self);
        let mut spot = session.at(None, &[])?;
        spot.asker.with_value(spot.position, |games, form| Ok(describe(games, form)?))
    }
}

/// A part's value, and each side's moves in it with their values.
struct Opened {
    form: CanonicalForm,
    moves: [Vec<(Option<String>, CanonicalForm)>; 2],
}

fn open_position(job: &Job<'_>, games: &mut Arena) -> Run<Opened> {
    let mut session = Session::new(job);
    let mut spot = session.at(None, &[])?;
    let mut value = |position: &Position| spot.asker.with_value(position, |own, form| Ok(games.copy_from(own, form)?));
    let mut opened = Opened { form: value(spot.position)?, moves: Default::default() };
    for side in [LEFT, RIGHT] {
        let mut position = Position { turn: side as u8, repeats: false, ..spot.position.clone() };
        position.reduce(spot.lister.facts);
        spot.lister.expand(&position, &mut |chosen, step| {
            opened.moves[side].push((Some(chosen.describe(job.rules)), value(&step.to.ok_or(Limit::Overflow)?)?));
            Ok(true)
        })?;
    }
    Ok(opened)
}

fn open(summand: &Summand<'_>, games: &mut Arena) -> Result<Opened, Error> {
    match summand {
        Summand::Position(job) => open_position(job, games)
            .map_err(|halt| job.program.error(halt.note(|| format!("in {}", job.program.source.name)))),
        Summand::Value(written) => {
            let form = written.value(games)?;
            let options = [games.options(form, LEFT)?, games.options(form, RIGHT)?];
            Ok(Opened { form, moves: options.map(|side| side.into_iter().map(|option| (None, option)).collect()) })
        }
    }
}

pub fn sum(parts: &[Part<'_>], budget: &Budget) -> Result<Summed, Error> {
    let games = &mut Arena::new(budget);
    let opened = parts.iter().map(|part| open(&part.summand, games)).collect::<Result<Vec<Opened>, Error>>()?;
    let signed = |games: &mut Arena, part: &Part<'_>, form| if part.negated { games.negate(form) } else { Ok(form) };
    let mut total = CanonicalForm::ZERO;
    for (part, opened) in parts.iter().zip(&opened) {
        let form = signed(games, part, opened.form)?;
        total = games.add(total, form)?;
    }
    let mut summed = Summed { total: describe(games, total)?, parts: Vec::new(), winning: Default::default() };
    for (place, (part, opened)) in parts.iter().zip(opened).enumerate() {
        summed.parts.push(games.text(opened.form)?);
        // A move wins if it leaves this part at least as good as the negative of the others.
        let form = signed(games, part, opened.form)?;
        let needed = games.subtract(form, total)?;
        for (role, moves) in opened.moves.into_iter().enumerate() {
            let side = if part.negated { 1 - role } else { role };
            for (name, to) in moves {
                let left = signed(games, part, to)?;
                if games.as_good(side, left, needed)? {
                    summed.winning[side].push(WinningMove { part: place, name, to: games.text(to)? });
                }
            }
        }
    }
    Ok(summed)
}
