//! Random games as users write them, in families that between them reach every engine and prover.

use fastrand::Rng;

use super::game::{Argument, Board, Game, Move};

/// A game, and the sizes at which its own engine is worth using.
pub struct Case {
    pub game: Game,
    /// The largest piles that the reference engine solves.
    pub small: [i64; 2],
    /// The piles of one large position.
    pub large: [i64; 2],
    /// The last row of a long table.
    pub sweep: [i64; 2],
    /// `grundy` is defined, and is asked too.
    pub impartial: bool,
    /// Endless claims, each as its binders and its formula.
    pub claims: Vec<String>,
}

fn pick<T: Clone>(dice: &mut Rng, items: &[T]) -> T {
    items[dice.usize(..items.len())].clone()
}

fn range(low: i64, highs: &[&str], pile: char) -> Argument {
    Argument::Range { low, highs: highs.iter().map(|high| high.to_string()).collect(), pile }
}

fn take(args: &[Argument], conditions: &[&str], takes: &[(char, &str)]) -> Move {
    Move {
        args: args.to_vec(),
        conditions: conditions.iter().map(|condition| condition.to_string()).collect(),
        takes: takes.iter().map(|(pile, amount)| (*pile, amount.to_string())).collect(),
        ..Move::default()
    }
}

/// A few different amounts, up to `most`.
fn amounts(dice: &mut Rng, most: i64) -> Argument {
    let mut values: Vec<i64> = (0..dice.usize(2..=3)).map(|_| dice.i64(1..=most)).collect();
    values.sort_unstable();
    values.dedup();
    Argument::Among(values)
}

/// Spends a token of the second pile in place of a move.
fn pass() -> Move {
    take(&[], &[], &[('Y', "1")])
}

fn case(moves: Vec<Move>, large: [i64; 2], sweep: [i64; 2]) -> Case {
    Case { game: Game { moves, ..Game::default() }, small: [36, 3], large, sweep, impartial: true, claims: Vec::new() }
}

impl Case {
    /// Leaves normal play, makes it misère, or keeps one move for one player.
    fn varied(mut self, dice: &mut Rng) -> Case {
        match dice.u8(..4) {
            0 => self.game.ends.push("stuck: turn wins".into()),
            1 => self.game.moves.last_mut().expect("there is a move").player = Some(pick(dice, &["First", "Second"])),
            _ => return self,
        }
        Case { impartial: false, ..self }
    }

    fn claiming(self, claims: &[&str]) -> Case {
        Case { claims: claims.iter().map(|claim| claim.to_string()).collect(), ..self }
    }
}

/// A claim that is true of any game and is proved by a period, one that may be true or false, and one
/// that fails beyond `far` if the losses go on.
fn about_periods(dice: &mut Rng, far: i64) -> Vec<String> {
    let (period, from, y) = (pick(dice, &[2, 3, 4, 5, 6, 12, 60]), dice.i64(0..12), dice.i64(0..=1));
    vec![
        "x in 0..: lost(x, 1) or not lost(x, 1)".into(),
        format!("x in {from}..: lost(x + {period}, {y}) == lost(x, {y})"),
        format!("x in 0..: lost(x, {y}) => x < {far}"),
    ]
}

/// Bounded steps, and conditions on remainders.
pub fn bounded_steps(dice: &mut Rng) -> Case {
    let most = dice.i64(2..=5).to_string();
    let first = match dice.u8(..3) {
        0 => take(&[range(1, &[&most], 'X')], &[], &[('X', "«K * (K + 1) ÷ 2»")]),
        1 => take(&[range(dice.i64(1..=2), &[&most, "X"], 'X')], &["«K * (K - 1) ÷ 2 != X % 3»"], &[('X', "K")]),
        _ => take(&[range(1, &[&most], 'X')], &["X % 2 == 0", "«X ÷ 2 % 3» != K"], &[('X', "K")]),
    };
    let second = take(&[amounts(dice, 7)], &[], &[('X', "K")]);
    let case = case(vec![first, pass(), second], [1_000_000_000_000 + dice.i64(0..99), 2], [8000, 1]);
    Case { claims: about_periods(dice, 1_000_000_000), ..case }.varied(dice)
}

