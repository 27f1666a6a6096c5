//! The file's names and text, made fit for Lean.

use crate::render::words::printable;

/// Names that the definitions use themselves, or that Lean gives to the parts of a structure.
const TAKEN: &str = "s t min max some none stuck game mk rec recOn casesOn noConfusion noConfusionType ctorIdx if_pos _ \
    Position Move Moves Game Wins Loses Over Won Again Valid Lost Winning HasGrundy Int Option True False Tool";

/// Gives each name a spelling of its own.
#[derive(Default)]
pub struct Speller {
    used: Vec<String>,
}

impl Speller {
    pub fn spell(&mut self, name: &str) -> String {
        let parts =
            name.split(|sign: char| ".[]()«»".contains(sign) || sign.is_control()).filter(|part| !part.is_empty());
        let mut name = parts.collect::<Vec<&str>>().join("_");
        while name.is_empty() || TAKEN.split_whitespace().any(|taken| taken == name) || self.used.contains(&name) {
            name.push('\'');
        }
        self.used.push(name.clone());
        let is_plain = name.starts_with(|sign: char| sign.is_ascii_alphabetic())
            && name.chars().all(|sign| sign.is_ascii_alphanumeric() || "_'".contains(sign));
        if is_plain && !is_keyword(&name) { name } else { format!("«{name}»") }
    }
}

/// Lean has many keywords of several words, and each version adds some, so any such name is taken for one.
fn is_keyword(name: &str) -> bool {
    const WORDS: &str = "abbrev alias arithmetic at attribute axiom bif break by calc catch class coinductive continue declare decreasing def \
        deriving do dsimproc elab else end example exists export exposed extends finally for forall from fun generalizing have hiding \
        idbg if import in include inductive infix infixl infixr initialize instance lemma let local macro match matches meta module mut \
        mutual namespace nofun nomatch noncomputable nonrec notation omit opaque open partial postfix prefix prelude private \
        protected public renaming repeat reprove return scoped seal section show simproc sorry structure suffices syntax then theorem try \
        universe unless unsafe unseal until using variable where while with Prop Sort Type";
    let is_ours = name.starts_with("prev_") || name.ends_with(|sign: char| sign.is_ascii_digit() || sign == '\'');
    WORDS.split_whitespace().any(|word| word == name)
        || name.len() > 2
            && !is_ours
            && (name.contains('_') || name.chars().skip(1).any(|sign| sign.is_ascii_uppercase()))
}

/// Each line as a comment, which nothing in it can end.
pub fn comment(text: &str, indent: &str) -> String {
    text.lines().map(|line| format!("{indent}-- {}", printable(line)).trim_end().to_string() + "\n").collect()
}
