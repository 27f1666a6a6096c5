//! Rule files that use the whole language, with no structure in mind.

use super::case::{Axis, Case};
use super::expressions;
use super::writer::Writer;

/// A state variable, the ways to read it, and the statements that keep it within a small set.
struct Part {
    declaration: &'static str,
    reads: &'static [(&'static str, &'static str)],
    writes: &'static [&'static str],
    /// Argument lists that pick from it, each with a statement that uses the pick.
    picks: &'static [(&'static str, &'static str)],
    start: &'static str,
}

const PARTS: [Part; 9] = [
    Part {
        declaration: "state t: «int|-3..3» = «-2~2»",
        reads: &[("int", "t"), ("int", "t")],
        writes: &[
            "t = $int % 7 - 3",
            "t «+=|-=|*=» $int; require -3 <= t <= 3",
            "t «//=|%=» «2|-2|3»",
            "t *= 2; t /= -2",
        ],
        picks: &[],
        start: "t=«-3~3»",
    },
    Part {
        declaration: "state on = «true|false»",
        reads: &[("truth", "on"), ("int", "(if on then 1 else 0)")],
        writes: &["on = not on", "on = $truth"],
        picks: &[],
        start: "on=«true|false»",
    },
    Part {
        declaration: "state r«|: 0..3|: 0..p + 2» = «0~2»",
        reads: &[("int", "r"), ("int", "r")],
        writes: &[
            "r = (r + $int) % 4",
            "r -= 1«|; require r >= 0|; r = abs(r)»",
            "r += 1; require r <= 3",
            "r += 5; r %= 3",
            "r -= 1; r += 1",
        ],
        picks: &[],
        start: "r=«0~3»",
    },
    Part {
        declaration: "state row«|: list of 0..2|: list of int» = [«0~2», «0~2», «0~2»]",
        reads: &[("list", "row"), ("int", "row[$int % 3]"), ("int", "row[«0~2»]")],
        writes: &[
            "row[$int % 3] = $int % 3",
            "let @ = $int % 3; require row[@] < 2; row[@] += 1",
            "row = «reversed(row)|sorted(row)|permute(row, $shuffle)|row[1..2] ++ [row[0]]|with(row, 1, $int % 3)»",
            "let @ = row; row[0] = @[2]; row[2] = @[0]",
            "for @ in indices(row) { row[@] = (row[@] + $int@) % 3 }",
        ],
        picks: &[
            ("c from row", "c = (c + $int) % 3"),
            ("c from row, d from row", "require c > 0 and d < 2; c -= 1; d += 1; require sum(row) != 5"),
        ],
        start: "row«=[«0~2»,«0~2»,«0~2»]|[«0~2»]=«0~2»»",
    },
    Part {
        declaration: "state stack«|: list of 0..2» = «[]|[1]|[2, 0]»",
        reads: &[("list", "stack"), ("int", "len(stack)"), ("truth", "(stack == [])")],
        writes: &[
            "require len(stack) < 3; stack = stack ++ [$int % 3]",
            "if len(stack) > 0 { stack = stack[1..len(stack) - 1] } else { stack = [2, 1] }",
            "stack = [@ for @ in stack if $truth@]",
        ],
        picks: &[
            ("s from stack", "require len(stack) < 3; split s into s // 2, $int % 2"),
            ("s from stack", "s -= 1; require s >= 0"),
        ],
        start: "stack=[«0~2»,«0~2»]",
    },
    Part {
        declaration: "state grid«|: list of list of 0..1» = [[0, «0|1»], [«0|1», 0]]",
        reads: &[("list", "grid[$int % 2]"), ("int", "grid[$int % 2][$int % 2]")],
        writes: &[
            "grid[$int % 2][$int % 2] = $int % 2",
            "grid = reversed(grid)",
            "grid[«0|1»] = [$int % 2, 1]",
            "grid[1][0] -= 1; require grid[1][0] >= 0",
        ],
        picks: &[("line from grid", "line = [line[1], 1 - line[0]]")],
        start: "grid«=[[1,«0|1»],[0,«0|1»]]|[1]=[1,1]|[0][0]=1»",
    },
    Part {
        declaration: "state piles: heaps = [«0~4», «1~4»«|, 2»]",
        reads: &[("list", "piles"), ("int", "«len|sum|nim_sum»(piles)")],
        writes: &["piles = [@ - 1 for @ in piles]", "if len(piles) < 2 { piles = piles ++ [$int % 3] }"],
        picks: &[
            ("h from piles", "h -= 1 + $int % 2"),
            ("h from piles, a in 1..h - 1", "split h into a, h - a - «0|1»"),
            ("h from piles, g from piles", "require h + g < 6; h += g - 1; g = 0"),
        ],
        start: "piles«=[«0~4»,«0~3»,1]|[«0|1»]=«0~5»»",
    },
    Part {
        declaration: "state lamps = [true, false, «true|false»]",
        reads: &[("truth", "lamps[$int % 3]"), ("truth", "«all|any»(lamps)"), ("int", "count(lamps)")],
        writes: &["lamps[$int % 3] = $truth", "lamps = [not @ for @ in lamps]"],
        picks: &[("lamp from lamps", "lamp = not lamp")],
        start: "lamps=[false,true,true]",
    },
    Part {
        declaration: "state wide: int = «4_000_000_000|-2_147_483_648|4_611_686_018_427_387_903»",
        reads: &[("int", "(wide % «5~9»)"), ("truth", "(wide < 0)")],
        writes: &["wide = -wide", "wide = abs(wide) xor 1"],
        picks: &[],
        start: "wide=«-1|2**62|-(2**40)»",
    },
];

