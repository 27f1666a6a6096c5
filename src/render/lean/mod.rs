//! Certificates as a file that Lean 4 can check, with nothing but its own library.
//!
//! The file has the definitions of winning and losing (`prelude.lean`); and for each claim the rules (`rules`), a lemma
//! for each of the certificate's obligations (`lemmas`), and the claim, proved from those (`theorem`).

mod lemmas;
mod names;
mod rules;
mod theorem;

use crate::lang::rules::Claim;
use crate::prove::certificate::Certificate;
use crate::query::Program;
use names::comment;

const PRELUDE: &str = include_str!("prelude.lean");

const GUIDE: &str = "\
Written by whowins, for Lean 4. To check it, run `lean` on this file. It is accepted if no error is printed.

To see what is proved, read three things: `Wins` and `Loses` just below; \"The rules\", which should say what the
rule file says; and the theorem `claim` at the end of each part. All the rest is proof, which Lean checks.";

pub fn file(program: &Program, claims: &[(&Claim, &Certificate)]) -> String {
    let title = program.rules().title.as_ref().unwrap_or(&program.source.name);
    let mut text = format!("{}--\n{}\n{PRELUDE}", comment(title, ""), comment(GUIDE, ""));
    for (place, (claim, certificate)) in (1..).zip(claims) {
        let written = rules::Written::new(program, certificate);
        text += &format!("\n{}namespace Claim{place}\n", comment(&format!("Part {place}: {}", claim.text), ""));
        text += &written.rules(claim);
        text += &theorem::proof(&written, claim);
        text += &format!("\nend Claim{place}\n\n#print axioms Claim{place}.claim\n");
    }
    text
}
