//! What a position must hold, and which questions the rules can answer.

use std::collections::BTreeSet;

use crate::lang::rules::{Builtin, Domain, Expr, ExprKind, GameResult, Reads, Rules, StatementKind};

/// How much of `prev.k` a position holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    Presence,
    Value,
}

#[derive(Clone, Debug)]
pub struct RuleFacts {
    /// Play is restricted by this strategy, and the strategy's adversary makes every choice.
    pub strategy: Option<usize>,
    /// The params that play depends on. The others only set the start.
    pub params: BTreeSet<usize>,
    pub keeps_turn: bool,
    pub keeps_last: bool,
    pub keeps_opening: bool,
    /// One for each of `Rules::arguments`; empty if nothing is kept.
    pub keeps_prev: Vec<Keep>,
    pub uses_again: bool,
    /// The rules are a puzzle, in which play that never ends counts as a loss, not a draw.
    pub must_finish: bool,
    /// Why no position has a Grundy value.
    pub not_impartial: Option<&'static str>,
}

impl RuleFacts {
    pub fn of(rules: &Rules, strategy: Option<usize>) -> RuleFacts {
        let mut reads = Reads::default();
        let mut uses_again = false;
        for rule in &rules.moves {
            rule.each_expr(&mut |expr| reads.add(expr, &rules.defs));
            rule.each_statement(&mut |statement| uses_again |= matches!(statement.kind, StatementKind::Again));
            reads.turn |= rule.player.is_some();
        }
        rules.ends.iter().for_each(|end| reads.add(&end.condition, &rules.defs));
        let mut sides_differ = reads.turn || reads.last;

        let mut bare_last = false;
        for end in &rules.ends {
            let (GameResult::Wins(player) | GameResult::Loses(player)) = &end.result else { continue };
            sides_differ |= !names_no_player(player, rules);
            match player.kind {
                ExprKind::Turn => {}
                ExprKind::Last => bare_last = true,
                _ => {
                    reads.add(player, &rules.defs);
                    reads.turn = true;
                }
            }
        }
        if let Some(index) = strategy {
            reads.turn = true;
            rules.strategies[index].allows.iter().flatten().for_each(|body| reads.add(&body.expr, &rules.defs));
        }
        rules.state.iter().for_each(|variable| add_bounds(&variable.domain, rules, &mut reads));
        rules.symmetries.iter().for_each(|symmetry| reads.add(&symmetry.permutation.expr, &rules.defs));

        let keep = |argument: usize| match (reads.prev.contains(&argument), reads.has_prev.contains(&argument)) {
            (true, _) => Keep::Value,
            (false, true) => Keep::Presence,
            (false, false) => Keep::Nothing,
        };
        let keeps_any = !reads.prev.is_empty() || !reads.has_prev.is_empty();
        let reasons = [
            (rules.is_puzzle(), "a puzzle has only one player"),
            (rules.for_points, "this is a game for points"),
            (uses_again, "a move uses `again`, so the players do not take turns"),
            (sides_differ || strategy.is_some(), "the rules tell the two players apart"),
        ];
        let not_impartial = reasons.into_iter().find(|(applies, _)| *applies).map(|(_, reason)| reason);
        let two_players = !rules.is_puzzle();
        RuleFacts {
            strategy,
            keeps_turn: two_players && (reads.turn || reads.last),
            keeps_last: two_players && (reads.last || bare_last),
            keeps_opening: reads.opening,
            keeps_prev: if keeps_any { (0..rules.arguments.len()).map(keep).collect() } else { Vec::new() },
            uses_again,
            must_finish: rules.is_puzzle() && strategy.is_none(),
            not_impartial,
            params: reads.params,
        }
    }
}

fn add_bounds(domain: &Domain<crate::lang::rules::Body>, rules: &Rules, reads: &mut Reads) {
    match domain {
        Domain::Between(low, high) => [low, high].into_iter().for_each(|bound| reads.add(&bound.expr, &rules.defs)),
        Domain::List(items) => add_bounds(items, rules, reads),
        _ => {}
    }
}

/// Whether a result's player is given only relative to the player to move.
fn names_no_player(player: &Expr, rules: &Rules) -> bool {
    match &player.kind {
        ExprKind::Turn | ExprKind::Last => true,
        ExprKind::Builtin(Builtin::Other, args) => args.iter().all(|arg| names_no_player(arg, rules)),
        ExprKind::If(condition, yes, no) => {
            let reads = Reads::of(condition, &rules.defs);
            !reads.turn
                && !reads.last
                && [yes, no].into_iter().all(|arm| crate::base::deep(|| names_no_player(arm, rules)))
        }
        _ => false,
    }
}