/// Bounded steps, of which none may be like the one before.
pub fn bounded_steps_with_memory(dice: &mut Rng) -> Case {
    let most = format!("«{} ÷ 2»", 2 * dice.i64(3..=5));
    let unlike = pick(dice, &["K != prev.K", "K + prev.K != 4", "K % 2 != prev.K % 2"]);
    let moves = vec![take(&[range(1, &[&most], 'X')], &[unlike], &[('X', "K")]), pass()];
    let case = case(moves, [1_000_000_000_000 + dice.i64(0..99), 1], [8000, 1]);
    Case { claims: about_periods(dice, 1_000_000_000), impartial: false, ..case }.varied(dice)
}

/// Two piles that both fall by bounded steps, or by half.
pub fn short_moves(dice: &mut Rng) -> Case {
    let moves = vec![
        take(&[amounts(dice, 4)], &[], &[('X', "K")]),
        take(&[range(1, &[&dice.i64(2..=3).to_string()], 'Y')], &["«(X * Y + K) % 5» != 0"], &[('Y', "K")]),
        take(&[], &["X > 0", "X % 2 == 0"], &[('X', "«X ÷ 2»")]),
    ];
    case(moves, [dice.i64(200..300), dice.i64(200..300)], [150, 150]).varied(dice)
}

/// Relatives of Wythoff's game.
pub fn long_moves(dice: &mut Rng) -> Case {
    let (slope, odd) = (dice.i64(1..=3), pick(dice, &[&[][..], &["«K % 2 == 1»"]]));
    let (most, amount) = (format!("«Y // {slope}»"), format!("«{} * K ÷ 2»", 2 * slope));
    let moves = vec![
        take(&[range(1, &["X"], 'X')], odd, &[('X', "K")]),
        take(&[range(dice.i64(1..=2), &["Y"], 'Y')], &[], &[('Y', "K")]),
        take(&[range(1, &["X", &most], 'X')], &[], &[('X', "K"), ('Y', &amount)]),
    ];
    case(moves, [dice.i64(200..300), dice.i64(200..300)], [100, 100]).varied(dice)
}

/// The amounts are squares, triangular numbers and the like, or one less than a prime.
pub fn sparse_amounts(dice: &mut Rng) -> Case {
    let amount = pick(dice, &["K * (3 * K - 1) ÷ 2", "K * (K + 1) ÷ 2", "K * K * (K + 1) ÷ 2", "(K ** 3 + 5 * K) ÷ 6"]);
    let first = match dice.u8(..4) {
        0 => take(&[range(1, &["X"], 'X')], &["«is_prime(K + 1)»", "K * (K + 1) ÷ 2 != 21"], &[('X', "K")]),
        _ => take(&[range(1, &["«isqrt(2 * X)»"], 'X')], &[], &[('X', &format!("«{amount}»"))]),
    };
    let claims = ["x in 0..: lost(x, 0) => not lost(x, 1)"];
    case(vec![first, pass()], [dice.i64(6000..9000), 1], [8000, 1]).varied(dice).claiming(&claims)
}

/// Relatives of Fibonacci Nim.
pub fn capped_by_the_last_move(dice: &mut Rng) -> Case {
    let cap = format!("K <= {} * prev.K ÷ 2", 2 * dice.i64(1..=3));
    let first = take(&[range(1, &["X"], 'X')], &["opening => «K < X»", &cap], &[('X', "K")]);
    let second = take(&[range(1, &["X"], 'X')], &["opening => «K < X»", &cap], &[('Y', "1"), ('X', "K")]);
    Case { impartial: false, ..case(vec![first, second], [dice.i64(3000..4000), 1], [3000, 1]) }
}

