//! What the checked rules say.

use super::{NIM, load};
use crate::lang::rules::{Domain, ExprKind, Type};

fn list(items: Type) -> Type {
    Type::List(Box::new(items))
}

#[test]
fn a_missing_prev_is_soft_only_in_the_parts_of_a_require() {
    let cases = [
        ("require k != prev.k", true),
        ("require not (opening => 1 <= abs(prev.k) < 3)", true),
        ("require id(prev.k) > 1", true),
        ("require count(i == prev.k for i in 1..2) > 0", true),
        ("require (if opening then 1 else 2) < prev.k", true),
        ("if k > 1 { require k != prev.k }", true),
        ("require if opening then true else k != prev.k", false),
        ("require (let p = 1; k != prev.k)", false),
        ("require all(i != prev.k for i in 1..2)", false),
        ("require any([k == prev.k])", false),
        ("if k == prev.k { require false }", false),
        ("pile -= prev.k", false),
    ];
    for (body, expected) in cases {
        let rules = load(&format!("state pile = 9 def id(x) = x move take(k in 1..3) {{ {body} }}")).rules;
        let mut found = Vec::new();
        rules.moves[0].each_expr(&mut |expr| {
            expr.walk(&mut |inner| {
                found.extend(if let ExprKind::Prev { soft, .. } = inner.kind { Some(soft) } else { None })
            })
        });
        assert_eq!(found, [expected], "{body}");
    }
}

#[test]
fn state_without_a_type_takes_one_from_its_start() {
    let rules = load("state a = 1 state b = a > 0 state c = [] state d = [[], [true]] state e: int = 0").rules;
    let types: Vec<Type> = rules.state.iter().map(|variable| variable.ty.clone()).collect();
    assert_eq!(types, [Type::Int, Type::Bool, list(Type::Int), list(list(Type::Bool)), Type::Int]);
    let domains: Vec<String> = rules.state.iter().map(|variable| format!("{:?}", variable.domain)).collect();
    assert_eq!(domains, ["Nat", "Bool", "List(Nat)", "List(List(Bool))", "Int"]);
    assert!(matches!(load("state a: heaps = []").rules.state[0].domain, Domain::Heaps));
}

#[test]
fn an_empty_param_takes_its_type_from_its_use() {
    let rules = load("param walls = [] param spare = [] state at = [0, 0] when at in walls: draw").rules;
    assert_eq!([&rules.params[0].ty, &rules.params[1].ty], [&list(list(Type::Int)), &list(Type::Int)]);
}

#[test]
fn defs_know_what_they_reach() {
    let defs = "def top = ping(1) def ping(n) = pong(n) + m def pong(n) = ping(n) + pile def own(n) = own(n) + turn
                def asks = wins()";
    let rules = load(&format!("{NIM}{defs}")).rules;
    let facts =
        rules.defs.iter().map(|def| (def.recursive, def.reads.params.len(), def.reads.state.len(), def.reads.asks));
    assert_eq!(
        facts.collect::<Vec<_>>(),
        [(false, 1, 1, false), (true, 1, 1, false), (true, 1, 1, false), (true, 0, 0, false), (false, 0, 0, true)]
    );
}

#[test]
fn arguments_of_one_name_have_a_type_only_where_the_moves_agree() {
    let rules = load("move a(i in 1..2, j in [true]) {} move b(j in [1], i in [2]) {}").rules;
    assert_eq!(rules.arguments.iter().map(|argument| argument.ty.clone()).collect::<Vec<_>>(), [Some(Type::Int), None]);
}

#[test]
fn a_strategy_reads_each_namesake_by_its_own_order_of_arguments() {
    let text = "state xs = [1] move a(h from xs, go in [true]) {} move b {} move a(go in [true], h from xs) {}
                strategy s for Second { a: go }";
    let strategy = &load(text).rules.strategies[0];
    let slots = strategy.allows.iter().map(|allow| match allow.as_ref()?.expr.kind {
        ExprKind::Local(slot) => Some(slot),
        _ => None,
    });
    assert_eq!((strategy.player, slots.collect::<Vec<_>>()), (1, vec![Some(1), None, Some(0)]));
}

#[test]
fn either_score_or_its_result_makes_a_game_for_points() {
    let for_points = |text| load(text).rules.for_points;
    assert!(for_points("move a { if true { score 1 } }") && for_points("when stuck: most points"));
    assert!(!for_points("state score = [0, 0] move a { score[turn] += 1 }"));
}
