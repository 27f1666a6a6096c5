//! The audit of compiled code, with a fault planted in the compiler.
//!
//! `WHOWINS_MISCOMPILE=77` makes the compiler of a build with debug assertions read 77 as 78.

#![cfg(debug_assertions)]

use std::process::Command;

use crate::support::Run;

const WARNING: &str = "warning: compiled code disagreed with the interpreter";

/// 1 by the rules, and 2 as the faulty compiler has it.
const ONE: &str = "def one(x) = if x >= 0 then 77 - 76 else 0\n";

/// Runs `call` in a folder where `g.game` holds `rules`. Arguments are separated by two spaces.
fn call_in(folder: &std::path::Path, call: &str, rules: &str, is_faulty: bool, input: &str) -> Run {
    std::fs::write(folder.join("g.game"), format!("{ONE}{rules}")).unwrap();
    std::fs::write(folder.join("input"), input).unwrap();
    let args: Vec<String> = call.split("  ").map(String::from).collect();
    let mut command = Command::new(env!("CARGO_BIN_EXE_whowins"));
    command.args(&args).current_dir(folder).stdin(std::fs::File::open(folder.join("input")).unwrap());
    let output = command.env("WHOWINS_MISCOMPILE", if is_faulty { "77" } else { "" }).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { args, status: output.status.code().unwrap_or(-1), stdout, stderr }
}

fn call(call: &str, rules: &str, is_faulty: bool) -> Run {
    call_in(tempfile::tempdir().unwrap().path(), call, rules, is_faulty, "")
}

/// The faulty compiler is caught in the engine that `--verbose` calls `engine`, and the reference
/// engine's results come out all the same. The sound compiler gets no warning.
#[track_caller]
fn is_caught(engine: &str, words: &str, flags: &str, rules: &str) -> Run {
    let reference = call(&format!("{words}  --engine=reference"), rules, false);
    let [sound, faulty] =
        [false, true].map(|is_faulty| call(&format!("{words}  --verbose  {flags}"), rules, is_faulty));
    assert!(sound.stderr.contains(engine) && !sound.stderr.contains(WARNING), "{sound}");
    assert_eq!(faulty.stderr.matches(WARNING).count(), 1, "{faulty}");
    for run in [&sound, &faulty] {
        assert_eq!((run.status, &run.stdout), (reference.status, &reference.stdout), "{run}");
    }
    faulty
}

const PILE: &str = "state n = 300  move take(k in [one(n), 3, 4]) { require n * n != 5; n -= k }";
const BOARD: &str = "state cells: list of 0..2 = repeat(0, 6)
    move put(i in 0..5) { require cells[i] == 0 and cells[(i + one(cells[5 - i])) % 6] != 1; cells[i] = 1 + turn }";

/// For each compiled engine: how `--verbose` names it, a call, and rules.
const ENGINES: [(&str, &str, &str); 10] = [
    ("dense table", "table  g.game  n=0..300", PILE),
    ("dense table", "table  g.game  n=0..300  --show=grundy  --summary", PILE),
    ("dense table", "table  g.game  n=0..300  --show=plies", PILE),
    (
        "dense table",
        "table  g.game  n=0..90  --show=margin",
        "state n = 9  move take(k in 1..3) { score k * k * one(n); n -= k }",
    ),
    ("running set", "table  g.game  n=0..90  --show=grundy", "state n = 9  move take(k in one(n)..n) { n -= k }"),
    (
        "least winning move",
        "table  g.game  n=0..60",
        "state n = 9  move take(k in 1..n) { require opening => k < n; require k <= one(n) * prev.k; n -= k }",
    ),
    ("packed keys", "stats  g.game", BOARD),
    (
        "stored positions",
        "stats  g.game",
        "state far = [2**50, 2**50]  state piles: heaps = [4, 6, 7]
         move take(h from piles, k in one(h)..3) { h -= k }",
    ),
    (
        "moves of one heap",
        "table  g.game  n=0..40  --show=grundy",
        "param n = 9  state rows: heaps = [n]
         move bowl(row from rows, left in 0..row) { split row into left, row - left - one(row) }",
    ),
    (
        "independent regions",
        "value  g.game",
        "state cells: list of 0..1 = repeat(0, 7)
         move pair(i in 0..4) for First { require cells[i] + cells[i + 77 - 76] == 0; cells[i] = 1; cells[i + 1] = 1 }
         move single(i in 0..6) for Second { require cells[i] == 0; cells[i] = 1 }",
    ),
];

#[test]
fn every_compiled_engine_is_audited() {
    for (engine, words, rules) in ENGINES {
        for back_end in ["--engine=compiled", "--engine=portable"] {
            let run = is_caught(engine, words, back_end, rules);
            assert!(
                run.stderr.contains("on g.game, in the position ") && run.stderr.contains("Please report"),
                "{run}"
            );
        }
    }
}