pub fn anything(w: &mut Writer) -> Case {
    let mut case = Case { endless: w.chance(6), ..Case::default() };
    let (puzzle, points) = (w.chance(15), !case.endless && w.chance(15));
    let cyclic = !points && w.chance(30);
    vocabulary(w, &mut case);
    case.declare(w, if puzzle { "players Solver" } else { "«|players First, Second»" });
    let bounded = !case.endless && w.chance(30);
    case.declare(w, if bounded { "state x: 0..9 = 5" } else { "state x = 5" });
    // In an endless game, each row may run to the limit on positions.
    case.sweep("x", 0..=w.dice.i64(if case.endless { 1..=2 } else { 4..=8 }), 6);
    if w.chance(25) && !case.endless {
        case.sweep("p", 1..=3, 2);
    }
    w.leaves("int", &["x"; 3]);

    let mut parts: Vec<&Part> = PARTS.iter().collect();
    w.dice.shuffle(&mut parts);
    parts.truncate(w.pick(&[1, 1, 2, 2, 2, 3]));
    for part in &parts {
        case.declare(w, part.declaration);
        case.overrides.push(w.text(part.start));
        part.reads.iter().for_each(|(symbol, read)| w.leaves(symbol, &[read, read]));
        w.leaves("statement", part.writes);
    }
    case.declare(w, "def near(a) = a + $int\ndef level = $int\ndef calm = $truth");
    w.branches("int", &["near($int)", "level"]);
    w.branches("truth", &["calm"]);
    let partisan = !puzzle && w.chance(40);
    let recalls = w.chance(30);
    history(w, &mut case, partisan, recalls);
    statements(w, puzzle, points);

    for index in 0..w.dice.usize(1..=3) {
        let picks = w.pick(&parts).picks;
        let (pick, effect) = if !picks.is_empty() && w.chance(50) { w.pick(picks) } else { ("", "") };
        let (argument, step) = match if index == 0 && recalls { 0 } else { w.dice.u32(0..11) } {
            0..=5 => ("k in «1..2|1..3|1..min(x, 3)|steps|[2, 1, 2]|1..p|1..1 + $int % 3|divisors(x % 10)»", "k"),
            6 => ("k in -1..1«|, j in k..1»", "1"),
            7 => ("pair in [[1, 0], [2, 1], [1, $int % 2]]", "pair[0] + pair[1]"),
            8 => (
                "[k, j] in «[[1, 0], [2, 1], [1, $int % 2]]|cartesian(1..2, [1, 0, 1])\
                 |[[@, @_b] for @ in 1..3 if @ != x, @_b in 0..@ if @_b != 1]»",
                "k + j",
            ),
            _ => ("", "«1|2»"),
        };
        let step = match (case.endless, cyclic && w.chance(50)) {
            (true, _) if index > 0 => "x «+= 1|*= 2|= 3 * x + 1|= x * x»".to_string(),
            (_, true) => format!("x = (x + {step}) % «5~9»"),
            _ if bounded && w.chance(95) => format!("«require x >= {step}; x -= {step}|x -= {step}; require x >= 0»"),
            _ => format!("x -= {step}"),
        };
        let arguments = [pick, argument].iter().filter(|text| !text.is_empty()).copied().collect::<Vec<_>>().join(", ");
        let arguments = if arguments.is_empty() { arguments } else { format!("({arguments})") };
        let player = if partisan && w.chance(30) { " for «First|Second»" } else { "" };
        let recall = if recalls && argument.trim_start_matches('[').starts_with('k') {
            "«|require $recall\n    »"
        } else {
            ""
        };
        let mut body = vec![step.as_str(), "$statement"];
        body.extend(w.chance(50).then_some("$statement"));
        body.extend((points && index == 0).then_some("score $int"));
        w.dice.shuffle(&mut body);
        w.scoped(|w| {
            if let Some((_, variable)) = pick.rsplit_once("from ") {
                // A variable may not be assigned while one of its elements is held.
                let variable = variable.split(',').next().unwrap_or(variable);
                w.fix("statement", "let @ = $int");
                let others = parts.iter().filter(|part| !part.start.starts_with(variable));
                others.for_each(|part| w.leaves("statement", part.writes));
                body.retain(|statement| *statement != "$statement");
                body.extend(["$statement", effect]);
            }
            case.add_move(w, &format!("{arguments}{player} {{{recall}{}", body.join("\n    ")));
        });
    }
    ends(w, &mut case, puzzle, points, partisan);
    case
}

