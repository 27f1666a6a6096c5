//! Connect Four on 6 x 5: bitboards, alpha-beta with a table of bounds, and the central columns first.

const WIDTH: u32 = 6;
const HEIGHT: u32 = 5;
/// The bits of a column: its cells and an empty one above, so that no line wraps.
const COLUMN: u32 = HEIGHT + 1;
const CENTRE_FIRST: [u32; WIDTH as usize] = [2, 3, 1, 4, 0, 5];
const TABLE_BITS: u32 = 24;

/// A position's key, and bounds on its score: 1 for a win, 0 for a draw and -1 for a loss.
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    fn new(key: u64, low: i32, high: i32) -> Entry {
        Entry(key << 4 | ((low + 1) << 2 | (1 - high)) as u64)
    }

    fn bounds(self, key: u64) -> (i32, i32) {
        if self.0 >> 4 == key { ((self.0 >> 2 & 3) as i32 - 1, 1 - (self.0 & 3) as i32) } else { (-1, 1) }
    }
}

/// Whether the game is a draw.
pub fn solve() -> serde_json::Value {
    (score(&mut vec![Entry(0); 1 << TABLE_BITS], 0, 0, -1, 1) == 0).into()
}

/// The score of the player who has the stones `own` among `all`, as far as it lies between `alpha` and `beta`.
fn score(table: &mut [Entry], own: u64, all: u64, alpha: i32, beta: i32) -> i32 {
    if all.count_ones() == WIDTH * HEIGHT {
        return 0;
    }
    let open = CENTRE_FIRST.into_iter().map(|column| 1 << (column * COLUMN));
    let stones = open.filter(|bottom: &u64| all & (bottom << (HEIGHT - 1)) == 0).map(|bottom| (all + bottom) & !all);
    if stones.clone().any(|stone| has_line(own | stone)) {
        return 1;
    }
    let key = own + all;
    let slot = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - TABLE_BITS)) as usize;
    let (low, high) = table[slot].bounds(key);
    if low >= beta || low == high {
        return low;
    }
    if high <= alpha {
        return high;
    }
    let (alpha, beta, mut best) = (alpha.max(low), beta.min(high), -1);
    for stone in stones {
        best = best.max(-score(table, own ^ all, all | stone, -beta, -alpha.max(best)));
        if best >= beta {
            break;
        }
    }
    table[slot] = Entry::new(key, if best > alpha { best } else { low }, if best < beta { best } else { high });
    best
}

fn has_line(stones: u64) -> bool {
    [1, COLUMN - 1, COLUMN, COLUMN + 1].into_iter().any(|step| {
        let pairs = stones & (stones >> step);
        pairs & (pairs >> (2 * step)) != 0
    })
}
