//! The position, the moves and the ends, as Lean definitions that stand beside the lines of the rule file.

use super::names::{Speller, comment};
use crate::base::diagnostic::Span;
use crate::lang::rules::Claim;
use crate::lang::syntax::parse_file;
use crate::logic::formulas::{Formula, Names, Notation, Sum, Var};
use crate::prove::certificate::{Argument, Certificate, Move, Role};
use crate::query::Program;
use crate::render::proofs::cases::wording::Wording;
use crate::render::proofs::game::lines;

pub struct Written<'a> {
    program: &'a Program,
    pub certificate: &'a Certificate,
    /// Of the position's numbers, and of the moves.
    pub fields: Vec<String>,
    moves: Vec<String>,
    declarations: Vec<Span>,
}

impl<'a> Written<'a> {
    pub fn new(program: &'a Program, certificate: &'a Certificate) -> Written<'a> {
        let (game, mut field_names, mut move_names) = (&certificate.game, Speller::default(), Speller::default());
        let fields = game.layout.numbers.iter().map(|number| field_names.spell(&number.name)).collect();
        let name = |own: &Move| own.rule.map_or("nim", |rule| &program.rules().moves[rule].name);
        let moves = game.moves.iter().enumerate().map(|(place, own)| {
            let namesakes = |moves: &[Move]| moves.iter().filter(|other| name(other) == name(own)).count();
            let number = if namesakes(&game.moves) > 1 {
                format!("_{}", namesakes(&game.moves[..=place]))
            } else {
                String::new()
            };
            format!("Moves.{}", move_names.spell(&format!("{}{number}", name(own))))
        });
        let declarations = parse_file(&program.source.text).unwrap_or_default().iter().map(|it| it.span).collect();
        Written { program, certificate, fields, moves: moves.collect(), declarations }
    }

    /// The declaration of the rule file that holds this place, as a comment.
    pub fn source(&self, span: Span) -> String {
        let whole = self.declarations.iter().find(|whole| whole.range().contains(&(span.start as usize)));
        comment(self.program.source.text.get(whole.unwrap_or(&span).range()).unwrap_or_default(), "")
    }

    /// The names of a move's free arguments.
    pub fn arguments(&self, own: &Move) -> Vec<String> {
        let (mut speller, wording) = (Speller::default(), Wording::new(self.program.rules(), self.certificate));
        wording.arguments(own).iter().map(|name| speller.spell(name)).collect()
    }

    /// Writes something about the position `s` and these arguments.
    fn about<T>(&self, args: &[String], write: impl FnOnce(&Names<'_>) -> T) -> T {
        let name = |var: Var| match var.checked_sub(self.fields.len()) {
            None => format!("s.{}", self.fields[var]),
            Some(0) => "(stuck s)".into(),
            Some(place) => args.get(place - 1).cloned().unwrap_or_default(),
        };
        write(&Names::plain(Notation::Lean, &name))
    }

    pub fn sum(&self, sum: &Sum) -> String {
        self.about(&[], |names| names.sum(sum))
    }

    pub fn definition(&self, name: &str, formula: &Formula) -> String {
        let text = self.about(&[], |names| match formula {
            Formula::Any(parts) if parts.len() > 1 && formula.size() > 8 => {
                parts.iter().map(|part| format!("\n  ({})", names.formula(part))).collect::<Vec<String>>().join(" ∨")
            }
            _ => format!(" {}", names.formula(formula)),
        });
        format!("def {name} (s : Position) : Prop :={text}\n")
    }

    /// The head of a definition or lemma about a move, its guard, and the position that it leads to.
    pub fn parts(&self, own: &Move) -> [String; 3] {
        let args = self.arguments(own);
        let head = format!(
            "(s : Position){}",
            if args.is_empty() { String::new() } else { format!(" ({} : Int)", args.join(" ")) }
        );
        self.about(&args, |names| {
            let changed = own.to.iter().enumerate().filter(|(var, sum)| sum.as_var() != Some(*var));
            let changed: Vec<String> =
                changed.map(|(var, sum)| format!("{} := {}", self.fields[var], names.sum(sum))).collect();
            let to = if changed.is_empty() { "s".into() } else { format!("{{ s with {} }}", changed.join(", ")) };
            [head, names.formula(&own.guard), to]
        })
    }

    pub fn rules(&self, claim: &Claim) -> String {
        let (game, rules) = (&self.certificate.game, self.program.rules());
        let mut text =
            format!("\n/-! ## The rules -/\n\n{}\n{}", comment(&lines(self.program, &[claim]), ""), self.position());
        let mut ways = Vec::new();
        for (place, (own, name)) in game.moves.iter().zip(&self.moves).enumerate() {
            text += "\n";
            match own.rule {
                Some(_) if place > 0 && game.moves[place - 1].rule == own.rule => {}
                Some(rule) => text += &self.source(rules.moves[rule].span),
                None => text += "-- Take from the heap of Nim.\n",
            }
            if own.args.iter().any(|arg| !matches!(arg, Argument::Free(_))) {
                text += &comment(&format!("As {}:", Wording::new(rules, self.certificate).written(own, None)), "");
            }
            let ([head, guard, to], args) = (self.parts(own), self.arguments(own).join(" "));
            text += &format!("def {name} {head} : Option Position :=\n  if {guard}\n  then some {to} else none\n");
            ways.push(if args.is_empty() {
                format!("{name} s = some t")
            } else {
                format!("(∃ {args}, {name} s {args} = some t)")
            });
        }
        let ways = if ways.is_empty() { "False".into() } else { ways.join(" ∨\n  ") };
        text += &format!("\ndef Move (s t : Position) : Prop :=\n  {ways}\n\n");
        if game.reads_stuck() {
            text += "-- 1 where the player to move has no legal move, and else 0.\nopen Classical in\n";
            text += "noncomputable def stuck (s : Position) : Int := if ∃ t, Move s t then 0 else 1\n\n";
        }
        text += &rules.ends.iter().map(|end| self.source(end.span)).collect::<String>();
        if game.layout.var(Role::Nim).is_some() && !rules.ends.is_empty() {
            text += "-- The heap of Nim can still be played after these ends, so they are conditions of the other moves instead.\n";
        }
        for (name, formula) in [("Over", &game.ended), ("Won", &game.won), ("Again", &game.again)] {
            text += &self.definition(name, formula);
        }
        text + "\ndef game : Game Position := { move := Move, over := Over, won := Won, again := Again }\n"
    }

    fn position(&self) -> String {
        let (layout, rules) = (&self.certificate.game.layout, self.program.rules());
        let fixed = layout.fixed.iter().map(|(name, value)| comment(&format!("The param {name} is {value}."), ""));
        let mut text = fixed.collect::<String>() + "structure Position where\n";
        for (number, field) in layout.numbers.iter().zip(&self.fields) {
            let note = match number.role {
                Role::State => String::new(),
                Role::Param => "A param. No move changes it.".into(),
                Role::Heap { .. } => "The heaps may be in any order, with 0 for those that are gone.".into(),
                Role::Truth | Role::HasPrev(_) => "1 for true, and 0 for false.".into(),
                Role::Turn => format!("0 where {} is to move, and 1 where {} is.", rules.players[0], rules.players[1]),
                Role::Again => "1 where the player to move also moved last, and else 0.".into(),
                Role::Opening => "1 before the first move, and then 0.".into(),
                Role::Prev(_) => format!("{} is {} where there is none.", number.name, layout.none),
                Role::Nim => "A heap of Nim beside the game. By definition, the Grundy value is the size with which the two lose.".into(),
            };
            text += &format!("{}  {field} : Int\n", comment(&note, "  "));
        }
        text
    }
}
