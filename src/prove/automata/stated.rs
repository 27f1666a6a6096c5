//! Proves the law that a claim states, by induction on play. Nothing is solved and nothing is learned.
//!
//! The claim's forks say of some positions that they must be lost, won, or of a certain Grundy value. Take that as a
//! hypothesis, and work out what follows from it one move earlier, again and again. Once all of the hypothesis is among
//! what follows, it is true, since play ends: each part rests only on positions nearer to the end. It need not cover
//! every position, so a law of openings can do without the rest.

use super::binders::Reading;
use super::game::PositionClass;
use super::games::{ClaimGames, GameEntry, unsettled};
use super::gaps::solve_small_gaps;
use super::induction::{above, flaw, require_defined};
use super::oracle::MembershipOracle;
use crate::interp::Interpreter;
use crate::logic::sets::{Automaton, LinearExpr, Logic, Set, Var, Work};
use crate::logic::translate::{Known, SetKind, Supposed};
use crate::logic::{Obstacle, ObstacleKind};

/// How many moves back the consequences are followed.
const MAX_ROUNDS: usize = 12;

/// What is said of one class: the members of its set, and the positions of which anything is said.
#[derive(Clone)]
pub struct Said {
    pub set: Set,
    pub of: Set,
}

/// By class.
pub type Hypothesis = Vec<Said>;

pub struct Induction<'a> {
    interp: &'a Interpreter<'a>,
    pub logic: &'a Logic,
    pub classes: &'a [PositionClass],
    pub set_kind: SetKind,
}

/// Whether some fork fails for one answer about one position, and so states something.
pub fn states_a_law(reading: &Reading) -> bool {
    reading.forks.iter().any(|(_, fork)| !fork.holds && matches!(fork.supposed[..], [Supposed::Answer(..)]))
}

/// Gives the games, which hold all that the claim reaches, the sets that it states. `logic` is for a hypothesis that
/// covers every position, and `sparing` for those that leave gaps.
pub fn establish(games: &ClaimGames<'_>, reading: &Reading, sparing: &Logic) -> Work<()> {
    let mut wanted: Vec<(usize, SetKind)> = Vec::new();
    for (subject, _) in &reading.asked {
        let key = (games.locate(subject)?.0, subject.set_kind);
        wanted.extend((!wanted.contains(&key)).then_some(key));
    }
    for (place, set_kind) in wanted {
        let mut stated = hypothesis(games, reading, place, set_kind)?;
        let entry = &mut games.entries.borrow_mut()[place];
        require_defined(entry.interp().facts, entry.game.classes.iter(), set_kind)?;
        let GameEntry { game, solvers, .. } = &mut *entry;
        solve_small_gaps(
            MembershipOracle { game, logic: sparing, solvers, set_kind, known: Default::default() },
            &mut stated,
        );
        let interp = entry.interp().clone();
        let mut induction = Induction { interp: &interp, logic: games.logic, classes: &entry.game.classes, set_kind };
        let proved = if induction.covers_all(&stated)? {
            induction.close(stated)
        } else {
            induction.logic = sparing;
            induction.close_gaps(stated)
        };
        // Otherwise the hypothesis may say more than the claim does.
        let is_implied =
            reading.is_exact && !reading.filters_ask && reading.forks.iter().all(|(_, fork)| fork.supposed.len() <= 1);
        let proved = proved.map_err(|obstacle| {
            if obstacle.kind == ObstacleKind::Contradiction && !is_implied { unsettled() } else { obstacle }
        })?;
        for (class, Said { set, of }) in entry.game.classes.iter_mut().zip(proved) {
            let within = (!class.is_covered_by(&interp, games.logic, &of)?).then_some(of);
            class.proved[set_kind as usize] = Some(Known { set, within });
        }
    }
    Ok(())
}

/// A guess only: the claim is decided afresh on whatever is proved.
fn hypothesis(games: &ClaimGames<'_>, reading: &Reading, place: usize, set_kind: SetKind) -> Work<Hypothesis> {
    let (logic, nothing) = (games.logic, Said { set: Automaton::nothing(), of: Automaton::nothing() });
    let mut said = vec![nothing; games.entries.borrow()[place].game.classes.len()];
    for (path, fork) in &reading.forks {
        let [Supposed::Answer(subject, numbers, answer)] = &fork.supposed[..] else { continue };
        let (game, class) = games.locate(subject)?;
        if (game, subject.set_kind) != (place, set_kind) || fork.holds != (set_kind == SetKind::Grundy) {
            continue;
        }
        let (Said { set, of }, positions) = (&mut said[class], logic.image(path, numbers)?);
        match set_kind {
            SetKind::Grundy => {
                *set = logic.or(set, &logic.image(path, &[&numbers[..], std::slice::from_ref(answer)].concat())?)?
            }
            SetKind::Losses if *answer == LinearExpr::from(0) => *set = logic.or(set, &positions)?,
            SetKind::Losses => {}
        }
        *of = logic.or(of, &positions)?;
    }
    let entries = games.entries.borrow();
    for (Said { set, of }, class) in
        said.iter_mut().zip(&entries[place].game.classes).filter(|_| set_kind == SetKind::Grundy)
    {
        let value = class.shape.size as Var;
        let ambiguous = logic.exists(&logic.and(set, &above(logic, set, value)?)?, |var| var == value)?;
        (*set, *of) = (logic.without(set, &ambiguous)?, logic.without(of, &ambiguous)?);
    }
    Ok(said)
}

