//! A table whose columns have fixed widths, so that they wrap, and line up after one run.

use unicode_width::UnicodeWidthChar;

use super::{folded, line};
use crate::render::paper::columns::{self, Extent};
use crate::render::paper::{Phrase, Prose};

/// The length of a line, in points.
const LINE: usize = 486;
/// The space on each side of a column, unless a line is short of room.
const USUAL_MARGIN: usize = 6;
const LEAST_MARGIN: usize = 2;

pub fn table(head: &[Prose], rows: &[Vec<Prose>]) -> String {
    let bold = |cell: &Prose| Prose(cell.0.iter().map(|phrase| Phrase::Strong(phrase.text().into())).collect());
    let extents = columns::extents(&head.iter().map(bold).collect::<Vec<Prose>>(), rows, extent);
    let spare = LINE.saturating_sub(extents.iter().map(|column| column.full).sum());
    let Some(margin) = spare.checked_div(2 * extents.len()) else { return String::new() };
    let margin = margin.clamp(if extents.len() > 6 { LEAST_MARGIN } else { 2 * LEAST_MARGIN }, USUAL_MARGIN);
    let widths = columns::widths(&extents, LINE.saturating_sub(2 * margin * extents.len()));
    let widths: String = widths.iter().map(|width| format!("L{{{width}pt}}")).collect();
    let row = |cells: Vec<String>| folded(&format!("{} \\\\", cells.join(" & ")));
    let head = row(head.iter().map(|cell| format!("\\textbf{{{}}}", line(cell))).collect());
    let rows: String = rows.iter().map(|cells| row(cells.iter().map(line).collect())).collect();
    format!(
        "{{\\small\\tabcolsep={margin}pt\n\\begin{{longtable}}{{{widths}}}\n\\toprule\n{head}\\midrule\\endhead\n\
         \\bottomrule\\endfoot\n{rows}\\end{{longtable}}}}\n"
    )
}

/// In points, and a little more than it will take.
fn extent(cell: &Prose) -> Extent {
    let (mut full, mut word, mut least) = (0.0, 0.0, 0.0_f64);
    for phrase in &cell.0 {
        let mut characters = phrase.text().chars().peekable();
        while let Some(c) = characters.next() {
            let width = match phrase {
                _ if c.width() == Some(2) => 9.2,
                Phrase::Code(_) => 4.8,
                Phrase::Strong(_) => 1.16 * letter(c),
                Phrase::Math(_) => 1.04 * letter(c),
                Phrase::Words(_) => letter(c),
            };
            // A formula breaks after a sign, and not before it.
            let is_tied =
                matches!(phrase, Phrase::Math(_)) && characters.peek().is_some_and(|next| !next.is_alphanumeric());
            (full, word) = (full + width, if c == ' ' && !is_tied { 0.0 } else { word + width });
            least = least.max(word);
        }
    }
    Extent { full: full as usize + 2, least: least as usize + 2 }
}

/// About its width in Latin Modern of 9 points.
fn letter(c: char) -> f64 {
    match c {
        ' ' | ',' | '.' | ':' | ';' | '!' | '\'' | '[' | ']' | 'i' | 'j' | 'l' | 'f' => 3.0,
        '(' | ')' | 'r' | 's' | 't' | 'I' => 3.8,
        'W' | 'M' | '→' | '⇒' | '⇔' | '…' | '—' => 9.6,
        'm' | 'w' => 7.6,
        'a' | 'c' | 'e' | 'g' | 'o' | 'z' | '0'..='9' => 4.65,
        'a'..='z' => 5.2,
        _ => 7.2,
    }
}
