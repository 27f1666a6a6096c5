//! Totals of a table, from a solver's own counts where it has them.

use num_bigint::BigInt;

use super::block::Block;
use super::{Cell, Column, Finish, Table, Walk};
use crate::base::halt::Run;
use crate::interp::{Outcome, Overrides, Value};
use crate::lang::rules::{ExprKind, Reads, Target};
use crate::query::Session;
use crate::query::ordered::Emit;
use crate::solve::{Axis, Property, Tally};

/// The counts and totals of the rows that pass `only`.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// Indexed by `Outcome as usize`.
    pub outcomes: [u64; 3],
    /// Rows whose outcome is not known.
    pub unknown: u64,
    /// One for each of the table's columns.
    pub totals: Vec<Totals>,
    pub finish: Finish,
}

/// The least, the greatest and the sum of the known numbers in one column.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    small: Option<(i64, i64, i128)>,
    large: Option<(BigInt, BigInt, BigInt)>,
}

impl Totals {
    #[inline]
    fn add(&mut self, number: i64, times: u64) {
        let (min, max, sum) = self.small.get_or_insert((number, number, 0));
        (*min, *max) = (number.min(*min), number.max(*max));
        *sum += i128::from(number) * i128::from(times);
    }

    fn add_large(&mut self, (min, max, sum): (BigInt, BigInt, BigInt)) {
        self.large = Some(match self.large.take() {
            Some((low, high, total)) => (low.min(min), high.max(max), total + sum),
            None => (min, max, sum),
        });
    }

    /// The least, the greatest and the sum; `None` if there is no number.
    pub fn get(&self) -> Option<(BigInt, BigInt, BigInt)> {
        let mut all = self.clone();
        self.small.into_iter().for_each(|(min, max, sum)| all.add_large((min.into(), max.into(), sum.into())));
        all.large
    }
}

impl Summary {
    pub fn rows(&self) -> u64 {
        self.outcomes.iter().sum::<u64>() + self.unknown
    }

    fn merge(&mut self, later: Summary) {
        self.outcomes.iter_mut().zip(later.outcomes).for_each(|(count, more)| *count += more);
        self.unknown += later.unknown;
        for (totals, more) in self.totals.iter_mut().zip(&later.totals) {
            more.get().into_iter().for_each(|more| totals.add_large(more));
        }
        self.finish.merge(later.finish);
    }
}

impl<'r> Table<'r> {
    /// The rows that a limit cuts off count as unknown.
    pub fn summary(&self) -> Run<Summary> {
        let (mut summary, mut fault) = (self.no_rows(), None);
        let variables = self.tallied_variables();
        let work = |session: &mut Session<'r>, block: &Block, emit: &mut Emit<'_, Run<Summary>>| {
            let mut summary = self.no_rows();
            let mut games = block.split(&self.changes_rules);
            let mut done = Ok(());
            while let Some(game) = games.next().filter(|_| done.is_ok() && summary.finish.stopped.is_none()) {
                done = self.summarise(session, &game, &variables, &mut summary);
            }
            emit(done.map(|()| summary));
        };
        self.each_game(&self.changes_rules, work, &mut |part| {
            part.map(|part| summary.merge(part)).map_err(|halt| fault = Some(halt)).is_ok()
                && summary.finish.stopped.is_none()
        });
        let cut_off = self.rows() - summary.finish.visited;
        summary.unknown += cut_off;
        summary.finish.gaps.unknown += cut_off;
        summary.finish.visited += cut_off;
        fault.map_or(Ok(summary), Err)
    }

    fn no_rows(&self) -> Summary {
        Summary { totals: vec![Totals::default(); self.columns.len()], ..Summary::default() }
    }

