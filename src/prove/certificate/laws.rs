//! Tries one guess at the losses after another, until one has winning moves to go with it and gives the claim.

use rustc_hash::FxHashMap;

use super::cubes::{Bits, Feature, MAX_CLASSES, Sorted};
use super::samples::{Point, Samples};
use super::strategy::Cover;
use super::{Certificate, Goal, Law, Loss, Obligations, Role, Statement, stated};
use crate::logic::ObstacleKind;
use crate::logic::formulas::{Formula, Sign, Sum, Work};

/// The most cases of a learned law.
const MAX_CASES: usize = 120;
/// How many of the file's other claims are read for a law.
const OTHER_CLAIMS: usize = 12;
/// The thresholds and periods that are tried for all numbers alike, beside the tests of a claim.
const ALIKE: [(i64, i64); 7] = [(0, 1), (0, 2), (3, 1), (3, 2), (3, 3), (3, 4), (5, 6)];

/// Gives the certificate its law, if there is one to be found.
pub fn search(goal: &Goal<'_>, samples: &Samples<'_>, certificate: &mut Certificate) -> Work<bool> {
    let (layout, mut stated) = (&samples.game.layout, stated::laws(&samples.game.layout, &certificate.statement)?);
    let is_fixed = layout.var(Role::Param).is_none();
    // A learned law reads better than one that another claim states in its own terms.
    if stated.is_empty() && is_fixed && learn(samples, certificate, &[])? {
        return Ok(true);
    }
    let others = goal.rules.claims.iter().filter(|claim| claim.is_endless() && claim.span != goal.claim.span);
    for claim in others.take(if stated.is_empty() { OTHER_CLAIMS } else { 0 }) {
        match Statement::read(goal, claim, samples.solver) {
            Ok(other) => stated.extend(stated::laws(layout, &other)?),
            Err(obstacle) if matches!(obstacle.kind, ObstacleKind::Stopped(_)) => return Err(obstacle),
            Err(_) => {}
        }
    }
    let mut guesses: Vec<Formula> = Vec::new();
    for law in stated {
        let law = samples.solver.simplified(&law, &samples.game.valid)?;
        guesses.extend((!guesses.contains(&law)).then_some(law));
    }
    for guess in &guesses {
        if establish(samples, certificate, guess, Reach::Whole)? {
            return Ok(true);
        }
    }
    // Part of the law will do, but the whole of it says more. With a free param it is seldom to be learned.
    let mut best: Option<Certificate> = None;
    for (guess, reach) in guesses.iter().flat_map(|guess| [(guess, Reach::Replies), (guess, Reach::Starts)]) {
        if best.is_none() && establish(samples, certificate, guess, reach)? {
            best = Some(certificate.clone());
        }
    }
    if best.is_some() && !is_fixed || guesses.is_empty() && is_fixed {
        return Ok(best.is_some());
    }
    match learn(samples, certificate, &guesses) {
        Ok(true) => Ok(true),
        Err(obstacle) if best.is_none() || matches!(obstacle.kind, ObstacleKind::Stopped(_)) => Err(obstacle),
        _ => Ok(best.map(|best| *certificate = best).is_some()),
    }
}

/// Which positions that are not losses get a winning move.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Whole,
    /// Those one move on from a loss.
    Replies,
    /// Those, and the ones whose hidden parts are as at the start.
    Starts,
}

