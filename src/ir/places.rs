//! How the moves use the lists of the state: at which places, and whether their lengths can change.

use rustc_hash::FxHashSet;

use super::{Action, Expr, Game, Kind, Source};
use crate::base::deep;
use crate::lang::facts::{Keep, RuleFacts};
use crate::lang::rules::{Builtin, Domain, Rules, Type};

/// Whether a move can use a list of the state other than item by item, at places that are written out.
pub fn has_varying_places(rules: &Rules) -> bool {
    let game = Game::of(rules);
    *game.has_varying_places.get_or_init(|| find(game))
}

/// False where moves assign only to the numbers in lists, so that all positions of a play have the same lengths.
pub fn may_change_lengths(rules: &Rules, facts: &RuleFacts) -> bool {
    /// `new` is `with(with(…))` all the way down to a number, which is how an assignment to an item is lowered.
    fn keeps_lengths(ty: &Type, new: &Expr, is_old: &dyn Fn(&Expr) -> bool) -> bool {
        let Type::List(items) = ty else { return true };
        let Kind::Function(Builtin::With, args) = &new.kind else { return false };
        let is_item = |item: &Expr| matches!(&item.kind, Kind::Index(list, place) if is_old(list) && place.identity() == args[1].identity());
        is_old(&args[0]) && keeps_lengths(items, &args[2], &is_item)
    }
    let resizes = &mut |step: &super::Step| {
        let Action::Update(variable, new) = &step.action else { return false };
        !keeps_lengths(&rules.state[*variable].ty, new, &|old| matches!(old.kind, Kind::State(it) if it == *variable))
    };
    let mut kept = rules.arguments.iter().zip(&facts.keeps_prev);
    kept.any(|(argument, keep)| *keep == Keep::Value && matches!(argument.ty, Some(Type::List(_))))
        || rules.state.iter().any(|variable| has_heaps(&variable.domain))
        || Game::of(rules).transitions.iter().flat_map(|transition| &transition.body).any(|step| step.any(resizes))
}

fn has_heaps<B>(domain: &Domain<B>) -> bool {
    matches!(domain, Domain::Heaps) || matches!(domain, Domain::List(items) if has_heaps(items))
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
