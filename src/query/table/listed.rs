//! A table whose rows are listed one by one, and are not all the combinations of some values.

use rustc_hash::FxHashMap;

use super::block::Block;
use super::{Cell, Column, Finish, Row, Table, Walk};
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
    /// For each row, the first row of its game.
    firsts: Vec<u32>,
}

/// Where the rows of one game lie.
struct Extent {
    first: u32,
    rows: u64,
    /// For each name, a row in which it is greatest and one in which it is least.
    extremes: Vec<[usize; 2]>,
}

impl Listed {
    /// The rows of `block` game by game, unless they come so. A session keeps only so many games' tables.
    pub fn order(&self, block: &Block) -> Option<Vec<u32>> {
        let rows = block.0[0].start as u32..block.0[0].end as u32;
        let game = |row: &u32| self.firsts[*row as usize];
        let mut order: Vec<u32> = Some(rows).filter(|rows| !rows.clone().is_sorted_by_key(|row| game(&row)))?.collect();
        order.sort_by_key(game);
        Some(order)
    }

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
        let mut firsts = Vec::new();
        for row in 0..lines.len() {
            key.clear();
            key.extend(rule_names.iter().map(|name| names[*name].values.built_items()[row].clone()));
            let Some(extent) = games.get_mut(&key) else {
                games.insert(key.clone(), Extent { first: row as u32, rows: 1, extremes: vec![[row; 2]; names.len()] });
                firsts.push(row as u32);
                continue;
            };
            firsts.push(extent.first);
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
            listed: Some(Listed { file, lines, warnings, rule_names, games, firsts }),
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

    /// As [`Table::each_row`], for a walk that does not take the rows in their order. So all of them wait for its end,
    /// and those that a limit cuts off are unknown.
    pub(super) fn each_row_afterwards(
        &self,
        mut walk: Walk<'_, 'r>,
        block: &Block,
        visit: &mut dyn FnMut(Option<Row<'_>>) -> bool,
    ) -> Run<Finish> {
        let (first, rows, columns) = (block.0[0].start, block.rows() as usize, self.columns.len());
        let mut memory = self.job.budget.claim();
        memory.add(rows.saturating_mul(columns * size_of::<Cell>() + 1))?;
        let (mut cells, mut is_kept) = (vec![Cell::Unknown; rows * columns], vec![true; rows]);
        self.job.setup.progress.begin(block.rows());
        let session = &mut Session::new(self.job);
        while walk.step(session)? {
            let place = (walk.row - first) as usize;
            is_kept[place] = walk.passes();
            cells[place * columns..].iter_mut().zip(walk.cells.drain(..)).for_each(|(cell, found)| *cell = found);
        }
        let mut finish = walk.finish;
        finish.gaps.unknown += block.rows() - std::mem::replace(&mut finish.visited, block.rows());
        for (row, cells) in (first..).zip(cells.chunks(columns)).filter(|(row, _)| is_kept[(row - first) as usize]) {
            let at: Vec<i64> = (0..self.swept.len()).map(|name| self.entry(name, &[row]).0).collect();
            if !visit(Some(Row { at: &at, cells })) {
                break;
            }
        }
        Ok(finish)
    }

    /// Tells the solver of the row `asked` where the other rows of its game lie.
    pub(super) fn prime_listed(&self, listed: &Listed, session: &mut Session<'r>, asked: &Overrides) -> Run<()> {
        let key: Vec<Value> = listed.rule_names.iter().map(|name| asked[*name].1.clone()).collect();
        let Extent { rows, extremes, .. } = &listed.games[&key];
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