/// `guess` is for the positions in which the game is not over.
fn establish(samples: &Samples<'_>, certificate: &mut Certificate, guess: &Formula, reach: Reach) -> Work<bool> {
    let (Samples { game, solver, .. }, Certificate { over, won, .. }) = (samples, &*certificate);
    let playing = game.valid.and(&over.negated());
    let is_right_at_ends = solver.excludes(&[&game.valid, over, &Formula::iff(guess.clone(), won.clone())])?;
    let lost = if is_right_at_ends { guess.clone() } else { over.and(&won.negated()).or(&over.negated().and(guess)) };
    let goal = Formula::choice(&game.again, &lost.negated(), &lost);
    if reach != Reach::Whole && game.again != Formula::FALSE {
        return Ok(false);
    }
    for own in &game.moves {
        if !solver.excludes(&[&playing, guess, &own.guard, &own.after(&goal)])? {
            return Ok(false);
        }
    }
    let cover = match reach {
        Reach::Whole => Cover::whole(samples, playing.and(&guess.negated()), goal)?,
        _ => partial(samples, certificate, guess, goal, reach)?,
    };
    let Some(wins) = cover.rows()? else { return Ok(false) };
    let mut losses = Vec::new();
    for condition in guess.parts(false) {
        if !solver.excludes(&[&playing, condition])? {
            let value = game.layout.var(Role::Nim).and_then(|nim| {
                match condition.parts(true).iter().filter(|part| part.vars().contains(&nim)).collect::<Vec<_>>()[..] {
                    [Formula::Test(sum, Sign::Zero)] if sum.direction().0.as_var() == Some(nim) => Some(-sum.constant),
                    _ => None,
                }
            });
            losses.push(Loss { condition: condition.clone(), value, replies: Vec::new() });
        }
    }
    certificate.law = Law { lost, losses, wins, is_whole: reach == Reach::Whole };
    Ok(Obligations::met(certificate, solver)?.map(|met| certificate.obligations = met).is_some())
}

fn partial<'a>(
    samples: &'a Samples<'a>,
    certificate: &Certificate,
    guess: &Formula,
    goal: Formula,
    reach: Reach,
) -> Work<Cover<'a>> {
    let (game, playing) = (samples.game, samples.game.valid.and(&certificate.over.negated()));
    let mut cover = Cover::whole(samples, playing.clone(), goal)?;
    let far = |var: usize| Sum::var(game.first_argument() + var);
    let from = |own: &super::Move| {
        let arrives = own.to.iter().enumerate().map(|(var, to)| Formula::equal(&Sum::var(var), &to.with(&far)));
        Formula::all(arrives.chain([&playing, guess, &own.guard].map(|formula| formula.with(&far))))
    };
    let is_hidden = |var: &usize| !matches!(game.layout.numbers[*var].role, Role::Param | Role::Heap { .. });
    let start = |position: &Vec<Sum>| {
        let fixed = (0..position.len()).filter(is_hidden).filter(|var| position[*var].size() == 0);
        Formula::all(fixed.map(|var| Formula::is(var, position[var].constant))).and(&guess.negated())
    };
    let starts = Formula::any(certificate.statement.positions.iter().filter(|_| reach == Reach::Starts).map(start));
    let mut reached = rustc_hash::FxHashSet::default();
    for point in samples.some(usize::MAX, &playing.and(guess))? {
        samples.any_move(&point, &mut |_, _, to| {
            reached.insert(to);
            Ok(false)
        })?;
    }
    cover.needed = cover.points.iter().map(|point| reached.contains(point) || starts.holds(point)).collect();
    cover.demands = game.moves.iter().map(from).chain([starts]).collect();
    Ok(cover)
}

