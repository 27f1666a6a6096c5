//! The report of `diff`.

use serde_json::{Value as Json, json};

use super::rows::{AtData, CellData, TableHeader, write_at, write_cell};
use super::words::{aligned, counted, grouped, printable};
use crate::query::table::Comparison;

pub fn data([a, b]: [&TableHeader; 2], comparison: &Comparison) -> Json {
    let rows = comparison.differences.iter().map(|(at, cells)| {
        json!({"at": AtData(a, at), "a": CellData(a.rules(), &cells[0]), "b": CellData(b.rules(), &cells[1])})
    });
    json!({
        "rows": a.rows,
        "compared": comparison.finish.visited - comparison.finish.gaps.unknown,
        "differences": rows.collect::<Json>(),
    })
}

pub fn text(tables: [&TableHeader; 2], comparison: &Comparison) -> String {
    let (table, finish, found) = (tables[0], &comparison.finish, comparison.differences.len());
    let (column, compared) = (table.columns[0].name(), counted(finish.visited - finish.gaps.unknown, "row"));
    if found == 0 {
        let scope = if finish.gaps.limit.is_some() { " that could be compared" } else { "" };
        return format!("No difference in {column}, in {compared}{scope}.\n");
    }
    let [a, b] = tables.map(|table| printable(&table.program.source.name));
    let files = if a == b { ["A".into(), "B".into()] } else { [a, b] };
    let mut lines = vec![table.swept.iter().map(|swept| swept.name.clone()).chain(files).collect::<Vec<String>>()];
    for (at, cells) in &comparison.differences {
        let mut line = vec![String::new(); at.len() + 2];
        at.iter().enumerate().for_each(|(name, value)| write_at(&mut line[name], table, name, *value));
        (0..2).for_each(|side| write_cell(&mut line[at.len() + side], tables[side].rules(), &cells[side]));
        lines.push(line);
    }
    let more = if finish.visited < table.rows && finish.stopped.is_none() { "; --first N goes further" } else { "" };
    format!("{}\nThey differ in {column} in {} of {compared} compared{more}.\n", aligned(&lines), grouped(found))
}
