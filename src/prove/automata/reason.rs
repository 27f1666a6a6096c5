//! Puts a proof by automata into words.

use super::drawing;
use super::games::{ClaimGames, Source};
use crate::prove::evidence::{Evidence, Induction};
use crate::prove::{Method, Proof};

pub fn proof(games: &ClaimGames<'_>, cases: u64) -> Proof {
    let automata = drawing::drawings(games);
    let induction = Induction { is_stated: games.source == Source::Stated, example: drawing::example(games) };
    Proof { automata, ..Proof::by(Method::Automaton, cases, reason(games), Evidence::Induction(induction)) }
}

fn reason(games: &ClaimGames<'_>) -> String {
    let (entries, base) = (games.entries.borrow(), games.logic.base.name());
    let classes = || entries.iter().flat_map(|entry| &entry.game.classes);
    let states = |set_kind: usize| -> Option<usize> {
        let sets = classes().filter_map(|class| class.proved[set_kind].as_ref());
        sets.map(|known| known.set.live_states().count()).reduce(|a, b| a + b)
    };
    let (subject, step) = match (states(0), states(1)) {
        (None, None) => {
            return format!(
                "The claim was decided for all numbers at once, by automata that read their {base} digits."
            );
        }
        (_, None) => ("losses", "no move leads from a loss to a loss, every other position has a winning move"),
        (None, _) => ("Grundy values", "each value is the least that no move leads to"),
        _ => ("losses and Grundy values", "they follow from those one move on"),
    };
    let of_games = if entries.len() == 1 { String::new() } else { format!(" of these {} games", entries.len()) };
    if games.source == Source::Stated {
        let all = if classes().any(|class| class.shape.has_free_params()) { "sizes and params" } else { "sizes" };
        let pairs = classes().any(|class| !class.shape.moduli.is_empty());
        let step = if states(1).is_none() {
            "each move from a loss leads to a win, each win has a winning move"
        } else {
            step
        };
        return format!(
            "Play always ends, so the {subject}{of_games} that the claim states were checked by induction. For all {all} at \
             once, {step}, and the ends agree. Automata decided that on the {base} digits of {}.",
            if pairs { "the quotients and remainders" } else { "the numbers" },
        );
    }
    let total = states(0).unwrap_or(0) + states(1).unwrap_or(0);
    format!(
        "Play always ends{}, and automata with {total} state{} in all read the {subject}{of_games} off a position's {base} \
         digits. For all sizes at once, {step}, and the ends agree. The claim was decided on those automata.",
        if games.source == Source::LearnedInReach { " from the claim's starts" } else { "" },
        if total == 1 { "" } else { "s" },
    )
}
