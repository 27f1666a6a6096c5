//! `whowins prove`: which claims it takes, what it writes, and how it ends.

use std::fs;

use whowins::request::Prove;
use whowins::{Context, Format, Report, Rules, Status};

use crate::support::{Run, run, run_in, run_with};

const PILE: &str = "state pile = 20\nmove take(k in 1..3) { pile -= k }\n";
const TRUE: &str = "claim \"multiples of 4 lose\" for pile in 0..: loses(pile) <=> pile % 4 == 0\n";
const FALSE: &str = "claim \"multiples of 3 lose\" for pile in 0..: loses(pile) <=> pile % 3 == 0\n";
const OPEN: &str =
    "claim \"squares are far apart\" for pile in 1..: loses(pile) => pile * pile * pile != 7 * pile * pile + 2\n";
const FINITE: &str = "claim \"small piles win\" for pile in 1..3: wins(pile)\n";

/// Text that each format would obey, if it were let.
pub const MARKUP: &str = r"\end{verbatim} $x$ 5% #1 a_b ^^5c ~ {a} & <b>c</b> | *d* [e](f) `g` -- <<";

/// A game with [`MARKUP`] and unseen characters in its title and in its claim's text.
pub fn marked_up() -> String {
    let text = format!("{}\u{202e}\t", MARKUP.replace('\\', "\\\\"));
    format!("game \"{text}\"\n{PILE}{}", TRUE.replace("multiples of 4 lose", &text))
}

fn prove(claims: &[&str], flags: &[&str]) -> Run {
    run_with(&[&["prove", "-"], flags].concat(), PILE.to_string() + &claims.concat())
}

#[track_caller]
fn says(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in\n{text}");
}

#[test]
fn the_status_tells_the_worst_of_the_endless_claims() {
    let proved = prove(&[TRUE, FINITE], &[]).exits(0);
    says(&proved.stdout, "Theorem");
    assert!(proved.stderr.is_empty() && !proved.stdout.contains("small piles"), "{proved}");

    for claim in [FALSE, &FALSE.replace("claim", "refute")] {
        let refuted = prove(&[claim], &[]).exits(1);
        says(&refuted.stdout, "pile = 3");
        assert!(!refuted.stdout.contains("Theorem"), "{refuted}");
    }

    let partly = prove(&[TRUE, OPEN], &[]).exits(3);
    says(&partly.stderr, "\"squares are far apart\" is undecided");
    assert_eq!(partly.stdout, proved.stdout);
    prove(&[TRUE, OPEN, FALSE], &[]).exits(1);
}

#[test]
fn a_claim_is_chosen_by_its_text_or_a_part_of_it() {
    let longer = FALSE.replace("of 3 lose", "of 4 lose, and more");
    prove(&[TRUE, &longer], &["--claim", "multiples of 4 lose"]).exits(0);
    prove(&[TRUE, FALSE], &["--claim", "of 3"]).exits(1);
    for (text, problem) in [("multiples", "several claims"), ("of 5", "no claim's text")] {
        let refusal = prove(&[TRUE, FALSE], &["--claim", text]).exits(2).stderr;
        [problem, "multiples of 4 lose", "multiples of 3 lose"].iter().for_each(|part| says(&refusal, part));
    }
    says(&prove(&[TRUE, FINITE], &["--claim", "small"]).exits(2).stderr, "is not endless");
    says(&prove(&[FINITE], &[]).exits(2).stderr, "--find");
    prove(&[TRUE], &["--claim", "4", "--find", "pile"]).exits(2);
}

#[test]
fn a_law_is_found_and_then_proved() {
    let found = prove(&[FALSE], &["--find", "pile", "--format", "json"]).exits(0).json();
    assert_eq!((found.as_array().map(Vec::len), &found[0]["status"]), (Some(1), &"proved".into()), "{found}");
    let with_param = "param m = 3\nstate pile = 20\nmove take(k in 1..m) { pile -= k }";
    says(&run_with(&["prove", "-", "--find", "pile", "m=6"], with_param).exits(0).stdout, "mod 7");
    prove(&[], &["--find", "heap"]).exits(2);

    let squares = "state n = 9\nmove take(k in 1..n) { require k * k <= n; n -= k * k }";
    let lawless = run_with(&["prove", "-", "--find", "n"], squares).exits(3);
    assert!(lawless.stdout.is_empty() && lawless.stderr.contains("no law was proved"), "{lawless}");
}