/// Two piles with linear rules and no period, for the automata.
pub fn linear_piles(dice: &mut Rng) -> Case {
    let most = format!("«{} ÷ 3»", 3 * dice.i64(1..=2));
    let moves = vec![
        take(&[range(1, &["X"], 'X')], pick(dice, &[&[][..], &["«K % 2 == 1»"]]), &[('X', "K")]),
        take(&[range(1, &["Y"], 'Y')], &[], &[('Y', "K")]),
        take(&[range(1, &[&most], 'X')], &[], &[('X', "K"), ('Y', "K")]),
    ];
    let claims = ["x in 0.., y in 0..: lost(x, y) => not lost(x + 1, y)", "x in 0.., y in 0..: lost(x, y) => y < 2"];
    case(moves, [dice.i64(200..300), dice.i64(200..300)], [100, 100]).claiming(&claims)
}

/// Piles fall by a share of their size, so play reaches few of the positions below the start.
pub fn shares(dice: &mut Rng) -> Case {
    let third = format!("«(X - X % {0}) ÷ {0}»", dice.i64(3..=4));
    let moves = vec![
        take(&[], &["X > 0"], &[('X', "«X - X // 2»")]),
        take(&[range(1, &["2"], 'Y')], &["X > 3"], &[('Y', "K"), ('X', &third)]),
    ];
    case(moves, [dice.i64(100_000..200_000), 7], [3000, 3]).varied(dice)
}

/// The same bounded moves on each of two piles.
pub fn twin_piles(dice: &mut Rng) -> Case {
    let moves = vec![
        take(&[range(1, &[&dice.i64(1..=2).to_string()], 'H')], &[], &[('H', "«K * (K + 1) ÷ 2»")]),
        take(&[Argument::Among(vec![dice.i64(2..=4)])], &[], &[('H', "K")]),
    ];
    let mut case = case(moves, [dice.i64(200..300), dice.i64(200..300)], [150, 150]);
    case.game.board = Board::TwinPiles;
    case.claiming(&["x in 0..: lost(x, x)"])
}

fn on_heaps(moves: Vec<Move>, large: i64) -> Case {
    let mut case = Case { small: [14, 3], ..case(moves, [large, 5], [large, 0]) };
    case.game.board = Board::Heaps;
    case
}

/// Takes `amount` from a heap, and leaves two heaps of at least `least`.
fn split(amount: i64, least: i64) -> Move {
    let half = format!("«(H - {amount} - (H - {amount}) % 2) ÷ 2»");
    Move { splits: Some(format!("K, «H - {amount} - K»")), ..take(&[range(least, &[&half], 'H')], &[], &[]) }
}

/// Octal games with early periods: 0.77, 0.07, 0.5 and 0.137.
pub fn octal_games(dice: &mut Rng) -> Case {
    let whole = |amount: &str| take(&[], &[&format!("H == {amount}")], &[('H', amount)]);
    let moves = match dice.u8(..4) {
        0 => vec![split(1, 0), split(2, 0)],
        1 => vec![split(2, 0), whole("2")],
        2 => vec![split(1, 1), whole("1")],
        _ => vec![whole("1"), take(&[], &[], &[('H', "2")]), split(3, 0)],
    };
    Case { claims: about_periods(dice, 400), ..on_heaps(moves, dice.i64(1000..2000)) }
}

/// Grundy's game, in which a heap splits into unequal parts; here one small heap can also be taken whole.
pub fn unequal_splits(dice: &mut Rng) -> Case {
    let most = range(1, &["«(H - 2 + H % 2) ÷ 2»"], 'H');
    let unequal = Move { splits: Some("K, «H - K»".into()), ..take(&[most], &[], &[]) };
    let whole = take(&[], &[&format!("H == {}", pick(dice, &[3, 6, 9]))], &[('H', "H")]);
    on_heaps(vec![unequal, whole], dice.i64(5000..6000))
}
