//! Templates for expressions: `$int`, `$truth` and `$list`. Each may stand as an operand.

use super::writer::Writer;

/// Plain arithmetic that never faults, of the kind that the analyses reason about.
pub fn arithmetic(w: &mut Writer) {
    w.leaves("int", &["«0~4»", "«1~9»"]);
    w.leaves("compare", &["«==|!=|<|<=|>|>=»"]);
    w.leaves("divisor", &["«2~5»", "«2|4|8|7»", "(-«1~4»)"]);
    w.branches(
        "int",
        &[
            "($int + $int)",
            "($int - $int)",
            "($int * $int)",
            "(«-3~3» * $int + «0~5»)",
            "($int // $divisor)",
            "($int % $divisor)",
            "(-$int)",
            "($int xor $int)",
            "abs($int)",
            "«min|max»($int, $int)",
            "(if $truth then $int else $int)",
        ],
    );
    w.leaves("truth", &["($int $compare $int + «1~2»)", "($int % «2~4» != «0|1»)", "($int % «2~3» == «0|1»)"]);
    w.branches(
        "truth",
        &[
            "($truth «and|or|or|=>|<=>|==|!=» $truth)",
            "(not $truth)",
            "(«1~2» <= $int + 1 «<|<=|!=» $int + «1~6»)",
            "($int + 1 «in|not in» «1..«1~5»|[1, «2~3», «4~9»]»)",
        ],
    );
}

/// Every operator and built-in function on numbers, with arguments inside its domain.
pub fn numbers(w: &mut Writer) {
    arithmetic(w);
    w.leaves("int", &["(-«1~4»)"]);
    w.leaves(
        "links",
        &[
            "neighbours(«2, 3|6, 1|3, 2, [[0, 1], [1, 0], [1, -1]]»)",
            "links(6, [[0, 1], [2, 1, 7], [$int % 6, 4], [«3|5», $int % 6]])",
            "[[1, 4], [2], [$int % 6], [], [5, $int % 6], [3]]",
        ],
    );
    w.leaves("small", &["($int % «2~6»)"]);
    w.branches(
        "int",
        &[
            "($int «//|%» «(abs($int) + 1)|(-abs($int) - 1)»)",
            "(let @ = abs($int) + 1; $int * @ / @)",
            "(($int % 7 - 3) ** $small)",
            "«gcd|lcm|bit_and|bit_or»(abs($int), abs($int))",
            "«isqrt|popcount|floor_phi»(abs($int))",
            "fibonacci($int % 12)",
            "other($int % 2)",
            "«min|max»($int, $int, $int)",
            "(let @ = $int; $int@)",
            "(let [@, @_b] = [$int, $int]; $int@ - @_b)",
            "[«0~5», «0~5», «0~5»][$int % 3]",
            "[[1, 2], [«0~5», $int]][$int % 2][$int % 2]",
        ],
    );
    w.branches(
        "truth",
        &[
            "«is_prime|is_square|is_fibonacci»(abs($int))",
            "is_power(abs($int) + 1, «2~3»)",
            "(if $truth then $truth else $truth)",
            "(let @ = $truth; @ «and|or» $truth)",
            "[true, $truth, false][$int % 3]",
        ],
    );
}

/// Adds the operators and functions on lists, whether or not the compiler takes them.
pub fn everything(w: &mut Writer) {
    numbers(w);
    w.leaves("filled", &["($list ++ [$int])", "([$int] ++ $list)", "[$int, $int, $int]"]);
    w.leaves(
        "shuffle",
        &["«[1, 2, 0]|[0, 2, 1]|[2, 1, 0]|[0, 1, 2]»", "(let @ = $int; [@ % 3, (@ + 1) % 3, (@ + 2) % 3])"],
    );
    w.branches(
        "int",
        &[
            "«len|sum»($list)",
            "«mex|nim_sum»(abs(@) for @ in $list)",
            "product(@ % 3 + 1 for @ in $list)",
            "«min|max»($filled)",
            "«min|max|sum»($int@ for @ in $filled)",
            "sum($int@ for @ in $list if $truth@)",
            "sum(@ * @_b for @ in $list, @_b in 0..@ % 3 if @_b != 1)",
            "sum(@ - @_b for [@, @_b] in subsets([$int, $int, $int], 2))",
            "count($truth@ for @ in $list)",
            "(let @ = $filled; @[$int % len(@)])",
            "(let @ = $int; index_of($list ++ [@], @))",
            "«order($shuffle)|len(cycles($shuffle))|len(subsets(1..$small))»",
        ],
    );
    w.branches(
        "truth",
        &[
            "«all|any»($truth@ for @ in $list)",
            "any($truth@ for @ in $list, @_b in 1..2 if @ != @_b)",
            "($int «in|not in» $list)",
            "($list «==|!=» $list)",
        ],
    );
    w.leaves("list", &["[«0~3», «1~5»]", "(«0~1»..«0~3»)", "[$int]"]);
    w.branches(
        "list",
        &[
            "[$int, $int«|, $int»]",
            "(let @ = $int; @..@ + $small - 1)",
            "($list ++ $list)",
            "[$int@ for @ in $list«| if $truth@»]",
            "«sorted|reversed|indices»($list)",
            "repeat($int, $small)",
            "with($filled, 0, $int)",
            "(let @ = $filled; @[«0|1»..len(@) - «1|2»])",
            "divisors($int % 30)",
            "digits(abs($int), «2|3|10»)",
            "«permute([$int, $int, $int], $shuffle)|inverse($shuffle)|compose($shuffle, $shuffle)|cycles($shuffle)[0]»",
            "(if $truth then $list else $list)",
            "(let @ = $filled; «remove(@, @[$int % len(@)])|remove_at(@, $int % len(@))»)",
            "[@[0] - 2 * @[1] for @ in cartesian(«$list, $list|[$list, [$int], 0..1]|repeat([$int, 1], 2 + $int % 2)»)]",
            "reachable($list, «[@ % 6 for @ in $list ++ (0..2)]|0..5», $links)",
            "$links[$int % 6]",
        ],
    );
}

/// Adds expressions that fault for some values.
pub fn faults(w: &mut Writer) {
    w.branches(
        "int",
        &[
            "($int «/|//|%» $int)",
            "$list[$int]",
            "min($list)",
            "len(«remove($list, $int)|remove_at($list, $int)|links($int % 5 - 1, [[$int % 3, 1]])»)",
            "len(reachable([$int], -1..3, [[1], [$int]]))",
            "«isqrt($int)|index_of($list, $int)|(2 ** ($int % 5 - 1))»",
        ],
    );
}

/// Adds expressions that leave 64 bits for some values.
pub fn overflows(w: &mut Writer) {
    w.branches(
        "int",
        &[
            "($int * «2_000_000_000_000_000_000|4_611_686_018_427_387_904» % 7)",
            "(($int + 9_223_372_036_854_775_80«0~7») % 5)",
            "((-9_223_372_036_854_775_80«0~7» - $int) «// (-1) |»% 3)",
            "($int ** «25~40» % 5)",
        ],
    );
}
