//! What well-formed text means.

use super::outline;
use crate::lang::syntax::tree::{DeclarationKind, ExprKind};
use crate::lang::syntax::{parse_expression, parse_file, parse_override};

#[track_caller]
fn expressions(cases: &[(&str, &str)]) {
    for (text, tree) in cases {
        assert_eq!(parse_expression(text).map(|parsed| outline::expr(&parsed)).as_deref(), Ok(*tree), "{text}");
    }
}

#[track_caller]
fn files(cases: &[(&str, &str)]) {
    for (text, tree) in cases {
        assert_eq!(parse_file(text).map(|parsed| outline::file(&parsed)).as_deref(), Ok(*tree), "{text}");
    }
}

#[test]
fn each_level_binds_tighter_than_the_one_before() {
    expressions(&[
        ("a <=> b => c or d and not e", "(a Iff (b Implies (c Or (d And (not e)))))"),
        ("not a and b or c => d <=> e", "(((((not a) And b) Or c) Implies d) Iff e)"),
        ("not a in b..c xor d + e * -f ** g", "(not (a In (b..(c Xor (d Add (e Multiply (- (f Power g))))))))"),
        ("-a ** b * c + d xor e..f == g", "((((((- (a Power b)) Multiply c) Add d) Xor e)..f) Equal g)"),
        ("2 ** -a * b", "((2 Power (- a)) Multiply b)"),
        ("-xs[0][1] ** f(a)[2]", "(- ((at (at xs 0) 1) Power (at f(a) 2)))"),
        ("(a + b) * c", "((a Add b) Multiply c)"),
    ]);
}

#[test]
fn operators_group_to_the_left_but_for_two() {
    expressions(&[
        ("a - b + c ++ d", "(((a Subtract b) Add c) Join d)"),
        ("a / b // c % d * e", "((((a Divide b) FloorDivide c) Remainder d) Multiply e)"),
        ("a ** b ** c", "(a Power (b Power c))"),
        ("a => b => c", "(a Implies (b Implies c))"),
        ("a--b", "(a Subtract (- b))"),
    ]);
}

#[test]
fn comparisons_chain_unless_in_parentheses() {
    expressions(&[
        ("1 <= k < n != m", "(1 LessOrEqual k Less n NotEqual m)"),
        ("(a > b) == (c >= d)", "((a Greater b) Equal (c GreaterOrEqual d))"),
        ("a not\n in b", "(a NotIn b)"),
    ]);
}

#[test]
fn if_and_let_reach_as_far_as_they_can() {
    expressions(&[
        ("if a then b else if c then d else e + 1", "(if a b (if c d (e Add 1)))"),
        ("let [a, [b, c]] = p; let d = 1; a <=> d", "(let [a [b c]] p (let d 1 (a Iff d)))"),
        ("if if a then b else c then let x = 1; x else 2", "(if (if a b c) (let x 1 x) 2)"),
    ]);
}

#[test]
fn lists_calls_and_questions() {
    expressions(&[
        ("[[], [1, 2,],]", "[[] [1 2]]"),
        ("[a for a in xs if p, [b, c] in ys if q if r]", "[a | a:xs ?p [b c]:ys ?q ?r]"),
        ("sum(if a then 1 else 0 for a in xs if a)", "sum([(if a 1 0) | a:xs ?a])"),
        ("xs[1..n - 1]", "(at xs (1..(n Subtract 1)))"),
        ("loses(m, pile = 5, turn = last, prev.k = a == b,)", "loses(m pile=5 Turn=Last Prev.k=(a Equal b))"),
        ("best(split.k, move.in_)", "best(split.k move.in_)"),
        ("turn..last", "(Turn..Last)"),
    ]);
}

