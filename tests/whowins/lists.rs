//! Compiled lists that change length, and compiled recursion.

use fastrand::Rng;

use crate::random::seeds;
use crate::support::{run, run_with};

/// In these forms, `N` stands for a small natural number, `L` for a list of those, `G` for a list of such lists,
/// and `B` for a truth value. None can fault.
const NUMBERS: &[&str] = &[
    "len(L)",
    "len(G)",
    "(sum(L) % 7)",
    "max(L ++ [N])",
    "mex(L)",
    "(nim_sum(L) % 8)",
    "count(x > N for x in L)",
    "(sum(len(r) * sum(r) for r in G) % 5)",
    "(let t = L; if t == [] then N else t[N % len(t)])",
    "(let t = L; let v = N; if v in t then index_of(t, v) else 3)",
    "(if B then N else N)",
    "(weight(L) % 6)",
    "depth(N % 6)",
    "steps(N % 9)",
    "squares(N % 8)",
];
const LISTS: &[&str] = &[
    "(L ++ L)",
    "(L ++ [N])",
    "[x for x in L if B or x % 2 == 0]",
    "[(x + N) % 6 for x in L]",
    "[x for r in G, x in r]",
    "[(x * y) % 5 for x in L, y in 1..N % 3]",
    "sorted(L)",
    "reversed(L)",
    "repeat(N, N % 4)",
    "(N % 3..N % 6)",
    "first(L, N)",
    "(let t = L; if t == [] then t else remove_at(t, N % len(t)))",
    "(let t = L; let v = N; if v in t then remove(t, v) else t)",
    "(let t = L; if t == [] then t else with(t, N % len(t), N))",
    "(let t = G; if t == [] then L else t[N % len(t)])",
    "(if B then L else L)",
    "digits(N + 9, 3)",
    "divisors(N + 4)",
    "distinct(L)",
    "spread([N % 6])",
    "reachable([x % 6 for x in L], [x % 6 for x in L], neighbours(2, 3))",
    "reachable([0], 0..5, links(6, [[x % 6, (x + N) % 6] for x in L]))",
];
const GRIDS: &[&str] = &[
    "(G ++ [L])",
    "[L, L]",
    "[r for r in G if len(r) != N]",
    "[r ++ [N] for r in G]",
    "[first(L, x) for x in first(L, 3)]",
    "reversed(G)",
    "sorted(G)",
    "subsets(first(L, 2))",
    "cartesian(first(L, 2), [N, 1])",
    "(if B then G else G)",
];
const TRUTHS: &[&str] = &[
    "(N in L)",
    "(L in G)",
    "(L == L)",
    "(G != G)",
    "(N < N)",
    "(N in [0, 2, 3, 5, 7, 11, 13, 17, 19, 23])",
    "([N, N] in [[a, (a * a + 1) % 5] for a in 0..11])",
    "any(x == N for x in L)",
    "all(len(r) < N for r in G)",
];

const DEFS: &str = "def first(t, n) = t[0..min(len(t), n) - 1]
def weight(t) = if t == [] then 1 else t[0] + 2 * weight(t[1..len(t) - 1]) % 11
def depth(i) = if i >= len(xs) or xs[i] == 0 then 0 else 1 + depth(i + xs[i])
def steps(n) = if n < 2 then n else (steps(n - 1) + steps(n - 2)) % 7
def squares(n) = count(is_square(n + j) for j in 0..40)
def distinct(t) = if t == [] then t else [t[0]] ++ distinct([x for x in t if x != t[0]])
def spread(seen) = let more = [c for c in 0..5 if c in xs and c not in seen and any(abs(c - s) == 1 for s in seen)];
    if more == [] then seen else spread(seen ++ more)
";