/// Params and defs that do not read the position.
fn vocabulary(w: &mut Writer, case: &mut Case) {
    expressions::everything(w);
    if w.chance(12) {
        expressions::faults(w);
    }
    if w.chance(10) {
        // Several times over, so that they are often chosen.
        (0..4).for_each(|_| expressions::overflows(w));
    }
    case.declare(w, "param p = «1~3»\nparam steps = [1, p + «0~2»]\nparam strict = «true|false»");
    case.declare(w, "def climb(n) = if n <= 1 then n else climb(n - 1) + climb(n // 2) % «2~5» + p");
    case.declare(w, "def even(n) = n == 0 or odd(n - 1)\ndef odd(n) = n > 0 and even(n - 1)");
    case.declare(w, "def tail(items) = if len(items) < 2 then items else tail(items[1..len(items) - 1])");
    case.declare(w, "permutation spin(by) on 3: i -> (i + by) % 3");
    case.overrides.push(w.text("«strict=false|strict=true|steps=[2,3]|steps[1]=4»"));
    w.leaves("int", &["p"]);
    w.leaves("list", &["steps"]);
    w.leaves("shuffle", &["spin($int % 3)"]);
    w.branches("int", &["climb($int % 20)"]);
    w.branches("truth", &["even($int % 9)", "strict"]);
    w.branches("list", &["tail($list)"]);
}

/// The parts of a position beside its state.
fn history(w: &mut Writer, case: &mut Case, partisan: bool, recalls: bool) {
    if partisan {
        w.leaves("int", &["«turn|last»"]);
        w.leaves("truth", &["(«turn|last» == «First|Second»)"]);
        case.overrides.extend(["turn=Second".to_string(), "last=First".to_string()]);
    }
    if w.chance(20) {
        w.leaves("truth", &["opening"]);
        case.overrides.push("opening=false".to_string());
    }
    if recalls {
        w.leaves("int", &["(if has(prev.k) then prev.k else 0)"]);
        w.leaves("truth", &["has(prev.k)"]);
        w.leaves("link", &["k $compare prev.k", "k <= «1~2» * prev.k", "1 <= prev.k <= k + 1", "prev.k + k != «3~4»"]);
        w.leaves(
            "recall",
            &["$link", "not ($link)", "($link) «and|or|=>|<=>» «$truth|($link)»", "$truth «and|or|=>» ($link)"],
        );
        case.overrides.push(w.text("prev.k=«1~3»"));
    }
}

fn statements(w: &mut Writer, puzzle: bool, points: bool) {
    w.leaves("statement", &["require $truth or $truth"]);
    if points {
        w.leaves("statement", &["score $int"]);
    }
    if !puzzle && w.chance(20) {
        w.leaves("statement", &["again", "if $truth { again }"]);
    }
    w.branches(
        "statement",
        &[
            "if $truth { $statement }",
            "if $truth { $statement } else «|if $truth »{ $statement }",
            "for @ in $list { $statement@ }",
            "let @ = $int; «|@ «+=|-=|*=» $int; |if $truth { @ = $int }; »$statement@",
            "let @ = 0; for @_b in $list { @ += @_b }; $statement@",
            "let @ = $filled; @[0] = $int; if sum(@) % 2 == 0 { $statement }",
        ],
    );
}

