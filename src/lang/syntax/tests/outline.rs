//! A tree as text without spans, with every operation in parentheses.

use crate::lang::syntax::tree::*;

fn all<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(" ")
}

fn name(name: &Name) -> String {
    name.text.clone()
}

pub fn file(declarations: &[Declaration]) -> String {
    all(declarations, declaration)
}

fn declaration(declaration: &Declaration) -> String {
    use DeclarationKind::*;
    match &declaration.kind {
        Game(title) => format!("(game {title:?})"),
        Players(names) => format!("(players {})", all(names, name)),
        Param { name, value } => format!("(param {} {})", name.text, expr(value)),
        State { name, domain: None, value } => format!("(state {} {})", name.text, expr(value)),
        State { name, domain: Some(of), value } => format!("(state {}:{} {})", name.text, domain(of), expr(value)),
        Def { name: own, args, body } => {
            format!("(def {} [{}] {})", own.text, all(args.as_deref().unwrap_or_default(), name), expr(body))
        }
        Permutation { name: own, args, size, place, image } => {
            format!(
                "(permutation {} [{}] {} {} {})",
                own.text,
                all(args.as_deref().unwrap_or_default(), name),
                expr(size),
                place.text,
                expr(image)
            )
        }
        Move { name, args, player, body } => {
            let args = all(args, |arg| match arg {
                MoveArg::In { pattern, list } => format!("{}:{}", pattern.text(), expr(list)),
                MoveArg::From { name, variable } => format!("{}<-{}", name.text, variable.text),
            });
            let player = player.as_ref().map_or("anyone", |player| &player.text);
            format!("(move {} [{args}] {player} {})", name.text, block(body))
        }
        When { condition, result, .. } => match result {
            GameResult::Wins(player) => format!("(when {} wins {})", expr(condition), expr(player)),
            GameResult::Loses(player) => format!("(when {} loses {})", expr(condition), expr(player)),
            other => format!("(when {} {other:?})", expr(condition)),
        },
        Claim { text, expects_counterexample, clauses, body, .. } => {
            let word = if *expects_counterexample { "refute" } else { "claim" };
            format!("({word} {text:?} [{}] {})", all(clauses, clause), expr(body))
        }
        View { kind, parts } => format!("(view {} {})", kind.text, all(parts, expr)),
        Symmetry { lists, permutations } => format!("(symmetry {} {})", lists.len(), permutations.len()),
        Strategy { name, player, allows } => {
            let allows = all(allows, |(name, condition)| format!("{}:{}", name.text, expr(condition)));
            format!("(strategy {} {} {allows})", name.text, player.text)
        }
    }
}

fn domain(of: &Domain) -> String {
    match of {
        Domain::Between(low, high) => format!("{}..{}", expr(low), expr(high)),
        Domain::List(item) => format!("[{}]", domain(item)),
        other => format!("{other:?}"),
    }
}

fn block(statements: &[Statement]) -> String {
    use StatementKind::*;
    let shown = all(statements, |statement| match &statement.kind {
        Require(condition) => format!("(require {})", expr(condition)),
        Assign { target, places, op, value } => {
            let op = op.map_or(String::new(), |op| format!("{op:?}"));
            format!("({op}= {} [{}] {})", target.text, all(places, expr), expr(value))
        }
        Let(names, value) => format!("(let {} {})", pattern(names), expr(value)),
        If(condition, then, otherwise) => format!("(if {} {} {})", expr(condition), block(then), block(otherwise)),
        For(names, list, body) => format!("(for {} {} {})", pattern(names), expr(list), block(body)),
        Split(heap, parts) => format!("(split {} {})", heap.text, all(parts, expr)),
        Again => "again".to_owned(),
        Score(points) => format!("(score {})", expr(points)),
    });
    format!("{{{shown}}}")
}

fn pattern(names: &Pattern) -> String {
    match names {
        Pattern::Name(one) => name(one),
        Pattern::List(parts, _) => format!("[{}]", all(parts, pattern)),
    }
}

fn clause(clause: &Clause) -> String {
    match clause {
        Clause::Bind(names, list) => format!("{}:{}", pattern(names), expr(list)),
        Clause::Filter(condition) => format!("?{}", expr(condition)),
    }
}

pub fn argument(argument: &Argument) -> String {
    argument.key.iter().map(|key| expr(key) + "=").collect::<String>() + &expr(&argument.value)
}

pub fn expr(whole: &Expr) -> String {
    use ExprKind::*;
    match &whole.kind {
        Int(value) => value.to_string(),
        Bool(value) => value.to_string(),
        Text(text) => format!("{:?}", text.text),
        Name(one) => name(one),
        Turn | Last | Opening | Stuck => format!("{:?}", whole.kind),
        Prev(field) => format!("Prev.{}", field.text),
        Member(owner, field) => format!("{}.{}", owner.text, field.text),
        Negate(operand) => format!("(- {})", expr(operand)),
        Not(operand) => format!("(not {})", expr(operand)),
        Binary(op, left, right) => format!("({} {op:?} {})", expr(left), expr(right)),
        Logic(op, left, right) => format!("({} {op:?} {})", expr(left), expr(right)),
        Compare(first, links) => format!("({} {})", expr(first), all(links, |(op, e)| format!("{op:?} {}", expr(e)))),
        Range(low, high) => format!("({}..{})", expr(low), high.as_deref().map_or(String::new(), expr)),
        If(condition, then, otherwise) => format!("(if {} {} {})", expr(condition), expr(then), expr(otherwise)),
        Let(names, value, body) => format!("(let {} {} {})", pattern(names), expr(value), expr(body)),
        List(items) => format!("[{}]", all(items, expr)),
        Comprehension(item, clauses) => format!("[{} | {}]", expr(item), all(clauses, clause)),
        Index(list, place) => format!("(at {} {})", expr(list), expr(place)),
        Call(function, arguments) => format!("{}({})", function.text, all(arguments, argument)),
    }
}
