//! Boards that fall apart into regions.

use fastrand::Rng;

use crate::random::seeds;
use crate::support::{Run, run, run_among, run_with};

const NOTE: &str = "independent regions";

fn eval(rules: &str, expression: &str, engine: &str) -> Run {
    run_with(&["eval", "-", expression, "--engine", engine, "--verbose"], rules)
}

/// Requires the reference engine's result, and returns whether regions had a part in it.
#[track_caller]
fn agrees(rules: &str, expression: &str) -> bool {
    let fast = run_among("regions", &["eval", "-", expression, "--engine", "portable", "--verbose"], rules);
    let reference = eval(rules, expression, "reference");
    assert_eq!((fast.status, &fast.stdout), (reference.status, &reference.stdout), "{rules}\n{fast}\n{reference}");
    assert!(!fast.stderr.contains("disagreed"), "{rules}\n{fast}");
    fast.stderr.lines().any(|line| line.contains(NOTE) && !line.contains("no independent"))
}

#[track_caller]
fn splits(rules: &str, expression: &str, expected: &str) {
    let run = eval(rules, expression, "auto").exits(0);
    assert!(run.stdout.trim_end() == expected && run.stderr.contains(NOTE), "{run}");
}

/// A move at `i` that uses something up there, and may read and change the cells `j` and `k`.
fn random_move(random: &mut Rng, is_partisan: bool) -> String {
    let own = if is_partisan { "turn + 1" } else { ["1", "2"][random.usize(..2)] };
    let (test, value) = (["==", "!=", "<=", ">="][random.usize(..4)], random.u8(..3));
    match random.u8(..9) {
        0 => "b[i] -= 1; b[j] -= 1".into(),
        1 => format!("require b[i] == {own} and b[j] == 3 - b[i]; b[j] = b[i]; b[i] = 0"),
        2 => "require b[i] > 0; for c in [i, j, k] { b[c] = 0 }".into(),
        3 => format!("require b[i] == {own} and b[j] {test} {value}; b[i] = 0"),
        4 => format!("require b[i] > 0 and (b[j] {test} {value} or b[k] == {own}); b[i] = 0; b[k] = min(b[k], 1)"),
        5 => format!("require b[i] == {own} and b[j] > 0 and b[k] == 0; b[k] = b[i]; b[i] = 0; b[j] = 0"),
        6 => format!("require b[i] == {own}; b[i] = 0; if b[j] {test} {value} {{ b[k] = b[k] // 2 }}"),
        7 => format!("require b[i] == {own} and b[j] + b[k] {test} {value}; b[i] -= 1"),
        _ => format!("require b[i] == {own} and b[j] == 0; b[j] = b[i]; b[i] = 0"),
    }
}

fn random_board(random: &mut Rng, cells: usize) -> String {
    format!("{:?}", (0..cells).map(|_| [0, 1, 1, 2, 2][random.usize(..5)]).collect::<Vec<u8>>())
}

/// Moves along a row, or across a board three cells wide.
fn random_rules(random: &mut Rng, cells: usize, is_partisan: bool) -> String {
    let ty = ["", ": list of 0..2", ": list of 0..3"][random.usize(..3)];
    let mut rules = format!("players A, B\nstate b{ty} = {}\n", random_board(random, cells));
    for _ in 0..random.u8(1..4) {
        let (mut body, step) = (random_move(random, is_partisan), [1, 1, -1, 2, 3][random.usize(..5)]);
        if !ty.is_empty() {
            body = body.replace("b[i] -= 1; b[j]", "require b[i] > 0 and b[j] > 0; b[i] -= 1; b[j]");
        }
        let player = if is_partisan { ["", "", "for A", "for B"][random.usize(..4)] } else { "" };
        let steps = if random.bool() { format!("[{step}]") } else { format!("[{step}, {}]", -step) };
        let third = ["i + 2 * d", "i - d"][random.usize(..2)];
        let inside = if body.contains('k') { "j in indices(b) and k in indices(b)" } else { "j in indices(b)" };
        rules += &format!(
            "move m(i in indices(b), d in {steps}) {player} {{ let j = i + d; let k = {third}; require {inside}; {body} }}\n"
        );
    }
    rules + ["", "", "when stuck: last wins", "when stuck: turn loses"][random.usize(..4)]
}

/// Asks about several boards at once, so that later ones find the parts of earlier ones.
fn check_family(is_partisan: bool, cells: usize, questions: &[&str]) {
    let (seeds, mut split) = (seeds(40), 0);
    for seed in seeds.clone() {
        let mut random = Rng::with_seed(seed);
        let rules = random_rules(&mut random, cells, is_partisan);
        let boards: Vec<String> = (0..5).map(|_| random_board(&mut random, cells)).collect();
        let ask = |question: &&str| agrees(&rules, &format!("[{question} for b in [{}]]", boards.join(", ")));
        split += u64::from(questions.iter().filter(|question| ask(question)).count() == questions.len());
    }
    assert!(split * 3 >= seeds.end - seeds.start, "only {split} were split into regions");
}

#[test]
fn impartial_boards_agree_with_the_reference() {
    check_family(false, 10, &["wins(b)", "grundy(b)"]);
}

#[test]
fn partisan_boards_agree_with_the_reference() {
    check_family(true, 12, &["[winner(b, turn = A), winner(b, turn = B)]"]);
}