fn ends(w: &mut Writer, case: &mut Case, puzzle: bool, points: bool, partisan: bool) {
    let result = match (points, puzzle, partisan) {
        (true, ..) => "most points",
        (_, true, _) => "solved",
        (_, _, true) => "«draw|turn wins|last wins|First wins|Second loses|(if $truth then First else last) wins»",
        _ => "«draw|turn wins|turn loses|last wins|last loses|other(turn) wins|(if $truth then turn else last) wins»",
    };
    for _ in 0..w.dice.usize(usize::from(puzzle)..=2) {
        let condition =
            "«stuck|stuck and $truth|$truth and stuck|x == «0~2»|x < 3 and $truth|x == 0 or (stuck and $truth)»";
        case.declare(w, &format!("when {condition}: {result}"));
    }
}

/// One expression over two integers of any size, whose value decides the answers.
pub fn expression(w: &mut Writer) -> Case {
    let mut case = Case::default();
    expressions::everything(w);
    if w.chance(15) {
        expressions::faults(w);
    }
    w.depth = 3;
    w.leaves("int", &["a", "b", "a", "b", "a", "b"]);
    case.declare(w, "state a: int = 1\nstate b: int = 2\nstate done = false");
    let edges = [i64::MAX, -i64::MAX, i64::MAX / 2 + 1, 1 << 32, -(1 << 31), 3_037_000_500, (1 << 53) + 1, 255, -129];
    let large = w.chance(40);
    for name in ["a", "b"] {
        let mut values: Vec<i64> = (-3..=4).collect();
        if large {
            values.splice(6.., w.dice.choose_multiple(edges, 3));
        }
        case.axes.push(Axis { name, few: values.clone(), values });
    }
    let value = "($int «+|-|xor» $int)";
    if w.chance(30) {
        case.add_move(w, &format!("{{require not done; done = true; score {value} // 4"));
    } else {
        // The value is the size of a pile that is then played out.
        case.declare(w, "state pile«|: 0..12» = 0");
        case.add_move(w, &format!("{{require not done; pile = {value} % 13; done = true; a = 0; b = 0"));
        case.add_move(w, "(k in 1..«1~2») {require k <= pile; pile -= k");
    }
    case
}

/// Claims and expressions that loop over cases and ask questions, about one plain game.
pub fn loops(w: &mut Writer) -> Case {
    let mut case = Case::default();
    vocabulary(w, &mut case);
    case.declare(w, "state x = «3~9»\nstate y = p + 1\nstate piles: heaps = [2]");
    case.declare(w, "def value(n) = grundy(x = n % 12)\ndef lost(a, b) = loses(x = a % 9, y = b % 5)");
    case.add_move(w, "(k in steps) {x -= k");
    case.add_move(w, "(k in 1..y) {«|require k != prev.k; »y -= k");
    case.add_move(w, "(h from piles) {h -= 1");
    w.leaves("int", &["i", "i", "i", "j", "j", "j", "x", "y"]);
    w.leaves(
        "start",
        &["", "x = $int % 15", "x = $int % 9, y = $int % 4", "p = $int % 3 + 1, x = 7", "piles = [$int % 3, 1]"],
    );
    w.leaves("start", &["strict = $truth, turn = $int % 2", "piles[0] = $int % 4, steps[1] = $int % 3 + 1"]);
    for _ in 0..4 {
        w.branches("int", &["«grundy|plies|winner|options|best_options»($start)", "value($int)"]);
        w.branches("truth", &["«wins|loses|draws»($start)", "lost($int, $int)"]);
    }
    w.branches("list", &["best(m0.k, x = $int % 9)"]);
    w.leaves(
        "cases",
        &["i in «-4~1»..«5~14», j in «0..4|i..i + 3|[3, -1, 3]|steps|0..i % 4|divisors(abs(i))»«||| if $truth»"],
    );
    for _ in 0..3 {
        case.loops.push(w.one_of(&[
            "sum($int + $int for $cases)",
            "«min|max»($int - $int for $cases)",
            "«mex|nim_sum»(abs($int + $int) for $cases)",
            "count($truth != $truth for $cases)",
            "«all|any»($truth or i < 3 for $cases) «and|or» any($truth and i > 4 for $cases)",
            "[$int + $int for $cases]",
            "[sum($int + $int for j in 0..i % 5) for i in 0..9]",
        ]));
    }
    for text in ["one", "another"] {
        case.declare(w, &format!("«claim|refute» \"{text}\" for $cases: i < «0~9» or $truth or $truth"));
    }
    case
}
