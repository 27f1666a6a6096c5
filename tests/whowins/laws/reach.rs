//! Positions out of reach, measures, and what the automata can read.

use super::{not_proved, proved};

const NIM: &str = "state x = 1 state y = 1 move a(k in 1..x) { x -= k } move b(k in 1..y) { y -= k }";

#[test]
fn only_the_positions_that_play_reaches_count() {
    for spoiler in ["move wait { require z == 0 }", "when z == 0: draw", "move fail { require z == 0; x = x // z }"] {
        let rules = format!("{NIM} state z = 1 {spoiler}");
        proved(&rules, "x in 0.., y in 0.., z in 1..: loses(x, y, z) <=> x == y");
        proved(&rules, "x in 0.., y in 0..: loses(x, y) => loses(x = x + 1, y = y + 1)");
        // Far out, play gets there after all.
        let reaching = format!("{rules} move leak {{ require x == 1_000_003 and y == x; x -= 1; z = 0 }}");
        not_proved(
            &reaching,
            "x in 0.., y in 0.., z in 1..: not draws(x, y, z) and (loses(x, y, z) <=> x == y) and grundy(x, y, z) >= 0",
        );
    }
}

#[test]
fn play_ends_by_measures_that_are_not_linear() {
    let shifting = |condition: &str| {
        format!(
            "state p = [1, 2, 3] move shift(i in 0..2, j in 0..2, k in 1..p[i]) {{ require i != j and {condition}; p[i] -= k; p[j] += k }}"
        )
    };
    let claim = "a in 0.., b in 0.., c in 0..: not draws(p = [a, b, c])";
    proved(&shifting("p[i] - k >= p[j] + k"), claim);
    proved(&shifting("p[i] <= p[j]"), claim);
    not_proved(&shifting("p[i] - k >= p[j]"), claim);
    let firing = "state p = [1, 2, 3] move fire { p[1] -= 2; p[0] += 1; p[2] += 1 } move back { p[2] -= 3; p[1] += 1 }";
    proved(firing, claim);
}

#[test]
fn three_piles_with_large_caps_have_room() {
    let rules = "state x = 1 state y = 1 state z = 1 when stuck: turn wins \
                 move a(k in 1..12) { x -= k } move b(k in 1..10) { y -= k } move c(k in 1..12) { z -= k }";
    let claim = |small: u8| {
        format!(
            "x in 0.., y in 0.., z in 0..: loses(x, y, z) <=> x % 13 xor y % 11 xor z % 13 == (if max(x % 13, y % 11, z % 13) <= {small} then 1 else 0)"
        )
    };
    proved(rules, &claim(1));
    not_proved(rules, &claim(2));
    // These do not state the losses.
    proved(rules, "x in 0.., y in 0.., z in 0..: loses(x, y, z) => wins(x, y = y + 10, z)");
    not_proved(
        &format!("{rules} move far {{ require x == 1_000_003; x -= 13 }}"),
        "x in 0.., y in 0.., z in 0..: loses(x, y, z) <=> loses(x = x + 13, y, z)",
    );
}

#[test]
fn small_positions_that_a_law_leaves_out_are_solved() {
    let rules = "state x = 1 state y = 1 state z = 1 \
                 move a(k in 1..12) { x -= k } move b(k in 1..10) { y -= k } move c(k in 1..12) { z -= k }";
    proved(
        rules,
        "x in 0.., y in 0.., z in 0.. if x + y + z > 40: loses(x, y, z) <=> x % 13 xor y % 11 xor z % 13 == 0",
    );
}

#[test]
fn one_pile_is_emptied_and_another_shared_out() {
    let rules = "state p = [1, 2, 3] move share(i in 0..2, j in 0..2, k in 1..p[j] - 1) { require i != j; p[i] = k; p[j] -= k }";
    proved(rules, "a in 1.., b in 1.., c in 1..: loses(p = [a, b, c]) => a % 2 == b % 2");
    proved(rules, "a in 1.., b in 1.., c in 1..: a % 2 == 1 and b % 2 == 1 and c % 2 == 1 => loses(p = [a, b, c])");
}

#[test]
fn answers_are_equal_where_moves_match() {
    let dividing = |most: u8| format!("state n = 9 move divide(d in 2..{most}) {{ require n > 0; n //= d }}");
    proved(&dividing(6), "n in 6..: grundy(n) == grundy(n = n // 12)");
    not_proved(&dividing(6), "n in 5..: grundy(n) == grundy(n = n // 12)");
    not_proved(
        &format!("{} when n == 10**9 + 7: turn loses", dividing(6)),
        "n in 6..: loses(n) <=> loses(n = n // 12)",
    );
    not_proved(&dividing(6), "n in 6..: grundy(n) == grundy(n = n // 12) and n != 10**9");
}
