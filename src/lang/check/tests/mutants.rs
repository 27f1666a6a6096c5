//! The shipped games with names and numbers exchanged at random, so that they mostly still parse.

use crate::lang::check::check;
use crate::lang::syntax::parse_file;

static GAMES: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/rules/classics");

const STRANGERS: &[&str] = &[
    "true", "[]", "[[1]]", "[1..3]", "(0..)", "stuck", "turn", "prev.k", "wins()", "a.b", "\"x\"", "-1", "after(1)",
    "zz",
];

/// The text in pieces: words, and single other characters. Comments are left out.
fn pieces(text: &str) -> Vec<&str> {
    let code = text.lines().flat_map(|line| [line.split('#').next().unwrap_or(""), "\n"]);
    let words = code.flat_map(|code| code.split_inclusive(|c| !is_letter(c)));
    words.flat_map(|word| <[&str; 2]>::from(word.split_at(word.trim_end_matches(|c| !is_letter(c)).len()))).collect()
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

#[test]
fn every_refusal_has_a_place_and_a_fix() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut accepted, mut refused) = (0, 0);
    for file in GAMES.files().filter(|file| file.path().extension().is_some_and(|extension| extension == "game")) {
        let original = pieces(file.contents_utf8().unwrap());
        let words: Vec<usize> = (0..original.len()).filter(|place| original[*place].starts_with(is_letter)).collect();
        for _ in 0..50 {
            let mut mutant = original.clone();
            for _ in 0..random.usize(1..4) {
                let [place, other] = [(); 2].map(|_| words[random.usize(..words.len())]);
                mutant[place] =
                    if random.bool() { original[other] } else { STRANGERS[random.usize(..STRANGERS.len())] };
            }
            let text = mutant.concat();
            let Ok(declarations) = parse_file(&text) else { continue };
            let Err(problems) = check(&declarations) else {
                accepted += 1;
                continue;
            };
            refused += 1;
            assert!(!problems.is_empty(), "{text}");
            for problem in problems {
                let is_placed =
                    problem.labels.iter().all(|(span, _)| text.get(span.range()).is_some_and(|part| !part.is_empty()));
                assert!(is_placed && !problem.labels.is_empty() && problem.help.is_some(), "{text}\n{problem:#?}");
                assert!(!problem.message.contains("``"), "{text}\n{problem:#?}");
            }
        }
    }
    assert!(accepted > 20 && refused > 200, "{accepted} accepted, {refused} refused");
}