    /// Adds the rows of one game.
    fn summarise(
        &self,
        session: &mut Session<'r>,
        block: &Block,
        variables: &[Option<usize>],
        summary: &mut Summary,
    ) -> Run<()> {
        let apart: Vec<bool> = variables.iter().map(Option::is_none).collect();
        if apart.iter().all(|apart| *apart) {
            return self.add_rows(session, block, summary);
        }
        for part in block.split(&apart) {
            match self.tally(session, block, &part, variables) {
                Some(tally) => self.add_tally(&tally, summary),
                None => self.add_rows(session, &part, summary)?,
            }
            if summary.finish.stopped.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn add_rows(&self, session: &mut Session<'r>, block: &Block, summary: &mut Summary) -> Run<()> {
        let mut walk = Walk::over(self, block, true);
        while walk.step(session)? {
            if !walk.passes() {
                continue;
            }
            *walk.outcome.map_or(&mut summary.unknown, |outcome| &mut summary.outcomes[outcome as usize]) += 1;
            for (totals, cell) in summary.totals.iter_mut().zip(&walk.cells) {
                match cell {
                    Cell::Number(number) => totals.add(*number, 1),
                    Cell::Count(count) => totals.add_large([count; 3].map(|count| count.clone().into()).into()),
                    _ => {}
                }
            }
        }
        summary.finish.merge(walk.finish);
        Ok(())
    }

    fn add_tally(&self, tally: &Tally, summary: &mut Summary) {
        let passes = |outcome: Outcome| self.only.is_none_or(|only| only == outcome);
        for outcome in [Outcome::Win, Outcome::Lose, Outcome::Draw].into_iter().filter(|outcome| passes(*outcome)) {
            summary.outcomes[outcome as usize] += tally.outcomes[outcome as usize];
        }
        for (totals, _) in summary.totals.iter_mut().zip(&self.columns).filter(|(_, column)| column.is_numeric()) {
            for (grundy, count) in tally.by_grundy.iter().enumerate().filter(|(_, count)| **count > 0) {
                if passes(if grundy == 0 { Outcome::Lose } else { Outcome::Win }) {
                    totals.add(grundy as i64, *count);
                }
            }
        }
        let rows = tally.outcomes.iter().sum();
        summary.finish.visited += rows;
        self.job.setup.progress.advance(rows);
    }

    /// The solver's own count of `part` of `block`, in which only the names with a variable vary.
    fn tally(
        &self,
        session: &mut Session<'r>,
        block: &Block,
        part: &Block,
        variables: &[Option<usize>],
    ) -> Option<Tally> {
        self.job.budget.poll().ok()?;
        let bounds: Vec<[i64; 2]> = (0..self.swept.len()).map(|name| self.bounds(part, name)).collect();
        let corner = |end: usize| -> Overrides {
            self.swept.iter().zip(&bounds).map(|(swept, ends)| (swept.target, Value::Int(ends[end]))).collect()
        };
        // A type is an interval, so the rows between two good corners are good.
        if !session.pooled(None, &corner(1)).ok()?.asker.is_primed() {
            self.prime(session, block, &corner(1)).ok()?;
        }
        let mut spot = session.pooled(None, &corner(0)).ok()?;
        let axis = |(variable, [low, high]): (&Option<usize>, &[i64; 2])| {
            let first = spot.position.state[(*variable)?].int();
            Some(Axis { variable: (*variable)?, low: first, high: first.saturating_add_unsigned(high.abs_diff(*low)) })
        };
        let axes: Vec<Axis> = variables.iter().zip(&bounds).filter_map(axis).collect();
        let need = if self.columns.contains(&Column::Grundy) { Property::Grundy } else { Property::Outcome };
        if need == Property::Grundy && spot.lister.facts.not_impartial.is_some() {
            return None;
        }
        spot.asker.tally(spot.position, &axes, need)
    }

    /// For each swept name, the state variable that runs through a range with it while nothing
    /// else changes; all `None` if a tally does not hold the columns.
    fn tallied_variables(&self) -> Vec<Option<usize>> {
        if self.is_listed() {
            return Vec::new();
        }
        let (rules, job) = (self.job.rules, self.job);
        let tallied = self.columns.iter().all(|column| *column == Column::Grundy || !column.is_numeric());
        let is_set = |target: Target| job.is_given(target) || self.swept.iter().any(|swept| swept.target == target);
        let params = rules.params.iter().enumerate().map(|(index, param)| (Target::Param(index), &param.value.expr));
        let state = rules.state.iter().enumerate().map(|(index, state)| (Target::State(index), &state.start.expr));
        let computed: Vec<_> = params.chain(state).filter(|(target, _)| !is_set(*target)).collect();
        let readers = |target: Target| -> Vec<_> {
            let reads = |reads: Reads| match target {
                Target::Param(index) => reads.params.contains(&index),
                Target::State(index) => reads.state.contains(&index),
                _ => false,
            };
            computed.iter().filter(|(_, expr)| reads(Reads::of(expr, &rules.defs))).collect()
        };
        let variable = |name: usize| {
            let swept = &self.swept[name];
            if !tallied || job.changes_rules(swept.target) || !matches!(swept.values, Value::Range(..)) {
                return None;
            }
            let target = match (swept.target, &readers(swept.target)[..]) {
                (Target::Param(_), [(reader, start)]) if matches!(start.kind, ExprKind::Param(_)) => *reader,
                (target, _) => target,
            };
            let Target::State(index) = target else { return None };
            readers(target).is_empty().then_some(index)
        };
        (0..self.swept.len()).map(variable).collect()
    }
}