#[test]
fn verifying_gives_the_same_answers() {
    for (engine, words, rules) in ENGINES {
        let is_left_out = ["least winning move", "independent regions"].contains(&engine);
        is_caught(if is_left_out { "compiled" } else { engine }, words, "--engine=compiled  --verify", rules);
    }
    // The cap falls at one value of `prev.k`, so no two values stand for the others.
    let dip = "state n = 9
        move take(k in 1..n) { require k <= (if opening then n - 1 else if prev.k == 77 then 1 else 2 * prev.k); n -= k }";
    is_caught("compiled", "table  g.game  n=2..120  prev.k=77  --summary", "--verify", dip);
}

#[test]
fn every_command_is_done_again() {
    let commands = [
        "solve  g.game  --format=json",
        "eval  g.game  grundy()",
        "explain  g.game  n=9",
        "graph  g.game  n=9",
        "plot  g.game  n=0..40",
        "diff  g.game  g.game  n=0..40",
        "value  g.game",
        "sum  g.game  n=10  +  g.game  n=4",
        "export  g.game  n=9  --output=-",
        "check  g.game  g.game  --format=json",
    ];
    let rules = format!("{PILE}  claim \"a\": 1 < 2  claim \"b\" for n in 0..99: loses(n) <=> n % 7 in [0, 2]");
    for words in commands {
        let [reference, faulty] =
            ["reference", "compiled"].map(|engine| call(&format!("{words}  --engine={engine}"), &rules, true));
        assert!(faulty.stderr.contains(WARNING) && !faulty.stderr.contains("interrupted"), "{faulty}");
        assert_eq!((faulty.status, &faulty.stdout), (0, &reference.stdout), "{faulty}");
    }
}

#[test]
fn play_goes_on_with_the_interpreter() {
    let folder = tempfile::tempdir().unwrap();
    let [reference, faulty] = ["reference", "compiled"].map(|engine| {
        call_in(folder.path(), &format!("play  g.game  n=8  --engine={engine}"), PILE, true, "hint\ntake(3)\n")
    });
    assert!(faulty.stderr.contains(WARNING), "{faulty}");
    assert_eq!((faulty.status, &faulty.stdout), (0, &reference.stdout), "{faulty}");
}

#[test]
fn loops_are_audited_at_both_ends() {
    let rules = "param table = [3 * i for i in 0..49999]  state n = 1  move m { n -= 1 }";
    for (expression, place) in [
        ("sum(one(i) for i in 0..99999)", "binder 1 is 0"),
        ("sum(if i > 90000 then one(i) else 0 for i in 0..99999)", "binder 1 is 9999"),
        ("count(i < 20 and j > 200 and one(j) == 1 for i in 0..299 if i != 7, j in i..299)", "binder 2 is"),
        ("max(x + one(x) for x in table)", "the place of binder 1 in its list is 0"),
        ("[i for i in 0..99999 if i > 99990 and one(i) == 2]", "binder 1 is 9999"),
        ("any(i * i == 54321 * 54321 and one(i) == 2 for i in 0..99999)", "binder 1 is 54321"),
    ] {
        for flags in ["--threads=1", "--threads=1  --engine=portable"] {
            let run = is_caught("compiled a long loop", &format!("eval  g.game  {expression}"), flags, rules);
            assert!(run.stderr.contains(place), "{run}");
        }
    }
    let claim = format!("{rules}  claim \"c\" for size in 0..99999: size < 70000 or one(size) == 2");
    let run = call("check  g.game", &claim, true).exits(1);
    assert!(run.stderr.contains("where size is 9999") && run.stdout.contains("size = 70000"), "{run}");
}

#[test]
fn large_positions_are_sampled_too() {
    let rules =
        "state n = 9  move take(k in 1..2) { require n * n != 5; n -= if n < 20000 then k else k + one(n) - 1 }";
    // The rows go to a file, from which they can be taken back however slowly the table is made.
    let words = "table  g.game  n=0..40000  --show=grundy  --output=rows.csv  --verbose";
    let [(_, expected), (faulty, rows)] = [("reference", false), ("auto", true)].map(|(engine, is_faulty)| {
        let folder = tempfile::tempdir().unwrap();
        let run = call_in(folder.path(), &format!("{words}  --engine={engine}"), rules, is_faulty, "").exits(0);
        (run, std::fs::read_to_string(folder.path().join("rows.csv")).unwrap())
    });
    assert!(faulty.stderr.contains("dense table") && faulty.stderr.contains(WARNING), "{faulty}");
    assert!(rows == expected && rows.lines().count() == 40002);
}

/// Wrong in one position of many, which a sample all but surely misses.
const RARE: &str = "state n = 9  move take(k in 1..2) { require n * n != 5; n -= if n * n == 30001 * 30001 then k + one(n) - 1 else k }";