#[test]
fn the_ending_or_the_flag_chooses_the_format() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), format!("{PILE}{TRUE}"));
    let proofs = Context::default().ask(&Prove::new(&Rules::from_bytes("<stdin>", rules.as_bytes()).unwrap())).unwrap();
    let formats = [
        ("p.txt", "text", Format::Text, "====="),
        ("p.md", "markdown", Format::Markdown, "| --- |"),
        ("p.HTML", "html", Format::Html, "<svg"),
        ("p.tex", "latex", Format::Latex, "% !TeX program = pdflatex"),
        ("p.lean", "lean", Format::Lean, "theorem"),
        ("p.json", "json", Format::Json, "\"proved\""),
        ("p.ron", "ron", Format::Ron, "(version: 1"),
    ];
    for (file, name, format, mark) in formats {
        assert_eq!(run_in(folder.path(), &["prove", "-", "-o", file], &rules).exits(0).stderr, "");
        let written = fs::read_to_string(folder.path().join(file)).unwrap();
        says(&written, mark);
        assert_eq!(written, prove(&[TRUE], &["--format", name]).exits(0).stdout);
        assert_eq!(written, proofs.render(format).unwrap());
    }
    assert_eq!(proofs.reports().iter().map(|it| (it.status, it.in_lean)).collect::<Vec<_>>(), [(Status::Proved, true)]);
    assert!(proofs.is_complete() && !proofs.has(Format::Csv) && proofs.render(Format::Csv).is_err());

    says(&run_in(folder.path(), &["prove", "-", "-o", "p.pdf"], &rules).exits(2).stderr, ".tex");
    run(&["--format", "csv", "prove", "coins"]).exits(2);
    run(&["solve", "coins", "--format", "latex"]).exits(2);
}

#[test]
fn with_nothing_to_write_no_file_is_touched() {
    let wythoff = run(&["show", "one-stone"]).stdout;
    let cases = [
        (format!("{PILE}{OPEN}"), "tex", 3, "undecided"),
        (format!("{PILE}{FALSE}"), "lean", 1, "pile = 3"),
        (wythoff, "lean", 3, "not in a way that can be written for Lean"),
    ];
    for (rules, ending, status, reason) in cases {
        let folder = tempfile::tempdir().unwrap();
        let (old, new) = (format!("old.{ending}"), format!("new.{ending}"));
        fs::write(folder.path().join(&old), "mine").unwrap();
        for file in [&old, &new] {
            says(&run_in(folder.path(), &["prove", "-", "-o", file], &rules).exits(status).stderr, reason);
        }
        assert_eq!(fs::read_to_string(folder.path().join(&old)).unwrap(), "mine");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn lean_gets_only_what_is_proved() {
    let mixed = prove(&[TRUE, FALSE], &["--format", "lean"]).exits(1);
    says(&mixed.stdout, "multiples of 4 lose");
    says(&mixed.stderr, "pile = 3");
    assert!(!mixed.stdout.contains("multiples of 3"), "{mixed}");
}

#[test]
fn a_users_text_stays_text() {
    let formats = [
        ("text", MARKUP),
        ("markdown", r"# \\end\{verbatim\} \$x\$ 5% \#1 a\_b \^\^5c \~ \{a\} \& \<b>c\</b> \| \*d\* \[e\](f) \`g\`"),
        ("html", "&amp; &lt;b&gt;c&lt;/b&gt; |"),
        ("latex", r"\textbackslash{}end\{verbatim\} \$x\$ 5\% \#1 a\_b"),
    ];
    for (format, set) in formats {
        let written = run_with(&["prove", "-", "--format", format], marked_up()).exits(0).stdout;
        says(&written, set);
        assert!(!written.contains(['\u{202e}', '\t']), "{written}");
        assert!(format != "html" || !written.contains("<b>c"), "{written}");
    }
}
