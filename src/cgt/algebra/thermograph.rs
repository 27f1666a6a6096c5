//! Thermographs: a game's two stops as the tax on moving rises from 0.

use std::sync::Arc;

use super::{Arena, Bounded, CanonicalForm, Dyadic, ENTRY_BYTES, LEFT, RIGHT, Side};

#[derive(Debug)]
pub struct Thermograph {
    pub mean: Dyadic,
    /// That of a number is minus one over its denominator.
    pub temperature: Dyadic,
    /// Each side's stop as that side counts it, so Right's is negated.
    walls: [Wall; 2],
}

/// A continuous function of the tax. The first segment starts at 0, and the last has no end.
#[derive(Clone, Debug)]
struct Wall(Vec<Segment>);

#[derive(Clone, Copy, Debug)]
struct Segment {
    tax: Dyadic,
    value: Dyadic,
    /// 0 or -1.
    slope: i8,
}

impl Thermograph {
    /// The corners of a wall as (tax, stop), from tax 0 to the foot of the mast.
    pub fn corners(&self, side: Side) -> Vec<(Dyadic, Dyadic)> {
        let corner = |segment: &Segment| (segment.tax, if side == LEFT { segment.value } else { -segment.value });
        let mut corners: Vec<_> = self.walls[side].0.iter().map(corner).collect();
        corners.push((self.temperature.max(Dyadic::ZERO), self.mean));
        corners.dedup();
        corners
    }
}

impl Wall {
    fn mast(value: Dyadic) -> Wall {
        Wall(vec![Segment { tax: Dyadic::ZERO, value, slope: 0 }])
    }

    /// The wall from `tax` to its next corner.
    fn at(&self, tax: Dyadic) -> Bounded<Segment> {
        let segment = self.0[self.0.partition_point(|segment| segment.tax <= tax) - 1];
        Ok(Segment { tax, value: segment.value.plus(tax.minus(segment.tax)?.times(segment.slope)?)?, ..segment })
    }

    fn push(&mut self, segment: Segment) {
        if self.0.last().is_none_or(|last| last.slope != segment.slope) {
            self.0.push(segment);
        }
    }

    /// What the opponent's wall is worth to a player who pays the tax to move there.
    fn taxed(&self) -> Bounded<Wall> {
        let taxed = |segment: &Segment| {
            Ok(Segment { value: (-segment.value).minus(segment.tax)?, slope: -segment.slope - 1, ..*segment })
        };
        self.0.iter().map(taxed).collect::<Bounded<_>>().map(Wall)
    }

    /// The stretches over which both walls are straight: their segments, and where the stretch ends.
    fn beside(&self, other: &Wall) -> Bounded<Vec<(Segment, Segment, Option<Dyadic>)>> {
        let mut taxes: Vec<Dyadic> = self.0.iter().chain(&other.0).map(|segment| segment.tax).collect();
        taxes.sort_unstable();
        taxes.dedup();
        let stretch =
            |(place, tax): (usize, &Dyadic)| Ok((self.at(*tax)?, other.at(*tax)?, taxes.get(place + 1).copied()));
        taxes.iter().enumerate().map(stretch).collect()
    }

    fn max(&self, other: &Wall) -> Bounded<Wall> {
        let mut wall = Wall(Vec::new());
        for (a, b, end) in self.beside(other)? {
            let (high, low) = if (a.value, a.slope) >= (b.value, b.slope) { (a, b) } else { (b, a) };
            wall.push(high);
            if high.slope < low.slope {
                let tax = high.tax.plus(high.value.minus(low.value)?)?;
                if end.is_none_or(|end| tax < end) {
                    wall.push(Segment { tax, ..low });
                }
            }
        }
        Ok(wall)
    }

    /// The least tax at which Left's scaffold meets Right's.
    fn meets(&self, right: &Wall) -> Bounded<Dyadic> {
        for (left, right, end) in self.beside(right)? {
            let gap = left.value.plus(right.value)?;
            let tax = match left.slope + right.slope {
                _ if gap <= Dyadic::ZERO => return Ok(left.tax),
                0 => continue,
                -1 => left.tax.plus(gap)?,
                _ => left.tax.plus(gap.half()?)?,
            };
            if end.is_none_or(|end| tax <= end) {
                return Ok(tax);
            }
        }
        unreachable!("above every option's temperature, both scaffolds slope inwards")
    }
}

impl Arena {
    pub fn thermograph(&mut self, form: CanonicalForm) -> Bounded<Arc<Thermograph>> {
        if let Some(simple) = self.as_simple(form) {
            let mean = simple.number;
            let temperature = if simple.is_number() { -mean.grain() } else { Dyadic::ZERO };
            return Ok(Arc::new(Thermograph { mean, temperature, walls: [mean, -mean].map(Wall::mast) }));
        }
        if let Some(known) = self.thermographs.get(&form) {
            return Ok(known.clone());
        }
        let mut walls = [self.scaffold(form, LEFT)?, self.scaffold(form, RIGHT)?];
        let temperature = walls[LEFT].meets(&walls[RIGHT])?;
        let mean = walls[LEFT].at(temperature)?.value;
        for (wall, value) in walls.iter_mut().zip([mean, -mean]) {
            wall.0.retain(|segment| segment.tax < temperature);
            wall.push(Segment { tax: temperature, value, slope: 0 });
            self.charge(2 * ENTRY_BYTES + size_of::<Segment>() * wall.0.capacity())?;
        }
        let thermograph = Arc::new(Thermograph { mean, temperature, walls });
        self.thermographs.insert(form, thermograph.clone());
        Ok(thermograph)
    }

    fn scaffold(&mut self, form: CanonicalForm, side: Side) -> Bounded<Wall> {
        let mut walls =
            self.map_options(form, side, |arena, option| arena.thermograph(option)?.walls[1 - side].taxed())?;
        let first = walls.pop().expect("a game that is not a number has options on both sides");
        walls.iter().try_fold(first, |best, wall| best.max(wall))
    }
}
