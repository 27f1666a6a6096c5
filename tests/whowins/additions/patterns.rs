//! Patterns as the arguments of moves.

use super::{agreed, refused, value};
use crate::support::{run_in, run_with};

const LISTS: [&str; 6] = [
    "[[1, 0], [0, 1], [1, 0], [2, x % 3]]",
    "cartesian([1, 0, 1], 0..y % 3)",
    "cartesian(repeat(0..2, 2))",
    "[[p, q] for p in [2, 1, 2, 0] if p != x, q in 0..p if q != 1]",
    "[[b, a] for b in 0..2, a in b..2]",
    "[[q, p] for p in 0..1, q in p..2]",
];

fn game(head: &str, first: &str) -> String {
    format!("state x = 4  state y = 5  param a = 1\nmove go({head}) {{ {first}; require a + b > 0; x -= a; y -= b }}\n")
}

#[test]
fn a_pattern_is_the_same_as_unpacking_in_the_move() {
    // The `a` in the last list is the param.
    for list in LISTS.into_iter().chain(["cartesian(0..2, 0..a)"]) {
        let [short, long] = [game(&format!("[a, b] in {list}"), ""), game(&format!("p in {list}"), "let [a, b] = p")];
        for (command, args) in [
            ("table", &["x=0..6", "y=0..6", "--show", "grundy,plies,options,paths"][..]),
            ("solve", &["--format", "json"]),
        ] {
            assert_eq!(agreed(command, &short, args), agreed(command, &long, args), "{list}");
        }
    }
}

#[test]
fn each_name_is_an_argument() {
    let rest = "strategy s for First { go: a >= b }";
    let asked =
        "[best(go.a, x, y) ++ best(go.b, x, y, prev.a = 1) ++ [count([wins_with(s, x, y)])] for x in 0..5, y in 0..5]";
    let plain = value(&(game("a in 0..2, b in 0..2", "require a != prev.a") + rest), asked);
    for head in ["[a, b] in cartesian(0..2, 0..2)", "[[a], [b]] in [[[p], [q]] for p in 0..2, q in 0..2]"] {
        assert_eq!(value(&(game(head, "require a != prev.a") + rest), asked), plain, "{head}");
    }
}

#[test]
fn a_claim_about_a_pattern_is_proved() {
    let rules = "state pile = 9  move take([a, b] in [[1, 0], [1, 1], [2, 1]]) { pile -= a + b }
        claim \"a\" for pile in 0..: loses(pile) <=> pile % 4 == 0";
    assert!(run_with(&["check", "-"], rules).exits(0).stdout.contains("proved"));
}

#[test]
fn a_move_is_typed_with_or_without_its_brackets() {
    let folder = tempfile::tempdir().unwrap();
    for list in ["[[1, 0], [0, 1]]", "cartesian(0..1, 0..1)"] {
        std::fs::write(folder.path().join("g.game"), game(&format!("[a, b] in {list}"), "")).unwrap();
        let run = run_in(folder.path(), &["play", "g.game"], "go([7, 0])\ngo([1])\ngo([1, 0])\ngo 0, 1\n");
        let said = run.stdout + &run.stderr;
        for words in ["must be in", "write go([a, b])", "First plays go([1, 0])", "First plays go([0, 1])"] {
            assert!(said.contains(words), "no {words:?} in\n{said}");
        }
    }
}

#[test]
fn a_pattern_must_fit() {
    for (head, words) in [
        ("[a, b] in 1..3", "only a list can be unpacked"),
        ("[a, b] in [[1, 2, 3]]", "[1, 2, 3] cannot be unpacked into 2 names"),
        ("[a, b] in cartesian([1], [2], [3])", "cannot be unpacked into 2 names"),
        ("[a, b] in cartesian([1], [true])", "this list mixes"),
        ("[a, b, a] in [[1, 2, 3]]", "two arguments are named `a`"),
        ("[a, b] from x", "`from` gives one name"),
        ("(a, b) in [[1, 2]]", "write square brackets"),
        ("a, b in [[1, 2]]", "unpack with `[a, b] in pairs`"),
        ("1", "a name should come here"),
        ("from in 1..3", "reserved word"),
    ] {
        for engine in ["reference", "compiled"] {
            refused(&game(head, ""), &["solve", "-", "--engine", engine], words);
        }
    }
}

#[test]
fn the_new_forms_are_tidied() {
    let untidy = "move go([a,[b ,c]]in xs){again}\nclaim \"x\":loses(xs [0]=3,b=\"x .o\")\n";
    let tidy = "move go([a, [b, c]] in xs) { again }\nclaim \"x\": loses(xs[0] = 3, b = \"x .o\")\n";
    assert_eq!(run_with(&["fmt", "-"], untidy).exits(0).stdout, tidy);
}
