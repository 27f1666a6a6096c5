//! Shares a line out among the columns of a table.

use unicode_width::UnicodeWidthStr;

/// The width of each column, in characters. Where they do not fit in `room`, the widest give way first, though
/// none to less than its longest word while another can.
pub fn widths(rows: &[Vec<String>], room: usize) -> Vec<usize> {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column));
    let widest = |column| cells(column).map(|cell| cell.width()).max().unwrap_or(0).clamp(1, room.max(1));
    let word = |column| cells(column).flat_map(|cell| cell.split(' ')).map(str::width).max().unwrap_or(0);
    let mut widths: Vec<usize> = (0..count).map(widest).collect();
    for least in [(0..count).map(word).collect(), vec![1; count]] {
        for _ in room..widths.iter().sum() {
            let spare = (0..count).filter(|column| widths[*column] > least[*column].max(1));
            let Some(column) = spare.max_by_key(|column| widths[*column]) else { break };
            widths[column] -= 1;
        }
    }
    widths
}
