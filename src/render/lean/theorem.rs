//! Puts the lemmas together: first to the law, and then to the claim.

use super::lemmas::{Lemmas, Scope};
use super::names::Speller;
use super::rules::Written;
use crate::lang::rules::Claim;
use crate::logic::formulas::{Formula, Names, Notation, Sum, Var};
use crate::prove::certificate::{Certificate, Obligation, Obligations, Row};

struct Prover<'a> {
    written: &'a Written<'a>,
    certificate: &'a Certificate,
    lemmas: Lemmas,
    /// The variables of the position: `v0 v1`, and `⟨v0, v1⟩`.
    numbers: String,
    position: String,
}

fn vars(range: std::ops::Range<Var>) -> Vec<String> {
    range.map(|var| format!("v{var}")).collect()
}

/// The law, the lemmas, and the claim with its proof.
pub fn proof(written: &Written<'_>, claim: &Claim) -> String {
    let (certificate, own) = (written.certificate, vars(0..written.fields.len()));
    let (numbers, position, all) = (own.join(" "), format!("⟨{}⟩", own.join(", ")), &certificate.obligations);
    let mut text = String::from("\n/-! ## The law -/\n\n");
    for (name, formula, note) in &all.named {
        let definition = match formula {
            Formula::Not(inner) if let Formula::Named(other) = &**inner => {
                format!("def {name} (s : Position) : Prop := ¬ {} s\n", other.0)
            }
            _ => written.definition(name, formula),
        };
        text += &format!("-- {note}\n{definition}");
    }
    let mut prover = Prover { written, certificate, lemmas: Lemmas::default(), numbers, position };
    let steps = [prover.moves(), prover.stuck(all), prover.law(all)].concat();
    let theorem = prover.claim(&all.claim);
    let (lemmas, source) = (prover.lemmas.text, written.source(claim.span));
    format!(
        "{text}\n/-! ## The proof -/\n\nsection\nopen Tool\n\n{lemmas}\n{steps}end\n\n/-! ## The claim -/\n\n{source}{theorem}"
    )
}

