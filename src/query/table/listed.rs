//! A table whose rows are listed one by one, and are not all the combinations of some values.

use rustc_hash::FxHashMap;

use super::block::Block;
use super::{Column, Table};
use crate::base::diagnostic::Diagnostic;
use crate::base::halt::Run;
use crate::interp::{Overrides, Position, Value};
use crate::query::positions::Positions;
use crate::query::{Job, Session};

/// A solver is told where a game's rows lie only if they span at most so many positions. Else a few giant rows would
/// keep the others from the table that they need.
const MAX_SPAN: u64 = 1 << 32;

pub(super) struct Listed {
    /// What messages call the file, and the line of each row in it.
    file: String,
    lines: Vec<u32>,
    warnings: Vec<Diagnostic>,
    /// The names whose values make different games.
    rule_names: Vec<usize>,
    /// By the values of those names.
    games: FxHashMap<Vec<Value>, Extent>,
}

/// Where the rows of one game lie.
struct Extent {
    rows: u64,
    /// For each name, a row in which it is greatest and one in which it is least.
    extremes: Vec<[usize; 2]>,
}

impl Listed {
    pub fn place(&self, row: u64) -> String {
        format!("line {} of {}", self.lines[row as usize], self.file)
    }
}

impl<'r> Table<'r> {
    /// It has one axis, which runs through the rows.
    pub fn listed(
        job: &'r Job<'r>,
        Positions { file, names, lines, warnings }: Positions,
        columns: Vec<Column>,
    ) -> Table<'r> {
        let rule_names: Vec<usize> = (0..names.len()).filter(|name| job.changes_solver(names[*name].target)).collect();
        let (mut games, mut key) = (FxHashMap::<Vec<Value>, Extent>::default(), Vec::new());
        for row in 0..lines.len() {
            key.clear();
            key.extend(rule_names.iter().map(|name| names[*name].values.built_items()[row].clone()));
            let Some(extent) = games.get_mut(&key) else {
                games.insert(key.clone(), Extent { rows: 1, extremes: vec![[row; 2]; names.len()] });
                continue;
            };
            extent.rows += 1;
            for ([most, least], name) in extent.extremes.iter_mut().zip(&names) {
                let number = |row: usize| name.values.built_items()[row].int();
                *most = if number(row) > number(*most) { row } else { *most };
                *least = if number(row) < number(*least) { row } else { *least };
            }
        }
        let rows = Some(0..lines.len() as u64).filter(|rows| !rows.is_empty());
        Table {
            job,
            swept: names,
            columns,
            only: None,
            blocks: rows.into_iter().map(|rows| Block(vec![rows])).collect(),
            changes_rules: vec![false],
            listed: Some(Listed { file, lines, warnings, rule_names, games }),
        }
    }

    /// Whether the rows are listed, and not swept.
    pub fn is_listed(&self) -> bool {
        self.listed.is_some()
    }

    /// On the file that lists the rows.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.listed.as_ref().map_or(&[], |listed| &listed.warnings)
    }

    /// Tells the solver of the row `asked` where the other rows of its game lie.
    pub(super) fn prime_listed(&self, listed: &Listed, session: &mut Session<'r>, asked: &Overrides) -> Run<()> {
        let key: Vec<Value> = listed.rule_names.iter().map(|name| asked[*name].1.clone()).collect();
        let Extent { rows, extremes } = &listed.games[&key];
        let item = |name: usize, row: usize| &self.swept[name].values.built_items()[row];
        let side = |(name, [most, _]): (usize, &[usize; 2])| item(name, *most).int().unsigned_abs() + 1;
        let is_near = extremes.iter().enumerate().map(side).fold(1, u64::saturating_mul) <= MAX_SPAN;
        let overrides = |row: &usize| {
            self.swept.iter().enumerate().map(|(name, it)| (it.target, item(name, *row).clone())).collect()
        };
        let corners = extremes.iter().flatten().filter(|_| is_near).map(overrides).collect();
        let corners: Vec<Position> = super::walk::in_game_of(session, asked, corners)?;
        session.alike(None, asked)?.asker.expect(&corners, *rows);
        Ok(())
    }
}