#[test]
fn verify_finds_what_a_sample_misses() {
    let words = "table  g.game  n=0..40000  --show=grundy  --format=csv";
    assert!(!call(words, RARE, true).stderr.contains(WARNING), "the sample was expected to miss it");
    let run = is_caught("dense table", words, "--verify", RARE);
    assert!(run.stderr.contains("n = 30001"), "{run}");
}

#[test]
fn a_counterexample_is_worked_out_again() {
    let rules = "state n = 9  move take(k in 1..2) { require n * n != 5; n -= if n * n == 2701 * 2701 then k + one(n) - 1 else k }
                 claim \"c\" for n in 0..4000: loses(n) <=> n % 3 == 0";
    let run = is_caught("dense table", "check  g.game", "--engine=compiled", rules);
    assert!(run.stderr.contains("in the claim \"c\", at n = 2701"), "{run}");
    let endless = rules.replace("0..4000", "0..").replace("2701", "20002");
    let run = call("check  g.game  --cases=30000", &endless, true).exits(3);
    assert!(run.stderr.contains("in the claim \"c\", at n = 20002"), "{run}");
}

#[test]
fn no_proof_rests_on_compiled_code() {
    // The faulty compiler turns Kayles into another octal game, and takes 2 or 3 from the pile.
    let kayles = "state rows: heaps = [7]
        move bowl(row from rows, pins in 1..2, left in 0..row) { split row into left, row - left - pins * one(row) }
        claim \"period 12\" for n in 71..: grundy(rows = [n + 12]) == grundy(rows = [n])
        refute \"period 12 from 70\" for n in 70..: grundy(rows = [n + 12]) == grundy(rows = [n])";
    let pile = "state n = 9  move take(k in 1..2) { require n * n != 5; n -= k + one(n) - 1 }
        claim \"a small pile\" for m in 0..: m == 3000 => loses(n = m)
        refute \"as miscompiled\" for m in 0..: m == 3001 => loses(n = m)";
    for (rules, engine) in [kayles, pile].into_iter().flat_map(|rules| [(rules, "auto"), (rules, "compiled")]) {
        let run = call(&format!("check  g.game  --format=json  --verbose  --engine={engine}"), rules, true).exits(0);
        assert_eq!([&run.json()[0]["status"], &run.json()[1]["status"]], ["proved", "refuted"], "{run}");
        let only_proof =
            call(&format!("check  g.game  -v  --engine={engine}"), rules.split("refute").next().unwrap(), true);
        assert!(!only_proof.stderr.contains("audit"), "something was compiled\n{only_proof}");
    }
}

#[test]
fn no_proof_rests_on_a_compiled_override() {
    let rules = "param m = 3  state n = 9  move take(k in 1..m) { n -= k }
                 claim \"period 5\" for n in 0..: loses(n) <=> n % 5 == 0";
    let run = call("check  g.game  m=3 + count(k == 50000 + 77 and k % 2 == 0 for k in 1..100000)", rules, true);
    assert!(run.exits(1).stdout.contains("refuted"));
}

#[test]
fn a_file_gets_only_the_second_results() {
    let folder = tempfile::tempdir().unwrap();
    let rules =
        "state n = 9  move take(k in 1..2) { require n * n != 5; n -= if n < 30000 then k else k + one(n) - 1 }";
    let run = call_in(folder.path(), "table  g.game  n=0..60000  --output=t.csv", rules, true, "").exits(0);
    assert!(run.stderr.contains(WARNING), "{run}");
    let rows = (0..=60000).map(|n| format!("{n},{}\n", if n % 3 == 0 { "lose" } else { "win" }));
    assert!(
        std::fs::read_to_string(folder.path().join("t.csv")).unwrap()
            == format!("n,outcome\n{}", rows.collect::<String>())
    );
}

/// A faulty claim makes `check` give out what it has kept back, so the audit fails after that.
#[test]
fn results_given_out_are_confirmed_or_withdrawn() {
    let rules = |first: &str| {
        format!(
            "state n = 9  move take(k in 1..2) {{ require n * n != 5; n -= k }}
             claim \"first\" for i in 0..99999: {first}  claim \"faulty\": 1 // 0 == 1
             claim \"last\" for i in 0..99999: i < 70000 or one(i) == 2"
        )
    };
    for (first, is_withdrawn) in [("i >= 0", false), ("i * i != 54321 * 54321 or one(i) == 2", true)] {
        let [reference, faulty] =
            ["reference", "auto"].map(|engine| call(&format!("check  g.game  --engine={engine}"), &rules(first), true));
        assert_eq!(faulty.stderr.contains("Disregard them"), is_withdrawn, "{faulty}");
        assert!(faulty.stderr.contains(WARNING) && faulty.stdout.ends_with(&reference.stdout), "{faulty}");
        assert_eq!(faulty.stdout == reference.stdout, !is_withdrawn, "{faulty}");
    }
}