#[test]
fn literals() {
    expressions(&[
        ("1_000", "1000"),
        ("9223372036854775807", "9223372036854775807"),
        ("-9223372036854775808", "-9223372036854775808"),
        (r##""a \"b\" \\ # c""##, r##""a \"b\" \\ # c""##),
    ]);
}

#[test]
fn a_name_may_start_with_a_keyword() {
    expressions(&[("notes or order in index and iffy", "(notes Or ((order In index) And iffy))")]);
    files(&[("state turns = 1 state lasting = truest", "(state turns 1) (state lasting truest)")]);
}

#[test]
fn declarations() {
    files(&[
        ("", ""),
        ("game \"Nim\" players A, B; param n = 1", "(game \"Nim\") (players A B) (param n 1)"),
        ("state a: list of list of 0..n - 1 = []", "(state a:[[0..(n Subtract 1)]] [])"),
        ("state a: heaps = b state c: int=-1", "(state a:Heaps b) (state c:Int (- 1))"),
        ("def f(a, b) = a def g = 1", "(def f [a b] a) (def g [] 1)"),
        ("permutation p(a) on n: i -> i - a", "(permutation p [a] n i (i Subtract a))"),
        ("move m(h from hs, k in 1..h) for A {}", "(move m [h<-hs k:(1..h)] A {})"),
        ("when stuck: if a then A else B loses", "(when Stuck loses (if a A B))"),
        ("when a: draw when b: solved when c: most points", "(when a Draw) (when b Solved) (when c MostPoints)"),
        ("refute \"t\" for a in 0.., b in 1.. if b > a: c", "(refute \"t\" [a:(0..) b:(1..) ?(b Greater a)] c)"),
        ("strategy s for A { take: after(n) == 0\n split: true }", "(strategy s A take:(after(n) Equal 0) split:true)"),
    ]);
}

#[test]
fn statements() {
    let cases = [
        ("require a x //= 2; g[i][j] = 1", "(require a) (FloorDivide= x [] 2) (= g [i j] 1)"),
        ("let [a, b] = p for i in a { again }", "(let [a b] p) (for i a {again})"),
        ("if a { x += 1 } else if b {} else { again }", "(if a {(Add= x [] 1)} {(if b {} {again})})"),
        ("split h into a, h - a score -1", "(split h a (h Subtract a)) (score (- 1))"),
        ("score[turn] += 1 score [1, 2][k] score = 2", "(Add= score [Turn] 1) (score (at [1 2] k)) (= score [] 2)"),
    ];
    for (body, tree) in cases {
        files(&[(&format!("move m {{ {body} }}"), &format!("(move m [] anyone {{{tree}}})"))]);
    }
}

#[test]
fn unreserved_keywords_are_names_elsewhere() {
    files(&[
        ("state list: list of nat = of", "(state list:[Nat] of)"),
        ("param strategy = draw def on = wins + most", "(param strategy draw) (def on [] (wins Add most))"),
        ("when solved: draw wins", "(when solved wins draw)"),
        ("move move {} move if {}", "(move move [] anyone {}) (move if [] anyone {})"),
    ]);
}

#[test]
fn overrides() {
    let cases =
        [("n=2*3", "n=(2 Multiply 3)"), ("a=5,12", "a=[5 12]"), ("a=5,", "a=[5]"), ("prev.k=-1", "Prev.k=(- 1)")];
    for (text, tree) in cases {
        assert_eq!(outline::argument(&parse_override(text).unwrap()), tree);
    }
}

#[test]
fn spans_lie_in_the_text_as_written() {
    let text = "# 註\nstate　剩餘 ＝ （１ ≤ 2）  # more\n";
    let parsed = parse_file(text).unwrap();
    let DeclarationKind::State { name, value, .. } = &parsed[0].kind else { panic!("{parsed:?}") };
    let ExprKind::Compare(first, _) = &value.kind else { panic!("{value:?}") };
    let written = [parsed[0].span, name.span, value.span, first.span].map(|span| &text[span.range()]);
    assert_eq!(written, ["state　剩餘 ＝ （１ ≤ 2）", "剩餘", "（１ ≤ 2）", "１"]);
    assert!(!name.span.inline && parse_expression("1").unwrap().span.inline);
}
