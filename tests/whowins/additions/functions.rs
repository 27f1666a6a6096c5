//! Removal, products and graphs.

use super::{agreed, refused, value};
use crate::random::seeds;
use crate::support::run_with;

const PILE: &str = "state pile = 3  move take(k in 1..2) { pile -= k }\n";

#[test]
fn functions_give_what_the_manual_says() {
    for (expression, expected) in [
        ("remove([3, 1, 3], 3)", "[1, 3]"),
        ("remove([[1], [2]], [2])", "[[1]]"),
        ("remove_at(4..6, 1)", "[4, 6]"),
        ("cartesian(1..2, [7, 7])", "[[1, 7], [1, 7], [2, 7], [2, 7]]"),
        ("cartesian(repeat([false, true], 2))", "[[false, false], [false, true], [true, false], [true, true]]"),
        ("cartesian(0..h for h in [1, 0])", "[[0, 0], [1, 0]]"),
        ("cartesian(repeat(1..2, 0))", "[[]]"),
        ("cartesian(0..10 ** 18, 0..10 ** 18, [])", "[]"),
        ("neighbours(2, 2)", "[[1, 2], [0, 3], [0, 3], [1, 2]]"),
        ("neighbours(2, 3, [[1, 2], [0, -1]])", "[[5], [0], [1], [], [3], [4]]"),
        ("neighbours(0, 10 ** 18)", "[]"),
        ("links(4, [[2, 0, 9], [0, 1], [1, 1]])", "[[2, 1], [0, 1], [0], []]"),
        ("reachable([2, 9, 2], 0..3, [[1], [], [0, -5], [2]])", "[0, 1, 2]"),
        ("reachable([0], [0, 2], [[1], [2], []])", "[0]"),
        ("reachable([0], 0..10 ** 18, [[1], [0]])", "[0, 1]"),
    ] {
        assert_eq!(value(PILE, expression), expected, "{expression}");
    }
}

#[test]
fn reachable_is_the_closure_that_a_def_works_out() {
    let closure = "def grown(seen, within, steps) =
        let more = [v for v in 0..7 if v in within and (v in seen or any(v in steps[u] for u in seen if u in within))];
        if more == seen then seen else grown(more, within, steps)";
    let graph = |seed| {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut some = |most| (0..dice.usize(..=most)).map(|_| dice.i64(0..8)).collect::<Vec<i64>>();
        let arguments = format!("{:?}, {:?}, {:?}", some(3), some(16), [(); 8].map(|()| some(3)));
        format!("reachable({arguments}) == grown({arguments})")
    };
    let tests: Vec<String> = seeds(60).map(graph).collect();
    assert_eq!(value(&format!("{PILE}{closure}"), &format!("all([{}])", tests.join(", "))), "true");
}

#[test]
fn nogo_on_a_strip_agrees_with_a_brute_force() {
    let rules = "param n = 1  state board = repeat(0, n)
        def around = neighbours(1, n)
        def holding(s) = [c for c in indices(board) if board[c] == s]
        def breathes(s) = reachable([d for c in holding(0), d in around[c]], holding(s), around) == holding(s)
        move put(c in holding(0)) { board[c] = turn + 1; require breathes(1) and breathes(2) }";
    assert_eq!(value(rules, "[n for n in 1..7 if loses(n)]"), "[1, 4]");
}

#[test]
fn hackenbush_obeys_the_fusion_principle() {
    let rules = "state edges = [[0, 1], [0, 2], [1, 2], [2, 3], [3, 3]]
        move cut(i in indices(edges)) {
            let rest = remove_at(edges, i)
            edges = [e for e in rest if e[0] in reachable([0], 0..3, links(4, rest))]
        }";
    // The triangle fuses to three loops, worth 1, beside a stalk of two.
    assert_eq!(value(rules, "grundy()"), "3");
    agreed("stats", rules, &[]);
}

#[test]
fn a_claim_is_proved_through_the_new_functions() {
    let rules = "state pile = 9  move take(k in remove(1..4, 4)) { pile -= k }
        claim \"a\" for pile in 0..: loses(pile) <=> remove_at([pile, 7, pile % 4], 1)[1] == cartesian([pile], [0])[0][1]";
    assert!(run_with(&["check", "-"], rules).exits(0).stdout.contains("proved"));
}

#[test]
fn a_file_keeps_its_own_meaning_of_a_name() {
    let rules = format!(
        "{PILE}def links = 1  def cells = 2  param rows = 3  def remove(a) = a  def cartesian(a, b) = [[b, a]]
        def reachable = 5  move remove([a, b] in cartesian(0, 3)) {{ pile -= a + b }}"
    );
    assert_eq!(value(&rules, "[links(), cells(), rows, remove(4), reachable, options()]"), "[1, 2, 3, 4, 5, 3]");
}

#[test]
fn faults_and_habits_are_explained() {
    for (statement, words) in [
        ("xs = remove(xs, 7)", "`remove` cannot find 7 in [1, 2]"),
        ("xs = remove_at(xs, 2)", "`remove_at` got place 2"),
        ("xs = reachable([1], xs, [[1], [2]])", "comes to 2, which is not among the vertices 0..1"),
        ("xs = links(2, [xs])[0]", "the edge [1, 2], but 2 is not among"),
        ("xs = links(2, [[xs[0]]])[0]", "edges with two ends"),
        ("xs = neighbours(2, 2, [[1]])[0]", "steps of two numbers"),
        ("xs = neighbours(-1, 2)[0]", "not negative"),
        ("xs.remove(1)", "`xs = remove(xs, value)`"),
        ("del xs[0]", "`xs = remove_at(xs, i)`"),
        ("xs = pop(xs)", "`remove_at(xs, len(xs) - 1)`"),
        ("xs = xs - [1]", "`remove(xs, value)`"),
        ("xs = product(xs, xs)", "`cartesian(xs, ys)`"),
        ("xs = itertools.product(xs, xs)", "`cartesian(xs, ys)`"),
        ("xs = cartesian(xs, 2)[0]", "`cartesian(repeat(xs, n))`"),
        ("xs = neighbors(2, 2)[0]", "did you mean `neighbours`"),
    ] {
        for engine in ["reference", "compiled"] {
            refused(
                &format!("state xs = [1, 2]  move m {{ {statement} }}"),
                &["solve", "-", "--engine", engine],
                words,
            );
        }
    }
}

#[test]
fn a_huge_list_is_a_limit() {
    for expression in
        ["len(cartesian(repeat(0..9, 30)))", "len(neighbours(10 ** 9, 10 ** 10))", "len(links(10 ** 18, []))"]
    {
        run_with(&["eval", "-", expression], PILE).exits(3);
    }
}