impl Prover<'_> {
    /// Adds the lemma for an obligation about the position and so many arguments, and gives its use.
    fn lemma(&mut self, name: &str, obligation: &Obligation, args: usize) -> String {
        let (game, first) = (&self.certificate.game, self.certificate.game.first_argument());
        let free = (0..game.layout.len()).chain(first..first + args).map(|var| (var, false)).collect();
        let scope = Scope { free, stuck: Some((game.stuck(), format!("(stuck {})", self.position))) };
        self.lemmas.add(
            name,
            obligation,
            &scope,
            &[vec![self.numbers.clone()], vars(first..first + args)].concat().join(" "),
        )
    }

    /// That each move is one, where its guard holds.
    fn moves(&self) -> String {
        let moves = &self.certificate.game.moves;
        let lemma = |(place, own)| {
            let ([head, guard, to], mut parts) = (self.written.parts(own), self.written.arguments(own));
            parts.push("if_pos «is legal»".into());
            let way = if parts.len() > 1 { format!("⟨{}⟩", parts.join(", ")) } else { parts.concat() };
            let sides = ".inr <| ".repeat(place) + if place + 1 < moves.len() { ".inl <| " } else { "" };
            format!("theorem move{place} {head} («is legal» : {guard}) : Move s {to} := {sides}{way}\n")
        };
        moves.iter().enumerate().map(lemma).collect()
    }

    /// Tactics that take the move `m` apart, and close the goal by each move's obligation.
    fn each_move(&mut self, name: &str, obligations: &[Obligation], premises: &str) -> String {
        let (game, mut patterns, mut text) = (&self.certificate.game, Vec::new(), String::new());
        for (place, (own, obligation)) in game.moves.iter().zip(obligations).enumerate() {
            let args = vars(game.first_argument()..game.first_argument() + own.free().len());
            patterns.push(if args.is_empty() { "m".into() } else { format!("⟨{}, m⟩", args.join(", ")) });
            let lemma = self.lemma(&format!("{name}{place}"), obligation, args.len());
            text += &format!("  · obtain ⟨g, rfl⟩ := legal m\n    exact so ({lemma} {premises} g)\n");
        }
        if patterns.is_empty() {
            "  exact m.elim\n".into()
        } else {
            format!("  rcases m with {}\n{text}", patterns.join(" | "))
        }
    }

    /// Tactics that take apart `c`, which says that some row fits, and make that row's move.
    fn each_row(
        &mut self,
        name: &str,
        rows: &[Row],
        obligations: &[Obligation],
        premises: &str,
        parts: &str,
    ) -> String {
        let mut text = if rows.is_empty() { "  exact c.elim\n".to_string() } else { String::new() };
        for (place, (row, obligation)) in rows.iter().zip(obligations).enumerate() {
            let lemma = self.lemma(&format!("{name}{place}"), obligation, 0);
            let names = Names::plain(Notation::Lean, &|var| format!("v{var}"));
            let args: String = row.args.iter().map(|arg| format!(" ({})", names.sum(arg))).collect();
            let made = format!(
                "have p := so ({lemma} {premises} c); exact ⟨_, move{} {}{args} {}⟩",
                row.kind, self.position, parts
            );
            text += &if place + 1 < rows.len() {
                format!("  obtain c | c := c\n  · {made}\n")
            } else {
                format!("  {made}\n")
            };
        }
        text
    }

    /// What `stuck` is.
    fn stuck(&mut self, all: &Obligations) -> String {
        let head = format!("({} : Int) (v : Valid {})", self.numbers, self.position);
        if !self.certificate.game.reads_stuck() {
            return format!("theorem known {head} : True := trivial\n");
        }
        let can = self.each_row("legal", &self.certificate.legal, &all.legal, "v", "p");
        let (must, Prover { numbers, position: s, .. }) = (self.each_move("stuck", &all.stuck, "v"), &*self);
        format!(
            "theorem can_move {head} (c : CanMove {s}) : ∃ t, Move {s} t := by\n{can}\
             theorem must_fit {head} (m : ∃ t, Move {s} t) : CanMove {s} := by\n  obtain ⟨t, m⟩ := m\n{must}\
             theorem known {head} : stuck {s} = 0 ∧ CanMove {s} ∨ stuck {s} = 1 ∧ ¬ CanMove {s} :=\n  \
             stuck_is (can_move {numbers} v) (must_fit {numbers} v)\n"
        )
    }

    fn law(&mut self, all: &Obligations) -> String {
        let (given, s) = (format!("v (known {} v)", self.numbers), self.position.clone());
        let ends = self.each_move("ends", &all.ends, &format!("{given} o"));
        let (lost, won) = (self.lemma("lost_end", &all.over[0], 0), self.lemma("won_end", &all.over[1], 0));
        let replies = self.each_move("reply", &all.replies, &format!("{given} l o"));
        let cover = self.lemma("cover", &all.cover, 0);
        let rows = self.each_row("row", &self.certificate.law.wins, &all.rows, &format!("{given} w o"), "p.1, p.2");
        let [a, b] =
            [0, 1].map(|place| self.written.sum(&self.certificate.measures.get(place).cloned().unwrap_or_default()));
        format!(
            "
def size (s : Position) : Int := {a}
def spare (s : Position) : Int := {b}

theorem play_ends : ∀ s t, Valid s → ¬ Over s → Move s t →
    Valid t ∧ (size s ≥ 0 ∧ size t < size s ∨ size s = size t ∧ spare s ≥ 0 ∧ spare t < spare s) := by
  rintro {s} t v o m
{ends}
theorem from_a_loss : ∀ s t, Valid s → Lost s → ¬ Over s → Move s t → ¬ Again t ∧ Winning t ∨ Again t ∧ Lost t := by
  rintro {s} t v l o m
{replies}
theorem from_a_win : ∀ s, Valid s → Winning s → ¬ Over s → ∃ t, Move s t ∧ (¬ Again t ∧ Lost t ∨ Again t ∧ Winning t) := by
  rintro {s} v w o
  have c := so ({cover} {given} w o)
{rows}
theorem law : ∀ s, Valid s → (Lost s → Loses game s ∧ ¬ Wins game s) ∧ (Winning s → Wins game s ∧ ¬ Loses game s) :=
  settle game Valid Lost Winning size spare play_ends
    (fun {s} v => {lost} {given}) (fun {s} v => {won} {given}) from_a_loss from_a_win
"
        )
    }

    fn claim(&mut self, obligation: &Obligation) -> String {
        let (statement, mut speller) = (&self.certificate.statement, Speller::default());
        let mut texts: Vec<String> = statement.binders.iter().map(|name| speller.spell(name)).collect();
        texts.resize(statement.vars, String::new());
        let values: Vec<Var> = statement.asked.iter().filter_map(|asked| asked.grundy).collect();
        values.iter().zip(1..).for_each(|(var, place)| texts[*var] = speller.spell(&format!("g{place}")));
        let integers: Vec<Var> = (0..statement.binders.len()).chain(values).collect();
        let mut uses: Vec<String> = (0..statement.vars)
            .map(|var| if integers.contains(&var) { format!("v{var}") } else { "_".into() })
            .collect();
        let mut facts = String::new();
        for (asked, position) in statement.asked.iter().zip(&statement.positions) {
            let [written, used] = [&texts, &uses].map(|texts| self.position_of(position, texts));
            for (var, name) in [(asked.loses, "Loses"), (asked.wins, "Wins")] {
                (texts[var], uses[var]) = (format!("{name} game {written}"), format!("({name} game {used})"));
            }
            facts += &format!(" (Tool.spelled (law {used}))");
        }
        let scope =
            Scope { free: (0..statement.vars).map(|var| (var, !integers.contains(&var))).collect(), stuck: None };
        let lemma = self.lemmas.add("claim_follows", obligation, &scope, &uses.join(" "));
        let name = |var: Var| texts[var].clone();
        let (names, given) =
            (Names::plain(Notation::Lean, &name), [vec![statement.domain.clone()], statement.grundy_values()].concat());
        let premises: String = given.iter().map(|premise| format!("\n    ({}) →", names.formula(premise))).collect();
        let hypotheses: String = (0..given.len()).map(|place| format!(" h{place}")).collect();
        let [bound, used] =
            [&texts, &uses].map(|texts| integers.iter().map(|var| &*texts[*var]).collect::<Vec<&str>>().join(" "));
        let note = if given.len() > 1 {
            "-- Each g is a Grundy value: with a heap of Nim of that size, its position loses.\n"
        } else {
            ""
        };
        let body = names.formula(&statement.body);
        format!(
            "{note}theorem claim : ∀ {bound} : Int,{premises}\n    ({body}) :=\n  fun {used}{hypotheses} => Tool.so ({lemma}{hypotheses}{facts})\n"
        )
    }

    fn position_of(&self, position: &[Sum], texts: &[String]) -> String {
        let name = |var: Var| texts[var].clone();
        let field =
            |(field, sum): (&String, &Sum)| format!("{field} := {}", Names::plain(Notation::Lean, &name).sum(sum));
        format!("{{ {} }}", self.written.fields.iter().zip(position).map(field).collect::<Vec<String>>().join(", "))
    }
}