/// Solves the samples, and looks for features that decide them.
fn learn(samples: &Samples<'_>, certificate: &mut Certificate, stated: &[Formula]) -> Work<bool> {
    let (mut known, points) = (FxHashMap::default(), samples.some(usize::MAX, &certificate.over.negated())?);
    let loses = points.iter().map(|point| samples.loses(point, [&certificate.over, &certificate.won], &mut known));
    let loses = loses.collect::<Work<Vec<bool>>>()?;
    let growing: Vec<usize> = (0..samples.axes.len()).filter(|var| !samples.axes[*var].is_whole).collect();
    let with_repeats = |repeats: &[(i64, i64)]| {
        let mut features = Feature::of_axes(&samples.axes, 0);
        for (var, (start, period)) in growing.iter().zip(repeats) {
            let (own, low) = (Sum::var(*var), samples.axes[*var].low);
            features.push(Feature::values(own.remainder(&(*period).into()), 0, period - 1, true));
            features.push(Feature::values(own, low, low + start, false));
        }
        features
    };
    let solved: FxHashMap<&[i64], bool> = points.iter().map(Vec::as_slice).zip(loses.iter().copied()).collect();
    let repeats =
        growing.iter().map(|var| repeat(samples, &points, &solved, *var)).collect::<Work<Option<Vec<_>>>>()?;
    let mut tries: Vec<Vec<Feature>> = repeats.iter().map(|repeats| with_repeats(repeats)).collect();
    for (start, period) in ALIKE {
        let mut features = with_repeats(&vec![(start, period); growing.len()]);
        stated.iter().take(2).for_each(|law| Feature::add_tests(&mut features, law));
        tries.push(features.clone());
        for (a, b) in growing.iter().flat_map(|a| growing.iter().filter(move |b| a < *b).map(move |b| (a, b))) {
            features.push(Feature::values(Sum::var(*a).minus(&Sum::var(*b)), -start - 1, start + 1, false));
        }
        tries.push(features);
    }
    let mut left = 3;
    for features in tries {
        if left > 0
            && let Some(guess) = cases(samples, features, &points, &loses)?
        {
            left -= 1;
            if establish(samples, certificate, &guess, Reach::Whole)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// How far above its least value the answers repeat along a number, and their period.
fn repeat(
    samples: &Samples<'_>,
    points: &[Point],
    solved: &FxHashMap<&[i64], bool>,
    var: usize,
) -> Work<Option<(i64, i64)>> {
    let (low, side) = (samples.axes[var].low, samples.axes[var].high - samples.axes[var].low + 1);
    for period in 1..=(side / 2).min(MAX_CLASSES) {
        let (mut start, latest) = (0, (side - 2 * period - side / 8).min(MAX_CLASSES));
        for point in points.iter().rev() {
            if point[var] - low >= start && start <= latest {
                samples.solver.meter.spend(40)?;
                let mut later = point.clone();
                later[var] += period;
                if solved.get(&later[..]).is_some_and(|loses| Some(loses) != solved.get(&point[..])) {
                    start = point[var] - low + 1;
                }
            }
        }
        if start <= latest {
            return Ok(Some((start, period)));
        }
    }
    Ok(None)
}

/// The losses among the points, as a few conditions on the features; `None` if those do not decide them.
fn cases(samples: &Samples<'_>, features: Vec<Feature>, points: &[Point], loses: &[bool]) -> Work<Option<Formula>> {
    let (solver, mut classes) = (samples.solver, FxHashMap::<Vec<usize>, (&Point, bool)>::default());
    for (point, loses) in points.iter().zip(loses) {
        solver.meter.spend(20 + 8 * features.len() as u64)?;
        if classes.entry(features.iter().map(|feature| feature.class(point)).collect()).or_insert((point, *loses)).1
            != *loses
        {
            return Ok(None);
        }
    }
    let mut classes: Vec<(&Point, bool)> = classes.into_values().collect();
    classes.sort();
    let points: Vec<Point> = classes.iter().map(|(point, _)| (*point).clone()).collect();
    let [mut open, bad] = [true, false].map(|wanted| Bits::of(classes.iter().map(|(_, loses)| *loses == wanted)));
    let (sorted, mut found) = (Sorted::new(features, &points), Vec::new());
    while let Some(place) = open.last() {
        solver.meter.spend(sorted.work())?;
        let cube = sorted.widest(&points[place], &bad, &open, true);
        if found.len() == MAX_CASES {
            return Ok(None);
        }
        open = open.without(&cube.inside);
        found.push(cube);
    }
    // The longest cases keep only what the others leave.
    found.sort_by_key(|cube| cube.condition.size());
    for place in (0..found.len()).rev() {
        let own = found.remove(place);
        let left = found.iter().fold(own.inside.clone(), |left, other| left.without(&other.inside));
        if left.count() > 0 {
            found.insert(place, sorted.narrowed(&own, &left));
        }
    }
    let simplified = found.iter().map(|cube| solver.simplified(&cube.condition, &samples.game.valid));
    let mut cases = simplified.collect::<Work<Vec<Formula>>>()?;
    cases.sort_by_cached_key(|case| (case.parts(true).len() > 1, points.iter().position(|point| case.holds(point))));
    Ok(Some(Formula::any(cases)))
}
