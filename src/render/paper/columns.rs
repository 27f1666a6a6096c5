//! Shares a line out among the columns of a table.

use unicode_width::UnicodeWidthStr;

use super::Prose;

/// The room that a cell or a column needs.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    /// On one line.
    pub full: usize,
    /// For its longest word.
    pub least: usize,
}

impl Extent {
    /// In characters.
    pub fn of(text: &str) -> Extent {
        Extent { full: text.width(), least: text.split(' ').map(str::width).max().unwrap_or(0) }
    }
}

/// That of each column.
pub fn extents(head: &[Prose], rows: &[Vec<Prose>], measure: impl Fn(&Prose) -> Extent) -> Vec<Extent> {
    let cells = |column: usize| head.get(column).into_iter().chain(rows.iter().filter_map(move |row| row.get(column)));
    let both = |a: Extent, b: Extent| Extent { full: a.full.max(b.full), least: a.least.max(b.least) };
    (0..).map_while(|column| cells(column).map(&measure).reduce(both)).collect()
}

/// Where the columns do not fit in `room`, the widest give way first, though none to less than its longest word while
/// another can.
pub fn widths(columns: &[Extent], room: usize) -> Vec<usize> {
    let mut widths: Vec<usize> = columns.iter().map(|column| column.full.clamp(1, room.max(1))).collect();
    for keeps_words in [true, false] {
        let least = |column: usize| if keeps_words { columns[column].least.max(1) } else { 1 };
        for _ in room..widths.iter().sum() {
            let spare = (0..widths.len()).filter(|column| widths[*column] > least(*column));
            let Some(column) = spare.max_by_key(|column| widths[*column]) else { break };
            widths[column] -= 1;
        }
    }
    widths
}