#[test]
fn values_of_boards_agree_with_the_reference() {
    check_family(true, 8, &["value(b)"]);
}

const KAYLES: &str = "state pin = repeat(1, 9)
    move bowl(i in indices(pin), k in 1..2) { require i + k <= 9; for j in i..i + k - 1 { pin[j] -= 1 } }\n";

#[test]
fn stays_off_where_parts_interact() {
    assert!(agrees(KAYLES, "wins()"));
    let with = |words: &str| KAYLES.replace("require i + k <= 9;", &format!("require i + k <= 9; {words};"));
    for rules in [
        with("require k != prev.k"),
        with("require opening => i > 0"),
        with("require last == First or k == 1"),
        with("if k == 2 { again }"),
        with("score k"),
        with("require sum(pin) % 4 != k"),
        with("budget -= k") + "state budget = 6",
        with("flag = not flag; require flag == (i % 2 == 0)") + "state flag = true",
        with("require len(log) < 5; log = log ++ [k]") + "state log = [0]",
        format!("{KAYLES} when stuck: turn wins"),
        format!("{KAYLES} when stuck: draw"),
        format!("{KAYLES} when stuck: First wins"),
        format!("{KAYLES} when pin[4] == 0: last wins"),
        format!("{KAYLES} move stand(i in 0..1) {{ require pin[i] == 0; pin[i] = 1 }}"),
        format!("{KAYLES} move stand for Second {{ require pin[0] == 0; pin[0] = 1 }}"),
        format!("{KAYLES} move pass for First {{ require pin[0] == 0 }}"),
        format!("{KAYLES} players Solo when sum(pin) == 0: solved"),
    ] {
        assert!(!agrees(&rules, "[wins(), draws()]"), "{rules}");
    }
    let strategy = format!("{KAYLES} strategy single for First {{ bowl: k == 1 }}");
    assert!(!agrees(&strategy, "wins_with(single)"));
    let cycle = format!("{KAYLES} move stand {{ require pin[0] == 0; pin[0] = 1 }}");
    assert!(!agrees(&cycle, "grundy()"));
}

#[test]
fn a_fault_counts_only_where_play_can_reach_it() {
    let rules = format!("{KAYLES} state trap = 0 move spring {{ require trap == 1 and pin[0] == 0; pin[9] = 0 }}");
    assert!(agrees(&rules, "grundy()"));
    assert!(!agrees(&rules, "grundy(trap = 1)"));
    eval(&rules, "grundy(trap = 1)", "portable").exits(2);
}

#[test]
fn spellings_make_no_difference() {
    let colours = "state b = repeat(repeat(0, 4), 3)
        move lay(r in 0..2, c in 0..3, [y, x] in [[r + 1, c], [r, c + 1]]) {
            require y < 3 and x < 4 and b[r][c] == 0 and b[y][x] == 0
            b[r][c] = 3 * turn + 2; b[y][x] = b[r][c]
        }";
    let two_lists = "state black = repeat(false, 9)  state white = repeat(false, 9)
        def near(i) = max(0, i - 1)..min(8, i + 1)
        move b(i in 0..8) for First { require not black[i] and not any(white[j] for j in near(i)); black[i] = true }
        move w(i in 0..8) for Second { require not white[i] and not any(black[j] for j in near(i)); white[i] = true }";
    let graph = "def links = [[1, 5], [0, 2], [1, 3, 6], [2, 4], [3], [0], [2, 7], [6, 8], [7]]
        state s: list of -1..1 = repeat(0, 9)
        move pick(v in 0..8) { require s[v] == 0; s[v] = 1; for u in links[v] { if s[u] == 0 { s[u] = -1 } } }";
    let written_out = format!("{KAYLES} when all(p == 0 for p in pin): last wins")
        .replace("for j in", "require all(pin[j] == 1 for j in i..i + k - 1); for j in");
    for rules in [colours, two_lists, graph, &written_out] {
        assert!(agrees(rules, "winner()") && agrees(rules, "value()"), "{rules}");
    }
}

/// The values are those in the files, and for Kayles those of the engine for heaps.
#[test]
fn long_boards_are_solved() {
    let ordinary =
        |name: &str| std::fs::read_to_string(crate::support::root().join("tests/ordinary").join(name)).unwrap();
    splits(&ordinary("node-kayles-board.game"), "[grundy(cols = 9), grundy(rows = 1, cols = 60)]", "[2, 1]");
    splits(&ordinary("impartial-clobber.game"), "[grundy(n) for n in [20, 30, 60]]", "[4, 3, 0]");
    splits(&ordinary("cram.game"), "[wins(), wins(R = 4, C = 7)]", "[false, true]");
    let heaps = "state rows: heaps = [1]
        move bowl(row from rows, k in 1..2, left in 0..row - k) { split row into left, row - k - left }";
    for pins in [70, 140] {
        let expected = eval(heaps, &format!("grundy(rows = [{pins}])"), "auto").exits(0).stdout;
        splits(&KAYLES.replace('9', &pins.to_string()), "grundy()", expected.trim_end());
    }
}

#[test]
fn limits_keep_their_meaning() {
    for limit in [["--max-positions", "300"], ["--max-memory", "2M"], ["--timeout", "0.2"]] {
        for game in ["cram", "domineering"] {
            run(&[&["solve", game, "rows=9", "cols=9"], &limit[..]].concat()).exits(3);
        }
    }
}
