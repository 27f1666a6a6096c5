//! All that must be so for a certificate to prove its claim. Each obligation is some formulas that cannot hold together.

use std::sync::Arc;

use super::ending::is_lower;
use super::{Certificate, Move, Row};
use crate::logic::formulas::{Atom, Formula, Refutation, Solver, Sum, Var, Verdict, Work};

#[derive(Clone, Debug, Default)]
pub struct Obligation {
    pub premises: Vec<Formula>,
    /// Variables that stand for sums, each of which reads earlier variables only.
    pub definitions: Vec<(Var, Sum)>,
    /// Of the premises, followed by an equation for each definition.
    pub refutation: Refutation,
}

/// Each list of premises begins with the position being valid. In all but `legal`, `stuck` and `claim`, the second
/// says what `stuck` is. A move that is supposed has its guard last but one, and the last is what is to be shown, denied.
#[derive(Clone, Debug, Default)]
pub struct Obligations {
    /// The formulas that have names, beside the rules' own `Over`, `Won` and `Again`; each with what it says.
    pub named: Vec<(&'static str, Formula, &'static str)>,
    /// For each of `Certificate::legal`: with its condition, its move is legal.
    pub legal: Vec<Obligation>,
    /// For each move: with its guard, one of those conditions holds.
    pub stuck: Vec<Obligation>,
    /// For each move: while the game is not over, it leads to a valid position that is smaller.
    pub ends: Vec<Obligation>,
    /// A loss at which the game is over is not won, and a win is.
    pub over: [Obligation; 2],
    /// For each move: from a loss at which the game is not over, it leads to a win for the opponent.
    pub replies: Vec<Obligation>,
    /// A win at which the game is not over fits some row.
    pub cover: Obligation,
    /// For each row: from such a win that fits it, its move is legal and leads to a loss for the opponent.
    pub rows: Vec<Obligation>,
    /// Given the domain, the Grundy values, and for each question what the law says, the claim's body holds.
    pub claim: Obligation,
}

struct Maker<'c> {
    certificate: &'c Certificate,
    /// The position's variables, and then that of `stuck`.
    own: Vec<Var>,
}

const NAMED: [(&str, &str); 5] = [
    ("Valid", "The positions that the proof is about."),
    ("Lost", "The player to move loses."),
    ("Winning", "The player to move wins."),
    ("Fits", "The cases of the wins, each of which has a move of its own."),
    ("CanMove", "The cases in which there is a legal move, as far as an end asks."),
];

impl Maker<'_> {
    /// The formula of this name, about these variables.
    fn formula(&self, name: &str, vars: &[Var]) -> Formula {
        let Certificate { game, law, legal, .. } = self.certificate;
        let fits = |rows: &[Row]| Formula::Any(rows.iter().map(|row| row.condition.clone()).collect());
        match name {
            "Valid" => game.valid.about(vars),
            "Over" => game.ended.about(vars),
            "Won" => game.won.about(vars),
            "Again" => game.again.about(vars),
            "CanMove" => fits(legal).about(vars),
            "Lost" => law.lost.about(vars),
            "Winning" if law.is_whole => self.at("Lost", vars).denied(),
            "Winning" => self.certificate.winning().about(vars),
            _ => fits(&law.wins).about(vars),
        }
    }

    fn at(&self, name: &str, vars: &[Var]) -> Formula {
        Formula::Named(Arc::new((name.into(), vars[..self.own.len() - 1].to_vec(), self.formula(name, vars))))
    }

    fn here(&self, name: &str) -> Formula {
        self.at(name, &self.own)
    }

    /// That the position is valid and what `stuck` is, and then these.
    fn given(&self, more: impl IntoIterator<Item = Formula>) -> Vec<Formula> {
        let (stuck, can_move) = (self.certificate.game.stuck(), self.here("CanMove"));
        let way = |value: i64, when: Formula| Formula::All(vec![Formula::is(stuck, value), when]);
        let known = match self.certificate.game.reads_stuck() {
            true => Formula::Any(vec![way(0, can_move.clone()), way(1, can_move.denied())]),
            false => Formula::TRUE,
        };
        [self.here("Valid"), known].into_iter().chain(more).collect()
    }

    /// The definitions of the arguments, if given, and of the position after the move; and that position's variables.
    fn after(&self, own: &Move, args: &[Sum]) -> (Vec<(Var, Sum)>, Vec<Var>) {
        let first = self.certificate.game.first_argument();
        let mut definitions: Vec<(Var, Sum)> = (first..).zip(args.iter().cloned()).collect();
        let vars = placed(&own.to, first + own.free().len(), &mut definitions);
        (definitions, vars)
    }

    /// That the position is `next` for the player to move, unless the same player moves again; then it is `same`.
    fn handed_over(&self, vars: &[Var], next: &str, same: &str) -> Formula {
        let again = self.at("Again", vars);
        let way = |when: Formula, name: &str| Formula::All(vec![when, self.at(name, vars)]);
        Formula::Any(vec![way(again.denied(), next), way(again, same)])
    }
}

/// A variable for each sum: itself if it is one, and else one from `first` on, which is added to the definitions.
fn placed(sums: &[Sum], first: Var, definitions: &mut Vec<(Var, Sum)>) -> Vec<Var> {
    let place = |(sum, var): (&Sum, Var)| {
        sum.as_var().unwrap_or_else(|| {
            definitions.push((var, sum.clone()));
            var
        })
    };
    sums.iter().zip(first..).map(place).collect()
}