fn expanded(random: &mut Rng, form: &str, depth: u32) -> String {
    let mut text = String::new();
    for letter in form.chars() {
        let (leaves, forms): (&[&str], _) = match letter {
            'N' => (&["k", "clock", "len(xs)", "1", "2"], NUMBERS),
            'L' => (&["xs", "xs", "set", "[k, 1]"], LISTS),
            'G' => (&["grid", "grid", "[xs]"], GRIDS),
            'B' => (&["(k > 1)", "(clock % 2 == 0)", "(xs == [])"], TRUTHS),
            _ => {
                text.push(letter);
                continue;
            }
        };
        let choices = if depth == 0 || random.u8(..4) == 0 { leaves } else { forms };
        let choice = choices[random.usize(..choices.len())];
        text += &expanded(random, choice, depth.saturating_sub(1));
    }
    text
}

/// The score shows any wrong item in the margin, and the state shows it in the count of positions.
fn rules(random: &mut Rng) -> String {
    let changes = [
        "xs = first([x % 8 for x in L], 5)",
        "if B { xs = first(xs ++ [N % 8], 6) }",
        "set = [x for x in set if x != N]",
        "set = [x for x in 0..9 if x in set or x in L]",
        "grid = (let t = G; [first(r, 3) for r in t[0..min(len(t), 3) - 1]])",
        "if grid != [] { grid[k % len(grid)] = first(L, 3) }",
        "for x in first(L, 4) { if x in set { set = remove(set, x) } else { xs = first([x % 8] ++ xs, 5) } }",
        "require B or k == 1",
    ];
    let mut body = || {
        let chosen: Vec<&str> = (0..2).map(|_| changes[random.usize(..changes.len())]).collect();
        expanded(random, &format!("score N - weight(first(L, 6)); {}", chosen.join("; ")), 2)
    };
    format!(
        "state clock = 4\nstate xs = [2, 1, 3]\nstate set = [0, 2, 3, 7]\nstate grid = [[1], [], [2, 0]]\n{DEFS}\
         move one(k in 1..3) {{ clock -= 1; {} }}\nmove two(k in set) {{ clock -= 1; {} }}\n",
        body(),
        body()
    )
}

#[test]
fn lists_of_any_length_agree_with_the_reference() {
    let (asked, mut compiled) = ("[margin(), positions(), paths(), margin(xs = [], clock = 3)]", 0);
    for seed in seeds(24) {
        let rules = rules(&mut Rng::with_seed(seed));
        let expected = run_with(&["eval", "-", asked, "--engine", "reference"], &rules);
        let engine = ["portable", "portable", "compiled"][seed as usize % 3];
        let found = run_with(&["eval", "-", asked, "--engine", engine, "--verify", "--verbose"], &rules);
        let agree = expected.status == 0 && found.stdout == expected.stdout && !found.stderr.contains("disagree");
        assert!(agree, "WHOWINS_SEED={seed}\n{rules}\n{expected}\n{found}");
        compiled += usize::from(found.stderr.contains("compiled moves") && !found.stderr.contains("interpreted moves"));
    }
    assert!(10 * compiled >= 9 * seeds(24).count(), "only {compiled} files were compiled");
}

/// The answers are those of the scripts in `benches/peers/python`.
#[test]
fn ordinary_files_are_compiled() {
    for (file, asked, expected) in [
        ("hex", "wins(n = 3)", "true"),
        ("chomp", "wins(r = 5, c = 6)", "true"),
        ("node-kayles-edges", "wins()", "true"),
        ("connect-four-columns", "draws(W = 4, H = 4)", "true"),
    ] {
        let found = run(&["eval", &format!("tests/ordinary/{file}.game"), asked, "--verbose"]).exits(0);
        let is_compiled = found.stderr.contains("compiled moves") && !found.stderr.contains("interpreted moves");
        assert!(found.stdout.trim_end() == expected && is_compiled, "{found}");
    }
}

#[test]
fn a_recursion_without_end_meets_the_limit_on_calls() {
    let rules = "state xs = [1, 2]  def grow(t) = if len(xs) > 2 then t else grow(t)
        move add(k in 1..2) { require len(xs) < 5; xs = grow(xs) ++ [k] }";
    for engine in ["reference", "compiled", "portable"] {
        run_with(&["eval", "-", "wins()", "--engine", engine], rules).exits(3);
    }
}
