//! Large, deep and damaged text. A parse that took exponential or quadratic time would not end.

use crate::lang::syntax::{MAX_FILE_BYTES, decode, parse_expression, parse_file, parse_override};

fn nested(open: &str, core: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + core + &close.repeat(depth)
}

fn refusal(text: &str) -> String {
    parse_file(text).expect_err("the text should be refused").remove(0).message
}

const NESTINGS: [(&str, &str); 10] = [
    ("(", ")"),
    ("[", "]"),
    ("f(", ")"),
    ("f(a = ", ")"),
    ("x[", "]"),
    ("-", ""),
    ("not ", ""),
    ("if a then ", " else 0"),
    ("if else.k then ", " else x.if"),
    ("let a = ", "; a"),
];

#[test]
fn nesting_stops_at_100() {
    for (open, close) in NESTINGS {
        assert!(parse_expression(&nested(open, "1", close, 100)).is_ok(), "{open}");
        assert!(parse_expression(&nested(open, "1 +", close, 100)).is_err(), "{open}");
        for depth in [101, 30_000] {
            assert!(refusal(&format!("def f = {}", nested(open, "1", close, depth))).contains("100 levels"), "{open}");
        }
    }
    let blocks = |depth| format!("move m {{ {} }}", nested("if a { ", "again", " }", depth));
    assert!(parse_file(&blocks(99)).is_ok());
    assert!(refusal(&blocks(50_000)).contains("100 levels"));
    assert!(refusal(&format!("state a: {}nat = []", "list of ".repeat(50_000))).contains("100 levels"));
    assert!(refusal(&format!("def f = {}1", "let a = 1; ".repeat(50_000))).contains("100 levels"));
}

#[test]
fn chains_stop_at_1000_operands() {
    for link in [" + 1", " ** 1", " => a", " and a", " < 1", "[0]"] {
        assert!(parse_expression(&format!("a{}", link.repeat(999))).is_ok(), "{link}");
        for links in [1000, 30_000] {
            assert!(refusal(&format!("def f = a{}", link.repeat(links))).contains("1,000 operands"), "{link}");
        }
    }
}

#[test]
fn runs_of_else_if_are_chains() {
    let value = |branches| format!("def f = {}0", "if a then 1 else ".repeat(branches));
    let statement = |branches| format!("move m {{ {}{{}} }}", "if a { again } else ".repeat(branches));
    assert!(parse_file(&value(1000)).is_ok() && parse_file(&statement(1000)).is_ok());
    assert!(refusal(&value(20_000)).contains("1,000 branches"));
    assert!(refusal(&statement(20_000)).contains("1,000 branches"));
}

#[test]
fn chains_inside_chains_are_bounded_together() {
    let text = format!("def f = {}", nested("(", "1", &format!("{})", "+1".repeat(999)), 99));
    assert!(refusal(&text).contains("long chains"));
}

#[test]
fn long_lists_blocks_and_files_have_no_limit_but_size() {
    assert!(parse_file(&format!("def f = [{}]", "1,".repeat(MAX_FILE_BYTES / 2 - 10))).is_ok());
    assert!(parse_file(&format!("move m {{ {} }}", "let a = 1; if a {} let b = 2\n".repeat(10_000))).is_ok());
    assert_eq!(parse_file(&"def f=1 ".repeat(MAX_FILE_BYTES / 8)).unwrap().len(), MAX_FILE_BYTES / 8);
}

#[test]
fn size_stops_at_one_mebibyte() {
    assert!(decode(&vec![b'#'; MAX_FILE_BYTES]).is_ok());
    assert!(decode(&vec![b'#'; MAX_FILE_BYTES + 1]).unwrap_err().message.contains("1 MiB"));
}

#[test]
fn a_long_run_of_one_sign_is_refused() {
    for piece in ["\"", "“", "“a“", "a ", "a.", "// ", "/* ", ")", "{}", "move\n", "stat a\n", "\\", "1"] {
        assert!(parse_file(&piece.repeat(200_000 / piece.len())).is_err(), "{piece}");
    }
}

#[test]
fn every_error_in_jumbled_text_lies_inside_it() {
    let words = "game players param state def permutation move when claim strategy on if then else for in from let \
                 require split into score not and turn prev wins draw list of a b 1 \"s\" \" ( ) [ ] { } , : ; . .. = \
                 == += - -> // /* ++ # ≠ 剩 Move elif";
    let words: Vec<&str> = words.split(' ').chain(["\n"; 4]).collect();
    let starts = ["", "def f = ", "move m { ", "move m(", "when a: ", "claim \"t\" for ", "strategy s for A { "];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let mut text = starts[random.usize(..starts.len())].to_owned();
        for _ in 0..random.usize(..7) {
            text += words[random.usize(..words.len())];
            text += if random.u8(..5) == 0 { "" } else { " " };
        }
        let inline = [parse_expression(&text).err(), parse_override(&text).err()];
        for problem in parse_file(&text).err().into_iter().flatten().chain(inline.into_iter().flatten()) {
            assert!(problem.labels.iter().all(|(span, _)| text.get(span.range()).is_some()), "{text}");
            assert!(!problem.message.contains("``") && !problem.message.contains("kw_"), "{text}: {problem:?}");
        }
    }
}
