//! Shares a line out among the columns of a table.

use unicode_width::UnicodeWidthStr;

use super::Prose;

/// The head and then the rows, each cell as `set` has it.
pub fn cells(head: &[Prose], rows: &[Vec<Prose>], set: impl Fn(&Prose) -> String) -> Vec<Vec<String>> {
    std::iter::once(head).chain(rows.iter().map(Vec::as_slice)).map(|row| row.iter().map(&set).collect()).collect()
}

/// The width of each column's longest cell.
pub fn natural(rows: &[Vec<String>]) -> Vec<usize> {
    (0..).map_while(|column| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max()).collect()
}

/// The width of each column, in characters. Where they do not fit in `room`, the widest give way first, though
/// none to less than its longest word while another can.
pub fn widths(rows: &[Vec<String>], room: usize) -> Vec<usize> {
    let mut widths: Vec<usize> = natural(rows).into_iter().map(|width| width.clamp(1, room.max(1))).collect();
    let (count, cells) = (widths.len(), |column: usize| rows.iter().filter_map(move |row| row.get(column)));
    let word = |column| cells(column).flat_map(|cell| cell.split(' ')).map(str::width).max().unwrap_or(0);
    for least in [(0..count).map(word).collect(), vec![1; count]] {
        for _ in room..widths.iter().sum() {
            let spare = (0..count).filter(|column| widths[*column] > least[*column].max(1));
            let Some(column) = spare.max_by_key(|column| widths[*column]) else { break };
            widths[column] -= 1;
        }
    }
    widths
}
