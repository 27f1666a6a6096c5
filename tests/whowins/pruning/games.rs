//! Seeded rule files for the search that prunes.

use fastrand::Rng;

pub struct Game {
    pub rules: String,
    /// An expression that asks several questions, so that later ones find the table in use.
    pub asked: String,
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// Players fill a row of cells, and some sets of cells end the game. With `is_mirrored`, the mirror image of each set
/// is one too.
pub fn board(random: &mut Rng, is_mirrored: bool) -> Game {
    let size = random.usize(6..=8);
    let mut lines = Vec::new();
    for _ in 0..random.usize(2..=4) {
        let mut cells: Vec<usize> = (0..size).collect();
        random.shuffle(&mut cells);
        lines.push(cells[..3].to_vec());
        lines.extend(is_mirrored.then(|| cells[..3].iter().map(|cell| size - 1 - cell).collect()));
    }
    let line = pick(
        random,
        &[
            "any(all(b[c] == p for c in l) for l in lines)",
            "not all(any(b[c] != p for c in l) for l in lines)",
            "any(count(b[c] == p for c in l) == 3 for l in lines)",
            "any(b[x] == b[y] == b[z] == p for [x, y, z] in lines)",
            "any(b[x] == p and b[y] > 0 and b[z] != p for [x, y, z] in lines)",
            "any(b[x] == p and (b[y] == 3 - p or b[z] < 1) and b[y] == b[z] for [x, y, z] in lines)",
            "any(all(b[c] == 5 * p - 4 for c in l) for l in lines)",
        ],
    );
    let ends = pick(
        random,
        &[
            "when line(last + 1): last wins\nwhen stuck: draw",
            "when line(1): First wins\nwhen line(2): Second wins\nwhen stuck: draw",
            "when line(last + 1): last loses\nwhen stuck: draw",
            "when line(1): draw\nwhen line(2): turn wins",
            "when line(turn + 1): turn wins",
        ],
    );
    let again = pick(random, &["", "", "; if c == 1 or c == n - 2 { again }"]);
    // Counters that never change spread the key over several words.
    let ballast = "0, 2**50, ".repeat(random.usize(0..=2));
    let ty = pick(random, &["", ": list of 0..2", ": list of -1..3"]);
    let rules = format!(
        "def n = {size}\nstate far = [{ballast}7]\nstate b{ty} = repeat(0, n)\ndef lines = {lines:?}\n\
         def line(p) = {line}\nmove put(c in 0..n - 1) {{ require b[c] == 0; b[c] = turn + 1{again} }}\n{ends}\n"
    );
    let first = pick(random, &["draws()", "wins()", "loses()"]);
    let starts = "[winner(b = [if c == x then 1 else if c == y then 2 else 0 for c in 0..n - 1]) \
                  for x in 0..n - 1, y in 0..n - 1]";
    Game { rules, asked: format!("[[if {first} then 1 else 0, winner()], {starts}]") }
}

/// Players take from piles and score. With `as_heaps` the position has no packed key.
pub fn points(random: &mut Rng, as_heaps: bool) -> Game {
    let piles: Vec<u32> = (0..random.usize(2..=4)).map(|_| random.u32(1..=6)).collect();
    let scale = pick(random, &["1", "1", "7", "100000"]);
    let (a, b, m) = (random.u32(1..9), random.u32(1..9), random.u32(3..12));
    let score = format!("score {scale} * (({a} * h + {b} * k + sum(piles)) % {m} - 2)");
    let again = pick(random, &["", "; if h == k { again }", "; if h % 3 == 1 { again }"]);
    let players = pick(random, &["", "", "", "players Solo\n"]);
    let ty = if as_heaps { ": heaps" } else { "" };
    let end = pick(random, &["", "when sum(piles) == 2: most points\n"]);
    let rules = format!(
        "{players}state piles{ty} = {piles:?}\n\
         move take(h from piles, k in 1..3) {{ require k <= h; {score}{again}; h -= k }}\n{end}"
    );
    let rest = format!("{:?}", &piles[1..]);
    Game { rules, asked: format!("[winner(), margin()] ++ [margin(piles = [x] ++ {rest}) for x in 0..7]") }
}
