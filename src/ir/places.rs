//! Tells a list that is only some numbers under one name from a list whose places the moves choose.

use rustc_hash::FxHashSet;

use super::{Expr, Game, Kind, Source};
use crate::base::deep;
use crate::lang::rules::{Builtin, Domain, Rules};

/// Whether a move can use a list of the state other than item by item, at places that are written out.
pub fn has_varying_places(rules: &Rules) -> bool {
    let game = Game::of(rules);
    *game.has_varying_places.get_or_init(|| find(game))
}

fn find(game: &Game) -> bool {
    let mut seen = FxHashSet::default();
    let mut uses = |expr: &Expr| uses_whole_list(game, expr, &mut seen);
    let is_list = |domain: &Domain<_>| matches!(domain, Domain::List(_));
    let in_moves = game.transitions.iter().any(|transition| {
        transition.body.iter().any(|step| step.any(&mut |step| uses(step.expr())))
            || transition.binders.iter().any(|binder| match &binder.source {
                Source::Values(list) => uses(list),
                Source::Places(variable) => is_list(&game.domains[*variable]),
            })
    });
    game.domains.iter().any(is_list) && (in_moves || game.defs.iter().any(|def| uses(&def.expr)))
}

/// Expressions share their parts, so each is looked at once: the first such use ends the search.
fn uses_whole_list(game: &Game, expr: &Expr, seen: &mut FxHashSet<usize>) -> bool {
    if !seen.insert(expr.identity()) {
        return false;
    }
    let is_flat = |list: &Expr| {
        matches!(list.kind, Kind::State(variable)
            if matches!(&game.domains[variable], Domain::List(items) if !matches!(**items, Domain::List(_))))
    };
    let is_item = |list: &Expr, place: &Expr| is_flat(list) && matches!(place.kind, Kind::Int(_));
    deep(|| match &expr.kind {
        Kind::State(variable) => matches!(game.domains[*variable], Domain::List(_)),
        Kind::Index(list, place) if is_item(list, place) => false,
        Kind::Function(Builtin::With, args) if is_item(&args[0], &args[1]) => uses_whole_list(game, &args[2], seen),
        kind => kind.operands().into_iter().any(|operand| uses_whole_list(game, operand, seen)),
    })
}