impl Induction<'_> {
    pub fn covers_all(&self, said: &Hypothesis) -> Work<bool> {
        self.classes
            .iter()
            .zip(said)
            .try_fold(true, |all, (class, said)| Ok(all && self.logic.is_subset(&class.all, &said.of)?))
    }

    /// What the first says, and what the second says of other positions.
    pub fn joined(&self, first: &Said, second: &Said) -> Work<Said> {
        let logic = self.logic;
        Ok(Said {
            set: logic.or(&first.set, &logic.without(&second.set, &first.of)?)?,
            of: logic.or(&first.of, &second.of)?,
        })
    }

    /// The hypothesis with some of its consequences, once it is among them.
    pub fn close(&self, stated: Hypothesis) -> Work<Hypothesis> {
        let (logic, mut known) = (self.logic, stated.clone());
        for _ in 0..MAX_ROUNDS {
            if self.covers_all(&known)? {
                let sets: Vec<Set> = known.iter().map(|said| said.set.clone()).collect();
                for (class, own) in self.classes.iter().zip(&sets) {
                    if let Some(numbers) = flaw(logic, class, own, &sets, self.set_kind)? {
                        return Err(self.contradiction(class, &numbers));
                    }
                }
                return Ok(known);
            }
            let (mut is_closed, mut has_grown, mut next) = (true, false, Vec::new());
            for (class, (stated, own)) in self.classes.iter().zip(stated.iter().zip(&known)) {
                let follows = self.consequence(class, &known)?;
                let both = logic.and(&stated.of, &follows.of)?;
                let wrong = logic.and(&logic.differ(&stated.set, &follows.set)?, &both)?;
                if let Some(numbers) = wrong.member(logic.base, class.shape.size)? {
                    return Err(self.contradiction(class, &numbers));
                }
                is_closed &= logic.is_subset(&stated.of, &follows.of)?;
                has_grown |= !logic.is_subset(&follows.of, &own.of)?;
                next.push(self.joined(stated, &follows)?);
            }
            if is_closed || !has_grown {
                return if is_closed { Ok(next) } else { Err(unsettled()) };
            }
            known = next;
        }
        Err(unsettled())
    }

    /// For a position at which a hypothesis goes against its own consequences.
    fn contradiction(&self, class: &PositionClass, numbers: &[i64]) -> Obstacle {
        let (Interpreter { rules, facts, .. }, shape, mut params) =
            (self.interp, &class.shape, self.interp.params().to_vec());
        let place =
            shape.set_params(facts, numbers, &mut params).and_then(|()| shape.position(numbers)).map(|position| {
                let params = facts
                    .params
                    .iter()
                    .map(|index| format!("{} = {}, ", rules.params[*index].name, params[*index].brief()));
                params.collect::<String>() + &position.describe(rules, facts)
            });
        let place = place.unwrap_or_else(|_| "some very large position".into());
        Obstacle::of(
            ObstacleKind::Contradiction,
            format!("the law must fail at {place}, or somewhere in play from there"),
        )
    }

    /// What follows for one class from what is known one move on.
    fn consequence(&self, class: &PositionClass, known: &Hypothesis) -> Work<Said> {
        let (logic, value) = (self.logic, class.shape.size as Var);
        // The wins; or each position with the values that its moves lead to.
        let (mut reached, mut in_doubt) = (class.won.clone(), Automaton::nothing());
        for edge in &class.edges {
            let Said { set, of } = &known[edge.to];
            let sought = if edge.again { logic.without(of, set)? } else { set.clone() };
            reached = logic.or(&reached, &edge.sources(logic, &sought, true, value)?)?;
            in_doubt = logic.or(&in_doubt, &edge.sources(logic, of, false, value)?)?;
        }
        let settled = logic.without(&class.all, &in_doubt)?;
        let rest = logic.without(&settled, &reached)?;
        Ok(match self.set_kind {
            SetKind::Losses => Said { set: rest, of: logic.or(&settled, &reached)? },
            SetKind::Grundy => Said { set: logic.without(&rest, &above(logic, &rest, value)?)?, of: settled },
        })
    }
}
