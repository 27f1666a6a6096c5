//! The exported proofs, before Lean itself. `LEAN` names the program, or else it is `lean` on the path.

mod moves;
mod seeded;

use std::process::Command;

use crate::support::{Run, root, run_with};

/// A shipped game or a file in tests/laws/, and a part of the text of one claim, or nothing for all.
const PUBLISHED: [(&str, &str); 7] = [
    ("rules/coins.game", "exactly from 11"),
    ("rules/nim-stone.game", ""),
    ("rules/nim-stone-misere.game", ""),
    ("rules/siege.game", "two lanes"),
    ("tests/laws/class-project.game", ""),
    ("tests/laws/no-repeat.game", ""),
    ("tests/laws/any-reach.game", ""),
];

fn read(file: &str) -> String {
    std::fs::read_to_string(root().join(file)).expect("the file is there")
}

fn export(rules: &str, args: &[&str]) -> Run {
    run_with(&[&["prove", "-", "--format", "lean"], args].concat(), rules)
}

fn published(file: &str, claim: &str) -> String {
    export(&read(file), &["--claim", claim][..if claim.is_empty() { 0 } else { 2 }]).exits(0).stdout
}

/// Whether Lean finds no error, and what it prints.
fn lean(text: &str) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Proof.lean");
    std::fs::write(&file, text).unwrap();
    let program = std::env::var_os("LEAN").unwrap_or("lean".into());
    let output = Command::new(program).arg(&file).output().expect("Lean is installed");
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

/// Lean has nothing to say but that each claim rests on its own three axioms alone.
fn acceptance(text: &str) -> Result<(), String> {
    let (is_accepted, printed) = lean(text);
    let is_standard = |line: &str| {
        let axioms =
            line.split_once("claim' depends on axioms: [").map(|(_, list)| list.trim_end_matches(']').split(", "));
        axioms.is_some_and(|mut axioms| axioms.all(|it| ["propext", "Classical.choice", "Quot.sound"].contains(&it)))
    };
    let claims = text.matches("\ntheorem claim ").count();
    if is_accepted && claims > 0 && printed.lines().count() == claims && printed.lines().all(is_standard) {
        Ok(())
    } else {
        Err(printed)
    }
}

#[test]
fn a_file_stands_alone_and_takes_no_shortcut() {
    for (file, claim) in PUBLISHED {
        let text = published(file, claim);
        for word in ["import", "sorry", "native_decide", "\naxiom", "unsafe", "implemented_by"] {
            assert!(!text.contains(word), "{word} in the proof for {file}");
        }
    }
}

#[test]
fn the_claim_and_the_moves_read_as_they_do_in_the_rules() {
    let text = published("tests/laws/any-reach.game", "multiples");
    for part in [
        "-- move take(k in 1..m) { n -= k }\ndef Moves.take (s : Position) (k : Int) : Option Position :=\n",
        "  if k ≥ 1 ∧ k ≤ s.m ∧ k ≤ s.n\n  then some { s with n := s.n - k } else none\n",
        "theorem claim : ∀ m n : Int,\n    (m ≥ 1 ∧ n ≥ 0) →\n    (Loses game { m := m, n := n } ↔ n % (m + 1) = 0) :=",
    ] {
        assert!(text.contains(part), "no {part} in\n{text}");
    }
}

#[test]
#[ignore = "needs Lean"]
fn the_published_theorems_are_accepted() {
    for (file, claim) in PUBLISHED {
        assert_eq!(acceptance(&published(file, claim)), Ok(()), "{file}");
    }
}

#[test]
#[ignore = "needs Lean"]
fn a_changed_move_or_remainder_is_rejected() {
    let changes = [
        (0, "k ≤ 3", "k ≤ 4"),
        (0, "bowl ≥ 11) :=", "bowl ≥ 10) :="),
        (1, "x := s.x - left", "x := s.x - left - 1"),
        (2, "(reach + 1) = 1) :=", "(reach + 1) = 2) :="),
        (3, "k ≤ s.reach", "k ≤ s.reach + 1"),
        (5, "s.«石子» % 13 = 7", "s.«石子» % 13 = 8"),
    ];
    for (place, old, new) in changes {
        let text = published(PUBLISHED[place].0, PUBLISHED[place].1);
        assert!(text.contains(old), "no {old} in\n{text}");
        assert!(!lean(&text.replacen(old, new, 1)).0, "{old} may become {new}");
    }
}

#[test]
#[ignore = "needs Lean"]
fn names_and_text_that_mean_something_to_lean_are_harmless() {
    let rules = r#"game "-/ #exit /- \" theorem"
        param fun = 2
        state s = 3   state min = 3   state bif = true
        move end(t in 1..fun, if_pos in 0..0) { s -= t + if_pos }  # -/ #exit
        move mk(λ in 1..fun) { min -= λ }
        claim "-/ #exit" for fun in 1.., Loses in 0.., at in 0..:
            loses(fun, s = Loses, min = at) <=> Loses % (fun + 1) == at % (fun + 1)"#;
    assert_eq!(acceptance(&export(rules, &[]).exits(0).stdout), Ok(()));
}