impl Obligations {
    fn of(certificate: &Certificate) -> Obligations {
        let Certificate { game, law, legal, measures, .. } = certificate;
        let maker = Maker { certificate, own: (0..=game.stuck()).collect() };
        let plain = |premises: Vec<Formula>| Obligation::new(premises, Vec::new());
        let playing = |name: &str| [maker.here(name), maker.here("Over").denied()];
        let legal = legal.iter().map(|row| {
            let premises = vec![maker.here("Valid"), row.condition.clone(), game.moves[row.kind].guard.denied()];
            Obligation::new(premises, (game.first_argument()..).zip(row.args.iter().cloned()).collect())
        });
        let stuck = game.moves.iter().filter(|_| game.reads_stuck());
        let stuck =
            stuck.map(|own| plain(vec![maker.here("Valid"), own.guard.clone(), maker.here("CanMove").denied()]));
        let ends = game.moves.iter().map(|own| {
            let (mut definitions, vars) = maker.after(own, &[]);
            let about = |sum: &Sum| {
                sum.replaced(&mut |atom| if let Atom::Var(var) = atom { Atom::Var(vars[var]) } else { atom })
            };
            let both = [0, 1].map(|place| measures.get(place).cloned().unwrap_or_default());
            let first = game.first_argument() + own.free().len() + vars.len();
            definitions.extend((first..).zip(both.iter().cloned().chain(both.iter().map(about))));
            let sizes = [0, 1, 2, 3].map(|place| Sum::var(first + place));
            let shown = Formula::All(vec![maker.at("Valid", &vars), is_lower(&sizes[..2], &sizes[2..])]);
            Obligation::new(maker.given([maker.here("Over").denied(), own.guard.clone(), shown.denied()]), definitions)
        });
        let replies = game.moves.iter().map(|own| {
            let (definitions, vars) = maker.after(own, &[]);
            let rest = [own.guard.clone(), maker.handed_over(&vars, "Winning", "Lost").denied()];
            Obligation::new(maker.given(playing("Lost").into_iter().chain(rest)), definitions)
        });
        let rows = law.wins.iter().map(|row| {
            let own = &game.moves[row.kind];
            let (definitions, vars) = maker.after(own, &row.args);
            let shown = Formula::All(vec![own.guard.clone(), maker.handed_over(&vars, "Lost", "Winning")]);
            Obligation::new(
                maker.given(playing("Winning").into_iter().chain([row.condition.clone(), shown.denied()])),
                definitions,
            )
        });
        Obligations {
            named: NAMED.map(|(name, note)| (name, maker.formula(name, &maker.own), note)).into(),
            legal: legal.collect(),
            stuck: stuck.collect(),
            ends: ends.collect(),
            over: [
                plain(maker.given([maker.here("Lost"), maker.here("Over"), maker.here("Won")])),
                plain(maker.given([maker.here("Winning"), maker.here("Over"), maker.here("Won").denied()])),
            ],
            replies: replies.collect(),
            cover: plain(maker.given(playing("Winning").into_iter().chain([maker.here("Fits").denied()]))),
            rows: rows.collect(),
            claim: claim(&maker),
        }
    }

    /// Those of a certificate, if each of them is refuted.
    pub fn met(certificate: &Certificate, solver: &Solver<'_>) -> Work<Option<Obligations>> {
        let mut all = Obligations::of(certificate);
        let lists = [&mut all.over[..], &mut all.legal, &mut all.stuck, &mut all.ends, &mut all.replies, &mut all.rows];
        for obligation in [&mut all.claim, &mut all.cover].into_iter().chain(lists.into_iter().flatten()) {
            let equations = obligation.definitions.iter().map(|(var, sum)| Formula::Is(*var, sum.clone()));
            match solver.decide(&obligation.premises.iter().cloned().chain(equations).collect::<Vec<_>>(), true)? {
                Verdict::Refuted(refutation) => obligation.refutation = refutation,
                Verdict::Solved(_) => return Ok(None),
            }
        }
        Ok(Some(all))
    }
}

fn claim(maker: &Maker<'_>) -> Obligation {
    let (statement, mut definitions) = (&maker.certificate.statement, Vec::new());
    let mut premises = [vec![statement.domain.clone()], statement.grundy_values()].concat();
    for (place, (asked, position)) in statement.asked.iter().zip(&statement.positions).enumerate() {
        let vars = placed(position, statement.vars + place * position.len(), &mut definitions);
        let (loses, wins) = (Formula::Holds(asked.loses), Formula::Holds(asked.wins));
        let says = |name: &str, so: &Formula, not: &Formula| {
            Formula::Any(vec![maker.at(name, &vars).denied(), Formula::All(vec![so.clone(), not.denied()])])
        };
        let both = Formula::All(vec![says("Lost", &loses, &wins), says("Winning", &wins, &loses)]);
        premises.push(Formula::Any(vec![maker.at("Valid", &vars).denied(), both]));
    }
    premises.push(statement.body.denied());
    Obligation::new(premises, definitions)
}

impl Obligation {
    fn new(premises: Vec<Formula>, definitions: Vec<(Var, Sum)>) -> Obligation {
        Obligation { premises, definitions, refutation: Refutation::default() }
    }
}
